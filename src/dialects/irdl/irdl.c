/* irdl.c - the syntax behind irdl.inf. */
#include "definitions/registry.h"
#include "dialects/builtins.h"
#include "dialects/prelude/directives.h"
#include "interpreter/dialect_types.h"

/* In the order of the enum `Variadicity`. */
static const char *const variadicities[] = {"single", "optional", "variadic"};

/* body ::= region?, which has a block even if it has no ops */
static bool parse_body(struct op_parser *parser, struct op_draft *draft,
                       const struct directive_call *call)
{
    struct draft_part *part = call_part(draft, call, 0);
    if (!at_char(&parser->parser, '{'))
        return imply_region(parser, draft, part, NULL, 0);
    if (!parse_region(parser, draft, part, NULL))
        return false;
    if (part->regions.items[0]->first)
        return true;
    part->regions.count = 0;
    return imply_region(parser, draft, part, NULL, 0);
}

static void print_body(struct op_printer *printer, const inf_op *op,
                       const struct directive_call *call)
{
    (void)call;
    if (op_regions(op)->first->first)
        print_region(printer, op_regions(op), true);
}

static bool body_fits(struct op_printer *printer, const inf_op *op,
                      const struct directive_call *call)
{
    (void)printer;
    (void)call;
    return op_regions(op)->first && !op_regions(op)->first->argument_count;
}

static const struct directive body = {
    .takes = "region", .parse = parse_body, .print = print_body, .fits = body_fits};

static bool parse_name(struct parser *parser, struct attribute_list *names)
{
    const struct name *name = parse_identifier_or_string(parser);
    const inf_attr *string = name ? attr_string(parser->context, name_span(name)) : NULL;
    return string && SCRATCH_PUSH(parser, names, string);
}

static bool set_names(struct parser *parser, struct draft_part *part,
                      const struct attribute_list *names)
{
    return (part->attribute = attr_array(parser->context, names->items, names->count));
}

/* variadicity ::= (`single` | `optional` | `variadic`)? */
static bool parse_variadicity(struct parser *parser, struct attribute_list *list)
{
    int64_t value = COUNT_OF(variadicities) - 1;
    while (value >= 0 && !accept_literal(parser, variadicities[value]))
        value--;
    const inf_type *i32 = type_integer(parser->context, 32, SIGNLESS);
    const inf_attr *item = i32 ? attr_integer(parser->context, i32, value < 0 ? 0 : value) : NULL;
    return item && SCRATCH_PUSH(parser, list, item);
}

static bool set_variadicities(struct parser *parser, struct draft_part *part,
                              const struct attribute_list *list)
{
    inf_context *ctx = parser->context;
    const struct definition *holder = registry_type_definition(
        ctx, SUBJECT_ATTRIBUTE, span_of("irdl"), span_of("variadicity_array"));
    const inf_attr *items = holder ? attr_array(ctx, list->items, list->count) : NULL;
    return items && (part->attribute = rule_build_attr(ctx, holder, &items,
                                                       parser_place(parser, parser->cursor)));
}

/* entries ::= `(` (entry (`,` entry)*)? `)`
 * entry ::= name `:` variadicity use, where only a third argument allows the variadicity */
static bool parse_entries(struct op_parser *op_parser, struct op_draft *draft,
                          const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    struct attribute_list names = {0}, kinds = {0};
    bool has_kinds = call->count > 2;
    if (!expect_char(parser, '('))
        return false;
    for (bool more = !at_char(parser, ')'); more; more = accept_char(parser, ','))
        if (!parse_name(parser, &names) || !expect_char(parser, ':') ||
            (has_kinds && !parse_variadicity(parser, &kinds)) ||
            !parse_use_into(op_parser, call_part(draft, call, 0)))
            return false;
    return expect_char(parser, ')') && set_names(parser, call_part(draft, call, 1), &names) &&
           (!has_kinds || set_variadicities(parser, call_part(draft, call, 2), &kinds));
}

static void print_entries(struct op_printer *printer, const inf_op *op,
                          const struct directive_call *call)
{
    struct writer *out = printer->printer.out;
    const inf_attr *kinds = call->count > 2 ? call_attribute(op, call, 2)->items[0] : NULL;
    write_char(out, '(');
    for (uint32_t i = 0; i < op->operand_count; i++) {
        write_string(out, i ? ", " : "");
        print_identifier_or_string(out, name_span(call_attribute(op, call, 1)->items[i]->name));
        write_string(out, ": ");
        if (kinds && kinds->items[i]->integer)
            write_format(out, "%s ", variadicities[kinds->items[i]->integer]);
        print_value(printer, op->operands[i]);
    }
    write_char(out, ')');
}

/* The syntax has no room for the type of a string. */
static bool names_fit(struct op_printer *printer, const inf_op *op,
                      const struct directive_call *call)
{
    (void)printer;
    const inf_attr *names = call_attribute(op, call, 1);
    for (uint32_t i = 0; i < names->count; i++)
        if (names->items[i]->type)
            return false;
    return true;
}

static const struct directive entries = {.takes = "operands attribute attribute?",
                                         .parse = parse_entries,
                                         .print = print_entries,
                                         .fits = names_fit};

/* attributes ::= (`{` string `=` use (`,` string `=` use)* `}`)? */
static bool parse_attributes(struct op_parser *op_parser, struct op_draft *draft,
                             const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    struct attribute_list names = {0};
    if (accept_char(parser, '{')) {
        for (bool more = !at_char(parser, '}'); more; more = accept_char(parser, ','))
            if (!parse_name(parser, &names) || !expect_char(parser, '=') ||
                !parse_use_into(op_parser, call_part(draft, call, 0)))
                return false;
        if (!expect_char(parser, '}'))
            return false;
    }
    return set_names(parser, call_part(draft, call, 1), &names);
}

static void print_attributes(struct op_printer *printer, const inf_op *op,
                             const struct directive_call *call)
{
    struct writer *out = printer->printer.out;
    for (uint32_t i = 0; i < op->operand_count; i++) {
        write_string(out, i ? ", " : "{");
        print_string(out, name_span(call_attribute(op, call, 1)->items[i]->name));
        write_string(out, " = ");
        print_value(printer, op->operands[i]);
    }
    write_string(out, op->operand_count ? "}" : "");
}

/* With no entries, a dictionary would be taken for them. */
static bool attributes_fit(struct op_printer *printer, const inf_op *op,
                           const struct directive_call *call)
{
    return names_fit(printer, op, call) && (op->operand_count || !op->attributes);
}

static const struct directive attributes = {.takes = "operands attribute",
                                            .parse = parse_attributes,
                                            .print = print_attributes,
                                            .fits = attributes_fit};

const struct builtin irdl_builtins[] = {
    {"Attributes", .directive = &attributes},
    {"Body", .directive = &body},
    {"Entries", .directive = &entries},
    {0},
};
