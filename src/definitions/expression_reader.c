/* expression_reader.c - expressions, from the loosest operator to the tightest. */
#include "definitions/reader.h"

struct expression *expression_create(struct definition_reader *reader, enum expression_kind kind,
                                     const char *start)
{
    struct expression *expression = READER_NEW(reader, struct expression);
    if (expression) {
        expression->kind = kind;
        expression->text = text_since(reader, start);
    }
    return expression;
}

struct expression *expression_with(struct definition_reader *reader, enum expression_kind kind,
                                   const char *start, const struct expression *const *operands,
                                   uint32_t count)
{
    struct expression *expression = expression_create(reader, kind, start);
    if (!expression)
        return NULL;
    expression->count = count;
    expression->operands = arena_copy(&reader->context->arena, operands, count, sizeof *operands);
    return expression->operands ? expression : NULL;
}

/* These two pass a failed operand on. */
static struct expression *unary(struct definition_reader *reader, enum expression_kind kind,
                                const char *start, const struct expression *operand)
{
    return operand ? expression_with(reader, kind, start, &operand, 1) : NULL;
}

static struct expression *binary(struct definition_reader *reader, enum expression_kind kind,
                                 const char *start, const struct expression *left,
                                 const struct expression *right)
{
    const struct expression *operands[] = {left, right};
    return left && right ? expression_with(reader, kind, start, operands, 2) : NULL;
}

static struct expression *integer(struct definition_reader *reader, const char *start,
                                  int64_t value)
{
    struct expression *expression = expression_create(reader, EXPRESSION_INTEGER, start);
    if (expression)
        expression->integer = value;
    return expression;
}

const struct expression *read_integer(struct definition_reader *reader)
{
    const char *start = cursor(reader);
    uint64_t value;
    return parse_decimal(&reader->parser, INT64_MAX, &value)
               ? integer(reader, start, (int64_t)value)
               : NULL;
}

/* items ::= (expression `,`)* expression? closer */
static bool read_items(struct definition_reader *reader, const char *closer,
                       struct expression_list *list)
{
    while (!take_token(reader, closer)) {
        const struct expression *item = read_expression(reader);
        if (!item || !SCRATCH_PUSH(&reader->parser, list, item) || !need_separator(reader, closer))
            return false;
    }
    return true;
}

const struct expression *read_tuple(struct definition_reader *reader)
{
    const char *start = cursor(reader);
    struct expression_list list = {0};
    return need_token(reader, "(") && read_items(reader, ")", &list)
               ? expression_with(reader, EXPRESSION_LIST, start, list.items, list.count)
               : NULL;
}

static struct expression *read_call(struct definition_reader *reader, enum expression_kind kind,
                                    struct span name, const struct rule_function *callee,
                                    uint32_t given)
{
    struct expression_list list = {0};
    if (take_token(reader, "(") && !read_items(reader, ")", &list))
        return NULL;
    uint32_t fixed = callee->parameter_count - callee->is_variadic - given;
    if (callee->is_variadic ? list.count < fixed : list.count != fixed)
        return fault(reader, name.start, "'%.*s' takes %s%u argument%s%s, not %u",
                     SPAN_ARGUMENTS(name), callee->is_variadic ? "at least " : "", fixed,
                     fixed == 1 ? "" : "s", given ? " as a constraint" : "", list.count);
    if (callee->is_variadic) {
        const struct expression *rest =
            expression_with(reader, EXPRESSION_LIST, name.start,
                            list.items ? list.items + fixed : NULL, list.count - fixed);
        list.count = fixed;
        if (!rest || !SCRATCH_PUSH(&reader->parser, &list, rest))
            return NULL;
    }
    return expression_with(reader, kind, name.start, list.items, list.count);
}

const struct expression *read_arguments(struct definition_reader *reader, struct span name,
                                        const struct rule_function *callee, uint32_t given)
{
    return read_call(reader, EXPRESSION_LIST, name, callee, given);
}

/* call ::= word `(` items */
static const struct expression *read_function_call(struct definition_reader *reader,
                                                   struct span name)
{
    struct declaration *declaration =
        scope_resolve(reader->context, reader->scope, DECLARATION_FUNCTION, name);
    if (!declaration)
        return unknown(reader, "function", &(struct suggestion){.word = name},
                       KINDS(DECLARATION_FUNCTION));
    if (declaration->kind != DECLARATION_FUNCTION)
        return fault(reader, name.start, "'%.*s' is not a function; test it with 'is'",
                     SPAN_ARGUMENTS(name));
    const struct rule_function *function = declaration_refer(reader->context, declaration);
    struct expression *call =
        function ? read_call(reader, EXPRESSION_CALL, name, function, 0) : NULL;
    if (call)
        call->function = function;
    return call;
}

