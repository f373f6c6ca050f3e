/* writable.h - keeping rules from making types and attributes that no text could have. */
#ifndef INTERPRETER_WRITABLE_H
#define INTERPRETER_WRITABLE_H

#include "interpreter/run.h"

/* Fails if the term is a type or attribute that is deeper or larger than text may have. */
bool check_measure(inf_rule *rule, const inf_term *term);

/* Fails unless the text of a type or attribute would be read as the same one. */
bool check_writable(inf_rule *rule, const inf_attr *attr);

/* Likewise for the types that the run has found for its op's operands and results. */
bool check_found_types(inf_rule *rule);

#endif
