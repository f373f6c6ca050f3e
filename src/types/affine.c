/* affine.c - building, simplifying and evaluating affine expressions.
 *
 * Each `simplify_` function gives the simpler expression, or NULL if no identity applies. One whose
 * constants would overflow does not apply, nor one that gives the lowest integer, which has no
 * spelling.
 */
#include "types/affine.h"

#include "base/integer.h"

static const inf_attr *left_of(const inf_attr *expression)
{
    return expression->items[0];
}

static const inf_attr *right_of(const inf_attr *expression)
{
    return expression->items[1];
}

static bool is_constant(const inf_attr *expression)
{
    return expression->variant == AFFINE_CONSTANT;
}

/* Whether the expression is `x KIND c` for a constant `c`. */
static bool ends_in_constant(const inf_attr *expression, enum affine_kind kind)
{
    return expression->variant == kind && is_constant(right_of(expression));
}

bool affine_has_dimension(const inf_attr *expression)
{
    if (!expression->count)
        return expression->variant == AFFINE_DIMENSION;
    return affine_has_dimension(right_of(expression)) || affine_has_dimension(left_of(expression));
}

const inf_attr *affine_leaf(inf_context *ctx, enum affine_kind kind, int64_t value)
{
    return attr_get(
        ctx,
        &(inf_attr){.kind = ATTR_AFFINE_EXPRESSION, .variant = (uint8_t)kind, .integer = value});
}

static const inf_attr *constant(inf_context *ctx, int64_t value)
{
    return affine_leaf(ctx, AFFINE_CONSTANT, value);
}

static const inf_attr *with_constant(inf_context *ctx, enum affine_kind kind, const inf_attr *left,
                                     int64_t right)
{
    return affine_binary(ctx, kind, left, constant(ctx, right));
}

/* A number that divides every value of the expression. */
static uint64_t known_divisor(const inf_attr *expression)
{
    if (!expression->count)
        return is_constant(expression) ? integer_magnitude(expression->integer) : 1;
    uint64_t left = known_divisor(left_of(expression)), right = known_divisor(right_of(expression));
    uint64_t product;
    switch (expression->variant) {
    case AFFINE_MULTIPLY:
        return __builtin_mul_overflow(left, right, &product) ? left : product;
    case AFFINE_ADD:
    case AFFINE_MOD:
        return greatest_common_divisor(left, right);
    default:
        return is_constant(right_of(expression)) && right && left % right == 0 ? left / right : 1;
    }
}

static bool is_multiple(const inf_attr *expression, int64_t factor)
{
    return known_divisor(expression) % integer_magnitude(factor) == 0;
}

static const inf_attr *fold(inf_context *ctx, enum affine_kind kind, int64_t a, int64_t b)
{
    int64_t result;
    if (kind == AFFINE_ADD)
        return __builtin_add_overflow(a, b, &result) || result == INT64_MIN ? NULL
                                                                            : constant(ctx, result);
    if (kind == AFFINE_MULTIPLY)
        return __builtin_mul_overflow(a, b, &result) || result == INT64_MIN ? NULL
                                                                            : constant(ctx, result);
    if (b == 0 || (kind == AFFINE_MOD && b < 0) || (a == INT64_MIN && b == -1))
        return NULL;
    int64_t rest = a % b;
    if (kind == AFFINE_MOD)
        return constant(ctx, rest < 0 ? rest + b : rest);
    bool negative = (rest < 0) != (b < 0);
    if (kind == AFFINE_FLOORDIV)
        return constant(ctx, a / b - (rest && negative));
    return constant(ctx, a / b + (rest && !negative));
}

/* In a sum or a product, constants gather at the right: (x + c) + y is (x + y) + c. */
static const inf_attr *gather_constants(inf_context *ctx, enum affine_kind kind,
                                        const inf_attr *left, const inf_attr *right)
{
    const inf_attr *rest = left_of(left), *number = right_of(left);
    if (is_constant(right))
        return affine_binary(ctx, kind, rest, fold(ctx, kind, number->integer, right->integer));
    return affine_binary(ctx, kind, affine_binary(ctx, kind, rest, right), number);
}

