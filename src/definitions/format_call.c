/* format_call.c - compiling the call of a directive that is written in C. */
#include "definitions/format_compiler.h"
#include "definitions/registry.h"

/* What a directive takes */

static bool is_integer_array(const struct member *member)
{
    const struct constraint *storage = constraint_storage(member->constraint);
    return storage->kind == CONSTRAINT_DENSE_ARRAY && storage->type->interfaces & TYPE_INTEGER_LIKE;
}

/* Whether an argument is what a word of struct directive's `takes` asks for. */
static bool argument_is(const struct directive_call *call, struct call_argument argument,
                        struct span word)
{
    const struct member *member = argument.member;
    if (argument.kind == CALL_STRING)
        return span_is(word, "string");
    if (argument.kind == CALL_DICTIONARY)
        return span_is(word, "attr-dict");
    if (argument.kind == CALL_TYPES)
        return span_is(word, "types") || (span_is(word, "type") && member->arity == ARITY_ONE);
    if (call->definition->subject != SUBJECT_OP)
        return span_is(word, "parameter");
    if (member->role == ROLE_OPERAND)
        return span_is(word, "operands") ||
               (span_is(word, "operand") && member->arity == ARITY_ONE);
    return span_is(word, role_noun(member->role)) ||
           (member->role == ROLE_ATTRIBUTE && span_is(word, "array") && is_integer_array(member));
}

static bool has_member(const struct directive_call *call, struct span kind, struct span name)
{
    const struct member *member = definition_member(call->definition, name);
    if (!member)
        return false;
    struct call_argument argument = {.kind = CALL_MEMBER, .member = member};
    return argument_is(call, argument, kind);
}

static bool remove_suffix(struct span *word, const char *suffix)
{
    size_t length = strlen(suffix);
    if (word->length < length || memcmp(word->start + word->length - length, suffix, length) != 0)
        return false;
    word->length -= length;
    return true;
}

/* Moves `next` past the arguments that a word stands for. */
static bool match_word(const struct directive_call *call, struct span word, uint32_t *next)
{
    const char *colon = memchr(word.start, ':', word.length);
    if (colon)
        return has_member(call, span_between(word.start, colon),
                          span_between(colon + 1, word.start + word.length));
    bool repeats = remove_suffix(&word, "..."), is_optional = remove_suffix(&word, "?");
    uint32_t first = *next;
    while (*next < call->count && (repeats || *next == first) &&
           argument_is(call, call->arguments[*next], word))
        ++*next;
    return repeats || is_optional || *next > first;
}

static bool check_call(struct format_compiler *compiler, const struct directive_call *call,
                       struct span name)
{
    const char *takes = *(const char *const *)(const void *)call->directive;
    if (!takes)
        return true;
    bool reaches_by_name = strchr(takes, ':');
    if (reaches_by_name && !compiler->format.is_whole && !call->definition->dialect->is_bundled)
        return FORMAT_ERROR(compiler, name.start, "the directive '%.*s' must be the whole format",
                            SPAN_ARGUMENTS(name));
    uint32_t next = 0;
    bool matches = true;
    for (const char *at = takes; *at && matches; at += strspn(at, " ")) {
        struct span word = {at, strcspn(at, " ")};
        matches = match_word(call, word, &next);
        at += word.length;
    }
    if (matches && next == call->count)
        return true;
    return FORMAT_ERROR(compiler, name.start, "the directive '%.*s' takes (%s)",
                        SPAN_ARGUMENTS(name), takes);
}

/* Reading */

struct call_arguments {
    struct call_argument *items;
    uint32_t count, capacity;
};

static bool add_member_argument(struct format_compiler *compiler, struct call_arguments *arguments,
                                const char *at, struct call_argument argument)
{
    const struct member *member = argument.member;
    bool types = argument.kind == CALL_TYPES;
    if (!argument.is_reference) {
        if (!(types ? format_bind(compiler, at, member, true)
                    : format_bind_value(compiler, at, member)))
            return false;
    } else if (!format_check_writable(compiler, at, member, types)) {
        return false;
    } else if (*format_binding_of(compiler, member, types) == UNBOUND) {
        return FORMAT_ERROR(compiler, at, "'ref' comes before the format has %s'%s'",
                            types ? "the type of " : "", member->name->text);
    }
    argument.index = format_index_of(compiler, member);
    return SCRATCH_PUSH(&compiler->parser, arguments, argument);
}

/* One argument for a variable, or one for each member of `role` unless that is ROLE_COUNT. */
static bool read_member_arguments(struct format_compiler *compiler,
                                  struct call_arguments *arguments, const char *at, enum role role,
                                  struct call_argument argument)
{
    if (role == ROLE_COUNT) {
        argument.member = format_read_variable(compiler);
        return argument.member && add_member_argument(compiler, arguments, at, argument);
    }
    for (uint32_t i = 0; i < compiler->definition->member_count; i++) {
        argument.member = &compiler->definition->members[i];
        if (argument.member->role == role &&
            !add_member_argument(compiler, arguments, at, argument))
            return false;
    }
    return true;
}

