/* successors.c - listing an op's region successors, and what it forwards to each. */
#include "dataflow/successors.h"

#include "caches/op_key.h"
#include "caches/outcomes.h"
#include "caches/specialization.h"
#include "dataflow/conclusion.h"
#include "interpreter/evaluate.h"
#include "interpreter/members.h"
#include "interpreter/relation.h"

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

/* Counts the edges into `first`, or, once `items` exist, puts them in place. */
static void place_successors(const inf_op *op, const struct edge *edge,
                             struct region_successors *successors)
{
    struct slice sources = nodes_of(op, edge->from, 0),
                 targets = nodes_of(op, edge->to, successors->exit);
    bool is_block = edge->to && edge->to->role == ROLE_SUCCESSOR;
    for (uint32_t from = sources.first; from < sources.first + sources.count; from++) {
        if (from && !region_at(op, from)->first)
            continue;
        for (uint32_t position = 0; position < targets.count; position++) {
            uint32_t to = targets.first + position;
            if (edge->to && !is_block && !region_at(op, to)->first)
                to = successors->exit;
            if (successors->items)
                successors->items[successors->first[from + 1]++] = (struct region_successor){
                    edge, from, to, position, is_block, targets.count > LIMIT_GUARDED_TARGETS,
                    NULL};
            else
                successors->first[from + 2]++;
        }
    }
}

static bool list_successors(struct arena *arena, const inf_op *op,
                            struct region_successors *successors)
{
    const struct edge *edges = op_has(op, OP_REGISTERED) ? op_definition(op)->edges : NULL;
    *successors = (struct region_successors){.exit = (uint32_t)op->region_count + 1};
    if (!(successors->first = ARENA_ARRAY(arena, uint32_t, (size_t)successors->exit + 3)))
        return false;
    for (const struct edge *edge = edges; edge; edge = edge->next)
        place_successors(op, edge, successors);
    for (uint32_t i = 1; i < successors->exit + 3; i++)
        successors->first[i] += successors->first[i - 1];
    successors->count = successors->first[successors->exit + 2];
    if (!(successors->items = ARENA_ARRAY(arena, struct region_successor, successors->count)))
        return false;
    for (const struct edge *edge = edges; edge; edge = edge->next)
        place_successors(op, edge, successors);
    return true;
}

const inf_op *region_exit(const inf_block *block)
{
    const inf_op *last = block->last;
    if (!last || last->successor_count || op_has(last, OP_RETURN | OP_HALTS))
        return NULL;
    return op_has(last, OP_TERMINATOR) || !op_has(last, OP_REGISTERED) ? last : NULL;
}

struct destination successor_inputs(const inf_op *op, const struct region_successor *successor)
{
    if (!successor->is_block && successor->to > op->region_count)
        return (struct destination){.first = op->first_result, .count = op->result_count};
    const inf_block *block = successor->is_block ? op_successors(op)[successor->to]
                                                 : region_at(op, successor->to)->first;
    return (struct destination){.arguments = block->arguments, .count = block->argument_count};
}

/* Lists may be nested, and `none` keeps its place. Counts only, until there are `operands`. */
static bool gather(inf_rule *rule, const inf_term *term, struct forwarding *forwarding)
{
    if (term && term->kind == TERM_LIST) {
        for (uint32_t i = 0; i < term->count; i++)
            if (!gather(rule, term->items[i], forwarding))
                return false;
        return true;
    }
    if (!term || (term->kind != TERM_NONE && !term_expect(rule, term, TERM_VALUE)))
        return false;
    if (forwarding->operands && term->kind == TERM_VALUE)
        forwarding->operands[forwarding->count] = (struct forwarded_operand){
            term->partial->value, term->partial->operand, term->partial->user};
    forwarding->count++;
    return true;
}

static bool gather_operands(inf_rule *rule, struct arena *arena, const inf_term *values,
                            struct forwarding *forwarding)
{
    if (!gather(rule, values, forwarding) ||
        !(forwarding->operands = ARENA_ARRAY(arena, struct forwarded_operand, forwarding->count)))
        return false;
    forwarding->count = 0;
    return gather(rule, values, forwarding);
}

