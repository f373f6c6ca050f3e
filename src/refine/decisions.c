/* decisions.c - whether a rewriting would rest a value on an assumption. */
#include "refine/refiner.h"

static enum decisions decisions_in(const inf_analysis *analysis,
                                   const struct call_context *call_context)
{
    const inf_module *module = analysis->module;
    enum decisions decided = call_context->assertions.count ? DECIDES_VALUES : DECIDES_NOTHING;
    for (inf_value value = call_context->environment.first;
         value - call_context->environment.first < call_context->environment.count; value++) {
        const struct fact *fact = settled_fact(analysis, call_context, value);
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
    if (!analysis->dataflow.relied_on && !analysis->has_named_sizes)
        return decided;
    for (const struct call_context *call_context = analysis->made; call_context;
         call_context = call_context->next_made) {
        enum decisions own =
            call_context->is_reached ? decisions_in(analysis, call_context) : DECIDES_NOTHING;
        decided = own > decided ? own : decided;
    }
    return decided;
}
