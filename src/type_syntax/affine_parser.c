/* affine_parser.c - reading affine expressions, maps and integer sets. */
#include "base/limits.h"
#include "type_syntax/builtin_parser.h"
#include "types/affine.h"

struct leaves {
    affine_leaf_parser *parse;
    void *user;
};

static const inf_attr *parse_sum(struct parser *parser, const struct leaves *leaves);

/* `left KIND right`, for the operator at `at`. */
static const inf_attr *combine(struct parser *parser, const char *at, enum affine_kind kind,
                               const inf_attr *left, const inf_attr *right)
{
    if (!left || !right)
        return NULL;
    if (kind != AFFINE_ADD && affine_has_dimension(right) &&
        (kind != AFFINE_MULTIPLY || affine_has_dimension(left))) {
        parse_error(parser, at, E_INVALID_ATTRIBUTE, "the expression is not affine: %s",
                    kind == AFFINE_MULTIPLY ? "both factors depend on a dimension"
                                            : "the divisor depends on a dimension");
        return NULL;
    }
    const inf_attr *result = affine_binary(parser->context, kind, left, right);
    if (result && result->weight > LIMIT_AFFINE_NODES) {
        parse_error(parser, at, E_LIMIT, "the affine expression has more than %d parts",
                    LIMIT_AFFINE_NODES);
        return NULL;
    }
    return limit_attribute(parser, at, result);
}

static const inf_attr *negate(struct parser *parser, const char *at, const inf_attr *operand)
{
    return combine(parser, at, AFFINE_MULTIPLY, operand,
                   affine_leaf(parser->context, AFFINE_CONSTANT, -1));
}

/* operand ::= integer-literal | leaf | `-` operand | `(` sum `)` */
static const inf_attr *parse_operand(struct parser *parser, const struct leaves *leaves)
{
    const char *start = parser->cursor;
    uint64_t number;
    if (char_is_digit(*start))
        return parse_unsigned(parser, INT64_MAX, &number)
                   ? affine_leaf(parser->context, AFFINE_CONSTANT, (int64_t)number)
                   : NULL;
    if (!accept_literal(parser, "-") && !accept_char(parser, '('))
        return leaves->parse(parser, leaves->user);
    if (!parser_enter(parser))
        return NULL;
    const inf_attr *inner = *start == '-' ? negate(parser, start, parse_operand(parser, leaves))
                                          : parse_sum(parser, leaves);
    parser_leave(parser);
    return inner && (*start == '-' || expect_char(parser, ')')) ? inner : NULL;
}

/* product ::= operand ((`*` | `floordiv` | `ceildiv` | `mod`) operand)* */
static const inf_attr *parse_product(struct parser *parser, const struct leaves *leaves)
{
    const inf_attr *product = parse_operand(parser, leaves);
    while (product) {
        const char *at = parser->cursor;
        enum affine_kind kind;
        if (accept_char(parser, '*'))
            kind = AFFINE_MULTIPLY;
        else if (accept_literal(parser, "floordiv"))
            kind = AFFINE_FLOORDIV;
        else if (accept_literal(parser, "ceildiv"))
            kind = AFFINE_CEILDIV;
        else if (accept_literal(parser, "mod"))
            kind = AFFINE_MOD;
        else
            break;
        product = combine(parser, at, kind, product, parse_operand(parser, leaves));
    }
    return product;
}

/* sum ::= product ((`+` | `-`) product)* */
static const inf_attr *parse_sum(struct parser *parser, const struct leaves *leaves)
{
    const inf_attr *sum = parse_product(parser, leaves);
    for (const char *at = parser->cursor;
         sum && (accept_char(parser, '+') || accept_literal(parser, "-")); at = parser->cursor) {
        const inf_attr *term = parse_product(parser, leaves);
        sum = combine(parser, at, AFFINE_ADD, sum, *at == '-' ? negate(parser, at, term) : term);
    }
    return sum;
}

const inf_attr *parse_affine_expression(struct parser *parser, affine_leaf_parser *parse_leaf,
                                        void *user)
{
    return parse_sum(parser, &(struct leaves){parse_leaf, user});
}

/* The dimensions and symbols that a map or set declares. */
struct variables {
    struct map by_name;
    uint32_t dimensions, symbols;
};

static const inf_attr *parse_variable(struct parser *parser, void *user)
{
    const struct variables *variables = user;
    struct span text;
    if (!accept_identifier(parser, &text)) {
        parse_expected(parser, "an affine expression");
        return NULL;
    }
    const struct name *name = name_find(parser->context, text);
    const inf_attr *leaf = name ? map_get(&variables->by_name, pointer_key(name)).constant : NULL;
    if (!leaf)
        parse_error(parser, text.start, E_UNDEFINED, "'%.*s' is not a declared dimension or symbol",
                    SPAN_ARGUMENTS(text));
    return leaf;
}

