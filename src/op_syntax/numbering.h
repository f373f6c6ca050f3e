/* numbering.h - the names that values are printed with, which are those that mlir-opt gives. */
#ifndef OP_SYNTAX_NUMBERING_H
#define OP_SYNTAX_NUMBERING_H

#include "ir/ir.h"

/* A name for each value, in the arena. If `unique`, no two share one; otherwise every region counts
 * on from the region around it. */
struct value_name *number_values(struct arena *arena, const inf_module *module, bool unique);

#endif
