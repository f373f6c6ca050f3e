/* float_run.c - validating a list of decimal floats 64 bytes at a time.
 *
 * Each class of characters becomes a mask with a bit for each byte. A mask of markers, one in each
 * element, then steps through the grammar of all the elements at once.
 */
#include "type_syntax/number.h"

#ifdef __SSE2__
#include <emmintrin.h>

enum { WINDOW = 64, LANE = 16 };

struct classes {
    uint64_t digit, point, minus, sign, exponent, comma, space;
};

static __m128i equal(__m128i bytes, char character)
{
    return _mm_cmpeq_epi8(bytes, _mm_set1_epi8(character));
}

static uint64_t mask_of(__m128i matches, int offset)
{
    return (uint64_t)(unsigned)_mm_movemask_epi8(matches) << offset;
}

static struct classes classify(const char *at)
{
    struct classes classes = {0};
    for (int i = 0; i < WINDOW; i += LANE) {
        __m128i bytes = _mm_loadu_si128((const void *)(at + i));
        __m128i past_nine =
            _mm_subs_epu8(_mm_sub_epi8(bytes, _mm_set1_epi8('0')), _mm_set1_epi8(9));
        classes.digit |= mask_of(equal(past_nine, 0), i);
        classes.point |= mask_of(equal(bytes, '.'), i);
        classes.minus |= mask_of(equal(bytes, '-'), i);
        classes.sign |= mask_of(equal(bytes, '+'), i);
        classes.exponent |= mask_of(equal(_mm_or_si128(bytes, _mm_set1_epi8(0x20)), 'e'), i);
        classes.comma |= mask_of(equal(bytes, ','), i);
        classes.space |= mask_of(equal(bytes, ' '), i);
    }
    classes.sign |= classes.minus;
    return classes;
}

static uint64_t past_optional(uint64_t markers, uint64_t class)
{
    return (markers & class) << 1 | (markers & ~class);
}

/* The carry of the addition runs to the end of each run. */
static uint64_t past_run(uint64_t markers, uint64_t class)
{
    return (markers + class) & ~class;
}

/* Whether what comes before each of `commas` is `-? digit+ . digit* (e sign? digit+)?`. */
static bool all_floats(const struct classes *classes, uint64_t commas, uint64_t window)
{
    uint64_t starts = past_optional((commas << 1 | 1) & window, classes->space);
    uint64_t wholes = past_optional(starts, classes->minus);
    uint64_t points = past_run(wholes, classes->digit);
    uint64_t ends = past_run(points << 1, classes->digit);
    uint64_t exponents = past_optional((ends & classes->exponent) << 1, classes->sign);
    ends = (ends & ~classes->exponent) | past_run(exponents, classes->digit);
    return !((wholes | exponents) & ~classes->digit) && !(points & ~classes->point) &&
           ends == commas;
}

size_t skip_float_run(const char **cursor, const char *end)
{
    size_t count = 0;
    while (end - *cursor >= WINDOW) {
        struct classes classes = classify(*cursor);
        uint64_t plain = classes.digit | classes.point | classes.sign | classes.exponent |
                         classes.comma | classes.space;
        uint64_t commas = classes.comma & plain & ~(plain + 1);
        int length = bit_length(commas);
        if (!commas || !all_floats(&classes, commas, UINT64_MAX >> (WINDOW - length)))
            break;
        count += (size_t)__builtin_popcountll(commas);
        *cursor += length;
    }
    return count;
}
#else
size_t skip_float_run(const char **cursor, const char *end)
{
    (void)cursor, (void)end;
    return 0;
}
#endif
