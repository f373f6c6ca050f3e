/* report.c - diagnostics as text or as JSON. */
#include "cli/report.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* What JSON gives for a diagnostic or a note. */
struct report_entry {
    inf_severity severity;
    const char *code, *message, *file;
    uint32_t line, column, width;
};

const char *severity_name(inf_severity severity)
{
    return severity == INF_ERROR ? "error" : severity == INF_WARNING ? "warning" : "note";
}

void raise_status(struct reporter *reporter, enum status status)
{
    if (status > reporter->status)
        reporter->status = status;
}

static struct report_entry entry_of(const inf_diagnostic *diagnostic)
{
    return (struct report_entry){
        .severity = inf_diagnostic_severity(diagnostic),
        .code = inf_diagnostic_code(diagnostic),
        .message = inf_diagnostic_message(diagnostic),
        .file = inf_diagnostic_file(diagnostic),
        .line = inf_diagnostic_line(diagnostic),
        .column = inf_diagnostic_column(diagnostic),
        .width = inf_diagnostic_width(diagnostic),
    };
}

static void write_json_message(struct output *out, struct report_entry entry)
{
    output_string(out, "\"message\": ");
    output_json_string(out, entry.message);
    if (!entry.file)
        return;
    output_string(out, ", \"file\": ");
    output_json_string(out, entry.file);
    output_format(out, ", \"line\": %u, \"column\": %u, \"width\": %u", entry.line, entry.column,
                  entry.width);
}

static void write_json(struct output *out, struct report_entry entry,
                       const inf_diagnostic *first_note)
{
    output_format(out, "{\"severity\": \"%s\", \"code\": ", severity_name(entry.severity));
    output_json_string(out, entry.severity == INF_NOTE ? NULL : entry.code);
    output_string(out, ", ");
    write_json_message(out, entry);
    output_string(out, ", \"notes\": [");
    for (const inf_diagnostic *note = first_note; note; note = inf_diagnostic_next_note(note)) {
        output_string(out, note == first_note ? "{" : ", {");
        write_json_message(out, entry_of(note));
        output_string(out, "}");
    }
    output_string(out, "]}\n");
}

static void set_style(const struct reporter *reporter, const char *style)
{
    if (reporter->color)
        output_format(reporter->output, "\x1B[%sm", style);
}

static void write_text(const struct reporter *reporter, struct report_entry entry)
{
    struct output *out = reporter->output;
    bool is_note = entry.severity == INF_NOTE;
    set_style(reporter, "1");
    output_escaped(out, entry.file ? entry.file : "infimum", FOR_TERMINAL);
    if (entry.file)
        output_format(out, ":%u:%u", entry.line, entry.column);
    output_string(out, ": ");
    set_style(reporter, is_note ? "1;36" : "1;31");
    if (is_note)
        output_string(out, "note: ");
    else
        output_format(out, "error[%s]: ", entry.code);
    set_style(reporter, is_note ? "0" : "0;1");
    output_escaped(out, entry.message, FOR_TERMINAL);
    set_style(reporter, "0");
    output_string(out, "\n");
}

static void write_own(const struct reporter *reporter, struct report_entry entry,
                      const char *format, va_list arguments)
{
    char *message = format_text_list(format, arguments);
    entry.message = message;
    if (reporter->json)
        write_json(reporter->output, entry, NULL);
    else
        write_text(reporter, entry);
    free(message);
}

bool complain(struct reporter *reporter, struct complaint complaint, const char *format, ...)
{
    struct report_entry entry = {
        .severity = INF_ERROR,
        .code = complaint.code,
        .file = complaint.file,
        .line = complaint.line,
        .column = complaint.column,
    };
    va_list arguments;
    va_start(arguments, format);
    write_own(reporter, entry, format, arguments);
    va_end(arguments);
    raise_status(reporter, complaint.status);
    return false;
}

bool complain_unreadable(struct reporter *reporter, const char *path)
{
    char reason[128] = "";
    (void)strerror_r(errno, reason, sizeof reason);
    return complain(reporter, FILE_FAILURE, "cannot read '%s': %s",
                    strcmp(path, "-") == 0 ? "<stdin>" : path, reason);
}

void remark(struct reporter *reporter, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_own(reporter, (struct report_entry){.severity = INF_NOTE}, format, arguments);
    va_end(arguments);
}

static enum status status_of(struct report_entry entry)
{
    if (entry.severity != INF_ERROR)
        return STATUS_OK;
    bool is_input = strcmp(entry.code, "file") != 0 && strcmp(entry.code, "out-of-memory") != 0;
    return is_input ? STATUS_INPUT_ERRORS : STATUS_CANNOT_RUN;
}

void report_diagnostic(struct reporter *reporter, inf_context *ctx,
                       const inf_diagnostic *diagnostic)
{
    struct report_entry entry = entry_of(diagnostic);
    raise_status(reporter, status_of(entry));
    if (reporter->json)
        write_json(reporter->output, entry, inf_diagnostic_first_note(diagnostic));
    else
        inf_diagnostic_render(ctx, diagnostic, reporter->color ? INF_RENDER_COLOR : 0, output_sink,
                              reporter->output);
}

void report_all(struct reporter *reporter, inf_context *ctx)
{
    for (size_t i = 0; i < inf_context_diagnostic_count(ctx); i++)
        report_diagnostic(reporter, ctx, inf_context_diagnostic(ctx, i));
    size_t dropped = inf_context_dropped_count(ctx);
    if (dropped)
        remark(reporter, "%zu more %s not shown", dropped,
               dropped == 1 ? "diagnostic is" : "diagnostics are");
    inf_context_clear_diagnostics(ctx);
}
