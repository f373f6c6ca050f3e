/* sizes.c - the prelude's functions on sizes. */
#include "dialects/prelude/functions.h"
#include "interpreter/relation.h"
#include "interpreter/wrapping.h"
#include "types/elements.h"
#include "types/scalar.h"

typedef inf_size size_operation(inf_context *ctx, inf_size a, inf_size b);

/* Reads two sizes, resolved. */
static bool read_pair(inf_rule *rule, const inf_term *const *arguments, inf_size *a, inf_size *b)
{
    if (!term_expect(rule, arguments[0], TERM_SIZE) || !term_expect(rule, arguments[1], TERM_SIZE))
        return false;
    *a = solver_resolve(rule->solver, arguments[0]->size);
    *b = solver_resolve(rule->solver, arguments[1]->size);
    return true;
}

/* Likewise. A divisor that cannot be divided by reads as a `?`. */
static bool read_division(inf_rule *rule, const inf_term *const *arguments, inf_size *a,
                          inf_size *b)
{
    if (!read_pair(rule, arguments, a, b))
        return false;
    *b = may_divide_by(rule, *b) ? *b : INF_DYNAMIC;
    return true;
}

static const inf_term *divide(inf_rule *rule, size_operation *operation,
                              const inf_term *const *pair)
{
    inf_size a, b;
    if (!read_division(rule, pair, &a, &b))
        return NULL;
    return rule_result(rule, operation(rule->context, a, b), pair[0], pair[1]);
}

static const inf_term *combine(inf_rule *rule, size_operation *operation,
                               const inf_term *const *pair)
{
    inf_size a, b;
    if (!read_pair(rule, pair, &a, &b))
        return NULL;
    return rule_result(rule, operation(rule->context, a, b), pair[0], pair[1]);
}

const inf_term *builtin_floordiv(inf_rule *rule, const inf_term *const *arguments)
{
    return divide(rule, size_floordiv, arguments);
}

const inf_term *builtin_ceildiv(inf_rule *rule, const inf_term *const *arguments)
{
    return divide(rule, size_ceildiv, arguments);
}

const inf_term *builtin_mod(inf_rule *rule, const inf_term *const *arguments)
{
    return divide(rule, size_mod, arguments);
}

const inf_term *builtin_quotient(inf_rule *rule, const inf_term *const *arguments)
{
    inf_size a, b;
    if (!read_division(rule, arguments, &a, &b))
        return NULL;
    return rule_result(rule, solver_quotient(rule->solver, a, b), arguments[0], arguments[1]);
}

const inf_term *builtin_remainder(inf_rule *rule, const inf_term *const *arguments)
{
    inf_size a, b;
    if (!read_division(rule, arguments, &a, &b))
        return NULL;
    return rule_result(rule, solver_remainder(rule->solver, a, b), arguments[0], arguments[1]);
}

static const inf_term *reduce(inf_rule *rule, size_operation *operation, const inf_term *nested,
                              const inf_term *empty)
{
    const inf_term *list = term_flatten(rule, nested);
    if (!list || term_is_unknown(list))
        return list;
    if (!(list = size_list(rule, list)))
        return NULL;
    const inf_term *pair[] = {list->count ? list->items[0] : empty, NULL};
    for (uint32_t i = 1; pair[0] && i < list->count; i++) {
        pair[1] = list->items[i];
        pair[0] = combine(rule, operation, pair);
    }
    return pair[0];
}

const inf_term *builtin_min(inf_rule *rule, const inf_term *const *arguments)
{
    return reduce(rule, size_min, arguments[0], &none_term);
}

const inf_term *builtin_max(inf_rule *rule, const inf_term *const *arguments)
{
    return reduce(rule, size_max, arguments[0], &none_term);
}

const inf_term *builtin_sum(inf_rule *rule, const inf_term *const *arguments)
{
    return reduce(rule, size_add, arguments[0], &false_term);
}

const inf_term *builtin_product(inf_rule *rule, const inf_term *const *arguments)
{
    return reduce(rule, size_multiply, arguments[0], &true_term);
}

static inf_size is_one(inf_rule *rule, inf_size size)
{
    return solver_resolve(rule->solver, size_equal(rule->context, size, 1));
}

