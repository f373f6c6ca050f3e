/* replay.c - keys of ranges, and renewing the variables of an outcome. */
#include "caches/replay.h"

#include "caches/op_key.h"

enum { MOST_NEW_VARIABLES = 4, MOST_BOUNDS = 2 * MOST_NEW_VARIABLES };

struct replay {
    const struct outcome *outcome;
    uint32_t result_count;
    uint32_t older; /* the variables above this are the run's own */
    uint32_t count, bound_count;
    struct range ranges[MOST_NEW_VARIABLES];
    const struct variable_bound *bounds;
    const inf_size *parameters;
};

struct renewal {
    inf_context *context;
    const struct replay *replay;
    const struct parameters *parameters;
    inf_size variables[MOST_NEW_VARIABLES];
};

bool is_as_written(const struct dataflow_state *dataflow, inf_value value)
{
    const struct binding *binding = environment_binding(dataflow->environment, value);
    const struct fact *fact = binding ? fact_numbered(&dataflow->facts, binding->fact) : NULL;
    return fact && !fact_holds_something(fact) && !fact->bounds &&
           fact->type == value_type(dataflow->module, value);
}

/* Of the values other than operands, it may have read only arguments that it has narrowed. */
static bool has_read_only_arguments(const inf_rule *rule, const inf_block *entry)
{
    for (const struct partial_type *partial = rule->live; partial; partial = partial->next_live)
        if (partial->is_open &&
            (!partial->changed || rule->module->values.items[partial->value].owner != entry ||
             !is_as_written(rule->dataflow, partial->value)))
            return false;
    return true;
}

static bool bounds_only(const inf_context *ctx, const struct replay *replay,
                        const struct variable_bound *bounds, const struct parameters *parameters)
{
    for (uint32_t i = 0; i < replay->bound_count; i++) {
        bool is_allowed = size_newest_variable(ctx, bounds[i].variable) > replay->older;
        for (uint32_t j = 0; j < parameters->count; j++)
            is_allowed |= bounds[i].variable == parameters->variables[j];
        if (!is_allowed)
            return false;
    }
    return true;
}

const struct replay *replay_of_run(const inf_rule *rule, const struct outcome *outcome,
                                   const struct parameters *parameters, const inf_block *entry)
{
    struct arena *arena = &rule->dataflow->arena;
    struct variable_bound bounds[MOST_BOUNDS];
    struct replay replay = {
        .outcome = outcome,
        .result_count = entry ? 0 : rule->op->result_count,
        .older = rule->solver_mark.variables,
        .count = solver_mark(rule->solver).variables - rule->solver_mark.variables,
        .bound_count = MOST_BOUNDS,
    };
    if (replay.count > MOST_NEW_VARIABLES || outcome->assertion || outcome->replacement ||
        !solver_new_bounds(rule->solver, rule->solver_mark, bounds, &replay.bound_count) ||
        !bounds_only(rule->context, &replay, bounds, parameters) ||
        !has_read_only_arguments(rule, entry))
        return NULL;
    for (uint32_t i = 0; i < replay.count; i++)
        replay.ranges[i] = solver_declared_range(rule->solver, replay.older + 1 + i);
    replay.bounds = arena_copy(arena, bounds, replay.bound_count, sizeof *bounds);
    replay.parameters =
        arena_copy(arena, parameters->variables, parameters->count, sizeof(inf_size));
    return replay.bounds && replay.parameters ? arena_copy(arena, &replay, 1, sizeof replay) : NULL;
}

static inf_size renew_variable(void *user, struct size_leaf leaf)
{
    const struct renewal *renewal = user;
    const struct replay *replay = renewal->replay;
    if (leaf.variable > replay->older)
        return renewal->variables[leaf.variable - replay->older - 1];
    for (uint32_t i = 0; i < renewal->parameters->count; i++)
        if (replay->parameters[i] == leaf.size)
            return renewal->parameters->variables[i];
    return leaf.size;
}

static inf_size renew_size(void *user, inf_size size)
{
    const struct renewal *renewal = user;
    return size == INF_DYNAMIC ? size
                               : size_substitute(renewal->context, size, renew_variable, user);
}

static const struct fact *renew_fact(struct dataflow_state *dataflow, struct renewal *renewal,
                                     const struct fact *fact)
{
    return fact->newest_variable > (renewal->parameters->count ? 0 : renewal->replay->older)
               ? fact_map_sizes(&dataflow->facts, fact, renew_size, renewal)
               : fact;
}

static inf_value argument_for(const struct dataflow_state *dataflow, inf_value earlier,
                              const inf_block *entry)
{
    return earlier ? entry->arguments[dataflow->module->values.items[earlier].position] : 0;
}

/* Each bound has the reason that it had in the pattern's run, but at this op. */
static bool restate_bounds(struct dataflow_state *dataflow, struct renewal *renewal,
                           const inf_op *op)
{
    const struct replay *replay = renewal->replay;
    for (uint32_t i = 0; i < replay->bound_count; i++) {
        struct variable_bound bound = replay->bounds[i];
        struct reason reason = dataflow->reasons.items[bound.reason];
        reason.environment = dataflow->environment;
        reason.op = op;
        if (bound.reason && !VECTOR_PUSH(&renewal->context->heap, &dataflow->reasons, reason))
            return false;
        bound.reason = bound.reason ? dataflow->reasons.count - 1 : 0;
        if (size_newest_variable(renewal->context, bound.variable) <= replay->older)
            dataflow_changed(dataflow);
        bound.variable = renew_size(renewal, bound.variable);
        if (bound.variable == INF_DYNAMIC)
            return false;
        solver_restate_bound(dataflow->solver, bound);
    }
    return true;
}

