/* attribute_syntax.c - dimension numbers, bounds, ranges and precisions as StableHLO writes them.
 */
#include "dialects/stablehlo/syntax.h"

#include "base/limits.h"
#include "interpreter/dialect_types.h"
#include "op_syntax/notation.h"
#include "types/elements.h"

const inf_attr *list_attribute(inf_context *ctx, const struct member *member, uint32_t width,
                               const struct integer_list *list)
{
    if (constraint_storage(member->constraint)->kind == CONSTRAINT_DENSE_ARRAY)
        return integer_list_attribute(ctx, width, list);
    const inf_type *type =
        type_tensor(ctx, 1, &(inf_size){list->count}, type_integer(ctx, width, SIGNLESS));
    return attr_dense_integers(ctx, type, list->items, list->count);
}

static bool read_list(const inf_attr *tensor, int64_t values[LIMIT_RANK])
{
    uint64_t count = dense_count(tensor->type);
    return count <= LIMIT_RANK && dense_read_integers(tensor, values, count);
}

bool is_plain_list(const inf_attr *list)
{
    int64_t values[LIMIT_RANK];
    return list->kind == ATTR_DENSE_ARRAY ||
           (list->type->kind == TYPE_TENSOR && list->type->rank == 1 && !list->type->encoding &&
            !dense_hides_value(list) && read_list(list, values));
}

void print_integers(struct writer *out, const inf_attr *list)
{
    int64_t values[LIMIT_RANK];
    bool is_array = list->kind == ATTR_DENSE_ARRAY;
    bool has_bits = type_element_or_self(list->type)->width == 1;
    int64_t count = is_array ? list->integer : read_list(list, values) ? list->type->sizes[0] : 0;
    write_char(out, '[');
    for (uint32_t i = 0; i < count; i++) {
        int64_t value = is_array ? dense_array_at(list, i) : values[i];
        write_string(out, i ? ", " : "");
        if (has_bits)
            write_string(out, value ? "true" : "false");
        else
            write_integer(out, value);
    }
    write_char(out, ']');
}

const struct definition *first_argument_kind(const struct directive_call *call)
{
    return constraint_storage(call->arguments[0].member->constraint)->definition;
}

/* Fields */

/* fields ::= (field (`,` field)* `,`?)?
 * field  ::= bare-id `=` value */
bool parse_fields(struct parser *parser, const struct definition *definition,
                  const inf_attr **parameters)
{
    for (struct span key; accept_identifier(parser, &key);) {
        const struct member *member = definition_member(definition, key);
        if (!member || parameters[member->position])
            return parse_error(parser, key.start, member ? E_REDEFINED : E_SYNTAX,
                               member ? "the parameter '%.*s' is given twice"
                                      : "there is no parameter '%.*s'",
                               SPAN_ARGUMENTS(key));
        if (!expect_char(parser, '=') ||
            !(parameters[member->position] = parse_parameter(parser, member)))
            return false;
        if (!accept_char(parser, ','))
            break;
    }
    return true;
}

void print_fields(struct printer *printer, const struct definition *definition,
                  const inf_attr *const *parameters)
{
    const char *separator = "";
    for (uint32_t i = 0; i < definition->member_count; i++) {
        const struct member *member = &definition->members[i];
        if (parameters[i] == member->fallback)
            continue;
        write_format(printer->out, "%s%s = ", separator, member->name->text);
        print_parameter(printer, member, parameters[i]);
        separator = ", ";
    }
}

static bool parse_own_fields(struct parser *parser, const inf_attr **parameters,
                             const struct directive_call *call)
{
    return parse_fields(parser, call->definition, parameters);
}

static void print_own_fields(struct printer *printer, const inf_attr *const *parameters,
                             const struct directive_call *call)
{
    print_fields(printer, call->definition, parameters);
}

const struct directive stablehlo_fields = {.takes = "parameter...",
                                           .parse_parameters = parse_own_fields,
                                           .print_parameters = print_own_fields};

/* Bounds */

/* bounds ::= (bound (`,` bound)*)?
 * bound  ::= integer | `?` */
static bool parse_bounds(struct parser *parser, const inf_attr **parameters,
                         const struct directive_call *call)
{
    struct integer_list bounds = {0};
    for (bool more = at_char(parser, '?') || at_integer(parser); more;
         more = accept_char(parser, ','))
        if (accept_char(parser, '?') ? !SCRATCH_PUSH(parser, &bounds, INF_DYNAMIC)
                                     : !parse_integer_into(parser, &bounds))
            return false;
    return (parameters[call->arguments[0].index] =
                integer_list_attribute(parser->context, 64, &bounds));
}

