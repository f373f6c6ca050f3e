/* statement_reader.c - statements, blocks, and the functions that hold them. */
#include "definitions/reader.h"

struct statement *statement_create(struct definition_reader *reader, enum statement_kind kind,
                                   const char *start)
{
    struct statement *statement = READER_NEW(reader, struct statement);
    if (statement) {
        statement->kind = kind;
        statement->is_bundled = reader->scope->bundled;
        statement->source = parser_place(&reader->parser, start);
    }
    return statement;
}

static bool read_operand(struct definition_reader *reader, struct statement *statement)
{
    return (statement->expression = read_expression(reader));
}

/* binding ::= word (`,` word)* link expression
 * The expression does not see the names. */
static bool read_binding(struct definition_reader *reader, struct statement *statement,
                         const char *link)
{
    const struct local_name *locals = reader->locals;
    statement->first_local = reader->names->local_count;
    do {
        struct span name;
        if (!need_word(reader, "a name", &name) || !declare_local(reader, &locals, name))
            return false;
        statement->local_count++;
    } while (take_token(reader, ","));
    if (!need_token(reader, link) || !read_operand(reader, statement))
        return false;
    reader->locals = locals;
    return true;
}

static bool read_let(struct definition_reader *reader, struct statement *statement)
{
    return read_binding(reader, statement, "=");
}

bool read_loop_header(struct definition_reader *reader, struct statement *loop)
{
    return read_binding(reader, loop, "in");
}

/* clause ::= expression (`else` expression)? (`at` expression)? */
static bool read_clause(struct definition_reader *reader, struct statement *statement)
{
    return read_operand(reader, statement) &&
           (!at_token(reader, "=") || fault(reader, cursor(reader), "equality is written '=='")) &&
           (!take_token(reader, "else") || (statement->message = read_expression(reader))) &&
           (!take_token(reader, "at") || (statement->place = read_expression(reader)));
}

/* for ::= `for` loop-header block */
static bool read_for(struct definition_reader *reader, struct statement *statement)
{
    const struct local_name *outside = reader->locals;
    bool ok = read_loop_header(reader, statement) && read_block(reader, &statement->body);
    reader->locals = outside;
    return ok;
}

/* branches ::= block (`else` (block | if | versioned))? */
static bool read_branches(struct definition_reader *reader, struct statement *statement)
{
    if (!read_block(reader, &statement->body))
        return false;
    if (!take_token(reader, "else"))
        return true;
    if (!at_token(reader, "if") && !at_token(reader, "since") && !at_token(reader, "until"))
        return read_block(reader, &statement->otherwise);
    if (!parser_enter(&reader->parser))
        return false;
    statement->otherwise = read_statement(reader, NULL);
    parser_leave(&reader->parser);
    return statement->otherwise;
}

/* if ::= `if` expression branches */
static bool read_if(struct definition_reader *reader, struct statement *statement)
{
    return read_operand(reader, statement) && read_branches(reader, statement);
}

static bool read_runtime(struct definition_reader *reader, struct statement *statement)
{
    return read_block(reader, &statement->body);
}

static const char *statement_start(const struct statement *statement)
{
    return statement->source.source->text + statement->source.offset;
}

static bool read_return(struct definition_reader *reader, struct statement *statement)
{
    if (!reader->names->is_function)
        return fault(reader, statement_start(statement), "'return' belongs in a function");
    return read_operand(reader, statement);
}

/* computes ::= (`computes` | `holds`) expression `=` expression */
static bool read_computes(struct definition_reader *reader, struct statement *statement)
{
    return (statement->place = read_expression(reader)) && need_token(reader, "=") &&
           read_operand(reader, statement);
}

static bool check_in_op(struct definition_reader *reader, const char *start)
{
    return reader->names->is_op ||
           fault(reader, start, "'%.*s' belongs in an op", SPAN_ARGUMENTS(word_at(reader, start)));
}

static bool read_folds(struct definition_reader *reader, struct statement *statement)
{
    return check_in_op(reader, statement_start(statement)) && read_operand(reader, statement);
}

