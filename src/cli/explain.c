/* explain.c - `infimum explain`: finding the values that are asked about, and showing why. */
#include "cli/command.h"
#include "cli/session.h"
#include "cli/solution.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A line, or a function and a value, or else a layer. */
struct explained_value {
    uint32_t line;
    const char *function;
    size_t function_length;
    const char *value;
    const char *layer;
};

struct explain_request {
    struct solution solution;
    struct explained_value subject;
    bool has_function;
    inf_value *values;
    size_t value_count;
    struct explanation_step *steps; /* which own their messages */
    size_t step_count;
};

/* subject ::= line | `@` function `:%` value | layer */
static bool parse_subject(const char *text, struct explained_value *subject)
{
    *subject = (struct explained_value){0};
    if (*text != '@') {
        if (text[strspn(text, "0123456789")])
            return (subject->layer = text);
        return scan_number(text, &subject->line) && subject->line;
    }
    const char *colon = NULL;
    for (const char *next = text; (next = strstr(next, ":%")); next++)
        colon = next;
    if (!colon || !colon[2])
        return false;
    size_t length = (size_t)(colon - text - 1);
    size_t quotes = length >= 2 && text[1] == '"' && colon[-1] == '"';
    *subject = (struct explained_value){0, text + 1 + quotes, length - 2 * quotes, colon + 1, NULL};
    return true;
}

/* `%3` also names each of `%3#0` and `%3#1`. */
static bool is_subject(const struct explain_request *request, inf_value value)
{
    const struct solution *solution = &request->solution;
    uint32_t line = request->subject.line;
    if (line) {
        const inf_op *op = inf_value_op(solution->module, value);
        return line_of_value(solution, value) == line ||
               (op && inf_op_line(solution->module, op) == line);
    }
    const char *name = name_of_value(solution, value);
    const char *rest = after_prefix(name, request->subject.value + (*name != '%'));
    return rest && (!*rest || *rest == '#');
}

/* A line's block arguments are explained only if it has no results. */
static void consider_value(void *user, inf_value value)
{
    struct explain_request *request = user;
    if (!is_subject(request, value))
        return;
    if (request->subject.line && request->value_count) {
        bool is_result = inf_value_op(request->solution.module, value);
        bool has_results = inf_value_op(request->solution.module, request->values[0]);
        if (has_results && !is_result)
            return;
        if (is_result && !has_results)
            request->value_count = 0;
    }
    APPEND(request->values, request->value_count, value);
}

static void search_scope(void *user, const inf_op *scope)
{
    struct explain_request *request = user;
    const struct explained_value *subject = &request->subject;
    const char *name = scope_name(scope);
    if (!subject->line && (!name || strlen(name) != subject->function_length ||
                           memcmp(name, subject->function, subject->function_length) != 0))
        return;
    request->has_function = true;
    visit_scope(&request->solution, scope, (struct visitor){.value = consider_value, .user = user});
}

static void search_layers(struct explain_request *request)
{
    const struct solution *solution = &request->solution;
    inf_summary *summary = inf_summary_create(solution->module, solution->analysis);
    const inf_layer *layer =
        summary ? inf_summary_find_layer(summary, request->subject.layer) : NULL;
    for (size_t i = 0; layer && i < inf_layer_output_count(layer); i++)
        APPEND(request->values, request->value_count, inf_layer_output(layer, i)->value);
    for (size_t i = 0; summary && !layer && i < inf_summary_input_count(summary); i++) {
        const inf_named_value *input = inf_summary_input(summary, i);
        if (input->value && strcmp(input->name, request->subject.layer) == 0)
            APPEND(request->values, request->value_count, input->value);
    }
    inf_summary_destroy(summary);
}

static void complain_absent(const struct explain_request *request, struct reporter *reporter)
{
    const struct explained_value *subject = &request->subject;
    struct complaint absent = {.status = STATUS_INPUT_ERRORS, .code = "undefined"};
    int length = (int)subject->function_length;
    if (subject->layer)
        complain(reporter, absent,
                 "'%s' names no layer, input or source line; 'infimum summary' lists them",
                 subject->layer);
    else if (subject->line)
        complain(reporter, absent, "no value is defined on line %u", subject->line);
    else if (request->has_function)
        complain(reporter, absent, "@%.*s has no value %s", length, subject->function,
                 subject->value);
    else
        complain(reporter, absent, "there is no function @%.*s", length, subject->function);
}

