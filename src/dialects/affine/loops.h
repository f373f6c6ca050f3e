/* loops.h - the whole syntax of the affine loops. */
#ifndef DIALECTS_AFFINE_LOOPS_H
#define DIALECTS_AFFINE_LOOPS_H

#include "op_syntax/directive.h"

/* `custom<Loop>()`: `%i = 0 to min #map(%n) step 2 iter_args(%a = %b) -> (f32) {...}`. */
extern const struct directive affine_loop_directive;

/* `custom<ParallelLoop>()`: `(%i) = (0) to (min(%n, 8)) step (2) reduce ("addf") -> (f32) {...}`.
 */
extern const struct directive affine_parallel_directive;

#endif
