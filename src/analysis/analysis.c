/* analysis.c - the life of an analysis. */
#include "analysis/analysis.h"

#include "analysis/walk.h"

/* Through aliases a short text can have millions of open sizes, at some kilobytes each. */
static uint64_t variable_budget(const inf_module *module)
{
    uint64_t written = module->source ? module->source->length / BYTES_PER_VARIABLE : UINT32_MAX;
    return VARIABLES_AT_LEAST + (uint64_t)VARIABLES_PER_OP * module->op_count + written;
}

/* With its functions found, and nothing solved. */
static inf_analysis *analysis_create(inf_module *module, const struct analysis_options *options)
{
    inf_context *ctx = module->context;
    inf_analysis *analysis = heap_zeroed(&ctx->heap, 1, sizeof *analysis);
    if (!analysis)
        return NULL;
    analysis->module = module;
    analysis->context = ctx;
    analysis->heap = analysis->arena.heap = &ctx->heap;
    analysis->dataflow =
        (struct dataflow_state){.module = module,
                                .solver = solver_create(ctx, variable_budget(module)),

                                .for_refining = options->for_refining,
                                .waived = options->waived};
    if (dataflow_start(&analysis->dataflow) && analysis->dataflow.solver &&
        find_functions(analysis) &&
        (!analysis->has_mutable_types || !analysis->has_changing_ops ||
         find_changed_values(module, &analysis->arena, &analysis->changed)))
        return analysis;
    analysis_destroy(analysis);
    return NULL;
}

/* `walker` must stay where it is until it is released. */
static void walker_start(struct walker *walker, inf_analysis *analysis,
                         const struct analysis_options *options)
{
    *walker = (struct walker){.analysis = analysis,
                              .module = analysis->module,
                              .context = analysis->context,
                              .heap = analysis->heap,
                              .dataflow = &analysis->dataflow,
                              .options = *options,
                              .budget = WORK_AT_LEAST + WORK_PER_OP * analysis->program_work,
                              .first_error = analysis->context->diagnostics.error_count};
    analysis->dataflow.explain = explain_conflict;
    analysis->dataflow.user = walker;
}

static void walker_release(struct walker *walker)
{
    struct heap *heap = walker->heap;
    set_unreachable(walker, false);
    walker->dataflow->user = NULL;
    VECTOR_RELEASE(heap, &walker->unfollowed);
    VECTOR_RELEASE(heap, &walker->scopes);
    VECTOR_RELEASE(heap, &walker->scope_records);
    VECTOR_RELEASE(heap, &walker->runs);
    VECTOR_RELEASE(heap, &walker->changes);
    VECTOR_RELEASE(heap, &walker->waiting);
    VECTOR_RELEASE(heap, &walker->closed);
    VECTOR_RELEASE(heap, &walker->causes);
    map_release(heap, &walker->cause_places);
    map_release(heap, &walker->op_graphs);
    table_release(heap, &walker->contexts);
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
    struct walker walker;
    walker_start(&walker, analysis, &plain);
    bool resolved = resolve_options(&walker, arena) && !analysis->heap->exhausted;
    walker.options.for_refining = options->for_refining;
    *options = walker.options;
    walker_release(&walker);
    analysis_destroy(analysis);
    return resolved;
}

/* Follows the data of arguments if `*needs_data`, and otherwise sets that if it should have. */
static inf_analysis *solve_module(inf_module *module, const struct analysis_options *options,
                                  bool *needs_data)
{
    inf_analysis *analysis = analysis_create(module, options);
    if (!analysis)
        return NULL;
    struct walker walker;
    walker_start(&walker, analysis, options);
    walker.keeps_data = *needs_data;
    bool solved = solve_roots(&walker) && !analysis->heap->exhausted;
    *needs_data = walker.needs_data;
    analysis->options = walker.options;
    walker_release(&walker);
    if (solved)
        return analysis;
    analysis_destroy(analysis);
    return NULL;
}

/* Calls that differ only in their data seldom differ in their types, so at first they share a
 * call context. The data is followed if it may be what keeps an op that fails from running. */
inf_analysis *analysis_run(inf_module *module, const struct analysis_options *options)
{
    struct diagnostics_mark mark = diagnostics_mark(&module->context->diagnostics);
    bool needs_data = false;
    inf_analysis *analysis = solve_module(module, options, &needs_data);
    if (!analysis || !needs_data)
        return analysis;
    analysis_destroy(analysis);
    diagnostics_rewind(&module->context->diagnostics, &mark);
    return solve_module(module, options, &needs_data);
}

void analysis_destroy(inf_analysis *analysis)
{
    struct heap *heap = analysis->heap;
    for (struct call_context *call_context = analysis->made; call_context;
         call_context = call_context->next_made) {
        map_release(heap, &call_context->environment.names);
        map_release(heap, &call_context->calls);
        map_release(heap, &call_context->assertions);
        map_release(heap, &call_context->replacements);
        map_release(heap, &call_context->links);
        map_release(heap, &call_context->loops);
        map_release(heap, &call_context->input_types);
    }
    for (uint32_t i = 0; i < analysis->functions.count; i++) {
        struct function *function = analysis->functions.items[i];
        VECTOR_RELEASE(heap, &function->names);
        VECTOR_RELEASE(heap, &function->calls);
        VECTOR_RELEASE(heap, &function->callees);
        VECTOR_RELEASE(heap, &function->requirements);
    }
    VECTOR_RELEASE(heap, &analysis->functions);
    VECTOR_RELEASE(heap, &analysis->callees_first);
    VECTOR_RELEASE(heap, &analysis->finished);
    VECTOR_RELEASE(heap, &analysis->entry_sizes);
    VECTOR_RELEASE(heap, &analysis->entry_assumptions);
    map_release(heap, &analysis->function_of);
    dataflow_release(&analysis->dataflow);
    if (analysis->dataflow.solver)
        solver_destroy(analysis->dataflow.solver);
    arena_release(&analysis->arena);
    heap_free(heap, analysis);
}

inf_module *analysis_module(const inf_analysis *analysis)
{
    return analysis->module;
}
