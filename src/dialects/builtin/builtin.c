/* builtin.c - the C behind builtin.inf. */
#include "dialects/natives.h"
#include "rule/rule.h"

static const inf_term *has_dialect_prefix(inf_rule *rule, const inf_term *const *arguments)
{
    if (!term_expect(rule, arguments[0], TERM_STRING))
        return NULL;
    return term_bool(memchr(arguments[0]->name->text, '.', arguments[0]->name->length));
}

const struct native builtin_natives[] = {
    {"has_dialect_prefix", .function = has_dialect_prefix},
    {0},
};
