/* relation.c - the operators of the language, and making them hold. */
#include "interpreter/relation.h"
#include "interpreter/compatibility.h"
#include "interpreter/naming.h"
#include "type_syntax/printer.h"

const inf_term *rule_arithmetic(inf_rule *rule, enum arithmetic operation, const inf_term *a,
                                const inf_term *b)
{
    if (!term_expect(rule, a, TERM_SIZE) || !term_expect(rule, b, TERM_SIZE))
        return NULL;
    return term_tracked(
        rule, rule_compute(rule, primitive_arithmetic, tracked(a), tracked(b), fixed(operation)),
        a->sources | b->sources);
}

static inline struct tracked read_condition(inf_rule *rule, const inf_term *term,
                                            enum instruction_kind kind)
{
    term = term_settle(rule, term);
    if (!term || term_is_unknown(term))
        return fixed(INF_DYNAMIC);
    if (term->kind != TERM_SIZE)
        return fixed(term->kind != TERM_NONE);
    if (!term->slot && size_is_constant(term->size))
        return fixed(term->size != 0);
    return rule_execute(rule, kind,
                        kind == INSTRUCTION_COMPUTE ? primitive_truth : primitive_decide,
                        OPERANDS(tracked(term)));
}

struct tracked rule_condition(inf_rule *rule, const inf_term *term)
{
    return read_condition(rule, term, INSTRUCTION_COMPUTE);
}

inf_size rule_truth(inf_rule *rule, const inf_term *term)
{
    return read_condition(rule, term, INSTRUCTION_OBSERVE).size;
}

static inf_size types_equal(inf_rule *rule, const inf_term *a, const inf_term *b)
{
    pin_for_comparison(rule, a, b);
    const inf_type *first = term_written_outline(rule, a), *second = term_written_outline(rule, b);
    if (!first || !second || first->is_any || second->is_any ||
        ((first->contents | second->contents) & CONTAINS_UNKNOWN))
        return INF_DYNAMIC;
    return first == second ||
           type_erase_symbols(rule->context, first) == type_erase_symbols(rule->context, second);
}

/* For two of one kind that are neither sizes nor lists. */
static inf_size are_identical(inf_rule *rule, const inf_term *a, const inf_term *b)
{
    switch (a->kind) {
    case TERM_STRING:
        return a->name == b->name;
    case TERM_ATTRIBUTE:
        return a->attr == b->attr;
    case TERM_TYPE:
        return types_equal(rule, a, b);
    case TERM_VALUE:
        rule->unrepeatable = true;
        return a->partial->value && b->partial->value ? a->partial->value == b->partial->value
                                                      : INF_DYNAMIC;
    case TERM_REGION:
        return a->region == b->region;
    case TERM_BLOCK:
        return a->block == b->block;
    case TERM_OP:
        return a->op == b->op;
    default:
        return true;
    }
}

static inf_size sizes_equal(inf_rule *rule, const inf_size *operands)
{
    return resolved(rule, size_equal(rule->context, operands[0], operands[1]));
}

/* The condition that two terms are equal. Adds what it read to `sources`. */
static struct tracked equality(inf_rule *rule, const inf_term *a, const inf_term *b,
                               cell_set *sources)
{
    a = term_settle(rule, a);
    b = term_settle(rule, b);
    if (!a || !b || term_is_unknown(a) || term_is_unknown(b))
        return fixed(INF_DYNAMIC);
    double x, y;
    if (a->attr != b->attr && (term_is_float(a) || term_is_float(b)) && term_real(rule, a, &x) &&
        term_real(rule, b, &y) && (!a->attr || !b->attr || a->attr->type != b->attr->type))
        return fixed(x == y);
    if (a->kind != b->kind)
        return fixed(a->attr && a->attr == b->attr);
    *sources |= a->sources | b->sources;
    if (a->kind == TERM_SIZE)
        return rule_observe(rule, sizes_equal, tracked(a), tracked(b));
    if (a->kind != TERM_LIST)
        return fixed(are_identical(rule, a, b));
    struct tracked all = fixed(a->count == b->count);
    if (all.size && !rule_spend(rule, a->count))
        return fixed(INF_DYNAMIC);
    for (uint32_t i = 0; i < a->count && !rule_sees(rule, all, false); i++)
        all = rule_compute(rule, primitive_and, all,
                           equality(rule, a->items[i], b->items[i], sources));
    return all;
}