/* A forwarded operand without its op, so that it serves every op with the same key. */
struct operand_pattern {
    enum { FROM_NOTHING, FROM_OP, FROM_TERMINATOR, FROM_REGION } source;
    uint32_t region, index;
};

struct forwarding_pattern {
    uint32_t count;
    struct operand_pattern operands[];
};

/* One edge of one op, at one end of a region. */
struct edge_instance {
    inf_module *module;
    const inf_op *op, *terminator;
    const struct region_successor *successor;
};

/* What tells the edge from its op's others; zero where a key would not have all it depends on. */
static uint64_t purpose_of_edge(const struct edge_instance *edge_instance)
{
    enum { MOST_NODES = 16 };
    const inf_op *op = edge_instance->op, *terminator = edge_instance->terminator;
    if (op->region_count >= MOST_NODES || op->successor_count >= MOST_NODES ||
        (terminator && terminator->parent->next))
        return 0;
    return pointer_key(edge_instance->successor->edge) << 8 | edge_instance->successor->from << 4 |
           edge_instance->successor->position;
}

static bool key_of_edge(const struct edge_instance *edge_instance, struct cache_key *key)
{
    uint64_t purpose = purpose_of_edge(edge_instance);
    return purpose &&
           key_of_op(edge_instance->module, NULL, edge_instance->op, purpose, false, key);
}

static bool describe_operand(const struct edge_instance *edge_instance,
                             struct forwarded_operand forwarded, struct operand_pattern *pattern)
{
    if (!forwarded.value || forwarded.user) {
        pattern->source = !forwarded.value                      ? FROM_NOTHING
                          : forwarded.user == edge_instance->op ? FROM_OP
                                                                : FROM_TERMINATOR;
        pattern->index = forwarded.operand;
        return !forwarded.value || forwarded.user == edge_instance->op ||
               forwarded.user == edge_instance->terminator;
    }
    const struct value *value = &edge_instance->module->values.items[forwarded.value];
    const inf_block *block = value->is_argument ? value->owner : NULL;
    if (!block || block->index || block->parent->parent != edge_instance->op)
        return false;
    *pattern = (struct operand_pattern){
        FROM_REGION, (uint32_t)(block->parent - op_regions(edge_instance->op)), value->position};
    return true;
}

static void cache_forwarding(const struct edge_instance *edge_instance,
                             const struct forwarding *forwarding)
{
    struct engine *engine = edge_instance->module->context->engine;
    struct cache_key key;
    struct cache_entry *entry = key_of_edge(edge_instance, &key)
                                    ? cache_add(&engine->arena, &engine->successors, &key)
                                    : NULL;
    struct forwarding_pattern *pattern =
        entry ? arena_zeroed(&engine->arena, 1,
                             sizeof *pattern + forwarding->count * sizeof *pattern->operands)
              : NULL;
    for (uint32_t i = 0; pattern && i < forwarding->count; i++, pattern->count++)
        if (!describe_operand(edge_instance, forwarding->operands[i], &pattern->operands[i]))
            return;
    if (pattern)
        entry->value = pattern;
}

static const struct forwarding_pattern *cached_forwarding(const struct edge_instance *edge_instance)
{
    struct cache_key key;
    const struct cache_entry *entry =
        key_of_edge(edge_instance, &key)
            ? cache_find(&edge_instance->module->context->engine->successors, &key)
            : NULL;
    return entry ? entry->value : NULL;
}

static bool replay_forwarding(const struct edge_instance *edge_instance,
                              const struct forwarding_pattern *pattern, struct arena *arena,
                              struct forwarding *forwarding)
{
    if (!(forwarding->operands = ARENA_ARRAY(arena, struct forwarded_operand, pattern->count)))
        return false;
    for (; forwarding->count < pattern->count; forwarding->count++) {
        struct operand_pattern from = pattern->operands[forwarding->count];
        struct forwarded_operand *forwarded = &forwarding->operands[forwarding->count];
        const inf_op *user = from.source == FROM_OP ? edge_instance->op : edge_instance->terminator;
        if (from.source == FROM_REGION)
            forwarded->value =
                op_regions(edge_instance->op)[from.region].first->arguments[from.index];
        else if (from.source != FROM_NOTHING)
            *forwarded = (struct forwarded_operand){user->operands[from.index], from.index, user};
    }
    forwarding->is_cached = true;
    return true;
}

