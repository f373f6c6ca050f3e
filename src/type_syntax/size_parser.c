/* size_parser.c - reading symbolic sizes, and conditions on them. */
#include "type_syntax/scanner.h"

typedef inf_size size_operation(inf_context *ctx, inf_size a, inf_size b);

static size_operation *function_named(struct span name)
{
    static const struct {
        const char *name;
        size_operation *operation;
    } functions[] = {
        {"floordiv", size_floordiv}, {"ceildiv", size_ceildiv}, {"mod", size_mod},
        {"min", size_min},           {"max", size_max},
    };
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        if (span_is(name, functions[i].name))
            return functions[i].operation;
    return NULL;
}

/* name ::= (letter | `_`) (letter | digit | `_`)*; empty if there is none. */
static struct span peek_size_name(const struct parser *parser)
{
    struct span identifier = peek_identifier(parser);
    size_t length = 0;
    while (length < identifier.length && identifier.start[length] != '$' &&
           identifier.start[length] != '.')
        length++;
    return (struct span){identifier.start, length};
}

static bool check_budget(struct parser *parser, const char *start, inf_size size)
{
    if (size != INF_DYNAMIC)
        return true;
    if (parser->context->heap.exhausted)
        return false;
    return parse_error(parser, start, E_RANGE, "size expression is too large");
}

/* call ::= (`floordiv` | `ceildiv` | `mod` | `min` | `max`) `(` size `,` size `)` */
static bool parse_call(struct parser *parser, struct span name, inf_size *size)
{
    size_operation *operation = function_named(name);
    if (!operation)
        return parse_error(
            parser, name.start, E_UNDEFINED,
            "unknown function '%.*s'; sizes have floordiv, ceildiv, mod, min and max",
            SPAN_ARGUMENTS(name));
    inf_size left, right;
    if (!parse_size(parser, &left) || !expect_char(parser, ','))
        return false;
    const char *right_start = parser->cursor;
    if (!parse_size(parser, &right) || !expect_char(parser, ')'))
        return false;
    if (right == 0 && operation != size_min && operation != size_max)
        return parse_error(parser, right_start, E_RANGE, "size is divided by zero");
    *size = operation(parser->context, left, right);
    return true;
}

/* Any other name is a string. */
static bool parse_quoted_name(struct parser *parser, inf_size *size)
{
    const char *start = parser->cursor;
    struct span name;
    if (!parse_string(parser, &name))
        return false;
    if (!name.length || memchr(name.start, 0, name.length) || memchr(name.start, '%', name.length))
        return parse_error(parser, start, E_SYNTAX,
                           "a size's name cannot be empty, or have a NUL or a '%%'");
    *size = size_named(parser->context, name_get(parser->context, name));
    return true;
}

/* operand ::= integer | name | string | call | `(` size `)` */
static bool parse_operand(struct parser *parser, inf_size *size)
{
    if (char_is_digit(*parser->cursor)) {
        bool parsed = parse_integer(parser, size);
        *size = size_of_integer(*size);
        return parsed;
    }
    if (accept_char(parser, '('))
        return parse_size(parser, size) && expect_char(parser, ')');
    if (at_char(parser, '"'))
        return parse_quoted_name(parser, size);
    struct span name = peek_size_name(parser);
    if (!name.length)
        return parse_expected(parser, "a size");
    parser_advance(parser, name.start + name.length);
    if (accept_char(parser, '('))
        return parse_call(parser, name, size);
    *size = size_named(parser->context, name_get(parser->context, name));
    return true;
}

/* product ::= `-`* operand (`*` `-`* operand)* */
static bool parse_product(struct parser *parser, inf_size *size)
{
    *size = 1;
    do {
        while (accept_char(parser, '-'))
            *size = size_subtract(parser->context, 0, *size);
        inf_size operand = INF_DYNAMIC;
        if (!parse_operand(parser, &operand))
            return false;
        *size = size_multiply(parser->context, *size, operand);
    } while (accept_char(parser, '*'));
    return true;
}

/* A `-` between products is read as the sign of the second. */
static bool parse_sum(struct parser *parser, inf_size *size)
{
    *size = 0;
    do {
        inf_size product;
        if (!parse_product(parser, &product))
            return false;
        *size = size_add(parser->context, *size, product);
    } while (at_char(parser, '-') || accept_char(parser, '+'));
    return true;
}

/* size ::= product ((`+` | `-`) product)* */
bool parse_size(struct parser *parser, inf_size *size)
{
    const char *start = parser->cursor;
    if (!parser_enter(parser))
        return false;
    bool parsed = parse_sum(parser, size);
    parser_leave(parser);
    return parsed && check_budget(parser, start, *size);
}

static const struct relation {
    const char *spelling;
    size_operation *compare;
    bool swapped, negated;
} relations[] = {
    {"==", size_equal, false, false},    {"!=", size_equal, false, true},
    {">=", size_at_least, false, false}, {"<=", size_at_least, true, false},
    {"<", size_at_least, false, true},   {">", size_at_least, true, true},
};

/* Whether the parenthesis at the cursor holds a condition, not the start of a size. */
static bool at_nested_condition(const struct parser *parser)
{
    size_t depth = 0;
    for (const char *at = parser->cursor; at < parser->end; at++) {
        depth += *at == '(';
        if (depth == 0 || (*at == ')' && --depth == 0))
            return false;
        if (*at == '=' || *at == '<' || *at == '>')
            return true;
    }
    return false;
}

/* comparison ::= size (`==` | `!=` | `>=` | `<=` | `<` | `>`) size | `(` condition `)` */
static bool parse_comparison(struct parser *parser, inf_size *condition)
{
    if (at_nested_condition(parser))
        return expect_char(parser, '(') && parse_condition(parser, condition) &&
               expect_char(parser, ')');
    inf_size left, right;
    if (!parse_size(parser, &left))
        return false;
    for (const struct relation *relation = relations; relation < relations + COUNT_OF(relations);
         relation++) {
        if (!accept_literal(parser, relation->spelling))
            continue;
        if (!parse_size(parser, &right))
            return false;
        *condition = relation->swapped ? relation->compare(parser->context, right, left)
                                       : relation->compare(parser->context, left, right);
        if (relation->negated)
            *condition = size_not(parser->context, *condition);
        return true;
    }
    return parse_expected(parser, "a comparison such as '==' or '>='");
}

/* conjunction ::= comparison (`and` comparison)* */
static bool parse_conjunction(struct parser *parser, inf_size *condition)
{
    *condition = 1;
    do {
        inf_size comparison = INF_DYNAMIC;
        if (!parse_comparison(parser, &comparison))
            return false;
        *condition = size_and(parser->context, *condition, comparison);
    } while (accept_literal(parser, "and"));
    return true;
}

/* condition ::= conjunction (`or` conjunction)* */
bool parse_condition(struct parser *parser, inf_size *condition)
{
    const char *start = parser->cursor;
    if (!parser_enter(parser))
        return false;
    bool parsed;
    *condition = 0;
    do {
        inf_size conjunction;
        parsed = parse_conjunction(parser, &conjunction);
        *condition = size_or(parser->context, *condition, conjunction);
    } while (parsed && accept_literal(parser, "or"));
    parser_leave(parser);
    return parsed && check_budget(parser, start, *condition);
}
