/* escape.c - writing a user's text into a terminal, JSON or DOT. */
#include "cli/output.h"

/* Both are zero for bytes that are not UTF-8. */
struct decoded_character {
    uint32_t code;
    size_t length;
};

static struct decoded_character decode(const unsigned char *text)
{
    static const uint32_t lowest[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const struct decoded_character stray = {0};
    if (*text < 0x80)
        return (struct decoded_character){*text, 1};
    if (*text < 0xC0 || *text >= 0xF8)
        return stray;
    size_t length = *text < 0xE0 ? 2 : *text < 0xF0 ? 3 : 4;
    uint32_t code = *text & (0x7Fu >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80)
            return stray;
        code = code << 6 | (text[i] & 0x3Fu);
    }
    bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    bool is_valid = code >= lowest[length] && code <= 0x10FFFF && !is_surrogate;
    return is_valid ? (struct decoded_character){code, length} : stray;
}

/* The library's diagnostics escape the same characters; terminal.test compares the two. */
static bool is_printable(uint32_t code)
{
    static const struct {
        uint32_t first, last;
    } controls[] = {
        {0x0000, 0x001F}, {0x007F, 0x009F}, {0x061C, 0x061C}, {0x200B, 0x200F},
        {0x2028, 0x202E}, {0x2060, 0x206F}, {0xFEFF, 0xFEFF},
    };
    for (size_t i = 0; i < COUNT_OF(controls) && controls[i].first <= code; i++)
        if (code <= controls[i].last)
            return false;
    return true;
}

/* What stands for a printable character that the medium gives a meaning to; otherwise NULL. */
static const char *replacement(unsigned char character, enum medium medium)
{
    switch (medium == FOR_TERMINAL ? 0 : character) {
    case '"':
        return "\\\"";
    case '\\':
        return "\\\\";
    case '&':
        return medium == FOR_DOT ? "&amp;" : NULL;
    default:
        return NULL;
    }
}

/* Returns how many bytes it stood for. */
static size_t write_special(struct output *output, const unsigned char *text, enum medium medium)
{
    struct decoded_character character = decode(text);
    if (replacement(*text, medium)) {
        output_string(output, replacement(*text, medium));
    } else if (medium == FOR_JSON && character.length) {
        output_format(output, "\\u%04x", character.code);
        return character.length;
    } else {
        output_format(output, "%sx%02X", medium == FOR_TERMINAL ? "\\" : "\\\\", *text);
    }
    return 1;
}

void output_escaped(struct output *output, const char *text, enum medium medium)
{
    const unsigned char *at = (const unsigned char *)text;
    while (*at) {
        const unsigned char *run = at;
        for (struct decoded_character next = decode(at);
             is_printable(next.code) && !replacement(*at, medium); next = decode(at))
            at += next.length;
        output_sink(output, (const char *)run, (size_t)(at - run));
        if (*at)
            at += write_special(output, at, medium);
    }
}

void output_json_string(struct output *output, const char *text)
{
    if (!text) {
        output_string(output, "null");
        return;
    }
    output_string(output, "\"");
    output_escaped(output, text, FOR_JSON);
    output_string(output, "\"");
}
