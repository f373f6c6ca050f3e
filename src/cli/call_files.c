/* call_files.c - reading the files that flags name. */
#include "cli/call.h"
#include "cli/json.h"

#include <stdlib.h>

static json_t *parse_type_list(const struct text *text, struct reporter *reporter)
{
    json_t *list = parse_json(text, STATUS_CANNOT_RUN, reporter);
    if (!list)
        return NULL;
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
