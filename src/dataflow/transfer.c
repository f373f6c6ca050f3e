/* transfer.c - running rules on facts. */
#include "dataflow/transfer.h"
#include "caches/outcomes.h"
#include "caches/specialization.h"
#include "dataflow/conclusion.h"
#include "interpreter/compatibility.h"
#include "interpreter/execute.h"
#include "interpreter/interface.h"
#include "interpreter/members.h"
#include "interpreter/naming.h"
#include "interpreter/relation.h"

#include "type_syntax/printer.h"

/* The size that an element type fixes for the tensors that hold it, as per-axis scales do. */
static bool state_axis_size(inf_rule *rule, struct partial_type *partial)
{
    const inf_type *element = partial->element;
    if (partial->rank <= 0 || !element || element->kind != TYPE_DIALECT ||
        !definition_has_interface(element->definition, "Quantized"))
        return true;
    const inf_term *axis = call_getter(rule, inf_rule_type(rule, element), "axis_size");
    int64_t dimension;
    if (!inf_term_item(axis, 1) || !inf_term_integer(inf_term_item(axis, 0), &dimension) ||
        dimension < 0 || dimension >= partial->rank)
        return axis;
    if (rule_equate(rule, partial->sizes[dimension], inf_term_item(axis, 1)))
        return true;
    rule->failure.message = "has a quantized type whose scales do not match its size";
    return false;
}

const struct fact *dataflow_declare(struct dataflow_state *dataflow, const inf_type *written)
{
    const inf_type *element = type_element_or_self(written);
    if (!(written->contents & (CONTAINS_DYNAMIC | CONTAINS_SYMBOLIC)) && !written->encoding)
        return fact_get(&dataflow->facts, &(struct fact){.type = written});
    inf_rule rule;
    if (!rule_begin(&rule, dataflow->module->context, dataflow))
        return NULL;
    struct partial_type *partial = partial_of_type(&rule, written);
    if (partial && partial_open(&rule, partial) && element->kind == TYPE_DIALECT)
        state_axis_size(&rule, partial);
    const struct fact *fact = partial && partial->is_open && !rule.context->heap.exhausted
                                  ? partial_fact(&rule, partial)
                                  : NULL;
    if (solver_learned_since(rule.solver, rule.solver_mark))
        dataflow_changed(dataflow);
    rule_end(&rule);
    return fact;
}

/* Bounds pass from operands to results, through the ops of the dialect that defines them. */
static const inf_attr *inherited_bounds(const inf_rule *rule)
{
    for (uint32_t i = 0; i < rule->op->operand_count; i++) {
        const struct partial_type *operand = rule->partials[i];
        const inf_attr *bounds = operand && operand->fact ? operand->fact->bounds : NULL;
        if (bounds && full_definition(bounds->definition)->dialect == rule->definition->dialect)
            return bounds;
    }
    return NULL;
}

static bool open_results(inf_rule *rule)
{
    for (uint32_t i = 0; i < rule->op->result_count; i++) {
        struct partial_type *partial = rule_partial(rule, rule->op->operand_count + i);
        if (!partial || !partial_open(rule, partial))
            return false;
    }
    return true;
}

static bool finish_results(inf_rule *rule)
{
    const inf_attr *bounds = inherited_bounds(rule);
    for (uint32_t i = 0; i < rule->op->result_count; i++) {
        struct partial_type *partial = rule->partials[rule->op->operand_count + i];
        if (!partial->bounds && partial->base && partial->base->kind == TYPE_TENSOR &&
            !partial->base->encoding)
            partial->bounds = bounds;
        if (!state_axis_size(rule, partial))
            return false;
    }
    return true;
}

static bool run_whole_rule(inf_rule *rule, const void *user)
{
    (void)user;
    return open_results(rule) && rule_run(rule) && finish_results(rule);
}

static const struct outcome *solve(struct dataflow_state *dataflow, const inf_op *op,
                                   enum rule_mode mode)
{
    const struct definition *definition = registry_variant(dataflow->module->context, op);
    inf_rule rule;
    if (!definition || !rule_begin_op(&rule, dataflow->module, dataflow, op, definition))
        return NULL;
    rule.mode = mode;
    dataflow->has_ignored_facts |= rule_keeps_sizes_open(&rule);
    rule.unrepeatable = op_has(op, OP_RELATES_REGIONS);
    bool succeeded = run_specialized(&rule, &(struct rule_part){.run = run_whole_rule});
    const struct outcome *outcome =
        rule_conclude(&rule, succeeded, rule.partials + op->operand_count, op->result_count);
    if (mode == MODE_SOLVE)
        cache_outcome(&rule, outcome);
    rule_end(&rule);
    return outcome;
}

