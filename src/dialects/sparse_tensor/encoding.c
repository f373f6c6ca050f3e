/* encoding.c - the syntax of `#sparse_tensor.encoding`. */
#include "dialects/prelude/directives.h"
#include "dialects/sparse_tensor/syntax.h"
#include "interpreter/dialect_types.h"
#include "types/affine.h"

/* The attribute's parameters, and the cases that C needs of the enums Format and Properties. */
enum {
    MAP,
    FORMATS,
    PROPERTIES,
    BLOCKS,
    STRUCTURE,
    SLICES,
    POSITION_WIDTH,
    COORDINATE_WIDTH,
    EXPLICIT_VALUE,
    IMPLICIT_VALUE,
    IN_SPECIFIER,
    PARAMETER_COUNT,
};
enum { FORMAT_STRUCTURED = 5, PROPERTY_SOA = 4 };
enum { MOST_IN_STRUCTURE = 255 };

static const char *const keys[PARAMETER_COUNT] = {
    [MAP] = "map",
    [POSITION_WIDTH] = "posWidth",
    [COORDINATE_WIDTH] = "crdWidth",
    [EXPLICIT_VALUE] = "explicitVal",
    [IMPLICIT_VALUE] = "implicitVal",
};

/* Of the items of a parameter that is a list. */
static const struct constraint *item_constraint(const struct directive_call *call, uint32_t index)
{
    const struct member *members = call->arguments[0].member;
    return constraint_storage(constraint_storage(members[index].constraint)->first);
}

/* Reading */

enum role_in_map { SYMBOL, LEVEL, DIMENSION, ROLES_IN_MAP };

struct map_reader {
    struct parser *parser;
    const struct directive_call *call;
    struct map leaves[ROLES_IN_MAP]; /* by name */
    uint32_t counts[ROLES_IN_MAP];
    enum role_in_map in_scope; /* beside the symbols */
    struct attribute_list inverse, slices, levels, formats, properties;
    const inf_attr *structure;
};

static const inf_attr *find_leaf(const struct map_reader *reader, enum role_in_map role,
                                 struct span text)
{
    const struct name *name = name_find(reader->parser->context, text);
    return name ? map_get(&reader->leaves[role], pointer_key(name)).constant : NULL;
}

static bool parse_declaration(struct map_reader *reader, enum role_in_map role)
{
    struct parser *parser = reader->parser;
    inf_context *ctx = parser->context;
    struct span text;
    if (!accept_identifier(parser, &text))
        return parse_expected(parser, "a name");
    for (enum role_in_map other = 0; other < ROLES_IN_MAP; other++)
        if (find_leaf(reader, other, text))
            return parse_error(parser, text.start, E_REDEFINED, "'%.*s' is already declared",
                               SPAN_ARGUMENTS(text));
    const struct name *name = name_get(ctx, text);
    union map_value *entry =
        name ? map_entry(&ctx->heap, &reader->leaves[role], pointer_key(name)) : NULL;
    enum affine_kind kind = role == SYMBOL ? AFFINE_SYMBOL : AFFINE_DIMENSION;
    return entry && (entry->constant = affine_leaf(ctx, kind, reader->counts[role]++));
}

/* names ::= (open (name (`,` name)*)? close)? */
static bool parse_names(struct map_reader *reader, enum role_in_map role, char open, char close)
{
    struct parser *parser = reader->parser;
    if (!accept_char(parser, open))
        return true;
    for (bool more = !at_char(parser, close); more; more = accept_char(parser, ','))
        if (!parse_declaration(reader, role))
            return false;
    return expect_char(parser, close);
}

