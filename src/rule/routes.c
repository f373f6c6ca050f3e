#include "rule/routes.h"

#include "rule/key.h"

static const inf_region *region_at(const inf_op *op, uint32_t node)
{
    return &op_regions(op)[node - 1];
}

/* The nodes that one end of an edge stands for; `outside` is that of `entry` or `exit`. */
static struct slice nodes_of(const inf_op *op, const struct member *member, uint32_t outside)
{
    if (!member)
        return (struct slice){outside, 1};
    struct slice slice = op_member_slice(op, member);
    slice.first += member->role == ROLE_REGION;
    return slice;
}

/* Counts the routes into `first`, or, once `items` exist, puts them in place. */
static void place_routes(const inf_op *op, const struct edge *edge, struct routes *routes)
{
    struct slice sources = nodes_of(op, edge->from, 0),
                 targets = nodes_of(op, edge->to, routes->exit);
    bool to_successor = edge->to && edge->to->role == ROLE_SUCCESSOR;
    for (uint32_t from = sources.first; from < sources.first + sources.count; from++) {
        if (from && !region_at(op, from)->first)
            continue;
        for (uint32_t position = 0; position < targets.count; position++) {
            uint32_t to = targets.first + position;
            if (edge->to && !to_successor && !region_at(op, to)->first)
                to = routes->exit;
            if (routes->items)
                routes->items[routes->first[from + 1]++] = (struct route){
                    edge, from, to, position, to_successor, targets.count > LIMIT_GUARDED_TARGETS,
                    NULL};
            else
                routes->first[from + 2]++;
        }
    }
}

static bool list_routes(struct arena *arena, const inf_op *op, struct routes *routes)
{
    const struct edge *edges = op_has(op, OP_REGISTERED) ? op_definition(op)->edges : NULL;
    *routes = (struct routes){.exit = (uint32_t)op->region_count + 1};
    if (!(routes->first = ARENA_ARRAY(arena, uint32_t, (size_t)routes->exit + 3)))
        return false;
    for (const struct edge *edge = edges; edge; edge = edge->next)
        place_routes(op, edge, routes);
    for (uint32_t i = 1; i < routes->exit + 3; i++)
        routes->first[i] += routes->first[i - 1];
    routes->count = routes->first[routes->exit + 2];
    if (!(routes->items = ARENA_ARRAY(arena, struct route, routes->count)))
        return false;
    for (const struct edge *edge = edges; edge; edge = edge->next)
        place_routes(op, edge, routes);
    return true;
}

const inf_op *region_exit(const inf_block *block)
{
    const inf_op *last = block->last;
    if (!last || last->successor_count || op_has(last, OP_RETURN | OP_HALTS))
        return NULL;
    return op_has(last, OP_TERMINATOR) || !op_has(last, OP_REGISTERED) ? last : NULL;
}

struct destination route_destination(const inf_op *op, const struct route *route)
{
    if (!route->to_successor && route->to > op->region_count)
        return (struct destination){.first = op->first_result, .count = op->result_count};
    const inf_block *block =
        route->to_successor ? op_successors(op)[route->to] : region_at(op, route->to)->first;
    return (struct destination){.arguments = block->arguments, .count = block->argument_count};
}

/* Lists may be nested, and `none` keeps its place. Counts only, until there are `feeds`. */
static bool gather(inf_rule *rule, const inf_term *term, struct transfer *transfer)
{
    if (term && term->kind == TERM_LIST) {
        for (uint32_t i = 0; i < term->count; i++)
            if (!gather(rule, term->items[i], transfer))
                return false;
        return true;
    }
    if (!term || (term->kind != TERM_NONE && !term_expect(rule, term, TERM_VALUE)))
        return false;
    if (transfer->feeds && term->kind == TERM_VALUE)
        transfer->feeds[transfer->count] =
            (struct feed){term->slot->value, term->slot->operand, term->slot->user};
    transfer->count++;
    return true;
}

static bool gather_feeds(inf_rule *rule, struct arena *arena, const inf_term *values,
                         struct transfer *transfer)
{
    if (!gather(rule, values, transfer) ||
        !(transfer->feeds = ARENA_ARRAY(arena, struct feed, transfer->count)))
        return false;
    transfer->count = 0;
    return gather(rule, values, transfer);
}

/* A feed without its op, so that it serves every op with the same key. */
struct feed_pattern {
    enum { FROM_NOTHING, FROM_OP, FROM_TERMINATOR, FROM_REGION } source;
    uint32_t region, index;
};

struct transfer_pattern {
    uint32_t count;
    struct feed_pattern feeds[];
};

/* One route of one op, at one end of a region. */
struct passage {
    inf_module *module;
    const inf_op *op, *terminator;
    const struct route *route;
};

