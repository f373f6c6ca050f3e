/* flow.c - walking a graph: the blocks of a region, or the regions of an op.
 *
 * Nodes are visited down the dominator tree, each in a scope inside its dominator's, so a node
 * knows just what has been learned on every way to it. Each loop is walked until no edge back
 * brings anything new, and only then what comes after it.
 */
#include "analysis/join_points.h"
#include "ir/loops.h"

struct flow_node {
    const inf_block *block; /* whose arguments it receives; NULL for an op's entry and exit */
    struct join_point join_point;
    struct loop *loop;
    bool needs_trip; /* round the loop that it heads, after the one under way */
};

/* An edge that has been taken. */
struct taken_edge {
    struct join_point *join_point;
    const struct taken_edge *previous;
};

enum trip_kind {
    TRIP_WHOLE,
    TRIP_INSIDE, /* passes over the nodes that lie among the loop's but outside it */
    TRIP_HEADER, /* only finds the way out */
};

/* A loop that is being walked, and what to come back to for its next trip. */
struct trip {
    uint32_t header, number;
    enum trip_kind kind;
    uint32_t least_depth; /* of the nodes that it visits */
    uint32_t open_count;
    struct attempt attempt;
    const struct taken_edge *taken_edges;
    const struct incoming_edge *returns;
    bool *outer_needs_trip; /* the call context's, outside the loop */
    bool is_trial;
    struct trial trial;
};

struct flow {
    struct walker *walker;
    struct arena arena;
    struct graph graph;
    struct dominator_tree tree;
    struct loop_forest forest;
    struct flow_node *nodes;
    uint32_t current;
    uint32_t first_sink, last_sink; /* in preorder */
    const struct taken_edge *taken_edges;
    uint32_t *open_until; /* for each scope that is open, where it ends in preorder */
    uint32_t open_count;
    struct trip *trips; /* the outermost first */
    uint32_t trip_count;

    const inf_op *place; /* for a warning */
    const inf_op *op;    /* whose regions the nodes are; NULL for the blocks of one region */
    struct region_successors successors;
    exit_handler *on_exit;
    void *user;
};

static bool is_exit(const struct flow *flow, uint32_t node)
{
    return flow->op && node == flow->successors.exit;
}

static bool is_reachable(const struct flow *flow, uint32_t node)
{
    return flow->tree.rank[node] != NO_NODE;
}

static bool send(struct flow *flow, uint32_t target, const inf_op *op,
                 const struct forwarding *forwarding)
{
    struct walker *walker = flow->walker;
    struct flow_node *node = &flow->nodes[target];
    if (!is_reachable(flow, flow->current) || flow->forest.nodes[target].is_irreducible)
        return true;
    struct incoming_edge *incoming =
        incoming_edge_create(walker, &flow->arena, op, forwarding, node->join_point.count);
    if (flow->tree.rank[target] <= flow->tree.rank[flow->current])
        return loop_return(walker, node->loop, incoming, &node->needs_trip);
    struct taken_edge *taken_edge = ARENA_NEW(&flow->arena, struct taken_edge);
    if (!taken_edge)
        return false;
    *taken_edge = (struct taken_edge){&node->join_point, flow->taken_edges};
    flow->taken_edges = taken_edge;
    return join_point_add(walker, &node->join_point, incoming);
}

static bool follow(struct flow *flow, const inf_op *op, const struct region_successor *successor,
                   const inf_op *terminator, uint32_t target)
{
    struct walker *walker = flow->walker;
    struct forwarding forwarding;
    if (successor->is_wide && successor->edge->condition)
        spend_budget(walker, op, "there are too many cases to tell which can be taken");
    if (terminator && !op_has(terminator, OP_REGISTERED))
        return send(flow, target, terminator, NULL);
    if (!successor_forwarding(walker->module, walker->dataflow, &flow->arena, op, successor,
                              terminator, &forwarding))
        return !walker->heap->exhausted && send(flow, target, op, NULL);
    return (!forwarding.outcome || apply_narrowings(walker, op, forwarding.outcome)) &&
           send(flow, target, terminator ? terminator : op, &forwarding);
}

