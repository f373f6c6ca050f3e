/* tally.c - evaluating `costs` and `runs`. */
#include "interpreter/tally.h"

#include "interpreter/evaluate.h"
#include "interpreter/primitives.h"

static bool read_factors(inf_rule *rule, const inf_term *list, struct tally_entry *entry)
{
    entry->count = term_is_unknown(list) ? 1 : list->count;
    inf_size *factors = RULE_NEW(rule, inf_size, entry->count);
    for (uint32_t i = 0; factors && i < entry->count; i++) {
        const inf_term *item = term_is_unknown(list) ? list : list->items[i];
        if (!term_is_unknown(item) && !term_expect(rule, item, TERM_SIZE))
            return false;
        factors[i] = term_is_unknown(item) ? INF_DYNAMIC : rule_read_size(rule, item);
    }
    return (entry->factors = factors);
}

bool tally_execute(inf_rule *rule, const struct statement *statement)
{
    struct tally_entry *entry = RULE_NEW(rule, struct tally_entry, 1);
    const inf_term *list = term_flatten(rule, evaluate_expression(rule, statement->expression));
    if (!entry || !list || !read_factors(rule, list, entry))
        return false;
    if (statement->place) {
        const inf_term *region = evaluate_expression(rule, statement->place);
        if (!term_expect(rule, region, TERM_REGION))
            return false;
        entry->region = region->region;
    }
    entry->earlier = rule->tally->latest;
    rule->tally->latest = entry;
    return true;
}

static bool has_cost(const struct statement *first)
{
    for (const struct statement *statement = first; statement; statement = statement->next)
        if (statement->kind == STATEMENT_COSTS || statement->kind == STATEMENT_RUNS ||
            (statement->kind == STATEMENT_LIKE &&
             statement->likeness->op->op.traits & OP_HAS_COST) ||
            has_cost(statement->body) || has_cost(statement->otherwise))
            return true;
    return false;
}

void tally_skip(struct tally *tally, const struct statement *statement)
{
    tally->is_incomplete |= has_cost(statement->body) || has_cost(statement->otherwise);
}
