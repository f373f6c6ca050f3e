/* torch.c - the syntax of a binding's map and of the initial values of global slots, and the ranks
 * that the ONNX importer has made up. */
#include "dialects/builtins.h"
#include "dialects/prelude/directives.h"
#include "interpreter/partial_type.h"
#include "interpreter/run.h"

/* An affine map, which is printed in full and never through an alias. */

static bool parse_inline_map(struct op_parser *parser, struct op_draft *draft,
                             const struct directive_call *call)
{
    struct draft_part *part = call_part(draft, call, 0);
    part->attribute = parse_member_attribute(&parser->parser, call->arguments[0].member);
    return part->attribute;
}

static void print_inline_map(struct op_printer *printer, const inf_op *op,
                             const struct directive_call *call)
{
    write_string(printer->printer.out, "affine_map<");
    print_affine_body(&printer->printer, call_attribute(op, call, 0));
    write_char(printer->printer.out, '>');
}

static bool is_inline_map(struct op_printer *printer, const inf_op *op,
                          const struct directive_call *call, struct named_attr entry)
{
    (void)printer;
    (void)op;
    return entry.name == call->arguments[0].member->name;
}

static const struct directive inline_map_syntax = {
    .takes = "attribute",
    .parse = parse_inline_map,
    .print = print_inline_map,
    .spells_out = is_inline_map,
};

enum { SLOT_NAMES, SLOT_VALUES, SLOT_TYPES };

/* slots ::= `[` (symbol `(` use `:` type `)`)* `]` */
static bool parse_slots(struct op_parser *op_parser, struct op_draft *draft,
                        const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    struct draft_part *types = call_part(draft, call, SLOT_TYPES);
    struct attribute_list names = {0};
    if (!expect_char(parser, '['))
        return false;
    types->has_types = true;
    while (at_char(parser, '@')) {
        const inf_attr *name = parse_attribute(parser);
        if (!name || !SCRATCH_PUSH(parser, &names, name) || !expect_char(parser, '(') ||
            !parse_use_into(op_parser, call_part(draft, call, SLOT_VALUES)) ||
            !expect_char(parser, ':'))
            return false;
        const inf_type *type = parse_type(parser);
        if (!type || !SCRATCH_PUSH(parser, &types->types, type) || !expect_char(parser, ')'))
            return false;
    }
    return expect_char(parser, ']') && (call_part(draft, call, SLOT_NAMES)->attribute =
                                            attr_array(parser->context, names.items, names.count));
}

static void print_slots(struct op_printer *printer, const inf_op *op,
                        const struct directive_call *call)
{
    struct writer *out = printer->printer.out;
    const inf_attr *names = call_attribute(op, call, SLOT_NAMES);
    write_char(out, '[');
    for (uint32_t i = 0; i < op->operand_count; i++) {
        print_newline(printer);
        write_string(out, "  ");
        print_symbol_name(out, names->items[i]->name);
        write_char(out, '(');
        print_value(printer, op->operands[i]);
        write_string(out, " : ");
        print_value_types(printer, &op->operands[i], 1);
        write_char(out, ')');
    }
    print_newline(printer);
    write_char(out, ']');
}

static bool slots_fit(struct op_printer *printer, const inf_op *op,
                      const struct directive_call *call)
{
    (void)printer;
    return call_attribute(op, call, SLOT_NAMES)->count == op->operand_count;
}

static const struct directive slots_syntax = {
    .takes = "attribute operands types",
    .parse = parse_slots,
    .print = print_slots,
    .fits = slots_fit,
};

static const inf_term *doubts_rank_zero(inf_rule *rule, const inf_term *const *arguments)
{
    struct partial_type *result = partial_of(rule, arguments[0]);
    if (!result)
        return NULL;
    bool is_doubted = rule->dataflow && result->rank == 0 && type_is_ranked(result->written) &&
                      result->written->rank == 0;
    return !is_doubted ||
                   partial_reopen(rule, result,
                                  type_with_shape(rule->context, result->written, UNRANKED, NULL))
               ? &true_term
               : NULL;
}

const struct builtin torch_builtins[] = {
    {"doubts_rank_zero", .function = doubts_rank_zero, .observes = true},
    {"InlineMap", .directive = &inline_map_syntax},
    {"Slots", .directive = &slots_syntax},
    {0},
};
