/* type_parts.c - the prelude's functions that read the parts of a type. */
#include "dialects/prelude/functions.h"
#include "interpreter/attributes.h"
#include "interpreter/contents.h"
#include "interpreter/recorder.h"
#include "types/affine.h"

/* The written type's outline. NULL, with `*result` set to the function's own, if there is none yet.
 */
static const inf_type *read_type(inf_rule *rule, const inf_term *term, const inf_term **result)
{
    const inf_type *type = term_written_outline(rule, term);
    if (type && type->kind != TYPE_UNKNOWN)
        return type;
    *result = type ? term_wait(rule) : &none_term;
    return NULL;
}

const inf_term *builtin_type(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_term *x = arguments[0];
    if (x->kind == TERM_VALUE)
        return term_partial(rule, TERM_TYPE, x->partial);
    if (x->kind == TERM_TYPE || term_is_unknown(x))
        return x;
    return x->attr && x->attr->type ? inf_rule_type(rule, x->attr->type) : &none_term;
}

const inf_term *builtin_is_written(inf_rule *rule, const inf_term *const *arguments)
{
    if (!term_expect(rule, arguments[0], TERM_VALUE))
        return NULL;
    const inf_type *type = value_type(rule->module, arguments[0]->partial->value);
    return term_bool(type && type->kind != TYPE_UNKNOWN);
}

const inf_term *builtin_shape(inf_rule *rule, const inf_term *const *arguments)
{
    return term_partial(rule, TERM_SHAPE, partial_of(rule, arguments[0]));
}

const inf_term *builtin_rank(inf_rule *rule, const inf_term *const *arguments)
{
    return term_partial(rule, TERM_RANK, partial_of(rule, arguments[0]));
}

const inf_term *builtin_element(inf_rule *rule, const inf_term *const *arguments)
{
    if (term_is_unknown(arguments[0]))
        return arguments[0];
    return term_partial(rule, TERM_ELEMENT, partial_of(rule, arguments[0]));
}

/* `first_slot` is that of the first size, if it has one. */
static const inf_term *written_sizes(inf_rule *rule, const inf_size *sizes, size_t count,
                                     uint32_t first_slot)
{
    const inf_term **items = term_items(rule, count);
    for (uint32_t i = 0; items && i < count; i++) {
        inf_size size = size_of_integer(sizes[i]);
        uint32_t slot = first_slot && size != INF_DYNAMIC ? first_slot + i : 0;
        items[i] = term_tracked(rule, (struct tracked){size, slot}, 0);
    }
    return term_list(rule, items, count);
}

const inf_term *builtin_written_shape(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_term *result;
    const inf_type *type = read_type(rule, arguments[0], &result);
    if (!type)
        return result;
    if (!type_is_shaped(type))
        return written_sizes(rule, NULL, 0, 0);
    if (type->rank != UNRANKED)
        return written_sizes(rule, type->sizes, (size_t)type->rank,
                             inf_term_type(arguments[0]) ? arguments[0]->partial->slots.written
                                                         : 0);

    /* A type that is being inferred may yet get a rank. */
    const inf_type *written = inf_term_type(arguments[0]);
    bool is_final = arguments[0]->attr || (written && written->kind != TYPE_UNKNOWN);
    return is_final ? &none_term : term_wait(rule);
}

static const inf_term *full_name(inf_rule *rule, const struct type_definition *kind)
{
    return inf_rule_string(rule,
                           rule_text(rule, "%s.%s", kind->dialect->text, kind->mnemonic->text));
}