static bool read_writes(struct definition_reader *reader, struct statement *statement)
{
    reader->names->traits |= OP_LIMITS_REFINEMENT;
    return check_in_op(reader, statement_start(statement)) && read_operand(reader, statement);
}

/* factors ::= expression (`,` expression)* */
static bool read_factors(struct definition_reader *reader, struct statement *statement)
{
    const char *start = cursor(reader);
    struct expression_list factors = {0};
    if (!check_in_op(reader, statement_start(statement)))
        return false;
    reader->names->traits |= OP_HAS_COST;
    do {
        const struct expression *factor = read_expression(reader);
        if (!factor || !SCRATCH_PUSH(&reader->parser, &factors, factor))
            return false;
    } while (take_token(reader, ","));
    return (statement->expression =
                expression_with(reader, EXPRESSION_LIST, start, factors.items, factors.count));
}

/* runs ::= `runs` expression `=` factors */
static bool read_runs(struct definition_reader *reader, struct statement *statement)
{
    return (statement->place = read_expression(reader)) && need_token(reader, "=") &&
           read_factors(reader, statement);
}

/* versions ::= (`since` integer)? (`until` integer)? */
struct statement *read_versions(struct definition_reader *reader, const struct member *member)
{
    struct statement *statement = statement_create(reader, STATEMENT_VERSION, cursor(reader));
    struct versions *versions = statement ? READER_NEW(reader, struct versions) : NULL;
    if (!versions || !check_in_op(reader, cursor(reader)))
        return NULL;
    *versions = (struct versions){0, LATEST_VERSION, member ? member->name : NULL,
                                  member && member->arity == ARITY_ONE && !member->fallback};
    statement->versions = versions;
    reader->names->traits |= OP_VERSIONED;
    bool has_since = take_token(reader, "since");
    if (has_since && !parse_integer(&reader->parser, &versions->since))
        return NULL;
    bool has_until = (!has_since || on_same_line(reader)) && take_token(reader, "until");
    return !has_until || parse_integer(&reader->parser, &versions->until) ? statement : NULL;
}

static const struct expression *version_comparison(struct definition_reader *reader,
                                                   const char *start, enum expression_kind kind,
                                                   int64_t bound)
{
    struct expression *limit = expression_create(reader, EXPRESSION_INTEGER, start);
    const struct expression *pair[] = {expression_create(reader, EXPRESSION_VERSION, start), limit};
    if (!limit || !pair[0])
        return NULL;
    limit->integer = bound;
    return expression_with(reader, kind, start, pair, 2);
}

/* versioned ::= versions branches? */
static struct statement *read_versioned(struct definition_reader *reader)
{
    const char *start = cursor(reader);
    struct statement *statement = read_versions(reader, NULL);
    if (!statement || !at_token(reader, "{"))
        return statement;
    const struct expression *pair[] = {
        version_comparison(reader, start, EXPRESSION_AT_LEAST, statement->versions->since),
        version_comparison(reader, start, EXPRESSION_AT_MOST, statement->versions->until)};
    statement->kind = STATEMENT_IF;
    statement->expression =
        pair[0] && pair[1] ? expression_with(reader, EXPRESSION_AND, start, pair, 2) : NULL;
    return statement->expression && read_branches(reader, statement) ? statement : NULL;
}

static bool read_like_member(struct definition_reader *reader, const struct definition *model,
                             const struct expression **members)
{
    struct suggestion suggestion = {0};
    if (!need_path(reader, "the name of a member", &suggestion.word))
        return false;
    const struct member *member = definition_member(model, suggestion.word);
    for (uint32_t i = 0; !member && i < model->member_count; i++)
        suggestion_consider(&suggestion, name_span(model->members[i].name));
    if (!member)
        return unknown(reader, "member", &suggestion, 0);
    return need_token(reader, "=") && (members[member - model->members] = read_expression(reader));
}

