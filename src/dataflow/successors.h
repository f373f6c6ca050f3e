/* successors.h - an op's declared edges and calls, applied to one op. */
#ifndef DATAFLOW_SUCCESSORS_H
#define DATAFLOW_SUCCESSORS_H

#include "facts/state.h"

/* An edge with more targets is wide. Its condition is not read: that takes a run for each target,
 * and each run may build a list of them all. */
enum { LIMIT_GUARDED_TARGETS = 256 };

/* Node 0 is the op's entry, node 1 + i its region i, and the last its exit. An edge to a successor
 * has the successor's index in `to`. */
struct region_successor {
    const struct edge *edge;
    uint32_t from, to;
    uint32_t position; /* of the target, in its member */
    bool is_block, is_wide;
    const struct forwarding *prepared; /* what it carries, if that is known already */
};

/* Sorted by `from`: those of node n are items[first[n] .. first[n + 1]). */
struct region_successors {
    struct region_successor *items;
    uint32_t *first;
    uint32_t count, exit;
};

/* Unless an edge is wide, the edges depend only on the op's kind, on how many regions and
 * successors it has, and on which regions are empty. */
bool op_region_successors(inf_module *module, struct arena *arena, const inf_op *op,
                          struct region_successors *successors);

/* The last op of the block, if control goes from there back to the op around it; otherwise NULL. */
const inf_op *region_exit(const inf_block *block);

/* A value that is passed on. Zero if nothing feeds that place; `user` is NULL for a value that is
 * no op's operand there, such as a block argument. */
struct forwarded_operand {
    inf_value value;
    uint32_t operand;
    const inf_op *user;
};

struct forwarding {
    struct forwarded_operand *operands;
    uint32_t count;
    inf_size condition;
    const struct outcome *outcome; /* of reading the condition, or NULL */
    bool is_cached;                /* so the forwarded operands follow from the op's key */
    bool is_overwritten;           /* the elements that the forwarded operands hold do not arrive */
};

/* What an edge carries. `terminator` ends the region that it leaves, and is NULL at the entry.
 * `dataflow` may be NULL, and a condition is then INF_DYNAMIC. The forwarded operands live in
 * `arena`. */
bool successor_forwarding(inf_module *module, struct dataflow_state *dataflow, struct arena *arena,
                          const inf_op *op, const struct region_successor *successor,
                          const inf_op *terminator, struct forwarding *forwarding);

/* The values that an edge feeds. */
struct destination {
    const inf_value *arguments; /* NULL for the op's results */
    inf_value first;
    uint32_t count;
};

struct destination successor_inputs(const inf_op *op, const struct region_successor *successor);

static inline inf_value destination_value(struct destination destination, uint32_t index)
{
    return destination.arguments ? destination.arguments[index] : destination.first + index;
}

/* For an op with a `calls` item: the reference, and what is passed. */
bool call_forwarding(inf_module *module, struct arena *arena, const inf_op *op,
                     const inf_attr **reference, struct forwarding *forwarding);

/* The `function_type` of an op that is OP_FUNCTION, or NULL if it has none. */
const inf_type *function_type(const inf_op *function);

#endif
