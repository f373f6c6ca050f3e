/* excerpt.c - showing untrusted text on a terminal. */
#include "base/excerpt.h"

enum {
    LONGEST_TOKEN = 4096,
    EXCERPT_WIDTH = 100, /* columns that are shown of a line */
    EXCERPT_LEAD = 60,   /* bytes before the place, if the start of the line is not shown */
    WHOLE_LEAD = 80,     /* a place with no more bytes before it is shown with all of them */
    TAB_STOP = 4,
    ESCAPE_WIDTH = 4,
};

struct character {
    uint32_t length; /* in bytes */
    int columns;     /* UNPRINTABLE if it is to be escaped */
};

enum { UNPRINTABLE = -1 };

static int columns_of(uint32_t point)
{
    static const struct {
        uint32_t first, last;
        int columns;
    } ranges[] = {
        {0x0000, 0x001F, UNPRINTABLE}, {0x007F, 0x009F, UNPRINTABLE}, {0x0300, 0x036F, 0},
        {0x061C, 0x061C, UNPRINTABLE}, {0x1100, 0x115F, 2},           {0x1AB0, 0x1AFF, 0},
        {0x1DC0, 0x1DFF, 0},           {0x200B, 0x200F, UNPRINTABLE}, {0x2028, 0x202E, UNPRINTABLE},
        {0x2060, 0x206F, UNPRINTABLE}, {0x20D0, 0x20FF, 0},           {0x2E80, 0xA4CF, 2},
        {0xAC00, 0xD7A3, 2},           {0xD800, 0xDFFF, UNPRINTABLE}, {0xF900, 0xFAFF, 2},
        {0xFE00, 0xFE0F, 0},           {0xFE30, 0xFE6F, 2},           {0xFEFF, 0xFEFF, UNPRINTABLE},
        {0xFF01, 0xFF60, 2},           {0xFFE0, 0xFFE6, 2},           {0x1F300, 0x1FAFF, 2},
        {0x20000, 0x3FFFD, 2},
    };
    for (size_t i = 0; i < COUNT_OF(ranges) && ranges[i].first <= point; i++)
        if (point <= ranges[i].last)
            return ranges[i].columns;
    return point <= 0x10FFFF ? 1 : UNPRINTABLE;
}

static bool is_continuation(char byte)
{
    return (byte & 0xC0) == 0x80;
}

static struct character decode(const char *at, const char *end)
{
    static const uint32_t least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const struct character stray = {1, UNPRINTABLE};
    uint32_t lead = (unsigned char)*at;
    if (lead < 0x80)
        return (struct character){1, columns_of(lead)};
    uint32_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC0 || lead >= 0xF8 || length > (size_t)(end - at))
        return stray;
    uint32_t point = lead & (0x7Fu >> length);
    for (uint32_t i = 1; i < length; i++) {
        if (!is_continuation(at[i]))
            return stray;
        point = point << 6 | (at[i] & 0x3F);
    }
    return point < least[length] ? stray : (struct character){length, columns_of(point)};
}

/* Returns the columns that it takes. */
static uint32_t write_character(struct writer *out, const char *at, struct character character)
{
    if (character.columns != UNPRINTABLE) {
        write_bytes(out, at, character.length);
        return (uint32_t)character.columns;
    }
    for (uint32_t i = 0; i < character.length; i++)
        write_format(out, "\\x%02X", (unsigned char)at[i]);
    return ESCAPE_WIDTH * character.length;
}

void write_printable(struct writer *out, struct span text)
{
    for (size_t i = 0; i < text.length;) {
        struct character character = decode(text.start + i, text.start + text.length);
        write_character(out, text.start + i, character);
        i += character.length;
    }
}

static bool ends_line(const char *at, const char *end)
{
    return at >= end || *at == '\n' || (*at == '\r' && (at + 1 == end || at[1] == '\n'));
}

static bool is_word_character(char c)
{
    return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || (c >= '0' && c <= '9') || c == '_' ||
           c == '$' || c == '.';
}

static const char *skip_string(const char *at, const char *end)
{
    for (at++; !ends_line(at, end); at++) {
        if (*at == '"')
            return at + 1;
        at += *at == '\\' && !ends_line(at + 1, end);
    }
    return at;
}

uint32_t token_width(struct place place)
{
    const char *start = place.source->text + place.offset, *at = start;
    uint32_t left = place.source->length - place.offset;
    const char *end = start + (left < LONGEST_TOKEN ? left : LONGEST_TOKEN);
    if (ends_line(start, end))
        return 0;
    at += *at && strchr("%^#!@-", *at);
    if (at < end && *at == '"')
        at = skip_string(at, end);
    else
        while (at < end && is_word_character(*at))
            at++;
    return at > start ? (uint32_t)(at - start) : decode(start, end).length;
}

/* The start of the line if that is near, and otherwise that of a character some way back. */
static const char *excerpt_start(const char *text, const char *place)
{
    const char *at = place;
    for (; place - at <= WHOLE_LEAD; at--)
        if (at == text || at[-1] == '\n')
            return at;
    at = place - EXCERPT_LEAD;
    while (at < place && is_continuation(*at))
        at++;
    return at;
}

struct highlight write_excerpt(struct writer *out, struct place place, uint32_t width)
{
    const char *text = place.source->text, *end = text + place.source->length;
    const char *token = text + place.offset, *at = excerpt_start(text, token);
    uint32_t column = 0;
    if (at > text && at[-1] != '\n') {
        write_string(out, "...");
        column = 3;
    }
    struct highlight highlight = {column, 0};
    while (!ends_line(at, end)) {
        if (at > token && (column >= EXCERPT_WIDTH || at - token > LONGEST_TOKEN)) {
            write_string(out, "...");
            break;
        }
        struct character character = decode(at, end);
        if (*at == '\t') {
            do
                write_char(out, ' ');
            while (++column % TAB_STOP);
        } else {
            column += write_character(out, at, character);
        }
        at += character.length;
        if (at <= token)
            highlight.start = column;
        else if (at <= token + width)
            highlight.width = column - highlight.start;
    }
    return highlight;
}
