/* decimal.h - between binary and decimal: exact, and the same in every locale. */
#ifndef TYPE_SYNTAX_DECIMAL_H
#define TYPE_SYNTAX_DECIMAL_H

#include "types/scalar.h"

/* The nearest double to an unsigned float literal, ties to even. */
double decimal_to_double(struct span literal);

/* Stores the value of `digits` in `size` bytes, little-endian. False if it needs more of them, or
 * memory runs out. */
bool decimal_to_bytes(struct heap *heap, struct span digits, unsigned char *bytes, size_t size);

/* Writes the unsigned value of `size` bytes, little-endian. */
void write_decimal(struct writer *out, const unsigned char *bytes, size_t size);

/* `digits * 10^exponent`, where `digits` does not end in a zero. */
struct decimal {
    uint128 digits;
    int count; /* of the digits */
    int exponent;
};

/* At most `precision` digits of a finite magnitude that is not zero, rounded as LLVM rounds them.
 * False if memory runs out. */
bool decimal_of_float(struct heap *heap, struct float_parts value, int precision,
                      struct decimal *decimal);

/* Whether `decimal`, which is near `value`, is nearer to it than to any other of its format.
 * Also false if memory runs out. */
bool decimal_identifies(struct heap *heap, struct decimal decimal, enum float_format format,
                        struct float_parts value);

#endif
