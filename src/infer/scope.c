/* scope.c - the facts of values, and the scopes that they hold in. */
#include "infer/walk.h"
#include "types/lattice.h"

void switch_frame(inf_analysis *analysis, struct frame *frame)
{
    analysis->frame = frame;
    analysis->solving.scene = frame ? &frame->scene : NULL;
}

void set_silent(inf_analysis *analysis, bool is_silent)
{
    analysis->context->diagnostics.muted += (uint32_t)is_silent - analysis->is_silent;
    analysis->is_silent = is_silent;
}

void lower_reach(inf_analysis *analysis, enum reach reach)
{
    if (reach < analysis->reach)
        analysis->reach = reach;
    if (reach == REACH_NEVER)
        set_silent(analysis, true);
}

bool open_scope(inf_analysis *analysis, bool is_conditional)
{
    struct solving *solving = &analysis->solving;
    struct scope scope = {
        .mark = solver_mark(solving->solver),
        .epoch = solving->epoch,
        .serial = analysis->scope_records.count,
        .first_change = analysis->changes.count,
        .first_run = analysis->runs.count,
        .first_waiting = analysis->waiting.count,
        .reach = analysis->reach,
        .is_silent = analysis->is_silent,
        .is_conditional = solving->assertions_may_fail,
    };
    solving->assertions_may_fail |= is_conditional;
    return VECTOR_PUSH(analysis->heap, &analysis->scope_records,
                       (struct scope_record){.is_open = true}) &&
           VECTOR_PUSH(analysis->heap, &analysis->scopes, scope);
}

static const struct scope *innermost(const inf_analysis *analysis)
{
    return &analysis->scopes.items[analysis->scopes.count - 1];
}

static const struct fact *settled_form(struct solving *solving, const struct fact *fact)
{
    fact = fact_resolve(&solving->facts, solving->solver, fact);
    if (!fact || !fact->bounds)
        return fact;
    struct fact bounded = *fact;
    bounded.type = solving_bounded_type(solving, fact);
    bounded.bounds = NULL;
    return fact_get(&solving->facts, &bounded);
}

/* `forms` has the settled form of each fact that has been met, by number. A short run, such as a
 * loop's counter, does without. */
static bool settle_run(inf_analysis *analysis, struct value_run run, struct map *forms)
{
    enum { SHORT_RUN = 4 };
    uint32_t first = run.first - run.frame->scene.first;
    for (uint32_t i = first; i < first + run.count; i++) {
        uint32_t number = run.frame->scene.values[i].fact;
        const struct fact *fact = fact_numbered(&analysis->solving.facts, number);
        if (fact && (fact->newest_variable || fact->bounds)) {
            union map_value own = {0};
            union map_value *form =
                run.count <= SHORT_RUN ? &own : map_entry(analysis->heap, forms, number);
            if (!form ||
                (!form->constant && !(form->constant = settled_form(&analysis->solving, fact))))
                return false;
            number = ((const struct fact *)form->constant)->number;
        }
        run.frame->settled[i] = number;
    }
    return true;
}

/* What the root's arguments have turned out to be since the last check holds from there on. */
static bool note_late_inputs(inf_analysis *analysis, struct value_run first)
{
    struct frame *frame = first.frame;
    const inf_block *entry = frame->procedure->signature ? procedure_entry(frame->procedure) : NULL;
    for (uint32_t i = 0; entry && i < entry->argument_count; i++) {
        inf_value argument = entry->arguments[i];
        struct solving *solving = &analysis->solving;
        const struct fact *settled = frame_fact(analysis, frame, argument);
        if (!settled || !(settled->newest_variable || fact_is_open(settled)))
            continue;
        const struct fact *now =
            settled_form(solving, fact_numbered(&solving->facts,
                                                scene_knowledge(&frame->scene, argument)->fact));
        const inf_type *type = now ? type_erase_symbols(analysis->context, now->type) : NULL;
        union map_value *latest =
            type ? map_entry(analysis->heap, &frame->input_types, argument) : NULL;
        if (!latest)
            return false;
        if (type == (latest->constant ? latest->constant
                                      : type_erase_symbols(analysis->context, settled->type)))
            continue;
        struct late_input late = {argument, first.first, latest->constant = type,
                                  frame->late_inputs};
        if (!(frame->late_inputs = arena_copy(&analysis->arena, &late, 1, sizeof late)))
            return false;
    }
    return true;
}

