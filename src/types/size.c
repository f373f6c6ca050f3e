/* size.c - the normal form of division, extrema and conditions. See docs/solver.md. */
#include "types/polynomial.h"

/* A comparison of up to this many conditions is rewritten by its truth table. */
enum { TABLE_CONDITIONS = 6 };

inf_size size_named(inf_context *ctx, const struct name *name)
{
    return name ? size_of_atom(ctx, (struct atom){.kind = ATOM_NAME, .name = name}) : INF_DYNAMIC;
}

inf_size size_variable(inf_context *ctx, uint32_t number)
{
    if (ctx->sizes && number <= ctx->sizes->variables.count)
        return ctx->sizes->variables.items[number - 1];
    inf_size size = size_of_atom(ctx, (struct atom){.kind = ATOM_VARIABLE, .variable = number});
    bool is_next = size != INF_DYNAMIC && number == ctx->sizes->variables.count + 1;
    return !is_next || VECTOR_PUSH(&ctx->heap, &ctx->sizes->variables, size) ? size : INF_DYNAMIC;
}

static inf_size binary_atom(inf_context *ctx, enum atom_kind kind, inf_size left, inf_size right)
{
    return size_of_atom(ctx, (struct atom){.kind = kind, .left = left, .right = right});
}

static inf_size negate(inf_context *ctx, inf_size size)
{
    return size_subtract(ctx, 0, size);
}

static bool leads_negative(struct polynomial polynomial)
{
    return polynomial.terms[0].coefficient < 0;
}

/* `polynomial / divisor`, where the divisor divides each coefficient; the constant rounds down. */
static inf_size divide_terms(inf_context *ctx, struct polynomial polynomial, int64_t divisor)
{
    struct sum sum;
    sum_start(&sum, integer_floordiv(polynomial.constant, divisor));
    for (uint32_t i = 0; i < polynomial.count; i++) {
        struct term term = polynomial.terms[i];
        term.coefficient /= divisor;
        sum_add_term(&sum, term);
    }
    return sum_finish(ctx, &sum);
}

/* Where `size` is `floordiv(p, c) + rest` or `rest - floordiv(p, c)` for a constant c, gives the
 * numerator that makes it a single division by c. Otherwise INF_DYNAMIC. */
static inf_size as_one_division(inf_context *ctx, inf_size size, int64_t *divisor)
{
    struct polynomial polynomial = polynomial_of(ctx, size);
    for (uint32_t i = 0; i < polynomial.count; i++) {
        const struct atom *atom = term_atom(ctx, &polynomial.terms[i]);
        int64_t sign = polynomial.terms[i].coefficient;
        if (!atom || !atom_divides_by_constant(atom) || (sign != 1 && sign != -1))
            continue;
        inf_size rest = size_add_scaled(ctx, size, atom->size, -sign);
        inf_size numerator = size_add_scaled(ctx, sign < 0 ? atom->right - 1 : 0, atom->left, sign);
        *divisor = atom->right;
        return size_add_scaled(ctx, numerator, rest, atom->right);
    }
    return INF_DYNAMIC;
}

/* No coefficient of `a` is a multiple of the divisor, and its constant is below the divisor. */
static inf_size floordiv_reduced(inf_context *ctx, inf_size a, int64_t divisor)
{
    if (!size_is_symbolic(a))
        return a == INF_DYNAMIC ? a : 0;
    struct polynomial polynomial = polynomial_of(ctx, a);
    int64_t common = integer_gcd(polynomial_content(polynomial), divisor), inner, both;
    if (common > 1)
        return size_floordiv(ctx, divide_terms(ctx, polynomial, common), divisor / common);
    if (leads_negative(polynomial))
        return negate(ctx, size_floordiv(ctx, size_subtract(ctx, divisor - 1, a), divisor));
    inf_size merged = as_one_division(ctx, a, &inner);
    if (merged != INF_DYNAMIC && !__builtin_mul_overflow(inner, divisor, &both))
        return size_floordiv(ctx, merged, both);
    return binary_atom(ctx, ATOM_FLOORDIV, a, divisor);
}

