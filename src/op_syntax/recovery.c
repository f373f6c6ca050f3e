/* recovery.c - going on after an error, for an editor.
 *
 * An op that cannot be read is taken to end before the next line that lies outside its braces and
 * is indented no deeper, or before a brace that it did not open.
 */
#include "op_syntax/reader.h"

#include "definitions/registry.h"

/* An op that stands this far into its line is taken to be indented by as much. */
enum { DEEPEST_INDENTATION = 1024 };

static size_t column_of(const struct op_reader *reader, const char *at)
{
    const char *line = at;
    while (line > reader->parser.source->text && line[-1] != '\n' &&
           at - line < DEEPEST_INDENTATION)
        line--;
    return (size_t)(at - line);
}

/* The last character of the string or comment at `at`, or else `at`. Neither passes a line's end.
 */
static const char *skip_quoted(const char *at, const char *end)
{
    bool is_string = *at == '"';
    if (!is_string && (at[0] != '/' || at[1] != '/'))
        return at;
    for (bool escaped = false; at + 1 < end && at[1] != '\n'; escaped = !escaped && *at == '\\')
        if (*++at == '"' && is_string && !escaped)
            break;
    return at;
}

void skip_broken_text(struct op_reader *reader, const char *start)
{
    struct parser *parser = &reader->parser;
    size_t indentation = column_of(reader, start), depth = 0;
    const char *at = start;
    for (; at < parser->end; at = skip_quoted(at, parser->end) + 1) {
        if (*at == '{')
            depth++;
        else if (*at == '}' && depth)
            depth--;
        else if (*at == '}' && at > start)
            break;
        else if (*at == '\n' && !depth && strspn(at + 1, " \t") <= indentation)
            break;
    }
    parser->cursor = parser->previous_end = at;
    parser_skip_trivia(parser);
}

inf_op *create_broken_op(struct op_reader *reader, const char *start, uint32_t result_count)
{
    if (!reader->broken_kind)
        reader->broken_kind = registry_op(reader->context, span_of("<unreadable>"));
    const inf_type *unknown = type_unknown(reader->context);
    if (!reader->broken_kind || !unknown)
        return NULL;
    inf_op *op = create_op_at(reader, start, reader->broken_kind,
                              (struct op_counts){.results = result_count});
    if (!op)
        return NULL;
    op->is_unreadable = true;
    for (uint32_t i = 0; i < result_count; i++)
        reader->module->values.items[op->first_result + i].type = unknown;
    return op;
}

bool is_broken_value(const struct op_reader *reader, inf_value value)
{
    return reader->broken_kind && value_type(reader->module, value)->kind == TYPE_UNKNOWN;
}
