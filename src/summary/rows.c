/* rows.c - finding the runs of layers that repeat. */
#include "summary/rows.h"

enum { PERIODS_TRIED = 64, LONGEST_PERIOD = 4096, LAYERS_COMPARED = 256 };

/* The children of one layer that are shown. */
struct siblings {
    const inf_layer **layers;
    uint64_t *keys;
    uint32_t *next_alike; /* zero if there is none */
};

struct repeat {
    uint32_t period, count;
};

static bool is_costly(const struct rows *rows, const inf_layer *layer)
{
    return !amount_is(layer->cost, rows->summary->formulas.zero);
}

/* A cost that is not known tells nothing apart, so its parts are compared, up to `*room` of them.
 */
static uint64_t key_of(const struct rows *rows, const inf_layer *layer, uint32_t *room)
{
    uint64_t key = hash_word(layer->cost.is_partial, hash_pointer(1, layer->cost.counted));
    for (const char *at = layer->name; *at; at++)
        if (layer->is_region || !strchr("0123456789_", *at))
            key = hash_word(key, (unsigned char)*at);
    for (uint32_t i = 0; i < layer->output_count; i++)
        key = hash_pointer(key, layer->outputs[i].type);
    for (uint32_t i = 0; layer->cost.is_partial && i < layer->child_count && *room; i++) {
        --*room;
        if (is_costly(rows, layer->children[i]))
            key = hash_word(key, key_of(rows, layer->children[i], room));
    }
    key = hash_pointer(hash_pointer(key, layer->runs.counted), variant_name(layer->op));
    return hash_pointer(key, layer->op->kind) | 1;
}

/* The one that starts at `first` and covers most. */
static struct repeat best_repeat(const struct siblings *siblings, uint32_t first, uint32_t end)
{
    struct repeat best = {1, 1};
    const uint64_t *keys = siblings->keys + first;
    uint32_t next = siblings->next_alike[first];
    for (uint32_t tried = 0; next && tried < PERIODS_TRIED; tried++) {
        struct repeat repeat = {next - first, 1};
        if (repeat.period > LONGEST_PERIOD || repeat.period > (end - first) / 2)
            break;
        while ((repeat.count + 1) * repeat.period <= end - first &&
               memcmp(keys, keys + (size_t)repeat.count * repeat.period,
                      repeat.period * sizeof *keys) == 0)
            repeat.count++;
        if (repeat.count > 1 && repeat.count * repeat.period > best.count * best.period)
            best = repeat;
        next = siblings->next_alike[next];
    }
    return best;
}

static bool add_row(struct rows *rows, struct row row)
{
    rows->is_cut |= rows->list.count == rows->most;
    return rows->is_cut || VECTOR_PUSH(rows->summary->heap, &rows->list, row);
}

static bool add_children(struct rows *rows, const inf_layer *parent, uint32_t depth,
                         struct row place);

static bool add_run(struct rows *rows, const struct siblings *siblings, uint32_t first,
                    uint32_t end, uint32_t depth, struct row place)
{
    bool is_added = true;
    while (is_added && first < end && !rows->is_cut) {
        struct repeat repeat = best_repeat(siblings, first, end);
        uint32_t after = first + repeat.count * repeat.period;
        struct row row = place, inner = {.level = place.level + 1, .bars = place.bars};
        row.is_heading = repeat.period > 1;
        row.layer = siblings->layers[row.is_heading ? after - 1 : first];
        row.repeats = repeat.count;
        if (row.is_heading && place.level < 64)
            inner.bars |= UINT64_C(1) << place.level;
        is_added =
            add_row(rows, row) &&
            (row.is_heading ? add_run(rows, siblings, first, first + repeat.period, depth, inner)
                            : add_children(rows, row.layer, depth - 1, inner));
        first = after;
    }
    return is_added;
}

static bool is_shown(const struct rows *rows, const inf_layer *layer)
{
    return rows->selection == SELECT_ALL || is_costly(rows, layer) ||
           (rows->selection == SELECT_NAMED && layer->is_grouped);
}

/* Whether its cost has several parts. If not, its children would only say the same again. */
static bool divides_cost(const struct rows *rows, const inf_layer *layer)
{
    while (layer && is_costly(rows, layer) && amount_is(layer->runs, rows->summary->formulas.one)) {
        const inf_layer *only = NULL;
        for (uint32_t i = 0; i < layer->child_count; i++) {
            if (!is_costly(rows, layer->children[i]))
                continue;
            if (only)
                return true;
            only = layer->children[i];
        }
        layer = only;
    }
    return layer && is_costly(rows, layer);
}

static bool add_children(struct rows *rows, const inf_layer *parent, uint32_t depth,
                         struct row place)
{
    if (rows->selection != SELECT_ALL && place.level && !divides_cost(rows, parent)) {
        rows->has_free |= parent->child_count != 0;
        return true;
    }
    if (!depth || !parent->child_count) {
        rows->has_more |= parent->child_count != 0;
        return true;
    }
    struct arena arena = {.heap = rows->summary->heap};
    struct siblings siblings = {ARENA_ARRAY(&arena, const inf_layer *, parent->child_count),
                                ARENA_ARRAY(&arena, uint64_t, parent->child_count),
                                ARENA_ARRAY(&arena, uint32_t, parent->child_count)};
    struct map latest = {0}; /* the position of each key, plus one */
    bool is_added = siblings.layers && siblings.keys && siblings.next_alike;
    uint32_t count = 0;
    for (uint32_t i = 0; is_added && i < parent->child_count; i++) {
        const inf_layer *layer = parent->children[i];
        rows->has_free |= !is_shown(rows, layer);
        if (!is_shown(rows, layer))
            continue;
        siblings.layers[count] = layer;
        siblings.keys[count] = key_of(rows, layer, &(uint32_t){LAYERS_COMPARED});
        union map_value *earlier = map_entry(arena.heap, &latest, siblings.keys[count]);
        if (!(is_added = earlier))
            break;
        if (earlier->number)
            siblings.next_alike[earlier->number - 1] = count;
        earlier->number = ++count;
    }
    map_release(arena.heap, &latest);
    is_added = is_added && add_run(rows, &siblings, 0, count, depth, place);
    arena_release(&arena);
    return is_added;
}

bool rows_make(struct rows *rows)
{
    return add_children(rows, rows->summary->model, rows->depth, (struct row){0});
}
