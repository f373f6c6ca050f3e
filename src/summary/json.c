/* json.c - a summary as JSON, and the page that holds that. */
#include "base/excerpt.h"
#include "definitions/registry.h"
#include "ir/origin.h"
#include "summary/layers.h"
#include "type_syntax/printer.h"

/* Generated from src/summary/page/. */
extern const struct bundled_file page_files[];

struct json_writer {
    inf_summary *summary;
    struct writer *out;
    struct writer raw, printable; /* for the string that is being made */
};

/* Ends the string that `raw` has collected. No text may close a script, or open a comment in one.
 */
static void end_string(struct json_writer *json)
{
    write_printable(&json->printable, span_of(writer_string(&json->raw)));
    write_char(json->out, '"');
    for (const char *at = writer_string(&json->printable); *at; at++) {
        size_t plain = strcspn(at, "\"\\<");
        write_bytes(json->out, at, plain);
        if (!*(at += plain))
            break;
        bool opens_tag = *at == '<' && (at[1] == '/' || at[1] == '!');
        write_string(json->out, opens_tag    ? "\\u003c"
                                : *at == '<' ? "<"
                                : *at == '"' ? "\\\""
                                             : "\\\\");
    }
    write_char(json->out, '"');
    json->raw.length = json->printable.length = 0;
}

/* `before` has the key, and what goes before that. */
static void write_text(struct json_writer *json, const char *before, const char *text)
{
    write_string(json->out, before);
    if (!text) {
        write_string(json->out, "null");
        return;
    }
    write_string(&json->raw, text);
    end_string(json);
}

/* A formula that leaves something out is null, and has a lower bound beside it. */
static void write_count(struct json_writer *json, const char *key, const char *text,
                        bool is_partial)
{
    write_format(json->out, ", \"%s\": ", key);
    write_text(json, "", is_partial ? NULL : text);
    if (!is_partial)
        return;
    write_format(json->out, ", \"%s_at_least\": ", key);
    write_text(json, "", text);
}

static void write_amount(struct json_writer *json, const char *key, struct amount amount)
{
    write_count(json, key, amount.counted->text, amount.is_partial);
}

static void write_values(struct json_writer *json, const char *before,
                         const inf_named_value *values, uint32_t count, const char *separator)
{
    inf_context *ctx = json->summary->context;
    write_format(json->out, "%s[", before);
    for (uint32_t i = 0; i < count && !json->out->failed; i++) {
        const inf_type *type = values[i].type;
        write_string(json->out, i ? separator : "");
        write_text(json, "{\"name\": ", values[i].name);
        write_text(json, ", \"type\": ", whole_type_text(ctx, type));
        if (type_is_ranked(type)) {
            write_text(json, ", \"element\": ", whole_type_text(ctx, type->element));
            write_string(json->out, ", \"shape\": [");
            for (int32_t j = 0; j < type->rank; j++) {
                write_string(json->out, j ? ", " : "");
                print_size(ctx, &json->raw, type->sizes[j]);
                end_string(json);
            }
            write_char(json->out, ']');
        }
        write_char(json->out, '}');
    }
    write_char(json->out, ']');
}

static void write_place(struct json_writer *json, const inf_op *op)
{
    const inf_module *module = json->summary->module;
    struct place place = op_place(module, op);
    const inf_attr *line = location_file(op_location(module, op));
    write_text(json, ", \"op\": ", op->kind->name->text);
    if (place.source && !place.source->is_binary)
        write_format(json->out, ", \"line\": %u", source_position(place.source, place.offset).line);
    if (line) {
        write_string(json->out, ", \"source\": ");
        write_source_line(&json->raw, line);
        end_string(json);
    }
}

static void write_layers(struct json_writer *json, const inf_layer *parent, uint32_t depth,
                         int indent)
{
    write_string(json->out, "\"layers\": [");
    for (uint32_t i = 0; i < parent->child_count && !json->out->failed; i++) {
        const inf_layer *layer = parent->children[i];
        write_format(json->out, "%s\n%*s", i ? "," : "", indent, "");
        write_text(json, "{\"name\": ", layer->name);
        if (!layer->is_scope)
            write_place(json, layer->op);
        write_values(json, ", \"outputs\": ", layer->outputs, layer->output_count, ", ");
        write_amount(json, "multiply_adds", layer->cost);
        if (!amount_is(layer->runs, json->summary->formulas.one))
            write_text(json,
                       ", \"runs\": ", layer->runs.is_partial ? NULL : layer->runs.counted->text);
        if (layer->child_count && depth > 1) {
            write_string(json->out, ", ");
            write_layers(json, layer, depth - 1, indent + 1);
        }
        write_char(json->out, '}');
    }
    write_char(json->out, ']');
}

