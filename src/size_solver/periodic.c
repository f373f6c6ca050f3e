/* periodic.c - exact answers about a size in one variable.
 *
 * A size made of one variable, sums, and divisions by constants is quasi-linear: it has a period,
 * over which it always rises by the same amount. So at `first + k*period` it is linear in k, and
 * any question is settled by trying each `first` in one period. The variable's range, and those of
 * its facts that are quasi-linear too, leave an interval of k for each.
 */
#include "size_solver/state.h"

/* The cost of a scan is its points times the weight of what is evaluated at each. */
enum {
    BUDGET_RANGE_COST = 1 << 12,
    BUDGET_DECISION_COST = 1 << 18, /* an open question ends at the first counterexample */
    COST_PER_FUEL = 256,
    MOST_CONSTRAINTS = 8,
};

/* f(x + period) == f(x) + rise. A period of zero is one that does not fit in 64 bits. */
struct growth {
    int64_t period, rise;
};

/* `sign * size + offset` stands in the relation. */
struct periodic_constraint {
    inf_size size;
    enum relation relation;
    int64_t sign, offset;
    struct growth growth;
};

struct scan {
    struct solver *solver;
    uint32_t variable;
    struct range range;
    int64_t start, period, points;
    uint32_t weight, cost;
    bool overflowed;
    bool is_exact; /* nothing is known of the variable but what the scan has */
    uint32_t count;
    struct periodic_constraint constraints[MOST_CONSTRAINTS + 1]; /* the size itself comes first */
};

static bool is_quasi_linear(const inf_context *ctx, inf_size size, uint32_t variable)
{
    struct polynomial polynomial = polynomial_of(ctx, size);
    for (uint32_t i = 0; i < polynomial.count; i++) {
        const struct atom *atom = term_atom(ctx, &polynomial.terms[i]);
        if (!atom || !(atom_divides_by_constant(atom) ? is_quasi_linear(ctx, atom->left, variable)
                                                      : atom->variable == variable))
            return false;
    }
    return true;
}

/* The one variable of a quasi-linear size that has a division, or else zero. */
static uint32_t periodic_variable(const inf_context *ctx, inf_size size)
{
    struct polynomial polynomial = polynomial_of(ctx, size);
    return polynomial.kinds == QUOTIENT_KINDS && polynomial.variable_count == 1 &&
                   is_quasi_linear(ctx, size, polynomial.newest_variable)
               ? polynomial.newest_variable
               : 0;
}

bool is_periodic(const inf_context *ctx, inf_size size)
{
    return periodic_variable(ctx, size);
}

/* Likewise, or that of a linear size if it has such a fact. */
static uint32_t variable_to_scan(const struct solver *solver, inf_size size)
{
    struct polynomial polynomial = polynomial_of(solver->context, size);
    if (polynomial.weight != 1)
        return periodic_variable(solver->context, size);
    struct fact_walk walk = facts_of(solver, polynomial.newest_variable);
    for (const struct stored_fact *fact; (fact = next_fact(solver, &walk));)
        if (periodic_variable(solver->context, fact->size))
            return polynomial.newest_variable;
    return 0;
}

/* `a * b + c`. INT64_MIN counts as an overflow, so that any result can be negated. */
static int64_t multiply_add(int64_t a, int64_t b, int64_t c, bool *overflowed)
{
    int64_t result;
    if (!__builtin_mul_overflow(a, b, &result) && !__builtin_add_overflow(result, c, &result) &&
        result != INT64_MIN)
        return result;
    *overflowed = true;
    return 0;
}

static int64_t common_period(int64_t a, int64_t b)
{
    bool overflowed = false;
    return a && b ? multiply_add(a / integer_gcd(a, b), b, 0, &overflowed) : 0;
}

static struct growth growth_of(const inf_context *ctx, inf_size size)
{
    struct polynomial polynomial = polynomial_of(ctx, size);
    struct growth total = {1, 0};
    bool overflowed = false;
    for (uint32_t i = 0; i < polynomial.count; i++) {
        const struct atom *atom = term_atom(ctx, &polynomial.terms[i]);
        struct growth own = {1, 1};
        if (!atom->variable) {
            own = growth_of(ctx, atom->left);
            int64_t common = integer_gcd(own.rise, atom->right);
            own.period = multiply_add(own.period, atom->right / common, 0, &overflowed);
            own.rise /= common;
        }
        int64_t period = common_period(total.period, own.period);
        if (!period)
            return (struct growth){0, 0};
        int64_t rise = multiply_add(own.rise, period / own.period, 0, &overflowed);
        total.rise = multiply_add(total.rise, period / total.period, 0, &overflowed);
        total.rise = multiply_add(rise, polynomial.terms[i].coefficient, total.rise, &overflowed);
        total.period = period;
    }
    return overflowed ? (struct growth){0, 0} : total;
}