/* The edges that leave the current region of an op, or its entry. */
static bool follow_region_successors(void *user, const inf_op *terminator)
{
    struct flow *flow = user;
    const struct region_successors *successors = &flow->successors;
    for (uint32_t i = successors->first[flow->current]; i < successors->first[flow->current + 1];
         i++)
        if (!successors->items[i].is_block &&
            !follow(flow, flow->op, &successors->items[i], terminator, successors->items[i].to))
            return false;
    return true;
}

/* A successor that no edge is declared for is reached all the same, with nothing known. */
static bool follow_successors(struct flow *flow, const inf_op *op)
{
    struct region_successors successors;
    bool *has_edge = ARENA_ARRAY(&flow->arena, bool, op->successor_count);
    if (!has_edge || !op_region_successors(flow->walker->module, &flow->arena, op, &successors))
        return false;
    for (uint32_t i = 0; i < successors.count; i++) {
        const struct region_successor *successor = &successors.items[i];
        if (!successor->is_block || successor->from)
            continue;
        has_edge[successor->to] = true;
        if (!follow(flow, op, successor, NULL, op_successors(op)[successor->to]->index))
            return false;
    }
    for (uint32_t i = 0; i < op->successor_count; i++)
        if (!has_edge[i] && !send(flow, op_successors(op)[i]->index, op, NULL))
            return false;
    return true;
}

static bool finish_block(struct walker *walker, const inf_block *block, exit_handler *on_exit,
                         void *user)
{
    const inf_op *terminator = on_exit ? region_exit(block) : NULL;
    return walk_block(walker, block) && (!terminator || on_exit(user, terminator));
}

static bool walk_node(struct flow *flow, uint32_t index)
{
    struct walker *walker = flow->walker;
    const inf_block *block = flow->nodes[index].block;
    flow->current = index;
    if (!flow->op)
        return finish_block(walker, block, flow->on_exit, flow->user) &&
               (!block->last || !block->last->successor_count ||
                follow_successors(flow, block->last));
    if (!index)
        return follow_region_successors(flow, NULL);
    return enter_region(walker, flow->op, block->parent) &&
           walk_region(walker, block->parent, follow_region_successors, flow);
}

static bool receive(struct walker *walker, const struct incoming_edge *incoming, uint32_t index,
                    inf_value value, bool is_loop)
{
    if (!incoming->facts[index])
        return declare_value(walker, value);
    struct link *link = ARENA_NEW(&walker->analysis->arena, struct link);
    if (!link)
        return false;
    *link = (struct link){is_loop              ? LINK_LOOP
                          : incoming->previous ? LINK_JOIN
                                               : LINK_EDGE,
                          incoming->operands ? incoming->operands[index].value : 0, incoming->op};
    const struct fact *fact = fit_written(walker, incoming->op, NO_CELL, incoming->facts[index],
                                          value_type(walker->module, value));
    return map_put(walker->heap, &walker->call_context->links, value, link) &&
           define_value(walker, value, fact, 0);
}

static void assume_condition(struct walker *walker, const struct incoming_edge *incoming)
{
    struct dataflow_state *dataflow = walker->dataflow;
    if (!size_is_symbolic(incoming->condition) ||
        !VECTOR_PUSH(walker->heap, &dataflow->reasons,
                     (struct reason){.environment = dataflow->environment, .op = incoming->op}))
        return;
    if (!solver_assume(dataflow->solver, incoming->condition, dataflow->reasons.count - 1))
        lower_reach(walker, REACH_NEVER);
    dataflow_changed(dataflow);
}

