/* control_flow.c - the syntax of `cond_if`, `while_loop` and `yield`. */
#include "dialects/prelude/directives.h"
#include "dialects/tosa/syntax.h"

/* Gives its types to the inputs, the outputs and the arguments that the inputs are assigned to. */
static bool parse_signature(struct op_parser *op_parser, struct draft *draft,
                            struct argument_list *arguments)
{
    struct parser *parser = &op_parser->parser;
    const char *at = parser->cursor;
    const inf_type *type = parse_type(parser);
    if (!type)
        return false;
    if (type->kind != TYPE_FUNCTION || type->input_count != arguments->count)
        return parse_error(parser, at, E_INVALID_TYPE,
                           "expected a function type with an input for each operand, found %s",
                           type_text(parser->context, type));
    struct part *inputs = draft_part(draft, "inputs"), *outputs = draft_part(draft, "outputs");
    outputs->has_types = true;
    for (uint32_t i = 0; i < type->count; i++) {
        bool is_input = i < type->input_count;
        if (is_input)
            arguments->items[i].type = type->members[i];
        if (!SCRATCH_PUSH(parser, is_input ? &inputs->types : &outputs->types, type->members[i]))
            return false;
    }
    return true;
}

/* ` (%argument = %input, ...)` for the operands from `first` on, or nothing. */
static void print_inputs(struct op_printer *printer, const inf_op *op, uint32_t first)
{
    if (first == op->operand_count)
        return;
    write_char(printer->printer.out, ' ');
    print_assignments(printer, op_regions(op)[0].first->arguments, op->operands + first,
                      op->operand_count - first);
}

/* if ::= use (assignments `:` type function-type | `:` type (`->` types)?)
 *        region (`else` region)? attr-dict
 *
 * The names in the assignments bind nothing: each region declares its own arguments. */
static bool parse_if(struct op_parser *op_parser, struct draft *draft,
                     const struct directive_call *call)
{
    (void)call;
    struct parser *parser = &op_parser->parser;
    struct part *condition = draft_part(draft, "condition");
    struct argument_list arguments = {0};
    struct use use;
    if (!parse_use(op_parser, &use) || !SCRATCH_PUSH(parser, &condition->uses, use))
        return false;
    bool assigns = at_char(parser, '(');
    if (assigns && !parse_assignments(op_parser, &arguments, &draft_part(draft, "inputs")->uses))
        return false;
    const inf_type *type = expect_char(parser, ':') ? parse_type(parser) : NULL;
    return type && SCRATCH_PUSH(parser, &condition->types, type) &&
           (assigns ? parse_signature(op_parser, draft, &arguments)
                    : parse_optional_arrow_types(op_parser, draft_part(draft, "outputs"))) &&
           parse_region(op_parser, draft, draft_part(draft, "then_graph"), NULL) &&
           (!accept_literal(parser, "else") ||
            parse_region(op_parser, draft, draft_part(draft, "else_graph"), NULL)) &&
           parse_attribute_dictionary(op_parser, draft, false);
}

static void print_if(struct op_printer *printer, const inf_op *op,
                     const struct directive_call *call)
{
    (void)call;
    struct writer *out = printer->printer.out;
    write_char(out, ' ');
    print_value(printer, op->operands[0]);
    print_inputs(printer, op, 1);
    write_string(out, " : ");
    print_value_types(printer, op->operands, 1);
    if (op->operand_count > 1) {
        write_string(out, " (");
        print_value_types(printer, op->operands + 1, op->operand_count - 1);
        write_char(out, ')');
    }
    print_optional_arrow_types(printer, op);
    write_string(out, op->result_count ? " " : " -> () ");
    print_region(printer, &op_regions(op)[0], true);
    write_string(out, " else ");
    print_region(printer, &op_regions(op)[1], true);
    print_attribute_dictionary(printer, op, 0, false);
}

const struct directive tosa_if_directive = {
    .takes = "operand:condition operands:inputs region:then_graph region:else_graph",
    .parse = parse_if,
    .print = print_if,
};

/* while ::= assignments? `:` function-type region `do` region attr-dict-with-keyword */
static bool parse_while(struct op_parser *op_parser, struct draft *draft,
                        const struct directive_call *call)
{
    (void)call;
    struct parser *parser = &op_parser->parser;
    struct argument_list arguments = {0};
    return (!at_char(parser, '(') ||
            parse_assignments(op_parser, &arguments, &draft_part(draft, "inputs")->uses)) &&
           expect_char(parser, ':') && parse_signature(op_parser, draft, &arguments) &&
           parse_region(op_parser, draft, draft_part(draft, "test"), &arguments) &&
           expect_literal(parser, "do") &&
           parse_region(op_parser, draft, draft_part(draft, "body"), NULL) &&
           parse_attribute_dictionary(op_parser, draft, true);
}

static void print_while(struct op_printer *printer, const inf_op *op,
                        const struct directive_call *call)
{
    (void)call;
    struct writer *out = printer->printer.out;
    print_inputs(printer, op, 0);
    write_string(out, " : ");
    print_op_type(printer, op);
    write_char(out, ' ');
    print_region(printer, &op_regions(op)[0], false);
    write_string(out, " do ");
    print_region(printer, &op_regions(op)[1], true);
    print_attribute_dictionary(printer, op, 0, true);
}

/* The test's arguments are read with the types of the inputs, which they need only fit. */
static bool while_fits(struct op_printer *printer, const inf_op *op,
                       const struct directive_call *call)
{
    (void)call;
    const inf_value *arguments = op_regions(op)[0].first->arguments;
    for (uint32_t i = 0; i < op->operand_count; i++)
        if (value_type(printer->module, arguments[i]) !=
            value_type(printer->module, op->operands[i]))
            return false;
    return true;
}

const struct directive tosa_while_directive = {
    .takes = "operands:inputs region:test region:body",
    .parse = parse_while,
    .print = print_while,
    .fits = while_fits,
};

/* yielded ::= type (`,` type)* */
static bool parse_yielded(struct op_parser *op_parser, struct draft *draft,
                          const struct directive_call *call)
{
    return parse_type_list(&op_parser->parser, &call_part(draft, call, 0)->types);
}

static void print_yielded(struct op_printer *printer, const inf_op *op,
                          const struct directive_call *call)
{
    (void)call;
    print_value_types(printer, op->operands, op->operand_count);
}

/* MLIR reads a yield of nothing only in generic form. */
static bool yielded_fits(struct op_printer *printer, const inf_op *op,
                         const struct directive_call *call)
{
    (void)printer;
    (void)call;
    return op->operand_count;
}

const struct directive tosa_yielded_directive = {
    .takes = "types",
    .parse = parse_yielded,
    .print = print_yielded,
    .fits = yielded_fits,
};