static int64_t value_at(const inf_context *ctx, inf_size size, int64_t x, bool *overflowed)
{
    struct polynomial polynomial = polynomial_of(ctx, size);
    int64_t total = polynomial.constant;
    for (uint32_t i = 0; i < polynomial.count; i++) {
        const struct atom *atom = term_atom(ctx, &polynomial.terms[i]);
        int64_t value = atom->variable ? x
                                       : integer_floordiv(value_at(ctx, atom->left, x, overflowed),
                                                          atom->right);
        total = multiply_add(polynomial.terms[i].coefficient, value, total, overflowed);
    }
    return total;
}

/* False, with nothing added, if the scan would then cost more than `budget`. */
static bool add_constraint(struct scan *scan, inf_size size, enum relation relation, int64_t budget)
{
    const inf_context *ctx = scan->solver->context;
    struct growth growth = growth_of(ctx, size);
    int64_t period = common_period(scan->period, growth.period), points = period;
    uint32_t weight = scan->weight + polynomial_of(ctx, size).weight;
    if (scan->range.low != -INFINITE_BOUND && scan->range.high != INFINITE_BOUND &&
        scan->range.high - scan->range.low < period)
        points = scan->range.high - scan->range.low + 1;
    if (!period || period > BOUND_LIMIT || points > budget / weight ||
        scan->count > MOST_CONSTRAINTS)
        return false;
    scan->constraints[scan->count++] = (struct periodic_constraint){size, relation, 1, 0, growth};
    scan->period = period;
    scan->points = points;
    scan->weight = weight;
    return true;
}

static bool scan_start(struct scan *scan, struct solver *solver, inf_size size, int64_t budget)
{
    const inf_context *ctx = solver->context;
    uint32_t number = variable_to_scan(solver, size);
    if (!number || !solver->fuel)
        return false;
    struct range range = variable_numbered(solver, number)->range;
    consult(solver, number);
    *scan = (struct scan){.solver = solver, .variable = number, .range = range, .period = 1};
    scan->start = range.low != -INFINITE_BOUND ? range.low : 0;
    scan->is_exact = true;
    if (!add_constraint(scan, size, IS_NONNEGATIVE, budget))
        return false;
    struct fact_walk walk = facts_of(solver, number);
    for (const struct stored_fact *fact; (fact = next_fact(solver, &walk));)
        scan->is_exact &= fact_is_disjunctive(fact) || (fact->subject && fact->subject != number) ||
                          (is_quasi_linear(ctx, fact->size, number) &&
                           add_constraint(scan, fact->size, fact->relation, budget));
    return true;
}

/* False if the scan came to nothing. */
static bool scan_finish(struct scan *scan)
{
    uint32_t fuel = scan->cost / COST_PER_FUEL;
    scan->solver->fuel -= fuel < scan->solver->fuel ? fuel : scan->solver->fuel;
    return !scan->overflowed;
}

/* `value + k*rise`. */
struct linear_piece {
    int64_t value, rise;
};

static struct linear_piece line_from(struct scan *scan,
                                     const struct periodic_constraint *constraint, int64_t first)
{
    bool *overflowed = &scan->overflowed;
    int64_t value = value_at(scan->solver->context, constraint->size, first, overflowed);
    int64_t periods = scan->period / constraint->growth.period;
    return (struct linear_piece){
        multiply_add(constraint->sign, value, constraint->offset, overflowed),
        multiply_add(constraint->sign * periods, constraint->growth.rise, 0, overflowed)};
}

static bool is_empty(struct range range)
{
    return range.low > range.high;
}

#define EMPTY_RANGE ((struct range){INFINITE_BOUND, -INFINITE_BOUND})

static struct range where_nonnegative(struct range ks, struct linear_piece line)
{
    if (!line.rise)
        return line.value >= 0 ? ks : EMPTY_RANGE;
    int64_t end = integer_floordiv(line.value, line.rise < 0 ? -line.rise : line.rise);
    if (line.rise > 0)
        ks.low = -end > ks.low ? -end : ks.low;
    else
        ks.high = end < ks.high ? end : ks.high;
    return ks;
}

/* A hole in the middle of the interval stays in it. */
static struct range where_holds(struct range ks, struct linear_piece line, enum relation relation)
{
    if (relation == IS_NONNEGATIVE)
        return where_nonnegative(ks, line);
    struct range zeros = where_nonnegative(where_nonnegative(ks, line),
                                           (struct linear_piece){-line.value, -line.rise});
    if (relation == IS_ZERO)
        return zeros;
    if (is_empty(zeros))
        return ks;
    if (zeros.low == ks.low && zeros.high == ks.high)
        return EMPTY_RANGE;
    bool at_low = zeros.low == ks.low && ks.low != -INFINITE_BOUND;
    bool at_high = zeros.high == ks.high && ks.high != INFINITE_BOUND;
    return (struct range){ks.low + at_low, ks.high - at_high};
}

