/* slice.h - solving one op that is not yet in its program, with the ops that it depends on.
 *
 * A rule alone sees only the types of its operands, and their constants. An op's *slice* adds the
 * ops that compute the integers and lists that it is given. Those are copied into a module of their
 * own, whose arguments stand for every other value, and that is solved as any program is. A slice
 * is bounded, so the cost does not grow with the program.
 */
#ifndef ANALYSIS_SLICE_H
#define ANALYSIS_SLICE_H

#include "ir/ir.h"

/* Makes `types`, which has one for each result, as fine as the slice allows. The op is to stand in
 * its `parent` before `next`, or at the end if that is NULL. It reports nothing, and is false only
 * if memory runs out. */
bool solve_slice(const inf_module *module, const inf_op *op, const inf_op *next,
                 const inf_type **types);

#endif