static const inf_term *condition_term(inf_rule *rule, struct tracked condition, cell_set sources)
{
    return term_tracked(rule, rule_compute(rule, primitive_settle, condition), sources);
}

static const inf_term *membership(inf_rule *rule, const inf_term *item, const inf_term *list)
{
    if (!term_expect(rule, list, TERM_LIST) || !rule_spend(rule, list->count))
        return NULL;
    cell_set sources = 0;
    struct tracked any = fixed(false);
    for (uint32_t i = 0; i < list->count && !rule_sees(rule, any, true); i++)
        any = rule_compute(rule, primitive_or, any, equality(rule, item, list->items[i], &sources));
    return condition_term(rule, any, sources);
}

static const inf_term *concatenation(inf_rule *rule, const inf_term *a, const inf_term *b)
{
    if (!term_expect(rule, a, TERM_LIST) || !term_expect(rule, b, TERM_LIST))
        return NULL;
    const inf_term **items = term_items(rule, (size_t)a->count + b->count);
    for (uint32_t i = 0; items && i < a->count + b->count; i++)
        items[i] = i < a->count ? a->items[i] : b->items[i - a->count];
    return term_list(rule, items, (size_t)a->count + b->count);
}

/* In doubles. With a size that is not a constant the result is unknown. */
static const inf_term *float_arithmetic(inf_rule *rule, enum expression_kind kind,
                                        const inf_term *a, const inf_term *b)
{
    double x, y;
    const inf_term *other = term_is_float(a) ? b : a;
    if (!term_real(rule, a, &x) || !term_real(rule, b, &y))
        return term_expect(rule, other, TERM_SIZE) ? term_wait(rule) : NULL;
    switch (kind) {
    case EXPRESSION_LESS:
        return term_bool(x < y);
    case EXPRESSION_AT_MOST:
        return term_bool(x <= y);
    case EXPRESSION_GREATER:
        return term_bool(x > y);
    case EXPRESSION_AT_LEAST:
        return term_bool(x >= y);
    default:
        return term_float(rule, kind == EXPRESSION_ADD        ? x + y
                                : kind == EXPRESSION_SUBTRACT ? x - y
                                                              : x * y);
    }
}

static const inf_term *arithmetic(inf_rule *rule, enum expression_kind kind, const inf_term *a,
                                  const inf_term *b)
{
    if (term_is_float(a) || term_is_float(b))
        return float_arithmetic(rule, kind, a, b);
    if (kind >= EXPRESSION_ADD)
        return rule_arithmetic(rule,
                               kind == EXPRESSION_ADD        ? ARITHMETIC_ADD
                               : kind == EXPRESSION_SUBTRACT ? ARITHMETIC_SUBTRACT
                                                             : ARITHMETIC_MULTIPLY,
                               a, b);
    if (!term_expect(rule, a, TERM_SIZE) || !term_expect(rule, b, TERM_SIZE))
        return NULL;
    return term_tracked(rule,
                        rule_observe(rule, primitive_compare, tracked(a), tracked(b), fixed(kind)),
                        a->sources | b->sources);
}

const inf_term *rule_operate(inf_rule *rule, enum expression_kind kind, const inf_term *a,
                             const inf_term *b)
{
    a = term_settle(rule, a);
    b = term_settle(rule, b);
    if (!a || !b || !rule_spend(rule, 1))
        return NULL;
    if (term_is_unknown(a) || term_is_unknown(b))
        return term_wait(rule);
    if (kind == EXPRESSION_IN)
        return membership(rule, a, b);
    if (kind == EXPRESSION_CONCATENATE)
        return concatenation(rule, a, b);
    if ((kind != EXPRESSION_EQUAL && kind != EXPRESSION_UNEQUAL) ||
        (a->kind == TERM_SIZE && b->kind == TERM_SIZE))
        return arithmetic(rule, kind, a, b);
    cell_set sources = 0;
    struct tracked equal = equality(rule, a, b, &sources);
    rule->findings.waiting |= a->kind != TERM_SIZE && rule_sees(rule, equal, INF_DYNAMIC);
    return condition_term(
        rule, kind == EXPRESSION_EQUAL ? equal : rule_compute(rule, primitive_not, equal), sources);
}

