/* contents.c - the integers that small values hold. */
#include "ir/blobs.h"
#include "rule/wrapping.h"
#include "types/elements.h"

enum { LIMIT_ELEMENTS_READ = 1 << 16 };

/* How many elements a slot has, if they are few enough to follow; otherwise -1. */
static int64_t element_count(inf_rule *rule, const struct slot *slot)
{
    if (slot->rank == UNRANKED || (slot->base && slot->base->scalable) ||
        (slot->base && slot->base->kind == TYPE_MEMREF))
        return -1;
    inf_size count = 1;
    for (int32_t i = 0; i < slot->rank; i++)
        count =
            size_multiply(rule->context, count, solver_resolve(rule->solver, slot->sizes[i]->size));
    return size_is_constant(count) && count >= 0 && count <= LIMIT_CONTENTS ? count : -1;
}

static bool holds_integers(const struct slot *slot)
{
    return slot->base && slot->element && slot->element->interfaces & TYPE_INTEGER_LIKE;
}

/* A dialect's type that is not shaped may hold any list, as a shape does. */
static bool holds_list(const struct slot *slot)
{
    return slot->base && slot->base->kind == TYPE_DIALECT && !slot->base->interfaces;
}

const inf_term *attr_contents(inf_rule *rule, const inf_attr *attr)
{
    if (attr->kind == ATTR_INTEGER) {
        const inf_term *integer = term_of_attr(rule, attr, NULL);
        return inf_rule_list(rule, &integer, 1);
    }
    if (attr->kind == ATTR_DENSE_ARRAY || attr->kind == ATTR_ARRAY)
        return term_of_attr(rule, attr, NULL);
    int64_t count;
    if (attr->kind != ATTR_DENSE || !type_element_count(attr->type, &count) ||
        count > LIMIT_ELEMENTS_READ)
        return &unknown_term;
    int64_t *values = RULE_NEW(rule, int64_t, (size_t)count);
    const inf_term **items = term_items(rule, (size_t)count);
    if (!values || !items)
        return NULL;
    const inf_type *element = attr->type->element;
    bool are_integers = dense_read_integers(attr, values, (size_t)count);
    for (size_t i = 0; i < (size_t)count; i++) {
        const inf_attr *item = are_integers ? NULL : dense_element(rule->context, attr, i);
        if (!are_integers && !item)
            return &unknown_term;
        bool too_large = element->signedness == UNSIGNED && values[i] < 0;
        items[i] = item ? term_of_attr(rule, item, NULL)
                        : inf_rule_integer(rule, too_large ? INF_DYNAMIC : values[i]);
    }
    return term_list(rule, items, (size_t)count);
}

const inf_attr *constant_value(const inf_op *op)
{
    bool is_constant = op && op_has(op, OP_CONSTANT) && op->properties && op->properties->count;
    return is_constant ? op->properties->items[0] : NULL;
}

static bool is_listed_constant(const inf_rule *rule, const struct slot *slot)
{
    bool is_own = slot->user == rule->op && rule->definition;
    for (uint32_t i = 0; is_own && i < rule->definition->member_count; i++) {
        const struct member *member = &rule->definition->members[i];
        if (!member->is_constant)
            continue;
        struct slice slice = op_member_slice(rule->op, member);
        if (slot->operand - slice.first < slice.count)
            return true;
    }
    return false;
}

static const inf_term *written_contents(inf_rule *rule, struct slot *slot)
{
    if (slot->value && (rule->predicts || is_listed_constant(rule, slot))) {
        rule->read_constants = true;
        const inf_attr *attr = constant_value(value_op(rule->module, slot->value));
        const inf_term *contents = attr ? attr_contents(rule, attr) : &unknown_term;
        if (!contents || contents->kind == TERM_LIST)
            return contents;
    }
    int64_t count = holds_integers(slot) ? element_count(rule, slot) : -1;
    if (count < 0)
        return &unknown_term;
    const inf_term **items = term_items(rule, (size_t)count);
    for (int64_t i = 0; items && i < count; i++)
        items[i] = term_size(rule, INF_DYNAMIC, 0);
    return term_list(rule, items, (size_t)count);
}

/* The contents that an earlier operand of the same value has been given in this run. */
static const inf_term *twin_contents(inf_rule *rule, const struct slot *slot)
{
    enum { OPERANDS_SEARCHED = 8 };
    for (uint32_t i = 0; i < rule->op->operand_count && i < OPERANDS_SEARCHED; i++) {
        const struct slot *twin = rule->slots[i];
        if (twin && twin != slot && twin->value == slot->value && twin->changed && twin->contents) {
            rule->unrepeatable = true;
            return twin->contents;
        }
    }
    return NULL;
}