/* The `x` and `c` of `x * c`, where `c` may be an unwritten 1. */
static const inf_attr *split_coefficient(const inf_attr *term, int64_t *coefficient)
{
    bool scaled = ends_in_constant(term, AFFINE_MULTIPLY);
    *coefficient = scaled ? right_of(term)->integer : 1;
    return scaled ? left_of(term) : term;
}

static const inf_attr *simplify_add(inf_context *ctx, const inf_attr *left, const inf_attr *right);

/* x - (x floordiv q) * q is x mod q. */
static const inf_attr *simplify_remainder(inf_context *ctx, const inf_attr *left,
                                          const inf_attr *right)
{
    if (right->variant != AFFINE_MULTIPLY)
        return NULL;
    const inf_attr *quotient = left_of(right), *factor = right_of(right);
    bool negated =
        is_constant(factor) && factor->integer == -1 && quotient->variant == AFFINE_MULTIPLY;
    if (negated) {
        factor = right_of(quotient);
        quotient = left_of(quotient);
    }
    if (quotient->variant != AFFINE_FLOORDIV)
        return NULL;
    const inf_attr *divisor = right_of(quotient);
    bool cancels = negated ? factor == divisor
                           : is_constant(divisor) && divisor->integer > 0 && is_constant(factor) &&
                                 factor->integer == -divisor->integer;
    if (cancels && left_of(quotient) == left)
        return affine_binary(ctx, AFFINE_MOD, left, divisor);
    if (negated || left->variant != AFFINE_ADD)
        return NULL;
    return affine_binary(ctx, AFFINE_ADD, left_of(left), simplify_add(ctx, right_of(left), right));
}

static const inf_attr *simplify_add(inf_context *ctx, const inf_attr *left, const inf_attr *right)
{
    if (is_constant(left) || (!affine_has_dimension(left) && affine_has_dimension(right)))
        return affine_binary(ctx, AFFINE_ADD, right, left);
    if (is_constant(right) && right->integer == 0)
        return left;
    int64_t a, b;
    const inf_attr *term = split_coefficient(left, &a);
    if (term == split_coefficient(right, &b))
        return affine_binary(ctx, AFFINE_MULTIPLY, term, fold(ctx, AFFINE_ADD, a, b));
    if (ends_in_constant(left, AFFINE_ADD))
        return gather_constants(ctx, AFFINE_ADD, left, right);
    return simplify_remainder(ctx, left, right);
}

static const inf_attr *simplify_multiply(inf_context *ctx, const inf_attr *left,
                                         const inf_attr *right)
{
    if (is_constant(left) || affine_has_dimension(right))
        return affine_has_dimension(left) ? NULL : affine_binary(ctx, AFFINE_MULTIPLY, right, left);
    if (is_constant(right) && (right->integer == 0 || right->integer == 1))
        return right->integer ? left : right;
    if (ends_in_constant(left, AFFINE_MULTIPLY))
        return gather_constants(ctx, AFFINE_MULTIPLY, left, right);
    return NULL;
}

static const inf_attr *simplify_divide(inf_context *ctx, enum affine_kind kind,
                                       const inf_attr *left, int64_t divisor)
{
    if (divisor == 0 || divisor == 1)
        return divisor ? left : NULL;
    if (ends_in_constant(left, AFFINE_MULTIPLY) && is_multiple(right_of(left), divisor))
        return affine_binary(ctx, AFFINE_MULTIPLY, left_of(left),
                             fold(ctx, kind, right_of(left)->integer, divisor));
    if (kind != AFFINE_FLOORDIV || left->variant != AFFINE_ADD ||
        !(is_multiple(left_of(left), divisor) || is_multiple(right_of(left), divisor)))
        return NULL;
    return affine_binary(ctx, AFFINE_ADD, with_constant(ctx, kind, left_of(left), divisor),
                         with_constant(ctx, kind, right_of(left), divisor));
}

