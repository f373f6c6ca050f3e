/* related_regions.c - ops whose rule, and not an edge, ties the types in their regions to theirs.
 *
 * No cast can stand between the two sides, so whether they change is decided before either is
 * rewritten.
 */
#include "refine/refiner.h"
#include "verifier/op_rule.h"

struct saved_type {
    inf_value value;
    const inf_type *type;
};

struct type_trial {
    struct refiner *refiner;
    VECTOR(struct saved_type) saved;
};

static bool try_inferred(struct type_trial *trial, const inf_value *values, uint32_t count)
{
    struct refiner *refiner = trial->refiner;
    for (uint32_t i = 0; i < count; i++) {
        struct saved_type saved = {values[i], value_type(refiner->module, values[i])};
        if (!VECTOR_PUSH(refiner->heap, &trial->saved, saved))
            return false;
        set_value_type(refiner, values[i], value_plan(refiner, values[i])->inferred);
    }
    return true;
}

static bool accepts_inferred(struct type_trial *trial, const inf_op *op)
{
    bool is_set = try_inferred(trial, op->operands, op->operand_count);
    for (inf_value value = op->first_result; value < op->first_result + op->result_count; value++)
        is_set = is_set && try_inferred(trial, &value, 1);
    for (uint32_t i = 0; is_set && i < op->region_count; i++) {
        const inf_block *block = op_regions(op)[i].first;
        is_set = block && !block->next && region_exit(block) &&
                 try_inferred(trial, block->arguments, block->argument_count) &&
                 try_inferred(trial, block->last->operands, block->last->operand_count);
    }
    return is_set && rule_accepts_op(trial->refiner->module, op);
}

bool plan_related_regions(struct refiner *refiner, const inf_op *op, bool *is_refined)
{
    struct type_trial trial = {.refiner = refiner};
    *is_refined = op_has(op, OP_RELATES_REGIONS) && op_has(op, OP_ALLOWS_REFINEMENT) &&
                  accepts_inferred(&trial, op);
    for (uint32_t i = trial.saved.count; i--;)
        set_value_type(refiner, trial.saved.items[i].value, trial.saved.items[i].type);
    VECTOR_RELEASE(refiner->heap, &trial.saved);
    for (uint32_t i = 0; *is_refined && i < op->region_count; i++) {
        struct op_plan *plan = op_plan(refiner, op_regions(op)[i].first->last);
        if (!plan)
            return false;
        plan->takes_inferred = true;
    }
    return !refiner->heap->exhausted;
}
