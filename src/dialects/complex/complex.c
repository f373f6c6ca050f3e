/* complex.c - the syntax of a complex number. */
#include "dialects/builtins.h"
#include "op_syntax/directive.h"
#include "types/elements.h"

#include <string.h>

enum { REAL, IMAGINARY };

/* A part is read as an f64 and then rounded, so hexadecimal gives the bits of an f64. */
static const inf_attr *parse_part(struct parser *parser, const inf_type *type)
{
    const inf_type *wide = type_float(parser->context, FLOAT_F64);
    const char *at = parser->cursor;
    const inf_attr *part = wide ? parse_attribute_of_type(parser, wide) : NULL;
    if (part && part->kind != ATTR_FLOAT) {
        parse_error(parser, at, E_SYNTAX, "expected a float");
        return NULL;
    }
    return part ? attr_float(parser->context, type, attr_float_value(part)) : NULL;
}

/* parts ::= `:` float-type float `,` float */
static bool parse_parts(struct parser *parser, const inf_attr **parameters,
                        const struct directive_call *call)
{
    (void)call;
    const char *at = parser->cursor;
    const inf_type *type = expect_char(parser, ':') ? parse_type(parser) : NULL;
    if (type && type->kind != TYPE_FLOAT)
        return parse_error(parser, at, E_INVALID_TYPE, "expected a float type, found %s",
                           type_text(parser->context, type));
    return type && (parameters[REAL] = parse_part(parser, type)) && expect_char(parser, ',') &&
           (parameters[IMAGINARY] = parse_part(parser, type));
}

/* The bits of any other type would read back as a different number. */
static void print_part(struct printer *printer, const inf_attr *part)
{
    inf_context *ctx = printer->context;
    const inf_type *wide = type_float(ctx, FLOAT_F64);
    if (wide && !strncmp(attr_text(ctx, part), "0x", 2))
        part = attr_float(ctx, wide, attr_float_value(part));
    if (part)
        print_attribute_without_type(printer, part);
    printer->out->failed |= ctx->heap.exhausted;
}

static void print_parts(struct printer *printer, const inf_attr *const *parameters,
                        const struct directive_call *call)
{
    (void)call;
    write_char(printer->out, ':');
    print_type(printer, parameters[REAL]->type);
    write_char(printer->out, ' ');
    print_part(printer, parameters[REAL]);
    write_string(printer->out, ", ");
    print_part(printer, parameters[IMAGINARY]);
}

static const struct directive parts = {
    .takes = "parameter parameter",
    .parse_parameters = parse_parts,
    .print_parameters = print_parts,
};

const struct builtin complex_builtins[] = {
    {"Parts", .directive = &parts},
    {0},
};
