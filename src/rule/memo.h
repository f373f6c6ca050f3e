/* memo.h - not running a rule again for an op that is like an earlier one. */
#ifndef RULE_MEMO_H
#define RULE_MEMO_H

#include "rule/solving.h"

/* ---- memo.c */

/* All that a repeatable run of an op's rule depends on, as words; see key.h. */
struct key {
    const uint64_t *words;
    uint32_t count;
    uint64_t hash;
};

struct memo {
    struct key key;
    uint32_t epoch;
    bool needs_constants; /* the entry is under the key that has the operands' constants too */
    bool is_pattern;      /* see replay.c */
    const void *value;
};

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
bool key_of_ranges(struct solving *solving, const inf_op *op, struct key *key,
                   struct parameters *parameters);
struct memo *memo_find(const struct table *table, const struct key *key);

/* The entry for the key, added if there is none. */
struct memo *memo_entry(struct arena *arena, struct table *table, const struct key *key);

/* ---- replay.c */

/* Whether the value's written type, which is all that a key has of it, is all that is known. */
bool is_as_written(const struct solving *solving, inf_value value);

/* NULL unless the run has only brought in variables, and bounded those or the parameters. `entry`
 * is the block whose arguments it may have narrowed, or NULL. */
const struct pattern *pattern_of_run(const inf_rule *rule, const struct outcome *outcome,
                                     const struct parameters *parameters, const inf_block *entry);

/* NULL also if the pattern does not fit the block's arguments. */
const struct outcome *pattern_replay(struct solving *solving, const struct pattern *pattern,
                                     const inf_op *op, const struct parameters *parameters,
                                     const inf_block *entry);

/* ---- recall.c */

/* The epoch of an outcome that holds whatever the solver knows. */
#define EVERY_EPOCH UINT32_MAX

/* Whether the entry, which may be NULL, has a value that is good for what the solver now knows. */
static inline bool memo_holds(const struct solving *solving, const struct memo *memo)
{
    return memo && memo->value && (memo->epoch == solving->epoch || memo->epoch == EVERY_EPOCH);
}

/* The epoch for which an outcome holds if it depends on the op's operands alone. */
uint32_t solving_epoch_for(const struct solving *solving, const inf_op *op);

/* What is asked of an op: its own rule, or the `within` item of the region that `entry` begins. */
struct inquiry {
    const inf_op *op;
    uint64_t purpose; /* zero for the op's own rule */
    const inf_block *entry;

    /* Set by recall_outcome, since a run may narrow the ranges. */
    struct memo *by_ranges; /* may be NULL */
    struct parameters parameters;
};

/* Where the first gives NULL, run the rule and pass its outcome, even NULL, to the second. */
const struct outcome *recall_outcome(struct solving *solving, struct inquiry *inquiry);
void remember_outcome(const inf_rule *rule, const struct inquiry *inquiry,
                      const struct outcome *outcome);

#endif
