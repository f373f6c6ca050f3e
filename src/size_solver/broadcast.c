/* broadcast.c - the fact that two sizes broadcast, and what they broadcast to.
 *
 * The fact is `a == b or a == 1 or b == 1`. While nothing is known of the two but intervals that
 * have 1 in them, it is stored as the pair alone, and no clause is made.
 *
 * Where neither is known to be 1 or not to be, the result is a variable, or the max of a few
 * positive sizes. It absorbs whatever has gone into it: with r from a and b, r and a give r. The
 * residual connections of a network thus all have one size.
 */
#include "size_solver/state.h"

enum {
    BUDGET_BROADCASTS = 12, /* looked through for one size */
    WIDEST_MAX = 8,         /* of positive sizes, that a result is spelt out as */
};

/* What the map has for the key, unless that has been undone. The caller checks that it fits. */
static struct stored_fact *broadcast_at(const struct solver *solver, uint64_t key)
{
    uint64_t position = map_get(&solver->broadcasts, key).number;
    struct stored_fact *fact =
        position && position <= solver->facts.count ? &solver->facts.items[position - 1] : NULL;
    return fact && fact->relation == IS_BROADCAST ? fact : NULL;
}

static const struct broadcast *origin_of(struct solver *solver, inf_size size)
{
    const struct stored_fact *fact =
        size_is_symbolic(size) ? broadcast_at(solver, (uint64_t)size) : NULL;
    return fact && (fact->broadcast.result == size ||
                    expand(solver, fact->broadcast.result) == size)
               ? &fact->broadcast
               : NULL;
}

void hand_on_broadcast(struct solver *solver, inf_size variable, inf_size value)
{
    const struct stored_fact *fact = broadcast_at(solver, (uint64_t)variable);
    /* The map is never undone, so an origin that the value has already must stay in it. */
    if (fact && size_is_symbolic(value) && !origin_of(solver, value))
        map_put_number(solver->heap, &solver->broadcasts, (uint64_t)value,
                       (uint64_t)(fact - solver->facts.items) + 1);
}

/* Whether `part` has gone into `whole`. Both are resolved. */
static bool absorbs(struct solver *solver, inf_size whole, inf_size part, uint32_t *budget)
{
    const struct broadcast *origin =
        *budget && part != INF_DYNAMIC ? origin_of(solver, whole) : NULL;
    if (!origin)
        return false;
    --*budget;
    inf_size a = expand(solver, origin->a), b = expand(solver, origin->b);
    return a == part || b == part || absorbs(solver, a, part, budget) ||
           absorbs(solver, b, part, budget);
}

/* Whether it is a free variable that may be 1 or something else, whatever any other is. */
static bool is_unconstrained(const struct solver *solver, inf_size size)
{
    const struct atom *atom = size_as_atom(solver->context, size);
    const struct variable *variable =
        atom && atom->variable ? variable_numbered(solver, atom->variable) : NULL;
    return variable && !variable_is_bound(variable) &&
           !(variable_bearing(solver, atom->variable) & ~(unsigned)BEARS_CLAUSE) &&
           variable->range.low <= 1 && variable->range.high >= 1;
}

bool broadcast_is_at_rest(const struct solver *solver, const struct broadcast *broadcast)
{
    return is_unconstrained(solver, broadcast->a) && is_unconstrained(solver, broadcast->b);
}

inf_size broadcast_condition(inf_context *ctx, const struct broadcast *broadcast)
{
    return size_or(
        ctx, size_equal(ctx, broadcast->a, broadcast->b),
        size_or(ctx, size_equal(ctx, broadcast->a, 1), size_equal(ctx, broadcast->b, 1)));
}

/* INF_DYNAMIC unless that is decided. */
static inf_size is_one(struct solver *solver, inf_size size)
{
    if (!size_is_symbolic(size))
        return size == INF_DYNAMIC ? size : size == 1;
    if (is_unconstrained(solver, size))
        return INF_DYNAMIC;
    struct range range = quick_range(solver, size);
    inf_size truth = range.low > 1 || range.high < 1
                         ? false
                         : solver_resolve(solver, size_equal(solver->context, size, 1));
    return size_is_constant(truth) ? truth : INF_DYNAMIC;
}

