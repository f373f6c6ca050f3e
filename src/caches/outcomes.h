/* outcomes.h - which outcomes of solving are kept, and for which later ops they serve.
 *
 * An outcome is kept under the facts of its op's operands, unless its run has left something in the
 * solver that the next op would need its own of.
 */
#ifndef CACHES_OUTCOMES_H
#define CACHES_OUTCOMES_H

#include "interpreter/run.h"

/* The epoch of an outcome that holds whatever the solver knows. */
#define EVERY_EPOCH UINT32_MAX

/* Whether the entry, which may be NULL, has a value that is good for what the solver now knows. */
static inline bool cache_entry_holds(const struct dataflow_state *dataflow,
                                     const struct cache_entry *entry)
{
    return entry && entry->value &&
           (entry->epoch == dataflow->epoch || entry->epoch == EVERY_EPOCH);
}

/* The epoch for which an outcome holds if it depends on the op's operands alone. */
uint32_t dataflow_epoch_for(const struct dataflow_state *dataflow, const inf_op *op);

/* Where the first gives NULL, run the op's rule and pass its outcome, even NULL, to the second. */
const struct outcome *cached_outcome(struct dataflow_state *dataflow, const inf_op *op);
void cache_outcome(const inf_rule *rule, const struct outcome *outcome);

#endif