/* build ::= (`!` | `#`) path (`(` items)?
 * Parameters at the end may be left out if they are optional or have defaults. */
static const struct expression *read_build(struct definition_reader *reader)
{
    const char *start = cursor(reader);
    const struct definition *definition = read_type_name(reader);
    if (!definition || !type_need_members(reader, definition, start))
        return NULL;
    struct span name = text_since(reader, start);
    struct expression_list list = {0};
    if (take_token(reader, "(") && !read_items(reader, ")", &list))
        return NULL;
    uint32_t written = list.count;
    while (list.count < definition->member_count) {
        const struct member *member = &definition->members[list.count];
        if (member->arity == ARITY_ONE && !member->fallback)
            break;
        const struct expression *absent = expression_create(reader, EXPRESSION_NONE, start);
        if (!absent || !SCRATCH_PUSH(&reader->parser, &list, absent))
            return NULL;
    }
    if (list.count != definition->member_count)
        return fault(reader, start, "'%.*s' has %u parameter%s, not %u", SPAN_ARGUMENTS(name),
                     definition->member_count, definition->member_count == 1 ? "" : "s", written);
    struct expression *build =
        expression_with(reader, EXPRESSION_BUILD, start, list.items, list.count);
    if (build)
        build->definition = definition;
    return build;
}

/* The characters from `*at` up to the closing quote or the next `{expression}`. */
static const struct expression *read_characters(struct definition_reader *reader, const char **at)
{
    const char *start = *at, *next = start;
    struct writer out = {.heap = &reader->context->heap};
    while (next && next < reader->parser.end && *next != '"' && (*next != '{' || next[1] == '{')) {
        bool is_doubled = (*next == '{' || *next == '}') && next[1] == *next;
        next = decode_character(reader, next + is_doubled, &out);
    }
    const struct name *name = next && !out.failed
                                  ? name_get(reader->context, (struct span){out.bytes, out.length})
                                  : NULL;
    writer_release(&out);
    struct expression *string = name ? READER_NEW(reader, struct expression) : NULL;
    if (string)
        *string = (struct expression){
            .kind = EXPRESSION_STRING, .text = span_between(start, next), .name = name};
    *at = next;
    return string;
}

/* string ::= `"` (character | `{{` | `}}` | `{` expression `}`)* `"` */
static const struct expression *read_string(struct definition_reader *reader)
{
    const char *start = cursor(reader), *at = start + 1;
    struct expression_list parts = {0};
    const struct expression *characters;
    for (;;) {
        characters = read_characters(reader, &at);
        if (!characters ||
            (characters->name->length && !SCRATCH_PUSH(&reader->parser, &parts, characters)))
            return NULL;
        if (at >= reader->parser.end)
            return fault(reader, start, "the string has no closing '\"'");
        if (*at == '"')
            break;
        reader_seek(reader, at + 1);
        const struct expression *part = read_expression(reader);
        if (!part || !SCRATCH_PUSH(&reader->parser, &parts, part))
            return NULL;
        if (!at_token(reader, "}"))
            return expected(reader, "'}'");
        at = cursor(reader) + 1;
    }
    parser_advance(&reader->parser, at + 1);
    if (characters->text.start != start + 1)
        return expression_with(reader, EXPRESSION_TEXT, start, parts.items, parts.count);
    struct expression *string = expression_create(reader, EXPRESSION_STRING, start);
    if (string)
        string->name = characters->name;
    return string;
}

/* clauses ::= (`for` loop-header | `if` expression)+
 * Nests them at `tail`, and returns the place for the innermost body. */
static const struct statement **read_clauses(struct definition_reader *reader,
                                             const struct statement **tail)
{
    for (;;) {
        const char *start = cursor(reader);
        bool is_loop = take_token(reader, "for");
        if (!is_loop && !take_token(reader, "if"))
            return tail;
        struct statement *clause =
            statement_create(reader, is_loop ? STATEMENT_FOR : STATEMENT_IF, start);
        if (!clause || !parser_enter(&reader->parser) ||
            !(is_loop ? read_loop_header(reader, clause)
                      : (clause->expression = read_expression(reader)) != NULL))
            return NULL;
        *tail = clause;
        tail = &clause->body;
    }
}