static void print_bounds(struct printer *printer, const inf_attr *const *parameters,
                         const struct directive_call *call)
{
    const inf_attr *bounds = parameters[call->arguments[0].index];
    for (uint32_t i = 0; i < bounds->integer; i++) {
        write_string(printer->out, i ? ", " : "");
        if (dense_array_at(bounds, i) == INF_DYNAMIC)
            write_char(printer->out, '?');
        else
            write_integer(printer->out, dense_array_at(bounds, i));
    }
}

const struct directive stablehlo_bounds = {
    .takes = "parameter", .parse_parameters = parse_bounds, .print_parameters = print_bounds};

/* Ranges */

enum { STARTS, LIMITS, STRIDES, RANGE_PARTS };

/* ranges ::= `[` (range (`,` range)*)? `]`
 * range  ::= integer `:` integer (`:` integer)? */
static bool parse_ranges(struct op_parser *op_parser, struct op_draft *draft,
                         const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    struct integer_list lists[RANGE_PARTS] = {0};
    if (!expect_char(parser, '['))
        return false;
    for (bool more = !at_char(parser, ']'); more; more = accept_char(parser, ','))
        if (!parse_integer_into(parser, &lists[STARTS]) || !expect_char(parser, ':') ||
            !parse_integer_into(parser, &lists[LIMITS]) ||
            (accept_char(parser, ':') ? !parse_integer_into(parser, &lists[STRIDES])
                                      : !SCRATCH_PUSH(parser, &lists[STRIDES], 1)))
            return false;
    for (uint32_t i = 0; i < RANGE_PARTS; i++)
        if (!(call_part(draft, call, i)->attribute =
                  integer_list_attribute(parser->context, 64, &lists[i])))
            return false;
    return expect_char(parser, ']');
}

static void print_ranges(struct op_printer *printer, const inf_op *op,
                         const struct directive_call *call)
{
    struct writer *out = printer->printer.out;
    write_char(out, '[');
    for (uint32_t i = 0; i < call_attribute(op, call, STARTS)->integer; i++) {
        for (uint32_t part = 0; part < RANGE_PARTS; part++) {
            int64_t integer = dense_array_at(call_attribute(op, call, part), i);
            if (part == STRIDES && integer == 1)
                break;
            write_string(out, part ? ":" : i ? ", " : "");
            write_integer(out, integer);
        }
    }
    write_char(out, ']');
}

static bool ranges_fit(struct op_printer *printer, const inf_op *op,
                       const struct directive_call *call)
{
    (void)printer;
    int64_t count = call_attribute(op, call, STARTS)->integer;
    return call_attribute(op, call, LIMITS)->integer == count &&
           call_attribute(op, call, STRIDES)->integer == count;
}

const struct directive stablehlo_ranges = {
    .takes = "array array array", .parse = parse_ranges, .print = print_ranges, .fits = ranges_fit};

/* Float formats */

/* Takes `letter` and then a decimal i32 from the start of `text`. */
static bool take_bit_count(struct span *text, char letter, int64_t *count)
{
    size_t i = 1;
    if (!text->length || *text->start != letter)
        return false;
    for (*count = 0; i < text->length && text->start[i] >= '0' && text->start[i] <= '9'; i++)
        if ((*count = 10 * *count + (text->start[i] - '0')) > INT32_MAX)
            return false;
    *text = span_between(text->start + i, text->start + text->length);
    return i > 1;
}

/* float-format ::= `e` digit+ `m` digit+ */
static bool parse_float_format(struct op_parser *op_parser, struct op_draft *draft,
                               const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    struct span word = peek_identifier(parser);
    int64_t bits[2];
    if (!take_bit_count(&word, 'e', &bits[0]) || !take_bit_count(&word, 'm', &bits[1]) ||
        word.length)
        return parse_expected(parser, "a format such as 'e5m10'");
    parser_advance(parser, word.start);
    const inf_type *type = type_integer(parser->context, 32, SIGNLESS);
    for (uint32_t i = 0; type && i < COUNT_OF(bits); i++)
        if (!(call_part(draft, call, i)->attribute = attr_integer(parser->context, type, bits[i])))
            return false;
    return type;
}

static void print_float_format(struct op_printer *printer, const inf_op *op,
                               const struct directive_call *call)
{
    write_format(printer->printer.out, "e%lldm%lld",
                 (long long)call_attribute(op, call, 0)->integer,
                 (long long)call_attribute(op, call, 1)->integer);
}

const struct directive stablehlo_float_format = {
    .takes = "attribute attribute", .parse = parse_float_format, .print = print_float_format};

/* Products */

/* Where the two sides of each role start among the parameters of `#stablehlo.dot`. */
enum { BATCHING = 0, CONTRACTING = 2, DOT_PARAMETERS = 4 };

