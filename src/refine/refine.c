#include "refine/refine.h"

#include "define/registry.h"
#include "infer/verifier.h"
#include "refine/refiner.h"

enum { MOST_ROUNDS = 6 };

static bool rewrite_all(struct refiner *refiner)
{
    if (!find_instances(refiner) || !make_plans(refiner))
        return false;
    for (uint32_t i = 0; i < refiner->instances.count; i++)
        if (!rewrite_instance(refiner, refiner->instances.items[i]))
            return false;
    return link_instances(refiner);
}

struct progress {
    bool goes_on; /* another round could find more, at no greater cost */
    bool had_unknown_types;
};

/* The given arguments and assumptions hold for the entry's callers outside. A use of it inside that
 * was not followed may pass anything, so then they are taken out of `options`. */
static inf_analysis *analyse(inf_module *module, struct analysis_options *options)
{
    struct diagnostics *diagnostics = &module->context->diagnostics;
    struct diagnostics_mark mark = diagnostics_mark(diagnostics);
    uint32_t errors = diagnostics->error_count;
    inf_analysis *analysis = analysis_run(module, options);
    if (!analysis || !entry_runs_otherwise(analysis, options) || diagnostics->error_count != errors)
        return analysis;
    const struct procedure *entry = analysis->entry;
    diagnostics_rewind(diagnostics, &mark);
    report_warning(
        diagnostics, op_place(module, entry->op), E_ARGUMENT,
        "the given arguments and assumptions are not applied, because the program also %s",
        entry->escapes ? "uses this function in a way that needs its written type"
                       : "calls this function past the solver's budget");
    analysis_destroy(analysis);
    *options = (struct analysis_options){.entry = options->entry, .for_refining = true};
    return analysis_run(module, options);
}

static bool refine_once(inf_module *module, struct analysis_options *analysis,
                        struct refine_options options, struct progress *progress)
{
    inf_context *ctx = module->context;
    uint32_t errors = ctx->diagnostics.error_count;
    struct refiner refiner = {.module = module,
                              .context = ctx,
                              .heap = &ctx->heap,
                              .analysis = analyse(module, analysis),
                              .options = options,
                              .arena.heap = &ctx->heap};
    if (!refiner.analysis)
        return false;
    bool refined = ctx->diagnostics.error_count == errors;
    if (refined)
        analysis_report_unknown(refiner.analysis);
    refined = refined && rewrite_all(&refiner);
    progress->goes_on = refiner.leaves_open_types && !refiner.analysis->warned_of_budget;
    progress->had_unknown_types = refiner.analysis->has_unknown_types;
    VECTOR_RELEASE(refiner.heap, &refiner.instances);
    VECTOR_RELEASE(refiner.heap, &refiner.values);
    map_release(refiner.heap, &refiner.ops);
    map_release(refiner.heap, &refiner.casts);
    map_release(refiner.heap, &refiner.local_casts);
    arena_release(&refiner.arena);
    analysis_destroy(refiner.analysis);
    return refined;
}

struct digest {
    const inf_module *module;
    uint64_t hash;
};

static bool digest_op(void *user, inf_op *op)
{
    struct digest *digest = user;
    uint64_t hash = hash_pointer(hash_pointer(digest->hash, op->kind), op->properties);
    for (uint32_t i = 0; i < op->operand_count; i++)
        hash = hash_pointer(hash_word(hash, op->operands[i]),
                            value_type(digest->module, op->operands[i]));
    for (uint32_t i = 0; i < op->result_count; i++)
        hash = hash_pointer(hash, value_type(digest->module, op->first_result + i));
    digest->hash = hash;
    return true;
}

/* The verifier gives an unknown type the benefit of the doubt, and a user's definition may ask for
 * a cast or a static form that cannot stand where it is put. Otherwise the output verifies as made.
 */
static bool verify_output(inf_module *module, const struct progress *progress)
{
    if (!progress->had_unknown_types && !registry_has_user_files(module->context))
        return true;
    module->verified = verify_module(module);
    if (!module->verified)
        report_note(&module->context->diagnostics, (struct place){0}, "this is %s",
                    progress->had_unknown_types
                        ? "with the types that were inferred for !infimum.unknown"
                        : "in the refined program, with the ops that a definition file asks for");
    return module->verified;
}

/* A new signature or cast can state what one round knew only inside a loop or a callee, and the
 * next round can then go further. What those later rounds report would be about ops that the user
 * did not write, and is dropped. */
bool refine_module(inf_module *module, const struct analysis_options *given,
                   struct refine_options options)
{
    inf_context *ctx = module->context;
    struct analysis_options analysis = *given;
    struct progress progress;
    if (!refine_once(module, &analysis, options, &progress) || !verify_output(module, &progress))
        return false;
    uint64_t previous = 0;
    for (int round = 1; progress.goes_on && round < MOST_ROUNDS && renumber_values(module);
         round++) {
        struct digest digest = {module, 1};
        op_walk(module->root, digest_op, &digest);
        if (digest.hash == previous)
            break;
        previous = digest.hash;
        struct diagnostics_mark mark = diagnostics_mark(&ctx->diagnostics);
        bool refined = refine_once(module, &analysis, options, &progress);
        diagnostics_rewind(&ctx->diagnostics, &mark);
        if (!refined)
            break;
        if (!verify_output(module, &progress))
            return false;
    }
    return !ctx->heap.exhausted;
}