static const inf_attr *simplify_mod(inf_context *ctx, const inf_attr *left, int64_t modulus)
{
    if (modulus < 1)
        return NULL;
    if (is_multiple(left, modulus))
        return constant(ctx, 0);
    bool sum = left->variant == AFFINE_ADD;
    bool remainder = ends_in_constant(left, AFFINE_MOD) && right_of(left)->integer > 0;
    if (sum && is_multiple(left_of(left), modulus))
        return with_constant(ctx, AFFINE_MOD, right_of(left), modulus);
    if ((sum || remainder) && is_multiple(right_of(left), modulus))
        return with_constant(ctx, AFFINE_MOD, left_of(left), modulus);
    return NULL;
}

static const inf_attr *simplify(inf_context *ctx, enum affine_kind kind, const inf_attr *left,
                                const inf_attr *right)
{
    if (is_constant(left) && is_constant(right))
        return fold(ctx, kind, left->integer, right->integer);
    if (kind == AFFINE_ADD)
        return simplify_add(ctx, left, right);
    if (kind == AFFINE_MULTIPLY)
        return simplify_multiply(ctx, left, right);
    if (!is_constant(right))
        return NULL;
    return kind == AFFINE_MOD ? simplify_mod(ctx, left, right->integer)
                              : simplify_divide(ctx, kind, left, right->integer);
}

/* Two dimensions, or two symbols, commute into the order of their positions. */
static bool is_out_of_order(enum affine_kind kind, const inf_attr *left, const inf_attr *right)
{
    return (kind == AFFINE_ADD || kind == AFFINE_MULTIPLY) && left->variant == right->variant &&
           (left->variant == AFFINE_DIMENSION || left->variant == AFFINE_SYMBOL) &&
           left->integer > right->integer;
}

const inf_attr *affine_binary(inf_context *ctx, enum affine_kind kind, const inf_attr *left,
                              const inf_attr *right)
{
    if (!left || !right)
        return NULL;
    const inf_attr *simpler = simplify(ctx, kind, left, right);
    if (simpler)
        return simpler;
    bool swap = is_out_of_order(kind, left, right);
    const inf_attr *items[] = {swap ? right : left, swap ? left : right};
    return attr_get(ctx, &(inf_attr){.kind = ATTR_AFFINE_EXPRESSION,
                                     .variant = (uint8_t)kind,
                                     .items = items,
                                     .count = 2});
}

static int64_t pack_counts(uint32_t dimensions, uint32_t symbols)
{
    return (int64_t)((uint64_t)dimensions << 32 | symbols);
}

const inf_attr *affine_map(inf_context *ctx, uint32_t dimensions, uint32_t symbols,
                           const inf_attr *const *results, uint32_t count)
{
    return attr_get(ctx, &(inf_attr){.kind = ATTR_AFFINE_MAP,
                                     .integer = pack_counts(dimensions, symbols),
                                     .items = results,
                                     .count = count});
}

const inf_attr *affine_set(inf_context *ctx, uint32_t dimensions, uint32_t symbols,
                           const inf_attr *const *constraints, const bool *is_equality,
                           uint32_t count)
{
    _Static_assert(sizeof *is_equality == 1, "the flags are kept as bytes");
    return attr_get(ctx, &(inf_attr){.kind = ATTR_INTEGER_SET,
                                     .integer = pack_counts(dimensions, symbols),
                                     .items = constraints,
                                     .count = count,
                                     .data = {(const char *)is_equality, count}});
}

const inf_attr *affine_identity_map(inf_context *ctx, uint32_t rank)
{
    const inf_attr **results = heap_resize(&ctx->heap, NULL, rank, sizeof *results);
    if (!results)
        return NULL;
    for (uint32_t i = 0; i < rank; i++)
        results[i] = affine_leaf(ctx, AFFINE_DIMENSION, i);
    const inf_attr *map = affine_map(ctx, rank, 0, results, rank);
    heap_free(&ctx->heap, results);
    return map;
}

