/* flow.c - walking a graph: the blocks of a region, or the regions of an op.
 *
 * Nodes are visited down the dominator tree, each in a scope inside its dominator's, so a node
 * knows just what has been learned on every way to it. Each loop is walked until no edge back
 * brings anything new, and only then what comes after it.
 */
#include "infer/junction.h"
#include "ir/loops.h"

struct node {
    const inf_block *block; /* whose arguments it receives; NULL for an op's entry and exit */
    struct junction junction;
    struct loop *loop;
    bool needs_trip; /* round the loop that it heads, after the one under way */
};

/* An edge that has been taken. */
struct departure {
    struct junction *junction;
    const struct departure *previous;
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
    const struct departure *departures;
    const struct arrival *returns;
};

struct flow {
    inf_analysis *analysis;
    struct arena arena;
    struct graph graph;
    struct dominator_tree tree;
    struct loop_forest forest;
    struct node *nodes;
    uint32_t current;
    uint32_t first_sink, last_sink; /* in preorder */
    const struct departure *departures;
    uint32_t *open_until; /* for each scope that is open, where it ends in preorder */
    uint32_t open_count;
    struct trip *trips; /* the outermost first */
    uint32_t trip_count;

    const inf_op *place; /* for a warning */
    const inf_op *op;    /* whose regions the nodes are; NULL for the blocks of one region */
    struct routes routes;
    exit_handler *on_exit;
    void *user;
};

static bool is_exit(const struct flow *flow, uint32_t node)
{
    return flow->op && node == flow->routes.exit;
}

static bool is_reachable(const struct flow *flow, uint32_t node)
{
    return flow->tree.rank[node] != NO_NODE;
}

static bool send(struct flow *flow, uint32_t target, const inf_op *op,
                 const struct transfer *transfer)
{
    inf_analysis *analysis = flow->analysis;
    struct node *node = &flow->nodes[target];
    if (!is_reachable(flow, flow->current) || flow->forest.nodes[target].is_irreducible)
        return true;
    struct arrival *arrival =
        arrival_create(analysis, &flow->arena, op, transfer, node->junction.count);
    if (flow->tree.rank[target] <= flow->tree.rank[flow->current])
        return loop_return(analysis, node->loop, arrival, &node->needs_trip);
    struct departure *departure = ARENA_NEW(&flow->arena, struct departure);
    if (!departure)
        return false;
    *departure = (struct departure){&node->junction, flow->departures};
    flow->departures = departure;
    return junction_add(analysis, &node->junction, arrival);
}

static bool follow(struct flow *flow, const inf_op *op, const struct route *route,
                   const inf_op *terminator, uint32_t target)
{
    inf_analysis *analysis = flow->analysis;
    struct transfer transfer;
    if (route->is_wide && route->edge->condition)
        spend_budget(analysis, op, "there are too many cases to tell which can be taken");
    if (terminator && !op_has(terminator, OP_REGISTERED))
        return send(flow, target, terminator, NULL);
    if (!route_follow(analysis->module, &analysis->solving, &flow->arena, op, route, terminator,
                      &transfer))
        return !analysis->heap->exhausted && send(flow, target, op, NULL);
    return (!transfer.outcome || apply_narrowings(analysis, op, transfer.outcome)) &&
           send(flow, target, terminator ? terminator : op, &transfer);
}

/* The routes that leave the current region of an op, or its entry. */
static bool follow_routes(void *user, const inf_op *terminator)
{
    struct flow *flow = user;
    const struct routes *routes = &flow->routes;
    for (uint32_t i = routes->first[flow->current]; i < routes->first[flow->current + 1]; i++)
        if (!routes->items[i].to_successor &&
            !follow(flow, flow->op, &routes->items[i], terminator, routes->items[i].to))
            return false;
    return true;
}

/* A successor that no edge is declared for is reached all the same, with nothing known. */
static bool follow_successors(struct flow *flow, const inf_op *op)
{
    struct routes routes;
    bool *is_routed = ARENA_ARRAY(&flow->arena, bool, op->successor_count);
    if (!is_routed || !op_routes(flow->analysis->module, &flow->arena, op, &routes))
        return false;
    for (uint32_t i = 0; i < routes.count; i++) {
        const struct route *route = &routes.items[i];
        if (!route->to_successor || route->from)
            continue;
        is_routed[route->to] = true;
        if (!follow(flow, op, route, NULL, op_successors(op)[route->to]->index))
            return false;
    }
    for (uint32_t i = 0; i < op->successor_count; i++)
        if (!is_routed[i] && !send(flow, op_successors(op)[i]->index, op, NULL))
            return false;
    return true;
}

