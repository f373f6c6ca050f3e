/* walk.c - the ops of a block, one after another. */
#include "analysis/walk.h"

#include "dataflow/transfer.h"
#include "ir/verbatim.h"

/* Nothing says that a free region runs, so where its facts cannot hold, it does not. */
static bool enter_freely(struct walker *walker, const inf_op *op, const struct region_rule *rule,
                         const inf_block *entry)
{
    walker->context->diagnostics.muted++;
    const struct outcome *outcome = rule_enter_region(walker->dataflow, op, rule, entry);
    walker->context->diagnostics.muted--;
    if (!outcome || !outcome->failed)
        return apply_narrowings(walker, op, outcome);
    lower_reach(walker, REACH_NEVER);
    return true;
}

bool enter_region(struct walker *walker, const inf_op *op, const inf_region *region)
{
    if (!op_has(op, OP_REGISTERED))
        return true;
    uint32_t index = (uint32_t)(region - op_regions(op));
    for (const struct region_rule *rule = op_definition(op)->region_rules; rule;
         rule = rule->next) {
        struct slice slice = op_member_slice(op, rule->region);
        if (index - slice.first >= slice.count)
            continue;
        if (op_definition(op)->edges
                ? !apply_narrowings(walker, op,
                                    rule_enter_region(walker->dataflow, op, rule, region->first))
                : !enter_freely(walker, op, rule, region->first))
            return false;
    }
    return true;
}

/* In a graph region a use may come before its definition, and must not see an earlier walk's fact.
 */
static void forget_results(struct walker *walker, const inf_region *region)
{
    FOR_EACH_BLOCK (block, region) {
        FOR_EACH_OP (op, block) {
            for (uint32_t i = 0; i < op->result_count; i++) {
                struct binding *binding =
                    environment_binding(&walker->call_context->environment, op->first_result + i);
                if (binding)
                    binding->fact = 0;
            }
        }
    }
}

bool walk_free_region(struct walker *walker, const inf_op *op, const inf_region *region)
{
    const inf_block *entry = region->first;
    if (!entry)
        return true;
    if (!op_has(op, OP_REGISTERED) || op_has(op, OP_GRAPH_REGIONS))
        forget_results(walker, region);
    if (!open_scope(walker, op != walker->module->root))
        return false;
    for (uint32_t i = 0; i < entry->argument_count; i++)
        if (!declare_value(walker, entry->arguments[i]))
            return false;
    return enter_region(walker, op, region) && walk_region(walker, region, NULL, NULL) &&
           close_scope(walker);
}

static bool walk_free_regions(struct walker *walker, const inf_op *op)
{
    for (uint32_t i = 0; i < op->region_count; i++)
        if (!walk_free_region(walker, op, &op_regions(op)[i]))
            return false;
    return true;
}

/* A program that `refine` writes keeps an open assertion, so what comes before it must not lean on
 * what it says. */
static const struct outcome *note_assertion(struct walker *walker, const inf_op *op,
                                            const struct outcome *outcome)
{
    if (!map_put_number(walker->heap, &walker->call_context->assertions, pointer_key(op),
                        outcome->assertion))
        return NULL;
    if (outcome->assertion != ASSERTION_PROVED && !pass_check(walker))
        return NULL;
    if (outcome->assertion != ASSERTION_OPEN || !walker->options.for_refining)
        return outcome;
    const struct outcome *assumed = rule_assume(walker->dataflow, op);
    return apply_narrowings(walker, op, assumed) ? assumed : NULL;
}

bool note_replacement(struct walker *walker, const inf_op *op, const struct outcome *outcome,
                      bool results_have_it)
{
    struct map *replacements = &walker->call_context->replacements;
    bool has_earlier = replacements->count && map_get(replacements, pointer_key(op)).constant;
    return !(has_earlier || (outcome->replacement && !results_have_it)) ||
           map_put(walker->heap, replacements, pointer_key(op), outcome->replacement);
}

/* With `has_results`, control flow or a call has given the results their facts already. */
static bool apply_rule(struct walker *walker, const inf_op *op, bool has_results)
{
    const struct outcome *outcome = rule_solve(walker->dataflow, op, has_results);
    if (!outcome ||
        ((outcome->failed || outcome->narrowing_count) && !apply_narrowings(walker, op, outcome)))
        return false;
    for (uint32_t i = 0; i < op->result_count; i++) {
        inf_value result = op->first_result + i;
        if (has_results ? !narrow_value(walker, walker->call_context, result, outcome->results[i])
                        : !define_value(walker, result, outcome->results[i], outcome->number))
            return false;
    }
    if (!note_replacement(walker, op, outcome, !has_results && op->result_count))
        return false;
    if (outcome->assertion)
        return note_assertion(walker, op, outcome);
    if (outcome->waiting && !wait_for_op(walker, op, outcome))
        return false;
    return op->result_count || !op_definition(op)->variant_key || pass_opaque_effect(walker);
}

/* One that gives nothing is there for its effect, and may be someone's assertion. A verbatim op may
 * be one whatever it gives. */
static bool walk_unknown_op(struct walker *walker, const inf_op *op)
{
    bool may_check = !op->result_count && op->operand_count && op->next;
    if (!walk_free_regions(walker, op) ||
        (op_is_verbatim(op) ? !pass_check(walker) : may_check && !pass_opaque_effect(walker)))
        return false;
    for (uint32_t i = 0; i < op->result_count; i++)
        if (!declare_value(walker, op->first_result + i))
            return false;
    return true;
}

static bool walk_op(struct walker *walker, const inf_op *op)
{
    if (!op_has(op, OP_REGISTERED))
        return walk_unknown_op(walker, op);
    const struct definition *definition = op_definition(op);
    bool has_results = definition->callee;
    if (op->region_count) {
        if (op_has(op, OP_FUNCTION))
            return true;
        if (definition->edges ? !walk_op_edges(walker, op, &has_results)
                              : !walk_free_regions(walker, op))
            return false;
    }
    if (definition->callee && !walk_call(walker, op))
        return false;
    if (definition->callee && !definition->rule)
        return true;
    return apply_rule(walker, op, has_results) &&
           (!op_has(op, OP_RETURN) || walk_return(walker, op));
}

bool walk_ops(struct walker *walker, const inf_op *first, const inf_op *end)
{
    for (const inf_op *op = first; op != end; op = op_next(op)) {
        walker->work += op_work(op) + walker->depth / DEPTH_PER_WORK;
        if (heap_is_cancelled(walker->heap) || !walk_op(walker, op))
            return false;
    }
    return true;
}
