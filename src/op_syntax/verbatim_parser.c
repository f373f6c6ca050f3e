/* verbatim_parser.c - reading an op whose custom syntax is unknown.
 *
 * Only its tokens and brackets are followed. A `%name` that is in scope is an operand. Any other is
 * an argument of the next region, or stays text if there is none. No type is taken from the text,
 * because nothing says whose it is.
 */
#include "op_syntax/lookahead.h"
#include "op_syntax/verbatim.h"
#include "type_syntax/builtin_parser.h"
#include "type_syntax/scanner.h"

/* Only so many regions of an op get the arguments of an earlier one, which keeps values in
 * proportion to the text. */
enum { MOST_HEIRS = 8 };

/* A `%name` in the text. */
struct value_mention {
    struct use use;
    uint32_t piece;
    bool is_bound; /* to a value that is in scope, or that another op awaits */
    bool may_be_argument;
};

struct verbatim_draft {
    struct op_reader *reader;
    struct parser *parser;
    const struct op_kind *kind;
    const char *start; /* the op's name */
    const char *text;  /* where the text begins that is in no piece yet */
    struct {
        struct verbatim_piece *items;
        uint32_t count, capacity;
    } pieces;
    struct {
        struct value_mention *items;
        uint32_t count, capacity;
    } values;
    struct {
        const char **items;
        uint32_t count, capacity;
    } brackets;           /* that are open */
    uint32_t open_braces; /* among those */
    struct attribute_list mentions;
    struct draft_part part; /* the regions and successors */
    uint32_t operand_count;

    uint32_t header;                /* the first of `values` since the last region */
    struct argument_list arguments; /* the latest that a header has introduced */
    uint32_t introducer;            /* the region that those were for, counting from 1 */
    bool follows_value;             /* the last token was a `%name` */
    bool may_declare;               /* a symbol, a region or an `=` has been seen */
    bool may_define_names;          /* a symbol or a brace has been seen */
    bool is_in_doubt;               /* and that has been said */
};

/* Pieces */

static bool add_piece(struct verbatim_draft *draft, struct verbatim_piece piece)
{
    return SCRATCH_PUSH(draft->parser, &draft->pieces, piece);
}

static struct verbatim_piece text_piece(const struct verbatim_draft *draft, enum piece_kind kind,
                                        struct span text)
{
    return (struct verbatim_piece){.kind = kind,
                                   .offset = offset_of(draft->reader, text.start),
                                   .length = (uint32_t)text.length};
}

static bool end_text(struct verbatim_draft *draft, const char *end)
{
    struct span text = span_between(draft->text, end);
    return !text.length || (add_piece(draft, text_piece(draft, PIECE_TEXT, text)) &&
                            find_mentions(draft->parser, text, &draft->mentions));
}

/* For what has just been read. */
static bool add_hole(struct verbatim_draft *draft, struct verbatim_piece piece)
{
    draft->text = draft->parser->previous_end;
    return add_piece(draft, piece);
}

/* Comments and empty lines are dropped. */
static bool break_line(struct verbatim_draft *draft)
{
    struct parser *parser = draft->parser;
    uint32_t own = indentation_at(parser, draft->start);
    uint32_t next = indentation_at(parser, parser->cursor);
    bool ended = end_text(draft, parser->previous_end);
    draft->text = parser->cursor;
    return ended && add_piece(draft, (struct verbatim_piece){.kind = PIECE_LINE_BREAK,
                                                             .index = next > own ? next - own : 0});
}

/* Brackets. A `<` may be an operator, so one that is still open at another bracket's end is. */

static char innermost_bracket(const struct verbatim_draft *draft)
{
    return draft->brackets.count ? *draft->brackets.items[draft->brackets.count - 1] : '\0';
}

static bool take_character(struct verbatim_draft *draft)
{
    parser_advance(draft->parser, draft->parser->cursor + 1);
    return true;
}

static bool open_bracket(struct verbatim_draft *draft)
{
    struct parser *parser = draft->parser;
    draft->open_braces += at_char(parser, '{');
    return SCRATCH_PUSH(parser, &draft->brackets, parser->cursor) && take_character(draft);
}

