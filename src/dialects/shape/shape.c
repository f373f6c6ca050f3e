/* shape.c - the syntax of constant shapes and of reductions over shapes. */
#include "dialects/builtins.h"
#include "dialects/prelude/directives.h"
#include "types/elements.h"

static const inf_type *extents_type(inf_context *ctx, inf_size count)
{
    return type_tensor(ctx, 1, &count, type_index(ctx));
}

/* extent-list ::= integers */
static bool parse_extents(struct op_parser *op_parser, struct op_draft *draft,
                          const struct directive_call *call)
{
    inf_context *ctx = op_parser->parser.context;
    struct integer_list extents = {0};
    const inf_type *type =
        parse_integers(&op_parser->parser, &extents) ? extents_type(ctx, extents.count) : NULL;
    return type && (call_part(draft, call, 0)->attribute =
                        attr_dense_integers(ctx, type, extents.items, extents.count));
}

static void print_extents(struct op_printer *op_printer, const inf_op *op,
                          const struct directive_call *call)
{
    struct printer *printer = &op_printer->printer;
    const inf_attr *extents = call_attribute(op, call, 0);
    write_char(printer->out, '[');
    for (inf_size i = 0; i < extents->type->sizes[0]; i++) {
        const inf_attr *extent = dense_element(printer->context, extents, (size_t)i);
        printer->out->failed |= !extent;
        write_string(printer->out, i ? ", " : "");
        write_integer(printer->out, extent ? extent->integer : 0);
    }
    write_char(printer->out, ']');
}

static bool extents_fit(struct op_printer *printer, const inf_op *op,
                        const struct directive_call *call)
{
    const inf_type *type = call_attribute(op, call, 0)->type;
    uint64_t count = dense_count(type);
    return count <= DENSE_MOST_LISTED && !dense_hides_value(call_attribute(op, call, 0)) &&
           type == extents_type(printer->printer.context, (inf_size)count);
}

/* accumulators ::= (`->` result-types)?, which are also those of the initial values. */
static bool parse_accumulators(struct op_parser *parser, struct op_draft *draft,
                               const struct directive_call *call)
{
    struct draft_part *inits = call_part(draft, call, 0), *outputs = call_part(draft, call, 1);
    if (!parse_optional_arrow_types(parser, outputs))
        return false;
    inits->types = outputs->types;
    inits->has_types = true;
    return true;
}

static void print_accumulators(struct op_printer *printer, const inf_op *op,
                               const struct directive_call *call)
{
    (void)call;
    print_optional_arrow_types(printer, op);
}

static bool accumulators_fit(struct op_printer *printer, const inf_op *op,
                             const struct directive_call *call)
{
    return results_have_types_of(printer->module, op, op->operands + call_slice(op, call, 0).first);
}

static const struct directive extents_directive = {
    .takes = "attribute", .parse = parse_extents, .print = print_extents, .fits = extents_fit};
static const struct directive accumulators_directive = {.takes = "types types",
                                                        .parse = parse_accumulators,
                                                        .print = print_accumulators,
                                                        .fits = accumulators_fit};

const struct builtin shape_builtins[] = {
    {.name = "ExtentList", .directive = &extents_directive},
    {.name = "Accumulators", .directive = &accumulators_directive},
    {.name = NULL},
};
