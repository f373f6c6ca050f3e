/* partial_type.c - taking a type apart for a rule, and putting it together again. */
#include "interpreter/partial_type.h"
#include "base/limits.h"
#include "interpreter/constraint.h"
#include "interpreter/interface.h"
#include "interpreter/primitives.h"
#include "interpreter/relation.h"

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
    abandon_recording(rule);
    if (rule->dataflow) {
        rule->unrepeatable = true;
        union map_value known =
            map_get(&rule->dataflow->environment->names, pointer_key(leaf.name));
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

/* A size as it is written, in the solver's terms. */
static struct tracked declare_size(inf_rule *rule, struct tracked written, struct range range)
{
    if (size_is_symbolic(written.size) && size_has_names(rule->context, written.size))
        written.size = size_substitute(rule->context, written.size, declare_name, rule);
    return written.size == INF_DYNAMIC ? rule_variable(rule, range) : written;
}

/* The sizes that a partial type is opened with. Without `sizes` they are all new. */
struct given_sizes {
    const inf_size *sizes;
    uint32_t first_slot;
};

static struct tracked given_size(struct given_sizes given, uint32_t index)
{
    return (struct tracked){given.sizes ? given.sizes[index] : INF_DYNAMIC,
                            given.first_slot ? given.first_slot + index : 0};
}

struct partial_type *partial_of_type(inf_rule *rule, const inf_type *type)
{
    struct partial_type *partial = type ? RULE_NEW(rule, struct partial_type, 1) : NULL;
    if (partial) {
        partial->position = NO_CELL;
        partial->written = type;
    }
    return partial;
}

struct partial_type *partial_of_fact(inf_rule *rule, const struct fact *fact)
{
    struct partial_type *partial =
        partial_of_type(rule, type_erase_symbols(rule->context, fact->type));
    if (partial)
        partial->fact = fact;
    return partial;
}

cell_set partial_cell(inf_rule *rule, const struct partial_type *partial, uint32_t index,
                      bool is_element)
{
    if (partial->holder && !is_element)
        return partial_cell(rule, partial->holder, partial->first_cell + index, true);
    if (partial->position == NO_CELL || rule->cell_count == LIMIT_CELLS || !rule->dataflow)
        return 0;
    rule->cells[rule->cell_count] = (struct cell){partial->position, (uint16_t)index, is_element};
    return (cell_set)1 << rule->cell_count++;
}

const char *partial_name(inf_rule *rule, const struct partial_type *partial)
{
    if (partial->position != NO_CELL && partial->position >= rule->op->operand_count) {
        if (rule->op->result_count == 1)
            return "the result";
        return rule_text(rule, "result %u", partial->position - rule->op->operand_count);
    }
    if (partial->holder)
        return rule_text(rule, "item %u of %s", partial->operand,
                         partial_name(rule, partial->holder));
    if (!partial->value)
        return "the expected type";
    struct writer text = {.heap = &rule->context->heap};
    value_write_name(rule->module, partial->value, &text);
    return rule_keep_text(rule, &text);
}

/* The upper bounds that a tensor's encoding gives, as a list; `none` if it gives none. */
static const inf_term *encoded_bounds(inf_rule *rule, const inf_type *type)
{
    const inf_attr *encoding = type->encoding;
    if (!attr_gives_bounds(encoding))
        return &none_term;
    const inf_term *bounds = call_getter(rule, inf_rule_attr(rule, encoding), "bounds");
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
static bool bound_named_sizes(inf_rule *rule, const struct partial_type *partial,
                              const inf_term *bounds)
{
    for (uint32_t i = 0; i < (uint32_t)partial->rank; i++) {
        struct range range = bounded_range(bounds, i);
        if (!size_is_symbolic(partial->base->sizes[i]) || range.high == INT64_MAX ||
            rule_equate(rule, partial->sizes[i], term_tracked(rule, rule_variable(rule, range), 0)))
            continue;
        return rule_forgive(rule) &&
               rule_fail(rule, E_DIM_CONFLICT, "dimension %u of %s is above its bound of %lld", i,
                         partial_name(rule, partial), (long long)range.high);
    }
    return true;
}

static bool open_sizes(inf_rule *rule, struct partial_type *partial, int32_t rank,
                       struct given_sizes given, const inf_term *bounds)
{
    partial->sizes = term_items(rule, (size_t)rank);
    partial->origins = RULE_NEW(rule, cell_set, (size_t)rank);
    if (!partial->sizes || !partial->origins)
        return false;
    for (uint32_t i = 0; i < (uint32_t)rank; i++) {
        struct tracked size = declare_size(rule, given_size(given, i), bounded_range(bounds, i));
        if (partial->fact)
            size = rule_compute(rule, primitive_resolve, size);
        cell_set sources = partial_cell(rule, partial, i, false) | CELLS_FROM_SIZE;
        partial->sizes[i] = term_cell(rule, size, sources, partial, i);
        if (!partial->sizes[i])
            return false;
    }
    partial->rank = rank;
    return true;
}

static bool open_layout(inf_rule *rule, struct partial_type *partial, struct given_sizes given)
{
    size_t count = (size_t)partial->rank + 1;
    const inf_term **layout = term_items(rule, count);
    for (uint32_t i = 0; layout && i < count; i++)
        layout[i] = term_tracked(rule, declare_size(rule, given_size(given, i), ANY_INTEGER),
                                 CELLS_FROM_SIZE);
    partial->layout = term_list(rule, layout, count) ? layout : NULL;
    return partial->layout;
}

/* A rule mostly looks at one member of a value, so each of those is opened only when it is used. */
static bool open_members(inf_rule *rule, struct partial_type *partial, const inf_type *tuple)
{
    const inf_type *written = partial->written;
    bool matches = written && written->kind == TYPE_TUPLE && written->count == tuple->count;
    if (!rule_spend(rule, tuple->count))
        return false;
    struct partial_type **members = RULE_NEW(rule, struct partial_type *, tuple->count);
    for (uint32_t i = 0; members && i < tuple->count; i++) {
        if (!(members[i] = RULE_NEW(rule, struct partial_type, 1)))
            return false;
        members[i]->position = NO_CELL;
        members[i]->base = tuple->members[i];
        members[i]->written = matches ? written->members[i] : NULL;
        if (!partial->value && !partial_open(rule, members[i]))
            return false;
    }
    return (partial->members = members);
}

static inf_size declare_nested_size(void *rule, inf_size size)
{
    return size == INF_DYNAMIC ? size : declare_size(rule, fixed(size), ANY_SIZE).size;
}

/* A name in the parameters of a dialect's type is one size. A `?` there may be many, as those of a
 * list's items are, and stays a `?`. */
static const inf_type *declare_nested_sizes(inf_rule *rule, const inf_type *type)
{
    const inf_type *element = type_element_or_self(type);
    if (element->kind != TYPE_DIALECT || !(element->contents & CONTAINS_SYMBOLIC))
        return type;
    element = type_map_sizes(rule->context, element, declare_nested_size, rule);
    return type_is_shaped(type) ? type_with_element(rule->context, type, element) : element;
}

static bool open_as(inf_rule *rule, struct partial_type *partial, const inf_type *type)
{
    partial->is_open = true;
    partial->rank = UNRANKED;
    partial->base = NULL;
    if (!type || type->kind == TYPE_UNKNOWN)
        return true;
    uint32_t slot = partial->fact && type == partial->fact->type ? partial->slots.fact
                    : type == partial->written                   ? partial->slots.written
                                                                 : 0;
    if (!(partial->base = type = declare_nested_sizes(rule, type)))
        return false;
    partial->bounds = partial->fact ? partial->fact->bounds : NULL;
    if (!type_is_shaped(type)) {
        partial->element = type;
        if (type->kind == TYPE_TUPLE && !open_members(rule, partial, type))
            return false;
        return type->kind == TYPE_OPAQUE ||
               open_sizes(rule, partial, 0, (struct given_sizes){0}, NULL);
    }
    partial->element = type->element->kind == TYPE_UNKNOWN ? NULL : type->element;
    if (type->rank == UNRANKED)
        return true;
    const inf_term *bounds = encoded_bounds(rule, type);
    if (!open_sizes(rule, partial, type->rank, (struct given_sizes){type->sizes, slot}, bounds))
        return false;
    if (bounds->kind == TERM_LIST) {
        partial->bounds = type->encoding;
        return partial->fact || bound_named_sizes(rule, partial, bounds);
    }
    bool is_strided = type->encoding && type->encoding->kind == ATTR_STRIDED &&
                      type->kind == TYPE_MEMREF && type->encoding->integer == type->rank;
    return !is_strided || open_layout(rule, partial,
                                      (struct given_sizes){strided_sizes(type->encoding),
                                                           slot ? slot + (uint32_t)type->rank : 0});
}

bool partial_open(inf_rule *rule, struct partial_type *partial)
{
    return partial->is_open || open_as(rule, partial,
                                       partial->fact   ? partial->fact->type
                                       : partial->base ? partial->base
                                                       : partial->written);
}

bool partial_reopen(inf_rule *rule, struct partial_type *partial, const inf_type *type)
{
    abandon_recording(rule);
    partial->changed = true;
    partial->element = NULL;
    return type && open_as(rule, partial, type);
}

struct partial_type *partial_of(inf_rule *rule, const inf_term *term)
{
    if (!term)
        return NULL;
    struct partial_type *partial = NULL;
    if (term->kind == TERM_VALUE || term->kind == TERM_TYPE)
        partial = term->partial;
    else if (term->attr && term->attr->type)
        partial = partial_of_type(rule, term->attr->type);
    else if (term_is_unknown(term))
        partial = partial_of_type(rule, type_unknown(rule->context));
    else
        rule_fail(rule, E_INVALID_OP, "%s has no type", term_text(rule, term));
    return partial && partial_open(rule, partial) ? partial : NULL;
}

/* It may have any strides, so its rank alone must not imply the identity. */
static bool is_unranked_memref(const inf_type *type)
{
    return type->kind == TYPE_MEMREF && type->rank == UNRANKED;
}

bool partial_set_rank(inf_rule *rule, struct partial_type *partial, int64_t rank)
{
    if (rank < 0)
        return rule_fail(rule, E_RANK_CONFLICT, "%s would have rank %lld",
                         partial_name(rule, partial), (long long)rank);
    if (rank > LIMIT_RANK || (partial->base && !type_is_shaped(partial->base)))
        return true;
    partial->changed = true;
    if (!open_sizes(rule, partial, (int32_t)rank, (struct given_sizes){0}, NULL))
        return false;
    return !partial->base || !is_unranked_memref(partial->base) ||
           open_layout(rule, partial, (struct given_sizes){0});
}

const inf_term *partial_layout(inf_rule *rule, const struct partial_type *partial)
{
    const inf_type *base = partial->base;
    if (!base || base->kind != TYPE_MEMREF || partial->rank == UNRANKED)
        return &none_term;
    size_t rank = (size_t)partial->rank;
    if (partial->layout)
        return term_list(rule, partial->layout, rank + 1);
    if (base->rank == UNRANKED || base->encoding)
        return &none_term;
    const inf_term **items = term_items(rule, rank + 1);
    if (!items)
        return NULL;
    items[rank] = &false_term;
    for (size_t i = rank; i--;)
        items[i] = i + 1 == rank ? &true_term
                                 : rule_operate(rule, EXPRESSION_MULTIPLY, items[i + 1],
                                                partial->sizes[i + 1]);
    return term_list(rule, items, rank + 1);
}

static inf_size *resolved_sizes(inf_rule *rule, const inf_term *const *terms, size_t count)
{
    inf_size *sizes = RULE_NEW(rule, inf_size, count);
    for (size_t i = 0; sizes && i < count; i++) {
        inf_size size = rule_read_size(rule, terms[i]);
        sizes[i] = size == INF_DYNAMIC ? terms[i]->size : size;
    }
    return sizes;
}

static inf_size resolve_nested_size(void *solver, inf_size size)
{
    inf_size resolved = solver_resolve(solver, size);
    return resolved == INF_DYNAMIC ? size : resolved;
}

static const inf_type *resolved_type(inf_rule *rule, const inf_type *element)
{
    return element->kind == TYPE_DIALECT && element->contents & CONTAINS_SYMBOLIC
               ? type_map_sizes(rule->context, element, resolve_nested_size, rule->solver)
               : element;
}

static inf_size *dynamic_sizes(inf_rule *rule, size_t count)
{
    inf_size *sizes = RULE_NEW(rule, inf_size, count);
    for (size_t i = 0; sizes && i < count; i++)
        sizes[i] = INF_DYNAMIC;
    return sizes;
}

static const inf_type *fill_container(inf_rule *rule, const struct partial_type *partial,
                                      const inf_type *container)
{
    inf_context *ctx = rule->context;
    size_t rank = partial->rank == UNRANKED ? 0 : (size_t)partial->rank;
    inf_type type = *container;
    bool may_be_any = (container->element && container->element->is_any) ||
                      (container->definition && container->definition->has_any_element);
    type.element = partial->element ? resolved_type(rule, partial->element)
                   : may_be_any     ? type_any(ctx)
                                    : type_unknown(ctx);
    type.rank = partial->rank;
    type.sizes = rank ? resolved_sizes(rule, partial->sizes, rank) : NULL;
    if (!type.element || (rank && !type.sizes))
        return NULL;

    if (partial->rank == UNRANKED) {
        type.encoding = NULL;
    } else if (partial->layout || is_unranked_memref(container)) {
        const inf_size *layout = partial->layout ? resolved_sizes(rule, partial->layout, rank + 1)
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
static bool constraint_admits(inf_rule *rule, const struct partial_type *partial,
                              const inf_type *type)
{
    const inf_term *term = inf_rule_type(rule, type_erase_symbols(rule->context, type));
    return term && (!partial->constraint ||
                    constraint_test_foreign(rule, partial->constraint, term) != VERDICT_NO);
}

/* Where only the shape and element are known, the constraint says what holds them. */
static const inf_type *choose_container(inf_rule *rule, const struct partial_type *partial)
{
    static const enum type_kind kinds[] = {TYPE_TENSOR, TYPE_VECTOR, TYPE_MEMREF};
    inf_context *ctx = rule->context;
    const inf_type *named = partial->constraint ? named_container(rule, partial->constraint) : NULL;
    if (named)
        return fill_container(rule, partial, named);
    bool may_be_scalar =
        partial->rank <= 0 &&
        (!partial->element ||
         (!type_is_shaped(partial->element) && constraint_admits(rule, partial, partial->element)));
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        inf_type container = {.kind = (uint8_t)kinds[i], .interfaces = TYPE_SHAPED};
        const inf_type *type = fill_container(rule, partial, &container);
        if (type && constraint_admits(rule, partial, type))
            return may_be_scalar ? type_unknown(ctx) : type;
    }
    return may_be_scalar && partial->element ? partial->element : type_unknown(ctx);
}

/* No vector has a size that is not a constant, so a value has no such type until all are known. */
static const inf_type *fill_shaped(inf_rule *rule, const struct partial_type *partial)
{
    const inf_type *type = partial->base ? fill_container(rule, partial, partial->base)
                                         : choose_container(rule, partial);
    bool is_unfinished =
        type && type->kind == TYPE_VECTOR && partial->value && !type_has_static_shape(type);
    return is_unfinished ? type_unknown(rule->context) : type;
}

static const inf_type *fill(inf_rule *rule, struct partial_type *partial);

static const inf_type *fill_tuple(inf_rule *rule, const struct partial_type *partial)
{
    uint32_t count = partial->base->count;
    const inf_type **members = RULE_NEW(rule, const inf_type *, count);
    if (!members || !rule_spend(rule, count) || !rule_descend(rule))
        return NULL;
    uint32_t filled = 0;
    while (filled < count && (members[filled] = fill(rule, partial->members[filled])))
        filled++;
    rule->depth--;
    return filled == count ? type_tuple(rule->context, members, count) : NULL;
}

static const inf_type *fill(inf_rule *rule, struct partial_type *partial)
{
    if (!partial || !partial_open(rule, partial))
        return NULL;
    if (!partial->base && !partial->element && partial->rank == UNRANKED)
        return partial->written && partial->written->is_any ? partial->written
                                                            : type_unknown(rule->context);
    if (!partial->base || type_is_shaped(partial->base))
        return fill_shaped(rule, partial);
    if (!partial->members)
        return partial->element ? resolved_type(rule, partial->element)
                                : type_unknown(rule->context);
    return fill_tuple(rule, partial);
}

const inf_type *partial_to_type(inf_rule *rule, struct partial_type *partial)
{
    const inf_type *type = fill(rule, partial);
    if (type && type->contents & CONTAINS_SYMBOLIC)
        abandon_recording(rule);
    return type;
}

const struct fact *partial_fact(inf_rule *rule, struct partial_type *partial)
{
    abandon_recording(rule);
    struct fact fact = {.type = partial_to_type(rule, partial)};
    if (!fact.type)
        return NULL;
    if (type_is_ranked(fact.type))
        fact.bounds = partial->bounds;
    fact.holding =
        partial->holding.kind || !partial->fact ? partial->holding : partial->fact->holding;
    if (partial->contents) {
        fact.count = partial->contents->count;
        fact.may_wrap = partial->may_wrap;
        if (!(fact.contents = resolved_sizes(rule, partial->contents->items, fact.count)))
            return NULL;
        for (uint32_t i = 0; i < fact.count; i++)
            fact.from_size |= (partial->contents->items[i]->sources & CELLS_FROM_SIZE) != 0;
    } else if (partial->fact) {
        fact.contents = partial->fact->contents;
        fact.count = partial->fact->count;
        fact.from_size = partial->fact->from_size;
        fact.may_wrap = partial->fact->may_wrap;
    }
    return fact_get(&rule->dataflow->facts, &fact);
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

const inf_type *partial_found_type(inf_rule *rule, struct partial_type *partial)
{
    const inf_type *found = fill(rule, partial);
    return found ? type_map_sizes(rule->context, found, written_size, rule) : NULL;
}

static const struct partial_type *partial_in(const inf_term *term)
{
    return term && (term->kind == TERM_TYPE || term->kind == TERM_VALUE) ? term->partial : NULL;
}

const inf_type *term_written_type(inf_rule *rule, const inf_term *term)
{
    if (rule->recorder && partial_in(term))
        pin_written_sizes(rule, term->partial);
    return term_written_outline(rule, term);
}

/* An outline says which of an op's own types are one, and no shaped type is a scalar. */
void pin_for_comparison(inf_rule *rule, const inf_term *a, const inf_term *b)
{
    const struct partial_type *pair[] = {partial_in(a), partial_in(b)};
    for (int i = 0; rule->recorder && pair[0] && pair[1] && i < 2; i++) {
        const struct partial_type *other = pair[1 - i];
        if (!other->slots.written && (!partial_is_given(other) || type_is_shaped(other->written)))
            pin_written_sizes(rule, pair[i]);
    }
}

const inf_type *term_written_outline(inf_rule *rule, const inf_term *term)
{
    if (!term)
        return NULL;
    if (term->kind == TERM_ELEMENT && term->partial->element)
        return term->partial->element;
    if (term_is_unknown(term))
        return type_unknown(rule->context);
    if (term->kind != TERM_TYPE && term->kind != TERM_VALUE)
        return term->attr ? term->attr->type : NULL;
    return partial_is_given(term->partial) ? term->partial->written
                                           : partial_found_type(rule, term->partial);
}
