/* literal_fixture.h - a context for each test, and types and attributes from their text. */
#ifndef TESTS_LITERAL_FIXTURE_H
#define TESTS_LITERAL_FIXTURE_H

#include "context_fixture.h"

#include "type_syntax/literal.h"

/* Reads all of `text` as an attribute of `type`, which may be NULL. Keeps only its diagnostics. */
static inline const inf_attr *attr_from(inf_context *ctx, const char *text, const inf_type *type)
{
    diagnostics_release(&ctx->diagnostics);
    struct source *source = source_copy(&ctx->heap, "test", span_of(text));
    if (!source)
        return NULL;
    struct parser parser;
    parser_start(&parser, ctx, source, 0, source->length);
    const inf_attr *attr = type ? parse_attribute_of_type(&parser, type) : parse_attribute(&parser);
    assert_true(!attr || at_end(&parser));
    parser_release(&parser);
    source_release(source);
    return attr;
}

static inline const inf_type *type_from(inf_context *ctx, const char *text)
{
    const inf_attr *attr = attr_from(ctx, text, NULL);
    if (!attr)
        fail_msg("'%s' is not a type", text);
    return attr ? attr->type : NULL;
}

/* Without the type, in a string that the context owns; NULL if memory runs out. */
static inline const char *literal_text(inf_context *ctx, const inf_attr *attr, bool verbatim)
{
    struct writer out = {.heap = &ctx->heap};
    struct printer printer = {.context = ctx, .out = &out, .verbatim_weights = verbatim};
    print_attribute_without_type(&printer, attr);
    const char *text = out.failed ? NULL : arena_string(&ctx->arena, out.bytes, out.length);
    printer_release(&printer);
    writer_release(&out);
    return text;
}

#endif
