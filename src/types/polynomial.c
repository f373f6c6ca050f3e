/* polynomial.c - the store of atoms and polynomials, and their ring arithmetic. */
#include "types/polynomial.h"

/* Stored numbers stay within this, so that they can be negated and are never reserved sizes. */
#define LARGEST_COEFFICIENT (INT64_C(1) << 62)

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
    VECTOR_RELEASE(&ctx->heap, &store->variables);
    heap_free(&ctx->heap, store);
    ctx->sizes = NULL;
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

/* What follows from the parts of a polynomial or an atom. */
struct summary {
    struct polynomial polynomial;
    uint32_t weight;
    uint32_t variables[SIZE_WEIGHT];
};

static void summary_start(struct summary *summary)
{
    summary->polynomial = (struct polynomial){0};
    summary->weight = 0;
}

static void add_variable(struct summary *summary, uint32_t number)
{
    uint32_t *end = summary->variables + summary->polynomial.variable_count, *at = end;
    while (at > summary->variables && at[-1] < number)
        at--;
    if (at > summary->variables && at[-1] == number) {
        summary->polynomial.repeats = true;
        return;
    }
    for (; end > at; end--)
        *end = end[-1];
    *at = number;
    summary->polynomial.variable_count++;
}

/* False if that is over budget. */
static bool add_part(struct summary *summary, struct polynomial part)
{
    struct polynomial *whole = &summary->polynomial;
    if ((summary->weight += part.weight) > SIZE_WEIGHT)
        return false;
    whole->depth = (uint8_t)larger(whole->depth, part.depth);
    whole->kinds |= part.kinds;
    whole->repeats |= part.repeats;
    for (uint32_t i = 0; i < part.variable_count; i++)
        add_variable(summary, part.variables[i]);
    return true;
}

/* One minus a clause is the product of its negated atoms and of one minus each other atom. So each
 * subset of those others makes a term, with the sign of its parity. */
static bool is_clause(const struct size_store *store, const struct sum *sum)
{
    const struct term *all = sum->terms, none = {1, {0}};
    if (!all->factors[1] || (sum->constant != 0 && sum->constant != 1))
        return false;
    struct term negated = sum->constant ? sum->terms[sum->count - 1] : none;
    uint32_t degree = term_degree(all), least = term_degree(&negated);
    negated.coefficient = 1;
    if (least > degree || sum->count != (1U << (degree - least)) - !sum->constant)
        return false;
    for (uint32_t i = 0; i < degree; i++)
        if (!atom_is_condition(store->atoms.items[all->factors[i] - 1]))
            return false;
    for (const struct term *term = all; term < all + sum->count; term++) {
        struct term above = *all, below = *term;
        if (term->coefficient != ((term_degree(term) - least) % 2 ? 1 : -1) ||
            !term_divide(&above, term) || !term_divide(&below, &negated))
            return false;
    }
    return true;
}

bool clause_negates(struct polynomial clause, uint32_t index)
{
    const struct term *negated = &clause.terms[clause.count - 1];
    for (uint32_t i = clause.constant ? term_degree(negated) : 0; i-- > 0;)
        if (negated->factors[i] == clause.terms[0].factors[index])
            return true;
    return false;
}

/* False if the terms are over budget. */
static bool summarise(const inf_context *ctx, const struct sum *sum, struct summary *summary)
{
    summary_start(summary);
    for (const struct term *term = sum->terms; term < sum->terms + sum->count; term++) {
        if (!is_storable(term->coefficient))
            return false;
        for (uint32_t i = 0; i < SIZE_DEGREE && term->factors[i]; i++)
            if (!add_part(summary, polynomial_of(ctx, atom_numbered(ctx, term->factors[i])->size)))
                return false;
    }
    summary->polynomial.is_clause = is_clause(ctx->sizes, sum);
    return sum->count <= SIZE_TERMS && is_storable(sum->constant);
}

