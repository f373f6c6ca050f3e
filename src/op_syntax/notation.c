/* notation.c - attributes in the short forms that their constraints allow. */
#include "op_syntax/notation.h"

#include "base/limits.h"
#include "type_syntax/literal.h"
#include "type_syntax/scanner.h"

/* Enums and flags */

static uint64_t stored_bits(const struct enumeration *enumeration, int64_t value)
{
    uint32_t width = enumeration->storage->width;
    return (uint64_t)value & (width < 64 ? (UINT64_C(1) << width) - 1 : UINT64_MAX);
}

static bool at_case(const struct parser *parser, const struct enumeration *enumeration)
{
    struct span word = peek_identifier(parser);
    return word.length && enum_case_named(enumeration, word);
}

static bool reject_case(struct parser *parser, const char *at,
                        const struct enumeration *enumeration, struct span word)
{
    struct writer cases = {.heap = &parser->context->heap};
    struct suggestion suggestion = {.word = word};
    for (uint32_t i = 0; i < enumeration->count; i++) {
        write_format(&cases, "%s'%s'",
                     !i                           ? ""
                     : i + 1 < enumeration->count ? ", "
                                                  : " or ",
                     enumeration->cases[i].name->text);
        suggestion_consider(&suggestion, name_span(enumeration->cases[i].name));
    }
    if (word.length) {
        parse_error(parser, at, E_INVALID_ATTRIBUTE, "expected %s, found '%.*s'",
                    writer_string(&cases), SPAN_ARGUMENTS(word));
        report_suggestion(&parser->context->diagnostics, &suggestion);
    } else {
        parse_expected(parser, writer_string(&cases));
    }
    writer_release(&cases);
    return false;
}

static bool add_case(struct parser *parser, const char *at, const struct enumeration *enumeration,
                     struct span word, int64_t *value)
{
    const struct enum_case *found = enum_case_named(enumeration, word);
    if (!found)
        return reject_case(parser, at, enumeration, word);
    *value |= found->value;
    return true;
}

static struct span trimmed(struct span text)
{
    while (text.length && *text.start == ' ')
        text = (struct span){text.start + 1, text.length - 1};
    while (text.length && text.start[text.length - 1] == ' ')
        text.length--;
    return text;
}

/* The mark between flags, or NUL if there is none. */
static char separator_of(const struct enumeration *enumeration)
{
    return enumeration->is_flags ? *trimmed(span_of(enumeration->separator)).start : '\0';
}

static bool parse_quoted_cases(struct parser *parser, const struct enumeration *enumeration,
                               int64_t *value)
{
    const char *at = parser->cursor;
    struct span text;
    if (!parse_string(parser, &text))
        return false;
    if (enumeration->is_flags && !text.length)
        return true;
    char separator = separator_of(enumeration);
    const char *next = text.start, *end = text.start + text.length, *mark;
    for (; separator && (mark = memchr(next, separator, (size_t)(end - next))); next = mark + 1)
        if (!add_case(parser, at, enumeration, trimmed(span_between(next, mark)), value))
            return false;
    text = span_between(next, end);
    return add_case(parser, at, enumeration, separator ? trimmed(text) : text, value);
}

/* A comma that no flag follows belongs to the syntax around. */
static bool accept_separator(struct parser *parser, const struct enumeration *enumeration)
{
    char separator = separator_of(enumeration);
    if (!separator || !at_char(parser, separator))
        return false;
    struct parser ahead = *parser;
    accept_char(&ahead, separator);
    return (separator != ',' || at_case(&ahead, enumeration)) && accept_char(parser, separator);
}

/* enum ::= string | keyword (separator keyword)* */
static const inf_attr *parse_enum(struct parser *parser, struct notation notation)
{
    const struct enumeration *enumeration = notation.storage->enumeration;
    int64_t value = 0;
    if (at_char(parser, '"')) {
        if (!parse_quoted_cases(parser, enumeration, &value))
            return NULL;
    } else {
        do {
            struct span word;
            accept_identifier(parser, &word);
            if (!add_case(parser, word.start, enumeration, word, &value))
                return NULL;
        } while (notation.is_parameter && accept_separator(parser, enumeration));
    }
    return attr_integer(parser->context, enumeration->storage, value);
}

