/* reader.c - the tokens of the definition language, and the errors about them. */
#include "definitions/reader.h"

#include "base/limits.h"

bool reader_open(struct definition_reader *reader, inf_context *ctx,
                 const struct declaration *declaration)
{
    struct definition_reader *outer = ctx->registry->reader;
    *reader =
        (struct definition_reader){.context = ctx, .scope = declaration->scope, .outer = outer};
    ctx->registry->reader = reader;
    parser_start(&reader->parser, ctx, declaration->source, declaration->body, declaration->end);
    reader->parser.previous_end = declaration->source->text + declaration->body;
    /* One declaration is read from within another, so they share the bound on recursion. */
    reader->parser.depth = outer ? outer->parser.depth : 0;
    return parser_enter(&reader->parser);
}

void reader_close(struct definition_reader *reader)
{
    reader->context->registry->reader = reader->outer;
    parser_release(&reader->parser);
}

void reader_seek(struct definition_reader *reader, const char *at)
{
    reader->parser.cursor = reader->parser.previous_end = at;
    parser_skip_trivia(&reader->parser);
}

void *fault(struct definition_reader *reader, const char *at, const char *format, ...)
{
    /* A name that was not found for want of memory is no fault of the file. */
    if (reader->context->heap.exhausted)
        return NULL;
    va_list arguments;
    va_start(arguments, format);
    report_list(&reader->context->diagnostics, INF_ERROR, parser_place(&reader->parser, at),
                E_DEFINITION, format, arguments);
    va_end(arguments);
    return NULL;
}

static void *expected_between(struct definition_reader *reader, const char *quote, const char *what)
{
    const char *at = cursor(reader);
    if (at_end(&reader->parser))
        return fault(reader, reader->parser.previous_end,
                     "expected %s%s%s, found the end of the declaration", quote, what, quote);
    struct span found = path_at(reader, at);
    if (!found.length)
        found.length = 1;
    return fault(reader, at, "expected %s%s%s, found '%.*s'", quote, what, quote,
                 SPAN_ARGUMENTS(found));
}

void *expected(struct definition_reader *reader, const char *what)
{
    return expected_between(reader, "", what);
}

void *unknown(struct definition_reader *reader, const char *what, struct suggestion *suggestion,
              uint32_t kinds)
{
    if (kinds)
        scope_suggest(reader->context, reader->scope, kinds, suggestion);
    fault(reader, suggestion->word.start, "there is no %s '%.*s'", what,
          SPAN_ARGUMENTS(suggestion->word));
    if (!reader->context->heap.exhausted)
        report_suggestion(&reader->context->diagnostics, suggestion);
    return NULL;
}

struct span word_at(const struct definition_reader *reader, const char *start)
{
    const char *end = start;
    if (start < reader->parser.end && char_starts_identifier(*start))
        while (continues_word(*end))
            end++;
    return span_between(start, end);
}

struct span path_at(const struct definition_reader *reader, const char *start)
{
    const char *end = start + word_at(reader, start).length;
    if (end > start)
        while (continues_word(*end) || (*end == '.' && continues_word(end[1])))
            end++;
    return span_between(start, end);
}

void take_span(struct definition_reader *reader, struct span span)
{
    parser_advance(&reader->parser, span.start + span.length);
}

static bool need_span(struct definition_reader *reader, const char *what, struct span span)
{
    if (!span.length)
        return expected(reader, what);
    take_span(reader, span);
    return true;
}

bool need_word(struct definition_reader *reader, const char *what, struct span *word)
{
    *word = word_at(reader, cursor(reader));
    return need_span(reader, what, *word);
}

bool need_path(struct definition_reader *reader, const char *what, struct span *path)
{
    *path = path_at(reader, cursor(reader));
    return need_span(reader, what, *path);
}

bool need_target_name(struct definition_reader *reader, struct span *name)
{
    *name = word_at(reader, cursor(reader));
    while (name->length && (char_continues_identifier(name->start[name->length]) ||
                            name->start[name->length] == '-'))
        name->length++;
    return need_span(reader, "the name of a target", *name);
}

void *expected_token(struct definition_reader *reader, const char *token)
{
    return expected_between(reader, "'", token);
}

bool need_end(struct definition_reader *reader)
{
    return at_end(&reader->parser) || expected(reader, "the end of the declaration");
}

