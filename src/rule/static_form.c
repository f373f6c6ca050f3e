/* static_form.c - working out the op that a `static` statement asks for. */
#include "rule/rule.h"

static const uint32_t *kept_operands(inf_rule *rule, const inf_term *list)
{
    uint32_t *positions = ARENA_ARRAY(&rule->solving->arena, uint32_t, list->count);
    for (uint32_t i = 0; positions && i < list->count; i++) {
        const inf_term *operand = list->items[i];
        if (operand->kind != TERM_VALUE || operand->slot->position >= rule->op->operand_count)
            return NULL;
        positions[i] = operand->slot->position;
    }
    return positions;
}

/* NULL unless every one is a constant. */
static struct named_attr *new_attributes(inf_rule *rule, const struct static_form *form,
                                         const struct definition *target)
{
    struct named_attr *entries = RULE_NEW(rule, struct named_attr, form->attribute_count);
    for (uint32_t i = 0; entries && i < form->attribute_count; i++) {
        const struct name *name = form->attributes[i].name;
        const struct member *member = definition_member(target, name_span(name));
        const inf_term *term = evaluate(rule, form->attributes[i].value);
        entries[i].name = name;
        if (term && term->kind == TERM_NONE)
            continue;
        if (!(entries[i].value = term_to_attr(rule, term, member ? member->constraint : NULL)))
            return NULL;
    }
    return entries;
}

static const struct replacement *work_out(inf_rule *rule, const struct static_form *form)
{
    struct arena *arena = &rule->solving->arena;
    const struct op_kind *kind = registry_op(rule->context, name_span(form->op));
    if (!kind || !(kind->traits & OP_REGISTERED))
        return NULL;
    const struct named_attr *entries = new_attributes(rule, form, op_kind_definition(kind));
    const inf_term *operands = entries ? term_flatten(rule, evaluate(rule, form->operands)) : NULL;
    if (!operands || operands->kind != TERM_LIST)
        return NULL;
    struct replacement replacement = {
        .kind = kind,
        .operand_count = operands->count,
        .operands = kept_operands(rule, operands),
        .attribute_count = form->attribute_count,
        .attributes = arena_copy(arena, entries, form->attribute_count, sizeof *entries),
        .body = form->body ? inf_term_attr(evaluate(rule, form->body)) : NULL,
        .terminator = form->terminator,
    };
    if (!replacement.operands || !replacement.attributes ||
        (form->body && (!replacement.body || replacement.body->kind != ATTR_SYMBOL)))
        return NULL;
    return arena_copy(arena, &replacement, 1, sizeof replacement);
}

bool execute_static(inf_rule *rule, const struct static_form *form)
{
    if (!rule->solving || !rule->solving->for_refining || rule->replacement)
        return true;

    /* A form that cannot be had yet says nothing about the op. */
    bool waiting = rule->waiting;
    rule->needs_constants = true;
    rule->replacement = work_out(rule, form);
    rule->needs_constants = false;
    rule->waiting = waiting;
    rule->failure = (struct failure){0};
    return !rule->context->heap.exhausted;
}
