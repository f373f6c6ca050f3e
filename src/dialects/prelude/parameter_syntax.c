/* parameter_syntax.c - other ways to write the shape and the types in a dialect's type. */
#include "base/limits.h"
#include "dialects/prelude/directives.h"
#include "op_syntax/notation.h"
#include "type_syntax/scanner.h"

enum { PARAMETER, OPENER, SEPARATOR, CLOSER };

static const inf_attr **parameter_of(const inf_attr **parameters, const struct directive_call *call)
{
    return &parameters[call->arguments[PARAMETER].index];
}

/* A string argument without its spaces, which only the printer minds. */
static bool accept_mark(struct parser *parser, const struct directive_call *call, uint32_t argument)
{
    struct span mark = call->arguments[argument].text;
    size_t first = strspn(mark.start, " "), length = strcspn(mark.start + first, " ");
    if (strncmp(parser->cursor, mark.start + first, length) != 0)
        return false;
    parser_advance(parser, parser->cursor + length);
    return true;
}

static bool expect_mark(struct parser *parser, const struct directive_call *call, uint32_t argument)
{
    struct span mark = call->arguments[argument].text;
    return accept_mark(parser, call, argument) ||
           parse_expected_char(parser, mark.start[strspn(mark.start, " ")]);
}

/* shape ::= `*` | opener (dimension (separator dimension)*)? closer */
static bool parse_shape(struct parser *parser, const inf_attr **parameters,
                        const struct directive_call *call)
{
    if (accept_char(parser, '*'))
        return (*parameter_of(parameters, call) = attr_unit(parser->context));
    if (!expect_mark(parser, call, OPENER))
        return false;
    struct integer_list sizes = {0};
    bool has_sizes = char_is_digit(*parser->cursor) || at_char(parser, '?') ||
                     at_char(parser, '{') || at_char(parser, '-');
    for (bool more = has_sizes; more; more = accept_mark(parser, call, SEPARATOR)) {
        inf_size size;
        if (sizes.count == LIMIT_RANK)
            return parse_error(parser, parser->cursor, E_LIMIT,
                               "the shape has more than %d dimensions", LIMIT_RANK);
        if (!parse_extent(parser, &size) || !SCRATCH_PUSH(parser, &sizes, size))
            return false;
    }
    return expect_mark(parser, call, CLOSER) &&
           (*parameter_of(parameters, call) = integer_list_attribute(parser->context, 64, &sizes));
}

static void print_shape(struct printer *printer, const inf_attr *const *parameters,
                        const struct directive_call *call)
{
    const inf_attr *shape = parameters[call->arguments[PARAMETER].index];
    if (!shape || shape->kind != ATTR_DENSE_ARRAY) {
        write_char(printer->out, '*');
        return;
    }
    write_span(printer->out, call->arguments[OPENER].text);
    for (uint32_t i = 0; i < shape->integer; i++) {
        if (i)
            write_span(printer->out, call->arguments[SEPARATOR].text);
        print_dimension(printer, dense_array_at(shape, i));
    }
    write_span(printer->out, call->arguments[CLOSER].text);
}

const struct directive shape_directive = {
    .takes = "parameter string string string",
    .parse_parameters = parse_shape,
    .print_parameters = print_shape,
};

/* or-any ::= keyword | type */
static bool parse_or_any(struct parser *parser, const inf_attr **parameters,
                         const struct directive_call *call)
{
    inf_context *ctx = parser->context;
    bool is_any = accept_literal(parser, call->arguments[1].text.start);
    return (*parameter_of(parameters, call) =
                attr_type(ctx, is_any ? type_any(ctx) : parse_type(parser)));
}

static void print_or_any(struct printer *printer, const inf_attr *const *parameters,
                         const struct directive_call *call)
{
    const inf_attr *attr = parameters[call->arguments[PARAMETER].index];
    if (attr && attr->kind == ATTR_TYPE && !attr->type->is_any)
        print_type(printer, attr->type);
    else
        write_span(printer->out, call->arguments[1].text);
}

const struct directive or_any_directive = {
    .takes = "parameter string",
    .parse_parameters = parse_or_any,
    .print_parameters = print_or_any,
};

/* unprefixed ::= type, or for a list of types (type (`,` type)*)? */
static bool parse_unprefixed(struct parser *parser, const inf_attr **parameters,
                             const struct directive_call *call)
{
    inf_context *ctx = parser->context;
    const struct member *member = call->arguments[PARAMETER].member;
    bool is_list = constraint_storage(member->constraint)->kind == CONSTRAINT_ARRAY;
    struct attribute_list types = {0};
    for (bool more = !is_list || at_char(parser, '!') || peek_identifier(parser).length; more;
         more = is_list && accept_char(parser, ',')) {
        const inf_attr *type =
            attr_type(ctx, parse_unprefixed_type(parser, call->definition->kind.dialect));
        if (!type || !SCRATCH_PUSH(parser, &types, type))
            return false;
    }
    return (*parameter_of(parameters, call) =
                is_list ? attr_array(ctx, types.items, types.count) : types.items[0]);
}

static void print_unprefixed(struct printer *printer, const inf_attr *const *parameters,
                             const struct directive_call *call)
{
    const inf_attr *attr = parameters[call->arguments[PARAMETER].index];
    bool is_list = attr && attr->kind == ATTR_ARRAY;
    for (uint32_t i = 0; attr && i < (is_list ? attr->count : 1); i++) {
        const inf_attr *item = is_list ? attr->items[i] : attr;
        write_string(printer->out, i ? ", " : "");
        if (item->kind == ATTR_TYPE)
            print_unprefixed_type(printer, call->definition->kind.dialect, item->type);
    }
}

const struct directive unprefixed_directive = {
    .takes = "parameter",
    .parse_parameters = parse_unprefixed,
    .print_parameters = print_unprefixed,
};
