/* recall.c - which outcomes of solving are kept, and for which later ops they serve.
 *
 * Most are kept under the facts of their operands. Ops on the counters of loops never have the same
 * facts twice, and are kept under their ranges instead.
 */
#include "rule/key.h"

uint32_t solving_epoch_for(const struct solving *solving, const inf_op *op)
{
    for (uint32_t i = 0; i < op->operand_count; i++) {
        const struct knowledge *knowledge = scene_knowledge(solving->scene, op->operands[i]);
        if (!knowledge || !knowledge->fact ||
            fact_numbered(&solving->facts, knowledge->fact)->newest_variable)
            return solving->epoch;
    }
    return EVERY_EPOCH;
}

/* An outcome that says only that the op is in order is safe to reuse for any operands, and loses
 * nothing for those in the same ranges. */
static bool says_nothing(const struct outcome *outcome, const inf_op *op)
{
    for (uint32_t i = 0; i < op->result_count; i++)
        if (outcome->results[i]->contents || outcome->results[i]->newest_variable)
            return false;
    return !outcome->waiting && !outcome->assertion && !outcome->narrowing_count &&
           !outcome->replacement;
}

/* True if that serves the op's own facts as well as an entry under those would. */
static bool remember_by_ranges(const inf_rule *rule, const struct inquiry *inquiry,
                               const struct outcome *outcome)
{
    struct memo *memo = inquiry->by_ranges;
    memo->epoch = inquiry->parameters.are_plain ? EVERY_EPOCH : rule->solving->epoch;
    memo->is_pattern = rule->left_traces || !says_nothing(outcome, inquiry->op);
    if (!memo->is_pattern)
        return (memo->value = outcome);
    memo->value = inquiry->parameters.are_plain
                      ? pattern_of_run(rule, outcome, &inquiry->parameters, NULL)
                      : NULL;
    return false;
}

void remember_outcome(const inf_rule *rule, const struct inquiry *inquiry,
                      const struct outcome *outcome)
{
    struct solving *solving = rule->solving;
    if (!outcome || outcome->failed || rule->unrepeatable || rule->assertion == ASSERTION_OPEN ||
        (inquiry->by_ranges && remember_by_ranges(rule, inquiry, outcome)))
        return;
    struct memo kept = {.epoch = solving_epoch_for(solving, inquiry->op),
                        .is_pattern = rule->left_traces || inquiry->entry,
                        .value = outcome};
    if (kept.is_pattern)
        kept.value = pattern_of_run(rule, outcome, &(struct parameters){0}, inquiry->entry);
    if (!kept.value || !key_of_op(solving->module, solving->scene, inquiry->op, inquiry->purpose,
                                  false, &kept.key))
        return;
    struct memo *memo = memo_entry(&solving->arena, &solving->memo, &kept.key);
    if (memo) {
        kept.key = memo->key;
        *memo = kept;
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

static const struct memo *find_memo(struct solving *solving, struct inquiry *inquiry)
{
    const inf_op *op = inquiry->op;
    struct key key;
    if (!key_of_op(solving->module, solving->scene, op, inquiry->purpose, false, &key))
        return NULL;
    const struct memo *memo = memo_find(&solving->memo, &key);
    if (memo_holds(solving, memo))
        return memo;
    if (inquiry->purpose || solving_epoch_for(solving, op) == EVERY_EPOCH ||
        !key_of_ranges(solving, op, &key, &inquiry->parameters))
        return NULL;
    inquiry->by_ranges = memo_entry(&solving->arena, &solving->memo, &key);
    return memo_holds(solving, inquiry->by_ranges) ? inquiry->by_ranges : NULL;
}

const struct outcome *recall_outcome(struct solving *solving, struct inquiry *inquiry)
{
    const struct memo *memo = find_memo(solving, inquiry);
    if (!memo || !memo->is_pattern)
        return memo ? memo->value : NULL;

    /* A pattern could give one value two variables. */
    if (!inquiry->entry && has_twins(inquiry->op))
        return NULL;
    return pattern_replay(solving, memo->value, inquiry->op, &inquiry->parameters, inquiry->entry);
}
