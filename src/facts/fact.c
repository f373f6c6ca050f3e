/* fact.c - uniquing facts, and mapping their sizes. */
#include "facts/fact.h"

static uint64_t fact_hash(const struct fact *fact)
{
    uint64_t hash =
        hash_pointer(hash_pointer(fact->from_size + 2U * fact->may_wrap, fact->type), fact->bounds);
    for (uint32_t i = 0; i < fact->count; i++)
        hash = hash_word(hash, (uint64_t)fact->contents[i]);
    if (!fact->holding.kind)
        return hash;
    hash = hash_word(hash_pointer(hash, fact->holding.constant), (uint64_t)fact->holding.length);
    for (uint32_t i = 0; i < fact->holding.count; i++)
        hash = hash_pointer(hash, fact->holding.items[i]);
    return hash;
}

static bool holdings_match(const struct holding *a, const struct holding *b)
{
    return a->kind == b->kind && a->count == b->count && a->constant == b->constant &&
           a->length == b->length &&
           (!a->count || memcmp(a->items, b->items, a->count * sizeof(const struct fact *)) == 0);
}

static bool fact_matches(const void *item, const void *key)
{
    const struct fact *a = item, *b = key;
    return a->type == b->type && a->bounds == b->bounds && a->count == b->count &&
           a->from_size == b->from_size && a->may_wrap == b->may_wrap &&
           !a->contents == !b->contents && holdings_match(&a->holding, &b->holding) &&
           (!a->count || memcmp(a->contents, b->contents, a->count * sizeof *a->contents) == 0);
}

struct newest {
    const inf_context *context;
    uint32_t variable;
};

static inf_size note_newest(void *user, inf_size size)
{
    struct newest *newest = user;
    uint32_t variable = size_is_symbolic(size) ? size_newest_variable(newest->context, size) : 0;
    newest->variable = variable > newest->variable ? variable : newest->variable;
    return size;
}

static uint32_t newest_variable(inf_context *ctx, const struct fact *fact)
{
    struct newest newest = {.context = ctx};
    if (fact->type->contents & CONTAINS_SYMBOLIC)
        type_map_sizes(ctx, fact->type, note_newest, &newest);
    for (uint32_t i = 0; i < fact->count; i++)
        note_newest(&newest, fact->contents[i]);
    note_newest(&newest, fact->holding.length);
    for (uint32_t i = 0; i < fact->holding.count; i++)
        if (fact->holding.items[i]->newest_variable > newest.variable)
            newest.variable = fact->holding.items[i]->newest_variable;
    return newest.variable;
}

const struct fact *fact_get(struct facts *facts, const struct fact *description)
{
    if (!description->type)
        return NULL;
    uint64_t hash = fact_hash(description);
    const struct fact *known = table_find(&facts->table, hash, fact_matches, description);
    if (known)
        return known;

    uint32_t weight = 0, depth = 0;
    for (uint32_t i = 0; i < description->holding.count; i++) {
        const struct fact *item = description->holding.items[i];
        weight += 1U + item->weight;
        depth = item->depth >= depth ? item->depth + 1U : depth;
    }
    if (weight > LIMIT_HELD_FACTS || depth > LIMIT_HELD_DEPTH)
        return fact_get(facts, &(struct fact){.type = description->type});

    struct heap *heap = &facts->context->heap;
    struct fact *fact = arena_copy(&facts->arena, description, 1, sizeof *fact);
    if (!fact || (!facts->list.count && !VECTOR_PUSH(heap, &facts->list, NULL)))
        return NULL;
    if (description->contents) {
        fact->contents = arena_copy(&facts->arena, fact->contents, fact->count, sizeof(inf_size));
        if (!fact->contents)
            return NULL;
    }
    if (fact->holding.count &&
        !(fact->holding.items = arena_copy(&facts->arena, fact->holding.items, fact->holding.count,
                                           sizeof(const struct fact *))))
        return NULL;
    fact->weight = (uint16_t)weight;
    fact->depth = (uint16_t)depth;
    fact->number = facts->list.count;
    fact->newest_variable = newest_variable(facts->context, fact);
    bool kept =
        VECTOR_PUSH(heap, &facts->list, fact) && table_insert(heap, &facts->table, hash, fact);
    return kept ? fact : NULL;
}

void facts_release(struct facts *facts)
{
    table_release(&facts->context->heap, &facts->table);
    VECTOR_RELEASE(&facts->context->heap, &facts->list);
    arena_release(&facts->arena);
}

const struct fact *fact_map_sizes(struct facts *facts, const struct fact *fact, size_mapper *map,
                                  void *user)
{
    struct fact mapped = *fact;
    inf_size contents[LIMIT_CONTENTS];
    mapped.type = type_map_sizes(facts->context, fact->type, map, user);
    for (uint32_t i = 0; i < fact->count; i++) {
        inf_size size = fact->contents[i];
        contents[i] = size_is_constant(size) ? size : map(user, size);
    }
    mapped.contents = fact->contents ? contents : NULL;
    if (!fact->holding.count)
        return fact_get(facts, &mapped);

    struct heap *heap = &facts->context->heap;
    const struct fact **items = heap_zeroed(heap, fact->holding.count, sizeof(const struct fact *));
    uint32_t count = 0;
    while (items && count < fact->holding.count &&
           (items[count] = fact_map_sizes(facts, fact->holding.items[count], map, user)))
        count++;
    mapped.holding.items = items;
    if (size_is_symbolic(mapped.holding.length))
        mapped.holding.length = map(user, mapped.holding.length);
    const struct fact *result = count == fact->holding.count ? fact_get(facts, &mapped) : NULL;
    heap_free(heap, items);
    return result;
}

/* A size whose resolved form is past the budget of an expression keeps the form that it has. */
static inf_size resolve_size(void *solver, inf_size size)
{
    inf_size resolved = solver_resolve(solver, size);
    return resolved == INF_DYNAMIC ? size : resolved;
}

const struct fact *fact_resolve(struct facts *facts, struct solver *solver, const struct fact *fact)
{
    return fact && fact->newest_variable ? fact_map_sizes(facts, fact, resolve_size, solver) : fact;
}

static uint32_t rank_of(const struct fact *fact)
{
    return type_is_ranked(fact->type) ? (uint32_t)fact->type->rank : 0;
}

uint32_t fact_cell_count(const struct fact *fact)
{
    uint32_t count = fact->count;
    for (uint32_t i = 0; i < fact->holding.count; i++)
        count += rank_of(fact->holding.items[i]);
    return count;
}

inf_size fact_cell(const struct fact *fact, uint32_t cell, uint32_t *item)
{
    for (uint32_t i = 0; i < fact->holding.count; cell -= rank_of(fact->holding.items[i++])) {
        if (cell >= rank_of(fact->holding.items[i]))
            continue;
        if (item)
            *item = i;
        return fact->holding.items[i]->type->sizes[cell];
    }
    return cell < fact->count ? fact->contents[cell] : INF_DYNAMIC;
}

bool fact_is_constant(const struct fact *fact)
{
    for (uint32_t i = 0; i < fact->count; i++)
        if (!size_is_constant(fact->contents[i]))
            return false;
    return fact->contents;
}