static bool finish_block(inf_analysis *analysis, const inf_block *block, exit_handler *on_exit,
                         void *user)
{
    const inf_op *terminator = on_exit ? region_exit(block) : NULL;
    return walk_block(analysis, block) && (!terminator || on_exit(user, terminator));
}

static bool walk_node(struct flow *flow, uint32_t index)
{
    inf_analysis *analysis = flow->analysis;
    const inf_block *block = flow->nodes[index].block;
    flow->current = index;
    if (!flow->op)
        return finish_block(analysis, block, flow->on_exit, flow->user) &&
               (!block->last || !block->last->successor_count ||
                follow_successors(flow, block->last));
    if (!index)
        return follow_routes(flow, NULL);
    return enter_region(analysis, flow->op, block->parent) &&
           walk_region(analysis, block->parent, follow_routes, flow);
}

static bool receive(inf_analysis *analysis, const struct arrival *arrival, uint32_t index,
                    inf_value value, bool is_loop)
{
    if (!arrival->facts[index])
        return declare_value(analysis, value);
    struct link *link = ARENA_NEW(&analysis->arena, struct link);
    if (!link)
        return false;
    *link = (struct link){is_loop             ? LINK_LOOP
                          : arrival->previous ? LINK_JOIN
                                              : LINK_EDGE,
                          arrival->feeds ? arrival->feeds[index].value : 0, arrival->op};
    const struct fact *fact = fit_written(analysis, arrival->op, NO_CELL, arrival->facts[index],
                                          value_type(analysis->module, value));
    return map_put(analysis->heap, &analysis->frame->links, value, link) &&
           define_value(analysis, value, fact, 0);
}

static void assume_condition(inf_analysis *analysis, const struct arrival *arrival)
{
    struct solving *solving = &analysis->solving;
    if (!size_is_symbolic(arrival->condition) ||
        !VECTOR_PUSH(analysis->heap, &solving->reasons,
                     (struct reason){.scene = solving->scene, .op = arrival->op}))
        return;
    if (!solver_assume(solving->solver, arrival->condition, solving->reasons.count - 1))
        lower_reach(analysis, REACH_NEVER);
    solving_changed(solving);
}

static bool enter_node(struct flow *flow, struct node *node)
{
    inf_analysis *analysis = flow->analysis;
    struct arrival *arrival = junction_join(analysis, &node->junction);
    if (!arrival || (node->loop && !loop_enter(analysis, node->loop, arrival->facts)))
        return false;
    if (!flow->forest.nodes[node - flow->nodes].is_irreducible)
        lower_reach(analysis, arrival->reach);

    /* Where no scope has opened, the condition is a check that `refine` must keep. */
    if (analysis->options.for_refining && size_is_symbolic(arrival->condition) &&
        !settle_scope(analysis))
        return false;
    assume_condition(analysis, arrival);
    for (uint32_t i = 0; i < node->junction.count; i++)
        if (!receive(analysis, arrival, i, node->block->arguments[i], node->loop))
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
        if (!close_scope(flow->analysis))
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
        if (!open_scope(flow->analysis, !is_certain))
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
    inf_analysis *analysis = flow->analysis;
    struct trip *trip = current_trip(flow);
    struct node *header = &flow->nodes[trip->header];
    const struct nesting *nesting = &flow->forest.nodes[trip->header];
    if (trip->number++ >= LIMIT_TRIPS || analysis->work > analysis->budget) {
        spend_budget(analysis, flow->place, "this loop was not followed to its fixpoint");
        loop_abandon(header->loop);
    }
    header->needs_trip = false;
    trip->kind = header_suffices                                ? TRIP_HEADER
                 : nesting->has_gap && !header->loop->is_stable ? TRIP_INSIDE
                                                                : TRIP_WHOLE;
    trip->least_depth = trip->kind == TRIP_INSIDE ? nesting->depth + 1
                        : flow->trip_count > 1    ? trip[-1].least_depth
                                                  : 0;
}

