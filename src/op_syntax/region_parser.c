/* region_parser.c - reading regions, blocks and their arguments, and trailing locations. */
#include "op_syntax/reader.h"

#include "base/limits.h"
#include "type_syntax/scanner.h"

enum { SCRATCH_PER_OP = 4096 };

bool reserve_scratch(struct op_reader *reader)
{
    char *room = arena_allocate(&reader->parser.scratch, SCRATCH_PER_OP);
    if (room)
        reader->parser.scratch.next = room;
    return room;
}

/* An alias has no dot in its name and no body, unlike a dialect's attribute. */
static bool accept_alias(struct parser *parser)
{
    if (!at_char(parser, '#'))
        return false;
    const char *end = parser->cursor + 1;
    while (*end != '.' && char_continues_sigil_name(*end))
        end++;
    if (end == parser->cursor + 1 || *end == '.' || *end == '<')
        return false;
    parser_advance(parser, end);
    return true;
}

static const inf_attr *parse_own_location(struct parser *parser)
{
    parser->quotations.in_location = true;
    const inf_attr *location = parse_location(parser);
    parser->quotations.in_location = false;
    return location;
}

/* The number of the location that the alias will stand for; zero when memory runs out. */
static uint32_t defer_location(struct op_reader *reader, struct span alias)
{
    const struct name *name =
        name_get(reader->context, span_between(alias.start + 1, alias.start + alias.length));
    union map_value *entry =
        name ? map_entry(reader->heap, &reader->deferred_numbers, pointer_key(name)) : NULL;
    if (!entry || entry->number)
        return entry ? (uint32_t)entry->number : 0;
    struct deferred_location deferred = {add_location(reader->module, NULL),
                                         offset_of(reader, alias.start)};
    if (deferred.number && VECTOR_PUSH(reader->heap, &reader->deferred_locations, deferred))
        entry->number = deferred.number;
    return (uint32_t)entry->number;
}

/* trailing-location ::= `loc` `(` location `)` */
bool parse_trailing_location(struct op_reader *reader, uint32_t *number)
{
    struct parser *parser = &reader->parser;
    if (!at_char(parser, 'l') || !accept_literal(parser, "loc"))
        return true;
    if (!expect_char(parser, '('))
        return false;
    const char *start = parser->cursor;
    bool is_alias = accept_alias(parser);
    const inf_attr *location = is_alias ? NULL : parse_own_location(parser);
    if (!is_alias && !location)
        return false;
    if (number)
        *number = is_alias ? defer_location(reader, span_between(start, parser->previous_end))
                           : add_location(reader->module, location);
    return (!number || *number) && expect_char(parser, ')');
}

bool resolve_deferred_locations(struct op_reader *reader)
{
    reader->next_eviction = reader->parser.source->text;
    for (uint32_t i = 0; i < reader->deferred_locations.count; i++) {
        struct deferred_location deferred = reader->deferred_locations.items[i];
        reader->parser.cursor = reader->parser.source->text + deferred.offset;
        const inf_attr *location = parse_own_location(&reader->parser);
        if (!location && !may_recover(reader))
            return false;
        reader->module->locations.items[deferred.number - 1] = location;
        evict_source_read(reader);
    }
    return true;
}

bool parse_argument(struct op_parser *op_parser, bool typed, bool with_attributes,
                    struct argument *argument)
{
    struct parser *parser = &op_parser->parser;
    *argument = (struct argument){0};
    if (!parse_sigil_name(parser, '%', &argument->use.name))
        return false;
    if (at_char(parser, '#'))
        return parse_error(parser, parser->cursor, E_SYNTAX,
                           "the name of an argument cannot have a result number");
    if (typed && !(expect_char(parser, ':') && (argument->type = parse_type(parser))))
        return false;
    if (with_attributes && at_char(parser, '{') &&
        !(argument->attributes = parse_dictionary(parser)))
        return false;
    argument->location = at_literal(parser, "loc") ? parser->cursor : NULL;
    return parse_trailing_location(reader_of(op_parser), NULL);
}

/* Reads the argument's location again, now that there is a value for it. */
static bool locate_argument(struct op_reader *reader, inf_value value, const char *location)
{
    struct parser *parser = &reader->parser;
    const char *cursor = parser->cursor, *previous_end = parser->previous_end;
    parser->cursor = location;
    uint32_t number = 0;
    bool parsed = parse_trailing_location(reader, &number) &&
                  map_put_number(reader->heap, &reader->module->argument_locations, value, number);
    parser->cursor = cursor;
    parser->previous_end = previous_end;
    return parsed;
}

static bool define_arguments(struct op_reader *reader, inf_block *block,
                             const struct argument_list *arguments)
{
    if (!block_create_arguments(reader->module, block, arguments->count))
        return false;
    for (uint32_t i = 0; i < arguments->count; i++) {
        const struct argument *argument = &arguments->items[i];
        inf_value value = block->arguments[i];
        reader->module->values.items[value].type = argument->type;
        if (!define_values(reader, argument->use.name, value, 1) ||
            (argument->location && !locate_argument(reader, value, argument->location)))
            return false;
    }
    return true;
}