/* Cases of several bits come first, from the last declared, and hide those that they include. */
static void write_flags(struct writer *out, const struct enumeration *enumeration, uint64_t bits)
{
    const char *separator = "";
    for (uint32_t i = 0; i < 2 * enumeration->count; i++) {
        bool wants_group = i < enumeration->count;
        const struct enum_case *flag =
            &enumeration->cases[wants_group ? enumeration->count - 1 - i : i - enumeration->count];
        uint64_t own = stored_bits(enumeration, flag->value);
        if (!own || (bits & own) != own || wants_group != ((own & (own - 1)) != 0))
            continue;
        write_string(out, separator);
        write_span(out, name_span(flag->name));
        separator = enumeration->separator;
        bits &= ~own;
    }
}

static void print_enum(struct printer *printer, struct notation notation, const inf_attr *attr)
{
    const struct enumeration *enumeration = notation.storage->enumeration;
    uint64_t bits = stored_bits(enumeration, attr->integer);
    bool is_quoted =
        enumeration->is_flags && !notation.is_parameter && (!bits || bits & (bits - 1));
    for (uint32_t i = 0; i < enumeration->count; i++) {
        if (stored_bits(enumeration, enumeration->cases[i].value) == bits) {
            (is_quoted ? print_string : print_identifier_or_string)(
                printer->out, name_span(enumeration->cases[i].name));
            return;
        }
    }
    if (!enumeration->is_flags) {
        write_integer(printer->out, attr->integer);
        return;
    }
    const char *quote = is_quoted || !bits ? "\"" : "";
    write_string(printer->out, quote);
    write_flags(printer->out, enumeration, bits);
    write_string(printer->out, quote);
}

/* Lists */

static bool has_brackets(struct notation list)
{
    if (list.style != STYLE_PLAIN)
        return list.style != STYLE_BARE;
    return list.storage->kind == CONSTRAINT_DENSE_ARRAY || !list.is_parameter;
}

/* An op's array is written as any attribute is, unless the format says otherwise. */
static bool is_plain_array(struct notation list)
{
    return list.style == STYLE_PLAIN && !list.is_parameter;
}

/* The lists inside a list always have brackets. */
static struct notation item_notation(struct notation list)
{
    const struct constraint *storage = constraint_storage(list.storage->first);
    return (struct notation){
        storage, storage->kind == CONSTRAINT_ARRAY ? STYLE_BRACKETED : STYLE_PLAIN, true};
}

static bool at_number(const struct parser *parser)
{
    return at_integer(parser) || at_literal(parser, "true") || at_literal(parser, "false");
}

static bool at_item(const struct parser *parser, struct notation list)
{
    return list.storage->kind == CONSTRAINT_DENSE_ARRAY ? at_number(parser)
                                                        : at_notation(parser, item_notation(list));
}

/* Without brackets, a comma belongs to the list only if an item follows, and not a `key =`. */
static bool accept_item_comma(struct parser *parser, struct notation list)
{
    if (!at_char(parser, ','))
        return false;
    if (!has_brackets(list)) {
        struct parser ahead = *parser;
        struct span key;
        accept_char(&ahead, ',');
        if (!at_item(&ahead, list) || (accept_identifier(&ahead, &key) && at_char(&ahead, '=')))
            return false;
    }
    return accept_char(parser, ',');
}

static const inf_attr *parse_items(struct parser *parser, struct notation list)
{
    struct {
        const inf_attr **items;
        uint32_t count, capacity;
    } items = {0};
    if (has_brackets(list) ? !at_char(parser, ']') : at_item(parser, list)) {
        do {
            const inf_attr *item = parse_notation(parser, item_notation(list));
            if (!item || !SCRATCH_PUSH(parser, &items, item))
                return NULL;
        } while (accept_item_comma(parser, list));
    }
    return attr_array(parser->context, items.items, items.count);
}