const inf_term *builtin_kind(inf_rule *rule, const inf_term *const *arguments)
{
    static const char *const names[] = {
        [TYPE_INTEGER] = "integer",   [TYPE_INDEX] = "index",     [TYPE_FLOAT] = "float",
        [TYPE_NONE] = "none",         [TYPE_COMPLEX] = "complex", [TYPE_TENSOR] = "tensor",
        [TYPE_MEMREF] = "memref",     [TYPE_VECTOR] = "vector",   [TYPE_TUPLE] = "tuple",
        [TYPE_FUNCTION] = "function", [TYPE_OPAQUE] = "opaque",
    };
    const inf_term *result;
    const inf_type *type = read_type(rule, arguments[0], &result);
    if (!type)
        return result;
    return type->kind == TYPE_DIALECT ? full_name(rule, type->definition)
                                      : inf_rule_string(rule, names[type->kind]);
}

const inf_term *builtin_attribute_kind(inf_rule *rule, const inf_term *const *arguments)
{
    static const char *const names[] = {
        [ATTR_UNIT] = "unit",
        [ATTR_INTEGER] = "integer",
        [ATTR_FLOAT] = "float",
        [ATTR_STRING] = "string",
        [ATTR_TYPE] = "type",
        [ATTR_ARRAY] = "array",
        [ATTR_DICTIONARY] = "dictionary",
        [ATTR_SYMBOL] = "symbol",
        [ATTR_DENSE_ARRAY] = "dense_array",
        [ATTR_DENSE] = "dense",
        [ATTR_SPARSE] = "sparse",
        [ATTR_RESOURCE] = "resource",
        [ATTR_STRIDED] = "strided",
        [ATTR_AFFINE_EXPRESSION] = "affine_expression",
        [ATTR_AFFINE_MAP] = "affine_map",
        [ATTR_INTEGER_SET] = "integer_set",
        [ATTR_DISTINCT] = "distinct",
        [ATTR_LOCATION] = "location",
        [ATTR_OPAQUE] = "opaque",
    };
    const inf_attr *attr = arguments[0]->attr;
    if (attr && attr->kind == ATTR_DIALECT)
        return full_name(rule, attr->definition);
    return inf_rule_string(rule, attr ? names[attr->kind] : "");
}

const inf_term *builtin_width(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_term *result = &none_term;
    const inf_type *type = read_type(rule, arguments[0], &result);
    bool has_width = type && type->interfaces & (TYPE_INTEGER_LIKE | TYPE_FLOAT_LIKE);
    return has_width ? inf_rule_integer(rule, type->width) : result;
}

const inf_term *builtin_signedness(inf_rule *rule, const inf_term *const *arguments)
{
    static const char *const names[] = {
        [SIGNLESS] = "signless", [SIGNED] = "signed", [UNSIGNED] = "unsigned"};
    const inf_term *result = &none_term;
    const inf_type *type = read_type(rule, arguments[0], &result);
    return type && type->interfaces & TYPE_INTEGER_LIKE
               ? inf_rule_string(rule, names[type->signedness])
               : result;
}

const inf_term *builtin_encoding(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_term *result;
    const inf_type *type = read_type(rule, arguments[0], &result);
    return type ? term_of_attr(rule, type->encoding, NULL) : result;
}

const inf_term *builtin_memory_space(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_term *result;
    const inf_type *type = read_type(rule, arguments[0], &result);
    return type ? term_of_attr(rule, type->memory_space, NULL) : result;
}

static const inf_term *layout_of_type(inf_rule *rule, const inf_type *memref)
{
    size_t count = (size_t)memref->rank + 1;
    inf_size *strides = RULE_NEW(rule, inf_size, count);
    const inf_type *written = type_erase_symbols(rule->context, memref);
    if (!strides || !written)
        return NULL;
    return memref_strides(rule->context, written, strides) ? written_sizes(rule, strides, count, 0)
                                                           : &none_term;
}

const inf_term *builtin_written_layout(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_term *result = &none_term;
    const inf_type *type = read_type(rule, arguments[0], &result);
    if (!type || type->kind != TYPE_MEMREF || type->rank == UNRANKED)
        return result;
    bool has_strides = type->encoding && type->encoding->kind == ATTR_STRIDED;
    type = has_strides ? type : term_written_type(rule, arguments[0]);
    return type ? layout_of_type(rule, type) : NULL;
}

