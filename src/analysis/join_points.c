/* join_points.c - joining facts where edges meet, and widening them round loops. */
#include "analysis/join_points.h"

#include "base/limits.h"
#include "dataflow/transfer.h"
#include "facts/sequences.h"
#include "types/lattice.h"

struct zipper {
    struct walker *walker;
    size_pairing *pair;
    void *user;
};

static bool is_strided(const inf_type *type)
{
    return type->kind == TYPE_MEMREF && type->encoding && type->encoding->kind == ATTR_STRIDED &&
           type->encoding->integer == type->rank;
}

/* The type that two of different outlines have in common, or NULL. */
static const inf_type *common_type(inf_context *ctx, const inf_type *a, const inf_type *b)
{
    a = type_erase_symbols(ctx, a);
    b = type_erase_symbols(ctx, b);
    return a && b ? type_join(ctx, a, b) : NULL;
}

static bool has_own_sizes(const inf_type *type)
{
    return type_is_ranked(type) && type->rank && type->kind != TYPE_VECTOR;
}

static inf_size take_other(void *user, inf_size own, inf_size other, bool is_extent)
{
    (void)user;
    (void)own;
    (void)is_extent;
    return other;
}

/* Whether two types differ in their sizes at most. */
static bool have_one_outline(inf_context *ctx, const inf_type *a, const inf_type *b)
{
    if (a == b)
        return true;
    if (a->kind == TYPE_TUPLE && b->kind == TYPE_TUPLE && a->count == b->count) {
        for (uint32_t i = 0; i < a->count; i++)
            if (!have_one_outline(ctx, a->members[i], b->members[i]))
                return false;
        return true;
    }
    if (has_own_sizes(a) && a->kind == b->kind && a->rank == b->rank && a->element == b->element &&
        a->memory_space == b->memory_space && a->definition == b->definition &&
        a->parameters == b->parameters)
        return a->encoding == b->encoding || (is_strided(a) && is_strided(b));
    /* The sizes in a dialect type's parameters may differ where its lattice lets them. */
    return type_element_or_self(a)->kind == TYPE_DIALECT &&
           type_zip_sizes(ctx, a, b, take_other, NULL) == b && common_type(ctx, a, b);
}

/* The types have one outline. */
static const inf_type *zip_types(const struct zipper *zipper, const inf_type *a, const inf_type *b)
{
    return type_zip_sizes(zipper->walker->context, a, b, zipper->pair, zipper->user);
}

/* The facts have one outline. Contents are kept only where both have as many. */
static const struct fact *zip_facts(const struct zipper *zipper, const struct fact *a,
                                    const struct fact *b, struct holding holding)
{
    inf_size contents[LIMIT_CONTENTS];
    struct fact fact = {.type = zip_types(zipper, a->type, b->type),
                        .bounds = a->bounds ? a->bounds : b->bounds,
                        .holding = holding};
    if (a->contents && b->contents && a->count == b->count) {
        for (uint32_t i = 0; i < a->count; i++)
            contents[i] = zipper->pair(zipper->user, a->contents[i], b->contents[i], false);
        fact.contents = contents;
        fact.count = a->count;
        fact.may_wrap = a->may_wrap || b->may_wrap;
        fact.from_size = !fact.may_wrap && (a->from_size ? b->from_size || fact_is_constant(b)
                                                         : b->from_size && fact_is_constant(a));
    }
    return fact_get(&zipper->walker->dataflow->facts, &fact);
}

/* Bounds are facts about the sizes, and no part of the outline. */
static const struct fact *without_encoded_bounds(struct walker *walker, const struct fact *fact)
{
    if (!fact || !fact->bounds || !fact->type->encoding)
        return fact;
    struct fact plain = *fact;
    plain.type = type_with_encoding(walker->context, fact->type, NULL);
    return fact_get(&walker->dataflow->facts, &plain);
}

