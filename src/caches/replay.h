/* replay.h - reusing an outcome with other variables.
 *
 * Two loops over one range have the same rule run, yet each needs its own counter; and the same sum
 * of each counter is another expression. Such an outcome is kept as a *replay*. A later op gets a
 * copy in which the run's own variables are new, and the operands' are those of that op.
 */
#ifndef CACHES_REPLAY_H
#define CACHES_REPLAY_H

#include "interpreter/run.h"

enum { MOST_PARAMETERS = 8 };

/* The variables that an op's operands hold, if each holds one of its own and the solver has just a
 * range for it. Any others with those ranges would do as well. */
struct parameters {
    bool are_plain;
    uint32_t count;
    inf_size variables[MOST_PARAMETERS];
};

/* For an op whose results are static and whose open operands are single integers: puts their ranges
 * in place of their facts, in the key that has just been made. False for any other op. */
bool key_of_ranges(struct dataflow_state *dataflow, const inf_op *op, struct cache_key *key,
                   struct parameters *parameters);
/* Whether the value's written type, which is all that a key has of it, is all that is known. */
bool is_as_written(const struct dataflow_state *dataflow, inf_value value);

/* NULL unless the run has only brought in variables, and bounded those or the parameters. `entry`
 * is the block whose arguments it may have narrowed, or NULL. */
const struct replay *replay_of_run(const inf_rule *rule, const struct outcome *outcome,
                                   const struct parameters *parameters, const inf_block *entry);

/* NULL also if the pattern does not fit the block's arguments. */
const struct outcome *replay_outcome(struct dataflow_state *dataflow, const struct replay *pattern,
                                     const inf_op *op, const struct parameters *parameters,
                                     const inf_block *entry);

#endif
