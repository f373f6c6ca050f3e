/* scope.c - the facts of values, and the scopes that they hold in. */
#include "analysis/walk.h"
#include "dataflow/transfer.h"
#include "types/lattice.h"

void switch_call_context(struct walker *walker, struct call_context *call_context)
{
    walker->call_context = call_context;
    walker->dataflow->environment = call_context ? &call_context->environment : NULL;
}

void set_unreachable(struct walker *walker, bool is_unreachable)
{
    walker->context->diagnostics.muted += (uint32_t)is_unreachable - walker->is_unreachable;
    walker->is_unreachable = is_unreachable;
    walker->analysis->has_unreachable_code |= is_unreachable;
}

void lower_reach(struct walker *walker, enum reach reach)
{
    if (reach < walker->reach)
        walker->reach = reach;
    if (reach == REACH_NEVER)
        set_unreachable(walker, true);
}

bool open_scope(struct walker *walker, bool is_conditional)
{
    struct dataflow_state *dataflow = walker->dataflow;
    struct fact_scope scope = {
        .mark = solver_mark(dataflow->solver),
        .epoch = dataflow->epoch,
        .serial = walker->scope_records.count,
        .first_change = walker->changes.count,
        .first_run = walker->runs.count,
        .first_waiting = walker->waiting.count,
        .reach = walker->reach,
        .is_unreachable = walker->is_unreachable,
        .is_conditional = dataflow->assertions_may_fail,
    };
    dataflow->assertions_may_fail |= is_conditional;
    return VECTOR_PUSH(walker->heap, &walker->scope_records,
                       (struct scope_record){.is_open = true}) &&
           VECTOR_PUSH(walker->heap, &walker->scopes, scope);
}

static const struct fact_scope *innermost(const struct walker *walker)
{
    return &walker->scopes.items[walker->scopes.count - 1];
}

static const struct fact *settled_form(struct dataflow_state *dataflow, const struct fact *fact)
{
    fact = fact_resolve(&dataflow->facts, dataflow->solver, fact);
    if (!fact || !fact->bounds)
        return fact;
    struct fact bounded = *fact;
    bounded.type = dataflow_bounded_type(dataflow, fact);
    bounded.bounds = NULL;
    return fact_get(&dataflow->facts, &bounded);
}

/* `forms` has the settled form of each fact that has been met, by number. A short run, such as a
 * loop's counter, does without. */
static bool settle_run(struct walker *walker, struct value_run run, struct map *forms)
{
    enum { SHORT_RUN = 4 };
    uint32_t first = run.first - run.call_context->environment.first;
    for (uint32_t i = first; i < first + run.count; i++) {
        uint32_t number = run.call_context->environment.values[i].fact;
        const struct fact *fact = fact_numbered(&walker->dataflow->facts, number);
        if (fact && (fact->newest_variable || fact->bounds)) {
            union map_value own = {0};
            union map_value *form =
                run.count <= SHORT_RUN ? &own : map_entry(walker->heap, forms, number);
            if (!form ||
                (!form->constant && !(form->constant = settled_form(walker->dataflow, fact))))
                return false;
            number = ((const struct fact *)form->constant)->number;
        }
        run.call_context->settled[i] = number;
    }
    return true;
}

/* What the root's arguments have turned out to be since the last check holds from there on. */
static bool note_late_inputs(struct walker *walker, struct value_run first)
{
    struct call_context *call_context = first.call_context;
    const inf_block *entry =
        call_context->function->signature ? function_entry(call_context->function) : NULL;
    for (uint32_t i = 0; entry && i < entry->argument_count; i++) {
        inf_value argument = entry->arguments[i];
        struct dataflow_state *dataflow = walker->dataflow;
        const struct fact *settled = settled_fact(walker->analysis, call_context, argument);
        if (!settled || !(settled->newest_variable || fact_is_open(settled)))
            continue;
        const struct fact *now = settled_form(
            dataflow,
            fact_numbered(&dataflow->facts,
                          environment_binding(&call_context->environment, argument)->fact));
        const inf_type *type = now ? type_erase_symbols(walker->context, now->type) : NULL;
        union map_value *latest =
            type ? map_entry(walker->heap, &call_context->input_types, argument) : NULL;
        if (!latest)
            return false;
        if (type == (latest->constant ? latest->constant
                                      : type_erase_symbols(walker->context, settled->type)))
            continue;
        struct late_input late = {argument, first.first, latest->constant = type,
                                  call_context->late_inputs};
        if (!(call_context->late_inputs =
                  arena_copy(&walker->analysis->arena, &late, 1, sizeof late)))
            return false;
    }
    return true;
}

