/* contents.c - the integers that small values hold. */
#include "interpreter/contents.h"

#include "interpreter/attributes.h"
#include "interpreter/evaluate.h"
#include "interpreter/holdings.h"
#include "interpreter/members.h"
#include "interpreter/relation.h"
#include "interpreter/wrapping.h"
#include "ir/blobs.h"
#include "types/elements.h"

enum { LIMIT_ELEMENTS_READ = 1 << 16 };

static inf_size multiply_count(inf_rule *rule, const inf_size *operands)
{
    return size_multiply(rule->context, operands[0], resolved(rule, operands[1]));
}

static inf_size followed_count(inf_rule *rule, const inf_size *operands)
{
    (void)rule;
    return operands[0] >= 0 && operands[0] <= LIMIT_CONTENTS ? operands[0] : -1;
}

/* How many elements a partial type has, if they are few enough to follow; otherwise -1. */
static int64_t element_count(inf_rule *rule, const struct partial_type *partial)
{
    if (partial->rank == UNRANKED || (partial->base && partial->base->scalable) ||
        (partial->base && (partial->base->kind == TYPE_MEMREF ||
                           (partial->base->definition && partial->base->definition->is_mutable))))
        return -1;
    if (!partial->rank)
        return 1;
    struct tracked count = fixed(1);
    for (int32_t i = 0; i < partial->rank; i++)
        count = rule_compute(rule, multiply_count, count, tracked(partial->sizes[i]));
    return rule_observe(rule, followed_count, count).size;
}

static bool holds_integers(const struct partial_type *partial)
{
    return partial->base && partial->element && partial->element->interfaces & TYPE_INTEGER_LIKE;
}

/* A dialect's type that is not shaped may hold any list, as a shape does. */
static bool holds_list(const struct partial_type *partial)
{
    return partial->base && partial->base->kind == TYPE_DIALECT && !partial->base->interfaces;
}