static void write_interface(struct json_writer *json)
{
    const inf_summary *summary = json->summary;
    write_text(json, ", \"entry\": ", summary->model->name);
    write_string(json->out, ",\n \"sizes\": [");
    for (uint32_t i = 0; i < summary->sizes.count; i++) {
        write_string(json->out, i ? ", " : "");
        print_size(summary->context, &json->raw,
                   size_named(summary->context, summary->sizes.items[i]));
        end_string(json);
    }
    write_values(json, "],\n \"inputs\": ", summary->inputs.items, summary->inputs.count, ",\n  ");
    write_values(json, ",\n \"outputs\": ", summary->model->outputs, summary->model->output_count,
                 ",\n  ");
    write_format(json->out, ",\n \"weights\": {\"count\": %u", summary->weight_count);
    write_amount(json, "elements", summary->weight_elements);
    write_amount(json, "bytes", summary->weight_bytes);
    write_values(json, ", \"arguments\": ", summary->weight_arguments.items,
                 summary->weight_arguments.count, ",\n  ");
    write_string(json->out, "},\n \"requires\": [");
    for (uint32_t i = 0; i < summary->requirement_texts.count; i++)
        write_text(json, i ? ", " : "", summary->requirement_texts.items[i]);
    write_char(json->out, ']');
}

static void write_totals(struct json_writer *json)
{
    const inf_summary *summary = json->summary;
    write_amount(json, "multiply_adds", summary->model->cost);
    write_count(json, "peak_bytes", summary->peak_text, summary->peak.is_partial);
    if (summary->fit.size) {
        write_text(json, ",\n \"fit\": {\"size\": ", summary->fit.size->text);
        write_format(json->out, ", \"value\": %lld, \"bytes\": %llu, \"peak_bytes\": %llu}",
                     (long long)summary->fit.value, (unsigned long long)summary->fit.bytes,
                     (unsigned long long)summary->fit.peak);
    }
    write_string(json->out, ",\n \"uncounted\": [");
    for (uint32_t i = 0; i < summary->omissions.count; i++) {
        const struct omission *omission = &summary->omissions.items[i];
        write_text(json, i ? ",\n  {\"in\": " : "{\"in\": ",
                   omission->quantity == PEAK_BYTES ? "peak_bytes" : "multiply_adds");
        write_text(json, ", \"reason\": ", omission->reason);
        write_place(json, omission->op);
        const struct name *name = location_name(op_location(summary->module, omission->op));
        if (name)
            write_text(json, ", \"name\": ", name->text);
        write_format(json->out, ", \"count\": %u}", omission->count);
    }
    write_char(json->out, ']');
}

static void write_message(struct json_writer *json, const struct finding *finding)
{
    write_text(json, "\"message\": ", finding->message);
    if (!finding->file)
        return;
    write_text(json, ", \"file\": ", finding->file);
    write_format(json->out, ", \"line\": %u, \"column\": %u", finding->position.line,
                 finding->position.column);
    if (finding->excerpt)
        write_text(json, ", \"excerpt\": ", finding->excerpt);
}

static void write_findings(struct json_writer *json)
{
    static const char *const severities[] = {
        [INF_ERROR] = "error", [INF_WARNING] = "warning", [INF_NOTE] = "note"};
    const struct finding *findings = json->summary->findings.items;
    uint32_t count = json->summary->findings.count;
    write_string(json->out, ",\n \"diagnostics\": [");
    for (uint32_t i = 0; i < count;) {
        write_text(
            json, i ? ",\n  {\"severity\": " : "{\"severity\": ", severities[findings[i].severity]);
        write_text(json, ", \"code\": ", findings[i].code);
        write_string(json->out, ", ");
        write_message(json, &findings[i++]);
        write_string(json->out, ", \"notes\": [");
        for (; i < count && findings[i].is_note; i++) {
            write_string(json->out, findings[i - 1].is_note ? ", {" : "{");
            write_message(json, &findings[i]);
            write_char(json->out, '}');
        }
        write_string(json->out, "]}");
    }
    write_char(json->out, ']');
}

void write_summary_json(inf_summary *summary, uint32_t depth, struct writer *out)
{
    struct json_writer json = {summary, out, {.heap = summary->heap}, {.heap = summary->heap}};
    const struct source *source = summary->module->source;
    write_text(&json, "{\"file\": ", source ? source->name : NULL);
    if (summary->model) {
        write_interface(&json);
        write_totals(&json);
        write_string(out, ",\n ");
        write_layers(&json, summary->model, depth ? depth : summary->depth, 2);
    }
    write_findings(&json);
    write_string(out, "}\n");
    writer_release(&json.raw);
    writer_release(&json.printable);
}

static const char *page_file(struct span name)
{
    for (const struct bundled_file *file = page_files; file->name; file++)
        if (span_is(name, strchr(file->name, '/') + 1))
            return file->text;
    return NULL;
}

/* In page.html, `{{NAME}}` stands for that file, and `{{}}` for the summary. */
void write_summary_page(inf_summary *summary, uint32_t depth, struct writer *out)
{
    const char *rest = page_file(span_of("page.html"));
    for (const char *open; (open = strstr(rest, "{{")); rest = strstr(open, "}}") + 2) {
        const char *file = page_file(span_between(open + 2, strstr(open, "}}")));
        write_span(out, span_between(rest, open));
        if (file)
            write_string(out, file);
        else
            write_summary_json(summary, depth, out);
    }
    write_string(out, rest);
}