/* Stops short of a comma that no number follows, which parse_dense_array_items would take. */
static const inf_attr *parse_bare_integers(struct parser *parser, struct notation list)
{
    struct {
        int64_t *items;
        uint32_t count, capacity;
    } integers = {0};
    const inf_type *element = list.storage->type;
    if (at_number(parser)) {
        do {
            const inf_attr *item = parse_attribute_of_type(parser, element);
            if (!item || !SCRATCH_PUSH(parser, &integers, item->integer))
                return NULL;
        } while (accept_item_comma(parser, list));
    }
    return attr_dense_array(parser->context, element, integers.items, integers.count);
}

static const inf_attr *parse_list(struct parser *parser, struct notation list)
{
    bool bracketed = has_brackets(list);
    if (bracketed && !expect_char(parser, '['))
        return NULL;
    const inf_attr *attr;
    if (list.storage->kind == CONSTRAINT_ARRAY)
        attr = parse_items(parser, list);
    else if (!bracketed && list.storage->type->interfaces & TYPE_INTEGER_LIKE)
        attr = parse_bare_integers(parser, list);
    else
        attr = parse_dense_array_items(parser, list.storage->type);
    return attr && (!bracketed || expect_char(parser, ']')) ? attr : NULL;
}

static void print_list(struct printer *printer, struct notation list, const inf_attr *attr)
{
    if (has_brackets(list))
        write_char(printer->out, '[');
    if (attr->kind == ATTR_DENSE_ARRAY)
        print_dense_array_items(printer, attr);
    for (uint32_t i = 0; i < attr->count; i++) {
        if (i)
            write_string(printer->out, ", ");
        print_notation(printer, item_notation(list), attr->items[i]);
    }
    if (has_brackets(list))
        write_char(printer->out, ']');
}

/* Shapes */

static const inf_attr *parse_shape(struct parser *parser)
{
    inf_context *ctx = parser->context;
    int32_t rank;
    inf_size *sizes = arena_allocate(&parser->scratch, LIMIT_RANK * sizeof *sizes);
    if (!sizes || !parse_dimensions(parser, true, &rank, sizes))
        return NULL;
    if (rank == UNRANKED)
        return attr_unit(ctx);
    return attr_dense_array(ctx, type_integer(ctx, 64, SIGNLESS), sizes, (uint32_t)rank);
}

static void print_shape(struct printer *printer, const inf_attr *shape)
{
    print_dimensions(printer, true, shape->kind == ATTR_UNIT ? UNRANKED : (int32_t)shape->integer,
                     (const void *)shape->data.start);
}

/* Any attribute */

/* The definition whose name a notation leaves out, or NULL. */
static const struct definition *stripped_definition(struct notation notation)
{
    const struct constraint *storage = notation.storage;
    if (storage->kind == CONSTRAINT_DEFINED)
        return storage->definition;
    if (storage->kind == CONSTRAINT_TYPE && notation.is_parameter && storage->first)
        return constraint_sole_type(storage->first);
    return NULL;
}

/* Whether the short form can stand for the attribute. */
static bool is_stored_as(struct notation notation, const inf_attr *attr)
{
    const struct constraint *storage = notation.storage;
    const struct definition *stripped = stripped_definition(notation);
    switch (storage->kind) {
    case CONSTRAINT_NUMBER:
        return (attr->kind == ATTR_INTEGER || attr->kind == ATTR_FLOAT) &&
               attr->type == storage->type;
    case CONSTRAINT_ENUM:
        return attr->kind == ATTR_INTEGER;
    case CONSTRAINT_STRING:
    case CONSTRAINT_SYMBOL_NAME:
        return attr->kind == ATTR_STRING;
    case CONSTRAINT_SYMBOL:
    case CONSTRAINT_SYMBOL_PATH:
        return attr->kind == ATTR_SYMBOL;
    case CONSTRAINT_TYPE:
        return attr->kind == ATTR_TYPE && (!stripped || attr->type->definition == &stripped->kind);
    case CONSTRAINT_DEFINED:
        return attr->definition == &stripped->kind;
    case CONSTRAINT_DENSE_ARRAY:
        return attr->kind == ATTR_DENSE_ARRAY && attr->type == storage->type;
    case CONSTRAINT_ARRAY:
        return attr->kind == ATTR_ARRAY;
    case CONSTRAINT_SHAPE:
        return attr->kind == ATTR_UNIT || (attr->kind == ATTR_DENSE_ARRAY &&
                                           attr->type->width == 64 && attr->integer <= LIMIT_RANK);
    default:
        return true;
    }
}

