/* format.c - reading an assembly format into steps. */
#include "definitions/format_compiler.h"
#include "type_syntax/scanner.h"

enum { DEEPEST_GROUP = 16 };

static uint16_t next_step(const struct format_compiler *compiler)
{
    return (uint16_t)compiler->steps.count;
}

/* Ends the step at `holder` after the latest one. */
static bool close_step(struct format_compiler *compiler, uint16_t holder)
{
    compiler->steps.items[holder].end = next_step(compiler);
    return true;
}

/* Literals */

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
    const char *at = format_cursor(compiler);
    struct span text;
    if (!format_read_quoted(compiler, span_of("`"), &text))
        return false;
    if (!text.length) {
        format_suppress_space(compiler);
        return true;
    }
    if (span_is(text, "\\n")) {
        compiler->wants_space &= format_is_for_op(compiler);
        return format_add_step(compiler, (struct step){.kind = STEP_NEWLINE});
    }
    if (span_is(text, " ")) {
        compiler->wants_space = false;
        compiler->after_punctuation &= !format_is_for_op(compiler);
        return format_add_step(compiler, (struct step){.kind = STEP_SPACE});
    }
    if (!is_token(text))
        return FORMAT_ERROR(compiler, at, "a literal is one keyword or one punctuation mark");
    return format_add_literal(compiler, text);
}

/* Variables */

static struct step member_step(const struct format_compiler *compiler, enum step_kind kind,
                               const struct member *member, enum style style)
{
    return (struct step){
        .kind = (uint8_t)kind,
        .style = (uint8_t)style,
        .role = (uint8_t)member->role,
        .index = format_index_of(compiler, member),
        .member = member,
    };
}

static bool bind_role(struct format_compiler *compiler, const char *at, enum role role, bool types)
{
    const struct definition *definition = compiler->definition;
    for (uint32_t i = 0; i < definition->member_count; i++)
        if (definition->members[i].role == role &&
            !format_bind(compiler, at, &definition->members[i], types))
            return false;
    compiler->format.is_conditional |= role_has_segments(definition, role);
    return true;
}

static bool is_list(const struct member *member)
{
    if (member->role != ROLE_ATTRIBUTE)
        return false;
    enum constraint_kind kind = constraint_storage(member->constraint)->kind;
    return kind == CONSTRAINT_ARRAY || kind == CONSTRAINT_DENSE_ARRAY;
}

static bool is_shape(const struct member *attribute)
{
    return constraint_storage(attribute->constraint)->kind == CONSTRAINT_SHAPE;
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
    bool may_be_absent =
        member_is_optional(member) &&
        !(format_is_for_op(compiler) && member->arity == ARITY_ONE && member->fallback);
    step.is_optional = may_be_absent && !is_anchor;
    compiler->format.is_conditional |=
        storage == CONSTRAINT_STRING || storage == CONSTRAINT_SYMBOL_NAME;
    if (!format_add_spaced(compiler, step))
        return false;
    if (storage == CONSTRAINT_SHAPE)
        format_suppress_space(compiler);
    return true;
}

static bool check_style(struct format_compiler *compiler, const char *at,
                        const struct member *member, enum style style)
{
    if (style == STYLE_QUALIFIED && member->role != ROLE_ATTRIBUTE)
        return FORMAT_ERROR(compiler, at, "only an attribute or a type can be qualified");
    if (style == STYLE_QUALIFIED && is_shape(member))
        return FORMAT_ERROR(compiler, at, "a shape has only one form, so it cannot be qualified");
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

/* The parser would take the brace of a region for that of a dictionary before it. */
static bool check_brace(struct format_compiler *compiler, const char *at, enum role role)
{
    uint32_t count = compiler->steps.count;
    if (role != ROLE_REGION || !count || compiler->steps.items[count - 1].kind != STEP_DICTIONARY)
        return true;
    return FORMAT_ERROR(compiler, at,
                        "a region cannot follow 'attr-dict'; use 'attr-dict-with-keyword'");
}

static bool compile_variable(struct format_compiler *compiler, enum style style)
{
    const char *at = format_cursor(compiler);
    const struct member *member = format_read_variable(compiler);
    if (!member || !format_bind_value(compiler, at, member) ||
        !check_style(compiler, at, member, style) || !check_brace(compiler, at, member->role))
        return false;
    if (member->role == ROLE_ATTRIBUTE)
        return add_attribute(compiler, member, style,
                             before_anchor(compiler, style != STYLE_PLAIN));
    enum step_kind kind = member->role == ROLE_REGION      ? STEP_REGIONS
                          : member->role == ROLE_SUCCESSOR ? STEP_SUCCESSORS
                          : member->arity == ARITY_ONE     ? STEP_OPERAND
                                                           : STEP_OPERANDS;
    return format_add_spaced(compiler, member_step(compiler, kind, member, style));
}

/* Types */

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
    const char *at = format_cursor(compiler);
    enum role role;
    if (format_accept_typed_role(compiler, &role)) {
        if (role == ROLE_OPERAND && compiler->definition->operand_segments &&
            !all_operands_bound(compiler))
            return FORMAT_ERROR(compiler, at,
                                "the types of several variadic operands must follow the operands");
        *step = (struct step){.kind = STEP_ALL_TYPES, .role = (uint8_t)role};
        return bind_role(compiler, at, role, true);
    }
    const struct member *member = format_read_variable(compiler);
    if (!member || !format_bind(compiler, at, member, true))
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
    if (!format_expect(compiler, '(') || !read_typed(compiler, style, &step))
        return false;
    step.needs_items = step.kind == STEP_TYPES && step.member->arity == ARITY_VARIADIC &&
                       compiler->definition->dialect->is_bundled;
    compiler->format.is_conditional |= step.needs_items;
    return format_expect(compiler, ')') && format_add_spaced(compiler, step);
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
    return format_expect(compiler, '(') && read_typed(compiler, STYLE_QUALIFIED, &inputs) &&
           format_expect(compiler, ',') && read_typed(compiler, STYLE_QUALIFIED, &results) &&
           format_expect(compiler, ')') &&
           format_add_spaced(compiler, (struct step){.kind = STEP_FUNCTION_TYPE}) &&
           format_add_step(compiler, inputs) && format_add_step(compiler, results) &&
           close_step(compiler, holder);
}

