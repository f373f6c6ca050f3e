/* affine.h - affine expressions, maps and integer sets, as attributes.
 *
 * An expression is an ATTR_AFFINE_EXPRESSION whose `variant` is its kind: a leaf has its position
 * or value in `integer`, any other its two `items`. A map has its results as `items`, and a set
 * its constraints, with a byte of `data` for each that is 1 for `== 0` and 0 for `>= 0`.
 */
#ifndef TYPES_AFFINE_H
#define TYPES_AFFINE_H

#include "types/attr.h"

enum affine_kind {
    AFFINE_ADD,
    AFFINE_MULTIPLY,
    AFFINE_MOD,
    AFFINE_FLOORDIV,
    AFFINE_CEILDIV,
    AFFINE_CONSTANT,
    AFFINE_DIMENSION,
    AFFINE_SYMBOL,
};

/* A constant must not be INT64_MIN, which no affine expression can be written with. */
const inf_attr *affine_leaf(inf_context *ctx, enum affine_kind kind, int64_t value);

/* Simplifies just as MLIR does, since that decides what is printed. */
const inf_attr *affine_binary(inf_context *ctx, enum affine_kind kind, const inf_attr *left,
                              const inf_attr *right);

bool affine_has_dimension(const inf_attr *expression);

const inf_attr *affine_map(inf_context *ctx, uint32_t dimensions, uint32_t symbols,
                           const inf_attr *const *results, uint32_t count);
const inf_attr *affine_set(inf_context *ctx, uint32_t dimensions, uint32_t symbols,
                           const inf_attr *const *constraints, const bool *is_equality,
                           uint32_t count);
const inf_attr *affine_identity_map(inf_context *ctx, uint32_t rank);
bool affine_map_is_identity(const inf_attr *map);

/* Of a map or a set. */
static inline uint32_t affine_dimension_count(const inf_attr *map)
{
    return (uint32_t)((uint64_t)map->integer >> 32);
}

static inline uint32_t affine_symbol_count(const inf_attr *map)
{
    return (uint32_t)map->integer;
}

/* The expression's value, given the map's dimensions and symbols, or NULL for unknown ones. */
inf_size affine_evaluate(inf_context *ctx, const inf_attr *expression, const inf_size *dimensions,
                         const inf_size *symbols);

/* Writes a ranked memref's strides and then its offset, `rank + 1` sizes in all, for the identity
 * layout, a strided one, or a map that amounts to one. False for any other layout. */
bool memref_strides(inf_context *ctx, const inf_type *memref, inf_size *strides);

#endif
