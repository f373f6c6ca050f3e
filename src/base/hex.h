/* hex.h - bytes as pairs of hexadecimal digits, at the speed that a model's weights need. */
#ifndef BASE_HEX_H
#define BASE_HEX_H

#include "base/source.h"
#include "base/writer.h"

static inline bool char_is_hex_digit(char character)
{
    return (unsigned char)(character - '0') < 10 || (unsigned char)((character | 0x20) - 'a') < 6;
}

/* `digit` must be one. */
static inline unsigned hex_value(char digit)
{
    return (unsigned)((digit & 0xF) + 9 * (digit >> 6));
}

/* Where the run of digits that starts at `at` ends. Evicts the pages that it passes. */
const char *hex_skip(struct source *source, const char *at);

void hex_decode(unsigned char *bytes, const char *digits, size_t byte_count);

/* The bytes that pairs of digits stand for. */
void write_hex_decoded(struct writer *out, struct span digits);

/* Both write upper case. */
void write_hex(struct writer *out, const unsigned char *bytes, size_t count);
void write_hex_digits(struct writer *out, struct span digits);

#endif
