/* slopes.c - which way a size goes as one of its variables grows without end.
 *
 * If nothing stops a variable from going the way that lowers a size, that size has no lower bound,
 * and the search for one can end before it begins. A mistake here would only skip a search.
 */
#include "size_solver/state.h"

#include <math.h>

/* NAN unless the size is quasi-linear in the variable. */
static double slope_of(const inf_context *ctx, struct polynomial polynomial, uint32_t variable)
{
    double slope = 0;
    for (uint32_t i = 0; i < polynomial.count; i++) {
        const struct term *term = &polynomial.terms[i];
        for (uint32_t j = 0; j < SIZE_DEGREE && term->factors[j]; j++) {
            const struct atom *atom = atom_numbered(ctx, term->factors[j]);
            if (atom_is_leaf(atom) ? atom->variable != variable
                                   : !size_has_variable(ctx, atom->size, variable))
                continue;
            if (term->factors[1] || !(atom_is_leaf(atom) || atom_divides_by_constant(atom)))
                return NAN;
            double own =
                atom_is_leaf(atom)
                    ? 1
                    : slope_of(ctx, polynomial_of(ctx, atom->left), variable) / (double)atom->right;
            slope += own * (double)term->coefficient;
        }
    }
    return slope;
}

unsigned bearing_of(const inf_context *ctx, const struct stored_fact *fact, uint32_t variable)
{
    struct polynomial stated = polynomial_of(ctx, fact->size);
    if (fact_is_disjunctive(fact) || (fact->subject && fact->subject != variable))
        return fact->is_clause ? BEARS_CLAUSE : 0;
    if (fact->relation == IS_NONZERO && !is_periodic(ctx, fact->size))
        return BEARS_HOLE;
    const struct atom *alone = stated.count == 1 ? term_atom(ctx, stated.terms) : NULL;
    if (alone && atom_is_extremum(alone) && !stated.repeats)
        return BEARS_ON_EXTREMUM;
    if (fact->relation == IS_ZERO)
        return BEARS_RELATION | BEARS_EQUATION | BEARS_FROM_ABOVE | BEARS_FROM_BELOW;
    double slope = fact->relation == IS_NONZERO ? 0 : slope_of(ctx, stated, variable);
    return BEARS_RELATION | (slope >= 0 ? 0 : BEARS_FROM_ABOVE) |
           (slope <= 0 ? 0 : BEARS_FROM_BELOW);
}

/* The variable that the term is a multiple of, or of whose quotient; or else zero. */
static uint32_t driving_variable(const inf_context *ctx, const struct term *term)
{
    const struct atom *atom = term_atom(ctx, term);
    return !atom                            ? 0
           : atom_divides_by_constant(atom) ? size_newest_variable(ctx, atom->left)
                                            : atom->variable;
}

bool falls_without_end(struct solver *solver, struct polynomial polynomial)
{
    const double least_slope = 1e-9;
    for (uint32_t i = 0; i < polynomial.count; i++) {
        uint32_t number = driving_variable(solver->context, &polynomial.terms[i]);
        if (!number)
            continue;
        struct range range = variable_numbered(solver, number)->range;
        unsigned bearing = variable_bearing(solver, number);
        bool is_rising = polynomial.terms[i].coefficient > 0;
        if (is_rising ? range.low != -INFINITE_BOUND || bearing & BEARS_FROM_BELOW
                      : range.high != INFINITE_BOUND || bearing & BEARS_FROM_ABOVE)
            continue;
        double slope = slope_of(solver->context, polynomial, number);
        if ((is_rising ? slope : -slope) > least_slope)
            return true;
    }
    return false;
}
