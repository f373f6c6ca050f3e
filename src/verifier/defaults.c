/* defaults.c - checking a definition's defaults against their constraints. */
#include "verifier/defaults.h"
#include "interpreter/attributes.h"
#include "interpreter/constraint.h"
#include "interpreter/writable.h"
#include "type_syntax/printer.h"

static bool verify_default(inf_context *ctx, const struct definition *definition,
                           const struct member *member)
{
    inf_rule rule;
    if (!rule_begin(&rule, ctx, NULL))
        return false;
    const struct constraint *constraint = member->constraint;
    const inf_term *value = term_of_attr(&rule, member->fallback, constraint);
    bool fits = constraint_test_foreign(&rule, constraint, value) != VERDICT_NO;

    /* A case is put in its attribute as it is read, with no run of that attribute's rule. */
    if (fits && member->fallback->kind == ATTR_DIALECT)
        fits = check_writable(&rule, member->fallback);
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
        if (member->fallback && !verify_default(ctx, definition, member))
            return false;
    }
    return true;
}