/* like ::= `like` op-name (`(` (path `=` expression `,`?)* `)`)? */
static bool read_like(struct definition_reader *reader, struct statement *statement)
{
    struct likeness *likeness = READER_NEW(reader, struct likeness);
    struct span name;
    if (!likeness || !check_in_op(reader, statement_start(statement)) ||
        !need_path(reader, "the name of an op", &name))
        return false;
    struct declaration *declaration = scope_resolve(reader->context, NULL, DECLARATION_OP, name);
    if (!declaration)
        return unknown(reader, "op", &(struct suggestion){.word = name}, KINDS(DECLARATION_OP));
    const struct definition *model = declaration_refer(reader->context, declaration);
    const struct expression **members =
        model ? ARENA_ARRAY(&reader->context->arena, const struct expression *, model->member_count)
              : NULL;
    *likeness = (struct likeness){.op = model, .members = members};
    statement->likeness = likeness;
    if (!members)
        return false;
    reader->names->traits |= model->op.traits & (OP_VERSIONED | OP_HAS_COST);
    if (take_token(reader, "("))
        while (!take_token(reader, ")"))
            if (!read_like_member(reader, model, members) || !need_separator(reader, ")"))
                return false;
    return true;
}

/* static-attributes ::= `{` (path `=` expression `,`?)* `}` */
static bool read_static_attributes(struct definition_reader *reader, struct static_form *form)
{
    VECTOR(struct static_attribute) list = {0};
    while (!take_token(reader, "}")) {
        struct span name;
        struct static_attribute attribute;
        if (!need_path(reader, "the name of an attribute", &name) ||
            !(attribute.name = name_get(reader->context, name)) || !need_token(reader, "=") ||
            !(attribute.value = read_expression(reader)) ||
            !SCRATCH_PUSH(&reader->parser, &list, attribute) || !need_separator(reader, "}"))
            return false;
    }
    form->attribute_count = list.count;
    return (form->attributes = READER_KEEP(reader, list));
}

/* static ::= `static` op-name tuple static-attributes? (`body` `(` expression `,` op-name `)`)? */
static bool read_static(struct definition_reader *reader, struct statement *statement)
{
    struct static_form *form = READER_NEW(reader, struct static_form);
    statement->form = form;
    if (!form || !(form->op = read_op_name(reader)) || !(form->operands = read_tuple(reader)))
        return false;
    if (take_token(reader, "{") && !read_static_attributes(reader, form))
        return false;
    if (!take_token(reader, "body"))
        return true;
    return need_token(reader, "(") && (form->body = read_expression(reader)) &&
           need_token(reader, ",") && (form->terminator = read_op_name(reader)) &&
           need_token(reader, ")");
}

static const struct {
    const char *word;
    enum statement_kind kind;
    bool (*read)(struct definition_reader *reader, struct statement *statement);
} statements[] = {
    {"verify", STATEMENT_VERIFY, read_clause},
    {"require", STATEMENT_REQUIRE, read_clause},
    {"let", STATEMENT_LET, read_let},
    {"for", STATEMENT_FOR, read_for},
    {"if", STATEMENT_IF, read_if},
    {"return", STATEMENT_RETURN, read_return},
    {"runtime", STATEMENT_RUNTIME, read_runtime},
    {"asserts", STATEMENT_ASSERT, read_clause},
    {"computes", STATEMENT_COMPUTE, read_computes},
    {"folds", STATEMENT_FOLD, read_folds},
    {"static", STATEMENT_STATIC, read_static},
    {"holds", STATEMENT_HOLD, read_computes},
    {"writes", STATEMENT_WRITES, read_writes},
    {"like", STATEMENT_LIKE, read_like},
    {"costs", STATEMENT_COSTS, read_factors},
    {"runs", STATEMENT_RUNS, read_runs},
};

struct statement *read_statement(struct definition_reader *reader, const char *const *items)
{
    const char *start = cursor(reader);
    if (at_token(reader, "since") || at_token(reader, "until"))
        return read_versioned(reader);
    for (size_t i = 0; i < COUNT_OF(statements); i++) {
        if (take_token(reader, statements[i].word)) {
            struct statement *statement = statement_create(reader, statements[i].kind, start);
            return statement && statements[i].read(reader, statement) ? statement : NULL;
        }
    }
    struct suggestion suggestion = {.word = word_at(reader, start)};
    if (!suggestion.word.length)
        return expected(reader, items ? "an item or a statement" : "a statement or '}'");
    for (size_t i = 0; i < COUNT_OF(statements); i++)
        suggestion_consider(&suggestion, span_of(statements[i].word));
    for (size_t i = 0; items && items[i]; i++)
        suggestion_consider(&suggestion, span_of(items[i]));
    return unknown(reader, items ? "item or statement" : "statement", &suggestion, 0);
}

