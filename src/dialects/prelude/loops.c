/* loops.c - reading and writing induction variables, carried values and `while` loops. */
#include "dialects/prelude/loops.h"

bool parse_induction_variable(struct op_parser *parser, struct argument_list *arguments)
{
    struct argument variable = {0};
    return parse_argument(parser, false, false, &variable) &&
           (variable.type = type_index(parser->parser.context)) &&
           SCRATCH_PUSH(&parser->parser, arguments, variable);
}

/* variables ::= `(` (argument (`,` argument)*)? `)` */
bool parse_induction_variables(struct op_parser *op_parser, struct argument_list *arguments)
{
    struct parser *parser = &op_parser->parser;
    if (!expect_char(parser, '('))
        return false;
    for (bool more = !at_char(parser, ')'); more; more = accept_char(parser, ','))
        if (!parse_induction_variable(op_parser, arguments))
            return false;
    return expect_char(parser, ')');
}

/* assignments ::= `(` (argument `=` use (`,` argument `=` use)*)? `)` */
bool parse_assignments(struct op_parser *op_parser, struct argument_list *arguments,
                       struct use_list *uses)
{
    struct parser *parser = &op_parser->parser;
    if (!expect_char(parser, '('))
        return false;
    for (bool more = !at_char(parser, ')'); more; more = accept_char(parser, ',')) {
        struct argument argument = {0};
        struct use use;
        if (!parse_argument(op_parser, false, false, &argument) || !expect_char(parser, '=') ||
            !parse_use(op_parser, &use) || !SCRATCH_PUSH(parser, arguments, argument) ||
            !SCRATCH_PUSH(parser, uses, use))
            return false;
    }
    return expect_char(parser, ')');
}

void print_assignments(struct op_printer *printer, const inf_value *arguments,
                       const inf_value *values, size_t count)
{
    struct writer *out = printer->printer.out;
    write_char(out, '(');
    for (size_t i = 0; i < count; i++) {
        write_string(out, i ? ", " : "");
        print_value(printer, arguments[i]);
        write_string(out, " = ");
        print_value(printer, values[i]);
    }
    write_char(out, ')');
}

bool type_assignments(struct parser *parser, const char *at, struct draft_part *values,
                      struct type_list types, struct argument_list *arguments)
{
    if (values->uses.count != types.count)
        return parse_error(parser, at, E_STRUCTURE, "expected %u type%s, found %u",
                           values->uses.count, values->uses.count == 1 ? "" : "s", types.count);
    values->types = types;
    for (uint32_t i = 0; arguments && i < types.count; i++)
        arguments->items[arguments->count - types.count + i].type = types.items[i];
    return true;
}

/* body ::= region attr-dict */
bool parse_loop_body(struct op_parser *parser, struct op_draft *draft,
                     const struct argument_list *arguments)
{
    return parse_region(parser, draft, draft_part(draft, "body"), arguments) &&
           parse_attribute_dictionary(parser, draft, false);
}

bool carries_same_types(const inf_module *module, const inf_op *op, const inf_value *arguments)
{
    return results_have_types_of(module, op, op->operands + op->operand_count - op->result_count) &&
           results_have_types_of(module, op, arguments);
}

/* The part for a member that exists, by its position among those of its role. */
static struct draft_part *part_at(struct op_draft *draft, enum role role, uint32_t position)
{
    const struct member *members = draft->definition->members;
    uint32_t i = 0;
    while (members[i].role != role || members[i].position != position)
        i++;
    return &draft->parts[i];
}

/* while ::= assignments? `:` function-type region `do` region attr-dict-with-keyword */
static bool parse_while(struct op_parser *op_parser, struct op_draft *draft,
                        const struct directive_call *call)
{
    (void)call;
    struct parser *parser = &op_parser->parser;
    struct draft_part *inits = part_at(draft, ROLE_OPERAND, 0),
                      *outputs = part_at(draft, ROLE_RESULT, 0);
    struct argument_list arguments = {0};
    struct type_list inputs = {0};
    if (at_char(parser, '(') && !parse_assignments(op_parser, &arguments, &inits->uses))
        return false;
    const char *at = parser->cursor;
    const inf_type *type = expect_char(parser, ':') ? parse_type(parser) : NULL;
    outputs->has_types = true;
    return split_function_type(parser, at, type, &inputs, &outputs->types) &&
           type_assignments(parser, at, inits, inputs, &arguments) &&
           parse_region(op_parser, draft, part_at(draft, ROLE_REGION, 0), &arguments) &&
           expect_literal(parser, "do") &&
           parse_region(op_parser, draft, part_at(draft, ROLE_REGION, 1), NULL) &&
           parse_attribute_dictionary(op_parser, draft, true);
}

static void print_while(struct op_printer *printer, const inf_op *op,
                        const struct directive_call *call)
{
    (void)call;
    struct writer *out = printer->printer.out;
    if (op->operand_count) {
        write_char(out, ' ');
        print_assignments(printer, op_regions(op)->first->arguments, op->operands,
                          op->operand_count);
    }
    write_string(out, " : ");
    print_op_type(printer, op);
    write_char(out, ' ');
    print_region(printer, &op_regions(op)[0], false);
    write_string(out, " do ");
    print_region(printer, &op_regions(op)[1], true);
    print_attribute_dictionary(printer, op, 0, true);
}

static bool while_fits(struct op_printer *printer, const inf_op *op,
                       const struct directive_call *call)
{
    (void)call;
    return have_same_types(printer->module, op->operands, op_regions(op)->first->arguments,
                           op->operand_count);
}

const struct directive while_directive = {
    .parse = parse_while, .print = print_while, .fits = while_fits};
