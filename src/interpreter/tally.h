/* tally.h - what an op's `costs` and `runs` clauses come to.
 *
 * Only a run that has a tally evaluates them, and such a run is neither recorded nor cached. Each
 * gives a list of factors and not their product, which the budget of one size might not hold.
 */
#ifndef INTERPRETER_TALLY_H
#define INTERPRETER_TALLY_H

#include "interpreter/run.h"

struct tally_entry {
    const inf_region *region; /* that runs so often; NULL for multiply-adds */
    uint32_t count;
    const inf_size *factors; /* the solver's, or INF_DYNAMIC */
    const struct tally_entry *earlier;
};

/* Its entries live as long as the run. */
struct tally {
    const struct tally_entry *latest;
    bool is_incomplete; /* a clause stood under a condition that could not be decided */
};

bool tally_execute(inf_rule *rule, const struct statement *statement);

/* For an `if` or a `for` that the run passes over. */
void tally_skip(struct tally *tally, const struct statement *statement);

#endif