const struct statement **read_block(struct definition_reader *reader, const struct statement **tail)
{
    if (!need_token(reader, "{") || !parser_enter(&reader->parser))
        return NULL;
    const struct local_name *outside = reader->locals;
    while (!take_token(reader, "}")) {
        struct statement *statement = read_statement(reader, NULL);
        if (!statement)
            return NULL;
        *tail = statement;
        tail = &statement->next;
    }
    reader->locals = outside;
    parser_leave(&reader->parser);
    return tail;
}

/* parameters ::= `(` (word `,`)* (word `...`?)? `)` */
bool read_parameters(struct definition_reader *reader, struct rule_function *function,
                     const struct local_name **parameters)
{
    if (!need_token(reader, "("))
        return false;
    while (!take_token(reader, ")")) {
        struct span name;
        if (!need_word(reader, "the name of a parameter", &name))
            return false;
        if (function->is_variadic)
            return fault(reader, name.start, "no parameter can follow one with '...'");
        if (!span_is(name, "_") && binding_find(*parameters, name))
            return fault(reader, name.start, "there is already a parameter '%.*s'",
                         SPAN_ARGUMENTS(name));
        if (function->parameter_count >= MOST_MEMBERS)
            return fault(reader, name.start, "there are more than %d parameters", MOST_MEMBERS);
        struct local_name *parameter = binding_add(reader, parameters, name);
        if (!parameter)
            return false;
        parameter->local = function->parameter_count++;
        function->is_variadic = take_token(reader, "...");
        if (!need_separator(reader, ")"))
            return false;
    }
    function->local_count = function->parameter_count;
    return true;
}

static const struct statement *returning(struct definition_reader *reader,
                                         const struct expression *value)
{
    struct statement *statement =
        value ? statement_create(reader, STATEMENT_RETURN, value->text.start) : NULL;
    if (statement)
        statement->expression = value;
    return statement;
}

bool read_body(struct definition_reader *reader, struct rule_function *function,
               const struct local_name *parameters, bool is_method, const struct definition *owner)
{
    struct name_scope names = {.definition = owner,
                               .local_count = function->parameter_count,
                               .has_self = is_method,
                               .is_function = true};
    struct name_scope *outer_names = reader->names;
    const struct local_name *outer_locals = reader->locals;
    reader->names = &names;
    reader->locals = parameters;

    const struct statement *body = NULL;
    bool ok;
    if (take_token(reader, "="))
        ok = (body = returning(reader, read_expression(reader)));
    else
        ok = at_token(reader, "{") ? read_block(reader, &body) : expected(reader, "'=' or '{'");
    /* A NULL body would mean that the function has none. */
    if (ok && !body)
        ok = (body = statement_create(reader, STATEMENT_RUNTIME, cursor(reader)));
    reader->names = outer_names;
    reader->locals = outer_locals;
    if (ok) {
        function->body = body;
        function->local_count = names.local_count;
    }
    return ok;
}

const struct rule_function *read_where(struct definition_reader *reader)
{
    struct name_scope names = {.local_count = 1, .has_self = true, .is_function = true};
    struct name_scope *outer_names = reader->names;
    const struct local_name *locals = reader->locals, *arguments = reader->arguments;
    bool declares_sizes = reader->declares_sizes;
    reader->names = &names;
    reader->locals = reader->arguments = NULL;
    reader->declares_sizes = false;
    const struct statement *body = returning(reader, read_predicate(reader));
    reader->names = outer_names;
    reader->locals = locals;
    reader->arguments = arguments;
    reader->declares_sizes = declares_sizes;

    struct rule_function *function = body ? READER_NEW(reader, struct rule_function) : NULL;
    if (!function)
        return NULL;
    *function = (struct rule_function){.name = name_get(reader->context, span_of("where")),
                                       .parameter_count = 1,
                                       .local_count = names.local_count,
                                       .body = body};
    return function->name ? function : NULL;
}
