/* sweep.c - turning known sizes into constants, and removing what `refine` has left unused.
 *
 * Ops that were unused to begin with are the user's, and stay.
 */
#include "definitions/registry.h"
#include "ir/verbatim.h"
#include "refine/refiner.h"

struct sweeper {
    struct refiner *refiner;
    struct instance *instance;
    VECTOR(inf_op *) ops; /* those that remain, each after all that it holds */
};

static bool is_pure(const struct refiner *refiner, const inf_op *op);

static bool holds_only_pure_ops(const struct refiner *refiner, const inf_op *op)
{
    for (uint32_t i = 0; i < op->region_count; i++) {
        FOR_EACH_BLOCK (block, &op_regions(op)[i]) {
            FOR_EACH_OP (inner, block)
                if (!inner->erased &&
                    !(op_has(inner, OP_TERMINATOR) && !inner->successor_count &&
                      !inner->region_count) &&
                    !is_pure(refiner, inner))
                    return false;
        }
    }
    return true;
}

/* An op with edges among regions may be a loop that never ends, and is kept. */
static bool is_pure(const struct refiner *refiner, const inf_op *op)
{
    if (!op_has(op, OP_REGISTERED) || op_has(op, OP_TERMINATOR) ||
        (op_definition(op)->edges && op->region_count))
        return false;
    const struct op_plan *plan = op_definition(op)->callee ? find_op_plan(refiner, op) : NULL;
    if (plan)
        return plan->callee && plan->callee->is_pure && holds_only_pure_ops(refiner, op);
    const struct definition *definition =
        op_definition(op)->variant_key ? registry_variant(refiner->context, op) : op_definition(op);
    return definition && definition->op.traits & OP_PURE && holds_only_pure_ops(refiner, op);
}

static void count_use(const struct refiner *refiner, inf_value value, int change)
{
    struct value_plan *plan = value_plan(refiner, value);
    if (plan->uses != MANY_USES)
        plan->uses = (uint32_t)(plan->uses + change) & MANY_USES;
}

static void note_type(struct refiner *refiner, inf_value value)
{
    refiner->leaves_open_types |= value_type(refiner->module, value)->contents & CONTAINS_DYNAMIC;
}

/* A cast gives way to a new one that does the same next to the operand's definition. */
static bool drop_repeated_cast(struct refiner *refiner, inf_op *op)
{
    if (!op_has(op, OP_CAST) || op->operand_count != 1 || op->result_count != 1)
        return false;
    struct value_plan *result = value_plan(refiner, op->first_result);
    inf_value twin =
        find_shared_cast(refiner, op->operands[0], value_type(refiner->module, op->first_result));
    if (!twin || twin == op->first_result || result->is_pinned || !result->had_uses ||
        map_get(&refiner->anchors, op->operands[0]).pointer ||
        verbatim_ancestor(op) != verbatim_ancestor(value_op(refiner->module, twin)))
        return false;
    result->forward = twin;
    return op->erased = true;
}

static bool list_ops(struct sweeper *sweeper, inf_op *op)
{
    struct refiner *refiner = sweeper->refiner;
    if (drop_repeated_cast(refiner, op))
        return true;
    for (uint32_t i = 0; i < op->region_count; i++) {
        FOR_EACH_BLOCK (block, &op_regions(op)[i]) {
            FOR_EACH_OP (inner, block)
                if (!inner->erased && !op_has(inner, OP_FUNCTION) && !list_ops(sweeper, inner))
                    return false;
        }
    }
    for (uint32_t i = 0; i < op->operand_count; i++) {
        while (value_plan(refiner, op->operands[i])->forward)
            op->operands[i] = value_plan(refiner, op->operands[i])->forward;
        count_use(refiner, op->operands[i], 1);
        note_type(refiner, op->operands[i]);
    }
    for (uint32_t i = 0; i < op->result_count; i++)
        note_type(refiner, op->first_result + i);
    return VECTOR_PUSH(refiner->heap, &sweeper->ops, op);
}

static bool release_operands(void *user, inf_op *op)
{
    struct refiner *refiner = user;
    refiner->changes_knowledge |= !op_has(op, OP_CONSTANT);
    for (uint32_t i = 0; !op->erased && i < op->operand_count; i++)
        count_use(refiner, op->operands[i], -1);
    op->erased = true;
    return true;
}

