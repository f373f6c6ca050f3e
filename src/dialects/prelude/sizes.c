/* sizes.c - the prelude's functions on sizes. */
#include "dialects/prelude/functions.h"
#include "interpreter/relation.h"
#include "interpreter/wrapping.h"
#include "types/elements.h"
#include "types/scalar.h"

static bool expect_sizes(inf_rule *rule, const inf_term *const *pair)
{
    return term_expect(rule, pair[0], TERM_SIZE) && term_expect(rule, pair[1], TERM_SIZE);
}

/* A divisor that cannot be divided by reads as a `?`. */
static const inf_term *divide(inf_rule *rule, enum arithmetic operation,
                              const inf_term *const *pair)
{
    if (!expect_sizes(rule, pair))
        return NULL;
    return rule_arithmetic(
        rule, operation, pair[0],
        may_divide_by(rule, pair[1]) ? pair[1] : term_size(rule, INF_DYNAMIC, pair[1]->sources));
}

const inf_term *builtin_floordiv(inf_rule *rule, const inf_term *const *arguments)
{
    return divide(rule, ARITHMETIC_FLOORDIV, arguments);
}

const inf_term *builtin_ceildiv(inf_rule *rule, const inf_term *const *arguments)
{
    return divide(rule, ARITHMETIC_CEILDIV, arguments);
}

const inf_term *builtin_mod(inf_rule *rule, const inf_term *const *arguments)
{
    return divide(rule, ARITHMETIC_MOD, arguments);
}

const inf_term *builtin_quotient(inf_rule *rule, const inf_term *const *arguments)
{
    return divide(rule, ARITHMETIC_QUOTIENT, arguments);
}

const inf_term *builtin_remainder(inf_rule *rule, const inf_term *const *arguments)
{
    return divide(rule, ARITHMETIC_REMAINDER, arguments);
}

static const inf_term *reduce(inf_rule *rule, enum arithmetic operation, const inf_term *nested,
                              const inf_term *empty)
{
    const inf_term *list = term_flatten(rule, nested);
    if (!list || term_is_unknown(list))
        return list;
    if (!(list = size_list(rule, list)))
        return NULL;
    const inf_term *total = list->count ? list->items[0] : empty;
    for (uint32_t i = 1; total && i < list->count; i++)
        total = rule_arithmetic(rule, operation, total, list->items[i]);
    return total;
}

const inf_term *builtin_min(inf_rule *rule, const inf_term *const *arguments)
{
    return reduce(rule, ARITHMETIC_MIN, arguments[0], &none_term);
}

const inf_term *builtin_max(inf_rule *rule, const inf_term *const *arguments)
{
    return reduce(rule, ARITHMETIC_MAX, arguments[0], &none_term);
}

const inf_term *builtin_sum(inf_rule *rule, const inf_term *const *arguments)
{
    return reduce(rule, ARITHMETIC_ADD, arguments[0], &false_term);
}

const inf_term *builtin_product(inf_rule *rule, const inf_term *const *arguments)
{
    return reduce(rule, ARITHMETIC_MULTIPLY, arguments[0], &true_term);
}

static inf_size broadcast_case(inf_rule *rule, const inf_size *operands)
{
    return solver_broadcast_case(rule->solver, operands[0], operands[1]);
}

/* What they broadcast to, or -1 if they cannot. */
static inf_size state_broadcast(inf_rule *rule, const inf_size *operands)
{
    inf_size result;
    return solver_broadcast(rule->solver, operands[0], operands[1], rule_reason(rule, operands[2]),
                            &result)
               ? result
               : -1;
}

/* Likewise, but only whether they can. */
static inf_size state_broadcastable(inf_rule *rule, const inf_size *operands)
{
    return solver_broadcast(rule->solver, operands[0], operands[1], rule_reason(rule, operands[2]),
                            NULL)
               ? 0
               : -1;
}

