/* convolution_syntax.c - a convolution's layouts and window. */
#include "base/limits.h"
#include "dialects/stablehlo/syntax.h"
#include "interpreter/dialect_types.h"
#include "types/elements.h"

/* Layouts */

/* `#stablehlo.conv` has three parameters for each of the input, the kernel and the output: the
 * positions of two dimensions that are written as letters, and those of the spatial ones. */
enum { LETTERS = 2, SPATIAL = 2, PER_LAYOUT = 3, LAYOUTS = 3, UNPLACED = -1 };

static const struct {
    const char *before, *letters[LETTERS];
} layouts[LAYOUTS] = {{"", {"b", "f"}}, {"x", {"i", "o"}}, {"->", {"b", "f"}}};

/* Reads one role as an index: a letter's, or a spatial dimension's after those. */
static bool parse_role(struct parser *parser, const char *const *letters, int64_t *role)
{
    const char *at = parser->cursor;
    for (*role = 0; *role < LETTERS; ++*role)
        if (accept_literal(parser, letters[*role]))
            return true;
    if (!at_integer(parser))
        return parse_error(parser, at, E_SYNTAX, "expected '%s', '%s' or a spatial dimension",
                           letters[0], letters[1]);
    if (!parse_integer(parser, role))
        return false;
    if (*role < 0 || *role >= LIMIT_RANK - LETTERS)
        return parse_error(parser, at, E_RANGE, "the spatial dimension is out of range");
    *role += LETTERS;
    return true;
}

/* layout ::= `[` role (`,` role)* `]`
 * role   ::= letter | integer */
static bool parse_layout(struct parser *parser, const char *const *letters,
                         const inf_attr **parameters)
{
    int64_t positions[LIMIT_RANK], role;
    uint32_t count = 0;
    for (size_t i = 0; i < COUNT_OF(positions); i++)
        positions[i] = UNPLACED;
    if (!expect_char(parser, '['))
        return false;
    do {
        const char *at = parser->cursor;
        if (!parse_role(parser, letters, &role))
            return false;
        if (positions[role] != UNPLACED)
            return parse_error(parser, at, E_REDEFINED, "the layout has this dimension twice");
        positions[role] = count++;
    } while (accept_char(parser, ','));
    for (uint32_t i = 0; i < count || i < LETTERS; i++)
        if (positions[i] == UNPLACED)
            return parse_error(parser, parser->cursor, E_SYNTAX,
                               "a layout needs '%s', '%s' and spatial dimensions numbered from 0",
                               letters[0], letters[1]);
    inf_context *ctx = parser->context;
    const inf_type *type = type_integer(ctx, 64, SIGNLESS);
    return type && (parameters[0] = attr_integer(ctx, type, positions[0])) &&
           (parameters[1] = attr_integer(ctx, type, positions[1])) &&
           (parameters[SPATIAL] =
                attr_dense_array(ctx, type, positions + LETTERS, count - LETTERS)) &&
           expect_char(parser, ']');
}

/* layouts ::= layout `x` layout `->` layout */
static bool parse_layouts(struct parser *parser, const inf_attr **parameters)
{
    for (size_t i = 0; i < LAYOUTS; i++)
        if ((i && !expect_literal(parser, layouts[i].before)) ||
            !parse_layout(parser, layouts[i].letters, parameters + PER_LAYOUT * i))
            return false;
    return true;
}

static int64_t layout_rank(const inf_attr *const *layout)
{
    return LETTERS + layout[SPATIAL]->integer;
}

/* The role of the dimension at `position`, or UNPLACED. */
static int64_t role_at(const inf_attr *const *layout, int64_t position)
{
    for (uint32_t role = 0; role < layout_rank(layout); role++)
        if (position == (role < LETTERS ? layout[role]->integer
                                        : dense_array_at(layout[SPATIAL], role - LETTERS)))
            return role;
    return UNPLACED;
}