static bool name_edge_locals(inf_rule *rule, const struct edge_instance *edge_instance)
{
    const inf_op *terminator = edge_instance->terminator;
    rule->locals[LOCAL_POSITION] = inf_rule_integer(rule, edge_instance->successor->position);
    rule->locals[LOCAL_YIELDED] =
        term_values(rule, terminator, ROLE_OPERAND,
                    (struct slice){0, terminator ? terminator->operand_count : 0});
    return rule->locals[LOCAL_POSITION] && rule->locals[LOCAL_YIELDED];
}

static bool begin_edge(inf_rule *rule, const struct edge_instance *edge_instance)
{
    if (!rule_begin_op(rule, edge_instance->module, NULL, edge_instance->op,
                       op_definition(edge_instance->op)))
        return false;
    if (name_edge_locals(rule, edge_instance))
        return true;
    rule_end(rule);
    return false;
}

static bool evaluate_forwarding(inf_rule *rule, const struct edge *edge, struct arena *arena,
                                struct forwarding *forwarding)
{
    const inf_term *values =
        edge->values ? evaluate_expression(rule, edge->values) : rule->locals[LOCAL_YIELDED];
    return gather_operands(rule, arena, values, forwarding);
}

/* One run serves all the wide edges from the entry, so that `inputs[position]` builds its list
 * once. From the first fault on they are left to successor_forwarding, which reports it. */
static void prepare_wide_successors(inf_module *module, struct arena *arena, const inf_op *op,
                                    struct region_successors *successors)
{
    inf_rule rule;
    if (!begin_edge(&rule, &(struct edge_instance){module, op, NULL, successors->items}))
        return;
    for (struct region_successor *successor = successors->items;
         successor < successors->items + successors->first[1]; successor++) {
        if (!successor->is_wide)
            continue;
        struct forwarding *forwarding = ARENA_NEW(arena, struct forwarding);
        rule.locals[LOCAL_POSITION] = inf_rule_integer(&rule, successor->position);
        if (!forwarding || !rule.locals[LOCAL_POSITION] ||
            !evaluate_forwarding(&rule, successor->edge, arena, forwarding))
            break;
        successor->prepared = forwarding;
    }
    rule_end(&rule);
}

bool op_region_successors(inf_module *module, struct arena *arena, const inf_op *op,
                          struct region_successors *successors)
{
    if (!list_successors(arena, op, successors))
        return false;
    if (successors->first[1] > LIMIT_GUARDED_TARGETS)
        prepare_wide_successors(module, arena, op, successors);
    return !module->context->heap.exhausted;
}

static bool compute_forwarding(const struct edge_instance *edge_instance, struct arena *arena,
                               struct forwarding *forwarding)
{
    inf_rule rule;
    if (!begin_edge(&rule, edge_instance))
        return false;
    bool gathered = evaluate_forwarding(&rule, edge_instance->successor->edge, arena, forwarding);
    if (!gathered)
        rule_report_op(&rule);
    else if (!rule.unrepeatable && !rule.findings.read_constants)
        cache_forwarding(edge_instance, forwarding);
    rule_end(&rule);
    return gathered;
}

/* A condition that cannot be read only leaves the edge open. */
static bool run_condition(inf_rule *rule, const void *user)
{
    const struct edge_instance *edge_instance = user;
    const struct expression *condition = edge_instance->successor->edge->condition;
    rule->findings.answer = name_edge_locals(rule, edge_instance)
                                ? rule_condition(rule, evaluate_expression(rule, condition))
                                : fixed(INF_DYNAMIC);
    rule->failure = (struct failure){0};
    return true;
}

static bool read_condition(const struct edge_instance *edge_instance,
                           struct dataflow_state *dataflow, struct forwarding *forwarding)
{
    uint64_t purpose = purpose_of_edge(edge_instance);
    forwarding->condition = cached_condition(dataflow, edge_instance->op, purpose);
    if (forwarding->condition != INF_DYNAMIC)
        return true;
    inf_rule rule;
    if (!rule_begin_op(&rule, edge_instance->module, dataflow, edge_instance->op,
                       op_definition(edge_instance->op)))
        return false;
    struct rule_part part = {run_condition, edge_instance, purpose, NULL};
    rule.mode = MODE_REGION;
    rule.unrepeatable = !part.purpose;
    run_specialized(&rule, &part);
    inf_size truth = rule.findings.answer.size;