static bool parse_declarations(struct parser *parser, struct variables *variables,
                               enum affine_kind kind)
{
    inf_context *ctx = parser->context;
    char close = kind == AFFINE_DIMENSION ? ')' : ']';
    uint32_t *count = kind == AFFINE_DIMENSION ? &variables->dimensions : &variables->symbols;
    for (bool more = !accept_char(parser, close); more;) {
        struct span text;
        if (!accept_identifier(parser, &text))
            return parse_expected(parser, "a name");
        const struct name *name = name_get(ctx, text);
        union map_value *entry =
            name ? map_entry(&ctx->heap, &variables->by_name, pointer_key(name)) : NULL;
        if (!entry)
            return false;
        if (entry->constant)
            return parse_error(parser, text.start, E_REDEFINED, "'%.*s' is already declared",
                               SPAN_ARGUMENTS(text));
        if (!(entry->constant = affine_leaf(ctx, kind, (*count)++)) ||
            !parse_separator(parser, close, &more))
            return false;
    }
    return true;
}

/* variables ::= `(` name-list? `)` (`[` name-list? `]`)? */
static bool parse_variables(struct parser *parser, struct variables *variables)
{
    return expect_char(parser, '(') && parse_declarations(parser, variables, AFFINE_DIMENSION) &&
           (!accept_char(parser, '[') || parse_declarations(parser, variables, AFFINE_SYMBOL));
}

/* affine-map ::= `affine_map` `<` variables `->` `(` (sum (`,` sum)*)? `)` `>` */
static const inf_attr *parse_results(struct parser *parser, struct variables *variables)
{
    struct attribute_list results = {0};
    if (!expect_literal(parser, "->") || !expect_char(parser, '('))
        return NULL;
    for (bool more = !accept_char(parser, ')'); more;) {
        const inf_attr *result = parse_affine_expression(parser, parse_variable, variables);
        if (!result || !SCRATCH_PUSH(parser, &results, result) ||
            !parse_separator(parser, ')', &more))
            return NULL;
    }
    return affine_map(parser->context, variables->dimensions, variables->symbols, results.items,
                      results.count);
}

/* constraint ::= sum (`>=` | `<=` | `==`) sum. Gives the difference that is compared with zero. */
static const inf_attr *parse_constraint(struct parser *parser, struct variables *variables,
                                        bool *is_equality)
{
    const inf_attr *left = parse_affine_expression(parser, parse_variable, variables);
    if (!left)
        return NULL;
    const char *at = parser->cursor;
    if (!accept_char(parser, '>') && !accept_char(parser, '<') && !accept_char(parser, '=')) {
        parse_expected(parser, "'>=', '<=' or '=='");
        return NULL;
    }
    const inf_attr *right = expect_char(parser, '=')
                                ? parse_affine_expression(parser, parse_variable, variables)
                                : NULL;
    *is_equality = *at == '=';
    if (*at == '<')
        return combine(parser, at, AFFINE_ADD, right, negate(parser, at, left));
    return combine(parser, at, AFFINE_ADD, left, negate(parser, at, right));
}

/* integer-set ::= `affine_set` `<` variables `:` `(` (constraint (`,` constraint)*)? `)` `>`
 * A set with no constraints has the one constraint `0 == 0`. */
static const inf_attr *parse_constraints(struct parser *parser, struct variables *variables)
{
    inf_context *ctx = parser->context;
    struct attribute_list constraints = {0};
    struct {
        bool *items;
        uint32_t count, capacity;
    } equalities = {0};
    if (!expect_char(parser, ':') || !expect_char(parser, '('))
        return NULL;
    if (accept_char(parser, ')')) {
        const inf_attr *zero = affine_leaf(ctx, AFFINE_CONSTANT, 0);
        return affine_set(ctx, variables->dimensions, variables->symbols, &zero, &(bool){true}, 1);
    }
    for (bool more = true; more;) {
        bool is_equality = false;
        const inf_attr *constraint = parse_constraint(parser, variables, &is_equality);
        if (!constraint || !SCRATCH_PUSH(parser, &constraints, constraint) ||
            !SCRATCH_PUSH(parser, &equalities, is_equality) || !parse_separator(parser, ')', &more))
            return NULL;
    }
    return affine_set(ctx, variables->dimensions, variables->symbols, constraints.items,
                      equalities.items, constraints.count);
}

typedef const inf_attr *body_parser(struct parser *parser, struct variables *variables);

static const inf_attr *parse_bare(struct parser *parser, body_parser *parse_body)
{
    struct variables variables = {0};
    const inf_attr *attr =
        parse_variables(parser, &variables) ? parse_body(parser, &variables) : NULL;
    map_release(&parser->context->heap, &variables.by_name);
    return attr;
}

static const inf_attr *parse_map_or_set(struct parser *parser, const char *keyword,
                                        body_parser *parse_body)
{
    if (!expect_literal(parser, keyword) || !expect_char(parser, '<'))
        return NULL;
    const inf_attr *attr = parse_bare(parser, parse_body);
    return attr && expect_char(parser, '>') ? attr : NULL;
}

const inf_attr *parse_affine_map_body(struct parser *parser)
{
    return parse_bare(parser, parse_results);
}

const inf_attr *parse_affine_map(struct parser *parser)
{
    return parse_map_or_set(parser, "affine_map", parse_results);
}

const inf_attr *parse_affine_set(struct parser *parser)
{
    return parse_map_or_set(parser, "affine_set", parse_constraints);
}
