/* attribute_parts.c - the prelude's functions on attributes. */
#include "dialects/prelude/functions.h"
#include "interpreter/attributes.h"
#include "interpreter/relation.h"
#include "types/affine.h"
#include "types/elements.h"

const inf_term *builtin_is_splat(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_attr *attr = arguments[0]->attr;
    (void)rule;
    return term_bool(attr && attr->kind == ATTR_DENSE && dense_is_splat(attr));
}

const inf_term *builtin_number(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_type *type = term_written_type(rule, arguments[1]);
    int64_t integer;
    double real;
    if (type && type->interfaces & TYPE_FLOAT_LIKE && term_real(rule, arguments[0], &real))
        return inf_rule_attr(rule, attr_float(rule->context, type, real));
    pin_term(rule, arguments[0]);
    if (!inf_term_integer(arguments[0], &integer) || (type && type->kind == TYPE_UNKNOWN))
        return term_wait(rule);
    if (type && type->interfaces & TYPE_INTEGER_LIKE)
        return inf_rule_attr(rule, attr_integer(rule->context, type, integer));
    return inf_rule_fail(rule, "needs a number of %s, which has none",
                         term_text(rule, arguments[1]));
}

static const inf_attr *dictionary_of(const inf_term *owner)
{
    if (owner->kind == TERM_OP)
        return owner->op->attributes;
    return owner->attr && owner->attr->kind == ATTR_DICTIONARY ? owner->attr : NULL;
}

const inf_term *builtin_attribute(inf_rule *rule, const inf_term *const *arguments)
{
    if (!term_expect(rule, arguments[1], TERM_STRING))
        return NULL;
    const struct name *name = arguments[1]->name;
    return term_of_attr(rule,
                        arguments[0]->kind == TERM_OP
                            ? op_attribute(arguments[0]->op, name->text)
                            : dictionary_find(dictionary_of(arguments[0]), name_span(name)),
                        NULL);
}

const inf_term *builtin_keys(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_attr *dictionary = dictionary_of(arguments[0]);
    uint32_t count = dictionary_count(dictionary);
    const inf_term **items = term_items(rule, count);
    for (uint32_t i = 0; items && i < count; i++)
        items[i] = term_string(rule, name_span(dictionary_entry(dictionary, i).name));
    return term_list(rule, items, count);
}

const inf_term *builtin_symbol_parts(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_attr *reference = arguments[0]->attr;
    if (!reference || reference->kind != ATTR_SYMBOL)
        return &none_term;
    const inf_term **items = term_items(rule, (size_t)reference->count + 1);
    for (uint32_t i = 0; items && i <= reference->count; i++)
        items[i] =
            term_string(rule, name_span(i ? reference->items[i - 1]->name : reference->name));
    return term_list(rule, items, (size_t)reference->count + 1);
}

static const inf_attr *read_map(inf_rule *rule, const inf_term *term)
{
    const inf_attr *map = term->attr;
    if (map && (map->kind == ATTR_AFFINE_MAP || map->kind == ATTR_INTEGER_SET))
        return map;
    rule_fail(rule, E_INVALID_OP, "%s is not an affine map", term_text(rule, term));
    return NULL;
}

const inf_term *builtin_dimension_count(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_attr *map = read_map(rule, arguments[0]);
    return map ? inf_rule_integer(rule, affine_dimension_count(map)) : NULL;
}

const inf_term *builtin_symbol_count(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_attr *map = read_map(rule, arguments[0]);
    return map ? inf_rule_integer(rule, affine_symbol_count(map)) : NULL;
}

const inf_term *builtin_expressions(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_attr *map = read_map(rule, arguments[0]);
    const inf_term **items = map ? term_items(rule, map->count) : NULL;
    for (uint32_t i = 0; items && i < map->count; i++)
        items[i] = inf_rule_attr(rule, map->items[i]);
    return items ? term_list(rule, items, map->count) : NULL;
}

static const inf_term *apply_expression(inf_rule *rule, const inf_attr *expression,
                                        const inf_term *const *dimensions,
                                        const inf_term *const *symbols)
{
    if (expression->variant == AFFINE_CONSTANT)
        return inf_rule_integer(rule, expression->integer);
    if (expression->variant > AFFINE_CONSTANT)
        return (expression->variant == AFFINE_DIMENSION ? dimensions
                                                        : symbols)[expression->integer];
    const inf_term *pair[] = {apply_expression(rule, expression->items[0], dimensions, symbols),
                              apply_expression(rule, expression->items[1], dimensions, symbols)};
    switch (expression->variant) {
    case AFFINE_ADD:
        return rule_operate(rule, EXPRESSION_ADD, pair[0], pair[1]);
    case AFFINE_MULTIPLY:
        return rule_operate(rule, EXPRESSION_MULTIPLY, pair[0], pair[1]);
    case AFFINE_MOD:
        return builtin_mod(rule, pair);
    case AFFINE_FLOORDIV:
        return builtin_floordiv(rule, pair);
    default:
        return builtin_ceildiv(rule, pair);
    }
}

const inf_term *builtin_apply(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_attr *map = read_map(rule, arguments[0]);
    const inf_term *inputs = map ? size_list(rule, arguments[1]) : NULL;
    if (!inputs)
        return NULL;
    uint32_t dimensions = affine_dimension_count(map);
    if (inputs->count != (uint64_t)dimensions + affine_symbol_count(map))
        return inf_rule_fail(rule, "gives %u arguments to %s", inputs->count,
                             term_text(rule, arguments[0]));
    const inf_term **items = term_items(rule, map->count);
    for (uint32_t i = 0; items && i < map->count; i++)
        items[i] = apply_expression(rule, map->items[i], inputs->items, inputs->items + dimensions);
    return term_list(rule, items, map->count);
}

const inf_term *builtin_dimension_of(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_attr *expression = arguments[0]->attr;
    bool is_dimension = expression && expression->kind == ATTR_AFFINE_EXPRESSION &&
                        expression->variant == AFFINE_DIMENSION;
    return is_dimension ? inf_rule_integer(rule, expression->integer) : &none_term;
}