static bool enter_node(struct flow *flow, struct flow_node *node)
{
    struct walker *walker = flow->walker;
    struct incoming_edge *incoming = join_point_merge(walker, &node->join_point);
    if (!incoming || (node->loop && !loop_enter(walker, node->loop, incoming->facts)))
        return false;
    if (!flow->forest.nodes[node - flow->nodes].is_irreducible)
        lower_reach(walker, incoming->reach);

    /* Where no scope has opened, the condition is a check that `refine` must keep. */
    if (walker->options.for_refining && size_is_symbolic(incoming->condition) &&
        !settle_scope(walker))
        return false;
    assume_condition(walker, incoming);
    for (uint32_t i = 0; i < node->join_point.count; i++)
        if (!receive(walker, incoming, i, node->block->arguments[i], node->loop))
            return false;
    return true;
}

static bool is_on_every_path(const struct flow *flow, uint32_t node)
{
    return flow->tree.enter[node] <= flow->first_sink && flow->last_sink < flow->tree.leave[node];
}

static bool close_scopes(struct flow *flow, uint32_t remaining)
{
    for (; flow->open_count > remaining; flow->open_count--)
        if (!close_scope(flow->walker))
            return false;
    return true;
}

static bool close_scopes_before(struct flow *flow, uint32_t position)
{
    uint32_t remaining = flow->open_count;
    while (remaining && flow->open_until[remaining - 1] <= position)
        remaining--;
    return close_scopes(flow, remaining);
}

/* A node that every run passes just once needs no scope of its own. */
static bool visit_node(struct flow *flow, uint32_t node)
{
    bool is_certain = is_on_every_path(flow, node);
    if (flow->forest.has_cycle || !is_certain) {
        flow->open_until[flow->open_count++] = flow->tree.leave[node];
        if (!open_scope(flow->walker, !is_certain))
            return false;
    }
    return enter_node(flow, &flow->nodes[node]) && walk_node(flow, node);
}

static struct trip *current_trip(const struct flow *flow)
{
    return flow->trip_count ? &flow->trips[flow->trip_count - 1] : NULL;
}

/* What follows a way out of the loop can be the rest of the program, so it waits for a fixpoint. */
static void start_trip(struct flow *flow, bool header_suffices)
{
    struct walker *walker = flow->walker;
    struct trip *trip = current_trip(flow);
    struct flow_node *header = &flow->nodes[trip->header];
    const struct nesting *nesting = &flow->forest.nodes[trip->header];
    if (trip->number++ >= LIMIT_TRIPS || walker->work > walker->budget) {
        spend_budget(walker, flow->place, "this loop was not followed to its fixpoint");
        loop_abandon(header->loop);
    }
    header->needs_trip = false;
    trip->is_trial = !header->loop->was_repeated && flow->op && flow->op->result_count;
    if (trip->is_trial)
        trip->trial = trial_begin(walker);
    walker->call_context->outer_needs_trip = trip->is_trial ? &header->needs_trip : NULL;
    trip->kind = header_suffices                                ? TRIP_HEADER
                 : nesting->has_gap && !header->loop->is_stable ? TRIP_INSIDE
                                                                : TRIP_WHOLE;
    trip->least_depth = trip->kind == TRIP_INSIDE ? nesting->depth + 1
                        : flow->trip_count > 1    ? trip[-1].least_depth
                                                  : 0;
}

static bool begin_loop(struct flow *flow, uint32_t header)
{
    struct walker *walker = flow->walker;
    struct flow_node *node = &flow->nodes[header];
    if (!node->loop && !(node->loop = loop_of(walker, node->block, node->join_point.count)))
        return false;
    flow->trips[flow->trip_count++] = (struct trip){
        .header = header,
        .open_count = flow->open_count,
        .attempt = attempt_begin(walker),
        .taken_edges = flow->taken_edges,
        .returns = walker->exit ? walker->exit->latest : NULL,
        .outer_needs_trip = walker->call_context->outer_needs_trip,
    };
    walker->call_context->open_loops++;
    walker->analysis->has_loops = true;
    start_trip(flow, false);
    return true;
}

