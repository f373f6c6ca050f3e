/* number_printer.c - writing integers and floats, alone and in dense arrays. */
#include "base/hex.h"
#include "base/limits.h"
#include "type_syntax/decimal.h"
#include "type_syntax/literal.h"
#include "type_syntax/number.h"

enum {
    SHORT_PRECISION = 6, /* digits that are tried first, and then shown with one more zero */
    MOST_PADDING = 3,    /* zeros that may stand in for an exponent */
    MOST_DIGITS = 40,
    WIDEST_DECIMAL = LIMIT_DECIMAL_DIGITS * 2 / 5, /* in bytes, each under 2.5 digits */
};

/* `0x` and the digits of `size` bytes, little-endian, of which the last is not zero. */
static void write_hex_number(struct writer *out, const unsigned char *bytes, size_t size)
{
    write_format(out, "0x%X", size ? bytes[--size] : 0);
    while (size)
        write_hex(out, &bytes[--size], 1);
}

static size_t significant_size(const unsigned char *bytes, size_t size)
{
    while (size && !bytes[size - 1])
        size--;
    return size;
}

static void write_wide_integer(struct writer *out, const inf_type *type, const unsigned char *bytes)
{
    size_t size = scalar_size(type);
    unsigned char *magnitude = heap_resize(out->heap, NULL, size, 1);
    if (!magnitude) {
        out->failed = true;
        return;
    }
    memcpy(magnitude, bytes, size);
    magnitude[size - 1] &= scalar_top_mask(type);
    if (type->signedness != UNSIGNED && scalar_top_bit(type, magnitude)) {
        write_char(out, '-');
        scalar_negate(type, magnitude);
    }
    size = significant_size(magnitude, size);
    if (size <= WIDEST_DECIMAL)
        write_decimal(out, magnitude, size);
    else
        write_hex_number(out, magnitude, size);
    heap_free(out->heap, magnitude);
}

static void write_integer_scalar(struct writer *out, const inf_type *type,
                                 const unsigned char *bytes)
{
    int64_t value;
    if (scalar_to_integer(type, bytes, &value))
        write_integer(out, value);
    else if (type->width <= 64)
        write_unsigned(out, (uint64_t)value);
    else
        write_wide_integer(out, type, bytes);
}

enum float_style {
    STYLE_SHORT,      /* 1.500000e+00 */
    STYLE_SCIENTIFIC, /* 9.99999974E-6 */
    STYLE_POINT,      /* 0.699999988 */
    STYLE_BITS,       /* 0x7FC00000 */
    STYLE_FAILED,
};

/* Six digits if they identify the value, and otherwise as many as identify any of its format.
 * Where those would look like an integer, MLIR gives the bits. */
static enum float_style choose_style(struct heap *heap, enum float_format format,
                                     struct float_parts value, struct decimal *decimal)
{
    *decimal = (struct decimal){.count = 1};
    if (value.class != FLOAT_FINITE)
        return STYLE_BITS;
    if (!value.significand)
        return STYLE_SHORT;
    if (!decimal_of_float(heap, value, SHORT_PRECISION, decimal))
        return STYLE_FAILED;
    if (decimal_identifies(heap, *decimal, format, value))
        return STYLE_SHORT;
    int precision = 2 + float_precision(format) * 59 / 196;
    if (heap->exhausted || !decimal_of_float(heap, value, precision, decimal))
        return STYLE_FAILED;
    int whole_digits = decimal->count + decimal->exponent;
    if (decimal->exponent < 0)
        return 1 - whole_digits > MOST_PADDING ? STYLE_SCIENTIFIC : STYLE_POINT;
    return decimal->exponent > MOST_PADDING || whole_digits > precision ? STYLE_SCIENTIFIC
                                                                        : STYLE_BITS;
}

static void spell_digits(struct decimal decimal, char digits[MOST_DIGITS])
{
    int next = decimal.count;
    memset(digits, '0', MOST_DIGITS);
    for (; decimal.digits > UINT64_MAX; decimal.digits /= 10)
        digits[--next] = (char)('0' + decimal.digits % 10);
    for (uint64_t rest = (uint64_t)decimal.digits; rest; rest /= 10)
        digits[--next] = (char)('0' + rest % 10);
}

