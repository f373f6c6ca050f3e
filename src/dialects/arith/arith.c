/* arith.c - splat constants, and the types of a select. */
#include "dialects/builtins.h"
#include "dialects/prelude/directives.h"
#include "interpreter/contents.h"
#include "types/elements.h"

static const inf_term *splat_elements(inf_rule *rule, const inf_term *const *arguments)
{
    if (!term_expect(rule, arguments[0], TERM_VALUE))
        return NULL;
    const struct partial_type *partial = arguments[0]->partial;
    if (partial->fact && partial->fact->contents)
        return inf_rule_list(rule, NULL, 0);
    rule->unrepeatable = true;
    const inf_attr *attr = constant_value(value_op(rule->module, partial->value));
    int64_t value;
    if (!attr || !dense_read_integers(attr, &value, 1) || !dense_is_splat(attr))
        return inf_rule_list(rule, NULL, 0);
    const inf_term *item = inf_rule_integer(rule, value);
    return inf_rule_list(rule, &item, 1);
}

enum { CONDITION, IF_TRUE, IF_FALSE, RESULT };

/* select-types ::= (condition-type `,`)? type */
static bool parse_select_types(struct op_parser *op_parser, struct op_draft *draft,
                               const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    const inf_type *condition = type_integer(parser->context, 1, SIGNLESS);
    const inf_type *type = condition ? parse_type(parser) : NULL;
    if (type && accept_char(parser, ',')) {
        condition = type;
        type = parse_type(parser);
    }
    for (uint32_t i = CONDITION; type && i <= RESULT; i++)
        if (!SCRATCH_PUSH(parser, &call_part(draft, call, i)->types,
                          i == CONDITION ? condition : type))
            return false;
    return type;
}

static void print_select_types(struct op_printer *printer, const inf_op *op,
                               const struct directive_call *call)
{
    (void)call;
    const inf_type *condition = value_type(printer->module, op->operands[CONDITION]);
    if (condition->kind != TYPE_INTEGER) {
        print_type(&printer->printer, condition);
        write_string(printer->printer.out, ", ");
    }
    print_type(&printer->printer, value_type(printer->module, op->first_result));
}

static bool select_types_fit(struct op_printer *printer, const inf_op *op,
                             const struct directive_call *call)
{
    (void)call;
    return have_type(printer->module, op->operands + IF_TRUE, 2,
                     value_type(printer->module, op->first_result));
}

static const struct directive select_types = {
    .takes = "type type type type",
    .parse = parse_select_types,
    .print = print_select_types,
    .fits = select_types_fit,
};

const struct builtin arith_builtins[] = {
    {"splat_elements", .function = splat_elements},
    {"SelectTypes", .directive = &select_types},
    {0},
};