static const inf_attr *parse_leaf(struct parser *parser, void *user)
{
    const struct map_reader *reader = user;
    struct span text;
    if (!accept_identifier(parser, &text)) {
        parse_expected(parser, "an affine expression");
        return NULL;
    }
    const inf_attr *leaf = find_leaf(reader, reader->in_scope, text);
    if (!leaf && !(leaf = find_leaf(reader, SYMBOL, text)))
        parse_error(parser, text.start, E_UNDEFINED, "'%.*s' is not a declared %s or symbol",
                    SPAN_ARGUMENTS(text), reader->in_scope == LEVEL ? "level" : "dimension");
    return leaf;
}

static bool parse_expression(struct map_reader *reader, enum role_in_map in_scope,
                             struct attribute_list *list)
{
    reader->in_scope = in_scope;
    const inf_attr *expression = parse_affine_expression(reader->parser, parse_leaf, reader);
    return expression && SCRATCH_PUSH(reader->parser, list, expression);
}

/* dimension ::= name (`=` affine-expression)? (`:` slice)? */
static bool parse_dimension(struct map_reader *reader)
{
    struct parser *parser = reader->parser;
    if (!parse_declaration(reader, DIMENSION) ||
        (accept_char(parser, '=') && !parse_expression(reader, LEVEL, &reader->inverse)))
        return false;
    const inf_attr *slice = NULL;
    if (accept_char(parser, ':') && !(slice = parse_attribute(parser)))
        return false;
    return SCRATCH_PUSH(parser, &reader->slices, slice);
}

static const struct enum_case *parse_case(struct map_reader *reader, uint32_t parameter,
                                          const char *what)
{
    struct span word = peek_identifier(reader->parser);
    const struct enum_case *found =
        enum_case_named(item_constraint(reader->call, parameter)->enumeration, word);
    if (found)
        accept_identifier(reader->parser, &word);
    else
        parse_expected(reader->parser, what);
    return found;
}

/* structure ::= `[` integer `,` integer `]` */
static bool parse_structure(struct map_reader *reader)
{
    struct parser *parser = reader->parser;
    const char *at = parser->cursor;
    int64_t sizes[2];
    if (!expect_char(parser, '[') || !parse_integer(parser, &sizes[0]) ||
        !expect_char(parser, ',') || !parse_integer(parser, &sizes[1]) || !expect_char(parser, ']'))
        return false;
    if (sizes[0] < 0 || sizes[0] > sizes[1] || sizes[1] > MOST_IN_STRUCTURE)
        return parse_error(parser, at, E_RANGE, "a structure [n, m] needs 0 <= n <= m <= %d",
                           MOST_IN_STRUCTURE);
    const inf_type *i64 = type_integer(parser->context, 64, SIGNLESS);
    return i64 && (reader->structure = attr_dense_array(parser->context, i64, sizes, 2));
}

static bool push_case(struct parser *parser, struct attribute_list *list, int64_t value)
{
    const inf_type *i32 = type_integer(parser->context, 32, SIGNLESS);
    const inf_attr *item = i32 ? attr_integer(parser->context, i32, value) : NULL;
    return item && SCRATCH_PUSH(parser, list, item);
}

/* level-type ::= format structure? (`(` (property (`,` property)*)? `)`)? */
static bool parse_level_type(struct map_reader *reader)
{
    struct parser *parser = reader->parser;
    const struct enum_case *format =
        parse_case(reader, FORMATS, "a level format, such as 'dense' or 'compressed'");
    if (!format || (format->value == FORMAT_STRUCTURED && !parse_structure(reader)))
        return false;
    int64_t properties = 0;
    if (accept_char(parser, '(')) {
        for (bool more = !at_char(parser, ')'); more; more = accept_char(parser, ',')) {
            const struct enum_case *property =
                parse_case(reader, PROPERTIES, "'nonunique', 'nonordered' or 'soa'");
            if (!property)
                return false;
            properties |= property->value;
        }
        if (!expect_char(parser, ')'))
            return false;
    }
    return push_case(parser, &reader->formats, format->value) &&
           push_case(parser, &reader->properties, properties);
}

