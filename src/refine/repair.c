/* repair.c - `--insert-casts`: casting what an edge, call or return passes to the type it needs.
 *
 * A cast to a finer type is a check, and so must run only on the edges that need that type.
 */
#include "definitions/registry.h"
#include "ir/symbols.h"
#include "refine/refiner.h"
#include "types/lattice.h"
#include "verifier/counts.h"

static bool needs_cast(const inf_module *module, inf_value value, const inf_type *wanted)
{
    const inf_type *given = value_type(module, value);
    return given != wanted &&
           !((given->contents | wanted->contents) & (CONTAINS_SYMBOLIC | CONTAINS_UNKNOWN)) &&
           type_meet(module->context, given, wanted);
}

static bool repair_operand(inf_module *module, inf_op *user, uint32_t operand,
                           const inf_type *wanted)
{
    struct site site = {.user = user};
    inf_op *cast = needs_cast(module, user->operands[operand], wanted)
                       ? make_cast(module, &site, user->operands[operand], wanted)
                       : NULL;
    if (cast) {
        insert_before_user(&site, cast);
        user->operands[operand] = cast->first_result;
    }
    return !module->context->heap.exhausted;
}

/* Whether the operand needs a cast that could fail. */
static bool needs_check(const inf_module *module, struct forwarded_operand forwarded,
                        const inf_type *wanted)
{
    inf_value value = forwarded.user ? forwarded.user->operands[forwarded.operand] : 0;
    return value && needs_cast(module, value, wanted) &&
           !type_refines(module->context, value_type(module, value), wanted);
}

struct branch_search {
    inf_context *context;
    const struct op_kind *found;
};

/* Looks for an op that does nothing but pass all its operands to its one successor. */
static void consider_branch(void *user, struct span name)
{
    struct branch_search *search = user;
    const struct op_kind *kind =
        search->found ? NULL
                      : registry_defined_op(search->context, name_get(search->context, name));
    if (!kind || !(kind->traits & OP_PURE) || kind->property_count)
        return;
    const struct definition *definition = op_definition(&(inf_op){.kind = kind});
    const struct edge *edge = definition->edges;
    if (definition->member_count == 2 && definition->variadic_counts[ROLE_OPERAND] == 1 && edge &&
        !edge->next && !edge->condition && edge->to && edge->to->role == ROLE_SUCCESSOR &&
        edge->values &&
        (edge->values->kind == EXPRESSION_MEMBER || edge->values->kind == EXPRESSION_OPERANDS))
        search->found = kind;
}

/* Sends the edge through a new block, which takes the values as they are and ends in the dialect's
 * unconditional branch. That is repaired in its turn. Without such an op nothing changes. */
static bool split_edge_to(inf_module *module, inf_op *op, const struct region_successor *successor,
                          const struct forwarding *forwarding)
{
    struct branch_search search = {.context = module->context};
    registry_each(module->context, name_span(op_definition(op)->dialect->name), SUBJECT_OP,
                  consider_branch, &search);
    if (!search.found)
        return !module->context->heap.exhausted;
    inf_block *target = op_successors(op)[successor->to], *block = block_create(module);
    inf_op *branch = make_op(module, search.found, op,
                             (struct op_counts){.operands = forwarding->count, .successors = 1});
    if (!block || !branch || !block_create_arguments(module, block, forwarding->count))
        return false;
    for (uint32_t i = 0; i < forwarding->count; i++) {
        struct forwarded_operand forwarded = forwarding->operands[i];
        branch->operands[i] = block->arguments[i];
        module->values.items[block->arguments[i]].type =
            value_type(module, forwarded.user ? forwarded.user->operands[forwarded.operand]
                                              : target->arguments[i]);
    }
    op_successors(branch)[0] = target;
    op_successors(op)[successor->to] = block;
    block_append(block, branch);
    region_append(op->parent->parent, block);
    return true;
}

static bool repair_forwarding(void *user, const inf_op *op,
                              const struct region_successor *successor,
                              const struct forwarding *forwarding)
{
    inf_module *module = user;
    struct destination destination = successor_inputs(op, successor);
    for (uint32_t i = 0; forwarding && i < forwarding->count; i++) {
        struct forwarded_operand forwarded = forwarding->operands[i];
        const inf_type *wanted = value_type(module, destination_value(destination, i));
        if (needs_check(module, forwarded, wanted) &&
            !is_always_passed_as(module, op, forwarded, wanted)) {
            if (successor->is_block)
                return split_edge_to(module, (inf_op *)op, successor, forwarding);
        } else if (forwarded.user &&
                   !repair_operand(module, (inf_op *)forwarded.user, forwarded.operand, wanted))
            return false;
    }
    return true;
}

static bool repair_call(inf_module *module, inf_op *op)
{
    struct arena arena = {.heap = &module->context->heap};
    const inf_attr *reference;
    struct forwarding passed;
    const inf_op *callee = call_forwarding(module, &arena, op, &reference, &passed)
                               ? symbol_resolve(module, op, reference)
                               : NULL;
    const inf_type *signature = callee ? function_type(callee) : NULL;
    for (uint32_t i = 0; signature && passed.count == signature->input_count && i < passed.count;
         i++)
        if (passed.operands[i].user == op)
            repair_operand(module, op, passed.operands[i].operand, signature->members[i]);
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
    if (op_definition(op)->callee && !op_definition(op)->compatible_edges)
        return repair_call(module, op);
    return !op_definition(op)->edges || op_definition(op)->compatible_edges ||
           each_forwarding(module, op, repair_forwarding, module);
}

/* Whatever else is wrong with the module is left for the verifier to report. */
bool insert_edge_casts(inf_module *module)
{
    module->context->diagnostics.muted++;
    bool repaired = op_walk(module->root, repair_op, module);
    module->context->diagnostics.muted--;
    return repaired;
}
