/* analysis.c - solving and refining a module, and reading the answers. */
#include "api/options.h"
#include "definitions/registry.h"
#include "formats/format.h"
#include "op_syntax/verbatim.h"
#include "refine/refine.h"
#include "verifier/unchecked.h"

struct inf_signature {
    struct heap *heap;
    const inf_op *function;
    const inf_type *type;
    const struct name *const *argument_names;
    const inf_size *conditions;
    size_t requirement_count;
    const char *requirements[];
};

static inf_context *context_of(const inf_analysis *analysis)
{
    return analysis_module(analysis)->context;
}

static bool is_usable(const inf_analysis *analysis)
{
    return api_succeeded(context_of(analysis), true);
}

/* `*is_sound` says that it has found no error. */
static inf_analysis *solve(inf_module *module, const struct analysis_options *given, bool *is_sound)
{
    uint32_t errors = module->context->diagnostics.error_count;
    inf_analysis *analysis = analysis_run(module, given);
    *is_sound = analysis && module->context->diagnostics.error_count == errors;
    return analysis;
}

/* The errors of a module that is not valid are no more complete than an answer would be. */
static bool verify_for_solving(inf_module *module, const inf_options *options)
{
    if (inf_module_verify(module))
        return true;
    if (!module->context->heap.exhausted)
        report_unchecked(module, options_unchecked(options));
    return false;
}

inf_analysis *inf_analysis_create(inf_module *module, const inf_options *options)
{
    if (!verify_for_solving(module, options))
        return NULL;
    struct analysis_options given = options_view(options);
    bool is_sound;
    inf_analysis *analysis = solve(module, &given, &is_sound);
    if (is_sound && module->format && module->format->check_claims && !module->is_edited)
        module->format->check_claims(analysis, says_of_arguments(&given));
    if (analysis)
        report_unchecked(module, options_unchecked(options));
    if (api_succeeded(module->context, analysis))
        return analysis;
    inf_analysis_destroy(analysis);
    return NULL;
}

void inf_analysis_destroy(inf_analysis *analysis)
{
    if (analysis)
        analysis_destroy(analysis);
}

const inf_type *inf_analysis_value_type(inf_analysis *analysis, inf_value value)
{
    if (!is_usable(analysis) || !api_has_value(analysis_module(analysis), value))
        return NULL;
    const inf_type *type = analysis_value_type(analysis, value);
    return API_RESULT(context_of(analysis), type);
}

const inf_size *inf_analysis_value_contents(inf_analysis *analysis, inf_value value, size_t *count)
{
    uint32_t length = 0;
    const inf_size *contents =
        is_usable(analysis) && api_has_value(analysis_module(analysis), value)
            ? analysis_value_contents(analysis, value, &length)
            : NULL;
    *count = contents ? length : 0;
    return contents;
}

bool inf_analysis_explain(inf_analysis *analysis, inf_value value)
{
    if (!api_has_value(analysis_module(analysis), value))
        return API_ERROR(context_of(analysis), E_ARGUMENT, "the module has no value %u", value);
    return is_usable(analysis) && analysis_explain(analysis, value) && is_usable(analysis);
}

bool inf_analysis_report_unknown(inf_analysis *analysis)
{
    if (is_usable(analysis))
        analysis_report_unknown(analysis);
    return is_usable(analysis);
}

const inf_target *inf_context_find_target(inf_context *ctx, const char *name)
{
    if (ctx->heap.exhausted)
        return NULL;
    const struct target *target = registry_target(ctx, span_of(name));
    if (!target) {
        struct suggestion suggestion = {.word = span_of(name)};
        registry_each_target(ctx, suggest_name, &suggestion);
        API_ERROR(ctx, E_UNDEFINED, "there is no target '%s'", name);
        report_suggestion(&ctx->diagnostics, &suggestion);
    }
    return API_RESULT(ctx, (const inf_target *)(const void *)target);
}

bool inf_analysis_check_targets(inf_analysis *analysis, const inf_target *const *targets,
                                size_t count)
{
    return is_usable(analysis) && analysis_check_targets(analysis, (const void *)targets, count) &&
           refined_meets_targets(analysis, (const void *)targets, count) && is_usable(analysis);
}

size_t inf_analysis_function_count(const inf_analysis *analysis)
{
    return analysis_function_count(analysis);
}

