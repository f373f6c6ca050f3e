/* assume.c - adding a fact, and drawing its consequences.
 *
 * Consequences wait in a queue, so nothing here recurses. One that does not fit in the queue, or in
 * memory, is dropped: that loses knowledge and never soundness. Functions return false for a
 * contradiction.
 */
#include "size_solver/state.h"

/* Residues are multiplied, so a modulus stays below this. */
#define LARGEST_MODULUS (INT64_C(1) << 31)

static void enqueue(struct solver *solver, inf_size condition)
{
    if (condition != 1 && condition != INF_DYNAMIC && solver->pending_count < BUDGET_PENDING)
        solver->pending[solver->pending_count++] = (struct pending){condition, solver->cause, 0};
}

static void enqueue_at_least(struct solver *solver, inf_size a, inf_size b)
{
    enqueue(solver, size_at_least(solver->context, a, b));
}

enum waking { WAKE_DISJUNCTIONS, WAKE_ALL_BUT_INEQUALITIES, WAKE_ALL };

/* Queues facts of a variable. */
static void wake(struct solver *solver, uint32_t number, enum waking waking)
{
    struct fact_walk walk = facts_of(solver, number);
    for (struct stored_fact *fact; (fact = next_fact(solver, &walk));) {
        if (fact->queued || solver->pending_count == BUDGET_PENDING ||
            (waking != WAKE_ALL && fact->relation == IS_NONNEGATIVE) ||
            (waking == WAKE_DISJUNCTIONS && !fact_is_disjunctive(fact)))
            continue;
        fact->queued = true;
        solver->pending[solver->pending_count++] = (struct pending){
            fact->condition, fact->cause, (uint32_t)(fact - solver->facts.items) + 1};
    }
}

/* The variable is free, and does not occur in `value`, which takes over its range. */
static bool bind_variable(struct solver *solver, uint32_t number, inf_size value)
{
    struct variable *variable = variable_numbered(solver, number);
    struct range allowed = variable->range, actual = quick_range(solver, value);
    if (actual.high < allowed.low || actual.low > allowed.high)
        return false;
    if (value == INF_DYNAMIC || !record_change(solver, CHANGE_BINDING, number))
        return true;
    variable->binding = value;
    hand_on_broadcast(solver, variable->size, value);
    note_bound_name(solver, number);
    if (actual.low < allowed.low)
        enqueue_at_least(solver, value, allowed.low);
    if (actual.high > allowed.high)
        enqueue_at_least(solver, allowed.high, value);
    wake(solver, number, WAKE_ALL);
    return true;
}

static bool tighten(struct solver *solver, uint32_t number, struct range range)
{
    struct variable *variable = variable_numbered(solver, number);
    struct range *known = &variable->range;
    range = clamp_range(range);
    if (range.low > known->high || range.high < known->low)
        return false;
    if (variable_is_bound(variable) || (range.low <= known->low && range.high >= known->high))
        return true;
    if (range.low > known->low)
        move_bound(solver, number, CHANGE_LOW, range.low);
    if (range.high < known->high)
        move_bound(solver, number, CHANGE_HIGH, range.high);
    if (known->low == known->high)
        return bind_variable(solver, number, known->low);
    wake(solver, number, WAKE_ALL);
    return true;
}

bool link_fact(void *user, uint32_t number)
{
    struct solver *solver = user;
    uint32_t fact = solver->facts.count - 1,
             latest = variable_numbered(solver, number)->fact_change;
    if (latest && change_numbered(solver, latest)->fact == fact)
        return true;
    const struct stored_fact *stored = &solver->facts.items[fact];
    if (!fact_is_disjunctive(stored) && !stored->subject)
        wake(solver, number,
             stored->relation == IS_NONZERO ? WAKE_DISJUNCTIONS : WAKE_ALL_BUT_INEQUALITIES);
    unsigned bearing =
        variable_bearing(solver, number) | bearing_of(solver->context, stored, number);
    struct change *change = record_change(solver, CHANGE_FACT, number);
    if (!change)
        return false;
    change->fact = fact;
    change->bearing = bearing;
    return true;
}

