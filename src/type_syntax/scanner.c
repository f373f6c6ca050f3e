/* scanner.c - white space, tokens, and the errors about them. */
#include "type_syntax/scanner.h"

#include "base/hex.h"
#include "base/limits.h"

#include <endian.h>

enum { LONGEST_SHOWN_TOKEN = 40, SNIFFED_BYTES = 512 };

void parser_start(struct parser *parser, inf_context *ctx, struct source *source, uint32_t begin,
                  uint32_t end)
{
    *parser = (struct parser){
        .context = ctx,
        .source = source,
        .cursor = source->text + begin,
        .end = source->text + end,
        .scratch.heap = &ctx->heap,
        .spelling_arena.heap = &ctx->heap,
    };
    parser_skip_trivia(parser);
    parser->previous_end = parser->cursor;
}

void parser_release(struct parser *parser)
{
    struct heap *heap = &parser->context->heap;
    arena_release(&parser->scratch);
    map_release(heap, &parser->type_aliases);
    map_release(heap, &parser->attr_aliases);
    table_release(heap, &parser->spellings);
    arena_release(&parser->spelling_arena);
    map_release(heap, &parser->distinct);
    VECTOR_RELEASE(heap, &parser->quotations.records);
    VECTOR_RELEASE(heap, &parser->quotations.uses);
    map_release(heap, &parser->quotations.numbers);
    VECTOR_RELEASE(heap, &parser->quoted_distincts);
}

static const char *skip_indentation(const char *at, const char *end)
{
    for (uint64_t word; end - at >= (ptrdiff_t)sizeof word; at += sizeof word) {
        memcpy(&word, at, sizeof word);
        uint64_t others = le64toh(word) ^ UINT64_C(0x2020202020202020);
        if (others)
            return at + __builtin_ctzll(others) / 8;
    }
    return at;
}

/* As in MLIR, a NUL inside the text is white space. */
void parser_skip_trivia(struct parser *parser)
{
    const char *at = parser->cursor;
    while (at < parser->end) {
        if (*at == '\n') {
            at = skip_indentation(at + 1, parser->end);
        } else if (*at == ' ' || *at == '\t' || *at == '\r' || *at == '\0') {
            at++;
        } else if (at[0] == '/' && at[1] == '/') {
            do
                at += 1 + strcspn(at + 1, "\n\r");
            while (*at == '\0' && at < parser->end);
        } else {
            break;
        }
    }
    parser->cursor = at < parser->end ? at : parser->end;
}

/* What the source is, if its first bytes show that it is not MLIR text; otherwise NULL. */
static const char *foreign_format(const struct source *source)
{
    static const struct {
        const char *magic, *format;
    } formats[] = {
        {"\xFF\xFE", "UTF-16"},
        {"\xFE\xFF", "UTF-16"},
        {"\x1F\x8B", "compressed data (gzip)"},
        {"PK\3\4", "compressed data (zip)"},
        {"\3757zXZ", "compressed data (xz)"},
        {"(\xB5/\xFD", "compressed data (zstd)"},
        {"BZh", "compressed data (bzip2)"},
    };
    const char *text = source->text;
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (strncmp(text, formats[i].magic, strlen(formats[i].magic)) == 0)
            return formats[i].format;
    bool alternates_zeros = !text[0] != !text[1] && !text[0] == !text[2] && !text[1] == !text[3];
    if (source->length >= 4 && alternates_zeros)
        return "UTF-16";
    for (uint32_t i = 0; i < source->length && i < SNIFFED_BYTES; i++)
        if ((unsigned char)text[i] < '\t')
            return "binary data";
    return NULL;
}

bool parse_error(struct parser *parser, const char *at, enum code code, const char *format, ...)
{
    /* The end of the text is on its last line, not after it. */
    const char *text = parser->source->text, *end = parser->end;
    if (at >= end && end > text && end[-1] == '\n')
        at = end - 1 - (end - 1 > text && end[-2] == '\r');
    struct place place = parser_place(parser, at);
    va_list arguments;
    va_start(arguments, format);
    report_list(&parser->context->diagnostics, INF_ERROR, place, code, format, arguments);
    va_end(arguments);
    const char *foreign = parser->source->is_binary ? NULL : foreign_format(parser->source);
    if (foreign)
        report_note(&parser->context->diagnostics, parser_place(parser, text),
                    "the input looks like %s, but MLIR is text in UTF-8", foreign);
    return false;
}

static bool is_printable(char character)
{
    return character >= ' ' && character <= '~';
}

/* As much of the token at `start` as is safe to show; empty if its first byte is not. */
static struct span shown_token(const char *start)
{
    const char *end = start + is_printable(*start);
    if (*start == '"') {
        while (is_printable(*end) && *end != '"')
            end++;
        end += *end == '"';
    } else if (start[0] == '-' && start[1] == '>') {
        end++;
    } else if (end > start && (char_continues_identifier(*start) || strchr("%^#!@-", *start))) {
        end = identifier_end(end);
    }
    return span_between(start,
                        end - start > LONGEST_SHOWN_TOKEN ? start + LONGEST_SHOWN_TOKEN : end);
}

