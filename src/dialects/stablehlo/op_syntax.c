/* op_syntax.c - the whole syntax of constants, reductions and loops. */
#include "dialects/prelude/loops.h"
#include "dialects/stablehlo/syntax.h"

static bool parse_signature(struct parser *parser, struct op_draft *draft)
{
    if (!expect_char(parser, ':'))
        return false;
    const char *at = parser->cursor;
    return assign_signature(parser, draft, parse_type(parser), at);
}

/* Constants */

/* typed-constant ::= `(` `)` (`<` dictionary `>`)? dictionary? `:` function-type */
static bool parse_typed_constant(struct op_parser *op_parser, struct op_draft *draft)
{
    struct parser *parser = &op_parser->parser;
    if (!expect_char(parser, ')'))
        return false;
    if (accept_char(parser, '<') &&
        (!parse_attribute_dictionary(op_parser, draft, false) || !expect_char(parser, '>')))
        return false;
    return parse_attribute_dictionary(op_parser, draft, false) && parse_signature(parser, draft);
}

/* constant ::= dictionary? elements | typed-constant */
static bool parse_constant(struct op_parser *op_parser, struct op_draft *draft,
                           const struct directive_call *call)
{
    (void)call;
    struct parser *parser = &op_parser->parser;
    if (accept_char(parser, '('))
        return parse_typed_constant(op_parser, draft);
    if (!parse_attribute_dictionary(op_parser, draft, false))
        return false;
    const char *at = parser->cursor;
    const inf_attr *value = draft_part(draft, "value")->attribute = parse_attribute(parser);
    if (value && !(value->type && type_is_shaped(value->type)))
        return parse_error(parser, at, E_INVALID_ATTRIBUTE, "expected elements, found %s",
                           attr_text(parser->context, value));
    return value && SCRATCH_PUSH(parser, &draft_part(draft, "result")->types, value->type);
}

static void print_constant(struct op_printer *printer, const inf_op *op,
                           const struct directive_call *call)
{
    (void)call;
    struct writer *out = printer->printer.out;
    const inf_attr *value = op_attribute(op, "value");
    bool is_typed = value->type != value_type(printer->module, op->first_result) ||
                    !type_is_shaped(value->type);
    if (is_typed) {
        write_string(out, "() <{value = ");
        print_attribute(&printer->printer, value);
        write_string(out, "}>");
    }
    print_attribute_dictionary(printer, op, op_attribute_bit(op, "value"), false);
    write_string(out, is_typed ? " : " : " ");
    if (is_typed)
        print_op_type(printer, op);
    else
        print_attribute(&printer->printer, value);
}

const struct directive stablehlo_constant = {
    .takes = "attribute:value", .parse = parse_constant, .print = print_constant};

/* Reductions */

/* Whether it names a commutative op of the reduction's own dialect. */
static bool is_commutative(const struct definition *reduction, struct span name)
{
    static const char *const mnemonics[] = {".add",     ".multiply", ".and", ".maximum",
                                            ".minimum", ".or",       ".xor"};
    struct span dialect = dialect_prefix(name);
    if (!span_equals(dialect, name_span(reduction->dialect->name)))
        return false;
    for (size_t i = 0; i < COUNT_OF(mnemonics); i++)
        if (span_is(span_between(name.start + dialect.length, name.start + name.length),
                    mnemonics[i]))
            return true;
    return false;
}

/* The type of a tensor that holds one element of `type`. */
static const inf_type *scalar_of(inf_context *ctx, const inf_type *type)
{
    return type_tensor(ctx, 0, NULL, type_element_or_self(type));
}

/* seeded ::= `(` use `init` `:` use `)` */
static bool parse_seeded(struct op_parser *op_parser, struct op_draft *draft)
{
    struct parser *parser = &op_parser->parser;
    return expect_char(parser, '(') && parse_use_into(op_parser, draft_part(draft, "inputs")) &&
           expect_literal(parser, "init") && expect_char(parser, ':') &&
           parse_use_into(op_parser, draft_part(draft, "seeds")) && expect_char(parser, ')');
}

