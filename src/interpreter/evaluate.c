/* evaluate.c - expressions: what they come to, and making them hold. */
#include "interpreter/evaluate.h"
#include "interpreter/attributes.h"
#include "interpreter/constraint.h"
#include "interpreter/dialect_types.h"
#include "interpreter/execute.h"
#include "interpreter/holdings.h"
#include "interpreter/interface.h"
#include "interpreter/likeness.h"
#include "interpreter/members.h"
#include "interpreter/parameters.h"
#include "interpreter/relation.h"

/* Half of all operands are locals. They cannot recurse, and their list has paid for their steps. */
static inline const inf_term *evaluate_operand(inf_rule *rule, const struct expression *operand)
{
    const inf_term *local = operand->kind == EXPRESSION_LOCAL ? rule->locals[operand->index] : NULL;
    return local ? term_settle(rule, local) : evaluate_expression(rule, operand);
}

static inline const inf_term **evaluate_all(inf_rule *rule, const struct expression *expression)
{
    const inf_term **terms = rule_spend(rule, expression->count)
                                 ? arena_allocate(rule->arena, expression->count * sizeof *terms)
                                 : NULL;
    for (uint32_t i = 0; terms && i < expression->count; i++)
        if (!(terms[i] = evaluate_operand(rule, expression->operands[i])))
            return NULL;
    return terms;
}

static const inf_term *interpolate(inf_rule *rule, const struct expression *expression)
{
    const inf_term **parts = evaluate_all(rule, expression);
    if (!parts)
        return NULL;
    struct writer text = {.heap = &rule->context->heap};
    bool fits = true;
    for (uint32_t i = 0; fits && i < expression->count; i++) {
        pin_term(rule, parts[i]);
        struct span part = span_of(term_text(rule, parts[i]));
        if ((fits = rule_spend(rule, part.length)))
            write_span(&text, part);
    }
    const char *whole = rule_keep_text(rule, &text);
    return fits ? inf_rule_string(rule, whole) : NULL;
}

/* Reads an index, or gives false with `*result` set to what the whole expression comes to. */
static bool read_index(inf_rule *rule, const struct expression *expression, int64_t *index,
                       const inf_term **result)
{
    const inf_term *term = evaluate_expression(rule, expression);
    *result = term && term_is_unknown(term) ? term_wait(rule) : NULL;
    if (*result || !term_expect(rule, term, TERM_SIZE))
        return false;
    *index = rule_read_size(rule, term);
    *result = size_is_constant(*index) ? NULL : term_wait(rule);
    return !*result;
}

static const inf_term *out_of_range(inf_rule *rule, int64_t index, const inf_term *list)
{
    rule_fail(rule, E_INVALID_OP, "index %lld is out of range for %s", (long long)index,
              term_text(rule, list));
    return NULL;
}

static const inf_term *subscript(inf_rule *rule, const struct expression *expression)
{
    const inf_term *list = evaluate_expression(rule, expression->operands[0]), *result;
    if (list && list->kind == TERM_SEQUENCE && expression->kind == EXPRESSION_INDEX)
        return sequence_item(rule, list);
    if (list && term_is_unknown(list))
        return term_wait(rule);
    if (!term_expect(rule, list, TERM_LIST))
        return NULL;
    int64_t ends[2] = {0, list->count};
    for (uint32_t i = 1; i < expression->count; i++)
        if (expression->operands[i] &&
            !read_index(rule, expression->operands[i], &ends[i - 1], &result))
            return result;
    if (expression->kind == EXPRESSION_INDEX)
        return ends[0] >= 0 && ends[0] < list->count ? term_settle(rule, list->items[ends[0]])
                                                     : out_of_range(rule, ends[0], list);
    if (ends[1] > list->count || ends[0] < 0 || ends[0] > ends[1])
        return out_of_range(rule, ends[1] > list->count || ends[1] < 0 ? ends[1] : ends[0], list);
    size_t count = (size_t)(ends[1] - ends[0]);
    return rule_spend(rule, count)
               ? term_list(rule, (const inf_term **)list->items + ends[0], count)
               : NULL;
}

/* Evaluates what a condition that cannot be decided guards. It may never be needed, so it may
 * neither fail nor leave facts behind. */
