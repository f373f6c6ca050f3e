/* answers.c - from the facts of call contexts to the types that users see. */
#include "analysis/call_contexts.h"
#include "types/lattice.h"

struct conclusion {
    inf_analysis *analysis;
    VECTOR(struct call_context *) pending;
    struct map forms; /* each fact in the root's names, by number */
};

const struct fact *settled_fact(const inf_analysis *analysis,
                                const struct call_context *call_context, inf_value value)
{
    uint32_t index = value - call_context->environment.first;
    return index < call_context->environment.count
               ? fact_numbered(&analysis->dataflow.facts, call_context->settled[index])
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
            fact_map_sizes(&analysis->dataflow.facts, fact,
                           analysis->dataflow.for_refining ? erase_size : solver_presenter,
                           analysis->dataflow.solver);
    return form ? form->constant : NULL;
}

static bool reach_context(struct conclusion *conclusion, struct call_context *call_context)
{
    if (!call_context || call_context->is_reached)
        return true;
    call_context->is_reached = true;
    call_context->next = call_context->function->call_contexts;
    call_context->function->call_contexts = call_context;
    call_context->function->has_live_context |= !call_context->is_unreachable;
    return VECTOR_PUSH(conclusion->analysis->heap, &conclusion->pending, call_context);
}

static bool conclude_context(struct conclusion *conclusion, struct call_context *call_context)
{
    inf_analysis *analysis = conclusion->analysis;
    const struct function *function = call_context->function;
    for (uint32_t i = 0; i < call_context->environment.count; i++) {
        const struct fact *fact =
            fact_numbered(&analysis->dataflow.facts, call_context->settled[i]);
        if (fact && !(fact = present(conclusion, fact)))
            return false;
        call_context->settled[i] = fact ? fact->number : 0;
        analysis->leaves_open_types |= fact && fact->type->contents & CONTAINS_DYNAMIC;
    }
    uint32_t result_count =
        function->signature ? function->signature->count - function->signature->input_count : 0;
    for (uint32_t i = 0; i < result_count; i++) {
        /* With one return, its operands have gone on learning since the results were taken. */
        const inf_block *entry = function_entry(function);
        const struct fact *returned =
            call_context->exit && entry == entry->parent->last
                ? settled_fact(analysis, call_context, call_context->exit->operands[i])
                : NULL;
        call_context->results[i] =
            returned ? returned : present(conclusion, call_context->results[i]);
    }
    for (uint32_t i = 0; i < function->calls.count; i++) {
        const struct call_site *call = context_call(call_context, function->calls.items[i]);
        if (call && !call->call_context->is_opaque &&
            !reach_context(conclusion, call->call_context))
            return false;
    }
    return !analysis->heap->exhausted;
}

bool conclude_root(inf_analysis *analysis, struct call_context *root)
{
    struct conclusion conclusion = {.analysis = analysis};
    bool concluded = reach_context(&conclusion, root);
    while (concluded && conclusion.pending.count)
        concluded =
            conclude_context(&conclusion, conclusion.pending.items[--conclusion.pending.count]);
    VECTOR_RELEASE(analysis->heap, &conclusion.pending);
    map_release(analysis->heap, &conclusion.forms);
    return concluded;
}

/* Calls from unreachable code count only for a function that has no others. */
static bool contributes(const struct function *function, const struct call_context *call_context)
{
    return !call_context->is_unreachable || !function->has_live_context;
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
    struct function *function = function_around(analysis, value);
    const inf_type *written = value_type(analysis->module, value), *type = NULL;
    for (const struct call_context *call_context = function->call_contexts; call_context;
         call_context = call_context->next)
        if (contributes(function, call_context))
            type = join_with(analysis->context, type, settled_fact(analysis, call_context, value),
                             written);
    return type ? type : written;
}

/* Data that may have wrapped is not what its expression says. */
static inf_size known_element(const struct fact *fact, uint32_t index)
{
    return fact->may_wrap ? INF_DYNAMIC : fact->contents[index];
}

const inf_size *analysis_value_contents(inf_analysis *analysis, inf_value value, uint32_t *count)
{
    const struct function *function = function_around(analysis, value);
    inf_size joined[LIMIT_CONTENTS] = {0};
    const struct fact *first = NULL;
    for (const struct call_context *call_context = function->call_contexts; call_context;
         call_context = call_context->next) {
        if (!contributes(function, call_context))
            continue;
        const struct fact *fact = settled_fact(analysis, call_context, value);
        if (!fact || !fact->contents || (first && fact->count != first->count))
            return NULL;
        for (uint32_t i = 0; i < fact->count; i++) {
            inf_size element = known_element(fact, i);
            joined[i] = !first || joined[i] == element ? element : INF_DYNAMIC;
        }
        first = first ? first : fact;
    }
    bool is_known = first && !first->count;
    for (uint32_t i = 0; first && i < first->count; i++)
        is_known |= joined[i] != INF_DYNAMIC;
    if (!is_known)
        return NULL;
    *count = first->count;
    return memcmp(joined, first->contents, *count * sizeof *joined) == 0
               ? first->contents
               : arena_copy(&analysis->arena, joined, *count, sizeof *joined);
}

inf_op *analysis_entry(const inf_analysis *analysis)
{
    return analysis->entry ? analysis->entry->op : NULL;
}

const struct fact *analysis_entry_fact(const inf_analysis *analysis, inf_value value)
{
    const struct call_context *root = analysis->entry ? analysis->entry->root : NULL;
    return root ? settled_fact(analysis, root, value) : NULL;
}

uint32_t analysis_function_count(const inf_analysis *analysis)
{
    return analysis->functions.count - 1;
}

static const inf_type *signature_member(inf_analysis *analysis, const struct function *function,
                                        uint32_t index)
{
    const inf_type *signature = function->signature, *type = NULL;
    const inf_block *entry = function_entry(function);
    const struct call_context *root = function->root;
    if (!entry)
        return signature->members[index];
    if (index < signature->input_count)
        return root ? function->inputs[index]
                    : analysis_value_type(analysis, entry->arguments[index]);
    index -= signature->input_count;
    for (const struct call_context *call_context = function->call_contexts; call_context;
         call_context = call_context->next)
        if (root ? call_context == root : contributes(function, call_context))
            type = join_with(analysis->context, type, call_context->results[index],
                             signature->members[signature->input_count + index]);
    return type;
}

bool analysis_signature(inf_analysis *analysis, uint32_t index, struct signature *signature)
{
    const struct function *function = analysis->functions.items[index + 1];
    uint32_t inputs = function->signature->input_count, count = function->signature->count;
    const inf_type **members = heap_zeroed(analysis->heap, count, sizeof(const inf_type *));
    uint32_t made = 0;
    while (members && made < count && (members[made] = signature_member(analysis, function, made)))
        made++;
    *signature = (struct signature){
        .function_op = function->op,
        .type = members && made == count ? type_function(analysis->context, members, inputs,
                                                         members + inputs, count - inputs)
                                         : NULL,
        .requirement_count = function->requirements.count,
        .requirements = function->requirements.items,
    };
    heap_free(analysis->heap, members);
    return signature->type;
}
