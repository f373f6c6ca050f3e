/* relation.h - the operators of the language, and making them hold.
 *
 * To *operate* asks whether a comparison holds, and changes nothing. To *equate* or *require* tells
 * the solver that it does, and fails if it cannot.
 */
#ifndef INTERPRETER_RELATION_H
#define INTERPRETER_RELATION_H

#include "interpreter/run.h"

/* An operator of the language, from EXPRESSION_EQUAL on. */
const inf_term *rule_operate(inf_rule *rule, enum expression_kind kind, const inf_term *a,
                             const inf_term *b);

/* What arithmetic on `a` and `b` that gave `size` comes to. */
const inf_term *rule_result(inf_rule *rule, inf_size size, const inf_term *a, const inf_term *b);

/* Any term as a condition, resolved; INF_DYNAMIC if it is unknown. */
inf_size rule_truth(inf_rule *rule, const inf_term *term);

bool rule_equate(inf_rule *rule, const inf_term *a, const inf_term *b);
bool rule_require(inf_rule *rule, const inf_term *condition);

#endif
