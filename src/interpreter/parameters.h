/* parameters.h - inferring a dialect's type from clauses that each state one of its parameters. */
#ifndef INTERPRETER_PARAMETERS_H
#define INTERPRETER_PARAMETERS_H

#include "interpreter/run.h"

/* Takes note that the parameter `name` of `owner` is `value`, if that is a value or type which is
 * still to be inferred. With the last of its parameters, it gets its type. */
bool state_parameter(inf_rule *rule, const inf_term *owner, const struct name *name,
                     const inf_term *value);

#endif
