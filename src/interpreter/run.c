/* run.c - the start and end of a rule's run, and its failures. */
#include "interpreter/run.h"
#include "interpreter/attributes.h"
#include "interpreter/constraint.h"
#include "interpreter/contents.h"
#include "interpreter/execute.h"
#include "interpreter/holdings.h"
#include "interpreter/members.h"
#include "interpreter/writable.h"

enum { SCRATCH_SIZE = 1 << 15, LIMIT_NESTED_RUNS = 16 };

struct engine *engine_get(inf_context *ctx)
{
    if (ctx->engine)
        return ctx->engine;
    struct engine *engine = heap_zeroed(&ctx->heap, 1, sizeof *engine);
    if (!engine)
        return NULL;
    ctx->engine = engine;
    engine->scratch.heap = engine->arena.heap = &ctx->heap;
    engine->solver = solver_create(ctx, UINT32_MAX);

    /* Runs rewind the scratch arena to here, so that most never reach the heap. */
    char *start = arena_grow(&engine->scratch, SCRATCH_SIZE);
    if (!start || !engine->solver) {
        engine_destroy(ctx);
        return NULL;
    }
    engine->scratch.next = start;
    return engine;
}

void engine_destroy(inf_context *ctx)
{
    struct engine *engine = ctx->engine;
    if (!engine)
        return;
    if (engine->solver)
        solver_destroy(engine->solver);
    table_release(&ctx->heap, &engine->cache);
    table_release(&ctx->heap, &engine->specializations);
    table_release(&ctx->heap, &engine->successors);
    table_release(&ctx->heap, &engine->verdicts);
    VECTOR_RELEASE(&ctx->heap, &engine->key);
    arena_release(&engine->scratch);
    arena_release(&engine->arena);
    heap_free(&ctx->heap, engine);
    ctx->engine = NULL;
}

bool rule_begin(inf_rule *rule, inf_context *ctx, struct dataflow_state *dataflow)
{
    struct engine *engine = engine_get(ctx);
    if (!engine)
        return false;
    inf_rule *outer = engine->innermost;
    if (engine->nesting == LIMIT_NESTED_RUNS)
        return rule_fail(outer, E_LIMIT, "rules of types and attributes nest more than %d deep",
                         LIMIT_NESTED_RUNS);
    engine->nesting++;
    engine->innermost = rule;
    memset(rule, 0, offsetof(inf_rule, cells));
    rule->mode = dataflow ? MODE_RELATE : MODE_VERIFY;
    rule->outer = outer;
    rule->steps = outer ? outer->steps : 0;
    rule->depth = outer ? outer->depth : 0;
    rule->context = ctx;
    rule->arena = &engine->scratch;
    rule->arena_mark = engine->scratch;
    rule->dataflow = dataflow;
    rule->solver = dataflow ? dataflow->solver : engine->solver;
    rule->solver_mark = solver_mark(rule->solver);
    rule->first_reason = dataflow ? dataflow->reasons.count : 0;
    return true;
}

bool rule_begin_op(inf_rule *rule, inf_module *module, struct dataflow_state *dataflow,
                   const inf_op *op, const struct definition *definition)
{
    if (!rule_begin(rule, module->context, dataflow))
        return false;
    rule->module = module;
    rule->op = op;
    rule->definition = definition;
    rule->partials =
        RULE_NEW(rule, struct partial_type *, (size_t)op->operand_count + op->result_count);
    rule->members = term_items(rule, definition ? definition->member_count : 0);
    rule->locals = rule->op_locals =
        term_items(rule, FIRST_OP_LOCAL + (definition ? definition->local_count : 0));
    if (rule->partials && rule->members && rule->locals &&
        (rule->locals[LOCAL_SELF] = term_op(rule, op)))
        return true;
    rule_end(rule);
    return false;
}

void rule_take_back(inf_rule *rule)
{
    solver_rewind(rule->solver, rule->solver_mark);
    if (rule->dataflow)
        rule->dataflow->reasons.count = rule->first_reason;
}

