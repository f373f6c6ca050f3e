/* execute.c - statements, function calls and comprehensions. */
#include "interpreter/execute.h"
#include "interpreter/contents.h"
#include "interpreter/evaluate.h"
#include "interpreter/holdings.h"
#include "interpreter/likeness.h"
#include "interpreter/relation.h"
#include "interpreter/static_form.h"
#include "interpreter/tally.h"
#include "interpreter/writable.h"

/* One function call or comprehension. */
struct invocation {
    bool stating;
    bool uncertain; /* a branch that may have returned or collected was skipped */
    const inf_term *returned;
    const inf_term **items;
    uint32_t count, capacity;
};

static bool run_block(inf_rule *rule, struct invocation *invocation, const struct statement *first);

static bool bind(inf_rule *rule, const struct statement *statement, const inf_term *term)
{
    const inf_term **locals = rule->locals + statement->first_local;
    term = term_settle(rule, term);
    if (!term)
        return false;
    bool unpacks = statement->local_count > 1 && !term_is_unknown(term);
    if (unpacks && !term_expect(rule, term, TERM_LIST))
        return false;
    if (unpacks && term->count != statement->local_count)
        return rule_fail(rule, E_INVALID_OP, "%s does not have %u items", term_text(rule, term),
                         statement->local_count);
    for (uint32_t i = 0; i < statement->local_count; i++)
        locals[i] = unpacks ? term->items[i] : statement->local_count > 1 ? &unknown_term : term;
    return true;
}

/* The innermost clause that has a message speaks for a failure. */
static bool describe_failure(inf_rule *rule, const struct statement *clause)
{
    struct failure failure = rule->failure;
    if (!failure.occurred || failure.code == E_LIMIT)
        return false;
    rule->failure = (struct failure){0};
    if (!failure.clause.length)
        failure.clause = clause->expression->text;
    if (!failure.message && clause->message) {
        failure.message = term_text(rule, evaluate_expression(rule, clause->message));
        failure.is_own_message = true;
    }
    if (!failure.place && clause->place) {
        const inf_term *place = evaluate_expression(rule, clause->place);
        failure.place = place && place->kind == TERM_OP ? place->op : NULL;
    }
    rule->failure = failure;
    return false;
}

static bool run_assertion(inf_rule *rule, const struct statement *statement)
{
    const inf_term *condition = evaluate_expression(rule, statement->expression);
    if (!condition)
        return false;
    inf_size truth = rule_truth(rule, condition);
    enum assertion found = truth == true ? ASSERTION_PROVED : ASSERTION_OPEN;
    rule->findings.assertion = found > rule->findings.assertion ? found : rule->findings.assertion;
    if ((truth != false && !rule_assumes_assertions(rule)) || rule_require(rule, condition))
        return true;
    rule->findings.assertion = ASSERTION_FAILS;
    rule->failure.code = E_ASSERTION;
    rule->failure.in_assertion = true;
    return describe_failure(rule, statement);
}

/* Whether a block that was skipped could have changed what its activation comes to. */
static bool has_exit(const struct statement *first)
{
    for (const struct statement *statement = first; statement; statement = statement->next) {
        if (statement->kind == STATEMENT_RETURN || statement->kind == STATEMENT_COLLECT)
            return true;
        if (has_exit(statement->body) || has_exit(statement->otherwise))
            return true;
    }
    return false;
}

static bool skip(inf_rule *rule, struct invocation *invocation, const struct statement *statement)
{
    rule->findings.waiting = true;
    if (rule->tally)
        tally_skip(rule->tally, statement);
    invocation->uncertain |= has_exit(statement->body) || has_exit(statement->otherwise);
    return true;
}

static bool is_done(const struct invocation *invocation)
{
    return invocation->returned || invocation->uncertain;
}

static bool run_loop(inf_rule *rule, struct invocation *invocation, const struct statement *loop)
{
    const inf_term *list = evaluate_expression(rule, loop->expression);
    if (list && term_is_unknown(list))
        return skip(rule, invocation, loop);
    if (!term_expect(rule, list, TERM_LIST) || !rule_spend(rule, list->count))
        return false;
    for (uint32_t i = 0; i < list->count && !is_done(invocation); i++)
        if (!bind(rule, loop, list->items[i]) || !run_block(rule, invocation, loop->body))
            return false;
    return true;
}

static bool run_branch(inf_rule *rule, struct invocation *invocation,
                       const struct statement *branch)
{
    const inf_term *condition = evaluate_expression(rule, branch->expression);
    if (!condition)
        return false;
    inf_size truth = rule_truth(rule, condition);
    if (!size_is_constant(truth))
        return skip(rule, invocation, branch);
    return run_block(rule, invocation, truth ? branch->body : branch->otherwise);
}

static bool add_item(inf_rule *rule, struct invocation *invocation, const inf_term *item)
{
    if (invocation->count == invocation->capacity) {
        invocation->capacity = invocation->capacity ? 2 * invocation->capacity : 8;
        const inf_term **items = term_items(rule, invocation->capacity);
        if (!items)
            return false;
        for (uint32_t i = 0; i < invocation->count; i++)
            items[i] = invocation->items[i];
        invocation->items = items;
    }
    invocation->items[invocation->count++] = item;
    return item;
}

