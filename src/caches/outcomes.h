/* outcomes.h - which outcomes of solving are kept, and for which later ops they serve.
 *
 * Most are kept under the facts of their operands. Ops on the counters of loops never have the same
 * facts twice, and are kept under their ranges instead.
 */
#ifndef CACHES_OUTCOMES_H
#define CACHES_OUTCOMES_H

#include "caches/replay.h"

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

/* What is asked of an op: its own rule, or the `within` item of the region that `entry` begins. */
struct cache_query {
    const inf_op *op;
    uint64_t purpose; /* zero for the op's own rule */
    const inf_block *entry;

    /* Set by cached_outcome, since a run may narrow the ranges. */
    struct cache_entry *by_ranges; /* may be NULL */
    struct parameters parameters;
};

/* Where the first gives NULL, run the rule and pass its outcome, even NULL, to the second. */
const struct outcome *cached_outcome(struct dataflow_state *dataflow, struct cache_query *query);
void cache_outcome(const inf_rule *rule, const struct cache_query *query,
                   const struct outcome *outcome);

#endif
