/* floats.c - the bit patterns of every float format, and rounding from one to another. */
#include "types/floats.h"

/* Which patterns are not finite numbers. */
enum specials {
    IEEE,              /* the highest exponent: infinities and NaNs */
    ALL_ONES_NAN,      /* the highest magnitude is NaN */
    NEGATIVE_ZERO_NAN, /* the only NaN stands where -0 would */
    NO_SPECIALS,
};

struct float_layout {
    int exponent_bits, fraction_bits, bias;
    enum specials specials;
    bool powers_only; /* no sign, no zero and no fraction */
};

/* f80 is described without its explicit leading bit, which is taken out and put back. */
static const struct float_layout layouts[FLOAT_FORMAT_COUNT] = {
    [FLOAT_F4E2M1FN] = {2, 1, 1, NO_SPECIALS, false},
    [FLOAT_F6E2M3FN] = {2, 3, 1, NO_SPECIALS, false},
    [FLOAT_F6E3M2FN] = {3, 2, 3, NO_SPECIALS, false},
    [FLOAT_F8E5M2] = {5, 2, 15, IEEE, false},
    [FLOAT_F8E4M3] = {4, 3, 7, IEEE, false},
    [FLOAT_F8E4M3FN] = {4, 3, 7, ALL_ONES_NAN, false},
    [FLOAT_F8E5M2FNUZ] = {5, 2, 16, NEGATIVE_ZERO_NAN, false},
    [FLOAT_F8E4M3FNUZ] = {4, 3, 8, NEGATIVE_ZERO_NAN, false},
    [FLOAT_F8E4M3B11FNUZ] = {4, 3, 11, NEGATIVE_ZERO_NAN, false},
    [FLOAT_F8E3M4] = {3, 4, 3, IEEE, false},
    [FLOAT_F8E8M0FNU] = {8, 0, 127, ALL_ONES_NAN, true},
    [FLOAT_BF16] = {8, 7, 127, IEEE, false},
    [FLOAT_F16] = {5, 10, 15, IEEE, false},
    [FLOAT_TF32] = {8, 10, 127, IEEE, false},
    [FLOAT_F32] = {8, 23, 127, IEEE, false},
    [FLOAT_F64] = {11, 52, 1023, IEEE, false},
    [FLOAT_F80] = {15, 63, 16383, IEEE, false},
    [FLOAT_F128] = {15, 112, 16383, IEEE, false},
};

enum { F80_LEADING_BIT = 63, F80_EXPONENT = 0x7FFF };

static uint128 bit(int position)
{
    return (uint128)1 << position;
}

static uint128 sign_bit(const struct float_layout *layout)
{
    return bit(layout->exponent_bits + layout->fraction_bits);
}

/* The exponent of the last place of the smallest numbers. */
static int least_exponent(const struct float_layout *layout)
{
    return !layout->powers_only - layout->bias - layout->fraction_bits;
}

static uint128 largest_finite(const struct float_layout *layout)
{
    if (layout->specials == IEEE)
        return sign_bit(layout) - bit(layout->fraction_bits) - 1;
    return sign_bit(layout) - 1 - (layout->specials == ALL_ONES_NAN);
}

int float_precision(enum float_format format)
{
    return layouts[format].fraction_bits + 1;
}

uint128 float_canonical(enum float_format format, uint128 bits)
{
    if (format != FLOAT_F80)
        return bits;
    bool leading = bits & bit(F80_LEADING_BIT), has_exponent = bits >> 64 & F80_EXPONENT;
    if (leading == has_exponent)
        return bits;
    return bits | (uint128)(leading ? 1 : F80_EXPONENT) << 64;
}

