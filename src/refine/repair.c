/* repair.c - `--insert-casts`: casting what an edge, call or return passes to the type it needs. */
#include "ir/symbols.h"
#include "refine/refiner.h"
#include "rule/counts.h"
#include "types/lattice.h"

static bool repair_operand(inf_module *module, inf_op *user, uint32_t operand,
                           const inf_type *wanted)
{
    const inf_type *given = value_type(module, user->operands[operand]);
    if (given == wanted ||
        (given->contents | wanted->contents) & (CONTAINS_SYMBOLIC | CONTAINS_UNKNOWN) ||
        !type_meet(module->context, given, wanted))
        return true;
    struct site site = {.user = user};
    inf_op *cast = make_cast(module, &site, user->operands[operand], wanted);
    if (cast) {
        insert_before_user(&site, cast);
        user->operands[operand] = cast->first_result;
    }
    return !module->context->heap.exhausted;
}

static bool repair_transfer(void *module, const inf_op *op, const struct transfer *transfer,
                            struct destination destination)
{
    for (uint32_t i = 0; transfer && !op_definition(op)->compatible_edges && i < transfer->count;
         i++)
        if (transfer->feeds[i].user &&
            !repair_operand(module, (inf_op *)transfer->feeds[i].user, transfer->feeds[i].operand,
                            value_type(module, destination_value(destination, i))))
            return false;
    return true;
}

static bool repair_call(inf_module *module, inf_op *op)
{
    struct arena arena = {.heap = &module->context->heap};
    const inf_attr *reference;
    struct transfer passed;
    const inf_op *callee = call_follow(module, &arena, op, &reference, &passed)
                               ? symbol_resolve(module, op, reference)
                               : NULL;
    const inf_type *signature = callee ? function_type(callee) : NULL;
    for (uint32_t i = 0; signature && passed.count == signature->input_count && i < passed.count;
         i++)
        if (passed.feeds[i].user == op)
            repair_operand(module, op, passed.feeds[i].operand, signature->members[i]);
    arena_release(&arena);
    return !module->context->heap.exhausted;
}

static bool repair_op(void *user, inf_op *op)
{
    inf_module *module = user;
    if (!op_has(op, OP_REGISTERED) || !verify_op_members(module, op))
        return !module->context->heap.exhausted;
    const inf_type *signature =
        op_has(op, OP_RETURN) && op_parent(op) ? function_type(op_parent(op)) : NULL;
    for (uint32_t i = 0;
         signature && op->operand_count == signature->count - signature->input_count &&
         i < op->operand_count;
         i++)
        if (!repair_operand(module, op, i, signature->members[signature->input_count + i]))
            return false;
    if (op_definition(op)->callee)
        return repair_call(module, op);
    return !op_definition(op)->edges || each_transfer(module, op, repair_transfer, module);
}

/* Whatever else is wrong with the module is left for the verifier to report. */
bool insert_edge_casts(inf_module *module)
{
    module->context->diagnostics.muted++;
    bool repaired = op_walk(module->root, repair_op, module);
    module->context->diagnostics.muted--;
    return repaired;
}