enum broadcast_case solver_broadcast_case(struct solver *solver, inf_size a, inf_size b)
{
    a = solver_resolve(solver, a);
    b = solver_resolve(solver, b);
    if (b == 1 || (a == b && a != INF_DYNAMIC))
        return BROADCAST_IS_FIRST;
    if (a == 1)
        return BROADCAST_IS_SECOND;
    /* A part that is not 1 equals the whole, and more is known of it. */
    if (absorbs(solver, a, b, &(uint32_t){BUDGET_BROADCASTS}))
        return is_one(solver, b) == false ? BROADCAST_IS_SECOND : BROADCAST_IS_FIRST;
    if (absorbs(solver, b, a, &(uint32_t){BUDGET_BROADCASTS}))
        return is_one(solver, a) == false ? BROADCAST_IS_FIRST : BROADCAST_IS_SECOND;
    inf_size a_is_one = is_one(solver, a), b_is_one = is_one(solver, b);
    if (a_is_one == true || b_is_one == true)
        return b_is_one == true ? BROADCAST_IS_FIRST : BROADCAST_IS_SECOND;
    if (a_is_one == false)
        return b_is_one == false ? BROADCAST_NEEDS_EQUAL : BROADCAST_TO_FIRST;
    return b_is_one == false ? BROADCAST_TO_SECOND : BROADCAST_OPEN;
}

static uint32_t width_of(struct solver *solver, inf_size size)
{
    const struct broadcast *origin = origin_of(solver, size);
    return origin ? origin->width : 1;
}

/* The result is one of the two. */
static inf_size new_result(struct solver *solver, struct broadcast pair, bool are_positive)
{
    struct range a = quick_range(solver, pair.a), b = quick_range(solver, pair.b);
    struct range hull = {a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
    hull.low = are_positive && hull.low < 1 ? 1 : hull.low;
    return solver_variable(solver, hull);
}

/* No size has a key with the top bit clear. */
static uint64_t key_of_pair(struct broadcast pair)
{
    return hash_word(hash_word(1, (uint64_t)pair.a), (uint64_t)pair.b) >> 1 | 1;
}

static bool state_broadcast(struct solver *solver, struct broadcast pair, reason_id reason)
{
    bool is_at_rest = broadcast_is_at_rest(solver, &pair);
    if (!is_at_rest && !solver_assume(solver, broadcast_condition(solver->context, &pair), reason))
        return false;
    struct stored_fact fact = {.condition = INF_DYNAMIC,
                               .size = INF_DYNAMIC,
                               .cause = {pair.a, pair.b, reason},
                               .broadcast = pair,
                               .relation = IS_BROADCAST,
                               .retired = !is_at_rest};
    solver->cause = fact.cause;
    if (map_put_number(solver->heap, &solver->broadcasts, key_of_pair(pair),
                       solver->facts.count + 1) &&
        VECTOR_PUSH(solver->heap, &solver->facts, fact) &&
        size_visit_variables(solver->context, pair.a, link_fact, solver))
        size_visit_variables(solver->context, pair.b, link_fact, solver);
    return true;
}

bool solver_broadcast(struct solver *solver, inf_size a, inf_size b, reason_id reason,
                      inf_size *result)
{
    a = solver_resolve(solver, a);
    b = solver_resolve(solver, b);
    struct broadcast pair = {a < b ? a : b, a < b ? b : a, INF_DYNAMIC, 0};
    if (result)
        *result = INF_DYNAMIC;
    if (pair.a == INF_DYNAMIC)
        return true;
    struct stored_fact *fact = broadcast_at(solver, key_of_pair(pair));
    bool is_new = !fact || fact->broadcast.a != pair.a || fact->broadcast.b != pair.b;
    if (is_new && !state_broadcast(solver, pair, reason))
        return false;
    if (!result || solver->heap->exhausted)
        return true;
    uint32_t width = width_of(solver, a) + width_of(solver, b);
    bool are_positive =
        solver_proves_at_least(solver, a, 1) && solver_proves_at_least(solver, b, 1);
    if (are_positive && width <= WIDEST_MAX)
        *result = size_max(solver->context, a, b);
    if (*result == INF_DYNAMIC)
        *result = is_new ? new_result(solver, pair, are_positive) : fact->broadcast.result;
    if (is_new && size_is_symbolic(*result) &&
        map_put_number(solver->heap, &solver->broadcasts, (uint64_t)*result, solver->facts.count)) {
        pair.result = *result;
        pair.width = width <= WIDEST_MAX ? width : WIDEST_MAX;
        solver->facts.items[solver->facts.count - 1].broadcast = pair;
    }
    return true;
}
