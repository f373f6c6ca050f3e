/* present.c - putting sizes and facts in terms of the names that a user knows. */
#include "size_solver/state.h"

enum {
    BUDGET_BOUND_NAMES = 64, /* the latest are searched for an unnamed variable */
    BUDGET_ELIMINATIONS = 8,
    BUDGET_REQUIREMENTS = 32, /* more than this are not compared with each other */
};

/* `slope * variable == value`, from the binding of a named variable. */
struct inverse {
    inf_context *context;
    const struct atom *variable;
    inf_size slope, value;
    bool can_divide; /* the slope is never zero */
};

static struct term atom_term(const inf_context *ctx, const struct atom *atom)
{
    return polynomial_of(ctx, atom->size).terms[0];
}

static inf_size name_of(struct solver *solver, uint32_t number)
{
    return size_named(solver->context, variable_numbered(solver, number)->name);
}

static uint32_t first_bound_name(const struct solver *solver)
{
    uint32_t count = solver->bound_names.count;
    return count > BUDGET_BOUND_NAMES ? count - BUDGET_BOUND_NAMES : 0;
}

static bool is_bound_name(const struct solver *solver, uint32_t number)
{
    return number <= solver->variables.count && variable_numbered(solver, number)->name &&
           variable_is_bound(variable_numbered(solver, number));
}

/* Solves the binding of the variable `named` for the variable `unnamed`. */
static bool invert(struct solver *solver, uint32_t named, uint32_t unnamed, struct inverse *inverse)
{
    inf_context *ctx = solver->context;
    const struct atom *variable = size_as_atom(ctx, variable_numbered(solver, unnamed)->size);
    inf_size rest = expand(solver, variable_numbered(solver, named)->size);
    if (!size_contains(ctx, rest, variable))
        return false;
    inf_size slope = size_take_multiples(ctx, &rest, atom_term(ctx, variable));
    struct range range = quick_range(solver, slope);
    *inverse =
        (struct inverse){ctx, variable, slope, size_subtract(ctx, name_of(solver, named), rest),
                         range.low > 0 || range.high < 0};
    return !size_contains(ctx, rest, variable) && !size_contains(ctx, slope, variable);
}

static inf_size eliminate(struct inverse *inverse, inf_size size);

static inf_size eliminate_in_atom(void *user, const struct atom *atom)
{
    struct inverse *inverse = user;
    if (atom == inverse->variable)
        return inverse->can_divide ? size_floordiv(inverse->context, inverse->value, inverse->slope)
                                   : INF_DYNAMIC;
    if (atom_is_leaf(atom))
        return atom->size;
    return size_apply(inverse->context, atom->kind, eliminate(inverse, atom->left),
                      eliminate(inverse, atom->right));
}

/* Replaces whole multiples of `slope * variable`, and divides only for what is left. */
static inf_size eliminate(struct inverse *inverse, inf_size size)
{
    inf_context *ctx = inverse->context;
    if (!size_contains(ctx, size, inverse->variable))
        return size;
    inf_size rest = size;
    inf_size slope = size_take_multiples(ctx, &rest, atom_term(ctx, inverse->variable));
    inf_size multiple = size_divide_exactly(ctx, slope, inverse->slope);
    if (multiple == 0 || multiple == INF_DYNAMIC)
        return size_map_atoms(ctx, size, eliminate_in_atom, inverse);
    return size_add(ctx, size_multiply(ctx, eliminate(inverse, multiple), inverse->value),
                    size_map_atoms(ctx, rest, eliminate_in_atom, inverse));
}

struct presenter {
    struct solver *solver;
    bool may_scale; /* all that matters of the size is whether it is zero */
    inf_size size;
    uint32_t used_count;
    uint32_t used[BUDGET_ELIMINATIONS]; /* named variables; each is inverted at most once */
};

static bool was_used(const struct presenter *presenter, uint32_t named)
{
    for (uint32_t i = 0; i < presenter->used_count; i++)
        if (presenter->used[i] == named)
            return true;
    return false;
}

/* Stops the visit when it has eliminated the variable. */
static bool try_to_eliminate(void *user, uint32_t number)
{
    struct presenter *presenter = user;
    struct solver *solver = presenter->solver;
    if (variable_numbered(solver, number)->name)
        return true;
    for (uint32_t i = first_bound_name(solver); i < solver->bound_names.count; i++) {
        uint32_t named = solver->bound_names.items[i];
        struct inverse inverse;
        if (!is_bound_name(solver, named) || was_used(presenter, named) ||
            !invert(solver, named, number, &inverse))
            continue;
        inf_size scale = presenter->may_scale && inverse.can_divide ? inverse.slope : 1;
        inf_size size = eliminate(&inverse, size_multiply(solver->context, presenter->size, scale));
        if (size != INF_DYNAMIC) {
            presenter->size = size;
            presenter->used[presenter->used_count++] = named;
            return false;
        }
    }
    return true;
}

