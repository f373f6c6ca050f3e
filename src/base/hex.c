/* hex.c - bytes as pairs of hexadecimal digits. */
#include "base/hex.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { BLOCK = 32, BLOCKS_PER_EVICTION = 1 << 15, BUFFER = 4096 };

#ifdef __SSE2__
/* SSE2 compares only signed bytes, so the range is moved to start at the least of them. */
static __m128i in_range(__m128i bytes, char first, char count)
{
    __m128i moved = _mm_add_epi8(bytes, _mm_set1_epi8((char)(0x80 - first)));
    return _mm_cmplt_epi8(moved, _mm_set1_epi8((char)(INT8_MIN + count)));
}

static __m128i digits_at(const char *at)
{
    __m128i bytes = _mm_loadu_si128((const void *)at);
    __m128i lower = _mm_or_si128(bytes, _mm_set1_epi8(0x20));
    return _mm_or_si128(in_range(bytes, '0', 10), in_range(lower, 'a', 6));
}

static bool is_hex_block(const char *at)
{
    return _mm_movemask_epi8(_mm_and_si128(digits_at(at), digits_at(at + 16))) == 0xFFFF;
}
#else
static bool is_hex_block(const char *at)
{
    unsigned char count = 0;
    for (size_t i = 0; i < BLOCK; i++)
        count += char_is_hex_digit(at[i]);
    return count == BLOCK;
}
#endif

const char *hex_skip(struct source *source, const char *at)
{
    _Static_assert((int)BLOCK <= (int)SOURCE_PADDING, "a block may start at the end of the text");
    for (size_t blocks = 1; is_hex_block(at); blocks++, at += BLOCK)
        if (blocks % BLOCKS_PER_EVICTION == 0)
            source_evict(source, (uint32_t)(at - source->text));
    while (char_is_hex_digit(*at))
        at++;
    return at;
}

void hex_decode(unsigned char *bytes, const char *digits, size_t byte_count)
{
    for (size_t i = 0; i < byte_count; i++)
        bytes[i] = (unsigned char)(hex_value(digits[2 * i]) << 4 | hex_value(digits[2 * i + 1]));
}

static char digit_of(unsigned value)
{
    return (char)(value + (value < 10 ? '0' : 'A' - 10));
}

void write_hex(struct writer *out, const unsigned char *bytes, size_t count)
{
    char digits[BUFFER];
    while (count) {
        size_t step = count < BUFFER / 2 ? count : BUFFER / 2;
        for (size_t i = 0; i < step; i++) {
            digits[2 * i] = digit_of(bytes[i] >> 4);
            digits[2 * i + 1] = digit_of(bytes[i] & 0xF);
        }
        write_bytes(out, digits, 2 * step);
        bytes += step;
        count -= step;
    }
}

void write_hex_digits(struct writer *out, struct span digits)
{
    char upper[BUFFER];
    for (size_t done = 0; done < digits.length; done += BUFFER) {
        size_t step = digits.length - done < BUFFER ? digits.length - done : BUFFER;
        const char *from = digits.start + done;
        for (size_t i = 0; i < step; i++)
            upper[i] = (char)(from[i] >= 'a' ? from[i] - 'a' + 'A' : from[i]);
        write_bytes(out, upper, step);
    }
}

void write_hex_decoded(struct writer *out, struct span digits)
{
    unsigned char bytes[1 << 12];
    for (size_t done = 0, count; done < digits.length / 2; done += count) {
        count = digits.length / 2 - done < sizeof bytes ? digits.length / 2 - done : sizeof bytes;
        hex_decode(bytes, digits.start + 2 * done, count);
        write_bytes(out, (const char *)bytes, count);
    }
}