static const inf_term *speculate(inf_rule *rule, const struct expression *expression)
{
    struct solver_mark mark = solver_mark(rule->solver);
    uint32_t statement = rule->recorder ? rule->recorder->last_statement : 0;
    const inf_term *term = evaluate_expression(rule, expression);
    if (rule->recorder && rule->recorder->last_statement != statement)
        abandon_recording(rule);
    if (term && !solver_learned_since(rule->solver, mark))
        return term;
    solver_leave(rule->solver, mark);
    return rule_forgive(rule) ? term_wait(rule) : NULL;
}

static inf_size select_size(inf_rule *rule, const inf_size *operands)
{
    return operands[1] == operands[2]
               ? operands[1]
               : solver_select(rule->solver, operands[0], operands[1], operands[2]);
}

static const inf_term *choose(inf_rule *rule, const struct expression *expression)
{
    const inf_term *condition = evaluate_expression(rule, expression->operands[0]);
    if (!condition)
        return NULL;
    struct tracked truth = rule_observe(rule, primitive_decide, rule_condition(rule, condition));
    if (size_is_constant(truth.size)) {
        const inf_term *chosen =
            evaluate_expression(rule, expression->operands[truth.size ? 1 : 2]);
        if (chosen && chosen->kind == TERM_SIZE &&
            condition->sources & ~chosen->sources & CELLS_FROM_SIZE)
            return term_tracked(rule, tracked(chosen), chosen->sources | CELLS_FROM_SIZE);
        return chosen;
    }
    if (term_is_unknown(condition))
        return term_wait(rule);
    const inf_term *a = speculate(rule, expression->operands[1]);
    const inf_term *b = a ? speculate(rule, expression->operands[2]) : NULL;
    if (!b)
        return NULL;
    if (a->kind != TERM_SIZE || b->kind != TERM_SIZE)
        return term_wait(rule);
    return term_tracked(rule, rule_compute(rule, select_size, truth, tracked(a), tracked(b)),
                        condition->sources | a->sources | b->sources);
}

static const inf_term *connect(inf_rule *rule, const struct expression *expression)
{
    bool is_and = expression->kind == EXPRESSION_AND;
    const inf_term *a = evaluate_expression(rule, expression->operands[0]);
    if (!a)
        return NULL;
    struct tracked left = rule_observe(rule, primitive_itself, rule_condition(rule, a));
    if (left.size == !is_and)
        return term_size(rule, left.size, a->sources);
    const inf_term *b = size_is_constant(left.size)
                            ? evaluate_expression(rule, expression->operands[1])
                            : speculate(rule, expression->operands[1]);
    if (!b)
        return NULL;
    struct tracked both = rule_condition(rule, b);
    if (!size_is_constant(left.size))
        both = rule_compute(rule, primitive_resolve,
                            rule_compute(rule, is_and ? primitive_and : primitive_or, left, both));
    return term_tracked(rule, both, a->sources | b->sources);
}

static const inf_term *negate(inf_rule *rule, const inf_term *term)
{
    return term ? term_tracked(rule, rule_compute(rule, primitive_not, rule_condition(rule, term)),
                               term->sources)
                : NULL;
}

static const inf_term *test(inf_rule *rule, const struct expression *expression)
{
    const inf_term *subject = evaluate_expression(rule, expression->operands[0]);
    if (!subject)
        return NULL;
    enum verdict verdict = constraint_test(rule, expression->constraint, subject);
    return verdict == VERDICT_MAYBE ? term_wait(rule) : term_bool(verdict == VERDICT_YES);
}

static const inf_term *read_name(inf_rule *rule, const struct expression *expression)
{
    const inf_term *self = rule->locals[LOCAL_SELF];
    const inf_term **local = &rule->locals[expression->index];
    switch (expression->kind) {
    case EXPRESSION_SIZE:
        if (!*local)
            *local = term_tracked(rule, rule_variable(rule, ANY_SIZE), CELLS_FROM_SIZE);
        return *local;
    case EXPRESSION_LOCAL:
        return *local ? term_settle(rule, *local) : term_wait(rule);
    default:
        return term_member(rule, self, &term_definition(rule, self)->members[expression->index]);
    }
}

/* The position of the cell that equals the key, among the first of some rows or those of one.
 * Otherwise `*result` is set to what the lookup comes to. */
static bool find_key(inf_rule *rule, const struct expression *const *cells, uint32_t count,
                     bool are_rows, const inf_term *key, uint32_t *position,
                     const inf_term **result)
{
    for (*position = 0; *position < count; ++*position) {
        const struct expression *cell = are_rows ? cells[*position]->operands[0] : cells[*position];
        const inf_term *equal =
            rule_operate(rule, EXPRESSION_EQUAL, evaluate_expression(rule, cell), key);
        inf_size truth = rule_truth(rule, equal);
        *result = equal && !size_is_constant(truth) ? term_wait(rule) : NULL;
        if (truth != false)
            return truth == true;
    }
    *result = &none_term;
    return false;
}

