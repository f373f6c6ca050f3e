/* build.h - making and changing programs, and asking an op's rule for its result types.
 *
 * An op starts as a draft, which is given operands, attributes, regions and successors. The draft
 * can then be asked about its results, any number of times, and finished or destroyed. Nothing is
 * verified as a whole until inf_module_verify.
 *
 * Values, blocks and regions must be those of the module that they are used with.
 */
#ifndef INFIMUM_BUILD_H
#define INFIMUM_BUILD_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct inf_draft inf_draft;

/* A `builtin.module` with one empty block. The caller owns it. */
INF_API inf_module *inf_module_create(inf_context *ctx);

/* Appends a block with arguments of these types. The module owns it. A NULL region or type is
 * passed on as a failure. */
INF_API inf_block *inf_region_add_block(inf_module *module, inf_region *region,
                                        const inf_type *const *types, size_t count);

/* An op of that name, such as "arith.addi", that is to go at the end of `block`. The caller owns
 * the draft. A NULL block is passed on as a failure. */
INF_API inf_draft *inf_draft_create(inf_module *module, inf_block *block, const char *name);
INF_API void inf_draft_destroy(inf_draft *draft);

/* Likewise, to go just before `next`, which must be in a block. A NULL one is passed on as a
 * failure. Inserting in the order of the block takes constant time for each op. */
INF_API inf_draft *inf_draft_create_before(inf_module *module, inf_op *next, const char *name);

/* The functions below pass on a NULL draft, a NULL part or a zero value as a failure. A draft
 * remembers that a part could not be added, so only the last call needs a test. */

/* An op with several variadic operands also needs the attribute `operandSegmentSizes`. */
INF_API bool inf_draft_add_operand(inf_draft *draft, inf_value value);
INF_API bool inf_draft_add_successor(inf_draft *draft, inf_block *block);

/* A property if the op declares the name, and otherwise a discardable attribute. */
INF_API bool inf_draft_set_attribute(inf_draft *draft, const char *name, const inf_attr *value);

/* An attribute such as `loc("model.py":3:5)`. Diagnostics about the op then name it. */
INF_API bool inf_draft_set_location(inf_draft *draft, const inf_attr *location);

/* Has the results solved as a program's are, together with the ops that compute the integers and
 * lists among the operands. They then keep named sizes, as in `tensor<{2*n}xf32>`. An op with
 * regions or symbols is left to its rule. */
INF_API bool inf_draft_use_solver(inf_draft *draft);

/* An empty region, which lasts as long as the draft. Its blocks then pass to the op, and
 * inf_op_region gives the region that holds them. */
INF_API inf_region *inf_draft_add_region(inf_draft *draft);

/* The next three set `count` and return one item for each result. The draft owns the array, which
 * lasts until the draft is next used. They fail if the op could never run with these parts. */

/* The types that follow from the operands, attributes and regions. It is an error if the rule
 * leaves one open, or does not say how many there are. */
INF_API const inf_type *const *inf_draft_infer(inf_draft *draft, size_t *count);

/* What the rule says of a result, where its full type may be a choice. Only the library makes one,
 * and a later version may add fields at its end. */
typedef struct inf_components {
    bool has_shape;
    size_t rank;
    const int64_t *sizes;       /* INF_DYNAMIC for one that is not known */
    const inf_type *element;    /* or NULL; a type that is not shaped is its own, with rank 0 */
    const inf_attr *encoding;   /* or NULL */
    const inf_size *dimensions; /* as `sizes`, but with those that are expressions */
} inf_components;

INF_API const inf_components *const *inf_draft_infer_components(inf_draft *draft, size_t *count);

/* Checks the `count` types that are given, and adds to them what the rule knows, as far as the op
 * still verifies. Any of them may be NULL, and a NULL array elides them all. A type that the op
 * does not accept is an error: the rule's own message, or else one with both lists of types. */
INF_API const inf_type *const *inf_draft_refine(inf_draft *draft, const inf_type *const *given,
                                                size_t *count);

/* Puts the op in its block, and destroys the draft even if that fails. The module owns the op.
 * Its results have the given types; a NULL one, or all for a NULL array, are inferred. */
INF_API inf_op *inf_draft_finish(inf_draft *draft, const inf_type *const *types, size_t count);

INF_API bool inf_op_set_operand(inf_module *module, inf_op *op, size_t index, inf_value value);

/* Verifies the module, and takes an argument that nothing uses out of a function and its type.
 * Calls of the function stay as they are. */
INF_API bool inf_op_erase_argument(inf_module *module, inf_op *function, size_t index);

#ifdef __cplusplus
}
#endif
#endif