static bool begin_loop(struct flow *flow, uint32_t header)
{
    inf_analysis *analysis = flow->analysis;
    struct node *node = &flow->nodes[header];
    if (!node->loop && !(node->loop = loop_of(analysis, node->block, node->junction.count)))
        return false;
    flow->trips[flow->trip_count++] = (struct trip){
        .header = header,
        .open_count = flow->open_count,
        .attempt = attempt_begin(analysis),
        .departures = flow->departures,
        .returns = analysis->exit ? analysis->exit->latest : NULL,
    };
    analysis->frame->open_loops++;
    start_trip(flow, false);
    return true;
}

static bool discard_trip(struct flow *flow, const struct trip *trip)
{
    inf_analysis *analysis = flow->analysis;
    if (!close_scopes(flow, trip->open_count))
        return false;
    attempt_discard(analysis, &trip->attempt);
    for (; flow->departures != trip->departures; flow->departures = flow->departures->previous)
        flow->departures->junction->latest = flow->departures->junction->latest->previous;
    if (analysis->exit)
        analysis->exit->latest = trip->returns;
    return true;
}

/* A loop on its first trip nearly always needs another, which will check those inside it too. Until
 * then it is enough to get past them, and so a nest of any depth is walked about twice. */
static bool defers_to_outer_loop(struct flow *flow)
{
    const struct trip *trip = current_trip(flow);
    struct node *outer = flow->trip_count > 1 ? &flow->nodes[trip[-1].header] : NULL;
    if (!outer || outer->loop->was_repeated || flow->forest.nodes[trip->header].has_side_exit)
        return false;
    return outer->needs_trip = true;
}

/* Past the budget only the outermost loop of a nest goes round again, and those inside it start
 * that trip abandoned. Otherwise each level would walk all those inside it once more. */
static bool abandons_to_outer_loop(inf_analysis *analysis, bool needs_trip)
{
    return analysis->frame->owes_trip =
               needs_trip && analysis->frame->open_loops > 1 && analysis->work > analysis->budget;
}

/* Leaves the loop, or else moves `*position` back to its header. */
static bool finish_trip(struct flow *flow, uint32_t *position)
{
    inf_analysis *analysis = flow->analysis;
    const struct trip *trip = current_trip(flow);
    struct node *header = &flow->nodes[trip->header];
    bool needs_trip = header->needs_trip || analysis->frame->owes_trip;
    header->loop->is_stable = !needs_trip;
    if (abandons_to_outer_loop(analysis, needs_trip) ||
        (!needs_trip && trip->kind != TRIP_INSIDE)) {
        flow->trip_count--;
        analysis->frame->open_loops--;
        return true;
    }
    if (!discard_trip(flow, trip))
        return false;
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
    flow->nodes = ARENA_ARRAY(&flow->arena, struct node, flow->graph.node_count);
    for (uint32_t i = 0; flow->nodes && i < flow->graph.node_count; i++)
        flow->nodes[i].junction.arena = &flow->arena;
    return flow->nodes;
}

static void set_block(struct node *node, const inf_block *block)
{
    node->block = block;
    node->junction.count = block ? block->argument_count : 0;
}

