/* extended_parser.c - reading what begins with `!` or `#`: aliases, and dialects' types and
 * attributes.
 *
 * extended ::= sigil alias-name
 *            | sigil dialect `.` mnemonic (`<` balanced-text `>`)?
 *            | sigil dialect `<` balanced-text `>`
 */
#include "type_syntax/builtin_parser.h"
#include "type_syntax/spelling.h"

enum extended_form { FORM_ALIAS, FORM_PRETTY, FORM_ANGLED };

struct extended_name {
    const char *start; /* the sigil */
    enum extended_form form;
    struct span dialect; /* or the name of the alias */
    struct span mnemonic;
    bool has_body;
};

static bool parse_extended_name(struct parser *parser, struct extended_name *name)
{
    *name = (struct extended_name){.start = parser->cursor};
    if (!parse_sigil_name(parser, *name->start, &name->dialect))
        return false;
    const char *end = parser->previous_end;
    const char *dot = memchr(name->dialect.start, '.', name->dialect.length);
    name->has_body = *end == '<';
    name->form = dot ? FORM_PRETTY : name->has_body ? FORM_ANGLED : FORM_ALIAS;
    name->dialect = span_between(name->dialect.start, dot ? dot : end);
    name->mnemonic = span_between(dot ? dot + 1 : end, end);
    return true;
}

static struct map *aliases_for(struct parser *parser, char sigil)
{
    return sigil == '!' ? &parser->type_aliases : &parser->attr_aliases;
}

const void *find_alias(struct parser *parser, char sigil, struct span text)
{
    const struct name *name = name_find(parser->context, text);
    return name ? map_get(aliases_for(parser, sigil), pointer_key(name)).constant : NULL;
}

static const void *use_alias(struct parser *parser, const struct extended_name *name)
{
    const void *meaning = find_alias(parser, *name->start, name->dialect);
    if (!meaning) {
        parse_error(parser, name->start, E_UNDEFINED, "the alias '%c%.*s' is not defined",
                    *name->start, SPAN_ARGUMENTS(name->dialect));
        return NULL;
    }
    parser->alias_uses++;
    if (parser->quotations.records.count &&
        !note_alias_use(parser,
                        alias_of(*name->start, name_find(parser->context, name->dialect), meaning),
                        false))
        return NULL;
    bool is_type = *name->start == '!';
    return limit_alias_use(parser, name->start, is_type ? meaning : NULL, is_type ? NULL : meaning)
               ? meaning
               : NULL;
}

/* alias-definition ::= `#` alias-name `=` attribute | `!` alias-name `=` type */
bool parse_alias_definition(struct parser *parser)
{
    const char *start = parser->cursor;
    char sigil = *start == '!' ? '!' : '#';
    struct span text;
    if (!parse_sigil_name(parser, sigil, &text))
        return false;
    if (memchr(text.start, '.', text.length))
        return parse_error(
            parser, start, E_SYNTAX,
            "an alias cannot be called '%c%.*s': a name with a '.' belongs to a dialect", sigil,
            SPAN_ARGUMENTS(text));
    if (find_alias(parser, sigil, text))
        return parse_error(parser, start, E_REDEFINED, "the alias '%c%.*s' is already defined",
                           sigil, SPAN_ARGUMENTS(text));
    const struct name *name = name_get(parser->context, text);
    if (!name || !expect_char(parser, '='))
        return false;
    uint32_t first_use = parser->quotations.uses.count;
    parser->quotations.in_definition = true;
    const void *meaning = sigil == '!' ? (const void *)parse_type(parser) : parse_attribute(parser);
    parser->quotations.in_definition = false;
    return meaning && note_alias_definition(parser, alias_of(sigil, name, meaning), first_use) &&
           map_put(&parser->context->heap, aliases_for(parser, sigil), pointer_key(name), meaning);
}

