/* trial.c - trying an outline on the library, and giving up what it refuses.
 *
 * A load finds one error in an entry, and shows 100 in all, so mending takes many loads. To keep
 * them short, ops that nothing refers to are tried in batches.
 */
#include "import/outline.h"

#include <stdlib.h>
#include <string.h>

enum { BATCH_SIZE = 100 };

#define FILE_NAME "outline"

struct trial_selection {
    struct outline_entry **entries;
    size_t count;
};

/* Entries as one text, without their gaps. */
struct import_trial {
    struct trial_selection written;
    char *text;
    size_t length;
    size_t *lines; /* where each starts */
    size_t line_count;
};

static void write_entry(struct outline_entry *entry, struct output *out)
{
    for (struct outline_piece *piece = entry->pieces; piece < entry->pieces + entry->piece_count;
         piece++) {
        piece->start = (size_t)ftell(out->stream);
        piece_write(piece, out);
        piece->end = (size_t)ftell(out->stream);
    }
    output_string(out, "\n\n");
}

static void write_trial(struct import_trial *trial, struct trial_selection selection)
{
    struct output out = {.stream = must_have(open_memstream(&trial->text, &trial->length))};
    for (size_t i = 0; i < selection.count; i++)
        if (!selection.entries[i]->is_dropped) {
            write_entry(selection.entries[i], &out);
            APPEND(trial->written.entries, trial->written.count, selection.entries[i]);
        }
    must_have(fclose(out.stream) == 0 && !out.error ? trial->text : NULL);
    APPEND(trial->lines, trial->line_count, 0);
    for (const char *at = trial->text; (at = strchr(at, '\n')); at++)
        APPEND(trial->lines, trial->line_count, (size_t)(at + 1 - trial->text));
}

static bool is_fault_in(const struct import_trial *trial, const inf_diagnostic *diagnostic)
{
    const char *file = inf_diagnostic_file(diagnostic);
    uint32_t line = inf_diagnostic_line(diagnostic);
    return inf_diagnostic_severity(diagnostic) == INF_ERROR && file &&
           strcmp(file, FILE_NAME) == 0 && line && line <= trial->line_count;
}

/* The index of the last entry that starts at or before the offset. */
static size_t entry_at(struct trial_selection written, size_t offset)
{
    size_t low = 0, high = written.count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        *(written.entries[middle]->pieces->start <= offset ? &low : &high) = middle;
    }
    return low;
}

/* The piece to give up for a fault, or NULL if the entry must go. A fault in a piece that has no
 * fallback may come from one that has, so those go first; but not if the piece's own fallback
 * has met the same refusal, as an operand too many does. */
static struct outline_piece *choose_piece(struct outline_entry *entry, size_t offset,
                                          const char *reason)
{
    struct outline_piece *chosen = NULL;
    for (struct outline_piece *piece = entry->pieces; piece < entry->pieces + entry->piece_count;
         piece++) {
        bool holds_fault = piece->start <= offset && offset < piece->end;
        if (holds_fault && piece->fallback)
            return piece;
        if (holds_fault && piece->refusal && strcmp(piece->refusal, reason) == 0)
            return NULL;
        if (piece->fallback)
            chosen = piece;
    }
    return chosen;
}

static void give_up(struct dialect_outline *outline, struct outline_entry *entry, size_t offset,
                    const char *reason)
{
    struct outline_piece *piece = choose_piece(entry, offset, reason);
    if (piece) {
        entry_note(outline, entry, "goes without [%s]: %s",
                   piece->text + strspn(piece->text, "\n "), reason);
        piece->text = piece->fallback;
        piece->fallback = NULL;
        piece->refusal = outline_text(outline, "%s", reason);
    } else {
        entry_note(outline, entry, "is not declared: %s", reason);
        entry->is_dropped = true;
    }
}

/* Mends each entry that has an error, once. False if there is none. */
static bool mend(struct dialect_outline *outline, const struct import_trial *trial,
                 const inf_context *ctx)
{
    bool *is_mended = allocate(trial->written.count, sizeof *is_mended), any = false;
    for (size_t i = 0; trial->written.count && i < inf_context_diagnostic_count(ctx); i++) {
        const inf_diagnostic *error = inf_context_diagnostic(ctx, i);
        if (!is_fault_in(trial, error))
            continue;
        size_t offset =
            trial->lines[inf_diagnostic_line(error) - 1] + inf_diagnostic_column(error) - 1;
        size_t found = entry_at(trial->written, offset);
        if (!is_mended[found])
            give_up(outline, trial->written.entries[found], offset, inf_diagnostic_message(error));
        any = is_mended[found] = true;
    }
    free(is_mended);
    return any;
}

enum trial_outcome { LOADED, MENDED, FAILED };

static enum trial_outcome try_once(struct dialect_outline *outline,
                                   struct trial_selection selection)
{
    struct import_trial trial = {0};
    write_trial(&trial, selection);
    inf_context *ctx = must_have(inf_context_create());
    enum trial_outcome outcome = LOADED;
    if (!inf_context_load(ctx, FILE_NAME, trial.text, trial.length))
        outcome = mend(outline, &trial, ctx) ? MENDED : FAILED;
    inf_context_destroy(ctx);
    free(trial.written.entries);
    free(trial.text);
    free(trial.lines);
    return outcome;
}

static bool settle(struct dialect_outline *outline, struct trial_selection selection)
{
    enum trial_outcome outcome = MENDED;
    while (outcome == MENDED)
        outcome = try_once(outline, selection);
    return outcome == LOADED;
}

static bool stands_apart(const struct dialect_outline *outline, const struct outline_entry *entry)
{
    return entry->is_op && !json_object_get(outline->named_ops, entry->name);
}

/* Settles the next ops that stand apart, from the entry `first` on, with all that they may refer
 * to. Returns the entry to go on from. */
static size_t settle_batch(struct dialect_outline *outline, size_t first)
{
    struct trial_selection batch = {0};
    size_t taken = 0, next = outline->entry_count;
    for (size_t i = 0; i < outline->entry_count; i++) {
        bool is_apart = stands_apart(outline, outline->entries[i]);
        if (is_apart && (i < first || i >= next))
            continue;
        APPEND(batch.entries, batch.count, outline->entries[i]);
        if (is_apart && ++taken == BATCH_SIZE)
            next = i + 1;
    }
    settle(outline, batch);
    free(batch.entries);
    return next;
}

bool outline_settle(struct dialect_outline *outline)
{
    struct trial_selection all = {outline->entries, outline->entry_count};
    enum trial_outcome outcome = try_once(outline, all);
    if (outcome != MENDED)
        return outcome == LOADED;
    for (size_t first = 0; first < all.count;)
        first = settle_batch(outline, first);
    return settle(outline, all);
}
