/* slot.c - taking a type apart for a rule, and putting it together again. */
#include "base/limits.h"
#include "rule/rule.h"

/* While verifying, a name has one variable for one run. */
struct named_size {
    const struct name *name;
    inf_size variable;
    struct named_size *next;
};

static inf_size declare_name(void *user, struct size_leaf leaf)
{
    inf_rule *rule = user;
    if (!leaf.name)
        return leaf.size;
    if (rule->solving) {
        rule->unrepeatable = true;
        union map_value known = map_get(&rule->solving->scene->names, pointer_key(leaf.name));
        return known.number ? (inf_size)known.number : solver_variable(rule->solver, ANY_SIZE);
    }
    for (const struct named_size *known = rule->names; known; known = known->next)
        if (known->name == leaf.name)
            return known->variable;
    struct named_size *added = RULE_NEW(rule, struct named_size, 1);
    if (!added)
        return INF_DYNAMIC;
    *added = (struct named_size){leaf.name, solver_variable(rule->solver, ANY_SIZE), rule->names};
    rule->names = added;
    return added->variable;
}

inf_size rule_declare_size(inf_rule *rule, inf_size written, struct range range)
{
    if (size_is_symbolic(written))
        written = size_substitute(rule->context, written, declare_name, rule);
    return written == INF_DYNAMIC ? solver_variable(rule->solver, range) : written;
}

struct slot *slot_of_type(inf_rule *rule, const inf_type *type)
{
    struct slot *slot = type ? RULE_NEW(rule, struct slot, 1) : NULL;
    if (slot) {
        slot->position = NO_CELL;
        slot->written = type;
    }
    return slot;
}

struct slot *slot_of_fact(inf_rule *rule, const struct fact *fact)
{
    struct slot *slot = slot_of_type(rule, type_erase_symbols(rule->context, fact->type));
    if (slot)
        slot->fact = fact;
    return slot;
}

cell_set slot_cell(inf_rule *rule, const struct slot *slot, uint32_t index, bool is_element)
{
    if (slot->position == NO_CELL || rule->cell_count == LIMIT_CELLS || !rule->solving)
        return 0;
    rule->cells[rule->cell_count] = (struct cell){slot->position, (uint16_t)index, is_element};
    return (cell_set)1 << rule->cell_count++;
}

const char *slot_name(inf_rule *rule, const struct slot *slot)
{
    if (slot->position != NO_CELL && slot->position >= rule->op->operand_count) {
        if (rule->op->result_count == 1)
            return "the result";
        return rule_text(rule, "result %u", slot->position - rule->op->operand_count);
    }
    if (!slot->value)
        return "the expected type";
    struct writer text = {.heap = &rule->context->heap};
    value_write_name(rule->module, slot->value, &text);
    return rule_keep_text(rule, &text);
}

/* The upper bounds that a tensor's encoding gives, as a list; `none` if it gives none. */
static const inf_term *encoded_bounds(inf_rule *rule, const inf_type *type)
{
    const inf_attr *encoding = type->encoding;
    if (!attr_gives_bounds(encoding))
        return &none_term;
    const inf_term *bounds = ask(rule, inf_rule_attr(rule, encoding), "bounds");
    if (!bounds)
        rule_forgive(rule);
    return bounds ? bounds : &none_term;
}

static struct range bounded_range(const inf_term *bounds, uint32_t dimension)
{
    struct range range = ANY_SIZE;
    bool is_bounded = inf_term_integer(inf_term_item(bounds, dimension), &range.high);
    return is_bounded && range.high >= 0 ? range : ANY_SIZE;
}

/* A bound holds for a size with names as it does for the `?` that `refine` writes in its place. */
static bool bound_named_sizes(inf_rule *rule, const struct slot *slot, const inf_term *bounds)
{
    for (uint32_t i = 0; i < (uint32_t)slot->rank; i++) {
        struct range range = bounded_range(bounds, i);
        if (!size_is_symbolic(slot->base->sizes[i]) || range.high == INT64_MAX ||
            rule_equate(rule, slot->sizes[i],
                        term_size(rule, solver_variable(rule->solver, range), 0)))
            continue;
        return rule_forgive(rule) &&
               rule_fail(rule, E_DIM_CONFLICT, "dimension %u of %s is above its bound of %lld", i,
                         slot_name(rule, slot), (long long)range.high);
    }
    return true;
}