static struct stored_polynomial *store_polynomial(inf_context *ctx, const struct sum *sum,
                                                  const struct summary *summary)
{
    struct size_store *store = ctx->sizes;
    size_t bytes = sum->count * sizeof(struct term);
    size_t more = summary->polynomial.variable_count * sizeof *summary->variables;
    struct stored_polynomial *stored = arena_allocate(&store->arena, sizeof *stored + bytes + more);
    if (!stored || !VECTOR_RESERVE(&ctx->heap, &store->polynomials, 1))
        return NULL;
    struct polynomial *polynomial = &stored->polynomial;
    *polynomial = summary->polynomial;
    polynomial->constant = sum->constant;
    polynomial->count = sum->count;
    polynomial->weight = (uint16_t)summary->weight;
    polynomial->terms = memcpy(stored->terms, sum->terms, bytes);
    polynomial->variables = memcpy(stored->terms + sum->count, summary->variables, more);
    polynomial->newest_variable = more ? summary->variables[0] : 0;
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
    struct summary summary;
    struct stored_polynomial *stored =
        summarise(ctx, sum, &summary) ? store_polynomial(ctx, sum, &summary) : NULL;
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
    struct summary summary;
    summary_start(&summary);
    add_part(&summary, (struct polynomial){.weight = 1,
                                           .kinds = (uint8_t)KIND_BIT(key.kind),
                                           .variable_count = key.variable != 0,
                                           .variables = &key.variable});
    if (!add_part(&summary, polynomial_of(ctx, key.left)) ||
        !add_part(&summary, polynomial_of(ctx, key.right)) ||
        ++summary.polynomial.depth > SIZE_DEPTH)
        return INF_DYNAMIC;
    struct atom *stored = arena_copy(&store->arena, &key, 1, sizeof key);
    if (!stored || !VECTOR_PUSH(&ctx->heap, &store->atoms, stored))
        return INF_DYNAMIC;
    struct sum sum;
    sum_start(&sum, 0);
    sum_add_term(&sum, (struct term){1, {store->atoms.count}});
    const struct stored_polynomial *alone = store_polynomial(ctx, &sum, &summary);
    if (!alone || !table_insert(&ctx->heap, &store->atom_table, hash, stored))
        return INF_DYNAMIC;
    return stored->size = alone->size;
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

static inf_size add(inf_context *ctx, inf_size a, inf_size b)
{
    return size_add_scaled(ctx, a, b, 1);
}

static inf_size subtract(inf_context *ctx, inf_size a, inf_size b)
{
    return size_add_scaled(ctx, a, b, -1);
}

static inf_size multiply(inf_context *ctx, inf_size a, inf_size b)
{
    struct sum sum;
    sum_start(&sum, 0);
    add_product(ctx, &sum, a, b);
    return sum_finish(ctx, &sum);
}

inf_size size_add(inf_context *ctx, inf_size a, inf_size b)
{
    int64_t total;
    if (size_is_constant(a) && size_is_constant(b))
        return __builtin_add_overflow(a, b, &total) ? INF_DYNAMIC : size_of_integer(total);
    if (a == 0 || b == 0)
        return a ? a : b;
    return size_operate(ctx, add, a, b);
}

inf_size size_subtract(inf_context *ctx, inf_size a, inf_size b)
{
    int64_t rest;
    if (size_is_constant(a) && size_is_constant(b))
        return __builtin_sub_overflow(a, b, &rest) ? INF_DYNAMIC : size_of_integer(rest);
    return b == 0 ? a : size_operate(ctx, subtract, a, b);
}

inf_size size_multiply(inf_context *ctx, inf_size a, inf_size b)
{
    int64_t product;
    if (size_is_constant(a) && size_is_constant(b))
        return __builtin_mul_overflow(a, b, &product) ? INF_DYNAMIC : size_of_integer(product);
    if (a == 1 || b == 1)
        return a == 1 ? b : a;
    return size_operate(ctx, multiply, a, b);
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

/* Maps each atom once, and not in each term. */
static inf_size map_literals(inf_context *ctx, inf_size size, atom_mapper *map, void *user)
{
    struct polynomial clause = polynomial_of(ctx, size);
    uint32_t count = term_degree(clause.terms);
    inf_size values[SIZE_DEGREE], fails = 1;
    bool changed = false;
    for (uint32_t i = 0; i < count; i++) {
        const struct atom *atom = atom_numbered(ctx, clause.terms->factors[i]);
        values[i] = map(user, atom);
        if (values[i] == !clause_negates(clause, i))
            return 1;
        changed |= values[i] != atom->size;
    }
    for (uint32_t i = 0; changed && i < count; i++)
        fails = size_multiply(
            ctx, fails, clause_negates(clause, i) ? values[i] : size_subtract(ctx, 1, values[i]));
    return changed ? size_subtract(ctx, 1, fails) : size;
}

inf_size size_map_atoms(inf_context *ctx, inf_size size, atom_mapper *map, void *user)
{
    const struct atom *alone = size_as_atom(ctx, size);
    if (alone)
        return map(user, alone);
    struct polynomial polynomial = polynomial_of(ctx, size);
    if (polynomial.is_clause)
        return map_literals(ctx, size, map, user);
    const struct atom *only = polynomial.count == 1 ? term_atom(ctx, polynomial.terms) : NULL;
    if (only) {
        inf_size value = map(user, only);
        return value == only->size ? size
                                   : size_add_scaled(ctx, polynomial.constant, value,
                                                     polynomial.terms->coefficient);
    }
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

bool size_has_variable(const inf_context *ctx, inf_size size, uint32_t number)
{
    struct polynomial polynomial = polynomial_of(ctx, size);
    for (uint32_t i = 0; i < polynomial.variable_count; i++)
        if (polynomial.variables[i] == number)
            return true;
    return false;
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