static bool is_loaded(struct parser *parser, const struct extended_name *name)
{
    const struct dialect_hooks *hooks = parser->context->hooks;
    struct span mnemonic = name->mnemonic;
    if (name->form == FORM_ANGLED) {
        const char *start = mnemonic.start + 1 + strspn(mnemonic.start + 1, " \t\r\n");
        mnemonic = span_between(start, identifier_end(start));
    }
    return hooks && hooks->is_loaded(parser->context, *name->start == '!', name->dialect, mnemonic);
}

/* Leaves the cursor past the mnemonic, where the hooks want it. */
static bool open_loaded(struct parser *parser, struct extended_name *name)
{
    return name->form == FORM_PRETTY ||
           (expect_char(parser, '<') &&
            (accept_identifier(parser, &name->mnemonic) || parse_expected(parser, "a mnemonic")));
}

static bool close_loaded(struct parser *parser, const struct extended_name *name)
{
    return name->form == FORM_PRETTY || expect_char(parser, '>');
}

bool skip_balanced_text(struct parser *parser)
{
    static const char openers[] = "<[({", closers[] = ">])}";
    struct {
        char *items;
        uint32_t count, capacity;
    } awaited = {0};
    const char *at = parser->cursor;
    do {
        at += strcspn(at, "<[({>])}\"");
        const char *opener = *at && at < parser->end ? strchr(openers, *at) : NULL;
        if (opener) {
            if (!SCRATCH_PUSH(parser, &awaited, closers[opener - openers]))
                return false;
        } else if (*at == '"') {
            if (!(at = scan_string(parser, at)))
                return false;
            continue;
        } else if (at >= parser->end || *at != '>' || at[-1] != '-') {
            char closer = awaited.items[--awaited.count];
            if (at >= parser->end || *at != closer)
                return parse_error(parser, parser->cursor, E_SYNTAX,
                                   "the brackets in this text do not balance: a '%c' is missing",
                                   closer);
        }
        at++;
    } while (awaited.count);
    parser_advance(parser, at);
    return true;
}

/* Text that spans lines is the same whichever way they end. */
static bool drop_carriage_returns(struct parser *parser, struct span *text)
{
    if (!memchr(text->start, '\r', text->length))
        return true;
    char *bytes = arena_allocate(&parser->scratch, text->length);
    if (!bytes)
        return false;
    size_t length = 0;
    for (size_t i = 0; i < text->length; i++)
        if (text->start[i] != '\r' || text->start[i + 1] != '\n')
            bytes[length++] = text->start[i];
    *text = (struct span){bytes, length};
    return true;
}

static bool check_opaque_dialect(struct parser *parser, const struct extended_name *name)
{
    struct span dialect = name->dialect;
    if (!char_starts_identifier(*dialect.start) || memchr(dialect.start, '-', dialect.length))
        return parse_error(parser, name->start, E_SYNTAX, "'%.*s' cannot be the name of a dialect",
                           SPAN_ARGUMENTS(dialect));
    return !span_is(dialect, "builtin") ||
           parse_error(parser, name->start, E_UNDEFINED,
                       "builtin types and attributes are written without '%cbuiltin'",
                       *name->start);
}

/* Both forms give the same text. It is local because the dialect may be loaded later. */
static bool parse_opaque_text(struct parser *parser, const struct extended_name *name,
                              struct span *text, struct attribute_list *mentions)
{
    if (!check_opaque_dialect(parser, name) || (name->has_body && !skip_balanced_text(parser)))
        return false;
    bool angled = name->form == FORM_ANGLED;
    *text = span_between(name->mnemonic.start + angled, parser->previous_end - angled);
    parser->unrepeatable_uses++;
    return !name->has_body ||
           (find_mentions(parser, *text, mentions) && drop_carriage_returns(parser, text));
}

static const inf_type *opaque_type(struct parser *parser, const struct extended_name *name,
                                   struct span text, struct attribute_list mentions)
{
    inf_context *ctx = parser->context;
    inf_type opaque = {
        .kind = TYPE_OPAQUE, .dialect = name_get(ctx, name->dialect), .body = name_get(ctx, text)};
    if (mentions.count && !(opaque.parameters = attr_array(ctx, mentions.items, mentions.count)))
        return NULL;
    return limit_type(parser, name->start, type_get(ctx, &opaque));
}