static bool read_string_argument(struct format_compiler *compiler, struct call_arguments *arguments)
{
    struct span text;
    if (!format_read_quoted(compiler, span_of(*format_cursor(compiler) == '`' ? "`" : "\\\""),
                            &text))
        return false;
    const struct name *kept = name_get(compiler->parser.context, text);
    return kept &&
           SCRATCH_PUSH(&compiler->parser, arguments,
                        (struct call_argument){.kind = CALL_STRING, .text = name_span(kept)});
}

/* input ::= variable | type | `operands` | `params` | `attr-dict` */
static bool read_input(struct format_compiler *compiler, struct call_arguments *arguments,
                       bool is_reference)
{
    const char *at = format_cursor(compiler);
    struct call_argument argument = {.kind = CALL_MEMBER, .is_reference = is_reference};
    enum role role = ROLE_COUNT;
    if (!format_is_for_op(compiler)) {
        role = format_accept_word(compiler, "params") ? ROLE_ATTRIBUTE : role;
    } else if (format_accept_word(compiler, "attr-dict")) {
        argument.kind = CALL_DICTIONARY;
        return (is_reference ||
                format_bind_once(compiler, format_word_at(at), &compiler->has_dictionary)) &&
               SCRATCH_PUSH(&compiler->parser, arguments, argument);
    } else if (format_accept_word(compiler, "type")) {
        argument.kind = CALL_TYPES;
        return format_expect(compiler, '(') &&
               read_member_arguments(compiler, arguments, at,
                                     format_accept_typed_role(compiler, &role) ? role : ROLE_COUNT,
                                     argument) &&
               format_expect(compiler, ')');
    } else if (format_accept_word(compiler, "operands")) {
        role = ROLE_OPERAND;
    }
    return read_member_arguments(compiler, arguments, at, role, argument);
}

/* argument ::= string | trait-parameter | input | `ref` `(` input `)` */
static bool read_argument(struct format_compiler *compiler, struct call_arguments *arguments)
{
    const char *at = format_cursor(compiler);
    if (*at == '`' || (at[0] == '\\' && at[1] == '"'))
        return read_string_argument(compiler, arguments);
    const inf_attr *string = dictionary_find(compiler->strings, format_word_at(at));
    if (string) {
        struct call_argument argument = {.kind = CALL_STRING, .text = name_span(string->name)};
        format_take_word(compiler);
        return SCRATCH_PUSH(&compiler->parser, arguments, argument);
    }
    if (!format_accept_word(compiler, "ref"))
        return read_input(compiler, arguments, false);
    return format_expect(compiler, '(') && read_input(compiler, arguments, true) &&
           format_expect(compiler, ')');
}

static bool read_arguments(struct format_compiler *compiler, struct directive_call *call)
{
    struct call_arguments arguments = {0};
    if (!format_expect(compiler, '('))
        return false;
    if (!at_char(&compiler->parser, ')')) {
        do {
            if (!read_argument(compiler, &arguments))
                return false;
        } while (accept_char(&compiler->parser, ','));
    }
    call->count = arguments.count;
    call->arguments = arena_copy(&compiler->parser.context->arena, arguments.items, arguments.count,
                                 sizeof *arguments.items);
    return call->arguments && format_expect(compiler, ')');
}

static bool takes_only_strings(const struct directive_call *call)
{
    for (uint32_t i = 0; i < call->count; i++)
        if (call->arguments[i].kind != CALL_STRING)
            return false;
    return true;
}

/* custom ::= `custom` `<` name `>` `(` (argument (`,` argument)*)? `)` */
bool format_compile_custom(struct format_compiler *compiler, struct span word)
{
    inf_context *ctx = compiler->parser.context;
    if (!format_expect(compiler, '<'))
        return false;
    struct span name = format_take_word(compiler);
    const struct builtin *builtin = registry_builtin(ctx, compiler->definition->dialect, name);
    if (!builtin || !builtin->directive)
        return FORMAT_ERROR(compiler, name.start, "no C code provides the directive '%.*s'",
                            SPAN_ARGUMENTS(name));
    struct directive_call *call = ARENA_NEW(&ctx->arena, struct directive_call);
    if (!call || !format_expect(compiler, '>') || !read_arguments(compiler, call))
        return false;
    call->directive = builtin->directive;
    call->definition = compiler->definition;
    compiler->format.is_conditional = true;
    compiler->format.is_whole = format_is_for_op(compiler) && word.start == compiler->start &&
                                at_end(&compiler->parser) && takes_only_strings(call);
    if (compiler->format.is_whole)
        format_suppress_space(compiler);
    return check_call(compiler, call, name) &&
           format_add_spaced(compiler, (struct step){.kind = STEP_CUSTOM, .call = call});
}