/* With `after_previous`, a token on a later line is not blamed: the error goes where the line
 * before ends. That suits missing punctuation, but not a missing word or number. */
static bool report_expected(struct parser *parser, const char *what, bool after_previous)
{
    const char *at = parser->cursor, *previous = parser->previous_end;
    if (at_end(parser))
        return parse_error(parser, previous, E_SYNTAX, "expected %s, found the end of the input",
                           what);
    struct span token = shown_token(at);
    if (!token.length)
        return parse_error(parser, at, E_SYNTAX, "expected %s, found the byte 0x%02X", what,
                           (unsigned char)*at);
    bool starts_token = !strchr("$&';\\`~", *at);
    if (after_previous && starts_token && previous < at &&
        memchr(previous, '\n', (size_t)(at - previous)))
        at = previous;
    return parse_error(parser, at, E_SYNTAX, "expected %s, found '%.*s'", what,
                       SPAN_ARGUMENTS(token));
}

bool parse_expected(struct parser *parser, const char *what)
{
    return report_expected(parser, what, true);
}

bool parse_expected_char(struct parser *parser, char character)
{
    return parse_expected(parser, (const char[]){'\'', character, '\'', '\0'});
}

/* Just past `literal` if it is the next token, or else NULL. */
static const char *literal_end(const struct parser *parser, const char *literal)
{
    const char *at = parser->cursor;
    for (const char *wanted = literal; *wanted; wanted++, at++)
        if (*at != *wanted)
            return NULL;
    if (char_starts_identifier(*literal))
        return char_continues_identifier(*at) ? NULL : at;
    return *literal == '-' && !literal[1] && *at == '>' ? NULL : at;
}

bool at_literal(const struct parser *parser, const char *literal)
{
    return literal_end(parser, literal);
}

bool accept_literal(struct parser *parser, const char *literal)
{
    const char *end = literal_end(parser, literal);
    if (end)
        parser_advance(parser, end);
    return end;
}

bool expect_literal(struct parser *parser, const char *literal)
{
    if (accept_literal(parser, literal))
        return true;
    struct writer quoted = {.heap = &parser->context->heap};
    write_format(&quoted, "'%s'", literal);
    report_expected(parser, writer_string(&quoted), !char_starts_identifier(*literal));
    writer_release(&quoted);
    return false;
}

bool parse_separator(struct parser *parser, char close, bool *more)
{
    *more = accept_char(parser, ',');
    if (*more || accept_char(parser, close))
        return true;
    char wanted[] = "',' or ' '";
    wanted[sizeof wanted - 3] = close;
    return parse_expected(parser, wanted);
}

struct span peek_identifier(const struct parser *parser)
{
    const char *start = parser->cursor;
    return span_between(start, char_starts_identifier(*start) ? identifier_end(start + 1) : start);
}

bool accept_identifier(struct parser *parser, struct span *identifier)
{
    *identifier = peek_identifier(parser);
    if (identifier->length)
        parser_advance(parser, identifier->start + identifier->length);
    return identifier->length;
}

static const char *sigil_meaning(char sigil)
{
    switch (sigil) {
    case '%':
        return "a value such as '%0'";
    case '^':
        return "a block such as '^bb0'";
    case '#':
        return "a name that begins with '#'";
    default:
        return "a name that begins with '!'";
    }
}

/* suffix-id ::= digit+ | (letter | id-punct) (letter | id-punct | digit)*
 * id-punct  ::= `$` | `.` | `_` | `-` */
bool parse_sigil_name(struct parser *parser, char sigil, struct span *name)
{
    if (!at_char(parser, sigil))
        return parse_expected(parser, sigil_meaning(sigil));
    const char *start = parser->cursor + 1, *end = start;
    while (char_is_digit(*end))
        end++;
    if (end == start)
        while (char_continues_sigil_name(*end))
            end++;
    if (end == start)
        return parse_error(parser, parser->cursor, E_SYNTAX, "expected a name after '%c'", sigil);
    *name = span_between(start, end);
    parser_advance(parser, end);
    return true;
}

/* string-literal ::= `"` ([^"\\\n\v\f] | `\` ["\\nt] | `\` hex-digit hex-digit)* `"` */
const char *scan_string(struct parser *parser, const char *quote)
{
    for (const char *at = quote + 1;; at++) {
        at += strcspn(at, "\"\\\n\v\f");
        if (at >= parser->end || (*at && *at != '"' && *at != '\\')) {
            parse_error(parser, quote, E_SYNTAX, "the string has no closing '\"' on its line");
            return NULL;
        }
        if (*at == '"')
            return at + 1;
        if (*at != '\\')
            continue;
        if (!(at[1] && strchr("\"\\nt", at[1])) &&
            !(char_is_hex_digit(at[1]) && char_is_hex_digit(at[2]))) {
            parse_error(parser, at, E_SYNTAX,
                        "expected '\"', '\\', 'n', 't' or two hexadecimal digits after '\\'");
            return NULL;
        }
        at++;
    }
}

