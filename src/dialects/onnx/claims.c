/* claims.c - comparing the types that a model stores with those that it has. */
#include "analysis/analysis.h"
#include "base/diagnostic.h"
#include "dialects/onnx/model.h"
#include "type_syntax/printer.h"
#include "types/polynomial.h"

enum { MOST_NOTES = 3 };

bool is_stale(const inf_type *claimed, const inf_type *found)
{
    if (claimed->kind != TYPE_TENSOR || found->kind != TYPE_TENSOR)
        return false;
    if (claimed->element != found->element && claimed->element->kind != TYPE_UNKNOWN &&
        found->element->kind != TYPE_UNKNOWN)
        return true;
    if (claimed->rank == UNRANKED || found->rank == UNRANKED)
        return false;
    for (int32_t i = 0; claimed->rank == found->rank && i < found->rank; i++)
        if (size_is_constant(claimed->sizes[i]) && found->sizes[i] != INF_DYNAMIC &&
            found->sizes[i] != claimed->sizes[i])
            return true;
    return claimed->rank != found->rank;
}

/* The names of the inputs' sizes, but for those that the model ties to others. */
static bool find_free_names(inf_analysis *analysis, struct map *names)
{
    inf_context *ctx = analysis_module(analysis)->context;
    struct signature main;
    if (!analysis_signature(analysis, 0, &main))
        return false;
    const inf_block *body = op_regions(main.function_op)->first;
    for (uint32_t i = 0; i < body->argument_count; i++) {
        const inf_type *type = analysis_value_type(analysis, body->arguments[i]);
        for (int32_t d = 0; type && type_is_ranked(type) && d < type->rank; d++) {
            const struct atom *atom = size_as_atom(ctx, type->sizes[d]);
            if (atom && atom->name &&
                !map_put_number(&ctx->heap, names, (uint64_t)type->sizes[d], 1))
                return false;
        }
    }
    return true;
}

static bool is_free(const struct map *names, inf_size size)
{
    return size_is_symbolic(size) && map_get(names, (uint64_t)size).number;
}

/* Whether it has the name of one free size where there is a number or another such. */
static bool is_misnamed(const struct map *names, const inf_type *claimed, const inf_type *found)
{
    bool are_alike = type_is_ranked(claimed) && claimed->rank == found->rank;
    for (int32_t i = 0; are_alike && i < found->rank; i++) {
        inf_size size = found->sizes[i];
        if (size != claimed->sizes[i] && is_free(names, claimed->sizes[i]) &&
            (size_is_constant(size) || is_free(names, size)))
            return true;
    }
    return false;
}

static void report_claim(struct model *model, const struct claim *claim, const inf_type *claimed,
                         const inf_type *found, bool is_first)
{
    inf_context *ctx = model->module->context;
    struct writer text = {.heap = &ctx->heap};
    write_string(&text, "the model stores ");
    write_string(&text, type_text(ctx, claimed));
    write_string(&text, " for ");
    value_write_name(model->module, claim->value, &text);
    write_format(&text, ", which is %s", type_text(ctx, found));
    struct place place = value_place(model->module, claim->value);
    if (is_first)
        report_warning(&ctx->diagnostics, place, E_TYPE_CONFLICT, "%s", writer_string(&text));
    else
        report_note(&ctx->diagnostics, place, "%s", writer_string(&text));
    writer_release(&text);
}

void check_claims(inf_analysis *analysis, bool has_given_sizes)
{
    inf_module *module = analysis_module(analysis);
    inf_context *ctx = module->context;
    struct model *model = module->format_data;
    struct map names = {0};
    bool can_check = !model->is_rewritten && (has_given_sizes || find_free_names(analysis, &names));
    uint32_t stale = 0;
    for (uint32_t i = 0; can_check && i < model->claims.count; i++) {
        const struct claim *claim = &model->claims.items[i];
        const inf_type *claimed =
            read_type_proto(model, find_field(&model->wire, claim->info.bytes, INFO_TYPE).bytes);
        const inf_type *found = analysis_value_type(analysis, claim->value);
        if (claimed && found && (is_stale(claimed, found) || is_misnamed(&names, claimed, found)) &&
            stale++ <= MOST_NOTES)
            report_claim(model, claim, claimed, found, stale == 1);
    }
    if (stale > MOST_NOTES + 1)
        report_note(&ctx->diagnostics, (struct place){0},
                    "%u stored types are stale in all; `refine` writes them afresh", stale);
    map_release(&ctx->heap, &names);
}
