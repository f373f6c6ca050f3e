/* words.c - finding names, and the ends of ops and declarations. */
#include "lsp/words.h"

#include <ctype.h>
#include <string.h>

static bool is_one_of(char character, const char *set)
{
    return character && strchr(set, character);
}

/* The end of the string or comment at `at`, or else of its one character. */
static size_t skip_other(const struct buffer *buffer, size_t at)
{
    const char *text = buffer->text;
    if (text[at] == '/' && text[at + 1] == '/')
        return at + strcspn(text + at, "\r\n");
    if (text[at++] != '"')
        return at;
    while (text[at] && text[at] != '"' && text[at] != '\n')
        at += text[at] == '\\' && is_one_of(text[at + 1], "\"\\") ? 2 : 1;
    return at + (text[at] == '"');
}

struct extent word_from(const struct buffer *buffer, size_t start)
{
    const char *text = buffer->text;
    if (text[start] == '@' && text[start + 1] == '"')
        return (struct extent){start, skip_other(buffer, start + 1)};
    const char *punctuation = text[start] == '%' ? "_.$-#" : "_.$";
    size_t end = start + is_one_of(text[start], "%@^!#");
    while (isalnum((unsigned char)text[end]) || is_one_of(text[end], punctuation))
        end++;
    return (struct extent){start, end};
}

static size_t skip_token(const struct buffer *buffer, struct extent word)
{
    return word.end > word.start ? word.end : skip_other(buffer, word.start);
}

struct extent word_under(const struct buffer *buffer, size_t offset)
{
    struct extent found = {offset, offset};
    for (size_t at = buffer->lines[buffer_line(buffer, offset)];
         at <= offset && at < buffer->length;) {
        struct extent word = word_from(buffer, at);
        if (word.end > word.start && word.end >= offset)
            found = word;
        at = skip_token(buffer, word);
    }
    return found;
}

struct extent word_with_sigil(const struct buffer *buffer, struct extent extent, char sigil)
{
    for (size_t at = extent.start; at < extent.end; at = skip_token(buffer, word_from(buffer, at)))
        if (buffer->text[at] == sigil)
            return word_from(buffer, at);
    return (struct extent){extent.start, extent.start};
}

static size_t indentation_at(const struct buffer *buffer, size_t offset)
{
    return strspn(buffer->text + buffer->lines[buffer_line(buffer, offset)], " \t");
}

struct extent construct_from(const struct buffer *buffer, size_t start, size_t limit)
{
    const char *text = buffer->text;
    size_t depth = 0, end = start;
    for (size_t at = start; at < limit;) {
        char character = text[at];
        if (character == '\n' && !depth &&
            indentation_at(buffer, at + 1) <= indentation_at(buffer, start))
            break;
        depth += is_one_of(character, "([{");
        if (is_one_of(character, ")]}") && !depth--)
            break;
        at = skip_other(buffer, at);
        if (!isspace((unsigned char)character))
            end = at;
    }
    return (struct extent){start, end};
}