struct incoming_edge *incoming_edge_create(struct walker *walker, struct arena *arena,
                                           const inf_op *op, const struct forwarding *forwarding,
                                           uint32_t count)
{
    struct incoming_edge *incoming = ARENA_NEW(arena, struct incoming_edge);
    if (!incoming || !(incoming->facts = ARENA_ARRAY(arena, const struct fact *, count)))
        return NULL;
    incoming->op = op;
    incoming->condition = forwarding ? forwarding->condition : INF_DYNAMIC;
    incoming->reach = incoming->condition == false ? REACH_NEVER : walker->reach;
    if (!forwarding || forwarding->count != count)
        return incoming;
    incoming->operands = forwarding->operands;
    for (uint32_t i = 0; i < count; i++) {
        inf_value value = forwarding->operands[i].value;
        if (!value)
            continue;
        const struct fact *fact = without_encoded_bounds(walker, current_fact(walker, value));
        if (fact && forwarding->is_overwritten)
            fact = fact_get(&walker->dataflow->facts, &(struct fact){.type = fact->type});
        if (!(incoming->facts[i] = fact))
            return NULL;
    }
    return incoming;
}

/* Spells a size as the other edge does, if here the two are equal. */
static inf_size align_size(void *solver, inf_size own, inf_size other, bool is_extent)
{
    (void)is_extent;
    return own != INF_DYNAMIC && size_is_symbolic(other) && solver_resolve(solver, other) == own
               ? other
               : own;
}

bool join_point_add(struct walker *walker, struct join_point *join_point,
                    struct incoming_edge *incoming)
{
    if (!incoming)
        return false;
    const struct incoming_edge *previous = join_point->latest;
    struct zipper zipper = {walker, align_size, walker->dataflow->solver};
    for (uint32_t i = 0; previous && i < join_point->count; i++) {
        const struct fact *own = incoming->facts[i], *other = previous->facts[i];
        if (own && other && own != other && other->newest_variable && own->count == other->count &&
            have_one_outline(walker->context, own->type, other->type) &&
            !(incoming->facts[i] = zip_facts(&zipper, own, other, own->holding)))
            return false;
    }
    incoming->previous = previous;
    join_point->latest = incoming;
    return true;
}

/* Gives each pair of sizes one number, exactly: by way of a number for each size. */
struct pairs {
    struct walker *walker;
    struct map sizes, values;
};

static union map_value *pair_entry(struct pairs *pairs, inf_size a, inf_size b)
{
    uint64_t key = 0;
    for (int i = 0; i < 2; i++) {
        union map_value *number = map_entry(pairs->walker->heap, &pairs->sizes,
                                            (uint64_t)(i ? b : a) ^ (UINT64_C(1) << 63));
        if (!number)
            return NULL;
        number->number = number->number ? number->number : pairs->sizes.count;
        key = key << 32 | number->number;
    }
    return map_entry(pairs->walker->heap, &pairs->values, key);
}

static void pairs_release(struct pairs *pairs)
{
    map_release(pairs->walker->heap, &pairs->sizes);
    map_release(pairs->walker->heap, &pairs->values);
}

static inf_size join_sizes(void *user, inf_size a, inf_size b, bool is_extent)
{
    struct pairs *pairs = user;
    if (a == b || a == INF_DYNAMIC || b == INF_DYNAMIC)
        return a == b ? a : INF_DYNAMIC;
    struct solver *solver = pairs->walker->dataflow->solver;
    union map_value *entry = pair_entry(pairs, a, b);
    if (entry && !entry->number) {
        struct range x = solver_range(solver, a), y = solver_range(solver, b);
        struct range hull = {x.low < y.low ? x.low : y.low, x.high > y.high ? x.high : y.high};
        hull.low = is_extent && hull.low < 0 && hull.high >= 0 ? 0 : hull.low;
        entry->number = (uint64_t)solver_variable(solver, hull);
    }
    return entry ? (inf_size)entry->number : INF_DYNAMIC;
}

static const struct fact *join_facts(struct pairs *pairs, const struct fact *a,
                                     const struct fact *b);

/* Two lists of one length are joined item by item, and any others become a sequence. The items live
 * in `arena`. */
static struct holding join_holdings(struct pairs *pairs, struct arena *arena, const struct fact *a,
                                    const struct fact *b)
{
    struct holding joined = a->holding, anything = {HOLDS_ANYTHING};
    if (!holds_items(a) || !holds_items(b))
        return joined.kind == b->holding.kind && joined.constant == b->holding.constant ? joined
                                                                                        : anything;
    const struct fact **items = ARENA_ARRAY(arena, const struct fact *, joined.count + 1);
    if (!(joined.items = items))
        return anything;
    if (joined.kind == HOLDS_LIST && b->holding.kind == HOLDS_LIST &&
        joined.count == b->holding.count) {
        for (uint32_t i = 0; i < joined.count; i++)
            if (!(items[i] = join_facts(pairs, a->holding.items[i], b->holding.items[i])))
                return anything;
        return joined;
    }
    struct facts *facts = &pairs->walker->dataflow->facts;
    if (!widen_item(facts, items, a->holding.items, a->holding.count) ||
        !widen_item(facts, items, b->holding.items, b->holding.count))
        return anything;
    inf_size length = join_sizes(pairs, held_length(a), held_length(b), true);
    return (struct holding){HOLDS_SEQUENCE, 1, items, .length = length};
}