static bool discard_trip(struct flow *flow, const struct trip *trip)
{
    struct walker *walker = flow->walker;
    if (!close_scopes(flow, trip->open_count))
        return false;
    attempt_discard(walker, &trip->attempt);
    for (; flow->taken_edges != trip->taken_edges; flow->taken_edges = flow->taken_edges->previous)
        flow->taken_edges->join_point->latest = flow->taken_edges->join_point->latest->previous;
    if (walker->exit)
        walker->exit->latest = trip->returns;
    return true;
}

/* A loop on its first trip nearly always needs another, which will check those inside it too. Until
 * then it is enough to get past them, and so a nest of any depth is walked about twice. */
static bool defers_to_outer_loop(struct flow *flow)
{
    const struct trip *trip = current_trip(flow);
    struct flow_node *outer = flow->trip_count > 1 ? &flow->nodes[trip[-1].header] : NULL;
    if (!outer || outer->loop->was_repeated || flow->forest.nodes[trip->header].has_side_exit)
        return false;
    return outer->needs_trip = true;
}

/* The same for the loops of two ops. The inner one's results are what its first trip has given. */
static bool defers_to_outer_op(struct flow *flow)
{
    const struct trip *trip = current_trip(flow);
    if (!flow->op || !trip->outer_needs_trip)
        return false;
    flow->nodes[trip->header].loop->was_repeated = true;
    return *trip->outer_needs_trip = true;
}

/* Past the budget only the outermost loop of a nest goes round again, and those inside it start
 * that trip abandoned. Otherwise each level would walk all those inside it once more. */
static bool abandons_to_outer_loop(struct walker *walker, bool needs_trip)
{
    return walker->call_context->inner_loop_is_unfinished =
               needs_trip && walker->call_context->open_loops > 1 && walker->work > walker->budget;
}

/* Leaves the loop, or else moves `*position` back to its header. */
static bool finish_trip(struct flow *flow, uint32_t *position)
{
    struct walker *walker = flow->walker;
    const struct trip *trip = current_trip(flow);
    struct flow_node *header = &flow->nodes[trip->header];
    bool needs_trip = header->needs_trip || walker->call_context->inner_loop_is_unfinished;
    header->loop->is_stable = !needs_trip;
    if (abandons_to_outer_loop(walker, needs_trip) ||
        (needs_trip ? defers_to_outer_op(flow) : trip->kind != TRIP_INSIDE)) {
        if (trip->is_trial)
            trial_end(walker, &trip->trial, false);
        walker->call_context->outer_needs_trip = trip->outer_needs_trip;
        flow->trip_count--;
        walker->call_context->open_loops--;
        return true;
    }
    if (!discard_trip(flow, trip))
        return false;
    if (trip->is_trial)
        trial_end(walker, &trip->trial, true);
    header->loop->was_repeated = true;
    *position = flow->tree.enter[trip->header];
    start_trip(flow, needs_trip && defers_to_outer_loop(flow));
    return true;
}

/* Visits the node at `*position` or passes over it, and moves on to the next. */
static bool advance(struct flow *flow, uint32_t *position)
{
    uint32_t node = flow->tree.preorder[*position];
    const struct nesting *nesting = &flow->forest.nodes[node];
    const struct trip *trip = current_trip(flow);
    if (trip && nesting->depth < trip->least_depth && node != trip->header) {
        *position = flow->tree.leave[node];
        return true;
    }
    bool is_again = trip && node == trip->header;
    if (!close_scopes_before(flow, *position) ||
        (nesting->is_header && !is_again && !begin_loop(flow, node)))
        return false;
    *position = is_again && trip->kind == TRIP_HEADER ? nesting->end : *position + 1;
    return is_exit(flow, node) || visit_node(flow, node);
}

