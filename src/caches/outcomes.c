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
    struct cache_key key;
    const struct cache_entry *entry =
        key_of_op(dataflow->module, dataflow->environment, op, 0, false, &key)
            ? cache_find(&dataflow->cache, &key)
            : NULL;
    bool holds = entry && (entry->epoch == dataflow->epoch || entry->epoch == EVERY_EPOCH);
    return holds ? entry->value : NULL;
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
        !key_of_op(dataflow->module, dataflow->environment, rule->op, 0, false, &key) ||
        !admits_key(rule->context, &dataflow->cache, &key))
        return;
    struct cache_entry *entry = cache_add(&dataflow->arena, &dataflow->cache, &key);
    if (entry) {
        entry->epoch = epoch_for(dataflow, rule->op);
        entry->value = outcome;
    }
}
