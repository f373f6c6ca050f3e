/* static_form.c - working out the op that a `static` statement asks for. */
#include "interpreter/static_form.h"
#include "interpreter/attributes.h"
#include "interpreter/evaluate.h"
#include "interpreter/writable.h"

enum { LONGEST_CHAIN = 8 }; /* of adapters for one operand */

/* What the prelude's `through` gives is a list of these. */
enum { THROUGH_OP, THROUGH_VALUE, THROUGH_TYPE, THROUGH_SETTINGS, THROUGH_PARTS };

struct sources {
    VECTOR(uint32_t) positions;
    VECTOR(struct adapter) adapters;
};

/* `settings` is a list of pairs: the name of an attribute, and a constant. */
static const inf_attr *adapter_properties(inf_rule *rule, const struct op_kind *kind,
                                          const inf_term *settings)
{
    const inf_attr **properties = RULE_NEW(rule, const inf_attr *, kind->property_count);
    if (!properties || settings->kind != TERM_LIST)
        return NULL;
    for (uint32_t i = 0; i < settings->count; i++) {
        const inf_term *name = inf_term_item(settings->items[i], 0);
        const struct member *member =
            name && name->kind == TERM_STRING
                ? definition_member(op_kind_definition(kind), name_span(name->name))
                : NULL;
        if (!member || member->role != ROLE_ATTRIBUTE ||
            !(properties[member->position] =
                  term_to_attr(rule, inf_term_item(settings->items[i], 1), member->constraint)))
            return NULL;
    }
    return attr_array(rule->context, properties, kind->property_count);
}

static bool is_adapted(const inf_term *term)
{
    return term->kind == TERM_LIST && term->count == THROUGH_PARTS &&
           term->items[THROUGH_OP]->kind == TERM_STRING;
}

/* False unless the term is one of the op's operands, perhaps passed through other ops. */
static bool find_source(inf_rule *rule, const inf_term *term, struct sources *sources,
                        uint32_t depth, uint32_t *position)
{
    if (term->kind == TERM_VALUE)
        return (*position = term->partial->position) < rule->op->operand_count;
    if (!is_adapted(term) || depth == LONGEST_CHAIN ||
        !find_source(rule, term->items[THROUGH_VALUE], sources, depth + 1, position))
        return false;
    struct adapter adapter = {.kind =
                                  registry_defined_op(rule->context, term->items[THROUGH_OP]->name),
                              .type = term_written_type(rule, term->items[THROUGH_TYPE]),
                              .operand = *position};
    *position = rule->op->operand_count + sources->adapters.count;
    return adapter.kind && adapter.type && !(adapter.type->contents & CONTAINS_UNKNOWN) &&
           check_writable(rule, attr_type(rule->context, adapter.type)) &&
           (adapter.properties =
                adapter_properties(rule, adapter.kind, term->items[THROUGH_SETTINGS])) &&
           VECTOR_PUSH(&rule->context->heap, &sources->adapters, adapter);
}

/* Lists may be nested, and `none` is left out. */
static bool find_sources(inf_rule *rule, const inf_term *term, struct sources *sources)
{
    uint32_t position;
    if (!term || term->kind == TERM_NONE)
        return term;
    if (term->kind != TERM_LIST || is_adapted(term))
        return find_source(rule, term, sources, 0, &position) &&
               VECTOR_PUSH(&rule->context->heap, &sources->positions, position);
    for (uint32_t i = 0; i < term->count; i++)
        if (!find_sources(rule, term->items[i], sources))
            return false;
    return true;
}

static bool give_operands(inf_rule *rule, const inf_term *list, struct replacement *replacement)
{
    struct arena *arena = &rule->dataflow->arena;
    struct sources sources = {0};
    bool found =
        find_sources(rule, list, &sources) &&
        (replacement->operands = arena_copy(arena, sources.positions.items, sources.positions.count,
                                            sizeof(uint32_t))) &&
        (replacement->adapters = arena_copy(arena, sources.adapters.items, sources.adapters.count,
                                            sizeof(struct adapter)));
    replacement->operand_count = sources.positions.count;
    replacement->adapter_count = sources.adapters.count;
    VECTOR_RELEASE(&rule->context->heap, &sources.positions);
    VECTOR_RELEASE(&rule->context->heap, &sources.adapters);
    return found;
}

/* NULL unless every one is a constant. */
static struct named_attr *new_attributes(inf_rule *rule, const struct static_form *form,
                                         const struct definition *target)
{
    struct named_attr *entries = RULE_NEW(rule, struct named_attr, form->attribute_count);
    for (uint32_t i = 0; entries && i < form->attribute_count; i++) {
        const struct name *name = form->attributes[i].name;
        const struct member *member = definition_member(target, name_span(name));
        const inf_term *term = evaluate_expression(rule, form->attributes[i].value);
        entries[i].name = name;
        if (member && member->role != ROLE_ATTRIBUTE)
            return NULL;
        if (term && term->kind == TERM_NONE)
            continue;
        if (!(entries[i].value = term_to_attr(rule, term, member ? member->constraint : NULL)))
            return NULL;
    }
    return entries;
}

static const struct replacement *work_out(inf_rule *rule, const struct static_form *form)
{
    struct arena *arena = &rule->dataflow->arena;
    const struct op_kind *kind = registry_defined_op(rule->context, form->op);
    if (!kind)
        return NULL;
    const struct named_attr *entries = new_attributes(rule, form, op_kind_definition(kind));
    if (!entries)
        return NULL;
    struct replacement replacement = {
        .kind = kind,
        .attribute_count = form->attribute_count,
        .attributes = arena_copy(arena, entries, form->attribute_count, sizeof *entries),
        .body = form->body ? inf_term_attr(evaluate_expression(rule, form->body)) : NULL,
        .terminator = form->terminator,
    };
    if (!give_operands(rule, evaluate_expression(rule, form->operands), &replacement) ||
        !replacement.attributes ||
        (form->body && (!replacement.body || replacement.body->kind != ATTR_SYMBOL)))
        return NULL;
    return arena_copy(arena, &replacement, 1, sizeof replacement);
}

bool execute_static(inf_rule *rule, const struct static_form *form)
{
    if (!rule->dataflow || !rule->dataflow->for_refining || !rule_solves_op(rule) ||
        rule->findings.replacement)
        return true;

    /* A form that cannot be had yet says nothing about the op. */
    bool waiting = rule->findings.waiting;
    rule->findings.has_static_form = true;
    rule->in_static_form = true;
    rule->findings.replacement = work_out(rule, form);
    rule->in_static_form = false;
    rule->findings.waiting = waiting;
    return rule_forgive(rule);
}
