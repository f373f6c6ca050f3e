/* routes.h - an op's declared edges and calls, applied to one op. */
#ifndef RULE_ROUTES_H
#define RULE_ROUTES_H

#include "rule/solving.h"

/* An edge with more targets is wide. Its condition is not read: that takes a run for each target,
 * and each run may build a list of them all. */
enum { LIMIT_GUARDED_TARGETS = 256 };

/* Node 0 is the op's entry, node 1 + i its region i, and the last its exit. A route to a successor
 * has the successor's index in `to`. */
struct route {
    const struct edge *edge;
    uint32_t from, to;
    uint32_t position; /* of the target, in its member */
    bool to_successor, is_wide;
    const struct transfer *prepared; /* what it carries, if that is known already */
};

/* Sorted by `from`: those of node n are items[first[n] .. first[n + 1]). */
struct routes {
    struct route *items;
    uint32_t *first;
    uint32_t count, exit;
};

/* Unless an edge is wide, the routes depend only on the op's kind, on how many regions and
 * successors it has, and on which regions are empty. */
bool op_routes(inf_module *module, struct arena *arena, const inf_op *op, struct routes *routes);

/* The last op of the block, if control goes from there back to the op around it; otherwise NULL. */
const inf_op *region_exit(const inf_block *block);

/* A value that is passed on. Zero if nothing feeds that place; `user` is NULL for a value that is
 * no op's operand there, such as a block argument. */
struct feed {
    inf_value value;
    uint32_t operand;
    const inf_op *user;
};

struct transfer {
    struct feed *feeds;
    uint32_t count;
    inf_size condition;
    const struct outcome *outcome; /* of reading the condition, or NULL */
    bool is_recalled;              /* so the feeds follow from the op's key */
    bool is_overwritten;           /* the elements that the feeds hold do not arrive */
};

/* What a route carries. `terminator` ends the region that it leaves, and is NULL at the entry.
 * `solving` may be NULL, and a condition is then INF_DYNAMIC. The feeds live in `arena`. */
bool route_follow(inf_module *module, struct solving *solving, struct arena *arena,
                  const inf_op *op, const struct route *route, const inf_op *terminator,
                  struct transfer *transfer);

/* The values that a route feeds. */
struct destination {
    const inf_value *arguments; /* NULL for the op's results */
    inf_value first;
    uint32_t count;
};

struct destination route_destination(const inf_op *op, const struct route *route);

static inline inf_value destination_value(struct destination destination, uint32_t index)
{
    return destination.arguments ? destination.arguments[index] : destination.first + index;
}

/* For an op with a `calls` item: the reference, and what is passed. */
bool call_follow(inf_module *module, struct arena *arena, const inf_op *op,
                 const inf_attr **reference, struct transfer *transfer);

/* The `function_type` of an op that is OP_FUNCTION, or NULL if it has none. */
const inf_type *function_type(const inf_op *function);

#endif
