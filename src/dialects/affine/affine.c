/* affine.c - the C that the affine dialect's definitions name. */
#include "types/affine.h"
#include "bytecode/encoding.h"
#include "dialects/affine/loops.h"
#include "dialects/affine/maps.h"
#include "dialects/affine/validity.h"
#include "dialects/builtins.h"
#include "interpreter/run.h"

/* Functions */

typedef bool validity_test(const inf_module *module, const inf_op *user, inf_value value);

/* Only a program that has been verified is solved, so there the answer is not needed. */
static const inf_term *test_operand(inf_rule *rule, const inf_term *operand, validity_test *test)
{
    if (rule->dataflow || !rule->op)
        return &true_term;
    rule->unrepeatable = true;
    return term_expect(rule, operand, TERM_VALUE)
               ? term_bool(test(rule->module, rule->op, operand->partial->value))
               : NULL;
}

static const inf_term *is_symbol(inf_rule *rule, const inf_term *const *arguments)
{
    return test_operand(rule, arguments[0], is_affine_symbol);
}

static const inf_term *is_dimension(inf_rule *rule, const inf_term *const *arguments)
{
    return test_operand(rule, arguments[0], is_affine_dimension);
}

static const inf_term *equalities(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_attr *set = arguments[0]->attr;
    const inf_term **items =
        set && set->kind == ATTR_INTEGER_SET ? term_items(rule, set->count) : NULL;
    for (uint32_t i = 0; items && i < set->count; i++)
        items[i] = term_bool(set->data.start[i]);
    return items ? term_list(rule, items, set->count) : NULL;
}

/* Counts the divisors in the items of a map, set or expression, but for constants other than 0.
 * Lists them too if there is a place for them. */
static uint32_t list_divisors(const inf_attr *holder, const inf_attr **found, uint32_t count)
{
    for (uint32_t i = 0; i < holder->count; i++)
        count = list_divisors(holder->items[i], found, count);
    if (holder->kind != ATTR_AFFINE_EXPRESSION || holder->variant < AFFINE_MOD ||
        holder->variant > AFFINE_CEILDIV)
        return count;
    const inf_attr *divisor = holder->items[1];
    if (divisor->variant == AFFINE_CONSTANT && divisor->integer)
        return count;
    if (found)
        found[count] = divisor;
    return count + 1;
}

static const inf_term *divisors(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_attr *map = arguments[0]->attr;
    if (!map || (map->kind != ATTR_AFFINE_MAP && map->kind != ATTR_INTEGER_SET) ||
        !rule_spend(rule, map->weight))
        return NULL;
    const inf_attr **found = RULE_NEW(rule, const inf_attr *, list_divisors(map, NULL, 0));
    if (!found)
        return NULL;
    return inf_rule_attr(rule,
                         affine_map(rule->context, affine_dimension_count(map),
                                    affine_symbol_count(map), found, list_divisors(map, found, 0)));
}

/* `custom<Applied>($map, $inputs)` and `custom<Subscripts>($map, $inputs)`. With `LooselyApplied`
 * it does not matter which brackets an operand stands in. */

enum { MAP, INPUTS };

static bool parse_applied(struct op_parser *parser, struct op_draft *draft,
                          const struct directive_call *call)
{
    struct draft_part *map = call_part(draft, call, MAP);
    return (map->attribute = parse_attribute(&parser->parser)) &&
           parse_map_operands(parser, draft, map->attribute, &call_part(draft, call, INPUTS)->uses);
}

static bool parse_loosely_applied(struct op_parser *parser, struct op_draft *draft,
                                  const struct directive_call *call)
{
    return (call_part(draft, call, MAP)->attribute = parse_attribute(&parser->parser)) &&
           parse_map_operands(parser, draft, NULL, &call_part(draft, call, INPUTS)->uses);
}

static const inf_value *inputs_of(const inf_op *op, const struct directive_call *call)
{
    return op->operands + call_slice(op, call, INPUTS).first;
}

static void print_applied(struct op_printer *printer, const inf_op *op,
                          const struct directive_call *call)
{
    print_applied_map(printer, call_attribute(op, call, MAP), inputs_of(op, call));
}

static const struct directive applied = {
    .takes = "attribute operands", .parse = parse_applied, .print = print_applied};

static const struct directive loosely_applied = {
    .takes = "attribute operands", .parse = parse_loosely_applied, .print = print_applied};

/* subscripts ::= `[` (expression (`,` expression)*)? `]` */
static const inf_attr *parse_subscript_map(struct op_parser *parser, struct use_list *uses)
{
    struct inline_map map = {.parser = parser};
    return parse_inline_results(&map, "[]") ? finish_inline_map(&map, uses) : NULL;
}

static void print_subscript_map(struct op_printer *printer, const inf_attr *map,
                                const inf_value *operands)
{
    write_char(printer->printer.out, '[');
    print_inline_results(printer, map, operands, (struct slice){0, map->count});
    write_char(printer->printer.out, ']');
}

static bool parse_subscripts(struct op_parser *parser, struct op_draft *draft,
                             const struct directive_call *call)
{
    return (call_part(draft, call, MAP)->attribute =
                parse_subscript_map(parser, &call_part(draft, call, INPUTS)->uses));
}

static void print_subscripts(struct op_printer *printer, const inf_op *op,
                             const struct directive_call *call)
{
    print_subscript_map(printer, call_attribute(op, call, MAP), inputs_of(op, call));
}

static bool subscripts_fit(struct op_printer *printer, const inf_op *op,
                           const struct directive_call *call)
{
    return inline_map_fits(printer->module, call_attribute(op, call, MAP), inputs_of(op, call));
}