/* The strides and then the offset, as one list. */
static const inf_term *layout_of(inf_rule *rule, const inf_term *term)
{
    struct partial_type *partial = partial_of(rule, term);
    if (!partial)
        return NULL;
    if (partial->base && partial->base->kind != TYPE_MEMREF)
        return &none_term;
    const inf_term *layout = partial_layout(rule, partial);
    if (layout != &none_term)
        return layout;
    bool has_map = partial->base && partial->base->encoding && partial->rank != UNRANKED;
    if (!has_map)
        return term_wait(rule);
    abandon_recording(rule);
    return layout_of_type(rule, partial->base);
}

const inf_term *builtin_strides(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_term *layout = layout_of(rule, arguments[0]);
    return layout && layout->kind == TERM_LIST
               ? inf_rule_list(rule, layout->items, layout->count - 1)
               : layout;
}

const inf_term *builtin_offset(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_term *layout = layout_of(rule, arguments[0]);
    return layout && layout->kind == TERM_LIST ? layout->items[layout->count - 1] : layout;
}

const inf_term *builtin_scalable(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_term *result;
    const inf_type *type = read_type(rule, arguments[0], &result);
    if (!type)
        return result;
    size_t rank = type_is_ranked(type) ? (size_t)type->rank : 0;
    const inf_term **items = term_items(rule, rank);
    for (size_t i = 0; items && i < rank; i++)
        items[i] = term_bool(i < 64 && type->scalable >> i & 1);
    return term_list(rule, items, rank);
}

static const inf_term *type_list(inf_rule *rule, const inf_type *const *types, size_t first,
                                 size_t count)
{
    const inf_term **items = term_items(rule, count);
    for (size_t i = 0; items && i < count; i++)
        items[i] = inf_rule_type(rule, types[first + i]);
    return term_list(rule, items, count);
}

const inf_term *builtin_members(inf_rule *rule, const inf_term *const *arguments)
{
    struct partial_type *partial = partial_of(rule, arguments[0]);
    if (!partial || !partial->base)
        return partial ? term_wait(rule) : NULL;
    if (partial->base->kind == TYPE_COMPLEX)
        return type_list(rule, &partial->base->element, 0, 1);
    if (!partial->members)
        return &none_term;
    const inf_term **items = term_items(rule, partial->base->count);
    for (uint32_t i = 0; items && i < partial->base->count; i++)
        items[i] = term_partial(rule, TERM_TYPE, partial->members[i]);
    return term_list(rule, items, partial->base->count);
}

const inf_term *builtin_inputs_of(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_term *result = &none_term;
    const inf_type *type = read_type(rule, arguments[0], &result);
    return type && type->kind == TYPE_FUNCTION
               ? type_list(rule, type->members, 0, type->input_count)
               : result;
}

const inf_term *builtin_results_of(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_term *result = &none_term;
    const inf_type *type = read_type(rule, arguments[0], &result);
    if (!type || type->kind != TYPE_FUNCTION)
        return result;
    return type_list(rule, type->members, type->input_count, type->count - type->input_count);
}

const inf_term *builtin_values(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_term *x = arguments[0];
    if (x->kind == TERM_VALUE)
        return partial_contents(rule, partial_of(rule, x));
    if (x->kind == TERM_ATTRIBUTE)
        return attr_contents(rule, x->attr);
    return term_flatten(rule, x);
}

const inf_term *builtin_followed_values(inf_rule *rule, const inf_term *const *arguments)
{
    struct partial_type *partial =
        term_expect(rule, arguments[0], TERM_VALUE) ? partial_of(rule, arguments[0]) : NULL;
    if (!partial)
        return NULL;
    bool is_followed = partial->contents || (partial->fact && partial->fact->contents);
    return is_followed ? partial_contents(rule, partial) : inf_rule_list(rule, NULL, 0);
}
