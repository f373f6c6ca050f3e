/* defaults.c - checking a definition's defaults against their constraints. */
#include "rule/engine.h"
#include "rule/rule.h"
#include "text/printer.h"

/* Whether it can be tested with no op or type around it. */
static bool stands_alone(const struct constraint *constraint)
{
    if (!constraint || constraint->kind == CONSTRAINT_NAMED)
        return true;
    for (uint32_t i = 0; constraint->kind == CONSTRAINT_CALL && i < constraint->count; i++) {
        const struct expression *argument = constraint->arguments[i];
        bool is_list = argument->kind == EXPRESSION_LIST;
        for (uint32_t j = 0; j < (is_list ? argument->count : 1); j++) {
            enum expression_kind kind = (is_list ? argument->operands[j] : argument)->kind;
            if (kind != EXPRESSION_INTEGER && kind != EXPRESSION_STRING &&
                kind != EXPRESSION_LITERAL)
                return false;
        }
    }
    for (uint32_t i = 0; constraint->kind == CONSTRAINT_DEFINED && i < constraint->count; i++)
        if (!stands_alone(constraint->parameters[i]))
            return false;
    return stands_alone(constraint->first) && stands_alone(constraint->second);
}

static bool verify_default(inf_context *ctx, const struct definition *definition,
                           const struct member *member)
{
    inf_rule rule;
    if (!rule_begin(&rule, ctx, NULL))
        return false;
    const struct constraint *constraint = member->constraint;
    const inf_term *value = term_of_attr(&rule, member->fallback, constraint);
    bool fits = constraint_test(&rule, constraint, value) != VERDICT_NO;
    rule_end(&rule);
    return fits ||
           report_error(&ctx->diagnostics, definition->source, E_DEFINITION,
                        "the default of '%s' is %s, which does not meet `%.*s`", member->name->text,
                        attr_text(ctx, member->fallback), SPAN_ARGUMENTS(constraint->text));
}

bool rule_verify_defaults(inf_context *ctx, const struct definition *definition)
{
    for (uint32_t i = 0; i < definition->member_count; i++) {
        const struct member *member = &definition->members[i];
        if (member->fallback && stands_alone(member->constraint) &&
            !verify_default(ctx, definition, member))
            return false;
    }
    return true;
}
