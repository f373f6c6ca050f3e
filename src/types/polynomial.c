/* polynomial.c - the store of atoms and polynomials, and their ring arithmetic. */
#include "types/polynomial.h"

/* Stored numbers stay within this, so that they can be negated and are never reserved sizes. */
#define LARGEST_COEFFICIENT (INT64_C(1) << 62)

struct stored_atom {
    struct atom atom;
    uint32_t newest_variable;
    uint16_t weight;
    uint8_t depth, kinds;
};

struct stored_polynomial {
    struct polynomial polynomial;
    inf_size size;
    struct term terms[];
};

struct size_store {
    struct arena arena;
    struct table atom_table;
    struct table polynomial_table; /* but for lone atoms, which know their own */
    VECTOR(struct stored_atom *) atoms;
    VECTOR(struct stored_polynomial *) polynomials;
};

void size_store_release(inf_context *ctx)
{
    struct size_store *store = ctx->sizes;
    if (!store)
        return;
    arena_release(&store->arena);
    table_release(&ctx->heap, &store->atom_table);
    table_release(&ctx->heap, &store->polynomial_table);
    VECTOR_RELEASE(&ctx->heap, &store->atoms);
    VECTOR_RELEASE(&ctx->heap, &store->polynomials);
    heap_free(&ctx->heap, store);
    ctx->sizes = NULL;
}

struct polynomial polynomial_of(const inf_context *ctx, inf_size size)
{
    if (!size_is_symbolic(size))
        return (struct polynomial){.constant = size};
    return ctx->sizes->polynomials.items[size - INF_DYNAMIC - 1]->polynomial;
}

const struct atom *atom_numbered(const inf_context *ctx, uint32_t number)
{
    return &ctx->sizes->atoms.items[number - 1]->atom;
}

const struct atom *size_as_atom(const inf_context *ctx, inf_size size)
{
    struct polynomial polynomial = polynomial_of(ctx, size);
    if (polynomial.count != 1 || polynomial.constant || polynomial.terms[0].coefficient != 1)
        return NULL;
    return term_atom(ctx, &polynomial.terms[0]);
}

uint32_t size_newest_variable(const inf_context *ctx, inf_size size)
{
    return polynomial_of(ctx, size).newest_variable;
}

