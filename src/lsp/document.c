/* document.c - handing a document to the library. */
#include "lsp/document.h"

#include <stdlib.h>
#include <string.h>

/* A definition file that is itself among the dialects is read with those before it. */
static inf_context *create_context(const struct document *document)
{
    inf_context *ctx = must_have(inf_context_create());
    for (size_t i = 0; i < document->dialects->count; i++) {
        const struct dialect_file *file = &document->dialects->items[i];
        if (document->path && strcmp(document->path, file->path) == 0)
            break;
        inf_context_load(ctx, file->uri, file->buffer.text, file->buffer.length);
    }
    return ctx;
}

static inf_module *parse(const struct document *document, inf_context *ctx, unsigned flags)
{
    const struct buffer *buffer = &document->buffer;
    return inf_module_parse(ctx, document->uri, 1, buffer->text, buffer->length, flags);
}

static inf_analysis *solve(const struct document *document)
{
    inf_options *options = inf_options_create(document->study.context);
    inf_analysis *analysis = options && inf_options_set_unchecked(options, document->unchecked)
                                 ? inf_analysis_create(document->study.module, options)
                                 : NULL;
    inf_options_destroy(options);
    return analysis;
}

json_t *document_study(struct document *document)
{
    struct solution *study = &document->study;
    study->context = create_context(document);
    if (document->is_definition)
        inf_context_load(study->context, document->uri, document->buffer.text,
                         document->buffer.length);
    else if ((study->module = parse(document, study->context, INF_PARSE_RECOVER)))
        study->analysis = solve(document);
    document->is_faultless = !inf_context_error_count(study->context);
    json_t *diagnostics = list_diagnostics(document);
    inf_context_clear_diagnostics(study->context);
    return diagnostics;
}

void document_forget(struct document *document)
{
    inf_analysis_destroy(document->study.analysis);
    inf_module_destroy(document->study.module);
    inf_context_destroy(document->study.context);
    document->study = (struct solution){0};
}

json_t *document_refinement(const struct document *document)
{
    char *text = NULL;
    size_t length = 0;
    struct output out = {.stream = must_have(open_memstream(&text, &length))};
    inf_context *ctx = create_context(document);
    inf_module *module = parse(document, ctx, 0);
    bool refined = module && inf_module_refine(module, NULL, 0) &&
                   inf_module_print(module, INF_PRINT_VERBATIM_WEIGHTS, output_sink, &out);
    inf_module_destroy(module);
    inf_context_destroy(ctx);

    json_t *edit = NULL;
    struct extent all = {0, document->buffer.length};
    if (fclose(out.stream) == 0 && refined)
        edit = json_pack("{s{s[{so ss%}]}}", "changes", document->uri, "range",
                         buffer_range(&document->buffer, all), "newText", text, length);
    free(text);
    return edit;
}

size_t value_offset(const struct document *document, inf_value value)
{
    const inf_module *module = document->study.module;
    return buffer_offset(&document->buffer, inf_value_line(module, value),
                         inf_value_column(module, value));
}

json_t *location_in(const char *uri, const struct buffer *buffer, struct extent extent)
{
    return json_pack("{ss so}", "uri", uri, "range", buffer_range(buffer, extent));
}

json_t *hover_over(const struct document *document, struct extent word, const char *markdown)
{
    return json_pack("{s{ss ss} so}", "contents", "kind", "markdown", "value", markdown, "range",
                     buffer_range(&document->buffer, word));
}