static bool run_statement(inf_rule *rule, struct invocation *invocation,
                          const struct statement *statement)
{
    switch (statement->kind) {
    case STATEMENT_LET:
        return bind(rule, statement, evaluate_expression(rule, statement->expression));
    case STATEMENT_REQUIRE:
    case STATEMENT_VERIFY:
        return (statement->kind == STATEMENT_REQUIRE && !rule_is_run_time(rule)) ||
               state_expression(rule, statement->expression) || describe_failure(rule, statement);
    case STATEMENT_ASSERT:
        return !rule->dataflow || run_assertion(rule, statement);
    case STATEMENT_FOR:
        return run_loop(rule, invocation, statement);
    case STATEMENT_IF:
        return run_branch(rule, invocation, statement);
    case STATEMENT_RUNTIME:
        return !rule_is_run_time(rule) || run_block(rule, invocation, statement->body);
    case STATEMENT_RETURN:
        if (invocation->stating)
            return state_expression(rule, statement->expression) &&
                   (invocation->returned = &true_term);
        return (invocation->returned = evaluate_expression(rule, statement->expression));
    case STATEMENT_COLLECT:
        if (invocation->stating)
            return state_expression(rule, statement->expression);
        return add_item(rule, invocation, evaluate_expression(rule, statement->expression));
    case STATEMENT_COMPUTE:
        return execute_compute(rule, statement);
    case STATEMENT_FOLD:
        return execute_fold(rule, statement);
    case STATEMENT_HOLD:
        return execute_hold(rule, statement);
    case STATEMENT_WRITES:
        return !rule->is_refining || state_expression(rule, statement->expression);
    case STATEMENT_COSTS:
    case STATEMENT_RUNS:
        return !rule->tally || tally_execute(rule, statement);
    case STATEMENT_VERSION:
        return check_versions(rule, statement->versions);
    case STATEMENT_LIKE:
        return execute_like(rule, statement->likeness);
    default:
        return rule->like || execute_static(rule, statement->form);
    }
}

static bool run_block(inf_rule *rule, struct invocation *invocation, const struct statement *first)
{
    const struct statement *statement = first;
    rule->depth++;
    while (statement && !is_done(invocation) && run_statement(rule, invocation, statement))
        statement = statement->next;
    rule->depth--;
    if (!statement || (is_done(invocation) && !rule->failure.occurred))
        return !statement || !rule->context->heap.exhausted;
    struct failure *failure = &rule->failure;
    if (failure->is_mistake && !failure->mistake.source && !statement->is_bundled)
        failure->mistake = statement->source;
    return false;
}

bool execute_statements(inf_rule *rule, const struct statement *statements)
{
    return run_block(rule, &(struct invocation){0}, statements);
}

const inf_term *run_comprehension(inf_rule *rule, const struct statement *comprehension,
                                  bool stating)
{
    struct invocation invocation = {.stating = stating};
    if (!run_block(rule, &invocation, comprehension))
        return NULL;
    if (invocation.uncertain)
        return &unknown_term;
    return term_list(rule, invocation.count ? invocation.items : term_items(rule, 0),
                     invocation.count);
}

static const inf_term *call_builtin(inf_rule *rule, const struct rule_function *function,
                                    const inf_term **arguments)
{
    for (uint32_t i = 0; i < function->parameter_count; i++)
        if (!function->builtin->sees_unknown && term_is_unknown(arguments[i]))
            return term_wait(rule);
    for (uint32_t i = 0; !function->builtin->observes && i < function->parameter_count; i++)
        pin_term(rule, arguments[i]);
    void *outer = rule->user;
    rule->user = function->builtin->user;
    const inf_term *result = term_settle(rule, function->builtin->function(rule, arguments));
    rule->user = outer;
    if (!result && !rule->context->heap.exhausted)
        rule_fail(rule, E_INVALID_OP, "'%s' rejects it", function->name->text);
    return check_measure(rule, result) ? result : NULL;
}

static inline bool settle_all(inf_rule *rule, const inf_term *const *terms, uint32_t count,
                              const inf_term **settled)
{
    for (uint32_t i = 0; i < count; i++)
        if (!(settled[i] = term_settle(rule, terms[i])))
            return false;
    return true;
}

const inf_term *call_in_place(inf_rule *rule, const struct rule_function *function,
                              const inf_term **arguments, bool stating)
{
    if (!function->builtin)
        return call_function(rule, function, arguments, stating);
    return settle_all(rule, arguments, function->parameter_count, arguments)
               ? call_builtin(rule, function, arguments)
               : NULL;
}

const inf_term *call_function(inf_rule *rule, const struct rule_function *function,
                              const inf_term *const *arguments, bool stating)
{
    uint32_t count = function->parameter_count;
    const inf_term **locals =
        term_items(rule, function->local_count > count ? function->local_count : count);
    if (!locals || !settle_all(rule, arguments, count, locals))
        return NULL;
    if (function->builtin)
        return call_builtin(rule, function, locals);

    struct invocation invocation = {.stating = stating};
    const inf_term **outer = rule->locals;
    rule->locals = locals;
    bool succeeded = run_block(rule, &invocation, function->body);
    rule->locals = outer;
    if (!succeeded)
        return NULL;
    if (invocation.uncertain)
        return &unknown_term;
    return invocation.returned ? invocation.returned : &true_term;
}
