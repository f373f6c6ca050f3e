/* attributes.c - attributes as terms, and terms as attributes. */
#include "interpreter/attributes.h"
#include "interpreter/constraint.h"
#include "interpreter/dialect_types.h"
#include "interpreter/primitives.h"
#include "types/elements.h"

static const inf_term *read_from(inf_rule *rule, const inf_term *term, const inf_attr *attr)
{
    if (!term)
        return NULL;
    inf_term copy = *term;
    copy.attr = attr;
    return term_new(rule, copy);
}

static const inf_term *read_enum(inf_rule *rule, const struct enumeration *enumeration,
                                 int64_t value)
{
    if (!enumeration->is_flags) {
        const struct enum_case *found = enum_case_valued(enumeration, value);
        return found ? term_string(rule, name_span(found->name)) : inf_rule_integer(rule, value);
    }
    const inf_term **items = term_items(rule, enumeration->count);
    size_t count = 0;
    for (uint32_t i = 0; items && i < enumeration->count; i++) {
        int64_t bits = enumeration->cases[i].value;
        if (bits && (value & bits) == bits)
            items[count++] = term_string(rule, name_span(enumeration->cases[i].name));
    }
    return term_list(rule, items, count);
}

static const inf_term *read_array(inf_rule *rule, const inf_attr *attr,
                                  const struct constraint *storage)
{
    bool is_dense = attr->kind == ATTR_DENSE_ARRAY;
    size_t count = is_dense ? (size_t)attr->integer : attr->count;
    const struct constraint *item =
        storage && storage->kind == CONSTRAINT_ARRAY ? storage->first : NULL;
    const inf_term **items = term_items(rule, count);
    for (uint32_t i = 0; items && i < count; i++)
        items[i] = is_dense ? inf_rule_integer(rule, dense_array_at(attr, i))
                            : term_of_attr(rule, attr->items[i], item);
    return term_list(rule, items, count);
}

static const inf_term *read_attr(inf_rule *rule, const inf_attr *attr,
                                 const struct constraint *storage)
{
    static const inf_term whole = {.kind = TERM_ATTRIBUTE};
    switch (attr->kind) {
    case ATTR_UNIT:
        return storage && storage->kind == CONSTRAINT_SHAPE ? term_wait(rule) : &whole;
    case ATTR_INTEGER:
        if (storage && storage->kind == CONSTRAINT_ENUM)
            return read_enum(rule, storage->enumeration, attr->integer);
        if (attr->type->width > 64 || (attr->type->signedness == UNSIGNED && attr->integer < 0))
            return term_size(rule, INF_DYNAMIC, 0);
        return inf_rule_integer(rule, attr->integer);
    case ATTR_STRING:
        return term_new(rule, (inf_term){.kind = TERM_STRING, .name = attr->name});
    case ATTR_TYPE:
        return inf_rule_type(rule, attr->type);
    case ATTR_ARRAY:
        return read_array(rule, attr, storage);
    case ATTR_DENSE_ARRAY:
        return attr->type->interfaces & TYPE_INTEGER_LIKE ? read_array(rule, attr, storage)
                                                          : &whole;
    case ATTR_DIALECT: {
        const struct enumeration *enumeration =
            definition_wrapped_enum(full_definition(attr->definition));
        return enumeration && attr->items[0] ? read_enum(rule, enumeration, attr->items[0]->integer)
                                             : &whole;
    }
    default:
        return &whole;
    }
}

const inf_term *term_of_attr(inf_rule *rule, const inf_attr *attr,
                             const struct constraint *constraint)
{
    if (!attr)
        return &none_term;
    return read_from(
        rule, read_attr(rule, attr, constraint ? constraint_storage(constraint) : NULL), attr);
}

/* The constants of a flat list, or NULL. With `allow_dynamic`, other sizes become `?`. */
static int64_t *constants_of(inf_rule *rule, const inf_term *list, bool allow_dynamic)
{
    if (!list || list->kind != TERM_LIST || !rule_spend(rule, list->count))
        return NULL;
    int64_t *values = RULE_NEW(rule, int64_t, list->count);
    for (uint32_t i = 0; values && i < list->count; i++) {
        const inf_term *item = list->items[i];
        if (item->kind != TERM_SIZE)
            return NULL;
        inf_size size = rule_read_size(rule, item);
        if (!size_is_constant(size) && !allow_dynamic && !item->attr)
            return NULL;
        values[i] = size_is_constant(size) ? size : INF_DYNAMIC;
    }
    return values;
}

/* A signless type takes a value that fits it as signed or as unsigned. */
static bool fits(int64_t value, const inf_type *type)
{
    if (!(type->interfaces & TYPE_INTEGER_LIKE))
        return false;
    if (value < 0 && type->signedness == UNSIGNED)
        return false;
    if (type->width >= 64)
        return true;
    int64_t half = type->width ? INT64_C(1) << (type->width - 1) : 0;
    return value >= -half && (type->signedness == SIGNED ? value : value / 2) < half;
}

static const inf_attr *store_dense_array(inf_rule *rule, const inf_term *list,
                                         const inf_type *element, bool allow_dynamic)
{
    const int64_t *values = element ? constants_of(rule, list, allow_dynamic) : NULL;
    for (uint32_t i = 0; values && i < list->count; i++)
        if (!fits(values[i], element))
            return NULL;
    return values ? attr_dense_array(rule->context, element, values, list->count) : NULL;
}