/* Parameters */

/* A step for each parameter, in `style` where that applies to it. */
static bool add_all_parameters(struct format_compiler *compiler, const char *at, enum style style)
{
    if (!compiler->definition->member_count)
        return FORMAT_ERROR(compiler, at, "there are no parameters for 'params' to stand for");
    for (uint32_t i = 0; i < compiler->definition->member_count; i++) {
        const struct member *member = &compiler->definition->members[i];
        bool applies = style == STYLE_QUALIFIED ? !is_shape(member) : is_list(member);
        if (!format_bind(compiler, at, member, false) ||
            !add_attribute(compiler, member, applies ? style : STYLE_PLAIN, false))
            return false;
    }
    return true;
}

static bool add_params(struct format_compiler *compiler, const char *at, enum style style)
{
    uint16_t holder = next_step(compiler);
    return format_add_spaced(compiler, (struct step){.kind = STEP_PARAMS}) &&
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
    if (!format_compile_custom(compiler, word))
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
    struct span word = format_word_at(format_cursor(compiler));
    if (format_accept_word(compiler, "custom"))
        return compile_custom_field(compiler, word);
    enum style style = style_named(word);
    if (style != STYLE_PLAIN &&
        !(format_take_word(compiler).length && format_expect(compiler, '(')))
        return false;
    bool compiled = format_accept_word(compiler, "params")
                        ? add_all_parameters(compiler, word.start, style)
                        : compile_variable(compiler, style);
    return compiled && (style == STYLE_PLAIN || format_expect(compiler, ')'));
}

/* struct ::= `struct` `(` field (`,` field)* `)` */
static bool compile_struct(struct format_compiler *compiler, struct span word)
{
    (void)word;
    uint16_t holder = next_step(compiler);
    if (!format_expect(compiler, '(') ||
        !format_add_spaced(compiler, (struct step){.kind = STEP_STRUCT}))
        return false;
    do {
        if (!compile_field(compiler))
            return false;
    } while (accept_char(&compiler->parser, ','));
    return format_expect(compiler, ')') && close_step(compiler, holder);
}

/* styled ::= (`qualified` | `bracketed` | `bare`) `(` (variable | type | `params`) `)` */
static bool compile_styled(struct format_compiler *compiler, struct span word)
{
    enum style style = style_named(word);
    if (!format_expect(compiler, '('))
        return false;
    bool compiled;
    if (format_is_for_op(compiler) && style == STYLE_QUALIFIED &&
        format_accept_word(compiler, "type"))
        compiled = compile_styled_type(compiler, style);
    else if (!format_is_for_op(compiler) && format_accept_word(compiler, "params"))
        compiled = add_params(compiler, word.start, style);
    else
        compiled = compile_variable(compiler, style);
    return compiled && format_expect(compiler, ')');
}

/* Groups */

static bool compile_element(struct format_compiler *compiler);

static bool may_be_absent(const struct step *step)
{
    if (step->kind >= STEP_OPERAND && step->kind <= STEP_SUCCESSORS)
        return member_is_optional(step->member);
    if (step->kind == STEP_ALL || step->kind == STEP_ALL_TYPES)
        return true; /* a dialect's format serves ops that have such members and ops that have none
                      */
    if (step->kind != STEP_CUSTOM)
        return false;
    for (uint32_t i = 0; i < step->call->count; i++) {
        const struct call_argument *argument = &step->call->arguments[i];
        if (argument->member && !argument->is_reference && member_is_optional(argument->member))
            return true;
    }
    return false;
}

/* Makes the steps from `first` on the anchor of a group or clause, or extends its anchor to them.
 */
static bool set_anchor(struct format_compiler *compiler, uint16_t group, uint16_t first)
{
    bool can_vary = false;
    for (uint32_t i = first; i < compiler->steps.count; i++)
        can_vary |= may_be_absent(&compiler->steps.items[i]);
    if (!compiler->steps.items[group].anchor)
        compiler->steps.items[group].anchor = first;
    compiler->steps.items[group].anchor_end = next_step(compiler);
    return can_vary;
}

