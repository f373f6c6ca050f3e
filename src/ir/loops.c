/* loops.c - Tarjan's loop nesting: inner loops first, each collapsed into its header. */
#include "ir/loops.h"

#include <stdlib.h>

/* The edges into a node are linked through these. */
struct incoming {
    uint32_t from, next;
};

struct loop_member {
    uint32_t first_incoming;
    uint32_t holder;         /* the header of the innermost loop round it, other than its own */
    uint32_t representative; /* toward the outermost header found so far */
    uint32_t loop_size;
    uint32_t offset, next_offset; /* of its subtree in its parent's, and of its next child's */
};

struct finder {
    const struct graph *graph;
    struct dominator_tree *tree;
    struct nesting *nodes;
    struct loop_member *members;
    struct incoming *incoming; /* by edge */
    uint32_t *stack;
};

static void classify_edges(const struct graph *graph, const struct dominator_tree *tree,
                           struct loop_forest *forest)
{
    for (uint32_t position = 0; position < tree->reachable_count; position++) {
        uint32_t from = tree->preorder[position];
        for (uint32_t edge = graph->first_edge[from]; edge < graph->first_edge[from + 1]; edge++) {
            uint32_t to = graph->targets[edge];
            if (tree->rank[to] > tree->rank[from])
                continue;
            struct nesting *target = &forest->nodes[to];
            bool closes_loop = dominates(tree, to, from);
            forest->has_cycle = true;
            forest->loop_count += closes_loop && !target->is_header;
            target->is_header |= closes_loop;
            target->is_irreducible |= !closes_loop;
        }
    }
}

static void link_incoming(struct finder *finder)
{
    const struct graph *graph = finder->graph;
    for (uint32_t node = 0; node < graph->node_count; node++)
        finder->members[node] = (struct loop_member){
            .first_incoming = NO_NODE, .holder = NO_NODE, .representative = node};
    for (uint32_t position = 0; position < finder->tree->reachable_count; position++) {
        uint32_t from = finder->tree->preorder[position];
        for (uint32_t edge = graph->first_edge[from]; edge < graph->first_edge[from + 1]; edge++) {
            struct loop_member *target = &finder->members[graph->targets[edge]];
            finder->incoming[edge] = (struct incoming){from, target->first_incoming};
            target->first_incoming = edge;
        }
    }
}

static uint32_t representative(struct loop_member *members, uint32_t node)
{
    while (members[node].representative != node) {
        members[node].representative = members[members[node].representative].representative;
        node = members[node].representative;
    }
    return node;
}

/* Goes backward from the header, along the edges that come from nodes which it dominates. */
static void collect_loop(struct finder *finder, uint32_t header)
{
    struct loop_member *members = finder->members;
    uint32_t count = 0;
    finder->stack[count++] = header;
    while (count) {
        for (uint32_t edge = members[finder->stack[--count]].first_incoming; edge != NO_NODE;
             edge = finder->incoming[edge].next) {
            uint32_t node = representative(members, finder->incoming[edge].from);
            if (node == header || !dominates(finder->tree, header, node))
                continue;
            members[node].holder = members[node].representative = header;
            finder->stack[count++] = node;
        }
    }
}

struct sibling {
    uint32_t depth, rank, node;
};

static int compare_siblings(const void *left, const void *right)
{
    const struct sibling *a = left, *b = right;
    if (a->depth != b->depth)
        return a->depth > b->depth ? -1 : 1;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

/* No edge leads into a loop but to its header, so none leads to a deeper sibling. */
static void reorder_tree(struct finder *finder, struct sibling *siblings)
{
    struct dominator_tree *tree = finder->tree;
    struct loop_member *members = finder->members;
    uint32_t count = tree->reachable_count - 1;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t node = tree->preorder[i + 1], holder = members[node].holder;
        finder->nodes[node].depth = holder == NO_NODE ? 0 : finder->nodes[holder].depth + 1;
        siblings[i] = (struct sibling){finder->nodes[node].depth, tree->rank[node], node};
    }
    qsort(siblings, count, sizeof *siblings, compare_siblings);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t node = siblings[i].node;
        struct loop_member *parent = &members[tree->parent[node]];
        members[node].offset = parent->next_offset;
        parent->next_offset += tree->leave[node] - tree->enter[node];
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t node = tree->preorder[i + 1];
        tree->enter[node] = tree->enter[tree->parent[node]] + 1 + members[node].offset;
        tree->leave[node] = tree->enter[node] + 1 + members[node].next_offset;
    }
    for (uint32_t i = 0; i < count; i++)
        tree->preorder[tree->enter[siblings[i].node]] = siblings[i].node;
}

/* The least depth that the node's edges lead to. An edge back to a header stays in its loop. */
static uint32_t least_depth_reached(const struct finder *finder, uint32_t from)
{
    const struct graph *graph = finder->graph;
    uint32_t least = UINT32_MAX;
    for (uint32_t edge = graph->first_edge[from]; edge < graph->first_edge[from + 1]; edge++) {
        uint32_t to = graph->targets[edge];
        uint32_t depth = finder->nodes[to].depth + dominates(finder->tree, to, from);
        least = depth < least ? depth : least;
    }
    return least;
}

/* Backward, so that a loop has heard from all its nodes before it tells the loop round it. */
static void measure_loops(struct finder *finder)
{
    uint32_t *reached = finder->stack; /* by header: the least depth that its body leads to */
    memset(reached, 0xff, finder->graph->node_count * sizeof *reached);
    for (uint32_t position = finder->tree->reachable_count; position--;) {
        uint32_t node = finder->tree->preorder[position];
        struct nesting *own = &finder->nodes[node];
        struct loop_member *member = &finder->members[node];
        own->end = own->end ? own->end : position + 1;
        own->has_gap = own->end - position > ++member->loop_size;
        own->has_side_exit = reached[node] <= own->depth;
        if (member->holder == NO_NODE)
            continue;
        struct nesting *holder = &finder->nodes[member->holder];
        uint32_t least = least_depth_reached(finder, node);
        least = reached[node] < least ? reached[node] : least;
        reached[member->holder] = least < reached[member->holder] ? least : reached[member->holder];
        holder->end = own->end > holder->end ? own->end : holder->end;
        finder->members[member->holder].loop_size += member->loop_size;
    }
}

bool loop_forest_build(struct arena *arena, const struct graph *graph, struct dominator_tree *tree,
                       struct loop_forest *forest)
{
    uint32_t count = graph->node_count;
    *forest = (struct loop_forest){.nodes = ARENA_ARRAY(arena, struct nesting, count)};
    if (!forest->nodes)
        return false;
    classify_edges(graph, tree, forest);
    if (!forest->loop_count)
        return true;

    struct arena mark = *arena;
    struct finder finder = {.graph = graph, .tree = tree, .nodes = forest->nodes};
    finder.members = ARENA_ARRAY(arena, struct loop_member, count);
    finder.incoming = ARENA_ARRAY(arena, struct incoming, graph->first_edge[count]);
    finder.stack = ARENA_ARRAY(arena, uint32_t, count);
    struct sibling *siblings = ARENA_ARRAY(arena, struct sibling, count);
    if (!finder.members || !finder.incoming || !finder.stack || !siblings)
        return false;
    link_incoming(&finder);
    for (uint32_t position = tree->reachable_count; position--;)
        if (forest->nodes[tree->preorder[position]].is_header)
            collect_loop(&finder, tree->preorder[position]);
    reorder_tree(&finder, siblings);
    measure_loops(&finder);
    arena_rewind(arena, &mark);
    return true;
}
