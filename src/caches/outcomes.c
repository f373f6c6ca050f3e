/* outcomes.c - finding and keeping outcomes. */
#include "caches/outcomes.h"

#include "caches/op_key.h"

uint32_t dataflow_epoch_for(const struct dataflow_state *dataflow, const inf_op *op)
{
    for (uint32_t i = 0; i < op->operand_count; i++) {
        const struct binding *binding = environment_binding(dataflow->environment, op->operands[i]);
        if (!binding || !binding->fact ||
            fact_numbered(&dataflow->facts, binding->fact)->newest_variable)
            return dataflow->epoch;
    }
    return EVERY_EPOCH;
}

/* An outcome that says only that the op is in order is safe to reuse for any operands, and loses
 * nothing for those in the same ranges. */
static bool says_nothing(const struct outcome *outcome, const inf_op *op)
{
    for (uint32_t i = 0; i < op->result_count; i++)
        if (fact_holds_something(outcome->results[i]) || outcome->results[i]->newest_variable)
            return false;
    return !outcome->waiting && !outcome->assertion && !outcome->narrowing_count &&
           !outcome->replacement;
}

/* True if that serves the op's own facts as well as an entry under those would. */
static bool cache_by_ranges(const inf_rule *rule, const struct cache_query *query,
                            const struct outcome *outcome)
{
    struct cache_entry *entry = query->by_ranges;
    entry->epoch = query->parameters.are_plain ? EVERY_EPOCH : rule->dataflow->epoch;
    entry->is_replay = rule->left_traces || !says_nothing(outcome, query->op);
    if (!entry->is_replay)
        return (entry->value = outcome);
    entry->value =
        query->parameters.are_plain ? replay_of_run(rule, outcome, &query->parameters, NULL) : NULL;
    return false;
}

void cache_outcome(const inf_rule *rule, const struct cache_query *query,
                   const struct outcome *outcome)
{
    struct dataflow_state *dataflow = rule->dataflow;
    if (!outcome || outcome->failed || rule->unrepeatable || rule->assertion == ASSERTION_OPEN ||
        (query->by_ranges && cache_by_ranges(rule, query, outcome)))
        return;
    struct cache_entry kept = {.epoch = dataflow_epoch_for(dataflow, query->op),
                               .is_replay = rule->left_traces || query->entry,
                               .value = outcome};
    if (kept.is_replay)
        kept.value = replay_of_run(rule, outcome, &(struct parameters){0}, query->entry);
    if (!kept.value || !key_of_op(dataflow->module, dataflow->environment, query->op,
                                  query->purpose, false, &kept.key))
        return;
    struct cache_entry *entry = cache_add(&dataflow->arena, &dataflow->cache, &kept.key);
    if (entry) {
        kept.key = entry->key;
        *entry = kept;
    }
}

/* Among the first few operands, as far as a run looks for them. */
static bool has_twins(const inf_op *op)
{
    for (uint32_t i = 1; i < op->operand_count && i < MOST_PARAMETERS; i++)
        for (uint32_t j = 0; j < i; j++)
            if (op->operands[i] == op->operands[j])
                return true;
    return false;
}

static const struct cache_entry *find_entry(struct dataflow_state *dataflow,
                                            struct cache_query *query)
{
    const inf_op *op = query->op;
    struct cache_key key;
    if (!key_of_op(dataflow->module, dataflow->environment, op, query->purpose, false, &key))
        return NULL;
    const struct cache_entry *entry = cache_find(&dataflow->cache, &key);
    if (cache_entry_holds(dataflow, entry))
        return entry;
    if (query->purpose || dataflow_epoch_for(dataflow, op) == EVERY_EPOCH ||
        !key_of_ranges(dataflow, op, &key, &query->parameters))
        return NULL;
    query->by_ranges = cache_add(&dataflow->arena, &dataflow->cache, &key);
    return cache_entry_holds(dataflow, query->by_ranges) ? query->by_ranges : NULL;
}

const struct outcome *cached_outcome(struct dataflow_state *dataflow, struct cache_query *query)
{
    const struct cache_entry *entry = find_entry(dataflow, query);
    if (!entry || !entry->is_replay)
        return entry ? entry->value : NULL;

    /* A pattern could give one value two variables. */
    if (!query->entry && has_twins(query->op))
        return NULL;
    return replay_outcome(dataflow, entry->value, query->op, &query->parameters, query->entry);
}