/* `written` is NULL for sizes that are all new. */
static bool open_sizes(inf_rule *rule, struct slot *slot, int32_t rank, const inf_size *written,
                       const inf_term *bounds)
{
    slot->sizes = term_items(rule, (size_t)rank);
    slot->origins = RULE_NEW(rule, cell_set, (size_t)rank);
    if (!slot->sizes || !slot->origins)
        return false;
    for (uint32_t i = 0; i < (uint32_t)rank; i++) {
        inf_size size =
            rule_declare_size(rule, written ? written[i] : INF_DYNAMIC, bounded_range(bounds, i));
        if (slot->fact && size_is_symbolic(size))
            size = solver_resolve(rule->solver, size);
        cell_set sources = slot_cell(rule, slot, i, false) | CELLS_FROM_SIZE;
        slot->sizes[i] = term_new(rule, (inf_term){TERM_SIZE, .count = i, .sources = sources,
                                                   .owner = slot, .size = size});
        if (!slot->sizes[i])
            return false;
    }
    slot->rank = rank;
    return true;
}

/* `written` is NULL for strides and an offset that are all new. */
static bool open_layout(inf_rule *rule, struct slot *slot, const inf_size *written)
{
    size_t count = (size_t)slot->rank + 1;
    const inf_term **layout = term_items(rule, count);
    for (size_t i = 0; layout && i < count; i++) {
        inf_size entry = rule_declare_size(rule, written ? written[i] : INF_DYNAMIC, ANY_INTEGER);
        layout[i] = term_size(rule, entry, CELLS_FROM_SIZE);
    }
    slot->layout = term_list(rule, layout, count) ? layout : NULL;
    return slot->layout;
}

/* A rule mostly looks at one member of a value, so each of those is opened only when it is used. */
static bool open_members(inf_rule *rule, struct slot *slot, const inf_type *tuple)
{
    const inf_type *written = slot->written;
    bool matches = written && written->kind == TYPE_TUPLE && written->count == tuple->count;
    if (!rule_spend(rule, tuple->count))
        return false;
    struct slot **members = RULE_NEW(rule, struct slot *, tuple->count);
    for (uint32_t i = 0; members && i < tuple->count; i++) {
        if (!(members[i] = RULE_NEW(rule, struct slot, 1)))
            return false;
        members[i]->position = NO_CELL;
        members[i]->base = tuple->members[i];
        members[i]->written = matches ? written->members[i] : NULL;
        if (!slot->value && !slot_open(rule, members[i]))
            return false;
    }
    return (slot->members = members);
}

bool slot_open(inf_rule *rule, struct slot *slot)
{
    if (slot->is_open)
        return true;
    slot->is_open = true;
    slot->rank = UNRANKED;
    const inf_type *type = slot->fact ? slot->fact->type : slot->base ? slot->base : slot->written;
    slot->base = NULL;
    if (!type || type->kind == TYPE_UNKNOWN)
        return true;
    slot->base = type;
    slot->bounds = slot->fact ? slot->fact->bounds : NULL;
    if (!type_is_shaped(type)) {
        slot->element = type;
        if (type->kind == TYPE_TUPLE && !open_members(rule, slot, type))
            return false;
        return type->kind == TYPE_OPAQUE || open_sizes(rule, slot, 0, NULL, NULL);
    }
    slot->element = type->element->kind == TYPE_UNKNOWN ? NULL : type->element;
    if (type->rank == UNRANKED)
        return true;
    const inf_term *bounds = encoded_bounds(rule, type);
    if (!open_sizes(rule, slot, type->rank, type->sizes, bounds))
        return false;
    if (bounds->kind == TERM_LIST) {
        slot->bounds = type->encoding;
        return slot->fact || bound_named_sizes(rule, slot, bounds);
    }
    bool is_strided = type->encoding && type->encoding->kind == ATTR_STRIDED &&
                      type->kind == TYPE_MEMREF && type->encoding->integer == type->rank;
    return !is_strided || open_layout(rule, slot, strided_sizes(type->encoding));
}

struct slot *slot_of(inf_rule *rule, const inf_term *term)
{
    if (!term)
        return NULL;
    struct slot *slot = NULL;
    if (term->kind == TERM_VALUE || term->kind == TERM_TYPE)
        slot = term->slot;
    else if (term->attr && term->attr->type)
        slot = slot_of_type(rule, term->attr->type);
    else if (term_is_unknown(term))
        slot = slot_of_type(rule, type_unknown(rule->context));
    else
        rule_fail(rule, E_INVALID_OP, "%s has no type", term_text(rule, term));
    return slot && slot_open(rule, slot) ? slot : NULL;
}