/* `text` has been scanned, so its escapes are whole. */
static bool unescape(struct parser *parser, struct span *text)
{
    char *bytes = arena_allocate(&parser->scratch, text->length), *next = bytes;
    if (!bytes)
        return false;
    for (const char *at = text->start, *end = at + text->length; at < end; at++) {
        if (*at != '\\') {
            *next++ = *at;
        } else if (char_is_hex_digit(*++at)) {
            *next++ = (char)(hex_value(at[0]) << 4 | hex_value(at[1]));
            at++;
        } else {
            *next++ = *at == 'n' ? '\n' : *at == 't' ? '\t' : *at;
        }
    }
    *text = span_between(bytes, next);
    return true;
}

bool parse_string(struct parser *parser, struct span *contents)
{
    if (!at_char(parser, '"'))
        return parse_expected(parser, "a string");
    const char *end = scan_string(parser, parser->cursor);
    if (!end)
        return false;
    *contents = span_between(parser->cursor + 1, end - 1);
    parser_advance(parser, end);
    return !memchr(contents->start, '\\', contents->length) || unescape(parser, contents);
}

const struct name *parse_identifier_or_string(struct parser *parser)
{
    struct span text;
    bool found = at_char(parser, '"')
                     ? parse_string(parser, &text)
                     : accept_identifier(parser, &text) || parse_expected(parser, "a name");
    return found ? name_get(parser->context, text) : NULL;
}

const struct name *parse_symbol_name(struct parser *parser)
{
    if (!at_char(parser, '@')) {
        parse_expected(parser, "a symbol such as '@name'");
        return NULL;
    }
    if (!char_starts_identifier(parser->cursor[1]) && parser->cursor[1] != '"') {
        parse_error(parser, parser->cursor, E_SYNTAX,
                    "expected a letter, '_' or a string after '@'");
        return NULL;
    }
    parser->cursor++;
    return parse_identifier_or_string(parser);
}

bool at_integer(const struct parser *parser)
{
    return char_is_digit(*parser->cursor) || (at_char(parser, '-') && parser->cursor[1] != '>');
}

static inline bool parse_digits(struct parser *parser, const char *at, unsigned base, uint64_t most,
                                uint64_t *number)
{
    const char *first = at;
    bool overflowed = false;
    uint64_t value = 0;
    for (; base == 16 ? char_is_hex_digit(*at) : char_is_digit(*at); at++) {
        overflowed |= __builtin_mul_overflow(value, base, &value);
        overflowed |= __builtin_add_overflow(value, hex_value(*at), &value);
    }
    if (at == first || (base == 10 && *at == '.'))
        return parse_expected(parser, "an integer");
    if (overflowed || value > most)
        return parse_error(
            parser, parser->cursor, E_RANGE, "%.*s is more than %llu, the most that fits here",
            SPAN_ARGUMENTS(span_between(parser->cursor, at)), (unsigned long long)most);
    *number = value;
    parser_advance(parser, at);
    return true;
}

bool parse_decimal(struct parser *parser, uint64_t most, uint64_t *number)
{
    return parse_digits(parser, parser->cursor, 10, most, number);
}

bool parse_unsigned(struct parser *parser, uint64_t most, uint64_t *number)
{
    const char *at = parser->cursor;
    if (at[0] == '0' && at[1] == 'x' && char_is_hex_digit(at[2]))
        return parse_digits(parser, at + 2, 16, most, number);
    return parse_decimal(parser, most, number);
}

bool parse_integer(struct parser *parser, int64_t *integer)
{
    if (!at_integer(parser))
        return report_expected(parser, "an integer", false);
    bool negative = accept_char(parser, '-');
    uint64_t magnitude = 0;
    if (!parse_unsigned(parser, (uint64_t)INT64_MAX + negative, &magnitude))
        return false;
    *integer = (int64_t)(negative ? 0 - magnitude : magnitude);
    return true;
}

bool parser_enter(struct parser *parser)
{
    if (parser->depth >= LIMIT_NESTING)
        return parse_error(parser, parser->cursor, E_LIMIT, "this is nested more than %d deep",
                           LIMIT_NESTING);
    parser->depth++;
    return true;
}

void parser_leave(struct parser *parser)
{
    parser->depth--;
}

bool scratch_double(struct parser *parser, void *items, uint32_t *capacity, size_t item_size)
{
    size_t grown = 2 * (size_t)*capacity;
    void *old, *block = arena_allocate(&parser->scratch,
                                       grown > UINT32_MAX ? SIZE_MAX : grown * item_size);
    if (!block)
        return false;
    memcpy(&old, items, sizeof old);
    memcpy(block, old, *capacity * item_size);
    memcpy(items, &block, sizeof block);
    *capacity = (uint32_t)grown;
    return true;
}