/* False where an op's key does not tell all that the route depends on. */
static bool key_of_passage(const struct passage *passage, const struct scene *scene,
                           struct key *key)
{
    enum { MOST_NODES = 16 };
    const inf_op *op = passage->op, *terminator = passage->terminator;
    if (op->region_count >= MOST_NODES || op->successor_count >= MOST_NODES ||
        (terminator && terminator->parent->next))
        return false;
    uint64_t purpose = pointer_key(passage->route->edge) << 8 | passage->route->from << 4 |
                       passage->route->position;
    return key_of_op(passage->module, scene, op, purpose, false, key);
}

static bool describe_feed(const struct passage *passage, struct feed feed,
                          struct feed_pattern *pattern)
{
    if (!feed.value || feed.user) {
        pattern->source = !feed.value                ? FROM_NOTHING
                          : feed.user == passage->op ? FROM_OP
                                                     : FROM_TERMINATOR;
        pattern->index = feed.operand;
        return !feed.value || feed.user == passage->op || feed.user == passage->terminator;
    }
    const struct value *value = &passage->module->values.items[feed.value];
    const inf_block *block = value->is_argument ? value->owner : NULL;
    if (!block || block->index || block->parent->parent != passage->op)
        return false;
    *pattern = (struct feed_pattern){
        FROM_REGION, (uint32_t)(block->parent - op_regions(passage->op)), value->position};
    return true;
}

static void remember_feeds(const struct passage *passage, const struct transfer *transfer)
{
    struct engine *engine = passage->module->context->engine;
    struct key key;
    struct memo *memo = key_of_passage(passage, NULL, &key)
                            ? memo_entry(&engine->arena, &engine->routes, &key)
                            : NULL;
    struct transfer_pattern *pattern =
        memo ? arena_zeroed(&engine->arena, 1,
                            sizeof *pattern + transfer->count * sizeof *pattern->feeds)
             : NULL;
    for (uint32_t i = 0; pattern && i < transfer->count; i++, pattern->count++)
        if (!describe_feed(passage, transfer->feeds[i], &pattern->feeds[i]))
            return;
    if (pattern)
        memo->value = pattern;
}

static const struct transfer_pattern *recall_feeds(const struct passage *passage)
{
    struct key key;
    const struct memo *memo = key_of_passage(passage, NULL, &key)
                                  ? memo_find(&passage->module->context->engine->routes, &key)
                                  : NULL;
    return memo ? memo->value : NULL;
}

static bool replay_feeds(const struct passage *passage, const struct transfer_pattern *pattern,
                         struct arena *arena, struct transfer *transfer)
{
    if (!(transfer->feeds = ARENA_ARRAY(arena, struct feed, pattern->count)))
        return false;
    for (; transfer->count < pattern->count; transfer->count++) {
        struct feed_pattern from = pattern->feeds[transfer->count];
        struct feed *feed = &transfer->feeds[transfer->count];
        const inf_op *user = from.source == FROM_OP ? passage->op : passage->terminator;
        if (from.source == FROM_REGION)
            feed->value = op_regions(passage->op)[from.region].first->arguments[from.index];
        else if (from.source != FROM_NOTHING)
            *feed = (struct feed){user->operands[from.index], from.index, user};
    }
    transfer->is_recalled = true;
    return true;
}

static bool begin_passage(inf_rule *rule, const struct passage *passage, struct solving *solving)
{
    const inf_op *terminator = passage->terminator;
    if (!rule_begin_op(rule, passage->module, solving, passage->op, op_definition(passage->op)))
        return false;
    rule->sees_regions = true;
    rule->locals[LOCAL_POSITION] = inf_rule_integer(rule, passage->route->position);
    rule->locals[LOCAL_YIELDED] =
        term_values(rule, terminator, ROLE_OPERAND,
                    (struct slice){0, terminator ? terminator->operand_count : 0});
    if (rule->locals[LOCAL_POSITION] && rule->locals[LOCAL_YIELDED])
        return true;
    rule_end(rule);
    return false;
}

static bool evaluate_feeds(inf_rule *rule, const struct edge *edge, struct arena *arena,
                           struct transfer *transfer)
{
    const inf_term *values =
        edge->values ? evaluate(rule, edge->values) : rule->locals[LOCAL_YIELDED];
    return gather_feeds(rule, arena, values, transfer);
}

/* One run serves all the wide routes from the entry, so that `inputs[position]` builds its list
 * once. From the first fault on they are left to route_follow, which reports it. */
static void prepare_wide_routes(inf_module *module, struct arena *arena, const inf_op *op,
                                struct routes *routes)
{
    inf_rule rule;
    if (!begin_passage(&rule, &(struct passage){module, op, NULL, routes->items}, NULL))
        return;
    for (struct route *route = routes->items; route < routes->items + routes->first[1]; route++) {
        if (!route->is_wide)
            continue;
        struct transfer *transfer = ARENA_NEW(arena, struct transfer);
        rule.locals[LOCAL_POSITION] = inf_rule_integer(&rule, route->position);
        if (!transfer || !rule.locals[LOCAL_POSITION] ||
            !evaluate_feeds(&rule, route->edge, arena, transfer))
            break;
        route->prepared = transfer;
    }
    rule_end(&rule);
}

