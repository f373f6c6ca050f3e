/* environment.h - the fact that each value of a function is bound to.
 *
 * A function's values are numbered consecutively, so an environment is an array. There is one for
 * each call context, and the walk changes a binding as it learns more and as scopes close.
 */
#ifndef FACTS_ENVIRONMENT_H
#define FACTS_ENVIRONMENT_H

#include "facts/fact.h"
#include "ir/ir.h"

/* By their numbers; both are zero for a value that has not been reached. */
struct binding {
    uint32_t fact, outcome;
};

/* The values of one function, in one call of it. */
struct environment {
    struct binding *values;
    inf_value first;
    uint32_t count;
    struct map names; /* the variable of each size that the function's types name */
};

static inline struct binding *environment_binding(const struct environment *environment,
                                                  inf_value value)
{
    return value - environment->first < environment->count
               ? &environment->values[value - environment->first]
               : NULL;
}

#endif
