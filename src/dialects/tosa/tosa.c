/* tosa.c - the syntax of TOSA's modes and variables. */
#include "base/limits.h"
#include "dialects/builtins.h"
#include "dialects/prelude/loops.h"
#include "dialects/tosa/syntax.h"
#include "op_syntax/notation.h"
#include "type_syntax/builtin_parser.h"
#include "types/elements.h"

/* The op's only dialect attributes are modes, whose one parameter is an enum. NULL for others. */
static const struct definition *mode_named(const struct definition *op, const struct name *name)
{
    const struct member *member = definition_member(op, name_span(name));
    if (!member || member->role != ROLE_ATTRIBUTE)
        return NULL;
    return constraint_storage(member->constraint)->definition;
}

/* value ::= keyword | attribute */
static const inf_attr *parse_entry_value(struct parser *parser, const struct definition *mode)
{
    if (!mode || !peek_identifier(parser).length)
        return parse_attribute(parser);
    const inf_attr *keyword = parse_parameter(parser, &mode->members[0]);
    if (!keyword)
        return NULL;
    return attr_get(parser->context, &(inf_attr){.kind = ATTR_DIALECT,
                                                 .definition = &mode->kind,
                                                 .count = 1,
                                                 .items = &keyword});
}

/* modes ::= (`{` (name `=` value (`,` name `=` value)*)? `}`)? */
static bool parse_modes(struct op_parser *op_parser, struct op_draft *draft,
                        const struct directive_call *call)
{
    (void)call;
    struct parser *parser = &op_parser->parser;
    struct {
        struct named_attr *items;
        uint32_t count, capacity;
    } entries = {0};
    const char *start = parser->cursor;
    if (!accept_char(parser, '{'))
        return true;
    for (bool more = !at_char(parser, '}'); more; more = accept_char(parser, ',')) {
        struct named_attr entry = {.name = parse_identifier_or_string(parser)};
        if (!entry.name || !expect_char(parser, '='))
            return false;
        if (!entry.name->length)
            return parse_error(parser, start, E_SYNTAX, "an attribute's name cannot be empty");
        entry.value = parse_entry_value(parser, mode_named(draft->definition, entry.name));
        if (!entry.value || !SCRATCH_PUSH(parser, &entries, entry))
            return false;
    }
    if (!expect_char(parser, '}'))
        return false;
    draft->attributes = attr_dictionary(parser->context, entries.items, entries.count);
    for (uint32_t i = 1; draft->attributes && i < entries.count; i++)
        if (entries.items[i - 1].name == entries.items[i].name)
            return parse_error(parser, start, E_SYNTAX, "the attribute '%s' is given twice",
                               entries.items[i].name->text);
    return draft->attributes;
}

static void print_entry(struct op_printer *op_printer, const inf_op *op, struct named_attr entry)
{
    struct printer *printer = &op_printer->printer;
    const struct definition *mode = mode_named(op_definition(op), entry.name);
    print_identifier_or_string(printer->out, name_span(entry.name));
    write_string(printer->out, " = ");
    if (mode)
        print_parameter(printer, &mode->members[0], entry.value->items[0]);
    else
        print_attribute(printer, entry.value);
}

static void print_modes(struct op_printer *printer, const inf_op *op,
                        const struct directive_call *call)
{
    (void)call;
    print_attribute_entries(printer, op, print_entry);
}

enum { SHAPE, ELEMENT, INITIAL_VALUE };
enum { OPEN_SIZE = -1 };

/* Of `var_shape`. */
static const inf_type *shape_type(inf_context *ctx, inf_size rank)
{
    return type_tensor(ctx, 1, &rank, type_index(ctx));
}

static bool bind_variable_type(struct parser *parser, struct op_draft *draft,
                               const struct directive_call *call, const inf_type *type)
{
    inf_context *ctx = parser->context;
    int64_t sizes[LIMIT_RANK];
    inf_size rank = type->rank;
    for (int32_t i = 0; i < rank; i++)
        sizes[i] = size_is_constant(type->sizes[i]) ? type->sizes[i] : OPEN_SIZE;
    const inf_type *list = shape_type(ctx, rank);
    struct draft_part *shape = call_part(draft, call, SHAPE),
                      *element = call_part(draft, call, ELEMENT);
    shape->attribute = list ? attr_dense_integers(ctx, list, sizes, (size_t)rank) : NULL;
    element->attribute = attr_type(ctx, type->element);
    return shape->attribute && element->attribute;
}

/* variable ::= `=` attribute | `:` type */
static bool parse_variable(struct op_parser *op_parser, struct op_draft *draft,
                           const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    const char *at = parser->cursor;
    const inf_type *type;
    if (accept_char(parser, '=')) {
        const inf_attr *initial = parse_attribute(parser);
        if (!initial)
            return false;
        call_part(draft, call, INITIAL_VALUE)->attribute = initial;
        type = initial->kind == ATTR_TYPE ? NULL : initial->type;
    } else if (!expect_char(parser, ':') || !(type = parse_type(parser))) {
        return false;
    }
    if (!type || !type_is_ranked(type))
        return parse_error(parser, at, E_INVALID_TYPE, "a variable needs a ranked, shaped type");
    return bind_variable_type(parser, draft, call, type);
}

/* NULL if the attributes do not describe a tensor. */
static const inf_type *variable_type(inf_context *ctx, const inf_op *op,
                                     const struct directive_call *call)
{
    const inf_attr *shape = call_attribute(op, call, SHAPE);
    const inf_type *element = call_attribute(op, call, ELEMENT)->type;
    uint64_t rank = dense_count(shape->type);
    inf_size sizes[LIMIT_RANK];
    if (rank > LIMIT_RANK || shape->type != shape_type(ctx, (inf_size)rank) ||
        !is_valid_element(TYPE_TENSOR, element) || !dense_read_integers(shape, sizes, rank))
        return NULL;
    for (uint64_t i = 0; i < rank; i++) {
        if (sizes[i] < OPEN_SIZE || !size_is_constant(sizes[i]))
            return NULL;
        sizes[i] = sizes[i] == OPEN_SIZE ? INF_DYNAMIC : sizes[i];
    }
    return type_tensor(ctx, (int32_t)rank, sizes, element);
}

static void print_variable(struct op_printer *op_printer, const inf_op *op,
                           const struct directive_call *call)
{
    struct printer *printer = &op_printer->printer;
    const inf_attr *initial = call_attribute(op, call, INITIAL_VALUE);
    write_string(printer->out, initial ? "= " : ": ");
    if (initial)
        print_attribute(printer, initial);
    else
        print_type(printer, variable_type(printer->context, op, call));
}

/* An initial value stands for the type too. */
static bool variable_fits(struct op_printer *printer, const inf_op *op,
                          const struct directive_call *call)
{
    const inf_attr *initial = call_attribute(op, call, INITIAL_VALUE);
    const inf_type *type = variable_type(printer->printer.context, op, call);
    return type && (!initial || (initial->kind != ATTR_TYPE && initial->type == type));
}

static const struct directive modes = {
    .takes = "attr-dict",
    .parse = parse_modes,
    .print = print_modes,
};

static const struct directive variable = {
    .takes = "attribute attribute attribute",
    .parse = parse_variable,
    .print = print_variable,
    .fits = variable_fits,
};

const struct builtin tosa_builtins[] = {
    {"If", .directive = &tosa_if_directive},
    {"Modes", .directive = &modes},
    {"Variable", .directive = &variable},
    {"While", .directive = &while_directive},
    {"Yielded", .directive = &tosa_yielded_directive},
    {0},
};
