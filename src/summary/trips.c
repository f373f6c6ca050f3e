/* trips.c - how often a `while` loop goes round.
 *
 * Each integer that the loop carries, and that solving has found to vary, gets a variable, and the
 * ops that compute with integers are solved for one trip. The loop goes on while some *margin* is
 * not negative. If each trip takes the same amount off that, the first margin says how many there
 * are.
 */
#include "dataflow/successors.h"
#include "dataflow/transfer.h"
#include "interpreter/wrapping.h"
#include "summary/op_cost.h"
#include "types/polynomial.h"

enum { TEST = 1, BODY = 2 }; /* as nodes */

struct induction {
    struct dataflow_state *dataflow;
    struct arena *arena;
    const inf_op *op;
    struct map positions;            /* among the test's arguments, plus one, by variable */
    const struct forwarding *passed; /* to those arguments */
};

static const struct region_successor *only_edge(const struct region_successors *successors,
                                                uint32_t from, uint32_t to, uint32_t of_how_many)
{
    if (successors->first[from + 1] - successors->first[from] != of_how_many)
        return NULL;
    for (uint32_t i = successors->first[from]; i < successors->first[from + 1]; i++)
        if (successors->items[i].to == to && !successors->items[i].is_block)
            return &successors->items[i];
    return NULL;
}

static inf_size held_integer(const struct dataflow_state *dataflow, inf_value value)
{
    const struct fact *fact = value ? dataflow_fact(dataflow, value) : NULL;
    return fact && fact->contents && fact->count == 1 && !fact->may_wrap
               ? solver_resolve(dataflow->solver, fact->contents[0])
               : INF_DYNAMIC;
}

/* Whether the value is one integer, and it is not known which. */
static bool is_open_integer(const struct dataflow_state *dataflow, inf_value value)
{
    const struct fact *fact = dataflow_fact(dataflow, value);
    int64_t count = 1;
    return fact && type_element_or_self(fact->type)->interfaces & TYPE_INTEGER_LIKE &&
           (!type_is_shaped(fact->type) ||
            (type_element_count(fact->type, &count) && count == 1)) &&
           held_integer(dataflow, value) == INF_DYNAMIC;
}

static bool hold_integer(struct dataflow_state *dataflow, inf_value value, inf_size integer)
{
    struct fact held = {.type = dataflow_fact(dataflow, value)->type,
                        .contents = &integer,
                        .count = 1,
                        .from_size = true};
    const struct fact *fact = fact_get(&dataflow->facts, &held);
    if (fact)
        environment_binding(dataflow->environment, value)->fact = fact->number;
    return fact;
}

static bool declare_counters(struct induction *induction, const inf_block *test)
{
    struct dataflow_state *dataflow = induction->dataflow;
    for (uint32_t i = 0; i < test->argument_count; i++) {
        if (!is_open_integer(dataflow, test->arguments[i]))
            continue;
        const inf_type *type = dataflow_fact(dataflow, test->arguments[i])->type;
        inf_size variable =
            solver_variable(dataflow->solver, open_range(type_element_or_self(type)));
        if (!hold_integer(dataflow, test->arguments[i], variable) ||
            !map_put_number(induction->arena->heap, &induction->positions, (uint64_t)variable,
                            i + 1))
            return false;
    }
    return true;
}

static bool receive(struct dataflow_state *dataflow, const inf_block *block,
                    const struct forwarding *passed)
{
    for (uint32_t i = 0; i < block->argument_count && i < passed->count; i++)
        if (is_open_integer(dataflow, block->arguments[i]) &&
            !hold_integer(dataflow, block->arguments[i],
                          held_integer(dataflow, passed->operands[i].value)))
            return false;
    return true;
}

