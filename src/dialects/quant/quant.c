/* quant.c - the syntax of quantized types. */
#include "dialects/quant/quant.h"

#include "dialects/builtins.h"
#include "dialects/prelude/directives.h"
#include "type_syntax/number.h"
#include "types/elements.h"

#include <math.h>

/* The parameter that the directive's argument at `position` stands for. */
#define PARAMETER(position) parameters[call->arguments[position].index]

static const inf_type *type_i64(inf_context *ctx)
{
    return type_integer(ctx, 64, SIGNLESS);
}

/* Storage */

enum { STORAGE, IS_SIGNED, STORAGE_MIN, STORAGE_MAX };
enum { WIDEST_STORAGE = 32 };

static struct storage_range full_range(uint32_t width, bool is_signed)
{
    int64_t count = INT64_C(1) << width;
    return is_signed ? (struct storage_range){-count / 2, count / 2 - 1}
                     : (struct storage_range){0, count - 1};
}

bool check_storage_type(struct parser *parser, const char *at, const inf_type *type)
{
    return (type->kind == TYPE_INTEGER && type->width && type->width <= WIDEST_STORAGE) ||
           parse_error(parser, at, E_RANGE, "the storage type must be an integer of 1 to %d bits",
                       WIDEST_STORAGE);
}

bool check_storage_range(struct parser *parser, const char *at, const inf_type *type,
                         bool is_signed, struct storage_range range)
{
    struct storage_range full = full_range(type->width, is_signed);
    return (full.least <= range.least && range.least < range.most && range.most <= full.most) ||
           parse_error(parser, at, E_RANGE, "the storage range must rise within %lld:%lld",
                       (long long)full.least, (long long)full.most);
}

/* storage-type ::= integer-type | `u` width */
static const inf_type *parse_storage_type(struct parser *parser, bool *is_signed)
{
    const char *at = parser->cursor;
    const inf_type *type;
    if (at[0] == 'u' && char_is_digit(at[1])) {
        struct number width;
        scan_number(&width, at + 1, false);
        parser_advance(parser, width.end);
        bool fits = width.form == NUMBER_DECIMAL && !width.is_long && width.magnitude <= 64;
        type = type_integer(parser->context, fits ? (uint32_t)width.magnitude : 0, SIGNLESS);
    } else {
        type = parse_type(parser);
    }
    if (!type || !check_storage_type(parser, at, type))
        return NULL;
    *is_signed = *at != 'u' && type->signedness != UNSIGNED;
    return type;
}

/* storage ::= storage-type (`<` integer `:` integer `>`)? */
static bool parse_storage(struct parser *parser, const inf_attr **parameters,
                          const struct directive_call *call)
{
    inf_context *ctx = parser->context;
    bool is_signed;
    const inf_type *type = parse_storage_type(parser, &is_signed);
    if (!type)
        return false;
    const char *at = parser->cursor;
    struct storage_range range = full_range(type->width, is_signed);
    if (accept_char(parser, '<') &&
        !(parse_integer(parser, &range.least) && expect_char(parser, ':') &&
          parse_integer(parser, &range.most) && expect_char(parser, '>')))
        return false;
    if (!check_storage_range(parser, at, type, is_signed, range))
        return false;
    PARAMETER(STORAGE) = attr_type(ctx, type);
    PARAMETER(IS_SIGNED) = attr_bool(ctx, is_signed);
    PARAMETER(STORAGE_MIN) = attr_integer(ctx, type_i64(ctx), range.least);
    PARAMETER(STORAGE_MAX) = attr_integer(ctx, type_i64(ctx), range.most);
    return !ctx->heap.exhausted;
}

static void print_storage(struct printer *printer, const inf_attr *const *parameters,
                          const struct directive_call *call)
{
    struct writer *out = printer->out;
    const inf_type *storage = PARAMETER(STORAGE)->type;
    uint32_t width = storage->width;
    bool is_signed = PARAMETER(IS_SIGNED)->integer;
    if (storage->signedness == (is_signed ? SIGNED : UNSIGNED) && spells_exactly(printer))
        write_string(out, is_signed ? "si" : "ui");
    else
        write_char(out, is_signed ? 'i' : 'u');
    write_integer(out, width);
    struct storage_range full = full_range(width, is_signed);
    struct storage_range range = {PARAMETER(STORAGE_MIN)->integer, PARAMETER(STORAGE_MAX)->integer};
    if (range.least == full.least && range.most == full.most)
        return;
    write_char(out, '<');
    write_integer(out, range.least);
    write_char(out, ':');
    write_integer(out, range.most);
    write_char(out, '>');
}

/* Granularity */

enum { AXIS, BLOCK_AXES, BLOCK_SIZES };

static bool parse_axis(struct parser *parser, int64_t *axis)
{
    const char *at = parser->cursor;
    return parse_integer(parser, axis) &&
           ((*axis >= INT32_MIN && *axis <= INT32_MAX) ||
            parse_error(parser, at, E_RANGE, "the dimension does not fit in 32 bits"));
}