const inf_term *attr_contents(inf_rule *rule, const inf_attr *attr)
{
    if (attr->kind == ATTR_INTEGER) {
        const inf_term *integer = term_of_attr(rule, attr, NULL);
        return inf_rule_list(rule, &integer, 1);
    }
    if (attr->kind == ATTR_DENSE_ARRAY || attr->kind == ATTR_ARRAY)
        return term_of_attr(rule, attr, NULL);
    /* Only solving reads a blob: MLIR's verifiers do not, and verdicts outlive the module. */
    if (attr->kind == ATTR_RESOURCE && rule->dataflow &&
        !(attr = resource_integers(rule->module, attr, LIMIT_CONTENTS)))
        return &unknown_term;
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

static bool is_listed_constant(const inf_rule *rule, const struct partial_type *partial)
{
    bool is_own = partial->user == rule->op && rule->definition;
    for (uint32_t i = 0; is_own && i < op_definition(rule->op)->member_count; i++) {
        const struct member *member = &op_definition(rule->op)->members[i];
        if (!member->is_constant)
            continue;
        struct slice slice = op_member_slice(rule->op, member);
        if (partial->operand - slice.first < slice.count)
            return true;
    }
    return false;
}

/* A list of integers, in the slots from `first` on. */
static const inf_term *in_slots(inf_rule *rule, const inf_term *list, uint32_t first)
{
    if (!first || !list)
        return list;
    const inf_term **items = term_items(rule, list->count);
    for (uint32_t i = 0; items && i < list->count; i++)
        items[i] = term_tracked(rule, (struct tracked){list->items[i]->size, first + i}, 0);
    return term_list(rule, items, list->count);
}

static const inf_term *written_contents(inf_rule *rule, struct partial_type *partial)
{
    if (partial->value && (rule->mode == MODE_PREDICT || is_listed_constant(rule, partial))) {
        rule->findings.read_constants = true;
        const inf_attr *attr = constant_value(value_op(rule->module, partial->value));
        const inf_term *contents = attr ? attr_contents(rule, attr) : &unknown_term;
        if (!contents || contents->kind == TERM_LIST)
            return in_slots(rule, contents, partial->slots.contents);
    }
    int64_t count = holds_integers(partial) ? element_count(rule, partial) : -1;
    if (count < 0)
        return &unknown_term;
    const inf_term **items = term_items(rule, (size_t)count);
    for (int64_t i = 0; items && i < count; i++)
        items[i] = term_size(rule, INF_DYNAMIC, 0);
    return term_list(rule, items, (size_t)count);
}

/* The contents that an earlier operand of the same value has been given in this run. */
static const inf_term *twin_contents(inf_rule *rule, const struct partial_type *partial)
{
    enum { OPERANDS_SEARCHED = 8 };
    for (uint32_t i = 0; i < rule->op->operand_count && i < OPERANDS_SEARCHED; i++) {
        const struct partial_type *twin = rule->partials[i];
        if (twin && twin != partial && twin->value == partial->value && twin->changed &&
            twin->contents) {
            rule->unrepeatable = true;
            return twin->contents;
        }
    }
    return NULL;
}

/* Floats are not followed from op to op, unless a rule says so with `holds`. */
static const inf_term *float_contents(inf_rule *rule, const struct partial_type *partial)
{
    const inf_attr *attr = partial->fact ? partial->fact->holding.constant : NULL;
    if (!attr) {
        rule->unrepeatable = true;
        attr = constant_value(value_op(rule->module, partial->value));
    }
    const inf_term *whole = attr ? inf_rule_attr(rule, attr) : &unknown_term;
    if (!whole || !attr)
        return whole;
    return attr->kind == ATTR_FLOAT ? inf_rule_list(rule, &whole, 1) : attr_contents(rule, attr);
}

static struct tracked known_element(inf_rule *rule, const struct partial_type *partial,
                                    uint32_t index)
{
    uint32_t first = partial->slots.contents;
    struct tracked size = rule_compute(rule, primitive_resolve,
                                       {partial->fact->contents[index], first ? first + index : 0});
    return partial->fact->may_wrap ? wrap_if_constant(rule, size, partial->element) : size;
}

const inf_term *partial_contents(inf_rule *rule, struct partial_type *partial)
{
    if (!partial || partial->contents)
        return partial ? partial->contents : NULL;
    if (!rule->dataflow || !(partial->value || partial->holder))
        return written_contents(rule, partial);
    if (partial->element && partial->element->interfaces & TYPE_FLOAT_LIKE)
        return float_contents(rule, partial);
    if (partial->fact && partial->fact->holding.kind == HOLDS_LIST && !partial->fact->holding.count)
        return inf_rule_list(rule, NULL, 0);
    const inf_term *twin = twin_contents(rule, partial);
    if (twin)
        return twin;
    const struct fact *fact = partial->fact && partial->fact->contents ? partial->fact : NULL;
    int64_t count = fact                      ? fact->count
                    : holds_integers(partial) ? element_count(rule, partial)
                                              : -1;
    if (count < 0)
        return holds_integers(partial) ? term_wait(rule) : &unknown_term;

    /* An element that nobody knows gets a variable, so that its uses agree with each other. */
    const inf_term **items = term_items(rule, (size_t)count);
    for (uint32_t i = 0; items && i < count; i++) {
        struct tracked size = fact ? known_element(rule, partial, i) : fixed(INF_DYNAMIC);
        enum size_kind kind = rule_kind_of(rule, size);
        partial->may_wrap |= fact && fact->may_wrap && kind == SIZE_SYMBOLIC;
        if (kind == SIZE_DYNAMIC) {
            size = rule_variable(rule, holds_integers(partial) ? open_range(partial->element)
                                                               : ANY_INTEGER);
            partial->changed = true;
        }
        bool from_size = fact && fact->from_size;
        rule->has_read_data |= !from_size && kind != SIZE_CONSTANT;
        cell_set sources = partial_cell(rule, partial, i, true) | (from_size ? CELLS_FROM_SIZE : 0);
        items[i] = term_cell(rule, size, sources, partial, i);
    }
    rule->findings.wrapping_reads += partial->may_wrap;
    return partial->contents = term_list(rule, items, (size_t)count);
}

/* How many elements are to be computed for a result: -1 for none, and 0 for any number too. */
static int64_t wanted_count(inf_rule *rule, const struct partial_type *partial)
{
    if (holds_list(partial))
        return 0;
    return holds_integers(partial) ? element_count(rule, partial) : -1;
}

/* `fold` is the expression of a `folds`, or NULL. */
static bool store_items(inf_rule *rule, struct partial_type *partial, const inf_term *computed,
                        const struct expression *fold)
{
    const inf_term *list = term_flatten(rule, computed);
    if (!list || list->kind != TERM_LIST || list->count > LIMIT_CONTENTS ||
        (!holds_list(partial) && list->count != wanted_count(rule, partial)))
        return list;
    bool may_wrap;
    const inf_term *contents =
        wrap_items(rule, list, holds_list(partial) ? NULL : partial->element, fold, &may_wrap);
    if (!partial->contents && !(partial->fact && partial->fact->contents)) {
        partial->changed = true;
        partial->may_wrap = may_wrap;
        return (partial->contents = contents);
    }
    if (may_wrap || partial->may_wrap || (partial->fact && partial->fact->may_wrap))
        return contents;
    return rule_equate(rule, partial_contents(rule, partial), contents);
}

bool store_contents(inf_rule *rule, struct partial_type *partial, const inf_term *integers)
{
    return wanted_count(rule, partial) < 0 || store_items(rule, partial, integers, NULL);
}

/* What cannot be computed is left unknown: a failure here says nothing about the op. */
static bool store_unless_failed(inf_rule *rule, struct partial_type *partial,
                                const inf_term *computed, const struct expression *fold)
{
    return computed ? store_items(rule, partial, computed, fold) : rule_forgive(rule);
}

bool execute_compute(inf_rule *rule, const struct statement *statement)
{
    if (!rule->dataflow)
        return true;
    const inf_term *result = evaluate_expression(rule, statement->place);
    struct partial_type *partial =
        term_expect(rule, result, TERM_VALUE) ? partial_of(rule, result) : NULL;
    if (!partial || wanted_count(rule, partial) < 0)
        return partial;
    return store_unless_failed(rule, partial, evaluate_expression(rule, statement->expression),
                               NULL);
}

/* A fold gives each element that nobody knows a variable. Indices and shapes have few. */
enum { MOST_UNKNOWNS = 16 };

/* Each operand's contents, or false if some operand has neither `count` elements nor one. */
static bool fold_inputs(inf_rule *rule, const inf_term **inputs, int64_t count)
{
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < rule->op->operand_count; i++) {
            struct partial_type *partial = rule_partial(rule, i);
            if (!partial || !partial_open(rule, partial))
                return false;
            int64_t own = holds_integers(partial) ? element_count(rule, partial) : -1;
            bool is_known = partial->contents || (partial->fact && partial->fact->contents);
            if ((own != count && own != 1) || (own > MOST_UNKNOWNS && !is_known))
                return false;
            if (pass && !term_expect(rule, inputs[i] = partial_contents(rule, partial), TERM_LIST))
                return false;
            if (pass && inputs[i]->count != own)
                return false;
        }
    }
    return true;
}

