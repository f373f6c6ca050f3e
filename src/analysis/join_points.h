/* join_points.h - where edges meet.
 *
 * Each edge leaves its facts at the join point of its target. When the target's turn comes they are
 * joined: a size that they agree on stays, and any other becomes a new variable, the same one
 * wherever the same sizes meet.
 *
 * A loop's header starts out as its first trip has it. An edge back to it that brings something
 * else marks those sizes as varying, and the loop is walked again.
 */
#ifndef ANALYSIS_JOIN_POINTS_H
#define ANALYSIS_JOIN_POINTS_H

#include "analysis/walk.h"

struct incoming_edge {
    const struct fact **facts; /* NULL for a place that the edge does not feed */
    const struct forwarded_operand *operands;
    const inf_op *op;
    inf_size condition;
    enum reach reach;
    const struct incoming_edge *previous;
};

struct join_point {
    struct arena *arena;
    uint32_t count;
    const struct incoming_edge *latest;
};

/* The current facts of what an edge carries, in `arena`. A NULL `forwarding` feeds nothing. */
struct incoming_edge *incoming_edge_create(struct walker *walker, struct arena *arena,
                                           const inf_op *op, const struct forwarding *forwarding,
                                           uint32_t count);
bool join_point_add(struct walker *walker, struct join_point *join_point,
                    struct incoming_edge *incoming);

/* The join of the edges that are best reached, as one incoming edge, in the scope that is open now.
 * Its `previous` is set if there were several. */
struct incoming_edge *join_point_merge(struct walker *walker, const struct join_point *join_point);

/* What a loop's header has been found to need. It is kept by the call context, so that a loop
 * inside another does not start afresh on each trip of the outer one. */
struct loop {
    struct carried *carried;
    const struct fact **header;
    uint32_t count;
    uint32_t variables; /* those above this stand for a size on any one trip */
    bool has_changed;   /* on this trip */
    bool is_stable;     /* its last trip brought nothing new */
    bool was_repeated;
};

struct loop *loop_of(struct walker *walker, const void *header, uint32_t count);

/* Replaces the facts of the first trip with those that hold on every trip so far seen. */
bool loop_enter(struct walker *walker, struct loop *loop, const struct fact **facts);

/* Sets `*changed` if the edge back brings what the header does not allow for. */
bool loop_return(struct walker *walker, struct loop *loop, const struct incoming_edge *incoming,
                 bool *changed);

/* Takes `first` as the facts of the first trip, of which no size that has a variable above
 * `variables` may be counted on. */
bool loop_seed(struct walker *walker, struct loop *loop, const struct fact **first,
               uint32_t variables);

/* Keeps only the declared types, which every edge fits. */
void loop_abandon(struct loop *loop);

#endif
