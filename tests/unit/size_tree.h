/* size_tree.h - random expressions in x, y and z, kept as written, to hold the normal form to. */
#ifndef TESTS_SIZE_TREE_H
#define TESTS_SIZE_TREE_H

#include "size_solver/solver.h"
#include "types/polynomial.h"
#include "unit.h"

enum { UNKNOWNS = 3 };

enum tree_kind {
    TREE_CONSTANT,
    TREE_UNKNOWN,
    TREE_ADD,
    TREE_SUBTRACT,
    TREE_MULTIPLY,
    TREE_MIN,
    TREE_MAX,
    TREE_FLOORDIV,
    TREE_CEILDIV,
    TREE_MOD,
    TREE_QUOTIENT,
    TREE_REMAINDER,
    TREE_SELECT, /* the condition is the third operand */
    TREE_EQUAL,
    TREE_UNEQUAL,
    TREE_AT_LEAST,
    TREE_AND,
    TREE_OR,
};

struct tree {
    enum tree_kind kind;
    int64_t number;
    struct tree *operands[3];
};

static inline bool tree_divides(const struct tree *tree)
{
    return tree->kind >= TREE_FLOORDIV && tree->kind <= TREE_REMAINDER;
}

static inline int64_t random_between(uint64_t *seed, int64_t low, int64_t high)
{
    return low + (int64_t)random_below(seed, (uint64_t)(high - low + 1));
}

static inline struct tree *random_condition(struct arena *arena, uint64_t *seed, int depth);

static inline struct tree *random_tree(struct arena *arena, uint64_t *seed, int depth)
{
    struct tree *tree = ARENA_NEW(arena, struct tree);
    if (depth <= 0 || !random_below(seed, 6)) {
        tree->kind = random_below(seed, 3) ? TREE_UNKNOWN : TREE_CONSTANT;
        tree->number = tree->kind == TREE_UNKNOWN ? random_between(seed, 0, UNKNOWNS - 1)
                                                  : random_between(seed, -3, 6);
        return tree;
    }
    tree->kind = (enum tree_kind)random_between(
        seed, TREE_ADD, random_below(seed, 3) ? TREE_SELECT : TREE_MULTIPLY);
    tree->operands[0] = random_tree(arena, seed, depth - 1);
    struct tree *right = random_tree(arena, seed, depth - 1);
    if ((tree_divides(tree) || tree->kind == TREE_MULTIPLY) && random_below(seed, 3))
        *right =
            (struct tree){.number = random_between(seed, 2, 4) * (random_below(seed, 5) ? 1 : -1)};
    tree->operands[1] = right;
    if (tree->kind == TREE_SELECT)
        tree->operands[2] = random_condition(arena, seed, depth - 1);
    return tree;
}

static inline struct tree *random_condition(struct arena *arena, uint64_t *seed, int depth)
{
    struct tree *tree = ARENA_NEW(arena, struct tree);
    bool is_compound = depth > 0 && !random_below(seed, 5);
    tree->kind =
        (enum tree_kind)random_between(seed, TREE_EQUAL, is_compound ? TREE_OR : TREE_AT_LEAST);
    for (int i = 0; i < 2; i++)
        tree->operands[i] = is_compound ? random_condition(arena, seed, depth - 1)
                                        : random_tree(arena, seed, depth - i);
    return tree;
}

static inline struct tree *new_tree(struct arena *arena, enum tree_kind kind, int64_t number)
{
    struct tree *tree = ARENA_NEW(arena, struct tree);
    *tree = (struct tree){.kind = kind, .number = number};
    return tree;
}

/* Sums, multiples, and divisions by 2 to 4, of x alone. */
static inline struct tree *random_periodic_tree(struct arena *arena, uint64_t *seed, int depth)
{
    static const enum tree_kind kinds[] = {TREE_ADD,      TREE_SUBTRACT, TREE_SUBTRACT,
                                           TREE_MULTIPLY, TREE_FLOORDIV, TREE_FLOORDIV,
                                           TREE_CEILDIV,  TREE_MOD};
    if (depth <= 0)
        return random_below(seed, 4) ? new_tree(arena, TREE_UNKNOWN, 0)
                                     : new_tree(arena, TREE_CONSTANT, random_between(seed, -3, 6));
    struct tree *tree = new_tree(arena, kinds[random_below(seed, COUNT_OF(kinds))], 0);
    tree->operands[0] = random_periodic_tree(arena, seed, depth - 1);
    tree->operands[1] =
        tree->kind <= TREE_SUBTRACT
            ? random_periodic_tree(arena, seed, (int)random_below(seed, (uint64_t)depth))
            : new_tree(arena, TREE_CONSTANT, random_between(seed, 2, 4));
    return tree;
}

static inline struct tree *random_periodic_condition(struct arena *arena, uint64_t *seed, int depth)
{
    struct tree *tree =
        new_tree(arena, (enum tree_kind)random_between(seed, TREE_EQUAL, TREE_AT_LEAST), 0);
    tree->operands[0] = random_periodic_tree(arena, seed, depth);
    tree->operands[1] = random_periodic_tree(arena, seed, (int)random_below(seed, (uint64_t)depth));
    return tree;
}

static inline struct range random_range(uint64_t *seed)
{
    static const struct range ranges[] = {
        {INT64_MIN, INT64_MAX}, {0, INT64_MAX}, {0, INT64_MAX}, {1, INT64_MAX},
        {INT64_MIN, 2},         {-2, 3},        {0, 1},
    };
    return ranges[random_below(seed, COUNT_OF(ranges))];
}

