/* flow.c - the C behind flow.inf. */
#include "dialects/builtins.h"
#include "dialects/prelude/directives.h"

/* tie ::= (value `as`)?, which names once more an operand that has been read */
static bool parse_tie(struct op_parser *parser, struct op_draft *draft,
                      const struct directive_call *call)
{
    struct use first = call_part(draft, call, 0)->uses.items[0], again;
    const char *at = parser->parser.cursor;
    if (*at != '%')
        return true;
    if (!parse_use(parser, &again))
        return false;
    if (!span_equals(again.name, first.name) || again.number != first.number)
        return parse_error(&parser->parser, at, E_SYNTAX, "expected '%%%.*s' again",
                           SPAN_ARGUMENTS(first.name));
    return expect_literal(&parser->parser, "as");
}

static void print_tie(struct op_printer *printer, const inf_op *op,
                      const struct directive_call *call)
{
    print_value(printer, op->operands[call_slice(op, call, 0).first]);
    write_string(printer->printer.out, " as");
}

static const struct directive tie_directive = {
    .takes = "operand", .parse = parse_tie, .print = print_tie};

enum { TYPES, SIZES, VALUES };

static uint32_t count_open_sizes(const inf_type *type)
{
    uint32_t count = 0;
    for (int32_t i = 0; type_is_shaped(type) && i < type->rank; i++)
        count += !size_is_constant(type->sizes[i]);
    return count;
}

/* sized ::= (value `:`)? type (`{` sizes `}`)? */
static bool parse_one_sized(struct op_parser *op_parser, struct op_draft *draft,
                            const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    if (call->count > VALUES &&
        !(parse_use_into(op_parser, call_part(draft, call, VALUES)) && expect_char(parser, ':')))
        return false;
    const inf_type *type = parse_type(parser);
    if (!type || !SCRATCH_PUSH(parser, &call_part(draft, call, TYPES)->types, type))
        return false;
    uint32_t count = count_open_sizes(type);
    for (uint32_t i = 0; i < count; i++)
        if (!expect_char(parser, i ? ',' : '{') ||
            !parse_use_into(op_parser, call_part(draft, call, SIZES)))
            return false;
    return !count || expect_char(parser, '}');
}

static bool parse_sized(struct op_parser *op_parser, struct op_draft *draft,
                        const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    call_part(draft, call, TYPES)->has_types = true;
    for (bool more = !at_char(parser, ')') && !at_char(parser, ']'); more;
         more = accept_char(parser, ','))
        if (!parse_one_sized(op_parser, draft, call))
            return false;
    return true;
}

static const inf_type *sized_type(const struct op_printer *printer, const inf_op *op,
                                  const struct directive_call *call, uint32_t index)
{
    return op_member_type(printer->module, op, call->arguments[TYPES].member,
                          call_slice(op, call, TYPES).first + index);
}

static void print_sized(struct op_printer *printer, const inf_op *op,
                        const struct directive_call *call)
{
    struct writer *out = printer->printer.out;
    struct slice items = call_slice(op, call, TYPES);
    const inf_value *sizes = op->operands + call_slice(op, call, SIZES).first;
    for (uint32_t i = 0; i < items.count; i++) {
        const inf_type *type = sized_type(printer, op, call, i);
        uint32_t count = count_open_sizes(type);
        write_string(out, i ? ", " : "");
        if (call->count > VALUES) {
            print_value(printer, op->operands[items.first + i]);
            write_string(out, " : ");
        }
        print_type(&printer->printer, type);
        write_string(out, count ? "{" : "");
        print_values(printer, sizes, count);
        write_string(out, count ? "}" : "");
        sizes += count;
    }
}

static bool sized_fits(struct op_printer *printer, const inf_op *op,
                       const struct directive_call *call)
{
    uint64_t count = 0;
    for (uint32_t i = 0; i < call_slice(op, call, TYPES).count; i++)
        count += count_open_sizes(sized_type(printer, op, call, i));
    return count == call_slice(op, call, SIZES).count;
}

static const struct directive sized_directive = {.takes = "types operands operands?",
                                                 .parse = parse_sized,
                                                 .print = print_sized,
                                                 .fits = sized_fits};

/* count ::= block-arguments `->` result-types region, whose types are those that it returns */
static bool parse_count(struct op_parser *parser, struct op_draft *draft,
                        const struct directive_call *call)
{
    struct argument_list arguments = {0};
    struct draft_part returned = {0};
    return parse_block_arguments(parser, &arguments) &&
           parse_optional_arrow_types(parser, &returned) &&
           parse_region(parser, draft, call_part(draft, call, 0), &arguments);
}

static const inf_region *count_region(const inf_op *op, const struct directive_call *call)
{
    return &op_regions(op)[call_slice(op, call, 0).first];
}

static void print_count(struct op_printer *printer, const inf_op *op,
                        const struct directive_call *call)
{
    const inf_region *region = count_region(op, call);
    const inf_op *last = region->last->last;
    print_block_arguments(printer, region->first);
    write_string(printer->printer.out, " -> (");
    print_value_types(printer, last->operands, last->operand_count);
    write_string(printer->printer.out, ") ");
    print_region(printer, region, false);
}

static const struct directive count_directive = {
    .takes = "region", .parse = parse_count, .print = print_count};

const struct builtin flow_builtins[] = {
    {"Tie", .directive = &tie_directive},
    {"Count", .directive = &count_directive},
    {"Sized", .directive = &sized_directive},
    {0},
};
