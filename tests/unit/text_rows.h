/* text_rows.h - tables of text, and what reading and printing it gives. */
#ifndef TESTS_TEXT_ROWS_H
#define TESTS_TEXT_ROWS_H

#include "context_fixture.h"
#include "type_syntax/parser.h"
#include "type_syntax/printer.h"

#include <stdlib.h>

/* `text` is any alias definitions, a `;`, and an attribute or type; or only the last. `want` is
 * what is printed, NULL if that is `text` again, or the start of `LINE:COLUMN code: message`. */
struct text_row {
    const char *text, *want;
};

static inline const inf_attr *read_attribute(inf_context *ctx, const char *text)
{
    struct source *source = source_copy(&ctx->heap, "row", span_of(text));
    if (!source)
        return NULL;
    struct parser parser;
    parser_start(&parser, ctx, source, 0, source->length);
    bool defined = true;
    while (defined && strchr(parser.cursor, ';') && !accept_char(&parser, ';'))
        defined = parse_alias_definition(&parser);
    const inf_attr *attr = defined ? parse_attribute(&parser) : NULL;
    if (attr && !at_end(&parser) && !parse_expected(&parser, "nothing more"))
        attr = NULL;
    assert_int_equal(parser.depth, 0);
    parser_release(&parser);
    source_release(source);
    return attr;
}

static inline const inf_type *read_type(inf_context *ctx, const char *text)
{
    const inf_attr *attr = read_attribute(ctx, text);
    if (!attr || attr->kind != ATTR_TYPE)
        fail_msg("%s is not a type", text);
    return attr->type;
}

/* False if the text has an error, which is then written in its place. */
static inline bool reprint(inf_context *ctx, const char *text, bool with_aliases,
                           struct writer *out)
{
    uint32_t earlier = ctx->diagnostics.list.count;
    const inf_attr *attr = read_attribute(ctx, text);
    if (attr) {
        struct printer printer = {.context = ctx, .out = out};
        if (with_aliases)
            aliases_note_attribute(&printer, attr, false);
        print_alias_definitions(&printer, false);
        print_attribute(&printer, attr);
        printer_release(&printer);
    } else if (ctx->diagnostics.list.count == earlier + 1) {
        const inf_diagnostic *error = ctx->diagnostics.list.items[earlier];
        write_format(out, "%u:%u %s: %s", error->position.line, error->position.column,
                     code_spelling(error->code), error->message);
    }
    return attr;
}

/* Each row is read twice, since the second time its spelling may be known. */
static inline void check_rows(inf_context *ctx, const struct text_row *rows, size_t count,
                              bool with_aliases)
{
    for (size_t i = 0; i < 2 * count; i++) {
        const struct text_row *row = &rows[i / 2];
        const char *want = row->want ? row->want : row->text;
        struct diagnostics_mark mark = diagnostics_mark(&ctx->diagnostics);
        struct writer out = {.heap = &ctx->heap};
        bool valid = reprint(ctx, row->text, with_aliases, &out);
        if (strncmp(writer_string(&out), want, strlen(want) + valid) != 0)
            fail_msg("%.200s\n gives %.200s\n   not %s", row->text, writer_string(&out), want);
        writer_release(&out);
        diagnostics_rewind(&ctx->diagnostics, &mark);
    }
}

#define CHECK_ROWS(state, rows) check_rows(*(state), rows, COUNT_OF(rows), false)

/* Checks that `before`, `count` times `open`, `middle`, `count` times `close` and `after` give an
 * error with this code, or none for a NULL one. */
struct repetition {
    const char *before, *open, *middle, *close, *after;
    unsigned count;
    const char *code;
};

static inline void check_repetitions(inf_context *ctx, const struct repetition *rows, size_t count)
{
    for (const struct repetition *row = rows; row < rows + count; row++) {
        struct writer text = {.heap = &ctx->heap}, out = {.heap = &ctx->heap};
        write_string(&text, row->before);
        for (unsigned i = 0; i < row->count; i++)
            write_string(&text, row->open);
        write_string(&text, row->middle);
        for (unsigned i = 0; i < row->count; i++)
            write_string(&text, row->close);
        write_string(&text, row->after);
        bool valid = reprint(ctx, writer_string(&text), true, &out);
        if (row->code ? valid || !strstr(writer_string(&out), row->code) : !valid)
            fail_msg("%u times %s gives %.200s", row->count, row->open, writer_string(&out));
        writer_release(&text);
        writer_release(&out);
    }
}

#endif
