/* sparse_tensor.c - the syntax of slices and of ranges of levels. */
#include "dialects/builtins.h"
#include "dialects/sparse_tensor/syntax.h"

enum { SLICE_PARTS = 3, OPEN_PART = -1 };

/* slice ::= `(` part `,` part `,` part `)`
 * part  ::= `?` | integer */
static bool parse_slice(struct parser *parser, const inf_attr **parameters,
                        const struct directive_call *call)
{
    (void)call;
    const inf_type *i64 = type_integer(parser->context, 64, SIGNLESS);
    for (uint32_t i = 0; i < SLICE_PARTS; i++) {
        int64_t part = OPEN_PART;
        if (!i64 || !expect_char(parser, i ? ',' : '('))
            return false;
        if (at_char(parser, '-'))
            return parse_expected(parser, "'?' or an integer that is not negative");
        if ((!accept_char(parser, '?') && !parse_integer(parser, &part)) ||
            !(parameters[i] = attr_integer(parser->context, i64, part)))
            return false;
    }
    return expect_char(parser, ')');
}

static void print_slice(struct printer *printer, const inf_attr *const *parameters,
                        const struct directive_call *call)
{
    (void)call;
    for (uint32_t i = 0; i < SLICE_PARTS; i++) {
        write_string(printer->out, i ? ", " : "(");
        if (parameters[i]->integer == OPEN_PART)
            write_char(printer->out, '?');
        else
            write_integer(printer->out, parameters[i]->integer);
    }
    write_char(printer->out, ')');
}

static const struct directive slice = {
    .takes = "parameter parameter parameter",
    .parse_parameters = parse_slice,
    .print_parameters = print_slice,
};

enum { LOW, HIGH };

/* levels ::= integer (`to` integer)? */
static bool parse_levels(struct parser *parser, const inf_attr **low, const inf_attr **high)
{
    const char *at = parser->cursor;
    int64_t first, end;
    if (!parse_integer(parser, &first))
        return false;
    end = first + (first < INT64_MAX);
    if (accept_literal(parser, "to") && !parse_integer(parser, &end))
        return false;
    if (first < 0 || end <= first)
        return parse_error(parser, at, E_RANGE, "a range of levels needs 0 <= start < end");
    const inf_type *index = type_index(parser->context);
    return index && (*low = attr_integer(parser->context, index, first)) &&
           (*high = attr_integer(parser->context, index, end));
}

static void print_levels(struct writer *out, const inf_attr *low, const inf_attr *high)
{
    write_integer(out, low->integer);
    if (high->integer - 1 != low->integer) {
        write_string(out, " to ");
        write_integer(out, high->integer);
    }
}

static bool parse_op_levels(struct op_parser *parser, struct op_draft *draft,
                            const struct directive_call *call)
{
    return parse_levels(&parser->parser, &call_part(draft, call, LOW)->attribute,
                        &call_part(draft, call, HIGH)->attribute);
}

static void print_op_levels(struct op_printer *printer, const inf_op *op,
                            const struct directive_call *call)
{
    print_levels(printer->printer.out, call_attribute(op, call, LOW),
                 call_attribute(op, call, HIGH));
}

static bool parse_type_levels(struct parser *parser, const inf_attr **parameters,
                              const struct directive_call *call)
{
    return parse_levels(parser, &parameters[call->arguments[LOW].index],
                        &parameters[call->arguments[HIGH].index]);
}

static void print_type_levels(struct printer *printer, const inf_attr *const *parameters,
                              const struct directive_call *call)
{
    print_levels(printer->out, parameters[call->arguments[LOW].index],
                 parameters[call->arguments[HIGH].index]);
}

static const struct directive levels = {
    .parse = parse_op_levels,
    .print = print_op_levels,
    .parse_parameters = parse_type_levels,
    .print_parameters = print_type_levels,
};

const struct builtin sparse_tensor_builtins[] = {
    {"CoIterate", .directive = &sparse_coiterate_directive},
    {"Encoding", .directive = &sparse_encoding_directive},
    {"Iterate", .directive = &sparse_iterate_directive},
    {"Levels", .directive = &levels},
    {"Slice", .directive = &slice},
    {"Specifier", .directive = &sparse_specifier_directive},
    {0},
};
