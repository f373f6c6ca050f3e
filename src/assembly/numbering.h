/* numbering.h - the names that values are printed with, which are those that mlir-opt gives. */
#ifndef ASSEMBLY_NUMBERING_H
#define ASSEMBLY_NUMBERING_H

#include "ir/ir.h"

struct value_name {
    uint32_t number : 31;      /* an op's results share one */
    uint32_t is_parameter : 1; /* `%arg7`, an argument of a region's first block */
};

/* A name for each value, in the arena. If `unique`, no two share one; otherwise every region counts
 * on from the region around it. */
struct value_name *number_values(struct arena *arena, const inf_module *module, bool unique);

#endif
