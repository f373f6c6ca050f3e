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

typedef enum inf_type_kind {
    INF_TYPE_UNKNOWN, /* `!infimum.unknown` or `!infimum.any` */
    INF_TYPE_INTEGER,
    INF_TYPE_INDEX,
    INF_TYPE_FLOAT,
    INF_TYPE_NONE,
    INF_TYPE_COMPLEX,
    INF_TYPE_TENSOR,
    INF_TYPE_MEMREF,
    INF_TYPE_VECTOR,
    INF_TYPE_TUPLE,
    INF_TYPE_FUNCTION,
    INF_TYPE_DIALECT,
    INF_TYPE_OPAQUE /* of a dialect that is not loaded, so it has only its text */
} inf_type_kind;

INF_API inf_type_kind inf_type_kind_of(const inf_type *type);

/* A signless integer type. */
INF_API const inf_type *inf_type_integer(inf_context *ctx, uint32_t width);

/* Each size is INF_DYNAMIC, at least zero, or an expression of the context. A NULL `element` is
 * passed on as a failure. */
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

/* The same, but a size may also be an expression. */
INF_API inf_size inf_type_dimension(const inf_type *type, size_t dimension);

/* Whether the type is a vector, and that dimension is written in brackets. */
INF_API bool inf_type_is_scalable(const inf_type *type, size_t dimension);

/* A tensor's encoding or a memref's layout, and a memref's memory space. NULL if there is none. */
INF_API const inf_attr *inf_type_encoding(const inf_type *type);
INF_API const inf_attr *inf_type_memory_space(const inf_type *type);

/* The bits of an integer-like or float-like type, and 64 for `index`. Zero for any other. */
INF_API uint32_t inf_type_width(const inf_type *type);

/* True for `si8`, and for `ui8`; neither is for `i8`. */
INF_API bool inf_type_is_signed(const inf_type *type);
INF_API bool inf_type_is_unsigned(const inf_type *type);

/* The types in a tuple, or the one in a complex type. Any other type has none. */
INF_API size_t inf_type_member_count(const inf_type *type);
INF_API const inf_type *inf_type_member(const inf_type *type, size_t index);

/* For INF_TYPE_DIALECT, a name such as "torch.vtensor", and a dictionary of the parameters that are
 * present, in which a symbolic size is INF_DYNAMIC. NULL for any other kind. */
INF_API const char *inf_type_name(inf_context *ctx, const inf_type *type);
INF_API const inf_attr *inf_type_parameters(inf_context *ctx, const inf_type *type);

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