static inf_size name_leaf(void *user, struct size_leaf leaf)
{
    return leaf.variable ? name_of(user, leaf.variable) : leaf.size;
}

/* The size has been expanded. */
static inf_size present(struct solver *solver, inf_size size, bool may_scale)
{
    struct presenter presenter = {.solver = solver, .may_scale = may_scale, .size = size};
    while (presenter.used_count < BUDGET_ELIMINATIONS &&
           !size_visit_variables(solver->context, presenter.size, try_to_eliminate, &presenter))
        continue;
    return size_substitute(solver->context, presenter.size, name_leaf, solver);
}

/* Sizes have no syntax for a condition, and spelling one in general takes a line. Where its operand
 * stays on one side of zero, a min or a max says the same. */
static inf_size spell_condition(void *user, const struct atom *atom)
{
    struct solver *solver = user;
    inf_context *ctx = solver->context;
    if (atom_is_leaf(atom))
        return atom->size;
    inf_size left = size_map_atoms(ctx, atom->left, spell_condition, solver);
    struct range range = atom_is_condition(atom) ? quick_range(solver, atom->left) : ANY_INTEGER;
    if (atom->kind == ATOM_ZERO && range.low >= 0)
        return size_max(ctx, size_subtract(ctx, 1, left), 0);
    if (atom_is_condition(atom) && range.high <= 0)
        return size_max(ctx, size_add(ctx, left, 1), 0);
    if (atom->kind == ATOM_NONNEGATIVE && range.low >= -1)
        return size_min(ctx, size_add(ctx, left, 1), 1);
    return size_apply(ctx, atom->kind, left,
                      size_map_atoms(ctx, atom->right, spell_condition, solver));
}

static inf_size spell_conditions(struct solver *solver, inf_size size)
{
    bool has_any = polynomial_of(solver->context, size).kinds & CONDITION_KINDS;
    return has_any ? size_map_atoms(solver->context, size, spell_condition, solver) : size;
}

/* A requirement is a formula of comparisons, and only those inside them need spelling. */
static inf_size spell_operand(void *solver, const struct atom *atom)
{
    return atom_is_condition(atom) ? size_apply(((struct solver *)solver)->context, atom->kind,
                                                spell_conditions(solver, atom->left), 0)
                                   : atom->size;
}

inf_size solver_present(struct solver *solver, inf_size size)
{
    size = spell_conditions(solver, solver_resolve(solver, size));
    return size_is_symbolic(size) ? present(solver, size, false) : size;
}

inf_size solver_presenter(void *solver, inf_size size)
{
    return solver_present(solver, size);
}

struct requirements {
    struct solver *solver;
    VECTOR(inf_size) conditions; /* 1 where one has been left out */
    struct map listed;
    struct map variables; /* the number of the variable, by its name */
    struct solver *judge; /* knows only the ranges that the named variables were made with */
    struct map stand_ins; /* the judge's variables, by name */
    uint32_t named;       /* whose binding is being listed */
};

static bool note_name(void *user, uint32_t number)
{
    struct requirements *requirements = user;
    const struct name *name = variable_numbered(requirements->solver, number)->name;
    return !name || map_put_number(requirements->solver->heap, &requirements->variables,
                                   pointer_key(name), number);
}

static void list_condition(struct requirements *requirements, inf_size condition)
{
    struct heap *heap = requirements->solver->heap;
    if (size_is_symbolic(condition) &&
        !map_get(&requirements->listed, (uint64_t)condition).number &&
        map_put_number(heap, &requirements->listed, (uint64_t)condition, 1))
        (void)VECTOR_PUSH(heap, &requirements->conditions, condition);
}

static void list_presented(struct requirements *requirements, inf_size condition)
{
    size_visit_variables(requirements->solver->context, condition, note_name, requirements);
    condition = size_map_atoms(requirements->solver->context, condition, spell_operand,
                               requirements->solver);
    list_condition(requirements, present(requirements->solver, condition, false));
}

static void list_range(struct requirements *requirements, inf_size size, struct range range)
{
    inf_context *ctx = requirements->solver->context;
    if (range.low != -INFINITE_BOUND)
        list_presented(requirements, size_at_least(ctx, size, range.low));
    if (range.high != INFINITE_BOUND)
        list_presented(requirements, size_at_least(ctx, range.high, size));
}

/* What it takes for an unnamed variable in the binding to have a value, and one in its range. */
static bool list_existence(void *user, uint32_t number)
{
    struct requirements *requirements = user;
    struct solver *solver = requirements->solver;
    const struct variable *variable = variable_numbered(solver, number);
    struct inverse inverse;
    if (variable->name || !invert(solver, requirements->named, number, &inverse))
        return true;
    if (inverse.can_divide) {
        inf_size rest = size_mod(solver->context, inverse.value, inverse.slope);
        list_presented(requirements, size_equal(solver->context, rest, 0));
    }
    list_range(requirements, variable->size, variable->range);
    return true;
}

