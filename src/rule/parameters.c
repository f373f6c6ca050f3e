/* parameters.c - inferring a dialect's type from clauses that each state one of its parameters. */
#include "rule/rule.h"

/* What a clause has stated of a parameter, or else what the slot's constraint fixes. */
static const inf_term *found_parameter(inf_rule *rule, const struct slot *slot,
                                       const struct definition *definition, uint32_t index)
{
    if ((int)index == definition->kind.shape_parameter)
        return &none_term;
    if ((int)index == definition->kind.element_parameter)
        return inf_rule_type(rule, type_unknown(rule->context));
    const struct constraint *storage = constraint_storage(slot->constraint);
    if (slot->parameters[index] || storage->kind != CONSTRAINT_DEFINED || !storage->count)
        return slot->parameters[index] ? slot->parameters[index] : &unknown_term;
    const inf_term **locals = rule->locals;
    rule->locals = rule->op_locals;
    const inf_term *fixed = constraint_sole_term(rule, storage->parameters[index]);
    rule->locals = locals;
    return fixed;
}

/* A shaped type gets only its kind here. Other clauses give it a shape and an element. */
static bool complete(inf_rule *rule, struct slot *slot, const struct definition *definition)
{
    const inf_term **parameters = term_items(rule, definition->member_count);
    for (uint32_t i = 0; parameters && i < definition->member_count; i++) {
        parameters[i] = found_parameter(rule, slot, definition, i);
        if (!parameters[i] || term_is_unknown(parameters[i]))
            return parameters[i];
    }
    const inf_term *type = parameters ? build_kind(rule, definition, parameters) : NULL;
    if (!type || type->kind != TERM_TYPE)
        return type;
    if (definition->kind.shape_parameter != NO_PARAMETER)
        return slots_unify(rule, (struct slot *[]){slot, type->slot}, 2, 0);
    const inf_term *own = term_slot(rule, TERM_TYPE, slot);
    return own && types_equate(rule, own, type);
}

/* A `?` says nothing about a parameter, though an attribute could hold one. */
static bool is_definite(const inf_rule *rule, const inf_term *term)
{
    for (uint32_t i = 0; term->kind == TERM_LIST && i < term->count; i++)
        if (!is_definite(rule, term->items[i]))
            return false;
    return term->kind == TERM_SIZE
               ? term->attr || size_is_constant(solver_resolve(rule->solver, term->size))
               : !term_is_unknown(term);
}

bool state_parameter(inf_rule *rule, const inf_term *owner, const struct name *name,
                     const inf_term *value)
{
    owner = term_as_type(rule, owner);
    value = term_settle(rule, value);
    if (!owner || !value || !rule_spend(rule, value->weight))
        return false;
    rule->waiting = true;
    struct slot *slot = owner->kind == TERM_TYPE ? owner->slot : NULL;
    const struct definition *definition =
        slot && slot->constraint ? constraint_sole_type(slot->constraint) : NULL;
    const struct member *member =
        definition ? definition_member(definition, name_span(name)) : NULL;
    if (!member || !is_definite(rule, value))
        return true;
    if (!slot->parameters && !(slot->parameters = term_items(rule, definition->member_count)))
        return false;
    const inf_term **stated = &slot->parameters[member->position];
    if (*stated)
        return rule_equate(rule, *stated, value);
    *stated = value;
    return complete(rule, slot, definition);
}