/* block-arg-list ::= `(` (argument (`,` argument)*)? `)` */
static bool parse_block_arguments(struct op_reader *reader, inf_block *block)
{
    struct parser *parser = &reader->parser;
    if (!accept_char(parser, '(') || accept_char(parser, ')'))
        return true;
    struct arena mark = parser->scratch;
    struct argument_list arguments = {0};
    do {
        struct argument argument;
        if (!parse_argument(&reader->public, true, false, &argument) ||
            !SCRATCH_PUSH(parser, &arguments, argument))
            return false;
    } while (accept_char(parser, ','));
    bool parsed = define_arguments(reader, block, &arguments) && expect_char(parser, ')');
    arena_rewind(&parser->scratch, &mark);
    return parsed;
}

/* block-label ::= `^` suffix-id block-arg-list? `:` */
static bool parse_block_label(struct op_reader *reader, inf_region *region)
{
    struct parser *parser = &reader->parser;
    struct span name;
    inf_block *block = parse_sigil_name(parser, '^', &name) ? block_named(reader, name) : NULL;
    if (!block)
        return false;
    if (block->parent) {
        parse_error(parser, sigil_of(name), E_REDEFINED, "the block '^%.*s' is already defined",
                    SPAN_ARGUMENTS(name));
        report_note(&reader->context->diagnostics,
                    (struct place){parser->source, .offset = block->offset},
                    "the first definition is here");
        return false;
    }
    block->offset = offset_of(reader, sigil_of(name));
    region_append(region, block);
    return parse_block_arguments(reader, block) && expect_char(parser, ':');
}

/* A first block that has no label, with the arguments that the op's syntax has named. */
static bool start_entry_block(struct op_reader *reader, inf_region *region, const char *brace,
                              const struct argument_list *arguments)
{
    struct parser *parser = &reader->parser;
    inf_block *block = block_create(reader->module);
    if (!block)
        return false;
    block->offset = offset_of(reader, brace);
    region_append(region, block);
    if (!arguments)
        return true;
    if (at_char(parser, '^'))
        return parse_error(parser, parser->cursor, E_SYNTAX,
                           "the first block cannot have a label, since the op names its arguments");
    for (uint32_t i = 0; i < arguments->count; i++) {
        struct span name = arguments->items[i].use.name;
        if (is_name_in_use(reader, name))
            return parse_error(parser, sigil_of(name), E_REDEFINED,
                               "the name '%%%.*s' is already in use", SPAN_ARGUMENTS(name));
    }
    return define_arguments(reader, block, arguments);
}

static bool parse_blocks(struct op_reader *reader, inf_region *region, const char *brace,
                         const struct argument_list *arguments)
{
    struct parser *parser = &reader->parser;
    if ((arguments || (!at_char(parser, '^') && !at_char(parser, '}'))) &&
        !start_entry_block(reader, region, brace, arguments))
        return false;
    while (!accept_char(parser, '}')) {
        if (at_end(parser)) {
            parse_expected(parser, "an op or '}'");
            report_note(&reader->context->diagnostics, parser_place(parser, brace),
                        "the region begins here");
            return may_recover(reader);
        }
        if (at_char(parser, '^') ? !parse_block_label(reader, region)
                                 : !parse_operation(reader, region->last))
            return false;
    }
    return true;
}

static inf_region *add_region(struct op_reader *reader, struct draft_part *part)
{
    inf_region *region = ARENA_NEW(&reader->module->arena, inf_region);
    return region && SCRATCH_PUSH(&reader->parser, &part->regions, region) ? region : NULL;
}

/* region ::= `{` operation* (block-label operation*)* `}` */
bool parse_next_region(struct op_reader *reader, struct draft_part *part,
                       const struct argument_list *arguments)
{
    struct parser *parser = &reader->parser;
    const char *brace = parser->cursor;
    if (!expect_char(parser, '{'))
        return false;
    if (reader->region_depth >= LIMIT_REGION_NESTING)
        return parse_error(parser, brace, E_LIMIT, "regions are nested more than %d deep",
                           LIMIT_REGION_NESTING);
    inf_region *region = add_region(reader, part);
    if (!region || !reserve_scratch(reader))
        return false;
    struct value_scope outer = scope_open(reader);
    reader->region_depth++;
    bool parsed =
        parse_blocks(reader, region, brace, arguments && arguments->count ? arguments : NULL);
    reader->region_depth--;
    return (scope_close(reader, outer, parsed ? region : NULL) || may_recover(reader)) && parsed;
}

bool parse_region(struct op_parser *op_parser, struct op_draft *draft, struct draft_part *part,
                  const struct argument_list *arguments)
{
    struct op_reader *reader = reader_of(op_parser);
    const struct name *outer = reader->default_dialect;
    reader->default_dialect = draft->definition->default_dialect;
    bool parsed = parse_next_region(reader, part, arguments);
    reader->default_dialect = outer;
    return parsed;
}

inf_block *imply_region(struct op_parser *op_parser, struct op_draft *draft,
                        struct draft_part *part, const inf_type *const *argument_types,
                        uint32_t count)
{
    struct op_reader *reader = reader_of(op_parser);
    inf_region *region = add_region(reader, part);
    inf_block *block = region ? block_create(reader->module) : NULL;
    if (!block || !block_create_arguments(reader->module, block, count))
        return NULL;
    block->offset = offset_of(reader, draft->start);
    for (uint32_t i = 0; i < count; i++)
        reader->module->values.items[block->arguments[i]].type = argument_types[i];
    region_append(region, block);
    return block;
}