/* level ::= (name `=`)? affine-expression `:` level-type
 * It has the name exactly if the levels were declared. */
static bool parse_level(struct map_reader *reader)
{
    struct parser *parser = reader->parser;
    if (reader->counts[LEVEL]) {
        struct span text = peek_identifier(parser);
        const inf_attr *leaf = find_leaf(reader, LEVEL, text);
        if (!leaf || leaf->integer != reader->levels.count)
            return parse_expected(parser, "the name of the next declared level");
        if (!accept_identifier(parser, &text) || !expect_char(parser, '='))
            return false;
    }
    return parse_expression(reader, DIMENSION, &reader->levels) && expect_char(parser, ':') &&
           parse_level_type(reader);
}

/* list ::= `(` item (`,` item)* `)` */
static bool parse_list(struct map_reader *reader, bool (*parse_item)(struct map_reader *))
{
    if (!expect_char(reader->parser, '('))
        return false;
    do {
        if (!parse_item(reader))
            return false;
    } while (accept_char(reader->parser, ','));
    return expect_char(reader->parser, ')');
}

/* map ::= symbol-names level-names dimension-list `->` level-list */
static bool parse_map(struct map_reader *reader)
{
    struct parser *parser = reader->parser;
    if (!parse_names(reader, SYMBOL, '[', ']') || !parse_names(reader, LEVEL, '{', '}') ||
        !parse_list(reader, parse_dimension) || !expect_literal(parser, "->"))
        return false;
    const char *at = parser->cursor;
    return parse_list(reader, parse_level) &&
           (reader->levels.count >= reader->counts[LEVEL] ||
            parse_error(parser, at, E_SYNTAX, "%u levels are declared, but %u are defined",
                        reader->counts[LEVEL], reader->levels.count));
}

/* A map with symbols is taken on trust. An inverse that is written is checked, and not kept. */
static bool check_inverse(struct map_reader *reader, const inf_attr *map, const char *at)
{
    struct parser *parser = reader->parser;
    const struct attribute_list *written = &reader->inverse;
    const inf_attr *inverse = NULL;
    if (!reader->counts[SYMBOL] && !invert_levels(parser, map, &inverse))
        return false;
    if (!inverse && !reader->counts[SYMBOL])
        return parse_error(parser, at, E_INVALID_TYPE,
                           "the levels must permute the dimensions, or split them into blocks");
    if (written->count &&
        (!inverse || inverse->count != written->count ||
         memcmp(inverse->items, written->items, written->count * sizeof *written->items)))
        return parse_error(parser, at, E_INVALID_TYPE,
                           "the expressions for the dimensions do not undo those for the levels");
    return true;
}

/* If any dimension is a slice, the others are the whole of theirs. */
static bool keep_slices(struct map_reader *reader, const inf_attr **kept, const char *at)
{
    inf_context *ctx = reader->parser->context;
    struct attribute_list *slices = &reader->slices;
    uint32_t written = 0;
    for (uint32_t i = 0; i < slices->count; i++)
        written += slices->items[i] != NULL;
    *kept = NULL;
    if (!written)
        return true;
    const inf_type *i64 = type_integer(ctx, 64, SIGNLESS);
    if (!i64)
        return false;
    const inf_attr *parts[] = {attr_integer(ctx, i64, 0), attr_integer(ctx, i64, -1),
                               attr_integer(ctx, i64, 1)};
    const inf_attr *whole =
        parts[0] && parts[1] && parts[2]
            ? rule_build_attr(ctx, item_constraint(reader->call, SLICES)->definition, parts,
                              parser_place(reader->parser, at))
            : NULL;
    for (uint32_t i = 0; i < slices->count; i++)
        slices->items[i] = slices->items[i] ? slices->items[i] : whole;
    return whole && (*kept = attr_array(ctx, slices->items, slices->count));
}

