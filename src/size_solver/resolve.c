/* resolve.c - applying bindings, and remembering what sizes resolve to. */
#include "size_solver/state.h"

/* What a bound variable stands for, and the latest change that this rests on. */
struct expansion {
    inf_size size;
    uint32_t change;
};

static struct expansion current_expansion(const struct solver *solver, uint32_t number)
{
    const struct variable *variable = variable_numbered(solver, number);
    uint32_t position = variable->shortcut_change;
    if (position && position <= solver->trail.count &&
        change_numbered(solver, position)->time == variable->shortcut_time)
        return (struct expansion){variable->shortcut, position};
    return (struct expansion){variable->binding, variable->binding_change};
}

static bool is_free(void *user, uint32_t number)
{
    return !variable_is_bound(variable_numbered(user, number));
}

bool is_expanded(struct solver *solver, inf_size size)
{
    return !size_is_symbolic(size) || size_visit_variables(solver->context, size, is_free, solver);
}

static bool push_if_stale(void *user, uint32_t number)
{
    struct solver *solver = user;
    return is_free(solver, number) || is_expanded(solver, current_expansion(solver, number).size) ||
           VECTOR_PUSH(solver->heap, &solver->stack, number);
}

struct expander {
    struct solver *solver;
    uint32_t latest_change;
};

static inf_size expand_leaf(void *user, struct size_leaf leaf)
{
    struct expander *expander = user;
    if (!leaf.variable || is_free(expander->solver, leaf.variable))
        return leaf.size;
    struct expansion expansion = current_expansion(expander->solver, leaf.variable);
    if (expansion.change > expander->latest_change)
        expander->latest_change = expansion.change;
    return expansion.size;
}

/* Gives a shortcut to each variable that `size` leads to. Chains may be as long as the input, so
 * the stack is explicit. */
static bool compress_paths(struct solver *solver, inf_size size)
{
    inf_context *ctx = solver->context;
    solver->stack.count = 0;
    if (!size_visit_variables(ctx, size, push_if_stale, solver))
        return false;
    while (solver->stack.count) {
        uint32_t count = solver->stack.count, number = solver->stack.items[count - 1];
        struct expansion old = current_expansion(solver, number);
        if (!size_visit_variables(ctx, old.size, push_if_stale, solver))
            return false;
        if (solver->stack.count > count)
            continue;
        struct expander expander = {solver, old.change};
        struct variable *variable = variable_numbered(solver, number);
        variable->shortcut = size_substitute(ctx, old.size, expand_leaf, &expander);
        variable->shortcut_change = expander.latest_change;
        variable->shortcut_time = change_numbered(solver, expander.latest_change)->time;
        solver->stack.count--;
    }
    return true;
}

inf_size expand(struct solver *solver, inf_size size)
{
    if (is_expanded(solver, size))
        return size;
    if (!compress_paths(solver, size))
        return INF_DYNAMIC;
    const struct atom *atom = size_as_atom(solver->context, size);
    if (atom && atom->variable)
        return current_expansion(solver, atom->variable).size;
    return size_substitute(solver->context, size, expand_leaf, &(struct expander){solver, 0});
}

inf_size reduce(struct solver *solver, inf_size size)
{
    inf_size expanded = expand(solver, size);
    consult(solver, size_newest_variable(solver->context, size));
    consult(solver, size_newest_variable(solver->context, expanded));
    return simplify(solver, expanded);
}

uint32_t expansion_change(struct solver *solver, uint32_t number)
{
    compress_paths(solver, variable_numbered(solver, number)->size);
    return current_expansion(solver, number).change;
}

static bool still_holds(const struct solver *solver, const struct resolved *slot)
{
    if (slot->time == solver->clock || !changed_since(solver, slot->time, slot->newest))
        return true;
    return size_is_constant(slot->result) && slot->change && slot->change <= solver->trail.count &&
           change_numbered(solver, slot->change)->time == slot->change_time;
}

