#include "rule/routes.h"

#include "rule/rule.h"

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
                routes->items[routes->first[from + 1]++] =
                    (struct route){edge, from, to, position, to_successor};
            else
                routes->first[from + 2]++;
        }
    }
}

bool op_routes(struct arena *arena, const inf_op *op, struct routes *routes)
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

/* A condition that cannot be read only leaves the route open. */
static inf_size read_condition(inf_rule *rule, const struct expression *condition)
{
    inf_size truth = condition ? rule_truth(rule, evaluate(rule, condition)) : true;
    rule->failure = (struct failure){0};
    return truth;
}

bool route_follow(inf_module *module, struct solving *solving, struct arena *arena,
                  const inf_op *op, const struct route *route, const inf_op *terminator,
                  struct transfer *transfer)
{
    const struct edge *edge = route->edge;
    inf_rule rule;
    *transfer = (struct transfer){.condition = INF_DYNAMIC};
    if (!rule_begin_op(&rule, module, solving, op, op_definition(op)))
        return false;
    rule.sees_regions = true;
    const inf_term *yielded =
        term_values(&rule, terminator, ROLE_OPERAND,
                    (struct slice){0, terminator ? terminator->operand_count : 0});
    rule.locals[LOCAL_YIELDED] = yielded;
    rule.locals[LOCAL_POSITION] = inf_rule_integer(&rule, route->position);
    bool gathered =
        yielded && gather_feeds(&rule, arena,
                                edge->values ? evaluate(&rule, edge->values) : yielded, transfer);
    if (!gathered)
        rule_report_op(&rule);
    if (gathered && solving) {
        transfer->condition = read_condition(&rule, edge->condition);
        rule.pinned =
            size_is_symbolic(transfer->condition) &&
            size_newest_variable(rule.context, transfer->condition) > rule.solver_mark.variables;
        return (transfer->outcome = rule_conclude(&rule, true, NULL, 0));
    }
    rule_end(&rule);
    return gathered;
}

bool call_follow(inf_module *module, struct arena *arena, const inf_op *op,
                 const inf_attr **reference, struct transfer *transfer)
{
    const struct definition *definition = op_definition(op);
    inf_rule rule;
    *transfer = (struct transfer){.condition = true};
    if (!rule_begin_op(&rule, module, NULL, op, definition))
        return false;
    *reference = inf_term_attr(evaluate(&rule, definition->callee));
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
