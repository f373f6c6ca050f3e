/* loops.h - the natural loops of a flow graph, and an order that keeps each one together.
 *
 * An edge to a node that dominates its source closes a loop, which that node heads. Two loops with
 * different headers are disjoint, or one lies inside the other. A cycle that can be entered at
 * several nodes is no loop.
 */
#ifndef IR_LOOPS_H
#define IR_LOOPS_H

#include "ir/dominance.h"

/* Where a node stands among the loops. */
struct nesting {
    uint32_t depth;      /* how many hold it, not counting one that it heads */
    bool is_irreducible; /* it is one of several entries of a cycle */
    bool is_header;

    /* Of the loop that it heads. */
    bool has_side_exit; /* an edge leaves it from another node than the header */
    bool has_gap;       /* a node outside it comes before `end` */
    uint32_t end;       /* in the tree's preorder, just past its last node */
};

struct loop_forest {
    struct nesting *nodes;
    uint32_t loop_count;
    bool has_cycle;
};

/* Also reorders the siblings in `tree`, so that those which stay in a loop come before those which
 * leave it. Forward edges still lead later in its preorder. Results live in the arena. */
bool loop_forest_build(struct arena *arena, const struct graph *graph, struct dominator_tree *tree,
                       struct loop_forest *forest);

#endif