struct stored_fact *find_fact(const struct solver *solver, inf_size condition)
{
    uint64_t position = map_get(&solver->fact_positions, (uint64_t)condition).number;
    struct stored_fact *fact =
        position && position <= solver->facts.count ? &solver->facts.items[position - 1] : NULL;
    return fact && fact->condition == condition && !fact->retired ? fact : NULL;
}

static void store_fact(struct solver *solver, inf_size condition, inf_size size,
                       enum relation relation)
{
    struct stored_fact fact = {.condition = condition,
                               .size = size,
                               .cause = solver->cause,
                               .relation = relation,
                               .subject = solver->subject,
                               .is_clause = polynomial_of(solver->context, condition).is_clause};
    if (size_newest_variable(solver->context, size) && !find_fact(solver, condition) &&
        map_put_number(solver->heap, &solver->fact_positions, (uint64_t)condition,
                       solver->facts.count + 1) &&
        VECTOR_PUSH(solver->heap, &solver->facts, fact))
        (fact.is_clause ? visit_watched_variables : size_visit_variables)(solver->context, size,
                                                                          link_fact, solver);
}

/* Stores a fact, and where it is periodic gives its variable the range of its solutions. If that
 * range says as much, the fact is retired when it is looked at again. */
static bool store_and_solve(struct solver *solver, inf_size condition, inf_size size,
                            enum relation relation)
{
    struct range solutions;
    uint32_t number = periodic_solutions(solver, size, relation, &solutions);
    store_fact(solver, condition, size, relation);
    return !number || (solutions.low <= solutions.high && tighten(solver, number, solutions));
}

/* Bounds the variable x from `x * other >= least`. */
static bool narrow_factor(struct solver *solver, uint32_t number, struct range other, int64_t least)
{
    struct range known = variable_numbered(solver, number)->range;
    int64_t sign = other.high <= 0 ? -1 : 1;
    if (sign < 0) {
        other = (struct range){-other.high, -other.low};
        known = (struct range){-known.high, -known.low};
    }
    int64_t divisor = least > 0 ? other.high : other.low;
    if (divisor <= 0 || (other.low < 0 && known.low < 0))
        return true;
    int64_t bound = -integer_floordiv(-least, divisor);
    return tighten(solver, number,
                   sign > 0 ? (struct range){bound, INFINITE_BOUND}
                            : (struct range){-INFINITE_BOUND, -bound});
}

/* Bounds each variable that is a factor of a term, from `size >= 0`. */
static bool narrow_variables(struct solver *solver, inf_size size)
{
    inf_context *ctx = solver->context;
    struct polynomial polynomial = polynomial_of(ctx, size);
    for (uint32_t i = 0; i < polynomial.count && spend_fuel(solver); i++) {
        const struct term *term = &polynomial.terms[i];
        int64_t rest = quick_range_without(solver, polynomial, i).high;
        for (uint32_t j = term_degree(term); rest != INFINITE_BOUND && j-- > 0;) {
            uint32_t number = atom_numbered(ctx, term->factors[j])->variable;
            struct term other = *term;
            term_divide(&other, &(struct term){1, {term->factors[j]}});
            struct polynomial factor = other.factors[0]
                                           ? (struct polynomial){.terms = &other, .count = 1}
                                           : (struct polynomial){.constant = other.coefficient};
            if (number && !narrow_factor(solver, number,
                                         quick_range_without(solver, factor, factor.count), -rest))
                return false;
        }
    }
    return true;
}

/* Queues `slope * operand + rest >= 0`, for each operand in a nest of that kind. */
static void enqueue_for_operands(struct solver *solver, enum atom_kind kind, inf_size operand,
                                 int64_t slope, inf_size rest)
{
    const struct atom *atom = size_as_atom(solver->context, operand);
    if (!atom || atom->kind != kind) {
        enqueue_at_least(solver, size_add_scaled(solver->context, rest, operand, slope), 0);
        return;
    }
    enqueue_for_operands(solver, kind, atom->left, slope, rest);
    enqueue_for_operands(solver, kind, atom->right, slope, rest);
}

