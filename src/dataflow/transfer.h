/* transfer.h - an op's transfer function: from the facts of its operands to an outcome.
 *
 * Each of these runs a rule in the interpreter, or finds the outcome of a like run in the caches.
 */
#ifndef DATAFLOW_TRANSFER_H
#define DATAFLOW_TRANSFER_H

#include "definitions/definition.h"
#include "facts/state.h"

/* These give NULL when memory runs out. */

/* A value of a written type, with a new variable for each `?` and the environment's for each name.
 */
const struct fact *dataflow_declare(struct dataflow_state *dataflow, const inf_type *written);

/* Runs the op's rule. With `again`, it starts from what the environment already knows of the
 * results. */
const struct outcome *rule_solve(struct dataflow_state *dataflow, const inf_op *op, bool again);

/* Runs it again, and assumes what it asserts. */
const struct outcome *rule_assume(struct dataflow_state *dataflow, const inf_op *op);

/* Runs the op's `within` item for a region whose arguments are in the environment. */
const struct outcome *rule_enter_region(struct dataflow_state *dataflow, const inf_op *op,
                                        const struct region_rule *region_rule,
                                        const inf_block *entry);

/* States that what `user` hands on fits `expected`. `position` is as in a cell, or NO_CELL. The
 * outcome's one result is the fact that has both. */
const struct outcome *rule_pass(struct dataflow_state *dataflow, const inf_op *user,
                                uint32_t position, const struct fact *given,
                                const struct fact *expected);

/* The fact's type with the bounds that the solver has for it, if it is to carry any. */
const inf_type *dataflow_bounded_type(struct dataflow_state *dataflow, const struct fact *fact);

#endif