const struct outcome *rule_solve(struct dataflow_state *dataflow, const inf_op *op, bool again)
{
    uint32_t plain = 0; /* results of which no more is known than is written */
    while (again && plain < op->result_count && is_as_written(dataflow, op->first_result + plain))
        plain++;
    if (again && plain < op->result_count)
        return solve(dataflow, op, MODE_SOLVE_AGAIN);
    const struct outcome *known = cached_outcome(dataflow, op);
    return known ? known : solve(dataflow, op, MODE_SOLVE);
}

const struct outcome *rule_assume(struct dataflow_state *dataflow, const inf_op *op)
{
    return solve(dataflow, op, MODE_ASSUME);
}

static bool run_region_rule(inf_rule *rule, const void *region_rule)
{
    return execute_statements(rule, ((const struct region_rule *)region_rule)->body);
}

const struct outcome *rule_enter_region(struct dataflow_state *dataflow, const inf_op *op,
                                        const struct region_rule *region_rule,
                                        const inf_block *entry)
{
    inf_rule rule;
    if (!rule_begin_op(&rule, dataflow->module, dataflow, op, op_definition(op)))
        return NULL;
    rule.mode = MODE_REGION;
    rule.unrepeatable = region_rule->region->arity != ARITY_ONE;
    struct rule_part part = {run_region_rule, region_rule, pointer_key(region_rule) << 8, entry};
    const struct outcome *outcome = rule_conclude(&rule, run_specialized(&rule, &part), NULL, 0);
    rule_end(&rule);
    return outcome;
}

static inf_size named_size(void *rule, inf_size size)
{
    inf_size named = rule_name_size(rule, size);
    return size_newest_variable(((inf_rule *)rule)->context, named) ? INF_DYNAMIC : named;
}

static const char *fact_text(inf_rule *rule, const struct fact *fact)
{
    const inf_type *type = type_map_sizes(rule->context, fact->type, named_size, rule);
    return type ? type_text(rule->context, type) : "";
}

const struct outcome *rule_pass(struct dataflow_state *dataflow, const inf_op *user,
                                uint32_t position, const struct fact *given,
                                const struct fact *expected)
{
    inf_rule rule;
    if (!rule_begin_op(&rule, dataflow->module, dataflow, user, NULL))
        return NULL;
    struct partial_type *pair[] = {partial_of_fact(&rule, given), partial_of_fact(&rule, expected)};
    if (pair[0] && position < user->operand_count) {
        pair[0]->position = position;
        pair[0]->value = user->operands[position];
    }
    bool fits = pair[0] && pair[1] && partials_unify(&rule, pair, 2, ASPECT_SPARSITY);
    if (!fits && pair[0])
        rule.failure.message = rule_text(&rule, "passes %s where %s is declared",
                                         fact_text(&rule, given), fact_text(&rule, expected));
    else if (fits && !pair[0]->bounds)
        pair[0]->bounds = pair[1]->bounds;
    const struct outcome *outcome = rule_conclude(&rule, fits, fits ? &pair[0] : &pair[1], 1);
    rule_end(&rule);
    return outcome;
}

const inf_type *dataflow_bounded_type(struct dataflow_state *dataflow, const struct fact *fact)
{
    inf_rule rule;
    if (!fact->bounds || !rule_begin(&rule, dataflow->module->context, NULL))
        return fact->type;
    size_t rank = (size_t)fact->type->rank;
    const inf_term **bounds = term_items(&rule, rank);
    bool is_bounded = false;
    for (size_t i = 0; bounds && i < rank; i++) {
        inf_size size = fact->type->sizes[i];
        int64_t high =
            size_is_constant(size) ? INT64_MAX : solver_range(dataflow->solver, size).high;
        is_bounded |= high != INT64_MAX;
        bounds[i] = inf_rule_integer(&rule, high == INT64_MAX ? INF_DYNAMIC : high);
    }
    const inf_term *arguments[] = {inf_rule_attr(&rule, fact->bounds),
                                   term_list(&rule, bounds, rank)};
    const inf_attr *encoding =
        is_bounded ? inf_term_attr(call_method(&rule, span_of("with_bounds"), arguments, 2)) : NULL;
    rule_end(&rule);
    return type_with_encoding(dataflow->module->context, fact->type, encoding);
}
