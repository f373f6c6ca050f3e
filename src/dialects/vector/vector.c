/* vector.c - the syntax of products and masks, and the types that other ops leave out. */
#include "dialects/builtins.h"
#include "dialects/prelude/directives.h"
#include "dialects/prelude/iterators.h"
#include "dialects/vector/transfer.h"

/* The results of to_elements */

/* A vector may have more elements than could be held, so they count only if they are named. */
enum { MOST_UNNAMED_ELEMENTS = 1 << 16 };

static bool parse_element_types(struct op_parser *op_parser, struct op_draft *draft,
                                const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    const inf_type *source = call_part(draft, call, 0)->types.items[0];
    struct draft_part *elements = call_part(draft, call, 1);
    int64_t count;
    if (source->kind != TYPE_VECTOR)
        return parse_error(parser, draft->start, E_INVALID_TYPE, "expected a vector, found %s",
                           type_text(parser->context, source));
    if (!type_element_count(source, &count) ||
        (count > MOST_UNNAMED_ELEMENTS && count != draft->named_results))
        return parse_error(parser, draft->start, E_INVALID_OP,
                           "expected a result for each element of %s",
                           type_text(parser->context, source));
    for (int64_t i = 0; i < count; i++)
        if (!SCRATCH_PUSH(parser, &elements->types, source->element))
            return false;
    return true;
}

static void print_nothing(struct op_printer *printer, const inf_op *op,
                          const struct directive_call *call)
{
    (void)printer, (void)op, (void)call;
}

static bool element_types_fit(struct op_printer *printer, const inf_op *op,
                              const struct directive_call *call)
{
    (void)call;
    const inf_type *source = value_type(printer->module, op->operands[0]);
    bool fits = source->kind == TYPE_VECTOR && type_has_static_shape(source);
    for (uint32_t i = 0; fits && i < op->result_count; i++)
        fits = value_type(printer->module, op->first_result + i) == source->element;
    return fits;
}

static const struct directive element_types = {
    .takes = "type types",
    .parse = parse_element_types,
    .print = print_nothing,
    .fits = element_types_fit,
};

/* A print of a newline alone */

static bool parse_nothing(struct op_parser *parser, struct op_draft *draft,
                          const struct directive_call *call)
{
    (void)parser, (void)draft, (void)call;
    return true;
}

/* Its default is written out, or the results of the next op would be taken for its operand. */
static void print_lone_newline(struct op_printer *printer, const inf_op *op,
                               const struct directive_call *call)
{
    const struct member *member = definition_member(call->definition, span_of("punctuation"));
    if (!op->operand_count && !op_attribute(op, "stringLiteral") &&
        op_property(op, member) == member->fallback)
        write_string(printer->printer.out, " punctuation <newline>");
}

static const struct directive lone_newline = {
    .takes = "attribute:punctuation",
    .parse = parse_nothing,
    .print = print_lone_newline,
};

/* Products */

/* factors ::= use `,` use (`,` use)? dictionary? `:` type `,` type */
static bool parse_factors(struct op_parser *op_parser, struct op_draft *draft)
{
    struct parser *parser = &op_parser->parser;
    struct draft_part *lhs = draft_part(draft, "lhs"), *rhs = draft_part(draft, "rhs");
    const inf_type *left, *right;
    return parse_use_into(op_parser, lhs) && expect_char(parser, ',') &&
           parse_use_into(op_parser, rhs) &&
           (!accept_char(parser, ',') || parse_use_into(op_parser, draft_part(draft, "acc"))) &&
           parse_attribute_dictionary(op_parser, draft, false) && expect_char(parser, ':') &&
           (left = parse_type(parser)) && SCRATCH_PUSH(parser, &lhs->types, left) &&
           expect_char(parser, ',') && (right = parse_type(parser)) &&
           SCRATCH_PUSH(parser, &rhs->types, right);
}

static void print_factors(struct op_printer *printer, const inf_op *op, uint64_t elided)
{
    write_char(printer->printer.out, ' ');
    print_values(printer, op->operands, op->operand_count);
    print_attribute_dictionary(printer, op, elided, false);
    write_string(printer->printer.out, " : ");
    print_value_types(printer, op->operands, 2);
}