static bool are_permutations(const inf_attr *const *parameters)
{
    for (size_t i = 0; i < LAYOUTS; i++) {
        const inf_attr *const *layout = parameters + PER_LAYOUT * i;
        for (int64_t position = 0; position < layout_rank(layout); position++)
            if (layout_rank(layout) > LIMIT_RANK || role_at(layout, position) == UNPLACED)
                return false;
    }
    return true;
}

static void print_layouts(struct writer *out, const inf_attr *const *parameters)
{
    for (size_t i = 0; i < LAYOUTS; i++) {
        const inf_attr *const *layout = parameters + PER_LAYOUT * i;
        write_string(out, layouts[i].before);
        for (int64_t position = 0; position < layout_rank(layout); position++) {
            int64_t role = role_at(layout, position);
            write_string(out, position ? ", " : "[");
            if (role < LETTERS)
                write_string(out, layouts[i].letters[role]);
            else
                write_integer(out, role - LETTERS);
        }
        write_char(out, ']');
    }
}

/* conv ::= layouts | `raw` fields */
static bool parse_conv(struct parser *parser, const inf_attr **parameters,
                       const struct directive_call *call)
{
    return accept_literal(parser, "raw") ? parse_fields(parser, call->definition, parameters)
                                         : parse_layouts(parser, parameters);
}

static void print_conv(struct printer *printer, const inf_attr *const *parameters,
                       const struct directive_call *call)
{
    if (are_permutations(parameters)) {
        print_layouts(printer->out, parameters);
    } else {
        write_string(printer->out, "raw ");
        print_fields(printer, call->definition, parameters);
    }
}

static bool parse_op_layouts(struct op_parser *op_parser, struct op_draft *draft,
                             const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    struct place place = parser_place(parser, parser->cursor);
    const inf_attr *parameters[LAYOUTS * PER_LAYOUT];
    return parse_layouts(parser, parameters) &&
           (call_part(draft, call, 0)->attribute =
                rule_build_attr(parser->context, first_argument_kind(call), parameters, place));
}

static void print_op_layouts(struct op_printer *printer, const inf_op *op,
                             const struct directive_call *call)
{
    print_layouts(printer->printer.out, call_attribute(op, call, 0)->items);
}

static bool op_layouts_fit(struct op_printer *printer, const inf_op *op,
                           const struct directive_call *call)
{
    (void)printer;
    return are_permutations(call_attribute(op, call, 0)->items);
}

const struct directive stablehlo_layouts = {.parse = parse_op_layouts,
                                            .print = print_op_layouts,
                                            .fits = op_layouts_fit,
                                            .parse_parameters = parse_conv,
                                            .print_parameters = print_conv};

/* Windows */

enum { STRIDE, PAD, LHS_DILATE, RHS_DILATE, REVERSE, WINDOW_KEYS };

static const char *const window_keys[WINDOW_KEYS] = {"stride", "pad", "lhs_dilate", "rhs_dilate",
                                                     "reverse"};

static const inf_type *padding_type(inf_context *ctx, inf_size pairs)
{
    return type_tensor(ctx, 2, (inf_size[]){pairs, 2}, type_integer(ctx, 64, SIGNLESS));
}

/* padding ::= `[` (pair (`,` pair)*)? `]`
 * pair    ::= `[` integer `,` integer `]` */
static const inf_attr *parse_padding(struct parser *parser)
{
    struct integer_list amounts = {0};
    inf_size pairs = 0;
    if (!expect_char(parser, '['))
        return NULL;
    for (bool more = !at_char(parser, ']'); more; more = accept_char(parser, ',')) {
        const char *at = parser->cursor;
        if (!parse_integers(parser, &amounts))
            return NULL;
        if (amounts.count != 2 * ++pairs) {
            parse_error(parser, at, E_SYNTAX, "expected two amounts of padding");
            return NULL;
        }
    }
    const inf_type *type = padding_type(parser->context, pairs);
    return type && expect_char(parser, ']')
               ? attr_dense_integers(parser->context, type, amounts.items, amounts.count)
               : NULL;
}

/* reversals ::= `[` (flag (`,` flag)*)? `]`
 * flag      ::= `true` | `false` | integer */