/* Every node but the entry. */
static bool walk_tree(struct flow *flow)
{
    for (uint32_t position = 1;;) {
        const struct trip *trip = current_trip(flow);
        bool ends_trip = trip && position >= flow->forest.nodes[trip->header].end;
        if (!ends_trip && position == flow->tree.reachable_count)
            return close_scopes(flow, 0);
        if (!(ends_trip ? finish_trip : advance)(flow, &position))
            return false;
    }
}

static void find_sinks(struct flow *flow)
{
    const struct graph *graph = &flow->graph;
    flow->first_sink = NO_NODE;
    for (uint32_t position = 0; position < flow->tree.reachable_count; position++) {
        uint32_t node = flow->tree.preorder[position];
        if (graph->first_edge[node] == graph->first_edge[node + 1]) {
            flow->first_sink = flow->first_sink == NO_NODE ? position : flow->first_sink;
            flow->last_sink = position;
        }
    }
    if (flow->first_sink == NO_NODE)
        flow->first_sink = 0;
}

static bool walk_graph(struct flow *flow, const inf_op *place)
{
    flow->place = place;
    flow->open_until = ARENA_ARRAY(&flow->arena, uint32_t, flow->graph.node_count);
    flow->trips = ARENA_ARRAY(&flow->arena, struct trip, flow->forest.loop_count);
    find_sinks(flow);
    return flow->open_until && flow->trips && walk_node(flow, 0) && walk_tree(flow);
}

static bool create_nodes(struct flow *flow)
{
    flow->nodes = ARENA_ARRAY(&flow->arena, struct flow_node, flow->graph.node_count);
    for (uint32_t i = 0; flow->nodes && i < flow->graph.node_count; i++)
        flow->nodes[i].join_point.arena = &flow->arena;
    return flow->nodes;
}

static void set_block(struct flow_node *node, const inf_block *block)
{
    node->block = block;
    node->join_point.count = block ? block->argument_count : 0;
}

/* A block that nothing leads to is typed all the same, and says nothing. */
static bool walk_unreachable_block(struct flow *flow, uint32_t index)
{
    return open_scope(flow->walker, true) && enter_node(flow, &flow->nodes[index]) &&
           walk_block(flow->walker, flow->nodes[index].block) && close_scope(flow->walker);
}

static bool walk_blocks(struct flow *flow, const inf_region *region)
{
    if (!region_graph(&flow->arena, region, &flow->graph) ||
        !dominator_tree_build(&flow->arena, &flow->graph, &flow->tree) ||
        !loop_forest_build(&flow->arena, &flow->graph, &flow->tree, &flow->forest) ||
        !create_nodes(flow))
        return false;
    FOR_EACH_BLOCK (block, region)
        set_block(&flow->nodes[block->index], block);
    if (!walk_graph(flow, region->parent))
        return false;
    for (uint32_t i = 0; i < flow->graph.node_count; i++)
        if (!is_reachable(flow, i) && !walk_unreachable_block(flow, i))
            return false;
    return true;
}

/* A flow is too large for the stack of a deep walk. */
static struct flow *flow_create(struct walker *walker)
{
    struct flow *flow = heap_zeroed(walker->heap, 1, sizeof *flow);
    if (flow) {
        flow->walker = walker;
        flow->arena.heap = walker->heap;
    }
    return flow;
}

static void flow_destroy(struct flow *flow)
{
    if (flow) {
        arena_release(&flow->arena);
        heap_free(flow->walker->heap, flow);
    }
}

bool walk_region(struct walker *walker, const inf_region *region, exit_handler *on_exit, void *user)
{
    bool walked;
    walker->depth++;
    if (region->first == region->last) {
        walked = finish_block(walker, region->first, on_exit, user);
    } else {
        struct flow *flow = flow_create(walker);
        if (flow) {
            flow->on_exit = on_exit;
            flow->user = user;
        }
        walked = flow && walk_blocks(flow, region);
        flow_destroy(flow);
    }
    walker->depth--;
    return walked;
}

