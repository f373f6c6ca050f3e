/* execute.h - statements, function calls and comprehensions. */
#ifndef INTERPRETER_EXECUTE_H
#define INTERPRETER_EXECUTE_H

#include "interpreter/run.h"

bool execute_statements(inf_rule *rule, const struct statement *statements);
const inf_term *run_comprehension(inf_rule *rule, const struct statement *comprehension,
                                  bool stating);

/* With `stating`, what the function returns is made to hold. */
const inf_term *call_function(inf_rule *rule, const struct rule_function *function,
                              const inf_term *const *arguments, bool stating);

/* The same, for arguments that it may overwrite. */
const inf_term *call_in_place(inf_rule *rule, const struct rule_function *function,
                              const inf_term **arguments, bool stating);

#endif
