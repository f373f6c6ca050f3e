/* dominance.h - dominator trees of flow graphs, in near-linear time and without recursion. */
#ifndef IR_DOMINANCE_H
#define IR_DOMINANCE_H

#include "ir/ir.h"

#define NO_NODE UINT32_MAX

/* Node 0 is the entry. The edges of node n go to targets[first_edge[n] .. first_edge[n + 1]). */
struct graph {
    uint32_t node_count;
    const uint32_t *first_edge, *targets;
};

/* The arrays other than `preorder` are indexed by node, and hold NO_NODE for an unreachable one. */
struct dominator_tree {
    uint32_t reachable_count;
    uint32_t *parent;   /* NO_NODE for the entry too */
    uint32_t *rank;     /* in reverse postorder of the graph */
    uint32_t *preorder; /* of the tree, with siblings by rank: forward edges lead later in it */
    uint32_t *enter, *leave; /* a node's subtree is preorder[enter .. leave) */
};

/* The graph of a region's blocks, by their indices. Results live in the arena. */
bool region_graph(struct arena *arena, const inf_region *region, struct graph *graph);
bool dominator_tree_build(struct arena *arena, const struct graph *graph,
                          struct dominator_tree *tree);

/* Both nodes are reachable. A node dominates itself. */
static inline bool dominates(const struct dominator_tree *tree, uint32_t a, uint32_t b)
{
    return tree->enter[a] <= tree->enter[b] && tree->enter[b] < tree->leave[a];
}

#endif