/* comprehension ::= `[` expression clauses `]`
 * The clauses declare the names that the expression uses, so they are read first. */
static const struct expression *read_comprehension(struct definition_reader *reader,
                                                   const char *start, const char *clauses)
{
    const char *item = cursor(reader);
    const struct local_name *outside = reader->locals;
    const struct statement *body = NULL;
    reader_seek(reader, clauses);
    const struct statement **innermost = read_clauses(reader, &body);
    if (!innermost || !need_token(reader, "]"))
        return NULL;
    const char *end = reader->parser.previous_end;

    reader_seek(reader, item);
    struct statement *collect = statement_create(reader, STATEMENT_COLLECT, item);
    if (!collect || !(collect->expression = read_expression(reader)))
        return NULL;
    if (cursor(reader) != clauses)
        return expected(reader, "'for'");
    *innermost = collect;
    reader->locals = outside;
    reader_seek(reader, end);
    struct expression *comprehension = expression_create(reader, EXPRESSION_COLLECT, start);
    if (comprehension)
        comprehension->body = body;
    return comprehension;
}

/* list ::= `[` items | comprehension */
static const struct expression *read_list(struct definition_reader *reader, const char *start)
{
    const char *stop = scan_for(reader, "for", ",");
    if (word_at(reader, stop).length)
        return read_comprehension(reader, start, stop);
    struct expression_list list = {0};
    return read_items(reader, "]", &list)
               ? expression_with(reader, EXPRESSION_LIST, start, list.items, list.count)
               : NULL;
}

/* name ::= `true` | `false` | `none` | `$`? word | call */
static const struct expression *read_name(struct definition_reader *reader)
{
    const char *start = cursor(reader);
    if (take_token(reader, "true") || take_token(reader, "false"))
        return integer(reader, start, *start == 't');
    if (take_token(reader, "none"))
        return expression_create(reader, EXPRESSION_NONE, start);
    struct span word = word_at(reader, start + (*start == '$'));
    if (!word.length)
        return expected(reader, "an expression");
    take_span(reader, word);
    if (word.start == start && at_token(reader, "("))
        return read_function_call(reader, word);
    return resolve_name(reader, text_since(reader, start));
}

/* float ::= digit+ `.` digit+ exponent? */
static bool at_float(const char *start)
{
    const char *point = start + strspn(start, "0123456789");
    return point > start && *point == '.' && char_is_digit(point[1]);
}

/* primary ::= integer | float | string | literal | list | build | name | `(` expression `)` */
static const struct expression *read_primary(struct definition_reader *reader)
{
    const char *start = cursor(reader);
    if (char_is_digit(*start) && !at_float(start)) {
        uint64_t value;
        return parse_unsigned(&reader->parser, INT64_MAX, &value)
                   ? integer(reader, start, (int64_t)value)
                   : NULL;
    }
    if (take_token(reader, "(")) {
        const struct expression *inner = read_expression(reader);
        return inner && need_token(reader, ")") ? inner : NULL;
    }
    if (take_token(reader, "["))
        return read_list(reader, start);
    if (*start == '"')
        return read_string(reader);
    if (*start == '!' || *start == '#')
        return read_build(reader);
    if (*start != '`' && !at_float(start))
        return read_name(reader);
    const inf_attr *attr =
        read_literal(reader, *start == '`' ? NULL : type_float(reader->context, FLOAT_F64));
    struct expression *literal = attr ? expression_create(reader, EXPRESSION_LITERAL, start) : NULL;
    if (literal)
        literal->attr = attr;
    return literal;
}

/* subscript ::= `[` expression `]` | `[` expression? `:` expression? `]` */
static const struct expression *read_subscript(struct definition_reader *reader, const char *start,
                                               const struct expression *list)
{
    const struct expression *operands[3] = {list};
    if (!at_token(reader, ":") && !(operands[1] = read_expression(reader)))
        return NULL;
    bool is_slice = take_token(reader, ":");
    if (is_slice && !at_token(reader, "]") && !(operands[2] = read_expression(reader)))
        return NULL;
    if (!need_token(reader, "]"))
        return NULL;
    return expression_with(reader, is_slice ? EXPRESSION_SLICE : EXPRESSION_INDEX, start, operands,
                           is_slice ? 3 : 2);
}

