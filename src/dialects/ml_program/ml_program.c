/* ml_program.c - the C behind ml_program.inf. */
#include "dialects/builtins.h"
#include "interpreter/run.h"
#include "ir/symbols.h"
#include "op_syntax/directive.h"

/* visibility ::= `public` | `private` | `nested`
 * With a `?` as its second argument it may be left out. */
static bool parse_visibility(struct op_parser *op_parser, struct op_draft *draft,
                             const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    struct span word = peek_identifier(parser);
    if (!accept_literal(parser, "public") && !accept_literal(parser, "private") &&
        !accept_literal(parser, "nested"))
        return call->count > 1 || parse_expected(parser, "'public', 'private' or 'nested'");
    return (call_part(draft, call, 0)->attribute = attr_string(parser->context, word));
}

static void print_visibility(struct op_printer *printer, const inf_op *op,
                             const struct directive_call *call)
{
    write_span(printer->printer.out, name_span(call_attribute(op, call, 0)->name));
}

static bool visibility_fits(struct op_printer *printer, const inf_op *op,
                            const struct directive_call *call)
{
    (void)printer;
    const inf_attr *word = call_attribute(op, call, 0);
    return word ? !word->type : call->count > 1;
}

static const struct directive visibility = {
    .takes = "attribute string?",
    .parse = parse_visibility,
    .print = print_visibility,
    .fits = visibility_fits,
};

/* remark ::= (`<` type `>`)?
 * Older files give the type so. MLIR reads it and does not keep it. */
static bool parse_remark(struct parser *parser, const inf_attr **parameters,
                         const struct directive_call *call)
{
    (void)parameters;
    (void)call;
    return !accept_char(parser, '<') || (parse_type(parser) && expect_char(parser, '>'));
}

static const struct directive remark = {.takes = "", .parse_parameters = parse_remark};

static const inf_term *lookup_outward(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_attr *reference = arguments[0]->attr;
    rule->unrepeatable = true;
    if (!reference || reference->kind != ATTR_SYMBOL || !rule->op)
        return &none_term;
    if (!op_parent(rule->op))
        return &unknown_term;
    for (const inf_op *from = rule->op; from; from = op_parent(from)) {
        const inf_op *found = symbol_resolve(rule->module, from, reference);
        if (found ? !op_has(found, OP_REGISTERED) : symbol_may_exist(rule->module, from, reference))
            return &unknown_term;
        if (found)
            return term_op(rule, found);
    }
    return &none_term;
}

const struct builtin ml_program_builtins[] = {
    {"Remark", .directive = &remark},
    {"Visibility", .directive = &visibility},
    {"lookup_outward", .function = lookup_outward},
    {0},
};