/* sides ::= `=` integers `x` integers */
static bool parse_sides(struct parser *parser, const inf_attr **sides)
{
    struct integer_list left = {0}, right = {0};
    return expect_char(parser, '=') && parse_integers(parser, &left) &&
           expect_literal(parser, "x") && parse_integers(parser, &right) &&
           (sides[0] = integer_list_attribute(parser->context, 64, &left)) &&
           (sides[1] = integer_list_attribute(parser->context, 64, &right));
}

/* contraction ::= (`batching_dims` sides `,`)? `contracting_dims` sides */
static bool parse_contraction(struct op_parser *op_parser, struct op_draft *draft,
                              const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    struct place place = parser_place(parser, parser->cursor);
    const inf_attr *parameters[DOT_PARAMETERS] = {0};
    if (accept_literal(parser, "batching_dims") &&
        (!parse_sides(parser, parameters + BATCHING) || !expect_char(parser, ',')))
        return false;
    return expect_literal(parser, "contracting_dims") &&
           parse_sides(parser, parameters + CONTRACTING) &&
           (call_part(draft, call, 0)->attribute =
                rule_build_attr(parser->context, first_argument_kind(call), parameters, place));
}

static void print_sides(struct writer *out, const char *key, const inf_attr *const *sides)
{
    write_string(out, key);
    print_integers(out, sides[0]);
    write_string(out, " x ");
    print_integers(out, sides[1]);
}

static void print_contraction(struct op_printer *printer, const inf_op *op,
                              const struct directive_call *call)
{
    struct writer *out = printer->printer.out;
    const inf_attr *const *parameters = call_attribute(op, call, 0)->items;
    if (parameters[BATCHING]->integer) {
        print_sides(out, "batching_dims = ", parameters + BATCHING);
        write_string(out, ", ");
    }
    print_sides(out, "contracting_dims = ", parameters + CONTRACTING);
}

const struct directive stablehlo_contraction = {
    .takes = "attribute", .parse = parse_contraction, .print = print_contraction};

enum { PRECISIONS, ALGORITHM };

/* precisions ::= `=` `[` (precision (`,` precision)*)? `]` */
static const inf_attr *parse_precisions(struct parser *parser, const struct member *member)
{
    const struct definition *precision =
        constraint_storage(constraint_storage(member->constraint)->first)->definition;
    struct attribute_list list = {0};
    if (!expect_char(parser, '=') || !expect_char(parser, '['))
        return NULL;
    for (bool more = !at_char(parser, ']'); more; more = accept_char(parser, ',')) {
        const inf_attr *item = parse_stripped_attr(parser, precision);
        if (!item || !SCRATCH_PUSH(parser, &list, item))
            return NULL;
    }
    return expect_char(parser, ']') ? attr_array(parser->context, list.items, list.count) : NULL;
}

/* accuracy ::= (`,` `precision` precisions)? (`,` `algorithm` `=` algorithm)? */
static bool parse_accuracy(struct op_parser *op_parser, struct op_draft *draft,
                           const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    bool takes_algorithm = call->count > ALGORITHM;
    if (!accept_char(parser, ','))
        return true;
    if (!takes_algorithm || !at_literal(parser, "algorithm")) {
        if (!expect_literal(parser, "precision") ||
            !(call_part(draft, call, PRECISIONS)->attribute =
                  parse_precisions(parser, call->arguments[PRECISIONS].member)))
            return false;
        if (!takes_algorithm || !accept_char(parser, ','))
            return true;
    }
    return expect_literal(parser, "algorithm") && expect_char(parser, '=') &&
           (call_part(draft, call, ALGORITHM)->attribute =
                parse_member_attribute(parser, call->arguments[ALGORITHM].member));
}

static void print_accuracy(struct op_printer *op_printer, const inf_op *op,
                           const struct directive_call *call)
{
    struct printer *printer = &op_printer->printer;
    const inf_attr *precisions = call_attribute(op, call, PRECISIONS);
    if (precisions) {
        write_string(printer->out, ", precision = [");
        for (uint32_t i = 0; i < precisions->count; i++) {
            const inf_attr *item = precisions->items[i];
            write_string(printer->out, i ? ", " : "");
            print_parameter(printer, full_definition(item->definition)->members, item->items[0]);
        }
        write_char(printer->out, ']');
    }
    if (call->count > ALGORITHM && call_attribute(op, call, ALGORITHM)) {
        write_string(printer->out, ", algorithm = ");
        print_stripped_attr(printer, call_attribute(op, call, ALGORITHM));
    }
}

const struct directive stablehlo_accuracy = {
    .takes = "attribute attribute?", .parse = parse_accuracy, .print = print_accuracy};
