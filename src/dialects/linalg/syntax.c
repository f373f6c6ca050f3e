/* syntax.c - the syntax of structured ops that have no signature, and what all share. */
#include "dialects/linalg/syntax.h"

#include "dialects/prelude/iterators.h"

/* Operands */

/* typed-uses ::= `(` uses `:` types `)` */
static bool parse_operand_group(struct op_parser *op_parser, struct op_draft *draft,
                                const char *keyword)
{
    struct parser *parser = &op_parser->parser;
    struct draft_part *part = draft_part(draft, keyword);
    part->has_types = true;
    return !accept_literal(parser, keyword) ||
           (expect_char(parser, '(') && parse_uses(op_parser, &part->uses) &&
            expect_char(parser, ':') && parse_type_list(parser, &part->types) &&
            expect_char(parser, ')'));
}

bool parse_structured_operands(struct op_parser *op_parser, struct op_draft *draft)
{
    struct parser *parser = &op_parser->parser;
    if (accept_char(parser, '<') &&
        !(parse_attribute_dictionary(op_parser, draft, false) && expect_char(parser, '>')))
        return false;
    return parse_attribute_dictionary(op_parser, draft, false) &&
           parse_operand_group(op_parser, draft, "ins") &&
           parse_operand_group(op_parser, draft, "outs");
}

static void print_operand_group(struct op_printer *printer, const char *opening,
                                const inf_value *values, uint32_t count)
{
    if (!count)
        return;
    write_string(printer->printer.out, opening);
    print_values(printer, values, count);
    write_string(printer->printer.out, " : ");
    print_value_types(printer, values, count);
    write_char(printer->printer.out, ')');
}

void print_structured_operands(struct op_printer *printer, const inf_op *op)
{
    uint32_t inputs = op_named_slice(op, "ins").count;
    print_operand_group(printer, " ins(", op->operands, inputs);
    print_operand_group(printer, " outs(", op->operands + inputs, op->operand_count - inputs);
}

static const inf_type *item_type(const inf_type *operand)
{
    return operand->kind == TYPE_TENSOR || operand->kind == TYPE_MEMREF ? operand->element
                                                                        : operand;
}

bool list_item_types(struct op_parser *parser, struct op_draft *draft, struct type_list *types)
{
    const struct draft_part *parts[] = {draft_part(draft, "ins"), draft_part(draft, "outs")};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        for (uint32_t j = 0; j < parts[i]->types.count; j++)
            if (!SCRATCH_PUSH(&parser->parser, types, item_type(parts[i]->types.items[j])))
                return false;
    return true;
}

bool body_takes_items(const inf_module *module, const inf_op *op)
{
    const inf_value *arguments = op_regions(op)->first->arguments;
    for (uint32_t i = 0; i < op->operand_count; i++)
        if (value_type(module, arguments[i]) != item_type(value_type(module, op->operands[i])))
            return false;
    return true;
}

/* The generic op */

/* generic ::= traits operands (`attrs` `=` dictionary)? region (`->` types)? */
static bool parse_generic(struct op_parser *op_parser, struct op_draft *draft,
                          const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    (void)call;
    if (!parse_loop_traits(parser, draft) || !parse_structured_operands(op_parser, draft))
        return false;
    if (accept_literal(parser, "attrs") &&
        !(expect_char(parser, '=') && parse_attribute_dictionary(op_parser, draft, false)))
        return false;
    return parse_region(op_parser, draft, draft_part(draft, "body"), NULL) &&
           parse_optional_arrow_types(op_parser, draft_part(draft, "results"));
}

static void print_entry(struct printer *printer, const char *before, const inf_attr *value,
                        const char *after)
{
    if (!value)
        return;
    write_string(printer->out, before);
    print_attribute(printer, value);
    write_string(printer->out, after);
}

