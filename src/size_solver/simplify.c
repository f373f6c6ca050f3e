/* simplify.c - rewriting a size by what is known of the ranges of its parts. */
#include "size_solver/state.h"

/* A rewritten atom is simplified again, so this is more than the depth of a size. */
enum { BUDGET_NESTING = 2 * SIZE_DEPTH };

bool is_boolean_variable(struct solver *solver, const struct atom *atom)
{
    if (!atom || !atom->variable)
        return false;
    struct range range = variable_numbered(solver, atom->variable)->range;
    consult(solver, atom->variable);
    return range.low == 0 && range.high == 1;
}

static bool is_stored_as_nonzero(struct solver *solver, inf_size size)
{
    if (!facts_of(solver, size_newest_variable(solver->context, size)).next_change)
        return false;
    return find_fact(solver, size_truth(solver->context, size));
}

static bool proves_nonzero(struct solver *solver, inf_size size)
{
    return proves_at_least(solver, size, 1) || proves_at_most(solver, size, -1) ||
           is_stored_as_nonzero(solver, size);
}

/* `size` divided by a factor of it that is not zero; INF_DYNAMIC if none is found. The candidates
 * are each atom, and what each atom is multiplied by. */
static inf_size cancel_factor(struct solver *solver, inf_size size)
{
    inf_context *ctx = solver->context;
    struct polynomial polynomial = polynomial_of(ctx, size);
    for (uint32_t i = 0; i < polynomial.count; i++) {
        const struct term *term = &polynomial.terms[i];
        for (uint32_t j = 0; term->factors[1] && j < term_degree(term) && spend_fuel(solver); j++) {
            inf_size rest = size;
            inf_size slope = size_take_multiples(ctx, &rest, (struct term){1, {term->factors[j]}});
            if (slope == INF_DYNAMIC)
                continue;
            if (rest == 0 && proves_nonzero(solver, atom_numbered(ctx, term->factors[j])->size))
                return slope;
            struct polynomial scaled = polynomial_of(ctx, slope);
            int64_t content = integer_gcd(polynomial_content(scaled), scaled.constant);
            inf_size factor = size_divide_exactly(ctx, slope, content);
            inf_size quotient = size_divide_exactly(ctx, size, factor);
            if (quotient != INF_DYNAMIC && proves_nonzero(solver, factor))
                return quotient;
        }
    }
    return INF_DYNAMIC;
}

static inf_size simplify_equation(struct solver *solver, const struct atom *atom)
{
    struct range range = quick_range(solver, atom->left);
    if (range.low <= 0 && range.high >= 0 && !is_periodic(solver->context, atom->left))
        range = best_range(solver, atom->left);
    if (range.low > 0 || range.high < 0)
        return 0;
    if (range.low == range.high)
        return 1;
    if (periodic_possibility(solver, atom->left, 1, 0, IS_ZERO) == IMPOSSIBLE)
        return 0;
    if (periodic_possibility(solver, atom->left, 1, 0, IS_NONZERO) == IMPOSSIBLE)
        return 1;
    if (is_periodic(solver->context, atom->left) && !intervals_suffice(solver, atom->left) &&
        (proves_at_least(solver, atom->left, 1) || proves_at_most(solver, atom->left, -1)))
        return 0;
    inf_size reduced = cancel_factor(solver, atom->left);
    return reduced == INF_DYNAMIC ? atom->size : size_equal(solver->context, reduced, 0);
}

/* With b >= 1, `floordiv(a, b) >= n` is `a >= b*n`. The normal form does this for a constant b. */
static inf_size clear_division(struct solver *solver, const struct atom *inequality)
{
    inf_context *ctx = solver->context;
    struct polynomial polynomial = polynomial_of(ctx, inequality->left);
    const struct atom *atom = term_atom(ctx, &polynomial.terms[0]);
    if (!atom || atom->kind != ATOM_FLOORDIV || polynomial.terms[0].coefficient != 1 ||
        !proves_at_least(solver, atom->right, 0))
        return inequality->size;
    inf_size bound = size_subtract(ctx, atom->size, inequality->left);
    return size_at_least(ctx, atom->left, size_multiply(ctx, atom->right, bound));
}

static inf_size simplify_condition(struct solver *solver, const struct atom *atom)
{
    inf_context *ctx = solver->context;
    struct polynomial polynomial = polynomial_of(ctx, atom->left);
    const struct atom *first = term_atom(ctx, &polynomial.terms[0]);
    if (polynomial.count == 1 && is_boolean_variable(solver, first)) {
        inf_size no = size_replace_atom(ctx, atom->size, first, 0);
        inf_size yes = size_replace_atom(ctx, atom->size, first, 1);
        return size_add(ctx, no, size_multiply(ctx, first->size, size_subtract(ctx, yes, no)));
    }
    if (facts_of(solver, size_newest_variable(solver->context, atom->size)).next_change) {
        if (find_fact(solver, atom->size))
            return 1;
        if (find_fact(solver, size_not(ctx, atom->size)))
            return 0;
    }
    if (atom->kind == ATOM_ZERO)
        return simplify_equation(solver, atom);
    inf_size truth = decide_sign(solver, atom->left);
    return truth == INF_DYNAMIC ? clear_division(solver, atom) : truth;
}