bool need_separator(struct definition_reader *reader, const char *closer)
{
    if (take_token(reader, ",") || at_token(reader, closer))
        return true;
    char choices[] = "',' or '?'";
    *strchr(choices, '?') = *closer;
    return expected(reader, choices);
}

/* The quote that matches the one at `opening`, or the end of the declaration. */
static const char *closing_quote(const struct definition_reader *reader, const char *opening)
{
    const char *at = opening + 1, *end = reader->parser.end;
    while (at < end && *at != *opening)
        at += *at == '\\' ? 2 : 1;
    return at < end ? at : end;
}

bool read_raw_string(struct definition_reader *reader, struct span *text)
{
    if (!at_token(reader, "\""))
        return expected(reader, "a string");
    const char *closing = closing_quote(reader, cursor(reader));
    if (closing == reader->parser.end)
        return fault(reader, cursor(reader), "the string has no closing '\"'");
    *text = span_between(cursor(reader) + 1, closing);
    parser_advance(&reader->parser, closing + 1);
    return true;
}

const char *decode_character(struct definition_reader *reader, const char *at, struct writer *out)
{
    if (*at == '\n' || *at == '\r') {
        write_char(out, ' ');
        return at + strspn(at, " \t\r\n");
    }
    if (*at != '\\') {
        write_char(out, *at);
        return at + 1;
    }
    if (!at[1] || !strchr("\"\\nt", at[1]))
        return fault(reader, at, "expected '\"', '\\', 'n' or 't' after '\\'");
    write_char(out, (char)(at[1] == 'n' ? '\n' : at[1] == 't' ? '\t' : at[1]));
    return at + 2;
}

const struct name *read_plain_string(struct definition_reader *reader)
{
    struct span text = {0};
    if (!read_raw_string(reader, &text))
        return NULL;
    struct writer out = {.heap = &reader->context->heap};
    const char *at = text.start;
    while (at && at < text.start + text.length)
        at = decode_character(reader, at, &out);
    const struct name *name =
        at && !out.failed ? name_get(reader->context, (struct span){out.bytes, out.length}) : NULL;
    writer_release(&out);
    return name;
}

const char *scan_for(const struct definition_reader *reader, const char *word, const char *stops)
{
    const char *end = reader->parser.end;
    size_t depth = 0;
    for (const char *at = cursor(reader); at < end; at++) {
        struct span found = path_at(reader, at);
        if (found.length) {
            if (!depth && span_is(found, word))
                return at;
            at += found.length - 1;
        } else if (*at == '"' || *at == '`') {
            at = closing_quote(reader, at);
        } else if (at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\n");
        } else if (*at == '(' || *at == '[' || *at == '{') {
            depth++;
        } else if (*at == ')' || *at == ']' || *at == '}') {
            if (!depth--)
                return at;
        } else if (!depth && *at && strchr(stops, *at)) {
            return at;
        }
    }
    return end;
}

const struct name *read_op_name(struct definition_reader *reader)
{
    inf_context *ctx = reader->context;
    struct span name;
    if (!need_path(reader, "the name of an op", &name))
        return NULL;
    struct span dialect = dialect_prefix(name);
    if (dialect.length == name.length)
        return fault(reader, name.start, "the name of an op starts with its dialect and a dot");
    /* The test indexes the op's dialect, which a run that has no such op should not pay for. */
    if (reader->scope->is_checked && scope_named(ctx, dialect) &&
        !scope_resolve(ctx, NULL, DECLARATION_OP, name))
        return unknown(reader, "op", &(struct suggestion){.word = name}, KINDS(DECLARATION_OP));
    return name_get(ctx, name);
}

const inf_type *scalar_type(inf_context *ctx, struct span word)
{
    if (span_is(word, "index"))
        return type_index(ctx);
    inf_type scalar = {0};
    return describe_scalar(word, &scalar) && scalar.width <= LIMIT_INTEGER_WIDTH
               ? type_get(ctx, &scalar)
               : NULL;
}

/* literal ::= attribute | `` ` `` attribute `` ` `` */
const inf_attr *read_literal(struct definition_reader *reader, const inf_type *type)
{
    bool is_quoted = take_token(reader, "`");
    if (at_end(&reader->parser))
        return expected(reader, "an attribute");
    const inf_attr *attr = type && !is_quoted ? parse_attribute_of_type(&reader->parser, type)
                                              : parse_attribute(&reader->parser);
    return attr && (!is_quoted || need_token(reader, "`")) ? attr : NULL;
}
