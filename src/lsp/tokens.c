/* tokens.c - splitting text into tokens, and aligning two lists by Myers' greedy algorithm. */
#include "lsp/tokens.h"

#include "cli/support.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* After so many differences the best path so far is kept, which makes the time linear. */
enum { HORIZON = 512, ROW = 2 * HORIZON + 3 };

static bool is_in_word(char character)
{
    return isalnum((unsigned char)character) || (character && strchr("_$.%@#!^?*", character));
}

static size_t token_end(const char *text, size_t start)
{
    size_t end = start + 1;
    if (text[start] == '"') {
        while (text[end] && text[end] != '"')
            end += text[end] == '\\' && text[end + 1] ? 2 : 1;
        return end + (text[end] == '"');
    }
    if (text[start] == '-' && text[end] == '>')
        return end + 1;
    while ((is_in_word(text[start]) || text[start] == '-') &&
           (is_in_word(text[end]) || (text[end] == '-' && text[end + 1] != '>')))
        end++;
    return end;
}

struct tokens tokens_of(const char *text)
{
    struct tokens tokens = {.text = text};
    size_t at = (size_t)(after_byte_order_mark(text) - text);
    while (text[at += strspn(text + at, " \t\r\n")]) {
        bool is_comment = after_prefix(text + at, "//");
        size_t end = is_comment ? at + strcspn(text + at, "\n") : token_end(text, at);
        if (!is_comment)
            APPEND(tokens.items, tokens.count, (struct extent){at, end});
        at = end;
    }
    APPEND(tokens.items, tokens.count, (struct extent){at, at});
    tokens.leaders = allocate(tokens.count--, sizeof(size_t));
    for (size_t i = 1; i < tokens.count; i++) {
        size_t gap = tokens.items[i - 1].end;
        tokens.leaders[i] =
            memchr(text + gap, '\n', tokens.items[i].start - gap) ? i : tokens.leaders[i - 1];
    }
    return tokens;
}

void tokens_release(struct tokens *tokens)
{
    free(tokens->items);
    free(tokens->leaders);
}

bool tokens_equal(const struct tokens *a, size_t a_first, const struct tokens *b, size_t b_first,
                  size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct extent x = a->items[a_first + i], y = b->items[b_first + i];
        if (x.end - x.start != y.end - y.start ||
            memcmp(a->text + x.start, b->text + y.start, x.end - x.start) != 0)
            return false;
    }
    return true;
}

struct alignment {
    const struct tokens *a, *b;
    bool by_line;
    size_t x, y; /* the tokens of each that have been dealt with */
    size_t *partners;
    /* By differences and diagonal: how many more tokens of `a` a path can pass, or -1. */
    long (*reach)[ROW];
};

static long *reach_on(const struct alignment *alignment, long differences, long diagonal)
{
    return &alignment->reach[differences][HORIZON + 1 + diagonal];
}

/* The diagonal that the best path to this one comes from, and in `*x` where it arrives. */
static long step_to(const struct alignment *alignment, long differences, long diagonal, long *x)
{
    long inserting =
        diagonal < differences ? *reach_on(alignment, differences - 1, diagonal + 1) : -1;
    long deleting =
        diagonal > -differences ? *reach_on(alignment, differences - 1, diagonal - 1) : -1;
    if (inserting - diagonal > (long)(alignment->b->count - alignment->y))
        inserting = -1;
    deleting =
        deleting < 0 || deleting == (long)(alignment->a->count - alignment->x) ? -1 : deleting + 1;
    *x = inserting >= deleting ? inserting : deleting;
    return inserting >= deleting ? diagonal + 1 : diagonal - 1;
}

static long follow_equals(const struct alignment *alignment, long x, long diagonal)
{
    const struct tokens *a = alignment->a, *b = alignment->b;
    for (; x >= 0; x++) {
        size_t i = alignment->x + (size_t)x, j = alignment->y + (size_t)(x - diagonal);
        if (i == a->count || j == b->count || !tokens_equal(a, i, b, j, 1) ||
            (alignment->by_line && !tokens_equal(a, a->leaders[i], b, b->leaders[j], 1)))
            break;
    }
    return x;
}

static void take_path(struct alignment *alignment, long differences, long diagonal)
{
    long passed = *reach_on(alignment, differences, diagonal);
    for (long k = diagonal, start = 0; differences >= 0; differences--, start = 0) {
        long previous = differences ? step_to(alignment, differences, k, &start) : 0;
        for (long x = start; x < *reach_on(alignment, differences, k); x++)
            alignment->partners[alignment->x + (size_t)x] = alignment->y + (size_t)(x - k);
        k = previous;
    }
    alignment->x += (size_t)passed;
    alignment->y += (size_t)(passed - diagonal);
}

static void advance(struct alignment *alignment)
{
    long left = (long)(alignment->a->count - alignment->x + alignment->b->count - alignment->y);
    for (long differences = 0;; differences++) {
        long best = 0, most = -1;
        for (long diagonal = -differences; diagonal <= differences; diagonal += 2) {
            long x = 0;
            if (differences)
                step_to(alignment, differences, diagonal, &x);
            x = *reach_on(alignment, differences, diagonal) = follow_equals(alignment, x, diagonal);
            if (x >= 0 && 2 * x - diagonal > most) {
                most = 2 * x - diagonal;
                best = diagonal;
            }
        }
        if (most == left || differences == HORIZON) {
            take_path(alignment, differences, best);
            return;
        }
    }
}

size_t *tokens_align(const struct tokens *a, const struct tokens *b, bool by_line)
{
    struct alignment alignment = {a, b, by_line, .partners = allocate(a->count, sizeof(size_t)),
                                  .reach = allocate(HORIZON + 1, sizeof *alignment.reach)};
    for (size_t i = 0; i < a->count; i++)
        alignment.partners[i] = NO_PARTNER;
    while (alignment.x < a->count && alignment.y < b->count)
        advance(&alignment);
    free(alignment.reach);
    return alignment.partners;
}