/* The k for which `first + k*period` is in range and meets the constraints from `from` on. */
static struct range admitted(struct scan *scan, int64_t first, uint32_t from)
{
    struct range ks = {scan->range.low != -INFINITE_BOUND ? 0 : -INFINITE_BOUND, INFINITE_BOUND};
    if (scan->range.high != INFINITE_BOUND)
        ks.high = integer_floordiv(scan->range.high - first, scan->period);
    scan->cost += scan->weight;
    for (int holes = 0; holes < 2; holes++) {
        for (uint32_t i = from; i < scan->count && !is_empty(ks); i++) {
            const struct periodic_constraint *constraint = &scan->constraints[i];
            if ((constraint->relation == IS_NONZERO) == holes)
                ks = where_holds(ks, line_from(scan, constraint, first), constraint->relation);
        }
    }
    return ks;
}

static int64_t point_on(struct scan *scan, struct linear_piece line, int64_t k)
{
    if (line.rise && (k == INFINITE_BOUND || k == -INFINITE_BOUND))
        return line.rise > 0 ? k : -k;
    return multiply_add(line.rise, k, line.value, &scan->overflowed);
}

static struct range widen(struct scan *scan, struct range range, struct linear_piece line,
                          struct range ks)
{
    int64_t low = point_on(scan, line, line.rise > 0 ? ks.low : ks.high);
    int64_t high = point_on(scan, line, line.rise > 0 ? ks.high : ks.low);
    return (struct range){low < range.low ? low : range.low, high > range.high ? high : range.high};
}

bool periodic_range(struct solver *solver, inf_size size, struct range *range)
{
    struct scan scan;
    if (!scan_start(&scan, solver, size, BUDGET_RANGE_COST))
        return false;
    struct range hull = EMPTY_RANGE;
    for (int64_t first = scan.start; first < scan.start + scan.points; first++) {
        struct range ks = admitted(&scan, first, 1);
        if (!is_empty(ks))
            hull = widen(&scan, hull, line_from(&scan, scan.constraints, first), ks);
    }
    if (!scan_finish(&scan) || is_empty(hull))
        return false;
    *range = clamp_range(hull);
    return scan.is_exact;
}

enum possibility periodic_possibility(struct solver *solver, inf_size size, int sign,
                                      int64_t offset, enum relation relation)
{
    struct scan scan;
    if (!scan_start(&scan, solver, size, BUDGET_DECISION_COST))
        return NOT_DECIDED;
    scan.constraints[0] =
        (struct periodic_constraint){size, relation, sign, offset, scan.constraints[0].growth};
    bool is_possible = false;
    for (int64_t first = scan.start; !is_possible && first < scan.start + scan.points; first++)
        is_possible = !is_empty(admitted(&scan, first, 0));
    if (!scan_finish(&scan))
        return NOT_DECIDED;
    return !is_possible ? IMPOSSIBLE : scan.is_exact ? POSSIBLE : NOT_DECIDED;
}

uint32_t periodic_solutions(struct solver *solver, inf_size size, enum relation relation,
                            struct range *range)
{
    struct scan scan;
    if (!scan_start(&scan, solver, size, BUDGET_RANGE_COST))
        return 0;
    scan.constraints[0].relation = relation;
    *range = EMPTY_RANGE;
    for (int64_t first = scan.start; first < scan.start + scan.points; first++) {
        struct range ks = admitted(&scan, first, 0);
        if (!is_empty(ks))
            *range = widen(&scan, *range, (struct linear_piece){first, scan.period}, ks);
    }
    return scan_finish(&scan) ? scan.variable : 0;
}

/* f(x) is `floordiv(rise*x + b, period)` just when `period*f(x) - rise*x` is never above b, nor a
 * whole period below it. The fraction is in its lowest terms. */
inf_size flatten_division(struct solver *solver, const struct atom *division)
{
    inf_context *ctx = solver->context;
    inf_size size = division->size;
    uint32_t number =
        polynomial_of(ctx, division->left).depth > 1 ? periodic_variable(ctx, size) : 0;
    struct growth growth = number ? growth_of(ctx, size) : (struct growth){0, 0};
    if (!growth.period || growth.period > BUDGET_DECISION_COST / polynomial_of(ctx, size).weight)
        return size;
    int64_t common = integer_gcd(growth.rise, growth.period), divisor = growth.period / common;
    int64_t slope = growth.rise / common;
    struct scan scan = {.solver = solver};
    struct range excess = EMPTY_RANGE;
    bool fits = true;
    for (int64_t x = 0; fits && x < growth.period; x++) {
        int64_t value =
            multiply_add(divisor, value_at(ctx, size, x, &scan.overflowed),
                         multiply_add(-slope, x, 0, &scan.overflowed), &scan.overflowed);
        excess = widen(&scan, excess, (struct linear_piece){value, 0}, (struct range){0, 0});
        fits = multiply_add(-1, excess.low, excess.high, &scan.overflowed) < divisor;
        scan.cost += polynomial_of(ctx, size).weight;
    }
    if (!scan_finish(&scan) || !fits)
        return size;
    inf_size dividend = size_add_scaled(ctx, size_of_integer(excess.high),
                                        variable_numbered(solver, number)->size, slope);
    return size_floordiv(ctx, dividend, divisor);
}
