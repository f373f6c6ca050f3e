/* escape.c - writing a user's text into a terminal, JSON or DOT. */
#include "cli/output.h"

/* The length of the character at `text`, or zero if it is a control character or not UTF-8. */
static size_t printable_length(const unsigned char *text)
{
    static const uint32_t lowest[] = {[2] = 0xA0, [3] = 0x800, [4] = 0x10000};
    if (*text < 0x80)
        return *text >= ' ' && *text != 0x7F;
    if (*text < 0xC0 || *text >= 0xF8)
        return 0;
    size_t length = *text < 0xE0 ? 2 : *text < 0xF0 ? 3 : 4;
    uint32_t code = *text & (0x7Fu >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3Fu);
    }
    bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= lowest[length] && code <= 0x10FFFF && !is_surrogate ? length : 0;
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

static void write_special(struct output *output, unsigned char byte, enum medium medium)
{
    if (replacement(byte, medium))
        output_string(output, replacement(byte, medium));
    else if (medium == FOR_JSON && byte < 0x80)
        output_format(output, "\\u%04x", byte);
    else
        output_format(output, "%sx%02X", medium == FOR_TERMINAL ? "\\" : "\\\\", byte);
}

void output_escaped(struct output *output, const char *text, enum medium medium)
{
    const unsigned char *at = (const unsigned char *)text;
    while (*at) {
        const unsigned char *run = at;
        for (size_t length; (length = printable_length(at)) && !replacement(*at, medium);)
            at += length;
        output_sink(output, (const char *)run, (size_t)(at - run));
        if (*at)
            write_special(output, *at++, medium);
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
