/* outcomes.h - which outcomes of solving are kept, and for which later ops they serve.
 *
 * An outcome is kept under the facts of its op's operands, unless its run has left something in the
 * solver that the next op would need its own of.
 */
#ifndef CACHES_OUTCOMES_H
#define CACHES_OUTCOMES_H

#include "interpreter/run.h"

/* Where the first gives NULL, run the op's rule and pass its outcome, even NULL, to the second. */
const struct outcome *cached_outcome(struct dataflow_state *dataflow, const inf_op *op);
void cache_outcome(const inf_rule *rule, const struct outcome *outcome);

/* The same for an edge's condition that the op's operands decide alone: 1, 0, or INF_DYNAMIC if
 * none is kept. `purpose` tells the op's edges apart. */
inf_size cached_condition(struct dataflow_state *dataflow, const inf_op *op, uint64_t purpose);
void cache_condition(const inf_rule *rule, uint64_t purpose, inf_size truth);

#endif