/* NULL also where the two have nothing in common. */
static const struct fact *join_facts(struct pairs *pairs, const struct fact *a,
                                     const struct fact *b)
{
    struct walker *walker = pairs->walker;
    if (!a || !b || a == b)
        return a == b ? a : NULL;
    if (have_one_outline(walker->context, a->type, b->type)) {
        struct arena arena = {.heap = walker->heap};
        const struct fact *joined = zip_facts(&(struct zipper){walker, join_sizes, pairs}, a, b,
                                              join_holdings(pairs, &arena, a, b));
        arena_release(&arena);
        return joined;
    }
    const inf_type *common = common_type(walker->context, a->type, b->type);
    return common ? dataflow_declare(walker->dataflow, common) : NULL;
}

/* A variable of a closed scope stood for a size on any trip through it. What leaves that scope gets
 * a new one, so that later facts do not reach back in. */
static inf_size reopen_variable(void *user, struct size_leaf leaf)
{
    struct pairs *pairs = user;
    if (leaf.name || !variable_is_closed(pairs->walker, leaf.variable))
        return leaf.size;
    struct solver *solver = pairs->walker->dataflow->solver;
    union map_value *entry = pair_entry(pairs, leaf.size, leaf.size);
    if (entry && !entry->number)
        entry->number = (uint64_t)solver_variable(solver, solver_range(solver, leaf.size));
    return entry ? (inf_size)entry->number : INF_DYNAMIC;
}

static inf_size reopen_size(void *user, inf_size size)
{
    struct pairs *pairs = user;
    return size_is_symbolic(size)
               ? size_substitute(pairs->walker->context, size, reopen_variable, pairs)
               : size;
}

static bool reopen(struct pairs *pairs, struct incoming_edge *joined, uint32_t count)
{
    struct walker *walker = pairs->walker;
    joined->condition = reopen_size(pairs, joined->condition);
    for (uint32_t i = 0; walker->closed.count && i < count; i++) {
        const struct fact *fact = joined->facts[i];
        if (fact && fact->newest_variable >= walker->closed.items[0].first &&
            !(joined->facts[i] =
                  fact_map_sizes(&walker->dataflow->facts, fact, reopen_size, pairs)))
            return false;
    }
    return true;
}

struct incoming_edge *join_point_merge(struct walker *walker, const struct join_point *join_point)
{
    struct incoming_edge *joined =
        incoming_edge_create(walker, join_point->arena, NULL, NULL, join_point->count);
    if (!joined)
        return NULL;
    joined->reach = REACH_NEVER;
    for (const struct incoming_edge *each = join_point->latest; each; each = each->previous)
        joined->reach = each->reach > joined->reach ? each->reach : joined->reach;

    struct pairs pairs = {.walker = walker};
    for (const struct incoming_edge *each = join_point->latest; each; each = each->previous) {
        if (each->reach != joined->reach)
            continue;
        for (uint32_t i = 0; i < join_point->count; i++)
            joined->facts[i] =
                joined->op ? join_facts(&pairs, joined->facts[i], each->facts[i]) : each->facts[i];
        joined->condition = joined->op ? INF_DYNAMIC : each->condition;
        joined->previous = joined->op ? each : NULL;
        joined->operands = each->operands;
        joined->op = each->op;
    }
    bool reopened = reopen(&pairs, joined, join_point->count);
    pairs_release(&pairs);
    return reopened && !walker->heap->exhausted ? joined : NULL;
}

/* What has been seen to vary in one value that a loop carries. */
struct carried {
    const inf_type *classes; /* 0 for a size that stays; sizes of one class vary together */
    const inf_type *general; /* in place of that, where the outline itself varies */
    bool is_free;            /* only the declared type holds */
    bool contents_vary;
    const struct fact *item; /* where they do: one that fits the items of every trip, or NULL */
};

