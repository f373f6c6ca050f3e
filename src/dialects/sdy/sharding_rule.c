/* sharding_rule.c - the syntax of an op's sharding rule. */
#include "dialects/sdy/sharding_rule.h"

#include "types/elements.h"

const inf_attr *read_dimension_factors(struct cursor *cursor, int variant)
{
    (void)variant;
    return read_integers(cursor);
}

const inf_attr *read_tensor_factors(struct cursor *cursor, int variant)
{
    (void)variant;
    uint32_t count = read_count(cursor);
    const inf_attr **dimensions = CURSOR_ARRAY(cursor, const inf_attr *, count);
    for (uint32_t i = 0; dimensions && i < count; i++)
        if (!(dimensions[i] = read_attribute(cursor)))
            return NULL;
    return dimensions ? attr_array(cursor_context(cursor), dimensions, count) : NULL;
}

/* Factors are called `i` to `z`, and then `z_1`, `z_2` and so on. */
static void write_factor(struct writer *out, uint64_t index)
{
    enum { LAST_LETTER = 'z' - 'i' };
    if (index <= LAST_LETTER)
        write_char(out, (char)('i' + index));
    else
        write_format(out, "z_%llu", (unsigned long long)(index - LAST_LETTER));
}

static bool write_factors(struct cursor *cursor, struct writer *out, const inf_attr *factors,
                          const char *separator)
{
    if (!factors ||
        !insist(cursor,
                factors->kind == ATTR_DENSE_ARRAY && factors->type->kind == TYPE_INTEGER &&
                    factors->type->width == 64,
                "a sharding rule without its factors") ||
        !afford(cursor, 1 + (uint64_t)factors->integer))
        return false;
    for (uint32_t i = 0; i < factors->integer; i++) {
        write_string(out, i ? separator : "");
        write_factor(out, (uint64_t)dense_array_at(factors, i));
    }
    return true;
}

/* tensors ::= `(` (`[` factors (`,` factors)* `]`),* `)` */
static bool transcribe_tensors(struct cursor *cursor, struct writer *out)
{
    write_char(out, '(');
    for (uint32_t i = 0, count = read_count(cursor); i < count; i++) {
        const inf_attr *tensor = read_attribute_of_kind(cursor, ATTR_ARRAY);
        if (!tensor)
            return false;
        write_string(out, i ? ", [" : "[");
        for (uint32_t j = 0; j < tensor->count; j++) {
            write_string(out, j ? ", " : "");
            if (!write_factors(cursor, out, tensor->items[j], ""))
                return false;
        }
        write_char(out, ']');
    }
    write_char(out, ')');
    return true;
}

static void write_sizes(struct writer *out, const inf_attr *sizes)
{
    for (uint32_t i = 0; i < sizes->integer; i++) {
        write_string(out, i ? ", " : " {");
        write_factor(out, i);
        write_char(out, '=');
        write_integer(out, dense_array_at(sizes, i));
    }
    write_string(out, sizes->integer ? "}" : "");
}

/* rule ::= sizes:integers operands:tensors results:tensors factors:integers{4} is-custom:byte */
static bool transcribe_rule(struct cursor *cursor, struct writer *out)
{
    static const char *const roles[] = {"reduction", "need_replication", "permutation",
                                        "blocked_propagation"};
    const inf_attr *sizes = read_integers(cursor);
    write_string(out, "op_sharding_rule<");
    if (!sizes || !transcribe_tensors(cursor, out))
        return false;
    write_string(out, "->");
    if (!transcribe_tensors(cursor, out))
        return false;
    write_sizes(out, sizes);
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        const inf_attr *factors = read_integers(cursor);
        if (factors && !factors->integer)
            continue;
        write_format(out, " %s={", roles[i]);
        if (!write_factors(cursor, out, factors, ", "))
            return false;
        write_char(out, '}');
    }
    write_string(out, read_byte(cursor) ? ", custom>" : ">");
    return !has_failed(cursor) && !out->failed;
}

const inf_attr *read_sharding_rule(struct cursor *cursor, int variant)
{
    (void)variant;
    inf_context *ctx = cursor_context(cursor);
    struct writer text = {.heap = &ctx->heap};
    const struct name *dialect = name_get(ctx, span_of("sdy"));
    const inf_attr *rule = dialect && transcribe_rule(cursor, &text)
                               ? attr_get(ctx, &(inf_attr){.kind = ATTR_OPAQUE,
                                                           .name = dialect,
                                                           .data = {text.bytes, text.length}})
                               : NULL;
    writer_release(&text);
    return rule;
}
