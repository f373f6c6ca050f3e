/* wrapping.c - what an integer of some width holds of a computed size. */
#include "interpreter/wrapping.h"
#include "interpreter/primitives.h"

enum { NARROWEST_WIDE = 32 };

static bool is_unsigned(const inf_type *type)
{
    return type->signedness == UNSIGNED || type->width == 1;
}

static struct range range_of(int64_t width, bool is_unsigned)
{
    if (width >= 64)
        return is_unsigned ? ANY_SIZE : ANY_INTEGER;
    int64_t half = width ? INT64_C(1) << (width - 1) : 0;
    return is_unsigned ? (struct range){0, half - 1 + half}
                       : (struct range){-half, half - (half > 0)};
}

/* The operands of the primitives here that take a size and a type. */
#define SIZE_AND_TYPE(size, type) size, fixed((type)->width), fixed(is_unsigned(type))

/* The ends of a wide type would turn up among the requirements of any size that equals it. */
struct range open_range(const inf_type *type)
{
    if (type->width < NARROWEST_WIDE)
        return range_of(type->width, is_unsigned(type));
    return is_unsigned(type) ? ANY_SIZE : ANY_INTEGER;
}

static inf_size wrap_constant(inf_rule *rule, const inf_size *operands)
{
    (void)rule;
    int64_t value = operands[0], width = operands[1];
    struct range range = range_of(width, operands[2]);
    if (!size_is_constant(value))
        return value;
    if (width >= 64 || !width)
        return value >= range.low && value <= range.high ? value : INF_DYNAMIC;
    uint64_t mask = (UINT64_C(1) << width) - 1;
    return (int64_t)(((uint64_t)value - (uint64_t)range.low) & mask) + range.low;
}

struct tracked wrap_if_constant(inf_rule *rule, struct tracked size, const inf_type *type)
{
    return rule_compute(rule, wrap_constant, SIZE_AND_TYPE(size, type));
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
static bool compares_equals(inf_rule *rule, const inf_type *type)
{
    if (type->width != 1 || rule->op->operand_count != 2)
        return false;
    const inf_term *a = rule->partials[0]->contents, *b = rule->partials[1]->contents;
    return a && b && a->count == 1 && b->count == 1 &&
           rule_observe(rule, primitive_same, tracked(a->items[0]), tracked(b->items[0])).size &&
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
    return moved == rule->findings.wrapping_reads;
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

static inf_size is_at_least(inf_rule *rule, const inf_size *operands)
{
    return solver_proves_at_least(rule->solver,
                                  size_subtract(rule->context, operands[0], operands[1]), 0);
}

/* Whether the size is at most an operand's one element, which itself fits the type. */
static bool is_below_an_operand(inf_rule *rule, struct tracked size, const inf_type *type)
{
    enum { OPERANDS_TRIED = 4 };
    for (uint32_t i = 0; i < rule->op->operand_count && i < OPERANDS_TRIED; i++) {
        const struct partial_type *operand = rule->partials[i];
        const inf_term *item = operand ? inf_term_item(operand->contents, 0) : NULL;
        if (item && source_of(item) == operand && !operand->may_wrap &&
            holds_all_of(type, operand->element) &&
            rule_observe(rule, is_at_least, tracked(item), size).size)
            return true;
    }
    return false;
}

bool assume_no_wrap(inf_rule *rule)
{
    rule->dataflow->relied_on |= ASSUMES_NO_WRAP;
    return !(rule->dataflow->waived & ASSUMES_NO_WRAP);
}

static inf_size is_open_about_zero(inf_rule *rule, const inf_size *operands)
{
    inf_size size = resolved(rule, operands[0]);
    return size_is_symbolic(size) && resolved(rule, size_equal(rule->context, size, 0)) != false;
}

bool may_divide_by(inf_rule *rule, const inf_term *divisor)
{
    return !rule->dataflow || !rule->dataflow->for_refining ||
           !rule_observe(rule, is_open_about_zero, tracked(divisor)).size || assume_no_wrap(rule);
}

/* How a size's range lies to a type's. */
enum fit { FIT_NOT_BELOW = 1, FIT_HAS_LEAST = 2, FIT_WITHIN = 4 };

static inf_size fit_of(inf_rule *rule, const inf_size *operands)
{
    struct range range = range_of(operands[1], operands[2]);
    struct range actual = solver_range(rule->solver, operands[0]);
    bool is_not_below = actual.low >= range.low, has_least = actual.low > INT64_MIN;
    bool is_within =
        is_not_below && has_least && actual.high < INT64_MAX && actual.high <= range.high;
    return is_not_below * FIT_NOT_BELOW | has_least * FIT_HAS_LEAST | is_within * FIT_WITHIN;
}

/* `size` is what the item has resolved to, and is symbolic. */
static struct tracked wrap_symbolic(inf_rule *rule, const inf_term *item, struct tracked size,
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
    inf_size fit = rule_observe(rule, fit_of, SIZE_AND_TYPE(size, type)).size;
    if (fit & FIT_WITHIN || (fit & FIT_NOT_BELOW && is_assumed))
        return size;
    if (rule->dataflow->waived & ASSUMES_NO_WRAP && fit & FIT_NOT_BELOW && fit & FIT_HAS_LEAST &&
        is_below_an_operand(rule, size, type))
        return size;
    if (!is_wide || (is_unsigned(type) && !(fit & FIT_NOT_BELOW)))
        return fixed(INF_DYNAMIC);
    *may_wrap = true;
    return size;
}

static inf_size best_form(inf_rule *rule, const inf_size *operands)
{
    return size_is_symbolic(operands[0]) ? solver_decide(rule->solver, operands[0]) : operands[0];
}

const inf_term *wrap_items(inf_rule *rule, const inf_term *list, const inf_type *type,
                           const struct expression *fold, bool *may_wrap)
{
    bool is_sound = !rule->findings.wrapping_reads ||
                    (type && (fold ? folds_in_ring(rule, fold, type) || compares_equals(rule, type)
                                   : only_moves(rule, list, type)));
    struct tracked sizes[LIMIT_CONTENTS];
    cell_set kept_sources = ~(cell_set)0;
    *may_wrap = false;
    for (uint32_t i = 0; i < list->count; i++) {
        const inf_term *item = list->items[i];
        struct tracked size = is_sound && item->kind == TERM_SIZE
                                  ? rule_compute(rule, best_form, tracked(item))
                                  : fixed(INF_DYNAMIC);
        size = type ? wrap_if_constant(rule, size, type) : size;
        enum size_kind kind = rule_kind_of(rule, size);
        if (type && kind == SIZE_SYMBOLIC) {
            size = wrap_symbolic(rule, item, size, type, may_wrap);
            kind = size.size == INF_DYNAMIC ? SIZE_DYNAMIC : kind;
        }
        if (kind == SIZE_DYNAMIC || (kind == SIZE_SYMBOLIC && !is_from_sizes(rule, item)))
            kept_sources = ~CELLS_FROM_SIZE;
        sizes[i] = size;
    }
    const inf_term **items = term_items(rule, list->count);
    for (uint32_t i = 0; items && i < list->count; i++)
        items[i] = term_tracked(rule, sizes[i], list->items[i]->sources & kept_sources);
    return term_list(rule, items, list->count);
}
