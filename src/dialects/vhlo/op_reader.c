/* op_reader.c - a VHLO op as the StableHLO op that it stands for. */
#include "dialects/vhlo/vhlo.h"

#include "definitions/registry.h"
#include "dialects/vhlo/opset.h"
#include "interpreter/dialect_types.h"
#include "types/elements.h"

#include <stdio.h>

enum { SUFFIX_LENGTH = sizeof "_v1" - 1, LONGEST_NAME = 64, MOST_PARAMETERS = 9 };

/* The number in a mnemonic such as `add_v1`, or zero. */
static unsigned form_of(const struct name *mnemonic)
{
    if (mnemonic->length <= SUFFIX_LENGTH || mnemonic->length > LONGEST_NAME)
        return 0;
    const char *suffix = mnemonic->text + mnemonic->length - SUFFIX_LENGTH;
    return strcmp(suffix, "_v1") == 0 ? 1 : strcmp(suffix, "_v2") == 0 ? 2 : 0;
}

static struct span stem_of(const struct name *mnemonic)
{
    return (struct span){mnemonic->text, mnemonic->length - SUFFIX_LENGTH};
}

/* A return is StableHLO's until its parent is known. */
static const struct op_kind *find_op(struct cursor *cursor, const struct name *mnemonic)
{
    char text[4 * LONGEST_NAME];
    unsigned form = form_of(mnemonic);
    struct span stem = form ? stem_of(mnemonic) : (struct span){0};
    if (form == 1 || (form == 2 && versioned_op_named(stem).second)) {
        bool is_func = span_is(stem, "func") || span_is(stem, "call");
        snprintf(text, sizeof text, "%s.%.*s", is_func ? "func" : "stablehlo",
                 SPAN_ARGUMENTS(stem));
        const struct op_kind *kind = registry_op(cursor_context(cursor), span_of(text));
        if (!kind || kind->traits & OP_REGISTERED)
            return kind;
    }
    snprintf(text, sizeof text, "the op '" VHLO ".%.*s'", SPAN_ARGUMENTS(name_span(mnemonic)));
    report_newer(cursor, text);
    return NULL;
}

/* Fields */

static const inf_attr *as_dense_array(struct cursor *cursor, const inf_attr *dense)
{
    uint64_t count = dense_count(dense->type);
    if (!insist(cursor, count < UINT32_MAX, "too long a list") || !afford(cursor, count))
        return NULL;
    int64_t *values = CURSOR_ARRAY(cursor, int64_t, count);
    return values && dense_read_integers(dense, values, count)
               ? attr_dense_array(cursor_context(cursor), dense->type->element, values,
                                  (uint32_t)count)
               : NULL;
}

/* What VHLO has no attribute for is stored as another. Anything else that does not meet the
 * constraint is left for the verifier. */
static const inf_attr *restored(struct cursor *cursor, const struct constraint *constraint,
                                const inf_attr *stored)
{
    inf_context *ctx = cursor_context(cursor);
    const struct constraint *storage = constraint_storage(constraint);
    if (storage->kind == CONSTRAINT_SYMBOL && stored->kind == ATTR_STRING)
        return attr_symbol(ctx, stored->name);
    if (storage->kind == CONSTRAINT_DENSE_ARRAY && stored->kind == ATTR_DENSE &&
        stored->type->rank == 1 && stored->type->element == storage->type)
        return as_dense_array(cursor, stored);
    if (storage->kind != CONSTRAINT_ARRAY || stored->kind != ATTR_ARRAY ||
        constraint_storage(storage->first)->kind != CONSTRAINT_SYMBOL)
        return stored;
    const inf_attr **items = afford(cursor, stored->count)
                                 ? CURSOR_ARRAY(cursor, const inf_attr *, stored->count)
                                 : NULL;
    for (uint32_t i = 0; items && i < stored->count; i++)
        if (!(items[i] = restored(cursor, storage->first, stored->items[i])))
            return NULL;
    return items ? attr_array(ctx, items, stored->count) : NULL;
}

/* NULL if the op is to lack it, or after a failure. */
static const inf_attr *field_value(struct cursor *cursor, const struct stored_field *field,
                                   const inf_attr *stored)
{
    inf_context *ctx = cursor_context(cursor);
    if (!stored || field->only_in == 1 || is_blank(ctx, field, stored))
        return NULL;
    if (is_flag(field) && stored == attr_bool(ctx, true))
        return attr_unit(ctx);
    const struct member *member = field->parameter ? field->parameter : field->attribute;
    const inf_attr *value = member ? restored(cursor, member->constraint, stored) : stored;
    note_outcome(cursor, value);
    return value;
}

struct field_values {
    struct stored_field fields[MOST_FIELDS];
    const inf_attr *values[MOST_FIELDS];
    uint32_t count;
};

