/* program_parts.c - the prelude's functions that look at the program around an op. */
#include "dialects/prelude/functions.h"
#include "interpreter/members.h"
#include "ir/symbols.h"

/* Checks the argument of a function whose answer no cache key covers. */
static bool explore(inf_rule *rule, const inf_term *term, enum term_kind kind)
{
    rule->unrepeatable = true;
    return term_expect(rule, term, kind);
}

const inf_term *builtin_arguments(inf_rule *rule, const inf_term *const *arguments)
{
    if (arguments[0]->kind == TERM_BLOCK)
        return term_arguments(rule, arguments[0]->block);
    return term_expect(rule, arguments[0], TERM_REGION)
               ? term_arguments(rule, arguments[0]->region->first)
               : NULL;
}

const inf_term *builtin_yields(inf_rule *rule, const inf_term *const *arguments)
{
    if (!term_expect(rule, arguments[0], TERM_REGION))
        return NULL;
    const inf_block *block = arguments[0]->region->last;
    const inf_op *last = block ? block->last : NULL;
    return term_values(rule, last, ROLE_OPERAND, (struct slice){0, last ? last->operand_count : 0});
}

const inf_term *builtin_is_empty(inf_rule *rule, const inf_term *const *arguments)
{
    return term_expect(rule, arguments[0], TERM_REGION) ? term_bool(!arguments[0]->region->first)
                                                        : NULL;
}

const inf_term *builtin_blocks(inf_rule *rule, const inf_term *const *arguments)
{
    if (!explore(rule, arguments[0], TERM_REGION))
        return NULL;
    const inf_region *region = arguments[0]->region;
    size_t count = region->last ? (size_t)region->last->index + 1 : 0;
    const inf_term **items = term_items(rule, count);
    for (const inf_block *block = region->first; items && block; block = block->next)
        items[block->index] = term_new(rule, (inf_term){.kind = TERM_BLOCK, .block = block});
    return term_list(rule, items, count);
}

/* Counts the ops, and lists them too if there are `items`. */
static size_t list_ops(inf_rule *rule, const inf_term *holder, const inf_term **items)
{
    bool is_block = holder->kind == TERM_BLOCK;
    size_t count = 0;
    for (const inf_block *block = is_block ? holder->block : holder->region->first; block;
         block = is_block ? NULL : block->next)
        for (const inf_op *op = block->first; op; op = op->next, count++)
            if (items)
                items[count] = term_op(rule, op);
    return count;
}

const inf_term *builtin_ops(inf_rule *rule, const inf_term *const *arguments)
{
    if (!explore(rule, arguments[0], arguments[0]->kind == TERM_BLOCK ? TERM_BLOCK : TERM_REGION))
        return NULL;
    const inf_term **items = term_items(rule, list_ops(rule, arguments[0], NULL));
    return items ? term_list(rule, items, list_ops(rule, arguments[0], items)) : NULL;
}

const inf_term *builtin_regions_of(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_op *op = explore(rule, arguments[0], TERM_OP) ? arguments[0]->op : NULL;
    const inf_term **items = op ? term_items(rule, op->region_count) : NULL;
    for (uint32_t i = 0; items && i < op->region_count; i++)
        items[i] = term_new(rule, (inf_term){.kind = TERM_REGION, .region = &op_regions(op)[i]});
    return items ? term_list(rule, items, op->region_count) : NULL;
}

const inf_term *builtin_parent(inf_rule *rule, const inf_term *const *arguments)
{
    if (!explore(rule, arguments[0], TERM_OP))
        return NULL;

    /* While its result types are being inferred, an op may not be in its place yet. */
    const inf_op *op = arguments[0]->op, *parent = op_parent(op);
    return parent || op == rule->module->root ? term_op(rule, parent) : &unknown_term;
}

const inf_term *builtin_op_name(inf_rule *rule, const inf_term *const *arguments)
{
    if (arguments[0]->kind == TERM_NONE)
        return &none_term;
    return term_expect(rule, arguments[0], TERM_OP)
               ? term_string(rule, name_span(arguments[0]->op->kind->name))
               : NULL;
}

const inf_term *builtin_definer(inf_rule *rule, const inf_term *const *arguments)
{
    if (!explore(rule, arguments[0], TERM_VALUE))
        return NULL;
    const inf_op *op = value_op(rule->module, arguments[0]->partial->value);
    bool has_run = arguments[0]->partial->fact;
    return op ? term_new(rule, (inf_term){TERM_OP, .count = has_run, .op = op}) : &none_term;
}

const inf_term *builtin_argument_owner(inf_rule *rule, const inf_term *const *arguments)
{
    if (!explore(rule, arguments[0], TERM_VALUE))
        return NULL;
    inf_value value = arguments[0]->partial->value;
    if (!rule->module->values.items[value].is_argument)
        return &none_term;
    const inf_region *region = value_block(rule->module, value)->parent;
    return region && region->parent ? term_op(rule, region->parent) : &unknown_term;
}

const inf_term *builtin_as_solved(inf_rule *rule, const inf_term *const *arguments)
{
    return explore(rule, arguments[0], TERM_VALUE) ? term_solved_value(rule, arguments[0]) : NULL;
}

const inf_term *builtin_has_trait(inf_rule *rule, const inf_term *const *arguments)
{
    static const struct {
        const char *name;
        enum op_trait trait;
    } traits[] = {
        {"Pure", OP_PURE},         {"Terminator", OP_TERMINATOR},    {"Constant", OP_CONSTANT},
        {"Function", OP_FUNCTION}, {"SymbolTable", OP_SYMBOL_TABLE}, {"Isolated", OP_ISOLATED},
    };
    if (arguments[0]->kind == TERM_NONE)
        return &false_term;
    if (!term_expect(rule, arguments[0], TERM_OP) || !term_expect(rule, arguments[1], TERM_STRING))
        return NULL;
    if (!op_has(arguments[0]->op, OP_REGISTERED))
        return &unknown_term;
    for (size_t i = 0; i < COUNT_OF(traits); i++)
        if (strcmp(traits[i].name, arguments[1]->name->text) == 0)
            return term_bool(op_has(arguments[0]->op, traits[i].trait));
    return inf_rule_fail(rule, "asks for the trait '%s', which the library does not keep",
                         arguments[1]->name->text);
}

const inf_term *builtin_lookup(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_attr *reference = arguments[0]->attr;
    rule->unrepeatable = true;
    if (arguments[0]->kind == TERM_STRING &&
        !(reference = attr_symbol(rule->context, arguments[0]->name)))
        return NULL;
    if (!reference || reference->kind != ATTR_SYMBOL || !rule->op)
        return &none_term;
    if (!op_parent(rule->op))
        return &unknown_term;
    const inf_op *found = symbol_resolve(rule->module, rule->op, reference);
    bool is_unclear =
        found ? !op_has(found, OP_REGISTERED) : symbol_may_exist(rule->module, rule->op, reference);
    return is_unclear ? &unknown_term : term_op(rule, found);
}

const inf_term *builtin_is_targeted(inf_rule *rule, const inf_term *const *arguments)
{
    if (!term_expect(rule, arguments[0], TERM_STRING))
        return NULL;
    return term_bool(rule->targets &&
                     map_get(rule->targets, pointer_key(arguments[0]->name)).constant);
}
