/* blocks.h - searching source text sixteen bytes at a time.
 *
 * A source is padded, so a block may be read at any place in its text.
 */
#ifndef TYPE_SYNTAX_BLOCKS_H
#define TYPE_SYNTAX_BLOCKS_H

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { BLOCK = 16 };

/* A bit for each byte of the block at `at` that is `a` or `b`. */
static inline unsigned find_in_block(const char *at, char a, char b)
{
#ifdef __SSE2__
    __m128i block = _mm_loadu_si128((const void *)at);
    return (unsigned)_mm_movemask_epi8(_mm_or_si128(_mm_cmpeq_epi8(block, _mm_set1_epi8(a)),
                                                    _mm_cmpeq_epi8(block, _mm_set1_epi8(b))));
#else
    unsigned found = 0;
    for (unsigned i = 0; i < BLOCK; i++)
        found |= (unsigned)(at[i] == a || at[i] == b) << i;
    return found;
#endif
}

#endif
