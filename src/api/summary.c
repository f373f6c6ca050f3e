/* summary.c - summing up a model, and reading the summary. */
#include "api/api.h"
#include "summary/layers.h"

inf_summary *inf_summary_create(inf_module *module, inf_analysis *analysis)
{
    inf_context *ctx = module->context;
    if (analysis && analysis->module != module) {
        API_ERROR(ctx, E_ARGUMENT, "the analysis is of another module");
        return NULL;
    }
    return ctx->heap.exhausted ? NULL : summary_create(module, analysis);
}

void inf_summary_destroy(inf_summary *summary)
{
    if (summary)
        summary_destroy(summary);
}

bool inf_summary_write(inf_summary *summary, inf_summary_form form, size_t depth, inf_sink *sink,
                       void *user)
{
    static void (*const writers[])(inf_summary *, uint32_t, struct writer *) = {
        [INF_SUMMARY_TEXT] = write_summary_text,
        [INF_SUMMARY_JSON] = write_summary_json,
        [INF_SUMMARY_HTML] = write_summary_page,
    };
    if ((size_t)form >= COUNT_OF(writers))
        return API_ERROR(summary->context, E_ARGUMENT, "a summary has no form %d", (int)form);
    struct writer out = {.heap = summary->heap, .sink = sink, .user = user};
    if (!summary->heap->exhausted)
        writers[form](summary, depth < summary->depth ? (uint32_t)depth : summary->depth, &out);
    bool is_written = writer_flush(&out);
    writer_release(&out);
    return api_succeeded(summary->context, is_written);
}

bool inf_summary_fit(inf_summary *summary, uint64_t bytes, const char **size, int64_t *value)
{
    if (!summary->model)
        return API_ERROR(summary->context, E_ARGUMENT, "no size can be fitted without an analysis");
    if (summary->heap->exhausted || !api_succeeded(summary->context, summary_fit(summary, bytes)))
        return false;
    *size = summary->fit.size->text;
    *value = summary->fit.value;
    return true;
}

static const char *text_of(struct amount amount)
{
    return amount.counted && !amount.is_partial ? amount.counted->text : NULL;
}

size_t inf_summary_input_count(const inf_summary *summary)
{
    return summary->inputs.count;
}

const inf_named_value *inf_summary_input(const inf_summary *summary, size_t index)
{
    return index < summary->inputs.count ? &summary->inputs.items[index] : NULL;
}

size_t inf_summary_weight_count(const inf_summary *summary)
{
    return summary->weight_count;
}

const char *inf_summary_weight_bytes(const inf_summary *summary)
{
    return text_of(summary->weight_bytes);
}

size_t inf_summary_requirement_count(const inf_summary *summary)
{
    return summary->requirement_texts.count;
}

const char *inf_summary_requirement(const inf_summary *summary, size_t index)
{
    return index < summary->requirement_texts.count ? summary->requirement_texts.items[index]
                                                    : NULL;
}

const char *inf_summary_peak_bytes(const inf_summary *summary)
{
    return summary->peak.is_partial ? NULL : summary->peak_text;
}

size_t inf_summary_uncounted_count(const inf_summary *summary)
{
    return summary->omissions.count;
}

const char *inf_summary_uncounted(const inf_summary *summary, size_t index)
{
    return index < summary->omissions.count ? summary->omissions.items[index].reason : NULL;
}

const inf_layer *inf_summary_model(const inf_summary *summary)
{
    return summary->model;
}

const inf_layer *inf_summary_find_layer(const inf_summary *summary, const char *name)
{
    const inf_layer *layer = find_layer(summary, span_of(name));
    return API_RESULT(summary->context, layer);
}

const char *inf_layer_name(const inf_layer *layer)
{
    return layer->name;
}

const inf_op *inf_layer_op(const inf_layer *layer)
{
    return layer->op;
}

const char *inf_layer_multiply_adds(const inf_layer *layer)
{
    return text_of(layer->cost);
}

const char *inf_layer_runs(const inf_layer *layer)
{
    return text_of(layer->runs);
}

size_t inf_layer_output_count(const inf_layer *layer)
{
    return layer->output_count;
}

const inf_named_value *inf_layer_output(const inf_layer *layer, size_t index)
{
    return index < layer->output_count ? &layer->outputs[index] : NULL;
}

size_t inf_layer_child_count(const inf_layer *layer)
{
    return layer->child_count;
}

const inf_layer *inf_layer_child(const inf_layer *layer, size_t index)
{
    return index < layer->child_count ? layer->children[index] : NULL;
}