static void list_binding(struct requirements *requirements, uint32_t number)
{
    struct solver *solver = requirements->solver;
    inf_context *ctx = solver->context;
    inf_size name = name_of(solver, number);
    inf_size value = expand(solver, variable_numbered(solver, number)->size);
    inf_size difference = present(solver, size_subtract(ctx, name, value), true);
    note_name(requirements, number);
    size_visit_variables(ctx, value, note_name, requirements);
    list_condition(requirements, size_equal(ctx, difference, 0));
    if (size_is_symbolic(difference))
        return;
    requirements->named = number;
    size_visit_variables(ctx, value, list_existence, requirements);
    list_range(requirements, name, quick_range(solver, value));
}

static void list_change(struct requirements *requirements, uint32_t position)
{
    struct solver *solver = requirements->solver;
    const struct change *change = change_numbered(solver, position);
    if (change->kind == CHANGE_RETIRE)
        return;
    const struct variable *variable = variable_numbered(solver, change->variable);
    if (change->kind == CHANGE_FACT) {
        const struct stored_fact *fact = &solver->facts.items[change->fact];
        if (!fact->retired && fact->relation == IS_BROADCAST)
            list_presented(requirements, broadcast_condition(solver->context, &fact->broadcast));
        else if (!fact->retired)
            list_presented(requirements, fact->is_clause ? resolve_literals(solver, fact->condition)
                                                         : expand(solver, fact->condition));
    } else if (variable_is_bound(variable)) {
        if (variable->name && position == variable->binding_change)
            list_binding(requirements, change->variable);
    } else if (position == variable->low_change) {
        list_range(requirements, variable->size,
                   (struct range){variable->range.low, INFINITE_BOUND});
    } else if (position == variable->high_change) {
        list_range(requirements, variable->size,
                   (struct range){-INFINITE_BOUND, variable->range.high});
    }
}

static inf_size stand_in(void *user, struct size_leaf leaf)
{
    struct requirements *requirements = user;
    uint64_t key = pointer_key(leaf.name);
    union map_value *entry = map_entry(requirements->solver->heap, &requirements->stand_ins, key);
    if (!entry)
        return INF_DYNAMIC;
    if (!entry->number) {
        uint32_t number = (uint32_t)map_get(&requirements->variables, key).number;
        struct range range =
            number ? variable_numbered(requirements->solver, number)->declared : ANY_INTEGER;
        entry->number = (uint64_t)solver_variable(requirements->judge, range);
    }
    return (inf_size)entry->number;
}

static inf_size for_judge(struct requirements *requirements, uint32_t index)
{
    return size_substitute(requirements->solver->context, requirements->conditions.items[index],
                           stand_in, requirements);
}

static bool is_implied(struct requirements *requirements, uint32_t index)
{
    struct solver *judge = requirements->judge;
    struct solver_mark mark = solver_mark(judge);
    uint32_t count = requirements->conditions.count;
    for (uint32_t i = 0; count <= BUDGET_REQUIREMENTS && i < count; i++)
        if (i != index)
            solver_assume(judge, for_judge(requirements, i), 0);
    bool implied = solver_decide(judge, for_judge(requirements, index)) == 1;
    solver_leave(judge, mark);
    return implied;
}

/* Where either of two could go, an equation stays, and then the earlier one. */
static void drop_implied(struct requirements *requirements)
{
    for (int equations = 0; equations < 2; equations++) {
        for (uint32_t i = requirements->conditions.count; i-- > 0;) {
            inf_size *condition = &requirements->conditions.items[i];
            const struct atom *atom = size_as_atom(requirements->solver->context, *condition);
            if ((atom && atom->kind == ATOM_ZERO) == equations && is_implied(requirements, i))
                *condition = 1;
        }
    }
}

void solver_requirements(struct solver *solver, struct solver_mark mark, condition_visitor *visit,
                         void *user)
{
    struct requirements requirements = {.solver = solver};
    for (uint32_t i = first_bound_name(solver); i < solver->bound_names.count; i++) {
        uint32_t number = solver->bound_names.items[i];
        if (!is_bound_name(solver, number))
            continue;
        note_name(&requirements, number);
        if (variable_numbered(solver, number)->binding_change <= mark.trail &&
            expansion_change(solver, number) > mark.trail)
            list_binding(&requirements, number);
    }
    for (uint32_t position = mark.trail + 1; position <= solver->trail.count; position++)
        list_change(&requirements, position);
    if (requirements.conditions.count &&
        (requirements.judge = solver_create(solver->context, UINT32_MAX)))
        drop_implied(&requirements);
    for (uint32_t i = 0; i < requirements.conditions.count; i++)
        if (requirements.conditions.items[i] != 1)
            visit(user, requirements.conditions.items[i]);
    solver_destroy(requirements.judge);
    VECTOR_RELEASE(solver->heap, &requirements.conditions);
    map_release(solver->heap, &requirements.listed);
    map_release(solver->heap, &requirements.variables);
    map_release(solver->heap, &requirements.stand_ins);
}