/* Queues what `size >= 0` says of the operands of a min or max. True if that is all it says. */
static bool split_extremum(struct solver *solver, inf_size size)
{
    inf_context *ctx = solver->context;
    struct polynomial polynomial = polynomial_of(ctx, size);
    for (uint32_t i = 0; i < polynomial.count; i++) {
        const struct atom *atom = term_atom(ctx, &polynomial.terms[i]);
        int64_t slope = polynomial.terms[i].coefficient;
        if (!atom || !atom_is_extremum(atom))
            continue;
        inf_size rest = size_add_scaled(ctx, size, atom->size, -slope);
        if ((atom->kind == ATOM_MIN) == (slope > 0)) {
            enqueue_for_operands(solver, atom->kind, atom->size, slope, rest);
            return true;
        }
        inf_size left = size_at_least(ctx, size_add_scaled(ctx, rest, atom->left, slope), 0);
        inf_size right = size_at_least(ctx, size_add_scaled(ctx, rest, atom->right, slope), 0);
        bool needs_left = reduce(solver, right) == 0, needs_right = reduce(solver, left) == 0;
        if (needs_left)
            enqueue(solver, left);
        if (needs_right)
            enqueue(solver, right);
        if (needs_left || needs_right)
            return true;
    }
    return false;
}

/* The variable that `size == 0` is best solved for: it has a unit coefficient and occurs nowhere
 * else; of those, an unnamed one before a named one, and then the newest. Zero if there is none. */
static uint32_t choose_pivot(struct solver *solver, inf_size size, inf_size *value)
{
    inf_context *ctx = solver->context;
    struct polynomial polynomial = polynomial_of(ctx, size);
    uint64_t best = 0;
    for (uint32_t i = 0; i < polynomial.count; i++) {
        const struct atom *atom = term_atom(ctx, &polynomial.terms[i]);
        int64_t sign = polynomial.terms[i].coefficient;
        if (!atom || !atom->variable || (sign != 1 && sign != -1))
            continue;
        uint64_t rank =
            (uint64_t)!variable_numbered(solver, atom->variable)->name << 32 | atom->variable;
        if (rank < best)
            continue;
        inf_size solution = size_add_scaled(ctx, atom->size, size, -sign);
        if (solution != INF_DYNAMIC && !size_contains(ctx, solution, atom)) {
            best = rank;
            *value = solution;
        }
    }
    return (uint32_t)best;
}

static int64_t residue(int64_t a, int64_t modulus)
{
    return (a % modulus + modulus) % modulus;
}

/* By Euclid's algorithm; `a` is coprime to the modulus. */
static int64_t modular_inverse(int64_t a, int64_t modulus)
{
    int64_t inverse = 0, next_inverse = 1, rest = modulus, next_rest = residue(a, modulus);
    while (next_rest) {
        int64_t quotient = rest / next_rest;
        int64_t later_inverse = inverse - quotient * next_inverse, later_rest = rest % next_rest;
        inverse = next_inverse;
        next_inverse = later_inverse;
        rest = next_rest;
        next_rest = later_rest;
    }
    return residue(inverse, modulus);
}

/* Where m divides all the other terms of `size == 0`, the variable x of `a*x` is `m*k + r` for a
 * new k and a known r. Gives x, or zero if there is none. */
static uint32_t choose_congruence(struct solver *solver, inf_size size, inf_size *value)
{
    inf_context *ctx = solver->context;
    struct polynomial polynomial = polynomial_of(ctx, size);
    for (uint32_t i = 0; i < polynomial.count; i++) {
        const struct term *term = &polynomial.terms[i];
        const struct atom *atom = term_atom(ctx, term);
        inf_size rest = size;
        if (!atom || !atom->variable ||
            !size_is_constant(
                size_take_multiples(ctx, &rest, (struct term){1, {term->factors[0]}})))
            continue;
        int64_t modulus = polynomial_content(polynomial_of(ctx, rest));
        if (modulus < 2 || modulus > LARGEST_MODULUS)
            continue;
        int64_t offset = residue(-polynomial.constant, modulus) *
                         modular_inverse(term->coefficient, modulus) % modulus;
        *value = size_add_scaled(ctx, offset, solver_variable(solver, ANY_INTEGER), modulus);
        return *value == INF_DYNAMIC ? 0 : atom->variable;
    }
    return 0;
}

/* Where the newest variable u of `size == 0` is unnamed and the equation is `u*b == a` with b not
 * zero, u is `floordiv(a, b)`, and `*exact` is the condition that nothing remains. Else zero. */
