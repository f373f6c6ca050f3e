/* decisions.c - whether a rewriting would rest a value on an assumption. */
#include "refine/refiner.h"

static enum decisions decisions_in(const inf_analysis *analysis, const struct frame *frame)
{
    const inf_module *module = analysis->module;
    enum decisions decided = frame->assertions.count ? DECIDES_VALUES : DECIDES_NOTHING;
    for (inf_value value = frame->scene.first; value - frame->scene.first < frame->scene.count;
         value++) {
        const struct fact *fact = frame_fact(analysis, frame, value);
        const inf_op *op = fact && fact->from_size ? value_op(module, value) : NULL;
        if (!op || op_has(op, OP_CONSTANT) || !fact_is_constant(fact))
            continue;
        if (type_element_or_self(fact->type)->width == 1)
            return DECIDES_CONDITIONS;
        decided = DECIDES_VALUES;
    }
    return decided;
}

enum decisions assumed_decisions(const inf_analysis *analysis)
{
    enum decisions decided = DECIDES_NOTHING;
    if (!analysis->solving.relied_on && !analysis->has_named_sizes)
        return decided;
    for (const struct frame *frame = analysis->made; frame; frame = frame->next_made) {
        enum decisions own = frame->counts ? decisions_in(analysis, frame) : DECIDES_NOTHING;
        decided = own > decided ? own : decided;
    }
    return decided;
}
