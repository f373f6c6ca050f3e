/* suggestion.c - finding the word that a misspelt one was meant to be. */
#include "base/diagnostic.h"

enum { LONGEST_SUGGESTION = 64 };

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static char fold_case(char character)
{
    return character >= 'A' && character <= 'Z' ? (char)(character - 'A' + 'a') : character;
}

/* Insertions, deletions, replacements and swaps of neighbours cost one; case is free. */
static size_t edit_distance(struct span a, struct span b)
{
    size_t rows[3][LONGEST_SUGGESTION + 1];
    for (size_t j = 0; j <= b.length; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= a.length; i++) {
        size_t *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b.length; j++) {
            bool differs = fold_case(a.start[i - 1]) != fold_case(b.start[j - 1]);
            row[j] = smaller(smaller(row[j - 1], above[j]) + 1, above[j - 1] + differs);
            if (i > 1 && j > 1 && a.start[i - 1] == b.start[j - 2] &&
                a.start[i - 2] == b.start[j - 1])
                row[j] = smaller(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a.length % 3][b.length];
}

void suggestion_consider(struct suggestion *suggestion, struct span candidate)
{
    struct span word = suggestion->word;
    size_t allowed = smaller((word.length + 1) / 3, 3);
    if (word.length > LONGEST_SUGGESTION || candidate.length > LONGEST_SUGGESTION ||
        word.length > candidate.length + allowed || candidate.length > word.length + allowed ||
        span_equals(word, candidate))
        return;
    size_t distance = edit_distance(word, candidate);
    if (distance <= allowed && (!suggestion->best.length || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}