static uint32_t choose_quotient(struct solver *solver, inf_size size, inf_size *value,
                                inf_size *exact)
{
    inf_context *ctx = solver->context;
    uint32_t number = size_newest_variable(ctx, size);
    if (!number || variable_numbered(solver, number)->name)
        return 0;
    inf_size variable = variable_numbered(solver, number)->size, rest = size;
    inf_size b = size_take_multiples(ctx, &rest, polynomial_of(ctx, variable).terms[0]);
    inf_size a = size_subtract(ctx, 0, rest);
    struct range range = quick_range(solver, b);
    if ((range.low <= 0 && range.high >= 0) || size_newest_variable(ctx, a) == number ||
        size_newest_variable(ctx, b) == number)
        return 0;
    *value = size_floordiv(ctx, a, b);
    *exact = size_equal(ctx, size_mod(ctx, a, b), 0);
    return *value == INF_DYNAMIC || *exact == INF_DYNAMIC ? 0 : number;
}

/* Whether the normal form of an inequality on `size` has one division fewer. */
static bool has_unit_division(const inf_context *ctx, inf_size size)
{
    struct polynomial polynomial = polynomial_of(ctx, size);
    for (uint32_t i = 0; i < polynomial.count; i++) {
        const struct atom *atom = term_atom(ctx, &polynomial.terms[i]);
        if (atom && atom_divides_by_constant(atom) &&
            integer_gcd(polynomial.terms[i].coefficient, 0) == 1)
            return true;
    }
    return false;
}

static bool assume_zero(struct solver *solver, const struct atom *equation)
{
    inf_size size = equation->left, value = 0, remaining = equation->size;
    uint32_t number = choose_pivot(solver, size, &value);
    if (number)
        return bind_variable(solver, number, value);
    /* A case makes no variables, as its results outlive it. */
    number = solver->supposing ? 0 : choose_congruence(solver, size, &value);
    if (!number)
        number = choose_quotient(solver, size, &value, &remaining);
    if (number) {
        bool consistent = bind_variable(solver, number, value);
        enqueue(solver, remaining);
        return consistent;
    }
    if (!store_and_solve(solver, equation->size, size, IS_ZERO))
        return false;
    if (has_unit_division(solver->context, size)) {
        enqueue_at_least(solver, size, 0);
        enqueue_at_least(solver, 0, size);
    }
    inf_size negation = size_subtract(solver->context, 0, size);
    split_extremum(solver, size);
    split_extremum(solver, negation);
    return narrow_variables(solver, size) && narrow_variables(solver, negation);
}

static bool assume_nonnegative(struct solver *solver, inf_size condition, inf_size size)
{
    inf_context *ctx = solver->context;
    struct polynomial polynomial = polynomial_of(ctx, size);
    if (polynomial.weight == 1) {
        uint32_t number = polynomial.newest_variable;
        int64_t slope = polynomial.terms[0].coefficient;
        return !number ||
               narrow_factor(solver, number, (struct range){slope, slope}, -polynomial.constant);
    }
    if (split_extremum(solver, size))
        return true;
    if (proves_at_most(solver, size, 0)) {
        const struct atom *equation = size_as_atom(ctx, size_equal(ctx, size, 0));
        if (equation && equation->kind == ATOM_ZERO)
            return assume_zero(solver, equation);
    }
    return store_and_solve(solver, condition, size, IS_NONNEGATIVE) &&
           narrow_variables(solver, size);
}

static bool assume_nonzero(struct solver *solver, inf_size condition, inf_size size)
{
    if (proves_at_least(solver, size, 0))
        enqueue_at_least(solver, size, 1);
    else if (proves_at_most(solver, size, 0))
        enqueue_at_least(solver, -1, size);
    else
        return store_and_solve(solver, condition, size, IS_NONZERO);
    return true;
}

/* A formula over conditions and variables that are 0 or 1. Its normal form is unique, so an atom is
 * forced just when the other value makes the formula the constant 0. */
