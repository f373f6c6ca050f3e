#include "rule/solving.h"

#include "rule/rule.h"
#include "text/printer.h"

bool solving_start(struct solving *solving)
{
    inf_context *ctx = solving->module->context;
    solving->facts = (struct facts){.context = ctx, .arena.heap = &ctx->heap};
    solving->arena.heap = &ctx->heap;
    return VECTOR_PUSH(&ctx->heap, &solving->outcomes, NULL) &&
           VECTOR_PUSH(&ctx->heap, &solving->reasons, (struct reason){0});
}

void solving_release(struct solving *solving)
{
    struct heap *heap = &solving->module->context->heap;
    facts_release(&solving->facts);
    arena_release(&solving->arena);
    table_release(heap, &solving->memo);
    VECTOR_RELEASE(heap, &solving->outcomes);
    VECTOR_RELEASE(heap, &solving->reasons);
}

/* Whether the run states what its op needs of its operands. An assertion is no such need: a run
 * that passes one has checked it. */
static bool states_needs(const inf_rule *rule)
{
    return rule->is_whole && !rule->assumes;
}

/* Then the op may have been hoisted past its guard, and only its results can count on its needs. */
static bool withholds_needs(const inf_rule *rule)
{
    return rule->solving->waived & ASSUMES_DEFINED && states_needs(rule);
}

static bool has_learned_of_operands(const inf_rule *rule)
{
    for (uint32_t i = 0; i < rule->op->operand_count; i++)
        if (rule->slots[i] && rule->slots[i]->changed)
            return true;
    return solver_learned_since(rule->solver, rule->solver_mark);
}

static void settle_needs(inf_rule *rule)
{
    if (!states_needs(rule) || !has_learned_of_operands(rule))
        return;
    rule->solving->relied_on |= ASSUMES_DEFINED;
    if (withholds_needs(rule))
        solver_leave(rule->solver, rule->solver_mark);
}

/* Adds a slot's new fact to the outcome if the run has learned something of its structure. */
static bool add_narrowing(inf_rule *rule, struct slot *slot, struct narrowing *narrowings,
                          uint32_t *count)
{
    if (!slot || !slot->changed || !slot->fact || !slot->value)
        return true;
    const struct fact *fact = slot_fact(rule, slot);
    if (fact && withholds_needs(rule)) {
        struct fact own = *fact;
        own.type = slot->fact->type;
        own.bounds = slot->fact->bounds;
        fact = fact_get(&rule->solving->facts, &own);
    }
    bool is_operand = slot->position != NO_CELL;
    if (fact && fact != slot->fact)
        narrowings[(*count)++] =
            (struct narrowing){slot->position, is_operand ? 0 : slot->value, fact};
    return fact;
}

static bool gather_narrowings(inf_rule *rule, struct outcome *outcome)
{
    uint32_t operand_count = rule->op ? rule->op->operand_count : 0;
    size_t most = operand_count;
    for (const struct slot *slot = rule->live; slot; slot = slot->next_live)
        most++;
    struct narrowing *narrowings = RULE_NEW(rule, struct narrowing, most);
    if (!narrowings)
        return false;
    for (uint32_t i = 0; i < operand_count; i++)
        if (!add_narrowing(rule, rule->slots[i], narrowings, &outcome->narrowing_count))
            return false;
    for (struct slot *slot = rule->live; slot; slot = slot->next_live)
        if (!add_narrowing(rule, slot, narrowings, &outcome->narrowing_count))
            return false;
    outcome->narrowings =
        arena_copy(&rule->solving->arena, narrowings, outcome->narrowing_count, sizeof *narrowings);
    return outcome->narrowings;
}

static const cell_set *gather_origins(inf_rule *rule, const struct slot *slot,
                                      const struct fact *fact)
{
    size_t rank = type_is_ranked(fact->type) ? (size_t)fact->type->rank : 0;
    cell_set *origins = ARENA_ARRAY(&rule->solving->arena, cell_set, rank + fact->count);
    for (size_t i = 0; origins && i < rank; i++)
        origins[i] = slot->origins[i];
    for (size_t i = 0; origins && slot->contents && i < fact->count; i++)
        origins[rank + i] = slot->contents->items[i]->sources;
    return origins;
}

static bool gather_results(inf_rule *rule, struct slot *const *slots, uint32_t count,
                           struct outcome *outcome)
{
    struct arena *arena = &rule->solving->arena;
    const struct fact **facts = ARENA_ARRAY(arena, const struct fact *, count);
    const cell_set **origins = ARENA_ARRAY(arena, const cell_set *, count);
    outcome->results = facts;
    outcome->origins = origins;
    if (!facts || !origins)
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (!(facts[i] = slot_fact(rule, slots[i])) ||
            !(origins[i] = gather_origins(rule, slots[i], facts[i])))
            return false;
    return true;
}

