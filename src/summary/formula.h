/* formula.h - sums of products of sizes, with integers of any width.
 *
 * A size has a budget and 64 bits, and a model's cost fits neither. A formula leaves each of its
 * *factors* a size, in the entry's names, and multiplies out only those that are plain polynomials.
 * So a convolution's cost keeps its height and its width apart, as a person would write it.
 *
 * Formulas are uniqued and live as long as their store. Each function passes on a NULL formula,
 * and gives NULL when memory or the store's budget runs out.
 */
#ifndef SUMMARY_FORMULA_H
#define SUMMARY_FORMULA_H

#include "base/writer.h"
#include "types/size.h"

#include <tommath.h>

struct factor {
    uint32_t number;
    inf_size size;    /* symbolic */
    const char *text; /* in parentheses if it is a sum */
    bool is_name;
    bool is_positive; /* where every named size is */
};

/* Its factors are in the order of their numbers, and may repeat. */
struct monomial {
    uint32_t number, degree;
    const struct factor *factors[];
};

struct addend {
    const struct monomial *monomial;
    const mp_int *coefficient; /* uniqued, and not zero */
};

/* Its addends are in the order of their monomials' numbers. */
struct formula {
    const char *text; /* made on first use */
    uint32_t count;
    struct addend addends[];
};

/* Set the first four fields, and call formulas_start. */
struct formulas {
    inf_context *context;
    uint64_t budget; /* of addends that may still be handled */
    bool (*is_positive)(void *user, inf_size size);
    void *user;

    const struct formula *zero, *one;
    struct arena arena;
    struct table integers, monomials, formulas;
    struct map factor_of; /* by size */
    VECTOR(const struct factor *) factors;
    VECTOR(struct addend) pending;
    VECTOR(const struct factor *) pending_factors;
    mp_int scratch;
};

bool formulas_start(struct formulas *store);
void formulas_release(struct formulas *store);

const struct formula *formula_sum(struct formulas *store, const struct formula *const *parts,
                                  size_t count);
const struct formula *formula_add(struct formulas *store, const struct formula *a,
                                  const struct formula *b);
const struct formula *formula_subtract(struct formulas *store, const struct formula *a,
                                       const struct formula *b);

/* Times a size that is neither negative nor INF_DYNAMIC. */
const struct formula *formula_scale(struct formulas *store, const struct formula *formula,
                                    inf_size size);

/* Divides each coefficient, and rounds it up. */
const struct formula *formula_divide(struct formulas *store, const struct formula *formula,
                                     uint32_t divisor);

/* True only if `a >= b` wherever every named size is positive. */
bool formula_covers(const struct formula *a, const struct formula *b);

static inline bool formula_is_constant(const struct formula *formula)
{
    return !formula->count || (formula->count == 1 && !formula->addends[0].monomial->degree);
}

/* Of a constant. */
static inline double formula_number(const struct formula *formula)
{
    return formula->count ? mp_get_double(formula->addends[0].coefficient) : 0;
}

/* With `low(factor)`, which is not negative, for each factor. UINT64_MAX if it is that or more. */
typedef int64_t factor_bound(void *user, const struct factor *factor);
uint64_t formula_bound(const struct formula *formula, factor_bound *low, void *user);

/* In the syntax of sizes. The second has `name(factor)` for each factor. */
const char *formula_text(struct formulas *store, const struct formula *formula);
typedef const char *factor_namer(void *user, const struct factor *factor);
const char *formula_spell(struct formulas *store, const struct formula *formula, factor_namer *name,
                          void *user);

#endif
