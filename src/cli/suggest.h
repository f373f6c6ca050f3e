/* suggest.h - finding the command or flag that a misspelt word was meant to be. */
#ifndef CLI_SUGGEST_H
#define CLI_SUGGEST_H

#include <stddef.h>

/* Initialise as `{.word = word, .length = length}`. */
struct nearest_word {
    const char *word;
    size_t length;
    const char *best; /* NULL while no candidate is near enough */
    size_t distance;
};

void consider_spelling(struct nearest_word *nearest, const char *candidate);

#endif