const inf_type *parse_extended_type(struct parser *parser)
{
    inf_context *ctx = parser->context;
    struct extended_name name;
    if (!parse_extended_name(parser, &name))
        return NULL;
    if (name.form == FORM_ALIAS)
        return use_alias(parser, &name);
    bool own = span_is(name.dialect, "infimum");
    if (!own && is_loaded(parser, &name)) {
        const inf_type *type = open_loaded(parser, &name)
                                   ? ctx->hooks->parse_type(parser, name.dialect, name.mnemonic)
                                   : NULL;
        return type && close_loaded(parser, &name) ? type : NULL;
    }
    struct span text;
    struct attribute_list mentions = {0};
    if (!parse_opaque_text(parser, &name, &text, &mentions))
        return NULL;
    if (!own)
        return opaque_type(parser, &name, text, mentions);
    if (span_is(text, "unknown"))
        return type_unknown(ctx);
    if (span_is(text, "any"))
        return type_any(ctx);
    parse_error(parser, name.start, E_UNDEFINED,
                "the only types of 'infimum' are '!infimum.unknown' and '!infimum.any'");
    return NULL;
}

/* A dialect's attribute may be followed by `: type`, unless the type is given. */
static bool parse_type_suffix(struct parser *parser, const inf_type **type)
{
    return *type || !accept_char(parser, ':') || (*type = parse_type(parser));
}

static const inf_attr *parse_loaded_attribute(struct parser *parser, struct extended_name *name)
{
    if (!open_loaded(parser, name))
        return NULL;
    const inf_attr *attr =
        parser->context->hooks->parse_attr(parser, name->dialect, name->mnemonic);
    return attr && close_loaded(parser, name) ? limit_attribute(parser, name->start, attr) : NULL;
}

static const inf_attr *parse_opaque_attribute(struct parser *parser,
                                              const struct extended_name *name,
                                              const inf_type *type)
{
    inf_attr opaque = {.kind = ATTR_OPAQUE, .name = name_get(parser->context, name->dialect)};
    struct attribute_list mentions = {0};
    if (!parse_opaque_text(parser, name, &opaque.data, &mentions) ||
        !parse_type_suffix(parser, &type))
        return NULL;
    opaque.type = type && type->kind != TYPE_NONE ? type : NULL;
    opaque.items = mentions.items;
    opaque.count = mentions.count;
    return limit_attribute(parser, name->start, attr_get(parser->context, &opaque));
}

/* As in MLIR, the type that follows an attribute is dropped if that has none, or its own. */
static const inf_attr *with_written_type(inf_context *ctx, const inf_attr *attr,
                                         const inf_type *type)
{
    if (!type || type->kind == TYPE_NONE || attr->kind != ATTR_DIALECT ||
        !attr->definition->typed || attr->type)
        return attr;
    return attr_get(ctx, &(inf_attr){.kind = ATTR_DIALECT,
                                     .definition = attr->definition,
                                     .count = attr->count,
                                     .items = attr->items,
                                     .type = type});
}

const inf_attr *parse_extended_attribute(struct parser *parser, const inf_type *type)
{
    struct spelling guess;
    const inf_attr *attr = accept_known_attribute(parser, &guess);
    if (!attr) {
        struct extended_name name;
        if (!parse_extended_name(parser, &name))
            return NULL;
        if (name.form == FORM_ALIAS)
            return use_alias(parser, &name);
        if (!is_loaded(parser, &name))
            return parse_opaque_attribute(parser, &name, type);
        attr = parse_loaded_attribute(parser, &name);
        if (!remember_spelling(parser, &guess, attr))
            return NULL;
    }
    return parse_type_suffix(parser, &type) ? with_written_type(parser->context, attr, type) : NULL;
}
