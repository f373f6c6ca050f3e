/* floats.h - the bit patterns of every float format, and rounding from one to another.
 *
 * All of it is integer arithmetic, so neither the host's formats nor its rounding mode matter.
 */
#ifndef TYPES_FLOATS_H
#define TYPES_FLOATS_H

#include "types/type.h"

__extension__ typedef unsigned __int128 uint128;

enum float_class { FLOAT_FINITE, FLOAT_INFINITE, FLOAT_NOT_A_NUMBER };

/* A finite value is `significand * 2^exponent`. */
struct float_parts {
    uint128 significand;
    int exponent;
    enum float_class class;
    bool negative;
};

static inline int bit_length(uint128 number)
{
    uint64_t high = (uint64_t)(number >> 64), low = (uint64_t)number;
    return high ? 128 - __builtin_clzll(high) : low ? 64 - __builtin_clzll(low) : 0;
}

/* The bits of a significand, the leading one included. */
int float_precision(enum float_format format);

/* `bits` has none set past the width. The exponent is that of the last place. */
struct float_parts float_unpack(enum float_format format, uint128 bits);

/* Rounds to nearest, ties to even. What is too large becomes infinite, or where the format has no
 * infinity NaN, or where it has neither the largest value. The significand is below 2^127. */
uint128 float_pack(enum float_format format, struct float_parts parts);

/* f80 has redundant patterns: this gives the one that MLIR keeps for each. */
uint128 float_canonical(enum float_format format, uint128 bits);

uint128 float_from_double(enum float_format format, double value);
double float_to_double(enum float_format format, uint128 bits);

#endif
