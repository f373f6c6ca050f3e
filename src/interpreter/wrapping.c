/* wrapping.c - what an integer of some width holds of a computed size. */
#include "interpreter/wrapping.h"

enum { NARROWEST_WIDE = 32 };

static bool is_unsigned(const inf_type *type)
{
    return type->signedness == UNSIGNED || type->width == 1;
}

static struct range range_of(const inf_type *type)
{
    if (type->width >= 64)
        return is_unsigned(type) ? ANY_SIZE : ANY_INTEGER;
    int64_t half = type->width ? INT64_C(1) << (type->width - 1) : 0;
    return is_unsigned(type) ? (struct range){0, half - 1 + half}
                             : (struct range){-half, half - (half > 0)};
}

/* The ends of a wide type would turn up among the requirements of any size that equals it. */
struct range open_range(const inf_type *type)
{
    if (type->width < NARROWEST_WIDE)
        return range_of(type);
    return is_unsigned(type) ? ANY_SIZE : ANY_INTEGER;
}

inf_size wrap_constant(int64_t value, const inf_type *type)
{
    struct range range = range_of(type);
    if (type->width >= 64 || !type->width)
        return value >= range.low && value <= range.high ? value : INF_DYNAMIC;
    uint64_t mask = (UINT64_C(1) << type->width) - 1;
    return (int64_t)(((uint64_t)value - (uint64_t)range.low) & mask) + range.low;
}

/* The value that the item is an element of, if it has only been moved; otherwise NULL. */
static const struct partial_type *source_of(const inf_term *item)
{
    const struct partial_type *owner = item->kind == TERM_SIZE ? item->owner : NULL;
    bool is_element = owner && owner->element && owner->element->interfaces & TYPE_INTEGER_LIKE &&
                      inf_term_item(owner->contents, item->count) == item;
    return is_element ? owner : NULL;
}

static bool is_polynomial(const struct expression *expression)
{
    switch (expression->kind) {
    case EXPRESSION_ADD:
    case EXPRESSION_SUBTRACT:
    case EXPRESSION_MULTIPLY:
        return is_polynomial(expression->operands[0]) && is_polynomial(expression->operands[1]);
    default:
        return expression->kind == EXPRESSION_INTEGER || expression->kind == EXPRESSION_MEMBER;
    }
}

static bool folds_in_ring(const inf_rule *rule, const struct expression *fold, const inf_type *type)
{
    for (uint32_t i = 0; i < rule->op->operand_count; i++)
        if (rule->partials[i]->may_wrap && rule->partials[i]->element->width < type->width)
            return false;
    return is_polynomial(fold);
}

/* Two integers that are the same sum are equal however it wraps. */
static bool compares_equals(const inf_rule *rule, const inf_type *type)
{
    if (type->width != 1 || rule->op->operand_count != 2)
        return false;
    const inf_term *a = rule->partials[0]->contents, *b = rule->partials[1]->contents;
    return a && b && a->count == 1 && b->count == 1 && a->items[0]->size == b->items[0]->size &&
           rule->partials[0]->element == rule->partials[1]->element;
}

/* Each value that may wrap must turn up in the list, or it may have chosen what does. */
static bool only_moves(const inf_rule *rule, const inf_term *list, const inf_type *type)
{
    uint32_t moved = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        const struct partial_type *source = source_of(list->items[i]);
        if (!source || (source->may_wrap && source->element->width < type->width))
            return false;
        bool is_first = source->may_wrap;
        for (uint32_t j = 0; is_first && j < i; j++)
            is_first = list->items[j]->owner != source;
        moved += is_first;
    }
    return moved == rule->wrapping_reads;
}

static bool is_from_sizes(const inf_rule *rule, const inf_term *item)
{
    return item->sources & CELLS_FROM_SIZE && !rule->has_read_data;
}

static bool holds_all_of(const inf_type *type, const inf_type *other)
{
    return is_unsigned(other) == is_unsigned(type)
               ? other->width <= type->width
               : is_unsigned(other) && other->width < type->width;
}

