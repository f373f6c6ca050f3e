/* encoding.c - quantized types in bytecode. */
#include "definitions/registry.h"
#include "dialects/quant/quant.h"
#include "interpreter/dialect_types.h"
#include "types/elements.h"

/* The parameters of !quant.uniform. Those of !quant.any are the first five. */
enum {
    STORAGE,
    IS_SIGNED,
    STORAGE_MIN,
    STORAGE_MAX,
    EXPRESSED,
    AXIS,
    BLOCK_AXES,
    BLOCK_SIZES,
    GRID,
    SCALES,
    ZERO_POINTS,
    PARAMETER_COUNT,
};

enum granularity { PER_TENSOR, PER_AXIS, PER_BLOCK };

/* head ::= flags:varint storage:type expressed:type? */
static bool read_head(struct cursor *cursor, const inf_attr **parameters, bool has_expressed)
{
    inf_context *ctx = cursor_context(cursor);
    parameters[IS_SIGNED] = attr_bool(ctx, read_varint(cursor) & 1);
    parameters[STORAGE] = attr_type(ctx, read_type(cursor));
    if (has_expressed && (parameters[EXPRESSED] = attr_type(ctx, read_type(cursor))))
        insist(cursor, parameters[EXPRESSED]->type->kind == TYPE_FLOAT,
               "a quantized type that expresses no float");
    return note_outcome(cursor, !ctx->heap.exhausted) &&
           check_storage_type(cursor->decoding->parser, cursor->at, parameters[STORAGE]->type);
}

/* range ::= least:signed-varint most:signed-varint */
static bool read_range(struct cursor *cursor, const inf_attr **parameters)
{
    const inf_type *i64 = type_integer(cursor_context(cursor), 64, SIGNLESS);
    const inf_attr *least = parameters[STORAGE_MIN] = read_number(cursor, i64);
    const inf_attr *most = parameters[STORAGE_MAX] = read_number(cursor, i64);
    return most && check_storage_range(cursor->decoding->parser, cursor->at,
                                       parameters[STORAGE]->type, parameters[IS_SIGNED]->integer,
                                       (struct storage_range){least->integer, most->integer});
}

static const inf_type *build(struct cursor *cursor, const char *mnemonic,
                             const inf_attr *const *parameters)
{
    inf_context *ctx = cursor_context(cursor);
    const struct definition *definition =
        registry_type_definition(ctx, SUBJECT_TYPE, span_of("quant"), span_of(mnemonic));
    if (!definition || has_failed(cursor) || ctx->heap.exhausted)
        return NULL;
    return rule_build_type(ctx, definition, parameters,
                           parser_place(cursor->decoding->parser, cursor->at));
}

/* any ::= head range */
static const inf_type *read_any(struct cursor *cursor, int has_expressed)
{
    const inf_attr *parameters[PARAMETER_COUNT] = {0};
    return read_head(cursor, parameters, has_expressed) && read_range(cursor, parameters)
               ? build(cursor, "any", parameters)
               : NULL;
}

static const inf_attr *read_scales(struct cursor *cursor, uint32_t count)
{
    inf_context *ctx = cursor_context(cursor);
    const inf_attr **scales = CURSOR_ARRAY(cursor, const inf_attr *, count);
    for (uint32_t i = 0; scales && i < count; i++)
        scales[i] = read_number(cursor, type_float(ctx, FLOAT_F64));
    return has_failed(cursor) ? NULL : attr_array(ctx, scales, count);
}

static const inf_attr *integer_array(inf_context *ctx, const int64_t *values, uint32_t count)
{
    const inf_type *i64 = type_integer(ctx, 64, SIGNLESS);
    return i64 ? attr_dense_array(ctx, i64, values, count) : NULL;
}

/* per-tensor ::= scale:number zero-point:signed-varint range */
static bool read_per_tensor(struct cursor *cursor, const inf_attr **parameters)
{
    parameters[SCALES] = read_scales(cursor, 1);
    int64_t zero_point = read_signed(cursor);
    parameters[ZERO_POINTS] = integer_array(cursor_context(cursor), &zero_point, 1);
    return read_range(cursor, parameters);
}

/* per-axis ::= axis:varint range count scale:number* zero-points:integers */
static bool read_per_axis(struct cursor *cursor, const inf_attr **parameters)
{
    inf_context *ctx = cursor_context(cursor);
    parameters[AXIS] =
        attr_integer(ctx, type_integer(ctx, 32, SIGNLESS), (int64_t)read_varint(cursor));
    if (!read_range(cursor, parameters))
        return false;
    parameters[SCALES] = read_scales(cursor, read_count(cursor));
    parameters[ZERO_POINTS] = read_integers(cursor);
    return true;
}

