/* dominance.c - Lengauer and Tarjan's dominators, with path compression and explicit stacks. */
#include "ir/dominance.h"

/* Counts the block's edges, and writes their ends unless `targets` is NULL. */
static uint32_t list_successors(const inf_block *block, uint32_t *targets)
{
    uint32_t count = 0;
    for (uint32_t i = 0; block->last && i < block->last->successor_count; i++) {
        const inf_block *successor = op_successors(block->last)[i];
        if (successor->parent != block->parent)
            continue;
        if (targets)
            targets[count] = successor->index;
        count++;
    }
    return count;
}

bool region_graph(struct arena *arena, const inf_region *region, struct graph *graph)
{
    uint32_t count = region->last ? region->last->index + 1 : 0;
    uint32_t *first_edge = ARENA_ARRAY(arena, uint32_t, (size_t)count + 1);
    if (!first_edge)
        return false;
    FOR_EACH_BLOCK (block, region)
        first_edge[block->index + 1] = first_edge[block->index] + list_successors(block, NULL);
    uint32_t *targets = ARENA_ARRAY(arena, uint32_t, first_edge[count]);
    if (!targets)
        return false;
    FOR_EACH_BLOCK (block, region)
        list_successors(block, targets + first_edge[block->index]);
    *graph = (struct graph){count, first_edge, targets};
    return true;
}

/* A reachable node. Vertices are numbered as the depth-first search meets them, and refer to each
 * other by those numbers. */
struct vertex {
    uint32_t node, parent;
    uint32_t next_edge;
    uint32_t first_predecessor; /* its incoming edges, linked through `struct predecessor` */
    uint32_t semidominator, dominator;
    uint32_t ancestor, lowest;       /* in the forest; the least semidominator on the way there */
    uint32_t bucket, next_in_bucket; /* the vertices that it semidominates */
};

struct predecessor {
    uint32_t from, next;
};

struct depth_first_search {
    const struct graph *graph;
    struct vertex *vertices;
    struct predecessor *predecessors; /* by edge */
    uint32_t *numbers;                /* by node */
    uint32_t *postorder, *path;
    uint32_t count;
};

static uint32_t *node_array(struct arena *arena, uint32_t count)
{
    uint32_t *array = ARENA_ARRAY(arena, uint32_t, count);
    for (uint32_t i = 0; array && i < count; i++)
        array[i] = NO_NODE;
    return array;
}

static uint32_t discover(struct depth_first_search *search, uint32_t node, uint32_t parent)
{
    uint32_t number = search->numbers[node] = search->count++;
    search->vertices[number] = (struct vertex){.node = node,
                                               .parent = parent,
                                               .next_edge = search->graph->first_edge[node],
                                               .first_predecessor = NO_NODE,
                                               .semidominator = number,
                                               .dominator = NO_NODE,
                                               .ancestor = NO_NODE,
                                               .lowest = number,
                                               .bucket = NO_NODE};
    return number;
}

static void search_depth_first(struct depth_first_search *search)
{
    uint32_t finished = 0;
    for (uint32_t current = discover(search, 0, NO_NODE); current != NO_NODE;) {
        struct vertex *vertex = &search->vertices[current];
        if (vertex->next_edge == search->graph->first_edge[vertex->node + 1]) {
            search->postorder[finished++] = vertex->node;
            current = vertex->parent;
            continue;
        }
        uint32_t from = current, edge = vertex->next_edge++, node = search->graph->targets[edge];
        if (search->numbers[node] == NO_NODE)
            current = discover(search, node, from);
        struct vertex *target = &search->vertices[search->numbers[node]];
        search->predecessors[edge] = (struct predecessor){from, target->first_predecessor};
        target->first_predecessor = edge;
    }
}