/* Nested lists become a tensor of i64. */
static const inf_attr *store_elements(inf_rule *rule, const inf_term *list)
{
    inf_context *ctx = rule->context;
    inf_size sizes[4];
    int32_t rank = 0;
    for (const inf_term *level = list; level && level->kind == TERM_LIST && rank < 4;
         level = inf_term_item(level, 0))
        sizes[rank++] = level->count;
    const inf_term *flat = term_flatten(rule, list);
    const int64_t *values = constants_of(rule, flat, false);
    const inf_type *type = type_tensor(ctx, rank, sizes, type_integer(ctx, 64, SIGNLESS));
    int64_t count;
    if (!values || !type || !type_element_count(type, &count) || count != flat->count)
        return NULL;
    return attr_dense_integers(ctx, type, values, flat->count);
}

static const inf_attr *store_array(inf_rule *rule, const inf_term *list,
                                   const struct constraint *item)
{
    if (list->kind != TERM_LIST || !rule_spend(rule, list->count))
        return NULL;
    const inf_attr **items = RULE_NEW(rule, const inf_attr *, list->count);
    for (uint32_t i = 0; items && i < list->count; i++)
        if (!(items[i] = term_to_attr(rule, list->items[i], item)))
            return NULL;
    return items ? attr_array(rule->context, items, list->count) : NULL;
}

static const inf_attr *store_enum(inf_rule *rule, const inf_term *term,
                                  const struct enumeration *enumeration)
{
    const inf_term *names = term_flatten(rule, term);
    int64_t value = 0;
    if (!names || names->kind != TERM_LIST)
        return NULL;
    for (uint32_t i = 0; i < names->count; i++) {
        const inf_term *name = names->items[i];
        const struct enum_case *found =
            name->kind == TERM_STRING ? enum_case_named(enumeration, name_span(name->name)) : NULL;
        if (!found)
            return NULL;
        value |= found->value;
    }
    return attr_integer(rule->context, enumeration->storage, value);
}

static const inf_attr *store_number(inf_rule *rule, const inf_term *term, const inf_type *type)
{
    inf_size value = term->kind == TERM_SIZE ? rule_read_size(rule, term) : INF_DYNAMIC;
    if (!type || !size_is_constant(value))
        return NULL;
    if (type->interfaces & TYPE_FLOAT_LIKE)
        return attr_float(rule->context, type, (double)value);
    return fits(value, type) ? attr_integer(rule->context, type, value) : NULL;
}

static const inf_attr *store_naturally(inf_rule *rule, const inf_term *term)
{
    inf_context *ctx = rule->context;
    switch (term->kind) {
    case TERM_SIZE:
        return store_number(rule, term, type_integer(ctx, 64, SIGNLESS));
    case TERM_STRING:
        return attr_string(ctx, name_span(term->name));
    case TERM_LIST:
        return store_array(rule, term, NULL);
    case TERM_TYPE: {
        const inf_type *type = term_written_type(rule, term);
        return type ? attr_type(ctx, type) : NULL;
    }
    default:
        return NULL;
    }
}

const inf_attr *term_to_attr(inf_rule *rule, const inf_term *term,
                             const struct constraint *constraint)
{
    inf_context *ctx = rule->context;
    term = term_settle(rule, term);
    if (!term)
        return NULL;
    const struct constraint *storage = constraint ? constraint_storage(constraint) : NULL;

    /* The lowest integers of an array would be taken for symbolic sizes in a shape. */
    if (term->attr && (!storage || (storage->kind != CONSTRAINT_SHAPE &&
                                    constraint_test_foreign(rule, constraint, term) != VERDICT_NO)))
        return term->attr;
    switch (storage ? storage->kind : CONSTRAINT_ANY) {
    case CONSTRAINT_NUMBER:
        if (term->kind == TERM_SIZE && rule_sees(rule, tracked(term), INF_DYNAMIC) &&
            !rule->in_static_form && fits(INF_DYNAMIC, storage->type))
            return attr_integer(ctx, storage->type, INF_DYNAMIC);
        return store_number(rule, term, storage->type);
    case CONSTRAINT_BOOL:
        return store_number(rule, term, type_integer(ctx, 1, SIGNLESS));
    case CONSTRAINT_UNIT:
        return attr_unit(ctx);
    case CONSTRAINT_DENSE_ARRAY:
        return store_dense_array(rule, term, storage->type, !rule->in_static_form);
    case CONSTRAINT_SHAPE:
        if (term_is_unknown(term) || term->kind == TERM_NONE)
            return attr_unit(ctx);
        return store_dense_array(rule, term, type_integer(ctx, 64, SIGNLESS), true);
    case CONSTRAINT_ARRAY:
        return store_array(rule, term, storage->first);
    case CONSTRAINT_ELEMENTS:
        return store_elements(rule, term);
    case CONSTRAINT_ENUM:
        return store_enum(rule, term, storage->enumeration);
    case CONSTRAINT_DEFINED:
        if (!definition_wrapped_enum(storage->definition))
            return NULL;
        return inf_term_attr(build_instance(rule, storage->definition, &term));
    default:
        return store_naturally(rule, term);
    }
}
