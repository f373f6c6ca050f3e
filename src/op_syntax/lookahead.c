/* lookahead.c - where the next op, label or region begins. */
#include "op_syntax/lookahead.h"

#include "type_syntax/scanner.h"
#include "verifier/older_spellings.h"

/* A token that stands this far into its line is taken to be on one that is indented by as much. */
enum { LONGEST_LOOK_BACK = 1024 };

static bool ends_line(char character)
{
    return character == '\n' || character == '\r';
}

static bool is_one_of(char character, const char *set)
{
    return character && strchr(set, character);
}

static bool has_line_break(const char *from, const char *to)
{
    while (from < to && !ends_line(*from))
        from++;
    return from < to;
}

/* Comments and strings do not count. */
static bool rest_of_line_has(const char *at, const char *characters)
{
    while (*at && !ends_line(*at) && *at != '"' && (at[0] != '/' || at[1] != '/'))
        if (strchr(characters, *at++))
            return true;
    return false;
}

const char *next_token(const struct parser *parser, const char *at)
{
    struct parser ahead = {.cursor = at, .end = parser->end};
    parser_skip_trivia(&ahead);
    return ahead.cursor;
}

bool at_line_start(const struct parser *parser)
{
    return has_line_break(parser->previous_end, parser->cursor);
}

uint32_t indentation_at(const struct parser *parser, const char *at)
{
    const char *line = at;
    for (; line > parser->source->text && !ends_line(line[-1]); line--)
        if (at - line == LONGEST_LOOK_BACK)
            return LONGEST_LOOK_BACK;
    return (uint32_t)strspn(line, " \t");
}

bool awaits_more(const struct parser *parser)
{
    const char *end = parser->previous_end;
    return is_one_of(end[-1], ",:=") || (end[-1] == '>' && end[-2] == '-');
}

/* The token after the name that has its sigil at `at`. */
static const char *after_name(const struct parser *parser, const char *at)
{
    while (char_continues_sigil_name(*++at))
        continue;
    return next_token(parser, at);
}

/* The token after the parentheses that open at `at`. */
static const char *after_parentheses(const struct parser *parser, const char *at)
{
    bool is_quoted = false;
    for (size_t depth = 0; at < parser->end; at++) {
        if (*at == '"' || (is_quoted && ends_line(*at)))
            is_quoted = !is_quoted;
        else if (is_quoted)
            at += *at == '\\';
        else if (*at == '(')
            depth++;
        else if (*at == ')' && !--depth)
            return next_token(parser, at + 1);
    }
    return parser->end;
}

static struct span word_at(const char *at)
{
    return span_between(at, char_starts_identifier(*at) ? identifier_end(at) : at);
}

static const char *after_word(const struct parser *parser, struct span word)
{
    return next_token(parser, word.start + word.length);
}

static bool has_prefix(struct span word)
{
    return memchr(word.start, '.', word.length);
}

/* `"name"(` */
static bool starts_generic_op(const struct parser *parser, const char *at)
{
    if (*at != '"')
        return false;
    const char *end = at + 1 + strcspn(at + 1, "\"\n");
    return *end == '"' && *next_token(parser, end + 1) == '(';
}

/* The token after `%a, %b:2 =`, or NULL. */
static const char *after_result_names(const struct parser *parser, const char *at)
{
    while (*at == '%') {
        at = after_name(parser, at);
        const char *count = *at == ':' ? next_token(parser, at + 1) : at;
        if (char_is_digit(*count) && *at == ':')
            at = next_token(parser, identifier_end(count));
        if (*at != ',')
            return *at == '=' ? next_token(parser, at + 1) : NULL;
        at = next_token(parser, at + 1);
    }
    return NULL;
}

/* `%i = %first` is a part of some loop's header. With `any_word`, a bare one may name the op. */
static bool starts_op_with_results(struct op_reader *reader, const char *at, bool any_word)
{
    const char *name = after_result_names(&reader->parser, at);
    struct span word = name ? word_at(name) : (struct span){0};
    if (!word.length)
        return name && starts_generic_op(&reader->parser, name);
    return any_word || has_prefix(word) || declared_op_named(reader, word);
}

/* A successor may have a `:` after it too, but then a type follows on the same line. */
static bool starts_label(const struct parser *parser, const char *at, const char *start)
{
    const char *colon = after_name(parser, at);
    if (*colon == '(')
        colon = after_parentheses(parser, colon);
    return *colon == ':' && (has_line_break(colon, next_token(parser, colon + 1)) ||
                             indentation_at(parser, at) <= indentation_at(parser, start));
}