/* The edges of an op, as a graph. */
struct op_graph {
    struct region_successors successors;
    struct graph graph;
    struct dominator_tree tree;
    struct loop_forest forest;
};

static const struct op_graph *make_region_graph(inf_module *module, struct arena *arena,
                                                const inf_op *op)
{
    struct op_graph *map = ARENA_NEW(arena, struct op_graph);
    if (!map || !op_region_successors(module, arena, op, &map->successors))
        return NULL;
    const struct region_successors *successors = &map->successors;
    uint32_t *targets = ARENA_ARRAY(arena, uint32_t, successors->count);
    for (uint32_t i = 0; targets && i < successors->count; i++)
        targets[i] = successors->items[i].is_block ? successors->exit : successors->items[i].to;
    map->graph = (struct graph){successors->exit + 1, successors->first, targets};
    bool drawn = targets && dominator_tree_build(arena, &map->graph, &map->tree) &&
                 loop_forest_build(arena, &map->graph, &map->tree, &map->forest);
    return drawn ? map : NULL;
}

/* Ops of one kind share a map as long as they have as many regions, and none is empty. */
static const struct op_graph *find_region_graph(struct flow *flow)
{
    struct walker *walker = flow->walker;
    const inf_op *op = flow->op;
    const struct op_graph *map = map_get(&walker->op_graphs, pointer_key(op->kind)).constant;
    bool is_usual = !op->successor_count && op->region_count <= LIMIT_GUARDED_TARGETS &&
                    (!map || map->successors.exit == op->region_count + 1U);
    for (uint32_t i = 0; i < op->region_count; i++)
        is_usual &= op_regions(op)[i].first != NULL;
    if (!is_usual)
        return make_region_graph(walker->module, &flow->arena, op);
    if (map)
        return map;
    map = make_region_graph(walker->module, &walker->analysis->arena, op);
    return map_put(walker->heap, &walker->op_graphs, pointer_key(op->kind), map) ? map : NULL;
}

static bool build_region_graph(struct flow *flow)
{
    const struct op_graph *map = find_region_graph(flow);
    if (!map)
        return false;
    flow->successors = map->successors;
    flow->graph = map->graph;
    flow->tree = map->tree;
    flow->forest = map->forest;
    if (!create_nodes(flow))
        return false;
    for (uint32_t i = 0; i < flow->op->region_count; i++)
        set_block(&flow->nodes[i + 1], op_regions(flow->op)[i].first);
    flow->nodes[flow->successors.exit].join_point.count = flow->op->result_count;
    return true;
}

static bool walk_op_regions(struct flow *flow, bool *has_results)
{
    struct walker *walker = flow->walker;
    const inf_op *op = flow->op;
    if (!build_region_graph(flow))
        return false;

    /* Inside, reach is relative to the op: an earlier error must not keep its loops from turning.
     */
    enum reach reach = walker->reach;
    walker->reach = REACH_MAYBE;
    if (!walk_graph(flow, op))
        return false;
    for (uint32_t i = 0; i < op->region_count; i++)
        if (!is_reachable(flow, i + 1) && !walk_free_region(walker, op, &op_regions(op)[i]))
            return false;
    walker->reach = reach;

    const struct join_point *exit = &flow->nodes[flow->successors.exit].join_point;
    if (!(*has_results = exit->latest))
        return true;
    const struct incoming_edge *incoming = join_point_merge(walker, exit);
    if (!incoming)
        return false;
    lower_reach(walker, incoming->reach);
    for (uint32_t i = 0; i < op->result_count; i++)
        if (!receive(walker, incoming, i, op->first_result + i, false))
            return false;
    return true;
}

bool walk_op_edges(struct walker *walker, const inf_op *op, bool *has_results)
{
    struct flow *flow = flow_create(walker);
    if (flow)
        flow->op = op;
    bool walked = flow && walk_op_regions(flow, has_results);
    flow_destroy(flow);
    return walked;
}
