/* visibility.h - whether each operand's definition can be seen from its use. */
#ifndef VERIFIER_VISIBILITY_H
#define VERIFIER_VISIBILITY_H

#include "ir/ir.h"

struct visibility {
    inf_module *module;
    struct arena *scratch;
    uint64_t *visible; /* a bit for each value, all clear between calls */
};

/* Checks dominance and isolation in the regions of `scope`, which sees no value from outside.
 * Isolated ops within it are not entered. */
bool verify_visibility(struct visibility *visibility, const inf_op *scope);

#endif
