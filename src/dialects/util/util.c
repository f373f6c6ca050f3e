/* util.c - the C behind util.inf. */
#include "dialects/builtins.h"
#include "dialects/prelude/directives.h"

enum { TYPE, VALUE };

/* The type that an attribute is written with, or NULL. */
static const inf_type *type_of_value(const inf_attr *value)
{
    return value && value->kind != ATTR_TYPE && value->kind != ATTR_DENSE_ARRAY ? value->type
                                                                                : NULL;
}

/* type-or-value ::= `:` type | `=` typed-attribute | `:` type `=` attribute */
static bool parse_type_or_value(struct op_parser *op_parser, struct op_draft *draft,
                                const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    const inf_type *type = NULL;
    const inf_attr *value = NULL;
    if ((accept_char(parser, ':') && !(type = parse_type(parser))) ||
        (accept_char(parser, '=') && !(value = parse_attribute(parser))))
        return false;
    if (!type && !(type = type_of_value(value)))
        return parse_expected(parser, "':' and a type");
    call_part(draft, call, VALUE)->attribute = value;
    return (call_part(draft, call, TYPE)->attribute = attr_type(parser->context, type));
}

static void print_type_or_value(struct op_printer *printer, const inf_op *op,
                                const struct directive_call *call)
{
    struct writer *out = printer->printer.out;
    const inf_type *type = call_attribute(op, call, TYPE)->type;
    const inf_attr *value = call_attribute(op, call, VALUE);
    if (type_of_value(value) != type) {
        write_string(out, ": ");
        print_type(&printer->printer, type);
        write_string(out, value ? " " : "");
    }
    if (value) {
        write_string(out, "= ");
        print_attribute(&printer->printer, value);
    }
}

static const struct directive type_or_value = {
    .takes = "attribute attribute", .parse = parse_type_or_value, .print = print_type_or_value};

/* One list gives the types of some operands and of as many results. */
static bool parse_twice(struct op_parser *parser, struct op_draft *draft,
                        const struct directive_call *call)
{
    struct type_list *types = &call_part(draft, call, 0)->types;
    if (!parse_type_list(&parser->parser, types))
        return false;
    call_part(draft, call, 1)->types = *types;
    return true;
}

static void print_twice(struct op_printer *printer, const inf_op *op,
                        const struct directive_call *call)
{
    print_result_slice_types(printer, op, call_slice(op, call, 1));
}

static bool twice_fits(struct op_printer *printer, const inf_op *op,
                       const struct directive_call *call)
{
    return results_have_types_of(printer->module, op, op->operands + call_slice(op, call, 0).first);
}

static const struct directive twice = {
    .takes = "types types", .parse = parse_twice, .print = print_twice, .fits = twice_fits};

const struct builtin util_builtins[] = {
    {"Twice", .directive = &twice},
    {"TypeOrValue", .directive = &type_or_value},
    {0},
};
