/* shapes.c - `infimum shapes`, as text or as JSON.
 *
 * Both are written as they are found. A type's text may be megabytes, so none is made once the
 * output has failed.
 */
#include "cli/command.h"
#include "cli/session.h"
#include "cli/solution.h"

struct listing {
    struct solution solution;
    struct output *out;
    const char *function; /* whose values are being listed */
    bool has_items;       /* in the JSON array that is open */
};

typedef const inf_type *type_part(const inf_type *type, size_t index);

static void write_value_line(void *user, inf_value value)
{
    struct listing *listing = user;
    if (listing->out->error)
        return;
    output_format(listing->out, "%7u  %s : ", line_of_value(&listing->solution, value),
                  name_of_value(&listing->solution, value));
    output_escaped(listing->out, inferred_text(&listing->solution, value), FOR_TERMINAL);
    output_string(listing->out, "\n");
}

static void write_signature(struct listing *listing, const inf_signature *signature)
{
    struct output *out = listing->out;
    const char *name = scope_name(inf_signature_function(signature));
    output_string(out, "@");
    output_escaped(out, name ? name : "", FOR_TERMINAL);
    output_escaped(out, text_of_type(&listing->solution, inf_signature_type(signature)),
                   FOR_TERMINAL);
    output_string(out, "\n");
    for (size_t i = 0; i < inf_signature_requirement_count(signature); i++)
        output_format(out, "  requires %s\n", inf_signature_requirement(signature, i));
}

/* NULL past the last, or once the output has failed. */
static inf_signature *signature_at(const struct listing *listing, size_t index)
{
    return listing->out->error ? NULL : inf_analysis_signature(listing->solution.analysis, index);
}

static void write_text(struct listing *listing, bool with_values)
{
    const struct solution *solution = &listing->solution;
    struct visitor values = {.value = write_value_line, .user = listing};
    if (with_values)
        visit_scope(solution, inf_module_root(solution->module), values);
    inf_signature *signature;
    for (size_t i = 0; (signature = signature_at(listing, i)); i++) {
        write_signature(listing, signature);
        if (with_values)
            visit_scope(solution, inf_signature_function(signature), values);
        inf_signature_destroy(signature);
    }
}

static void open_item(struct listing *listing)
{
    output_string(listing->out, listing->has_items ? ",\n  {" : "\n  {");
    listing->has_items = true;
}

static void write_json_types(struct listing *listing, const inf_type *function, type_part *part)
{
    const inf_type *type;
    for (size_t i = 0; !listing->out->error && (type = part(function, i)); i++) {
        output_string(listing->out, i ? ", " : "");
        output_json_string(listing->out, text_of_type(&listing->solution, type));
    }
}

static void write_json_file(struct output *out, const char *file)
{
    if (!file)
        return;
    output_string(out, ", \"file\": ");
    output_json_string(out, file);
}

static void write_json_signature(struct listing *listing, const inf_signature *signature)
{
    struct output *out = listing->out;
    const inf_op *function = inf_signature_function(signature);
    open_item(listing);
    output_string(out, "\"name\": ");
    output_json_string(out, scope_name(function));
    write_json_file(out, inf_op_file(listing->solution.module, function));
    output_format(out, ", \"line\": %u, \"arguments\": [",
                  inf_op_line(listing->solution.module, function));
    write_json_types(listing, inf_signature_type(signature), inf_type_input);
    output_string(out, "], \"results\": [");
    write_json_types(listing, inf_signature_type(signature), inf_type_result);
    output_string(out, "], \"requires\": [");
    for (size_t i = 0; i < inf_signature_requirement_count(signature); i++) {
        output_string(out, i ? ", " : "");
        output_json_string(out, inf_signature_requirement(signature, i));
    }
    output_string(out, "]}");
}

static void write_json_value(void *user, inf_value value)
{
    struct listing *listing = user;
    const struct solution *solution = &listing->solution;
    struct output *out = listing->out;
    if (out->error)
        return;
    open_item(listing);
    output_string(out, "\"function\": ");
    output_json_string(out, listing->function);
    output_string(out, ", \"name\": ");
    output_json_string(out, name_of_value(solution, value));
    write_json_file(out, inf_value_file(solution->module, value));
    output_string(out, ", \"line\": ");
    output_number(out, line_of_value(solution, value));
    output_string(out,
                  inf_value_op(solution->module, value) ? ", \"result\": " : ", \"argument\": ");
    output_number(out, inf_value_index(solution->module, value));
    output_string(out, ", \"type\": ");
    output_json_string(out, inferred_text(solution, value));
    output_string(out, "}");
}

static void write_json_scope(void *user, const inf_op *scope)
{
    struct listing *listing = user;
    listing->function = scope_name(scope);
    visit_scope(&listing->solution, scope,
                (struct visitor){.value = write_json_value, .user = listing});
}

static void write_json(struct listing *listing)
{
    const char *header = inf_module_dump_header(listing->solution.module);
    output_string(listing->out, header ? "{\"dump\": " : "{");
    if (header) {
        output_json_string(listing->out, header);
        output_string(listing->out, ",\n ");
    }
    output_string(listing->out, "\"functions\": [");
    inf_signature *signature;
    for (size_t i = 0; (signature = signature_at(listing, i)); i++) {
        write_json_signature(listing, signature);
        inf_signature_destroy(signature);
    }
    output_string(listing->out, "],\n \"values\": [");
    listing->has_items = false;
    visit_scopes(&listing->solution, (struct visitor){.op = write_json_scope, .user = listing});
    output_string(listing->out, "]}\n");
}

static void write_shapes(struct session *session, inf_module *module)
{
    inf_analysis *analysis = inf_analysis_create(module, session->options);
    if (analysis && !inf_context_error_count(session->context) &&
        inf_analysis_report_unknown(analysis)) {
        struct listing listing = {.solution = {session->context, module, analysis},
                                  .out = session->out};
        flag_set flags = session->call->flags;
        if (!(flags & FLAG(JSON)))
            write_dump_header(session, module);
        if (flags & FLAG(DOT))
            draw_all(&listing.solution, session->out);
        else if (flags & FLAG(JSON))
            write_json(&listing);
        else
            write_text(&listing, flags & FLAG(VALUES));
    }
    inf_analysis_destroy(analysis);
}

void run_shapes(const struct call *call, struct output *out, struct reporter *reporter)
{
    run_on_file(call, out, reporter, call->operands.items[0], write_shapes);
}
