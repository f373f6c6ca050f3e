/* holdings.c - from holdings to terms, and back. */
#include "interpreter/holdings.h"

#include "facts/sequences.h"
#include "interpreter/attributes.h"
#include "interpreter/compatibility.h"
#include "interpreter/contents.h"
#include "interpreter/evaluate.h"
#include "interpreter/partial_type.h"

/* Reading */

static const struct holding *holding_of(const struct partial_type *partial)
{
    return partial->holding.kind || !partial->fact ? &partial->holding : &partial->fact->holding;
}

/* `cell` is that of its first size, among the holder's. */
static struct partial_type *open_item(inf_rule *rule, const struct partial_type *holder,
                                      uint32_t index, uint32_t cell)
{
    struct partial_type *item = partial_of_fact(rule, holding_of(holder)->items[index]);
    if (!item)
        return NULL;
    item->holder = holder;
    item->operand = index;
    item->first_cell = cell;
    return partial_open(rule, item) ? item : NULL;
}

const inf_term *held_list(inf_rule *rule, const struct partial_type *holder)
{
    uint32_t count = holding_of(holder)->count, cell = 0;
    const inf_term **items = term_items(rule, count);
    for (uint32_t i = 0; items && i < count; i++) {
        struct partial_type *item = open_item(rule, holder, i, cell);
        if (!item)
            return NULL;
        cell += item->rank > 0 ? (uint32_t)item->rank : 0;
        items[i] = term_held(rule, term_partial(rule, TERM_VALUE, item));
    }
    return term_list(rule, items, count);
}

const inf_term *term_sequence(inf_rule *rule, const inf_term *item, const inf_term *length)
{
    const inf_term **parts = item && length ? term_items(rule, 2) : NULL;
    if (!parts)
        return NULL;
    parts[SEQUENCE_ITEM] = item;
    parts[SEQUENCE_LENGTH] = length;
    return term_new(rule, (inf_term){.kind = TERM_SEQUENCE, .items = parts});
}

const inf_term *sequence_item(inf_rule *rule, const inf_term *sequence)
{
    const inf_term *model = sequence->items[SEQUENCE_ITEM];
    if (model->kind != TERM_VALUE || !model->partial->holder || model->partial->is_open)
        return model;
    return term_held(rule,
                     term_partial(rule, TERM_VALUE, open_item(rule, model->partial->holder, 0, 0)));
}

/* Its model is never opened, so that each item that is read gets sizes of its own. */
static const inf_term *held_sequence(inf_rule *rule, const struct partial_type *holder)
{
    const struct holding *holding = holding_of(holder);
    struct partial_type *model = partial_of_fact(rule, holding->items[0]);
    if (model)
        model->holder = holder;
    /* Once its length is known, the op that made it may tell its items apart. */
    rule->findings.waiting |= !size_is_constant(holding->length);
    return term_settle(rule, term_sequence(rule, term_partial(rule, TERM_VALUE, model),
                                           term_size(rule, holding->length, CELLS_FROM_SIZE)));
}

/* A value whose type has turned out to be one alternative of a union is seen as of that type. */
static const inf_term *as_narrowed(inf_rule *rule, const inf_term *value)
{
    struct partial_type *partial = value->partial;
    if (partial->written && type_is_union(partial->written))
        partial->written = type_erase_symbols(rule->context, partial->base);
    return value;
}

static const inf_term *held_by_value(inf_rule *rule, const inf_term *value)
{
    struct partial_type *partial = partial_of(rule, value);
    if (!partial)
        return NULL;
    const struct holding *holding = holding_of(partial);
    const inf_type *type = partial->base;
    if (holding->kind == HOLDS_NONE ||
        (type && (type->kind == TYPE_NONE || (type->definition && type->definition->is_absent))))
        return &none_term;
    if (type && type_is_shaped(type))
        return as_narrowed(rule, value);
    if (holding->kind == HOLDS_CONSTANT)
        return inf_rule_attr(rule, holding->constant);
    if (holding->kind)
        return (holding->kind == HOLDS_LIST ? held_list : held_sequence)(rule, partial);
    if (!type)
        return value;
    const inf_term *contents = partial_contents(rule, partial);
    bool is_scalar = type->interfaces & TYPE_INTEGER_LIKE && inf_term_item(contents, 0);
    return is_scalar ? contents->items[0] : contents;
}

const inf_term *term_held(inf_rule *rule, const inf_term *term)
{
    if (!term || term->kind != TERM_LIST)
        return term && term->kind == TERM_VALUE ? held_by_value(rule, term) : term;
    const inf_term **items = term_items(rule, term->count);
    for (uint32_t i = 0; items && i < term->count; i++)
        items[i] = term_held(rule, term->items[i]);
    return term_list(rule, items, term->count);
}

/* Writing */

static bool is_integer(inf_rule *rule, const inf_term *term)
{
    const struct partial_type *partial = term->kind == TERM_VALUE ? partial_of(rule, term) : NULL;
    return term->kind == TERM_SIZE ||
           (partial && partial->base && partial->base->interfaces & TYPE_INTEGER_LIKE);
}

