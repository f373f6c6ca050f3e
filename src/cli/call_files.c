/* call_files.c - reading the files that flags name. */
#include "cli/call.h"

#include <jansson.h>
#include <stdlib.h>

static json_t *parse_type_list(const struct text *text, struct reporter *reporter)
{
    const char *start = after_prefix(text->bytes, "\xEF\xBB\xBF");
    start = start ? start : text->bytes;
    json_error_t error;
    json_t *list = json_loadb(start, text->length - (size_t)(start - text->bytes), 0, &error);
    if (!list) {
        struct complaint at = {STATUS_CANNOT_RUN, "syntax", text->name,
                               error.line > 0 ? (uint32_t)error.line : 1,
                               error.column > 0 ? (uint32_t)error.column : 1};
        complain(reporter, at, "this is not JSON: %s", error.text);
        return NULL;
    }
    size_t strings = 0;
    while (json_is_string(json_array_get(list, strings)))
        strings++;
    if (!json_is_array(list))
        complain(reporter, WRONG_CALL,
                 "'%s' must hold a list of types, such as [\"tensor<4xf32>\"]", text->name);
    else if (strings < json_array_size(list))
        complain(reporter, WRONG_CALL, "entry %zu of '%s' is not a string", strings, text->name);
    else
        return list;
    json_decref(list);
    return NULL;
}

static bool read_arguments(struct call *call, const char *path, struct reporter *reporter)
{
    struct text text;
    if (!read_text(path, &text))
        return complain_unreadable(reporter, path);
    call->listed_arguments = parse_type_list(&text, reporter);
    free(text.bytes);
    return call->listed_arguments;
}

bool call_read_files(struct call *call, struct reporter *reporter)
{
    const struct strings *paths = &call->values[FLAG_DIALECT];
    for (size_t i = 0; i < paths->count; i++) {
        struct text text;
        if (!read_text(paths->items[i], &text))
            return complain_unreadable(reporter, paths->items[i]);
        APPEND(call->dialects, call->dialect_count, text);
    }
    const char *path = call_value(call, FLAG_ARGS_FILE);
    return !path || read_arguments(call, path, reporter);
}