/* It may have any strides, so its rank alone must not imply the identity. */
static bool is_unranked_memref(const inf_type *type)
{
    return type->kind == TYPE_MEMREF && type->rank == UNRANKED;
}

bool slot_set_rank(inf_rule *rule, struct slot *slot, int64_t rank)
{
    if (rank < 0)
        return rule_fail(rule, E_RANK_CONFLICT, "%s would have rank %lld", slot_name(rule, slot),
                         (long long)rank);
    if (rank > LIMIT_RANK || (slot->base && !type_is_shaped(slot->base)))
        return true;
    slot->changed = true;
    if (!open_sizes(rule, slot, (int32_t)rank, NULL, NULL))
        return false;
    return !slot->base || !is_unranked_memref(slot->base) || open_layout(rule, slot, NULL);
}

const inf_term *slot_layout(inf_rule *rule, const struct slot *slot)
{
    const inf_type *base = slot->base;
    if (!base || base->kind != TYPE_MEMREF || slot->rank == UNRANKED)
        return &none_term;
    size_t rank = (size_t)slot->rank;
    if (slot->layout)
        return term_list(rule, slot->layout, rank + 1);
    if (base->rank == UNRANKED || base->encoding)
        return &none_term;
    const inf_term **items = term_items(rule, rank + 1);
    if (!items)
        return NULL;
    items[rank] = &false_term;
    for (size_t i = rank; i--;)
        items[i] = i + 1 == rank
                       ? &true_term
                       : rule_operate(rule, EXPRESSION_MULTIPLY, items[i + 1], slot->sizes[i + 1]);
    return term_list(rule, items, rank + 1);
}

static inf_size *resolved_sizes(inf_rule *rule, const inf_term *const *terms, size_t count)
{
    inf_size *sizes = RULE_NEW(rule, inf_size, count);
    for (size_t i = 0; sizes && i < count; i++) {
        inf_size size = terms[i]->size;
        sizes[i] = size_is_symbolic(size) ? solver_resolve(rule->solver, size) : size;
        sizes[i] = sizes[i] == INF_DYNAMIC ? size : sizes[i];
    }
    return sizes;
}

static inf_size *dynamic_sizes(inf_rule *rule, size_t count)
{
    inf_size *sizes = RULE_NEW(rule, inf_size, count);
    for (size_t i = 0; sizes && i < count; i++)
        sizes[i] = INF_DYNAMIC;
    return sizes;
}

static const inf_type *fill_container(inf_rule *rule, const struct slot *slot,
                                      const inf_type *container)
{
    inf_context *ctx = rule->context;
    size_t rank = slot->rank == UNRANKED ? 0 : (size_t)slot->rank;
    inf_type type = *container;
    type.element = slot->element ? slot->element : type_unknown(ctx);
    type.rank = slot->rank;
    type.sizes = rank ? resolved_sizes(rule, slot->sizes, rank) : NULL;
    if (!type.element || (rank && !type.sizes))
        return NULL;

    if (slot->rank == UNRANKED) {
        type.encoding = NULL;
    } else if (slot->layout || is_unranked_memref(container)) {
        const inf_size *layout = slot->layout ? resolved_sizes(rule, slot->layout, rank + 1)
                                              : dynamic_sizes(rule, rank + 1);
        type.encoding = layout ? attr_strided(ctx, layout, (uint32_t)rank, layout[rank]) : NULL;
        if (!type.encoding)
            return NULL;
    }
    return type_get(ctx, &type);
}

/* A shaped type of a dialect that the constraint names and that has no other parameters. */
static const inf_type *named_container(inf_rule *rule, const struct constraint *constraint)
{
    const struct definition *definition = constraint_sole_type(constraint);
    if (!definition || definition->kind.shape_parameter == NO_PARAMETER ||
        definition->member_count != 2)
        return NULL;
    const inf_attr *parameters[2] = {NULL, NULL};
    return type_get(rule->context,
                    &(inf_type){.kind = TYPE_DIALECT,
                                .interfaces = TYPE_SHAPED,
                                .rank = UNRANKED,
                                .element = type_unknown(rule->context),
                                .definition = &definition->kind,
                                .parameters = attr_array(rule->context, parameters, 2)});
}

/* The op's names are kept from the constraint, which might otherwise ask for this very type. */
static bool constraint_admits(inf_rule *rule, const struct slot *slot, const inf_type *type)
{
    const inf_term *term = inf_rule_type(rule, type_erase_symbols(rule->context, type));
    return term && (!slot->constraint ||
                    constraint_test_foreign(rule, slot->constraint, term) != VERDICT_NO);
}