const inf_term *builtin_broadcast(inf_rule *rule, const inf_term *const *arguments)
{
    if (!expect_sizes(rule, arguments))
        return NULL;
    struct tracked a = tracked(arguments[0]), b = tracked(arguments[1]),
                   result = fixed(INF_DYNAMIC);
    inf_size found = rule_observe(rule, broadcast_case, a, b).size;
    if (found == BROADCAST_IS_FIRST || found == BROADCAST_IS_SECOND)
        return arguments[found == BROADCAST_IS_SECOND];
    if (found == BROADCAST_NEEDS_EQUAL) {
        bool is_second_known =
            rule_kind_of(rule, rule_compute(rule, primitive_resolve, b)) == SIZE_CONSTANT;
        if (rule_equate(rule, arguments[0], arguments[1]))
            return arguments[is_second_known];
        rule->failure.message = "cannot broadcast its operands";
        return NULL;
    }
    cell_set sources = arguments[0]->sources | arguments[1]->sources;
    if (rule->dataflow)
        result = rule_state(rule, found == BROADCAST_OPEN ? state_broadcast : state_broadcastable,
                            a, b, sources);
    if (result.size == -1) {
        rule_fail(rule, E_DIM_CONFLICT, "%s and %s do not broadcast", term_text(rule, arguments[0]),
                  term_text(rule, arguments[1]));
        for (int i = 0; i < 2; i++) {
            rule->failure.sizes[i] = resolved(rule, arguments[i]->size);
            rule->failure.sources[i] = arguments[i]->sources;
        }
        return NULL;
    }
    if (found != BROADCAST_OPEN)
        return arguments[found == BROADCAST_TO_SECOND];
    rule->findings.waiting = true;
    return term_tracked(rule, result, sources);
}

const inf_term *builtin_fresh(inf_rule *rule, const inf_term *const *arguments)
{
    (void)arguments;
    return term_tracked(rule, rule_variable(rule, ANY_SIZE), CELLS_FROM_SIZE);
}

static inf_size state_between(inf_rule *rule, const inf_size *operands)
{
    return solver_between(rule->solver, operands[0], operands[1], rule_reason(rule, operands[2]));
}

const inf_term *builtin_between(inf_rule *rule, const inf_term *const *arguments)
{
    if (!expect_sizes(rule, arguments))
        return NULL;
    struct tracked low = rule_compute(rule, primitive_resolve, tracked(arguments[0]));
    struct tracked high = rule_compute(rule, primitive_resolve, tracked(arguments[1]));
    if (rule_observe(rule, primitive_same, low, high).size)
        return arguments[0];

    /* Between constants it is no size, even if they are. */
    rule->has_read_data |=
        rule_kind_of(rule, low) == SIZE_CONSTANT && rule_kind_of(rule, high) == SIZE_CONSTANT;
    cell_set sources = arguments[0]->sources | arguments[1]->sources;
    if (!rule_require(rule, rule_operate(rule, EXPRESSION_AT_MOST, arguments[0], arguments[1])))
        return NULL;
    return term_tracked(rule, rule_state(rule, state_between, low, high, sources),
                        sources & CELLS_FROM_SIZE);
}

const inf_term *builtin_dynamic(inf_rule *rule, const inf_term *const *arguments)
{
    (void)arguments;
    return term_size(rule, INF_DYNAMIC, 0);
}

const inf_term *builtin_dynamic_marker(inf_rule *rule, const inf_term *const *arguments)
{
    inf_context *ctx = rule->context;
    (void)arguments;
    return inf_rule_attr(rule, attr_integer(ctx, type_integer(ctx, 64, SIGNLESS), INF_DYNAMIC));
}

static bool is_known(inf_rule *rule, const inf_term *term)
{
    if (term->kind == TERM_SIZE) {
        enum size_kind kind =
            rule_kind_of(rule, rule_compute(rule, primitive_resolve, tracked(term)));
        rule->findings.waiting |= kind == SIZE_SYMBOLIC;
        return kind == SIZE_CONSTANT;
    }
    const inf_type *type = term->kind == TERM_TYPE ? term_written_outline(rule, term) : NULL;
    bool known = !term_is_unknown(term) && !(type && type->contents & CONTAINS_UNKNOWN);
    rule->findings.waiting |= !known;
    return known;
}

