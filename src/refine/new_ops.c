/* new_ops.c - putting together the casts and constants that `refine` adds. */
#include "definitions/registry.h"
#include "interpreter/dialect_types.h"
#include "refine/refiner.h"
#include "types/elements.h"
#include "verifier/counts.h"
#include "verifier/op_rule.h"

static bool give_location(inf_module *module, inf_op *op, const inf_attr *location)
{
    return !location || (op->location = add_location(module, location));
}

inf_op *make_op(inf_module *module, const struct op_kind *kind, const inf_op *model,
                struct op_counts counts)
{
    inf_op *op = op_create(module, kind, counts);
    if (op && model) {
        op->offset = model->offset;
        op->location = model->location;
        op->parent = model->parent;
    }
    return op;
}

bool succeed_cast(inf_module *module, inf_op *cast, const inf_op *erased)
{
    struct value *values = module->values.items;
    if (values[cast->first_result].offset != NO_OFFSET)
        return true;
    values[cast->first_result].offset = values[erased->first_result].offset;
    cast->offset = erased->offset;
    return give_location(module, cast, op_location(module, erased));
}

bool set_properties(inf_context *ctx, inf_op *op, const inf_attr **properties)
{
    const struct definition *definition = op_definition(op);
    for (uint32_t i = 0; i < definition->member_count; i++) {
        const struct member *member = &definition->members[i];
        if (member->role == ROLE_ATTRIBUTE && !properties[member->position])
            properties[member->position] = member_stored_default(member);
    }
    return !op->kind->property_count ||
           (op->properties = attr_array(ctx, properties, op->kind->property_count));
}

bool set_attribute(inf_context *ctx, inf_op *op, const char *name, const inf_attr *value)
{
    const struct name *key = name_get(ctx, span_of(name));
    return key && !ctx->heap.exhausted && op_set_attribute(ctx, op, key, value);
}

void give_results(inf_module *module, inf_op *op, inf_value first, uint32_t count)
{
    op->first_result = first;
    op->result_count = count;
    for (uint32_t i = 0; i < count; i++) {
        struct value *value = &module->values.items[first + i];
        *value = (struct value){.type = value->type, .owner = op, .offset = value->offset};
        value->position = i & INT32_MAX;
    }
}

bool has_its_members(inf_module *module, const inf_op *op)
{
    module->context->diagnostics.muted++;
    bool is_whole = verify_op_members(module, op);
    module->context->diagnostics.muted--;
    return is_whole;
}

bool is_acceptable(inf_module *module, const inf_op *op)
{
    return has_its_members(module, op) && rule_accepts_op(module, op);
}

static const struct dialect *dialect_of(const inf_op *op)
{
    return op && op_has(op, OP_REGISTERED) ? op_definition(op)->dialect : NULL;
}

/* The dialect that a type belongs to; for a builtin one, the dialect that is named after its kind.
 */
static const struct dialect *dialect_of_type(inf_context *ctx, const inf_type *type)
{
    if (type->kind == TYPE_DIALECT)
        return full_definition(type->definition)->dialect;
    if (type->kind != TYPE_TENSOR && type->kind != TYPE_MEMREF)
        return NULL;
    return registry_dialect(ctx, span_of(type->kind == TYPE_TENSOR ? "tensor" : "memref"));
}

static inf_op *try_cast(inf_module *module, const struct name *name, const inf_op *user,
                        inf_value value, const inf_type *type)
{
    const struct op_kind *kind = registry_defined_op(module->context, name);
    inf_op *cast =
        kind ? make_op(module, kind, user, (struct op_counts){.operands = 1, .results = 1}) : NULL;
    const inf_attr *properties[MOST_MEMBERS] = {NULL};
    if (!cast || !set_properties(module->context, cast, properties))
        return NULL;
    cast->operands[0] = value;
    module->values.items[cast->first_result].type = type;
    return is_acceptable(module, cast) ? cast : NULL;
}

static inf_op *try_casts_of(inf_module *module, const struct dialect *dialect, const inf_op *user,
                            inf_value value, const inf_type *type)
{
    inf_op *cast = NULL;
    for (uint32_t i = 0; !cast && dialect && i < dialect->cast_ops.count; i++)
        cast = try_cast(module, dialect->cast_ops.items[i], user, value, type);
    return cast;
}

