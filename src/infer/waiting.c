/* waiting.c - running a rule again when more has become known.
 *
 * Sizes need none of this: binding a variable reaches every fact that has it. What waits is a rule
 * that lacked a rank or a type, or could not decide a condition.
 */
#include "infer/walk.h"

static uint64_t add_value(uint64_t state, const struct frame *frame, inf_value value)
{
    const struct knowledge *knowledge = scene_knowledge(&frame->scene, value);
    return hash_word(state, knowledge ? knowledge->fact : 0);
}

/* Changes whenever an input does, but for a collision, which only costs precision. */
static uint64_t state_of(const inf_analysis *analysis, const struct waiting *waiting)
{
    if (waiting->other_frame)
        return add_value(add_value(1, waiting->frame, waiting->value), waiting->other_frame,
                         waiting->other_value);
    const inf_op *op = waiting->op;
    uint64_t state = hash_word(1, analysis->solving.epoch);
    for (uint32_t i = 0; i < op->operand_count; i++)
        state = add_value(state, waiting->frame, op->operands[i]);
    for (uint32_t i = 0; i < op->result_count; i++)
        state = add_value(state, waiting->frame, op->first_result + i);
    return state;
}

bool wait_for_op(inf_analysis *analysis, const inf_op *op)
{
    struct waiting waiting = {.op = op, .frame = analysis->frame};
    waiting.state = state_of(analysis, &waiting);
    return analysis->is_silent || VECTOR_PUSH(analysis->heap, &analysis->waiting, waiting);
}

bool wait_for_twins(inf_analysis *analysis, const inf_op *call, inf_value value,
                    struct frame *other_frame, inf_value other_value)
{
    return analysis->is_silent ||
           VECTOR_PUSH(analysis->heap, &analysis->waiting,
                       (struct waiting){call, analysis->frame, other_frame, value, other_value, 0});
}

/* Each of these clears `waiting->op` when there is nothing left to wait for. */
static bool wake_twins(inf_analysis *analysis, struct waiting *waiting)
{
    switch_frame(analysis, waiting->other_frame);
    const struct fact *other = current_fact(analysis, waiting->other_value);
    switch_frame(analysis, waiting->frame);
    const struct fact *own = current_fact(analysis, waiting->value);
    const struct outcome *outcome =
        own && other ? rule_pass(&analysis->solving, waiting->op, NO_CELL, own, other) : NULL;
    if (!apply_narrowings(analysis, waiting->op, outcome))
        return false;
    const struct fact *both = outcome->results[0];
    if (outcome->failed || !fact_is_open(both))
        waiting->op = NULL;
    return outcome->failed ||
           (narrow_value(analysis, waiting->frame, waiting->value, both) &&
            narrow_value(analysis, waiting->other_frame, waiting->other_value, both));
}

static bool wake_op(inf_analysis *analysis, struct waiting *waiting)
{
    const inf_op *op = waiting->op;
    switch_frame(analysis, waiting->frame);
    const struct outcome *outcome = rule_solve(&analysis->solving, op, true);
    if (!apply_narrowings(analysis, op, outcome))
        return false;
    for (uint32_t i = 0; i < op->result_count && !outcome->failed; i++) {
        struct knowledge *knowledge = scene_knowledge(&waiting->frame->scene, op->first_result + i);
        const struct fact *before = fact_numbered(&analysis->solving.facts, knowledge->fact);
        if (knowledge->outcome && fact_is_open(before) && !analysis->options.for_refining)
            knowledge->outcome = outcome->number;
        if (!narrow_value(analysis, waiting->frame, op->first_result + i, outcome->results[i]))
            return false;
    }
    if (!outcome->waiting)
        waiting->op = NULL;
    return !outcome->replacement || note_replacement(analysis, op, outcome, false);
}

/* Sweeps go backward and forward in turn, so that one of them carries a fact along a whole chain.
 */
bool wake_waiting(inf_analysis *analysis, uint32_t first)
{
    struct frame *frame = analysis->frame;
    uint32_t count = analysis->waiting.count - first;
    bool succeeded = true, any_woke = count;
    for (uint32_t sweep = 0; succeeded && any_woke && sweep < LIMIT_SWEEPS; sweep++) {
        any_woke = false;
        for (uint32_t i = 0; succeeded && i < count; i++) {
            struct waiting *waiting =
                &analysis->waiting.items[first + (sweep % 2 ? i : count - 1 - i)];
            if (!waiting->op || waiting->state == state_of(analysis, waiting))
                continue;
            any_woke = true;
            analysis->work++;
            succeeded =
                waiting->other_frame ? wake_twins(analysis, waiting) : wake_op(analysis, waiting);
            if (waiting->op)
                waiting->state = state_of(analysis, waiting);
        }
    }
    switch_frame(analysis, frame);
    return succeeded;
}