/* granularity ::= (`:` axis | `:` `{` (block (`,` block)*)? `}`)?
 * block       ::= axis `:` integer */
static bool parse_granularity(struct parser *parser, const inf_attr **parameters,
                              const struct directive_call *call)
{
    inf_context *ctx = parser->context;
    int64_t axis, size;
    if (!accept_char(parser, ':'))
        return true;
    if (!accept_char(parser, '{'))
        return parse_axis(parser, &axis) &&
               (PARAMETER(AXIS) = attr_integer(ctx, type_integer(ctx, 32, SIGNLESS), axis));
    struct integer_list axes = {0}, sizes = {0};
    for (bool more = !at_char(parser, '}'); more; more = accept_char(parser, ','))
        if (!parse_axis(parser, &axis) || !expect_char(parser, ':') ||
            !parse_integer(parser, &size) || !SCRATCH_PUSH(parser, &axes, axis) ||
            !SCRATCH_PUSH(parser, &sizes, size))
            return false;
    return expect_char(parser, '}') &&
           (PARAMETER(BLOCK_AXES) = integer_list_attribute(ctx, 64, &axes)) &&
           (PARAMETER(BLOCK_SIZES) = integer_list_attribute(ctx, 64, &sizes));
}

static void print_granularity(struct printer *printer, const inf_attr *const *parameters,
                              const struct directive_call *call)
{
    struct writer *out = printer->out;
    const inf_attr *axes = PARAMETER(BLOCK_AXES);
    if (PARAMETER(AXIS)) {
        write_char(out, ':');
        write_integer(out, PARAMETER(AXIS)->integer);
    } else if (axes) {
        write_string(out, ":{");
        for (uint32_t i = 0; i < axes->integer; i++) {
            write_string(out, i ? ", " : "");
            write_integer(out, dense_array_at(axes, i));
            write_char(out, ':');
            write_integer(out, dense_array_at(PARAMETER(BLOCK_SIZES), i));
        }
        write_char(out, '}');
    }
}

/* Scales and zero points */

enum { SCALES, ZERO_POINTS, GRID, GIVEN_STORAGE, GIVEN_EXPRESSED, GIVEN_AXIS, GIVEN_BLOCKS };

struct scale_reader {
    struct parser *parser;
    const inf_type *storage, *expressed;
    bool in_blocks; /* scales then have the expressed type's precision, and zero points wrap */
    struct attribute_list scales;
    struct integer_list zero_points;
    struct integer_list grid; /* the length of the lists at each depth; 0 until one has ended */
};

/* Whether the format has positive finite values on both sides of `scale`. */
static bool is_expressible(enum float_format format, double scale)
{
    uint128 bits = float_from_double(format, scale);
    double nearest = float_to_double(format, bits);
    double below = nearest > scale && bits ? float_to_double(format, bits - 1) : nearest;
    double above = nearest < scale ? float_to_double(format, bits + 1) : nearest;
    return 0 < below && below <= scale && scale <= above && isfinite(above);
}

bool check_scale(struct parser *parser, const char *at, const inf_type *expressed, double scale)
{
    return isnan(scale) || is_expressible(expressed->format, scale) ||
           parse_error(parser, at, E_RANGE, "the scale is outside the positive range of %s",
                       type_text(parser->context, expressed));
}

int64_t wrap_zero_point(const inf_type *storage, int64_t zero_point)
{
    uint64_t sign = UINT64_C(1) << (storage->width - 1);
    return (int64_t)((((uint64_t)zero_point & (2 * sign - 1)) ^ sign) - sign);
}

/* pair ::= float (`:` integer)? */
static bool parse_pair(struct scale_reader *reader)
{
    struct parser *parser = reader->parser;
    inf_context *ctx = parser->context;
    const char *at = parser->cursor;
    const inf_type *f64 = type_float(ctx, FLOAT_F64);
    struct number number;
    unsigned char bytes[sizeof(double)];
    if (!f64 || !parse_element(parser, &number) || !number_store(parser, &number, f64, bytes))
        return false;
    enum float_format format = reader->expressed->format;
    double scale = float_to_double(FLOAT_F64, scalar_load(f64, bytes));
    if (!check_scale(parser, at, reader->expressed, scale))
        return false;
    int64_t zero_point = 0;
    if (accept_char(parser, ':') && !parse_integer(parser, &zero_point))
        return false;
    if (reader->in_blocks) {
        zero_point = wrap_zero_point(reader->storage, zero_point);
        scale = float_to_double(format, float_from_double(format, scale));
        if (!check_scale(parser, at, reader->expressed, scale))
            return false;
    }
    const inf_attr *attr = attr_float(ctx, f64, scale);
    return attr && SCRATCH_PUSH(parser, &reader->scales, attr) &&
           SCRATCH_PUSH(parser, &reader->zero_points, zero_point);
}

/* pairs ::= `{` pair (`,` pair)* `}` | `{` pairs (`,` pairs)* `}`
 * The braces before the first pair give the depth of all. */
