/* attribute_parser.c - reading the builtin attributes, but for numbers, maps and locations. */
#include "type_syntax/builtin_parser.h"
#include "type_syntax/literal.h"
#include "type_syntax/spelling.h"

/* array ::= `[` (attribute (`,` attribute)*)? `]` */
static const inf_attr *parse_new_array(struct parser *parser)
{
    struct attribute_list items = {0};
    accept_char(parser, '[');
    for (bool more = !accept_char(parser, ']'); more;) {
        const inf_attr *item = parse_attribute(parser);
        if (!item || !SCRATCH_PUSH(parser, &items, item) || !parse_separator(parser, ']', &more))
            return NULL;
    }
    return attr_array(parser->context, items.items, items.count);
}

/* entry ::= (bare-id | string-literal) (`=` attribute)? */
static bool parse_entry(struct parser *parser, struct named_attr *entry)
{
    const char *start = parser->cursor;
    if (!(entry->name = parse_identifier_or_string(parser)))
        return false;
    if (!entry->name->length)
        return parse_error(parser, start, E_INVALID_ATTRIBUTE,
                           "an attribute's name cannot be empty");
    entry->value = accept_char(parser, '=') ? parse_attribute(parser) : attr_unit(parser->context);
    return entry->value;
}

struct dictionary_key {
    const struct name *name;
    const char *start;
};

/* `keys` are in the order of the text, and have `name` at least twice. */
static void report_repeated_key(struct parser *parser, const struct dictionary_key *keys,
                                const struct name *name)
{
    while (keys->name != name)
        keys++;
    const struct dictionary_key *second = keys + 1;
    while (second->name != name)
        second++;
    inf_context *ctx = parser->context;
    const inf_attr *quoted = attr_string(ctx, name_span(name));
    parse_error(parser, second->start, E_REDEFINED, "the dictionary has %s twice",
                attr_text(ctx, quoted));
    report_note(&ctx->diagnostics, parser_place(parser, keys->start), "it is first given here");
}

/* dictionary ::= `{` (entry (`,` entry)*)? `}` */
static const inf_attr *parse_new_dictionary(struct parser *parser)
{
    struct {
        struct named_attr *items;
        uint32_t count, capacity;
    } entries = {0};
    struct {
        struct dictionary_key *items;
        uint32_t count, capacity;
    } keys = {0};
    const char *start = parser->cursor;
    if (!expect_char(parser, '{'))
        return NULL;
    for (bool more = !accept_char(parser, '}'); more;) {
        const char *key_start = parser->cursor;
        struct named_attr entry;
        if (!parse_entry(parser, &entry) || !SCRATCH_PUSH(parser, &entries, entry) ||
            !SCRATCH_PUSH(parser, &keys, (struct dictionary_key){entry.name, key_start}) ||
            !parse_separator(parser, '}', &more))
            return NULL;
    }
    const inf_attr *dictionary = attr_dictionary(parser->context, entries.items, entries.count);
    for (uint32_t i = 1; dictionary && i < entries.count; i++) {
        if (entries.items[i - 1].name == entries.items[i].name) {
            report_repeated_key(parser, keys.items, entries.items[i].name);
            return NULL;
        }
    }
    return limit_attribute(parser, start, dictionary);
}

/* At `[` or `{`. */
static const inf_attr *parse_collection(struct parser *parser)
{
    struct spelling guess;
    const inf_attr *attr = accept_known_collection(parser, &guess);
    if (attr)
        return attr;
    attr = at_char(parser, '[') ? parse_new_array(parser) : parse_new_dictionary(parser);
    return remember_spelling(parser, &guess, attr) ? attr : NULL;
}

const inf_attr *parse_dictionary(struct parser *parser)
{
    return at_char(parser, '{') ? parse_collection(parser) : parse_new_dictionary(parser);
}

/* string ::= string-literal (`:` type)? */
static const inf_attr *parse_string_attribute(struct parser *parser, const inf_type *type)
{
    struct span text;
    if (!parse_string(parser, &text) ||
        (!type && accept_char(parser, ':') && !(type = parse_type(parser))))
        return NULL;
    return attr_get(parser->context,
                    &(inf_attr){.kind = ATTR_STRING,
                                .name = name_get(parser->context, text),
                                .type = type && type->kind != TYPE_NONE ? type : NULL});
}

/* Takes a `:` only if `next` follows it. */
static bool accept_colon_before(struct parser *parser, char next)
{
    const char *cursor = parser->cursor, *previous_end = parser->previous_end;
    if (accept_char(parser, ':') && at_char(parser, next))
        return true;
    parser->cursor = cursor;
    parser->previous_end = previous_end;
    return false;
}

