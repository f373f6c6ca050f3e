/* iterators.h - `iterator_types`, as custom syntax writes it.
 *
 * The op stores an array of dialect attributes that each hold an enum. Its syntax writes their
 * cases as strings, in a dictionary that precedes the operands.
 */
#ifndef DIALECTS_PRELUDE_ITERATORS_H
#define DIALECTS_PRELUDE_ITERATORS_H

#include "op_syntax/directive.h"

/* Reads that dictionary as the draft's first attributes. */
bool parse_loop_traits(struct parser *parser, struct op_draft *draft);

/* `iterator_types = ["parallel", ...]`. */
void print_iterators(struct writer *out, const inf_op *op);

#endif