static bool keep_map(struct map_reader *reader, const inf_attr **parameters, const char *at)
{
    inf_context *ctx = reader->parser->context;
    uint32_t count = reader->levels.count;
    const inf_attr *map = affine_map(ctx, reader->counts[DIMENSION], reader->counts[SYMBOL],
                                     reader->levels.items, count);
    parameters[MAP] = map;
    parameters[STRUCTURE] = reader->structure;
    return map && check_inverse(reader, map, at) &&
           (parameters[FORMATS] = attr_array(ctx, reader->formats.items, count)) &&
           (parameters[PROPERTIES] = attr_array(ctx, reader->properties.items, count)) &&
           (parameters[BLOCKS] = level_blocks(reader->parser, map)) &&
           keep_slices(reader, &parameters[SLICES], at);
}

/* A width may be written in any integer type. `at` is where the encoding starts. */
static bool parse_entry(struct parser *parser, const inf_attr **parameters,
                        const struct directive_call *call, const char *at)
{
    uint32_t key = 0;
    while (key < PARAMETER_COUNT && !(keys[key] && accept_literal(parser, keys[key])))
        key++;
    if (key == PARAMETER_COUNT)
        return parse_expected(parser,
                              "'map', 'posWidth', 'crdWidth', 'explicitVal' or 'implicitVal'");
    if (!expect_char(parser, '='))
        return false;
    if (key == MAP) {
        struct map_reader reader = {.parser = parser, .call = call};
        bool parsed = parse_map(&reader) && keep_map(&reader, parameters, at);
        for (enum role_in_map role = 0; role < ROLES_IN_MAP; role++)
            map_release(&parser->context->heap, &reader.leaves[role]);
        return parsed;
    }
    const inf_attr *value = parameters[key] = parse_attribute(parser);
    if (!value || key >= EXPLICIT_VALUE)
        return value;
    if (value->kind != ATTR_INTEGER)
        return parse_error(parser, at, E_INVALID_TYPE, "'%s' must be an integer", keys[key]);
    const inf_type *i64 = type_integer(parser->context, 64, SIGNLESS);
    return i64 && (parameters[key] = attr_integer(parser->context, i64, value->integer));
}

/* encoding ::= `{` (key `=` value `,`)* (key `=` value)? `}` */
static bool parse_encoding(struct parser *parser, const inf_attr **parameters,
                           const struct directive_call *call)
{
    const char *at = parser->cursor;
    if (!expect_char(parser, '{'))
        return false;
    for (bool more = true; more && !at_char(parser, '}'); more = accept_char(parser, ','))
        if (!parse_entry(parser, parameters, call, at))
            return false;
    return expect_char(parser, '}') &&
           (parameters[MAP] || parse_error(parser, at, E_SYNTAX, "an encoding needs a 'map'"));
}

/* Writing */

static void print_level(struct printer *printer, const inf_attr *const *parameters,
                        const struct directive_call *call, uint32_t level)
{
    struct writer *out = printer->out;
    int64_t format = parameters[FORMATS]->items[level]->integer;
    print_affine_expression(printer, parameters[MAP]->items[level], NULL, NULL);
    write_string(out, " : ");
    write_string(out,
                 enum_case_valued(item_constraint(call, FORMATS)->enumeration, format)->name->text);
    if (format == FORMAT_STRUCTURED)
        write_format(out, "[%d, %d]", (int)dense_array_at(parameters[STRUCTURE], 0),
                     (int)dense_array_at(parameters[STRUCTURE], 1));

    const struct enumeration *all = item_constraint(call, PROPERTIES)->enumeration;
    int64_t properties = parameters[PROPERTIES]->items[level]->integer;
    for (uint32_t i = 0, written = 0; i < all->count; i++)
        if (properties & all->cases[i].value)
            write_format(out, "%s%s", written++ ? ", " : "(", all->cases[i].name->text);
    write_string(out, properties ? ")" : "");
}

