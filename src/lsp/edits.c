/* edits.c - the three-way merge, and the white space and comments round each edit. */
#include "lsp/edits.h"

#include "cli/support.h"
#include "lsp/tokens.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The tokens from `first` to just before `end`. */
struct run {
    const struct tokens *tokens;
    size_t first, end;
};

static struct extent gap_before(const struct tokens *tokens, size_t index)
{
    return (struct extent){index ? tokens->items[index - 1].end : 0, tokens->items[index].start};
}

static bool gap_has(const struct tokens *tokens, size_t index, char character)
{
    struct extent gap = gap_before(tokens, index);
    return memchr(tokens->text + gap.start, character, gap.end - gap.start);
}

static void write_extent(FILE *out, const char *text, struct extent extent)
{
    fwrite(text + extent.start, 1, extent.end - extent.start, out);
}

static struct extent indentation(const struct tokens *tokens, size_t index)
{
    size_t start = tokens->items[index < tokens->count ? tokens->leaders[index] : index].start;
    while (start && tokens->text[start - 1] != '\n')
        start--;
    return (struct extent){start, start + strspn(tokens->text + start, " \t")};
}

/* A new line is indented from the user's as it is from the printed one. */
static void write_new_gap(FILE *out, struct run old, struct run new, size_t index)
{
    if (!gap_has(new.tokens, index, '\n')) {
        write_extent(out, new.tokens->text, gap_before(new.tokens, index));
        return;
    }
    struct extent own = indentation(old.tokens, old.end), model = indentation(new.tokens, new.end);
    struct extent line = indentation(new.tokens, index);
    long more = (long)(line.end - line.start) - (long)(model.end - model.start);
    if (more < 0)
        own.end = own.end - own.start > (size_t)-more ? own.end - (size_t)-more : own.start;
    const char *newline = strchr(old.tokens->text, '\n');
    fputs(newline && newline > old.tokens->text && newline[-1] == '\r' ? "\r\n" : "\n", out);
    write_extent(out, old.tokens->text, own);
    fprintf(out, "%*s", (int)(more > 0 ? more : 0), "");
}

/* Both runs with the gaps round them. A gap that has a comment always stays. */
static void write_replacement(FILE *out, struct run old, struct run new)
{
    const struct tokens *own = old.tokens;
    bool is_empty = new.first == new.end;
    bool breaks_first = gap_has(new.tokens, new.first, '\n');
    bool keeps_first = !old.first || (gap_has(own, old.first, '\n') && breaks_first);
    bool keeps_last =
        (old.end > old.first || !keeps_first) &&
        (gap_has(own, old.end, '/') || (gap_has(own, old.end, '\n') && !(is_empty && keeps_first)));
    for (size_t i = old.first; i <= old.end; i++) {
        bool is_last = i == old.end && keeps_last;
        if (!is_last && ((i == old.first && keeps_first) || gap_has(own, i, '/'))) {
            write_extent(out, own->text, gap_before(own, i));
            keeps_first = true;
        }
    }
    for (size_t i = new.first; i < new.end; i++) {
        if (i > new.first || !keeps_first)
            write_new_gap(out, old, new, i);
        write_extent(out, new.tokens->text, new.tokens->items[i]);
    }
    if (keeps_last)
        write_extent(out, own->text, gap_before(own, old.end));
    else if (!is_empty || !keeps_first)
        write_new_gap(out, old, new, new.end);
}

static bool continues_character(char byte)
{
    return (byte & 0xC0) == 0x80;
}

static void add_edit(struct edits *edits, struct run old, struct run new)
{
    const char *written = old.tokens->text;
    char *text = NULL;
    size_t length, same = 0;
    FILE *out = must_have(open_memstream(&text, &length));
    write_replacement(out, old, new);
    fclose(out);
    must_have(text);
    struct extent extent = {gap_before(old.tokens, old.first).start,
                            old.tokens->items[old.end].start};
    while (same < length && extent.start + same < extent.end &&
           text[same] == written[extent.start + same])
        same++;
    while (same && (continues_character(text[same]) || text[same - 1] == '\r'))
        same--;
    extent.start += same;
    while (length > same && extent.end > extent.start &&
           text[length - 1] == written[extent.end - 1] && text[length - 1] >= ' ' &&
           !continues_character(text[length - 1]))
        length--, extent.end--;
    APPEND(edits->items, edits->count,
           (struct edit){extent, must_have(strndup(text + same, length - same))});
    free(text);
}

static bool are_equal(struct run a, struct run b)
{
    return a.end - a.first == b.end - b.first &&
           tokens_equal(a.tokens, a.first, b.tokens, b.first, a.end - a.first);
}

/* For each token, whether its line has any change. `partners` are in the changed text. */
static bool *find_changed_lines(const struct tokens *tokens, const size_t *partners)
{
    bool *is_changed = allocate(tokens->count + 1, sizeof(bool));
    for (size_t first = 0, end = 0; first < tokens->count; first = end) {
        bool has_change = false;
        for (; end < tokens->count && tokens->leaders[end] == first; end++)
            has_change |= partners[end] == NO_PARTNER ||
                          (end > first && partners[end] != partners[end - 1] + 1);
        memset(is_changed + first, has_change, end - first);
    }
    return is_changed;
}

static bool gives_way(struct run common, const bool *is_changed, enum grain grain)
{
    bool is_between_lines = common.first == common.end && gap_has(common.tokens, common.end, '\n');
    return grain == GRAIN_FILE ||
           (grain == GRAIN_LINE && is_changed[common.first] && !is_between_lines);
}

struct edits edits_between(const char *written, const char *before, const char *after,
                           enum grain grain)
{
    struct tokens own = tokens_of(written), base = tokens_of(before), goal = tokens_of(after);
    size_t *in_own = tokens_align(&base, &own, false), *in_goal = tokens_align(&base, &goal, true);
    bool *is_changed = find_changed_lines(&base, in_goal);
    struct edits edits = {0};
    struct run old = {.tokens = &own}, common = {.tokens = &base}, new = {.tokens = &goal};
    for (size_t i = 0; i <= base.count; i++) {
        common.end = i;
        old.end = i < base.count ? in_own[i] : own.count;
        new.end = i < base.count ? in_goal[i] : goal.count;
        if (old.end == NO_PARTNER || new.end == NO_PARTNER)
            continue;
        if ((!are_equal(common, new) || gives_way(common, is_changed, grain)) &&
            !are_equal(old, new))
            add_edit(&edits, old, new);
        old.first = old.end + 1;
        common.first = common.end + 1;
        new.first = new.end + 1;
    }
    free(is_changed);
    free(in_own);
    free(in_goal);
    tokens_release(&own);
    tokens_release(&base);
    tokens_release(&goal);
    return edits;
}

void edits_release(struct edits *edits)
{
    for (size_t i = 0; i < edits->count; i++)
        free(edits->items[i].text);
    free(edits->items);
}

char *edits_apply(const struct edits *edits, const char *text)
{
    char *edited = NULL;
    size_t length, done = 0;
    FILE *out = must_have(open_memstream(&edited, &length));
    for (size_t i = 0; i < edits->count; i++) {
        write_extent(out, text, (struct extent){done, edits->items[i].extent.start});
        fputs(edits->items[i].text, out);
        done = edits->items[i].extent.end;
    }
    fputs(text + done, out);
    fclose(out);
    return must_have(edited);
}
