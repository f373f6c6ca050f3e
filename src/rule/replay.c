/* replay.c - reusing an outcome that brings in variables of its own.
 *
 * Two loops over one range have the same rule run, yet each needs its own counter. Such an outcome
 * is kept as a pattern, and each later op gets a copy with new variables.
 */
#include "rule/rule.h"

enum { MOST_NEW_VARIABLES = 4 };

struct pattern {
    const struct outcome *outcome;
    uint32_t result_count;
    uint32_t older; /* the variables above this are the run's own */
    uint32_t count;
    struct range ranges[MOST_NEW_VARIABLES];
};

struct renewal {
    inf_context *context;
    const struct pattern *pattern;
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

const struct pattern *pattern_of_run(const inf_rule *rule, const struct outcome *outcome,
                                     uint32_t result_count, const inf_block *entry)
{
    struct solver_mark now = solver_mark(rule->solver);
    struct pattern pattern = {.outcome = outcome,
                              .result_count = result_count,
                              .older = rule->solver_mark.variables,
                              .count = now.variables - rule->solver_mark.variables};
    if (now.trail != rule->solver_mark.trail || pattern.count > MOST_NEW_VARIABLES ||
        outcome->failed || outcome->assertion || outcome->replacement ||
        !has_read_only_arguments(rule, entry))
        return NULL;
    for (uint32_t i = 0; i < pattern.count; i++)
        pattern.ranges[i] =
            solver_range(rule->solver, size_variable(rule->context, pattern.older + 1 + i));
    return arena_copy(&rule->solving->arena, &pattern, 1, sizeof pattern);
}

static inf_size renew_variable(void *user, struct size_leaf leaf)
{
    const struct renewal *renewal = user;
    uint32_t older = renewal->pattern->older;
    return leaf.variable > older ? renewal->variables[leaf.variable - older - 1] : leaf.size;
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
    return fact->newest_variable > renewal->pattern->older
               ? fact_map_sizes(&solving->facts, fact, renew_size, renewal)
               : fact;
}

static inf_value argument_for(const struct solving *solving, inf_value earlier,
                              const inf_block *entry)
{
    return earlier ? entry->arguments[solving->module->values.items[earlier].position] : 0;
}

const struct outcome *pattern_replay(struct solving *solving, const struct pattern *pattern,
                                     const inf_block *entry)
{
    const struct outcome *model = pattern->outcome;
    for (uint32_t i = 0; i < model->narrowing_count; i++)
        if (model->narrowings[i].value &&
            !is_as_written(solving, argument_for(solving, model->narrowings[i].value, entry)))
            return NULL;
    struct renewal renewal = {.context = solving->module->context, .pattern = pattern};
    for (uint32_t i = 0; i < pattern->count; i++)
        renewal.variables[i] = solver_variable(solving->solver, pattern->ranges[i]);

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