static bool is_left_unused(const struct refiner *refiner, const inf_op *op)
{
    bool had_uses = false;
    for (uint32_t i = 0; i < op->result_count; i++) {
        const struct value_plan *plan = value_plan(refiner, op->first_result + i);
        if (plan->uses)
            return false;
        had_uses |= plan->had_uses;
    }
    return had_uses;
}

static bool can_become_constant(const struct refiner *refiner, inf_value value)
{
    const struct value_plan *plan = value_plan(refiner, value);
    return plan->constant && !plan->stays_computed &&
           value_type(refiner->module, value) == plan->inferred;
}

/* Replaces the op if each result that is used is a known size. */
static bool fold(struct sweeper *sweeper, inf_op *op)
{
    enum { MOST_RESULTS = 8 };
    struct refiner *refiner = sweeper->refiner;
    inf_op *constants[MOST_RESULTS] = {NULL};
    bool is_used = false;
    if (op_has(op, OP_CONSTANT) || op->result_count > MOST_RESULTS)
        return true;
    for (uint32_t i = 0; i < op->result_count; i++) {
        inf_value value = op->first_result + i;
        if (!value_plan(refiner, value)->uses)
            continue;
        is_used = true;
        if (!can_become_constant(refiner, value) || !is_pure(refiner, op) ||
            !(constants[i] = constant_op_for(refiner, sweeper->instance, op, value)))
            return !refiner->heap->exhausted;
    }
    for (uint32_t i = op->result_count; i--;) {
        if (constants[i]) {
            give_results(refiner->module, constants[i], constants[i]->first_result, 1);
            block_insert_after(op->parent, op, constants[i]);
        }
    }
    return !is_used || op_walk(op, release_operands, refiner);
}

static bool drop_arguments(struct sweeper *sweeper)
{
    struct refiner *refiner = sweeper->refiner;
    const struct instance *instance = sweeper->instance;
    inf_block *entry = op_regions(instance->function_op)->first;
    inf_op *previous = NULL;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < entry->argument_count; i++) {
        inf_value value = entry->arguments[i];
        instance->drops[i] &= !value_plan(refiner, value)->stays_computed;
        if (!instance->drops[i]) {
            refiner->module->values.items[value].position = kept & INT32_MAX;
            entry->arguments[kept++] = value;
        } else if (value_plan(refiner, value)->uses) {
            inf_op *constant = constant_op_for(refiner, instance, NULL, value);
            if (!constant)
                return false;
            give_results(refiner->module, constant, value, 1);
            block_insert_after(entry, previous, constant);
            previous = constant;
        }
    }
    entry->argument_count = kept;
    return true;
}

static void remove_erased_inside(const inf_op *op)
{
    for (uint32_t i = 0; i < op->region_count; i++) {
        FOR_EACH_BLOCK (block, &op_regions(op)[i])
            remove_erased(block);
    }
}

void remove_erased(inf_block *block)
{
    inf_op *previous = NULL;
    for (inf_op *op = block->first, *next; op; op = next) {
        next = op_next(op);
        if (op->erased) {
            block_remove_after(block, previous);
            continue;
        }
        if (!op_has(op, OP_FUNCTION))
            remove_erased_inside(op);
        previous = op;
    }
}

bool sweep_instance(struct refiner *refiner, struct instance *instance)
{
    struct sweeper sweeper = {.refiner = refiner, .instance = instance};
    bool swept = list_ops(&sweeper, instance->function_op);
    for (uint32_t i = sweeper.ops.count; swept && i--;) {
        inf_op *op = sweeper.ops.items[i];
        if (op->erased || op == instance->function_op)
            continue;
        if (is_left_unused(refiner, op) && is_pure(refiner, op))
            op_walk(op, release_operands, refiner);
        else
            swept = fold(&sweeper, op);
    }
    VECTOR_RELEASE(refiner->heap, &sweeper.ops);
    if (!swept || (instance->drops && !drop_arguments(&sweeper)))
        return false;
    remove_erased_inside(instance->function_op);
    instance->is_pure = instance->type && op_regions(instance->function_op)->first &&
                        holds_only_pure_ops(refiner, instance->function_op);
    return true;
}