/* across ::= `across` `dimensions` `=` integers dictionary? `:` function-type */
static bool parse_across(struct op_parser *op_parser, struct op_draft *draft)
{
    struct parser *parser = &op_parser->parser;
    struct integer_list dimensions = {0};
    const struct member *member = definition_member(draft->definition, span_of("dimensions"));
    return expect_literal(parser, "across") && expect_literal(parser, "dimensions") &&
           expect_char(parser, '=') && parse_integers(parser, &dimensions) &&
           (draft_part(draft, "dimensions")->attribute =
                list_attribute(parser->context, member, 64, &dimensions)) &&
           parse_attribute_dictionary(op_parser, draft, false) && parse_signature(parser, draft);
}

/* The region that `applies NAME` stands for. */
static bool imply_reducer(struct op_parser *parser, struct op_draft *draft, struct span name)
{
    const inf_type *scalar =
        scalar_of(parser->parser.context, draft_part(draft, "inputs")->types.items[0]);
    const inf_type *types[] = {scalar, scalar};
    inf_block *block =
        scalar ? imply_region(parser, draft, draft_part(draft, "body"), types, 2) : NULL;
    const inf_op *step =
        block ? imply_op(parser, draft, block, name, block->arguments, 2, types, 1, NULL) : NULL;
    return step && imply_op(parser, draft, block, name_span(draft->definition->terminator),
                            &step->first_result, 1, NULL, 0, NULL);
}

/* Each pair has an accumulator and a new element; the block takes all the accumulators first.
 *
 * reducer ::= `reducer` (`(` argument `,` argument `)`)* region */
static bool parse_reducer(struct op_parser *op_parser, struct op_draft *draft)
{
    struct parser *parser = &op_parser->parser;
    struct argument_list arguments = {0}, elements = {0};
    if (!expect_literal(parser, "reducer"))
        return false;
    while (accept_char(parser, '(')) {
        struct argument total = {0}, element = {0};
        if (!parse_argument(op_parser, true, false, &total) || !expect_char(parser, ',') ||
            !parse_argument(op_parser, true, false, &element) || !expect_char(parser, ')') ||
            !SCRATCH_PUSH(parser, &arguments, total) || !SCRATCH_PUSH(parser, &elements, element))
            return false;
    }
    for (uint32_t i = 0; i < elements.count; i++)
        if (!SCRATCH_PUSH(parser, &arguments, elements.items[i]))
            return false;
    return parse_region(op_parser, draft, draft_part(draft, "body"), &arguments);
}

/* reduce ::= seeded (`,` seeded)* (`applies` op-name across | across reducer) */
static bool parse_reduce(struct op_parser *op_parser, struct op_draft *draft,
                         const struct directive_call *call)
{
    (void)call;
    struct parser *parser = &op_parser->parser;
    do {
        if (!parse_seeded(op_parser, draft))
            return false;
    } while (accept_char(parser, ','));
    if (!accept_literal(parser, "applies"))
        return parse_across(op_parser, draft) && parse_reducer(op_parser, draft);
    struct span name = peek_identifier(parser);
    if (!is_commutative(draft->definition, name))
        return parse_expected(parser, "a commutative op of the same dialect, such as its 'add'");
    parser_advance(parser, name.start + name.length);
    return parse_across(op_parser, draft) && imply_reducer(op_parser, draft, name);
}

/* The op that `applies` can stand for, or NULL. */
static const inf_op *applied_op(struct op_printer *printer, const inf_op *op)
{
    const inf_module *module = printer->module;
    const inf_block *block = op_regions(op)->first;
    const inf_op *step = block->first, *end = block->last;
    if (op->operand_count != 2 || step->next != end || step->attributes || end->attributes ||
        !is_commutative(op_definition(op), name_span(step->kind->name)) ||
        end->operands[0] != step->first_result)
        return NULL;
    const inf_type *scalar = scalar_of(module->context, value_type(module, op->operands[0]));
    for (uint32_t i = 0; i < 2; i++)
        if (step->operands[i] != block->arguments[i] ||
            value_type(module, step->operands[i]) != scalar)
            return NULL;
    return value_type(module, step->first_result) == scalar ? step : NULL;
}

