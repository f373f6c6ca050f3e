/* vhlo.c - what the readers and writers of VHLO share, and the table of its C. */
#include "dialects/vhlo/vhlo.h"

#include "bytecode/bytecode.h"
#include "dialects/builtins.h"

void require_version(struct encoder *encoder, unsigned version, struct span what)
{
    struct artifact *artifact = artifact_of(encoder);
    if (version <= artifact->version)
        return;
    if (artifact->follows_input)
        encoder_refuse(encoder, E_BYTECODE,
                       "'%.*s' needs StableHLO %u.%u, but the artifact is for %u.%u",
                       SPAN_ARGUMENTS(what), version / MINORS, version % MINORS,
                       artifact->version / MINORS, artifact->version % MINORS);
    artifact->version = version;
}

void report_newer(struct cursor *cursor, const char *what)
{
    if (has_failed(cursor))
        return;
    struct parser *parser = cursor->decoding->parser;
    report_unreadable(cursor,
                      "%s is from a newer StableHLO than %d.%d, the newest that is supported", what,
                      NEWEST_VHLO / MINORS, NEWEST_VHLO % MINORS);
    report_note(&parser->context->diagnostics, parser_place(parser, cursor->at),
                "the file was written by '%.*s'; serialize the program for an older version",
                SPAN_ARGUMENTS(bytecode_producer(parser->source)));
}

const inf_attr *spelt_attribute(inf_context *ctx, const char *text)
{
    static const char topic = 0;
    struct question question = {&topic, text, NULL};
    const inf_attr *attr = context_cached_answer(ctx, &question);
    return attr ? attr : context_cache_answer(ctx, &question, attribute_spelt(ctx, span_of(text)));
}

static const struct encoding encoding = {
    .types.others.read_type = read_vhlo_type,
    .attributes.others.read_attribute = read_vhlo_attribute,
    .ops = &vhlo_ops,
};

const struct builtin vhlo_builtins[] = {
    {VHLO, .encoding = &encoding},
    {0},
};