/* The vertex with the least semidominator on the way from `start` to its root in the forest. */
static uint32_t evaluate(struct depth_first_search *search, uint32_t start)
{
    struct vertex *vertices = search->vertices;
    if (vertices[start].ancestor == NO_NODE)
        return start;
    uint32_t length = 0;
    for (uint32_t at = start; vertices[vertices[at].ancestor].ancestor != NO_NODE;
         at = vertices[at].ancestor)
        search->path[length++] = at;
    while (length) {
        struct vertex *vertex = &vertices[search->path[--length]];
        const struct vertex *above = &vertices[vertex->ancestor];
        if (vertices[above->lowest].semidominator < vertices[vertex->lowest].semidominator)
            vertex->lowest = above->lowest;
        vertex->ancestor = above->ancestor;
    }
    return vertices[start].lowest;
}

static void find_dominators(struct depth_first_search *search)
{
    struct vertex *vertices = search->vertices;
    for (uint32_t i = search->count - 1; i > 0; i--) {
        struct vertex *vertex = &vertices[i], *parent = &vertices[vertex->parent];
        for (uint32_t edge = vertex->first_predecessor; edge != NO_NODE;
             edge = search->predecessors[edge].next) {
            uint32_t candidate =
                vertices[evaluate(search, search->predecessors[edge].from)].semidominator;
            if (candidate < vertex->semidominator)
                vertex->semidominator = candidate;
        }
        vertex->next_in_bucket = vertices[vertex->semidominator].bucket;
        vertices[vertex->semidominator].bucket = i;
        vertex->ancestor = vertex->parent;
        for (; parent->bucket != NO_NODE;
             parent->bucket = vertices[parent->bucket].next_in_bucket) {
            struct vertex *waiting = &vertices[parent->bucket];
            uint32_t lowest = evaluate(search, parent->bucket);
            waiting->dominator =
                vertices[lowest].semidominator < waiting->semidominator ? lowest : vertex->parent;
        }
    }
    for (uint32_t i = 1; i < search->count; i++)
        if (vertices[i].dominator != vertices[i].semidominator)
            vertices[i].dominator = vertices[vertices[i].dominator].dominator;
}

/* A node follows its dominator in postorder's reverse, so two sweeps size and place the subtrees.
 */
static void lay_out(const struct depth_first_search *search, struct dominator_tree *tree)
{
    uint32_t count = tree->reachable_count = search->count, *sizes = search->numbers;
    for (uint32_t i = 0; i < count; i++) {
        const struct vertex *vertex = &search->vertices[i];
        sizes[vertex->node] = 1;
        if (i > 0)
            tree->parent[vertex->node] = search->vertices[vertex->dominator].node;
    }
    for (uint32_t i = 0; i + 1 < count; i++)
        sizes[tree->parent[search->postorder[i]]] += sizes[search->postorder[i]];
    for (uint32_t rank = 0; rank < count; rank++) {
        uint32_t node = search->postorder[count - 1 - rank], position = 0;
        if (rank > 0) {
            position = tree->leave[tree->parent[node]];
            tree->leave[tree->parent[node]] += sizes[node];
        }
        tree->rank[node] = rank;
        tree->preorder[position] = node;
        tree->enter[node] = position;
        tree->leave[node] = position + 1;
    }
}

bool dominator_tree_build(struct arena *arena, const struct graph *graph,
                          struct dominator_tree *tree)
{
    uint32_t count = graph->node_count;
    *tree = (struct dominator_tree){0};
    uint32_t **arrays[] = {&tree->parent, &tree->rank, &tree->preorder, &tree->enter, &tree->leave};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        if (!(*arrays[i] = node_array(arena, count)))
            return false;
    if (!count)
        return true;

    struct arena mark = *arena;
    struct depth_first_search search = {.graph = graph};
    search.vertices = ARENA_ARRAY(arena, struct vertex, count);
    search.predecessors = ARENA_ARRAY(arena, struct predecessor, graph->first_edge[count]);
    search.numbers = node_array(arena, count);
    search.postorder = node_array(arena, count);
    search.path = node_array(arena, count);
    if (!search.vertices || !search.predecessors || !search.numbers || !search.postorder ||
        !search.path)
        return false;
    search_depth_first(&search);
    find_dominators(&search);
    lay_out(&search, tree);
    arena_rewind(arena, &mark);
    return true;
}
