/* location_parser.c - reading source locations, in the normal form that MLIR gives them. */
#include "type_syntax/builtin_parser.h"
#include "type_syntax/printer.h"

static const inf_attr *make_location(struct parser *parser, enum location_kind kind, inf_attr parts)
{
    parts.kind = ATTR_LOCATION;
    parts.variant = (uint8_t)kind;
    return attr_get(parser->context, &parts);
}

static const inf_attr *unknown_location(struct parser *parser)
{
    return make_location(parser, LOCATION_UNKNOWN, (inf_attr){0});
}

static bool is_location(const inf_attr *attr, enum location_kind kind)
{
    return attr->kind == ATTR_LOCATION && attr->variant == kind;
}

static bool parse_position(struct parser *parser, uint32_t *position)
{
    uint64_t number = 0;
    bool parsed = parse_unsigned(parser, UINT32_MAX, &number);
    *position = (uint32_t)number;
    return parsed;
}

/* file-location ::= string-literal `:` line (`:` column (`to` line? `:` column)?)? */
static const inf_attr *parse_file_location(struct parser *parser, const struct name *file)
{
    enum { LINE, COLUMN, END_LINE, END_COLUMN };
    uint32_t range[4] = {0};
    if (!parse_position(parser, &range[LINE]))
        return NULL;
    bool has_column = accept_char(parser, ':');
    if (has_column && !parse_position(parser, &range[COLUMN]))
        return NULL;
    range[END_LINE] = range[LINE];
    range[END_COLUMN] = range[COLUMN];
    if (has_column && accept_literal(parser, "to") &&
        !((at_char(parser, ':') || parse_position(parser, &range[END_LINE])) &&
          expect_char(parser, ':') && parse_position(parser, &range[END_COLUMN])))
        return NULL;
    return make_location(parser, LOCATION_FILE,
                         (inf_attr){.name = file, .data = {(const char *)range, sizeof range}});
}

/* name-location ::= string-literal (`(` location `)`)? */
static const inf_attr *parse_name_location(struct parser *parser, const struct name *name)
{
    const inf_attr *child = NULL;
    if (accept_char(parser, '(') && !((child = parse_location(parser)) && expect_char(parser, ')')))
        return NULL;
    bool has_child = child && !is_location(child, LOCATION_UNKNOWN);
    return make_location(parser, LOCATION_NAME,
                         (inf_attr){.name = name, .items = &child, .count = has_child});
}

/* call-site ::= `callsite` `(` location `at` location `)` */
static const inf_attr *parse_call_site(struct parser *parser)
{
    const inf_attr *items[2];
    if (!expect_char(parser, '(') || !(items[0] = parse_location(parser)) ||
        !expect_literal(parser, "at") || !(items[1] = parse_location(parser)) ||
        !expect_char(parser, ')'))
        return NULL;
    return make_location(parser, LOCATION_CALL_SITE, (inf_attr){.items = items, .count = 2});
}

/* A fused location on its way: the metadata, then each location once. */
struct fusion {
    struct attribute_list parts;
    struct map seen;
};

/* Unknown locations are dropped, and a fusion with the same metadata is taken apart. */
static bool fuse(struct parser *parser, struct fusion *fusion, const inf_attr *location)
{
    if (is_location(location, LOCATION_UNKNOWN))
        return true;
    union map_value *seen = map_entry(&parser->context->heap, &fusion->seen, pointer_key(location));
    if (!seen || seen->number)
        return seen;
    seen->number = 1;
    if (!is_location(location, LOCATION_FUSED) || location->items[0] != fusion->parts.items[0])
        return SCRATCH_PUSH(parser, &fusion->parts, location);
    for (uint32_t i = 1; i < location->count; i++)
        if (!fuse(parser, fusion, location->items[i]))
            return false;
    return true;
}

const inf_attr *fused_location(struct parser *parser, const inf_attr *metadata,
                               const inf_attr *const *locations, uint32_t count)
{
    struct fusion fusion = {0};
    bool fused = SCRATCH_PUSH(parser, &fusion.parts, metadata);
    for (uint32_t i = 0; fused && i < count; i++)
        fused = fuse(parser, &fusion, locations[i]);
    map_release(&parser->context->heap, &fusion.seen);
    if (!fused ||
        (fusion.parts.count == 1 && !SCRATCH_PUSH(parser, &fusion.parts, unknown_location(parser))))
        return NULL;
    if (fusion.parts.count == 2 && !metadata)
        return fusion.parts.items[1];
    return make_location(parser, LOCATION_FUSED,
                         (inf_attr){.items = fusion.parts.items, .count = fusion.parts.count});
}

/* fused-location ::= `fused` (`<` attribute `>`)? `[` (location (`,` location)*)? `]` */
static const inf_attr *parse_fused_location(struct parser *parser)
{
    const inf_attr *metadata = NULL;
    struct attribute_list locations = {0};
    if ((accept_char(parser, '<') &&
         !((metadata = parse_attribute(parser)) && expect_char(parser, '>'))) ||
        !expect_char(parser, '['))
        return NULL;
    for (bool more = !accept_char(parser, ']'); more;) {
        const inf_attr *location = parse_location(parser);
        if (!location || !SCRATCH_PUSH(parser, &locations, location) ||
            !parse_separator(parser, ']', &more))
            return NULL;
    }
    return fused_location(parser, metadata, locations.items, locations.count);
}

static const inf_attr *parse_extended_location(struct parser *parser)
{
    const char *start = parser->cursor;
    const inf_attr *attr = parse_extended_attribute(parser, NULL);
    if (!attr || may_be_location(attr))
        return attr;
    parse_error(parser, start, E_INVALID_ATTRIBUTE, "expected a location, found %s",
                attr_text(parser->context, attr));
    return NULL;
}

static const inf_attr *parse_any_location(struct parser *parser)
{
    if (at_char(parser, '#'))
        return parse_extended_location(parser);
    if (at_char(parser, '"')) {
        const struct name *name = parse_identifier_or_string(parser);
        if (!name)
            return NULL;
        return accept_char(parser, ':') ? parse_file_location(parser, name)
                                        : parse_name_location(parser, name);
    }
    if (accept_literal(parser, "callsite"))
        return parse_call_site(parser);
    if (accept_literal(parser, "fused"))
        return parse_fused_location(parser);
    if (accept_literal(parser, "unknown"))
        return unknown_location(parser);
    parse_expected(parser, "a location");
    return NULL;
}

const inf_attr *parse_location(struct parser *parser)
{
    const char *start = parser->cursor;
    if (!parser_enter(parser))
        return NULL;
    const inf_attr *location = parse_any_location(parser);
    parser_leave(parser);
    return limit_attribute(parser, start, location);
}