/* selection ::= `.` word (`(` items)? */
static const struct expression *read_selection(struct definition_reader *reader, const char *start,
                                               const struct expression *receiver)
{
    struct span word;
    struct expression_list list = {0};
    if (!need_word(reader, "a name", &word) || !SCRATCH_PUSH(&reader->parser, &list, receiver))
        return NULL;
    bool is_method = take_token(reader, "(");
    if (is_method && (!check_method_name(reader, word) || !read_items(reader, ")", &list)))
        return NULL;
    struct expression *selection = expression_with(
        reader, is_method ? EXPRESSION_METHOD : EXPRESSION_FIELD, start, list.items, list.count);
    return selection && (selection->name = name_get(reader->context, word)) ? selection : NULL;
}

/* postfix ::= primary (subscript | selection)* */
static const struct expression *read_postfix(struct definition_reader *reader)
{
    const char *start = cursor(reader);
    uint32_t depth = reader->parser.depth;
    const struct expression *result = read_primary(reader);
    while (result) {
        if (take_token(reader, "["))
            result = read_subscript(reader, start, result);
        else if (!at_token(reader, "..") && take_token(reader, "."))
            result = read_selection(reader, start, result);
        else
            break;
        if (result && !parser_enter(&reader->parser))
            return NULL;
    }
    reader->parser.depth = depth;
    return result;
}

enum level {
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_NOT,
    LEVEL_COMPARISON,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_SIGN
};

/* A token comes before any that is a prefix of it. */
static const struct infix {
    char token[4];
    enum level level;
    enum expression_kind kind;
} infixes[] = {
    {"or", LEVEL_OR, EXPRESSION_OR},
    {"and", LEVEL_AND, EXPRESSION_AND},
    {"==", LEVEL_COMPARISON, EXPRESSION_EQUAL},
    {"!=", LEVEL_COMPARISON, EXPRESSION_UNEQUAL},
    {"<=", LEVEL_COMPARISON, EXPRESSION_AT_MOST},
    {"<", LEVEL_COMPARISON, EXPRESSION_LESS},
    {">=", LEVEL_COMPARISON, EXPRESSION_AT_LEAST},
    {">", LEVEL_COMPARISON, EXPRESSION_GREATER},
    {"in", LEVEL_COMPARISON, EXPRESSION_IN},
    {"not", LEVEL_COMPARISON, EXPRESSION_NOT},
    {"is", LEVEL_COMPARISON, EXPRESSION_IS},
    {"++", LEVEL_SUM, EXPRESSION_CONCATENATE},
    {"+", LEVEL_SUM, EXPRESSION_ADD},
    {"-", LEVEL_SUM, EXPRESSION_SUBTRACT},
    {"*", LEVEL_PRODUCT, EXPRESSION_MULTIPLY},
};

/* In `dense<Shaped where rank(self) == 1>?`, the last two characters are the constraint's. */
static bool at_end_of_predicate(const struct definition_reader *reader)
{
    return reader->in_constraint && cursor(reader) == reader->parser.previous_end &&
           (at_token(reader, "?") || (at_token(reader, ">") && !at_token(reader, ">=")));
}

static const struct infix *peek_infix(const struct definition_reader *reader)
{
    char first = *cursor(reader);
    if (first == ')' || first == ',' || first == '}' || first == ']')
        return NULL;
    for (const struct infix *infix = infixes; infix < infixes + COUNT_OF(infixes); infix++)
        if (*infix->token == first && at_token(reader, infix->token))
            return at_end_of_predicate(reader) ? NULL : infix;
    return NULL;
}

static const struct expression *read_level(struct definition_reader *reader, enum level level);

