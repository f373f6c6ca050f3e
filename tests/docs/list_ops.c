/* list_ops.c - what the bundled definitions cover.
 *
 *   list_ops page        prints docs/coverage.md
 *   list_ops declared    prints the ops that have a result whose shape no rule determines
 */
#include "definitions/registry.h"
#include "verifier/op_rule.h"

#include <infimum/infimum.h>
#include <stdio.h>
#include <string.h>

/* Which results may be shaped */

/* Tries samples, since a constraint may call any function. Some are no valid type. */
static bool may_be_shaped(inf_context *ctx, const struct constraint *constraint)
{
    static const char *const containers[] = {
        "tensor<%s%s>", "memref<%s%s>", "vector<%s%s>",
        "tensor<%s%s, #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>>"};
    static const char *const shapes[] = {"", "4x", "4x4x", "4x4x4x", "4x4x4x4x", "4x4x4x4x4x"};
    static const char *const elements[] = {"f32",   "i1",           "i8",
                                           "i32",   "i64",          "ui32",
                                           "index", "complex<f32>", "!quant.uniform<i8:f32, 1.0>"};
    const inf_type *own = inf_type_parse(ctx, "!torch.vtensor<[4],f32>");
    if (own && rule_type_may_meet(ctx, own, constraint))
        return true;
    for (size_t i = 0; i < COUNT_OF(containers); i++)
        for (size_t j = 0; j < COUNT_OF(shapes); j++)
            for (size_t k = 0; k < COUNT_OF(elements); k++) {
                char text[128];
                snprintf(text, sizeof text, containers[i], shapes[j], elements[k]);
                const inf_type *type = inf_type_parse(ctx, text);
                if (type && rule_type_may_meet(ctx, type, constraint))
                    return true;
            }
    return false;
}

/* Which shapes a rule determines */

/* Follows a result's shape through one activation, in search of an equation that has it. */
struct search {
    const struct definition *definition;
    const struct member *result;
    uint64_t locals; /* those that carry the shape; the first 64 are tracked */
    uint32_t depth;  /* of calls */
    bool returns, is_equated;
};

enum { LIMIT_CALLS = 5 };

static void follow(struct search *search, const struct statement *statement);
static bool carries(struct search *search, const struct expression *expression);

static uint64_t local_bit(uint32_t local)
{
    return local < 64 ? UINT64_C(1) << local : 0;
}

static bool is_named(const struct name *name, const char *text)
{
    return strcmp(name->text, text) == 0;
}