static inf_size simplify_and_remember(struct solver *solver, inf_size size)
{
    struct resolved *slot = &solver->resolved[(uint64_t)size % RESOLVED_SLOTS];
    if (slot->size == size && still_holds(solver, slot)) {
        slot->time = solver->clock;
        return slot->result;
    }
    refuel(solver);
    solver->newest_consulted = size_newest_variable(solver->context, size);
    inf_size result = simplify_by_cases(solver, simplify(solver, size));
    if (result == INF_DYNAMIC)
        result = size;
    uint32_t change = solver->trail.count;
    uint64_t change_time = change ? change_numbered(solver, change)->time : 0;

    /* A variable that no change on the trail has met could be taken back, and made anew. */
    *slot = (struct resolved){size,
                              result,
                              solver->clock,
                              change_time,
                              solver->newest_consulted,
                              change_time && solver->newest_consulted <=
                                                 change_numbered(solver, change)->variable_count
                                  ? change
                                  : 0};
    return result;
}

inf_size solver_resolve(struct solver *solver, inf_size size)
{
    if (!size_is_symbolic(size))
        return size;
    uint32_t newest = size_newest_variable(solver->context, size);
    if (newest > solver->variables.count)
        return INF_DYNAMIC;
    if (newest && variable_numbered(solver, newest)->size == size) {
        inf_size binding = variable_numbered(solver, newest)->binding;
        if (!size_is_symbolic(binding))
            return binding == INF_DYNAMIC ? size : binding;
    }
    size = expand(solver, size);
    struct polynomial polynomial = polynomial_of(solver->context, size);
    if (polynomial.weight <= 1)
        return size;

    /* A condition and its negation are one question. */
    const struct atom *atom =
        polynomial.count == 1 ? term_atom(solver->context, polynomial.terms) : NULL;
    if (!atom || atom->size == size || !atom_is_condition(atom))
        return simplify_and_remember(solver, size);
    inf_size value = simplify_and_remember(solver, atom->size);
    return value == atom->size ? size
                               : size_add_scaled(solver->context, polynomial.constant, value,
                                                 polynomial.terms->coefficient);
}

struct version {
    const struct solver *solver;
    uint32_t change;
};

static bool note_changes(void *user, uint32_t number)
{
    struct version *version = user;
    const struct variable *variable = variable_numbered(version->solver, number);
    uint32_t changes[] = {variable->low_change, variable->high_change,
                          variable_bearing(version->solver, number) ? variable->fact_change : 0};
    for (size_t i = 0; i < COUNT_OF(changes); i++)
        version->change = changes[i] > version->change ? changes[i] : version->change;
    return true;
}

uint64_t solver_version(struct solver *solver, inf_size size)
{
    if (size_newest_variable(solver->context, size) > solver->variables.count)
        return 0;
    struct version version = {solver, 0};
    size = expand(solver, size);
    size_visit_variables(solver->context, size, note_changes, &version);
    return hash_word((uint64_t)size,
                     version.change ? change_numbered(solver, version.change)->time : 0);
}

static struct range public_range(struct range range)
{
    return (struct range){range.low == -INFINITE_BOUND ? INT64_MIN : range.low, range.high};
}

struct range solver_interval(struct solver *solver, inf_size size)
{
    if (!size_is_symbolic(size))
        return size == INF_DYNAMIC ? ANY_INTEGER : (struct range){size, size};
    return public_range(quick_range(solver, size));
}

bool solver_proves_at_least(struct solver *solver, inf_size size, int64_t bound)
{
    size = solver_resolve(solver, size);
    if (!size_is_symbolic(size))
        return size != INF_DYNAMIC && size >= bound;
    refuel(solver);
    return proves_at_least(solver, size, bound);
}

struct range solver_range(struct solver *solver, inf_size size)
{
    size = solver_resolve(solver, size);
    if (!size_is_symbolic(size))
        return size == INF_DYNAMIC ? ANY_INTEGER : (struct range){size, size};
    uint32_t newest = size_newest_variable(solver->context, size);
    const struct variable *variable = newest ? variable_numbered(solver, newest) : NULL;
    if (variable && variable->size == size && !variable_is_related(solver, newest) &&
        variable->range.low > -INFINITE_BOUND)
        return variable->range;
    refuel(solver);
    return public_range(best_range(solver, size));
}