bool settle_scope(inf_analysis *analysis)
{
    const struct scope scope = *innermost(analysis);
    bool settled = wake_waiting(analysis, scope.first_waiting);
    struct map forms = {0};
    for (uint32_t i = scope.first_run; settled && i < analysis->runs.count; i++)
        settled = settle_run(analysis, analysis->runs.items[i], &forms);
    map_release(analysis->heap, &forms);
    for (uint32_t i = scope.first_run;
         settled && scope.has_check && analysis->scopes.count == 1 && i < analysis->runs.count;
         i++) {
        if (analysis->runs.items[i].frame->call)
            continue;
        settled = note_late_inputs(analysis, analysis->runs.items[i]);
        break;
    }
    analysis->waiting.count = scope.first_waiting;
    analysis->runs.count = scope.first_run;
    return settled;
}

bool pass_check(inf_analysis *analysis)
{
    if (!analysis->options.for_refining)
        return true;
    analysis->checks++;
    analysis->scopes.items[analysis->scopes.count - 1].has_check = true;
    return settle_scope(analysis);
}

bool pass_opaque_effect(inf_analysis *analysis)
{
    return analysis->has_unknown_types || pass_check(analysis);
}

bool close_scope(inf_analysis *analysis)
{
    struct solving *solving = &analysis->solving;
    if (!settle_scope(analysis))
        return false;
    const struct scope scope = analysis->scopes.items[--analysis->scopes.count];
    while (analysis->changes.count > scope.first_change) {
        const struct change *change = &analysis->changes.items[--analysis->changes.count];
        change->knowledge->fact = change->old_fact;
    }
    analysis->scope_records.items[scope.serial] =
        (struct scope_record){.last_epoch = solving->epoch};
    solver_leave(solving->solver, scope.mark);
    solving->epoch = scope.epoch;
    solving->assertions_may_fail = scope.is_conditional;
    analysis->reach = scope.reach;
    set_silent(analysis, scope.is_silent);

    struct variable_run closed = {scope.mark.variables + 1, solver_mark(solving->solver).variables};
    while (analysis->closed.count &&
           analysis->closed.items[analysis->closed.count - 1].first >= closed.first)
        analysis->closed.count--;
    if (closed.first <= closed.last && !VECTOR_PUSH(analysis->heap, &analysis->closed, closed))
        return false;
    return !scope.has_check || pass_check(analysis);
}

bool variable_is_closed(const inf_analysis *analysis, uint32_t variable)
{
    uint32_t low = 0, high = analysis->closed.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (analysis->closed.items[middle].last < variable)
            low = middle + 1;
        else
            high = middle;
    }
    return low < analysis->closed.count && analysis->closed.items[low].first <= variable;
}

bool define_value(inf_analysis *analysis, inf_value value, const struct fact *fact,
                  uint32_t outcome)
{
    struct frame *frame = analysis->frame;
    struct knowledge *knowledge = scene_knowledge(&frame->scene, value);
    if (!fact || !knowledge)
        return fact;
    *knowledge = (struct knowledge){fact->number, outcome};
    if (analysis->runs.count > innermost(analysis)->first_run) {
        struct value_run *run = &analysis->runs.items[analysis->runs.count - 1];
        if (run->frame == frame && run->first + run->count == value)
            return ++run->count;
    }
    return VECTOR_PUSH(analysis->heap, &analysis->runs, (struct value_run){frame, value, 1});
}