/* branch ::= `(` (element `^`?)* `)` */
static bool compile_branch(struct format_compiler *compiler, uint16_t group, bool is_second)
{
    if (!format_expect(compiler, '('))
        return false;
    while (!accept_char(&compiler->parser, ')')) {
        const char *at = format_cursor(compiler);
        uint16_t first = next_step(compiler);
        if (at_end(&compiler->parser))
            return format_expected(compiler, "')'");
        if (!compile_element(compiler))
            return false;
        if (!accept_char(&compiler->parser, '^'))
            continue;
        if (compiler->steps.items[group].anchor &&
            compiler->steps.items[group].is_inverted != is_second)
            return FORMAT_ERROR(compiler, at, "the group has an anchor in its other branch");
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
        return FORMAT_ERROR(compiler, format_cursor(compiler),
                            "groups are nested more than %d deep", DEEPEST_GROUP);
    compiler->format.is_conditional = true;
    return format_add_step(compiler, (struct step){.kind = (uint8_t)kind});
}

/* group ::= branch (`:` branch)? `?` */
static bool compile_group(struct format_compiler *compiler)
{
    const char *at = format_cursor(compiler);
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
    if (!format_expect(compiler, '?'))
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
    const char *at = format_cursor(compiler);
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
    if (!format_expect(compiler, '(') ||
        !format_add_step(compiler, (struct step){.kind = STEP_OILIST}))
        return false;
    int count = 0;
    do {
        if (++count > FORMAT_SET_SIZE)
            return FORMAT_ERROR(compiler, word.start, "'oilist' has more than %d clauses",
                                FORMAT_SET_SIZE);
        if (!compile_clause(compiler))
            return false;
    } while (accept_char(&compiler->parser, '|'));
    return format_expect(compiler, ')') && close_step(compiler, holder);
}

/* Elements */

/* A dictionary writes its own space, if it writes anything. */
static bool compile_dictionary(struct format_compiler *compiler, struct span word)
{
    enum step_kind kind = span_is(word, "prop-dict")   ? STEP_PROPERTIES
                          : span_is(word, "attr-dict") ? STEP_DICTIONARY
                                                       : STEP_KEYWORD_DICTIONARY;
    compiler->after_punctuation = false;
    return format_bind_once(compiler, word,
                            kind == STEP_PROPERTIES ? &compiler->has_properties
                                                    : &compiler->has_dictionary) &&
           format_add_step(compiler, (struct step){.kind = (uint8_t)kind});
}

static bool compile_all(struct format_compiler *compiler, struct span word)
{
    if (span_is(word, "results"))
        return FORMAT_ERROR(compiler, word.start, "only 'type(results)' can be written");
    enum role role = span_is(word, "operands")  ? ROLE_OPERAND
                     : span_is(word, "regions") ? ROLE_REGION
                                                : ROLE_SUCCESSOR;
    return check_brace(compiler, word.start, role) &&
           bind_role(compiler, word.start, role, false) &&
           format_add_spaced(compiler, (struct step){.kind = STEP_ALL, .role = (uint8_t)role});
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
    {"custom", format_compile_custom, true, true},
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
        if (format_is_for_op(compiler) ? directives[i].in_ops : directives[i].in_kinds)
            return directives[i].compile(compiler, word);
        return FORMAT_ERROR(compiler, word.start, "'%s' is only for the format of %s",
                            directives[i].word,
                            format_is_for_op(compiler) ? "a type or attribute" : "an op");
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
    switch (*format_cursor(compiler)) {
    case '`':
        return compile_literal(compiler);
    case '$':
        return compile_variable(compiler, STYLE_PLAIN);
    case '(':
        return compile_group(compiler);
    case '^':
        return FORMAT_ERROR(compiler, format_cursor(compiler),
                            "an anchor belongs in an optional group");
    default:
        if (!char_starts_identifier(*format_cursor(compiler)))
            return format_expected(compiler, "a literal, a variable, a directive or a group");
        return compile_directive(compiler, format_take_word(compiler));
    }
}

static bool start(struct format_compiler *compiler, const struct definition *definition)
{
    compiler->definition = definition;
    compiler->start = format_cursor(compiler);
    compiler->wants_space = true;
    compiler->members =
        ARENA_ARRAY(&compiler->parser.scratch, struct member_coverage, definition->member_count);
    return compiler->members;
}

const struct format *format_compile(inf_context *ctx, const struct definition *definition,
                                    struct source *source, struct span text,
                                    const inf_attr *strings)
{
    struct format_compiler compiler = {.strings = strings};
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
    bool compiled = start(&compiler, definition) && format_add_literal(&compiler, span_of("<")) &&
                    add_params(&compiler, compiler.start, STYLE_PLAIN) &&
                    format_add_literal(&compiler, span_of(">"));
    const struct format *format = compiled ? format_finish(&compiler) : NULL;
    parser_release(&compiler.parser);
    return format;
}