static bool report_open_bracket(const struct verbatim_draft *draft)
{
    return parse_error(draft->parser, draft->brackets.items[draft->brackets.count - 1], E_SYNTAX,
                       "cannot tell where '%s' ends, because this '%c' is not closed",
                       draft->kind->name->text, innermost_bracket(draft));
}

static bool close_bracket(struct verbatim_draft *draft, char opener)
{
    struct parser *parser = draft->parser;
    while (draft->brackets.count > 1 && innermost_bracket(draft) == '<')
        draft->brackets.count--;
    if (!draft->brackets.count)
        return parse_error(parser, parser->cursor, E_SYNTAX, "this '%c' closes nothing in '%s'",
                           *parser->cursor, draft->kind->name->text);
    if (innermost_bracket(draft) != opener)
        return report_open_bracket(draft);
    draft->brackets.count--;
    draft->open_braces -= opener == '{';
    return take_character(draft);
}

static bool is_operator(const struct verbatim_draft *draft, bool follows_value)
{
    const char *at = draft->parser->cursor;
    return at[1] == '=' || (at[1] == '-' && !char_is_digit(at[2])) ||
           (at[1] == ' ' && (follows_value || *next_token(draft->parser, at + 1) == '%'));
}

/* Values, successors and regions */

/* `(%x: type`, where the op has parameters of its own that may hide names from outside. */
static bool is_parameter(const struct verbatim_draft *draft, const char *before)
{
    return draft->may_declare && innermost_bracket(draft) == '(' &&
           (*before == '(' || *before == ',') && at_char(draft->parser, ':');
}

static bool read_value(struct verbatim_draft *draft)
{
    struct op_reader *reader = draft->reader;
    struct parser *parser = draft->parser;
    const char *sigil = parser->cursor, *before = parser->previous_end - 1;
    struct value_mention value = {0};
    if (!end_text(draft, sigil) || !parse_sigil_name(parser, '%', &value.use.name))
        return false;
    const char *end = parser->previous_end;
    bool has_number = end[0] == '#' && char_is_digit(end[1]);
    parser->cursor = sigil;
    if (!has_number)
        parser_advance(parser, end);
    else if (!parse_use(&reader->public, &value.use))
        return false;

    enum name_state state = name_state(reader, value.use.name);
    value.piece = draft->pieces.count;
    value.is_bound = state != NAME_FREE;
    value.may_be_argument =
        !has_number && (state == NAME_FREE || (state == NAME_BOUND && is_parameter(draft, before)));
    struct verbatim_piece piece =
        text_piece(draft, PIECE_LOOSE_NAME, span_between(sigil, parser->previous_end));
    if (value.is_bound || is_defined_later(reader, value.use.name))
        piece = (struct verbatim_piece){.kind = PIECE_OPERAND, .index = draft->operand_count++};
    draft->follows_value = true;
    return add_hole(draft, piece) && SCRATCH_PUSH(parser, &draft->values, value);
}

static bool read_successor(struct verbatim_draft *draft)
{
    struct verbatim_piece piece = {.kind = PIECE_SUCCESSOR, .index = draft->part.successors.count};
    return end_text(draft, draft->parser->cursor) &&
           parse_successor(&draft->reader->public, &draft->part) && add_hole(draft, piece);
}

/* One argument for each name since the last region that may be one. An operand that may also be an
 * argument becomes both, which is right either way. */
static bool introduce_arguments(struct verbatim_draft *draft, struct argument_list *arguments)
{
    struct op_reader *reader = draft->reader;
    struct map positions = {0};
    for (uint32_t i = draft->header; i < draft->values.count; i++) {
        const struct value_mention *value = &draft->values.items[i];
        if (!value->may_be_argument)
            continue;
        const struct name *name = name_get(reader->context, value->use.name);
        union map_value *position =
            name ? map_entry(reader->heap, &positions, pointer_key(name)) : NULL;
        if (!position)
            break;
        if (!position->number &&
            SCRATCH_PUSH(draft->parser, arguments, (struct argument){.use = value->use}))
            position->number = arguments->count;
        struct verbatim_piece *piece = &draft->pieces.items[value->piece];
        piece->kind = piece->kind == PIECE_OPERAND ? PIECE_OPERAND : PIECE_ARGUMENT;
        piece->argument = (uint32_t)position->number;
    }
    map_release(reader->heap, &positions);
    return !reader->heap->exhausted;
}