struct loop *loop_of(struct walker *walker, const void *header, uint32_t count)
{
    union map_value *entry =
        map_entry(walker->heap, &walker->call_context->loops, pointer_key(header));
    if (!entry || entry->pointer)
        return entry ? entry->pointer : NULL;
    struct loop *loop = ARENA_NEW(&walker->analysis->arena, struct loop);
    if (!loop || !(loop->carried = ARENA_ARRAY(&walker->analysis->arena, struct carried, count)) ||
        !(loop->header = ARENA_ARRAY(&walker->analysis->arena, const struct fact *, count)))
        return NULL;
    loop->count = count;
    return entry->pointer = loop;
}

static inf_size generalize_size(void *user, inf_size first, inf_size class, bool is_extent)
{
    struct pairs *pairs = user;
    if (!class)
        return first;
    union map_value *entry = first == INF_DYNAMIC ? NULL : pair_entry(pairs, first, class);
    if (entry && !entry->number)
        entry->number = (uint64_t)solver_variable(pairs->walker->dataflow->solver,
                                                  is_extent ? ANY_SIZE : ANY_INTEGER);
    return entry ? (inf_size)entry->number : INF_DYNAMIC;
}

static const struct fact *generalize(struct pairs *pairs, struct carried *carried,
                                     const struct fact *first)
{
    struct walker *walker = pairs->walker;
    if (!first || carried->is_free)
        return NULL;
    if (carried->general ||
        (carried->classes && !have_one_outline(walker->context, first->type, carried->classes))) {
        carried->general = common_type(walker->context, first->type,
                                       carried->general ? carried->general : first->type);
        carried->is_free = !carried->general || carried->classes;
        return carried->is_free ? NULL : dataflow_declare(walker->dataflow, carried->general);
    }
    struct fact fact = carried->contents_vary
                           ? (struct fact){.type = first->type, .bounds = first->bounds}
                           : *first;
    struct facts *facts = &walker->dataflow->facts;
    if (carried->item && holds_items(first) &&
        widen_item(facts, &carried->item, first->holding.items, first->holding.count)) {
        walker->carried_items++;
        fact.holding =
            (struct holding){HOLDS_SEQUENCE, 1, &carried->item,
                             .length = solver_variable(walker->dataflow->solver, ANY_SIZE)};
    }
    if (carried->classes)
        fact.type = zip_types(&(struct zipper){walker, generalize_size, pairs}, first->type,
                              carried->classes);
    return fact_get(facts, &fact);
}

bool loop_enter(struct walker *walker, struct loop *loop, const struct fact **facts)
{
    struct pairs pairs = {.walker = walker};
    loop->has_changed = false;
    loop->variables = solver_mark(walker->dataflow->solver).variables;
    for (uint32_t i = 0; i < loop->count; i++)
        loop->header[i] = facts[i] = generalize(&pairs, &loop->carried[i], facts[i]);
    pairs_release(&pairs);
    return !walker->heap->exhausted;
}

struct comparison {
    struct pairs classes;
    struct map brought; /* for each of the header's own variables, a class that the edge gives it */
    const struct loop *loop;
    bool changed;
};

static bool stays(const struct walker *walker, inf_size header, inf_size next)
{
    return header == INF_DYNAMIC ||
           (next != INF_DYNAMIC && solver_resolve(walker->dataflow->solver, header) == next);
}

static inf_size classify_size(void *user, inf_size header, inf_size next, bool is_extent)
{
    struct comparison *comparison = user;
    struct walker *walker = comparison->classes.walker;
    (void)is_extent;
    bool is_own = size_is_symbolic(header) &&
                  size_newest_variable(walker->context, header) > comparison->loop->variables;
    if (!is_own && stays(walker, header, next))
        return 0;

    /* Two sizes that nobody knows are not thereby equal. */
    union map_value *class =
        pair_entry(&comparison->classes, header,
                   next == INF_DYNAMIC ? -(inf_size)comparison->classes.values.count - 1 : next);
    union map_value *brought =
        class ? map_entry(walker->heap, &comparison->brought, (uint64_t)header | !header) : NULL;
    if (!brought)
        return 0;
    class->number = class->number ? class->number : comparison->classes.values.count;
    comparison->changed |= !is_own || (brought->number && brought->number != class->number);
    brought->number = class->number;
    return (inf_size) class->number;
}

