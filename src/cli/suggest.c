/* suggest.c - how near one word is to another. */
#include "cli/suggest.h"

#include <string.h>

enum { LONGEST_WORD = 40 };

/* The letters that must be dropped from either word to make them the same. */
static size_t distance_between(const char *word, size_t length, const char *candidate)
{
    size_t shared[LONGEST_WORD + 1] = {0};
    for (const char *letter = candidate; *letter; letter++) {
        size_t diagonal = 0;
        for (size_t i = 1; i <= length; i++) {
            size_t above = shared[i], longer = above > shared[i - 1] ? above : shared[i - 1];
            shared[i] = word[i - 1] == *letter ? diagonal + 1 : longer;
            diagonal = above;
        }
    }
    return length + strlen(candidate) - 2 * shared[length];
}

void consider_spelling(struct nearest_word *nearest, const char *candidate)
{
    if (nearest->length > LONGEST_WORD)
        return;
    size_t distance = distance_between(nearest->word, nearest->length, candidate);
    size_t allowed = 2 + nearest->length / 6;
    if (distance <= allowed && (!nearest->best || distance < nearest->distance)) {
        nearest->best = candidate;
        nearest->distance = distance;
    }
}