static bool drops_sizes(const struct name *function)
{
    static const char *const names[] = {"element",      "width",    "signedness", "kind",
                                        "len",          "rank",     "known",      "encoding",
                                        "memory_space", "scalable", "strides",    "offset"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (is_named(function, names[i]))
            return true;
    return false;
}

/* A bit for each operand that carries the shape. */
static uint64_t carrying_operands(struct search *search, const struct expression *expression)
{
    uint64_t carrying = 0;
    for (uint32_t i = 0; i < expression->count; i++)
        if (carries(search, expression->operands[i]))
            carrying |= local_bit(i);
    return carrying;
}

static bool call_carries(struct search *search, const struct expression *call)
{
    const struct name *name = call->function->name;
    uint64_t arguments = carrying_operands(search, call);
    if (call->function->builtin) {
        if (is_named(name, "compatible") || is_named(name, "compatible_ignoring"))
            search->is_equated |= arguments != 0;
        return arguments && !drops_sizes(name);
    }
    struct search inner = {search->definition, search->result, .locals = arguments,
                           .depth = search->depth + 1};
    if (inner.depth <= LIMIT_CALLS)
        follow(&inner, call->function->body);
    search->is_equated |= inner.is_equated;
    return inner.returns;
}

/* `rank(x) == 0` is the one equation on a rank that gives a shape. */
static bool says_scalar(struct search *search, const struct expression *equation)
{
    const struct expression *left = equation->operands[0], *right = equation->operands[1];
    return left->kind == EXPRESSION_CALL && is_named(left->function->name, "rank") &&
           right->kind == EXPRESSION_INTEGER && right->integer == 0 &&
           carrying_operands(search, left);
}

static bool comprehension_carries(struct search *search, const struct statement *body)
{
    struct search inner = *search;
    inner.returns = false;
    follow(&inner, body);
    search->is_equated |= inner.is_equated;
    return inner.returns;
}

static bool carries(struct search *search, const struct expression *expression)
{
    if (!expression)
        return false;
    switch (expression->kind) {
    case EXPRESSION_RESULTS:
        return true;
    case EXPRESSION_MEMBER:
        return &search->definition->members[expression->index] == search->result;
    case EXPRESSION_LOCAL:
        return search->locals & local_bit(expression->index);
    case EXPRESSION_FIELD:
        return expression->name == search->result->name || is_named(expression->name, "results");
    case EXPRESSION_COLLECT:
        return comprehension_carries(search, expression->body);
    case EXPRESSION_CALL:
        return call_carries(search, expression);
    case EXPRESSION_IS:
        return false;
    case EXPRESSION_CHOICE:
        return carries(search, expression->operands[1]) + carries(search, expression->operands[2]);
    case EXPRESSION_EQUAL:
        if (carrying_operands(search, expression) || says_scalar(search, expression))
            search->is_equated = true;
        return false;
    default:
        return carrying_operands(search, expression);
    }
}

static void follow(struct search *search, const struct statement *statement)
{
    for (; statement; statement = statement->next) {
        bool is_carried = statement->kind != STATEMENT_IF && carries(search, statement->expression);
        if (statement->kind == STATEMENT_RETURN || statement->kind == STATEMENT_COLLECT)
            search->returns |= is_carried;
        for (uint32_t i = 0; i < statement->local_count; i++) {
            uint64_t bit = local_bit(statement->first_local + i);
            search->locals = is_carried ? search->locals | bit : search->locals & ~bit;
        }
        follow(search, statement->body);
        follow(search, statement->otherwise);
    }
}

/* Whether it leaves no size open. */
static bool gives_shape(inf_context *ctx, const struct constraint *constraint)
{
    if (!may_be_shaped(ctx, constraint))
        return true;
    switch (constraint->kind) {
    case CONSTRAINT_EXACT:
    case CONSTRAINT_VARIABLE:
        return true;
    case CONSTRAINT_PATTERN:
        for (int32_t i = 0; i < constraint->rank; i++)
            if (!constraint->arguments[i])
                return false;
        return constraint->rank != UNRANKED;
    case CONSTRAINT_CALL:
        return is_named(constraint->function->name, "Rank") &&
               span_equals(constraint->arguments[0]->text, span_of("0"));
    case CONSTRAINT_NAMED:
    case CONSTRAINT_OF:
        return gives_shape(ctx, constraint->first);
    case CONSTRAINT_AND:
        return gives_shape(ctx, constraint->first) || gives_shape(ctx, constraint->second);
    case CONSTRAINT_OR:
        return gives_shape(ctx, constraint->first) && gives_shape(ctx, constraint->second);
    default:
        return false;
    }
}

static bool has_rule(inf_context *ctx, const struct definition *definition,
                     const struct member *result)
{
    for (const struct edge *edge = definition->edges; edge; edge = edge->next)
        if (!edge->to)
            return true;
    struct search search = {.definition = definition, .result = result};
    follow(&search, definition->rule);
    return search.is_equated || definition->callee || gives_shape(ctx, result->constraint);
}

static bool has_static_form(const struct statement *statement)
{
    for (; statement; statement = statement->next)
        if (statement->kind == STATEMENT_STATIC || has_static_form(statement->body) ||
            has_static_form(statement->otherwise))
            return true;
    return false;
}

/* The table */

enum column { OPS, TYPES, ATTRIBUTES, CUSTOM, SHAPED, RULED, STATIC, COLUMN_COUNT };

struct survey {
    inf_context *context;
    bool lists_declared;
    unsigned counts[COLUMN_COUNT];
};

static void count_name(void *user, struct span name)
{
    (void)name;
    ++*(unsigned *)user;
}

static void survey_op(void *user, struct span name)
{
    struct survey *survey = user;
    const struct definition *definition = op_kind_definition(registry_op(survey->context, name));
    bool is_shaped = false, is_declared = false;
    for (uint32_t i = 0; i < definition->member_count; i++) {
        const struct member *member = &definition->members[i];
        if (member->role == ROLE_RESULT && may_be_shaped(survey->context, member->constraint)) {
            is_shaped = true;
            is_declared |= !has_rule(survey->context, definition, member);
        }
    }
    survey->counts[OPS]++;
    survey->counts[CUSTOM] += definition->format != NULL;
    survey->counts[SHAPED] += is_shaped;
    survey->counts[RULED] += is_shaped && !is_declared;
    survey->counts[STATIC] += has_static_form(definition->rule);
    if (is_declared && survey->lists_declared)
        printf("%.*s\n", SPAN_ARGUMENTS(name));
}

/* False if its definitions are faulty. */
static bool survey_dialect(struct survey *survey, struct span name)
{
    inf_context *ctx = survey->context = inf_context_create();
    bool is_sound = ctx && registry_read_all(ctx, name);
    if (is_sound) {
        registry_each(ctx, name, SUBJECT_OP, survey_op, survey);
        registry_each(ctx, name, SUBJECT_TYPE, count_name, &survey->counts[TYPES]);
        registry_each(ctx, name, SUBJECT_ATTRIBUTE, count_name, &survey->counts[ATTRIBUTES]);
    } else {
        fprintf(stderr, "list_ops: cannot read the dialect %.*s\n", SPAN_ARGUMENTS(name));
    }
    inf_context_destroy(ctx);
    return is_sound;
}

static void print_row(const char *title, const unsigned *counts)
{
    printf("| %s |", title);
    for (int i = 0; i < COLUMN_COUNT; i++)
        printf(" %u |", counts[i]);
    putchar('\n');
}

static const char opening[] =
    "# Bundled dialects\n"
    "\n"
    "These follow MLIR 22.1 and StableHLO 1.13, but for a few [differences](differences.md).\n"
    "Ops of any other dialect are [passed over](reading.md), or can be [defined](reference.md).\n"
    "`make docs` writes this page from the definitions in `src/dialects/`.\n"
    "\n"
    "| Dialect | Ops | Types | Attributes | Custom syntax | Shaped result | Shape rule "
    "| Static form |\n"
    "|---|--:|--:|--:|--:|--:|--:|--:|\n";

static const char legend[] =
    "\n"
    "The builtin types and attributes are part of the library, and are not counted. The last four\n"
    "columns count ops:\n"
    "\n"
    "| Column | The op |\n"
    "|---|---|\n"
    "| Custom syntax | Has a form besides the generic one |\n"
    "| Shaped result | May give a tensor, a memref or a vector |\n"
    "| Shape rule | Has an equation, pattern, edge or call for each such result's shape, or a part "
    "of it. "
    "The [other ops](../tests/docs/declared.txt) declare their results. |\n"
    "| Static form | Is rewritten by `refine` once enough of its operands are known. "
    "The targets of `stablehlo.custom_call` have more. |\n";

int main(int argc, char **argv)
{
    bool is_page = argc == 2 && strcmp(argv[1], "page") == 0;
    if (!is_page && (argc != 2 || strcmp(argv[1], "declared") != 0)) {
        fputs("usage: list_ops page|declared\n", stderr);
        return 2;
    }
    if (is_page)
        fputs(opening, stdout);
    unsigned totals[COLUMN_COUNT] = {0};
    for (const struct bundled_dialect *dialect = bundled_dialects; dialect->name; dialect++) {
        struct survey survey = {.lists_declared = !is_page};
        if (!survey_dialect(&survey, span_of(dialect->name)))
            return 1;
        if (is_page && survey.counts[OPS])
            print_row(dialect->name, survey.counts);
        for (int i = 0; i < COLUMN_COUNT; i++)
            totals[i] += survey.counts[i];
    }
    if (is_page) {
        print_row("**All**", totals);
        fputs(legend, stdout);
    }
    return 0;
}
