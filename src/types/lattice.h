/* lattice.h - combining what is known about a type.
 *
 * Lower means more precise: tensor<4xf32> lies below tensor<?xf32>. A meet keeps the facts of all
 * its inputs; a join keeps only those they share. Both are taken over a whole list and do not
 * depend on its order. A named size counts as `?` unless all the inputs share it.
 *
 * Encodings must be equal unless they are Refinable or Bounds. An unranked tensor lies above every
 * encoding, but a join makes none that would drop one, just as it never invents !infimum.unknown. A
 * memref's identity layout lies below the strided layouts that describe it; its strides are the
 * products of its sizes, even where one is 0.
 *
 * A Union lies above its alternatives, whatever their definitions. !infimum.any lies above every
 * type but !infimum.unknown, and a join makes it only as the element of a type that allows that.
 */
#ifndef TYPES_LATTICE_H
#define TYPES_LATTICE_H

#include "types/attr.h"

/* Why there is no meet or join: the innermost two types that disagree, and in what. */
struct mismatch {
    const inf_type *first, *second;
    const char *part;  /* "kinds", "ranks", "sizes", "element types", "encodings", ... */
    int32_t dimension; /* for "sizes" */
};

/* NULL if there is none, with the reason in `mismatch` unless that is NULL. `count` is positive. */
const inf_type *type_meet_all(inf_context *ctx, const inf_type *const *types, size_t count,
                              struct mismatch *mismatch);
const inf_type *type_join_all(inf_context *ctx, const inf_type *const *types, size_t count,
                              struct mismatch *mismatch);

const inf_type *type_meet(inf_context *ctx, const inf_type *a, const inf_type *b);
const inf_type *type_join(inf_context *ctx, const inf_type *a, const inf_type *b);

/* The one alternative of a Union that has a meet with `type`, looking through nested unions; `type`
 * itself if every type is an alternative. NULL if none has, and the union if several have. */
const inf_type *type_alternative_for(inf_context *ctx, const inf_type *union_type,
                                     const inf_type *type);

/* Whether `fine` has every fact that `coarse` has. */
bool type_refines(inf_context *ctx, const inf_type *fine, const inf_type *coarse);

#endif
