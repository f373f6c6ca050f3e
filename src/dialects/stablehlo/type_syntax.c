/* type_syntax.c - the short ways in which StableHLO writes an op's types. */
#include "dialects/stablehlo/syntax.h"

static bool push_types(struct parser *parser, struct draft_part *part, const inf_type *const *types,
                       uint32_t count)
{
    part->has_types = true;
    for (uint32_t i = 0; i < count; i++)
        if (!SCRATCH_PUSH(parser, &part->types, types[i]))
            return false;
    return true;
}

bool assign_signature(struct parser *parser, struct op_draft *draft, const inf_type *type,
                      const char *at)
{
    struct type_list inputs = {0}, results = {0};
    if (!split_function_type(parser, at, type, &inputs, &results))
        return false;
    const struct definition *definition = draft->definition;
    uint32_t operands = 0;
    for (uint32_t i = 0; i < definition->member_count; i++)
        operands += draft->parts[i].uses.count;
    if (operands != inputs.count)
        return parse_error(parser, at, E_STRUCTURE, "expected %u operand types, found %u", operands,
                           inputs.count);
    const inf_type *const *next = type->members;
    for (uint32_t i = 0; i < definition->member_count; i++) {
        const struct member *member = &definition->members[i];
        if (member->role != ROLE_OPERAND && member->role != ROLE_RESULT)
            continue;
        uint32_t count = member->role == ROLE_OPERAND ? draft->parts[i].uses.count : results.count;
        if (member->arity == ARITY_ONE && count != 1)
            return parse_error(parser, at, E_STRUCTURE, "expected 1 result type, found %u", count);
        if (!push_types(parser, &draft->parts[i], next, count))
            return false;
        next += count;
    }
    return true;
}

/* The arguments from `first` on get `operand` for each use, and the last one gets `result`. */
static bool assign_alike(struct parser *parser, struct op_draft *draft,
                         const struct directive_call *call, uint32_t first, const inf_type *operand,
                         const inf_type *result)
{
    for (uint32_t i = first; i + 1 < call->count; i++) {
        struct draft_part *part = call_part(draft, call, i);
        part->has_types = true;
        for (uint32_t j = 0; j < part->uses.count; j++)
            if (!SCRATCH_PUSH(parser, &part->types, operand))
                return false;
    }
    return push_types(parser, call_part(draft, call, call->count - 1), &result, 1);
}

static const inf_type *result_type(struct op_printer *printer, const inf_op *op)
{
    return value_type(printer->module, op->first_result);
}

static bool operands_have(struct op_printer *printer, const inf_op *op, uint32_t first,
                          const inf_type *type)
{
    return have_type(printer->module, op->operands + first, op->operand_count - first, type);
}

/* one-type ::= type | function-type */
static bool parse_one_type(struct op_parser *op_parser, struct op_draft *draft,
                           const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    const char *at = parser->cursor;
    const inf_type *type = parse_type(parser);
    return type && (type->kind == TYPE_FUNCTION ? assign_signature(parser, draft, type, at)
                                                : assign_alike(parser, draft, call, 0, type, type));
}

static void print_one_type(struct op_printer *printer, const inf_op *op,
                           const struct directive_call *call)
{
    (void)call;
    if (operands_have(printer, op, 0, result_type(printer, op)))
        print_type(&printer->printer, result_type(printer, op));
    else
        print_op_type(printer, op);
}

const struct directive stablehlo_one_type = {
    .takes = "types...", .parse = parse_one_type, .print = print_one_type};

static bool holds_complex(const inf_type *type)
{
    return type->kind == TYPE_TENSOR && type->element->kind == TYPE_COMPLEX;
}

static const inf_type *parts_of(inf_context *ctx, const inf_type *tensor)
{
    inf_type parts = *tensor;
    parts.element = tensor->element->element;
    return type_get(ctx, &parts);
}

