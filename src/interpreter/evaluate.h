/* evaluate.h - expressions: what they come to, and making them hold. */
#ifndef INTERPRETER_EVALUATE_H
#define INTERPRETER_EVALUATE_H

#include "interpreter/run.h"

const inf_term *evaluate_expression(inf_rule *rule, const struct expression *expression);

/* Makes the expression hold, where `evaluate` would only say whether it does. */
bool state_expression(inf_rule *rule, const struct expression *expression);

/* The function `all`, which `state` sees through. */
const inf_term *builtin_all(inf_rule *rule, const inf_term *const *arguments);

#endif
