/* replay.c - reusing an outcome with other variables.
 *
 * Two loops over one range have the same rule run, yet each needs its own counter; and the same sum
 * of each counter is another expression. Such an outcome is kept as a pattern. A later op gets a
 * copy in which the run's own variables are new, and the operands' are those of that op.
 */
#include "rule/rule.h"

enum { MOST_NEW_VARIABLES = 4, MOST_BOUNDS = 2 * MOST_NEW_VARIABLES };

struct pattern {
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
    const struct pattern *pattern;
    const struct parameters *parameters;
    inf_size variables[MOST_NEW_VARIABLES];
};

bool is_as_written(const struct solving *solving, inf_value value)
{
    const struct knowledge *knowledge = scene_knowledge(solving->scene, value);
    const struct fact *fact = knowledge ? fact_numbered(&solving->facts, knowledge->fact) : NULL;
    return fact && !fact->contents && !fact->bounds &&
           fact->type == value_type(solving->module, value);
}

/* Of the values other than operands, it may have read only arguments that it has narrowed. */
static bool has_read_only_arguments(const inf_rule *rule, const inf_block *entry)
{
    for (const struct slot *slot = rule->live; slot; slot = slot->next_live)
        if (slot->is_open &&
            (!slot->changed || rule->module->values.items[slot->value].owner != entry ||
             !is_as_written(rule->solving, slot->value)))
            return false;
    return true;
}

static bool bounds_only(const inf_context *ctx, const struct pattern *pattern,
                        const struct variable_bound *bounds, const struct parameters *parameters)
{
    for (uint32_t i = 0; i < pattern->bound_count; i++) {
        bool is_allowed = size_newest_variable(ctx, bounds[i].variable) > pattern->older;
        for (uint32_t j = 0; j < parameters->count; j++)
            is_allowed |= bounds[i].variable == parameters->variables[j];
        if (!is_allowed)
            return false;
    }
    return true;
}

const struct pattern *pattern_of_run(const inf_rule *rule, const struct outcome *outcome,
                                     const struct parameters *parameters, const inf_block *entry)
{
    struct arena *arena = &rule->solving->arena;
    struct variable_bound bounds[MOST_BOUNDS];
    struct pattern pattern = {
        .outcome = outcome,
        .result_count = entry ? 0 : rule->op->result_count,
        .older = rule->solver_mark.variables,
        .count = solver_mark(rule->solver).variables - rule->solver_mark.variables,
        .bound_count = MOST_BOUNDS,
    };
    if (pattern.count > MOST_NEW_VARIABLES || outcome->assertion || outcome->replacement ||
        !solver_new_bounds(rule->solver, rule->solver_mark, bounds, &pattern.bound_count) ||
        !bounds_only(rule->context, &pattern, bounds, parameters) ||
        !has_read_only_arguments(rule, entry))
        return NULL;
    for (uint32_t i = 0; i < pattern.count; i++)
        pattern.ranges[i] = solver_declared_range(rule->solver, pattern.older + 1 + i);
    pattern.bounds = arena_copy(arena, bounds, pattern.bound_count, sizeof *bounds);
    pattern.parameters =
        arena_copy(arena, parameters->variables, parameters->count, sizeof(inf_size));
    return pattern.bounds && pattern.parameters ? arena_copy(arena, &pattern, 1, sizeof pattern)
                                                : NULL;
}

static inf_size renew_variable(void *user, struct size_leaf leaf)
{
    const struct renewal *renewal = user;
    const struct pattern *pattern = renewal->pattern;
    if (leaf.variable > pattern->older)
        return renewal->variables[leaf.variable - pattern->older - 1];
    for (uint32_t i = 0; i < renewal->parameters->count; i++)
        if (pattern->parameters[i] == leaf.size)
            return renewal->parameters->variables[i];
    return leaf.size;
}

static inf_size renew_size(void *user, inf_size size)
{
    const struct renewal *renewal = user;
    return size == INF_DYNAMIC ? size
                               : size_substitute(renewal->context, size, renew_variable, user);
}

static const struct fact *renew_fact(struct solving *solving, struct renewal *renewal,
                                     const struct fact *fact)
{
    return fact->newest_variable > (renewal->parameters->count ? 0 : renewal->pattern->older)
               ? fact_map_sizes(&solving->facts, fact, renew_size, renewal)
               : fact;
}

static inf_value argument_for(const struct solving *solving, inf_value earlier,
                              const inf_block *entry)
{
    return earlier ? entry->arguments[solving->module->values.items[earlier].position] : 0;
}

/* Each bound has the reason that it had in the pattern's run, but at this op. */
static bool restate_bounds(struct solving *solving, struct renewal *renewal, const inf_op *op)
{
    const struct pattern *pattern = renewal->pattern;
    for (uint32_t i = 0; i < pattern->bound_count; i++) {
        struct variable_bound bound = pattern->bounds[i];
        struct reason reason = solving->reasons.items[bound.reason];
        reason.scene = solving->scene;
        reason.op = op;
        if (bound.reason && !VECTOR_PUSH(&renewal->context->heap, &solving->reasons, reason))
            return false;
        bound.reason = bound.reason ? solving->reasons.count - 1 : 0;
        if (size_newest_variable(renewal->context, bound.variable) <= pattern->older)
            solving_changed(solving);
        bound.variable = renew_size(renewal, bound.variable);
        if (bound.variable == INF_DYNAMIC)
            return false;
        solver_restate_bound(solving->solver, bound);
    }
    return true;
}

const struct outcome *pattern_replay(struct solving *solving, const struct pattern *pattern,
                                     const inf_op *op, const struct parameters *parameters,
                                     const inf_block *entry)
{
    const struct outcome *model = pattern->outcome;
    for (uint32_t i = 0; i < model->narrowing_count; i++)
        if (model->narrowings[i].value &&
            !is_as_written(solving, argument_for(solving, model->narrowings[i].value, entry)))
            return NULL;
    struct renewal renewal = {solving->module->context, pattern, parameters, {0}};
    for (uint32_t i = 0; i < pattern->count; i++)
        if ((renewal.variables[i] = solver_variable(solving->solver, pattern->ranges[i])) ==
            INF_DYNAMIC)
            return NULL;
    if (!restate_bounds(solving, &renewal, op))
        return NULL;

    struct outcome *outcome = arena_copy(&solving->arena, model, 1, sizeof *model);
    const struct fact **results =
        ARENA_ARRAY(&solving->arena, const struct fact *, pattern->result_count);
    struct narrowing *narrowings =
        ARENA_ARRAY(&solving->arena, struct narrowing, model->narrowing_count);
    if (!outcome || !results || !narrowings)
        return NULL;
    for (uint32_t i = 0; i < pattern->result_count; i++)
        results[i] = renew_fact(solving, &renewal, model->results[i]);
    for (uint32_t i = 0; i < model->narrowing_count; i++)
        narrowings[i] = (struct narrowing){
            model->narrowings[i].operand, argument_for(solving, model->narrowings[i].value, entry),
            renew_fact(solving, &renewal, model->narrowings[i].fact)};
    outcome->number = solving->outcomes.count;
    outcome->results = results;
    outcome->narrowings = narrowings;
    struct heap *heap = &renewal.context->heap;
    return !heap->exhausted && VECTOR_PUSH(heap, &solving->outcomes, outcome) ? outcome : NULL;
}