/* An item that is no value has a type only if it is an attribute that has one. */
static struct partial_type *item_for(inf_rule *rule, const inf_term *term)
{
    if (!(term = term_settle(rule, term)))
        return NULL;
    if (term->kind == TERM_VALUE || (term->kind == TERM_TYPE && !term->attr))
        return partial_of(rule, term);
    inf_context *ctx = rule->context;
    const inf_type *type = term->kind == TERM_SIZE   ? type_integer(ctx, 64, SIGNLESS)
                           : term->kind == TERM_NONE ? type_none(ctx)
                                                     : type_any(ctx);
    struct partial_type *item = partial_of_type(rule, type);
    return item && partial_open(rule, item) && partial_hold(rule, item, term) ? item : NULL;
}

static bool hold_sequence(inf_rule *rule, struct partial_type *result,
                          const struct fact *const *items, uint32_t count, inf_size length)
{
    const struct fact **common = RULE_NEW(rule, const struct fact *, 1);
    if (common && widen_item(&rule->dataflow->facts, common, items, count))
        result->holding = (struct holding){HOLDS_SEQUENCE, 1, common, .length = length};
    return !rule->context->heap.exhausted;
}

/* Each is only moved, so one that may have wrapped costs the others nothing. */
static bool hold_integers(inf_rule *rule, struct partial_type *result, const inf_term *list)
{
    uint32_t earlier_reads = rule->findings.wrapping_reads;
    const inf_term **items = term_items(rule, list->count);
    for (uint32_t i = 0; items && i < list->count; i++) {
        const inf_term *item = list->items[i];
        items[i] = term_held(rule, item);
        if (items[i] && item->kind == TERM_VALUE && item->partial->may_wrap)
            items[i] = term_size(rule, INF_DYNAMIC, 0);
    }
    uint32_t reads = rule->findings.wrapping_reads;
    rule->findings.wrapping_reads = earlier_reads;
    bool stored = store_contents(rule, result, term_list(rule, items, list->count));
    rule->findings.wrapping_reads = reads;
    return stored;
}

static bool hold_list(inf_rule *rule, struct partial_type *result, const inf_term *list)
{
    uint32_t integers = 0;
    while (integers < list->count && is_integer(rule, list->items[integers]))
        integers++;
    if (integers && integers == list->count && result->base)
        return hold_integers(rule, result, list);

    const struct fact **facts = RULE_NEW(rule, const struct fact *, list->count);
    struct partial_type **items = RULE_NEW(rule, struct partial_type *, list->count);
    if (!facts || !items)
        return false;
    for (uint32_t i = 0; i < list->count; i++)
        if (!(items[i] = item_for(rule, list->items[i])) ||
            !(facts[i] = partial_fact(rule, items[i])))
            return false;
    if (list->count > LIMIT_HELD_FACTS)
        return hold_sequence(rule, result, facts, list->count, list->count);
    result->holding = (struct holding){HOLDS_LIST, list->count, facts, NULL, 0};
    result->items = items;
    return true;
}

/* The result is the same value under another type. */
static bool hold_same(inf_rule *rule, struct partial_type *result, struct partial_type *source)
{
    bool is_same_kind = source && result->base && source->base &&
                        (type_is_union(result->base) || type_is_union(source->base) ||
                         result->base->definition == source->base->definition);
    if (!source || (is_same_kind && (type_is_union(result->base) || type_is_union(source->base)) &&
                    !partials_unify(rule, (struct partial_type *[]){result, source}, 2, 0)))
        return false;
    result->holding = *holding_of(source);
    if (result->holding.kind)
        return true;
    bool has_contents = source->contents || (source->fact && source->fact->contents) ||
                        (source->base && source->base->interfaces & TYPE_INTEGER_LIKE);
    return !has_contents || store_contents(rule, result, partial_contents(rule, source));
}

bool partial_hold(inf_rule *rule, struct partial_type *result, const inf_term *term)
{
    switch ((term = term_settle(rule, term)) ? term->kind : TERM_UNKNOWN) {
    case TERM_NONE:
        result->holding.kind = HOLDS_NONE;
        return true;
    case TERM_SIZE:
        return store_contents(rule, result, term);
    case TERM_VALUE:
        return hold_same(rule, result, partial_of(rule, term));
    case TERM_LIST:
        return hold_list(rule, result, term);
    case TERM_SEQUENCE: {
        const inf_term *model = term->items[SEQUENCE_ITEM];
        bool is_unread =
            model->kind == TERM_VALUE && model->partial->holder && !model->partial->is_open;
        struct partial_type *item = is_unread ? NULL : item_for(rule, model);
        const struct fact *fact = is_unread ? model->partial->fact
                                  : item    ? partial_fact(rule, item)
                                            : NULL;
        return fact && hold_sequence(rule, result, &fact, 1, term->items[SEQUENCE_LENGTH]->size);
    }
    case TERM_STRING:
    case TERM_ATTRIBUTE:
    case TERM_TYPE:
        if ((result->holding.constant = term_to_attr(rule, term, NULL)))
            result->holding.kind = HOLDS_CONSTANT;
        return true;
    default:
        return term;
    }
}

bool execute_hold(inf_rule *rule, const struct statement *statement)
{
    if (!rule->dataflow)
        return true;
    const inf_term *result = evaluate_expression(rule, statement->place);
    struct partial_type *partial =
        term_expect(rule, result, TERM_VALUE) ? partial_of(rule, result) : NULL;
    if (!partial)
        return false;
    const inf_term *term = evaluate_expression(rule, statement->expression);
    return term ? partial_hold(rule, partial, term) : rule_forgive(rule);
}
