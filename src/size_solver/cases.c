/* cases.c - removing conditions from a size by supposing each to hold, and then not to. */
#include "size_solver/state.h"

/* How many conditions may be supposed at once. */
enum { BUDGET_CASES = 8 };

#define EXTREMUM_KINDS (KIND_BIT(ATOM_MIN) | KIND_BIT(ATOM_MAX))

static bool has_conditions(const inf_context *ctx, inf_size size)
{
    return polynomial_of(ctx, size).kinds & CONDITION_KINDS;
}

/* An atom of these kinds in `size` with none inside it, or NULL. */
static const struct atom *innermost(const inf_context *ctx, inf_size size, unsigned kinds)
{
    struct polynomial polynomial = polynomial_of(ctx, size);
    for (uint32_t i = polynomial.kinds & kinds ? polynomial.count : 0; i-- > 0;) {
        for (uint32_t j = term_degree(&polynomial.terms[i]); j-- > 0;) {
            const struct atom *atom = atom_numbered(ctx, polynomial.terms[i].factors[j]);
            const struct atom *inner = innermost(ctx, atom->left, kinds);
            if (inner || (inner = innermost(ctx, atom->right, kinds)))
                return inner;
            if (KIND_BIT(atom->kind) & kinds)
                return atom;
        }
    }
    return NULL;
}

static bool occurs_in_divisor(const inf_context *ctx, inf_size size, const struct atom *condition)
{
    struct polynomial polynomial = polynomial_of(ctx, size);
    for (uint32_t i = 0; i < polynomial.count; i++) {
        for (uint32_t j = term_degree(&polynomial.terms[i]); j-- > 0;) {
            const struct atom *atom = atom_numbered(ctx, polynomial.terms[i].factors[j]);
            bool divides = atom->kind == ATOM_FLOORDIV || atom->kind == ATOM_MOD;
            if ((divides ? size_contains : occurs_in_divisor)(ctx, atom->right, condition) ||
                occurs_in_divisor(ctx, atom->left, condition))
                return true;
        }
    }
    return false;
}

/* False if the case is impossible. It must be closed either way. */
static bool open_case(struct solver *solver, inf_size condition, bool holds)
{
    solver->supposing++;
    return assume(solver, holds ? condition : size_not(solver->context, condition));
}

static void close_case(struct solver *solver, struct solver_mark mark)
{
    solver_leave(solver, mark);
    solver->supposing--;
}

static struct range range_in_case(struct solver *solver, inf_size size,
                                  const struct atom *condition, bool holds)
{
    struct solver_mark mark = solver_mark(solver);
    open_case(solver, condition->size, holds);
    struct range range = best_range(solver, reduce(solver, size));
    close_case(solver, mark);
    return range;
}

/* `condition ? yes : no`, without the condition if one expression serves for both cases. */
static inf_size merge_cases(struct solver *solver, const struct atom *condition, inf_size yes,
                            inf_size no)
{
    inf_context *ctx = solver->context;
    inf_size difference = size_subtract(ctx, yes, no);
    if (size_is_symbolic(difference)) {
        struct range inside = range_in_case(solver, difference, condition, true);
        if (inside.low == 0 && inside.high == 0)
            return no;
        struct range outside = range_in_case(solver, difference, condition, false);
        if (outside.low == 0 && outside.high == 0)
            return yes;
        if (!has_conditions(ctx, difference) && inside.low >= 0 && outside.high <= 0)
            return size_max(ctx, yes, no);
        if (!has_conditions(ctx, difference) && inside.high <= 0 && outside.low >= 0)
            return size_min(ctx, yes, no);
    }
    return size_add(ctx, no, size_multiply(ctx, condition->size, difference));
}

static inf_size split_cases(struct solver *solver, inf_size size)
{
    const struct atom *condition = innermost(solver->context, size, CONDITION_KINDS);
    if (!condition || solver->supposing == BUDGET_CASES || !spend_fuel(solver))
        return size;
    /* Every divisor is taken to be nonzero, and the divisor of one case may be zero in the other.
     */
    if (occurs_in_divisor(solver->context, size, condition))
        return size;
    struct solver_mark mark = solver_mark(solver);
    inf_size values[2] = {size, size};
    bool possible[2];
    for (int holds = 0; holds < 2; holds++) {
        possible[holds] = open_case(solver, condition->size, holds);
        if (possible[holds])
            values[holds] =
                split_cases(solver, size_replace_atom(solver->context, size, condition, holds));
        close_case(solver, mark);
    }
    if (!possible[0] || !possible[1])
        return values[possible[1]];
    return merge_cases(solver, condition, values[1], values[0]);
}

