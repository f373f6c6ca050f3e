/* lists.c - the prelude's functions on lists. */
#include "dialects/prelude/functions.h"
#include "interpreter/attributes.h"
#include "interpreter/holdings.h"
#include "interpreter/relation.h"

#include <stdlib.h>

const inf_term *size_list(inf_rule *rule, const inf_term *list)
{
    const inf_term **items =
        term_expect(rule, list, TERM_LIST) ? term_items(rule, list->count) : NULL;
    for (uint32_t i = 0; items && i < list->count; i++) {
        items[i] = term_settle(rule, list->items[i]);
        if (items[i] && term_is_unknown(items[i])) {
            rule->findings.waiting = true;
            items[i] = term_size(rule, INF_DYNAMIC, 0);
        }
        if (!term_expect(rule, items[i], TERM_SIZE))
            return NULL;
    }
    return items ? term_list(rule, items, list->count) : NULL;
}

/* The constants of a list. NULL, with `*result` set to the function's own, if it has others. */
static int64_t *constant_list(inf_rule *rule, const inf_term *list, const inf_term **result)
{
    *result = NULL;
    list = size_list(rule, list);
    int64_t *values = list ? RULE_NEW(rule, int64_t, list->count) : NULL;
    for (uint32_t i = 0; values && i < list->count; i++) {
        if (!size_is_constant(values[i] = rule_read_size(rule, list->items[i]))) {
            *result = term_wait(rule);
            return NULL;
        }
    }
    return values;
}

const inf_term *builtin_len(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_term *list = arguments[0];
    if (list->kind == TERM_SHAPE)
        return term_partial(rule, TERM_RANK, list->partial);
    if (list->kind == TERM_SEQUENCE)
        return list->items[SEQUENCE_LENGTH];
    if (term_is_unknown(list))
        return term_wait(rule);
    if (list->kind == TERM_STRING)
        return inf_rule_integer(rule, list->name->length);
    if (list->kind == TERM_ATTRIBUTE && list->attr->kind == ATTR_DENSE_ARRAY)
        return inf_rule_integer(rule, list->attr->integer);
    return term_expect(rule, list, TERM_LIST) ? inf_rule_integer(rule, list->count) : NULL;
}

const inf_term *builtin_range(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_term *result;
    const int64_t *bounds = constant_list(rule, arguments[0], &result);
    if (!bounds)
        return result;
    if (arguments[0]->count < 1 || arguments[0]->count > 2)
        return inf_rule_fail(rule, "calls 'range' with %u arguments", arguments[0]->count);
    int64_t start = arguments[0]->count == 2 ? bounds[0] : 0,
            stop = bounds[arguments[0]->count - 1];
    size_t count = stop > start ? (size_t)((uint64_t)stop - (uint64_t)start) : 0;
    const inf_term **items = term_items(rule, count);
    for (size_t i = 0; items && i < count; i++)
        items[i] = inf_rule_integer(rule, start + (int64_t)i);
    return term_list(rule, items, count);
}

const inf_term *builtin_zip(inf_rule *rule, const inf_term *const *arguments)
{
    uint32_t width = arguments[0]->count;
    const inf_term **lists = term_items(rule, width);
    for (uint32_t i = 0; lists && i < width; i++) {
        lists[i] = term_settle(rule, arguments[0]->items[i]);
        if (lists[i] && term_is_unknown(lists[i]))
            return term_wait(rule);
        if (!term_expect(rule, lists[i], TERM_LIST))
            return NULL;
        if (lists[i]->count != lists[0]->count) {
            rule_fail(rule, E_INVALID_OP, "%s and %s differ in length", term_text(rule, lists[0]),
                      term_text(rule, lists[i]));
            return NULL;
        }
    }
    uint32_t count = lists && width ? lists[0]->count : 0;
    const inf_term **rows = lists ? term_items(rule, count) : NULL;
    for (uint32_t i = 0; rows && i < count; i++) {
        const inf_term **row = term_items(rule, width);
        for (uint32_t j = 0; row && j < width; j++)
            row[j] = lists[j]->items[i];
        rows[i] = term_list(rule, row, width);
    }
    return term_list(rule, rows, count);
}

const inf_term *builtin_repeat(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_term *result;
    const int64_t *times = constant_list(rule, inf_rule_list(rule, &arguments[1], 1), &result);
    if (!times)
        return result;
    size_t count = *times > 0 ? (size_t)*times : 0;
    const inf_term **items = term_items(rule, count);
    for (size_t i = 0; items && i < count; i++)
        items[i] = arguments[0];
    return term_list(rule, items, count);
}

const inf_term *builtin_sequence(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_term *length =
        term_is_unknown(arguments[1]) ? term_size(rule, INF_DYNAMIC, 0) : arguments[1];
    if (term_is_unknown(arguments[0]))
        return term_wait(rule);
    return term_expect(rule, length, TERM_SIZE) ? term_sequence(rule, arguments[0], length) : NULL;
}