/* It is the type of the accumulator too. */
static bool set_product_type(struct parser *parser, struct op_draft *draft, const inf_type *type)
{
    struct draft_part *accumulator = draft_part(draft, "acc");
    return type && SCRATCH_PUSH(parser, &draft_part(draft, "result")->types, type) &&
           (!accumulator->uses.count || SCRATCH_PUSH(parser, &accumulator->types, type));
}

static bool accumulator_fits(struct op_printer *printer, const inf_op *op,
                             const struct directive_call *call)
{
    (void)call;
    return op->operand_count == 2 || results_have_types_of(printer->module, op, &op->operands[2]);
}

static bool has_lanes(const inf_type *type)
{
    return type->kind == TYPE_VECTOR && type->rank > 0;
}

static const inf_type *outer_product_type(inf_context *ctx, const inf_type *lhs,
                                          const inf_type *rhs)
{
    inf_size sizes[2] = {lhs->sizes[0]};
    inf_type product = {TYPE_VECTOR, .rank = 1, .sizes = sizes, .element = lhs->element,
                        .scalable = lhs->scalable & 1};
    if (has_lanes(rhs)) {
        sizes[product.rank++] = rhs->sizes[0];
        product.scalable |= (rhs->scalable & 1) << 1;
    }
    return type_get(ctx, &product);
}

static bool parse_outer_product(struct op_parser *op_parser, struct op_draft *draft,
                                const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    (void)call;
    if (!parse_factors(op_parser, draft))
        return false;
    const inf_type *lhs = draft_part(draft, "lhs")->types.items[0];
    const inf_type *rhs = draft_part(draft, "rhs")->types.items[0];
    if (!has_lanes(lhs))
        return parse_error(parser, draft->start, E_INVALID_TYPE,
                           "expected a vector with one dimension, found %s",
                           type_text(parser->context, lhs));
    return set_product_type(parser, draft, outer_product_type(parser->context, lhs, rhs));
}

static void print_outer_product(struct op_printer *printer, const inf_op *op,
                                const struct directive_call *call)
{
    (void)call;
    print_factors(printer, op, 0);
}

/* The verifier leaves open which of the result's dimensions are scalable. */
static bool outer_product_fits(struct op_printer *printer, const inf_op *op,
                               const struct directive_call *call)
{
    const inf_module *module = printer->module;
    const inf_type *lhs = value_type(module, op->operands[0]);
    return has_lanes(lhs) && accumulator_fits(printer, op, call) &&
           value_type(module, op->first_result) ==
               outer_product_type(module->context, lhs, value_type(module, op->operands[1]));
}

#define PRODUCT_MEMBERS "operand:lhs operand:rhs operands:acc"

static const struct directive outer_product = {
    .takes = PRODUCT_MEMBERS,
    .parse = parse_outer_product,
    .print = print_outer_product,
    .fits = outer_product_fits,
};

/* contract ::= traits factors (`,` types)? `into` type
 * The further types mean nothing, but MLIR accepts them. */
static bool parse_contract(struct op_parser *op_parser, struct op_draft *draft,
                           const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    struct type_list ignored = {0};
    (void)call;
    return parse_loop_traits(parser, draft) && parse_factors(op_parser, draft) &&
           (!accept_char(parser, ',') || parse_type_list(parser, &ignored)) &&
           expect_literal(parser, "into") && set_product_type(parser, draft, parse_type(parser));
}

static void print_contract(struct op_printer *printer, const inf_op *op,
                           const struct directive_call *call)
{
    struct writer *out = printer->printer.out;
    (void)call;
    write_string(out, " {indexing_maps = ");
    print_attribute(&printer->printer, op_attribute(op, "indexing_maps"));
    write_string(out, ", ");
    print_iterators(out, op);
    write_string(out, ", kind = ");
    print_attribute(&printer->printer, op_attribute(op, "kind"));
    write_char(out, '}');
    print_factors(printer, op, UINT64_MAX);
    write_string(out, " into ");
    print_type(&printer->printer, value_type(printer->module, op->first_result));
}