/* Whether the item is a size of a value's type, as it stands. */
static bool is_extent(const inf_term *item)
{
    const struct partial_type *owner = item->owner;
    return owner && owner->rank > (int32_t)item->count && owner->sizes[item->count] == item;
}

/* Whether the size is at most an operand's one element, which itself fits the type. */
static bool is_below_an_operand(inf_rule *rule, inf_size size, const inf_type *type)
{
    enum { OPERANDS_TRIED = 4 };
    for (uint32_t i = 0; i < rule->op->operand_count && i < OPERANDS_TRIED; i++) {
        const struct partial_type *operand = rule->partials[i];
        const inf_term *item = operand ? inf_term_item(operand->contents, 0) : NULL;
        if (item && source_of(item) == operand && !operand->may_wrap &&
            holds_all_of(type, operand->element) &&
            solver_range(rule->solver, size_subtract(rule->context, item->size, size)).low >= 0)
            return true;
    }
    return false;
}

/* Notes that the assumption is made, unless it is waived. */
static bool assume_no_wrap(inf_rule *rule)
{
    rule->dataflow->relied_on |= ASSUMES_NO_WRAP;
    return !(rule->dataflow->waived & ASSUMES_NO_WRAP);
}

bool may_divide_by(inf_rule *rule, inf_size divisor)
{
    if (!rule->dataflow || !rule->dataflow->for_refining || !size_is_symbolic(divisor))
        return true;
    return solver_resolve(rule->solver, size_equal(rule->context, divisor, 0)) == false ||
           assume_no_wrap(rule);
}

/* `size` is what the item has resolved to, and is symbolic. */
static inf_size wrap_symbolic(inf_rule *rule, const inf_term *item, inf_size size,
                              const inf_type *type, bool *may_wrap)
{
    bool is_wide = type->width >= NARROWEST_WIDE;
    const struct partial_type *source = source_of(item);
    if ((is_wide && is_extent(item)) ||
        (source && !source->may_wrap && holds_all_of(type, source->element)))
        return size;
    bool is_assumed = (type->kind == TYPE_INDEX || (is_wide && is_from_sizes(rule, item))) &&
                      assume_no_wrap(rule);
    if (is_assumed && !is_unsigned(type))
        return size;
    struct range range = range_of(type), actual = solver_range(rule->solver, size);
    bool is_bounded = actual.low > INT64_MIN && actual.high < INT64_MAX;
    if (actual.low >= range.low && (is_assumed || (is_bounded && actual.high <= range.high)))
        return size;
    if (rule->dataflow->waived & ASSUMES_NO_WRAP && actual.low >= range.low &&
        actual.low > INT64_MIN && is_below_an_operand(rule, size, type))
        return size;
    if (!is_wide || (is_unsigned(type) && actual.low < 0))
        return INF_DYNAMIC;
    *may_wrap = true;
    return size;
}

const inf_term *wrap_items(inf_rule *rule, const inf_term *list, const inf_type *type,
                           const struct expression *fold, bool *may_wrap)
{
    bool is_sound = !rule->wrapping_reads ||
                    (type && (fold ? folds_in_ring(rule, fold, type) || compares_equals(rule, type)
                                   : only_moves(rule, list, type)));
    inf_size sizes[LIMIT_CONTENTS];
    cell_set kept_sources = ~(cell_set)0;
    *may_wrap = false;
    for (uint32_t i = 0; i < list->count; i++) {
        const inf_term *item = list->items[i];
        inf_size size = is_sound && item->kind == TERM_SIZE
                            ? solver_resolve(rule->solver, item->size)
                            : INF_DYNAMIC;
        if (type && size != INF_DYNAMIC)
            size = size_is_constant(size) ? wrap_constant(size, type)
                                          : wrap_symbolic(rule, item, size, type, may_wrap);
        if (size == INF_DYNAMIC || (size_is_symbolic(size) && !is_from_sizes(rule, item)))
            kept_sources = ~CELLS_FROM_SIZE;
        sizes[i] = size;
    }
    const inf_term **items = term_items(rule, list->count);
    for (uint32_t i = 0; items && i < list->count; i++)
        items[i] = term_size(rule, sizes[i], list->items[i]->sources & kept_sources);
    return term_list(rule, items, list->count);
}
