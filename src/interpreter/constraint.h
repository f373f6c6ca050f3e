/* constraint.h - testing constraints on types and attributes, and making them hold. */
#ifndef INTERPRETER_CONSTRAINT_H
#define INTERPRETER_CONSTRAINT_H

#include "interpreter/run.h"

enum verdict { VERDICT_NO, VERDICT_MAYBE, VERDICT_YES };

/* Tests a constraint and changes nothing. A failure inside it counts as "no". */
enum verdict constraint_test(inf_rule *rule, const struct constraint *constraint,
                             const inf_term *subject);

/* For a constraint of another definition. A part that needs that one's names may hold. */
enum verdict constraint_test_foreign(inf_rule *rule, const struct constraint *constraint,
                                     const inf_term *subject);

/* The one type or attribute that meets a constraint, or the unknown term. */
const inf_term *constraint_sole_term(inf_rule *rule, const struct constraint *constraint);

/* Makes it hold, binding its variables. `name` is the member's, for the message. */
bool constraint_state(inf_rule *rule, const struct constraint *constraint, const inf_term *subject,
                      const char *name);

#endif