static uint32_t larger(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

static bool is_storable(int64_t number)
{
    return number >= -LARGEST_COEFFICIENT && number <= LARGEST_COEFFICIENT;
}

static bool polynomial_matches(const void *item, const void *key)
{
    const struct polynomial *polynomial = item;
    const struct sum *sum = key;
    return polynomial->constant == sum->constant && polynomial->count == sum->count &&
           memcmp(polynomial->terms, sum->terms, sum->count * sizeof(struct term)) == 0;
}

/* Fills in what follows from the terms. False if they are over budget. */
static bool summarise(const struct size_store *store, const struct sum *sum,
                      struct polynomial *summary)
{
    uint32_t weight = 0;
    *summary = (struct polynomial){.constant = sum->constant, .count = sum->count};
    for (const struct term *term = sum->terms; term < sum->terms + sum->count; term++) {
        if (!is_storable(term->coefficient))
            return false;
        for (uint32_t i = term_degree(term); i-- > 0;) {
            const struct stored_atom *atom = store->atoms.items[term->factors[i] - 1];
            summary->newest_variable = larger(summary->newest_variable, atom->newest_variable);
            summary->depth = (uint8_t)larger(summary->depth, atom->depth);
            summary->kinds |= atom->kinds;
            weight += atom->weight;
        }
    }
    summary->weight = (uint16_t)weight;
    return weight <= SIZE_WEIGHT && sum->count <= SIZE_TERMS && is_storable(sum->constant);
}

static struct stored_polynomial *store_polynomial(inf_context *ctx, const struct sum *sum)
{
    struct size_store *store = ctx->sizes;
    struct polynomial summary;
    if (!summarise(store, sum, &summary) || !VECTOR_RESERVE(&ctx->heap, &store->polynomials, 1))
        return NULL;
    size_t bytes = sum->count * sizeof(struct term);
    struct stored_polynomial *stored = arena_allocate(&store->arena, sizeof(*stored) + bytes);
    if (!stored)
        return NULL;
    stored->polynomial = summary;
    stored->polynomial.terms = memcpy(stored->terms, sum->terms, bytes);
    store->polynomials.items[store->polynomials.count++] = stored;
    stored->size = INF_DYNAMIC + store->polynomials.count;
    return stored;
}

inf_size sum_finish(inf_context *ctx, const struct sum *sum)
{
    if (sum->failed)
        return INF_DYNAMIC;
    if (!sum->count)
        return size_of_integer(sum->constant);
    if (sum->count == 1 && !sum->constant && sum->terms[0].coefficient == 1 &&
        !sum->terms[0].factors[1])
        return atom_numbered(ctx, sum->terms[0].factors[0])->size;
    uint64_t hash = hash_word(1, (uint64_t)sum->constant);
    for (const struct term *term = sum->terms; term < sum->terms + sum->count; term++) {
        hash = hash_word(hash, (uint64_t)term->coefficient);
        for (uint32_t i = 0; i < SIZE_DEGREE && term->factors[i]; i++)
            hash = hash_word(hash, term->factors[i]);
    }
    const struct stored_polynomial *known =
        table_find(&ctx->sizes->polynomial_table, hash, polynomial_matches, sum);
    if (known)
        return known->size;
    struct stored_polynomial *stored = store_polynomial(ctx, sum);
    return stored && table_insert(&ctx->heap, &ctx->sizes->polynomial_table, hash, stored)
               ? stored->size
               : INF_DYNAMIC;
}

inf_size size_of_term(inf_context *ctx, struct term term)
{
    struct sum sum;
    sum_start(&sum, 0);
    sum_add_term(&sum, term);
    return sum_finish(ctx, &sum);
}

static bool atom_matches(const void *item, const void *key)
{
    const struct atom *a = item, *b = key;
    return a->kind == b->kind && a->variable == b->variable && a->name == b->name &&
           a->left == b->left && a->right == b->right;
}

static inf_size store_atom(inf_context *ctx, struct atom key, uint64_t hash)
{
    struct size_store *store = ctx->sizes;
    struct polynomial left = polynomial_of(ctx, key.left), right = polynomial_of(ctx, key.right);
    struct stored_atom atom = {
        .atom = key,
        .newest_variable =
            larger(key.variable, larger(left.newest_variable, right.newest_variable)),
        .weight = (uint16_t)(1 + left.weight + right.weight),
        .depth = (uint8_t)(1 + larger(left.depth, right.depth)),
        .kinds = (uint8_t)(KIND_BIT(key.kind) | left.kinds | right.kinds),
    };
    if (atom.depth > SIZE_DEPTH || atom.weight > SIZE_WEIGHT)
        return INF_DYNAMIC;
    struct stored_atom *stored = arena_copy(&store->arena, &atom, 1, sizeof(atom));
    if (!stored || !VECTOR_PUSH(&ctx->heap, &store->atoms, stored))
        return INF_DYNAMIC;
    struct sum sum;
    sum_start(&sum, 0);
    sum_add_term(&sum, (struct term){1, {store->atoms.count}});
    const struct stored_polynomial *alone = store_polynomial(ctx, &sum);
    if (!alone || !table_insert(&ctx->heap, &store->atom_table, hash, stored))
        return INF_DYNAMIC;
    return stored->atom.size = alone->size;
}

inf_size size_of_atom(inf_context *ctx, struct atom key)
{
    if (key.left == INF_DYNAMIC || key.right == INF_DYNAMIC)
        return INF_DYNAMIC;
    if (!ctx->sizes) {
        ctx->sizes = heap_zeroed(&ctx->heap, 1, sizeof(struct size_store));
        if (!ctx->sizes)
            return INF_DYNAMIC;
        ctx->sizes->arena.heap = &ctx->heap;
    }
    uint64_t hash = hash_pointer((uint64_t)key.kind << 32 | key.variable, key.name);
    hash = hash_word(hash_word(hash, (uint64_t)key.left), (uint64_t)key.right);
    const struct atom *known = table_find(&ctx->sizes->atom_table, hash, atom_matches, &key);
    return known ? known->size : store_atom(ctx, key, hash);
}

static int compare_factors(const struct term *a, const struct term *b)
{
    for (uint32_t i = 0; i < SIZE_DEGREE; i++) {
        if (a->factors[i] != b->factors[i])
            return a->factors[i] < b->factors[i] ? -1 : 1;
        if (!a->factors[i])
            break;
    }
    return 0;
}

void sum_add_term(struct sum *sum, struct term term)
{
    if (!term.factors[0] || !term.coefficient) {
        sum->failed |= __builtin_add_overflow(sum->constant, term.coefficient, &sum->constant);
        return;
    }
    struct term *end = sum->terms + sum->count, *at = end;
    int order = 1;
    while (at > sum->terms && (order = compare_factors(at - 1, &term)) < 0)
        at--;
    if (order == 0) {
        struct term *like = at - 1;
        sum->failed |=
            __builtin_add_overflow(like->coefficient, term.coefficient, &like->coefficient);
        if (!like->coefficient) {
            memmove(like, at, (size_t)(end - at) * sizeof(term));
            sum->count--;
        }
    } else if (sum->count == COUNT_OF(sum->terms)) {
        sum->failed = true;
    } else {
        memmove(at + 1, at, (size_t)(end - at) * sizeof(term));
        *at = term;
        sum->count++;
    }
}

static void add_scaled_term(struct sum *sum, struct term term, int64_t scale)
{
    sum->failed |= __builtin_mul_overflow(term.coefficient, scale, &term.coefficient);
    sum_add_term(sum, term);
}

void sum_add_scaled(const inf_context *ctx, struct sum *sum, inf_size size, int64_t scale)
{
    struct polynomial polynomial = polynomial_of(ctx, size);
    sum->failed |= size == INF_DYNAMIC;
    add_scaled_term(sum, (struct term){.coefficient = polynomial.constant}, scale);
    for (uint32_t i = 0; i < polynomial.count; i++)
        add_scaled_term(sum, polynomial.terms[i], scale);
}

/* Merges the factors. A condition times itself is itself. */
static void add_term_product(const inf_context *ctx, struct sum *sum, const struct term *a,
                             const struct term *b)
{
    struct term product = {.coefficient = a->coefficient};
    uint32_t i = 0, j = 0, count = 0, a_degree = term_degree(a), b_degree = term_degree(b);
    while (i < a_degree || j < b_degree) {
        bool from_a = j == b_degree || (i < a_degree && a->factors[i] >= b->factors[j]);
        uint32_t factor = from_a ? a->factors[i++] : b->factors[j++];
        if (count && product.factors[count - 1] == factor &&
            atom_is_condition(atom_numbered(ctx, factor)))
            continue;
        if (count == SIZE_DEGREE) {
            sum->failed = true;
            return;
        }
        product.factors[count++] = factor;
    }
    add_scaled_term(sum, product, b->coefficient);
}

static void add_product(const inf_context *ctx, struct sum *sum, inf_size a, inf_size b)
{
    struct polynomial left = polynomial_of(ctx, a), right = polynomial_of(ctx, b);
    sum->failed |= a == INF_DYNAMIC;
    for (uint32_t i = 0; i < left.count && !sum->failed; i++) {
        for (uint32_t j = 0; j < right.count; j++)
            add_term_product(ctx, sum, &left.terms[i], &right.terms[j]);
        add_scaled_term(sum, left.terms[i], right.constant);
    }
    sum_add_scaled(ctx, sum, b, left.constant);
}

inf_size size_add_scaled(inf_context *ctx, inf_size a, inf_size b, int64_t scale)
{
    struct sum sum;
    sum_start(&sum, 0);
    sum_add_scaled(ctx, &sum, a, 1);
    sum_add_scaled(ctx, &sum, b, scale);
    return sum_finish(ctx, &sum);
}

inf_size size_add(inf_context *ctx, inf_size a, inf_size b)
{
    int64_t total;
    if (size_is_constant(a) && size_is_constant(b))
        return __builtin_add_overflow(a, b, &total) ? INF_DYNAMIC : size_of_integer(total);
    if (a == 0 || b == 0)
        return a ? a : b;
    return size_add_scaled(ctx, a, b, 1);
}

inf_size size_subtract(inf_context *ctx, inf_size a, inf_size b)
{
    int64_t rest;
    if (size_is_constant(a) && size_is_constant(b))
        return __builtin_sub_overflow(a, b, &rest) ? INF_DYNAMIC : size_of_integer(rest);
    return b == 0 ? a : size_add_scaled(ctx, a, b, -1);
}

inf_size size_multiply(inf_context *ctx, inf_size a, inf_size b)
{
    int64_t product;
    if (size_is_constant(a) && size_is_constant(b))
        return __builtin_mul_overflow(a, b, &product) ? INF_DYNAMIC : size_of_integer(product);
    if (a == 1 || b == 1)
        return a == 1 ? b : a;
    struct sum sum;
    sum_start(&sum, 0);
    add_product(ctx, &sum, a, b);
    return sum_finish(ctx, &sum);
}

/* Adds the term with its atoms mapped, and tells whether any of them changed. */
static bool add_mapped_term(inf_context *ctx, struct sum *sum, const struct term *term,
                            atom_mapper *map, void *user)
{
    struct term kept = {.coefficient = term->coefficient};
    uint32_t kept_count = 0, degree = term_degree(term);
    inf_size product = 1;
    for (uint32_t i = 0; i < degree && product != 0; i++) {
        const struct atom *atom = atom_numbered(ctx, term->factors[i]);
        inf_size value = map(user, atom);
        if (value == atom->size)
            kept.factors[kept_count++] = term->factors[i];
        else
            product = size_multiply(ctx, product, value);
    }
    struct polynomial mapped = polynomial_of(ctx, product);
    sum->failed |= product == INF_DYNAMIC;
    for (uint32_t i = 0; i < mapped.count; i++)
        add_term_product(ctx, sum, &kept, &mapped.terms[i]);
    add_scaled_term(sum, kept, mapped.constant);
    return kept_count != degree;
}

inf_size size_map_atoms(inf_context *ctx, inf_size size, atom_mapper *map, void *user)
{
    const struct atom *alone = size_as_atom(ctx, size);
    if (alone)
        return map(user, alone);
    struct polynomial polynomial = polynomial_of(ctx, size);
    struct sum sum;
    bool changed = false;
    sum_start(&sum, polynomial.constant);
    for (uint32_t i = 0; i < polynomial.count && !sum.failed; i++)
        changed |= add_mapped_term(ctx, &sum, &polynomial.terms[i], map, user);
    return changed ? sum_finish(ctx, &sum) : size;
}

bool size_contains(const inf_context *ctx, inf_size size, const struct atom *atom)
{
    struct polynomial polynomial = polynomial_of(ctx, size);
    if (!(polynomial.kinds & KIND_BIT(atom->kind)) || polynomial.newest_variable < atom->variable)
        return false;
    for (uint32_t i = 0; i < polynomial.count; i++) {
        for (uint32_t j = term_degree(&polynomial.terms[i]); j-- > 0;) {
            const struct atom *factor = atom_numbered(ctx, polynomial.terms[i].factors[j]);
            if (factor == atom || size_contains(ctx, factor->left, atom) ||
                size_contains(ctx, factor->right, atom))
                return true;
        }
    }
    return false;
}

bool size_visit_variables(const inf_context *ctx, inf_size size, variable_visitor *visit,
                          void *user)
{
    struct polynomial polynomial = polynomial_of(ctx, size);
    for (uint32_t i = 0; i < polynomial.count; i++) {
        for (uint32_t j = term_degree(&polynomial.terms[i]); j-- > 0;) {
            const struct atom *atom = atom_numbered(ctx, polynomial.terms[i].factors[j]);
            if (atom->variable ? !visit(user, atom->variable)
                               : !size_visit_variables(ctx, atom->left, visit, user) ||
                                     !size_visit_variables(ctx, atom->right, visit, user))
                return false;
        }
    }
    return true;
}

bool term_divide(struct term *term, const struct term *divisor)
{
    if (term->coefficient % divisor->coefficient)
        return false;
    term->coefficient /= divisor->coefficient;
    uint32_t kept = 0, matched = 0;
    for (uint32_t i = 0; i < SIZE_DEGREE; i++) {
        uint32_t factor = term->factors[i];
        term->factors[i] = 0;
        if (factor && factor == divisor->factors[matched])
            matched++;
        else
            term->factors[kept++] = factor;
    }
    return matched == term_degree(divisor);
}

inf_size size_take_multiples(inf_context *ctx, inf_size *size, struct term divisor)
{
    struct polynomial polynomial = polynomial_of(ctx, *size);
    struct sum whole, rest;
    sum_start(&whole, 0);
    sum_start(&rest, polynomial.constant);
    if (!divisor.factors[0]) {
        whole.constant = integer_floordiv(polynomial.constant, divisor.coefficient);
        rest.constant %= divisor.coefficient;
        rest.constant += rest.constant < 0 ? divisor.coefficient : 0;
    }
    for (uint32_t i = 0; i < polynomial.count; i++) {
        struct term quotient = polynomial.terms[i];
        if (term_divide(&quotient, &divisor))
            sum_add_term(&whole, quotient);
        else
            sum_add_term(&rest, polynomial.terms[i]);
    }
    *size = sum_finish(ctx, &rest);
    return sum_finish(ctx, &whole);
}

/* The constant counts as the last term. */
static struct term term_at(struct polynomial polynomial, uint32_t index)
{
    return index < polynomial.count ? polynomial.terms[index]
                                    : (struct term){.coefficient = polynomial.constant};
}

inf_size size_divide_exactly(inf_context *ctx, inf_size a, inf_size b)
{
    if (b == INF_DYNAMIC || b == 0)
        return INF_DYNAMIC;
    struct polynomial divisor = polynomial_of(ctx, b);
    struct term leading = term_at(divisor, 0);
    struct sum rest, quotient;
    sum_start(&quotient, 0);
    sum_start(&rest, 0);
    sum_add_scaled(ctx, &rest, a, 1);
    for (uint32_t steps = 0; rest.count || rest.constant; steps++) {
        struct term next = rest.count ? rest.terms[0] : (struct term){.coefficient = rest.constant};
        if (rest.failed || steps > SIZE_TERMS || !is_storable(next.coefficient) ||
            !term_divide(&next, &leading))
            return INF_DYNAMIC;
        sum_add_term(&quotient, next);
        next.coefficient = -next.coefficient;
        for (uint32_t i = 0; i <= divisor.count; i++) {
            struct term term = term_at(divisor, i);
            add_term_product(ctx, &rest, &next, &term);
        }
    }
    return rest.failed ? INF_DYNAMIC : sum_finish(ctx, &quotient);
}

/* Narrows `common` to what also divides `term`. Everything divides zero. */
static void keep_common(struct term *common, struct term term)
{
    if (!term.coefficient)
        return;
    struct term both = {.coefficient = integer_gcd(common->coefficient, term.coefficient)};
    const struct term *other = common->coefficient ? common : &term;
    for (uint32_t i = 0, j = 0, count = 0; i < SIZE_DEGREE && j < SIZE_DEGREE;) {
        uint32_t left = term.factors[i], right = other->factors[j];
        if (left == right)
            both.factors[count++] = left;
        i += left >= right;
        j += right >= left;
    }
    *common = both;
}

struct term size_common_factor(const inf_context *ctx, inf_size a, inf_size b)
{
    struct polynomial sides[] = {polynomial_of(ctx, a), polynomial_of(ctx, b)};
    struct term common = {0};
    for (size_t side = 0; side < COUNT_OF(sides); side++)
        for (uint32_t i = 0; i <= sides[side].count; i++)
            keep_common(&common, term_at(sides[side], i));
    return common;
}

int64_t polynomial_content(struct polynomial polynomial)
{
    int64_t content = 0;
    for (uint32_t i = 0; i < polynomial.count && content != 1; i++)
        content = integer_gcd(polynomial.terms[i].coefficient, content);
    return content;
}