    /* Other tools will put sizes into every region, so none may have types that rest on a size
     * being what leads there. They never know data. */
    bool is_ignored = dataflow->for_refining && size_is_symbolic(truth) &&
                      op_has(edge_instance->op, OP_TYPES_ALL_REGIONS) &&
                      !solver_is_data(rule.solver, truth);
    dataflow->has_ignored_facts |= is_ignored;
    forwarding->condition = truth =
        rule.findings.wrapping_reads || is_ignored ? INF_DYNAMIC : truth;
    rule.pinned = size_is_symbolic(truth) &&
                  size_newest_variable(rule.context, truth) > rule.solver_mark.variables;
    forwarding->outcome = rule_conclude(&rule, true, NULL, 0);
    if (forwarding->outcome && !forwarding->outcome->narrowing_count)
        cache_condition(&rule, purpose, truth);
    rule_end(&rule);
    return forwarding->outcome;
}

bool successor_forwarding(inf_module *module, struct dataflow_state *dataflow, struct arena *arena,
                          const inf_op *op, const struct region_successor *successor,
                          const inf_op *terminator, struct forwarding *forwarding)
{
    struct edge_instance edge_instance = {module, op, terminator, successor};
    *forwarding = (struct forwarding){.condition = successor->edge->condition ? INF_DYNAMIC : true,
                                      .is_overwritten = op_definition(op)->overwritten_edges};
    if (successor->prepared) {
        forwarding->operands = successor->prepared->operands;
        forwarding->count = successor->prepared->count;
        return true;
    }
    bool is_guarded = dataflow && successor->edge->condition && !successor->is_wide;
    const struct forwarding_pattern *operands = cached_forwarding(&edge_instance);
    return (operands ? replay_forwarding(&edge_instance, operands, arena, forwarding)
                     : compute_forwarding(&edge_instance, arena, forwarding)) &&
           (!is_guarded || read_condition(&edge_instance, dataflow, forwarding));
}

/* Most calls pass one list of their operands, which takes no run to read. */
static const struct member *passed_member(const struct definition *definition)
{
    const struct expression *passed = definition->call_arguments;
    const struct member *member =
        passed && passed->kind == EXPRESSION_MEMBER ? &definition->members[passed->index] : NULL;
    return member && member->role == ROLE_OPERAND && member->arity == ARITY_VARIADIC &&
                   !member->is_held
               ? member
               : NULL;
}

static bool forward_slice(struct arena *arena, const inf_op *op, struct slice slice,
                          struct forwarding *forwarding)
{
    forwarding->operands = arena_allocate(arena, slice.count * sizeof *forwarding->operands);
    for (; forwarding->operands && forwarding->count < slice.count; forwarding->count++) {
        uint32_t operand = slice.first + forwarding->count;
        forwarding->operands[forwarding->count] =
            (struct forwarded_operand){op->operands[operand], operand, op};
    }
    return forwarding->operands;
}

bool call_forwarding(inf_module *module, struct arena *arena, const inf_op *op,
                     const inf_attr **reference, struct forwarding *forwarding)
{
    const struct definition *definition = op_definition(op);
    inf_rule rule;
    *forwarding =
        (struct forwarding){.condition = true, .is_overwritten = definition->overwritten_edges};
    *reference = op_property(op, definition->callee);
    bool has_callee = *reference && (*reference)->kind == ATTR_SYMBOL;
    if (has_callee && passed_member(definition))
        return forward_slice(arena, op, op_member_slice(op, passed_member(definition)), forwarding);
    if (!rule_begin_op(&rule, module, NULL, op, definition))
        return false;
    bool gathered = has_callee || inf_rule_fail(&rule, "does not name a function to call");
    if (gathered && definition->call_arguments)
        gathered = gather_operands(
            &rule, arena, evaluate_expression(&rule, definition->call_arguments), forwarding);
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
