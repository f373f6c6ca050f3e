/* solver.c - variables, the trail of changes, and the reasons that it holds. */
#include "size_solver/state.h"

struct solver *solver_create(inf_context *ctx, uint64_t most_variables)
{
    struct solver *solver = heap_zeroed(&ctx->heap, 1, sizeof(*solver));
    if (solver) {
        solver->context = ctx;
        solver->heap = &ctx->heap;
        solver->most_variables = most_variables;
    }
    return solver;
}

void solver_destroy(struct solver *solver)
{
    if (!solver)
        return;
    VECTOR_RELEASE(solver->heap, &solver->variables);
    VECTOR_RELEASE(solver->heap, &solver->trail);
    VECTOR_RELEASE(solver->heap, &solver->facts);
    VECTOR_RELEASE(solver->heap, &solver->touches);
    VECTOR_RELEASE(solver->heap, &solver->bound_names);
    VECTOR_RELEASE(solver->heap, &solver->stack);
    map_release(solver->heap, &solver->fact_positions);
    map_release(solver->heap, &solver->broadcasts);
    heap_free(solver->heap, solver);
}

inf_size solver_variable(struct solver *solver, struct range range)
{
    uint32_t number = solver->variables.count + 1;
    if (number > solver->most_variables) {
        solver->lacked_variables = true;
        return INF_DYNAMIC;
    }
    inf_size size = size_variable(solver->context, number);
    /* There is at most one touch for each variable, so that undoing never has to allocate. */
    if (size == INF_DYNAMIC || !VECTOR_RESERVE(solver->heap, &solver->variables, 1) ||
        !VECTOR_RESERVE(solver->heap, &solver->touches, number + 1))
        return INF_DYNAMIC;
    range = clamp_range(range);
    solver->variables.items[solver->variables.count++] = (struct variable){
        .size = size,
        .binding = range.low == range.high ? range.low : INF_DYNAMIC,
        .declared = range,
        .range = range,
    };
    return size;
}

bool solver_lacked_variables(const struct solver *solver)
{
    return solver->lacked_variables;
}

/* Touches ascend in both variable and time. A case leaves none, as it is always undone. */
static void touch(struct solver *solver, uint32_t variable)
{
    solver->clock++;
    solver->epoch++;
    if (solver->supposing)
        return;
    uint32_t count = solver->touches.count;
    while (count && solver->touches.items[count - 1].variable >= variable)
        count--;
    solver->touches.items[count] = (struct touch){solver->clock, variable};
    solver->touches.count = count + 1;
}

bool changed_since(const struct solver *solver, uint64_t time, uint32_t newest)
{
    uint32_t low = 0, high = solver->touches.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (solver->touches.items[middle].variable <= newest)
            low = middle + 1;
        else
            high = middle;
    }
    return low && solver->touches.items[low - 1].time > time;
}

static uint32_t *latest_change(struct variable *variable, enum change_kind kind)
{
    switch (kind) {
    case CHANGE_BINDING:
        return &variable->binding_change;
    case CHANGE_LOW:
        return &variable->low_change;
    case CHANGE_HIGH:
        return &variable->high_change;
    default:
        return &variable->fact_change;
    }
}

struct change *record_change(struct solver *solver, enum change_kind kind, uint32_t variable)
{
    if (!VECTOR_RESERVE(solver->heap, &solver->trail, 1))
        return NULL;
    struct change *change = &solver->trail.items[solver->trail.count++];
    *change = (struct change){.kind = kind,
                              .variable = variable,
                              .variable_count = solver->variables.count,
                              .cause = solver->cause};
    if (kind != CHANGE_RETIRE) {
        uint32_t *latest = latest_change(variable_numbered(solver, variable), kind);
        change->previous_change = *latest;
        *latest = solver->trail.count;
        touch(solver, variable);
        change->time = solver->clock;
    }
    return change;
}

static void undo(struct solver *solver, const struct change *change)
{
    if (change->kind == CHANGE_RETIRE) {
        solver->facts.items[change->fact].retired = false;
        return;
    }
    struct variable *variable = variable_numbered(solver, change->variable);
    *latest_change(variable, change->kind) = change->previous_change;
    touch(solver, change->variable);
    if (change->kind == CHANGE_LOW) {
        variable->range.low = change->old_bound;
    } else if (change->kind == CHANGE_HIGH) {
        variable->range.high = change->old_bound;
    } else if (change->kind == CHANGE_FACT) {
        solver->facts.count = change->fact;
    } else {
        uint32_t names = solver->bound_names.count;
        variable->binding = INF_DYNAMIC;
        variable->shortcut_change = 0;
        if (names && solver->bound_names.items[names - 1] == change->variable)
            solver->bound_names.count--;
    }
}

struct solver_mark solver_mark(const struct solver *solver)
{
    return (struct solver_mark){solver->trail.count, solver->variables.count};
}

void solver_leave(struct solver *solver, struct solver_mark mark)
{
    while (solver->trail.count > mark.trail)
        undo(solver, &solver->trail.items[--solver->trail.count]);
}

void solver_rewind(struct solver *solver, struct solver_mark mark)
{
    solver_leave(solver, mark);
    if (mark.variables < solver->variables.count) {
        touch(solver, mark.variables + 1);
        solver->variables.count = mark.variables;
    }
}

