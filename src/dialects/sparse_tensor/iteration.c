/* iteration.c - the syntax of `iterate` and `coiterate`.
 *
 * A body's arguments are the carried values, the coordinates in use, and then the iterators.
 */
#include "definitions/registry.h"
#include "dialects/prelude/loops.h"
#include "dialects/sparse_tensor/syntax.h"
#include "interpreter/dialect_types.h"

enum { LAYOUT, LOW, HIGH };
enum { MOST_CHOICES = 63 };

static const struct definition *sparse_type(inf_context *ctx, const char *mnemonic)
{
    return registry_type_definition(ctx, SUBJECT_TYPE, span_of("sparse_tensor"), span_of(mnemonic));
}

/* Reading */

static const inf_type *iterator_type(struct parser *parser, struct op_draft *draft,
                                     const inf_type *space)
{
    inf_context *ctx = parser->context;
    const struct definition *spaces = sparse_type(ctx, "iter_space");
    const struct definition *iterators = sparse_type(ctx, "iterator");
    if (!spaces || !iterators)
        return NULL;
    struct place place = parser_place(parser, draft->start);
    if (space->definition == &spaces->kind)
        return rule_build_type(ctx, iterators, space->parameters->items, place);
    parse_error(parser, draft->start, E_INVALID_TYPE, "expected an iteration space, found %s",
                type_text(ctx, space));
    return NULL;
}

static const inf_attr *bits_attribute(inf_context *ctx, int64_t bits)
{
    const inf_type *i64 = type_integer(ctx, 64, SIGNLESS);
    return i64 ? attr_integer(ctx, i64, bits) : NULL;
}

/* choices ::= (`_` | argument) (`,` (`_` | argument))*
 * Appends the arguments with that type, and sets a bit for the position of each. */
static bool parse_choices(struct op_parser *op_parser, uint32_t most, const inf_type *type,
                          struct argument_list *arguments, int64_t *bits)
{
    struct parser *parser = &op_parser->parser;
    uint32_t position = 0;
    do {
        if (position == most || position == MOST_CHOICES)
            return parse_error(parser, parser->cursor, E_SYNTAX, "expected at most %u entries",
                               position);
        struct argument argument = {0};
        if (!accept_literal(parser, "_")) {
            if (!parse_argument(op_parser, false, false, &argument))
                return false;
            argument.type = type;
            *bits |= INT64_C(1) << position;
            if (!SCRATCH_PUSH(parser, arguments, argument))
                return false;
        }
        position++;
    } while (accept_char(parser, ','));
    return true;
}

static bool append_arguments(struct parser *parser, struct argument_list *list,
                             const struct argument_list *more)
{
    for (uint32_t i = 0; i < more->count; i++)
        if (!SCRATCH_PUSH(parser, list, more->items[i]))
            return false;
    return true;
}

/* header ::= (`at` `(` choices? `)`)? (`iter_args` assignments)? `:` */
static bool parse_header(struct op_parser *op_parser, struct op_draft *draft,
                         struct argument_list *arguments)
{
    struct parser *parser = &op_parser->parser;
    const inf_type *index = type_index(parser->context);
    struct argument_list coordinates = {0};
    int64_t bits = 0;
    if (accept_literal(parser, "at") &&
        (!index || !expect_char(parser, '(') ||
         (!at_char(parser, ')') &&
          !parse_choices(op_parser, MOST_CHOICES, index, &coordinates, &bits)) ||
         !expect_char(parser, ')')))
        return false;
    return (draft_part(draft, "crdUsedLvls")->attribute = bits_attribute(parser->context, bits)) &&
           (!accept_literal(parser, "iter_args") ||
            parse_assignments(op_parser, arguments, &draft_part(draft, "inits")->uses)) &&
           append_arguments(parser, arguments, &coordinates) && expect_char(parser, ':');
}

/* carried-types ::= (`->` types)? */
static bool parse_carried_types(struct op_parser *op_parser, struct op_draft *draft,
                                struct argument_list *arguments)
{
    struct draft_part *inits = draft_part(draft, "inits"), *outputs = draft_part(draft, "outputs");
    struct argument_list carried = {.items = arguments->items, .count = inits->uses.count};
    return parse_optional_arrow_types(op_parser, outputs) &&
           type_assignments(&op_parser->parser, draft->start, inits, outputs->types, &carried);
}

