/* format.c - reading an assembly format into steps. */
#include "define/format_compiler.h"
#include "define/registry.h"
#include "text/scanner.h"

enum { MOST_STEPS = 4096, DEEPEST_GROUP = 16 };

static const char *const role_words[ROLE_COUNT] = {"operands", "results", NULL, "regions",
                                                   "successors"};

/* Tokens */

static const char *here(const struct format_compiler *compiler)
{
    return compiler->parser.cursor;
}

static bool expected(struct format_compiler *compiler, const char *what)
{
    return FORMAT_ERROR(compiler, here(compiler), "expected %s in the format", what);
}

static bool expect(struct format_compiler *compiler, char character)
{
    return accept_char(&compiler->parser, character) ||
           expected(compiler, (const char[]){'\'', character, '\'', '\0'});
}

static struct span word_at(const char *start)
{
    const char *end = start;
    while (char_starts_identifier(*end) || char_is_digit(*end) || *end == '-')
        end++;
    return span_between(start, end);
}

static struct span take_word(struct format_compiler *compiler)
{
    struct span word = word_at(here(compiler));
    if (word.length)
        parser_advance(&compiler->parser, word.start + word.length);
    return word;
}

static bool accept_word(struct format_compiler *compiler, const char *word)
{
    return span_is(word_at(here(compiler)), word) && take_word(compiler).length;
}

/* What stands between two of `quote`, the first of which is at the cursor. */
static bool read_quoted(struct format_compiler *compiler, struct span quote, struct span *text)
{
    const char *start = here(compiler) + quote.length;
    for (const char *at = start; at + quote.length <= compiler->parser.end; at++) {
        if (memcmp(at, quote.start, quote.length) == 0) {
            *text = span_between(start, at);
            parser_advance(&compiler->parser, at + quote.length);
            return true;
        }
    }
    return FORMAT_ERROR(compiler, here(compiler), "this has no closing %.*s",
                        SPAN_ARGUMENTS(quote));
}