/* Solves the block's integers, and reads the edge that leaves it. */
static bool pass_through(struct induction *induction, const inf_block *block,
                         const struct region_successor *edge, struct forwarding *passed)
{
    struct dataflow_state *dataflow = induction->dataflow;
    FOR_EACH_OP (op, block) {
        if (!op_has(op, OP_REGISTERED) || op->region_count || op_definition(op)->callee ||
            op->result_count != 1 || !is_open_integer(dataflow, op->first_result))
            continue;
        const struct outcome *outcome = rule_solve(dataflow, op, false);
        if (!outcome || outcome->failed)
            return false;
        environment_binding(dataflow->environment, op->first_result)->fact =
            outcome->results[0]->number;
    }
    const inf_op *terminator = region_exit(block);
    return terminator && op_has(terminator, OP_REGISTERED) &&
           successor_forwarding(dataflow->module, dataflow, induction->arena, induction->op, edge,
                                terminator, passed);
}

/* The size that is not negative just where the condition holds, or INF_DYNAMIC. */
static inf_size margin_of(inf_context *ctx, inf_size condition)
{
    const struct atom *atom = size_as_atom(ctx, condition);
    if (atom && atom->kind == ATOM_NONNEGATIVE)
        return atom->left;
    atom = size_as_atom(ctx, size_not(ctx, condition));
    return atom && atom->kind == ATOM_NONNEGATIVE ? size_subtract(ctx, -1, atom->left)
                                                  : INF_DYNAMIC;
}

static inf_size to_passed(void *user, struct size_leaf leaf)
{
    const struct induction *induction = user;
    uint64_t position = map_get(&induction->positions, (uint64_t)leaf.size).number;
    if (!position || position > induction->passed->count)
        return position ? INF_DYNAMIC : leaf.size;
    return held_integer(induction->dataflow, induction->passed->operands[position - 1].value);
}

static inf_size margin_after(struct induction *induction, inf_size margin,
                             const struct forwarding *passed)
{
    induction->passed = passed;
    return size_is_symbolic(margin)
               ? size_substitute(induction->dataflow->module->context, margin, to_passed, induction)
               : INF_DYNAMIC;
}

static inf_size induce(struct induction *induction, const struct region_successors *successors)
{
    struct dataflow_state *dataflow = induction->dataflow;
    inf_context *ctx = dataflow->module->context;
    const struct region_successor *enter = only_edge(successors, 0, TEST, 1),
                                  *go = only_edge(successors, TEST, BODY, 2),
                                  *back = only_edge(successors, BODY, TEST, 1);
    const inf_block *test = op_regions(induction->op)[0].first;
    const inf_block *body = op_regions(induction->op)[1].first;
    struct forwarding first, going, next;
    if (!enter || !go || !back || !only_edge(successors, TEST, successors->exit, 2) || test->next ||
        body->next || !declare_counters(induction, test) ||
        !successor_forwarding(dataflow->module, dataflow, induction->arena, induction->op, enter,
                              NULL, &first) ||
        !pass_through(induction, test, go, &going))
        return INF_DYNAMIC;
    if (going.condition == false)
        return 0;
    if (!receive(dataflow, body, &going) || !pass_through(induction, body, back, &next))
        return INF_DYNAMIC;

    inf_size margin = margin_of(ctx, going.condition);
    inf_size step = size_subtract(ctx, margin, margin_after(induction, margin, &next));
    if (!solver_proves_at_least(dataflow->solver, step, 1))
        return INF_DYNAMIC;
    inf_size later = size_floordiv(ctx, margin_after(induction, margin, &first), step);
    return size_max(ctx, size_add(ctx, later, 1), 0);
}

inf_size count_trips(struct dataflow_state *dataflow, struct arena *arena, const inf_op *op,
                     const struct region_successors *successors)
{
    struct induction induction = {.dataflow = dataflow, .arena = arena, .op = op};
    inf_size trips = op->region_count == 2 ? induce(&induction, successors) : INF_DYNAMIC;
    map_release(arena->heap, &induction.positions);
    return trips;
}