/* symbol-reference ::= symbol-name (`::` symbol-name)* */
static const inf_attr *parse_symbol_reference(struct parser *parser)
{
    const struct name *root = parse_symbol_name(parser);
    struct attribute_list nested = {0};
    while (root && accept_colon_before(parser, ':') && accept_char(parser, ':')) {
        const inf_attr *reference = attr_symbol(parser->context, parse_symbol_name(parser));
        if (!reference || !SCRATCH_PUSH(parser, &nested, reference))
            return NULL;
    }
    return attr_get(parser->context, &(inf_attr){.kind = ATTR_SYMBOL,
                                                 .name = root,
                                                 .items = nested.items,
                                                 .count = nested.count});
}

static bool is_dialect_boolean(const inf_type *type)
{
    return type->kind == TYPE_DIALECT && type->interfaces & TYPE_INTEGER_LIKE && type->width == 1;
}

/* boolean ::= (`true` | `false`) (`:` dialect-type)?
 * Any other `: type` belongs to whatever the attribute stands in. */
static const inf_attr *parse_boolean(struct parser *parser, const inf_type *type)
{
    bool value = accept_literal(parser, "true") || !accept_literal(parser, "false");
    const char *cursor = parser->cursor, *previous_end = parser->previous_end;
    if (!type && accept_colon_before(parser, '!') && !(type = parse_type(parser)))
        return NULL;
    if (type && is_dialect_boolean(type))
        return attr_integer(parser->context, type, value);
    parser->cursor = cursor;
    parser->previous_end = previous_end;
    return attr_bool(parser->context, value);
}

/* stride ::= integer-literal | unknown-size */
static bool parse_stride(struct parser *parser, inf_size *stride)
{
    if (at_unknown_size(parser))
        return parse_unknown_size(parser, stride);
    const char *start = parser->cursor;
    return parse_integer(parser, stride) &&
           (size_is_constant(*stride) ||
            parse_error(parser, start, E_RANGE, "the stride or offset is too far below zero"));
}

/* strided-layout ::= `strided` `<` `[` (stride (`,` stride)*)? `]` (`,` `offset` `:` stride)? `>`
 */
static const inf_attr *parse_strided(struct parser *parser)
{
    struct {
        inf_size *items;
        uint32_t count, capacity;
    } strides = {0};
    if (!expect_literal(parser, "strided") || !expect_char(parser, '<') ||
        !expect_char(parser, '['))
        return NULL;
    for (bool more = !accept_char(parser, ']'); more;) {
        inf_size stride;
        if (!parse_stride(parser, &stride) || !SCRATCH_PUSH(parser, &strides, stride) ||
            !parse_separator(parser, ']', &more))
            return NULL;
    }
    inf_size offset = 0;
    if (accept_char(parser, ',') && !(expect_literal(parser, "offset") &&
                                      expect_char(parser, ':') && parse_stride(parser, &offset)))
        return NULL;
    return expect_char(parser, '>')
               ? attr_strided(parser->context, strides.items, strides.count, offset)
               : NULL;
}

/* distinct ::= `distinct` `[` integer-literal `]` `<` attribute? `>` */
static const inf_attr *parse_distinct(struct parser *parser, const inf_type *type)
{
    inf_context *ctx = parser->context;
    const char *start = parser->cursor;
    uint64_t number;
    if (!expect_literal(parser, "distinct") || !expect_char(parser, '[') ||
        !parse_unsigned(parser, UINT64_MAX - 1, &number) || !expect_char(parser, ']') ||
        !expect_char(parser, '<'))
        return NULL;
    const inf_attr *wrapped =
        at_char(parser, '>') ? attr_unit(ctx) : parse_attribute_of_type(parser, type);
    if (!wrapped || !expect_char(parser, '>'))
        return NULL;
    parser->unrepeatable_uses++;
    const inf_attr *distinct = map_get(&parser->distinct, number + 1).constant;
    if (distinct && distinct->items[0] != wrapped) {
        parse_error(parser, start, E_INVALID_ATTRIBUTE, "distinct[%llu] already holds %s",
                    (unsigned long long)number, attr_text(ctx, distinct->items[0]));
        return NULL;
    }
    if (distinct)
        return distinct;
    distinct = attr_get(ctx, &(inf_attr){.kind = ATTR_DISTINCT,
                                         .integer = (int64_t)++ctx->distinct_count,
                                         .items = &wrapped,
                                         .count = 1});
    return distinct && map_put(&ctx->heap, &parser->distinct, number + 1, distinct) ? distinct
                                                                                    : NULL;
}

