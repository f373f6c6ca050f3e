/* properties.c - sorting an op's attributes into properties and the rest, and making the root. */
#include "op_syntax/properties.h"

#include "definitions/registry.h"
#include "type_syntax/printer.h"

/* The attribute member that an entry of a dictionary stands for, or NULL. */
static const struct member *property_named(const struct definition *definition,
                                           const struct name *name)
{
    for (uint32_t i = 0; i < definition->member_count; i++)
        if (definition->members[i].name == name && definition->members[i].role == ROLE_ATTRIBUTE)
            return &definition->members[i];
    if (definition->operand_segments && span_is(name_span(name), "operand_segment_sizes"))
        return definition->operand_segments;
    if (definition->result_segments && span_is(name_span(name), "result_segment_sizes"))
        return definition->result_segments;
    return NULL;
}

/* Moves the entries that name members into `properties`, and gives the op the others. */
static bool split_attributes(struct op_parser *parser, inf_op *op, const inf_attr *dictionary,
                             const inf_attr **properties)
{
    uint32_t count = dictionary_count(dictionary), kept = 0;
    if (!count)
        return true;
    struct named_attr *others = ARENA_ARRAY(&parser->parser.scratch, struct named_attr, count);
    if (!others)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        struct named_attr entry = dictionary_entry(dictionary, i);
        const struct member *member = property_named(op_definition(op), entry.name);
        if (member)
            properties[member->position] = entry.value;
        else
            others[kept++] = entry;
    }
    if (kept)
        op->attributes =
            kept == count ? dictionary : attr_dictionary(parser->parser.context, others, kept);
    return !kept || op->attributes;
}

const inf_attr *make_segment_sizes(struct op_parser *parser, const struct definition *definition,
                                   enum role role, const int64_t *lengths)
{
    const inf_type *element = type_integer(parser->parser.context, 32, SIGNLESS);
    return element && lengths ? attr_dense_array(parser->parser.context, element, lengths,
                                                 definition->role_counts[role])
                              : NULL;
}

/* Fills in defaults. Segment sizes that nothing has given are all zero, as in MLIR. */
static bool store_properties(struct op_parser *parser, inf_op *op, const inf_attr **properties)
{
    const struct definition *definition = op_definition(op);
    for (uint32_t i = 0; i < definition->member_count; i++) {
        const struct member *member = &definition->members[i];
        if (member->role != ROLE_ATTRIBUTE || properties[member->position])
            continue;
        if (member == definition->operand_segments || member == definition->result_segments) {
            enum role role = member == definition->operand_segments ? ROLE_OPERAND : ROLE_RESULT;
            const int64_t *zeros =
                ARENA_ARRAY(&parser->parser.scratch, int64_t, definition->role_counts[role]);
            if (!(properties[member->position] =
                      make_segment_sizes(parser, definition, role, zeros)))
                return false;
        } else {
            properties[member->position] = member_stored_default(member);
        }
    }
    op->properties = attr_array(parser->parser.context, properties, op->kind->property_count);
    return op->properties;
}

/* The generic form has `false` for a native flag that is not set. */
static const inf_attr *read_property(inf_context *ctx, const inf_op *op,
                                     const struct member *member, const inf_attr *value)
{
    bool is_flag = op_has(op, OP_NATIVE_PROPERTIES) &&
                   constraint_storage(member->constraint)->kind == CONSTRAINT_UNIT;
    return is_flag && value == attr_bool(ctx, false) ? NULL : value;
}

static bool read_properties(struct op_parser *parser, const inf_op *op, const inf_attr *dictionary,
                            const inf_attr **properties)
{
    struct diagnostics *diagnostics = &parser->parser.context->diagnostics;
    struct place place = op_place(parser->module, op);
    if (!op->kind->property_count)
        return report_error(diagnostics, place, E_STRUCTURE, "'%s' has no properties",
                            op->kind->name->text);
    if (dictionary->kind != ATTR_DICTIONARY)
        return report_error(diagnostics, place, E_STRUCTURE,
                            "the properties of '%s' must be a dictionary, not %s",
                            op->kind->name->text, attr_text(parser->parser.context, dictionary));
    for (uint32_t i = 0; i < dictionary_count(dictionary); i++) {
        struct named_attr entry = dictionary_entry(dictionary, i);
        const struct member *member = property_named(op_definition(op), entry.name);
        if (member)
            properties[member->position] =
                read_property(parser->parser.context, op, member, entry.value);
        else
            report_warning(diagnostics, place, E_STRUCTURE,
                           "'%s' has no property '%s', so it is dropped", op->kind->name->text,
                           entry.name->text);
    }
    return true;
}

bool set_attributes(struct op_parser *parser, inf_op *op, const inf_attr **properties,
                    const inf_attr *attributes)
{
    return split_attributes(parser, op, attributes, properties) &&
           store_properties(parser, op, properties);
}

/* Whether the op may have properties that its definition lacks. They are kept as attributes, from
 * which a tool that knows them takes them back. */
static bool may_have_more_properties(const inf_op *op)
{
    return op_has(op, OP_REGISTERED) && !op_has(op, OP_NATIVE_PROPERTIES) &&
           (op_definition(op)->is_wildcard || op_definition(op)->dialect->is_open);
}

bool set_generic_attributes(struct op_parser *parser, inf_op *op, const inf_attr *properties,
                            const inf_attr *attributes)
{
    if (properties && properties->kind == ATTR_DICTIONARY && may_have_more_properties(op)) {
        attributes = dictionary_merge(parser->parser.context, properties, attributes);
        return attributes && set_generic_attributes(parser, op, NULL, attributes);
    }
    if (!op_has(op, OP_REGISTERED) || (!op->kind->property_count && !properties)) {
        op->properties = properties;
        op->attributes = dictionary_count(attributes) ? attributes : NULL;
        return true;
    }
    const inf_attr **items =
        ARENA_ARRAY(&parser->parser.scratch, const inf_attr *, op->kind->property_count);
    return items && split_attributes(parser, op, attributes, items) &&
           (!properties || read_properties(parser, op, properties, items)) &&
           store_properties(parser, op, items);
}

inf_op *make_root(struct op_parser *parser, inf_region *region)
{
    const struct op_kind *kind = registry_op(parser->parser.context, span_of(MODULE_OP));
    inf_op *root = region->first->first;
    if (root && !root->next && root->kind == kind) {
        block_remove_after(region->first, NULL);
        return root;
    }
    root = kind ? op_create(parser->module, kind, (struct op_counts){.regions = 1}) : NULL;
    if (!root || !set_generic_attributes(parser, root, NULL, NULL))
        return NULL;
    root->implied = true;
    region_take(op_regions(root), region);
    return root;
}