bool at_notation(const struct parser *parser, struct notation notation)
{
    const struct definition *stripped = stripped_definition(notation);
    if (notation.style == STYLE_QUALIFIED)
        return at_attribute(parser) && !at_char(parser, '{');
    if (stripped)
        return at_stripped(parser, stripped);
    bool at_alias = at_char(parser, '#');
    switch (notation.storage->kind) {
    case CONSTRAINT_NUMBER:
    case CONSTRAINT_BOOL:
        return at_alias || at_number(parser);
    case CONSTRAINT_UNIT:
        return at_literal(parser, "unit");
    case CONSTRAINT_ENUM:
        return at_char(parser, '"') || at_case(parser, notation.storage->enumeration);
    case CONSTRAINT_STRING:
        return at_alias || at_char(parser, '"');
    case CONSTRAINT_SYMBOL_NAME:
    case CONSTRAINT_SYMBOL:
    case CONSTRAINT_SYMBOL_PATH:
        return at_char(parser, '@');
    case CONSTRAINT_TYPE:
        return at_type(parser);
    case CONSTRAINT_DENSE_ARRAY:
    case CONSTRAINT_ARRAY:
        return has_brackets(notation) ? at_alias || at_char(parser, '[')
                                      : at_item(parser, notation);
    case CONSTRAINT_SHAPE:
        return true;
    case CONSTRAINT_DICTIONARY:
        return at_alias || at_char(parser, '{');
    default:
        return at_attribute(parser) && (notation.is_parameter || !at_char(parser, '{'));
    }
}

static const inf_attr *parse_string_attribute(struct parser *parser)
{
    struct span text;
    return parse_string(parser, &text) ? attr_string(parser->context, text) : NULL;
}

static const inf_attr *parse_name_attribute(struct parser *parser)
{
    const struct name *name = parse_symbol_name(parser);
    return name ? attr_string(parser->context, name_span(name)) : NULL;
}

static const inf_attr *parse_unchecked(struct parser *parser, struct notation notation)
{
    inf_context *ctx = parser->context;
    const struct definition *stripped = stripped_definition(notation);
    if (notation.style == STYLE_QUALIFIED)
        return notation.storage->kind == CONSTRAINT_DEFINED ? parse_untyped_attribute(parser)
                                                            : parse_attribute(parser);
    switch (notation.storage->kind) {
    case CONSTRAINT_NUMBER:
        return parse_attribute_of_type(parser, notation.storage->type);
    case CONSTRAINT_BOOL:
        return parse_attribute_of_type(parser, type_integer(ctx, 1, SIGNLESS));
    case CONSTRAINT_ENUM:
        return parse_enum(parser, notation);
    case CONSTRAINT_STRING:
        return at_char(parser, '#') ? parse_attribute(parser) : parse_string_attribute(parser);
    case CONSTRAINT_SYMBOL_NAME:
        return parse_name_attribute(parser);
    case CONSTRAINT_TYPE:
        if (at_char(parser, '#'))
            return parse_attribute(parser);
        return attr_type(ctx,
                         stripped ? parse_stripped_type(parser, stripped) : parse_type(parser));
    case CONSTRAINT_DEFINED:
        return parse_stripped_attr(parser, stripped);
    case CONSTRAINT_ARRAY:
        if (is_plain_array(notation))
            return parse_attribute(parser);
        /* fallthrough */
    case CONSTRAINT_DENSE_ARRAY:
        if (has_brackets(notation) && (at_char(parser, '#') || at_literal(parser, "array")))
            return parse_attribute(parser);
        return parse_list(parser, notation);
    case CONSTRAINT_SHAPE:
        return parse_shape(parser);
    default:
        return parse_attribute(parser);
    }
}