const struct outcome *replay_outcome(struct dataflow_state *dataflow, const struct replay *replay,
                                     const inf_op *op, const struct parameters *parameters,
                                     const inf_block *entry)
{
    const struct outcome *model = replay->outcome;
    for (uint32_t i = 0; i < model->narrowing_count; i++)
        if (model->narrowings[i].value &&
            !is_as_written(dataflow, argument_for(dataflow, model->narrowings[i].value, entry)))
            return NULL;
    struct renewal renewal = {dataflow->module->context, replay, parameters, {0}};
    for (uint32_t i = 0; i < replay->count; i++)
        if ((renewal.variables[i] = solver_variable(dataflow->solver, replay->ranges[i])) ==
            INF_DYNAMIC)
            return NULL;
    if (!restate_bounds(dataflow, &renewal, op))
        return NULL;

    struct outcome *outcome = arena_copy(&dataflow->arena, model, 1, sizeof *model);
    const struct fact **results =
        ARENA_ARRAY(&dataflow->arena, const struct fact *, replay->result_count);
    struct narrowing *narrowings =
        ARENA_ARRAY(&dataflow->arena, struct narrowing, model->narrowing_count);
    if (!outcome || !results || !narrowings)
        return NULL;
    for (uint32_t i = 0; i < replay->result_count; i++)
        results[i] = renew_fact(dataflow, &renewal, model->results[i]);
    for (uint32_t i = 0; i < model->narrowing_count; i++)
        narrowings[i] = (struct narrowing){
            model->narrowings[i].operand, argument_for(dataflow, model->narrowings[i].value, entry),
            renew_fact(dataflow, &renewal, model->narrowings[i].fact)};
    outcome->number = dataflow->outcomes.count;
    outcome->results = results;
    outcome->narrowings = narrowings;
    struct heap *heap = &renewal.context->heap;
    return !heap->exhausted && VECTOR_PUSH(heap, &dataflow->outcomes, outcome) ? outcome : NULL;
}

static void add_parameter(struct solver *solver, struct parameters *parameters, inf_size size)
{
    parameters->are_plain &= parameters->count < MOST_PARAMETERS && solver_is_plain(solver, size);
    for (uint32_t i = 0; i < parameters->count; i++)
        parameters->are_plain &= parameters->variables[i] != size;
    if (parameters->are_plain)
        parameters->variables[parameters->count++] = size;
}

/* Stands for the fact of an open integer, and is no fact's number. Where a bound is wider than its
 * share of the word, it only likely tells two ranges apart. */
static uint64_t range_word(struct range range, bool from_size, bool *is_exact)
{
    enum { BITS = 31, UNBOUNDED = (1 << (BITS - 1)) - 1 };
    int64_t low = range.low == INT64_MIN ? -UNBOUNDED : range.low;
    int64_t high = range.high == INT64_MAX ? UNBOUNDED : range.high;
    bool fits = (range.low == INT64_MIN || low > -UNBOUNDED) &&
                (range.high == INT64_MAX || high < UNBOUNDED) && low <= UNBOUNDED &&
                high >= -UNBOUNDED;
    *is_exact &= fits;
    uint64_t bounds = fits ? (uint64_t)(low + UNBOUNDED) << BITS | (uint64_t)(high + UNBOUNDED)
                           : hash_word(hash_word(1, (uint64_t)low), (uint64_t)high) >> 2;
    return (2 + (uint64_t)from_size) << 2 * BITS | bounds;
}

bool key_of_ranges(struct dataflow_state *dataflow, const inf_op *op, struct cache_key *key,
                   struct parameters *parameters)
{
    enum { PURPOSE_RANGES = 1, PURPOSE_PARAMETERS };
    for (uint32_t i = 0; i < op->result_count; i++)
        if (value_type(dataflow->module, op->first_result + i)->contents &
            (CONTAINS_DYNAMIC | CONTAINS_SYMBOLIC | CONTAINS_UNKNOWN))
            return false;
    uint64_t *words = dataflow->module->context->engine->key.items;
    parameters->are_plain = !op->region_count;
    parameters->count = 0;
    for (uint32_t i = 0; i < op->operand_count; i++) {
        const struct fact *fact = fact_numbered(&dataflow->facts, (uint32_t)words[HEAD_WORDS + i]);
        if (fact && !fact->newest_variable)
            continue;
        if (!fact || fact->count != 1 || fact->may_wrap || type_is_shaped(fact->type) ||
            fact->type->contents & CONTAINS_SYMBOLIC)
            return false;
        add_parameter(dataflow->solver, parameters, fact->contents[0]);
        words[HEAD_WORDS + i] = range_word(solver_range(dataflow->solver, fact->contents[0]),
                                           fact->from_size, &parameters->are_plain);
    }
    words[PURPOSE_WORD] = parameters->are_plain ? PURPOSE_PARAMETERS : PURPOSE_RANGES;
    key->hash = hash_bytes(words, key->count * sizeof *words);
    return true;
}