const inf_term *builtin_held(inf_rule *rule, const inf_term *const *arguments)
{
    return term_held(rule, arguments[0]);
}

const inf_term *builtin_flatten(inf_rule *rule, const inf_term *const *arguments)
{
    return term_flatten(rule, arguments[0]);
}

/* For a function that walks a list and makes none, and so does not pay through term_items. */
static bool expect_paid_list(inf_rule *rule, const inf_term *list)
{
    return term_expect(rule, list, TERM_LIST) && rule_spend(rule, list->count);
}

const inf_term *builtin_any(inf_rule *rule, const inf_term *const *arguments)
{
    if (!expect_paid_list(rule, arguments[0]))
        return NULL;
    struct tracked any = fixed(false);
    cell_set sources = 0;
    for (uint32_t i = 0; i < arguments[0]->count; i++) {
        any = rule_compute(rule, primitive_or, any, rule_condition(rule, arguments[0]->items[i]));
        sources |= arguments[0]->items[i]->sources;
    }
    return term_tracked(rule, any, sources);
}

const inf_term *builtin_find(inf_rule *rule, const inf_term *const *arguments)
{
    if (!expect_paid_list(rule, arguments[0]))
        return NULL;
    for (uint32_t i = 0; i < arguments[0]->count; i++) {
        const inf_term *equal =
            rule_operate(rule, EXPRESSION_EQUAL, arguments[0]->items[i], arguments[1]);
        if (!equal)
            return NULL;
        inf_size truth = rule_truth(rule, equal);
        if (truth != false)
            return truth == true ? inf_rule_integer(rule, i) : term_wait(rule);
    }
    return &none_term;
}

static int compare_integers(const void *a, const void *b)
{
    int64_t x = *(const int64_t *)a, y = *(const int64_t *)b;
    return (x > y) - (x < y);
}

const inf_term *builtin_sorted(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_term *result;
    int64_t *values = constant_list(rule, arguments[0], &result);
    if (!values)
        return result;
    size_t count = arguments[0]->count;
    qsort(values, count, sizeof *values, compare_integers);
    const inf_term **items = term_items(rule, count);
    for (size_t i = 0; items && i < count; i++)
        items[i] = inf_rule_integer(rule, values[i]);
    return term_list(rule, items, count);
}

/* A number that two constants share just when they are equal; false for any other term. */
static bool identity_of(inf_rule *rule, const inf_term *term, int64_t *identity)
{
    if (term->kind == TERM_SIZE)
        return size_is_constant(*identity = rule_read_size(rule, term));
    if (term->kind == TERM_VALUE) {
        rule->unrepeatable = true;
        *identity = term->partial->value;
        return true;
    }
    const void *pointer = term->kind == TERM_STRING  ? (const void *)term->name
                          : term->kind == TERM_BLOCK ? (const void *)term->block
                                                     : (const void *)term_to_attr(rule, term, NULL);
    *identity = (int64_t)pointer_key(pointer);
    return pointer;
}

const inf_term *builtin_distinct(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_term *list = arguments[0];
    int64_t *identities =
        expect_paid_list(rule, list) ? RULE_NEW(rule, int64_t, list->count) : NULL;
    if (!identities)
        return NULL;
    size_t count = 0;
    for (uint32_t i = 0; i < list->count; i++)
        count += identity_of(rule, list->items[i], &identities[count]);
    qsort(identities, count, sizeof *identities, compare_integers);
    for (size_t i = 1; i < count; i++)
        if (identities[i] == identities[i - 1])
            return &false_term;
    return count == list->count ? &true_term : term_wait(rule);
}

const inf_term *builtin_indices(inf_rule *rule, const inf_term *const *arguments)
{
    enum { LIMIT_INDICES = 1 << 12 };
    const inf_term *result;
    const int64_t *sizes = constant_list(rule, arguments[0], &result);
    if (!sizes)
        return result;
    uint32_t rank = arguments[0]->count;
    inf_size count = 1;
    for (uint32_t d = 0; d < rank; d++)
        count = size_multiply(rule->context, count, sizes[d] > 0 ? sizes[d] : 0);
    if (!size_is_constant(count) || count > LIMIT_INDICES)
        return &unknown_term;
    const inf_term **rows = term_items(rule, (size_t)count);
    for (int64_t i = 0; rows && i < count; i++) {
        const inf_term **index = term_items(rule, rank);
        int64_t rest = i;
        for (uint32_t d = rank; index && d--; rest /= sizes[d])
            index[d] = inf_rule_integer(rule, rest % sizes[d]);
        rows[i] = term_list(rule, index, rank);
    }
    return term_list(rule, rows, (size_t)count);
}
