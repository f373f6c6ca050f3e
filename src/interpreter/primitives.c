/* primitives.c - logic, comparison and arithmetic on sizes, in a run's mode. */
#include "interpreter/primitives.h"

inf_size primitive_itself(inf_rule *rule, const inf_size *operands)
{
    (void)rule;
    return operands[0];
}

inf_size primitive_resolve(inf_rule *rule, const inf_size *operands)
{
    return resolved(rule, operands[0]);
}

inf_size primitive_kind(inf_rule *rule, const inf_size *operands)
{
    (void)rule;
    return size_is_constant(operands[0]) ? SIZE_CONSTANT
           : operands[0] == INF_DYNAMIC  ? SIZE_DYNAMIC
                                         : SIZE_SYMBOLIC;
}

inf_size primitive_same(inf_rule *rule, const inf_size *operands)
{
    (void)rule;
    return operands[0] == operands[1];
}

inf_size primitive_variable(inf_rule *rule, const inf_size *operands)
{
    return solver_variable(rule->solver, (struct range){operands[0], operands[1]});
}

inf_size primitive_truth(inf_rule *rule, const inf_size *operands)
{
    if (size_is_constant(operands[0]))
        return operands[0] != 0;
    return resolved(rule, size_truth(rule->context, operands[0]));
}

inf_size primitive_decide(inf_rule *rule, const inf_size *operands)
{
    if (size_is_constant(operands[0]))
        return operands[0] != 0;
    return solver_decide(rule->solver, size_truth(rule->context, operands[0]));
}

static inf_size settled(const inf_rule *rule, inf_size condition)
{
    condition = resolved(rule, condition);
    return size_is_constant(condition) || rule->dataflow ? condition : INF_DYNAMIC;
}

inf_size primitive_settle(inf_rule *rule, const inf_size *operands)
{
    return settled(rule, operands[0]);
}

inf_size primitive_not(inf_rule *rule, const inf_size *operands)
{
    return size_not(rule->context, operands[0]);
}

inf_size primitive_and(inf_rule *rule, const inf_size *operands)
{
    return size_and(rule->context, operands[0], operands[1]);
}

inf_size primitive_or(inf_rule *rule, const inf_size *operands)
{
    return size_or(rule->context, operands[0], operands[1]);
}

/* Most comparisons are with a constant, and intervals settle them with no expression built. */
static inf_size at_least(const inf_rule *rule, inf_size x, inf_size y)
{
    if (size_is_constant(x) && size_is_constant(y))
        return x >= y;
    if (!rule->dataflow)
        return INF_DYNAMIC;
    if (size_is_constant(x) || size_is_constant(y)) {
        struct range a = solver_interval(rule->solver, x), b = solver_interval(rule->solver, y);
        if (a.high < b.low)
            return false;

        /* INT64_MAX is no bound: an unsigned or wider integer may be above it. */
        if (a.low >= b.high && b.high < INT64_MAX)
            return true;
    }
    return resolved(rule, size_at_least(rule->context, x, y));
}

static inf_size equal(const inf_rule *rule, inf_size x, inf_size y)
{
    if ((size_is_constant(x) && size_is_constant(y)) || (x == y && x != INF_DYNAMIC))
        return x == y;
    return settled(rule, size_equal(rule->context, x, y));
}

inf_size primitive_compare(inf_rule *rule, const inf_size *operands)
{
    inf_size x = resolved(rule, operands[0]), y = resolved(rule, operands[1]);
    switch (operands[2]) {
    case EXPRESSION_EQUAL:
        return equal(rule, x, y);
    case EXPRESSION_UNEQUAL:
        return size_not(rule->context, equal(rule, x, y));
    case EXPRESSION_LESS:
        return size_not(rule->context, at_least(rule, x, y));
    case EXPRESSION_AT_MOST:
        return at_least(rule, y, x);
    case EXPRESSION_GREATER:
        return size_not(rule->context, at_least(rule, y, x));
    default:
        return at_least(rule, x, y);
    }
}

static inf_size power(inf_context *ctx, inf_size base, inf_size exponent)
{
    if (!size_is_constant(exponent) || exponent < 0 || exponent >= 64)
        return INF_DYNAMIC;
    inf_size result = 1;
    while (exponent--)
        result = size_multiply(ctx, result, base);
    return result;
}

static bool is_condition(const inf_rule *rule, inf_size size)
{
    struct range range = solver_range(rule->solver, size);
    return range.low >= 0 && range.high <= 1;
}

static inf_size bitwise(const inf_rule *rule, enum arithmetic operation, inf_size a, inf_size b)
{
    inf_context *ctx = rule->context;
    if (size_is_constant(a) && size_is_constant(b))
        return size_of_integer(operation == ARITHMETIC_AND  ? a & b
                               : operation == ARITHMETIC_OR ? a | b
                                                            : a ^ b);
    if (!is_condition(rule, a) || !is_condition(rule, b))
        return INF_DYNAMIC;
    return operation == ARITHMETIC_AND  ? size_and(ctx, a, b)
           : operation == ARITHMETIC_OR ? size_or(ctx, a, b)
                                        : size_not(ctx, size_equal(ctx, a, b));
}

static inf_size calculate(const inf_rule *rule, enum arithmetic operation, inf_size a, inf_size b)
{
    inf_context *ctx = rule->context;
    switch (operation) {
    case ARITHMETIC_ADD:
        return size_add(ctx, a, b);
    case ARITHMETIC_SUBTRACT:
        return size_subtract(ctx, a, b);
    case ARITHMETIC_MULTIPLY:
        if (!rule->dataflow && (a == 0 || b == 0) && !(size_is_constant(a) && size_is_constant(b)))
            return INF_DYNAMIC;
        return size_multiply(ctx, a, b);
    case ARITHMETIC_FLOORDIV:
        return size_floordiv(ctx, a, b);
    case ARITHMETIC_CEILDIV:
        return size_ceildiv(ctx, a, b);
    case ARITHMETIC_MOD:
        return size_mod(ctx, a, b);
    case ARITHMETIC_QUOTIENT:
        return solver_quotient(rule->solver, a, b);
    case ARITHMETIC_REMAINDER:
        return solver_remainder(rule->solver, a, b);
    case ARITHMETIC_MIN:
        return size_min(ctx, a, b);
    case ARITHMETIC_MAX:
        return size_max(ctx, a, b);
    case ARITHMETIC_POWER:
        return power(ctx, a, b);
    default:
        return bitwise(rule, operation, a, b);
    }
}

inf_size primitive_arithmetic(inf_rule *rule, const inf_size *operands)
{
    inf_size a = resolved(rule, operands[0]), b = resolved(rule, operands[1]);
    inf_size size = resolved(rule, calculate(rule, (enum arithmetic)operands[2], a, b));

    /* The reference verifiers do no arithmetic on a `?`, and files rely on that. */
    return rule->dataflow || size_is_constant(size) || size == a || size == b ? size : INF_DYNAMIC;
}