static const inf_term *look_up(inf_rule *rule, const struct expression *table)
{
    uint32_t has_columns = table->index == 2, row, column = 0;
    const struct expression *const *rows = table->operands + has_columns,
                                   *header = rows[-(int)has_columns];
    const inf_term *result;
    if (!find_key(rule, rows, table->count - has_columns, true, rule->locals[0], &row, &result) ||
        (has_columns && !find_key(rule, header->operands, header->count, false, rule->locals[1],
                                  &column, &result)))
        return result;
    if (has_columns || rows[row]->count == 2)
        return evaluate_expression(rule, rows[row]->operands[1 + column]);
    const inf_term **cells = evaluate_all(rule, rows[row]);
    return cells ? term_list(rule, cells + 1, rows[row]->count - 1) : NULL;
}

static const inf_term *all_values(inf_rule *rule, enum role role)
{
    uint32_t count = role == ROLE_OPERAND ? rule->op->operand_count : rule->op->result_count;
    return rule->like ? like_values(rule, role)
                      : term_values(rule, rule->op, role, (struct slice){0, count});
}

static const inf_term *evaluate_kind(inf_rule *rule, const struct expression *expression)
{
    const inf_term **operands;
    switch (expression->kind) {
    case EXPRESSION_INTEGER:
        return inf_rule_integer(rule, expression->integer);
    case EXPRESSION_STRING:
        return term_new(rule, (inf_term){.kind = TERM_STRING, .name = expression->name});
    case EXPRESSION_TEXT:
        return interpolate(rule, expression);
    case EXPRESSION_LITERAL:
        return term_of_attr(rule, expression->attr, NULL);
    case EXPRESSION_NONE:
        return &none_term;
    case EXPRESSION_LOCAL:
    case EXPRESSION_SIZE:
    case EXPRESSION_MEMBER:
        return read_name(rule, expression);
    case EXPRESSION_OPERANDS:
        return all_values(rule, ROLE_OPERAND);
    case EXPRESSION_RESULTS:
        return all_values(rule, ROLE_RESULT);
    case EXPRESSION_VERSION:
        return inf_rule_integer(rule, rule_version(rule));
    case EXPRESSION_TABLE:
        return look_up(rule, expression);
    case EXPRESSION_COLLECT:
        return run_comprehension(rule, expression->body, false);
    case EXPRESSION_IS:
        return test(rule, expression);
    case EXPRESSION_INDEX:
    case EXPRESSION_SLICE:
        return subscript(rule, expression);
    case EXPRESSION_CHOICE:
        return choose(rule, expression);
    case EXPRESSION_AND:
    case EXPRESSION_OR:
        return connect(rule, expression);
    default:
        if (!(operands = evaluate_all(rule, expression)))
            return NULL;
    }
    switch (expression->kind) {
    case EXPRESSION_LIST:
        return term_list(rule, operands, expression->count);
    case EXPRESSION_CALL:
        return call_in_place(rule, expression->function, operands, false);
    case EXPRESSION_METHOD:
        return call_method(rule, name_span(expression->name), operands, expression->count);
    case EXPRESSION_FIELD:
        return term_field(rule, operands[0], expression->name);
    case EXPRESSION_BUILD:
        return build_instance(rule, expression->definition, operands);
    case EXPRESSION_NOT:
        return negate(rule, operands[0]);
    default:
        return rule_operate(rule, expression->kind, operands[0], operands[1]);
    }
}

const inf_term *evaluate_expression(inf_rule *rule, const struct expression *expression)
{
    if (!rule_descend(rule))
        return NULL;
    const inf_term *term = evaluate_kind(rule, expression);
    rule->depth--;
    return term;
}

