/* junction.h - where edges meet.
 *
 * Each edge leaves its facts at the junction of its target. When the target's turn comes they are
 * joined: a size that they agree on stays, and any other becomes a new variable, the same one
 * wherever the same sizes meet.
 *
 * A loop's header starts out as its first trip has it. An edge back to it that brings something
 * else marks those sizes as varying, and the loop is walked again.
 */
#ifndef INFER_JUNCTION_H
#define INFER_JUNCTION_H

#include "infer/walk.h"

struct arrival {
    const struct fact **facts; /* NULL for a place that the edge does not feed */
    const struct feed *feeds;
    const inf_op *op;
    inf_size condition;
    enum reach reach;
    const struct arrival *previous;
};

struct junction {
    struct arena *arena;
    uint32_t count;
    const struct arrival *latest;
};

/* The current facts of what an edge carries, in `arena`. A NULL `transfer` feeds nothing. */
struct arrival *arrival_create(inf_analysis *analysis, struct arena *arena, const inf_op *op,
                               const struct transfer *transfer, uint32_t count);
bool junction_add(inf_analysis *analysis, struct junction *junction, struct arrival *arrival);

/* The join of the edges that are best reached, as one arrival, in the scope that is open now. Its
 * `previous` is set if there were several. */
struct arrival *junction_join(inf_analysis *analysis, const struct junction *junction);

/* What a loop's header has been found to need. It is kept by the frame, so that a loop inside
 * another does not start afresh on each trip of the outer one. */
struct loop {
    struct carried *carried;
    const struct fact **header;
    uint32_t count;
    uint32_t variables; /* those above this stand for a size on any one trip */
    bool has_changed;   /* on this trip */
    bool is_stable;     /* its last trip brought nothing new */
    bool was_repeated;
};

struct loop *loop_of(inf_analysis *analysis, const void *header, uint32_t count);

/* Replaces the facts of the first trip with those that hold on every trip so far seen. */
bool loop_enter(inf_analysis *analysis, struct loop *loop, const struct fact **facts);

/* Sets `*changed` if the edge back brings what the header does not allow for. */
bool loop_return(inf_analysis *analysis, struct loop *loop, const struct arrival *arrival,
                 bool *changed);

/* Takes `first` as the facts of the first trip, of which no size that has a variable above
 * `variables` may be counted on. */
bool loop_seed(inf_analysis *analysis, struct loop *loop, const struct fact **first,
               uint32_t variables);

/* Keeps only the declared types, which every edge fits. */
void loop_abandon(struct loop *loop);

#endif