bool solver_learned_since(const struct solver *solver, struct solver_mark mark)
{
    for (uint32_t i = mark.trail; i < solver->trail.count; i++) {
        const struct change *change = &solver->trail.items[i];
        if (change->kind != CHANGE_RETIRE && change->variable <= mark.variables)
            return true;
    }
    return false;
}

void move_bound(struct solver *solver, uint32_t number, enum change_kind kind, int64_t value)
{
    struct change *change = record_change(solver, kind, number);
    struct range *range = &variable_numbered(solver, number)->range;
    int64_t *bound = kind == CHANGE_HIGH ? &range->high : &range->low;
    if (change) {
        change->old_bound = *bound;
        *bound = value;
    }
}

static bool is_untouched(void *solver, uint32_t number)
{
    const struct variable *variable = variable_numbered(solver, number);
    return !(variable->binding_change | variable->low_change | variable->high_change |
             variable->fact_change);
}

bool solver_is_untouched(const struct solver *solver, inf_size size)
{
    return size_visit_variables(solver->context, size, is_untouched, (void *)solver);
}

static bool is_data(void *solver, uint32_t number)
{
    const struct variable *variable = variable_numbered(solver, number);
    return !variable->name && variable->declared.low < 0;
}

bool solver_is_data(const struct solver *solver, inf_size size)
{
    return size_visit_variables(solver->context, size, is_data, (void *)solver);
}

struct fact_walk facts_of(const struct solver *solver, uint32_t variable)
{
    return (struct fact_walk){variable ? variable_numbered(solver, variable)->fact_change : 0,
                              BUDGET_FACTS};
}

struct stored_fact *next_fact(const struct solver *solver, struct fact_walk *walk)
{
    while (walk->next_change && walk->remaining) {
        const struct change *change = change_numbered(solver, walk->next_change);
        walk->next_change = change->previous_change;
        walk->remaining--;
        if (!solver->facts.items[change->fact].retired)
            return &solver->facts.items[change->fact];
    }
    return NULL;
}

struct explanation {
    struct solver *solver;
    reason_visitor *visit;
    void *user;
    struct map seen_variables, seen_reasons;
    VECTOR(uint32_t) queue;
};

static bool is_first_visit(struct heap *heap, struct map *seen, uint32_t key)
{
    union map_value *visits = map_entry(heap, seen, key);
    return visits && visits->number++ == 0;
}

static bool queue_variable(void *user, uint32_t number)
{
    struct explanation *explanation = user;
    struct heap *heap = explanation->solver->heap;
    return number > explanation->solver->variables.count ||
           !is_first_visit(heap, &explanation->seen_variables, number) ||
           VECTOR_PUSH(heap, &explanation->queue, number);
}

static void explain_cause(struct explanation *explanation, struct cause cause)
{
    struct solver *solver = explanation->solver;
    if (cause.reason && is_first_visit(solver->heap, &explanation->seen_reasons, cause.reason))
        explanation->visit(explanation->user, cause.reason);
    size_visit_variables(solver->context, cause.left, queue_variable, explanation);
    size_visit_variables(solver->context, cause.right, queue_variable, explanation);
}

static void explain_change(struct explanation *explanation, uint32_t position)
{
    if (position)
        explain_cause(explanation, change_numbered(explanation->solver, position)->cause);
}

static void explain_variable(struct explanation *explanation, uint32_t number, bool bounds)
{
    struct solver *solver = explanation->solver;
    struct variable variable = *variable_numbered(solver, number);
    explain_change(explanation, variable.binding_change);
    size_visit_variables(solver->context, variable.binding, queue_variable, explanation);
    if (bounds || variable.range.low == variable.range.high) {
        explain_change(explanation, variable.low_change);
        explain_change(explanation, variable.high_change);
    }
    struct fact_walk walk = facts_of(solver, number);
    for (const struct stored_fact *fact; bounds && (fact = next_fact(solver, &walk));)
        explain_cause(explanation, fact->cause);
}

void solver_explain(struct solver *solver, inf_size size, bool bounds, reason_visitor *visit,
                    void *user)
{
    struct explanation explanation = {.solver = solver, .visit = visit, .user = user};
    size_visit_variables(solver->context, size, queue_variable, &explanation);
    for (uint32_t i = 0; i < explanation.queue.count; i++)
        explain_variable(&explanation, explanation.queue.items[i], bounds);
    map_release(solver->heap, &explanation.seen_variables);
    map_release(solver->heap, &explanation.seen_reasons);
    VECTOR_RELEASE(solver->heap, &explanation.queue);
}

static bool is_named(void *user, uint32_t number)
{
    return variable_numbered(user, number)->name;
}

void note_bound_name(struct solver *solver, uint32_t number)
{
    const struct variable *variable = variable_numbered(solver, number);
    if (variable->name &&
        !size_visit_variables(solver->context, variable->binding, is_named, solver))
        (void)VECTOR_PUSH(solver->heap, &solver->bound_names, number);
}

bool solver_name(struct solver *solver, inf_size variable, const struct name *name)
{
    const struct atom *atom = size_as_atom(solver->context, variable);
    if (!atom || !atom->variable || atom->variable > solver->variables.count)
        return false;
    variable_numbered(solver, atom->variable)->name = name;
    note_bound_name(solver, atom->variable);
    return !solver->heap->exhausted;
}