bool settle_scope(struct walker *walker)
{
    const struct fact_scope scope = *innermost(walker);
    bool settled = wake_waiting(walker, scope.first_waiting);
    struct map forms = {0};
    for (uint32_t i = scope.first_run; settled && i < walker->runs.count; i++)
        settled = settle_run(walker, walker->runs.items[i], &forms);
    map_release(walker->heap, &forms);
    for (uint32_t i = scope.first_run;
         settled && scope.has_check && walker->scopes.count == 1 && i < walker->runs.count; i++) {
        if (walker->runs.items[i].call_context->call)
            continue;
        settled = note_late_inputs(walker, walker->runs.items[i]);
        break;
    }
    walker->waiting.count = scope.first_waiting;
    walker->runs.count = scope.first_run;
    return settled;
}

bool pass_check(struct walker *walker)
{
    if (!walker->options.for_refining)
        return true;
    walker->checks++;
    walker->scopes.items[walker->scopes.count - 1].has_check = true;
    return settle_scope(walker);
}

bool pass_opaque_effect(struct walker *walker)
{
    return walker->analysis->has_unknown_types || pass_check(walker);
}

bool close_scope(struct walker *walker)
{
    struct dataflow_state *dataflow = walker->dataflow;
    if (!settle_scope(walker))
        return false;
    const struct fact_scope scope = walker->scopes.items[--walker->scopes.count];
    while (walker->changes.count > scope.first_change) {
        const struct binding_change *change = &walker->changes.items[--walker->changes.count];
        change->binding->fact = change->old_fact;
    }
    walker->scope_records.items[scope.serial] =
        (struct scope_record){.last_epoch = dataflow->epoch};
    solver_leave(dataflow->solver, scope.mark);
    dataflow->epoch = scope.epoch;
    dataflow->assertions_may_fail = scope.is_conditional;
    walker->reach = scope.reach;
    set_unreachable(walker, scope.is_unreachable);

    struct variable_run closed = {scope.mark.variables + 1,
                                  solver_mark(dataflow->solver).variables};
    while (walker->closed.count &&
           walker->closed.items[walker->closed.count - 1].first >= closed.first)
        walker->closed.count--;
    if (closed.first <= closed.last && !VECTOR_PUSH(walker->heap, &walker->closed, closed))
        return false;
    return !scope.has_check || pass_check(walker);
}

bool variable_is_closed(const struct walker *walker, uint32_t variable)
{
    uint32_t low = 0, high = walker->closed.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (walker->closed.items[middle].last < variable)
            low = middle + 1;
        else
            high = middle;
    }
    return low < walker->closed.count && walker->closed.items[low].first <= variable;
}

bool define_value(struct walker *walker, inf_value value, const struct fact *fact, uint32_t outcome)
{
    struct call_context *call_context = walker->call_context;
    struct binding *binding = environment_binding(&call_context->environment, value);
    if (!fact || !binding)
        return fact;
    *binding = is_changed(&walker->analysis->changed, value)
                   ? (struct binding){0}
                   : (struct binding){fact->number, outcome};
    if (walker->runs.count > innermost(walker)->first_run) {
        struct value_run *run = &walker->runs.items[walker->runs.count - 1];
        if (run->call_context == call_context && run->first + run->count == value)
            return ++run->count;
    }
    return VECTOR_PUSH(walker->heap, &walker->runs, (struct value_run){call_context, value, 1});
}

bool declare_value(struct walker *walker, inf_value value)
{
    return define_value(walker, value,
                        dataflow_declare(walker->dataflow, value_type(walker->module, value)), 0);
}

const struct fact *current_fact(struct walker *walker, inf_value value)
{
    struct dataflow_state *dataflow = walker->dataflow;
    const struct binding *binding = environment_binding(&walker->call_context->environment, value);
    if (!binding || !binding->fact)
        return dataflow_declare(dataflow, value_type(walker->module, value));
    return fact_resolve(&dataflow->facts, dataflow->solver,
                        fact_numbered(&dataflow->facts, binding->fact));
}

