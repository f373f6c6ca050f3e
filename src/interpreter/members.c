/* members.c - the named parts of ops, types and attributes, as terms. */
#include "interpreter/members.h"
#include "interpreter/attributes.h"
#include "interpreter/holdings.h"
#include "interpreter/recorder.h"

static const struct fact *bound_fact(const inf_rule *rule, inf_value value)
{
    return rule->dataflow ? dataflow_fact(rule->dataflow, value) : NULL;
}

static struct partial_type *partial_of_value(inf_rule *rule, inf_value value, uint32_t position)
{
    struct partial_type *partial = RULE_NEW(rule, struct partial_type, 1);
    if (partial) {
        partial->value = value;
        partial->position = position;
        partial->written = value_type(rule->module, value);
    }
    return partial;
}

static bool is_omitted(const inf_rule *rule, uint32_t result)
{
    for (uint32_t i = 0; rule->omitted && i < op_definition(rule->op)->member_count; i++) {
        const struct member *member = &op_definition(rule->op)->members[i];
        if (member->role != ROLE_RESULT || !(rule->omitted >> member->position & 1))
            continue;
        struct slice slice = op_member_slice(rule->op, member);
        if (result - slice.first < slice.count)
            return true;
    }
    return false;
}

struct partial_type *rule_partial(inf_rule *rule, uint32_t position)
{
    if (rule->partials[position])
        return rule->partials[position];
    const inf_op *op = rule->op;
    bool is_operand = position < op->operand_count;
    uint32_t result = position - op->operand_count;
    inf_value value = op_value(op, position);
    struct partial_type *partial = rule->partials[position] =
        partial_of_value(rule, value, position);
    if (!partial)
        return NULL;
    if (is_operand) {
        partial->user = op;
        partial->operand = position;
    } else if (is_omitted(rule, result)) {
        partial->written = NULL;
    }
    partial->fact = rule_fact(rule, position);
    if (rule->recorder)
        partial->slots = rule->recorder->slots[position];
    return partial;
}

/* A value that is not one of the op's own operands or results. */
static struct partial_type *foreign_partial(inf_rule *rule, inf_value value)
{
    struct partial_type *partial = partial_of_value(rule, value, NO_CELL);
    bool sees_regions =
        rule->mode == MODE_REGION || (rule_solves_op(rule) && op_has(rule->op, OP_RELATES_REGIONS));
    if (!partial || !sees_regions)
        return partial;
    rule->findings.read_other_facts = true;
    if ((partial->fact = bound_fact(rule, value))) {
        partial->next_live = rule->live;
        rule->live = partial;
    } else {
        abandon_recording(rule); /* no outline says that a value lacks a fact */
    }
    return partial;
}

const inf_term *term_solved_value(inf_rule *rule, const inf_term *value)
{
    if (value->partial->fact || value->partial->position != NO_CELL)
        return value;
    struct partial_type *partial = partial_of_value(rule, value->partial->value, NO_CELL);
    if (partial)
        partial->fact = bound_fact(rule, partial->value);
    rule->findings.read_other_facts = true;
    return term_partial(rule, TERM_VALUE, partial);
}

const inf_term *term_values(inf_rule *rule, const inf_op *op, enum role role, struct slice slice)
{
    const inf_term **items = term_items(rule, slice.count);
    for (uint32_t i = 0; items && i < slice.count; i++) {
        uint32_t index = slice.first + i;
        struct partial_type *partial;
        if (op == rule->op) {
            partial = rule_partial(rule, role == ROLE_OPERAND ? index : op->operand_count + index);
        } else if (role == ROLE_RESULT) {
            partial = foreign_partial(rule, op->first_result + index);
        } else if ((partial = foreign_partial(rule, op->operands[index]))) {
            partial->user = op;
            partial->operand = index;
        }
        items[i] = term_partial(rule, TERM_VALUE, partial);
    }
    return term_list(rule, items, slice.count);
}