static uint32_t newest_variable(const struct outcome *outcome, uint32_t result_count)
{
    uint32_t newest = 0;
    for (uint32_t i = 0; i < result_count + outcome->narrowing_count; i++) {
        const struct fact *fact =
            i < result_count ? outcome->results[i] : outcome->narrowings[i - result_count].fact;
        newest = fact->newest_variable > newest ? fact->newest_variable : newest;
    }
    return newest;
}

/* A static form is made of constants, and any variable may yet become one. */
static bool form_may_improve(const inf_rule *rule, const struct outcome *outcome)
{
    if (!rule->has_static_form)
        return false;
    for (uint32_t i = 0; i < rule->op->operand_count; i++)
        if (rule->slots[i] && rule->slots[i]->fact && rule->slots[i]->fact->newest_variable)
            return true;
    return newest_variable(outcome, rule->op->result_count);
}

static void take_back(inf_rule *rule)
{
    solver_rewind(rule->solver, rule->solver_mark);
    rule->solving->reasons.count = rule->first_reason;
}

/* A result's size stands for those that it was inferred from, and for itself only if it is written.
 */
static cell_set through_results(const inf_rule *rule, cell_set sources)
{
    cell_set expanded = sources;
    for (cell_set rest = sources & ~CELLS_FROM_SIZE; rest; rest &= rest - 1) {
        struct cell cell = rule->cells[__builtin_ctzll(rest)];
        const struct slot *slot =
            cell.position >= rule->op->operand_count ? rule->slots[cell.position] : NULL;
        if (!slot || cell.is_element || slot->fact ||
            size_is_constant(slot->sizes[cell.index]->size))
            continue;
        if (slot->origins[cell.index] & ~CELLS_FROM_SIZE)
            expanded = (expanded & ~(rest & -rest)) | slot->origins[cell.index];
    }
    return expanded;
}

static void report_conflict(inf_rule *rule)
{
    struct solving *solving = rule->solving;
    const struct failure *failure = &rule->failure;
    if (!rule->op || solving_excuses(solving, failure->in_assertion) ||
        rule->context->diagnostics.muted)
        return;
    for (uint32_t i = rule->first_reason; i < solving->reasons.count; i++)
        solving->reasons.items[i].cells = rule->cells;
    struct conflict conflict = {.op = rule->op,
                                .cells = rule->cells,
                                .sizes = {failure->sizes[0], failure->sizes[1]},
                                .sources = {through_results(rule, failure->sources[0]),
                                            through_results(rule, failure->sources[1])},
                                .mark = diagnostics_mark(&rule->context->diagnostics)};
    rule_report_op(rule);
    solving->explain(solving->user, &conflict);
}

/* After a failure the results are only what they were known or declared to be. */
static bool reset_results(struct slot *const *results, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!results[i])
            return false;
        *results[i] = (struct slot){.value = results[i]->value,
                                    .position = NO_CELL,
                                    .written = results[i]->written,
                                    .fact = results[i]->fact};
    }
    return true;
}

static struct outcome *make_outcome(inf_rule *rule, bool succeeded, struct slot *const *results,
                                    uint32_t count)
{
    struct solving *solving = rule->solving;
    if (!succeeded) {
        if (!rule->failure.occurred)
            return NULL;
        report_conflict(rule);
        take_back(rule);
        if (!reset_results(results, count))
            return NULL;
    }
    struct outcome *outcome = ARENA_NEW(&solving->arena, struct outcome);
    if (!outcome || !gather_results(rule, results, count, outcome))
        return NULL;
    settle_needs(rule);
    if (succeeded && !gather_narrowings(rule, outcome))
        return NULL;
    outcome->number = solving->outcomes.count;
    outcome->failed = !succeeded;
    outcome->waiting = succeeded && (rule->waiting || form_may_improve(rule, outcome));
    outcome->assertion = (uint8_t)rule->assertion;
    outcome->replacement = succeeded ? rule->replacement : NULL;
    outcome->cells =
        arena_copy(&solving->arena, rule->cells, rule->cell_count, sizeof *rule->cells);
    return outcome->cells && VECTOR_PUSH(&rule->context->heap, &solving->outcomes, outcome)
               ? outcome
               : NULL;
}

/* A run that has taught the solver nothing about older variables, and whose own variables nobody
 * keeps, leaves no trace: that is what makes it repeatable. */