static bool assume_formula(struct solver *solver, inf_size formula)
{
    inf_context *ctx = solver->context;
    struct polynomial polynomial = polynomial_of(ctx, formula);
    const struct term *leading = &polynomial.terms[0];
    for (const struct term *term = leading; term < leading + polynomial.count; term++) {
        for (uint32_t i = term_degree(term); i-- > 0;) {
            const struct atom *atom = atom_numbered(ctx, term->factors[i]);
            if (!atom_is_condition(atom) && !is_boolean_variable(solver, atom))
                continue;
            inf_size no = formula;
            inf_size change = size_take_multiples(ctx, &no, (struct term){1, {term->factors[i]}});
            inf_size yes = size_add(ctx, no, change);
            if (no != 0 && yes != 0)
                continue;
            if (!atom->variable)
                enqueue(solver, no == 0 ? atom->size : size_not(ctx, atom->size));
            enqueue(solver, no == 0 ? yes : no);
            return !atom->variable || bind_variable(solver, atom->variable, no == 0);
        }
    }
    inf_size equation = size_equal(ctx, formula, 1);
    const struct atom *atom = size_as_atom(ctx, equation);
    if (atom && atom->kind == ATOM_ZERO)
        return assume_zero(solver, atom);
    store_fact(solver, formula, size_subtract(ctx, formula, 1), IS_ZERO);
    return true;
}

/* The condition has been reduced. */
static bool assume_reduced(struct solver *solver, inf_size condition)
{
    inf_context *ctx = solver->context;
    if (!size_is_symbolic(condition))
        return condition != 0;
    if (polynomial_of(ctx, condition).is_clause) {
        store_fact(solver, condition, condition, IS_NONZERO);
        return true;
    }
    const struct atom *atom = size_as_atom(ctx, condition);
    if (atom && atom->kind == ATOM_ZERO)
        return assume_zero(solver, atom);
    if (atom && atom->kind == ATOM_NONNEGATIVE)
        return assume_nonnegative(solver, condition, atom->left);
    atom = size_as_atom(ctx, size_not(ctx, condition));
    if (atom && atom->kind == ATOM_NONNEGATIVE)
        return assume_nonnegative(solver, condition, size_subtract(ctx, -1, atom->left));
    if (!atom || atom->kind != ATOM_ZERO)
        return assume_formula(solver, condition);
    return assume_nonzero(solver, condition, atom->left);
}

/* Whether new bounds can do nothing for the fact but bound its other variables. */
static bool only_passes_bounds(struct solver *solver, const struct stored_fact *fact)
{
    struct polynomial stated = polynomial_of(solver->context, fact->size);
    if (fact->relation != IS_NONNEGATIVE || stated.kinds & ~QUOTIENT_KINDS ||
        stated.variable_count == 1 || !is_expanded(solver, fact->size))
        return false;
    struct range range = quick_range(solver, fact->size);
    return range.low < 0 && range.high > 0;
}

/* Puts a broadcast's condition in its place. */
static bool spell_out(struct solver *solver, uint32_t index)
{
    struct change *change = record_change(solver, CHANGE_RETIRE, 0);
    if (!change)
        return true;
    change->fact = index;
    struct stored_fact *fact = &solver->facts.items[index];
    fact->retired = true;
    return assume_reduced(solver,
                          reduce(solver, broadcast_condition(solver->context, &fact->broadcast)));
}

/* The fact is set aside while it is reduced, or it would prove itself. */
static bool revisit(struct solver *solver, uint32_t index)
{
    struct stored_fact *fact = &solver->facts.items[index];
    if (fact->retired || (fact->is_clause && clause_is_at_rest(solver, fact->condition)))
        return true;
    if (fact->relation == IS_BROADCAST)
        return broadcast_is_at_rest(solver, &fact->broadcast) || spell_out(solver, index);
    if (only_passes_bounds(solver, fact))
        return narrow_variables(solver, fact->size);
    fact->retired = true;
    solver->epoch++;
    inf_size condition = reduce(solver, fact->condition);
    struct change *change = condition == fact->condition || condition == INF_DYNAMIC
                                ? NULL
                                : record_change(solver, CHANGE_RETIRE, 0);
    if (change)
        change->fact = index;
    fact->retired = change;
    solver->epoch++;
    return assume_reduced(solver, condition);
}