const inf_term *term_arguments(inf_rule *rule, const inf_block *block)
{
    uint32_t count = block ? block->argument_count : 0;
    const inf_term **items = term_items(rule, count);
    for (uint32_t i = 0; items && i < count; i++)
        items[i] = term_partial(rule, TERM_VALUE, foreign_partial(rule, block->arguments[i]));
    return term_list(rule, items, count);
}

static const inf_term *nested_operands(inf_rule *rule, const inf_op *op,
                                       const struct member *member, struct slice rest)
{
    const inf_attr *lengths = op_property(op, member->lengths);
    size_t count = lengths && lengths->kind == ATTR_DENSE_ARRAY ? (size_t)lengths->integer : 0;
    const inf_term **groups = term_items(rule, count);
    for (uint32_t i = 0; groups && i < count; i++) {
        int64_t length = dense_array_at(lengths, i);
        if (length < 0 || length > rest.count)
            return inf_rule_fail(rule, "has lengths for '%s' that do not fit its operands",
                                 member->name->text);
        groups[i] =
            term_values(rule, op, ROLE_OPERAND, (struct slice){rest.first, (uint32_t)length});
        rest = (struct slice){rest.first + (uint32_t)length, rest.count - (uint32_t)length};
    }
    return term_list(rule, groups, count);
}

const inf_term *term_slice(inf_rule *rule, const inf_op *op, enum role role, struct slice slice)
{
    if (role == ROLE_OPERAND || role == ROLE_RESULT)
        return term_values(rule, op, role, slice);
    const inf_term **items = term_items(rule, slice.count);
    for (uint32_t i = 0; items && i < slice.count; i++) {
        uint32_t index = slice.first + i;
        items[i] = term_new(rule, role == ROLE_REGION
                                      ? (inf_term){TERM_REGION, .region = &op_regions(op)[index]}
                                      : (inf_term){TERM_BLOCK, .block = op_successors(op)[index]});
    }
    rule->unrepeatable |= role == ROLE_SUCCESSOR;
    return term_list(rule, items, slice.count);
}

static const inf_term *member_list(inf_rule *rule, const inf_op *op, const struct member *member)
{
    struct slice slice = op_member_slice(op, member);
    return member->arity == ARITY_NESTED ? nested_operands(rule, op, member, slice)
                                         : term_slice(rule, op, member->role, slice);
}

static const inf_term *parameter_term(inf_rule *rule, const inf_attr *attr,
                                      const struct member *member)
{
    return term_of_attr(rule, attr ? attr : member->fallback, member->constraint);
}

static const inf_term *op_member(inf_rule *rule, const inf_op *op, const struct member *member)
{
    if (member->role == ROLE_ATTRIBUTE)
        return parameter_term(rule, op_property(op, member), member);
    const inf_term *list = member_list(rule, op, member);
    if (!list || member->arity >= ARITY_VARIADIC)
        return list;
    return list->count ? list->items[0] : &none_term;
}

static const inf_term *first_reading(inf_rule *rule, const struct member *member, size_t index)
{
    const inf_term *term = rule->like ? rule->given[index] : op_member(rule, rule->op, member);
    if (term && term->kind == TERM_NONE && member->fallback)
        return parameter_term(rule, NULL, member);
    return member->is_held ? term_held(rule, term) : term;
}

static const inf_term *own_member(inf_rule *rule, const struct member *member)
{
    size_t index = (size_t)(member - rule->definition->members);
    if (!rule->members[index])
        rule->members[index] = first_reading(rule, member, index);
    const inf_term *term = rule->members[index];
    bool is_folded = rule->fold_operands && member->role == ROLE_OPERAND && term &&
                     member->arity == ARITY_ONE && term->kind == TERM_VALUE &&
                     term->partial->position < rule->op->operand_count;
    return is_folded ? rule->fold_operands[term->partial->position] : term;
}

/* The values in a member of an op that has run, with their facts. */
static const inf_term *with_facts(inf_rule *rule, const inf_term *owner, const inf_term *term)
{
    if (!owner->count || !term || term->attr)
        return term;
    if (term->kind != TERM_LIST)
        return term->kind == TERM_VALUE ? term_solved_value(rule, term) : term;
    const inf_term **items = term_items(rule, term->count);
    for (uint32_t i = 0; items && i < term->count; i++)
        items[i] = with_facts(rule, owner, term->items[i]);
    return term_list(rule, items, term->count);
}