static const struct outcome *conclude(inf_rule *rule, bool succeeded, struct slot *const *results,
                                      uint32_t count)
{
    struct solving *solving = rule->solving;
    const struct outcome *outcome = make_outcome(rule, succeeded, results, count);
    if (!outcome) {
        take_back(rule);
        return NULL;
    }
    bool learned = solver_learned_since(rule->solver, rule->solver_mark);
    if (learned)
        solving_changed(solving);
    if (learned || rule->pinned || newest_variable(outcome, count) > rule->solver_mark.variables) {
        rule->left_traces = true;
        for (uint32_t i = rule->first_reason; i < solving->reasons.count; i++)
            solving->reasons.items[i].cells = outcome->cells;
    } else {
        take_back(rule);
    }
    return outcome;
}

const struct outcome *rule_conclude(inf_rule *rule, bool succeeded, struct slot *const *results,
                                    uint32_t count)
{
    const struct outcome *outcome = conclude(rule, succeeded, results, count);
    rule_end(rule);
    return outcome;
}

/* The size that an element type fixes for the tensors that hold it, as per-axis scales do. */
static bool state_axis_size(inf_rule *rule, struct slot *slot)
{
    const inf_type *element = slot->element;
    if (slot->rank <= 0 || !element || element->kind != TYPE_DIALECT ||
        !kind_has_interface(element->definition, "Quantized"))
        return true;
    const inf_term *axis = ask(rule, inf_rule_type(rule, element), "axis_size");
    int64_t dimension;
    if (!inf_term_item(axis, 1) || !inf_term_integer(inf_term_item(axis, 0), &dimension) ||
        dimension < 0 || dimension >= slot->rank)
        return axis;
    if (rule_equate(rule, slot->sizes[dimension], inf_term_item(axis, 1)))
        return true;
    rule->failure.message = "has a quantized type whose scales do not match its size";
    return false;
}

const struct fact *solving_declare(struct solving *solving, const inf_type *written)
{
    const inf_type *element = type_element_or_self(written);
    if (!(written->contents & (CONTAINS_DYNAMIC | CONTAINS_SYMBOLIC)) && !written->encoding)
        return fact_get(&solving->facts, &(struct fact){.type = written});
    inf_rule rule;
    if (!rule_begin(&rule, solving->module->context, solving))
        return NULL;
    struct slot *slot = slot_of_type(&rule, written);
    if (slot && slot_open(&rule, slot) && element->kind == TYPE_DIALECT)
        state_axis_size(&rule, slot);
    const struct fact *fact =
        slot && slot->is_open && !rule.context->heap.exhausted ? slot_fact(&rule, slot) : NULL;
    if (solver_learned_since(rule.solver, rule.solver_mark))
        solving_changed(solving);
    rule_end(&rule);
    return fact;
}

/* Bounds pass from operands to results, through the ops of the dialect that defines them. */
static const inf_attr *inherited_bounds(const inf_rule *rule)
{
    for (uint32_t i = 0; i < rule->op->operand_count; i++) {
        const struct slot *operand = rule->slots[i];
        const inf_attr *bounds = operand && operand->fact ? operand->fact->bounds : NULL;
        if (bounds && kind_definition(bounds->definition)->dialect == rule->definition->dialect)
            return bounds;
    }
    return NULL;
}

static bool open_results(inf_rule *rule)
{
    for (uint32_t i = 0; i < rule->op->result_count; i++) {
        struct slot *slot = rule_slot(rule, rule->op->operand_count + i);
        if (!slot || !slot_open(rule, slot))
            return false;
    }
    return true;
}

static bool finish_results(inf_rule *rule)
{
    const inf_attr *bounds = inherited_bounds(rule);
    for (uint32_t i = 0; i < rule->op->result_count; i++) {
        struct slot *slot = rule->slots[rule->op->operand_count + i];
        if (!slot->bounds && slot->base && slot->base->kind == TYPE_TENSOR && !slot->base->encoding)
            slot->bounds = bounds;
        if (!state_axis_size(rule, slot))
            return false;
    }
    return true;
}

/* A compiler of bounded sizes keeps the size that such an op sets open, however well it is known.
 */
static bool keeps_sizes_open(struct solving *solving, const inf_op *op)
{
    bool keeps = solving->for_refining && op_has(op, OP_READS_BOUNDS) && op->result_count &&
                 attr_gives_bounds(value_type(solving->module, op->first_result)->encoding);
    solving->has_ignored_facts |= keeps;
    return keeps;
}

