/* op_parser.c - reading one op, in the generic form or by its format. */
#include "op_syntax/reader.h"

#include "op_syntax/lookahead.h"
#include "type_syntax/printer.h"
#include "type_syntax/scanner.h"

enum { EVICTION_INTERVAL = 1 << 20 };

/* value-use ::= `%` suffix-id (`#` decimal-literal)? */
bool parse_use(struct op_parser *op_parser, struct use *use)
{
    struct parser *parser = &op_parser->parser;
    use->number = 0;
    if (!parse_sigil_name(parser, '%', &use->name))
        return false;
    if (!at_char(parser, '#'))
        return true;
    if (!char_is_digit(parser->cursor[1]))
        return parse_error(parser, parser->cursor, E_SYNTAX,
                           "expected the number of a result after '#'");
    parser->unrepeatable_uses += parser->previous_end != parser->cursor; /* see peek_value */
    parser->cursor++;
    uint64_t number = 0;
    bool parsed = parse_decimal(parser, UINT32_MAX, &number);
    use->number = (uint32_t)number;
    return parsed;
}

static bool accept_comma_before_use(struct parser *parser)
{
    const char *cursor = parser->cursor, *previous_end = parser->previous_end;
    if (accept_char(parser, ',') && at_char(parser, '%'))
        return true;
    parser->cursor = cursor;
    parser->previous_end = previous_end;
    return false;
}

bool parse_uses(struct op_parser *op_parser, struct use_list *uses)
{
    struct parser *parser = &op_parser->parser;
    if (!at_char(parser, '%'))
        return true;
    do {
        struct use use;
        if (!parse_use(op_parser, &use) || !SCRATCH_PUSH(parser, uses, use))
            return false;
    } while (accept_comma_before_use(parser));
    return true;
}

bool parse_successor(struct op_parser *op_parser, struct draft_part *part)
{
    struct span name;
    if (!parse_sigil_name(&op_parser->parser, '^', &name))
        return false;
    inf_block *block = block_named(reader_of(op_parser), name);
    return block && SCRATCH_PUSH(&op_parser->parser, &part->successors, block);
}

static const inf_attr *merge_dictionaries(struct parser *parser, const char *at,
                                          const inf_attr *earlier, const inf_attr *later)
{
    uint32_t count = dictionary_count(earlier), total = count + dictionary_count(later);
    struct named_attr *entries = ARENA_ARRAY(&parser->scratch, struct named_attr, total);
    if (!entries)
        return NULL;
    for (uint32_t i = 0; i < total; i++) {
        entries[i] = i < count ? dictionary_entry(earlier, i) : dictionary_entry(later, i - count);
        if (i >= count && dictionary_find(earlier, name_span(entries[i].name))) {
            parse_error(parser, at, E_REDEFINED, "the attribute '%s' is given twice",
                        entries[i].name->text);
            return NULL;
        }
    }
    return attr_dictionary(parser->context, entries, total);
}

bool parse_attribute_dictionary(struct op_parser *op_parser, struct op_draft *draft,
                                bool with_keyword)
{
    struct parser *parser = &op_parser->parser;
    if (with_keyword ? !accept_literal(parser, "attributes") : !at_char(parser, '{'))
        return true;
    const char *start = parser->cursor;
    const inf_attr *dictionary = parse_dictionary(parser);
    if (dictionary && draft->attributes)
        dictionary = merge_dictionaries(parser, start, draft->attributes, dictionary);
    draft->attributes = dictionary;
    return dictionary;
}

/* op-result-list ::= op-result (`,` op-result)* `=`
 * op-result      ::= `%` suffix-id (`:` integer-literal)? */
static bool parse_result_names(struct parser *parser, struct result_names *results)
{
    do {
        struct span name;
        uint64_t count = 1;
        if (!parse_sigil_name(parser, '%', &name))
            return false;
        if (accept_char(parser, ':')) {
            const char *number = parser->cursor;
            if (!parse_unsigned(parser, INT32_MAX, &count))
                return false;
            if (!count)
                return parse_error(parser, number, E_SYNTAX,
                                   "a name must stand for at least one result");
        }
        if (count > INT32_MAX - results->total)
            return parse_error(parser, sigil_of(name), E_LIMIT, "the op names too many results");
        if (!SCRATCH_PUSH(parser, results, (struct result_group){name, (uint32_t)count}))
            return false;
        results->total += (uint32_t)count;
    } while (accept_char(parser, ','));
    return expect_char(parser, '=');
}