/* Builds the attribute that the field at `first` is a parameter of, and takes its fields' values.
 */
static const inf_attr *gather_parameters(struct cursor *cursor, struct field_values *list,
                                         uint32_t first)
{
    inf_context *ctx = cursor_context(cursor);
    const struct member *attribute = list->fields[first].attribute;
    const struct definition *definition = constraint_storage(attribute->constraint)->definition;
    const inf_attr *parameters[MOST_PARAMETERS] = {0};
    if (span_is(name_span(attribute->name), "channel_handle")) /* only some ops store its type */
        parameters[1] = spelt_attribute(ctx, "0");
    for (uint32_t i = first; i < list->count; i++) {
        if (list->fields[i].attribute == attribute && list->values[i]) {
            parameters[list->fields[i].parameter->position] = list->values[i];
            list->values[i] = NULL;
        }
    }
    for (uint32_t i = 0; i < definition->member_count; i++)
        if (!note_outcome(cursor, !ctx->heap.exhausted) ||
            !insist(cursor, parameters[i] || definition->members[i].fallback,
                    "an op that lacks a part of an attribute"))
            return NULL;
    return rule_build_attr(ctx, definition, parameters,
                           parser_place(cursor->decoding->parser, cursor->at));
}

static const inf_attr **value_named(struct field_values *list, struct span name)
{
    for (uint32_t i = 0; i < list->count; i++)
        if (span_equals(list->fields[i].name, name))
            return &list->values[i];
    return NULL;
}

/* A custom call has layouts for both its operands and its results, or for neither. */
static void pair_layouts(inf_context *ctx, struct field_values *list)
{
    const inf_attr **operands = value_named(list, span_of("operand_layouts"));
    const inf_attr **results = value_named(list, span_of("result_layouts"));
    if (operands && results && !*operands != !*results)
        *(*operands ? results : operands) = attr_array(ctx, NULL, 0);
}

/* Before StableHLO 0.15 the fields stood among the other attributes. */
static bool read_fields(struct cursor *properties, unsigned form, const inf_attr *attributes,
                        struct field_values *list)
{
    bool has_properties = bytes_left(properties);
    for (uint32_t i = 0; i < list->count; i++) {
        const struct stored_field *field = &list->fields[i];
        bool is_stored = !field->only_in || field->only_in == form;
        const inf_attr *stored = has_properties && is_stored
                                     ? read_attribute(properties)
                                     : dictionary_find(attributes, field->name);
        list->values[i] = field_value(properties, field, stored);
    }
    pair_layouts(cursor_context(properties), list);
    return insist(properties, !bytes_left(properties), "an op with properties left over");
}

static const inf_attr *read_attributes(struct cursor *properties, const struct name *mnemonic,
                                       const struct op_kind *kind, const inf_attr *attributes)
{
    inf_context *ctx = cursor_context(properties);
    struct field_values list;
    list.count =
        list_fields(versioned_op_named(stem_of(mnemonic)), op_kind_definition(kind), list.fields);
    uint32_t others = dictionary_count(attributes), count = 0;
    struct named_attr *entries = CURSOR_ARRAY(properties, struct named_attr, list.count + others);
    if (!entries || !read_fields(properties, form_of(mnemonic), attributes, &list))
        return NULL;
    for (uint32_t i = 0; i < list.count; i++) {
        const struct stored_field *field = &list.fields[i];
        if (!list.values[i])
            continue;
        entries[count].name =
            field->attribute ? field->attribute->name : name_get(ctx, field->name);
        entries[count].value =
            field->parameter ? gather_parameters(properties, &list, i) : list.values[i];
        if (!note_outcome(properties, entries[count++].value))
            return NULL;
    }
    for (uint32_t i = 0; i < others; i++) {
        entries[count] = dictionary_entry(attributes, i);
        count += !has_field_for(list.fields, list.count, entries[count].name);
    }
    return attr_dictionary(ctx, entries, count);
}

/* Returns */

static bool settle_return(void *user, inf_op *op)
{
    inf_context *ctx = user;
    if (!op_has(op, OP_FUNCTION) || !op->region_count ||
        !span_is(name_span(op->kind->name), "func.func"))
        return true;
    FOR_EACH_BLOCK (block, op_regions(op)) {
        if (!block->last || !span_is(name_span(block->last->kind->name), "stablehlo.return"))
            continue;
        const struct op_kind *kind = registry_op(ctx, span_of("func.return"));
        if (!kind)
            return false;
        block->last->kind = kind;
    }
    return true;
}

static bool finish(inf_module *module)
{
    return op_walk(module->root, settle_return, module->context) && remove_boundary_casts(module);
}

const struct op_encoding vhlo_ops = {find_op, read_attributes, finish};
