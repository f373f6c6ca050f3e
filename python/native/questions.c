/* questions.c - the commands that solve a program and read its answers. */
#include "cli/solution.h"
#include "job.h"
#include "reply.h"

#include <stdlib.h>
#include <string.h>

/* ---- shapes */

typedef const inf_type *type_part(const inf_type *type, size_t index);

static void write_parts(struct job *job, const char *key, const inf_type *type, type_part *part)
{
    fprintf(job->reply, ",\"%s\":[", key);
    for (size_t i = 0; part(type, i); i++) {
        reply_item(job->reply, i);
        reply_type(job->reply, job->context, part(type, i));
    }
    putc(']', job->reply);
}

static void write_function(struct job *job, const inf_signature *signature, const inf_op *entry)
{
    FILE *out = job->reply;
    const inf_op *function = inf_signature_function(signature);
    fprintf(out, "{\"is_entry\":%s", function == entry ? "true" : "false");
    reply_member(out, "name", scope_name(function));
    write_parts(job, "arguments", inf_signature_type(signature), inf_type_input);
    write_parts(job, "results", inf_signature_type(signature), inf_type_result);
    fputs(",\"names\":[", out);
    for (size_t i = 0; inf_signature_argument_name(signature, i); i++) {
        reply_item(out, i);
        reply_string(out, inf_signature_argument_name(signature, i));
    }
    fputs("],\"requires\":[", out);
    for (size_t i = 0; i < inf_signature_requirement_count(signature); i++) {
        reply_item(out, i);
        reply_condition(out, job->context, inf_signature_condition(signature, i));
    }
    fputs("]}", out);
}

static void write_functions(struct job *job, inf_analysis *analysis)
{
    fputs("\"functions\":[", job->reply);
    inf_signature *signature;
    for (size_t i = 0; (signature = inf_analysis_signature(analysis, i)); i++) {
        reply_item(job->reply, i);
        write_function(job, signature, inf_analysis_entry(analysis));
        inf_signature_destroy(signature);
    }
    fputs("],", job->reply);
}

/* Many values have one type, so each type is written once and is then referred to by its index. */
struct listing {
    struct solution solution;
    FILE *out;
    const inf_type **types; /* in the order of their addresses */
    size_t type_count, value_count;
    const char *function;
};

static int compare_types(const void *a, const void *b)
{
    uintptr_t x = (uintptr_t) * (const inf_type *const *)a;
    uintptr_t y = (uintptr_t) * (const inf_type *const *)b;
    return (x > y) - (x < y);
}

static void write_types(struct listing *listing)
{
    const inf_type **types = listing->types;
    size_t count = inf_module_value_limit(listing->solution.module);
    for (inf_value value = 0; value < count; value++)
        types[value] = inf_analysis_value_type(listing->solution.analysis, value);
    qsort((void *)types, count, sizeof(const inf_type *), compare_types);
    for (size_t i = 0; i < count; i++) {
        if (!types[i] || (i && types[i] == types[i - 1]))
            continue;
        reply_item(listing->out, listing->type_count);
        reply_type(listing->out, listing->solution.context, types[i]);
        types[listing->type_count++] = types[i];
    }
}

static void write_contents(const struct listing *listing, inf_value value)
{
    size_t count;
    const inf_size *contents =
        inf_analysis_value_contents(listing->solution.analysis, value, &count);
    fputs(contents ? "[" : "null", listing->out);
    for (size_t i = 0; i < count; i++) {
        reply_item(listing->out, i);
        reply_size(listing->out, listing->solution.context, contents[i]);
    }
    fputs(contents ? "]" : "", listing->out);
}

/* As a row: its type, its contents, and then the other fields of `Value` in order. */
static void write_value(void *user, inf_value value)
{
    struct listing *listing = user;
    const struct solution *solution = &listing->solution;
    FILE *out = listing->out;
    const inf_type *type = inf_analysis_value_type(solution->analysis, value);
    const inf_type **found =
        (const inf_type **)bsearch((const void *)&type, (const void *)listing->types,
                                   listing->type_count, sizeof(const inf_type *), compare_types);
    if (!found)
        return;
    const inf_op *op = inf_value_op(solution->module, value);
    reply_item(out, listing->value_count++);
    fprintf(out, "[%td,", found - listing->types);
    write_contents(listing, value);
    const char *texts[] = {name_of_value(solution, value), listing->function,
                           op ? inf_op_name(op) : NULL, inf_value_file(solution->module, value)};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        putc(',', out);
        reply_string(out, texts[i]);
    }
    fprintf(out, ",%u,%zu]", line_of_value(solution, value),
            inf_value_index(solution->module, value));
}

static void write_scope(void *user, const inf_op *scope)
{
    struct listing *listing = user;
    listing->function = scope_name(scope);
    visit_scope(&listing->solution, scope, (struct visitor){.value = write_value, .user = user});
}