/* Some syntax names other ops, as `applies stablehlo.add` does. */
static enum boundary boundary_within_line(struct op_reader *reader, struct span word)
{
    const struct op_kind *kind = declared_op_named(reader, word);
    if (kind && kind->traits & OP_TERMINATOR)
        return OP_ENDS;
    return has_prefix(word) && *after_word(&reader->parser, word) == '%' ? OP_MAY_END : OP_GOES_ON;
}

/* A bare word is a keyword such as `outs` or `else`, or an op of the default dialect. */
static enum boundary boundary_before_line(struct op_reader *reader, struct span word,
                                          const char *start)
{
    const struct parser *parser = &reader->parser;
    const char *after = after_word(parser, word);
    char follower = has_line_break(word.start, after) ? '\n' : *after;
    if (follower == '=')
        return OP_GOES_ON;
    if (has_prefix(word) || declared_op_named(reader, word))
        return OP_ENDS;
    if (indentation_at(parser, word.start) > indentation_at(parser, start) ||
        is_one_of(follower, "([<"))
        return OP_GOES_ON;
    bool opens_region = rest_of_line_has(word.start, "{");
    if (!in_verbatim_region(reader))
        return opens_region ? OP_GOES_ON : OP_MAY_END;
    return opens_region && !is_one_of(follower, "%@") ? OP_GOES_ON : OP_ENDS;
}

static enum boundary boundary_at(struct op_reader *reader, const char *start,
                                 const char *previous_end, const char *at)
{
    const struct parser *parser = &reader->parser;
    if (at >= parser->end || *at == '}' || memcmp(at, "{-#", 3) == 0)
        return OP_ENDS;
    bool starts_line = has_line_break(previous_end, at);
    if (starts_line && !reader->region_depth && parser->source->is_dump && ends_line(at[-1]))
        return OP_ENDS;
    struct span word = word_at(at);
    if (word.length)
        return starts_line ? boundary_before_line(reader, word, start)
                           : boundary_within_line(reader, word);

    bool ends = false;
    if (*at == '%')
        ends = starts_op_with_results(reader, at, starts_line && in_verbatim_region(reader));
    else if (*at == '^')
        ends = starts_line && starts_label(parser, at, start);
    else if (*at == '#' || *at == '!')
        ends = starts_line && !reader->region_depth && *after_name(parser, at) == '=';
    else
        ends = starts_line && starts_generic_op(parser, at);
    return ends ? OP_ENDS : OP_GOES_ON;
}

enum boundary boundary_at_cursor(struct op_reader *reader, const char *start)
{
    const struct parser *parser = &reader->parser;
    const char *opening = at_literal(parser, "loc") ? next_token(parser, parser->cursor + 3) : NULL;
    if (!opening || *opening != '(')
        return boundary_at(reader, start, parser->previous_end, parser->cursor);
    const char *after = after_parentheses(parser, opening);
    bool ends =
        span_is(word_at(after), "loc") || boundary_at(reader, start, opening, after) == OP_ENDS;
    return ends ? OP_ENDS : OP_GOES_ON;
}

/* The other things in braces are dictionaries, lists of sizes, and keywords. */
bool at_region(struct op_reader *reader)
{
    const struct parser *parser = &reader->parser;
    const char *first = next_token(parser, parser->cursor + 1);
    struct span word = word_at(first);
    if (!word.length)
        return *first == '^' || starts_generic_op(parser, first) ||
               starts_op_with_results(reader, first, true);
    char follower = *after_word(parser, word);
    if (is_one_of(follower, "=,}"))
        return false;
    return has_prefix(word) || follower == '%' ||
           (follower != ':' && has_line_break(parser->cursor, first));
}

/* An op that stands alone defines or uses a value or a symbol, or has a region. */
bool at_top_level_item(struct op_reader *reader)
{
    const struct parser *parser = &reader->parser;
    const char *at = parser->cursor;
    struct span word = word_at(at);
    if (*at == '#' || *at == '!')
        return *after_name(parser, at) == '=';
    if (!word.length)
        return at_literal(parser, "{-#") || starts_generic_op(parser, at) ||
               starts_op_with_results(reader, at, false);
    bool has_sign = is_one_of(*after_word(parser, word), "@{%") ||
                    (is_one_of(word.start[word.length], " \t") && rest_of_line_has(at, "@{"));
    return has_sign &&
           (has_prefix(word) || declared_op_named(reader, word) || is_older_op_name(word));
}
