/* parameters.c - inferring a dialect's type from clauses that each state one of its parameters. */
#include "interpreter/parameters.h"
#include "interpreter/compatibility.h"
#include "interpreter/constraint.h"
#include "interpreter/dialect_types.h"
#include "interpreter/primitives.h"
#include "interpreter/relation.h"

/* What a clause has stated of a parameter, or else what the partial type's constraint fixes. */
static const inf_term *found_parameter(inf_rule *rule, const struct partial_type *partial,
                                       const struct definition *definition, uint32_t index)
{
    if ((int)index == definition->kind.shape_parameter)
        return &none_term;
    if ((int)index == definition->kind.element_parameter)
        return inf_rule_type(rule, type_unknown(rule->context));
    const struct constraint *storage = constraint_storage(partial->constraint);
    if (partial->parameters[index] || storage->kind != CONSTRAINT_DEFINED || !storage->count)
        return partial->parameters[index] ? partial->parameters[index] : &unknown_term;
    const inf_term **locals = rule->locals;
    rule->locals = rule->op_locals;
    const inf_term *fixed = constraint_sole_term(rule, storage->parameters[index]);
    rule->locals = locals;
    return fixed;
}

/* A shaped type gets only its kind here. Other clauses give it a shape and an element. */
static bool complete(inf_rule *rule, struct partial_type *partial,
                     const struct definition *definition)
{
    const inf_term **parameters = term_items(rule, definition->member_count);
    for (uint32_t i = 0; parameters && i < definition->member_count; i++) {
        parameters[i] = found_parameter(rule, partial, definition, i);
        if (!parameters[i] || term_is_unknown(parameters[i]))
            return parameters[i];
    }
    const inf_term *type = parameters ? build_instance(rule, definition, parameters) : NULL;
    if (!type || type->kind != TERM_TYPE)
        return type;
    if (definition->kind.shape_parameter != NO_PARAMETER)
        return partials_unify(rule, (struct partial_type *[]){partial, type->partial}, 2, 0);
    const inf_term *own = term_partial(rule, TERM_TYPE, partial);
    return own && types_equate(rule, own, type);
}

/* A `?` says nothing about a parameter, though an attribute could hold one. */
static bool is_definite(inf_rule *rule, const inf_term *term)
{
    for (uint32_t i = 0; term->kind == TERM_LIST && i < term->count; i++)
        if (!is_definite(rule, term->items[i]))
            return false;
    return term->kind == TERM_SIZE ? term->attr || size_is_constant(rule_read_size(rule, term))
                                   : !term_is_unknown(term);
}

bool state_parameter(inf_rule *rule, const inf_term *owner, const struct name *name,
                     const inf_term *value)
{
    owner = term_as_type(rule, owner);
    value = term_settle(rule, value);
    if (!owner || !value || !rule_spend(rule, value->weight))
        return false;
    rule->findings.waiting = true;
    struct partial_type *partial = owner->kind == TERM_TYPE ? owner->partial : NULL;
    const struct definition *definition =
        partial && partial->constraint ? constraint_sole_type(partial->constraint) : NULL;
    const struct member *member =
        definition ? definition_member(definition, name_span(name)) : NULL;
    if (!member || !is_definite(rule, value))
        return true;
    if (!partial->parameters && !(partial->parameters = term_items(rule, definition->member_count)))
        return false;
    const inf_term **stated = &partial->parameters[member->position];
    if (*stated)
        return rule_equate(rule, *stated, value);
    *stated = value;
    return complete(rule, partial, definition);
}