/* What the generic form gives, with all operands, regions and successors in one part. */
struct generic_form {
    const struct op_kind *kind;
    struct draft_part part;
    const inf_attr *properties, *attributes;
    const inf_type *type;
};

/* operand-list ::= `(` (value-use (`,` value-use)*)? `)` */
static bool parse_generic_operands(struct op_reader *reader, struct generic_form *form)
{
    struct parser *parser = &reader->parser;
    if (!expect_char(parser, '(') || !parse_uses(&reader->public, &form->part.uses))
        return false;
    if (form->part.uses.count && accept_char(parser, ','))
        return parse_expected(parser, "another operand");
    return expect_char(parser, ')');
}

/* successor-list ::= `[` caret-id (`,` caret-id)* `]` */
static bool parse_generic_successors(struct op_reader *reader, struct generic_form *form)
{
    struct parser *parser = &reader->parser;
    if (!at_char(parser, '['))
        return true;
    if ((form->kind->traits & (OP_REGISTERED | OP_TERMINATOR)) == OP_REGISTERED)
        return parse_error(parser, parser->cursor, E_STRUCTURE,
                           "'%s' is not a terminator, so it cannot have successors",
                           form->kind->name->text);
    accept_char(parser, '[');
    do {
        if (!parse_successor(&reader->public, &form->part))
            return false;
    } while (accept_char(parser, ','));
    return expect_char(parser, ']');
}

/* region-list ::= `(` region (`,` region)* `)` */
static bool parse_generic_regions(struct op_reader *reader, struct generic_form *form)
{
    struct parser *parser = &reader->parser;
    if (!accept_char(parser, '('))
        return true;
    do {
        if (!parse_next_region(reader, &form->part, NULL))
            return false;
    } while (accept_char(parser, ','));
    return expect_char(parser, ')');
}

static bool parse_generic_type(struct parser *parser, struct generic_form *form)
{
    if (!expect_char(parser, ':'))
        return false;
    const char *start = parser->cursor;
    const inf_type *type = form->type = parse_type(parser);
    if (!type)
        return false;
    if (type->kind != TYPE_FUNCTION)
        return parse_error(parser, start, E_SYNTAX,
                           "expected the op's type as '(operands) -> results', found %s",
                           type_text(parser->context, type));
    uint32_t count = form->part.uses.count;
    return type->input_count == count ||
           parse_error(parser, start, E_STRUCTURE, "the op has %u operand%s, but its type lists %u",
                       count, count == 1 ? "" : "s", type->input_count);
}

static inf_op *build_generic(struct op_reader *reader, const char *start,
                             const struct generic_form *form)
{
    const struct draft_part *part = &form->part;
    const inf_type *type = form->type;
    struct op_counts counts = {part->uses.count, type->count - type->input_count,
                               part->regions.count, part->successors.count};
    inf_op *op = create_op_at(reader, start, form->kind, counts);
    if (!op)
        return NULL;
    for (uint32_t i = 0; i < counts.results; i++)
        reader->module->values.items[op->first_result + i].type =
            type->members[counts.operands + i];
    for (uint32_t i = 0; i < counts.regions; i++)
        region_take(&op_regions(op)[i], part->regions.items[i]);
    for (uint32_t i = 0; i < counts.successors; i++)
        op_successors(op)[i] = part->successors.items[i];
    for (uint32_t i = 0; i < counts.operands; i++)
        if (!resolve_operand(reader, op, i, part->uses.items[i], type->members[i]))
            return NULL;
    return set_generic_attributes(&reader->public, op, form->properties, form->attributes) ? op
                                                                                           : NULL;
}

/* generic-operation ::= string-literal operand-list successor-list? (`<` attribute `>`)?
 *                       region-list? dictionary? `:` function-type */
static inf_op *parse_generic_op(struct op_reader *reader)
{
    struct parser *parser = &reader->parser;
    const char *start = parser->cursor;
    struct generic_form form = {.kind = parse_generic_op_name(reader)};
    if (!form.kind || !parse_generic_operands(reader, &form) ||
        !parse_generic_successors(reader, &form))
        return NULL;
    if (accept_char(parser, '<') &&
        !((form.properties = parse_attribute(parser)) && expect_char(parser, '>')))
        return NULL;
    if (!parse_generic_regions(reader, &form) ||
        (at_char(parser, '{') && !(form.attributes = parse_dictionary(parser))))
        return NULL;
    return parse_generic_type(parser, &form) ? build_generic(reader, start, &form) : NULL;
}

/* For a definition that does not claim to know every spelling. Text that does not follow its format
 * is kept verbatim, unless a region has been read by then. */
