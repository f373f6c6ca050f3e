/* op_cost.c - asking an op's rule and its edges about its cost. */
#include "summary/op_cost.h"

#include "dataflow/successors.h"
#include "interpreter/tally.h"
#include "verifier/unchecked.h"

bool settled_environment(inf_summary *summary, const struct call_context *call_context,
                         struct map *forms, struct environment *environment)
{
    struct facts *facts = &summary->analysis->dataflow.facts;
    uint32_t count = call_context->environment.count;
    *environment =
        (struct environment){.values = heap_zeroed(summary->heap, count, sizeof(struct binding)),
                             .first = call_context->environment.first,
                             .count = count};
    for (uint32_t i = 0; environment->values && i < count; i++) {
        const struct fact *settled = fact_numbered(facts, call_context->settled[i]);
        if (!settled)
            continue;
        union map_value *form = map_entry(summary->heap, forms, settled->number);
        if (!form || (!form->constant && !(form->constant = fact_map_sizes(
                                               facts, settled, summary_to_variables, summary))))
            return false;
        environment->values[i].fact = ((const struct fact *)form->constant)->number;
    }
    return environment->values;
}

/* ---- Clauses */

static bool present_factors(inf_summary *summary, const inf_size *factors, uint32_t count,
                            struct region_runs *shown)
{
    inf_size *own = ARENA_ARRAY(&summary->arena, inf_size, count);
    for (uint32_t i = 0; own && i < count; i++)
        own[i] = solver_present(summary->analysis->dataflow.solver, factors[i]);
    *shown = (struct region_runs){count, own};
    return own;
}

static bool read_tally(inf_summary *summary, const inf_op *op, const struct tally *tally,
                       struct op_cost *cost)
{
    cost->own.is_partial = tally->is_incomplete;
    for (const struct tally_entry *entry = tally->latest; entry; entry = entry->earlier) {
        struct region_runs product;
        if (!present_factors(summary, entry->factors, entry->count, &product))
            return false;
        if (!entry->region)
            cost->own = amount_add(summary, cost->own,
                                   amount_scale(summary, amount_of(summary->formulas.one),
                                                product.factors, product.count));
        else if (entry->region->parent == op)
            cost->regions[entry->region - op_regions(op)] = product;
    }
    return cost->own.counted;
}

static bool run_clauses(inf_summary *summary, const inf_op *op, const struct definition *definition,
                        struct op_cost *cost)
{
    struct tally tally = {0};
    inf_rule rule;
    if (!rule_begin_op(&rule, summary->module, &summary->analysis->dataflow, op, definition))
        return false;
    rule.mode = MODE_SOLVE_AGAIN;
    rule.tally = &tally;
    if (!rule_run(&rule))
        tally = (struct tally){.is_incomplete = true};
    bool is_read = rule.failure.mistake.source || rule_has_met_limit(&rule)
                       ? rule_report_op(&rule)
                       : read_tally(summary, op, &tally, cost);
    rule_take_back(&rule);
    rule_end(&rule);
    return is_read && (!cost->own.is_partial ||
                       summary_omit(summary, MULTIPLY_ADDS, op, "the cost of %s is not known"));
}

/* ---- Edges */

/* Whether each region is entered only from the op's entry, and by one edge. */
static bool only_branches(const inf_op *op, const struct region_successors *successors)
{
    for (uint32_t i = 0; i < successors->count; i++) {
        const struct region_successor *edge = &successors->items[i];
        if (edge->is_block || (edge->from && edge->to != successors->exit))
            return false;
    }
    return successors->first[1] <= op->region_count + 1U;
}

static bool judge_branches(inf_summary *summary, struct arena *arena, const inf_op *op,
                           const struct region_successors *successors, struct op_cost *cost)
{
    cost->runs_one_region = true;
    for (uint32_t i = 0; i < successors->first[1]; i++) {
        const struct region_successor *edge = &successors->items[i];
        struct forwarding forwarding;
        inf_size truth = successor_forwarding(summary->module, &summary->analysis->dataflow, arena,
                                              op, edge, NULL, &forwarding)
                             ? forwarding.condition
                             : INF_DYNAMIC;
        struct region_runs *runs =
            edge->to == successors->exit ? NULL : &cost->regions[edge->to - 1];
        if (!runs || runs->factors)
            cost->runs_one_region &= !runs && truth == false;
        else if (!present_factors(summary, &truth, 1, runs))
            return false;
    }
    return true;
}

static bool judge_loop(inf_summary *summary, struct arena *arena, const inf_op *op,
                       const struct region_successors *successors, struct op_cost *cost)
{
    inf_size trips = count_trips(&summary->analysis->dataflow, arena, op, successors);
    inf_size counts[] = {size_add(summary->context, trips, 1), trips};
    for (uint32_t i = 0; trips != INF_DYNAMIC && i < COUNT_OF(counts); i++)
        if (!cost->regions[i].factors &&
            !present_factors(summary, &counts[i], 1, &cost->regions[i]))
            return false;
    return true;
}

static void explain_nothing(void *user, const struct conflict *conflict)
{
    (void)user;
    (void)conflict;
}

/* Solving has reported whatever is wrong here. */
static bool follow_edges(inf_summary *summary, const inf_op *op, struct op_cost *cost)
{
    struct dataflow_state *dataflow = &summary->analysis->dataflow;
    struct solver_mark mark = solver_mark(dataflow->solver);
    struct arena arena = {.heap = summary->heap};
    struct region_successors successors;
    dataflow->explain = explain_nothing;
    dataflow_changed(dataflow);
    summary->context->diagnostics.muted++;
    bool is_judged = op_region_successors(summary->module, &arena, op, &successors) &&
                     (only_branches(op, &successors) ? judge_branches : judge_loop)(
                         summary, &arena, op, &successors, cost);
    summary->context->diagnostics.muted--;
    solver_leave(dataflow->solver, mark);
    dataflow_changed(dataflow);
    arena_release(&arena);
    return is_judged;
}

static bool ask_definition(inf_summary *summary, const inf_op *op, struct op_cost *cost)
{
    if (!op_has(op, OP_REGISTERED) || op_is_unchecked(summary->context, op)) {
        cost->own.is_partial = true;
        return summary_omit(summary, MULTIPLY_ADDS, op, "%s has no rule");
    }
    const struct definition *definition = registry_variant(summary->context, op);
    if (!definition ||
        (definition->op.traits & OP_HAS_COST && !run_clauses(summary, op, definition, cost)))
        return false;
    return !op->region_count || !definition->edges || cost->own.is_partial ||
           follow_edges(summary, op, cost);
}

bool find_op_cost(inf_summary *summary, struct environment *environment, const inf_op *op,
                  struct op_cost *cost)
{
    static const inf_size unknown = INF_DYNAMIC;
    summary->analysis->dataflow.environment = environment;
    cost->own = amount_of(summary->formulas.zero);
    bool is_found = ask_definition(summary, op, cost);
    summary->analysis->dataflow.environment = NULL;
    for (uint32_t i = 0; i < op->region_count; i++)
        if (!cost->regions[i].factors)
            cost->regions[i] = (struct region_runs){1, &unknown};
    return is_found && !summary->heap->exhausted;
}
