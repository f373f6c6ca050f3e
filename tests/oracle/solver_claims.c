/* solver_claims.c - writes the solver's claims about random expressions as SMT-LIB.
 *
 * Each query asks for a counterexample to one trial, so none may be satisfiable. The argument is
 * the number of trials.
 */
#include "size_tree.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const char prelude[] =
    "(set-option :timeout 200)\n"
    "(declare-const x Int) (declare-const y Int) (declare-const z Int)\n"
    "(define-fun least ((a Int) (b Int)) Int (ite (< a b) a b))\n"
    "(define-fun greatest ((a Int) (b Int)) Int (ite (< a b) b a))\n"
    "(define-fun floordiv ((a Int) (b Int)) Int (ite (> b 0) (div a b) (div (- a) (- b))))\n"
    "(define-fun ceildiv ((a Int) (b Int)) Int (- (floordiv (- a) b)))\n"
    "(define-fun floormod ((a Int) (b Int)) Int (- a (* b (floordiv a b))))\n"
    "(define-fun quotient ((a Int) (b Int)) Int (ite (>= a 0) (div a b) (- (div (- a) b))))\n"
    "(define-fun remainder ((a Int) (b Int)) Int (- a (* b (quotient a b))))\n"
    "(define-fun choose ((a Int) (b Int) (c Int)) Int (ite (= c 1) a b))\n"
    "(define-fun equal ((a Int) (b Int)) Int (ite (= a b) 1 0))\n"
    "(define-fun unequal ((a Int) (b Int)) Int (ite (= a b) 0 1))\n"
    "(define-fun at-least ((a Int) (b Int)) Int (ite (>= a b) 1 0))\n";

static const char *const functions[] = {
    [TREE_ADD] = "+",           [TREE_SUBTRACT] = "-",        [TREE_MULTIPLY] = "*",
    [TREE_MIN] = "least",       [TREE_MAX] = "greatest",      [TREE_FLOORDIV] = "floordiv",
    [TREE_CEILDIV] = "ceildiv", [TREE_MOD] = "floormod",      [TREE_QUOTIENT] = "quotient",
    [TREE_SELECT] = "choose",   [TREE_EQUAL] = "equal",       [TREE_REMAINDER] = "remainder",
    [TREE_UNEQUAL] = "unequal", [TREE_AT_LEAST] = "at-least", [TREE_AND] = "least",
    [TREE_OR] = "greatest",
};

static void put_integer(int64_t integer)
{
    printf(integer < 0 ? " (- %" PRId64 ")" : " %" PRId64, integer < 0 ? -integer : integer);
}

static void put_tree(const struct tree *tree)
{
    if (tree->kind == TREE_CONSTANT) {
        put_integer(tree->number);
    } else if (tree->kind == TREE_UNKNOWN) {
        printf(" %c", "xyz"[tree->number]);
    } else {
        printf(" (%s", functions[tree->kind]);
        for (size_t i = 0; i < COUNT_OF(tree->operands) && tree->operands[i]; i++)
            put_tree(tree->operands[i]);
        printf(")");
    }
}

static void put_size(const inf_context *ctx, inf_size size)
{
    struct polynomial polynomial = polynomial_of(ctx, size);
    printf(" (+ 0");
    put_integer(polynomial.constant);
    for (uint32_t i = 0; i < polynomial.count; i++) {
        printf(" (*");
        put_integer(polynomial.terms[i].coefficient);
        for (uint32_t j = term_degree(&polynomial.terms[i]); j-- > 0;) {
            const struct atom *atom = atom_numbered(ctx, polynomial.terms[i].factors[j]);
            if (atom->name) {
                printf(" %s", atom->name->text);
                continue;
            }
            printf(" (%s", functions[tree_kind_of(atom)]);
            put_size(ctx, atom->left);
            put_size(ctx, atom->right);
            printf(")");
        }
        printf(")");
    }
    printf(")");
}

