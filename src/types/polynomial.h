/* polynomial.h - the inside of a symbolic size, for the solver and the printer.
 *
 * A polynomial is a constant plus terms, and a term is a coefficient times a product of atoms.
 * Atoms are numbered as they are made. Factors, and then terms, are in descending order of those
 * numbers, which makes the first term the leading one for division.
 */
#ifndef TYPES_POLYNOMIAL_H
#define TYPES_POLYNOMIAL_H

#include "base/integer.h"
#include "types/size.h"

/* The budget of one expression. Its weight counts atoms as if it were written out. */
enum { SIZE_TERMS = 32, SIZE_DEGREE = 8, SIZE_DEPTH = 12, SIZE_WEIGHT = 400 };

enum atom_kind {
    ATOM_NAME,
    ATOM_VARIABLE,
    ATOM_FLOORDIV, /* a constant divisor is 2 or more */
    ATOM_MOD,      /* the divisor is never constant */
    ATOM_MIN,
    ATOM_MAX,
    ATOM_NONNEGATIVE, /* the condition `left >= 0` */
    ATOM_ZERO,        /* the condition `left == 0` */
};

/* Uniqued, and lives as long as its context. Fields that the kind does not use are zero. */
struct atom {
    enum atom_kind kind;
    uint32_t variable;
    const struct name *name;
    inf_size left, right;
    inf_size size; /* the atom alone */
};

struct term {
    int64_t coefficient;
    uint32_t factors[SIZE_DEGREE]; /* numbers of atoms, then zeros */
};

struct polynomial {
    int64_t constant;
    const struct term *terms;
    uint32_t count;
    uint32_t newest_variable;
    uint16_t weight;
    uint8_t depth; /* 1 where every atom is a leaf */
    uint8_t kinds; /* a bit for each kind of atom that occurs, at any depth */

    /* It is an `or` of two or more conditions or their negations, which are its literals. The first
     * term has the atoms of all of them. */
    bool is_clause;
    bool repeats; /* some variable occurs in it more than once */

    uint16_t variable_count;
    const uint32_t *variables; /* each once, the newest first */
};

struct stored_polynomial {
    struct polynomial polynomial;
    inf_size size;
    struct term terms[];
};

typedef inf_size size_operation(inf_context *ctx, inf_size a, inf_size b);

struct recent_result {
    size_operation *operation;
    inf_size a, b, result;
};

enum { RECENT_RESULTS = 512 };

struct size_store {
    struct arena arena;
    struct table atom_table;
    struct table polynomial_table; /* but for lone atoms, which know their own */
    VECTOR(const struct atom *) atoms;
    VECTOR(struct stored_polynomial *) polynomials;
    VECTOR(inf_size) variables; /* by number, from 1, as far as they have been made in order */
    struct recent_result recent[RECENT_RESULTS];
};

/* `operation(a, b)`. Rules ask the same of a few sizes over and over, so recent answers are kept.
 */
static inline inf_size size_operate(inf_context *ctx, size_operation *operation, inf_size a,
                                    inf_size b)
{
    if (!ctx->sizes)
        return operation(ctx, a, b);
    uint64_t hash = hash_word(hash_word((uintptr_t)operation, (uint64_t)a), (uint64_t)b);
    struct recent_result *slot = &ctx->sizes->recent[hash % RECENT_RESULTS];
    if (slot->operation == operation && slot->a == a && slot->b == b)
        return slot->result;
    inf_size result = operation(ctx, a, b);
    if (result != INF_DYNAMIC)
        *slot = (struct recent_result){operation, a, b, result};
    return result;
}

#define KIND_BIT(kind) (1u << (kind))
#define QUOTIENT_KINDS (KIND_BIT(ATOM_VARIABLE) | KIND_BIT(ATOM_FLOORDIV))
#define CONDITION_KINDS (KIND_BIT(ATOM_NONNEGATIVE) | KIND_BIT(ATOM_ZERO))

/* A constant has no terms, and INF_DYNAMIC is passed through as if it were one. */
static inline struct polynomial polynomial_of(const inf_context *ctx, inf_size size)
{
    if (!size_is_symbolic(size))
        return (struct polynomial){.constant = size};
    return ctx->sizes->polynomials.items[size - INF_DYNAMIC - 1]->polynomial;
}

static inline const struct atom *atom_numbered(const inf_context *ctx, uint32_t number)
{
    return ctx->sizes->atoms.items[number - 1];
}

/* The one atom of a term of degree 1, or NULL. */
static inline const struct atom *term_atom(const inf_context *ctx, const struct term *term)
{
    return term->factors[1] ? NULL : atom_numbered(ctx, term->factors[0]);
}

