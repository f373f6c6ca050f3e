/* json.c - reading a file of JSON. */
#include "cli/json.h"

#include <string.h>

json_t *parse_json(const struct text *text, enum status status, struct reporter *reporter)
{
    const char *start = after_byte_order_mark(text->bytes);
    json_error_t error;
    json_t *value = json_loadb(start, text->length - (size_t)(start - text->bytes), 0, &error);
    if (!value) {
        struct complaint at = {status, "syntax", text->name,
                               error.line > 0 ? (uint32_t)error.line : 1,
                               error.column > 0 ? (uint32_t)error.column : 1};
        bool has_nul = strlen(text->bytes) < text->length;
        complain(reporter, at, "this is not JSON: %s",
                 has_nul ? "it has NUL bytes, as UTF-16 does; save it as UTF-8" : error.text);
    }
    return value;
}