/* An order that fails says which two sizes it compared. */
static bool state_order(inf_rule *rule, const struct expression *expression)
{
    static const char *const failures[] = {[EXPRESSION_UNEQUAL] = "is",
                                           [EXPRESSION_LESS] = "is not less than",
                                           [EXPRESSION_AT_MOST] = "is more than",
                                           [EXPRESSION_GREATER] = "is not more than",
                                           [EXPRESSION_AT_LEAST] = "is less than",
                                           [EXPRESSION_IN] = "is not in"};
    const inf_term **sides = evaluate_all(rule, expression);
    const inf_term *condition =
        sides ? rule_operate(rule, expression->kind, sides[0], sides[1]) : NULL;
    if (!condition || rule_require(rule, condition))
        return condition;
    rule->failure.detail = rule_text(rule, "%s %s %s", term_text(rule, sides[0]),
                                     failures[expression->kind], term_text(rule, sides[1]));
    for (int i = 0; i < 2 && sides[0]->kind == TERM_SIZE && sides[1]->kind == TERM_SIZE; i++) {
        rule->failure.sizes[i] = solver_resolve(rule->solver, sides[i]->size);
        rule->failure.sources[i] = sides[i]->sources;
    }
    return false;
}

/* A side such as `out.bits` that is not known may be a parameter of a type to be inferred. */
static bool state_equal(inf_rule *rule, const struct expression *expression)
{
    const inf_term **sides = evaluate_all(rule, expression);
    for (int i = 0; sides && i < 2; i++) {
        const struct expression *side = expression->operands[i];
        if (side->kind == EXPRESSION_FIELD && sides[i]->kind == TERM_UNKNOWN)
            return state_parameter(rule, evaluate_expression(rule, side->operands[0]), side->name,
                                   sides[1 - i]);
    }
    return sides && rule_equate(rule, sides[0], sides[1]);
}

static bool state_call(inf_rule *rule, const struct expression *expression)
{
    const struct builtin *builtin = expression->function->builtin;
    if (builtin && builtin->function == builtin_all &&
        expression->operands[0]->kind == EXPRESSION_COLLECT)
        return run_comprehension(rule, expression->operands[0]->body, true);
    const inf_term **arguments = evaluate_all(rule, expression);
    return arguments &&
           rule_require(rule, call_in_place(rule, expression->function, arguments, true));
}

/* Where the first operand decides which other one must hold, that one is stated. */
static bool state_guarded(inf_rule *rule, const struct expression *expression)
{
    const inf_term *guard = evaluate_expression(rule, expression->operands[0]);
    if (!guard)
        return false;
    inf_size truth = expression->kind == EXPRESSION_CHOICE
                         ? rule_truth(rule, guard)
                         : rule_observe(rule, primitive_itself, rule_condition(rule, guard)).size;
    if (expression->kind == EXPRESSION_CHOICE && size_is_constant(truth))
        return state_expression(rule, expression->operands[truth ? 1 : 2]);
    if (truth == true || truth == INF_DYNAMIC)
        return true;
    if (truth != false)
        return rule_require(rule, evaluate_expression(rule, expression));
    if (state_expression(rule, expression->operands[1]))
        return true;
    rule->failure.sources[0] |= guard->sources;
    return false;
}

static bool state_kind(inf_rule *rule, const struct expression *expression)
{
    switch (expression->kind) {
    case EXPRESSION_AND:
        return state_expression(rule, expression->operands[0]) &&
               state_expression(rule, expression->operands[1]);
    case EXPRESSION_OR:
    case EXPRESSION_CHOICE:
        return state_guarded(rule, expression);
    case EXPRESSION_EQUAL:
        return state_equal(rule, expression);
    case EXPRESSION_UNEQUAL:
    case EXPRESSION_LESS:
    case EXPRESSION_AT_MOST:
    case EXPRESSION_GREATER:
    case EXPRESSION_AT_LEAST:
    case EXPRESSION_IN:
        return state_order(rule, expression);
    case EXPRESSION_CALL:
        return state_call(rule, expression);
    default:
        return rule_require(rule, evaluate_expression(rule, expression));
    }
}

bool state_expression(inf_rule *rule, const struct expression *expression)
{
    if (!rule_descend(rule))
        return false;
    bool holds = state_kind(rule, expression);
    rule->depth--;
    return holds;
}

const inf_term *builtin_all(inf_rule *rule, const inf_term *const *arguments)
{
    if (!term_expect(rule, arguments[0], TERM_LIST) || !rule_spend(rule, arguments[0]->count))
        return NULL;
    struct tracked all = fixed(true);
    cell_set sources = 0;
    for (uint32_t i = 0; i < arguments[0]->count; i++) {
        all = rule_compute(rule, primitive_and, all, rule_condition(rule, arguments[0]->items[i]));
        sources |= arguments[0]->items[i]->sources;
    }
    return term_tracked(rule, all, sources);
}
