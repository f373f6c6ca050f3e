/* relation.h - the operators of the language, and making them hold.
 *
 * To *operate* asks whether a comparison holds, and changes nothing. To *equate* or *require* tells
 * the solver that it does, and fails if it cannot.
 */
#ifndef INTERPRETER_RELATION_H
#define INTERPRETER_RELATION_H

#include "interpreter/primitives.h"

/* An operator of the language, from EXPRESSION_EQUAL on. */
const inf_term *rule_operate(inf_rule *rule, enum expression_kind kind, const inf_term *a,
                             const inf_term *b);

/* Fails unless both are sizes. */
const inf_term *rule_arithmetic(inf_rule *rule, enum arithmetic operation, const inf_term *a,
                                const inf_term *b);

/* Any term as a condition, resolved; INF_DYNAMIC if it is unknown. The second tries harder, as
 * solver_decide does, and observes it. */
struct tracked rule_condition(inf_rule *rule, const inf_term *term);
inf_size rule_truth(inf_rule *rule, const inf_term *term);

/* Why a primitive tells the solver something, from the last operand of its statement. */
reason_id rule_reason(inf_rule *rule, inf_size sources);

bool rule_equate(inf_rule *rule, const inf_term *a, const inf_term *b);
bool rule_require(inf_rule *rule, const inf_term *condition);

#endif