/* iterate ::= argument `in` use header type carried-types region attr-dict */
static bool parse_iterate(struct op_parser *op_parser, struct op_draft *draft,
                          const struct directive_call *call)
{
    (void)call;
    struct parser *parser = &op_parser->parser;
    struct draft_part *space = draft_part(draft, "space");
    struct argument_list arguments = {0};
    struct argument iterator = {0};
    if (!parse_argument(op_parser, false, false, &iterator) || !expect_literal(parser, "in") ||
        !parse_use_into(op_parser, space) || !parse_header(op_parser, draft, &arguments))
        return false;
    const inf_type *type = parse_type(parser);
    return type && SCRATCH_PUSH(parser, &space->types, type) &&
           (iterator.type = iterator_type(parser, draft, type)) &&
           parse_carried_types(op_parser, draft, &arguments) &&
           SCRATCH_PUSH(parser, &arguments, iterator) &&
           parse_region(op_parser, draft, draft_part(draft, "body"), &arguments) &&
           parse_attribute_dictionary(op_parser, draft, false);
}

/* case ::= `case` choices region */
static const inf_attr *parse_case(struct op_parser *op_parser, struct op_draft *draft,
                                  const struct argument_list *shared)
{
    struct parser *parser = &op_parser->parser;
    const struct type_list *spaces = &draft_part(draft, "spaces")->types;
    struct argument_list arguments = {0};
    int64_t bits = 0;
    if (!append_arguments(parser, &arguments, shared) ||
        !parse_choices(op_parser, spaces->count, NULL, &arguments, &bits))
        return NULL;
    for (uint32_t i = 0, next = shared->count; next < arguments.count; i++)
        if (bits >> i & 1 &&
            !(arguments.items[next++].type = iterator_type(parser, draft, spaces->items[i])))
            return NULL;
    if (!parse_region(op_parser, draft, draft_part(draft, "bodies"), &arguments))
        return NULL;
    return bits_attribute(parser->context, bits);
}

/* coiterate ::= `(` uses `)` header `(` types `)` carried-types case* attr-dict */
static bool parse_coiterate(struct op_parser *op_parser, struct op_draft *draft,
                            const struct directive_call *call)
{
    (void)call;
    struct parser *parser = &op_parser->parser;
    struct draft_part *spaces = draft_part(draft, "spaces");
    struct argument_list shared = {0};
    struct attribute_list cases = {0};
    if (!expect_char(parser, '(') || !parse_uses(op_parser, &spaces->uses) ||
        !expect_char(parser, ')') || !parse_header(op_parser, draft, &shared) ||
        !expect_char(parser, '(') || !parse_type_list(parser, &spaces->types) ||
        !expect_char(parser, ')') || !parse_carried_types(op_parser, draft, &shared))
        return false;
    while (accept_literal(parser, "case")) {
        const inf_attr *bits = parse_case(op_parser, draft, &shared);
        if (!bits || !SCRATCH_PUSH(parser, &cases, bits))
            return false;
    }
    draft_part(draft, "cases")->attribute = attr_array(parser->context, cases.items, cases.count);
    return draft_part(draft, "cases")->attribute &&
           parse_attribute_dictionary(op_parser, draft, false);
}

/* Writing */

/* Takes an argument for each bit, and gives what follows them. */
static const inf_value *print_choices(struct op_printer *printer, int64_t count, int64_t bits,
                                      const inf_value *arguments)
{
    for (int64_t i = 0; i < count && i < MOST_CHOICES; i++) {
        write_string(printer->printer.out, i ? ", " : "");
        if (bits >> i & 1)
            print_value(printer, *arguments++);
        else
            write_char(printer->printer.out, '_');
    }
    return arguments;
}

/* Gives the number of arguments that come before the iterators. */
static uint32_t print_header(struct op_printer *printer, const inf_op *op)
{
    struct writer *out = printer->printer.out;
    const inf_value *arguments = op_regions(op)->first->arguments;
    const inf_attr *const *space = value_type(printer->module, op->operands[0])->parameters->items;
    struct slice inits = op_named_slice(op, "inits");
    const inf_value *next = arguments + inits.count;
    int64_t bits = op_attribute(op, "crdUsedLvls")->integer;
    if (bits) {
        write_string(out, " at(");
        next = print_choices(printer, space[HIGH]->integer - space[LOW]->integer, bits, next);
        write_char(out, ')');
    }
    if (inits.count) {
        write_string(out, " iter_args");
        print_assignments(printer, arguments, op->operands + inits.first, inits.count);
    }
    write_string(out, " : ");
    return (uint32_t)(next - arguments);
}