static struct float_parts unpack(const struct float_layout *layout, uint128 bits)
{
    uint128 magnitude = bits & (sign_bit(layout) - 1), leading = bit(layout->fraction_bits);
    struct float_parts parts = {.negative = bits != magnitude};
    if (layout->specials == NEGATIVE_ZERO_NAN && bits == sign_bit(layout)) {
        parts.class = FLOAT_NOT_A_NUMBER;
    } else if (magnitude > largest_finite(layout)) {
        bool infinite = layout->specials == IEEE && magnitude == largest_finite(layout) + 1;
        parts.class = infinite ? FLOAT_INFINITE : FLOAT_NOT_A_NUMBER;
    } else if (magnitude < leading && !layout->powers_only) {
        parts.significand = magnitude;
        parts.exponent = least_exponent(layout);
    } else {
        int field = (int)(magnitude >> layout->fraction_bits);
        parts.significand = leading | (magnitude & (leading - 1));
        parts.exponent = field - layout->bias - layout->fraction_bits;
    }
    return parts;
}

struct float_parts float_unpack(enum float_format format, uint128 bits)
{
    if (format != FLOAT_F80)
        return unpack(&layouts[format], bits);
    bits = float_canonical(format, bits);
    uint128 fraction = bits & (bit(F80_LEADING_BIT) - 1);
    struct float_parts parts = unpack(&layouts[format], bits >> 64 << F80_LEADING_BIT | fraction);
    if (parts.class == FLOAT_INFINITE && !(bits & bit(F80_LEADING_BIT)))
        parts.class = FLOAT_NOT_A_NUMBER;
    return parts;
}

static uint128 shift_right_rounding(uint128 number, int shift)
{
    if (shift <= 0)
        return number << -shift;
    if (shift >= 128)
        return 0;
    return (number + bit(shift - 1) - 1 + (number >> shift & 1)) >> shift;
}

/* Above largest_finite on overflow. A carry out of the fraction steps the exponent, as it must. */
static uint128 round_magnitude(const struct float_layout *layout, struct float_parts parts)
{
    if (!parts.significand)
        return 0;
    int least = least_exponent(layout);
    int last_place = parts.exponent + bit_length(parts.significand) - layout->fraction_bits - 1;
    last_place = last_place > least ? last_place : least;
    uint128 rounded = shift_right_rounding(parts.significand, last_place - parts.exponent);
    uint128 magnitude = ((uint128)(last_place - least) << layout->fraction_bits) + rounded;
    return magnitude - (layout->powers_only && magnitude);
}

static uint128 pack(const struct float_layout *layout, struct float_parts parts)
{
    uint128 sign = parts.negative && !layout->powers_only ? sign_bit(layout) : 0;
    uint128 largest = largest_finite(layout);
    uint128 magnitude = parts.class == FLOAT_FINITE ? round_magnitude(layout, parts) : largest + 1;
    if (magnitude <= largest)
        return magnitude || layout->specials != NEGATIVE_ZERO_NAN ? sign | magnitude : 0;
    if (layout->specials == NEGATIVE_ZERO_NAN)
        return sign_bit(layout);
    if (layout->specials == NO_SPECIALS) /* MLIR stores what is not finite as zero */
        return parts.class == FLOAT_FINITE ? sign | largest : sign;
    bool quiet = layout->specials == IEEE && parts.class == FLOAT_NOT_A_NUMBER;
    return sign | (largest + 1) | (quiet ? bit(layout->fraction_bits - 1) : 0);
}

uint128 float_pack(enum float_format format, struct float_parts parts)
{
    uint128 bits = pack(&layouts[format], parts);
    if (format != FLOAT_F80)
        return bits;
    uint128 upper = bits >> F80_LEADING_BIT, fraction = bits & (bit(F80_LEADING_BIT) - 1);
    return upper << 64 | (upper & F80_EXPONENT ? bit(F80_LEADING_BIT) : 0) | fraction;
}

uint128 float_from_double(enum float_format format, double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return format == FLOAT_F64 ? bits : float_pack(format, unpack(&layouts[FLOAT_F64], bits));
}

double float_to_double(enum float_format format, uint128 bits)
{
    if (format != FLOAT_F64)
        bits = pack(&layouts[FLOAT_F64], float_unpack(format, bits));
    uint64_t narrow = (uint64_t)bits;
    double value;
    memcpy(&value, &narrow, sizeof value);
    return value;
}