void rule_end(inf_rule *rule)
{
    if (!rule->dataflow)
        solver_rewind(rule->solver, rule->solver_mark);
    arena_rewind(rule->arena, &rule->arena_mark);
    rule->context->engine->nesting--;
    rule->context->engine->innermost = rule->outer;
    if (!rule->outer)
        return;
    rule->outer->steps = rule->steps;
    if (rule_has_met_limit(rule))
        rule_fail(rule->outer, E_LIMIT, "the rule of a type or attribute has met a limit");
}

bool rule_spend(inf_rule *rule, size_t steps)
{
    if (rule->steps > LIMIT_STEPS || steps > LIMIT_STEPS - rule->steps)
        return rule_fail(rule, E_LIMIT, "its rule takes more than %d steps", LIMIT_STEPS);
    rule->steps += (uint32_t)steps;
    return true;
}

bool rule_fail_to_descend(inf_rule *rule)
{
    return rule_spend(rule, 1) &&
           rule_fail(rule, E_LIMIT, "its rule nests more than %d deep", LIMIT_DEPTH);
}

bool rule_forgive(inf_rule *rule)
{
    if (rule_has_met_limit(rule))
        return false;
    rule->failure = (struct failure){0};
    return !rule->context->heap.exhausted;
}

/* What a `like` statement has given for an operand or result. */
static bool state_given(inf_rule *rule, const struct member *member, const inf_term *term)
{
    for (uint32_t i = 0; term->kind == TERM_LIST && i < term->count; i++)
        if (!state_given(rule, member, term->items[i]))
            return false;
    if (term->kind != TERM_VALUE && term->kind != TERM_TYPE)
        return true;
    /* An absent value may have a type of its own, which the other op knows nothing of. */
    if (member->arity == ARITY_OPTIONAL && term_held(rule, term) == &none_term)
        return true;
    return constraint_state(rule, member->constraint, term, member->name->text);
}

static bool state_member(inf_rule *rule, const struct member *member)
{
    if (!member->constraint || member->constraint->kind == CONSTRAINT_ANY)
        return true;
    if (rule->like)
        return member->role == ROLE_ATTRIBUTE || member->is_held ||
               state_given(rule, member, rule->given[member - rule->definition->members]);
    if (member->role == ROLE_ATTRIBUTE) {
        const inf_attr *attr = op_property(rule->op, member);
        return !attr || rule->dataflow ||
               constraint_state(rule, member->constraint,
                                term_of_attr(rule, attr, member->constraint), member->name->text);
    }
    struct slice slice = op_member_slice(rule->op, member);
    uint32_t first = slice.first + (member->role == ROLE_RESULT ? rule->op->operand_count : 0);
    for (uint32_t i = 0; i < slice.count; i++) {
        struct partial_type *partial = rule_partial(rule, first + i);
        if (!partial)
            return false;
        partial->constraint = member->constraint;
        if (!constraint_state(rule, member->constraint, term_partial(rule, TERM_VALUE, partial),
                              member->name->text))
            return false;
    }
    return true;
}

static bool state_constraints(inf_rule *rule)
{
    static const enum role order[] = {ROLE_ATTRIBUTE, ROLE_OPERAND, ROLE_RESULT};
    const struct definition *definition = rule->definition;
    for (size_t i = 0; i < COUNT_OF(order); i++)
        for (uint32_t j = 0; j < definition->member_count; j++)
            if (definition->members[j].role == order[i] &&
                !state_member(rule, &definition->members[j]))
                return false;
    for (const struct type_variable *variable = definition->type_variables; variable;
         variable = variable->next) {
        const inf_term *type = rule->locals[variable->local];
        if (type && !constraint_state(rule, variable->constraint, type, variable->name->text))
            return false;
    }
    return true;
}