static const struct directive subscripts = {
    .takes = "attribute operands",
    .parse = parse_subscripts,
    .print = print_subscripts,
    .fits = subscripts_fit,
    .spells_out = is_map_entry,
};

/* `custom<Transfer>(names)`: the whole syntax of a DMA op. Its maps are discardable attributes. */

static const inf_attr *transfer_map(const inf_attr *attributes, const struct directive_call *call,
                                    uint32_t index)
{
    return dictionary_find(attributes, call->arguments[index].text);
}

/* Each memref has the next of the written types, and all other operands are indices. */
static bool parse_transfer_types(struct parser *parser, struct op_draft *draft,
                                 const struct directive_call *call)
{
    struct draft_part *items = draft_part(draft, "items");
    const inf_type *index = type_index(parser->context);
    for (uint32_t i = 0; i < items->uses.count; i++)
        if (!index || !SCRATCH_PUSH(parser, &items->types, index))
            return false;
    for (uint32_t i = 0, position = 0; i < call->count; i++) {
        if (!expect_char(parser, i ? ',' : ':') ||
            !(items->types.items[position] = parse_type(parser)))
            return false;
        position += 1 + affine_input_count(transfer_map(draft->attributes, call, i));
    }
    return true;
}

/* transfer ::= (use subscripts `,`)+ uses `,`? `:` types */
static bool parse_transfer(struct op_parser *op_parser, struct op_draft *draft,
                           const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    struct use_list *uses = &draft_part(draft, "items")->uses;
    for (uint32_t i = 0; i < call->count; i++) {
        struct use buffer;
        if (!parse_use(op_parser, &buffer) || !SCRATCH_PUSH(parser, uses, buffer))
            return false;
        const inf_attr *map = parse_subscript_map(op_parser, uses);
        const struct name *name = name_get(parser->context, call->arguments[i].text);
        if (!map || !name || !expect_char(parser, ',') ||
            !(draft->attributes = dictionary_with(parser->context, draft->attributes, name, map)))
            return false;
    }
    if (!parse_uses(op_parser, uses))
        return false;
    accept_char(parser, ',');
    return parse_transfer_types(parser, draft, call);
}

static void print_transfer(struct op_printer *printer, const inf_op *op,
                           const struct directive_call *call)
{
    struct writer *out = printer->printer.out;
    uint32_t position = 0;
    write_char(out, ' ');
    for (uint32_t i = 0; i < call->count; i++) {
        const inf_attr *map = transfer_map(op->attributes, call, i);
        print_value(printer, op->operands[position]);
        print_subscript_map(printer, map, op->operands + position + 1);
        write_string(out, ", ");
        position += 1 + affine_input_count(map);
    }
    print_values(printer, op->operands + position, op->operand_count - position);
    position = 0;
    for (uint32_t i = 0; i < call->count; i++) {
        write_string(out, i ? ", " : " : ");
        print_value_types(printer, op->operands + position, 1);
        position += 1 + affine_input_count(transfer_map(op->attributes, call, i));
    }
}

static bool transfer_fits(struct op_printer *printer, const inf_op *op,
                          const struct directive_call *call)
{
    const inf_module *module = printer->module;
    uint32_t position = 0;
    for (uint32_t i = 0; i < call->count; i++) {
        const inf_attr *map = transfer_map(op->attributes, call, i);
        const inf_value *inputs = op->operands + position + 1;
        if (!inline_map_fits(module, map, inputs) ||
            !are_indices(module, inputs, affine_input_count(map)))
            return false;
        position += 1 + affine_input_count(map);
    }
    return are_indices(module, op->operands + position, op->operand_count - position) &&
           dictionary_count(op->attributes) == call->count;
}

static const struct directive transfer = {
    .takes = "operands:items string string...",
    .parse = parse_transfer,
    .print = print_transfer,
    .fits = transfer_fits,
    .spells_out = is_map_entry,
};

/* `custom<Flag>($name)`, in an optional group: the name of an attribute that is a unit or false. */

static bool parse_flag(struct op_parser *parser, struct op_draft *draft,
                       const struct directive_call *call)
{
    return !accept_literal(&parser->parser, call->arguments[0].member->name->text) ||
           (call_part(draft, call, 0)->attribute = attr_unit(parser->parser.context));
}

static void print_flag(struct op_printer *printer, const inf_op *op,
                       const struct directive_call *call)
{
    (void)op;
    write_span(printer->printer.out, name_span(call->arguments[0].member->name));
}

static bool flag_fits(struct op_printer *printer, const inf_op *op,
                      const struct directive_call *call)
{
    (void)printer;
    return call_attribute(op, call, 0)->kind == ATTR_UNIT;
}

static const struct directive flag = {
    .takes = "attribute", .parse = parse_flag, .print = print_flag, .fits = flag_fits};

static const struct encoding encoding = {.flag_property = "disjoint"};

const struct builtin affine_builtins[] = {
    {"affine", .encoding = &encoding},
    {"is_symbol", .function = is_symbol, .observes = true},
    {"is_dimension", .function = is_dimension, .observes = true},
    {"divisors", .function = divisors},
    {"equalities", .function = equalities},
    {"Applied", .directive = &applied},
    {"LooselyApplied", .directive = &loosely_applied},
    {"Subscripts", .directive = &subscripts},
    {"Transfer", .directive = &transfer},
    {"Flag", .directive = &flag},
    {"Loop", .directive = &affine_loop_directive},
    {"ParallelLoop", .directive = &affine_parallel_directive},
    {0},
};