const inf_attr *parse_notation(struct parser *parser, struct notation notation)
{
    const char *at = parser->cursor;
    const inf_attr *attr = parse_unchecked(parser, notation);
    if (!attr || is_stored_as(notation, attr))
        return attr;
    parse_error(parser, at, E_INVALID_ATTRIBUTE, "expected '%.*s', found %s",
                SPAN_ARGUMENTS(notation.storage->text), attr_text(parser->context, attr));
    return NULL;
}

bool notation_keeps(struct notation notation, const inf_attr *attr)
{
    enum constraint_kind kind = notation.storage->kind;
    return !attr || !attr->type || (kind != CONSTRAINT_STRING && kind != CONSTRAINT_SYMBOL_NAME);
}

void print_notation(struct printer *printer, struct notation notation, const inf_attr *attr)
{
    bool is_short = notation.style != STYLE_QUALIFIED && is_stored_as(notation, attr);
    switch (is_short ? notation.storage->kind : CONSTRAINT_ANY) {
    case CONSTRAINT_NUMBER:
        print_number(printer, attr);
        break;
    case CONSTRAINT_ENUM:
        print_enum(printer, notation, attr);
        break;
    case CONSTRAINT_STRING:
        print_string(printer->out, name_span(attr->name));
        break;
    case CONSTRAINT_SYMBOL_NAME:
        print_symbol_name(printer->out, attr->name);
        break;
    case CONSTRAINT_TYPE:
        (stripped_definition(notation) ? print_stripped_type : print_type)(printer, attr->type);
        break;
    case CONSTRAINT_DEFINED:
        print_stripped_attr(printer, attr);
        break;
    case CONSTRAINT_ARRAY:
    case CONSTRAINT_DENSE_ARRAY:
        if (attr->kind == ATTR_ARRAY && is_plain_array(notation))
            print_attribute(printer, attr);
        else
            print_list(printer, notation, attr);
        break;
    case CONSTRAINT_SHAPE:
        print_shape(printer, attr);
        break;
    default:
        print_attribute(printer, attr);
    }
}

/* For directives */

static struct notation plain_notation(const struct member *member, bool is_parameter)
{
    return (struct notation){constraint_storage(member->constraint), STYLE_PLAIN, is_parameter};
}

const inf_attr *parse_member_attribute(struct parser *parser, const struct member *member)
{
    return parse_notation(parser, plain_notation(member, false));
}

void print_member_attribute(struct printer *printer, const struct member *member,
                            const inf_attr *attr)
{
    print_notation(printer, plain_notation(member, false), attr);
}

const inf_attr *parse_parameter(struct parser *parser, const struct member *member)
{
    return parse_notation(parser, plain_notation(member, true));
}

void print_parameter(struct printer *printer, const struct member *member, const inf_attr *attr)
{
    print_notation(printer, plain_notation(member, true), attr);
}

const inf_type *parse_member_type(struct parser *parser, const struct member *member)
{
    const struct definition *sole = constraint_sole_type(member->constraint);
    return sole ? parse_stripped_type(parser, sole) : parse_type(parser);
}

void print_member_type(struct printer *printer, const struct member *member, const inf_type *type)
{
    const struct definition *sole = constraint_sole_type(member->constraint);
    (sole && type->definition == &sole->kind ? print_stripped_type : print_type)(printer, type);
}

bool reject_misplaced_directive(struct parser *parser)
{
    return parse_error(parser, parser->cursor, E_DEFINITION,
                       "the format for this calls a directive that is meant for another kind");
}