static void write_values(struct job *job, struct solution solution)
{
    struct listing listing = {solution, job->body,
                              .types =
                                  (const inf_type **)calloc(inf_module_value_limit(solution.module),
                                                            sizeof(const inf_type *))};
    if ((job->lacks_memory = !listing.types))
        return;
    fputs("{\"types\":[", job->body);
    write_types(&listing);
    fputs("],\"values\":[", job->body);
    visit_scopes(&solution, (struct visitor){.op = write_scope, .user = &listing});
    fputs("]}", job->body);
    free((void *)listing.types);
}

void answer_shapes(struct job *job, inf_module *module, const inf_options *options)
{
    inf_analysis *analysis = inf_analysis_create(module, options);
    if (analysis && !inf_context_error_count(job->context) &&
        inf_analysis_report_unknown(analysis)) {
        write_functions(job, analysis);
        if (job_setting(job, "values"))
            write_values(job, (struct solution){job->context, module, analysis});
    }
    inf_analysis_destroy(analysis);
}

/* ---- summary */

/* Zero if it is not set. */
static unsigned long long number_setting(const struct job *job, const char *key)
{
    const struct setting *setting = job_setting(job, key);
    return setting ? strtoull(setting->text, NULL, 10) : 0;
}

/* The body has each form in turn, with a NUL after it. */
void answer_summary(struct job *job, inf_module *module, const inf_options *options)
{
    static const inf_summary_form forms[] = {INF_SUMMARY_TEXT, INF_SUMMARY_JSON, INF_SUMMARY_HTML};
    inf_analysis *analysis = inf_analysis_create(module, options);
    bool fits = job_setting(job, "fit") && !inf_context_error_count(job->context);
    inf_summary *summary = inf_summary_create(module, analysis);
    const char *size;
    bool is_ready = summary && (!fits || inf_summary_fit(summary, number_setting(job, "fit"), &size,
                                                         &(int64_t){0}));
    for (size_t i = 0; is_ready && i < sizeof forms / sizeof *forms; i++)
        is_ready = inf_summary_write(summary, forms[i], number_setting(job, "depth"),
                                     append_to_stream, job->body) &&
                   append_to_stream(job->body, "", 1);
    inf_summary_destroy(summary);
    inf_analysis_destroy(analysis);
}

/* ---- explain */

struct search {
    struct solution solution;
    const struct setting *subject; /* a line; or a value, named after its function or "" */
    unsigned long line;
    bool wants_arguments;
    size_t found;
};

/* `%3` also names each of `%3#0` and `%3#1`. An ONNX value has no `%`, but may be given one. */
static bool has_name(const char *name, const char *wanted)
{
    name += *name == '%';
    size_t length = strlen(wanted);
    return strncmp(name, wanted, length) == 0 && (!name[length] || name[length] == '#');
}

static bool is_subject(const struct search *search, inf_value value)
{
    const struct solution *solution = &search->solution;
    const inf_op *op = inf_value_op(solution->module, value);
    if (!search->line)
        return has_name(name_of_value(solution, value), search->subject->text);
    return !op == search->wants_arguments &&
           (line_of_value(solution, value) == search->line ||
            (op && inf_op_line(solution->module, op) == search->line));
}

static void explain_subject(void *user, inf_value value)
{
    struct search *search = user;
    if (is_subject(search, value))
        search->found += inf_analysis_explain(search->solution.analysis, value);
}

static void search_scope(void *user, const inf_op *scope)
{
    struct search *search = user;
    const char *wanted = search->subject->name, *name = scope_name(scope);
    if (!*wanted || (name && strcmp(name, wanted) == 0))
        visit_scope(&search->solution, scope,
                    (struct visitor){.value = explain_subject, .user = user});
}

static void explain_layer(struct solution solution, const char *name)
{
    inf_summary *summary = inf_summary_create(solution.module, solution.analysis);
    const inf_layer *layer = summary ? inf_summary_find_layer(summary, name) : NULL;
    for (size_t i = 0; layer && i < inf_layer_output_count(layer); i++)
        inf_analysis_explain(solution.analysis, inf_layer_output(layer, i)->value);
    inf_summary_destroy(summary);
}

/* Explanations are among the diagnostics. A line's arguments count only if it has no results. */
void answer_explain(struct job *job, inf_module *module, const inf_options *options)
{
    const struct setting *line = job_setting(job, "line");
    struct search search = {{job->context, module, inf_analysis_create(module, options)},
                            line ? line : job_setting(job, "value"),
                            .line = line ? strtoul(line->text, NULL, 10) : 0};
    struct visitor visitor = {.op = search_scope, .user = &search};
    if (search.solution.analysis && search.subject) {
        visit_scopes(&search.solution, visitor);
        search.wants_arguments = true;
        if (search.line && !search.found)
            visit_scopes(&search.solution, visitor);
        else if (!search.found && !*search.subject->name &&
                 inf_analysis_entry(search.solution.analysis))
            explain_layer(search.solution, search.subject->text);
    }
    inf_analysis_destroy(search.solution.analysis);
}
