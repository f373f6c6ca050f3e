/* order.c - sorting a graph's nodes.
 *
 * ONNX asks that they be in order, and they nearly always are. But runtimes take any order, so a
 * model that uses a name before its definition is read again, with each graph sorted.
 */
#include "base/limits.h"
#include "dialects/onnx/reader.h"

/* The node that gives a name. */
struct producer {
    struct span name;
    uint32_t node;
};

struct sorted_node {
    uint32_t next_need, end; /* among the sorter's `needs` */
    enum { UNSEEN, OPEN, PLACED } state;
};

struct node_sorter {
    struct model_reader *reader;
    struct arena arena;
    struct table producers;
    VECTOR(const struct producer *) needs;
    struct sorted_node *vertices;
};

static bool producer_matches(const void *item, const void *key)
{
    return span_equals(((const struct producer *)item)->name, *(const struct span *)key);
}

static const struct producer *find_producer(const struct node_sorter *sorter, struct span name)
{
    return name.length ? table_find(&sorter->producers, hash_bytes(name.start, name.length),
                                    producer_matches, &name)
                       : NULL;
}

static bool add_outputs(struct node_sorter *sorter, struct span node, uint32_t index)
{
    FOR_EACH_FIELD(field, sorter->reader->wire, node)
    {
        if (field.tag != NODE_OUTPUT || !field.bytes.length || find_producer(sorter, field.bytes))
            continue;
        struct producer producer = {field.bytes, index};
        void *kept = arena_copy(&sorter->arena, &producer, 1, sizeof producer);
        if (!kept || !table_insert(sorter->reader->heap, &sorter->producers,
                                   hash_bytes(field.bytes.start, field.bytes.length), kept))
            return false;
    }
    return true;
}

static bool add_need(struct node_sorter *sorter, struct span name)
{
    const struct producer *producer = find_producer(sorter, name);
    return !producer || VECTOR_PUSH(sorter->reader->heap, &sorter->needs, producer);
}

static bool add_needs(struct node_sorter *sorter, struct span node, uint32_t depth);

static bool add_graph_needs(struct node_sorter *sorter, struct span graph, uint32_t depth)
{
    struct wire *wire = sorter->reader->wire;
    FOR_EACH_FIELD(field, wire, graph)
    if ((field.tag == GRAPH_NODE && !add_needs(sorter, field.bytes, depth)) ||
        (field.tag == GRAPH_OUTPUT &&
         !add_need(sorter, find_field(wire, field.bytes, INFO_NAME).bytes)))
        return false;
    return true;
}

/* Graphs that are too deep are left for the reader to refuse. */
static bool add_needs(struct node_sorter *sorter, struct span node, uint32_t depth)
{
    struct wire *wire = sorter->reader->wire;
    FOR_EACH_FIELD(field, wire, node)
    {
        if (field.tag == NODE_INPUT && !add_need(sorter, field.bytes))
            return false;
        if (field.tag != NODE_ATTRIBUTE || depth >= LIMIT_REGION_NESTING)
            continue;
        FOR_EACH_FIELD(graph, wire, field.bytes)
        if ((graph.tag == ATTRIBUTE_GRAPH || graph.tag == ATTRIBUTE_GRAPHS) &&
            !add_graph_needs(sorter, graph.bytes, depth + 1))
            return false;
    }
    return true;
}

static bool find_needs(struct node_sorter *sorter, const field_list *nodes)
{
    for (uint32_t i = 0; i < nodes->count; i++)
        if (!add_outputs(sorter, nodes->items[i].bytes, i))
            return false;
    for (uint32_t i = 0; i < nodes->count; i++) {
        sorter->vertices[i].next_need = sorter->needs.count;
        if (!add_needs(sorter, nodes->items[i].bytes, sorter->reader->depth))
            return false;
        sorter->vertices[i].end = sorter->needs.count;
    }
    return true;
}

/* Depth first, so that nodes which are in order stay so. */
static bool place_nodes(struct node_sorter *sorter, const struct field *unsorted, field_list *nodes)
{
    uint32_t *stack = ARENA_ARRAY(&sorter->arena, uint32_t, nodes->count), placed = 0;
    for (uint32_t first = 0; stack && first < nodes->count; first++) {
        uint32_t height = sorter->vertices[first].state == UNSEEN;
        for (stack[0] = first; height;) {
            struct sorted_node *vertex = &sorter->vertices[stack[height - 1]];
            vertex->state = OPEN;
            if (vertex->next_need == vertex->end) {
                vertex->state = PLACED;
                nodes->items[placed++] = unsorted[stack[--height]];
                continue;
            }
            const struct producer *need = sorter->needs.items[vertex->next_need++];
            if (sorter->vertices[need->node].state == OPEN)
                return model_error(sorter->reader->model, unsorted[need->node].start, E_DOMINANCE,
                                   "the graph has a cycle: '%.*s' is computed from itself",
                                   SPAN_ARGUMENTS(need->name));
            if (sorter->vertices[need->node].state == UNSEEN)
                stack[height++] = need->node;
        }
    }
    return stack;
}

bool sort_nodes(struct model_reader *reader, field_list *nodes)
{
    if (!nodes->count)
        return true;
    struct node_sorter sorter = {.reader = reader, .arena.heap = reader->heap};
    const struct field *unsorted =
        arena_copy(&sorter.arena, nodes->items, nodes->count, sizeof *nodes->items);
    sorter.vertices = ARENA_ARRAY(&sorter.arena, struct sorted_node, nodes->count);
    bool is_sorted = unsorted && sorter.vertices && find_needs(&sorter, nodes) &&
                     place_nodes(&sorter, unsorted, nodes);
    VECTOR_RELEASE(reader->heap, &sorter.needs);
    table_release(reader->heap, &sorter.producers);
    arena_release(&sorter.arena);
    return is_sorted;
}