/* The region may be isolated, so its names may hide those from outside, and the first `hidable` of
 * its arguments too. Bare names in it are taken to be of the op's own dialect. */
static bool parse_verbatim_region(struct verbatim_draft *draft,
                                  const struct argument_list *arguments, uint32_t hidable)
{
    struct op_reader *reader = draft->reader;
    const struct name *dialect = reader->default_dialect;
    uint32_t depth = reader->verbatim_depth;
    inf_value first_unhidable = reader->names.first_unhidable;
    reader->default_dialect =
        name_get(reader->context, dialect_prefix(name_span(draft->kind->name)));
    reader->verbatim_depth = reader->region_depth + 1;
    reader->names.first_unhidable = reader->module->values.count + hidable;
    bool parsed = reader->default_dialect && parse_next_region(reader, &draft->part, arguments);
    reader->default_dialect = dialect;
    reader->verbatim_depth = depth;
    reader->names.first_unhidable = first_unhidable;
    return parsed;
}

/* A region for which nothing is introduced may use the arguments of an earlier one. */
static bool read_region(struct verbatim_draft *draft)
{
    struct parser *parser = draft->parser;
    bool is_labelled = *next_token(parser, parser->cursor + 1) == '^';
    struct verbatim_piece piece = {.kind = is_labelled ? PIECE_LABELLED_REGION : PIECE_REGION,
                                   .index = draft->part.regions.count};
    struct argument_list arguments = {0};
    if (!end_text(draft, parser->cursor) ||
        (!is_labelled && !introduce_arguments(draft, &arguments)))
        return false;
    if (arguments.count) {
        draft->arguments = arguments;
        draft->introducer = piece.index + 1;
    } else if (!is_labelled && draft->introducer && piece.index <= MOST_HEIRS) {
        arguments = draft->arguments;
        piece.argument = draft->introducer;
    }
    draft->header = draft->values.count;
    draft->may_declare = true;
    return parse_verbatim_region(draft, &arguments, piece.argument ? arguments.count : 0) &&
           add_hole(draft, piece);
}

/* Other tokens */

/* `#name` or `!name`, and a body in which nothing is a value or a region. */
static bool read_extended(struct verbatim_draft *draft)
{
    struct op_reader *reader = draft->reader;
    struct parser *parser = draft->parser;
    const char *start = parser->cursor, *end = alias_name_end(start + 1);
    parser_advance(parser, end);
    if (*end == '<')
        return skip_balanced_text(parser);
    struct span name = span_between(start + 1, end);
    bool may_come_later = *start == '#' && name.length && !memchr(name.start, '.', name.length) &&
                          !find_alias(parser, '#', name);
    return !may_come_later ||
           VECTOR_PUSH(reader->heap, &reader->late_aliases, span_between(start, end));
}

static bool read_plain_token(struct verbatim_draft *draft)
{
    struct parser *parser = draft->parser;
    const char *at = parser->cursor, *end = at + 1;
    if (*at == '"')
        end = scan_string(parser, at);
    else if (char_continues_identifier(*at))
        end = identifier_end(at);
    else if ((*at == '-' || *at == '=') && at[1] == '>')
        end++;
    else if (!strchr("%*+,-/:<=>?@^|", *at))
        return parse_expected(parser, "a token of MLIR");
    if (end)
        parser_advance(parser, end);
    return end;
}

static bool read_token(struct verbatim_draft *draft)
{
    struct parser *parser = draft->parser;
    const char *at = parser->cursor;
    bool follows_value = draft->follows_value;
    draft->follows_value = false;
    draft->may_define_names |= *at == '@' || *at == '{';
    draft->may_declare |= !draft->brackets.count && (*at == '@' || *at == '=');
    switch (*at) {
    case '%':
        return char_continues_sigil_name(at[1]) ? read_value(draft) : take_character(draft);
    case '^':
        return char_continues_sigil_name(at[1]) ? read_successor(draft) : take_character(draft);
    case '#':
    case '!':
        return read_extended(draft);
    case '{':
        return !draft->open_braces && at_region(draft->reader) ? read_region(draft)
                                                               : open_bracket(draft);
    case '<':
        return is_operator(draft, follows_value) ? take_character(draft) : open_bracket(draft);
    case '(':
    case '[':
        return open_bracket(draft);
    case '>':
        draft->brackets.count -= innermost_bracket(draft) == '<';
        return take_character(draft);
    case ')':
        return close_bracket(draft, '(');
    case ']':
        return close_bracket(draft, '[');
    case '}':
        return close_bracket(draft, '{');
    default:
        return read_plain_token(draft);
    }
}