static void print_generic(struct op_printer *op_printer, const inf_op *op,
                          const struct directive_call *call)
{
    struct printer *printer = &op_printer->printer;
    (void)call;
    write_string(printer->out, " {");
    print_entry(printer, "doc = ", op_attribute(op, "doc"), ", ");
    print_entry(printer, "indexing_maps = ", op_attribute(op, "indexing_maps"), ", ");
    print_iterators(printer->out, op);
    print_entry(printer, ", library_call = ", op_attribute(op, "library_call"), "");
    write_char(printer->out, '}');
    print_structured_operands(op_printer, op);
    print_entry(printer, " attrs = ", op->attributes, "");
    write_char(printer->out, ' ');
    print_region(op_printer, op_regions(op), true);
    print_optional_arrow_types(op_printer, op);
}

/* With no operands before it, the body would be read as a dictionary. */
static bool generic_fits(struct op_printer *printer, const inf_op *op,
                         const struct directive_call *call)
{
    (void)call;
    (void)printer;
    return op->operand_count;
}

const struct directive generic_directive = {
    .takes = STRUCTURED_MEMBERS " attribute:iterator_types attribute:indexing_maps",
    .parse = parse_generic,
    .print = print_generic,
    .fits = generic_fits,
};

/* Ops whose results are implied */

/* NULL if the directive names none. */
static const struct member *list_member(const struct directive_call *call)
{
    return call->count ? definition_member(call->definition, call->arguments[0].text) : NULL;
}

/* head ::= operands (name `=` `[` integers `]`)? dictionary? */
static bool parse_head(struct op_parser *op_parser, struct op_draft *draft,
                       const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    const struct member *list = list_member(call);
    const struct draft_part *outs = draft_part(draft, "outs");
    struct draft_part *results = draft_part(draft, "results");
    if (!parse_structured_operands(op_parser, draft))
        return false;
    results->has_types = true;
    for (uint32_t i = 0; i < outs->types.count; i++)
        if (outs->types.items[i]->kind == TYPE_TENSOR &&
            !SCRATCH_PUSH(parser, &results->types, outs->types.items[i]))
            return false;
    if (list &&
        !(expect_literal(parser, list->name->text) && expect_char(parser, '=') &&
          (draft_part(draft, list->name->text)->attribute = parse_member_attribute(parser, list))))
        return false;
    return parse_attribute_dictionary(op_parser, draft, false);
}

static void print_head(struct op_printer *printer, const inf_op *op,
                       const struct directive_call *call)
{
    const struct member *list = list_member(call);
    print_structured_operands(printer, op);
    if (list) {
        write_format(printer->printer.out, " %s = ", list->name->text);
        print_member_attribute(&printer->printer, list, op_property(op, list));
    }
    print_attribute_dictionary(printer, op, list ? UINT64_C(1) << list->position : 0, false);
}

/* Whether the results have the types of the destinations that are tensors. */
static bool head_fits(struct op_printer *printer, const inf_op *op,
                      const struct directive_call *call)
{
    (void)call;
    uint32_t results = 0;
    for (uint32_t i = op_named_slice(op, "outs").first; i < op->operand_count; i++) {
        const inf_type *type = value_type(printer->module, op->operands[i]);
        if (type->kind == TYPE_TENSOR &&
            (results == op->result_count ||
             value_type(printer->module, op->first_result + results++) != type))
            return false;
    }
    return results == op->result_count;
}

/* A body with no ops yet. */
static inf_block *imply_body(struct op_parser *parser, struct op_draft *draft)
{
    struct type_list types = {0};
    if (!list_item_types(parser, draft, &types))
        return NULL;
    if (types.count)
        return imply_region(parser, draft, draft_part(draft, "body"), types.items, types.count);
    parse_error(&parser->parser, draft->start, E_STRUCTURE, "'%s' needs operands",
                draft->definition->op.name->text);
    return NULL;
}