/* Works through the queue, and after a contradiction goes back to the mark. */
static bool propagate(struct solver *solver, struct solver_mark mark, bool consistent)
{
    for (uint32_t i = 0; i < solver->pending_count; i++) {
        struct pending pending = solver->pending[i];
        if (pending.fact)
            solver->facts.items[pending.fact - 1].queued = false;
        if (!consistent)
            continue;
        solver->cause = pending.cause;
        consistent = pending.fact ? revisit(solver, pending.fact - 1)
                                  : assume_reduced(solver, reduce(solver, pending.condition));
    }
    solver->pending_count = 0;
    if (!consistent)
        solver_rewind(solver, mark);
    return consistent;
}

bool assume(struct solver *solver, inf_size condition)
{
    enqueue(solver, condition);
    return propagate(solver, solver_mark(solver), true);
}

static bool assume_with_cause(struct solver *solver, inf_size condition, struct cause cause)
{
    condition = solver_resolve(solver, condition);
    struct solver_mark mark = solver_mark(solver);
    solver->cause = cause;
    refuel(solver);
    return propagate(solver, mark, assume_reduced(solver, condition));
}

bool solver_assume(struct solver *solver, inf_size condition, reason_id reason)
{
    return assume_with_cause(solver, condition, (struct cause){condition, 1, reason});
}

/* `margin >= 0`, where the subject is in the margin once and has the range that follows. */
static void state_of_subject(struct solver *solver, inf_size margin, reason_id reason)
{
    inf_size condition = size_at_least(solver->context, margin, 0);
    const struct atom *atom = size_as_atom(solver->context, condition);
    const struct atom *negated =
        atom ? NULL : size_as_atom(solver->context, size_not(solver->context, condition));
    if ((!atom && !negated) || quick_range(solver, margin).low >= 0)
        return;
    solver->cause = (struct cause){condition, 1, reason};
    store_fact(solver, condition,
               atom ? atom->left : size_subtract(solver->context, -1, negated->left),
               IS_NONNEGATIVE);
}

inf_size solver_between(struct solver *solver, inf_size low, inf_size high, reason_id reason)
{
    inf_context *ctx = solver->context;
    low = solver_resolve(solver, low);
    high = solver_resolve(solver, high);
    struct range range = {solver_range(solver, low).low, solver_range(solver, high).high};
    if (range.low >= range.high || solver_proves_at_least(solver, size_subtract(ctx, low, high), 0))
        return low;
    inf_size chosen = solver_variable(solver, range);
    if (size_is_constant(low) && size_is_constant(high) && low >= -BOUND_LIMIT &&
        high <= BOUND_LIMIT)
        return chosen;
    inf_size margins[] = {size_subtract(ctx, chosen, low), size_subtract(ctx, high, chosen)};
    for (size_t i = 0; i < COUNT_OF(margins); i++) {
        /* A bound with a min or max in it falls into several facts. */
        if (polynomial_of(ctx, margins[i]).kinds & ~QUOTIENT_KINDS) {
            solver_assume(solver, size_at_least(ctx, margins[i], 0), reason);
            continue;
        }
        solver->subject = size_newest_variable(ctx, chosen);
        state_of_subject(solver, margins[i], reason);
        solver->subject = 0;
    }
    return chosen;
}

/* The variable that `size` is, if it is unnamed and newer than all of `other`; else zero. */
static uint32_t obvious_pivot(struct solver *solver, inf_size size, inf_size other)
{
    const struct atom *atom = size_as_atom(solver->context, size);
    if (!atom || atom->variable <= size_newest_variable(solver->context, other))
        return 0;
    return variable_numbered(solver, atom->variable)->name ? 0 : atom->variable;
}

bool solver_equate(struct solver *solver, inf_size a, inf_size b, reason_id reason)
{
    struct cause cause = {a, b, reason};
    a = solver_resolve(solver, a);
    b = solver_resolve(solver, b);
    if (a == b || a == INF_DYNAMIC || b == INF_DYNAMIC)
        return true;
    uint32_t left = obvious_pivot(solver, a, b), right = left ? 0 : obvious_pivot(solver, b, a);
    if (!left && !right)
        return assume_with_cause(solver, size_equal(solver->context, a, b), cause);
    struct solver_mark mark = solver_mark(solver);
    solver->cause = cause;
    refuel(solver);
    return propagate(solver, mark, bind_variable(solver, left ? left : right, left ? b : a));
}