static void print_other_attributes(struct op_printer *printer, const inf_op *op)
{
    uint64_t written = op_attribute_bit(op, "crdUsedLvls") | op_attribute_bit(op, "cases");
    print_attribute_dictionary(printer, op, written, false);
}

static void print_iterate(struct op_printer *printer, const inf_op *op,
                          const struct directive_call *call)
{
    (void)call;
    struct writer *out = printer->printer.out;
    const inf_block *body = op_regions(op)->first;
    write_char(out, ' ');
    print_value(printer, body->arguments[body->argument_count - 1]);
    write_string(out, " in ");
    print_value(printer, op->operands[0]);
    print_header(printer, op);
    print_value_types(printer, op->operands, 1);
    print_optional_arrow_types(printer, op);
    write_char(out, ' ');
    print_region(printer, op_regions(op), false);
    print_other_attributes(printer, op);
}

static void print_coiterate(struct op_printer *printer, const inf_op *op,
                            const struct directive_call *call)
{
    (void)call;
    struct writer *out = printer->printer.out;
    uint32_t spaces = op_named_slice(op, "spaces").count;
    write_string(out, " (");
    print_values(printer, op->operands, spaces);
    write_char(out, ')');
    uint32_t shared = print_header(printer, op);
    write_char(out, '(');
    print_value_types(printer, op->operands, spaces);
    write_char(out, ')');
    print_optional_arrow_types(printer, op);
    for (uint32_t i = 0; i < op->region_count; i++) {
        const inf_region *body = &op_regions(op)[i];
        print_newline(printer);
        write_string(out, "case ");
        print_choices(printer, spaces, op_attribute(op, "cases")->items[i]->integer,
                      body->first->arguments + shared);
        write_char(out, ' ');
        print_region(printer, body, false);
    }
    print_other_attributes(printer, op);
}

/* Whether the syntax implies the types of a body's arguments. `chosen` has a bit for each of the
 * op's spaces that it iterates over. */
static bool body_fits(const inf_module *module, const inf_op *op, const inf_block *body,
                      int64_t chosen)
{
    const struct definition *iterators = sparse_type(module->context, "iterator");
    int64_t used = op_attribute(op, "crdUsedLvls")->integer;
    uint32_t coordinates = (uint32_t)__builtin_popcountll((uint64_t)used);
    const inf_value *next = body->arguments + op->result_count;
    if (!iterators || !carries_same_types(module, op, body->arguments) ||
        !are_indices(module, next, coordinates))
        return false;
    next += coordinates;
    for (uint32_t i = 0; chosen; i++, chosen >>= 1) {
        if (!(chosen & 1))
            continue;
        const inf_type *type = value_type(module, *next++);
        if (type->definition != &iterators->kind ||
            type->parameters != value_type(module, op->operands[i])->parameters)
            return false;
    }
    return true;
}

/* The verifier counts a body's arguments only if the spaces have their types. */
static bool has_spaces(const inf_module *module, const inf_op *op)
{
    for (uint32_t i = 0; i < op->operand_count - op->result_count; i++)
        if (value_type(module, op->operands[i])->kind != TYPE_DIALECT)
            return false;
    return true;
}

static bool iterate_fits(struct op_printer *printer, const inf_op *op,
                         const struct directive_call *call)
{
    (void)call;
    return has_spaces(printer->module, op) &&
           body_fits(printer->module, op, op_regions(op)->first, 1);
}

/* The header takes its names from the first case. Sibling regions are numbered alike. */
static bool coiterate_fits(struct op_printer *printer, const inf_op *op,
                           const struct directive_call *call)
{
    (void)call;
    bool fits = op->region_count && has_spaces(printer->module, op);
    for (uint32_t i = 0; fits && i < op->region_count; i++)
        fits = body_fits(printer->module, op, op_regions(op)[i].first,
                         op_attribute(op, "cases")->items[i]->integer);
    return fits;
}

const struct directive sparse_iterate_directive = {
    .takes = "operand:space operands:inits attribute:crdUsedLvls region:body",
    .parse = parse_iterate,
    .print = print_iterate,
    .fits = iterate_fits,
};

const struct directive sparse_coiterate_directive = {
    .takes = "operands:spaces operands:inits attribute:crdUsedLvls attribute:cases",
    .parse = parse_coiterate,
    .print = print_coiterate,
    .fits = coiterate_fits,
};