/* complex-type ::= result-type | function-type */
static bool parse_complex_type(struct op_parser *op_parser, struct op_draft *draft,
                               const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    const char *at = parser->cursor;
    const inf_type *type = parse_type(parser);
    if (!type || type->kind == TYPE_FUNCTION)
        return assign_signature(parser, draft, type, at);
    if (!holds_complex(type))
        return parse_error(parser, at, E_INVALID_TYPE,
                           "expected a tensor of complex numbers, found %s",
                           type_text(parser->context, type));
    const inf_type *parts = parts_of(parser->context, type);
    return parts && assign_alike(parser, draft, call, 0, parts, type);
}

static void print_complex_type(struct op_printer *printer, const inf_op *op,
                               const struct directive_call *call)
{
    (void)call;
    const inf_type *type = result_type(printer, op);
    if (holds_complex(type) &&
        operands_have(printer, op, 0, parts_of(printer->printer.context, type)))
        print_type(&printer->printer, type);
    else
        print_op_type(printer, op);
}

const struct directive stablehlo_complex_type = {
    .takes = "type type type", .parse = parse_complex_type, .print = print_complex_type};

/* select-types ::= condition-type `,` result-type | function-type */
static bool parse_select_types(struct op_parser *op_parser, struct op_draft *draft,
                               const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    const char *at = parser->cursor;
    const inf_type *first = parse_type(parser);
    if (!first || first->kind == TYPE_FUNCTION)
        return assign_signature(parser, draft, first, at);
    const inf_type *second = expect_char(parser, ',') ? parse_type(parser) : NULL;
    return second && push_types(parser, call_part(draft, call, 0), &first, 1) &&
           assign_alike(parser, draft, call, 1, second, second);
}

static void print_select_types(struct op_printer *printer, const inf_op *op,
                               const struct directive_call *call)
{
    (void)call;
    if (operands_have(printer, op, 1, result_type(printer, op)))
        print_value_types(printer, op->operands, 2);
    else
        print_op_type(printer, op);
}

const struct directive stablehlo_select_types = {
    .takes = "type type type type", .parse = parse_select_types, .print = print_select_types};

/* The result's type alone, whose members are the operands'. */
static bool parse_tuple_type(struct op_parser *op_parser, struct op_draft *draft,
                             const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    const char *at = parser->cursor;
    const inf_type *type = parse_type(parser);
    if (type && type->kind != TYPE_TUPLE)
        return parse_error(parser, at, E_INVALID_TYPE, "expected a tuple, found %s",
                           type_text(parser->context, type));
    return type && push_types(parser, call_part(draft, call, 0), type->members, type->count) &&
           push_types(parser, call_part(draft, call, 1), &type, 1);
}

static void print_tuple_type(struct op_printer *printer, const inf_op *op,
                             const struct directive_call *call)
{
    (void)call;
    print_type(&printer->printer, result_type(printer, op));
}

static bool tuple_type_fits(struct op_printer *printer, const inf_op *op,
                            const struct directive_call *call)
{
    (void)call;
    const inf_type *tuple = result_type(printer, op);
    bool fits = tuple->kind == TYPE_TUPLE && tuple->count == op->operand_count;
    for (uint32_t i = 0; fits && i < op->operand_count; i++)
        fits = tuple->members[i] == value_type(printer->module, op->operands[i]);
    return fits;
}

const struct directive stablehlo_tuple_type = {.takes = "types type",
                                               .parse = parse_tuple_type,
                                               .print = print_tuple_type,
                                               .fits = tuple_type_fits};

/* One list of types, for both the operands and the results. */
static bool parse_pairwise(struct op_parser *op_parser, struct op_draft *draft,
                           const struct directive_call *call)
{
    struct type_list *types = &call_part(draft, call, 0)->types;
    return parse_type_list(&op_parser->parser, types) &&
           push_types(&op_parser->parser, call_part(draft, call, 1), types->items, types->count);
}

static void print_pairwise(struct op_printer *printer, const inf_op *op,
                           const struct directive_call *call)
{
    (void)call;
    print_value_types(printer, op->operands, op->operand_count);
}

static bool pairwise_fits(struct op_printer *printer, const inf_op *op,
                          const struct directive_call *call)
{
    (void)call;
    return results_have_types_of(printer->module, op, op->operands);
}

const struct directive stablehlo_pairwise = {.takes = "types types",
                                             .parse = parse_pairwise,
                                             .print = print_pairwise,
                                             .fits = pairwise_fits};