/* A run that divides by zero does not complete, so nothing is claimed of it. */
static void assert_defined(const struct tree *tree)
{
    if (tree_divides(tree)) {
        printf("(assert (distinct 0");
        put_tree(tree->operands[1]);
        printf("))\n");
    }
    for (size_t i = 0; i < COUNT_OF(tree->operands) && tree->operands[i]; i++)
        assert_defined(tree->operands[i]);
}

static void put_within(const struct tree *tree, struct range range)
{
    printf(" (<=");
    if (range.low != INT64_MIN)
        put_integer(range.low);
    put_tree(tree);
    put_tree(tree);
    if (range.high != INT64_MAX)
        put_integer(range.high);
    printf(")");
}

static void assert_within(const struct tree *tree, struct range range)
{
    assert_defined(tree);
    printf("(assert");
    put_within(tree, range);
    printf(")\n");
}

static void put_requirement(void *user, inf_size condition)
{
    printf(" (= 1");
    put_size(user, condition);
    printf(")");
}

static void deny_claims(const struct unknowns *unknowns, const struct tree *query)
{
    inf_size size = tree_size(unknowns, query), presented = solver_present(unknowns->solver, size);
    assert_defined(query);
    printf("(assert (not (and");
    put_within(query, solver_range(unknowns->solver, size));
    if (presented != INF_DYNAMIC) {
        printf(" (=");
        put_tree(query);
        put_size(unknowns->context, presented);
        printf(")");
    }
    solver_requirements(unknowns->solver, (struct solver_mark){0}, put_requirement,
                        unknowns->context);
    printf(")))\n");
}

/* Moves some constants to where the solver's own arithmetic could overflow. */
static void magnify(struct tree *tree, uint64_t *seed)
{
    static const int shifts[] = {31, 32, 59, 60};
    if (tree->kind == TREE_CONSTANT && random_below(seed, 2))
        tree->number = tree->number * (INT64_C(1) << shifts[random_below(seed, COUNT_OF(shifts))]) +
                       random_between(seed, -1, 1);
    for (size_t i = 0; i < COUNT_OF(tree->operands) && tree->operands[i]; i++)
        magnify(tree->operands[i], seed);
}

/* Where the solver finds a contradiction, the facts alone must be unsatisfiable. */
static void put_trial(uint64_t number)
{
    uint64_t seed = ~number;
    inf_context *ctx = context_create(NULL, NULL);
    struct unknowns unknowns = random_unknowns(ctx, &seed);
    printf("(push) (echo \"trial %" PRIu64 "\")\n", number);
    for (int i = 0; i < UNKNOWNS; i++)
        assert_within(&(struct tree){.kind = TREE_UNKNOWN, .number = i}, unknowns.ranges[i]);
    bool consistent = true, is_huge = number % 3 == 0, is_periodic = number % 5 < 2;
    for (uint64_t count = random_below(&seed, 4); count > 0 && consistent; count--) {
        struct tree *fact = is_periodic
                                ? random_periodic_condition(&ctx->arena, &seed, 2)
                                : random_condition(&ctx->arena, &seed, 1 + (int)(count % 2));
        if (is_huge)
            magnify(fact, &seed);
        assert_within(fact, (struct range){1, 1});
        consistent = solver_assume(unknowns.solver, tree_size(&unknowns, fact), 0);
    }
    struct tree *query =
        is_periodic
            ? (number % 2 ? random_periodic_tree : random_periodic_condition)(&ctx->arena, &seed, 4)
            : (number % 2 ? random_tree : random_condition)(&ctx->arena, &seed, 2);
    if (is_huge)
        magnify(query, &seed);
    if (consistent)
        deny_claims(&unknowns, query);
    printf("(check-sat) (pop)\n");
    solver_destroy(unknowns.solver);
    context_destroy(ctx);
}

int main(int argc, char **argv)
{
    uint64_t trials = argc > 1 ? strtoull(argv[1], NULL, 10) : 0;
    fputs(prelude, stdout);
    for (uint64_t number = 0; number < trials; number++)
        put_trial(number);
    return 0;
}
