/* inheritance.c - the text that a bundled dialect takes over from one that it extends.
 *
 * The other dialect's files are read again as this one's own, with this one's name in place of the
 * other's wherever that begins the name of an op, a type or an attribute. So a rule is written
 * once, and each name in it means whatever the extending dialect has declared under that name.
 */
#include "definitions/reader.h"

/* Whether the base declares the full name that `at` starts. Other text, such as the target of a
 * custom call, may have the same prefix. */
static bool is_declared(inf_context *ctx, struct definition_scope *base, const char *at)
{
    const char *end = at + base->dialect.name->length + 1;
    while (continues_word(*end) || ((*end == '-' || *end == '.') && continues_word(end[1])))
        end++;
    enum declaration_kind kind = at[-1] == '!'   ? DECLARATION_TYPE
                                 : at[-1] == '#' ? DECLARATION_ATTRIBUTE
                                                 : DECLARATION_OP;
    return scope_find(ctx, base, kind, span_between(at, end), (struct span){0});
}

struct source *inherited_source(inf_context *ctx, const struct definition_scope *scope,
                                struct definition_scope *base, const struct bundled_file *file)
{
    const struct name *prefix = base->dialect.name;
    struct writer text = {.heap = &ctx->heap};
    const char *copied = file->text;
    for (const char *at = copied; (at = strstr(at + 1, prefix->text));) {
        if (at[prefix->length] != '.' || continues_word(at[-1]) || !is_declared(ctx, base, at))
            continue;
        write_span(&text, span_between(copied, at));
        write_span(&text, name_span(scope->dialect.name));
        copied = at + prefix->length;
    }
    write_string(&text, copied);
    struct source *source =
        text.failed ? NULL
                    : source_copy(&ctx->heap, file->name, (struct span){text.bytes, text.length});
    writer_release(&text);
    return source;
}

void *read_amendment(struct definition_reader *reader, struct declaration *declaration)
{
    if (scope_resolve(reader->context, NULL, DECLARATION_OP, declaration->name))
        return declaration;
    return unknown(reader, "op", &(struct suggestion){.word = declaration->name},
                   KINDS(DECLARATION_OP));
}
