/* type.h - types, and the lattice that they form.
 *
 * Types are uniqued, so compare them with ==. They and their text live as long as their context.
 *
 * Lower means more precise: tensor<4xf32> lies below tensor<?xf32>. A meet keeps the facts of all
 * its inputs; a join keeps only those they share. `!infimum.unknown` is above all others.
 */
#ifndef INFIMUM_TYPE_H
#define INFIMUM_TYPE_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Reads a type as MLIR writes it, or with symbolic sizes: `tensor<{2*b}x4xf32>`. */
INF_API const inf_type *inf_type_parse(inf_context *ctx, const char *text);
INF_API const char *inf_type_text(inf_context *ctx, const inf_type *type);

/* A signless integer type. */
INF_API const inf_type *inf_type_integer(inf_context *ctx, uint32_t width);

/* Each size is INF_DYNAMIC or at least zero. A NULL `element` is passed on as a failure. */
INF_API const inf_type *inf_type_tensor(inf_context *ctx, const int64_t *sizes, size_t rank,
                                        const inf_type *element);

/* A NULL input or result is passed on as a failure. */
INF_API const inf_type *inf_type_function(inf_context *ctx, const inf_type *const *inputs,
                                          size_t input_count, const inf_type *const *results,
                                          size_t result_count);

/* NULL unless the type is shaped: a tensor, memref or vector, or a dialect's `Shaped` type. */
INF_API const inf_type *inf_type_element(const inf_type *type);

/* False unless the type is shaped and has a rank. */
INF_API bool inf_type_rank(const inf_type *type, size_t *rank);

/* INF_DYNAMIC unless the type has that dimension and its size is a known integer. */
INF_API int64_t inf_type_size(const inf_type *type, size_t dimension);

/* The parts of a function type. Any other type has none. */
INF_API size_t inf_type_input_count(const inf_type *type);
INF_API const inf_type *inf_type_input(const inf_type *type, size_t index);
INF_API size_t inf_type_result_count(const inf_type *type);
INF_API const inf_type *inf_type_result(const inf_type *type, size_t index);

/* Over one type or more, in any order. Where there is none these give NULL and add no diagnostic;
 * `reason`, unless it is NULL, is then set to a phrase that the context owns. */
INF_API const inf_type *inf_type_meet(inf_context *ctx, const inf_type *const *types, size_t count,
                                      const char **reason);
INF_API const inf_type *inf_type_join(inf_context *ctx, const inf_type *const *types, size_t count,
                                      const char **reason);

/* Whether `fine` has every fact that `coarse` has. */
INF_API bool inf_type_refines(inf_context *ctx, const inf_type *fine, const inf_type *coarse);

#ifdef __cplusplus
}
#endif
#endif