static const struct directive contract = {
    .takes = PRODUCT_MEMBERS " attribute:indexing_maps attribute:iterator_types attribute:kind",
    .parse = parse_contract,
    .print = print_contract,
    .fits = accumulator_fits,
};

/* Masks */

/* A body that is just the masked op yields that op's results. */
static bool yield_results(struct op_parser *parser, struct op_draft *draft, inf_block *block)
{
    const inf_op *masked = block ? block->first : NULL;
    const struct name *yield = draft->definition->terminator;
    if (!masked || masked->next || masked->kind->name == yield)
        return true;
    inf_value *results = ARENA_ARRAY(&parser->parser.scratch, inf_value, masked->result_count);
    for (uint32_t i = 0; results && i < masked->result_count; i++)
        results[i] = masked->first_result + i;
    return results && imply_op(parser, draft, block, name_span(yield), results,
                               masked->result_count, NULL, 0, NULL);
}

/* mask ::= use (`,` use)? region dictionary? `:` type (`->` types)? */
static bool parse_mask(struct op_parser *op_parser, struct op_draft *draft,
                       const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    struct draft_part *mask = draft_part(draft, "mask"), *fallback = draft_part(draft, "fallback");
    struct draft_part *body = draft_part(draft, "body"), *outputs = draft_part(draft, "outputs");
    const inf_type *type;
    (void)call;
    if (!parse_use_into(op_parser, mask) ||
        (accept_char(parser, ',') && !parse_use_into(op_parser, fallback)) ||
        !parse_region(op_parser, draft, body, NULL) ||
        !yield_results(op_parser, draft, body->regions.items[0]->first) ||
        !parse_attribute_dictionary(op_parser, draft, false) || !expect_char(parser, ':') ||
        !(type = parse_type(parser)) || !SCRATCH_PUSH(parser, &mask->types, type) ||
        !parse_optional_arrow_types(op_parser, outputs))
        return false;
    if (!fallback->uses.count)
        return true;
    if (!outputs->types.count)
        return parse_error(parser, draft->start, E_INVALID_OP,
                           "a mask with a pass-through value needs a result");
    return SCRATCH_PUSH(parser, &fallback->types, outputs->types.items[0]);
}

static void print_mask(struct op_printer *printer, const inf_op *op,
                       const struct directive_call *call)
{
    struct writer *out = printer->printer.out;
    (void)call;
    write_char(out, ' ');
    print_values(printer, op->operands, op->operand_count);
    write_string(out, " { ");
    print_op_without_results(printer, op_regions(op)->first->first);
    write_string(out, " }");
    print_attribute_dictionary(printer, op, 0, false);
    write_string(out, " : ");
    print_value_types(printer, op->operands, 1);
    print_optional_arrow_types(printer, op);
}

static bool mask_fits(struct op_printer *printer, const inf_op *op,
                      const struct directive_call *call)
{
    const inf_module *module = printer->module;
    const inf_block *body = op_regions(op)->first;
    (void)call;
    return (body->first == body->last || !body->last->attributes) &&
           (op->operand_count == 1 ||
            (op->result_count &&
             value_type(module, op->operands[1]) == value_type(module, op->first_result)));
}

static const struct directive mask = {
    .takes = "operand:mask operands:fallback region:body",
    .parse = parse_mask,
    .print = print_mask,
    .fits = mask_fits,
};

static const inf_term *mask_of_transfer(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_type *data = inf_term_type(arguments[0]);
    const inf_attr *map = inf_term_attr(arguments[1]);
    const inf_type *type =
        data && map ? transfer_mask_type(inf_rule_context(rule), data, map) : NULL;
    return type ? inf_rule_type(rule, type) : inf_rule_none(rule);
}

const struct builtin vector_builtins[] = {
    {"transfer_mask_type", .function = mask_of_transfer},
    {"ElementTypes", .directive = &element_types},
    {"LoneNewline", .directive = &lone_newline},
    {"OuterProduct", .directive = &outer_product},
    {"Contract", .directive = &contract},
    {"Mask", .directive = &mask},
    {"TransferRead", .directive = &transfer_read_directive},
    {"TransferWrite", .directive = &transfer_write_directive},
    {0},
};