static bool contents_stay(const struct walker *walker, const struct fact *header,
                          const struct fact *next)
{
    if (!header->contents || !next->contents || header->count != next->count)
        return !header->contents;
    for (uint32_t i = 0; i < header->count; i++)
        if (!stays(walker, header->contents[i], next->contents[i]))
            return false;
    return true;
}

/* A size that belongs to one trip is no size of the items that other trips have added. */
static inf_size forget_own_size(void *user, inf_size size)
{
    const struct comparison *comparison = user;
    return size_newest_variable(comparison->classes.walker->context, size) >
                   comparison->loop->variables
               ? INF_DYNAMIC
               : size;
}

/* What a header holds is widened to a sequence, then to ever vaguer items, and last to anything. */
static void compare_holdings(struct comparison *comparison, struct carried *carried,
                             const struct fact *header, const struct fact *next)
{
    struct dataflow_state *dataflow = comparison->classes.walker->dataflow;
    struct facts *facts = &dataflow->facts;
    header = fact_resolve(facts, dataflow->solver, header);
    if (!header || !header->holding.kind)
        return;
    struct fact same = *header;
    same.holding = next->holding;
    if (fact_get(facts, &same) == header)
        return;
    const struct fact *item = NULL;
    bool has_item = holds_items(header) && holds_items(next) &&
                    widen_item(facts, &item, header->holding.items, header->holding.count) &&
                    widen_item(facts, &item, next->holding.items, next->holding.count);
    item = has_item ? fact_map_sizes(facts, item, forget_own_size, comparison) : NULL;
    comparison->changed |= !carried->contents_vary || !item || item != header->holding.items[0];
    carried->contents_vary = true;
    carried->item = item;
    comparison->classes.walker->carried_items++;
}

static void compare_carried(struct comparison *comparison, struct carried *carried,
                            const struct fact *header, const struct fact *next)
{
    struct walker *walker = comparison->classes.walker;
    if (next && !carried->general && have_one_outline(walker->context, header->type, next->type)) {
        carried->classes = zip_types(&(struct zipper){walker, classify_size, comparison},
                                     header->type, next->type);
        if (!contents_stay(walker, header, next))
            comparison->changed = carried->contents_vary = true;
        compare_holdings(comparison, carried, header, next);
        return;
    }
    const inf_type *general = next ? common_type(walker->context, header->type, next->type) : NULL;
    comparison->changed |= !general || general != carried->general;
    *carried = (struct carried){.general = general, .is_free = !general};
}

bool loop_return(struct walker *walker, struct loop *loop, const struct incoming_edge *incoming,
                 bool *changed)
{
    if (!incoming || incoming->reach != REACH_MAYBE || loop->has_changed)
        return incoming;
    struct comparison comparison = {.classes.walker = walker, .loop = loop};
    for (uint32_t i = 0; i < loop->count; i++)
        if (loop->header[i])
            compare_carried(&comparison, &loop->carried[i], loop->header[i], incoming->facts[i]);
    *changed |= loop->has_changed = comparison.changed;
    pairs_release(&comparison.classes);
    map_release(walker->heap, &comparison.brought);
    return !walker->heap->exhausted;
}

struct seeding {
    const inf_context *context;
    uint32_t variables;
    inf_size classes;
};

static inf_size seed_size(void *user, inf_size size, inf_size same, bool is_extent)
{
    struct seeding *seeding = user;
    (void)same;
    (void)is_extent;
    bool varies =
        size_is_symbolic(size) && size_newest_variable(seeding->context, size) > seeding->variables;
    return varies ? ++seeding->classes : 0;
}

bool loop_seed(struct walker *walker, struct loop *loop, const struct fact **first,
               uint32_t variables)
{
    struct seeding seeding = {walker->context, variables, 0};
    for (uint32_t i = 0; i < loop->count; i++) {
        if (!first[i] || first[i]->newest_variable <= variables)
            continue;
        loop->carried[i].contents_vary = true;
        loop->carried[i].classes = zip_types(&(struct zipper){walker, seed_size, &seeding},
                                             first[i]->type, first[i]->type);
    }
    return !walker->heap->exhausted;
}

void loop_abandon(struct loop *loop)
{
    for (uint32_t i = 0; i < loop->count; i++)
        loop->carried[i].is_free = true;
}
