/* outcomes.c - finding and keeping outcomes. */
#include "caches/outcomes.h"

#include "caches/op_key.h"

/* The epoch of an outcome that holds whatever the solver knows. */
#define EVERY_EPOCH UINT32_MAX

/* The epoch for which an outcome holds, as it depends on the op's operands alone. */
static uint32_t epoch_for(const struct dataflow_state *dataflow, const inf_op *op)
{
    for (uint32_t i = 0; i < op->operand_count; i++) {
        const struct fact *fact = dataflow_fact(dataflow, op->operands[i]);
        if (!fact || fact->newest_variable)
            return dataflow->epoch;
    }
    return EVERY_EPOCH;
}

const struct outcome *cached_outcome(struct dataflow_state *dataflow, const inf_op *op)
{
    struct backoff *backoff = backoff_for(&dataflow->backoffs, op->kind);
    struct cache_key key;
    const struct cache_entry *entry =
        !backoff_is_resting(backoff) &&
                key_of_op(dataflow->module, dataflow->environment, op, 0, false, &key)
            ? cache_find(&dataflow->cache, &key)
            : NULL;
    if (!entry || (entry->epoch != dataflow->epoch && entry->epoch != EVERY_EPOCH))
        return NULL;
    backoff_count_hit(backoff);
    return entry->value;
}

/* Then the same facts could come again in the same epoch, and mean something else. */
static bool has_provisional_variable(const struct dataflow_state *dataflow, const inf_op *op)
{
    struct provisional provisional = dataflow->provisional;
    if (!provisional.is_set || dataflow->epoch > provisional.epoch)
        return false;
    for (uint32_t i = 0; i < op->operand_count; i++) {
        const struct fact *fact = dataflow_fact(dataflow, op->operands[i]);
        if (fact && fact->newest_variable > provisional.variables)
            return true;
    }
    return false;
}

void cache_outcome(const inf_rule *rule, const struct outcome *outcome)
{
    struct dataflow_state *dataflow = rule->dataflow;
    struct cache_key key;
    if (!outcome || outcome->failed || rule->unrepeatable || rule->left_traces ||
        outcome->assertion == ASSERTION_OPEN || has_provisional_variable(dataflow, rule->op) ||
        !backoff_admits_entry(backoff_for(&dataflow->backoffs, rule->op->kind)) ||
        !key_of_op(dataflow->module, dataflow->environment, rule->op, 0, false, &key))
        return;
    struct cache_entry *entry = cache_add(&dataflow->arena, &dataflow->cache, &key);
    if (entry) {
        entry->epoch = epoch_for(dataflow, rule->op);
        entry->value = outcome;
    }
}

static bool key_of_condition(const struct dataflow_state *dataflow, const inf_op *op,
                             uint64_t purpose, struct cache_key *key)
{
    return purpose && epoch_for(dataflow, op) == EVERY_EPOCH &&
           key_of_op(dataflow->module, dataflow->environment, op, purpose, false, key);
}

inf_size cached_condition(struct dataflow_state *dataflow, const inf_op *op, uint64_t purpose)
{
    struct cache_key key;
    const struct cache_entry *entry =
        key_of_condition(dataflow, op, purpose, &key) ? cache_find(&dataflow->cache, &key) : NULL;
    return entry ? entry->value != NULL : INF_DYNAMIC;
}

void cache_condition(const inf_rule *rule, uint64_t purpose, inf_size truth)
{
    struct dataflow_state *dataflow = rule->dataflow;
    struct cache_key key;
    if (!size_is_constant(truth) || rule->unrepeatable || rule->left_traces ||
        rule->findings.read_other_facts || !key_of_condition(dataflow, rule->op, purpose, &key))
        return;
    struct cache_entry *entry = cache_add(&dataflow->arena, &dataflow->cache, &key);
    if (entry)
        entry->value = truth ? entry : NULL; /* any pointer stands for true */
}
