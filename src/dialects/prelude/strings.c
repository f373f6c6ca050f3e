/* strings.c - the prelude's functions on strings. */
#include "dialects/prelude/functions.h"

static bool are_strings(inf_rule *rule, const inf_term *const *arguments)
{
    return term_expect(rule, arguments[0], TERM_STRING) &&
           term_expect(rule, arguments[1], TERM_STRING);
}

static bool has_at(const struct name *string, size_t position, const struct name *part)
{
    return position <= string->length && string->length - position >= part->length &&
           memcmp(string->text + position, part->text, part->length) == 0;
}

const inf_term *builtin_starts_with(inf_rule *rule, const inf_term *const *arguments)
{
    return are_strings(rule, arguments)
               ? term_bool(has_at(arguments[0]->name, 0, arguments[1]->name))
               : NULL;
}

const inf_term *builtin_has_dialect_prefix(inf_rule *rule, const inf_term *const *arguments)
{
    if (!term_expect(rule, arguments[0], TERM_STRING))
        return NULL;
    return term_bool(memchr(arguments[0]->name->text, '.', arguments[0]->name->length));
}

const inf_term *builtin_characters(inf_rule *rule, const inf_term *const *arguments)
{
    if (!term_expect(rule, arguments[0], TERM_STRING))
        return NULL;
    const struct name *string = arguments[0]->name;
    const inf_term **items = term_items(rule, string->length);
    for (uint32_t i = 0; items && i < string->length; i++)
        items[i] = term_string(rule, (struct span){string->text + i, 1});
    return term_list(rule, items, string->length);
}

const inf_term *builtin_split(inf_rule *rule, const inf_term *const *arguments)
{
    if (!are_strings(rule, arguments))
        return NULL;
    const struct name *string = arguments[0]->name, *separator = arguments[1]->name;
    const inf_term **items = term_items(rule, (size_t)string->length + 1);
    size_t count = 0, start = 0;
    for (size_t at = 0; items && at <= string->length; at++) {
        if (at < start ||
            (at < string->length && !(separator->length && has_at(string, at, separator))))
            continue;
        items[count++] = term_string(rule, (struct span){string->text + start, at - start});
        start = at + separator->length;
    }
    return term_list(rule, items, count);
}