/* A run that divides by zero does not complete, so common factors cancel. */
static inf_size divide_by_symbolic(inf_context *ctx, enum atom_kind kind, inf_size a, inf_size b)
{
    inf_size exact = size_divide_exactly(ctx, a, b);
    if (exact != INF_DYNAMIC)
        return kind == ATOM_MOD ? 0 : exact;
    struct polynomial divisor = polynomial_of(ctx, b);
    struct term common = size_common_factor(ctx, a, b);
    if (leads_negative(divisor))
        common.coefficient = -common.coefficient;
    inf_size factor = size_of_term(ctx, common);
    if (factor != 1) {
        inf_size reduced = size_apply(ctx, kind, size_divide_exactly(ctx, a, factor),
                                      size_divide_exactly(ctx, b, factor));
        return kind == ATOM_MOD ? size_multiply(ctx, factor, reduced) : reduced;
    }
    inf_size rest = a, whole = 0;
    if (divisor.count == 1 && !divisor.constant)
        whole = size_take_multiples(ctx, &rest, divisor.terms[0]);
    if (whole == 0)
        return binary_atom(ctx, kind, a, b);
    return size_add(ctx, kind == ATOM_MOD ? 0 : whole, size_apply(ctx, kind, rest, b));
}

inf_size size_floordiv(inf_context *ctx, inf_size a, inf_size b)
{
    if (a == INF_DYNAMIC || b == INF_DYNAMIC || b == 0)
        return INF_DYNAMIC;
    if (!size_is_constant(b))
        return divide_by_symbolic(ctx, ATOM_FLOORDIV, a, b);
    if (size_is_constant(a))
        return size_of_integer(integer_floordiv(a, b));
    if (b < 0)
        return size_floordiv(ctx, negate(ctx, a), -b);
    inf_size whole = size_take_multiples(ctx, &a, (struct term){.coefficient = b});
    return size_add(ctx, whole, floordiv_reduced(ctx, a, b));
}

inf_size size_ceildiv(inf_context *ctx, inf_size a, inf_size b)
{
    if (size_is_constant(a) && size_is_constant(b) && b != 0)
        return size_of_integer(-integer_floordiv(-a, b));
    return negate(ctx, size_floordiv(ctx, negate(ctx, a), b));
}

inf_size size_mod(inf_context *ctx, inf_size a, inf_size b)
{
    if (a == INF_DYNAMIC || b == INF_DYNAMIC || b == 0)
        return INF_DYNAMIC;
    if (!size_is_constant(b))
        return divide_by_symbolic(ctx, ATOM_MOD, a, b);
    if (size_is_constant(a))
        return a % b + (a % b != 0 && (a < 0) != (b < 0) ? b : 0);
    return size_add_scaled(ctx, a, size_floordiv(ctx, a, b), -b);
}

/* The extremum of two sizes that differ by a constant, or else INF_DYNAMIC. */
static inf_size obvious_extremum(inf_context *ctx, enum atom_kind kind, inf_size a, inf_size b)
{
    struct polynomial left = polynomial_of(ctx, a), right = polynomial_of(ctx, b);
    if (left.count != right.count ||
        (left.count && memcmp(left.terms, right.terms, left.count * sizeof(struct term)) != 0))
        return INF_DYNAMIC;
    return (left.constant < right.constant) == (kind == ATOM_MIN) ? a : b;
}

/* Simplifies where `nested` is an extremum with an operand like `other`, or gives INF_DYNAMIC. */
static inf_size absorb(inf_context *ctx, enum atom_kind kind, inf_size nested, inf_size other)
{
    const struct atom *atom = size_as_atom(ctx, nested);
    if (!atom || !atom_is_extremum(atom))
        return INF_DYNAMIC;
    inf_size operands[] = {atom->left, atom->right};
    for (size_t i = 0; i < COUNT_OF(operands); i++) {
        inf_size winner = obvious_extremum(ctx, kind, operands[i], other);
        if (atom->kind == kind && winner != INF_DYNAMIC)
            return size_apply(ctx, kind, winner, operands[1 - i]);
        if (atom->kind != kind && winner == other)
            return other;
    }
    return INF_DYNAMIC;
}

/* The atom of a size that is one atom plus a constant, or NULL. */
static const struct atom *offset_atom(const inf_context *ctx, inf_size size, int64_t *offset)
{
    struct polynomial polynomial = polynomial_of(ctx, size);
    *offset = polynomial.constant;
    return polynomial.count == 1 && polynomial.terms[0].coefficient == 1
               ? term_atom(ctx, &polynomial.terms[0])
               : NULL;
}

/* `max(floordiv(max(n, 1), 2), 1)` is `max(floordiv(n, 2), 1)`: the outer limit does all that the
 * inner one does. Otherwise INF_DYNAMIC. */
