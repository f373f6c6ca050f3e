/* decimal.c - between binary and decimal.
 *
 * Everyday values fit in 128 bits from start to finish. libtommath takes over past that. It
 * allocates with malloc, not from the heap, but only some tens of kilobytes and only during one
 * call: integers stop at LIMIT_DECIMAL_DIGITS, and exponents at those of a double.
 */
#include "type_syntax/decimal.h"

#include "type_syntax/scanner.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <tommath.h>

enum {
    EXACT_DIGITS = 15,     /* a double holds every integer of this many digits */
    DECIDING_DIGITS = 768, /* no midpoint between two doubles has more */
};

/* What follows the `e` of a literal, saturating far beyond the length of any source. */
static int64_t read_exponent(const char *at, const char *end)
{
    bool negative = *at == '-';
    int64_t exponent = 0;
    for (at += !char_is_digit(*at); at < end && exponent < INT64_C(1) << 40; at++)
        exponent = 10 * exponent + (*at - '0');
    return negative ? -exponent : exponent;
}

double decimal_to_double(struct span literal)
{
    static const double tens[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                  1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                  1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    char digits[DECIDING_DIGITS + 32];
    size_t count = 0;
    uint64_t value = 0;
    int64_t exponent = 0;
    bool past_point = false, dropped_nonzero = false;
    const char *at = literal.start, *end = at + literal.length;
    for (; at < end && *at <= '9'; at++) {
        if (*at == '.') {
            past_point = true;
        } else if (count == DECIDING_DIGITS) {
            dropped_nonzero |= *at != '0';
            exponent += !past_point;
        } else {
            digits[count] = *at;
            count += count || *at != '0';
            value = 10 * value + (unsigned)(*at - '0');
            exponent -= past_point;
        }
    }
    if (!count)
        return 0;
    if (at < end)
        exponent += read_exponent(at + 1, end);

    /* Both operands are exact, so the one rounding is the right one. */
    if (count <= EXACT_DIGITS && llabs(exponent) < (int64_t)COUNT_OF(tens))
        return exponent < 0 ? (double)value / tens[-exponent] : (double)value * tens[exponent];

    /* With no decimal point in it, strtod reads this alike in every locale. */
    snprintf(digits + count, sizeof digits - count, "%se%lld", dropped_nonzero ? "1" : "",
             (long long)(exponent - dropped_nonzero));
    return strtod(digits, NULL);
}

/* libtommath fails here only for want of memory. */
static bool succeeded(struct heap *heap, bool failed)
{
    heap->exhausted |= failed;
    return !failed;
}

static mp_err big_from_bytes(mp_int *big, const unsigned char *bytes, size_t size)
{
    return mp_unpack(big, size, MP_LSB_FIRST, 1, MP_LITTLE_ENDIAN, 0, bytes);
}

bool decimal_to_bytes(struct heap *heap, struct span digits, unsigned char *bytes, size_t size)
{
    struct writer text = {.heap = heap};
    write_span(&text, digits);
    memset(bytes, 0, size);
    mp_int big = {0};
    size_t written;
    bool fits =
        succeeded(heap,
                  text.failed || mp_init(&big) || mp_read_radix(&big, writer_string(&text), 10)) &&
        mp_ubin_size(&big) <= size &&
        succeeded(heap, mp_pack(bytes, size, &written, MP_LSB_FIRST, 1, MP_LITTLE_ENDIAN, 0, &big));
    mp_clear(&big);
    writer_release(&text);
    return fits;
}

void write_decimal(struct writer *out, const unsigned char *bytes, size_t size)
{
    size_t capacity = 3 * size + 2;
    char *digits = heap_resize(out->heap, NULL, capacity, 1);
    mp_int big = {0};
    if (digits && succeeded(out->heap, mp_init(&big) || big_from_bytes(&big, bytes, size) ||
                                           mp_to_radix(&big, digits, capacity, NULL, 10)))
        write_string(out, digits);
    else
        out->failed = true;
    mp_clear(&big);
    heap_free(out->heap, digits);
}

/* `number * 2^twos * 5^fives`. */
struct product {
    uint128 number;
    int twos, fives;
};

/* The whole part of a product, and whether that is all of it. */
struct quotient {
    uint128 whole;
    bool exact;
};

static int positive_part(int number)
{
    return number > 0 ? number : 0;
}

static uint128 power(uint128 base, int exponent)
{
    uint128 result = 1;
    for (; exponent; exponent >>= 1, base *= base)
        if (exponent & 1)
            result *= base;
    return result;
}

/* The factors with positive exponents. */
static struct product numerator(struct product product)
{
    return (struct product){product.number, positive_part(product.twos),
                            positive_part(product.fives)};
}

static struct product denominator(struct product product)
{
    return numerator((struct product){1, -product.twos, -product.fives});
}

/* These three take a product without negative exponents. */
static bool is_narrow(struct product product)
{
    return bit_length(product.number) + product.twos + (product.fives * 7 + 2) / 3 <= 128;
}

static uint128 narrow_value(struct product product)
{
    return product.number * power(5, product.fives) << product.twos;
}

static bool big_value(mp_int *big, struct product product)
{
    mp_int fives;
    if (mp_init_set(&fives, 5))
        return false;
    bool failed =
        mp_unpack(big, 1, MP_LSB_FIRST, sizeof(uint128), MP_NATIVE_ENDIAN, 0, &product.number) ||
        mp_expt_u32(&fives, (uint32_t)product.fives, &fives) || mp_mul(big, &fives, big) ||
        mp_mul_2d(big, product.twos, big);
    mp_clear(&fives);
    return !failed;
}

static bool big_quotient(struct product above, struct product below, struct quotient *quotient)
{
    mp_int dividend, divisor, whole, rest;
    if (mp_init_multi(&dividend, &divisor, &whole, &rest, NULL))
        return false;
    size_t written;
    quotient->whole = 0;
    bool done = big_value(&dividend, above) && big_value(&divisor, below) &&
                !mp_div(&dividend, &divisor, &whole, &rest) &&
                !mp_pack(&quotient->whole, 1, &written, MP_LSB_FIRST, sizeof(uint128),
                         MP_NATIVE_ENDIAN, 0, &whole);
    quotient->exact = mp_iszero(&rest);
    mp_clear_multi(&dividend, &divisor, &whole, &rest, NULL);
    return done;
}

/* The whole part must fit. */
static bool evaluate(struct heap *heap, struct product product, struct quotient *quotient)
{
    struct product above = numerator(product), below = denominator(product);
    if (!is_narrow(above) || !is_narrow(below))
        return succeeded(heap, !big_quotient(above, below, quotient));
    uint128 dividend = narrow_value(above), divisor = narrow_value(below);
    quotient->whole = dividend / divisor;
    quotient->exact = quotient->whole * divisor == dividend;
    return true;
}

/* Of a product without negative exponents. A logarithm decides unless it is nearly whole. */
static bool product_length(struct heap *heap, struct product product, int *length)
{
    if (!product.fives) {
        *length = bit_length(product.number) + product.twos;
        return true;
    }
    double logarithm = log2((double)product.number) + product.fives * log2(5) + product.twos;
    *length = (int)logarithm + 1;
    if ((int)(logarithm - 1e-9) == (int)(logarithm + 1e-9))
        return true;
    mp_int big = {0};
    bool done = !mp_init(&big) && big_value(&big, product);
    *length = mp_count_bits(&big);
    mp_clear(&big);
    return succeeded(heap, !done);
}

static void drop_digit(struct decimal *decimal)
{
    bool narrow = decimal->digits <= UINT64_MAX; /* dividing 128 bits is a slow call */
    decimal->digits = narrow ? (uint64_t)decimal->digits / 10 : decimal->digits / 10;
    decimal->exponent++;
    decimal->count--;
}

static unsigned last_digit(uint128 number)
{
    return (unsigned)(number <= UINT64_MAX ? (uint64_t)number % 10 : number % 10);
}

/* Halves round up. */
static struct decimal round_decimal(uint128 digits, int exponent, int precision)
{
    struct decimal decimal = {digits, 1, exponent};
    for (uint128 bound = 10; bound <= digits; bound *= 10)
        decimal.count++;
    unsigned dropped = 0;
    while (decimal.count > precision) {
        dropped = last_digit(decimal.digits);
        drop_digit(&decimal);
    }
    decimal.digits += dropped >= 5;
    while (last_digit(decimal.digits) == 0)
        drop_digit(&decimal);
    decimal.count += !decimal.count; /* nines that carried into a lone 1 */
    return decimal;
}

/* LLVM first truncates the exact digits, by an estimate from their length in bits that may leave
 * just `precision` of them, and only then rounds. Its output shows this: 0.7 as an f32 is
 * 0.699999988, since 6.999990e-01 is what six digits come to. 59/196 stands for log10(2). */
bool decimal_of_float(struct heap *heap, struct float_parts value, int precision,
                      struct decimal *decimal)
{
    int zeros = bit_length(value.significand & -value.significand) - 1;
    uint128 odd = value.significand >> zeros;
    int twos = value.exponent + zeros, places = positive_part(-twos), length;
    if (!product_length(heap, (struct product){odd, positive_part(twos), places}, &length))
        return false;
    int surplus = positive_part(length - (precision * 196 + 58) / 59) * 59 / 196;
    int exponent = surplus - places;
    struct quotient digits;
    if (!evaluate(heap, (struct product){odd, twos - exponent, -exponent}, &digits))
        return false;
    *decimal = round_decimal(digits.whole, exponent, precision);
    return true;
}

bool decimal_identifies(struct heap *heap, struct decimal decimal, enum float_format format,
                        struct float_parts value)
{
    /* Quarters of the last place, and one more bit for any remainder, decide the rounding. */
    int quarter = value.exponent - 2;
    struct product product = {decimal.digits, decimal.exponent - quarter, decimal.exponent};
    struct quotient quarters;
    if (!evaluate(heap, product, &quarters))
        return false;
    struct float_parts read = value;
    read.significand = quarters.whole << 1 | !quarters.exact;
    read.exponent = quarter - 1;
    return float_pack(format, read) == float_pack(format, value);
}
