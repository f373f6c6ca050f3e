/* quotations.c - the text of a type or attribute that has no code.
 *
 * The text of a dialect that is not loaded may name aliases, and bytecode has nowhere to define
 * one. So each is written out where it stands. And MLIR reads each text apart from all else, so a
 * `distinct` attribute in one cannot be the same as any outside it.
 */
#include "bytecode/encoder_parts.h"

#include "base/limits.h"
#include "type_syntax/scanner.h"

/* An alias may name only the first `visible` of the module's, which were defined before it. */
struct quotation {
    const inf_type *type; /* one of these two is NULL */
    const inf_attr *attr;
    uint32_t visible, depth;
};

/* The blobs that the text names go into the file too. */
static void note_resources(struct encoder *encoder, const inf_type *type, const inf_attr *attr)
{
    struct heap *heap = &encoder->context->heap;
    struct resource_uses *uses = &encoder->quoted_resources;
    uint32_t first = uses->keys.count;
    if (note_resources_in_type(heap, uses, type) && note_resources_in_attr(heap, uses, attr))
        for (uint32_t i = first; i < uses->keys.count; i++)
            name_number(encoder, &encoder->resource_keys, uses->keys.items[i]);
}

/* A mention stands for the attribute that has its number outside such text, if one has. */
static const inf_attr *distinct_identity(struct encoder *encoder, const inf_attr *distinct)
{
    const inf_attr *meant = map_get(&encoder->quoted_distincts, pointer_key(distinct)).constant;
    return meant ? meant : distinct;
}

void note_quoted_distincts(struct encoder *encoder)
{
    struct writer unused = {0};
    encoder->printer.out = &unused;
    for (uint32_t i = 0; i < encoder->module->quoted_distinct_count; i++) {
        struct quoted_distinct distinct = encoder->module->quoted_distincts[i];
        reserve_distinct_number(&encoder->printer, distinct);
        if (distinct.attr)
            map_put(&encoder->context->heap, &encoder->quoted_distincts,
                    pointer_key(distinct.mention), distinct.attr);
    }
    encoder->printer.out = NULL;
}

bool claim_distinct(struct encoder *encoder, const inf_attr *distinct)
{
    union map_value *holder = map_entry(&encoder->context->heap, &encoder->distinct_holders,
                                        pointer_key(distinct_identity(encoder, distinct)));
    if (holder && !holder->constant)
        holder->constant = encoder->entry;
    if (holder && holder->constant != encoder->entry)
        encoder_refuse(encoder, E_BYTECODE,
                       "bytecode cannot share a 'distinct' attribute between a dialect's type or "
                       "attribute, which is stored as text, and anything else");
    return !encoder_has_failed(encoder);
}

static bool claim_distincts(void *encoder, const inf_type *type, const inf_attr *attr)
{
    if (!((type ? type->contents : attr->contents) & (CONTAINS_ALIASED | CONTAINS_RESOURCE)))
        return true;
    return (type || attr->kind != ATTR_DISTINCT || claim_distinct(encoder, attr)) &&
           visit_parts(type, attr, claim_distincts, encoder);
}

static uint64_t alias_key(const struct name *name, bool is_type)
{
    return pointer_key(name) + is_type;
}

/* The position of the alias that `text` spells with its sigil, counting from 1; or zero. */
static uint32_t alias_number(struct encoder *encoder, struct span text)
{
    const inf_module *module = encoder->module;
    for (uint32_t i = encoder->alias_numbers.count; i < module->quoted_alias_count; i++) {
        struct quoted_alias alias = module->quoted_aliases[i];
        if (!map_put_number(&encoder->context->heap, &encoder->alias_numbers,
                            alias_key(alias.name, alias.type), i + 1))
            return 0;
    }
    const struct name *name =
        name_find(encoder->context, (struct span){text.start + 1, text.length - 1});
    uint64_t key = alias_key(name, *text.start == '!');
    return name ? (uint32_t)map_get(&encoder->alias_numbers, key).number : 0;
}

/* The end of the string, the name with a sigil, or the one other character that is at `at`. */
static const char *token_end(const char *at)
{
    const char *end = at + 1;
    if (*at == '"') {
        while (*end && *end != '"')
            end += *end == '\\' && end[1] ? 2 : 1;
        return *end ? end + 1 : end;
    }
    return *at == '#' || *at == '!' ? alias_name_end(end) : end;
}

static bool may_expand(struct encoder *encoder, uint32_t depth)
{
    const struct source *source = encoder->module->source;
    uint64_t length = source ? source->length : 0;
    if (depth > LIMIT_NESTING ||
        encoder->expansion > LIMIT_TOTAL_EXPANSION + LIMIT_EXPANSION_PER_BYTE * length)
        encoder_refuse(encoder, E_LIMIT,
                       "bytecode has no aliases, and these are too large to be written out");
    return !encoder_has_failed(encoder);
}

static void put_quotation(struct encoder *encoder, struct quotation quotation);

/* `text` ends in a NUL. */
static void put_expanded(struct encoder *encoder, const char *text, struct quotation outer)
{
    for (const char *at = text, *end; *at; at = end) {
        end = token_end(at);
        bool may_be_alias = (*at == '#' || *at == '!') && *end != '<';
        uint32_t number = may_be_alias ? alias_number(encoder, span_between(at, end)) : 0;
        if (!number || number > outer.visible) {
            write_span(encoder->bytes, span_between(at, end));
        } else if (may_expand(encoder, outer.depth + 1)) {
            struct quoted_alias alias = encoder->module->quoted_aliases[number - 1];
            put_quotation(encoder,
                          (struct quotation){alias.type, alias.attr, number - 1, outer.depth + 1});
        }
    }
}

static void put_quotation(struct encoder *encoder, struct quotation quotation)
{
    struct writer text = {.heap = &encoder->context->heap};
    encoder->printer.out = quotation.visible ? &text : encoder->bytes;
    size_t start = encoder->bytes->length;
    if (quotation.type)
        print_type(&encoder->printer, quotation.type);
    else
        print_attribute(&encoder->printer, quotation.attr);
    encoder->failed |= encoder->printer.out->failed;
    encoder->printer.out = NULL;
    if (quotation.depth)
        encoder->expansion += text.length + encoder->bytes->length - start;
    note_resources(encoder, quotation.type, quotation.attr);
    claim_distincts(encoder, quotation.type, quotation.attr);
    put_expanded(encoder, writer_string(&text), quotation);
    writer_release(&text);
}

void put_unquoted(struct encoder *encoder, const inf_type *type, const inf_attr *attr)
{
    put_quotation(encoder, (struct quotation){type, attr, encoder->module->quoted_alias_count, 0});
}
