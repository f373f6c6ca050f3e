/* static_forms.c - building the op that a `static` statement has asked for. */
#include "definitions/registry.h"
#include "ir/symbols.h"
#include "refine/refiner.h"

enum { MOST_NESTED_BODIES = 2 };

/* Each operand member of the new op has the kept operands of the old one's that shares its name. */
static const inf_attr *segment_sizes(inf_context *ctx, const inf_op *op,
                                     const struct replacement *replacement)
{
    const struct definition *definition = op_kind_definition(replacement->kind);
    int64_t sizes[MOST_MEMBERS] = {0};
    for (uint32_t i = 0; i < definition->member_count; i++) {
        const struct member *member = &definition->members[i];
        const struct member *old =
            member->role == ROLE_OPERAND
                ? definition_member(op_definition(op), name_span(member->name))
                : NULL;
        struct slice slice =
            old && old->role == ROLE_OPERAND ? op_member_slice(op, old) : (struct slice){0};
        for (uint32_t j = 0; slice.count && j < replacement->operand_count; j++)
            sizes[member->position] += replacement->operands[j] - slice.first < slice.count;
    }
    return attr_dense_array(ctx, type_integer(ctx, 32, SIGNLESS), sizes,
                            definition->role_counts[ROLE_OPERAND]);
}

/* A discardable attribute with the name of a property would be read back as that property, and so
 * must be one before the op is verified. */
static bool adopt_attributes(inf_context *ctx, inf_op *form, const inf_attr **properties)
{
    for (uint32_t i = 0; i < form->kind->property_count; i++) {
        const struct name *name = form->kind->property_names[i];
        const inf_attr *value = dictionary_find(form->attributes, name_span(name));
        if (!value)
            continue;
        const inf_attr *others = dictionary_with(ctx, form->attributes, name, NULL);
        if (!others)
            return false;
        form->attributes = others->count ? others : NULL;
        properties[i] = value;
    }
    return true;
}

static bool give_attributes(inf_context *ctx, inf_op *form, const inf_op *op,
                            const struct replacement *replacement)
{
    const struct definition *definition = op_definition(form);
    const inf_attr *properties[MOST_MEMBERS] = {NULL};
    for (uint32_t i = 0; i < form->kind->property_count; i++)
        for (uint32_t j = 0; j < op->kind->property_count; j++)
            if (form->kind->property_names[i] == op->kind->property_names[j])
                properties[i] = op->properties->items[j];
    form->attributes = op->attributes;
    if (!adopt_attributes(ctx, form, properties))
        return false;
    for (uint32_t i = 0; i < replacement->attribute_count; i++) {
        struct named_attr entry = replacement->attributes[i];
        const struct member *member = definition_member(definition, name_span(entry.name));
        if (member && member->role == ROLE_ATTRIBUTE)
            properties[member->position] = entry.value;
        else if (!op_set_attribute(ctx, form, entry.name, entry.value))
            return false;
    }
    if (definition->operand_segments)
        properties[definition->operand_segments->position] = segment_sizes(ctx, op, replacement);
    return set_properties(ctx, form, properties);
}

static bool copy_plans(struct refiner *refiner, const inf_region *from, const inf_region *to)
{
    for (const inf_block *block = from->first, *twin = to->first; block;
         block = block->next, twin = twin->next) {
        for (const inf_op *op = block->first, *copy = twin->first; op;
             op = op->next, copy = copy->next) {
            const struct op_plan *plan = find_op_plan(refiner, op);
            struct op_plan *copied = plan ? op_plan(refiner, copy) : NULL;
            if (plan && !copied)
                return false;
            if (plan)
                *copied = *plan;
            for (uint32_t i = 0; i < op->region_count; i++)
                if (!copy_plans(refiner, &op_regions(op)[i], &op_regions(copy)[i]))
                    return false;
        }
    }
    return true;
}

/* The function is rewritten first, so that its copy needs nothing more. */
static bool copy_body(struct refiner *refiner, inf_op *form, const inf_op *op,
                      const struct replacement *replacement)
{
    const struct function *function =
        function_of(refiner->analysis, symbol_resolve(refiner->module, op, replacement->body));
    struct instance *instance =
        function && function->root ? refiner->instance_of[function->root->number] : NULL;
    const struct op_kind *terminator =
        registry_op(refiner->context, name_span(replacement->terminator));
    if (!instance || !terminator || terminator->property_count ||
        refiner->depth > MOST_NESTED_BODIES || !rewrite_instance(refiner, instance) ||
        instance->state != INSTANCE_DONE)
        return false;
    const inf_region *body = op_regions(instance->function_op);
    struct map values = {0};
    bool copied = body->first && body->first == body->last &&
                  op_has(body->first->last, OP_RETURN) &&
                  region_clone(refiner->module, body, op_regions(form), &values) &&
                  cover_values(refiner) && copy_plans(refiner, body, op_regions(form));
    map_release(refiner->heap, &values);
    if (copied) {
        op_regions(form)->first->last->kind = terminator;
        op_regions(form)->first->last->properties = NULL;
    }
    return copied;
}

void exchange_regions(inf_op *a, inf_op *b)
{
    for (uint32_t i = 0; i < a->region_count && i < b->region_count; i++) {
        bool is_in_a = op_regions(a)[i].first;
        region_take(&op_regions(is_in_a ? b : a)[i], &op_regions(is_in_a ? a : b)[i]);
    }
}

/* An operand of the old op, or the result of an adapter: those are numbered from `adapted`. */
static inf_value source_at(const inf_op *op, size_t position, inf_value adapted)
{
    return position < op->operand_count ? op->operands[position]
                                        : adapted + (inf_value)(position - op->operand_count);
}

static bool make_adapters(struct refiner *refiner, const inf_op *op,
                          const struct replacement *replacement)
{
    inf_module *module = refiner->module;
    inf_value adapted = module->values.count;
    for (uint32_t i = 0; i < replacement->adapter_count; i++) {
        const struct adapter *adapter = &replacement->adapters[i];
        const inf_attr *properties[MOST_MEMBERS];
        for (uint32_t j = 0; j < adapter->properties->count; j++)
            properties[j] = adapter->properties->items[j];
        inf_op *step =
            make_op(module, adapter->kind, op, (struct op_counts){.operands = 1, .results = 1});
        if (!step || !set_properties(refiner->context, step, properties))
            return false;
        step->operands[0] = source_at(op, adapter->operand, adapted);
        set_value_type(refiner, step->first_result, adapter->type);
        if (!cover_values(refiner) || !is_acceptable(module, step))
            return false;
    }
    return true;
}

inf_op *make_static_form(struct refiner *refiner, inf_op *op, const struct replacement *replacement)
{
    struct op_counts counts = {.operands = replacement->operand_count,
                               .regions = replacement->body ? 1 : op->region_count};
    if (op->successor_count || (replacement->body && op->region_count))
        return NULL;
    inf_value adapted = refiner->module->values.count;
    inf_op *form = make_adapters(refiner, op, replacement)
                       ? make_op(refiner->module, replacement->kind, op, counts)
                       : NULL;
    if (!form || !give_attributes(refiner->context, form, op, replacement) ||
        (replacement->body && !copy_body(refiner, form, op, replacement)))
        return NULL;
    for (uint32_t i = 0; i < replacement->operand_count; i++)
        form->operands[i] = source_at(op, replacement->operands[i], adapted);
    form->first_result = op->first_result;
    form->result_count = op->result_count;
    return form;
}