/* The constant that `size` is whichever operand each min and max takes, or else INF_DYNAMIC. */
static inf_size split_extrema(struct solver *solver, inf_size size)
{
    inf_context *ctx = solver->context;
    const struct atom *atom = innermost(ctx, size, EXTREMUM_KINDS);
    if (!atom || solver->supposing == BUDGET_CASES || !spend_fuel(solver))
        return size_is_constant(size) ? size : INF_DYNAMIC;
    struct solver_mark mark = solver_mark(solver);
    inf_size common = INF_DYNAMIC;
    for (int holds = 0; holds < 2; holds++) {
        inf_size taken = holds == (atom->kind == ATOM_MAX) ? atom->left : atom->right;
        inf_size value = common;
        bool possible = open_case(solver, size_at_least(ctx, atom->left, atom->right), holds);
        if (possible)
            value =
                split_extrema(solver, reduce(solver, size_replace_atom(ctx, size, atom, taken)));
        close_case(solver, mark);
        if (possible && (value == INF_DYNAMIC || (common != INF_DYNAMIC && value != common)))
            return INF_DYNAMIC;
        common = value;
    }
    return common;
}

inf_size simplify_by_cases(struct solver *solver, inf_size size)
{
    inf_context *ctx = solver->context;
    struct polynomial polynomial = polynomial_of(ctx, size);
    if (!has_conditions(ctx, size) ||
        (polynomial.is_clause && !literals_may_interact(ctx, polynomial)))
        return size;
    const struct atom *only = polynomial.count == 1 ? term_atom(ctx, polynomial.terms) : NULL;
    if (only == innermost(ctx, size, CONDITION_KINDS)) {
        /* Bounding tries each operand too. A case adds only what it says of the rest of the size.
         */
        inf_size decided = polynomial.kinds & EXTREMUM_KINDS && polynomial.repeats
                               ? split_extrema(solver, size)
                               : size;
        return decided == INF_DYNAMIC ? size : decided;
    }
    inf_size result = simplify(solver, split_cases(solver, size));
    bool is_simpler =
        !has_conditions(ctx, result) || polynomial_of(ctx, result).weight < polynomial.weight;
    return result != INF_DYNAMIC && is_simpler ? result : size;
}

/* `size`, or a simpler one that equals it wherever the condition holds. */
static inf_size simpler_where(struct solver *solver, inf_size condition, inf_size size)
{
    struct solver_mark mark = solver_mark(solver);
    refuel(solver);
    inf_size inside = open_case(solver, condition, true) ? reduce(solver, size) : size;
    close_case(solver, mark);
    bool is_simpler = inside != INF_DYNAMIC && polynomial_of(solver->context, inside).weight <
                                                   polynomial_of(solver->context, size).weight;
    return is_simpler ? inside : size;
}

inf_size solver_select(struct solver *solver, inf_size condition, inf_size a, inf_size b)
{
    inf_context *ctx = solver->context;
    condition = solver_resolve(solver, condition);
    a = solver_resolve(solver, a);
    b = solver_resolve(solver, b);
    if (size_is_constant(condition) || a == b)
        return condition ? a : b;
    inf_size difference = size_subtract(ctx, a, b);
    inf_size chosen =
        solver_resolve(solver, size_add(ctx, b, size_multiply(ctx, condition, difference)));
    const struct atom *equation = size_as_atom(ctx, condition);
    if (!equation || equation->kind != ATOM_ZERO || !size_contains(ctx, chosen, equation))
        return chosen;
    difference = simpler_where(solver, condition, difference);
    return solver_resolve(solver, size_add(ctx, b, size_multiply(ctx, condition, difference)));
}

/* The condition that rounding `a / b` toward zero gives one more than rounding down. */
static inf_size rounds_up(struct solver *solver, inf_size a, inf_size b)
{
    inf_context *ctx = solver->context;
    inf_size a_positive = solver_resolve(solver, size_at_least(ctx, a, 0));
    inf_size b_positive = solver_resolve(solver, size_at_least(ctx, b, 0));
    inf_size signs_differ = size_not(ctx, size_equal(ctx, a_positive, b_positive));
    return size_and(ctx, signs_differ, size_not(ctx, size_equal(ctx, size_mod(ctx, a, b), 0)));
}

inf_size solver_quotient(struct solver *solver, inf_size a, inf_size b)
{
    inf_context *ctx = solver->context;
    a = solver_resolve(solver, a);
    b = solver_resolve(solver, b);
    return solver_resolve(solver, size_add(ctx, size_floordiv(ctx, a, b), rounds_up(solver, a, b)));
}

inf_size solver_remainder(struct solver *solver, inf_size a, inf_size b)
{
    inf_context *ctx = solver->context;
    a = solver_resolve(solver, a);
    b = solver_resolve(solver, b);
    inf_size excess = size_multiply(ctx, b, rounds_up(solver, a, b));
    return solver_resolve(solver, size_subtract(ctx, size_mod(ctx, a, b), excess));
}