static const inf_attr *parse_reversals(struct parser *parser, const struct member *member)
{
    struct integer_list flags = {0};
    if (!expect_char(parser, '['))
        return NULL;
    for (bool more = !at_char(parser, ']'); more; more = accept_char(parser, ',')) {
        int64_t flag = accept_literal(parser, "true");
        if ((!flag && !accept_literal(parser, "false") && !parse_integer(parser, &flag)) ||
            !SCRATCH_PUSH(parser, &flags, flag != 0))
            return NULL;
    }
    return expect_char(parser, ']') ? list_attribute(parser->context, member, 1, &flags) : NULL;
}

static const inf_attr *parse_factors(struct parser *parser, const struct member *member)
{
    struct integer_list factors = {0};
    return parse_integers(parser, &factors) ? list_attribute(parser->context, member, 64, &factors)
                                            : NULL;
}

/* window ::= (key `=` value (`,` key `=` value)* `,`?)? */
static bool parse_window(struct op_parser *op_parser, struct op_draft *draft,
                         const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    for (struct span word; accept_identifier(parser, &word);) {
        uint32_t key = 0;
        while (key < WINDOW_KEYS && !span_is(word, window_keys[key]))
            key++;
        if (key == WINDOW_KEYS)
            return parse_error(parser, word.start, E_SYNTAX, "a window has no setting '%.*s'",
                               SPAN_ARGUMENTS(word));
        const inf_attr **setting = &call_part(draft, call, key)->attribute;
        if (*setting)
            return parse_error(parser, word.start, E_REDEFINED, "the setting '%s' is given twice",
                               window_keys[key]);
        if (!expect_char(parser, '='))
            return false;
        *setting = key == PAD       ? parse_padding(parser)
                   : key == REVERSE ? parse_reversals(parser, call->arguments[key].member)
                                    : parse_factors(parser, call->arguments[key].member);
        if (!*setting || !accept_char(parser, ','))
            return *setting;
    }
    return true;
}

/* False unless the amounts can be read, and are no more than the highest rank calls for. */
static bool read_padding(const inf_attr *padding, int64_t amounts[2 * LIMIT_RANK])
{
    uint64_t count = dense_count(padding->type);
    return count <= (size_t)2 * LIMIT_RANK &&
           (!count || dense_read_integers(padding, amounts, (size_t)count));
}

static void print_padding(struct writer *out, const inf_attr *padding)
{
    int64_t amounts[2 * LIMIT_RANK];
    size_t count = read_padding(padding, amounts) ? (size_t)dense_count(padding->type) : 0;
    write_char(out, '[');
    for (size_t i = 0; i < count; i += 2)
        write_format(out, "%s[%lld, %lld]", i ? ", " : "", (long long)amounts[i],
                     (long long)amounts[i + 1]);
    write_char(out, ']');
}

static void print_window(struct op_printer *printer, const inf_op *op,
                         const struct directive_call *call)
{
    const char *separator = "";
    for (uint32_t key = 0; key < WINDOW_KEYS; key++) {
        const inf_attr *setting = call_attribute(op, call, key);
        if (!setting)
            continue;
        write_format(printer->printer.out, "%s%s = ", separator, window_keys[key]);
        if (key == PAD)
            print_padding(printer->printer.out, setting);
        else
            print_integers(printer->printer.out, setting);
        separator = ", ";
    }
}

static bool window_fits(struct op_printer *printer, const inf_op *op,
                        const struct directive_call *call)
{
    for (uint32_t key = 0; key < WINDOW_KEYS; key++)
        if (key != PAD && call_attribute(op, call, key) &&
            !is_plain_list(call_attribute(op, call, key)))
            return false;
    int64_t amounts[2 * LIMIT_RANK];
    const inf_attr *padding = call_attribute(op, call, PAD);
    return !padding ||
           (read_padding(padding, amounts) && !dense_hides_value(padding) &&
            padding->type == padding_type(printer->printer.context, padding->type->sizes[0]));
}

const struct directive stablehlo_window = {.takes =
                                               "attribute attribute attribute attribute attribute",
                                           .parse = parse_window,
                                           .print = print_window,
                                           .fits = window_fits};
