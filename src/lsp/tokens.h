/* tokens.h - the tokens of MLIR text, and which of them two texts share. */
#ifndef LSP_TOKENS_H
#define LSP_TOKENS_H

#include "lsp/buffer.h"

/* Comments and white space lie between them. */
struct tokens {
    const char *text;
    struct extent *items; /* from malloc; an empty one at the text's end follows the last */
    size_t *leaders;      /* for each, the first of its line */
    size_t count;
};

struct tokens tokens_of(const char *text);
void tokens_release(struct tokens *tokens);

/* Whether `count` tokens from `a_first` on are spelt as those from `b_first` on. */
bool tokens_equal(const struct tokens *a, size_t a_first, const struct tokens *b, size_t b_first,
                  size_t count);

#define NO_PARTNER SIZE_MAX

/* For each token of `a`, the index of its equal in `b`, in increasing order; or NO_PARTNER. Few are
 * left without one. With `by_line`, partners' lines also start alike. The array is from malloc. */
size_t *tokens_align(const struct tokens *a, const struct tokens *b, bool by_line);

#endif
