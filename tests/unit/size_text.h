/* size_text.h - sizes from and to text, for the tests of sizes and of the solver. */
#ifndef TESTS_SIZE_TEXT_H
#define TESTS_SIZE_TEXT_H

#include "type_syntax/parser.h"
#include "type_syntax/printer.h"
#include "unit.h"

static inline bool is_condition_text(const char *text)
{
    return strpbrk(text, "=<>");
}

/* A size or a condition; INF_DYNAMIC unless all of the text parses. */
static inline inf_size read_size(inf_context *ctx, const char *text)
{
    struct source *source = source_copy(&ctx->heap, "size", span_of(text));
    if (!source)
        return INF_DYNAMIC;
    struct parser parser;
    parser_start(&parser, ctx, source, 0, source->length);
    inf_size size;
    bool parsed = (is_condition_text(text) ? parse_condition : parse_size)(&parser, &size);
    parsed = parsed && at_end(&parser);
    parser_release(&parser);
    source_release(source);
    return parsed ? size : INF_DYNAMIC;
}

/* Owned by the context. A condition that is decided is written as 0 or 1. */
static inline const char *show_size(inf_context *ctx, inf_size size, bool as_condition)
{
    struct writer out = {.heap = &ctx->heap};
    (as_condition && size_is_symbolic(size) ? print_condition : print_size)(ctx, &out, size);
    const struct name *text = name_get(ctx, span_of(writer_string(&out)));
    writer_release(&out);
    return text ? text->text : "";
}

static inline int create_context(void **state)
{
    *state = context_create(NULL, NULL);
    return !*state;
}

static inline int destroy_context(void **state)
{
    context_destroy(*state);
    return 0;
}

#endif