static void warn_of_doubt(struct verbatim_draft *draft)
{
    struct parser *parser = draft->parser;
    if (!draft->is_in_doubt)
        report_warning(&parser->context->diagnostics, parser_place(parser, parser->cursor),
                       E_SYNTAX,
                       "cannot tell whether '%.*s' starts another op, so it is passed over as a "
                       "part of '%s'",
                       SPAN_ARGUMENTS(peek_identifier(parser)), draft->kind->name->text);
    draft->is_in_doubt = true;
}

static bool read_tokens(struct verbatim_draft *draft)
{
    struct parser *parser = draft->parser;
    for (;;) {
        if (draft->brackets.count && at_end(parser))
            return report_open_bracket(draft);
        bool is_unfinished = draft->brackets.count ||
                             (awaits_more(parser) && !at_end(parser) && !at_char(parser, '}'));
        enum boundary boundary =
            is_unfinished ? OP_GOES_ON : boundary_at_cursor(draft->reader, draft->start);
        if (boundary == OP_ENDS)
            return awaits_more(parser) ? parse_expected(parser, "the rest of the op")
                                       : end_text(draft, parser->previous_end);
        if (boundary == OP_MAY_END)
            warn_of_doubt(draft);
        if ((at_line_start(parser) && !break_line(draft)) || !read_token(draft))
            return false;
    }
}

/* The op */

static bool set_operands(const struct verbatim_draft *draft, inf_op *op)
{
    for (uint32_t i = 0; i < draft->values.count; i++) {
        const struct value_mention *value = &draft->values.items[i];
        const struct verbatim_piece *piece = &draft->pieces.items[value->piece];
        struct loose_name loose = {.use = value->use,
                                   .op = piece->kind == PIECE_OPERAND ? op : NULL,
                                   .operand = piece->index,
                                   .needs_definition = !draft->may_define_names};
        if (value->is_bound ? !resolve_operand(draft->reader, op, piece->index, value->use, NULL)
                            : !add_loose_name(draft->reader, loose))
            return false;
    }
    return true;
}

static inf_op *build_verbatim_op(struct verbatim_draft *draft, uint32_t result_count)
{
    struct op_reader *reader = draft->reader;
    const struct draft_part *part = &draft->part;
    struct op_counts counts = {draft->operand_count, result_count, part->regions.count,
                               part->successors.count};
    inf_op *op = create_op_at(reader, draft->start, draft->kind, counts);
    if (!op)
        return NULL;
    for (uint32_t i = 0; i < counts.regions; i++)
        region_take(&op_regions(op)[i], part->regions.items[i]);
    for (uint32_t i = 0; i < counts.successors; i++)
        op_successors(op)[i] = part->successors.items[i];
    inf_attr text = {
        .kind = ATTR_OPAQUE,
        .variant = OPAQUE_OP_TEXT,
        .name = draft->kind->name,
        .integer = draft->may_define_names,
        .data = {(const char *)draft->pieces.items,
                 draft->pieces.count * sizeof(struct verbatim_piece)},
        .items = draft->mentions.items,
        .count = draft->mentions.count,
    };
    op->properties = attr_get(reader->context, &text);
    return op->properties && set_operands(draft, op) ? op : NULL;
}

inf_op *parse_verbatim_op(struct op_reader *reader, const struct op_kind *kind, const char *start,
                          uint32_t result_count)
{
    struct verbatim_draft draft = {
        .reader = reader, .parser = &reader->parser, .kind = kind, .start = start, .text = start};
    reader->parser.unrepeatable_uses++;
    reader->module->has_verbatim_ops = true;
    return read_tokens(&draft) ? build_verbatim_op(&draft, result_count) : NULL;
}

bool quote_late_aliases(struct op_reader *reader)
{
    struct attribute_list mentions = {0};
    for (uint32_t i = 0; i < reader->late_aliases.count; i++)
        if (!find_mentions(&reader->parser, reader->late_aliases.items[i], &mentions))
            return false;
    return true;
}
