/* cf.c - the syntax of a switch. */
#include "dialects/builtins.h"
#include "dialects/prelude/directives.h"
#include "types/elements.h"

/* target ::= `:` successor (`(` uses `:` types `)`)? */
static bool parse_target(struct op_parser *op_parser, struct draft_part *successors,
                         struct draft_part *inputs)
{
    struct parser *parser = &op_parser->parser;
    if (!expect_char(parser, ':') || !parse_successor(op_parser, successors))
        return false;
    const char *at = parser->cursor;
    if (!accept_char(parser, '('))
        return true;
    if (!parse_uses(op_parser, &inputs->uses) || !expect_char(parser, ':') ||
        !parse_type_list(parser, &inputs->types) || !expect_char(parser, ')'))
        return false;
    return inputs->uses.count == inputs->types.count ||
           parse_error(parser, at, E_STRUCTURE, "a case needs one type for each operand");
}

static const inf_type *label_vector(inf_context *ctx, const inf_type *flag, inf_size count)
{
    return type_get(ctx,
                    &(inf_type){.kind = TYPE_VECTOR, .rank = 1, .sizes = &count, .element = flag});
}

/* cases ::= (`,` integer target)* */
static bool parse_cases(struct op_parser *op_parser, struct op_draft *draft, const inf_type *flag)
{
    struct parser *parser = &op_parser->parser;
    inf_context *ctx = parser->context;
    struct draft_part *inputs = draft_part(draft, "case_inputs");
    struct integer_list labels = {0}, lengths = {0};
    while (accept_char(parser, ',')) {
        uint32_t before = inputs->uses.count;
        if (!parse_integer_into(parser, &labels) ||
            !parse_target(op_parser, draft_part(draft, "cases"), inputs) ||
            !SCRATCH_PUSH(parser, &lengths, inputs->uses.count - before))
            return false;
    }
    if (labels.count) {
        const inf_type *type = label_vector(ctx, flag, labels.count);
        if (!type || !(draft_part(draft, "case_values")->attribute =
                           attr_dense_integers(ctx, type, labels.items, labels.count)))
            return false;
    }
    return set_integers(parser, draft_part(draft, "case_operand_segments"), 32, &lengths);
}

/* switch ::= use `:` integer-type `,` `[` `default` target cases `]` attr-dict */
static bool parse_switch(struct op_parser *op_parser, struct op_draft *draft,
                         const struct directive_call *call)
{
    (void)call;
    struct parser *parser = &op_parser->parser;
    struct draft_part *flag = draft_part(draft, "flag");
    if (!parse_use_into(op_parser, flag) || !expect_char(parser, ':'))
        return false;
    const char *at = parser->cursor;
    const inf_type *type = parse_type(parser);
    if (type && type->kind != TYPE_INTEGER)
        return parse_error(parser, at, E_INVALID_TYPE, "expected an integer type, found %s",
                           type_text(parser->context, type));
    return type && SCRATCH_PUSH(parser, &flag->types, type) && expect_char(parser, ',') &&
           expect_char(parser, '[') && expect_literal(parser, "default") &&
           parse_target(op_parser, draft_part(draft, "default"),
                        draft_part(draft, "default_inputs")) &&
           parse_cases(op_parser, draft, type) && expect_char(parser, ']') &&
           parse_attribute_dictionary(op_parser, draft, false);
}

static void print_target(struct op_printer *printer, const inf_block *block,
                         const inf_value *inputs, size_t count)
{
    struct writer *out = printer->printer.out;
    write_string(out, ": ");
    print_successor(printer, block);
    if (!count)
        return;
    write_char(out, '(');
    print_values(printer, inputs, count);
    write_string(out, " : ");
    print_value_types(printer, inputs, count);
    write_char(out, ')');
}

/* False if it does not fit in 64 bits. */
static bool read_label(inf_context *ctx, const inf_attr *labels, uint32_t index, int64_t *label)
{
    unsigned char room[8];
    const inf_attr *element = dense_element(ctx, labels, index);
    return element && scalar_to_integer(element->type, attr_scalar_bytes(element, room), label) &&
           (*label >= 0 || element->type->signedness != UNSIGNED);
}

static void print_switch(struct op_printer *printer, const inf_op *op,
                         const struct directive_call *call)
{
    (void)call;
    struct writer *out = printer->printer.out;
    const inf_attr *lengths = op_attribute(op, "case_operand_segments");
    const inf_value *inputs = op->operands + 1;
    write_char(out, ' ');
    print_value(printer, op->operands[0]);
    write_string(out, " : ");
    print_value_types(printer, op->operands, 1);
    write_string(out, ", [");
    for (uint32_t i = 0; i < op->successor_count; i++) {
        size_t count =
            i ? (size_t)dense_array_at(lengths, i - 1) : op_named_slice(op, "default_inputs").count;
        int64_t label;
        write_string(out, i ? "," : "");
        print_newline(printer);
        write_string(out, i ? "  " : "  default");
        if (i &&
            read_label(printer->printer.context, op_attribute(op, "case_values"), i - 1, &label))
            write_integer(out, label);
        print_target(printer, op_successors(op)[i], inputs, count);
        inputs += count;
    }
    print_newline(printer);
    write_char(out, ']');
    print_attribute_dictionary(
        printer, op,
        op_attribute_bit(op, "case_values") | op_attribute_bit(op, "case_operand_segments"), false);
}

static bool switch_fits(struct op_printer *printer, const inf_op *op,
                        const struct directive_call *call)
{
    (void)call;
    inf_context *ctx = printer->printer.context;
    const inf_type *flag = value_type(printer->module, op->operands[0]);
    const inf_attr *labels = op_attribute(op, "case_values");
    uint32_t count = op->successor_count - 1;
    if (flag->kind != TYPE_INTEGER ||
        (labels && (!count || labels->type != label_vector(ctx, flag, count))))
        return false;
    int64_t label;
    for (uint32_t i = 0; i < count; i++)
        if (!read_label(ctx, labels, i, &label))
            return false;
    return true;
}

static const struct directive switch_syntax = {
    .parse = parse_switch,
    .print = print_switch,
    .fits = switch_fits,
};

const struct builtin cf_builtins[] = {
    {"Switch", .directive = &switch_syntax},
    {0},
};