/* A parameter that is a type is written as its owner has it, and has the sizes and the parts that
 * have been found for that. */
static const inf_term *type_member(inf_rule *rule, const inf_term *owner, const inf_type *written,
                                   const struct member *member)
{
    const inf_attr *attr = type_parameter(rule->context, written, member->position);
    bool has_partial = owner->kind == TERM_VALUE || owner->kind == TERM_TYPE;
    if (!has_partial || !attr || attr->kind != ATTR_TYPE)
        return parameter_term(rule, attr, member);
    if (attr->type->is_any && (int)member->position == written->definition->element_parameter)
        return term_settle(rule, term_partial(rule, TERM_ELEMENT, partial_of(rule, owner)));
    const inf_term *term = parameter_term(rule, attr, member);
    struct partial_type *whole = term && rule->dataflow ? partial_of(rule, owner) : NULL;
    if (whole && whole->base && whole->base->definition == written->definition) {
        const inf_attr *found = whole->base->parameters->items[member->position];
        term->partial->base = found && found != attr ? found->type : NULL;
    }
    return term;
}

const struct definition *term_definition(inf_rule *rule, const inf_term *term)
{
    if (term->kind == TERM_OP) {
        if (term->op == rule->op && rule->definition)
            return rule->definition;
        return op_has(term->op, OP_REGISTERED) ? op_definition(term->op) : NULL;
    }
    if (term->attr && term->attr->kind == ATTR_DIALECT)
        return full_definition(term->attr->definition);
    bool is_number =
        term->attr && (term->attr->kind == ATTR_INTEGER || term->attr->kind == ATTR_FLOAT);
    if (term->kind != TERM_TYPE && term->kind != TERM_VALUE && !is_number)
        return NULL;
    const inf_type *type = term_written_outline(rule, term);
    return type && type->kind == TYPE_DIALECT ? full_definition(type->definition) : NULL;
}

const inf_term *term_member(inf_rule *rule, const inf_term *owner, const struct member *member)
{
    if (owner->kind == TERM_OP)
        return owner->op == rule->op && rule->definition
                   ? own_member(rule, member)
                   : with_facts(rule, owner, op_member(rule, owner->op, member));
    if (owner->attr && owner->attr->kind == ATTR_DIALECT)
        return parameter_term(rule, owner->attr->items[member->position], member);
    const inf_type *type = term_written_outline(rule, owner);
    if (type && (int)member->position == type->definition->shape_parameter)
        type = term_written_type(rule, owner);
    return type ? type_member(rule, owner, type, member) : NULL;
}

const inf_term *term_field(inf_rule *rule, const inf_term *owner, const struct name *name)
{
    if (!owner)
        return NULL;
    if (term_is_unknown(owner))
        return term_wait(rule);
    if (owner->attr && owner->attr->kind == ATTR_DICTIONARY)
        return term_of_attr(rule, dictionary_find(owner->attr, name_span(name)), NULL);
    const struct definition *definition = term_definition(rule, owner);
    const struct member *member =
        definition ? definition_member(definition, name_span(name)) : NULL;
    if (member)
        return term_member(rule, owner, member);
    bool is_operands = span_is(name_span(name), "operands");
    if (owner->kind == TERM_OP && (is_operands || span_is(name_span(name), "results"))) {
        const inf_op *op = owner->op;
        struct slice all = {0, is_operands ? op->operand_count : op->result_count};
        return with_facts(rule, owner,
                          term_values(rule, op, is_operands ? ROLE_OPERAND : ROLE_RESULT, all));
    }
    if (owner->kind == TERM_TYPE || owner->kind == TERM_VALUE) {
        const inf_type *type = term_written_outline(rule, owner);
        if (type && (type->kind == TYPE_UNKNOWN || type->kind == TYPE_OPAQUE))
            return term_wait(rule);
    }
    rule_mistake(rule, "%s has no '%s'", term_text(rule, owner), name->text);
    return NULL;
}