/* The atom that `size` is, or NULL. */
static inline const struct atom *size_as_atom(const inf_context *ctx, inf_size size)
{
    struct polynomial polynomial = polynomial_of(ctx, size);
    if (polynomial.count != 1 || polynomial.constant || polynomial.terms[0].coefficient != 1)
        return NULL;
    return term_atom(ctx, &polynomial.terms[0]);
}

static inline uint32_t term_degree(const struct term *term)
{
    uint32_t degree = 0;
    while (degree < SIZE_DEGREE && term->factors[degree])
        degree++;
    return degree;
}

static inline bool atom_is_leaf(const struct atom *atom)
{
    return atom->kind <= ATOM_VARIABLE;
}

static inline bool atom_is_condition(const struct atom *atom)
{
    return atom->kind >= ATOM_NONNEGATIVE;
}

static inline bool atom_is_extremum(const struct atom *atom)
{
    return atom->kind == ATOM_MIN || atom->kind == ATOM_MAX;
}

static inline bool atom_divides_by_constant(const struct atom *atom)
{
    return atom->kind == ATOM_FLOORDIV && size_is_constant(atom->right);
}

/* Whether the clause's literal of that index is the negation of its atom. */
bool clause_negates(struct polynomial clause, uint32_t index);

/* Uniques an atom whose operands are already in normal form. */
inf_size size_of_atom(inf_context *ctx, struct atom key);

/* Applies the operation of a kind that is not a leaf, and normalises the result. */
inf_size size_apply(inf_context *ctx, enum atom_kind kind, inf_size left, inf_size right);

/* A polynomial being built. After a failure it stays failed, and finishes as INF_DYNAMIC. */
struct sum {
    int64_t constant;
    uint32_t count;
    bool failed;
    struct term terms[SIZE_TERMS + SIZE_TERMS / 2];
};

static inline void sum_start(struct sum *sum, int64_t constant)
{
    sum->constant = constant;
    sum->count = 0;
    sum->failed = false;
}

/* A term without factors is a constant. */
void sum_add_term(struct sum *sum, struct term term);
void sum_add_scaled(const inf_context *ctx, struct sum *sum, inf_size size, int64_t scale);
inf_size sum_finish(inf_context *ctx, const struct sum *sum);

inf_size size_of_term(inf_context *ctx, struct term term);

/* `a + scale * b`. */
inf_size size_add_scaled(inf_context *ctx, inf_size a, inf_size b, int64_t scale);

/* Rebuilds `size` with each atom of its terms replaced by what `map` gives for it. */
typedef inf_size atom_mapper(void *user, const struct atom *atom);
inf_size size_map_atoms(inf_context *ctx, inf_size size, atom_mapper *map, void *user);

/* Replaces one atom, at any depth. */
inf_size size_replace_atom(inf_context *ctx, inf_size size, const struct atom *atom,
                           inf_size value);

/* Whether `atom` occurs in `size`, at any depth. */
bool size_contains(const inf_context *ctx, inf_size size, const struct atom *atom);

bool size_has_variable(const inf_context *ctx, inf_size size, uint32_t number);

/* Writes `*size` as `result * divisor + rest`, term by term, and leaves the rest in `*size`. */
inf_size size_take_multiples(inf_context *ctx, inf_size *size, struct term divisor);

/* Calls `visit` for each variable, until it returns false. False if it did. */
typedef bool variable_visitor(void *user, uint32_t number);

static inline bool size_visit_variables(const inf_context *ctx, inf_size size,
                                        variable_visitor *visit, void *user)
{
    struct polynomial polynomial = polynomial_of(ctx, size);
    for (uint32_t i = 0; i < polynomial.variable_count; i++)
        if (!visit(user, polynomial.variables[i]))
            return false;
    return true;
}

/* Divides `term` by `divisor` in place. False, with `term` spoiled, if that is not exact. */
bool term_divide(struct term *term, const struct term *divisor);

/* The polynomial that gives `a` when multiplied by `b`, or INF_DYNAMIC. */
inf_size size_divide_exactly(inf_context *ctx, inf_size a, inf_size b);

/* The greatest term that divides all of `a` and of `b`. Its coefficient is not negative. */
struct term size_common_factor(const inf_context *ctx, inf_size a, inf_size b);

/* The greatest common divisor of the coefficients, the constant left out. */
int64_t polynomial_content(struct polynomial polynomial);

/* Neither argument is INT64_MIN, and a divisor is not zero. */
static inline int64_t integer_floordiv(int64_t a, int64_t b)
{
    return a / b - (a % b != 0 && (a < 0) != (b < 0));
}

static inline int64_t integer_gcd(int64_t a, int64_t b)
{
    return (int64_t)greatest_common_divisor(integer_magnitude(a), integer_magnitude(b));
}

#endif
