/* range.c - bounds on a size.
 *
 * Interval arithmetic forgets that two terms share a variable. Each refinement here replaces the
 * polynomial by one that is never greater and in which something cancels, and bounds that instead.
 * An upper bound is a lower bound of the negation.
 */
#include "size_solver/state.h"

/* How many more refinements may be chained, and how many of them may use a stored fact. */
struct effort {
    int steps, facts;
};

/* Bounding a large expression takes fuel by its weight. */
enum { WEIGHT_PER_FUEL = 16 };

#define FULL_EFFORT ((struct effort){6, 2})
#define NO_EFFORT ((struct effort){0, 0})
#define UNBOUNDED ((struct range){-INFINITE_BOUND, INFINITE_BOUND})

static struct range range_with(struct solver *solver, inf_size size, struct effort effort);
static int64_t lower_bound(struct solver *solver, struct polynomial polynomial, int64_t goal,
                           struct effort effort);

static int64_t least(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static int64_t greatest(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static bool is_infinite(int64_t bound)
{
    return bound == INFINITE_BOUND || bound == -INFINITE_BOUND;
}

static int64_t multiply_bounds(int64_t a, int64_t b)
{
    int64_t product;
    if (__builtin_mul_overflow(a, b, &product) || product == INT64_MIN)
        return (a < 0) != (b < 0) ? -INFINITE_BOUND : INFINITE_BOUND;
    return product;
}

static struct range point(int64_t value)
{
    return clamp_range((struct range){value, value});
}

static struct range negate_range(struct range range)
{
    return (struct range){-range.high, -range.low};
}

static struct range add_ranges(struct range a, struct range b)
{
    return clamp_range((struct range){
        is_infinite(a.low) || is_infinite(b.low) ? -INFINITE_BOUND : a.low + b.low,
        is_infinite(a.high) || is_infinite(b.high) ? INFINITE_BOUND : a.high + b.high});
}

static struct range combine_corners(struct range a, struct range b,
                                    int64_t (*combine)(int64_t, int64_t))
{
    int64_t first = combine(a.low, b.low), second = combine(a.low, b.high);
    int64_t third = combine(a.high, b.low), fourth = combine(a.high, b.high);
    return clamp_range((struct range){least(least(first, second), least(third, fourth)),
                                      greatest(greatest(first, second), greatest(third, fourth))});
}

/* The divisor is positive. */
static int64_t divide_bounds(int64_t a, int64_t b)
{
    return is_infinite(a) ? a : integer_floordiv(a, b);
}

static struct range floordiv_range(struct range a, struct range b)
{
    if (b.low < 0 && b.high > 0) {
        int64_t magnitude = greatest(-a.low, a.high);
        return (struct range){-magnitude, magnitude};
    }
    if (b.low < 0)
        return floordiv_range(negate_range(a), negate_range(b));
    return combine_corners(a, (struct range){greatest(b.low, 1), greatest(b.high, 1)},
                           divide_bounds);
}

static struct range mod_range(struct range a, struct range b)
{
    struct range range = clamp_range((struct range){least(b.low + 1, 0), greatest(b.high - 1, 0)});
    if (a.low >= 0)
        range.high = least(range.high, a.high);
    if (a.high <= 0)
        range.low = greatest(range.low, a.low);
    return range;
}

/* Narrows the range by the facts that speak of nothing but this min or max. */
static struct range stated_range(struct solver *solver, const struct atom *atom, struct range range)
{
    if (!(atom_bearing(solver, atom) & BEARS_ON_EXTREMUM))
        return range;
    struct fact_walk walk = facts_of(solver, size_newest_variable(solver->context, atom->size));
    for (const struct stored_fact *fact; (fact = next_fact(solver, &walk));) {
        struct polynomial stated = polynomial_of(solver->context, fact->size);
        int64_t sign =
            fact->relation < IS_NONZERO && stated.count == 1 ? stated.terms->coefficient : 0;
        if ((sign != 1 && sign != -1) || term_atom(solver->context, stated.terms) != atom)
            continue;
        struct range limit = point(-sign * stated.constant);
        if ((sign > 0 || fact->relation == IS_ZERO) && limit.low <= range.high)
            range.low = greatest(range.low, limit.low);
        if ((sign < 0 || fact->relation == IS_ZERO) && limit.high >= range.low)
            range.high = least(range.high, limit.high);
    }
    return range;
}

static struct range applied_range(struct solver *solver, const struct atom *atom,
                                  struct effort effort)
{
    struct range a = range_with(solver, atom->left, effort);
    struct range b = range_with(solver, atom->right, effort);
    if (atom->kind == ATOM_MIN)
        return stated_range(solver, atom,
                            (struct range){least(a.low, b.low), least(a.high, b.high)});
    if (atom->kind == ATOM_MAX)
        return stated_range(solver, atom,
                            (struct range){greatest(a.low, b.low), greatest(a.high, b.high)});
    return atom->kind == ATOM_MOD ? mod_range(a, b) : floordiv_range(a, b);
}

/* The sizes of a deep network nest, and each is bounded over and over. */
static struct range remembered_range(struct solver *solver, const struct atom *atom)
{
    struct bounded *slot = &solver->bounded[(uint64_t)atom->size % BOUNDED_SLOTS];
    uint32_t newest = size_newest_variable(solver->context, atom->size), fuel = solver->fuel;
    if (slot->atom == atom &&
        (slot->time == solver->clock ||
         (!solver->supposing && !changed_since(solver, slot->time, newest)))) {
        slot->time = solver->clock;
        consult(solver, newest);
        solver->fuel -= slot->fuel < fuel ? slot->fuel : fuel;
        return slot->range;
    }
    struct range range = applied_range(solver, atom, NO_EFFORT);
    if (solver->fuel && !solver->supposing)
        *slot = (struct bounded){atom, range, solver->clock, fuel - solver->fuel};
    return range;
}

static struct range atom_range(struct solver *solver, const struct atom *atom, struct effort effort)
{
    if (atom->kind == ATOM_NAME)
        return UNBOUNDED;
    if (atom->kind == ATOM_VARIABLE) {
        consult(solver, atom->variable);
        return variable_numbered(solver, atom->variable)->range;
    }
    if (atom_is_condition(atom))
        return (struct range){0, 1};
    effort = (struct effort){effort.steps - 2, effort.facts - 1};
    return effort.steps > 0 ? applied_range(solver, atom, effort) : remembered_range(solver, atom);
}

static struct range term_range(struct solver *solver, const struct term *term, struct effort effort)
{
    if (!term->factors[1] && (term->coefficient == 1 || term->coefficient == -1)) {
        struct range range =
            atom_range(solver, atom_numbered(solver->context, term->factors[0]), effort);
        return term->coefficient == 1 ? range : negate_range(range);
    }
    struct range product = point(term->coefficient);
    for (uint32_t i = 0, degree = term_degree(term); i < degree; i++) {
        const struct atom *atom = atom_numbered(solver->context, term->factors[i]);
        struct range factor = atom_range(solver, atom, effort);
        if (i + 1 < degree && term->factors[i + 1] == term->factors[i]) {
            factor = combine_corners(factor, factor, multiply_bounds);
            factor.low = greatest(factor.low, 0);
            i++;
        }
        product = combine_corners(product, factor, multiply_bounds);
    }
    return product;
}

static struct range interval(struct solver *solver, struct polynomial polynomial,
                             struct effort effort)
{
    uint32_t cost = polynomial.weight / WEIGHT_PER_FUEL;
    solver->fuel -= cost < solver->fuel ? cost : solver->fuel;
    struct range total = point(polynomial.constant);
    for (uint32_t i = 0; i < polynomial.count; i++)
        total = add_ranges(total, term_range(solver, &polynomial.terms[i], effort));
    return total;
}

/* A sum is bounded where it lies, which keeps passing combinations out of the context. */
static int64_t lower_bound_of_sum(struct solver *solver, const struct sum *sum, int64_t goal,
                                  struct effort effort)
{
    for (uint32_t i = 0; i < sum->count; i++)
        if (sum->terms[i].coefficient < -BOUND_LIMIT)
            return -INFINITE_BOUND;
    if (sum->failed)
        return -INFINITE_BOUND;
    struct polynomial view = {.constant = sum->constant, .terms = sum->terms, .count = sum->count};
    return lower_bound(solver, view, goal, effort);
}

static void start_scaled(struct sum *sum, struct polynomial polynomial, int64_t scale)
{
    sum_start(sum, 0);
    sum->failed = __builtin_mul_overflow(polynomial.constant, scale, &sum->constant);
    for (; sum->count < polynomial.count; sum->count++) {
        struct term *term = &sum->terms[sum->count];
        *term = polynomial.terms[sum->count];
        sum->failed |= __builtin_mul_overflow(term->coefficient, scale, &term->coefficient);
    }
}

/* Of `sign * size`. */
static int64_t signed_lower_bound(struct solver *solver, inf_size size, int sign, int64_t goal,
                                  struct effort effort)
{
    if (size == INF_DYNAMIC)
        return -INFINITE_BOUND;
    struct sum sum;
    start_scaled(&sum, polynomial_of(solver->context, size), sign);
    return lower_bound_of_sum(solver, &sum, goal, effort);
}

/* From a lower bound of `scale * p` to one of `p`. */
static int64_t unscale(int64_t bound, int64_t scale)
{
    return -divide_bounds(-bound, scale);
}

static uint32_t newest_in_term(const inf_context *ctx, const struct term *term)
{
    uint32_t newest = 0;
    for (uint32_t i = term_degree(term); i-- > 0;) {
        uint32_t variable = size_newest_variable(ctx, atom_numbered(ctx, term->factors[i])->size);
        newest = variable > newest ? variable : newest;
    }
    return newest;
}

static int64_t coefficient_in(struct polynomial polynomial, const struct term *term)
{
    const struct term *end = polynomial.terms + polynomial.count;
    for (const struct term *own = polynomial.terms; own < end; own++)
        if (own->factors[0] == term->factors[0] &&
            memcmp(own->factors, term->factors, sizeof(term->factors)) == 0)
            return own->coefficient;
    return 0;
}

static uint32_t lone_variable(const inf_context *ctx, const struct term *term)
{
    return term->factors[1] ? 0 : atom_numbered(ctx, term->factors[0])->variable;
}

/* Whether the fact only ties the term's variable to another that the polynomial lacks, and of which
 * nothing else is known: a loop's counter to its bound, say. The variable's range has all that. */
static bool leads_nowhere(const struct solver *solver, struct polynomial polynomial,
                          const struct term *term, struct polynomial fact)
{
    if (fact.count != 2 || !lone_variable(solver->context, term))
        return false;
    const struct term *other = &fact.terms[fact.terms[0].factors[0] == term->factors[0]];
    uint32_t number = lone_variable(solver->context, other);
    uint32_t latest = number ? variable_numbered(solver, number)->fact_change : 0;
    if (!latest || change_numbered(solver, latest)->previous_change)
        return false;
    for (uint32_t i = 0; i < polynomial.count; i++) {
        uint32_t own = lone_variable(solver->context, &polynomial.terms[i]);
        if (!own || own == number)
            return false;
    }
    return true;
}

static bool occurs_from(struct polynomial polynomial, uint32_t index, uint32_t factor)
{
    for (uint32_t i = index; i < polynomial.count; i++)
        for (uint32_t j = term_degree(&polynomial.terms[i]); j-- > 0;)
            if (polynomial.terms[i].factors[j] == factor)
                return true;
    return false;
}

/* Subtracts the multiple of the fact that cancels `term`. */
static int64_t bound_by_fact(struct solver *solver, struct polynomial polynomial,
                             const struct term *term, const struct stored_fact *fact, int64_t goal,
                             struct effort effort)
{
    if (fact->relation >= IS_NONZERO ||
        (fact->subject && newest_in_term(solver->context, term) != fact->subject))
        return -INFINITE_BOUND;
    struct polynomial stated = polynomial_of(solver->context, fact->size);
    int64_t theirs = coefficient_in(stated, term);
    if (!theirs || (fact->relation == IS_NONNEGATIVE && (theirs < 0) != (term->coefficient < 0)))
        return -INFINITE_BOUND;
    consult(solver, stated.newest_variable);
    if (leads_nowhere(solver, polynomial, term, stated) || !spend_fuel(solver))
        return -INFINITE_BOUND;
    int64_t common = integer_gcd(theirs, term->coefficient) * (theirs < 0 ? -1 : 1);
    int64_t scale = theirs / common;
    struct sum sum;
    start_scaled(&sum, polynomial, scale);
    sum_add_scaled(solver->context, &sum, fact->size, -(term->coefficient / common));
    return unscale(lower_bound_of_sum(solver, &sum, multiply_bounds(goal, scale), effort), scale);
}

static bool occurs_elsewhere(const inf_context *ctx, struct polynomial polynomial, uint32_t index,
                             uint32_t variable)
{
    for (uint32_t i = 0; polynomial.count > 1 && i < polynomial.count; i++)
        for (uint32_t j = i == index ? 0 : term_degree(&polynomial.terms[i]); j-- > 0;)
            if (size_has_variable(ctx, atom_numbered(ctx, polynomial.terms[i].factors[j])->size,
                                  variable))
                return true;
    return false;
}

static int64_t bound_by_facts(struct solver *solver, struct polynomial polynomial, int64_t goal,
                              struct effort effort)
{
    int64_t best = -INFINITE_BOUND;
    for (uint32_t i = 0; i < polynomial.count; i++) {
        const struct term *term = &polynomial.terms[i];
        uint32_t number = lone_variable(solver->context, term);

        /* A fact that does not stop a variable can only tie it to its own quotient. */
        if (number &&
            !(variable_bearing(solver, number) &
              (term->coefficient < 0 ? BEARS_FROM_ABOVE : BEARS_FROM_BELOW)) &&
            !occurs_elsewhere(solver->context, polynomial, i, number))
            continue;
        struct fact_walk walk = facts_of(solver, newest_in_term(solver->context, term));
        for (const struct stored_fact *fact; best < goal && (fact = next_fact(solver, &walk));)
            best = greatest(best, bound_by_fact(solver, polynomial, term, fact, goal, effort));
    }
    return best;
}

/* A polynomial as `slope * atom + rest`, and what is wanted of it. */
struct split {
    const struct atom *atom;
    inf_size slope, rest;
    int sign; /* of the slope; zero if that is not known */
    int64_t goal;
    struct effort effort;
};

/* The bound with `value / scale` in place of the atom. */
static int64_t bound_at(struct solver *solver, const struct split *split, inf_size value,
                        int64_t scale)
{
    inf_context *ctx = solver->context;
    inf_size size =
        size_add_scaled(ctx, size_multiply(ctx, split->slope, value), split->rest, scale);
    int64_t goal = multiply_bounds(split->goal, scale);
    return unscale(signed_lower_bound(solver, size, 1, goal, split->effort), scale);
}

static int64_t bound_by_extremum(struct solver *solver, const struct split *split)
{
    bool either_bounds_it = split->sign == (split->atom->kind == ATOM_MAX ? 1 : -1);
    int64_t first = bound_at(solver, split, split->atom->left, 1);
    if (either_bounds_it ? first >= split->goal : is_infinite(first))
        return first;
    int64_t second = bound_at(solver, split, split->atom->right, 1);
    return either_bounds_it ? greatest(first, second) : least(first, second);
}

/* For a divisor that is not constant: `b * floordiv(a, b)` is `a - mod(a, b)`, a remainder is below
 * a positive divisor, and neither result is above a dividend that is not negative. */
static int64_t bound_by_division(struct solver *solver, struct split split)
{
    inf_context *ctx = solver->context;
    inf_size a = split.atom->left, b = split.atom->right;
    inf_size multiple = size_divide_exactly(ctx, split.slope, b);
    if (split.atom->kind == ATOM_FLOORDIV && multiple != INF_DYNAMIC) {
        split.slope = multiple;
        return bound_at(solver, &split, size_subtract(ctx, a, size_mod(ctx, a, b)), 1);
    }
    struct range divisor = quick_range(solver, b);
    int64_t best = -INFINITE_BOUND;
    if (split.atom->kind == ATOM_MOD && split.sign < 0 && divisor.low >= 0)
        best = bound_at(solver, &split, size_subtract(ctx, b, 1), 1);
    if (split.atom->kind == ATOM_MOD && split.sign > 0 && divisor.high <= 0)
        best = bound_at(solver, &split, size_add(ctx, b, 1), 1);
    if (best < split.goal && split.sign < 0 && quick_range(solver, a).low >= 0)
        best = greatest(best, bound_at(solver, &split, a, 1));
    return best;
}

static int64_t bound_by_definition(struct solver *solver, const struct split *split)
{
    const struct atom *atom = split->atom;
    if (atom_is_extremum(atom))
        return bound_by_extremum(solver, split);
    if (!size_is_constant(atom->right))
        return bound_by_division(solver, *split);
    if (!split->sign)
        return -INFINITE_BOUND;
    inf_size slack = split->sign > 0 ? atom->right - 1 : 0;
    return bound_at(solver, split, size_subtract(solver->context, atom->left, slack), atom->right);
}

/* Where the polynomial only rises or only falls with an atom, it is least at an end. */
static int64_t bound_by_ends(struct solver *solver, const struct split *split)
{
    struct range range = atom_range(solver, split->atom, NO_EFFORT);
    int64_t end = split->sign > 0 ? range.low : range.high;
    if (split->sign)
        return is_infinite(end) ? -INFINITE_BOUND : bound_at(solver, split, end, 1);
    if (is_infinite(range.low) || is_infinite(range.high))
        return -INFINITE_BOUND;
    return least(bound_at(solver, split, range.low, 1), bound_at(solver, split, range.high, 1));
}

static struct split split_at(struct solver *solver, struct polynomial polynomial, uint32_t factor,
                             int64_t goal, struct effort effort)
{
    inf_context *ctx = solver->context;
    struct sum sum;
    start_scaled(&sum, polynomial, 1);
    struct split split = {atom_numbered(ctx, factor), 0, sum_finish(ctx, &sum), 0, goal, effort};
    split.slope = size_take_multiples(ctx, &split.rest, (struct term){1, {factor}});
    struct range slope = quick_range(solver, split.slope);
    split.sign = slope.low >= 0 ? 1 : slope.high <= 0 ? -1 : 0;
    return split;
}

/* Tries the outermost atom that has a definition, and the first two that terms share. */
static int64_t bound_by_atoms(struct solver *solver, struct polynomial polynomial, int64_t goal,
                              struct effort effort)
{
    int64_t best = -INFINITE_BOUND;
    uint32_t definitions = 1, shared = 2;
    for (uint32_t i = 0; i < polynomial.count; i++) {
        const struct term *term = &polynomial.terms[i];
        for (uint32_t j = 0; j < term_degree(term) && best < goal; j++) {
            const struct atom *atom = atom_numbered(solver->context, term->factors[j]);
            bool define = definitions && !atom_is_leaf(atom) && !atom_is_condition(atom);
            bool share = shared && occurs_from(polynomial, i + 1, term->factors[j]);
            if (!(define || share) || !spend_fuel(solver))
                continue;
            struct split split = split_at(solver, polynomial, term->factors[j], goal, effort);
            definitions -= define;
            shared -= share;
            if (define)
                best = greatest(best, bound_by_definition(solver, &split));
            if (share && best < goal)
                best = greatest(best, bound_by_ends(solver, &split));
        }
    }
    return best;
}

/* Stops as soon as the bound reaches `goal`. */
static int64_t lower_bound(struct solver *solver, struct polynomial polynomial, int64_t goal,
                           struct effort effort)
{
    int64_t best = interval(solver, polynomial, NO_EFFORT).low;
    if (best >= goal || !polynomial.count || effort.steps <= 0 ||
        (best == -INFINITE_BOUND && falls_without_end(solver, polynomial)) || !spend_fuel(solver))
        return best;
    if (effort.facts > 0)
        best = greatest(best, bound_by_facts(solver, polynomial, goal, NO_EFFORT));
    if (best < goal && effort.steps > 2)
        best = greatest(best, interval(solver, polynomial, effort).low);
    effort.steps--;
    if (best < goal && (polynomial.count > 1 || polynomial.terms[0].factors[1]))
        best = greatest(best, bound_by_atoms(solver, polynomial, goal, effort));
    effort.facts--;
    if (best < goal && effort.facts >= 0)
        best = greatest(best, bound_by_facts(solver, polynomial, goal, effort));
    return best;
}

static struct range range_with(struct solver *solver, inf_size size, struct effort effort)
{
    if (size == INF_DYNAMIC)
        return UNBOUNDED;
    if (size_is_constant(size))
        return point(size);
    struct polynomial polynomial = polynomial_of(solver->context, size);
    struct range range =
        polynomial.weight == 1 && polynomial.terms->coefficient == 1
            ? add_ranges(
                  point(polynomial.constant),
                  atom_range(solver, term_atom(solver->context, polynomial.terms), NO_EFFORT))
            : interval(solver, polynomial, NO_EFFORT);
    if (effort.steps <= 0 || !solver->fuel)
        return range;
    range.low = greatest(range.low, signed_lower_bound(solver, size, 1, range.high, effort));
    range.high = least(range.high, -signed_lower_bound(solver, size, -1, -range.low, effort));
    return range;
}

struct range quick_range(struct solver *solver, inf_size size)
{
    return range_with(solver, size, NO_EFFORT);
}

struct range quick_range_without(struct solver *solver, struct polynomial polynomial,
                                 uint32_t index)
{
    struct range total = point(polynomial.constant);
    for (uint32_t i = 0; i < polynomial.count; i++)
        if (i != index)
            total = add_ranges(total, term_range(solver, &polynomial.terms[i], NO_EFFORT));
    return total;
}

static bool is_unrelated(void *solver, uint32_t number)
{
    return !variable_is_related(solver, number);
}

static bool is_in_no_equation(void *solver, uint32_t number)
{
    return !(variable_bearing(solver, number) & BEARS_EQUATION);
}

/* Nothing can cancel where each variable occurs once, and no fact relates it to another. */
bool intervals_suffice(struct solver *solver, inf_size size)
{
    return !polynomial_of(solver->context, size).repeats &&
           size_visit_variables(solver->context, size, is_unrelated, solver);
}

/* One search gets a share of the fuel, so that a hopeless one does not starve those after it. */
static int64_t search(struct solver *solver, inf_size size, int sign, int64_t goal)
{
    uint32_t reserve = solver->fuel > BUDGET_SEARCH ? solver->fuel - BUDGET_SEARCH : 0;
    solver->fuel -= reserve;
    int64_t bound = signed_lower_bound(solver, size, sign, goal, FULL_EFFORT);
    solver->fuel += reserve;
    return bound;
}

struct range best_range(struct solver *solver, inf_size size)
{
    struct range quick = quick_range(solver, size);
    if (intervals_suffice(solver, size))
        return quick;
    if (periodic_range(solver, size, &quick))
        return quick;
    int64_t low = greatest(quick.low, search(solver, size, 1, quick.high));
    return (struct range){low, least(quick.high, -search(solver, size, -1, -low))};
}

/* A lone quotient can be held to one value by inequalities, and two parts can cancel unless one is
 * a variable that the rest lacks. A product of open sizes does neither. */
static bool may_cancel(const inf_context *ctx, struct polynomial polynomial)
{
    for (uint32_t i = 0; i < polynomial.count; i++) {
        const struct atom *atom = term_atom(ctx, &polynomial.terms[i]);
        if (polynomial.count == 1)
            return atom && (atom->kind == ATOM_FLOORDIV || atom->kind == ATOM_MOD);
        if (atom && atom->variable && !occurs_elsewhere(ctx, polynomial, i, atom->variable))
            return false;
    }
    bool has_one_sign = true;
    for (uint32_t i = 1; i < polynomial.count; i++)
        has_one_sign &=
            (polynomial.terms[i].coefficient < 0) == (polynomial.terms->coefficient < 0);
    return polynomial.depth > 1 && (!has_one_sign || polynomial.kinds & ~QUOTIENT_KINDS);
}

/* Inequalities that leave a sum just one value have been turned into an equation as they came. So
 * without one, only parts that cancel can make it a constant. */
inf_size sole_value(struct solver *solver, inf_size size)
{
    struct polynomial polynomial = polynomial_of(solver->context, size);
    struct range range = quick_range(solver, size);
    if (range.low == range.high || intervals_suffice(solver, size))
        return range.low == range.high ? range.low : size;
    if (!size_visit_variables(solver->context, size, is_in_no_equation, solver)) {
        range = best_range(solver, size);
    } else if (is_periodic(solver->context, size)) {
        bool is_endless =
            polynomial.count == 1 && (is_infinite(range.low) || is_infinite(range.high));
        if (!is_endless)
            periodic_range(solver, size, &range);
    } else if (may_cancel(solver->context, polynomial)) {
        int sign = is_infinite(range.high) ? -1 : 1;
        int64_t bound = search(solver, size, sign, sign > 0 ? range.high : -range.low);
        if (!is_infinite(bound) && search(solver, size, -sign, -bound) >= -bound)
            return sign * bound;
    }
    return range.low == range.high ? range.low : size;
}

/* That `sign * size >= bound`, as far as that takes no search. */
static enum possibility may_be_below(struct solver *solver, inf_size size, int sign, int64_t bound)
{
    struct range range = quick_range(solver, size);
    if ((sign > 0 ? range.low : -range.high) >= bound)
        return IMPOSSIBLE;
    if ((sign > 0 ? range.high : -range.low) < bound || intervals_suffice(solver, size))
        return POSSIBLE;
    return periodic_possibility(solver, size, -sign, bound - 1, IS_NONNEGATIVE);
}

static bool proves(struct solver *solver, inf_size size, int sign, int64_t bound)
{
    enum possibility below =
        size == INF_DYNAMIC ? POSSIBLE : may_be_below(solver, size, sign, bound);
    return below == NOT_DECIDED ? search(solver, size, sign, bound) >= bound : below == IMPOSSIBLE;
}

inf_size decide_sign(struct solver *solver, inf_size size)
{
    struct range range = quick_range(solver, size);
    if (range.low >= 0 || range.high < 0)
        return range.low >= 0;
    if (size == INF_DYNAMIC || intervals_suffice(solver, size))
        return INF_DYNAMIC;
    enum possibility negative = periodic_possibility(solver, size, -1, -1, IS_NONNEGATIVE);
    if (negative == IMPOSSIBLE)
        return true;
    enum possibility other = periodic_possibility(solver, size, 1, 0, IS_NONNEGATIVE);
    if (other == IMPOSSIBLE || (other == NOT_DECIDED && search(solver, size, -1, 1) >= 1))
        return false;
    return negative == NOT_DECIDED && search(solver, size, 1, 0) >= 0 ? true : INF_DYNAMIC;
}

bool proves_at_least(struct solver *solver, inf_size size, int64_t bound)
{
    return proves(solver, size, 1, bound);
}

bool proves_at_most(struct solver *solver, inf_size size, int64_t bound)
{
    return proves(solver, size, -1, -bound);
}