static void print_reducer(struct op_printer *printer, const inf_region *body)
{
    struct writer *out = printer->printer.out;
    uint32_t count = body->first->argument_count / 2;
    print_newline(printer);
    write_string(out, " reducer");
    for (uint32_t i = 0; i < count; i++) {
        write_char(out, '(');
        print_argument(printer, body->first->arguments[i], true, NULL);
        write_string(out, ", ");
        print_argument(printer, body->first->arguments[count + i], true, NULL);
        write_string(out, ") ");
    }
    write_char(out, ' ');
    print_region(printer, body, false);
}

static void print_reduce(struct op_printer *printer, const inf_op *op,
                         const struct directive_call *call)
{
    (void)call;
    struct writer *out = printer->printer.out;
    uint32_t count = op->operand_count / 2;
    for (uint32_t i = 0; i < count; i++) {
        write_string(out, i ? ", (" : "(");
        print_value(printer, op->operands[i]);
        write_string(out, " init: ");
        print_value(printer, op->operands[count + i]);
        write_char(out, ')');
    }
    const inf_op *applied = applied_op(printer, op);
    if (applied) {
        write_string(out, " applies ");
        write_span(out, name_span(applied->kind->name));
    }
    write_string(out, " across dimensions = ");
    print_integers(out, op_attribute(op, "dimensions"));
    print_attribute_dictionary(printer, op, op_attribute_bit(op, "dimensions"), false);
    write_string(out, " : ");
    print_op_type(printer, op);
    if (!applied)
        print_reducer(printer, op_regions(op));
}

static bool reduce_fits(struct op_printer *printer, const inf_op *op,
                        const struct directive_call *call)
{
    (void)printer;
    (void)call;
    return is_plain_list(op_attribute(op, "dimensions"));
}

const struct directive stablehlo_reduce = {.takes = "attribute:dimensions region:body",
                                           .parse = parse_reduce,
                                           .print = print_reduce,
                                           .fits = reduce_fits};

/* Loops */

/* while ::= assignments (`:` type-list)? (`attributes` dictionary)? `cond` region `do` region */
static bool parse_while(struct op_parser *op_parser, struct op_draft *draft,
                        const struct directive_call *call)
{
    (void)call;
    struct parser *parser = &op_parser->parser;
    struct draft_part *inputs = draft_part(draft, "inputs"),
                      *outputs = draft_part(draft, "outputs");
    struct argument_list arguments = {0};
    if (!parse_assignments(op_parser, &arguments, &inputs->uses) ||
        (arguments.count &&
         (!expect_char(parser, ':') || !parse_type_list(parser, &outputs->types))) ||
        !type_assignments(parser, draft->start, inputs, outputs->types, &arguments))
        return false;
    outputs->has_types = true;
    return parse_attribute_dictionary(op_parser, draft, true) && expect_literal(parser, "cond") &&
           parse_region(op_parser, draft, draft_part(draft, "cond"), &arguments) &&
           expect_literal(parser, "do") &&
           parse_region(op_parser, draft, draft_part(draft, "body"), &arguments);
}

static void print_while(struct op_printer *printer, const inf_op *op,
                        const struct directive_call *call)
{
    (void)call;
    struct writer *out = printer->printer.out;
    const inf_region *cond = &op_regions(op)[0], *body = &op_regions(op)[1];
    share_argument_names(printer, body->first, cond->first->arguments);
    print_assignments(printer, cond->first->arguments, op->operands, op->operand_count);
    write_string(out, op->operand_count ? " : " : "");
    print_value_types(printer, op->operands, op->operand_count);
    print_attribute_dictionary(printer, op, 0, true);
    print_newline(printer);
    write_string(out, "cond ");
    print_region(printer, cond, false);
    write_string(out, " do ");
    print_region(printer, body, false);
}

/* One list of types stands for the operands, the results and the arguments of both regions. */
static bool while_fits(struct op_printer *printer, const inf_op *op,
                       const struct directive_call *call)
{
    (void)call;
    return carries_same_types(printer->module, op, op_regions(op)[0].first->arguments) &&
           carries_same_types(printer->module, op, op_regions(op)[1].first->arguments);
}

const struct directive stablehlo_while = {.takes = "region:cond region:body",
                                          .parse = parse_while,
                                          .print = print_while,
                                          .fits = while_fits};
