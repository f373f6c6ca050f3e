/* memref.c - the syntax of globals, transfers, prefetches and transposes. */
#include "dialects/builtins.h"
#include "dialects/prelude/directives.h"
#include "type_syntax/builtin_parser.h"

/* Globals */

static bool is_ranked_memref(const inf_type *type)
{
    return type->kind == TYPE_MEMREF && type->rank != UNRANKED;
}

/* The type of the elements that initialize a ranked memref; NULL if no tensor holds such. */
static const inf_type *contents_type(inf_context *ctx, const inf_type *memref)
{
    return is_valid_element(TYPE_TENSOR, memref->element)
               ? type_tensor(ctx, memref->rank, memref->sizes, memref->element)
               : NULL;
}

/* initial-value ::= (`=` (`uninitialized` | elements))? */
static bool parse_initial_value(struct op_parser *op_parser, struct op_draft *draft,
                                const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    const inf_type *memref = call_part(draft, call, 1)->attribute->type;
    struct draft_part *part = call_part(draft, call, 0);
    if (!is_ranked_memref(memref))
        return parse_error(parser, draft->start, E_CONSTRAINT, "a global needs a ranked memref");
    if (!accept_char(parser, '='))
        return true;
    if (accept_literal(parser, "uninitialized"))
        return (part->attribute = attr_unit(parser->context));
    const inf_type *type = contents_type(parser->context, memref);
    if (!type)
        return parse_error(parser, draft->start, E_CONSTRAINT,
                           "a global of %s cannot have an initial value",
                           type_text(parser->context, memref->element));
    return (part->attribute = parse_attribute_of_type(parser, type));
}

static void print_initial_value(struct op_printer *printer, const inf_op *op,
                                const struct directive_call *call)
{
    const inf_attr *value = call_attribute(op, call, 0);
    if (!value)
        return;
    write_string(printer->printer.out, " = ");
    if (value->kind == ATTR_UNIT)
        write_string(printer->printer.out, "uninitialized");
    else
        print_attribute_without_type(&printer->printer, value);
}

static bool initial_value_fits(struct op_printer *printer, const inf_op *op,
                               const struct directive_call *call)
{
    const inf_attr *value = call_attribute(op, call, 0);
    const inf_type *memref = call_attribute(op, call, 1)->type;
    return is_ranked_memref(memref) &&
           (!value || value->kind == ATTR_UNIT ||
            (value->type && value->type == contents_type(printer->printer.context, memref)));
}

/* Transfers */

enum { SOURCE, DESTINATION, TAG, BUFFER_COUNT };

/* transfer ::= access `,` access `,` use `,` access (`,` use `,` use)? attributes
 *              `:` type `,` type `,` type
 * access   ::= use `[` uses `]` */
static bool parse_transfer(struct op_parser *op_parser, struct op_draft *draft,
                           const struct directive_call *call)
{
    (void)call;
    struct parser *parser = &op_parser->parser;
    struct draft_part *part = draft_part(draft, "inputs");
    uint32_t positions[BUFFER_COUNT];
    for (int i = SOURCE; i < BUFFER_COUNT; i++) {
        if (i == TAG && !(expect_char(parser, ',') && parse_use_into(op_parser, part)))
            return false;
        positions[i] = part->uses.count;
        if ((i != SOURCE && !expect_char(parser, ',')) || !parse_use_into(op_parser, part) ||
            !expect_char(parser, '[') || !parse_uses(op_parser, &part->uses) ||
            !expect_char(parser, ']'))
            return false;
    }
    if ((accept_char(parser, ',') && !parse_uses(op_parser, &part->uses)) ||
        !parse_attribute_dictionary(op_parser, draft, false))
        return false;
    const inf_type *index = type_index(parser->context);
    while (part->types.count < part->uses.count)
        if (!index || !SCRATCH_PUSH(parser, &part->types, index))
            return false;
    for (int i = SOURCE; i < BUFFER_COUNT; i++)
        if (!expect_char(parser, i == SOURCE ? ':' : ',') ||
            !(part->types.items[positions[i]] = parse_type(parser)))
            return false;
    return true;
}