const inf_term *slot_contents(inf_rule *rule, struct slot *slot)
{
    if (!slot || slot->contents)
        return slot ? slot->contents : NULL;
    if (!rule->solving || !slot->value)
        return written_contents(rule, slot);
    const inf_term *twin = twin_contents(rule, slot);
    if (twin)
        return twin;
    const struct fact *fact = slot->fact && slot->fact->contents ? slot->fact : NULL;
    int64_t count = fact ? fact->count : holds_integers(slot) ? element_count(rule, slot) : -1;
    if (count < 0)
        return holds_integers(slot) ? term_wait(rule) : &unknown_term;

    /* An element that nobody knows gets a variable, so that its uses agree with each other. */
    const inf_term **items = term_items(rule, (size_t)count);
    for (uint32_t i = 0; items && i < count; i++) {
        inf_size size = fact ? solver_resolve(rule->solver, fact->contents[i]) : INF_DYNAMIC;
        if (fact && fact->may_wrap && size_is_constant(size))
            size = wrap_constant(size, slot->element);
        slot->may_wrap |= fact && fact->may_wrap && size_is_symbolic(size);
        if (size == INF_DYNAMIC) {
            size = solver_variable(rule->solver,
                                   holds_integers(slot) ? open_range(slot->element) : ANY_INTEGER);
            slot->changed = true;
        }
        bool from_size = fact && fact->from_size;
        rule->has_read_data |= !from_size && !size_is_constant(size);
        cell_set sources = slot_cell(rule, slot, i, true) | (from_size ? CELLS_FROM_SIZE : 0);
        items[i] = term_new(rule, (inf_term){TERM_SIZE, .count = i, .sources = sources,
                                             .owner = slot, .size = size});
    }
    rule->wrapping_reads += slot->may_wrap;
    return slot->contents = term_list(rule, items, (size_t)count);
}

/* How many elements are to be computed for a result: -1 for none, and 0 for any number too. */
static int64_t wanted_count(inf_rule *rule, const struct slot *slot)
{
    if (holds_list(slot))
        return 0;
    return holds_integers(slot) ? element_count(rule, slot) : -1;
}

/* `fold` is the expression of a `folds`, or NULL. */
static bool store_contents(inf_rule *rule, struct slot *slot, const inf_term *computed,
                           const struct expression *fold)
{
    const inf_term *list = term_flatten(rule, computed);
    if (!list || list->kind != TERM_LIST || list->count > LIMIT_CONTENTS ||
        (!holds_list(slot) && list->count != wanted_count(rule, slot)))
        return list;
    bool may_wrap;
    const inf_term *contents =
        wrap_items(rule, list, holds_list(slot) ? NULL : slot->element, fold, &may_wrap);
    if (!slot->contents && !(slot->fact && slot->fact->contents)) {
        slot->changed = true;
        slot->may_wrap = may_wrap;
        return (slot->contents = contents);
    }
    if (may_wrap || slot->may_wrap || (slot->fact && slot->fact->may_wrap))
        return contents;
    return rule_equate(rule, slot_contents(rule, slot), contents);
}

/* What cannot be computed is left unknown: a failure here says nothing about the op. */
static bool store_unless_failed(inf_rule *rule, struct slot *slot, const inf_term *computed,
                                const struct expression *fold)
{
    return computed ? store_contents(rule, slot, computed, fold) : rule_forgive(rule);
}

bool execute_compute(inf_rule *rule, const struct statement *statement)
{
    if (!rule->solving)
        return true;
    const inf_term *result = evaluate(rule, statement->place);
    struct slot *slot = term_expect(rule, result, TERM_VALUE) ? slot_of(rule, result) : NULL;
    if (!slot || wanted_count(rule, slot) < 0)
        return slot;
    return store_unless_failed(rule, slot, evaluate(rule, statement->expression), NULL);
}

/* Each operand's contents, or false if some operand has neither `count` elements nor one. */
static bool fold_inputs(inf_rule *rule, const inf_term **inputs, int64_t count)
{
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < rule->op->operand_count; i++) {
            struct slot *slot = rule_slot(rule, i);
            if (!slot || !slot_open(rule, slot))
                return false;
            int64_t own = holds_integers(slot) ? element_count(rule, slot) : -1;
            if (own != count && own != 1)
                return false;
            if (pass && !term_expect(rule, inputs[i] = slot_contents(rule, slot), TERM_LIST))
                return false;
            if (pass && inputs[i]->count != own)
                return false;
        }
    }
    return true;
}

bool execute_fold(inf_rule *rule, const struct statement *statement)
{
    if (!rule->solving || !rule->op->result_count)
        return true;
    uint32_t operand_count = rule->op->operand_count;
    struct slot *slot = rule_slot(rule, operand_count);
    if (!slot || !slot_open(rule, slot))
        return false;
    int64_t count = holds_integers(slot) ? element_count(rule, slot) : -1;
    if (count < 0)
        return true;
    const inf_term **inputs = term_items(rule, operand_count),
                   **row = term_items(rule, operand_count);
    const inf_term **items = term_items(rule, (size_t)count);
    if (!inputs || !row || !items || !fold_inputs(rule, inputs, count))
        return rule_forgive(rule);
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = 0; j < operand_count; j++)
            row[j] = inputs[j]->items[inputs[j]->count == 1 ? 0 : i];
        rule->fold_operands = row;
        items[i] = evaluate(rule, statement->expression);
        rule->fold_operands = NULL;
        if (items[i] && items[i]->kind != TERM_SIZE)
            items[i] = term_size(rule, INF_DYNAMIC, 0);
    }
    return store_unless_failed(rule, slot, term_list(rule, items, (size_t)count),
                               statement->expression);
}

bool compute_constant(inf_rule *rule)
{
    const inf_attr *attr = constant_value(rule->op);
    if (!rule->solving || !attr || rule->op->result_count != 1)
        return true;
    struct slot *slot = rule_slot(rule, rule->op->operand_count);
    if (!slot || !slot_open(rule, slot))
        return false;
    if (slot->contents || wanted_count(rule, slot) < 0)
        return true;

    /* Only solving reads a blob: MLIR's verifiers do not, and verdicts outlive the module. */
    if (attr->kind == ATTR_RESOURCE &&
        !(attr = resource_integers(rule->module, attr, LIMIT_CONTENTS)))
        return rule_forgive(rule);
    return store_unless_failed(rule, slot, attr_contents(rule, attr), NULL);
}