inf_op *inf_analysis_entry(const inf_analysis *analysis)
{
    return analysis_entry(analysis);
}

inf_signature *inf_analysis_signature(inf_analysis *analysis, size_t index)
{
    inf_context *ctx = context_of(analysis);
    struct signature found;
    if (!is_usable(analysis) || index >= analysis_function_count(analysis) ||
        !analysis_signature(analysis, (uint32_t)index, &found))
        return NULL;
    inf_signature *signature = heap_zeroed(
        &ctx->heap, 1, sizeof *signature + found.requirement_count * sizeof(const char *));
    if (!signature)
        return NULL;
    *signature =
        (inf_signature){&ctx->heap,         found.function_op,
                        found.type,         analysis_argument_names(analysis, (uint32_t)index),
                        found.requirements, found.requirement_count};
    for (uint32_t i = 0; i < found.requirement_count; i++)
        signature->requirements[i] = inf_condition_text(ctx, found.requirements[i]);
    if (is_usable(analysis))
        return signature;
    inf_signature_destroy(signature);
    return NULL;
}

void inf_signature_destroy(inf_signature *signature)
{
    if (signature)
        heap_free(signature->heap, signature);
}

const inf_op *inf_signature_function(const inf_signature *signature)
{
    return signature->function;
}

const inf_type *inf_signature_type(const inf_signature *signature)
{
    return signature->type;
}

const char *inf_signature_argument_name(const inf_signature *signature, size_t index)
{
    return index < signature->type->input_count ? signature->argument_names[index]->text : NULL;
}

size_t inf_signature_requirement_count(const inf_signature *signature)
{
    return signature->requirement_count;
}

const char *inf_signature_requirement(const inf_signature *signature, size_t index)
{
    return index < signature->requirement_count ? signature->requirements[index] : NULL;
}

inf_size inf_signature_condition(const inf_signature *signature, size_t index)
{
    return index < signature->requirement_count ? signature->conditions[index] : INF_DYNAMIC;
}

/* Whether something is given, and no size in it is open. */
static bool gives_static_sizes(const struct analysis_options *options)
{
    unsigned contents = 0;
    for (uint32_t i = 0; i < options->argument_count; i++)
        contents |= options->arguments[i].type->contents;
    for (uint32_t i = 0; i < options->named_argument_count; i++)
        contents |= options->named_arguments[i].type->contents;
    return options->size_count || ((options->argument_count || options->named_argument_count) &&
                                   !(contents & (CONTAINS_DYNAMIC | CONTAINS_SYMBOLIC)));
}

/* If the ops are to be rewritten too, that will give the same warnings. */
static bool annotate_source(inf_module *module, const struct analysis_options *given,
                            bool keeps_ops)
{
    struct diagnostics_mark mark = diagnostics_mark(&module->context->diagnostics);
    bool is_sound;
    inf_analysis *analysis = solve(module, given, &is_sound);
    is_sound = is_sound && module->format->annotate(analysis, given, keeps_ops);
    inf_analysis_destroy(analysis);
    if (is_sound && !keeps_ops)
        diagnostics_rewind(&module->context->diagnostics, &mark);
    return api_succeeded(module->context, is_sound);
}

bool inf_module_refine(inf_module *module, const inf_options *options, unsigned flags)
{
    if (!verify_for_solving(module, options) || !verbatim_ops_allow_writing(module, NULL) ||
        !api_succeeded(module->context, report_unchecked(module, options_unchecked(options))))
        return false;
    struct analysis_options given = options_view(options);
    if (module->format && module->format->annotate && !module->is_edited) {
        bool keeps_ops = flags & INF_REFINE_FOR_OWN_FORMAT;
        bool is_annotated = annotate_source(module, &given, keeps_ops);
        if (keeps_ops || !is_annotated)
            return is_annotated;
    }
    given.for_refining = true;
    module->last_inserted = NULL;
    struct refine_options choices = {
        .keep_signatures = flags & INF_REFINE_KEEP_SIGNATURES,
        .no_clone = flags & INF_REFINE_NO_CLONE,
        .expects_static = gives_static_sizes(&given),
    };
    struct arena arena = {.heap = &module->context->heap};
    bool refined =
        analysis_resolve_options(module, &given, &arena) && refine_module(module, &given, choices);
    arena_release(&arena);
    module->unswept_count = module->values.count;
    return api_succeeded(module->context, refined);
}
