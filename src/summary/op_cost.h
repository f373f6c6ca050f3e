/* op_cost.h - what one op costs by itself, and how often it runs its regions.
 *
 * Its clauses say so, in a run of its rule on the settled facts. A region that no clause speaks of
 * is judged by the op's edges: a branch by its condition, and a loop by its counter. The solver is
 * left as it was found.
 */
#ifndef SUMMARY_OP_COST_H
#define SUMMARY_OP_COST_H

#include "summary/summary.h"

/* How often a region runs when its op runs once: the product of sizes in the entry's names. */
struct region_runs {
    uint32_t count;
    const inf_size *factors; /* INF_DYNAMIC for one that is not known; NULL until something says */
};

struct op_cost {
    struct amount own;
    struct region_runs *regions; /* the caller's, zeroed, one for each */
    bool runs_one_region;        /* just one of them, just once */
};

/* The settled facts of a call context, with the solver's sizes again. `forms` remembers them from
 * one call to the next. The caller frees the bindings. */
bool settled_environment(inf_summary *summary, const struct call_context *call_context,
                         struct map *forms, struct environment *environment);

/* Also false after it has reported a mistake in a clause. */
bool find_op_cost(inf_summary *summary, struct environment *environment, const inf_op *op,
                  struct op_cost *cost);

/* In trips.c. For an op whose first region tests whether to run its second, which leads back to the
 * first: how often the second runs, as a size of the solver's. Otherwise INF_DYNAMIC. It rebinds
 * the integers that depend on the loop's counters. */
struct region_successors;
inf_size count_trips(struct dataflow_state *dataflow, struct arena *arena, const inf_op *op,
                     const struct region_successors *successors);

#endif