static inf_size simplify_extremum(struct solver *solver, const struct atom *atom)
{
    bool is_max = atom->kind == ATOM_MAX;
    if (atom_bearing(solver, atom) & BEARS_ON_EXTREMUM) {
        struct range own = quick_range(solver, atom->size);
        if (own.low == own.high)
            return own.low;
    }
    if (atom->right != INT64_MAX && intervals_suffice(solver, atom->size)) {
        struct range left = quick_range(solver, atom->left),
                     right = quick_range(solver, atom->right);
        if (left.high <= right.low)
            return is_max ? atom->right : atom->left;
        return right.high > left.low ? atom->size : is_max ? atom->left : atom->right;
    }
    inf_size difference = size_subtract(solver->context, atom->left, atom->right);
    /* Programs write the greatest integer for "to the end", and no size that they hold is more. */
    if (atom->right == INT64_MAX || proves_at_most(solver, difference, 0))
        return is_max ? atom->right : atom->left;
    if (proves_at_least(solver, difference, 0))
        return is_max ? atom->left : atom->right;
    return atom->size;
}

static inf_size simplify_division(struct solver *solver, const struct atom *atom)
{
    if (!size_is_constant(atom->right) && proves_at_least(solver, atom->left, 0) &&
        proves_at_least(solver, size_subtract(solver->context, atom->right, atom->left), 1))
        return atom->kind == ATOM_MOD ? atom->left : 0;
    inf_size value = sole_value(solver, atom->size);
    return value == atom->size ? flatten_division(solver, atom) : value;
}

static inf_size rewrite_atom(struct solver *solver, const struct atom *atom)
{
    inf_size left = simplify(solver, atom->left), right = simplify(solver, atom->right), result;
    if (left != atom->left || right != atom->right)
        result = size_apply(solver->context, atom->kind, left, right);
    else if (atom_is_condition(atom))
        result = simplify_condition(solver, atom);
    else if (atom_is_extremum(atom))
        result = simplify_extremum(solver, atom);
    else
        result = simplify_division(solver, atom);
    return result == atom->size || result == INF_DYNAMIC ? atom->size : simplify(solver, result);
}

static inf_size simplify_atom(void *user, const struct atom *atom)
{
    struct solver *solver = user;
    if (atom_is_leaf(atom))
        return atom->size;
    struct simplified *slot = &solver->simplified[(uint64_t)atom->size % SIMPLIFIED_SLOTS];
    if (slot->size != atom->size || slot->epoch != solver->epoch) {
        inf_size result = spend_fuel(solver) ? rewrite_atom(solver, atom) : atom->size;
        *slot = (struct simplified){atom->size, result, solver->epoch};
    }
    return slot->result;
}

/* A variable that is 0 or 1 is its own square. */
static inf_size drop_boolean_powers(struct solver *solver, inf_size size)
{
    inf_context *ctx = solver->context;
    struct polynomial polynomial = polynomial_of(ctx, size);
    struct sum sum;
    sum_start(&sum, polynomial.constant);
    for (uint32_t i = 0; i < polynomial.count; i++) {
        struct term term = polynomial.terms[i];
        for (uint32_t j = term_degree(&term) - 1; j > 0; j--)
            if (term.factors[j] == term.factors[j - 1] &&
                is_boolean_variable(solver, atom_numbered(ctx, term.factors[j])))
                term_divide(&term, &(struct term){1, {term.factors[j]}});
        sum_add_term(&sum, term);
    }
    return sum_finish(ctx, &sum);
}

/* Turns a multiple of `b * floordiv(a, b)` into one of `a`, where a stored fact makes that exact.
 */
static inf_size undo_exact_division(struct solver *solver, inf_size size)
{
    inf_context *ctx = solver->context;
    struct polynomial polynomial = polynomial_of(ctx, size);
    for (uint32_t i = 0; i < polynomial.count; i++) {
        for (uint32_t j = term_degree(&polynomial.terms[i]); j-- > 0;) {
            struct term factor = {1, {polynomial.terms[i].factors[j]}};
            const struct atom *atom = term_atom(ctx, &factor);
            if (atom->kind != ATOM_FLOORDIV || !(atom_bearing(solver, atom) & BEARS_EQUATION))
                continue;
            inf_size rest = size, slope = size_take_multiples(ctx, &rest, factor);
            inf_size multiple = size_divide_exactly(ctx, slope, atom->right);
            inf_size mod =
                multiple == INF_DYNAMIC ? multiple : size_mod(ctx, atom->left, atom->right);
            if (proves_at_most(solver, mod, 0) && proves_at_least(solver, mod, 0))
                return size_add(ctx, rest, size_multiply(ctx, multiple, atom->left));
        }
    }
    return size;
}

inf_size simplify(struct solver *solver, inf_size size)
{
    if (polynomial_of(solver->context, size).weight <= 1 || solver->nesting == BUDGET_NESTING)
        return size;
    solver->nesting++;
    inf_size result = size_map_atoms(solver->context, size, simplify_atom, solver);
    solver->nesting--;
    struct polynomial polynomial = polynomial_of(solver->context, result);
    if (polynomial.is_clause)
        return find_fact(solver, result) ? 1 : result;
    if (polynomial.kinds & KIND_BIT(ATOM_FLOORDIV))
        result = undo_exact_division(solver, result);
    if (polynomial.repeats)
        result = drop_boolean_powers(solver, result);
    if (result == INF_DYNAMIC)
        return size;
    if (solver->nesting || !size_is_symbolic(result))
        return result;
    return find_fact(solver, result) ? 1 : sole_value(solver, result);
}
