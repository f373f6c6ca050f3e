/* syntax.h - what the files behind the sparse_tensor definitions share. */
#ifndef DIALECTS_SPARSE_TENSOR_SYNTAX_H
#define DIALECTS_SPARSE_TENSOR_SYNTAX_H

#include "op_syntax/directive.h"

extern const struct directive sparse_encoding_directive, sparse_specifier_directive;
extern const struct directive sparse_iterate_directive, sparse_coiterate_directive;

/* For each level of a map from dimensions: the divisor if it is a remainder, and otherwise 0. */
const inf_attr *level_blocks(struct parser *parser, const inf_attr *map);

/* The map from levels back to dimensions, if `map` permutes them or splits some into blocks. It is
 * NULL otherwise, and false is returned only when memory runs out. */
bool invert_levels(struct parser *parser, const inf_attr *map, const inf_attr **inverse);

#endif