static void print_map(struct printer *printer, const inf_attr *const *parameters,
                      const struct directive_call *call)
{
    struct writer *out = printer->out;
    const inf_attr *map = parameters[MAP];
    for (uint32_t i = 0; i < affine_symbol_count(map); i++)
        write_format(out, "%ss%u", i ? ", " : "[", i);
    write_string(out, affine_symbol_count(map) ? "](" : "(");
    for (uint32_t i = 0; i < affine_dimension_count(map); i++) {
        write_format(out, "%sd%u", i ? ", " : "", i);
        if (parameters[SLICES]) {
            write_string(out, " : ");
            print_attribute(printer, parameters[SLICES]->items[i]);
        }
    }
    write_string(out, ") -> (");
    for (uint32_t i = 0; i < map->count; i++) {
        write_string(out, i ? ", " : "");
        print_level(printer, parameters, call, i);
    }
    write_char(out, ')');
}

static void print_encoding(struct printer *printer, const inf_attr *const *parameters,
                           const struct directive_call *call)
{
    write_string(printer->out, "{ map = ");
    print_map(printer, parameters, call);
    for (uint32_t key = POSITION_WIDTH; key < EXPLICIT_VALUE; key++)
        if (parameters[key]->integer)
            write_format(printer->out, ", %s = %d", keys[key], (int)parameters[key]->integer);
    for (uint32_t key = EXPLICIT_VALUE; key <= IMPLICIT_VALUE; key++) {
        if (parameters[key]) {
            write_format(printer->out, ", %s = ", keys[key]);
            print_attribute(printer, parameters[key]);
        }
    }
    write_string(printer->out, " }");
}

const struct directive sparse_encoding_directive = {
    .parse_parameters = parse_encoding,
    .print_parameters = print_encoding,
};

/* The specifier's encoding */

static const inf_attr *keep_storage(struct parser *parser, const inf_attr *encoding, const char *at)
{
    inf_context *ctx = parser->context;
    const inf_attr *const *whole = encoding->items;
    uint32_t count = whole[FORMATS]->count;
    struct attribute_list properties = {0};
    for (uint32_t i = 0; i < count; i++)
        if (!push_case(parser, &properties, whole[PROPERTIES]->items[i]->integer & PROPERTY_SOA))
            return NULL;
    const inf_attr *kept[PARAMETER_COUNT] = {
        [MAP] = affine_identity_map(ctx, count),
        [FORMATS] = whole[FORMATS],
        [PROPERTIES] = attr_array(ctx, properties.items, count),
        [STRUCTURE] = whole[STRUCTURE],
        [SLICES] = whole[SLICES],
        [IN_SPECIFIER] = attr_unit(ctx),
    };
    if (!kept[MAP] || !kept[PROPERTIES] || !kept[IN_SPECIFIER] ||
        !(kept[BLOCKS] = level_blocks(parser, kept[MAP])))
        return NULL;
    return rule_build_attr(ctx, full_definition(encoding->definition), kept,
                           parser_place(parser, at));
}

/* specifier ::= attribute; any but an encoding is left for the type's constraint to reject. */
static bool parse_specifier(struct parser *parser, const inf_attr **parameters,
                            const struct directive_call *call)
{
    const char *at = parser->cursor;
    const struct definition *encoding =
        constraint_storage(call->arguments[0].member->constraint)->definition;
    const inf_attr *attr = parse_attribute(parser);
    bool is_encoding = attr && attr->definition == &encoding->kind;
    return (parameters[0] = is_encoding ? keep_storage(parser, attr, at) : attr);
}

static void print_specifier(struct printer *printer, const inf_attr *const *parameters,
                            const struct directive_call *call)
{
    (void)call;
    print_attribute(printer, parameters[0]);
}

const struct directive sparse_specifier_directive = {
    .takes = "parameter",
    .parse_parameters = parse_specifier,
    .print_parameters = print_specifier,
};