reason_id rule_reason(inf_rule *rule, inf_size sources)
{
    struct dataflow_state *dataflow = rule->dataflow;
    if (!dataflow || !rule->op ||
        !VECTOR_PUSH(&rule->context->heap, &dataflow->reasons,
                     (struct reason){.environment = dataflow->environment,
                                     .op = rule->op,
                                     .sources = (cell_set)sources}))
        return 0;
    return dataflow->reasons.count - 1;
}

static bool is_rank(const inf_term *term)
{
    return term->owner && term->count == NO_CELL;
}

/* "at most 4, within #toy.bounds<4>" for a size that is bounded below `other`; otherwise NULL. */
static const char *describe_bound(inf_rule *rule, const inf_term *term, const inf_term *other)
{
    const struct partial_type *owner = term->owner;
    if (!owner->bounds || !size_is_symbolic(resolved(rule, term->size)))
        return NULL;
    long long high = solver_range(rule->solver, term->size).high;
    if (high >= solver_range(rule->solver, other->size).low)
        return NULL;
    if (!owner->written || owner->written->encoding != owner->bounds)
        return rule_text(rule, "at most %lld", high);
    return rule_text(rule, "at most %lld, within %s", high,
                     attr_text(rule->context, owner->bounds));
}

/* "dimension 1 of %x is 4", or NULL for a size that is not simply one of a value's. */
static const char *describe_size(inf_rule *rule, const inf_term *term, const inf_term *other)
{
    if (!term->owner || !(term->owner->value || term->owner->holder))
        return NULL;
    const char *name = partial_name(rule, term->owner), *bound = describe_bound(rule, term, other);
    const char *size = bound ? bound : conflicting_size_text(rule, term->size, other->size, false);
    if (is_rank(term))
        return rule_text(rule, "%s has rank %s", name, size);
    bool is_element = term->owner->contents && term->count < term->owner->contents->count &&
                      term->owner->contents->items[term->count] == term;
    return rule_text(rule, "%s %u of %s is %s", is_element ? "element" : "dimension", term->count,
                     name, size);
}

/* A result's size that this run inferred stands for the sizes that it was inferred from. */
static cell_set conflict_sources(const inf_term *term)
{
    const struct partial_type *owner = term->owner;
    bool is_size = owner && !is_rank(term) && owner->rank > (int32_t)term->count &&
                   owner->sizes[term->count] == term;
    bool is_inferred = is_size && !owner->fact && size_is_symbolic(term->size);
    return is_inferred && owner->origins[term->count] ? owner->origins[term->count] : term->sources;
}

/* That 0 is not 1 adds nothing to the clause that failed. */
static bool is_truth(const inf_rule *rule, const inf_term *term)
{
    inf_size size = resolved(rule, term->size);
    return size == 0 || size == 1;
}

static bool sizes_conflict(inf_rule *rule, const inf_term *a, const inf_term *b)
{
    const char *first = describe_size(rule, a, b), *second = describe_size(rule, b, a);
    const char *x = conflicting_size_text(rule, a->size, b->size, second);
    const char *y = conflicting_size_text(rule, b->size, a->size, true);
    bool is_size = (a->sources | b->sources) != 0;
    enum code code = is_rank(a) || is_rank(b) ? E_RANK_CONFLICT
                     : is_size                ? E_DIM_CONFLICT
                                              : E_INVALID_OP;
    if (first && second)
        rule_fail(rule, code, "%s, but %s", first, second);
    else if (first || second)
        rule_fail(rule, code, "%s, not %s", first ? first : second, first ? y : x);
    else if (is_truth(rule, a) && is_truth(rule, b))
        rule_fail(rule, code, "%s", "");
    else
        rule_fail(rule, code, "%s is not %s", x, y);
    rule->failure.sizes[0] = resolved(rule, a->size);
    rule->failure.sizes[1] = resolved(rule, b->size);
    rule->failure.sources[0] = conflict_sources(a);
    rule->failure.sources[1] = conflict_sources(b);
    return false;
}

/* Remembers where a size that was open until now has come from. */
static void note_origin(const inf_term *term, const inf_term *other)
{
    struct partial_type *owner = term->owner;
    if (owner && !is_rank(term) && owner->rank > (int32_t)term->count &&
        owner->sizes[term->count] == term && !(owner->origins[term->count] & ~CELLS_FROM_SIZE))
        owner->origins[term->count] = conflict_sources(other);
}

