/* document.c - handing a document to the library. */
#include "lsp/document.h"

#include "lsp/edits.h"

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

static inf_analysis *solve(const struct document *document, inf_module *module)
{
    inf_options *options = inf_options_create(document->study.context);
    inf_analysis *analysis = options && inf_options_set_unchecked(options, document->unchecked)
                                 ? inf_analysis_create(module, options)
                                 : NULL;
    inf_options_destroy(options);
    return analysis;
}

struct document_report {
    struct document *document;
    json_t *diagnostics;
};

static void collect_findings(struct document_report *findings)
{
    struct document *document = findings->document;
    document->is_faultless &= !inf_context_error_count(document->study.context);
    take_diagnostics(document, findings->diagnostics);
}

static bool study_part(void *user, inf_module *module)
{
    struct document_report *findings = user;
    struct document *document = findings->document;
    if (!module)
        return true;
    struct document_part part = {buffer_offset(&document->buffer, inf_module_first_line(module), 1),
                                 module, solve(document, module)};
    APPEND(document->parts, document->part_count, part);
    document->is_dump |= inf_module_dump_header(module) != NULL;
    collect_findings(findings);
    return true;
}

json_t *document_study(struct document *document)
{
    const struct buffer *buffer = &document->buffer;
    struct document_report findings = {document, json_array()};
    inf_context *ctx = document->study.context = create_context(document);
    document->is_faultless = true;
    if (document->is_definition)
        inf_context_load(ctx, document->uri, buffer->text, buffer->length);
    else
        inf_module_parse_parts(ctx, document->uri, 1, buffer->text, buffer->length,
                               INF_PARSE_RECOVER, study_part, &findings);
    collect_findings(&findings);
    return findings.diagnostics;
}

struct document document_at(const struct document *document, size_t offset)
{
    size_t low = 0, high = document->part_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (document->parts[middle].start <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    struct document view = *document;
    if (low) {
        view.focus = document->parts[low - 1].start;
        view.study.module = document->parts[low - 1].module;
        view.study.analysis = document->parts[low - 1].analysis;
    }
    return view;
}

void document_forget(struct document *document)
{
    for (size_t i = 0; i < document->part_count; i++) {
        inf_analysis_destroy(document->parts[i].analysis);
        inf_module_destroy(document->parts[i].module);
    }
    free(document->parts);
    document->parts = NULL;
    document->part_count = 0;
    document->is_dump = false;
    inf_context_destroy(document->study.context);
    document->study = (struct solution){0};
}

/* The program as it is printed, before or after `refine`. NULL after an error. */
static char *printed(const struct document *document, const char *text, bool is_refined)
{
    char *bytes = NULL;
    size_t length = 0;
    struct output out = {.stream = must_have(open_memstream(&bytes, &length))};
    inf_context *ctx = create_context(document);
    inf_module *module = inf_module_parse(ctx, document->uri, 1, text, strlen(text), 0);
    bool is_written = module && (!is_refined || inf_module_refine(module, NULL, 0)) &&
                      inf_module_print(module,
                                       INF_PRINT_VERBATIM_WEIGHTS | INF_PRINT_KEEP_LOCATIONS |
                                           INF_PRINT_KEEP_NAMES | INF_PRINT_KEEP_GENERIC,
                                       output_sink, &out);
    inf_module_destroy(module);
    inf_context_destroy(ctx);
    if (fclose(out.stream) == 0 && is_written)
        return bytes;
    free(bytes);
    return NULL;
}

static bool give_program(const struct document *document, const struct edits *edits,
                         const char *program)
{
    char *edited = edits_apply(edits, document->buffer.text);
    char *text = printed(document, edited, false);
    bool is_same = text && strcmp(text, program) == 0;
    free(edited);
    free(text);
    return is_same;
}

static json_t *workspace_edit(const struct document *document, const struct edits *edits)
{
    json_t *list = json_array();
    for (size_t i = 0; i < edits->count; i++)
        json_array_append_new(list,
                              json_pack("{so ss}", "range",
                                        buffer_range(&document->buffer, edits->items[i].extent),
                                        "newText", edits->items[i].text));
    return json_pack("{s{so}}", "changes", document->uri, list);
}

/* The user's own spellings stay, if the program then comes out the same. */
json_t *document_refinement(const struct document *document)
{
    const char *text = document->buffer.text;
    char *before = printed(document, text, false), *after = printed(document, text, true);
    json_t *edit = NULL;
    for (enum grain grain = 0; before && after && !edit && grain < GRAIN_COUNT; grain++) {
        struct edits edits = edits_between(text, before, after, grain);
        if (grain == GRAIN_FILE || give_program(document, &edits, after))
            edit = workspace_edit(document, &edits);
        edits_release(&edits);
    }
    free(before);
    free(after);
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
