/* diagnostics.c - the library's diagnostics in the protocol's form. */
#include "lsp/document.h"

#include <string.h>

static struct extent extent_of(const struct buffer *buffer, const inf_diagnostic *diagnostic)
{
    uint32_t line = inf_diagnostic_line(diagnostic), column = inf_diagnostic_column(diagnostic);
    return (struct extent){buffer_offset(buffer, line, column),
                           buffer_offset(buffer, line, column + inf_diagnostic_width(diagnostic))};
}

static bool is_in(const inf_diagnostic *diagnostic, const char *uri)
{
    const char *file = inf_diagnostic_file(diagnostic);
    return file && strcmp(file, uri) == 0;
}

/* A place that the editor cannot open, such as one in a bundled dialect, becomes `otherwise`. */
static json_t *related(const struct document *document, const inf_diagnostic *note,
                       struct extent otherwise)
{
    const char *uri = document->uri;
    const struct buffer *buffer = &document->buffer;
    for (size_t i = 0; !is_in(note, uri) && i < document->dialects->count; i++) {
        const struct dialect_file *file = &document->dialects->items[i];
        if (is_in(note, file->uri)) {
            uri = file->uri;
            buffer = &file->buffer;
        }
    }
    struct extent extent = is_in(note, uri) ? extent_of(buffer, note) : otherwise;
    return json_pack("{so ss}", "location", location_in(uri, buffer, extent), "message",
                     inf_diagnostic_message(note));
}

/* One about another file is shown at the top of this one, and leads there. */
static json_t *convert(const struct document *document, const inf_diagnostic *diagnostic)
{
    static const int severities[] = {[INF_ERROR] = 1, [INF_WARNING] = 2, [INF_NOTE] = 3};
    json_t *notes = json_array();
    struct extent extent = {0, 0};
    if (is_in(diagnostic, document->uri))
        extent = extent_of(&document->buffer, diagnostic);
    else if (inf_diagnostic_file(diagnostic))
        json_array_append_new(notes, related(document, diagnostic, extent));
    for (const inf_diagnostic *note = inf_diagnostic_first_note(diagnostic); note;
         note = inf_diagnostic_next_note(note))
        json_array_append_new(notes, related(document, note, extent));
    return json_pack("{so si ss ss ss so}", "range", buffer_range(&document->buffer, extent),
                     "severity", severities[inf_diagnostic_severity(diagnostic)], "code",
                     inf_diagnostic_code(diagnostic), "source", "infimum", "message",
                     inf_diagnostic_message(diagnostic), "relatedInformation", notes);
}

void take_diagnostics(const struct document *document, json_t *list)
{
    inf_context *ctx = document->study.context;
    for (size_t i = 0; i < inf_context_diagnostic_count(ctx); i++)
        json_array_append_new(list, convert(document, inf_context_diagnostic(ctx, i)));
    inf_context_clear_diagnostics(ctx);
}