/* Without an inquiry, it starts from what the scene knows of the results, and is not remembered. */
static const struct outcome *solve(struct solving *solving, const inf_op *op,
                                   const struct inquiry *inquiry, bool assumes)
{
    const struct definition *definition = registry_variant(solving->module->context, op);
    inf_rule rule;
    if (!definition || !rule_begin_op(&rule, solving->module, solving, op, definition))
        return NULL;
    rule.keeps_results = !inquiry;
    rule.assumes = assumes;
    rule.skips_run_time = keeps_sizes_open(solving, op);
    rule.sees_regions = op_has(op, OP_RELATES_REGIONS);
    rule.unrepeatable |= rule.sees_regions;
    bool succeeded = open_results(&rule) && rule_run(&rule) && finish_results(&rule);
    const struct outcome *outcome =
        conclude(&rule, succeeded, rule.slots + op->operand_count, op->result_count);
    if (inquiry)
        remember_outcome(&rule, inquiry, outcome);
    rule_end(&rule);
    return outcome;
}

const struct outcome *rule_solve(struct solving *solving, const inf_op *op, bool again)
{
    uint32_t plain = 0; /* results of which no more is known than is written */
    while (again && plain < op->result_count && is_as_written(solving, op->first_result + plain))
        plain++;
    if (again && plain < op->result_count)
        return solve(solving, op, NULL, !solving->for_refining);
    struct inquiry inquiry = {.op = op};
    const struct outcome *known = recall_outcome(solving, &inquiry);
    return known ? known : solve(solving, op, &inquiry, !solving->for_refining);
}

const struct outcome *rule_assume(struct solving *solving, const inf_op *op)
{
    return solve(solving, op, NULL, true);
}

const struct outcome *rule_enter_region(struct solving *solving, const inf_op *op,
                                        const struct region_rule *region_rule,
                                        const inf_block *entry)
{
    bool is_only = region_rule->region->arity == ARITY_ONE;
    struct inquiry inquiry = {.op = op, .purpose = pointer_key(region_rule) << 8, .entry = entry};
    const struct outcome *outcome = is_only ? recall_outcome(solving, &inquiry) : NULL;
    if (outcome)
        return outcome;
    inf_rule rule;
    if (!rule_begin_op(&rule, solving->module, solving, op, op_definition(op)))
        return NULL;
    rule.sees_regions = true;
    outcome = conclude(&rule, execute(&rule, region_rule->body), NULL, 0);
    if (is_only)
        remember_outcome(&rule, &inquiry, outcome);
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

const struct outcome *rule_pass(struct solving *solving, const inf_op *user, uint32_t position,
                                const struct fact *given, const struct fact *expected)
{
    inf_rule rule;
    if (!rule_begin_op(&rule, solving->module, solving, user, NULL))
        return NULL;
    struct slot *pair[] = {slot_of_fact(&rule, given), slot_of_fact(&rule, expected)};
    if (pair[0] && position < user->operand_count) {
        pair[0]->position = position;
        pair[0]->value = user->operands[position];
    }
    bool fits = pair[0] && pair[1] && slots_unify(&rule, pair, 2, ASPECT_SPARSITY);
    if (!fits && pair[0])
        rule.failure.message = rule_text(&rule, "passes %s where %s is declared",
                                         fact_text(&rule, given), fact_text(&rule, expected));
    else if (fits && !pair[0]->bounds)
        pair[0]->bounds = pair[1]->bounds;
    return rule_conclude(&rule, fits, fits ? &pair[0] : &pair[1], 1);
}

const inf_type *solving_bounded_type(struct solving *solving, const struct fact *fact)
{
    inf_rule rule;
    if (!fact->bounds || !rule_begin(&rule, solving->module->context, NULL))
        return fact->type;
    size_t rank = (size_t)fact->type->rank;
    const inf_term **bounds = term_items(&rule, rank);
    bool is_bounded = false;
    for (size_t i = 0; bounds && i < rank; i++) {
        inf_size size = fact->type->sizes[i];
        int64_t high =
            size_is_constant(size) ? INT64_MAX : solver_range(solving->solver, size).high;
        is_bounded |= high != INT64_MAX;
        bounds[i] = inf_rule_integer(&rule, high == INT64_MAX ? INF_DYNAMIC : high);
    }
    const inf_term *arguments[] = {inf_rule_attr(&rule, fact->bounds),
                                   term_list(&rule, bounds, rank)};
    const inf_attr *encoding =
        is_bounded ? inf_term_attr(call_method(&rule, span_of("with_bounds"), arguments, 2)) : NULL;
    rule_end(&rule);
    return type_with_encoding(solving->module->context, fact->type, encoding);
}
