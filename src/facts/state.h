/* state.h - all that is known while a program is solved.
 *
 * The walk keeps each value's fact in an environment. An op's rule reads its operands there, adds
 * to the solver, and gives an outcome. While the solver has learned nothing new, ops with the same
 * facts and attributes share one outcome, and the rule is not run again.
 */
#ifndef FACTS_STATE_H
#define FACTS_STATE_H

#include "base/backoff.h"
#include "base/cache.h"
#include "facts/environment.h"
#include "facts/outcome.h"

/* Why the solver was told something. */
struct reason {
    struct environment *environment;
    const inf_op *op;
    const struct cell *cells;
    cell_set sources;
};

/* Two sizes that cannot be equal, or a condition that cannot hold and INF_DYNAMIC. */
struct conflict {
    const inf_op *op;
    const struct cell *cells;
    inf_size sizes[2];
    cell_set sources[2];
    struct diagnostics_mark mark; /* from just before its error */
};

/* What solving takes for granted. Each helps to find types, and neither may decide a value. */
enum assumption {
    ASSUMES_NO_WRAP = 1 << 0, /* arithmetic on sizes does not wrap, or divide by zero */
    ASSUMES_DEFINED = 1 << 1, /* operands are as their op needs them, though it may be speculated */
    ASSUMES_ALL = ASSUMES_NO_WRAP | ASSUMES_DEFINED,
};

/* The solver may take back the variables above `variables`, and make others with their numbers,
 * while the epochs up to `epoch` can return. */
struct provisional {
    uint32_t variables, epoch;
    bool is_set;
};

/* Set `module`, `solver`, `explain` and `user`, and call dataflow_start. */
struct dataflow_state {
    inf_module *module;
    struct solver *solver;
    struct environment *environment;

    /* Called just after an error is reported, to add its notes. */
    void (*explain)(void *user, const struct conflict *conflict);
    void *user;
    bool assertions_may_fail; /* where not every run comes, a failing one is no error */
    bool is_past_budget;      /* code that never runs may seem to */
    bool for_refining;        /* works out static forms; an open assertion waits for rule_assume */

    unsigned waived;        /* the assumptions that may not be made */
    unsigned relied_on;     /* those that may have decided something */
    bool has_ignored_facts; /* for `refine`: some are true, but other tools do not know them */

    /* Names the solver's state: equal epochs mean equal knowledge. Whoever adds to the solver calls
     * dataflow_changed, and whoever undoes that restores the epoch. */
    uint32_t epoch, last_epoch;
    struct provisional provisional;

    struct facts facts;
    struct arena arena;
    struct table cache, specializations;
    struct backoffs backoffs;                /* of `cache` */
    VECTOR(const struct outcome *) outcomes; /* by number */
    VECTOR(struct reason) reasons;           /* by reason_id */
};

bool dataflow_start(struct dataflow_state *dataflow);
void dataflow_release(struct dataflow_state *dataflow);

static inline void dataflow_changed(struct dataflow_state *dataflow)
{
    dataflow->epoch = ++dataflow->last_epoch;
}

/* What is known of the value in the current environment, or NULL. */
static inline const struct fact *dataflow_fact(const struct dataflow_state *dataflow,
                                               inf_value value)
{
    const struct binding *binding = environment_binding(dataflow->environment, value);
    return binding ? fact_numbered(&dataflow->facts, binding->fact) : NULL;
}

/* Whether the value's written type is all that is known of it. */
static inline bool is_as_written(const struct dataflow_state *dataflow, inf_value value)
{
    const struct fact *fact = dataflow_fact(dataflow, value);
    return fact && !fact_holds_something(fact) && !fact->bounds &&
           fact->type == value_type(dataflow->module, value);
}

/* Whether a failure is no error, and only rules out the path that leads to it. */
static inline bool dataflow_excuses(const struct dataflow_state *dataflow, bool in_assertion)
{
    return dataflow->assertions_may_fail &&
           (in_assertion || dataflow->is_past_budget || solver_lacked_variables(dataflow->solver));
}

#endif