bool state_definition(inf_rule *rule)
{
    const struct definition *definition = rule->definition;
    if (!state_constraints(rule))
        return false;
    bool had_gaps = rule->findings.waiting;
    bool has_statements = !(definition->op.traits & OP_RUN_TIME_RULE) || rule_is_run_time(rule);
    if ((has_statements && !execute_statements(rule, definition->rule)) ||
        (!rule->like && !compute_constant(rule)))
        return false;
    /* Types that the statements have filled in must meet their constraints too. */
    return (!had_gaps || state_constraints(rule)) &&
           (rule->definition->dialect->is_bundled || check_found_types(rule));
}

bool rule_run(inf_rule *rule)
{
    uint32_t steps = rule->steps;
    bool holds = state_definition(rule) && !rule_has_met_limit(rule);

    /* Reading off the outcome takes steps too, and must not fail for want of them. */
    rule->steps = steps;
    return holds;
}

const char *rule_keep_text(inf_rule *rule, struct writer *text)
{
    const char *kept =
        arena_string(rule->arena, writer_string(text), text->failed ? 0 : text->length);
    writer_release(text);
    return kept ? kept : "";
}

static const char *format_text(inf_rule *rule, const char *format, va_list arguments)
{
    struct writer text = {.heap = &rule->context->heap};
    write_format_list(&text, format, arguments);
    return rule_keep_text(rule, &text);
}

const char *rule_text(inf_rule *rule, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = format_text(rule, format, arguments);
    va_end(arguments);
    return text;
}

static void record_failure(inf_rule *rule, enum code code, const char *detail)
{
    if (!rule->failure.occurred)
        rule->failure = (struct failure){
            .occurred = true, .code = code, .detail = detail, .sizes = {INF_DYNAMIC, INF_DYNAMIC}};
}

bool rule_fail(inf_rule *rule, enum code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    record_failure(rule, code, format_text(rule, format, arguments));
    va_end(arguments);
    return false;
}

bool rule_mistake(inf_rule *rule, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    bool is_first = !rule->failure.occurred;
    record_failure(rule, E_INVALID_OP, format_text(rule, format, arguments));
    rule->failure.is_mistake |= is_first;
    va_end(arguments);
    return false;
}

const inf_term *inf_rule_fail(inf_rule *rule, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    record_failure(rule, E_INVALID_OP, "");
    rule->failure.message = format_text(rule, format, arguments);
    rule->failure.is_own_message = true;
    va_end(arguments);
    return NULL;
}

/* A clause may span lines in its file. */
static void write_on_one_line(struct writer *out, struct span text)
{
    for (size_t i = 0; i < text.length; i++) {
        bool is_space = (unsigned char)text.start[i] <= ' ';
        if (!is_space)
            write_char(out, text.start[i]);
        else if (i && (unsigned char)text.start[i - 1] > ' ')
            write_char(out, ' ');
    }
}

bool rule_report(inf_rule *rule, struct place place, const char *subject)
{
    const struct failure *failure = &rule->failure;
    if (!failure->occurred || rule->context->heap.exhausted)
        return false;
    struct diagnostics *diagnostics = &rule->context->diagnostics;
    if (failure->mistake.source) {
        report_error(diagnostics, failure->mistake, E_DEFINITION, "the rule of '%s' cannot run: %s",
                     subject, failure->detail);
        report_note(diagnostics, place, "it was run for this");
        return false;
    }
    struct writer text = {.heap = &rule->context->heap};
    write_format(&text, "%s'%s'", failure->preface ? failure->preface : "", subject);
    if (failure->message || failure->summary) {
        write_format(&text, " %s", failure->message ? failure->message : failure->summary);
    } else if (failure->clause.length) {
        write_string(&text, " needs `");
        write_on_one_line(&text, failure->clause);
        write_char(&text, '`');
    }
    if (*failure->detail)
        write_format(&text, ": %s", failure->detail);
    report_error(diagnostics, place, failure->code, "%s", writer_string(&text));
    writer_release(&text);
    return false;
}

bool rule_report_op(inf_rule *rule)
{
    const inf_op *op = rule->failure.place ? rule->failure.place : rule->op;
    return rule_report(rule, op_place(rule->module, op), op_title(rule->op));
}
