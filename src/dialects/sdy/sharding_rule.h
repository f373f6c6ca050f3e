/* sharding_rule.h - `#sdy.op_sharding_rule` in bytecode, which JAX puts on its LAPACK calls. */
#ifndef DIALECTS_SDY_SHARDING_RULE_H
#define DIALECTS_SDY_SHARDING_RULE_H

#include "bytecode/cursor.h"

/* The parts of a rule are read as plain arrays: a dimension's factors, and a tensor's dimensions.
 */
const inf_attr *read_dimension_factors(struct cursor *cursor, int variant);
const inf_attr *read_tensor_factors(struct cursor *cursor, int variant);

/* A rule does not bear on shapes, so it becomes the text that Shardy would print, and stays that.
 */
const inf_attr *read_sharding_rule(struct cursor *cursor, int variant);

#endif