/* Where only the shape and element are known, the constraint says what holds them. */
static const inf_type *choose_container(inf_rule *rule, const struct slot *slot)
{
    static const enum type_kind kinds[] = {TYPE_TENSOR, TYPE_VECTOR, TYPE_MEMREF};
    inf_context *ctx = rule->context;
    const inf_type *named = slot->constraint ? named_container(rule, slot->constraint) : NULL;
    if (named)
        return fill_container(rule, slot, named);
    bool may_be_scalar =
        slot->rank <= 0 && (!slot->element || (!type_is_shaped(slot->element) &&
                                               constraint_admits(rule, slot, slot->element)));
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        inf_type container = {.kind = (uint8_t)kinds[i], .interfaces = TYPE_SHAPED};
        const inf_type *type = fill_container(rule, slot, &container);
        if (type && constraint_admits(rule, slot, type))
            return may_be_scalar ? type_unknown(ctx) : type;
    }
    return may_be_scalar && slot->element ? slot->element : type_unknown(ctx);
}

/* No vector has a size that is not a constant, so a value has no such type until all are known. */
static const inf_type *fill_shaped(inf_rule *rule, const struct slot *slot)
{
    const inf_type *type =
        slot->base ? fill_container(rule, slot, slot->base) : choose_container(rule, slot);
    bool is_unfinished =
        type && type->kind == TYPE_VECTOR && slot->value && !type_has_static_shape(type);
    return is_unfinished ? type_unknown(rule->context) : type;
}

static const inf_type *fill_tuple(inf_rule *rule, const struct slot *slot)
{
    uint32_t count = slot->base->count;
    const inf_type **members = RULE_NEW(rule, const inf_type *, count);
    if (!members || !rule_spend(rule, count) || !rule_descend(rule))
        return NULL;
    uint32_t filled = 0;
    while (filled < count && (members[filled] = slot_type(rule, slot->members[filled])))
        filled++;
    rule->depth--;
    return filled == count ? type_tuple(rule->context, members, count) : NULL;
}

const inf_type *slot_type(inf_rule *rule, struct slot *slot)
{
    if (!slot || !slot_open(rule, slot))
        return NULL;
    if (!slot->base && !slot->element && slot->rank == UNRANKED)
        return type_unknown(rule->context);
    if (!slot->base || type_is_shaped(slot->base))
        return fill_shaped(rule, slot);
    if (!slot->members)
        return slot->element ? slot->element : type_unknown(rule->context);
    return fill_tuple(rule, slot);
}

const struct fact *slot_fact(inf_rule *rule, struct slot *slot)
{
    struct fact fact = {.type = slot_type(rule, slot)};
    if (!fact.type)
        return NULL;
    if (type_is_ranked(fact.type))
        fact.bounds = slot->bounds;
    if (slot->contents) {
        fact.count = slot->contents->count;
        fact.may_wrap = slot->may_wrap;
        if (!(fact.contents = resolved_sizes(rule, slot->contents->items, fact.count)))
            return NULL;
        for (uint32_t i = 0; i < fact.count; i++)
            fact.from_size |= (slot->contents->items[i]->sources & CELLS_FROM_SIZE) != 0;
    } else if (slot->fact) {
        fact.contents = slot->fact->contents;
        fact.count = slot->fact->count;
        fact.from_size = slot->fact->from_size;
        fact.may_wrap = slot->fact->may_wrap;
    }
    return fact_get(&rule->solving->facts, &fact);
}

/* The name that a size was written with, or else `?`. */
static inf_size written_size(void *user, inf_size size)
{
    inf_rule *rule = user;
    for (const struct named_size *named = rule->names; named; named = named->next)
        if (solver_resolve(rule->solver, named->variable) == size)
            return size_named(rule->context, named->name);
    return INF_DYNAMIC;
}

const inf_type *slot_found_type(inf_rule *rule, struct slot *slot)
{
    const inf_type *found = slot_type(rule, slot);
    return found ? type_map_sizes(rule->context, found, written_size, rule) : NULL;
}

const inf_type *term_written_type(inf_rule *rule, const inf_term *term)
{
    if (!term)
        return NULL;
    if (term->kind == TERM_ELEMENT && term->slot->element)
        return term->slot->element;
    if (term_is_unknown(term))
        return type_unknown(rule->context);
    if (term->kind != TERM_TYPE && term->kind != TERM_VALUE)
        return term->attr ? term->attr->type : NULL;
    return slot_is_given(term->slot) ? term->slot->written : slot_found_type(rule, term->slot);
}
