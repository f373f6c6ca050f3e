/* hal.c - the C behind hal.inf. */
#include "dialects/builtins.h"
#include "op_syntax/directive.h"

enum { ENCODING, TENSOR };

/* seen-as ::= encoding-type (`as` tensor-type)? */
static bool parse_seen_as(struct op_parser *op_parser, struct op_draft *draft,
                          const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    const inf_type *encoding = parse_type(parser);
    const inf_type *tensor =
        encoding && accept_literal(parser, "as") ? parse_type(parser) : encoding;
    return tensor &&
           (call_part(draft, call, ENCODING)->attribute = attr_type(parser->context, encoding)) &&
           SCRATCH_PUSH(parser, &call_part(draft, call, TENSOR)->types, tensor);
}

static void print_seen_as(struct op_printer *printer, const inf_op *op,
                          const struct directive_call *call)
{
    const inf_type *encoding = call_attribute(op, call, ENCODING)->type;
    const inf_type *tensor = op_member_type(printer->module, op, call->arguments[TENSOR].member,
                                            call_slice(op, call, TENSOR).first);
    print_type(&printer->printer, encoding);
    if (tensor != encoding) {
        write_string(printer->printer.out, " as ");
        print_type(&printer->printer, tensor);
    }
}

static const struct directive seen_as = {
    .takes = "attribute type", .parse = parse_seen_as, .print = print_seen_as};

const struct builtin hal_builtins[] = {
    {"SeenAs", .directive = &seen_as},
    {0},
};