/* A block that nothing leads to is typed all the same, and says nothing. */
static bool walk_unreachable_block(struct flow *flow, uint32_t index)
{
    return open_scope(flow->analysis, true) && enter_node(flow, &flow->nodes[index]) &&
           walk_block(flow->analysis, flow->nodes[index].block) && close_scope(flow->analysis);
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
static struct flow *flow_create(inf_analysis *analysis)
{
    struct flow *flow = heap_zeroed(analysis->heap, 1, sizeof *flow);
    if (flow) {
        flow->analysis = analysis;
        flow->arena.heap = analysis->heap;
    }
    return flow;
}

static void flow_destroy(struct flow *flow)
{
    if (flow) {
        arena_release(&flow->arena);
        heap_free(flow->analysis->heap, flow);
    }
}

bool walk_region(inf_analysis *analysis, const inf_region *region, exit_handler *on_exit,
                 void *user)
{
    bool walked;
    analysis->depth++;
    if (region->first == region->last) {
        walked = finish_block(analysis, region->first, on_exit, user);
    } else {
        struct flow *flow = flow_create(analysis);
        if (flow) {
            flow->on_exit = on_exit;
            flow->user = user;
        }
        walked = flow && walk_blocks(flow, region);
        flow_destroy(flow);
    }
    analysis->depth--;
    return walked;
}

/* The routes of an op, as a graph. */
struct route_map {
    struct routes routes;
    struct graph graph;
    struct dominator_tree tree;
    struct loop_forest forest;
};

static const struct route_map *draw_route_map(inf_module *module, struct arena *arena,
                                              const inf_op *op)
{
    struct route_map *map = ARENA_NEW(arena, struct route_map);
    if (!map || !op_routes(module, arena, op, &map->routes))
        return NULL;
    const struct routes *routes = &map->routes;
    uint32_t *targets = ARENA_ARRAY(arena, uint32_t, routes->count);
    for (uint32_t i = 0; targets && i < routes->count; i++)
        targets[i] = routes->items[i].to_successor ? routes->exit : routes->items[i].to;
    map->graph = (struct graph){routes->exit + 1, routes->first, targets};
    bool drawn = targets && dominator_tree_build(arena, &map->graph, &map->tree) &&
                 loop_forest_build(arena, &map->graph, &map->tree, &map->forest);
    return drawn ? map : NULL;
}

/* Ops of one kind share a map as long as they have as many regions, and none is empty. */
static const struct route_map *find_route_map(struct flow *flow)
{
    inf_analysis *analysis = flow->analysis;
    const inf_op *op = flow->op;
    const struct route_map *map = map_get(&analysis->route_maps, pointer_key(op->kind)).constant;
    bool is_usual = !op->successor_count && op->region_count <= LIMIT_GUARDED_TARGETS &&
                    (!map || map->routes.exit == op->region_count + 1U);
    for (uint32_t i = 0; i < op->region_count; i++)
        is_usual &= op_regions(op)[i].first != NULL;
    if (!is_usual)
        return draw_route_map(analysis->module, &flow->arena, op);
    if (map)
        return map;
    map = draw_route_map(analysis->module, &analysis->arena, op);
    return map_put(analysis->heap, &analysis->route_maps, pointer_key(op->kind), map) ? map : NULL;
}

static bool build_route_graph(struct flow *flow)
{
    const struct route_map *map = find_route_map(flow);
    if (!map)
        return false;
    flow->routes = map->routes;
    flow->graph = map->graph;
    flow->tree = map->tree;
    flow->forest = map->forest;
    if (!create_nodes(flow))
        return false;
    for (uint32_t i = 0; i < flow->op->region_count; i++)
        set_block(&flow->nodes[i + 1], op_regions(flow->op)[i].first);
    flow->nodes[flow->routes.exit].junction.count = flow->op->result_count;
    return true;
}

static bool walk_op_regions(struct flow *flow, bool *has_results)
{
    inf_analysis *analysis = flow->analysis;
    const inf_op *op = flow->op;
    if (!build_route_graph(flow))
        return false;

    /* Inside, reach is relative to the op: an earlier error must not keep its loops from turning.
     */
    enum reach reach = analysis->reach;
    analysis->reach = REACH_MAYBE;
    if (!walk_graph(flow, op))
        return false;
    for (uint32_t i = 0; i < op->region_count; i++)
        if (!is_reachable(flow, i + 1) && !walk_free_region(analysis, op, &op_regions(op)[i]))
            return false;
    analysis->reach = reach;

    const struct junction *exit = &flow->nodes[flow->routes.exit].junction;
    if (!(*has_results = exit->latest))
        return true;
    const struct arrival *arrival = junction_join(analysis, exit);
    if (!arrival)
        return false;
    lower_reach(analysis, arrival->reach);
    for (uint32_t i = 0; i < op->result_count; i++)
        if (!receive(analysis, arrival, i, op->first_result + i, false))
            return false;
    return true;
}

bool walk_routes(inf_analysis *analysis, const inf_op *op, bool *has_results)
{
    struct flow *flow = flow_create(analysis);
    if (flow)
        flow->op = op;
    bool walked = flow && walk_op_regions(flow, has_results);
    flow_destroy(flow);
    return walked;
}