static void add_step(struct explain_request *request, const inf_diagnostic *diagnostic)
{
    struct explanation_step step = {inf_diagnostic_line(diagnostic),
                                    inf_diagnostic_column(diagnostic),
                                    must_have(strdup(inf_diagnostic_message(diagnostic)))};
    APPEND(request->steps, request->step_count, step);
}

/* Takes the steps of the context's diagnostics: those on `line`, or with zero all of them. */
static void add_steps(struct explain_request *request, uint32_t line)
{
    const inf_context *ctx = request->solution.context;
    for (size_t i = 0; i < inf_context_diagnostic_count(ctx); i++) {
        const inf_diagnostic *diagnostic = inf_context_diagnostic(ctx, i);
        if (line && inf_diagnostic_line(diagnostic) != line)
            continue;
        add_step(request, diagnostic);
        for (const inf_diagnostic *note = inf_diagnostic_first_note(diagnostic); note;
             note = inf_diagnostic_next_note(note))
            add_step(request, note);
    }
}

/* An explanation is the answer, so it goes to the output and not among the errors. */
static void explain_value(struct explain_request *request, struct session *session, inf_value value)
{
    if (!inf_analysis_explain(request->solution.analysis, value))
        return;
    struct reporter answer = {
        .output = session->out,
        .json = session->reporter->json,
        .color = call_wants_color(session->call, session->out->path ? -1 : STDOUT_FILENO),
    };
    if (session->call->flags & FLAG(DOT))
        add_steps(request, 0);
    else
        for (size_t i = 0; i < inf_context_diagnostic_count(session->context); i++)
            report_diagnostic(&answer, session->context,
                              inf_context_diagnostic(session->context, i));
    inf_context_clear_diagnostics(session->context);
}

static void answer_request(struct explain_request *request, struct session *session)
{
    if (request->subject.layer)
        search_layers(request);
    else
        visit_scopes(&request->solution, (struct visitor){.op = search_scope, .user = request});
    uint32_t line = request->subject.line;
    if (!line && request->value_count)
        line = line_of_value(&request->solution, request->values[0]);
    if (line)
        add_steps(request, line);
    if (inf_context_is_exhausted(session->context))
        return;
    report_all(session->reporter, session->context);
    if (!request->value_count && !request->step_count) {
        complain_absent(request, session->reporter);
        return;
    }
    for (size_t i = 0; i < request->value_count && !session->out->error; i++)
        explain_value(request, session, request->values[i]);
    if (session->call->flags & FLAG(DOT))
        draw_steps(&request->solution, request->steps, request->step_count, session->out);
}

static bool defines_subject(struct session *session, inf_module *module)
{
    struct explain_request request = {.solution = {session->context, module, NULL}};
    if (parse_subject(session->call->operands.items[1], &request.subject) && request.subject.layer)
        return !session->has_answered;
    visit_scopes(&request.solution, (struct visitor){.op = search_scope, .user = &request});
    free(request.values);
    return request.value_count;
}

static void explain_module(struct session *session, inf_module *module)
{
    if (inf_module_dump_header(module) && !defines_subject(session, module))
        return;
    session->has_answered = true;
    inf_analysis *analysis = inf_analysis_create(module, session->options);
    struct explain_request request = {.solution = {session->context, module, analysis}};
    if (analysis && parse_subject(session->call->operands.items[1], &request.subject))
        answer_request(&request, session);
    for (size_t i = 0; i < request.step_count; i++)
        free(request.steps[i].message);
    free(request.steps);
    free(request.values);
    inf_analysis_destroy(analysis);
}

void run_explain(const struct call *call, struct output *out, struct reporter *reporter)
{
    struct explain_request request = {.has_function = true};
    if (!parse_subject(call->operands.items[1], &request.subject)) {
        complain(reporter, WRONG_CALL, "'%s' is not a line number, @FUNCTION:%%VALUE or a layer",
                 call->operands.items[1]);
        return;
    }
    struct session session;
    if (session_open(&session, call, out, reporter))
        session_read(&session, call->operands.items[0], explain_module);
    if (session.dump_part_count && !session.has_answered)
        complain_absent(&request, reporter);
    session_close(&session);
}