inf_op *make_cast(inf_module *module, const struct site *site, inf_value value,
                  const inf_type *type)
{
    inf_context *ctx = module->context;
    const struct name *own = rule_cast_op(ctx, type);
    inf_op *cast = try_cast(module, own ? own : rule_cast_op(ctx, value_type(module, value)),
                            site->user, value, type);
    const struct dialect *last_resort = dialect_of(module->root);
    const struct dialect *candidates[] = {dialect_of(site->user),
                                          site->instance ? site->instance->home
                                                         : dialect_of(value_op(module, value)),
                                          dialect_of_type(ctx, type)};
    for (size_t i = 0; !cast && i < COUNT_OF(candidates); i++)
        if (candidates[i] != last_resort)
            cast = try_casts_of(module, candidates[i], site->user, value, type);
    return cast ? cast : try_casts_of(module, last_resort, site->user, value, type);
}

void insert_before_user(struct site *site, inf_op *op)
{
    inf_block *block = site->user->parent;
    inf_op *next = site->previous ? site->previous->next : block->first;
    for (; next != site->user; next = next->next)
        site->previous = next;
    block_insert_after(block, site->previous, op);
}

static const inf_attr *contents_attribute(inf_context *ctx, const struct fact *fact,
                                          const inf_type *type)
{
    int64_t count;
    if (!(type_element_or_self(type)->interfaces & TYPE_INTEGER_LIKE))
        return NULL;
    if (!type_is_shaped(type))
        return fact->count == 1 ? attr_integer(ctx, type, fact->contents[0]) : NULL;
    bool fits = type_element_count(type, &count) && count == fact->count;
    return fits ? attr_dense_integers(ctx, type, fact->contents, fact->count) : NULL;
}

/* A constant op's attribute need not have the type of its result: it may be a builtin one, or a
 * number of the one type that the op declares. */
static const inf_type *stored_type(inf_context *ctx, const struct op_kind *kind,
                                   const inf_type *type)
{
    const struct definition *definition = op_kind_definition(kind);
    const struct member *member = definition->members;
    if (!kind->property_count)
        return type;
    while (member->role != ROLE_ATTRIBUTE)
        member++;
    const struct constraint *storage = constraint_storage(member->constraint);
    if (storage->kind == CONSTRAINT_NUMBER || storage->kind == CONSTRAINT_BOOL)
        return storage->type ? storage->type : type_integer(ctx, 1, SIGNLESS);
    return type->kind == TYPE_DIALECT && type_is_ranked(type)
               ? type_tensor(ctx, type->rank, type->sizes, type->element)
               : type;
}

static inf_op *try_constant(struct refiner *refiner, const struct op_kind *kind,
                            const inf_op *model, inf_value value, const inf_type *stored)
{
    inf_module *module = refiner->module;
    const struct value_plan *plan = value_plan(refiner, value);
    const struct fact *fact = fact_numbered(&refiner->analysis->dataflow.facts, plan->constant);
    const inf_attr *attr = stored ? contents_attribute(refiner->context, fact, stored) : NULL;
    if (!attr || (attr->kind == ATTR_INTEGER && stored != plan->inferred &&
                  attr->integer != fact->contents[0]))
        return NULL;
    inf_op *constant = make_op(module, kind, model, (struct op_counts){0});
    const inf_attr *properties[MOST_MEMBERS] = {attr};
    if (!constant || !set_properties(refiner->context, constant, properties))
        return NULL;
    const inf_type *written = value_type(module, value);
    constant->first_result = value;
    constant->result_count = 1;
    set_value_type(refiner, value, plan->inferred);
    bool is_usable = is_acceptable(module, constant);
    set_value_type(refiner, value, written);
    return is_usable && (model || give_location(module, constant, argument_location(module, value)))
               ? constant
               : NULL;
}

inf_op *constant_op_for(struct refiner *refiner, const struct instance *instance,
                        const inf_op *model, inf_value value)
{
    const inf_type *type = value_plan(refiner, value)->inferred;
    if (!value_plan(refiner, value)->constant ||
        !(type_element_or_self(type)->interfaces & TYPE_INTEGER_LIKE))
        return NULL;
    const struct dialect *candidates[] = {dialect_of(model), instance->home};
    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        for (uint32_t j = 0; candidates[i] && j < candidates[i]->constant_ops.count; j++) {
            const struct op_kind *kind =
                registry_defined_op(refiner->context, candidates[i]->constant_ops.items[j]);
            inf_op *constant = kind ? try_constant(refiner, kind, model, value, type) : NULL;
            const inf_type *stored =
                kind && !constant ? stored_type(refiner->context, kind, type) : type;
            if (constant ||
                (stored != type && (constant = try_constant(refiner, kind, model, value, stored))))
                return constant;
        }
    }
    return NULL;
}