bool narrow_value(struct walker *walker, struct call_context *call_context, inf_value value,
                  const struct fact *fact)
{
    struct binding *binding = environment_binding(&call_context->environment, value);
    if (!fact || !binding || !binding->fact || binding->fact == fact->number)
        return fact;
    if (!VECTOR_PUSH(walker->heap, &walker->changes,
                     (struct binding_change){binding, binding->fact}))
        return false;
    binding->fact = fact->number;
    return true;
}

bool apply_narrowings(struct walker *walker, const inf_op *op, const struct outcome *outcome)
{
    if (!outcome)
        return false;
    if (outcome->failed) {
        if (diagnostics_end_in_limit(&walker->context->diagnostics, walker->first_error))
            return false;
        walker->errors_and_guesses++;
        bool is_ruled_out =
            dataflow_excuses(walker->dataflow, outcome->assertion == ASSERTION_FAILS);
        walker->needs_data |= walker->has_dropped_data && !is_ruled_out &&
                              !walker->is_unreachable && walker->dataflow->assertions_may_fail;
        lower_reach(walker, is_ruled_out ? REACH_NEVER : REACH_AFTER_ERROR);
    }
    for (uint32_t i = 0; i < outcome->narrowing_count; i++) {
        const struct narrowing *narrowing = &outcome->narrowings[i];
        inf_value value = narrowing->value ? narrowing->value : op->operands[narrowing->operand];
        if (!narrow_value(walker, walker->call_context, value, narrowing->fact))
            return false;
    }
    return true;
}

static bool type_is_open(const inf_type *type)
{
    if (type->contents & CONTAINS_UNKNOWN ||
        (type_is_shaped(type) && (type->rank == UNRANKED || type->element->is_any)))
        return true;
    for (uint32_t i = 0;
         type->kind == TYPE_TUPLE && type->contents & CONTAINS_DYNAMIC && i < type->count; i++)
        if (type_is_open(type->members[i]))
            return true;
    return false;
}

bool fact_is_open(const struct fact *fact)
{
    return type_is_open(fact->type);
}

const struct fact *fit_written(struct walker *walker, const inf_op *op, uint32_t position,
                               const struct fact *given, const inf_type *written)
{
    inf_context *ctx = walker->context;
    if (!given || given->type == written)
        return given;
    if (!(written->contents & CONTAINS_SYMBOLIC) && !written->encoding) {
        const inf_type *erased = type_erase_symbols(ctx, given->type);
        if (erased == written || (erased && type_refines(ctx, erased, written)))
            return given;
    }
    const struct fact *expected = dataflow_declare(walker->dataflow, written);
    const struct outcome *outcome =
        expected ? rule_pass(walker->dataflow, op, position, given, expected) : NULL;
    return apply_narrowings(walker, op, outcome) ? outcome->results[0] : NULL;
}

struct attempt attempt_begin(const struct walker *walker)
{
    return (struct attempt){diagnostics_mark(&walker->context->diagnostics), walker->causes.count};
}

void attempt_discard(struct walker *walker, const struct attempt *attempt)
{
    diagnostics_rewind(&walker->context->diagnostics, &attempt->diagnostics);
    walker->causes.count = attempt->cause_count;
}

struct trial trial_begin(struct walker *walker)
{
    struct dataflow_state *dataflow = walker->dataflow;
    struct trial trial = {solver_mark(dataflow->solver), dataflow->provisional,
                          walker->analysis->made, walker->checks, walker->carried_items};
    dataflow->provisional =
        (struct provisional){trial.outer.is_set ? trial.outer.variables : trial.mark.variables,
                             dataflow->last_epoch, true};
    return trial;
}

void trial_end(struct walker *walker, const struct trial *trial, bool is_discarded)
{
    struct solver *solver = walker->dataflow->solver;
    walker->dataflow->provisional = trial->outer;
    if (!is_discarded || walker->analysis->made != trial->made || walker->checks != trial->checks ||
        walker->carried_items != trial->carried_items ||
        solver_mark(solver).trail != trial->mark.trail)
        return;
    solver_rewind(solver, trial->mark);
    while (walker->closed.count &&
           walker->closed.items[walker->closed.count - 1].first > trial->mark.variables)
        walker->closed.count--;
}

void spend_budget(struct walker *walker, const inf_op *op, const char *what)
{
    walker->dataflow->is_past_budget = true;
    if (!walker->first_loss.op)
        walker->first_loss = (struct loss){op, what};
}