/* comparison ::= sum ((`==` | `<` | ... | `in` | `not` `in`) sum)* | sum `is` tested-constraint */
static const struct expression *read_comparisons(struct definition_reader *reader,
                                                 const char *start, const struct expression *left)
{
    const struct expression *chain = NULL;
    const char *left_start = start;
    const struct infix *infix;
    while ((infix = peek_infix(reader)) && infix->level == LEVEL_COMPARISON) {
        take_token(reader, infix->token);
        bool is_negated = infix->kind == EXPRESSION_NOT;
        if ((is_negated && !need_token(reader, "in")) || (chain && !parser_enter(&reader->parser)))
            return NULL;
        struct expression *link;
        if (infix->kind == EXPRESSION_IS) {
            const struct constraint *constraint = read_tested_constraint(reader);
            if (!constraint || !(link = unary(reader, EXPRESSION_IS, left_start, left)))
                return NULL;
            link->constraint = constraint;
            return chain ? binary(reader, EXPRESSION_AND, start, chain, link) : link;
        }
        const char *right_start = cursor(reader);
        const struct expression *right = read_level(reader, LEVEL_SUM);
        link = binary(reader, is_negated ? EXPRESSION_IN : infix->kind, left_start, left, right);
        if (is_negated)
            link = unary(reader, EXPRESSION_NOT, left_start, link);
        if (!(chain = chain ? binary(reader, EXPRESSION_AND, start, chain, link) : link))
            return NULL;
        left = right;
        left_start = right_start;
    }
    return chain;
}

/* prefix ::= `not` comparison | `-` prefix | postfix */
static const struct expression *read_prefix(struct definition_reader *reader)
{
    const char *start = cursor(reader);
    if (take_token(reader, "not"))
        return parser_enter(&reader->parser)
                   ? unary(reader, EXPRESSION_NOT, start, read_level(reader, LEVEL_NOT))
                   : NULL;
    if (!take_token(reader, "-"))
        return read_postfix(reader);
    const struct expression *operand =
        parser_enter(&reader->parser) ? read_level(reader, LEVEL_SIGN) : NULL;
    if (!operand)
        return NULL;
    if (operand->kind == EXPRESSION_INTEGER)
        return integer(reader, start, -operand->integer);
    return binary(reader, EXPRESSION_SUBTRACT, start, integer(reader, start, 0), operand);
}

const struct expression *read_cell(struct definition_reader *reader)
{
    const char *start = cursor(reader);
    if (!take_token(reader, "-"))
        return read_primary(reader);
    return binary(reader, EXPRESSION_SUBTRACT, start, integer(reader, start, 0),
                  read_primary(reader));
}

/* Sizes are integers, and there is more than one way to divide those. */
static bool reject_division(struct definition_reader *reader)
{
    if (at_token(reader, "/"))
        return fault(reader, cursor(reader),
                     "there is no '/': use floordiv, ceildiv or quotient, or divide for floats");
    return !at_token(reader, "%") ||
           fault(reader, cursor(reader), "there is no '%%': use mod or remainder");
}

/* Operators of `level` and tighter. Each that is applied deepens the tree, and so counts as
 * nesting: whoever walks the tree recurses no further than the limit allows. */
static const struct expression *read_level(struct definition_reader *reader, enum level level)
{
    const char *start = cursor(reader);
    uint32_t depth = reader->parser.depth;
    const struct expression *left = read_prefix(reader);
    const struct infix *infix;
    while (left && (infix = peek_infix(reader)) && infix->level >= level) {
        if (!parser_enter(&reader->parser))
            return NULL;
        if (infix->level == LEVEL_COMPARISON) {
            left = read_comparisons(reader, start, left);
        } else {
            take_token(reader, infix->token);
            left = binary(reader, infix->kind, start, left, read_level(reader, infix->level + 1));
        }
    }
    reader->parser.depth = depth;
    return left && reject_division(reader) ? left : NULL;
}

/* expression ::= operators (`?` expression `:` expression)? */
static const struct expression *read_choice(struct definition_reader *reader)
{
    if (!parser_enter(&reader->parser))
        return NULL;
    const char *start = cursor(reader);
    const struct expression *result = read_level(reader, LEVEL_OR);
    if (result && !at_end_of_predicate(reader) && take_token(reader, "?")) {
        const struct expression *operands[3] = {result, read_choice(reader)};
        if (!operands[1] || !need_token(reader, ":") || !(operands[2] = read_choice(reader)))
            return NULL;
        result = expression_with(reader, EXPRESSION_CHOICE, start, operands, 3);
    }
    parser_leave(&reader->parser);
    return result;
}

static const struct expression *read_whole(struct definition_reader *reader, bool in_constraint)
{
    bool outside = reader->in_constraint;
    reader->in_constraint = in_constraint;
    const struct expression *expression = read_choice(reader);
    reader->in_constraint = outside;
    return expression;
}

const struct expression *read_expression(struct definition_reader *reader)
{
    return read_whole(reader, false);
}

const struct expression *read_predicate(struct definition_reader *reader)
{
    return read_whole(reader, true);
}
