/* directives.c - index lists, assignments and result types, as many dialects write them. */
#include "dialects/prelude/directives.h"

/* Index lists */

enum { VALUES, INTEGERS, SCALABLES };

static bool has_scalables(const struct directive_call *call)
{
    return call->count > SCALABLES && call->arguments[SCALABLES].kind == CALL_MEMBER;
}

/* The opening and the closing character. */
static const char *delimiters(const struct directive_call *call)
{
    const struct call_argument *last = &call->arguments[call->count - 1];
    return last->kind == CALL_STRING && last->text.length == 2 ? last->text.start : "[]";
}

static bool set_array(struct op_parser *parser, struct draft *draft,
                      const struct directive_call *call, uint32_t argument,
                      const struct integer_list *list)
{
    const inf_type *element =
        constraint_storage(call->arguments[argument].member->constraint)->type;
    struct part *part = call_part(draft, call, argument);
    part->attribute = attr_dense_array(parser->parser.context, element, list->items, list->count);
    return part->attribute;
}

bool set_integers(struct parser *parser, struct part *part, uint32_t width,
                  const struct integer_list *list)
{
    const inf_type *element = type_integer(parser->context, width, SIGNLESS);
    return element &&
           (part->attribute = attr_dense_array(parser->context, element, list->items, list->count));
}

/* index ::= use | integer */
bool parse_index(struct op_parser *op_parser, struct use_list *uses, struct integer_list *integers)
{
    struct parser *parser = &op_parser->parser;
    struct use use;
    int64_t integer = INF_DYNAMIC;
    bool parsed;
    if (at_char(parser, '%'))
        parsed = parse_use(op_parser, &use) && SCRATCH_PUSH(parser, uses, use);
    else if (at_integer(parser))
        parsed = parse_integer(parser, &integer);
    else
        parsed = parse_expected(parser, "a value or an integer");
    return parsed && SCRATCH_PUSH(parser, integers, integer);
}

void print_index(struct op_printer *printer, int64_t integer, const inf_value **values)
{
    if (integer == INF_DYNAMIC)
        print_value(printer, *(*values)++);
    else
        write_integer(printer->printer.out, integer);
}

/* index-list ::= `[` (entry (`,` entry)*)? `]`
 * entry      ::= index | `[` index `]` */
static bool parse_index_list(struct op_parser *op_parser, struct draft *draft,
                             const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    struct integer_list integers = {0}, scalables = {0};
    const char *marks = delimiters(call);
    if (!expect_char(parser, marks[0]))
        return false;
    for (bool more = !at_char(parser, marks[1]); more; more = accept_char(parser, ',')) {
        bool is_scalable = has_scalables(call) && accept_char(parser, '[');
        if (!parse_index(op_parser, &call_part(draft, call, VALUES)->uses, &integers) ||
            (is_scalable && !expect_char(parser, ']')) ||
            !SCRATCH_PUSH(parser, &scalables, is_scalable))
            return false;
    }
    return expect_char(parser, marks[1]) &&
           set_array(op_parser, draft, call, INTEGERS, &integers) &&
           (!has_scalables(call) || set_array(op_parser, draft, call, SCALABLES, &scalables));
}

static void print_index_list(struct op_printer *printer, const inf_op *op,
                             const struct directive_call *call)
{
    struct writer *out = printer->printer.out;
    const inf_attr *integers = call_attribute(op, call, INTEGERS);
    const inf_attr *scalables = has_scalables(call) ? call_attribute(op, call, SCALABLES) : NULL;
    const inf_value *value = op->operands + call_slice(op, call, VALUES).first;
    write_char(out, delimiters(call)[0]);
    for (uint32_t i = 0; i < integers->integer; i++) {
        bool is_scalable = scalables && dense_array_at(scalables, i);
        if (i)
            write_string(out, ", ");
        if (is_scalable)
            write_char(out, '[');
        print_index(printer, dense_array_at(integers, i), &value);
        if (is_scalable)
            write_char(out, ']');
    }
    write_char(out, delimiters(call)[1]);
}

static bool index_list_fits(struct op_printer *printer, const inf_op *op,
                            const struct directive_call *call)
{
    (void)printer;
    const inf_attr *integers = call_attribute(op, call, INTEGERS);
    const inf_attr *scalables = has_scalables(call) ? call_attribute(op, call, SCALABLES) : NULL;
    if (!integers || (scalables && scalables->integer != integers->integer))
        return false;
    uint32_t dynamic = 0;
    for (uint32_t i = 0; i < integers->integer; i++)
        dynamic += dense_array_at(integers, i) == INF_DYNAMIC;
    return dynamic == call_slice(op, call, VALUES).count;
}

const struct directive dynamic_index_list_directive = {
    .takes = "operands array array? string?",
    .parse = parse_index_list,
    .print = print_index_list,
    .fits = index_list_fits,
};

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

bool parse_optional_arrow_types(struct op_parser *parser, struct part *part)
{
    part->has_types = true;
    return !accept_literal(&parser->parser, "->") ||
           parse_result_types(&parser->parser, &part->types);
}

void print_optional_arrow_types(struct op_printer *printer, const inf_op *op)
{
    if (!op->result_count)
        return;
    bool is_bare = op->result_count == 1 &&
                   value_type(printer->module, op->first_result)->kind != TYPE_FUNCTION;
    write_string(printer->printer.out, is_bare ? " -> " : " -> (");
    print_result_slice_types(printer, op, (struct slice){0, op->result_count});
    write_string(printer->printer.out, is_bare ? "" : ")");
}

/* result-types ::= type | `(` types? `)` */
static bool parse_results(struct op_parser *parser, struct draft *draft,
                          const struct directive_call *call)
{
    struct part *results = call_part(draft, call, 0);
    results->has_types = true;
    return parse_result_types(&parser->parser, &results->types);
}

/* A second argument asks for parentheses round one type too. */
static void print_results(struct op_printer *printer, const inf_op *op,
                          const struct directive_call *call)
{
    bool is_bare = call->count == 1 && op->result_count == 1 &&
                   value_type(printer->module, op->first_result)->kind != TYPE_FUNCTION;
    write_string(printer->printer.out, is_bare ? "" : "(");
    print_result_slice_types(printer, op, call_slice(op, call, 0));
    write_string(printer->printer.out, is_bare ? "" : ")");
}

const struct directive result_types_directive = {
    .takes = "types string?",
    .parse = parse_results,
    .print = print_results,
};
