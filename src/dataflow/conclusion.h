/* conclusion.h - ending a run that was solving: its outcome, and what stays in the solver.
 *
 * A run that has taught the solver nothing about older variables, and whose own variables nobody
 * keeps, is taken back whole. That is what makes its outcome good for the next op that is like it.
 */
#ifndef DATAFLOW_CONCLUSION_H
#define DATAFLOW_CONCLUSION_H

#include "interpreter/run.h"

/* `succeeded` is false after a failure, which is reported here. The run is still to be ended. */
const struct outcome *rule_conclude(inf_rule *rule, bool succeeded,
                                    struct partial_type *const *results, uint32_t count);

#endif
