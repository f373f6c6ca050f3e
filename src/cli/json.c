/* json.c - reading a file of JSON. */
#include "cli/json.h"

#include <string.h>

/* JSON starts with ASCII, so in UTF-16 one byte of each of the first pairs is zero. */
static bool is_utf16(const struct text *text)
{
    const char *bytes = text->bytes;
    bool has_mark = after_prefix(bytes, "\xFF\xFE") || after_prefix(bytes, "\xFE\xFF");
    return text->length >= 4 && (has_mark || !bytes[0] != !bytes[1]) && !bytes[2] != !bytes[3];
}

/* The parser's own message about a file that is not text would quote a few arbitrary bytes. */
static const char *cause_of(const struct text *text, const json_error_t *error)
{
    if (is_utf16(text))
        return "it looks like UTF-16; save it as UTF-8";
    return strlen(text->bytes) < text->length ? "it has NUL bytes, so it is not plain text"
                                              : error->text;
}

json_t *parse_json(const struct text *text, enum status status, struct reporter *reporter)
{
    const char *start = after_byte_order_mark(text->bytes);
    json_error_t error;
    json_t *value = json_loadb(start, text->length - (size_t)(start - text->bytes), 0, &error);
    if (!value) {
        struct complaint at = {status, "syntax", text->name,
                               error.line > 0 ? (uint32_t)error.line : 1,
                               error.column > 0 ? (uint32_t)error.column : 1};
        complain(reporter, at, "this is not JSON: %s", cause_of(text, &error));
    }
    return value;
}