static inf_op *try_format(struct op_reader *reader, struct op_draft *draft)
{
    struct parser *parser = &reader->parser;
    struct diagnostics_mark mark = diagnostics_mark(&reader->context->diagnostics);
    const char *cursor = parser->cursor, *previous_end = parser->previous_end;
    uint32_t region_count = reader->names.region_count;
    bool parsed = parse_by_format(&reader->public, draft);
    if (reader->heap->exhausted)
        return NULL;
    if (reader->names.region_count != region_count ||
        (parsed && boundary_at_cursor(reader, draft->start) != OP_GOES_ON))
        return parsed ? build_from_draft(reader, draft) : NULL;

    diagnostics_rewind(&reader->context->diagnostics, &mark);
    parser->cursor = cursor;
    parser->previous_end = previous_end;
    const struct op_kind *kind = verbatim_kind(reader, &draft->definition->op);
    return kind ? parse_verbatim_op(reader, kind, draft->start, draft->named_results) : NULL;
}

/* custom-operation ::= bare-id custom-operation-format */
static inf_op *parse_custom_op(struct op_reader *reader, uint32_t named_results)
{
    struct op_draft draft = {.start = reader->parser.cursor, .named_results = named_results};
    const struct op_kind *kind = parse_custom_op_name(reader);
    if (!kind || !(kind->traits & OP_REGISTERED))
        return kind ? parse_verbatim_op(reader, kind, draft.start, named_results) : NULL;
    const struct definition *definition = draft.definition = op_kind_definition(kind);
    reader->module->has_generic_downstream &= !definition->dialect->is_downstream;
    draft.parts = ARENA_ARRAY(&reader->parser.scratch, struct draft_part, definition->member_count);
    if (!draft.parts)
        return NULL;
    if ((definition->is_wildcard || definition->dialect->is_partial) && !reader->refuses_unknown)
        return try_format(reader, &draft);
    return parse_by_format(&reader->public, &draft) ? build_from_draft(reader, &draft) : NULL;
}

static inf_op *parse_either_form(struct op_reader *reader, uint32_t named_results)
{
    inf_op *op;
    if (accept_repeated_op(reader, named_results, &op))
        return op;
    const char *start = reader->parser.cursor;
    op = at_char(&reader->parser, '"') ? parse_generic_op(reader)
                                       : parse_custom_op(reader, named_results);
    if (!op)
        note_older_spelling(reader, start);
    return op && remember_op(reader, op) ? op : NULL;
}

/* operation ::= op-result-list? (generic-operation | custom-operation) trailing-location? */
static inf_op *parse_named_op(struct op_reader *reader, struct result_names *results)
{
    struct parser *parser = &reader->parser;
    const char *start = parser->cursor;
    if (at_char(parser, '%') && !parse_result_names(parser, results))
        return NULL;
    inf_op *op = parse_either_form(reader, results->total);
    if (!op || !parse_trailing_location(reader, &op->location))
        return NULL;
    if (!results->count || results->total == op->result_count)
        return op;
    parse_error(parser, start, E_STRUCTURE, "'%s' has %u result%s here, but %u %s named",
                op->kind->name->text, op->result_count, op->result_count == 1 ? "" : "s",
                results->total, results->total == 1 ? "is" : "are");
    return NULL;
}

static bool define_results(struct op_reader *reader, const inf_op *op,
                           const struct result_names *results)
{
    inf_value first = op->first_result;
    for (uint32_t i = 0; i < results->count; first += results->items[i++].count)
        if (!define_values(reader, results->items[i].name, first, results->items[i].count))
            return false;
    return true;
}

void evict_source_read(struct op_reader *reader)
{
    if (reader->parser.cursor < reader->next_eviction)
        return;
    uint32_t offset = offset_of(reader, reader->parser.cursor);
    uint32_t left = reader->parser.source->length - offset;
    source_evict(reader->parser.source, offset);
    reader->next_eviction =
        reader->parser.cursor + (left < EVICTION_INTERVAL ? left : EVICTION_INTERVAL);
}

bool parse_operation(struct op_reader *reader, inf_block *block)
{
    struct parser *parser = &reader->parser;
    struct arena mark = parser->scratch;
    const char *start = parser->cursor;
    struct result_names results = {0};
    inf_op *op = parse_named_op(reader, &results);
    if (!op && may_recover(reader)) {
        skip_broken_text(reader, start);
        op = create_broken_op(reader, start, results.total);
    }
    if (op)
        block_append(block, op);
    bool parsed = op && define_results(reader, op, &results);
    arena_rewind(&parser->scratch, &mark);
    evict_source_read(reader);
    return parsed;
}