/* Lists the elements of two dense attributes with one shape, which is the grid. */
static bool list_grid(struct cursor *cursor, const inf_attr **parameters, const inf_attr *scales,
                      const inf_attr *zero_points)
{
    inf_context *ctx = cursor_context(cursor);
    const inf_type *grid = scales->type;
    uint64_t count = dense_count(grid);
    if (!insist(cursor,
                grid->element == parameters[EXPRESSED]->type &&
                    zero_points->type->element == parameters[STORAGE]->type,
                "scales or zero points of another type than the quantized one's") ||
        !afford(cursor, count) || !insist(cursor, count < UINT32_MAX, "too many scales"))
        return false;
    const inf_attr **items = CURSOR_ARRAY(cursor, const inf_attr *, count);
    int64_t *integers = CURSOR_ARRAY(cursor, int64_t, count);
    if (!integers || !insist(cursor, dense_read_integers(zero_points, integers, count),
                             "zero points that do not match their scales"))
        return false;
    for (size_t i = 0; i < count; i++) {
        const inf_attr *scale = dense_element(ctx, scales, i);
        if (!scale)
            return false;
        items[i] = attr_float(ctx, type_float(ctx, FLOAT_F64), attr_float_value(scale));
        integers[i] = wrap_zero_point(parameters[STORAGE]->type, integers[i]);
    }
    parameters[GRID] = integer_array(ctx, grid->sizes, (uint32_t)grid->rank);
    parameters[SCALES] = attr_array(ctx, items, (uint32_t)count);
    parameters[ZERO_POINTS] = integer_array(ctx, integers, (uint32_t)count);
    return true;
}

/* per-block ::= range axes:integers sizes:integers scales:attribute zero-points:attribute */
static bool read_per_block(struct cursor *cursor, const inf_attr **parameters)
{
    if (!read_range(cursor, parameters))
        return false;
    const inf_attr *axes = parameters[BLOCK_AXES] = read_integers(cursor);
    const inf_attr *sizes = parameters[BLOCK_SIZES] = read_integers(cursor);
    const inf_attr *scales = read_attribute_of_kind(cursor, ATTR_DENSE);
    const inf_attr *zero_points = read_attribute_of_kind(cursor, ATTR_DENSE);
    return zero_points &&
           insist(cursor, axes->integer == sizes->integer && scales->type->rank > 0,
                  "blocks that do not match their axes") &&
           list_grid(cursor, parameters, scales, zero_points);
}

/* uniform ::= head (per-tensor | per-axis | per-block) */
static const inf_type *read_uniform(struct cursor *cursor, int granularity)
{
    static bool (*const read_rest[])(struct cursor *, const inf_attr **) = {
        [PER_TENSOR] = read_per_tensor, [PER_AXIS] = read_per_axis, [PER_BLOCK] = read_per_block};
    const inf_attr *parameters[PARAMETER_COUNT] = {0};
    if (!read_head(cursor, parameters, true) || !read_rest[granularity](cursor, parameters) ||
        !note_outcome(cursor, !cursor_context(cursor)->heap.exhausted))
        return NULL;
    const inf_attr *scales = parameters[SCALES];
    if (!insist(cursor, scales->count && scales->count == parameters[ZERO_POINTS]->integer,
                "zero points that do not match their scales"))
        return NULL;
    for (uint32_t i = 0; i < scales->count; i++)
        if (!check_scale(cursor->decoding->parser, cursor->at, parameters[EXPRESSED]->type,
                         attr_float_value(scales->items[i])))
            return NULL;
    return build(cursor, "uniform", parameters);
}

const struct code_reader quant_type_readers[QUANT_TYPE_CODES] = {
    [ANY_TYPE] = {.read_type = read_any, .variant = false},
    [EXPRESSED_ANY_TYPE] = {.read_type = read_any, .variant = true},
    [CALIBRATED_TYPE] = {.mnemonic = "calibrated"},
    [PER_TENSOR_TYPE] = {.read_type = read_uniform, .variant = PER_TENSOR},
    [PER_AXIS_TYPE] = {.read_type = read_uniform, .variant = PER_AXIS},
    [PER_BLOCK_TYPE] = {.read_type = read_uniform, .variant = PER_BLOCK},
};

const struct encoding quant_encoding = {.types = {quant_type_readers, QUANT_TYPE_CODES}};
