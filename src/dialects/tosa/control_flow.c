/* control_flow.c - the syntax of `cond_if` and `yield`. */
#include "dialects/prelude/loops.h"
#include "dialects/tosa/syntax.h"

/* signature ::= function-type, for the inputs that have been read and for the outputs */
static bool parse_signature(struct parser *parser, struct op_draft *draft)
{
    struct draft_part *outputs = draft_part(draft, "outputs");
    struct type_list inputs = {0};
    const char *at = parser->cursor;
    outputs->has_types = true;
    return split_function_type(parser, at, parse_type(parser), &inputs, &outputs->types) &&
           type_assignments(parser, at, draft_part(draft, "inputs"), inputs, NULL);
}

/* if ::= use (assignments `:` type signature | `:` type (`->` types)?)
 *        region (`else` region)? attr-dict
 *
 * The names in the assignments bind nothing: each region declares its own arguments. */
static bool parse_if(struct op_parser *op_parser, struct op_draft *draft,
                     const struct directive_call *call)
{
    (void)call;
    struct parser *parser = &op_parser->parser;
    struct draft_part *condition = draft_part(draft, "condition");
    struct argument_list arguments = {0};
    if (!parse_use_into(op_parser, condition))
        return false;
    bool assigns = at_char(parser, '(');
    if (assigns && !parse_assignments(op_parser, &arguments, &draft_part(draft, "inputs")->uses))
        return false;
    const inf_type *type = expect_char(parser, ':') ? parse_type(parser) : NULL;
    return type && SCRATCH_PUSH(parser, &condition->types, type) &&
           (assigns ? parse_signature(parser, draft)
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
    if (op->operand_count > 1) {
        write_char(out, ' ');
        print_assignments(printer, op_regions(op)->first->arguments, op->operands + 1,
                          op->operand_count - 1);
    }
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

/* yielded ::= type (`,` type)* */
static bool parse_yielded(struct op_parser *op_parser, struct op_draft *draft,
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