/* A solver with one variable for each unknown, named x, y and z; z sometimes has no name. */
struct unknowns {
    inf_context *context;
    struct solver *solver;
    inf_size sizes[UNKNOWNS];
    struct range ranges[UNKNOWNS];
};

static inline struct unknowns random_unknowns(inf_context *ctx, uint64_t *seed)
{
    struct unknowns unknowns = {.context = ctx, .solver = solver_create(ctx, UINT32_MAX)};
    for (int i = 0; i < UNKNOWNS; i++) {
        unknowns.ranges[i] = random_range(seed);
        unknowns.sizes[i] = solver_variable(unknowns.solver, unknowns.ranges[i]);
        if (i + 1 < UNKNOWNS || random_below(seed, 3))
            solver_name(unknowns.solver, unknowns.sizes[i],
                        name_get(ctx, (struct span){&"xyz"[i], 1}));
    }
    return unknowns;
}

static inline inf_size tree_size(const struct unknowns *unknowns, const struct tree *tree)
{
    static inf_size (*const operations[])(inf_context *, inf_size, inf_size) = {
        [TREE_ADD] = size_add,           [TREE_SUBTRACT] = size_subtract,
        [TREE_MULTIPLY] = size_multiply, [TREE_MIN] = size_min,
        [TREE_MAX] = size_max,           [TREE_FLOORDIV] = size_floordiv,
        [TREE_CEILDIV] = size_ceildiv,   [TREE_MOD] = size_mod,
        [TREE_EQUAL] = size_equal,       [TREE_AT_LEAST] = size_at_least,
        [TREE_AND] = size_and,           [TREE_OR] = size_or,
    };
    if (tree->kind <= TREE_UNKNOWN)
        return tree->kind == TREE_UNKNOWN ? unknowns->sizes[tree->number] : tree->number;
    inf_size a = tree_size(unknowns, tree->operands[0]), b = tree_size(unknowns, tree->operands[1]);
    switch (tree->kind) {
    case TREE_QUOTIENT:
        return solver_quotient(unknowns->solver, a, b);
    case TREE_REMAINDER:
        return solver_remainder(unknowns->solver, a, b);
    case TREE_SELECT:
        return solver_select(unknowns->solver, tree_size(unknowns, tree->operands[2]), a, b);
    case TREE_UNEQUAL:
        return size_not(unknowns->context, size_equal(unknowns->context, a, b));
    default:
        return operations[tree->kind](unknowns->context, a, b);
    }
}

/* Values for the unknowns. Evaluation sets `undefined` when it divides by zero. */
struct point {
    int64_t values[UNKNOWNS];
    bool undefined;
};

static inline int64_t apply_at(struct point *point, enum tree_kind kind, int64_t a, int64_t b)
{
    if (kind >= TREE_FLOORDIV && kind <= TREE_REMAINDER && b == 0) {
        point->undefined = true;
        return 0;
    }
    switch (kind) {
    case TREE_ADD:
        return a + b;
    case TREE_SUBTRACT:
        return a - b;
    case TREE_MULTIPLY:
    case TREE_AND:
        return a * b;
    case TREE_MIN:
        return a < b ? a : b;
    case TREE_MAX:
    case TREE_OR:
        return a > b ? a : b;
    case TREE_FLOORDIV:
        return (a - apply_at(point, TREE_MOD, a, b)) / b;
    case TREE_CEILDIV:
        return -apply_at(point, TREE_FLOORDIV, -a, b);
    case TREE_MOD:
        return (a % b + b) % b;
    case TREE_QUOTIENT:
        return a / b;
    case TREE_REMAINDER:
        return a % b;
    case TREE_AT_LEAST:
        return a >= b;
    default:
        return (a == b) == (kind == TREE_EQUAL);
    }
}

static inline int64_t tree_at(struct point *point, const struct tree *tree)
{
    if (tree->kind <= TREE_UNKNOWN)
        return tree->kind == TREE_UNKNOWN ? point->values[tree->number] : tree->number;
    int64_t a = tree_at(point, tree->operands[0]), b = tree_at(point, tree->operands[1]);
    if (tree->kind == TREE_SELECT)
        return tree_at(point, tree->operands[2]) ? a : b;
    return apply_at(point, tree->kind, a, b);
}

static inline enum tree_kind tree_kind_of(const struct atom *atom)
{
    static const enum tree_kind kinds[] = {
        [ATOM_FLOORDIV] = TREE_FLOORDIV, [ATOM_MOD] = TREE_MOD,
        [ATOM_MIN] = TREE_MIN,           [ATOM_MAX] = TREE_MAX,
        [ATOM_ZERO] = TREE_EQUAL,        [ATOM_NONNEGATIVE] = TREE_AT_LEAST,
    };
    return kinds[atom->kind];
}

/* The size is in terms of the names. */
static inline int64_t size_at(const inf_context *ctx, struct point *point, inf_size size)
{
    struct polynomial polynomial = polynomial_of(ctx, size);
    int64_t total = polynomial.constant;
    for (uint32_t i = 0; i < polynomial.count; i++) {
        int64_t product = polynomial.terms[i].coefficient;
        for (uint32_t j = term_degree(&polynomial.terms[i]); j-- > 0;) {
            const struct atom *atom = atom_numbered(ctx, polynomial.terms[i].factors[j]);
            product *= atom->name
                           ? point->values[atom->name->text[0] - 'x']
                           : apply_at(point, tree_kind_of(atom), size_at(ctx, point, atom->left),
                                      size_at(ctx, point, atom->right));
        }
        total += product;
    }
    return total;
}

#endif
