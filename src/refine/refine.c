#include "refine/refine.h"

#include "refine/refiner.h"

static bool rewrite_all(struct refiner *refiner)
{
    if (!find_instances(refiner) || !make_plans(refiner))
        return false;
    for (uint32_t i = 0; i < refiner->instances.count; i++)
        if (!rewrite_instance(refiner, refiner->instances.items[i]))
            return false;
    return link_instances(refiner);
}

bool refine_module(inf_module *module, const struct analysis_options *analysis,
                   struct refine_options options)
{
    inf_context *ctx = module->context;
    uint32_t errors = ctx->diagnostics.error_count;
    struct refiner refiner = {.module = module,
                              .context = ctx,
                              .heap = &ctx->heap,
                              .analysis = analysis_run(module, analysis),
                              .options = options,
                              .arena.heap = &ctx->heap};
    if (!refiner.analysis)
        return false;
    bool refined = ctx->diagnostics.error_count == errors;
    if (refined)
        analysis_report_unknown(refiner.analysis);
    refined = refined && rewrite_all(&refiner);
    VECTOR_RELEASE(refiner.heap, &refiner.instances);
    VECTOR_RELEASE(refiner.heap, &refiner.values);
    map_release(refiner.heap, &refiner.ops);
    map_release(refiner.heap, &refiner.casts);
    arena_release(&refiner.arena);
    analysis_destroy(refiner.analysis);
    return refined;
}
