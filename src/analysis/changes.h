/* changes.h - the values that an op may change in place, such as a list that is appended to.
 *
 * A fact holds for as long as its value lives, so one that may be changed gets none: each use sees
 * just its written type, with sizes of its own. Other names for the same object count too. Values
 * of Mutable types are taken to be one object if an op, an edge or a call could make them so, or
 * put one inside the other. That is coarse, and costs nothing where no op changes anything.
 */
#ifndef ANALYSIS_CHANGES_H
#define ANALYSIS_CHANGES_H

#include "ir/ir.h"

struct changed_values {
    const bool *by_value; /* NULL if none is */
    uint32_t count;
};

/* Nobody knows what an op without a rule does. */
static inline bool op_may_change_operands(const inf_op *op)
{
    return !op_has(op, OP_REGISTERED) || op_has(op, OP_CHANGES_OPERANDS | OP_UNCHECKED);
}

bool find_changed_values(inf_module *module, struct arena *arena, struct changed_values *changed);

static inline bool is_changed(const struct changed_values *changed, inf_value value)
{
    return value < changed->count && changed->by_value[value];
}

#endif