static inf_size absorb_divided(inf_context *ctx, enum atom_kind kind, inf_size nested,
                               inf_size limit)
{
    int64_t after, before;
    const struct atom *division = size_is_constant(limit) ? offset_atom(ctx, nested, &after) : NULL;
    const struct atom *inner = division && atom_divides_by_constant(division)
                                   ? offset_atom(ctx, division->left, &before)
                                   : NULL;
    if (!inner || inner->kind != kind || !size_is_constant(inner->right))
        return INF_DYNAMIC;
    inf_size ends[] = {inner->left, inner->right};
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        ends[i] = size_add(ctx, size_floordiv(ctx, size_add(ctx, ends[i], before), division->right),
                           after);
    return size_apply(ctx, kind, ends[1], limit) == limit ? size_apply(ctx, kind, ends[0], limit)
                                                          : INF_DYNAMIC;
}

static inf_size extremum(inf_context *ctx, enum atom_kind kind, inf_size a, inf_size b)
{
    if (a == INF_DYNAMIC || b == INF_DYNAMIC)
        return INF_DYNAMIC;
    inf_size simple = obvious_extremum(ctx, kind, a, b);
    if (simple == INF_DYNAMIC)
        simple = absorb(ctx, kind, a, b);
    if (simple == INF_DYNAMIC)
        simple = absorb(ctx, kind, b, a);
    if (simple == INF_DYNAMIC)
        simple =
            size_is_constant(a) ? absorb_divided(ctx, kind, b, a) : absorb_divided(ctx, kind, a, b);
    if (simple != INF_DYNAMIC)
        return simple;
    return a < b ? binary_atom(ctx, kind, a, b) : binary_atom(ctx, kind, b, a);
}

inf_size size_min(inf_context *ctx, inf_size a, inf_size b)
{
    return extremum(ctx, ATOM_MIN, a, b);
}

inf_size size_max(inf_context *ctx, inf_size a, inf_size b)
{
    return extremum(ctx, ATOM_MAX, a, b);
}

/* Whether the polynomial is a function of a few conditions and of nothing else. */
static bool has_truth_table(const inf_context *ctx, struct polynomial polynomial)
{
    uint32_t seen[TABLE_CONDITIONS], count = 0;
    for (uint32_t i = 0; i < polynomial.count; i++) {
        for (uint32_t j = term_degree(&polynomial.terms[i]); j-- > 0;) {
            uint32_t factor = polynomial.terms[i].factors[j], at = 0;
            while (at < count && seen[at] != factor)
                at++;
            if (at == TABLE_CONDITIONS || !atom_is_condition(atom_numbered(ctx, factor)))
                return false;
            seen[at] = factor;
            count += at == count;
        }
    }
    return true;
}

/* Shannon's expansion on the leading condition, which is a factor of the first terms only. */
static inf_size compare_by_cases(inf_context *ctx, enum atom_kind kind, inf_size size)
{
    struct polynomial polynomial = polynomial_of(ctx, size);
    struct term condition = {1, {polynomial.terms[0].factors[0]}};
    inf_size when_false = size, change = size_take_multiples(ctx, &when_false, condition);
    inf_size no = size_apply(ctx, kind, when_false, 0);
    inf_size yes = size_apply(ctx, kind, size_add(ctx, when_false, change), 0);
    return size_add(ctx, no,
                    size_multiply(ctx, size_of_term(ctx, condition), size_subtract(ctx, yes, no)));
}

static inf_size is_zero(inf_context *ctx, inf_size size)
{
    if (!size_is_symbolic(size))
        return size == INF_DYNAMIC ? size : size == 0;
    struct polynomial polynomial = polynomial_of(ctx, size);
    if (has_truth_table(ctx, polynomial))
        return compare_by_cases(ctx, ATOM_ZERO, size);
    int64_t content = polynomial_content(polynomial) * (leads_negative(polynomial) ? -1 : 1);
    if (polynomial.constant % content)
        return 0;
    return binary_atom(ctx, ATOM_ZERO, divide_terms(ctx, polynomial, content), 0);
}

static inf_size is_nonnegative(inf_context *ctx, inf_size size)
{
    if (!size_is_symbolic(size))
        return size == INF_DYNAMIC ? size : size >= 0;
    struct polynomial polynomial = polynomial_of(ctx, size);
    if (has_truth_table(ctx, polynomial))
        return compare_by_cases(ctx, ATOM_NONNEGATIVE, size);
    int64_t content = polynomial_content(polynomial), divisor;
    if (content > 1)
        return is_nonnegative(ctx, divide_terms(ctx, polynomial, content));
    inf_size numerator = as_one_division(ctx, size, &divisor);
    if (numerator != INF_DYNAMIC)
        return is_nonnegative(ctx, numerator);
    if (leads_negative(polynomial))
        return size_not(ctx, binary_atom(ctx, ATOM_NONNEGATIVE, size_subtract(ctx, -1, size), 0));
    return binary_atom(ctx, ATOM_NONNEGATIVE, size, 0);
}

