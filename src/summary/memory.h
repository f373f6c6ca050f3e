/* memory.h - the bytes of tensors, and the most that are live at once.
 *
 * Ops run in the order of the program. Each makes its results while its operands are still live,
 * and a value is freed after its last use. What a function or a region is passed stays its
 * caller's, and weights are not counted here at all.
 */
#ifndef SUMMARY_MEMORY_H
#define SUMMARY_MEMORY_H

#include "summary/summary.h"

/* Zero for a type that holds no tensor. */
struct amount type_elements(inf_summary *summary, const inf_type *type);
struct amount type_bytes(inf_summary *summary, const inf_type *type);

/* The type that a call context has settled for a value, in the entry's names. */
const inf_type *settled_type(const inf_summary *summary, const struct call_context *call_context,
                             inf_value value);

/* Where each value of a call context dies. Set the first two fields, and free the third. */
struct lifetimes {
    inf_summary *summary;
    const struct call_context *call_context;
    uint32_t *last_uses; /* among the ops of the value's own region, which count from 1 */
};

bool find_lifetimes(struct lifetimes *lifetimes);

/* One region, as its ops are gone through. Initialise with its lifetimes and a zero `live`. */
struct liveness {
    const struct lifetimes *lifetimes;
    const struct formula *live;
    uint32_t op_number;
    struct map dying; /* the bytes that are freed after an op, by its number */
    VECTOR(const struct formula *) candidates;
    struct map considered;
    bool is_partial, has_given_up;
};

/* `inner` has the peaks of the op's regions or callee, which are not live together. */
bool liveness_step(struct liveness *liveness, const inf_op *op, const struct peak *inner,
                   size_t inner_count);

/* Sets `peak`, and releases the rest. */
bool liveness_finish(struct liveness *liveness, struct peak *peak);

#endif
