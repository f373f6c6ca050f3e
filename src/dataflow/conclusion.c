/* conclusion.c - reading an outcome off a run. */
#include "dataflow/conclusion.h"

/* Whether the run states what its op needs of its operands. An assertion is no such need: a run
 * that passes one has checked it. */
static bool states_needs(const inf_rule *rule)
{
    return rule_solves_op(rule) && !rule_assumes_assertions(rule);
}

/* Then the op may have been hoisted past its guard, and only its results can count on its needs. */
static bool withholds_needs(const inf_rule *rule)
{
    return rule->dataflow->waived & ASSUMES_DEFINED && states_needs(rule);
}

static bool has_learned_of_operands(const inf_rule *rule)
{
    for (uint32_t i = 0; i < rule->op->operand_count; i++)
        if (rule->partials[i] && rule->partials[i]->changed)
            return true;
    return solver_learned_since(rule->solver, rule->solver_mark);
}

/* To give an element a variable is to learn nothing about it, unless the solver is told more. */
static bool is_narrowed(inf_rule *rule, struct partial_type *operand)
{
    const struct fact *fact = operand->fact;
    for (uint32_t i = 0; operand->contents && i < operand->contents->count; i++)
        if (!solver_is_untouched(rule->solver, operand->contents->items[i]->size))
            return true;
    return !fact || operand->bounds != fact->bounds || partial_to_type(rule, operand) != fact->type;
}

static bool has_narrowed_operands(inf_rule *rule)
{
    for (uint32_t i = 0; i < rule->op->operand_count; i++)
        if (rule->partials[i] && rule->partials[i]->changed && is_narrowed(rule, rule->partials[i]))
            return true;
    return solver_learned_since(rule->solver, rule->solver_mark);
}

static void settle_needs(inf_rule *rule)
{
    if (!states_needs(rule) || !has_narrowed_operands(rule))
        return;
    rule->dataflow->relied_on |= ASSUMES_DEFINED;
    if (withholds_needs(rule))
        solver_leave(rule->solver, rule->solver_mark);
}

/* Adds a partial type's new fact to the outcome if the run has learned something of its structure.
 */
static bool add_narrowing(inf_rule *rule, struct partial_type *partial,
                          struct narrowing *narrowings, uint32_t *count)
{
    if (!partial || !partial->changed || !partial->fact || !partial->value)
        return true;
    const struct fact *fact = partial_fact(rule, partial);
    if (fact && withholds_needs(rule)) {
        struct fact own = *fact;
        own.type = partial->fact->type;
        own.bounds = partial->fact->bounds;
        fact = fact_get(&rule->dataflow->facts, &own);
    }
    bool is_operand = partial->position != NO_CELL;
    if (fact && fact != partial->fact)
        narrowings[(*count)++] =
            (struct narrowing){partial->position, is_operand ? 0 : partial->value, fact};
    return fact;
}

static bool gather_narrowings(inf_rule *rule, struct outcome *outcome)
{
    uint32_t operand_count = rule->op ? rule->op->operand_count : 0;
    size_t most = operand_count;
    for (const struct partial_type *partial = rule->live; partial; partial = partial->next_live)
        most++;
    struct narrowing *narrowings = RULE_NEW(rule, struct narrowing, most);
    if (!narrowings)
        return false;
    for (uint32_t i = 0; i < operand_count; i++)
        if (!add_narrowing(rule, rule->partials[i], narrowings, &outcome->narrowing_count))
            return false;
    for (struct partial_type *partial = rule->live; partial; partial = partial->next_live)
        if (!add_narrowing(rule, partial, narrowings, &outcome->narrowing_count))
            return false;
    outcome->narrowings = arena_copy(&rule->dataflow->arena, narrowings, outcome->narrowing_count,
                                     sizeof *narrowings);
    return outcome->narrowings;
}

static const cell_set *gather_origins(inf_rule *rule, const struct partial_type *partial,
                                      const struct fact *fact)
{
    size_t rank = type_is_ranked(fact->type) ? (size_t)fact->type->rank : 0;
    size_t count = rank + fact_cell_count(fact), next = rank;
    cell_set *origins = ARENA_ARRAY(&rule->dataflow->arena, cell_set, count);
    for (uint32_t i = 0; origins && partial->items && i < fact->holding.count; i++)
        for (int32_t d = 0; partial->items[i] && d < partial->items[i]->rank && next < count; d++)
            origins[next++] = partial->items[i]->sizes[d]->sources;
    for (size_t i = 0; origins && i < rank; i++)
        origins[i] = partial->origins[i];
    for (size_t i = 0; origins && partial->contents && i < fact->count; i++)
        origins[rank + i] = partial->contents->items[i]->sources;
    return origins;
}

static bool gather_results(inf_rule *rule, struct partial_type *const *partials, uint32_t count,
                           struct outcome *outcome)
{
    struct arena *arena = &rule->dataflow->arena;
    const struct fact **facts = ARENA_ARRAY(arena, const struct fact *, count);
    const cell_set **origins = ARENA_ARRAY(arena, const cell_set *, count);
    outcome->results = facts;
    outcome->origins = origins;
    if (!facts || !origins)
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (!(facts[i] = partial_fact(rule, partials[i])) ||
            !(origins[i] = gather_origins(rule, partials[i], facts[i])))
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
    if (!rule->findings.has_static_form)
        return false;
    for (uint32_t i = 0; i < rule->op->operand_count; i++)
        if (rule->partials[i] && rule->partials[i]->fact &&
            rule->partials[i]->fact->newest_variable)
            return true;
    return newest_variable(outcome, rule->op->result_count);
}