static inf_size equal(inf_context *ctx, inf_size a, inf_size b)
{
    return is_zero(ctx, size_add_scaled(ctx, a, b, -1));
}

static inf_size at_least(inf_context *ctx, inf_size a, inf_size b)
{
    return is_nonnegative(ctx, size_add_scaled(ctx, a, b, -1));
}

inf_size size_equal(inf_context *ctx, inf_size a, inf_size b)
{
    if (size_is_constant(a) && size_is_constant(b))
        return a == b;
    return size_operate(ctx, equal, a, b);
}

inf_size size_at_least(inf_context *ctx, inf_size a, inf_size b)
{
    if (size_is_constant(a) && size_is_constant(b))
        return a >= b;
    return size_operate(ctx, at_least, a, b);
}

/* Whether it is a comparison or the negation of one. */
static bool is_literal(const inf_context *ctx, struct polynomial polynomial)
{
    const struct atom *atom = polynomial.count == 1 ? term_atom(ctx, polynomial.terms) : NULL;
    return atom && atom_is_condition(atom) &&
           (polynomial.constant == 0 || polynomial.constant == 1) &&
           polynomial.terms[0].coefficient == 1 - 2 * polynomial.constant;
}

inf_size size_truth(inf_context *ctx, inf_size size)
{
    struct polynomial polynomial = polynomial_of(ctx, size);
    return polynomial.is_clause || is_literal(ctx, polynomial) ? size
                                                               : size_not(ctx, is_zero(ctx, size));
}

bool size_has_names(const inf_context *ctx, inf_size size)
{
    return polynomial_of(ctx, size).kinds & KIND_BIT(ATOM_NAME);
}

inf_size size_not(inf_context *ctx, inf_size condition)
{
    return size_subtract(ctx, 1, condition);
}

inf_size size_and(inf_context *ctx, inf_size a, inf_size b)
{
    if (a == 0 || b == 0)
        return 0;
    return a == b ? a : size_multiply(ctx, a, b);
}

static inf_size either(inf_context *ctx, inf_size a, inf_size b)
{
    return size_not(ctx, size_and(ctx, size_not(ctx, a), size_not(ctx, b)));
}

inf_size size_or(inf_context *ctx, inf_size a, inf_size b)
{
    return size_is_constant(a) && size_is_constant(b) ? either(ctx, a, b)
                                                      : size_operate(ctx, either, a, b);
}

inf_size size_apply(inf_context *ctx, enum atom_kind kind, inf_size left, inf_size right)
{
    switch (kind) {
    case ATOM_FLOORDIV:
        return size_floordiv(ctx, left, right);
    case ATOM_MOD:
        return size_mod(ctx, left, right);
    case ATOM_NONNEGATIVE:
        return is_nonnegative(ctx, left);
    case ATOM_ZERO:
        return is_zero(ctx, left);
    default:
        return extremum(ctx, kind, left, right);
    }
}

/* Replaces the leaves if there is a replacer, and otherwise the one atom. */
struct substitution {
    inf_context *context;
    size_replacer *replace;
    void *user;
    const struct atom *atom;
    inf_size value;
};

static inf_size substitute_atom(void *user, const struct atom *atom)
{
    struct substitution *substitution = user;
    inf_context *ctx = substitution->context;
    if (atom == substitution->atom)
        return substitution->value;
    if (atom_is_leaf(atom)) {
        struct size_leaf leaf = {atom->name, atom->variable, atom->size};
        return substitution->replace ? substitution->replace(substitution->user, leaf) : atom->size;
    }
    inf_size left = size_map_atoms(ctx, atom->left, substitute_atom, user);
    inf_size right = size_map_atoms(ctx, atom->right, substitute_atom, user);
    if (left == atom->left && right == atom->right)
        return atom->size;
    return size_apply(ctx, atom->kind, left, right);
}

inf_size size_substitute(inf_context *ctx, inf_size size, size_replacer *replace, void *user)
{
    struct substitution substitution = {.context = ctx, .replace = replace, .user = user};
    return size_map_atoms(ctx, size, substitute_atom, &substitution);
}

inf_size size_replace_atom(inf_context *ctx, inf_size size, const struct atom *atom, inf_size value)
{
    struct substitution substitution = {.context = ctx, .atom = atom, .value = value};
    return size_map_atoms(ctx, size, substitute_atom, &substitution);
}
