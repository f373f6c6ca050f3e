/* format_compiler.c - the tokens of a format, its spacing, and the members that it binds. */
#include "definitions/format_compiler.h"

#include "type_syntax/scanner.h"

enum { MOST_STEPS = 4096 };

/* Tokens */

bool format_expected(struct format_compiler *compiler, const char *what)
{
    return FORMAT_ERROR(compiler, format_cursor(compiler), "expected %s in the format", what);
}

bool format_expect(struct format_compiler *compiler, char character)
{
    return accept_char(&compiler->parser, character) ||
           format_expected(compiler, (const char[]){'\'', character, '\'', '\0'});
}

struct span format_word_at(const char *start)
{
    const char *end = start;
    while (char_starts_identifier(*end) || char_is_digit(*end) || *end == '-')
        end++;
    return span_between(start, end);
}

struct span format_take_word(struct format_compiler *compiler)
{
    struct span word = format_word_at(format_cursor(compiler));
    if (word.length)
        parser_advance(&compiler->parser, word.start + word.length);
    return word;
}

bool format_accept_word(struct format_compiler *compiler, const char *word)
{
    return span_is(format_word_at(format_cursor(compiler)), word) &&
           format_take_word(compiler).length;
}

bool format_read_quoted(struct format_compiler *compiler, struct span quote, struct span *text)
{
    const char *start = format_cursor(compiler) + quote.length;
    for (const char *at = start; at + quote.length <= compiler->parser.end; at++) {
        if (memcmp(at, quote.start, quote.length) == 0) {
            *text = span_between(start, at);
            parser_advance(&compiler->parser, at + quote.length);
            return true;
        }
    }
    return FORMAT_ERROR(compiler, format_cursor(compiler), "this has no closing %.*s",
                        SPAN_ARGUMENTS(quote));
}

bool format_accept_typed_role(struct format_compiler *compiler, enum role *role)
{
    *role = format_accept_word(compiler, "operands") ? ROLE_OPERAND : ROLE_RESULT;
    return *role == ROLE_OPERAND || format_accept_word(compiler, "results");
}

/* variable ::= `$` name */
const struct member *format_read_variable(struct format_compiler *compiler)
{
    const char *at = format_cursor(compiler);
    if (*at != '$') {
        format_expected(compiler, "a variable such as '$name'");
        return NULL;
    }
    struct span name = format_word_at(at + 1);
    const struct definition *definition = compiler->definition;
    const struct member *member = definition_member(definition, name);
    if (member) {
        parser_advance(&compiler->parser, name.start + name.length);
        return member;
    }
    struct suggestion suggestion = {.word = name};
    for (uint32_t i = 0; i < definition->member_count; i++)
        suggestion_consider(&suggestion, name_span(definition->members[i].name));
    FORMAT_ERROR(compiler, at, "the definition has no member '%.*s'", SPAN_ARGUMENTS(name));
    report_suggestion(&compiler->parser.context->diagnostics, &suggestion);
    return NULL;
}

/* Steps and their spacing, which is that of ODS */

bool format_add_step(struct format_compiler *compiler, struct step step)
{
    if (compiler->steps.count >= MOST_STEPS)
        return FORMAT_ERROR(compiler, format_cursor(compiler),
                            "the format has more than %d elements", MOST_STEPS);
    return SCRATCH_PUSH(&compiler->parser, &compiler->steps, step);
}

void format_suppress_space(struct format_compiler *compiler)
{
    compiler->wants_space = false;
    compiler->after_punctuation = true;
}

bool format_add_spaced(struct format_compiler *compiler, struct step step)
{
    step.spaced = compiler->wants_space || !compiler->after_punctuation;
    compiler->wants_space = true;
    compiler->after_punctuation = false;
    return format_add_step(compiler, step);
}

bool format_add_literal(struct format_compiler *compiler, struct span text)
{
    char first = *text.start;
    bool is_short = text.length == 1;
    const char *tight = compiler->after_punctuation ? ">)}]," : "<>(){}[],";
    struct step step = {
        .kind = STEP_CHARACTER,
        .character = first,
        .spaced = compiler->wants_space && !(is_short && strchr(tight, first)),
    };
    compiler->wants_space = !(is_short && strchr("<({[", first));
    compiler->after_punctuation = !char_starts_identifier(first);
    if (!is_short || first == '-' || char_starts_identifier(first)) {
        step.kind = STEP_WORD;
        step.word = name_get(compiler->parser.context, text);
        if (!step.word)
            return false;
    }
    return format_add_step(compiler, step);
}

/* Bindings */

bool member_is_optional(const struct member *member)
{
    return member->arity != ARITY_ONE || member->fallback || member->role == ROLE_REGION;
}

enum coverage *format_binding_of(struct format_compiler *compiler, const struct member *member,
                                 bool types)
{
    struct member_coverage *bindings = &compiler->members[format_index_of(compiler, member)];
    return types ? &bindings->types : &bindings->value;
}

bool format_check_writable(struct format_compiler *compiler, const char *at,
                           const struct member *member, bool types)
{
    const char *name = member->name->text;
    if (types && member->role != ROLE_OPERAND && member->role != ROLE_RESULT)
        return FORMAT_ERROR(compiler, at, "'%s' is not an operand or result, so it has no type",
                            name);
    if (!types && member->role == ROLE_RESULT)
        return FORMAT_ERROR(compiler, at, "'%s' is a result, so only 'type($%s)' can be written",
                            name, name);
    return true;
}

bool format_bind(struct format_compiler *compiler, const char *at, const struct member *member,
                 bool types)
{
    if (!format_check_writable(compiler, at, member, types))
        return false;
    enum coverage *binding = format_binding_of(compiler, member, types);
    if (*binding != UNBOUND)
        return FORMAT_ERROR(compiler, at, "the format has %s'%s' twice",
                            types ? "the type of " : "", member->name->text);
    *binding = compiler->group_depth ? BOUND_IN_GROUP : BOUND;
    if (member->role == ROLE_ATTRIBUTE)
        compiler->format.bound |= UINT64_C(1) << member->position;
    return true;
}

bool format_bind_value(struct format_compiler *compiler, const char *at,
                       const struct member *member)
{
    if (member->lengths)
        compiler->format.bound |= UINT64_C(1) << member->lengths->position;
    return format_bind(compiler, at, member, false);
}

bool format_bind_once(struct format_compiler *compiler, struct span word, bool *bound)
{
    if (*bound)
        return FORMAT_ERROR(compiler, word.start, "the format has '%.*s' twice",
                            SPAN_ARGUMENTS(word));
    if (compiler->group_depth)
        return FORMAT_ERROR(compiler, word.start, "'%.*s' cannot be optional",
                            SPAN_ARGUMENTS(word));
    *bound = true;
    return true;
}
