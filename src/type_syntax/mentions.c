/* mentions.c - finding what the text of a dialect that is not loaded refers to.
 *
 * That text is printed as it was read, so what it names must stay, under the same name. Its grammar
 * is unknown: whatever looks like a reference outside a string is taken for one.
 */
#include "type_syntax/builtin_parser.h"

static bool mention(struct parser *parser, struct attribute_list *mentions, const inf_attr *attr)
{
    return attr && SCRATCH_PUSH(parser, mentions, attr);
}

/* What a symbol means depends on where it is used, so an alias that has one is a mention too. */
static bool find_alias_use(struct parser *parser, struct attribute_list *mentions)
{
    const char *start = parser->cursor, *end = alias_name_end(start + 1);
    parser->previous_end = end;
    struct span text = span_between(start + 1, end);
    const void *meaning = *end == '<' ? NULL : find_alias(parser, *start, text);
    if (!meaning)
        return true;
    bool is_type = *start == '!';
    struct quoted_alias alias = alias_of(*start, name_find(parser->context, text), meaning);
    if (!note_alias_use(parser, alias, true))
        return false;
    if (!((is_type ? alias.type->contents : alias.attr->contents) & CONTAINS_SYMBOL))
        return true;
    return limit_alias_use(parser, start, alias.type, alias.attr) &&
           mention(parser, mentions, is_type ? attr_type(parser->context, alias.type) : alias.attr);
}

static bool starts_name(char character)
{
    return char_starts_identifier(character) || character == '"';
}

static bool starts_symbol(const char *at)
{
    return *at == '@' && starts_name(at[1]);
}

static bool find_symbol(struct parser *parser, struct attribute_list *mentions)
{
    inf_context *ctx = parser->context;
    const struct name *root = parse_symbol_name(parser);
    struct attribute_list nested = {0};
    while (root && accept_char(parser, ':') && accept_char(parser, ':') &&
           starts_symbol(parser->cursor))
        if (!mention(parser, &nested, attr_symbol(ctx, parse_symbol_name(parser))))
            return false;
    inf_attr symbol = {
        .kind = ATTR_SYMBOL, .name = root, .items = nested.items, .count = nested.count};
    return mention(parser, mentions, attr_get(ctx, &symbol));
}

static bool find_resource(struct parser *parser, struct attribute_list *mentions)
{
    inf_context *ctx = parser->context;
    if (!accept_char(parser, '<') || !starts_name(*parser->cursor))
        return true;
    inf_attr resource = {.kind = ATTR_RESOURCE,
                         .type = type_get(ctx, &(inf_type){.kind = TYPE_NONE}),
                         .name = parse_identifier_or_string(parser)};
    return mention(parser, mentions, attr_get(ctx, &resource));
}

static bool find_distinct(struct parser *parser, struct attribute_list *mentions)
{
    inf_context *ctx = parser->context;
    uint64_t number = 0;
    ctx->diagnostics.muted++;
    bool found = accept_char(parser, '[') && parse_unsigned(parser, UINT64_MAX - 1, &number);
    ctx->diagnostics.muted--;
    if (!found)
        return true;
    struct quoted_distinct distinct = {
        .mention = attr_get(ctx, &(inf_attr){.kind = ATTR_DISTINCT, .integer = (int64_t)number})};
    return mention(parser, mentions, distinct.mention) &&
           VECTOR_PUSH(&ctx->heap, &parser->quoted_distincts, distinct);
}

/* Takes at least one character at the cursor, and leaves `previous_end` past what it took. */
static bool find_mention(struct parser *parser, struct attribute_list *mentions)
{
    const char *start = parser->cursor;
    if (*start == '"')
        return (parser->previous_end = scan_string(parser, start));
    if (*start == '#' || *start == '!')
        return find_alias_use(parser, mentions);
    if (starts_symbol(start))
        return find_symbol(parser, mentions);
    if (accept_literal(parser, "dense_resource"))
        return find_resource(parser, mentions);
    if (accept_literal(parser, "distinct"))
        return find_distinct(parser, mentions);
    parser->previous_end = start + 1;
    return true;
}

static bool may_start_mention(const char *at)
{
    return *at == '"' || *at == '#' || *at == '!' || *at == '@' ||
           (*at == 'd' && !char_continues_identifier(at[-1]));
}

bool find_mentions(struct parser *parser, struct span text, struct attribute_list *mentions)
{
    const char *cursor = parser->cursor, *previous_end = parser->previous_end;
    bool succeeded = true;
    for (const char *at = text.start, *end = at + text.length; succeeded && at < end;) {
        if (may_start_mention(at)) {
            parser->cursor = at;
            succeeded = find_mention(parser, mentions);
            at = parser->previous_end;
        } else {
            at++;
        }
    }
    parser->cursor = cursor;
    parser->previous_end = previous_end;
    return succeeded;
}