bool op_routes(inf_module *module, struct arena *arena, const inf_op *op, struct routes *routes)
{
    if (!list_routes(arena, op, routes))
        return false;
    if (routes->first[1] > LIMIT_GUARDED_TARGETS)
        prepare_wide_routes(module, arena, op, routes);
    return !module->context->heap.exhausted;
}

static bool work_out_feeds(const struct passage *passage, struct arena *arena,
                           struct transfer *transfer)
{
    inf_rule rule;
    if (!begin_passage(&rule, passage, NULL))
        return false;
    bool gathered = evaluate_feeds(&rule, passage->route->edge, arena, transfer);
    if (!gathered)
        rule_report_op(&rule);
    else if (!rule.unrepeatable && !rule.read_constants)
        remember_feeds(passage, transfer);
    rule_end(&rule);
    return gathered;
}

/* Whether the run has looked at the fact of a value other than the op's operands. */
static bool has_read_regions(const inf_rule *rule)
{
    for (const struct slot *slot = rule->live; slot; slot = slot->next_live)
        if (slot->is_open)
            return true;
    return false;
}

/* What solving remembers of a route whose condition is a constant. */
struct decided_route {
    inf_size truth;
    const struct transfer_pattern *feeds; /* may be NULL */
};

/* A condition that cannot be read only leaves the route open. `memo` may be NULL. */
static bool read_condition(const struct passage *passage, struct solving *solving,
                           struct memo *memo, struct transfer *transfer)
{
    inf_rule rule;
    if (!begin_passage(&rule, passage, solving))
        return false;
    inf_size truth = rule_truth(&rule, evaluate(&rule, passage->route->edge->condition));
    bool is_ignored = solving->for_refining && size_is_symbolic(truth) &&
                      op_has(passage->op, OP_TYPES_ALL_REGIONS);
    solving->has_ignored_facts |= is_ignored;
    transfer->condition = truth = rule.wrapping_reads || is_ignored ? INF_DYNAMIC : truth;
    rule.failure = (struct failure){0};
    rule.pinned = size_is_symbolic(truth) &&
                  size_newest_variable(rule.context, truth) > rule.solver_mark.variables;
    if (memo && size_is_constant(truth) && !rule.unrepeatable && !has_read_regions(&rule)) {
        struct decided_route decided = {truth, recall_feeds(passage)};
        memo->value = arena_copy(&solving->arena, &decided, 1, sizeof decided);
        memo->epoch = solving_epoch_for(solving, passage->op);
    }
    return (transfer->outcome = rule_conclude(&rule, true, NULL, 0));
}

bool route_follow(inf_module *module, struct solving *solving, struct arena *arena,
                  const inf_op *op, const struct route *route, const inf_op *terminator,
                  struct transfer *transfer)
{
    struct passage passage = {module, op, terminator, route};
    *transfer = (struct transfer){.condition = route->edge->condition ? INF_DYNAMIC : true,
                                  .is_overwritten = op_definition(op)->overwritten_edges};
    if (route->prepared) {
        transfer->feeds = route->prepared->feeds;
        transfer->count = route->prepared->count;
        return true;
    }
    bool is_guarded = solving && route->edge->condition && !route->is_wide;
    struct key key;
    struct memo *memo = is_guarded && key_of_passage(&passage, solving->scene, &key)
                            ? memo_entry(&solving->arena, &solving->memo, &key)
                            : NULL;
    const struct decided_route *decided = memo_holds(solving, memo) ? memo->value : NULL;
    const struct transfer_pattern *feeds = decided ? decided->feeds : recall_feeds(&passage);
    if (decided)
        transfer->condition = decided->truth;
    return (feeds ? replay_feeds(&passage, feeds, arena, transfer)
                  : work_out_feeds(&passage, arena, transfer)) &&
           (!is_guarded || decided || read_condition(&passage, solving, memo, transfer));
}

bool call_follow(inf_module *module, struct arena *arena, const inf_op *op,
                 const inf_attr **reference, struct transfer *transfer)
{
    const struct definition *definition = op_definition(op);
    inf_rule rule;
    *transfer = (struct transfer){.condition = true};
    if (!rule_begin_op(&rule, module, NULL, op, definition))
        return false;
    *reference = op_property(op, definition->callee);
    bool gathered = (*reference && (*reference)->kind == ATTR_SYMBOL) ||
                    inf_rule_fail(&rule, "does not name a function to call");
    if (gathered && definition->call_arguments)
        gathered =
            gather_feeds(&rule, arena, evaluate(&rule, definition->call_arguments), transfer);
    if (!gathered)
        rule_report_op(&rule);
    rule_end(&rule);
    return gathered;
}

const inf_type *function_type(const inf_op *function)
{
    const inf_attr *attr =
        op_has(function, OP_FUNCTION) ? op_attribute(function, "function_type") : NULL;
    return attr && attr->kind == ATTR_TYPE && attr->type->kind == TYPE_FUNCTION ? attr->type : NULL;
}