bool execute_fold(inf_rule *rule, const struct statement *statement)
{
    if (!rule->dataflow || !rule->op->result_count)
        return true;
    uint32_t operand_count = rule->op->operand_count;
    struct partial_type *partial = rule_partial(rule, operand_count);
    if (!partial || !partial_open(rule, partial))
        return false;
    int64_t count = holds_integers(partial) ? element_count(rule, partial) : -1;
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
        items[i] = evaluate_expression(rule, statement->expression);
        rule->fold_operands = NULL;
        if (items[i] && items[i]->kind != TERM_SIZE)
            items[i] = term_size(rule, INF_DYNAMIC, 0);
    }
    return store_unless_failed(rule, partial, term_list(rule, items, (size_t)count),
                               statement->expression);
}

bool compute_constant(inf_rule *rule)
{
    const inf_attr *attr = constant_value(rule->op);
    if (!rule->dataflow || !attr || rule->op->result_count != 1)
        return true;
    struct partial_type *partial = rule_partial(rule, rule->op->operand_count);
    if (!partial || !partial_open(rule, partial))
        return false;
    bool is_scalar = partial->base && partial->base->kind == TYPE_DIALECT && !partial->rank;
    if (is_scalar && !partial->holding.kind &&
        (attr->kind == ATTR_STRING || attr->kind == ATTR_FLOAT || attr->kind == ATTR_TYPE))
        return partial_hold(rule, partial, inf_rule_attr(rule, attr));
    if (partial->contents || wanted_count(rule, partial) < 0)
        return true;
    return store_unless_failed(rule, partial, attr_contents(rule, attr), NULL);
}