const inf_term *builtin_known(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_term *list = term_flatten(rule, arguments[0]);
    if (!list || term_is_unknown(list))
        return list ? &false_term : NULL;
    for (uint32_t i = 0; i < list->count; i++)
        if (!is_known(rule, list->items[i]))
            return &false_term;
    return &true_term;
}

const inf_term *builtin_surely(inf_rule *rule, const inf_term *const *arguments)
{
    inf_size truth = rule_truth(rule, arguments[0]);
    rule->findings.waiting |= size_is_symbolic(truth);
    return term_bool(truth == true);
}

static inf_size is_nonnegative(inf_rule *rule, const inf_size *operands)
{
    return solver_proves_at_least(rule->solver, operands[0], 0);
}

/* For a size that may be negative, and a width. */
static inf_size read_unsigned(inf_rule *rule, const inf_size *operands)
{
    inf_size a = resolved(rule, operands[0]), width = resolved(rule, operands[1]);
    return size_is_constant(a) && width >= 0 && width < 63 ? a + (INT64_C(1) << width)
                                                           : INF_DYNAMIC;
}

const inf_term *builtin_unsigned(inf_rule *rule, const inf_term *const *arguments)
{
    if (!expect_sizes(rule, arguments))
        return NULL;
    struct tracked a = tracked(arguments[0]);
    if (rule_observe(rule, is_nonnegative, a).size)
        return arguments[0];
    return term_tracked(rule, rule_compute(rule, read_unsigned, a, tracked(arguments[1])),
                        arguments[0]->sources);
}

const inf_term *builtin_bit_and(inf_rule *rule, const inf_term *const *arguments)
{
    return rule_arithmetic(rule, ARITHMETIC_AND, arguments[0], arguments[1]);
}

const inf_term *builtin_bit_or(inf_rule *rule, const inf_term *const *arguments)
{
    return rule_arithmetic(rule, ARITHMETIC_OR, arguments[0], arguments[1]);
}

const inf_term *builtin_bit_xor(inf_rule *rule, const inf_term *const *arguments)
{
    return rule_arithmetic(rule, ARITHMETIC_XOR, arguments[0], arguments[1]);
}

const inf_term *builtin_power(inf_rule *rule, const inf_term *const *arguments)
{
    return rule_arithmetic(rule, ARITHMETIC_POWER, arguments[0], arguments[1]);
}

/* Of two integer attributes of one type, at any width. */
static int compare_integers(const inf_attr *a, const inf_attr *b)
{
    unsigned char first_room[8], second_room[8];
    const inf_type *type = a->type;
    const unsigned char *x = attr_scalar_bytes(a, first_room),
                        *y = attr_scalar_bytes(b, second_room);
    if (type->signedness != UNSIGNED && scalar_top_bit(type, x) != scalar_top_bit(type, y))
        return scalar_top_bit(type, x) ? -1 : 1;
    for (size_t i = scalar_size(type); i-- > 0;)
        if (x[i] != y[i])
            return x[i] < y[i] ? -1 : 1;
    return 0;
}

const inf_term *builtin_compare(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_term *a = arguments[0], *b = arguments[1];
    if (a->attr && b->attr && a->attr->kind == ATTR_INTEGER && b->attr->kind == ATTR_INTEGER &&
        a->attr->type == b->attr->type && a->attr->type->width >= 64)
        return inf_rule_integer(rule, compare_integers(a->attr, b->attr));
    if (a->kind == TERM_SIZE && b->kind == TERM_SIZE)
        return rule_operate(rule, EXPRESSION_SUBTRACT, rule_operate(rule, EXPRESSION_GREATER, a, b),
                            rule_operate(rule, EXPRESSION_LESS, a, b));
    double x, y = 0;
    if (a->kind == TERM_STRING && b->kind == TERM_STRING)
        x = strcmp(a->name->text, b->name->text);
    else if (!term_real(rule, a, &x) || !term_real(rule, b, &y))
        return &none_term;
    return x < y || x >= y ? inf_rule_integer(rule, (x > y) - (x < y)) : &none_term;
}