static bool imply_yield(struct op_parser *parser, struct op_draft *draft, inf_block *body,
                        inf_value value)
{
    return imply_op(parser, draft, body, span_of("linalg.yield"), &value, 1, NULL, 0, NULL);
}

static bool parse_moving(struct op_parser *parser, struct op_draft *draft,
                         const struct directive_call *call)
{
    inf_block *body = parse_head(parser, draft, call) ? imply_body(parser, draft) : NULL;
    return body && imply_yield(parser, draft, body, body->arguments[0]);
}

static bool moving_fits(struct op_printer *printer, const inf_op *op,
                        const struct directive_call *call)
{
    const inf_block *body = op_regions(op)->first;
    return body->first == body->last && !body->last->attributes &&
           body->last->operands[0] == body->arguments[0] && body_takes_items(printer->module, op) &&
           head_fits(printer, op, call);
}

const struct directive moving_directive = {
    .takes = STRUCTURED_MEMBERS " string",
    .parse = parse_moving,
    .print = print_head,
    .fits = moving_fits,
};

/* A reduction's op takes the accumulator and then the inputs; a map's only the inputs. */
static bool imply_application(struct op_parser *parser, struct op_draft *draft, struct span name,
                              const inf_attr *attributes, bool is_reduction)
{
    inf_block *body = imply_body(parser, draft);
    inf_value *operands =
        body ? ARENA_ARRAY(&parser->parser.scratch, inf_value, body->argument_count) : NULL;
    if (!operands)
        return false;
    uint32_t inputs = body->argument_count - 1;
    const inf_type *type = value_type(parser->module, body->arguments[inputs]);
    operands[0] = body->arguments[inputs];
    memcpy(operands + is_reduction, body->arguments, inputs * sizeof *operands);
    const inf_op *op =
        imply_op(parser, draft, body, name, operands, inputs + is_reduction, &type, 1, attributes);
    return op && imply_yield(parser, draft, body, op->first_result);
}

/* applying ::= `{` op-name dictionary? `}` head | head block-arguments region */
static bool parse_applying(struct op_parser *op_parser, struct op_draft *draft,
                           const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    struct argument_list arguments = {0};
    if (!accept_char(parser, '{'))
        return parse_head(op_parser, draft, call) && parse_block_arguments(op_parser, &arguments) &&
               parse_region(op_parser, draft, draft_part(draft, "body"), &arguments);
    struct span name;
    const inf_attr *attributes = NULL;
    if (!accept_identifier(parser, &name))
        return parse_expected(parser, "the name of an op");
    if (at_char(parser, '{') && !(attributes = parse_dictionary(parser)))
        return false;
    return expect_char(parser, '}') && parse_head(op_parser, draft, call) &&
           imply_application(op_parser, draft, name, attributes, call->count);
}

/* The short form is kept where it was written, unless the op has segment sizes, which it hides. */
static bool is_short(const inf_module *module, const inf_op *op)
{
    const inf_block *body = op_regions(op)->first;
    return body->first->implied && body->first->next == body->last && body->last->implied &&
           !op_has(body->first, OP_OPERAND_SEGMENTS | OP_RESULT_SEGMENTS) &&
           body_takes_items(module, op);
}

static void print_applying(struct op_printer *printer, const inf_op *op,
                           const struct directive_call *call)
{
    struct writer *out = printer->printer.out;
    const inf_block *body = op_regions(op)->first;
    if (is_short(printer->module, op)) {
        write_format(out, " { %s", body->first->kind->name->text);
        print_attribute_dictionary(printer, body->first, 0, false);
        write_string(out, " }");
        print_head(printer, op, call);
        return;
    }
    print_head(printer, op, call);
    write_char(out, ' ');
    print_block_arguments(printer, body);
    write_char(out, ' ');
    print_region(printer, op_regions(op), false);
}

const struct directive applying_directive = {
    .takes = STRUCTURED_MEMBERS " string?",
    .parse = parse_applying,
    .print = print_applying,
    .fits = head_fits,
};