static void print_transfer(struct op_printer *printer, const inf_op *op,
                           const struct directive_call *call)
{
    (void)call;
    struct writer *out = printer->printer.out;
    inf_value buffers[BUFFER_COUNT];
    uint32_t count = 0;
    for (uint32_t i = 0; i < op->operand_count; i++) {
        const inf_type *type = value_type(printer->module, op->operands[i]);
        write_string(out, i ? ", " : " ");
        print_value(printer, op->operands[i]);
        if (type->kind != TYPE_MEMREF)
            continue;
        buffers[count++] = op->operands[i];
        write_char(out, '[');
        print_values(printer, op->operands + i + 1, (size_t)type->rank);
        write_char(out, ']');
        i += (uint32_t)type->rank;
    }
    print_attribute_dictionary(printer, op, 0, false);
    write_string(out, " : ");
    print_value_types(printer, buffers, count);
}

/* The verifier passes over types that are still to be inferred. */
static bool transfer_fits(struct op_printer *printer, const inf_op *op,
                          const struct directive_call *call)
{
    (void)call;
    for (uint32_t i = 0; i < op->operand_count; i++) {
        const inf_type *type = value_type(printer->module, op->operands[i]);
        if (type->kind != TYPE_MEMREF && type->kind != TYPE_INDEX)
            return false;
    }
    return true;
}

/* Keywords and maps */

/* either ::= the keyword for true | the keyword for false */
static bool parse_either(struct op_parser *op_parser, struct op_draft *draft,
                         const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    const char *at = parser->cursor;
    struct span word = {0}, yes = call->arguments[1].text, no = call->arguments[2].text;
    if (!accept_identifier(parser, &word) || !(span_equals(word, yes) || span_equals(word, no)))
        return parse_error(parser, at, E_SYNTAX, "expected '%.*s' or '%.*s'", SPAN_ARGUMENTS(yes),
                           SPAN_ARGUMENTS(no));
    struct draft_part *part = call_part(draft, call, 0);
    return (part->attribute = attr_bool(parser->context, span_equals(word, yes)));
}

static void print_either(struct op_printer *printer, const inf_op *op,
                         const struct directive_call *call)
{
    bool is_set = call_attribute(op, call, 0)->integer;
    write_span(printer->printer.out, call->arguments[is_set ? 1 : 2].text);
}

/* bare-map ::= what stands inside `affine_map<...>` */
static bool parse_bare_map(struct op_parser *parser, struct op_draft *draft,
                           const struct directive_call *call)
{
    struct draft_part *part = call_part(draft, call, 0);
    return (part->attribute = parse_affine_map_body(&parser->parser));
}

static void print_bare_map(struct op_printer *printer, const inf_op *op,
                           const struct directive_call *call)
{
    print_affine_body(&printer->printer, call_attribute(op, call, 0));
}

static bool is_bare_map(struct op_printer *printer, const inf_op *op,
                        const struct directive_call *call, struct named_attr entry)
{
    (void)printer, (void)op;
    return entry.name == call->arguments[0].member->name;
}

static const struct directive initial_value_directive = {
    .takes = "attribute attribute",
    .parse = parse_initial_value,
    .print = print_initial_value,
    .fits = initial_value_fits,
};
static const struct directive transfer_directive = {
    .takes = "operands:inputs",
    .parse = parse_transfer,
    .print = print_transfer,
    .fits = transfer_fits,
};
static const struct directive either_directive = {
    .takes = "attribute string string", .parse = parse_either, .print = print_either};
static const struct directive bare_map_directive = {
    .takes = "attribute",
    .parse = parse_bare_map,
    .print = print_bare_map,
    .spells_out = is_bare_map,
};

const struct builtin memref_builtins[] = {
    {.name = "InitialValue", .directive = &initial_value_directive},
    {.name = "TransferStart", .directive = &transfer_directive},
    {.name = "Either", .directive = &either_directive},
    {.name = "BareMap", .directive = &bare_map_directive},
    {.name = NULL},
};