/* variable ::= `$` name */
static const struct member *read_variable(struct format_compiler *compiler)
{
    const char *at = here(compiler);
    if (*at != '$') {
        expected(compiler, "a variable such as '$name'");
        return NULL;
    }
    struct span name = word_at(at + 1);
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

static bool is_op(const struct format_compiler *compiler)
{
    return compiler->definition->subject == SUBJECT_OP;
}

static uint16_t next_step(const struct format_compiler *compiler)
{
    return (uint16_t)compiler->steps.count;
}

static uint16_t index_of(const struct format_compiler *compiler, const struct member *member)
{
    return (uint16_t)(member - compiler->definition->members);
}

bool format_add_step(struct format_compiler *compiler, struct step step)
{
    if (compiler->steps.count >= MOST_STEPS)
        return FORMAT_ERROR(compiler, here(compiler), "the format has more than %d elements",
                            MOST_STEPS);
    return SCRATCH_PUSH(&compiler->parser, &compiler->steps, step);
}

/* Ends the step at `holder` after the latest one. */
static bool close_step(struct format_compiler *compiler, uint16_t holder)
{
    compiler->steps.items[holder].end = next_step(compiler);
    return true;
}

static void suppress_space(struct format_compiler *compiler)
{
    compiler->wants_space = false;
    compiler->after_punctuation = true;
}

/* Adds a step that writes something other than a literal. */
static bool add_spaced(struct format_compiler *compiler, struct step step)
{
    step.spaced = compiler->wants_space || !compiler->after_punctuation;
    compiler->wants_space = true;
    compiler->after_punctuation = false;
    return format_add_step(compiler, step);
}

static bool add_literal(struct format_compiler *compiler, struct span text)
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

static bool is_token(struct span text)
{
    if (char_starts_identifier(*text.start))
        return identifier_end(text.start) == text.start + text.length;
    if (text.length == 1)
        return *text.start && strchr(":,=<>(){}[]?+-*|/", *text.start);
    return span_is(text, "->") || span_is(text, "...");
}

/* literal ::= backquote (keyword | punctuation | ` ` | `\n`)? backquote */
static bool compile_literal(struct format_compiler *compiler)
{
    const char *at = here(compiler);
    struct span text;
    if (!read_quoted(compiler, span_of("`"), &text))
        return false;
    if (!text.length) {
        suppress_space(compiler);
        return true;
    }
    if (span_is(text, "\\n")) {
        compiler->wants_space &= is_op(compiler);
        return format_add_step(compiler, (struct step){.kind = STEP_NEWLINE});
    }
    if (span_is(text, " ")) {
        compiler->wants_space = false;
        compiler->after_punctuation &= !is_op(compiler);
        return format_add_step(compiler, (struct step){.kind = STEP_SPACE});
    }
    if (!is_token(text))
        return FORMAT_ERROR(compiler, at, "a literal is one keyword or one punctuation mark");
    return add_literal(compiler, text);
}

/* Bindings */

bool member_is_optional(const struct member *member)
{
    if (member->arity != ARITY_ONE || member->fallback || member->role == ROLE_REGION)
        return true;
    return member->role == ROLE_ATTRIBUTE &&
           constraint_storage(member->constraint)->kind == CONSTRAINT_UNIT;
}

static enum binding *binding_of(struct format_compiler *compiler, const struct member *member,
                                bool types)
{
    struct bindings *bindings = &compiler->members[index_of(compiler, member)];
    return types ? &bindings->types : &bindings->value;
}

/* Whether `$member`, or its type, can be written at all. */
static bool check_writable(struct format_compiler *compiler, const char *at,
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

static bool bind(struct format_compiler *compiler, const char *at, const struct member *member,
                 bool types)
{
    if (!check_writable(compiler, at, member, types))
        return false;
    enum binding *binding = binding_of(compiler, member, types);
    if (*binding != UNBOUND)
        return FORMAT_ERROR(compiler, at, "the format has %s'%s' twice",
                            types ? "the type of " : "", member->name->text);
    *binding = compiler->group_depth ? BOUND_IN_GROUP : BOUND;
    if (member->role == ROLE_ATTRIBUTE)
        compiler->format.bound |= UINT64_C(1) << member->position;
    return true;
}

/* A nested operand's parentheses give its lengths. */
static bool bind_value(struct format_compiler *compiler, const char *at,
                       const struct member *member)
{
    if (member->lengths)
        compiler->format.bound |= UINT64_C(1) << member->lengths->position;
    return bind(compiler, at, member, false);
}

static bool bind_role(struct format_compiler *compiler, const char *at, enum role role, bool types)
{
    const struct definition *definition = compiler->definition;
    for (uint32_t i = 0; i < definition->member_count; i++)
        if (definition->members[i].role == role &&
            !bind(compiler, at, &definition->members[i], types))
            return false;
    compiler->format.is_conditional |= role_has_segments(definition, role);
    return true;
}

static bool bind_once(struct format_compiler *compiler, struct span word, bool *bound)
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

/* Variables */

static struct step member_step(const struct format_compiler *compiler, enum step_kind kind,
                               const struct member *member, enum style style)
{
    return (struct step){
        .kind = (uint8_t)kind,
        .style = (uint8_t)style,
        .role = (uint8_t)member->role,
        .index = index_of(compiler, member),
        .member = member,
    };
}

static bool is_list(const struct member *member)
{
    if (member->role != ROLE_ATTRIBUTE)
        return false;
    enum constraint_kind kind = constraint_storage(member->constraint)->kind;
    return kind == CONSTRAINT_ARRAY || kind == CONSTRAINT_DENSE_ARRAY;
}

static bool add_attribute(struct format_compiler *compiler, const struct member *member,
                          enum style style, bool is_anchor)
{
    enum constraint_kind storage = constraint_storage(member->constraint)->kind;
    struct step step = member_step(compiler, STEP_ATTRIBUTE, member, style);
    const struct step *previous = NULL;
    if (compiler->steps.count)
        previous = &compiler->steps.items[compiler->steps.count - 1];
    if (storage == CONSTRAINT_UNIT && is_anchor && previous && previous->kind != STEP_GROUP) {
        step.kind = STEP_FLAG;
        return format_add_step(compiler, step);
    }
    bool may_be_absent = member_is_optional(member) &&
                         !(is_op(compiler) && member->arity == ARITY_ONE && member->fallback);
    step.is_optional = may_be_absent && !is_anchor;
    if (!add_spaced(compiler, step))
        return false;
    if (storage == CONSTRAINT_SHAPE)
        suppress_space(compiler);
    return true;
}

static bool check_style(struct format_compiler *compiler, const char *at,
                        const struct member *member, enum style style)
{
    if (style == STYLE_QUALIFIED && member->role != ROLE_ATTRIBUTE)
        return FORMAT_ERROR(compiler, at, "only an attribute or a type can be qualified");
    if (style > STYLE_QUALIFIED && !is_list(member))
        return FORMAT_ERROR(compiler, at, "'%s' is not an array", member->name->text);
    return true;
}

/* Whether a `^` marks the element that has been read up to its `closers` last parentheses. */
static bool before_anchor(const struct format_compiler *compiler, int closers)
{
    struct parser ahead = compiler->parser;
    while (closers--)
        accept_char(&ahead, ')');
    return at_char(&ahead, '^');
}

static bool compile_variable(struct format_compiler *compiler, enum style style)
{
    const char *at = here(compiler);
    const struct member *member = read_variable(compiler);
    if (!member || !bind_value(compiler, at, member) || !check_style(compiler, at, member, style))
        return false;
    if (member->role == ROLE_ATTRIBUTE)
        return add_attribute(compiler, member, style,
                             before_anchor(compiler, style != STYLE_PLAIN));
    enum step_kind kind = member->role == ROLE_REGION      ? STEP_REGIONS
                          : member->role == ROLE_SUCCESSOR ? STEP_SUCCESSORS
                          : member->arity == ARITY_ONE     ? STEP_OPERAND
                                                           : STEP_OPERANDS;
    return add_spaced(compiler, member_step(compiler, kind, member, style));
}

/* Types */

const struct definition *constraint_sole_type(const struct constraint *constraint)
{
    constraint = constraint_storage(constraint);
    while (constraint->kind == CONSTRAINT_OF)
        constraint = constraint_storage(constraint->first);
    bool is_defined =
        constraint->kind == CONSTRAINT_DEFINED ||
        (constraint->kind == CONSTRAINT_PATTERN && constraint->container == TYPE_DIALECT);
    return is_defined ? constraint->definition : NULL;
}

static bool accept_typed_role(struct format_compiler *compiler, enum role *role)
{
    for (*role = ROLE_OPERAND; *role <= ROLE_RESULT; ++*role)
        if (accept_word(compiler, role_words[*role]))
            return true;
    return false;
}

static bool all_operands_bound(const struct format_compiler *compiler)
{
    for (uint32_t i = 0; i < compiler->definition->member_count; i++)
        if (compiler->definition->members[i].role == ROLE_OPERAND && !compiler->members[i].value)
            return false;
    return true;
}

/* typed ::= variable | `operands` | `results` */
static bool read_typed(struct format_compiler *compiler, enum style style, struct step *step)
{
    const char *at = here(compiler);
    enum role role;
    if (accept_typed_role(compiler, &role)) {
        if (role == ROLE_OPERAND && compiler->definition->operand_segments &&
            !all_operands_bound(compiler))
            return FORMAT_ERROR(compiler, at,
                                "the types of several variadic operands must follow the operands");
        *step = (struct step){.kind = STEP_ALL_TYPES, .role = (uint8_t)role};
        return bind_role(compiler, at, role, true);
    }
    const struct member *member = read_variable(compiler);
    if (!member || !bind(compiler, at, member, true))
        return false;
    if (member->arity != ARITY_ONE || !constraint_sole_type(member->constraint))
        style = STYLE_QUALIFIED;
    *step =
        member_step(compiler, member->arity == ARITY_ONE ? STEP_TYPE : STEP_TYPES, member, style);
    return true;
}

/* type ::= `type` `(` typed `)` */
static bool compile_styled_type(struct format_compiler *compiler, enum style style)
{
    struct step step;
    return expect(compiler, '(') && read_typed(compiler, style, &step) && expect(compiler, ')') &&
           add_spaced(compiler, step);
}

static bool compile_type(struct format_compiler *compiler, struct span word)
{
    (void)word;
    return compile_styled_type(compiler, STYLE_PLAIN);
}

/* functional-type ::= `functional-type` `(` typed `,` typed `)` */
static bool compile_function_type(struct format_compiler *compiler, struct span word)
{
    (void)word;
    uint16_t holder = next_step(compiler);
    struct step inputs, results;
    return expect(compiler, '(') && read_typed(compiler, STYLE_QUALIFIED, &inputs) &&
           expect(compiler, ',') && read_typed(compiler, STYLE_QUALIFIED, &results) &&
           expect(compiler, ')') &&
           add_spaced(compiler, (struct step){.kind = STEP_FUNCTION_TYPE}) &&
           format_add_step(compiler, inputs) && format_add_step(compiler, results) &&
           close_step(compiler, holder);
}

/* Custom directives */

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
        if (!(types ? bind(compiler, at, member, true) : bind_value(compiler, at, member)))
            return false;
    } else if (!check_writable(compiler, at, member, types)) {
        return false;
    } else if (*binding_of(compiler, member, types) == UNBOUND) {
        return FORMAT_ERROR(compiler, at, "'ref' comes before the format has %s'%s'",
                            types ? "the type of " : "", member->name->text);
    }
    argument.index = index_of(compiler, member);
    return SCRATCH_PUSH(&compiler->parser, arguments, argument);
}