/* location-attribute ::= `loc` `(` location `)` */
static const inf_attr *parse_location_attribute(struct parser *parser)
{
    if (!expect_literal(parser, "loc") || !expect_char(parser, '('))
        return NULL;
    const inf_attr *location = parse_location(parser);
    return location && expect_char(parser, ')') ? location : NULL;
}

static const inf_attr *parse_unit(struct parser *parser)
{
    return expect_literal(parser, "unit") ? attr_unit(parser->context) : NULL;
}

/* Each has one of the two parsers, which starts at the keyword. */
static const struct keyword {
    const char *word;
    const inf_attr *(*parse)(struct parser *parser);
    const inf_attr *(*parse_of_type)(struct parser *parser, const inf_type *type);
} keywords[] = {
    {"dense", NULL, parse_elements_attribute},
    {"array", parse_dense_array, NULL},
    {"true", NULL, parse_boolean},
    {"false", NULL, parse_boolean},
    {"loc", parse_location_attribute, NULL},
    {"affine_map", parse_affine_map, NULL},
    {"affine_set", parse_affine_set, NULL},
    {"dense_resource", NULL, parse_elements_attribute},
    {"sparse", NULL, parse_elements_attribute},
    {"strided", parse_strided, NULL},
    {"distinct", NULL, parse_distinct},
    {"unit", parse_unit, NULL},
};

static const struct keyword *keyword_at(const struct parser *parser)
{
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (at_char(parser, *keywords[i].word) && at_literal(parser, keywords[i].word))
            return &keywords[i];
    return NULL;
}

bool at_attribute(const struct parser *parser)
{
    return at_integer(parser) || (*parser->cursor && strchr("[{#\"@", *parser->cursor)) ||
           keyword_at(parser) || at_type(parser);
}

static const inf_attr *parse_keyword_attribute(struct parser *parser, const struct keyword *keyword,
                                               const inf_type *type)
{
    if (keyword->parse_of_type)
        return keyword->parse_of_type(parser, type);
    struct spelling guess;
    const inf_attr *attr = accept_known_attribute(parser, &guess);
    if (attr)
        return attr;
    attr = keyword->parse(parser);
    return remember_spelling(parser, &guess, attr) ? attr : NULL;
}

/* An alias may stand for an attribute of any type, so it is checked against the wanted one. */
static const inf_attr *parse_extended_of_type(struct parser *parser, const inf_type *type)
{
    const char *start = parser->cursor;
    const inf_attr *attr = parse_extended_attribute(parser, type);
    if (!attr || !type || !attr->type || attr->type == type || attr->kind == ATTR_TYPE ||
        attr->kind == ATTR_DENSE_ARRAY)
        return attr;
    parse_error(parser, start, E_INVALID_ATTRIBUTE,
                "expected an attribute of type %s, but this has type %s",
                type_text(parser->context, type), type_text(parser->context, attr->type));
    return NULL;
}

static const inf_attr *parse_any_attribute(struct parser *parser, const inf_type *type)
{
    switch (*parser->cursor) {
    case '[':
    case '{':
        return parse_collection(parser);
    case '#':
        return parse_extended_of_type(parser, type);
    case '"':
        return parse_string_attribute(parser, type);
    case '@':
        return parse_symbol_reference(parser);
    default:
        break;
    }
    if (at_integer(parser))
        return parse_number_attribute(parser, type);
    const struct keyword *keyword = keyword_at(parser);
    if (keyword)
        return parse_keyword_attribute(parser, keyword, type);
    if (at_type(parser))
        return attr_type(parser->context, parse_type(parser));
    parse_expected(parser, "an attribute");
    return NULL;
}

const inf_attr *parse_attribute_of_type(struct parser *parser, const inf_type *type)
{
    const char *start = parser->cursor;
    if (!parser_enter(parser))
        return NULL;
    const inf_attr *attr = parse_any_attribute(parser, type);
    parser_leave(parser);
    return limit_attribute(parser, start, attr);
}

const inf_attr *parse_attribute(struct parser *parser)
{
    return parse_attribute_of_type(parser, NULL);
}

const inf_attr *attribute_spelt(inf_context *ctx, struct span text)
{
    struct source *source = source_copy(&ctx->heap, "", text);
    if (!source)
        return NULL;
    struct parser parser;
    parser_start(&parser, ctx, source, 0, source->length);
    ctx->diagnostics.muted++;
    const inf_attr *attr = parse_attribute(&parser);
    ctx->diagnostics.muted--;
    bool is_whole = at_end(&parser);
    parser_release(&parser);
    source_release(source);
    return is_whole ? attr : NULL;
}