static bool parse_pairs(struct scale_reader *reader, uint32_t depth)
{
    struct parser *parser = reader->parser;
    const char *at = parser->cursor;
    if (depth == reader->grid.count) {
        if (depth && (reader->scales.count || !at_char(parser, '{')))
            return parse_pair(reader);
        if (!SCRATCH_PUSH(parser, &reader->grid, 0))
            return false;
    }
    if (!expect_char(parser, '{') || !parser_enter(parser))
        return false;
    int64_t length = 0;
    bool parsed;
    do {
        parsed = parse_pairs(reader, depth + 1);
        length++;
    } while (parsed && accept_char(parser, ','));
    parser_leave(parser);
    if (!parsed || !expect_char(parser, '}'))
        return false;
    int64_t *expected = &reader->grid.items[depth];
    if (*expected && *expected != length)
        return parse_error(parser, at, E_SYNTAX, "the lists of scales differ in length");
    *expected = length;
    return true;
}

static bool parse_scales(struct parser *parser, const inf_attr **parameters,
                         const struct directive_call *call)
{
    inf_context *ctx = parser->context;
    struct scale_reader reader = {
        .parser = parser,
        .storage = PARAMETER(GIVEN_STORAGE)->type,
        .expressed = PARAMETER(GIVEN_EXPRESSED)->type,
        .in_blocks = PARAMETER(GIVEN_BLOCKS),
    };
    if (reader.expressed->kind != TYPE_FLOAT)
        return parse_error(parser, parser->cursor, E_SYNTAX, "the expressed type must be a float");
    if (!(PARAMETER(GIVEN_AXIS) || reader.in_blocks ? parse_pairs(&reader, 0)
                                                    : parse_pair(&reader)))
        return false;
    PARAMETER(SCALES) = attr_array(ctx, reader.scales.items, reader.scales.count);
    PARAMETER(ZERO_POINTS) = integer_list_attribute(ctx, 64, &reader.zero_points);
    PARAMETER(GRID) = reader.in_blocks ? integer_list_attribute(ctx, 64, &reader.grid) : NULL;
    return !ctx->heap.exhausted;
}

/* A block's scale is written at the precision of the expressed type. It is read back as an f64, so
 * that must not come out as that type's bits, nor round to beyond its range. */
static const inf_attr *spelled_scale(inf_context *ctx, const inf_attr *scale,
                                     const inf_type *expressed)
{
    static const double rounding = 1e-5;
    double value = attr_float_value(scale);
    if (!is_expressible(expressed->format, value * (1 - rounding)) ||
        !is_expressible(expressed->format, value * (1 + rounding)))
        return scale;
    const inf_attr *narrow = attr_float(ctx, expressed, value);
    return narrow && strncmp(attr_text(ctx, narrow), "0x", 2) != 0 ? narrow : scale;
}

static void print_pair(struct writer *out, const inf_attr *scale, int64_t zero_point)
{
    unsigned char room[8];
    write_scalar(out, scale->type, attr_scalar_bytes(scale, room));
    if (zero_point) {
        write_char(out, ':');
        write_integer(out, zero_point);
    }
}

/* Writes `brace` once for each list of the grid that starts at the pair `position`. */
static void print_braces(struct writer *out, char brace, const inf_attr *grid, int64_t position)
{
    for (uint32_t d = (uint32_t)grid->integer; d-- && position % dense_array_at(grid, d) == 0;) {
        write_char(out, brace);
        position /= dense_array_at(grid, d);
    }
}

static void print_scales(struct printer *printer, const inf_attr *const *parameters,
                         const struct directive_call *call)
{
    struct writer *out = printer->out;
    const inf_attr *scales = PARAMETER(SCALES), *grid = PARAMETER(GRID);
    write_string(out, PARAMETER(GIVEN_AXIS) ? "{" : "");
    for (uint32_t i = 0; i < scales->count; i++) {
        const inf_attr *scale = scales->items[i];
        write_string(out, !i ? "" : grid ? ", " : ",");
        if (grid)
            print_braces(out, '{', grid, i);
        print_pair(out,
                   grid ? spelled_scale(printer->context, scale, PARAMETER(GIVEN_EXPRESSED)->type)
                        : scale,
                   dense_array_at(PARAMETER(ZERO_POINTS), i));
        if (grid)
            print_braces(out, '}', grid, i + 1);
    }
    write_string(out, PARAMETER(GIVEN_AXIS) ? "}" : "");
    out->failed |= printer->context->heap.exhausted;
}

static const struct directive storage_directive = {.parse_parameters = parse_storage,
                                                   .print_parameters = print_storage};
static const struct directive granularity_directive = {.parse_parameters = parse_granularity,
                                                       .print_parameters = print_granularity};
static const struct directive scales_directive = {.parse_parameters = parse_scales,
                                                  .print_parameters = print_scales};

const struct builtin quant_builtins[] = {
    {.name = "quant", .encoding = &quant_encoding},
    {.name = "Storage", .directive = &storage_directive},
    {.name = "Granularity", .directive = &granularity_directive},
    {.name = "Scales", .directive = &scales_directive},
    {.name = NULL},
};