bool declare_value(inf_analysis *analysis, inf_value value)
{
    return define_value(analysis, value,
                        solving_declare(&analysis->solving, value_type(analysis->module, value)),
                        0);
}

const struct fact *current_fact(inf_analysis *analysis, inf_value value)
{
    struct solving *solving = &analysis->solving;
    const struct knowledge *knowledge = scene_knowledge(&analysis->frame->scene, value);
    if (!knowledge || !knowledge->fact)
        return solving_declare(solving, value_type(analysis->module, value));
    return fact_resolve(&solving->facts, solving->solver,
                        fact_numbered(&solving->facts, knowledge->fact));
}

bool narrow_value(inf_analysis *analysis, struct frame *frame, inf_value value,
                  const struct fact *fact)
{
    struct knowledge *knowledge = scene_knowledge(&frame->scene, value);
    if (!fact || !knowledge || !knowledge->fact || knowledge->fact == fact->number)
        return fact;
    if (!VECTOR_PUSH(analysis->heap, &analysis->changes,
                     (struct change){knowledge, knowledge->fact}))
        return false;
    knowledge->fact = fact->number;
    return true;
}

bool apply_narrowings(inf_analysis *analysis, const inf_op *op, const struct outcome *outcome)
{
    if (!outcome)
        return false;
    if (outcome->failed) {
        if (diagnostics_end_in_limit(&analysis->context->diagnostics, analysis->first_error))
            return false;
        analysis->doubts++;
        bool is_ruled_out =
            solving_excuses(&analysis->solving, outcome->assertion == ASSERTION_FAILS);
        analysis->needs_data |= analysis->has_dropped_data && !is_ruled_out &&
                                !analysis->is_silent && analysis->solving.assertions_may_fail;
        lower_reach(analysis, is_ruled_out ? REACH_NEVER : REACH_AFTER_ERROR);
    }
    for (uint32_t i = 0; i < outcome->narrowing_count; i++) {
        const struct narrowing *narrowing = &outcome->narrowings[i];
        inf_value value = narrowing->value ? narrowing->value : op->operands[narrowing->operand];
        if (!narrow_value(analysis, analysis->frame, value, narrowing->fact))
            return false;
    }
    return true;
}

static bool type_is_open(const inf_type *type)
{
    if (type->contents & CONTAINS_UNKNOWN || (type_is_shaped(type) && type->rank == UNRANKED))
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

const struct fact *fit_written(inf_analysis *analysis, const inf_op *op, uint32_t position,
                               const struct fact *given, const inf_type *written)
{
    inf_context *ctx = analysis->context;
    if (!given || given->type == written)
        return given;
    if (!(written->contents & CONTAINS_SYMBOLIC) && !written->encoding) {
        const inf_type *erased = type_erase_symbols(ctx, given->type);
        if (erased == written || (erased && type_refines(ctx, erased, written)))
            return given;
    }
    const struct fact *expected = solving_declare(&analysis->solving, written);
    const struct outcome *outcome =
        expected ? rule_pass(&analysis->solving, op, position, given, expected) : NULL;
    return apply_narrowings(analysis, op, outcome) ? outcome->results[0] : NULL;
}

struct attempt attempt_begin(const inf_analysis *analysis)
{
    return (struct attempt){diagnostics_mark(&analysis->context->diagnostics),
                            analysis->causes.count};
}

void attempt_discard(inf_analysis *analysis, const struct attempt *attempt)
{
    diagnostics_rewind(&analysis->context->diagnostics, &attempt->diagnostics);
    analysis->causes.count = attempt->cause_count;
}

void spend_budget(inf_analysis *analysis, const inf_op *op, const char *what)
{
    analysis->solving.is_past_budget = true;
    if (!analysis->first_loss.op)
        analysis->first_loss = (struct loss){op, what};
}
