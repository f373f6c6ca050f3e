/* likeness.h - running one op's rule on another op, and the versions that a rule depends on. */
#ifndef INTERPRETER_LIKENESS_H
#define INTERPRETER_LIKENESS_H

#include "interpreter/run.h"

/* States the other op's constraints and clauses, with its names standing for this op's parts. */
bool execute_like(inf_rule *rule, const struct likeness *likeness);

/* Within that, all that the other op's operands or results stand for. */
const inf_term *like_values(inf_rule *rule, enum role role);

/* Of the dialect whose rule is running, from the op or the nearest one around it that gives one. */
int64_t rule_version(const inf_rule *rule);

bool check_versions(inf_rule *rule, const struct versions *versions);

#endif
