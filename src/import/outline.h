/* outline.h - a definition file in the making, which gives up what the library will not load.
 *
 * An entry is one declaration, made of pieces of text. A piece with a fallback can be given up
 * alone; any other takes its entry with it. Each loss is listed in a comment above the entry.
 *
 * Text is escaped as it is written, and before it is tried. The library knows no `\xNN`, so a piece
 * with a control character is given up.
 */
#ifndef IMPORT_OUTLINE_H
#define IMPORT_OUTLINE_H

#include "cli/report.h"

#include <jansson.h>

struct outline_piece {
    const char *text;
    const char *fallback; /* or NULL */
    const char *refusal;  /* why the text became the fallback; or NULL */
    size_t start, end;    /* in the text of its last trial */
};

struct outline_entry {
    const char *name;
    struct outline_piece *pieces;
    size_t piece_count;
    const char **gaps;
    size_t gap_count;
    size_t column; /* where the next piece would start */
    bool is_op, is_dropped;
};

/* Initialise with zeros. It owns its entries, and all text that is made for it. */
struct dialect_outline {
    struct outline_entry **entries;
    size_t entry_count;
    json_t *indices;   /* of the first entry of each name */
    json_t *named_ops; /* as keys: those that an entry refers to */
    char **texts;
    size_t text_count;
    const char *misnamed; /* a dialect that is left out, since its name is no identifier */
};

const char *outline_text(struct dialect_outline *outline, const char *format, ...)
    INF_PRINTF_LIKE(2);

/* Text that is made bit by bit, in linear time. Initialise with zeros, and end with `draft_keep`.
 */
struct outline_draft {
    FILE *stream;
    char *text;
    size_t length;
};

void draft_add(struct outline_draft *draft, const char *format, ...) INF_PRINTF_LIKE(2);
const char *draft_keep(struct dialect_outline *outline, struct outline_draft *draft);

/* Appends an entry that starts with the keyword and the name. */
struct outline_entry *outline_add(struct dialect_outline *outline, const char *keyword,
                                  const char *name);

/* The entry of that name, even if it was dropped; or NULL. */
struct outline_entry *outline_find(const struct dialect_outline *outline, const char *name);

/* Whether the name stands for something: an entry, or what a bundled dialect declares. */
bool outline_knows(struct dialect_outline *outline, const char *name);

/* Must be told of each op that an entry refers to, since others may be tried apart. */
void outline_refer_to_op(struct dialect_outline *outline, const char *name);

/* Starts a dialect that accepts whatever it does not declare. False if the name is taken, or is no
 * identifier. */
bool outline_add_dialect(struct dialect_outline *outline, const char *name);

void entry_add(struct outline_entry *entry, const char *text, const char *fallback);

/* Adds the comma before an item that is not the first, and a new line if it would not fit. */
void entry_separate(struct outline_entry *entry, size_t index, const char *item);

/* Lists something that the definition lacks, unless that is listed already. */
void entry_note(struct dialect_outline *outline, struct outline_entry *entry, const char *format,
                ...) INF_PRINTF_LIKE(3);

/* Gives up pieces and entries until the rest loads. False if memory runs out. In trial.c. */
bool outline_settle(struct dialect_outline *outline);

void piece_write(const struct outline_piece *piece, struct output *out);
void outline_write(const struct dialect_outline *outline, struct output *out);
void outline_release(struct dialect_outline *outline);

#endif
