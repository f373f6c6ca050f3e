/* extension.c - what rules that are written in C use, and whether one may be calling. */
#include "interpreter/attributes.h"
#include "interpreter/execute.h"
#include "interpreter/interface.h"
#include "interpreter/relation.h"

bool engine_is_running(const inf_context *ctx)
{
    return ctx->engine && ctx->engine->nesting;
}

inf_context *inf_rule_context(const inf_rule *rule)
{
    return rule->context;
}

void *inf_rule_user(const inf_rule *rule)
{
    return rule->user;
}

const inf_term *inf_rule_integer(inf_rule *rule, int64_t integer)
{
    return term_size(rule, size_of_integer(integer), 0);
}

const inf_term *inf_rule_string(inf_rule *rule, const char *string)
{
    return term_string(rule, span_of(string));
}

const inf_term *inf_rule_type(inf_rule *rule, const inf_type *type)
{
    return term_partial(rule, TERM_TYPE, partial_of_type(rule, type));
}

const inf_term *inf_rule_attr(inf_rule *rule, const inf_attr *attr)
{
    return attr ? term_of_attr(rule, attr, NULL) : NULL;
}

const inf_term *inf_rule_list(inf_rule *rule, const inf_term *const *items, size_t count)
{
    const inf_term **copy = term_items(rule, count);
    for (size_t i = 0; copy && i < count; i++)
        copy[i] = items[i];
    return term_list(rule, copy, count);
}

const inf_term *inf_rule_none(inf_rule *rule)
{
    (void)rule;
    return &none_term;
}

const inf_term *inf_rule_unknown(inf_rule *rule)
{
    return term_wait(rule);
}

static const inf_term *apply_function(inf_rule *rule, const struct rule_function *function,
                                      const inf_term *const *arguments, size_t count)
{
    size_t fixed = function->parameter_count - function->is_variadic;
    if (function->is_variadic ? count < fixed : count != fixed)
        return inf_rule_fail(rule, "calls '%s' with %zu arguments", function->name->text, count);
    const inf_term **packed = term_items(rule, function->parameter_count);
    if (!packed)
        return NULL;
    for (size_t i = 0; i < fixed; i++)
        packed[i] = arguments[i];
    if (function->is_variadic)
        packed[fixed] = inf_rule_list(rule, arguments + fixed, count - fixed);
    return call_function(rule, function, packed, false);
}

const inf_term *inf_rule_apply(inf_rule *rule, const char *function,
                               const inf_term *const *arguments, size_t count)
{
    static const struct {
        const char *spelling;
        enum expression_kind kind;
    } operators[] = {
        {"==", EXPRESSION_EQUAL},   {"!=", EXPRESSION_UNEQUAL},     {"<", EXPRESSION_LESS},
        {"<=", EXPRESSION_AT_MOST}, {">", EXPRESSION_GREATER},      {">=", EXPRESSION_AT_LEAST},
        {"in", EXPRESSION_IN},      {"+", EXPRESSION_ADD},          {"-", EXPRESSION_SUBTRACT},
        {"*", EXPRESSION_MULTIPLY}, {"++", EXPRESSION_CONCATENATE},
    };
    for (size_t i = 0; i < count; i++)
        if (!arguments[i])
            return NULL;
    for (size_t i = 0; count == 2 && i < COUNT_OF(operators); i++)
        if (strcmp(function, operators[i].spelling) == 0)
            return rule_operate(rule, operators[i].kind, arguments[0], arguments[1]);
    if (function[0] == '.' && count)
        return call_method(rule, span_of(function + 1), arguments, (uint32_t)count);
    const struct rule_function *found = registry_function(rule->context, span_of(function));
    if (!found)
        return inf_rule_fail(rule, "calls '%s', which is not defined", function);
    return apply_function(rule, found, arguments, count);
}

bool inf_rule_equate(inf_rule *rule, const inf_term *left, const inf_term *right)
{
    return rule_equate(rule, left, right);
}

bool inf_rule_require(inf_rule *rule, const inf_term *condition)
{
    return rule_require(rule, condition);
}

bool inf_term_integer(const inf_term *term, int64_t *integer)
{
    if (!term || term->kind != TERM_SIZE || !size_is_constant(term->size))
        return false;
    *integer = term->size;
    return true;
}

bool inf_term_length(const inf_term *term, size_t *length)
{
    if (!term || term->kind != TERM_LIST)
        return false;
    *length = term->count;
    return true;
}

const inf_term *inf_term_item(const inf_term *term, size_t index)
{
    return term && term->kind == TERM_LIST && index < term->count ? term->items[index] : NULL;
}

const inf_type *inf_term_type(const inf_term *term)
{
    if (!term || (term->kind != TERM_TYPE && term->kind != TERM_VALUE))
        return NULL;
    return term->partial->written;
}

const inf_attr *inf_term_attr(const inf_term *term)
{
    return term ? term->attr : NULL;
}
