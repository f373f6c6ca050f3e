/* contents.h - what values hold: the integers of a small tensor, say. */
#ifndef INTERPRETER_CONTENTS_H
#define INTERPRETER_CONTENTS_H

#include "interpreter/run.h"

const inf_term *partial_contents(inf_rule *rule, struct partial_type *partial);

/* What a constant op holds, or NULL for any other op. */
const inf_attr *constant_value(const inf_op *op);
const inf_term *attr_contents(inf_rule *rule, const inf_attr *attr);
/* Gives a result the integers in a term, if it can hold just so many. */
bool store_contents(inf_rule *rule, struct partial_type *partial, const inf_term *integers);

bool execute_compute(inf_rule *rule, const struct statement *statement);
bool execute_fold(inf_rule *rule, const struct statement *statement);
bool compute_constant(inf_rule *rule);

#endif
