/* shape.c - the syntax of constant shapes and of reductions over shapes. */
#include "base/limits.h"
#include "dialects/natives.h"
#include "dialects/prelude/directives.h"
#include "types/elements.h"

/* extent-list ::= `[` (integer (`,` integer)*)? `]` */
static bool parse_extents(struct op_parser *op_parser, struct draft *draft,
                          const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    inf_context *ctx = parser->context;
    struct integer_list extents = {0};
    if (!expect_char(parser, '['))
        return false;
    for (bool more = !at_char(parser, ']'); more; more = accept_char(parser, ',')) {
        int64_t extent;
        if (!parse_integer(parser, &extent) || !SCRATCH_PUSH(parser, &extents, extent))
            return false;
    }
    const inf_type *type = type_tensor(ctx, 1, &(inf_size){extents.count}, type_index(ctx));
    struct part *part = call_part(draft, call, 0);
    return type && expect_char(parser, ']') &&
           (part->attribute = attr_dense_integers(ctx, type, extents.items, extents.count));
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
    (void)printer;
    const inf_attr *extents = call_attribute(op, call, 0);
    const inf_type *type = extents->type;
    return extents->kind == ATTR_DENSE && type->kind == TYPE_TENSOR && type->rank == 1 &&
           !type->encoding && type->sizes[0] <= LIMIT_RANK;
}

/* accumulators ::= (`->` result-types)?, which are also those of the initial values. */
static bool parse_accumulators(struct op_parser *parser, struct draft *draft,
                               const struct directive_call *call)
{
    struct part *inits = call_part(draft, call, 0), *outputs = call_part(draft, call, 1);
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

static const struct directive extents_directive = {
    .takes = "attribute", .parse = parse_extents, .print = print_extents, .fits = extents_fit};
static const struct directive accumulators_directive = {
    .takes = "types types", .parse = parse_accumulators, .print = print_accumulators};

const struct native shape_natives[] = {
    {.name = "ExtentList", .directive = &extents_directive},
    {.name = "Accumulators", .directive = &accumulators_directive},
    {.name = NULL},
};
