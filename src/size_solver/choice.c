/* choice.c - an `or` of equations, which each broadcast of two open sizes states.
 *
 * In normal form an `or` of three is seven terms, and bounding or splitting those is slow. Nearly
 * always it has a variable of which nothing else is known, or it has been stated before.
 */
#include "size_solver/state.h"

/* An `or` is the sum of every product of its conditions, with those of an even number negated. */
bool is_choice(const inf_context *ctx, inf_size size)
{
    struct polynomial polynomial = polynomial_of(ctx, size);
    if (polynomial.kinds != (KIND_BIT(ATOM_ZERO) | KIND_BIT(ATOM_VARIABLE)) ||
        polynomial.constant || polynomial.count == 1 ||
        polynomial.count != (1u << term_degree(polynomial.terms)) - 1)
        return false;
    for (uint32_t i = 0; i < polynomial.count; i++) {
        const struct term *term = &polynomial.terms[i];
        struct term all = polynomial.terms[0];
        if (term->coefficient != (term_degree(term) % 2 ? 1 : -1) || !term_divide(&all, term) ||
            !atom_is_condition(atom_numbered(ctx, term->factors[0])))
            return false;
    }
    return true;
}

static bool is_constrained(void *user, uint32_t number)
{
    const struct variable *variable = variable_numbered(user, number);
    return variable->fact_change || variable->range.high != INFINITE_BOUND;
}

bool is_open_choice(struct solver *solver, inf_size size)
{
    return is_choice(solver->context, size) &&
           !size_visit_variables(solver->context, size, is_constrained, solver);
}
