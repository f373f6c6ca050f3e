/* onnx.c - the short forms in which onnx-mlir writes constants and arithmetic, and the floats that
 * small tensors hold. */
#include "dialects/builtins.h"
#include "dialects/prelude/directives.h"
#include "interpreter/contents.h"
#include "interpreter/holdings.h"
#include "interpreter/partial_type.h"
#include "interpreter/wrapping.h"
#include "op_syntax/directive.h"

/* constant ::= elements | attr-dict `:` type */
static bool parse_constant(struct op_parser *op_parser, struct op_draft *draft,
                           const struct directive_call *call)
{
    (void)call;
    struct parser *parser = &op_parser->parser;
    const char *at = parser->cursor;
    const inf_type *type = NULL;
    if (at_char(parser, '{')) {
        if (parse_attribute_dictionary(op_parser, draft, false) && expect_char(parser, ':'))
            type = parse_type(parser);
    } else {
        const inf_attr *value = parse_attribute(parser);
        if (value && !(value->type && type_is_shaped(value->type)))
            return parse_error(parser, at, E_INVALID_ATTRIBUTE, "expected elements, found %s",
                               attr_text(parser->context, value));
        if (value)
            draft_part(draft, value->kind == ATTR_SPARSE ? "sparse_value" : "value")->attribute =
                value;
        type = value ? value->type : NULL;
    }
    return type && SCRATCH_PUSH(parser, &draft_part(draft, "output")->types, type);
}

static uint32_t attribute_count(const inf_op *op)
{
    uint32_t count = dictionary_count(op->attributes);
    for (uint32_t i = 0; op->properties && i < op->properties->count; i++)
        count += op->properties->items[i] != NULL;
    return count;
}

static void print_constant(struct op_printer *printer, const inf_op *op,
                           const struct directive_call *call)
{
    (void)call;
    const inf_type *type = value_type(printer->module, op->first_result);
    const inf_attr *value = op_attribute(op, "value");
    if (value && value->kind != ATTR_SPARSE && value->type == type && attribute_count(op) == 1) {
        write_char(printer->printer.out, ' ');
        print_attribute(&printer->printer, value);
        return;
    }
    print_attribute_dictionary(printer, op, 0, false);
    write_string(printer->printer.out, " : ");
    print_type(&printer->printer, type);
}

static bool constant_fits(struct op_printer *printer, const inf_op *op,
                          const struct directive_call *call)
{
    (void)printer;
    (void)call;
    return attribute_count(op);
}

static const struct directive constant_value_syntax = {.takes = "attribute:value",
                                                       .parse = parse_constant,
                                                       .print = print_constant,
                                                       .fits = constant_fits};

enum { BINARY_TYPES = 3 }; /* two operands and a result */

/* types ::= type | function-type */
static bool parse_types(struct op_parser *op_parser, struct op_draft *draft,
                        const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    const char *at = parser->cursor;
    const inf_type *type = parse_type(parser);
    if (!type)
        return false;
    bool lists_all = type->kind == TYPE_FUNCTION;
    if (lists_all && (type->count != BINARY_TYPES || type->input_count != BINARY_TYPES - 1))
        return parse_error(parser, at, E_STRUCTURE, "expected 2 operand types and 1 result type");
    for (uint32_t i = 0; i < BINARY_TYPES; i++)
        if (!SCRATCH_PUSH(parser, &call_part(draft, call, i)->types,
                          lists_all ? type->members[i] : type))
            return false;
    return true;
}

static void print_types(struct op_printer *printer, const inf_op *op,
                        const struct directive_call *call)
{
    (void)call;
    const inf_type *type = value_type(printer->module, op->first_result);
    if (have_type(printer->module, op->operands, op->operand_count, type))
        print_type(&printer->printer, type);
    else
        print_op_type(printer, op);
}

static const struct directive one_or_all_types = {
    .takes = "type type type", .parse = parse_types, .print = print_types};

static bool is_ratio(const inf_term *term)
{
    return term->kind == TERM_LIST && term->count == 2 && term->items[0]->kind == TERM_SIZE &&
           term->items[1]->kind == TERM_SIZE;
}

/* See floats.inf. Where edges have met, a list may have items that are neither sort of real. */
static const inf_term *reals(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_term *no_items = inf_rule_list(rule, NULL, 0);
    if (arguments[0]->kind != TERM_VALUE || !rule->dataflow)
        return no_items;
    struct partial_type *partial = partial_of(rule, arguments[0]);
    if (!partial)
        return NULL;
    const struct holding *holding = partial->fact ? &partial->fact->holding : NULL;
    if (!holding || !type_is_shaped(partial->fact->type) ||
        (holding->kind != HOLDS_CONSTANT && holding->kind != HOLDS_LIST))
        return no_items;
    const inf_term *list =
        holding->kind == HOLDS_LIST ? held_list(rule, partial) : partial_contents(rule, partial);
    if (!list || list->kind != TERM_LIST)
        return list ? no_items : NULL;
    for (uint32_t i = 0; i < list->count; i++)
        if (!term_is_float(list->items[i]) && !(is_ratio(list->items[i]) && assume_no_wrap(rule)))
            return no_items;
    return list;
}

const struct builtin onnx_builtins[] = {
    {"reals", .function = reals, .observes = true},
    {"ConstantValue", .directive = &constant_value_syntax},
    {"OneOrAllTypes", .directive = &one_or_all_types},
    {0},
};
