/* floats.c - the prelude's functions on constants that need not be integers. */
#include "dialects/prelude/functions.h"
#include "interpreter/relation.h"

#include <math.h>

/* A number that is not a constant gives an unknown result. */
static const inf_term *not_constant(inf_rule *rule, const inf_term *term)
{
    return term_expect(rule, term, TERM_SIZE) ? term_wait(rule) : NULL;
}

const inf_term *builtin_divide(inf_rule *rule, const inf_term *const *arguments)
{
    double pair[2];
    for (int i = 0; i < 2; i++)
        if (!term_real(rule, arguments[i], &pair[i]))
            return not_constant(rule, arguments[i]);
    return pair[1] == 0 ? &unknown_term : term_float(rule, pair[0] / pair[1]);
}

const inf_term *builtin_sqrt(inf_rule *rule, const inf_term *const *arguments)
{
    double real;
    if (!term_real(rule, arguments[0], &real))
        return not_constant(rule, arguments[0]);
    return real >= 0 ? term_float(rule, sqrt(real)) : &unknown_term;
}

static const inf_term *to_integer(inf_rule *rule, const inf_term *term, double (*rounding)(double))
{
    double real;
    if (term->kind == TERM_SIZE)
        return term;
    if (!term_real(rule, term, &real))
        return not_constant(rule, term);
    real = rounding(real);
    return inf_rule_integer(rule, fabs(real) < 0x1p62 ? (int64_t)real : INF_DYNAMIC);
}

const inf_term *builtin_floor(inf_rule *rule, const inf_term *const *arguments)
{
    return to_integer(rule, arguments[0], floor);
}

const inf_term *builtin_ceil(inf_rule *rule, const inf_term *const *arguments)
{
    return to_integer(rule, arguments[0], ceil);
}

const inf_term *builtin_round(inf_rule *rule, const inf_term *const *arguments)
{
    return to_integer(rule, arguments[0], nearbyint);
}

const inf_term *builtin_fraction(inf_rule *rule, const inf_term *const *arguments)
{
    enum { LARGEST_PART = 1 << 12 };
    double real;
    if (!term_real(rule, arguments[0], &real))
        return not_constant(rule, arguments[0]);
    for (int64_t divisor = 1; divisor <= LARGEST_PART && fabs(real) <= LARGEST_PART; divisor *= 2) {
        const inf_term *parts[] = {inf_rule_integer(rule, (int64_t)real),
                                   inf_rule_integer(rule, divisor)};
        if (real == floor(real))
            return inf_rule_list(rule, parts, 2);
        real *= 2;
    }
    return &none_term;
}
