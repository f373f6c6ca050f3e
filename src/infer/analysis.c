/* analysis.c - the life of an analysis. */
#include "infer/walk.h"

/* Through aliases a short text can have millions of open sizes, at some kilobytes each. */
static uint64_t variable_budget(const inf_module *module)
{
    uint64_t written = module->source ? module->source->length / BYTES_PER_VARIABLE : UINT32_MAX;
    return VARIABLES_AT_LEAST + (uint64_t)VARIABLES_PER_OP * module->op_count + written;
}

/* With its procedures found, and nothing solved. */
static inf_analysis *analysis_create(inf_module *module, const struct analysis_options *options)
{
    inf_context *ctx = module->context;
    inf_analysis *analysis = heap_zeroed(&ctx->heap, 1, sizeof *analysis);
    if (!analysis)
        return NULL;
    analysis->module = module;
    analysis->context = ctx;
    analysis->heap = analysis->arena.heap = &ctx->heap;
    analysis->options = *options;
    analysis->budget = WORK_AT_LEAST;
    analysis->first_error = ctx->diagnostics.error_count;
    analysis->solving = (struct solving){.module = module,
                                         .solver = solver_create(ctx, variable_budget(module)),
                                         .explain = explain_conflict,
                                         .user = analysis,
                                         .for_refining = options->for_refining,
                                         .waived = options->waived};
    if (solving_start(&analysis->solving) && analysis->solving.solver && find_procedures(analysis))
        return analysis;
    analysis_destroy(analysis);
    return NULL;
}

bool analysis_resolve_options(inf_module *module, struct analysis_options *options,
                              struct arena *arena)
{
    if (!options->named_argument_count && !options->size_count && !options->assumption_count)
        return true;
    struct analysis_options plain = *options;
    plain.for_refining = false;
    inf_analysis *analysis = analysis_create(module, &plain);
    if (!analysis)
        return false;
    bool resolved = resolve_options(analysis, arena) && !analysis->heap->exhausted;
    set_silent(analysis, false);
    analysis->options.for_refining = options->for_refining;
    *options = analysis->options;
    analysis_destroy(analysis);
    return resolved;
}

static inf_analysis *solve_module(inf_module *module, const struct analysis_options *options,
                                  bool keeps_data)
{
    inf_analysis *analysis = analysis_create(module, options);
    if (!analysis)
        return NULL;
    analysis->keeps_data = keeps_data;
    bool solved = solve_roots(analysis) && !analysis->heap->exhausted;
    set_silent(analysis, false);
    if (solved)
        return analysis;
    analysis_destroy(analysis);
    return NULL;
}

/* Calls that differ only in their data seldom differ in their types, so at first they share a
 * frame. The data is followed if it may be what keeps an op that fails from running. */
inf_analysis *analysis_run(inf_module *module, const struct analysis_options *options)
{
    struct diagnostics_mark mark = diagnostics_mark(&module->context->diagnostics);
    inf_analysis *analysis = solve_module(module, options, false);
    if (!analysis || !analysis->needs_data)
        return analysis;
    analysis_destroy(analysis);
    diagnostics_rewind(&module->context->diagnostics, &mark);
    return solve_module(module, options, true);
}

void analysis_destroy(inf_analysis *analysis)
{
    struct heap *heap = analysis->heap;
    for (struct frame *frame = analysis->made; frame; frame = frame->next_made) {
        map_release(heap, &frame->scene.names);
        map_release(heap, &frame->calls);
        map_release(heap, &frame->assertions);
        map_release(heap, &frame->replacements);
        map_release(heap, &frame->links);
        map_release(heap, &frame->loops);
        map_release(heap, &frame->input_types);
    }
    for (uint32_t i = 0; i < analysis->procedures.count; i++) {
        struct procedure *procedure = analysis->procedures.items[i];
        VECTOR_RELEASE(heap, &procedure->names);
        VECTOR_RELEASE(heap, &procedure->calls);
        VECTOR_RELEASE(heap, &procedure->callees);
        VECTOR_RELEASE(heap, &procedure->requirements);
    }
    VECTOR_RELEASE(heap, &analysis->procedures);
    VECTOR_RELEASE(heap, &analysis->callees_first);
    VECTOR_RELEASE(heap, &analysis->forsaken);
    VECTOR_RELEASE(heap, &analysis->finished);
    VECTOR_RELEASE(heap, &analysis->scopes);
    VECTOR_RELEASE(heap, &analysis->scope_records);
    VECTOR_RELEASE(heap, &analysis->runs);
    VECTOR_RELEASE(heap, &analysis->changes);
    VECTOR_RELEASE(heap, &analysis->waiting);
    VECTOR_RELEASE(heap, &analysis->closed);
    VECTOR_RELEASE(heap, &analysis->causes);
    map_release(heap, &analysis->cause_places);
    map_release(heap, &analysis->procedure_of);
    map_release(heap, &analysis->route_maps);
    table_release(heap, &analysis->contexts);
    solving_release(&analysis->solving);
    if (analysis->solving.solver)
        solver_destroy(analysis->solving.solver);
    arena_release(&analysis->arena);
    heap_free(heap, analysis);
}

inf_module *analysis_module(const inf_analysis *analysis)
{
    return analysis->module;
}