const inf_term *builtin_broadcast(inf_rule *rule, const inf_term *const *arguments)
{
    inf_context *ctx = rule->context;
    inf_size a, b;
    if (!read_pair(rule, arguments, &a, &b))
        return NULL;
    inf_size a_is_one = is_one(rule, a), b_is_one = is_one(rule, b);
    if (b_is_one == true || (a == b && a != INF_DYNAMIC))
        return arguments[0];
    if (a_is_one == true)
        return arguments[1];
    if (a_is_one == false && b_is_one == false) {
        if (rule_equate(rule, arguments[0], arguments[1]))
            return arguments[size_is_constant(b)];
        rule->failure.message = "cannot broadcast its operands";
        return NULL;
    }
    cell_set sources = arguments[0]->sources | arguments[1]->sources;
    inf_size fits = size_or(ctx, size_equal(ctx, a, b), size_or(ctx, a_is_one, b_is_one));
    if (!rule_require(rule, term_size(rule, fits, sources)))
        return NULL;
    if (a_is_one == false || b_is_one == false)
        return arguments[a_is_one != false];
    rule->waiting = true;
    bool are_positive =
        solver_range(rule->solver, a).low >= 1 && solver_range(rule->solver, b).low >= 1;
    return term_size(rule, are_positive ? size_max(ctx, a, b) : INF_DYNAMIC, sources);
}

const inf_term *builtin_fresh(inf_rule *rule, const inf_term *const *arguments)
{
    (void)arguments;
    return term_size(rule, solver_variable(rule->solver, ANY_SIZE), CELLS_FROM_SIZE);
}

const inf_term *builtin_between(inf_rule *rule, const inf_term *const *arguments)
{
    inf_size low, high;
    if (!read_pair(rule, arguments, &low, &high))
        return NULL;
    if (low == high)
        return arguments[0];
    struct range range = {solver_range(rule->solver, low).low,
                          solver_range(rule->solver, high).high};

    /* Between constants it is no size, even if they are. */
    bool is_fixed = size_is_constant(low) && size_is_constant(high);
    rule->has_read_data |= is_fixed;
    const inf_term *chosen =
        term_size(rule, solver_variable(rule->solver, range.low < range.high ? range : ANY_INTEGER),
                  (arguments[0]->sources | arguments[1]->sources) & CELLS_FROM_SIZE);
    bool holds = rule_require(rule, rule_operate(rule, EXPRESSION_AT_MOST, arguments[0], chosen)) &&
                 rule_require(rule, rule_operate(rule, EXPRESSION_AT_MOST, chosen, arguments[1]));
    return holds ? chosen : NULL;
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
        inf_size size = solver_resolve(rule->solver, term->size);
        rule->waiting |= size_is_symbolic(size);
        return size_is_constant(size);
    }
    const inf_type *type = term->kind == TERM_TYPE ? term_written_type(rule, term) : NULL;
    bool known = !term_is_unknown(term) && !(type && type->contents & CONTAINS_UNKNOWN);
    rule->waiting |= !known;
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
    rule->waiting |= size_is_symbolic(truth);
    return term_bool(truth == true);
}

const inf_term *builtin_unsigned(inf_rule *rule, const inf_term *const *arguments)
{
    inf_size a, width;
    if (!read_pair(rule, arguments, &a, &width))
        return NULL;
    if (solver_range(rule->solver, a).low >= 0)
        return arguments[0];
    bool fits = size_is_constant(a) && width >= 0 && width < 63;
    return term_size(rule, fits ? a + (INT64_C(1) << width) : INF_DYNAMIC, arguments[0]->sources);
}

static bool is_condition(inf_rule *rule, inf_size size)
{
    struct range range = solver_range(rule->solver, size);
    return range.low >= 0 && range.high <= 1;
}

static inf_size conditions_differ(inf_context *ctx, inf_size a, inf_size b)
{
    return size_not(ctx, size_equal(ctx, a, b));
}

static const inf_term *bitwise(inf_rule *rule, const inf_term *const *arguments, char symbol,
                               size_operation *on_conditions)
{
    inf_size a, b, result = INF_DYNAMIC;
    if (!read_pair(rule, arguments, &a, &b))
        return NULL;
    if (size_is_constant(a) && size_is_constant(b))
        result = size_of_integer(symbol == '&' ? a & b : symbol == '|' ? a | b : a ^ b);
    else if (is_condition(rule, a) && is_condition(rule, b))
        result = on_conditions(rule->context, a, b);
    return rule_result(rule, result, arguments[0], arguments[1]);
}

const inf_term *builtin_bit_and(inf_rule *rule, const inf_term *const *arguments)
{
    return bitwise(rule, arguments, '&', size_and);
}

const inf_term *builtin_bit_or(inf_rule *rule, const inf_term *const *arguments)
{
    return bitwise(rule, arguments, '|', size_or);
}

const inf_term *builtin_bit_xor(inf_rule *rule, const inf_term *const *arguments)
{
    return bitwise(rule, arguments, '^', conditions_differ);
}

static inf_size size_power(inf_context *ctx, inf_size base, inf_size exponent)
{
    if (!size_is_constant(exponent) || exponent < 0 || exponent >= 64)
        return INF_DYNAMIC;
    inf_size result = 1;
    while (exponent--)
        result = size_multiply(ctx, result, base);
    return result;
}

const inf_term *builtin_power(inf_rule *rule, const inf_term *const *arguments)
{
    return combine(rule, size_power, arguments);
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
