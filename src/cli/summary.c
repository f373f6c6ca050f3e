/* summary.c - `infimum summary`. */
#include "cli/command.h"
#include "cli/session.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* amount ::= digits (`.` digits)? ` `? (`B` | (`k` | `M` | `G` | `T`) (`B` | `iB`))? */
static bool parse_bytes(const char *text, uint64_t *bytes)
{
    static const struct {
        const char *name;
        uint64_t bytes;
    } units[] = {
        {"", 1},
        {"B", 1},
        {"kB", 1000},
        {"MB", 1000000},
        {"GB", 1000000000},
        {"TB", 1000000000000},
        {"KiB", UINT64_C(1) << 10},
        {"MiB", UINT64_C(1) << 20},
        {"GiB", UINT64_C(1) << 30},
        {"TiB", UINT64_C(1) << 40},
    };
    char *end;
    long double number = strtold(text, &end);
    if (end == text || (size_t)(end - text) != strspn(text, "0123456789."))
        return false;
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        long double product = number * (long double)units[i].bytes + 0.001L;
        if (strcasecmp(end + (*end == ' '), units[i].name) == 0 && product < 0x1p63L) {
            *bytes = (uint64_t)product;
            return true;
        }
    }
    return false;
}

/* Zero if none is given, or it is wrong. */
static uint32_t depth_of(const struct call *call)
{
    uint32_t depth = 0;
    const char *given = call_value(call, FLAG_DEPTH),
               *end = given ? scan_number(given, &depth) : NULL;
    return end && !*end ? depth : 0;
}

static bool fit_size(const struct call *call, inf_summary *summary)
{
    uint64_t bytes;
    const char *size;
    int64_t value;
    return !call_value(call, FLAG_FIT) || (parse_bytes(call_value(call, FLAG_FIT), &bytes) &&
                                           inf_summary_fit(summary, bytes, &size, &value));
}

/* Only the page has something to say about a program with errors. */
static void write_summary(struct session *session, inf_module *module)
{
    const struct call *call = session->call;
    inf_summary_form form = call->flags & FLAG(HTML)   ? INF_SUMMARY_HTML
                            : call->flags & FLAG(JSON) ? INF_SUMMARY_JSON
                                                       : INF_SUMMARY_TEXT;
    if (form == INF_SUMMARY_HTML && session->has_answered)
        return;
    inf_analysis *analysis = inf_analysis_create(module, session->options);
    bool has_errors = inf_context_error_count(session->context);
    inf_summary *summary =
        !has_errors || form == INF_SUMMARY_HTML ? inf_summary_create(module, analysis) : NULL;
    if (summary && (has_errors || fit_size(call, summary))) {
        if (form == INF_SUMMARY_TEXT)
            write_dump_header(session, module);
        session->has_answered =
            inf_summary_write(summary, form, depth_of(call), output_sink, session->out);
        session->out->shows_errors = form == INF_SUMMARY_HTML && session->has_answered;
    }
    inf_summary_destroy(summary);
    inf_analysis_destroy(analysis);
}

void run_summary(const struct call *call, struct output *out, struct reporter *reporter)
{
    const char *depth = call_value(call, FLAG_DEPTH), *fit = call_value(call, FLAG_FIT);
    if (depth && !depth_of(call))
        complain(reporter, WRONG_CALL, "'--depth' takes a positive number, not '%s'", depth);
    else if (fit && !parse_bytes(fit, &(uint64_t){0}))
        complain(reporter, WRONG_CALL, "'--fit' takes an amount such as 16GiB or 500MB, not '%s'",
                 fit);
    else
        run_on_file(call, out, reporter, call->operands.items[0], write_summary);
}
