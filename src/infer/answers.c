/* answers.c - from the facts of frames to the types that users see. */
#include "infer/frames.h"
#include "types/lattice.h"

struct conclusion {
    inf_analysis *analysis;
    VECTOR(struct frame *) pending;
    struct map forms; /* each fact in the root's names, by number */
};

const struct fact *frame_fact(const inf_analysis *analysis, const struct frame *frame,
                              inf_value value)
{
    uint32_t index = value - frame->scene.first;
    return index < frame->scene.count
               ? fact_numbered(&analysis->solving.facts, frame->settled[index])
               : NULL;
}

static inf_size erase_size(void *user, inf_size size)
{
    (void)user;
    (void)size;
    return INF_DYNAMIC;
}

/* For `refine`, what the root has learned since a scope closed must not reach back into it. */
static const struct fact *present(struct conclusion *conclusion, const struct fact *fact)
{
    inf_analysis *analysis = conclusion->analysis;
    if (!fact->newest_variable)
        return fact;
    union map_value *form = map_entry(analysis->heap, &conclusion->forms, fact->number);
    if (form && !form->constant)
        form->constant =
            fact_map_sizes(&analysis->solving.facts, fact,
                           analysis->options.for_refining ? erase_size : solver_presenter,
                           analysis->solving.solver);
    return form ? form->constant : NULL;
}

static bool reach_frame(struct conclusion *conclusion, struct frame *frame)
{
    if (!frame || frame->counts)
        return true;
    frame->counts = true;
    frame->next = frame->procedure->frames;
    frame->procedure->frames = frame;
    frame->procedure->has_live_frame |= !frame->is_silent;
    return VECTOR_PUSH(conclusion->analysis->heap, &conclusion->pending, frame);
}

static bool conclude_frame(struct conclusion *conclusion, struct frame *frame)
{
    inf_analysis *analysis = conclusion->analysis;
    const struct procedure *procedure = frame->procedure;
    for (uint32_t i = 0; i < frame->scene.count; i++) {
        const struct fact *fact = fact_numbered(&analysis->solving.facts, frame->settled[i]);
        if (fact && !(fact = present(conclusion, fact)))
            return false;
        frame->settled[i] = fact ? fact->number : 0;
    }
    uint32_t result_count =
        procedure->signature ? procedure->signature->count - procedure->signature->input_count : 0;
    for (uint32_t i = 0; i < result_count; i++) {
        /* With one return, its operands have gone on learning since the results were taken. */
        const inf_block *entry = procedure_entry(procedure);
        const struct fact *returned = frame->exit && entry == entry->parent->last
                                          ? frame_fact(analysis, frame, frame->exit->operands[i])
                                          : NULL;
        frame->results[i] = returned ? returned : present(conclusion, frame->results[i]);
    }
    for (uint32_t i = 0; i < procedure->calls.count; i++) {
        const struct call *call = frame_call(frame, procedure->calls.items[i]);
        if (call && !call->frame->is_opaque && !reach_frame(conclusion, call->frame))
            return false;
    }
    return !analysis->heap->exhausted;
}

bool conclude_root(inf_analysis *analysis, struct frame *root)
{
    struct conclusion conclusion = {.analysis = analysis};
    bool concluded = reach_frame(&conclusion, root);
    while (concluded && conclusion.pending.count)
        concluded =
            conclude_frame(&conclusion, conclusion.pending.items[--conclusion.pending.count]);
    VECTOR_RELEASE(analysis->heap, &conclusion.pending);
    map_release(analysis->heap, &conclusion.forms);
    return concluded;
}

/* Calls from unreachable code count only for a function that has no others. */
static bool is_heard(const struct procedure *procedure, const struct frame *frame)
{
    return !frame->is_silent || !procedure->has_live_frame;
}

static const inf_type *join_with(inf_context *ctx, const inf_type *so_far, const struct fact *fact,
                                 const inf_type *written)
{
    const inf_type *type = fact ? fact->type : type_erase_symbols(ctx, written);
    const inf_type *joined = !so_far || so_far == type ? type
                             : type                    ? type_join(ctx, so_far, type)
                                                       : NULL;
    return joined ? joined : type_erase_symbols(ctx, written);
}

const inf_type *analysis_value_type(inf_analysis *analysis, inf_value value)
{
    struct procedure *procedure = procedure_around(analysis, value);
    const inf_type *written = value_type(analysis->module, value), *type = NULL;
    for (const struct frame *frame = procedure->frames; frame; frame = frame->next)
        if (is_heard(procedure, frame))
            type = join_with(analysis->context, type, frame_fact(analysis, frame, value), written);
    return type ? type : written;
}

uint32_t analysis_function_count(const inf_analysis *analysis)
{
    return analysis->procedures.count - 1;
}

static const inf_type *signature_member(inf_analysis *analysis, const struct procedure *procedure,
                                        uint32_t index)
{
    const inf_type *signature = procedure->signature, *type = NULL;
    const inf_block *entry = procedure_entry(procedure);
    const struct frame *root = procedure->root;
    if (!entry)
        return signature->members[index];
    if (index < signature->input_count)
        return root ? procedure->inputs[index]
                    : analysis_value_type(analysis, entry->arguments[index]);
    index -= signature->input_count;
    for (const struct frame *frame = procedure->frames; frame; frame = frame->next)
        if (root ? frame == root : is_heard(procedure, frame))
            type = join_with(analysis->context, type, frame->results[index],
                             signature->members[signature->input_count + index]);
    return type;
}

bool analysis_signature(inf_analysis *analysis, uint32_t index, struct signature *signature)
{
    const struct procedure *procedure = analysis->procedures.items[index + 1];
    uint32_t inputs = procedure->signature->input_count, count = procedure->signature->count;
    const inf_type **members = heap_zeroed(analysis->heap, count, sizeof(const inf_type *));
    uint32_t made = 0;
    while (members && made < count && (members[made] = signature_member(analysis, procedure, made)))
        made++;
    *signature = (struct signature){
        .function = procedure->op,
        .type = members && made == count ? type_function(analysis->context, members, inputs,
                                                         members + inputs, count - inputs)
                                         : NULL,
        .requirement_count = procedure->requirements.count,
        .requirements = procedure->requirements.items,
    };
    heap_free(analysis->heap, members);
    return signature->type;
}