bool affine_map_is_identity(const inf_attr *map)
{
    if (map->kind != ATTR_AFFINE_MAP || map->count != affine_dimension_count(map))
        return false;
    for (uint32_t i = 0; i < map->count; i++)
        if (map->items[i]->variant != AFFINE_DIMENSION || map->items[i]->integer != i)
            return false;
    return true;
}

inf_size affine_evaluate(inf_context *ctx, const inf_attr *expression, const inf_size *dimensions,
                         const inf_size *symbols)
{
    static inf_size (*const operations[])(inf_context *, inf_size, inf_size) = {
        [AFFINE_ADD] = size_add,         [AFFINE_MULTIPLY] = size_multiply,
        [AFFINE_MOD] = size_mod,         [AFFINE_FLOORDIV] = size_floordiv,
        [AFFINE_CEILDIV] = size_ceildiv,
    };
    if (is_constant(expression))
        return size_of_integer(expression->integer);
    if (!expression->count) {
        const inf_size *values = expression->variant == AFFINE_DIMENSION ? dimensions : symbols;
        return values ? values[expression->integer] : INF_DYNAMIC;
    }
    inf_size left = affine_evaluate(ctx, left_of(expression), dimensions, symbols);
    inf_size right = affine_evaluate(ctx, right_of(expression), dimensions, symbols);
    return operations[expression->variant](ctx, left, right);
}

/* Adds `scale` times the expression to the `rank` strides and the offset, if it is linear. */
static bool add_strides(inf_context *ctx, const inf_attr *expression, inf_size scale, int32_t rank,
                        inf_size *strides)
{
    if (!affine_has_dimension(expression)) {
        inf_size term = size_multiply(ctx, scale, affine_evaluate(ctx, expression, NULL, NULL));
        strides[rank] = size_add(ctx, strides[rank], term);
        return true;
    }
    switch (expression->variant) {
    case AFFINE_DIMENSION:
        strides[expression->integer] = size_add(ctx, strides[expression->integer], scale);
        return true;
    case AFFINE_ADD:
        return add_strides(ctx, left_of(expression), scale, rank, strides) &&
               add_strides(ctx, right_of(expression), scale, rank, strides);
    case AFFINE_MULTIPLY:
        scale = size_multiply(ctx, scale, affine_evaluate(ctx, right_of(expression), NULL, NULL));
        return !affine_has_dimension(right_of(expression)) &&
               add_strides(ctx, left_of(expression), scale, rank, strides);
    default:
        return false;
    }
}

/* As in MLIR, the strides outside an empty dimension are not known. */
static void row_major_strides(inf_context *ctx, const inf_type *memref, inf_size *strides)
{
    inf_size stride = 1;
    for (int32_t i = memref->rank; i-- > 0;) {
        strides[i] = stride;
        stride = memref->sizes[i] ? size_multiply(ctx, stride, memref->sizes[i]) : INF_DYNAMIC;
    }
    strides[memref->rank] = 0;
}

bool memref_strides(inf_context *ctx, const inf_type *memref, inf_size *strides)
{
    const inf_attr *layout = memref->encoding;
    if (memref->rank == UNRANKED)
        return false;
    size_t bytes = ((size_t)memref->rank + 1) * sizeof *strides;
    if (!layout || affine_map_is_identity(layout)) {
        row_major_strides(ctx, memref, strides);
        return true;
    }
    if (layout->kind == ATTR_STRIDED && layout->integer == memref->rank) {
        memcpy(strides, strided_sizes(layout), bytes);
        return true;
    }
    memset(strides, 0, bytes);
    return layout->kind == ATTR_AFFINE_MAP && layout->count == 1 &&
           affine_dimension_count(layout) == (uint32_t)memref->rank &&
           add_strides(ctx, layout->items[0], 1, memref->rank, strides);
}
