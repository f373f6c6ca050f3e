/* linalg.c - the C that the linalg dialect's definitions name. */
#include "dialects/builtins.h"
#include "dialects/linalg/signature.h"
#include "dialects/linalg/syntax.h"
#include "interpreter/run.h"
#include "types/affine.h"

static const inf_term *projection(inf_rule *rule, const inf_term *const *arguments)
{
    int64_t count, position;
    if (!inf_term_integer(arguments[0], &count) || !term_expect(rule, arguments[1], TERM_LIST))
        return NULL;
    uint32_t length = arguments[1]->count;
    const inf_attr **loops = RULE_NEW(rule, const inf_attr *, length);
    if (!loops || count < 0 || count > INT32_MAX)
        return NULL;
    for (uint32_t i = 0; i < length; i++)
        if (!inf_term_integer(arguments[1]->items[i], &position) || position < 0 ||
            position >= count ||
            !(loops[i] = affine_leaf(rule->context, AFFINE_DIMENSION, position)))
            return NULL;
    return inf_rule_attr(rule, affine_map(rule->context, (uint32_t)count, 0, loops, length));
}

static const inf_term *maps_of_signature(inf_rule *rule, const inf_term *const *arguments)
{
    if (!term_expect(rule, arguments[0], TERM_STRING))
        return NULL;
    return inf_rule_attr(rule, signature_maps(rule->context, arguments[0]->name->text,
                                              arguments[1]->attr, arguments[2]->attr));
}

const struct builtin linalg_builtins[] = {
    {"projection", .function = projection},
    {"signature_maps", .function = maps_of_signature},
    {"Generic", .directive = &generic_directive},
    {"Named", .directive = &named_directive},
    {"Applying", .directive = &applying_directive},
    {"Moving", .directive = &moving_directive},
    {0},
};
