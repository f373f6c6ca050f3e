/* import.c - `infimum import`. */
#include "import/import.h"

#include "cli/command.h"

#include <stdlib.h>
#include <string.h>

static bool is_json(const struct text *source)
{
    const char *start = after_byte_order_mark(source->bytes);
    start += strspn(start, " \t\r\n");
    return *start == '{' && start[1] != '-';
}

static void summarize(const struct dialect_outline *outline, struct reporter *reporter)
{
    size_t gaps = 0;
    for (size_t i = 0; i < outline->entry_count; i++)
        gaps += outline->entries[i]->gap_count > 0;
    if (gaps)
        remark(reporter, "%zu of %zu declarations have gaps; see the comments that start 'Gap:'",
               gaps, outline->entry_count);
}

static void write_definitions(const struct text *source, struct dialect_outline *outline,
                              struct output *out, struct reporter *reporter)
{
    struct complaint failure = {.status = STATUS_INPUT_ERRORS, .code = "definition"};
    if (outline->misnamed) {
        complain(reporter, failure, "the name of the dialect '%s' is not an identifier",
                 outline->misnamed);
    } else if (!outline->entry_count) {
        complain(reporter, failure, "'%s' defines no dialect, or only bundled ones", source->name);
    } else if (!outline_settle(outline)) {
        complain(reporter, failure, "the definitions made from '%s' do not load", source->name);
    } else {
        outline_write(outline, out);
        summarize(outline, reporter);
    }
}

void run_import(const struct call *call, struct output *out, struct reporter *reporter)
{
    struct text source;
    if (!read_text(call->operands.items[0], &source)) {
        complain_unreadable(reporter, call->operands.items[0]);
        return;
    }
    struct dialect_outline outline = {0};
    if ((is_json(&source) ? import_ods : import_irdl)(&source, &outline, reporter))
        write_definitions(&source, &outline, out, reporter);
    outline_release(&outline);
    free(source.bytes);
}
