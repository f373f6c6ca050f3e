/* sdy.c - the syntax and the bytecode behind sdy.inf. */
#include "bytecode/encoding.h"
#include "definitions/registry.h"
#include "dialects/builtins.h"
#include "dialects/prelude/directives.h"
#include "dialects/sdy/sharding_rule.h"
#include "interpreter/dialect_types.h"
#include "op_syntax/notation.h"

static const struct member *member_at(const struct directive_call *call, uint32_t argument)
{
    return call->arguments[argument].member;
}

static const struct definition *find_attribute(inf_context *ctx, const char *mnemonic)
{
    return registry_type_definition(ctx, SUBJECT_ATTRIBUTE, span_of("sdy"), span_of(mnemonic));
}

/* Shardings */

/* priority ::= `p` digit+ */
static const inf_attr *parse_priority(struct parser *parser, const struct member *member)
{
    parser_advance(parser, parser->cursor + 1);
    return parse_parameter(parser, member);
}

/* dimension ::= `{` (axes (`,` `?`)? | `?`)? `}` priority? */
static bool parse_dimension(struct parser *parser, const inf_attr **parameters,
                            const struct directive_call *call)
{
    const inf_attr **axes = &parameters[call->arguments[0].index];
    if (!expect_char(parser, '{') || !(*axes = parse_parameter(parser, member_at(call, 0))))
        return false;
    bool is_open = (*axes)->count ? accept_char(parser, ',') : at_char(parser, '?');
    if ((is_open && !expect_char(parser, '?')) || !expect_char(parser, '}') ||
        !(parameters[call->arguments[1].index] = attr_bool(parser->context, !is_open)))
        return false;
    return !at_char(parser, 'p') ||
           (parameters[call->arguments[2].index] = parse_priority(parser, member_at(call, 2)));
}

static void print_dimension_sharding(struct printer *printer, const inf_attr *const *parameters,
                                     const struct directive_call *call)
{
    const inf_attr *axes = parameters[call->arguments[0].index];
    const inf_attr *priority = parameters[call->arguments[2].index];
    write_char(printer->out, '{');
    print_parameter(printer, member_at(call, 0), axes);
    if (!parameters[call->arguments[1].index]->integer)
        write_string(printer->out, axes->count ? ", ?" : "?");
    write_char(printer->out, '}');
    if (priority) {
        write_char(printer->out, 'p');
        write_integer(printer->out, priority->integer);
    }
}

static const struct directive dimension = {.takes = "parameter parameter parameter",
                                           .parse_parameters = parse_dimension,
                                           .print_parameters = print_dimension_sharding};

/* mesh ::= symbol | `mesh` `<` ... `>` */
static bool parse_mesh(struct parser *parser, const inf_attr **parameters,
                       const struct directive_call *call)
{
    const inf_attr **mesh = &parameters[call->arguments[0].index];
    if (!accept_literal(parser, "mesh"))
        return (*mesh = parse_attribute(parser));
    const struct definition *definition = find_attribute(parser->context, "mesh");
    return definition && (*mesh = parse_stripped_attr(parser, definition));
}

static void print_mesh(struct printer *printer, const inf_attr *const *parameters,
                       const struct directive_call *call)
{
    const inf_attr *mesh = parameters[call->arguments[0].index];
    if (mesh->kind != ATTR_DIALECT) {
        print_attribute(printer, mesh);
        return;
    }
    write_string(printer->out, "mesh");
    print_stripped_attr(printer, mesh);
}

static const struct directive mesh = {
    .takes = "parameter", .parse_parameters = parse_mesh, .print_parameters = print_mesh};

/* axes ::= (`,` key `=` `{` axis (`,` axis)* `}`)? */
static bool parse_axes(struct parser *parser, const inf_attr **parameters,
                       const struct directive_call *call)
{
    const char *key = member_at(call, 0)->name->text;
    struct parser ahead = *parser;
    if (!accept_char(&ahead, ',') || !at_literal(&ahead, key))
        return true;
    return accept_char(parser, ',') && accept_literal(parser, key) && expect_char(parser, '=') &&
           expect_char(parser, '{') &&
           (parameters[call->arguments[0].index] = parse_parameter(parser, member_at(call, 0))) &&
           expect_char(parser, '}');
}