static void write_with_exponent(struct writer *out, struct decimal decimal, bool is_short)
{
    char digits[MOST_DIGITS];
    spell_digits(decimal, digits);
    int places = is_short ? SHORT_PRECISION : decimal.count > 1 ? decimal.count - 1 : 1;
    int exponent = decimal.exponent + decimal.count - 1;
    uint64_t magnitude = (uint64_t)(exponent < 0 ? -exponent : exponent);
    write_char(out, digits[0]);
    write_char(out, '.');
    write_bytes(out, digits + 1, (size_t)places);
    write_char(out, is_short ? 'e' : 'E');
    write_char(out, exponent < 0 ? '-' : '+');
    if (is_short && magnitude < 10)
        write_char(out, '0');
    write_unsigned(out, magnitude);
}

static void write_with_point(struct writer *out, struct decimal decimal)
{
    char digits[MOST_DIGITS];
    spell_digits(decimal, digits);
    int whole = decimal.count + decimal.exponent;
    if (whole > 0) {
        write_bytes(out, digits, (size_t)whole);
        write_char(out, '.');
    } else {
        write_string(out, "0.");
        for (; whole < 0; whole++)
            write_char(out, '0');
    }
    write_bytes(out, digits + whole, (size_t)(decimal.count - whole));
}

/* A decimal literal is read as a double first, so no other value would be read back from one. */
static bool has_decimal_literal(enum float_format format, uint128 bits)
{
    return float_precision(format) <= float_precision(FLOAT_F64) ||
           float_from_double(format, float_to_double(format, bits)) == bits;
}

static void write_float_scalar(struct writer *out, const inf_type *type, const unsigned char *bytes)
{
    uint128 bits = float_canonical(type->format, scalar_load(type, bytes));
    struct float_parts value = float_unpack(type->format, bits);
    struct decimal decimal = {0};
    enum float_style style = has_decimal_literal(type->format, bits)
                                 ? choose_style(out->heap, type->format, value, &decimal)
                                 : STYLE_BITS;
    if (style == STYLE_FAILED) {
        out->failed = true;
    } else if (style == STYLE_BITS) {
        unsigned char canonical[sizeof bits];
        scalar_store(type, canonical, bits, false);
        write_hex_number(out, canonical, significant_size(canonical, scalar_size(type)));
    } else {
        if (value.negative)
            write_char(out, '-');
        if (style == STYLE_POINT)
            write_with_point(out, decimal);
        else
            write_with_exponent(out, decimal, style == STYLE_SHORT);
    }
}

void write_scalar(struct writer *out, const inf_type *type, const unsigned char *bytes)
{
    if (scalar_is_float(type))
        write_float_scalar(out, type, bytes);
    else if (scalar_is_bit(type))
        write_string(out, bytes[0] & 1 ? "true" : "false");
    else
        write_integer_scalar(out, type, bytes);
}

void print_number(struct printer *printer, const inf_attr *attr)
{
    uint32_t width = attr->type->width;
    if (attr->kind == ATTR_INTEGER && width > 1 && width <= 64 && attr->integer >= 0) {
        write_integer(printer->out, attr->integer);
        return;
    }
    unsigned char room[8];
    const unsigned char *bytes = attr_scalar_bytes(attr, room);
    if (attr->kind == ATTR_INTEGER && attr->type->signedness != SIGNLESS)
        write_integer_scalar(printer->out, attr->type, bytes);
    else
        write_scalar(printer->out, attr->type, bytes);
}

void print_dense_array_items(struct printer *printer, const inf_attr *attr)
{
    const unsigned char *bytes = (const unsigned char *)attr->data.start;
    for (size_t i = 0; i < (size_t)attr->integer; i++) {
        if (i)
            write_string(printer->out, ", ");
        write_scalar(printer->out, attr->type, bytes + i * scalar_size(attr->type));
    }
}

void print_dense_array(struct printer *printer, const inf_attr *attr)
{
    write_string(printer->out, "array<");
    print_type(printer, attr->type);
    if (attr->integer)
        write_string(printer->out, ": ");
    print_dense_array_items(printer, attr);
    write_char(printer->out, '>');
}