/* One argument for a variable, or one for each member of `role` unless that is ROLE_COUNT. */
static bool read_member_arguments(struct format_compiler *compiler,
                                  struct call_arguments *arguments, const char *at, enum role role,
                                  struct call_argument argument)
{
    if (role == ROLE_COUNT) {
        argument.member = read_variable(compiler);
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
    if (!read_quoted(compiler, span_of(*here(compiler) == '`' ? "`" : "\\\""), &text))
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
    const char *at = here(compiler);
    struct call_argument argument = {.kind = CALL_MEMBER, .is_reference = is_reference};
    enum role role = ROLE_COUNT;
    if (!is_op(compiler)) {
        role = accept_word(compiler, "params") ? ROLE_ATTRIBUTE : role;
    } else if (accept_word(compiler, "attr-dict")) {
        argument.kind = CALL_DICTIONARY;
        return (is_reference || bind_once(compiler, word_at(at), &compiler->has_dictionary)) &&
               SCRATCH_PUSH(&compiler->parser, arguments, argument);
    } else if (accept_word(compiler, "type")) {
        argument.kind = CALL_TYPES;
        return expect(compiler, '(') &&
               read_member_arguments(compiler, arguments, at,
                                     accept_typed_role(compiler, &role) ? role : ROLE_COUNT,
                                     argument) &&
               expect(compiler, ')');
    } else if (accept_word(compiler, "operands")) {
        role = ROLE_OPERAND;
    }
    return read_member_arguments(compiler, arguments, at, role, argument);
}

/* argument ::= string | input | `ref` `(` input `)` */
static bool read_argument(struct format_compiler *compiler, struct call_arguments *arguments)
{
    const char *at = here(compiler);
    if (*at == '`' || (at[0] == '\\' && at[1] == '"'))
        return read_string_argument(compiler, arguments);
    if (!accept_word(compiler, "ref"))
        return read_input(compiler, arguments, false);
    return expect(compiler, '(') && read_input(compiler, arguments, true) && expect(compiler, ')');
}

static bool read_arguments(struct format_compiler *compiler, struct directive_call *call)
{
    struct call_arguments arguments = {0};
    if (!expect(compiler, '('))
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
    return call->arguments && expect(compiler, ')');
}

static bool takes_only_strings(const struct directive_call *call)
{
    for (uint32_t i = 0; i < call->count; i++)
        if (call->arguments[i].kind != CALL_STRING)
            return false;
    return true;
}

/* custom ::= `custom` `<` name `>` `(` (argument (`,` argument)*)? `)` */
static bool compile_custom(struct format_compiler *compiler, struct span word)
{
    inf_context *ctx = compiler->parser.context;
    if (!expect(compiler, '<'))
        return false;
    struct span name = take_word(compiler);
    const struct native *native = registry_native(ctx, compiler->definition->dialect, name);
    if (!native || !native->directive)
        return FORMAT_ERROR(compiler, name.start, "no C code provides the directive '%.*s'",
                            SPAN_ARGUMENTS(name));
    struct directive_call *call = ARENA_NEW(&ctx->arena, struct directive_call);
    if (!call || !expect(compiler, '>') || !read_arguments(compiler, call))
        return false;
    call->directive = native->directive;
    call->definition = compiler->definition;
    compiler->format.is_conditional = true;
    compiler->is_whole = is_op(compiler) && word.start == compiler->start &&
                         at_end(&compiler->parser) && takes_only_strings(call);
    if (compiler->is_whole)
        suppress_space(compiler);
    return format_check_call(compiler, call, name) &&
           add_spaced(compiler, (struct step){.kind = STEP_CUSTOM, .call = call});
}

/* Parameters */

/* A step for each parameter, in `style` where that applies to it. */
static bool add_all_parameters(struct format_compiler *compiler, const char *at, enum style style)
{
    for (uint32_t i = 0; i < compiler->definition->member_count; i++) {
        const struct member *member = &compiler->definition->members[i];
        bool applies = style == STYLE_QUALIFIED || is_list(member);
        if (!bind(compiler, at, member, false) ||
            !add_attribute(compiler, member, applies ? style : STYLE_PLAIN, false))
            return false;
    }
    return true;
}

static bool add_params(struct format_compiler *compiler, const char *at, enum style style)
{
    uint16_t holder = next_step(compiler);
    return add_spaced(compiler, (struct step){.kind = STEP_PARAMS}) &&
           add_all_parameters(compiler, at, style) && close_step(compiler, holder);
}

static bool compile_params(struct format_compiler *compiler, struct span word)
{
    return add_params(compiler, word.start, STYLE_PLAIN);
}

static enum style style_named(struct span word)
{
    return span_is(word, "qualified")   ? STYLE_QUALIFIED
           : span_is(word, "bracketed") ? STYLE_BRACKETED
           : span_is(word, "bare")      ? STYLE_BARE
                                        : STYLE_PLAIN;
}

static bool compile_custom_field(struct format_compiler *compiler, struct span word)
{
    if (!compile_custom(compiler, word))
        return false;
    const struct directive_call *call = compiler->steps.items[compiler->steps.count - 1].call;
    if (call->count && call->arguments->kind == CALL_MEMBER && !call->arguments->is_reference)
        return true;
    return FORMAT_ERROR(compiler, word.start,
                        "a directive in 'struct' takes its parameter as its first argument");
}

/* field ::= variable | `params` | style `(` (variable | `params`) `)` | custom */
static bool compile_field(struct format_compiler *compiler)
{
    struct span word = word_at(here(compiler));
    if (accept_word(compiler, "custom"))
        return compile_custom_field(compiler, word);
    enum style style = style_named(word);
    if (style != STYLE_PLAIN && !(take_word(compiler).length && expect(compiler, '(')))
        return false;
    bool compiled = accept_word(compiler, "params")
                        ? add_all_parameters(compiler, word.start, style)
                        : compile_variable(compiler, style);
    return compiled && (style == STYLE_PLAIN || expect(compiler, ')'));
}

/* struct ::= `struct` `(` field (`,` field)* `)` */
static bool compile_struct(struct format_compiler *compiler, struct span word)
{
    (void)word;
    uint16_t holder = next_step(compiler);
    if (!expect(compiler, '(') || !add_spaced(compiler, (struct step){.kind = STEP_STRUCT}))
        return false;
    do {
        if (!compile_field(compiler))
            return false;
    } while (accept_char(&compiler->parser, ','));
    return expect(compiler, ')') && close_step(compiler, holder);
}

/* styled ::= (`qualified` | `bracketed` | `bare`) `(` (variable | type | `params`) `)` */
static bool compile_styled(struct format_compiler *compiler, struct span word)
{
    enum style style = style_named(word);
    if (!expect(compiler, '('))
        return false;
    bool compiled;
    if (is_op(compiler) && style == STYLE_QUALIFIED && accept_word(compiler, "type"))
        compiled = compile_styled_type(compiler, style);
    else if (!is_op(compiler) && accept_word(compiler, "params"))
        compiled = add_params(compiler, word.start, style);
    else
        compiled = compile_variable(compiler, style);
    return compiled && expect(compiler, ')');
}

/* Groups */

static bool compile_element(struct format_compiler *compiler);

static bool may_be_absent(const struct format_compiler *compiler, const struct step *step)
{
    if (step->kind >= STEP_OPERAND && step->kind <= STEP_SUCCESSORS)
        return member_is_optional(step->member);
    if (step->kind == STEP_ALL || step->kind == STEP_ALL_TYPES)
        return compiler->definition->variadic_counts[step->role] || step->role == ROLE_REGION;
    if (step->kind != STEP_CUSTOM)
        return false;
    for (uint32_t i = 0; i < step->call->count; i++) {
        const struct call_argument *argument = &step->call->arguments[i];
        if (argument->member && !argument->is_reference && member_is_optional(argument->member))
            return true;
    }
    return false;
}

/* Makes the steps from `first` on the anchor of a group or clause. */
static bool set_anchor(struct format_compiler *compiler, uint16_t group, uint16_t first)
{
    bool can_vary = false;
    for (uint32_t i = first; i < compiler->steps.count; i++)
        can_vary |= may_be_absent(compiler, &compiler->steps.items[i]);
    compiler->steps.items[group].anchor = first;
    compiler->steps.items[group].anchor_end = next_step(compiler);
    return can_vary;
}

/* branch ::= `(` (element `^`?)* `)` */
static bool compile_branch(struct format_compiler *compiler, uint16_t group, bool is_second)
{
    if (!expect(compiler, '('))
        return false;
    while (!accept_char(&compiler->parser, ')')) {
        const char *at = here(compiler);
        uint16_t first = next_step(compiler);
        if (at_end(&compiler->parser))
            return expected(compiler, "')'");
        if (!compile_element(compiler))
            return false;
        if (!accept_char(&compiler->parser, '^'))
            continue;
        if (compiler->steps.items[group].anchor)
            return FORMAT_ERROR(compiler, at, "the group has an anchor already");
        if (!set_anchor(compiler, group, first))
            return FORMAT_ERROR(compiler, at,
                                "an anchor must be optional or variadic, or have a default");
        compiler->steps.items[group].is_inverted = is_second;
    }
    return true;
}

static bool find_opener(struct format_compiler *compiler, const char *at, uint16_t group)
{
    const struct step *steps = compiler->steps.items;
    uint16_t opener = group + 1;
    while (opener < next_step(compiler) &&
           (steps[opener].kind == STEP_SPACE || steps[opener].kind == STEP_NEWLINE))
        opener++;
    enum step_kind kind = opener < next_step(compiler) ? steps[opener].kind : STEP_GROUP;
    if (kind == STEP_GROUP || kind == STEP_OILIST || kind == STEP_FLAG)
        return FORMAT_ERROR(compiler, at, "a group must start with something that is written");
    compiler->steps.items[group].opener = opener;
    return true;
}

static bool enter_group(struct format_compiler *compiler, enum step_kind kind)
{
    if (++compiler->group_depth > DEEPEST_GROUP)
        return FORMAT_ERROR(compiler, here(compiler), "groups are nested more than %d deep",
                            DEEPEST_GROUP);
    compiler->format.is_conditional = true;
    return format_add_step(compiler, (struct step){.kind = (uint8_t)kind});
}

/* group ::= branch (`:` branch)? `?` */
static bool compile_group(struct format_compiler *compiler)
{
    const char *at = here(compiler);
    uint16_t group = next_step(compiler);
    if (!enter_group(compiler, STEP_GROUP) || !compile_branch(compiler, group, false) ||
        !find_opener(compiler, at, group))
        return false;
    close_step(compiler, group);
    if (accept_char(&compiler->parser, ':')) {
        uint16_t second = next_step(compiler);
        if (!format_add_step(compiler, (struct step){.kind = STEP_ELSE}))
            return false;
        close_step(compiler, group);
        if (!compile_branch(compiler, group, true))
            return false;
        close_step(compiler, second);
    }
    compiler->group_depth--;
    if (!expect(compiler, '?'))
        return false;
    return compiler->steps.items[group].anchor ||
           FORMAT_ERROR(compiler, at, "the group has no anchor; mark one element with '^'");
}

/* A clause's keyword stands for a unit attribute that is all it holds, and any other attribute that
 * is alone in it has to follow. */
static void require_sole_attribute(struct format_compiler *compiler, uint16_t clause)
{
    struct step *sole = NULL;
    for (uint32_t i = clause + 1U; i < compiler->steps.count; i++) {
        struct step *step = &compiler->steps.items[i];
        if (step->kind > STEP_NEWLINE && sole)
            return;
        sole = step->kind > STEP_NEWLINE ? step : sole;
    }
    if (!sole || sole->kind != STEP_ATTRIBUTE)
        return;
    sole->is_optional = false;
    if (constraint_storage(sole->member->constraint)->kind == CONSTRAINT_UNIT) {
        sole->kind = STEP_FLAG;
        sole->spaced = false;
    }
}

/* clause ::= literal element* */
static bool compile_clause(struct format_compiler *compiler)
{
    struct parser *parser = &compiler->parser;
    const char *at = here(compiler);
    uint16_t clause = next_step(compiler), first = clause + 1;
    if (!enter_group(compiler, STEP_CLAUSE))
        return false;
    while (!at_end(parser) && !at_char(parser, '|') && !at_char(parser, ')'))
        if (!compile_element(compiler))
            return false;
    compiler->group_depth--;
    if (next_step(compiler) == first || compiler->steps.items[first].kind > STEP_WORD)
        return FORMAT_ERROR(compiler, at, "a clause of 'oilist' must start with a literal");
    if (!set_anchor(compiler, clause, first))
        return FORMAT_ERROR(compiler, at, "a clause of 'oilist' must hold something optional");
    require_sole_attribute(compiler, clause);
    return close_step(compiler, clause);
}

/* oilist ::= `oilist` `(` clause (`|` clause)* `)` */
static bool compile_oilist(struct format_compiler *compiler, struct span word)
{
    uint16_t holder = next_step(compiler);
    if (!expect(compiler, '(') || !format_add_step(compiler, (struct step){.kind = STEP_OILIST}))
        return false;
    int count = 0;
    do {
        if (++count > FORMAT_SET_SIZE)
            return FORMAT_ERROR(compiler, word.start, "'oilist' has more than %d clauses",
                                FORMAT_SET_SIZE);
        if (!compile_clause(compiler))
            return false;
    } while (accept_char(&compiler->parser, '|'));
    return expect(compiler, ')') && close_step(compiler, holder);
}

/* Elements */

/* A dictionary writes its own space, if it writes anything. */
static bool compile_dictionary(struct format_compiler *compiler, struct span word)
{
    enum step_kind kind = span_is(word, "prop-dict")   ? STEP_PROPERTIES
                          : span_is(word, "attr-dict") ? STEP_DICTIONARY
                                                       : STEP_KEYWORD_DICTIONARY;
    compiler->after_punctuation = false;
    return bind_once(compiler, word,
                     kind == STEP_PROPERTIES ? &compiler->has_properties
                                             : &compiler->has_dictionary) &&
           format_add_step(compiler, (struct step){.kind = (uint8_t)kind});
}

static bool compile_all(struct format_compiler *compiler, struct span word)
{
    enum role role = ROLE_OPERAND;
    while (!role_words[role] || !span_is(word, role_words[role]))
        role++;
    if (role == ROLE_RESULT)
        return FORMAT_ERROR(compiler, word.start, "only 'type(results)' can be written");
    return bind_role(compiler, word.start, role, false) &&
           add_spaced(compiler, (struct step){.kind = STEP_ALL, .role = (uint8_t)role});
}

static bool reject_reference(struct format_compiler *compiler, struct span word)
{
    return FORMAT_ERROR(compiler, word.start, "'ref' is only for an argument of 'custom'");
}

static const struct {
    const char *word;
    bool (*compile)(struct format_compiler *compiler, struct span word);
    bool in_ops, in_kinds;
} directives[] = {
    {"attr-dict", compile_dictionary, true, false},
    {"attr-dict-with-keyword", compile_dictionary, true, false},
    {"prop-dict", compile_dictionary, true, false},
    {"type", compile_type, true, false},
    {"functional-type", compile_function_type, true, false},
    {"operands", compile_all, true, false},
    {"results", compile_all, true, false},
    {"regions", compile_all, true, false},
    {"successors", compile_all, true, false},
    {"oilist", compile_oilist, true, false},
    {"custom", compile_custom, true, true},
    {"ref", reject_reference, true, true},
    {"qualified", compile_styled, true, true},
    {"bracketed", compile_styled, true, true},
    {"bare", compile_styled, true, true},
    {"params", compile_params, false, true},
    {"struct", compile_struct, false, true},
};

static bool compile_directive(struct format_compiler *compiler, struct span word)
{
    for (size_t i = 0; i < COUNT_OF(directives); i++) {
        if (!span_is(word, directives[i].word))
            continue;
        if (is_op(compiler) ? directives[i].in_ops : directives[i].in_kinds)
            return directives[i].compile(compiler, word);
        return FORMAT_ERROR(compiler, word.start, "'%s' is only for the format of %s",
                            directives[i].word, is_op(compiler) ? "a type or attribute" : "an op");
    }
    struct suggestion suggestion = {.word = word};
    for (size_t i = 0; i < COUNT_OF(directives); i++)
        suggestion_consider(&suggestion, span_of(directives[i].word));
    FORMAT_ERROR(compiler, word.start, "there is no directive '%.*s'", SPAN_ARGUMENTS(word));
    report_suggestion(&compiler->parser.context->diagnostics, &suggestion);
    return false;
}

/* element ::= literal | variable | group | directive */
static bool compile_element(struct format_compiler *compiler)
{
    switch (*here(compiler)) {
    case '`':
        return compile_literal(compiler);
    case '$':
        return compile_variable(compiler, STYLE_PLAIN);
    case '(':
        return compile_group(compiler);
    case '^':
        return FORMAT_ERROR(compiler, here(compiler), "an anchor belongs in an optional group");
    default:
        if (!char_starts_identifier(*here(compiler)))
            return expected(compiler, "a literal, a variable, a directive or a group");
        return compile_directive(compiler, take_word(compiler));
    }
}

static bool start(struct format_compiler *compiler, const struct definition *definition)
{
    compiler->definition = definition;
    compiler->start = here(compiler);
    compiler->wants_space = true;
    for (enum role role = 0; role < ROLE_COUNT; role++)
        if (definition->role_counts[role] > FORMAT_SET_SIZE)
            return FORMAT_ERROR(compiler, compiler->start,
                                "a format cannot have more than %d members of one kind",
                                FORMAT_SET_SIZE);
    compiler->members =
        ARENA_ARRAY(&compiler->parser.scratch, struct bindings, definition->member_count);
    return compiler->members;
}

const struct format *format_compile(inf_context *ctx, const struct definition *definition,
                                    struct source *source, struct span text)
{
    struct format_compiler compiler = {0};
    uint32_t begin = (uint32_t)(text.start - source->text);
    parser_start(&compiler.parser, ctx, source, begin, begin + (uint32_t)text.length);
    bool compiled = start(&compiler, definition);
    while (compiled && !at_end(&compiler.parser))
        compiled = compile_element(&compiler);
    const struct format *format = compiled ? format_finish(&compiler) : NULL;
    parser_release(&compiler.parser);
    return format;
}

const struct format *format_default(inf_context *ctx, const struct definition *definition)
{
    struct format_compiler compiler = {0};
    struct place place = definition->source;
    parser_start(&compiler.parser, ctx, place.source, place.offset, place.offset + 1);
    bool compiled = start(&compiler, definition) && add_literal(&compiler, span_of("<")) &&
                    add_params(&compiler, compiler.start, STYLE_PLAIN) &&
                    add_literal(&compiler, span_of(">"));
    const struct format *format = compiled ? format_finish(&compiler) : NULL;
    parser_release(&compiler.parser);
    return format;
}
