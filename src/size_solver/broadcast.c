/* broadcast.c - what two sizes broadcast to.
 *
 * Where neither is known to be 1 or not to be, the result is a variable that remembers the pair. A
 * broadcast is idempotent, so that variable absorbs whatever has gone into it: with r from a and b,
 * r and a give r. The residual connections of a network thus all have one size.
 */
#include "size_solver/state.h"

enum { BUDGET_BROADCASTS = 32 }; /* looked through for one size */

/* The fact that made the size, if it is a variable that was made so and the fact still stands. */
static const struct stored_fact *origin_of(struct solver *solver, inf_size size)
{
    const struct atom *atom = size_as_atom(solver->context, size);
    uint32_t position =
        atom && atom->variable ? variable_numbered(solver, atom->variable)->broadcast : 0;
    const struct stored_fact *fact =
        position && position <= solver->facts.count ? &solver->facts.items[position - 1] : NULL;
    return fact && expand(solver, fact->broadcast[2]) == size ? fact : NULL;
}

/* Whether `part` has gone into `whole`. Both are resolved. */
static bool absorbs(struct solver *solver, inf_size whole, inf_size part, uint32_t *budget)
{
    if (whole == part || part == 1)
        return true;
    const struct stored_fact *origin = origin_of(solver, whole);
    if (!origin || !*budget)
        return false;
    --*budget;
    inf_size first = expand(solver, origin->broadcast[0]);
    inf_size second = expand(solver, origin->broadcast[1]);
    return first == part || second == part || absorbs(solver, first, part, budget) ||
           absorbs(solver, second, part, budget);
}

/* Intervals nearly always tell, and then no condition is made. */
static inf_size is_one(struct solver *solver, inf_size size)
{
    if (!size_is_symbolic(size))
        return size == INF_DYNAMIC ? size : size == 1;
    struct range range = quick_range(solver, size);
    return range.low > 1 || range.high < 1
               ? false
               : solver_resolve(solver, size_equal(solver->context, size, 1));
}

enum broadcast_case solver_broadcast_case(struct solver *solver, inf_size a, inf_size b)
{
    a = solver_resolve(solver, a);
    b = solver_resolve(solver, b);
    if (b == 1 || (b != INF_DYNAMIC && absorbs(solver, a, b, &(uint32_t){BUDGET_BROADCASTS})))
        return BROADCAST_IS_FIRST;
    if (a != INF_DYNAMIC && absorbs(solver, b, a, &(uint32_t){BUDGET_BROADCASTS}))
        return BROADCAST_IS_SECOND;
    inf_size a_is_one = is_one(solver, a), b_is_one = is_one(solver, b);
    if (a_is_one == true || b_is_one == true)
        return b_is_one == true ? BROADCAST_IS_FIRST : BROADCAST_IS_SECOND;
    if (a_is_one == false)
        return b_is_one == false ? BROADCAST_NEEDS_EQUAL : BROADCAST_TO_FIRST;
    return b_is_one == false ? BROADCAST_TO_SECOND : BROADCAST_OPEN;
}

bool solver_broadcast(struct solver *solver, inf_size a, inf_size b, reason_id reason,
                      inf_size *result)
{
    inf_context *ctx = solver->context;
    a = solver_resolve(solver, a);
    b = solver_resolve(solver, b);
    inf_size condition = size_or(ctx, solver_resolve(solver, size_equal(ctx, a, b)),
                                 size_or(ctx, is_one(solver, a), is_one(solver, b)));
    uint32_t older = solver->facts.count;
    if (!solver_assume(solver, condition, reason))
        return false;
    if (!result)
        return true;
    struct stored_fact *fact = size_is_symbolic(condition) ? find_fact(solver, condition) : NULL;
    if (solver_proves_at_least(solver, a, 1) && solver_proves_at_least(solver, b, 1)) {
        *result = size_max(ctx, a, b);
    } else if (fact && fact - solver->facts.items >= older) {
        *result = solver_variable(solver, ANY_SIZE);
        memcpy(fact->broadcast, (inf_size[]){a, b, *result}, sizeof fact->broadcast);
        if (*result != INF_DYNAMIC)
            solver->variables.items[solver->variables.count - 1].broadcast =
                (uint32_t)(fact - solver->facts.items) + 1;
    } else {
        bool is_same_pair = fact && ((fact->broadcast[0] == a && fact->broadcast[1] == b) ||
                                     (fact->broadcast[0] == b && fact->broadcast[1] == a));
        *result = is_same_pair ? fact->broadcast[2] : INF_DYNAMIC;
    }
    return true;
}
