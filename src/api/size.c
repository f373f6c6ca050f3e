/* size.c - reading, writing and evaluating sizes, and showing a polynomial as a tree. */
#include "api/api.h"
#include "type_syntax/printer.h"
#include "types/polynomial.h"

/* An integer from the range that numbers expressions may be the number of none. */
static inf_size checked(const inf_context *ctx, inf_size size)
{
    uint32_t made = ctx->sizes ? ctx->sizes->polynomials.count : 0;
    return size_is_constant(size) || size - INF_DYNAMIC <= made ? size : INF_DYNAMIC;
}

static bool read_size(struct parser *parser, void *result)
{
    return parse_size(parser, result);
}

static bool read_condition(struct parser *parser, void *result)
{
    return parse_condition(parser, result);
}

inf_size inf_size_parse(inf_context *ctx, const char *text)
{
    inf_size size = INF_DYNAMIC;
    return api_parse_fragment(ctx, "size", text, read_size, &size) ? size : INF_DYNAMIC;
}

inf_size inf_condition_parse(inf_context *ctx, const char *text)
{
    inf_size size = INF_DYNAMIC;
    return api_parse_fragment(ctx, "condition", text, read_condition, &size) ? size : INF_DYNAMIC;
}

const char *inf_size_text(inf_context *ctx, inf_size size)
{
    struct writer out = {.heap = &ctx->heap};
    print_size(ctx, &out, checked(ctx, size));
    return api_keep_text(ctx, &out);
}

const char *inf_condition_text(inf_context *ctx, inf_size condition)
{
    struct writer out = {.heap = &ctx->heap};
    print_condition(ctx, &out, checked(ctx, condition));
    return api_keep_text(ctx, &out);
}

inf_size_kind inf_size_kind_of(const inf_context *ctx, inf_size size)
{
    static const inf_size_kind kinds[] = {
        [ATOM_NAME] = INF_SIZE_NAME,
        [ATOM_VARIABLE] = INF_SIZE_DYNAMIC,
        [ATOM_FLOORDIV] = INF_SIZE_FLOORDIV,
        [ATOM_MOD] = INF_SIZE_MOD,
        [ATOM_MIN] = INF_SIZE_MIN,
        [ATOM_MAX] = INF_SIZE_MAX,
        [ATOM_NONNEGATIVE] = INF_SIZE_IS_NONNEGATIVE,
        [ATOM_ZERO] = INF_SIZE_IS_ZERO,
    };
    if (!size_is_symbolic(checked(ctx, size)))
        return size_is_constant(size) ? INF_SIZE_INTEGER : INF_SIZE_DYNAMIC;
    const struct atom *atom = size_as_atom(ctx, size);
    struct polynomial polynomial = polynomial_of(ctx, size);
    if (atom)
        return kinds[atom->kind];
    return polynomial.count > 1 || polynomial.constant ? INF_SIZE_SUM : INF_SIZE_PRODUCT;
}

size_t inf_size_operand_count(const inf_context *ctx, inf_size size)
{
    struct polynomial polynomial = polynomial_of(ctx, checked(ctx, size));
    switch (inf_size_kind_of(ctx, size)) {
    case INF_SIZE_DYNAMIC:
    case INF_SIZE_INTEGER:
    case INF_SIZE_NAME:
        return 0;
    case INF_SIZE_SUM:
        return polynomial.count + (polynomial.constant != 0);
    case INF_SIZE_PRODUCT:
        return term_degree(polynomial.terms) + (polynomial.terms->coefficient != 1);
    default:
        return atom_is_condition(size_as_atom(ctx, size)) ? 1 : 2;
    }
}

static inf_size factor_of(const inf_context *ctx, const struct term *term, size_t index)
{
    bool is_scaled = term->coefficient != 1;
    return is_scaled && !index ? term->coefficient
                               : atom_numbered(ctx, term->factors[index - is_scaled])->size;
}

inf_size inf_size_operand(inf_context *ctx, inf_size size, size_t index)
{
    if (index >= inf_size_operand_count(ctx, size))
        return INF_DYNAMIC;
    const struct atom *atom = size_as_atom(ctx, size);
    struct polynomial polynomial = polynomial_of(ctx, size);
    if (atom)
        return index ? atom->right : atom->left;
    if (inf_size_kind_of(ctx, size) == INF_SIZE_PRODUCT)
        return factor_of(ctx, polynomial.terms, index);
    return index < polynomial.count ? size_of_term(ctx, polynomial.terms[index])
                                    : polynomial.constant;
}

const char *inf_size_name(const inf_context *ctx, inf_size size)
{
    const struct atom *atom = size_as_atom(ctx, checked(ctx, size));
    return atom && atom->name ? atom->name->text : NULL;
}

struct bindings {
    const inf_context *context;
    const char *const *names;
    const inf_size *sizes;
    size_t count;
    bool are_integers;
    const struct name *missing;
};

static inf_size bound_size(void *user, struct size_leaf leaf)
{
    struct bindings *bindings = user;
    for (size_t i = 0; leaf.name && i < bindings->count; i++)
        if (span_is(name_span(leaf.name), bindings->names[i]))
            return bindings->are_integers ? size_of_integer(bindings->sizes[i])
                                          : checked(bindings->context, bindings->sizes[i]);
    bindings->missing = leaf.name;
    return leaf.size;
}

static inf_size substitute(inf_context *ctx, inf_size size, struct bindings *bindings)
{
    size = checked(ctx, size);
    return size_is_symbolic(size) ? size_substitute(ctx, size, bound_size, bindings) : size;
}

inf_size inf_size_substitute(inf_context *ctx, inf_size size, const char *const *names,
                             const inf_size *sizes, size_t count)
{
    size = substitute(ctx, size, &(struct bindings){ctx, names, sizes, count, false, NULL});
    return api_succeeded(ctx, true) ? size : INF_DYNAMIC;
}

bool inf_size_evaluate(inf_context *ctx, inf_size size, const char *const *names,
                       const int64_t *values, size_t count, int64_t *result)
{
    struct bindings bindings = {ctx, names, values, count, true, NULL};
    inf_size value = substitute(ctx, size, &bindings);
    if (size_is_constant(value)) {
        *result = value;
        return api_succeeded(ctx, true);
    }
    if (bindings.missing)
        return API_ERROR(ctx, E_ARGUMENT, "the size '%s' is given no value",
                         bindings.missing->text);
    if (checked(ctx, size) == INF_DYNAMIC)
        return API_ERROR(ctx, E_ARGUMENT, "a size that is not known has no value");
    return API_ERROR(ctx, E_RANGE, "with these values the size overflows or is divided by zero");
}