static void print_axes(struct printer *printer, const inf_attr *const *parameters,
                       const struct directive_call *call)
{
    const inf_attr *list = parameters[call->arguments[0].index];
    if (!list || !list->count)
        return;
    write_format(printer->out, ", %s={", member_at(call, 0)->name->text);
    print_parameter(printer, member_at(call, 0), list);
    write_char(printer->out, '}');
}

static const struct directive axes = {
    .takes = "parameter", .parse_parameters = parse_axes, .print_parameters = print_axes};

/* Manual computations */

/* shardings ::= `[` (sharding (`,` sharding)*)? `]` */
static bool parse_shardings(struct op_parser *op_parser, struct op_draft *draft,
                            const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    struct place place = parser_place(parser, parser->cursor);
    const struct definition *holder = find_attribute(parser->context, "sharding_per_value");
    const inf_attr *list =
        holder && expect_char(parser, '[') ? parse_parameter(parser, holder->members) : NULL;
    return list && expect_char(parser, ']') &&
           (call_part(draft, call, 0)->attribute =
                rule_build_attr(parser->context, holder, &list, place));
}

static void print_shardings(struct op_printer *printer, const inf_op *op,
                            const struct directive_call *call)
{
    const inf_attr *holder = call_attribute(op, call, 0);
    write_char(printer->printer.out, '[');
    print_parameter(&printer->printer, full_definition(holder->definition)->members,
                    holder->items[0]);
    write_char(printer->printer.out, ']');
}

static const struct directive shardings = {
    .takes = "attribute", .parse = parse_shardings, .print = print_shardings};

/* body ::= block-arguments region */
static bool parse_body(struct op_parser *parser, struct op_draft *draft,
                       const struct directive_call *call)
{
    struct argument_list arguments = {0};
    return parse_block_arguments(parser, &arguments) &&
           parse_region(parser, draft, call_part(draft, call, 0), &arguments);
}

static void print_body(struct op_printer *printer, const inf_op *op,
                       const struct directive_call *call)
{
    const inf_region *region = &op_regions(op)[call_slice(op, call, 0).first];
    print_block_arguments(printer, region->first);
    write_char(printer->printer.out, ' ');
    print_region(printer, region, false);
}

static const struct directive body = {.takes = "region", .parse = parse_body, .print = print_body};

/* Bytecode */

static const struct code_reader attribute_codes[] = {
    [0] = {.mnemonic = "manual_axes"},
    [1] = {.mnemonic = "mesh_axis"},
    [2] = {.mnemonic = "mesh"},
    [3] = {.mnemonic = "sub_axis_info"},
    [4] = {.mnemonic = "axis_ref"},
    [5] = {.mnemonic = "dimension_sharding"},
    [6] = {.mnemonic = "sharding", .unstored = 1},
    [7] = {.mnemonic = "sharding_per_value"},
    [8] = {.read_attribute = read_dimension_factors},
    [9] = {.read_attribute = read_tensor_factors},
    [10] = {.read_attribute = read_sharding_rule},
    [11] = {.mnemonic = "axis_ref_list"},
    [12] = {.mnemonic = "list_of_axis_ref_lists"},
    [13] = {.mnemonic = "all_to_all_param"},
    [14] = {.mnemonic = "all_to_all_param_list"},
    [15] = {.mnemonic = "sharding"},
    [16] = {.mnemonic = "sharding_per_value"},
};

static const struct encoding encoding = {
    .attributes = {attribute_codes, COUNT_OF(attribute_codes)},
};

const struct builtin sdy_builtins[] = {
    {"sdy", .encoding = &encoding},
    {"Axes", .directive = &axes},
    {"Body", .directive = &body},
    {"Dimension", .directive = &dimension},
    {"Mesh", .directive = &mesh},
    {"Shardings", .directive = &shardings},
    {0},
};
