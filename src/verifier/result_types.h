/* result_types.h - all that one op's definition says about its results, given the rest of the op.
 *
 * The op has passed verify_op_members. A result that has no type is inferred, and any other is
 * given. Arrays live in `arena`.
 */
#ifndef VERIFIER_RESULT_TYPES_H
#define VERIFIER_RESULT_TYPES_H

#include "ir/ir.h"

#include <infimum/build.h>

struct inferred {
    const inf_type **types; /* `!infimum.unknown` stands for what is left open */
    inf_components *components;
};

/* Reports why not, if the op does not accept its given types or could never run. */
bool infer_results(inf_module *module, struct arena *arena, const inf_op *op,
                   struct inferred *inferred);

/* Takes finer types that have been found otherwise: as the components, and as the types too if the
 * op verifies with them. */
bool adopt_results(inf_module *module, struct arena *arena, const inf_op *op,
                   const inf_type **types, struct inferred *inferred);

/* Whether the rule accepts the op's number of results, none of which has a type. */
bool admits_result_count(inf_module *module, const inf_op *op);

struct passed {
    bool exists; /* some edge or callee gives the op its results */
    uint32_t count;
    const inf_type **types; /* the join of what reaches each, or NULL if there is none */
};

/* What the op's edges pass to its results. The op's own results play no part. */
bool passed_by_edges(inf_module *module, struct arena *arena, const inf_op *op,
                     struct passed *passed);

/* The same, or else what its callee returns. */
bool passed_results(inf_module *module, struct arena *arena, const inf_op *op,
                    struct passed *passed);

/* Whether a result's type is determined, or else an operand's is as open. The second reports it. */
bool is_inferred(const inf_module *module, const inf_op *op, const inf_type *type);
bool check_inferred(inf_module *module, const inf_op *op, uint32_t result, const inf_type *type);

#endif