/* Whether they can be equal; INF_DYNAMIC if one is. */
static inf_size state_equal(inf_rule *rule, const inf_size *operands)
{
    inf_size a = operands[0], b = operands[1];
    if (a == INF_DYNAMIC || b == INF_DYNAMIC)
        return INF_DYNAMIC;
    if (a == b || (size_is_constant(a) && size_is_constant(b)))
        return a == b;
    return solver_equate(rule->solver, a, b, rule_reason(rule, operands[2]));
}

static bool equate_sizes(inf_rule *rule, const inf_term *a, const inf_term *b)
{
    bool is_itself = a == b && a->owner;
    inf_size holds = is_itself ? true
                               : rule_state(rule, state_equal, tracked(a), tracked(b),
                                            conflict_sources(a) | conflict_sources(b))
                                     .size;
    if (holds != true)
        return holds || sizes_conflict(rule, a, b);
    note_origin(b, a);
    note_origin(a, b);
    return true;
}

static const char *describe_list(inf_rule *rule, const inf_term *list)
{
    const struct partial_type *owner = list->count ? list->items[0]->owner : NULL;
    if (owner && owner->value && owner->sizes == list->items && owner->rank == (int32_t)list->count)
        return rule_text(rule, "%s, the shape of %s,", term_text(rule, list),
                         partial_name(rule, owner));
    return term_text(rule, list);
}

static bool equate_lists(inf_rule *rule, const inf_term *a, const inf_term *b)
{
    if (a->count != b->count) {
        const inf_term *longer = a->count > b->count ? a : b;
        return rule_fail(rule, longer->items[0]->owner ? E_RANK_CONFLICT : E_INVALID_OP,
                         "%s and %s differ in length", describe_list(rule, a),
                         describe_list(rule, b));
    }
    bool equal = rule_spend(rule, a->count);
    for (uint32_t i = 0; equal && i < a->count; i++)
        equal = rule_equate(rule, a->items[i], b->items[i]);
    return equal;
}

/* `open` is the rank or shape of a partial type that has none yet. */
static bool equate_open(inf_rule *rule, const inf_term *open, const inf_term *other)
{
    inf_size rank = INF_DYNAMIC;
    if (open->kind == TERM_RANK && other->kind == TERM_SIZE)
        rank = rule_read_size(rule, other);
    else if (open->kind == TERM_SHAPE && other->kind == TERM_LIST)
        rank = other->count;
    if (size_is_constant(rank) && !partial_set_rank(rule, open->partial, rank))
        return false;
    if (open->partial->rank == UNRANKED)
        return term_wait(rule);
    return rule_equate(rule, open, other);
}

bool rule_equate(inf_rule *rule, const inf_term *a, const inf_term *b)
{
    a = term_settle(rule, a);
    b = term_settle(rule, b);
    if (!a || !b)
        return false;
    if (a->kind == TERM_SIZE && b->kind == TERM_SIZE)
        return equate_sizes(rule, a, b);
    if (a->kind == TERM_LIST && b->kind == TERM_LIST)
        return equate_lists(rule, a, b);
    if (term_is_type(a) && term_is_type(b))
        return types_equate(rule, a, b);
    if (a->kind == TERM_RANK || a->kind == TERM_SHAPE)
        return equate_open(rule, a, b);
    if (b->kind == TERM_RANK || b->kind == TERM_SHAPE)
        return equate_open(rule, b, a);
    cell_set sources = 0;
    inf_size equal = equality(rule, a, b, &sources).size;
    rule->findings.waiting |= equal == INF_DYNAMIC;
    return equal != 0 ||
           rule_fail(rule, E_INVALID_OP, "%s is not %s", term_text(rule, a), term_text(rule, b));
}

/* Whether it can hold. */
static inf_size state_condition(inf_rule *rule, const inf_size *operands)
{
    inf_size truth = primitive_truth(rule, operands);
    if (!size_is_symbolic(truth) || !rule->dataflow)
        return truth != false;
    return solver_assume(rule->solver, truth, rule_reason(rule, operands[2]));
}

bool rule_require(inf_rule *rule, const inf_term *condition)
{
    if (condition == &true_term || !condition)
        return condition;
    struct tracked truth =
        condition->kind == TERM_SIZE ? tracked(condition) : rule_condition(rule, condition);
    if (rule_state(rule, state_condition, truth, fixed(0), condition->sources).size)
        return true;
    rule_fail(rule, condition->sources ? E_DIM_CONFLICT : E_INVALID_OP, "%s", "");
    rule->failure.sizes[0] = truth.size;
    rule->failure.sources[0] = condition->sources;
    return false;
}