/* A result's size stands for those that it was inferred from, and for itself only if it is written.
 */
static cell_set through_results(const inf_rule *rule, cell_set sources)
{
    cell_set expanded = sources;
    for (cell_set rest = sources & ~CELLS_FROM_SIZE; rest; rest &= rest - 1) {
        struct cell cell = rule->cells[__builtin_ctzll(rest)];
        const struct partial_type *partial =
            cell.position >= rule->op->operand_count ? rule->partials[cell.position] : NULL;
        if (!partial || cell.is_element || partial->fact ||
            size_is_constant(partial->sizes[cell.index]->size))
            continue;
        if (partial->origins[cell.index] & ~CELLS_FROM_SIZE)
            expanded = (expanded & ~(rest & -rest)) | partial->origins[cell.index];
    }
    return expanded;
}

static void report_conflict(inf_rule *rule)
{
    struct dataflow_state *dataflow = rule->dataflow;
    const struct failure *failure = &rule->failure;
    if (!rule->op || dataflow_excuses(dataflow, failure->in_assertion) ||
        rule->context->diagnostics.muted)
        return;
    for (uint32_t i = rule->first_reason; i < dataflow->reasons.count; i++)
        dataflow->reasons.items[i].cells = rule->cells;
    struct conflict conflict = {.op = rule->op,
                                .cells = rule->cells,
                                .sizes = {failure->sizes[0], failure->sizes[1]},
                                .sources = {through_results(rule, failure->sources[0]),
                                            through_results(rule, failure->sources[1])},
                                .mark = diagnostics_mark(&rule->context->diagnostics)};
    rule_report_op(rule);
    dataflow->explain(dataflow->user, &conflict);
}

/* After a failure the results are only what they were known or declared to be. */
static bool reset_results(struct partial_type *const *results, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!results[i])
            return false;
        *results[i] = (struct partial_type){.value = results[i]->value,
                                            .position = NO_CELL,
                                            .written = results[i]->written,
                                            .fact = results[i]->fact};
    }
    return true;
}

/* Most edges and terminators come to nothing, and share this. */
static const struct outcome empty_outcome;

static bool comes_to_nothing(const inf_rule *rule, uint32_t result_count)
{
    for (const struct partial_type *partial = rule->live; partial; partial = partial->next_live)
        if (partial->changed)
            return false;
    return rule->op && !result_count && !rule->findings.waiting && !rule->findings.assertion &&
           !rule->findings.has_static_form && !has_learned_of_operands(rule) && !rule->pinned;
}

static const struct outcome *make_outcome(inf_rule *rule, bool succeeded,
                                          struct partial_type *const *results, uint32_t count)
{
    struct dataflow_state *dataflow = rule->dataflow;
    if (succeeded && comes_to_nothing(rule, count))
        return &empty_outcome;
    if (!succeeded) {
        if (!rule->failure.occurred)
            return NULL;
        report_conflict(rule);
        rule_take_back(rule);
        if (!reset_results(results, count))
            return NULL;
    }
    struct outcome *outcome = ARENA_NEW(&dataflow->arena, struct outcome);
    if (!outcome || !gather_results(rule, results, count, outcome))
        return NULL;
    settle_needs(rule);
    if (succeeded && !gather_narrowings(rule, outcome))
        return NULL;
    outcome->number = dataflow->outcomes.count;
    outcome->failed = !succeeded;
    outcome->waiting = succeeded && (rule->findings.waiting || form_may_improve(rule, outcome));
    outcome->read_other_facts = rule->findings.read_other_facts;
    outcome->assertion = (uint8_t)rule->findings.assertion;
    outcome->replacement = succeeded ? rule->findings.replacement : NULL;
    outcome->cells = rule->kept_cells ? rule->kept_cells
                                      : arena_copy(&dataflow->arena, rule->cells, rule->cell_count,
                                                   sizeof *rule->cells);
    return outcome->cells && VECTOR_PUSH(&rule->context->heap, &dataflow->outcomes, outcome)
               ? outcome
               : NULL;
}

const struct outcome *rule_conclude(inf_rule *rule, bool succeeded,
                                    struct partial_type *const *results, uint32_t count)
{
    struct dataflow_state *dataflow = rule->dataflow;
    const struct outcome *outcome = make_outcome(rule, succeeded, results, count);
    if (!outcome) {
        rule_take_back(rule);
        return NULL;
    }
    bool learned = solver_learned_since(rule->solver, rule->solver_mark);
    if (learned)
        dataflow_changed(dataflow);
    if (learned || rule->pinned || newest_variable(outcome, count) > rule->solver_mark.variables) {
        rule->left_traces = true;
        for (uint32_t i = rule->first_reason; i < dataflow->reasons.count; i++)
            dataflow->reasons.items[i].cells = outcome->cells;
    } else {
        rule_take_back(rule);
    }
    return outcome;
}
