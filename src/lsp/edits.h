/* edits.h - carrying a change between two printed programs over to the text that a user wrote. */
#ifndef LSP_EDITS_H
#define LSP_EDITS_H

#include "lsp/buffer.h"

struct edit {
    struct extent extent;
    char *text;
};

/* In the order of the text; no two overlap. */
struct edits {
    struct edit *items;
    size_t count;
};

/* How much of the user's spelling gives way round a change. */
enum grain { GRAIN_TOKEN, GRAIN_LINE, GRAIN_FILE, GRAIN_COUNT };

/* A three-way merge: `written` takes what `after` has changed in `before`, and keeps its comments
 * and the rest. Only at the coarsest grain is the result sure to be the program `after`. */
struct edits edits_between(const char *written, const char *before, const char *after,
                           enum grain grain);
void edits_release(struct edits *edits);

/* The edited text, from malloc. */
char *edits_apply(const struct edits *edits, const char *text);

#endif
