/* formula.c - arithmetic on formulas, and their text. */
#include "summary/formula.h"

#include "type_syntax/printer.h"
#include "types/polynomial.h"

#include <stdlib.h>

enum {
    MOST_EXPANDED = 16,  /* addends that multiplying out a factor may give */
    DIVISORS_TRIED = 32, /* the latest factors, when a size may be a product of them */
    MOST_COMPARED = 256, /* addends of a formula that covers another */
};

static struct heap *heap_of(const struct formulas *store)
{
    return &store->context->heap;
}

/* ---- Integers */

/* libtommath fails here only for want of memory. */
static bool succeeded(struct formulas *store, mp_err error)
{
    heap_of(store)->exhausted |= error != MP_OKAY;
    return error == MP_OKAY;
}

static bool integer_matches(const void *item, const void *key)
{
    return mp_cmp(item, key) == MP_EQ;
}

/* The uniqued copy of the scratch integer, which an operation has just set. */
static const mp_int *keep_scratch(struct formulas *store, mp_err error)
{
    mp_int copy = store->scratch;
    if (!succeeded(store, error))
        return NULL;
    uint64_t hash =
        hash_word(hash_bytes(copy.dp, (size_t)copy.used * sizeof *copy.dp), copy.sign == MP_NEG);
    mp_int *known = table_find(&store->integers, hash, integer_matches, &copy);
    if (known)
        return known;
    copy.alloc = copy.used;
    copy.dp = arena_copy(&store->arena, copy.dp, (size_t)copy.used, sizeof *copy.dp);
    known = copy.dp ? arena_copy(&store->arena, &copy, 1, sizeof copy) : NULL;
    return known && table_insert(heap_of(store), &store->integers, hash, known) ? known : NULL;
}

static const mp_int *integer_times(struct formulas *store, const mp_int *integer, int64_t scale)
{
    if (scale == 1)
        return integer;
    mp_set_i64(&store->scratch, scale);
    return keep_scratch(store, mp_mul(integer, &store->scratch, &store->scratch));
}

static uint64_t saturated(const mp_int *integer)
{
    return mp_count_bits(integer) <= 64 ? mp_get_mag_u64(integer) : UINT64_MAX;
}

/* ---- Monomials */

static const struct factor *factor_get(struct formulas *store, inf_size size)
{
    union map_value *known = map_entry(heap_of(store), &store->factor_of, (uint64_t)size);
    if (!known || known->constant)
        return known ? known->constant : NULL;
    const struct atom *atom = size_as_atom(store->context, size);
    struct writer text = {.heap = heap_of(store)};
    write_string(&text, atom ? "" : "(");
    print_size(store->context, &text, size);
    write_string(&text, atom ? "" : ")");
    struct factor factor = {store->factors.count, size,
                            arena_string(&store->arena, text.bytes, text.failed ? 0 : text.length),
                            atom && atom_is_leaf(atom), store->is_positive(store->user, size)};
    writer_release(&text);
    const struct factor *kept =
        factor.text ? arena_copy(&store->arena, &factor, 1, sizeof factor) : NULL;
    return kept && VECTOR_PUSH(heap_of(store), &store->factors, kept) ? (known->constant = kept)
                                                                      : NULL;
}

static bool monomial_matches(const void *item, const void *key)
{
    const struct monomial *monomial = item;
    const struct formulas *store = key;
    return monomial->degree == store->pending_factors.count &&
           (!monomial->degree || memcmp(monomial->factors, store->pending_factors.items,
                                        monomial->degree * sizeof(const struct factor *)) == 0);
}

/* The product of the pending factors. */
static const struct monomial *monomial_get(struct formulas *store)
{
    uint32_t degree = store->pending_factors.count;
    uint64_t hash = 1;
    for (uint32_t i = 0; i < degree; i++)
        hash = hash_word(hash, store->pending_factors.items[i]->number);
    struct monomial *monomial = table_find(&store->monomials, hash, monomial_matches, store);
    if (monomial)
        return monomial;
    monomial =
        arena_zeroed(&store->arena, 1, sizeof *monomial + degree * sizeof(const struct factor *));
    if (!monomial)
        return NULL;
    *monomial = (struct monomial){store->monomials.count, degree};
    for (uint32_t i = 0; i < degree; i++)
        monomial->factors[i] = store->pending_factors.items[i];
    return table_insert(heap_of(store), &store->monomials, hash, monomial) ? monomial : NULL;
}

static bool spend(struct formulas *store, uint64_t work)
{
    store->budget -= work < store->budget ? work : store->budget;
    return store->budget;
}

static const struct monomial *monomial_times(struct formulas *store,
                                             const struct monomial *monomial, inf_size size)
{
    const struct factor *factor = monomial ? factor_get(store, size) : NULL;
    store->pending_factors.count = 0;
    if (!factor || !spend(store, monomial->degree / SIZE_DEGREE) ||
        !VECTOR_RESERVE(heap_of(store), &store->pending_factors, monomial->degree + 1))
        return NULL;
    const struct factor **items = store->pending_factors.items;
    uint32_t place = monomial->degree;
    for (; place && monomial->factors[place - 1]->number > factor->number; place--)
        items[place] = monomial->factors[place - 1];
    items[place] = factor;
    while (place--)
        items[place] = monomial->factors[place];
    store->pending_factors.count = monomial->degree + 1;
    return monomial_get(store);
}

/* ---- Sums. Addends are pushed in any order, and then finished as one formula. */

static bool push(struct formulas *store, struct addend addend)
{
    return addend.monomial && addend.coefficient && spend(store, 1) &&
           VECTOR_PUSH(heap_of(store), &store->pending, addend);
}

/* Pushes `formula` times a term, and times the size `extra` unless that is 1. */
static bool push_product(struct formulas *store, const struct formula *formula, struct term term,
                         inf_size extra)
{
    for (uint32_t i = 0; formula && term.coefficient && i < formula->count; i++) {
        const struct monomial *monomial = formula->addends[i].monomial;
        for (uint32_t j = 0; j < term_degree(&term); j++)
            monomial = monomial_times(store, monomial,
                                      atom_numbered(store->context, term.factors[j])->size);
        if (extra != 1)
            monomial = monomial_times(store, monomial, extra);
        const mp_int *coefficient =
            integer_times(store, formula->addends[i].coefficient, term.coefficient);
        if (!push(store, (struct addend){monomial, coefficient}))
            return false;
    }
    return formula;
}

static bool push_multiple(struct formulas *store, const struct formula *formula, int64_t scale)
{
    return push_product(store, formula, (struct term){.coefficient = scale}, 1);
}

static int compare_addends(const void *a, const void *b)
{
    uint32_t x = ((const struct addend *)a)->monomial->number;
    uint32_t y = ((const struct addend *)b)->monomial->number;
    return (x > y) - (x < y);
}

static bool combine_like_addends(struct formulas *store)
{
    struct addend *items = store->pending.items;
    uint32_t count = store->pending.count, kept = 0;
    if (count > 1)
        qsort(items, count, sizeof *items, compare_addends);
    for (uint32_t i = 0; i < count; i++) {
        struct addend sum = items[i];
        while (sum.coefficient && i + 1 < count && items[i + 1].monomial == sum.monomial)
            sum.coefficient = keep_scratch(
                store, mp_add(sum.coefficient, items[++i].coefficient, &store->scratch));
        if (!sum.coefficient)
            return false;
        if (!mp_iszero(sum.coefficient))
            items[kept++] = sum;
    }
    store->pending.count = kept;
    return true;
}

static bool formula_matches(const void *item, const void *key)
{
    const struct formula *formula = item;
    const struct formulas *store = key;
    return formula->count == store->pending.count &&
           (!formula->count || memcmp(formula->addends, store->pending.items,
                                      formula->count * sizeof(struct addend)) == 0);
}

static const struct formula *formula_get(struct formulas *store)
{
    size_t size = store->pending.count * sizeof(struct addend);
    uint64_t hash = size ? hash_bytes(store->pending.items, size) : 0;
    struct formula *formula = table_find(&store->formulas, hash, formula_matches, store);
    if (formula || !(formula = arena_zeroed(&store->arena, 1, sizeof *formula + size)))
        return formula;
    for (; formula->count < store->pending.count; formula->count++)
        formula->addends[formula->count] = store->pending.items[formula->count];
    return table_insert(heap_of(store), &store->formulas, hash, formula) ? formula : NULL;
}

static const struct formula *finish(struct formulas *store, bool is_pushed)
{
    const struct formula *formula =
        is_pushed && combine_like_addends(store) ? formula_get(store) : NULL;
    store->pending.count = 0;
    return formula;
}

bool formulas_start(struct formulas *store)
{
    store->arena.heap = heap_of(store);
    const mp_int *one = keep_scratch(store, mp_init_set(&store->scratch, 1));
    return one && (store->zero = finish(store, true)) &&
           (store->one = finish(store, push(store, (struct addend){monomial_get(store), one})));
}

void formulas_release(struct formulas *store)
{
    struct heap *heap = heap_of(store);
    mp_clear(&store->scratch);
    table_release(heap, &store->integers);
    table_release(heap, &store->monomials);
    table_release(heap, &store->formulas);
    map_release(heap, &store->factor_of);
    VECTOR_RELEASE(heap, &store->factors);
    VECTOR_RELEASE(heap, &store->pending);
    VECTOR_RELEASE(heap, &store->pending_factors);
    arena_release(&store->arena);
}

const struct formula *formula_sum(struct formulas *store, const struct formula *const *parts,
                                  size_t count)
{
    bool is_pushed = true;
    for (size_t i = 0; is_pushed && i < count; i++)
        is_pushed = push_multiple(store, parts[i], 1);
    return finish(store, is_pushed);
}

const struct formula *formula_add(struct formulas *store, const struct formula *a,
                                  const struct formula *b)
{
    return b == store->zero ? a : formula_sum(store, (const struct formula *[]){a, b}, 2);
}

const struct formula *formula_subtract(struct formulas *store, const struct formula *a,
                                       const struct formula *b)
{
    return finish(store, push_multiple(store, a, 1) && push_multiple(store, b, -1));
}

const struct formula *formula_divide(struct formulas *store, const struct formula *formula,
                                     uint32_t divisor)
{
    bool is_pushed = formula;
    for (uint32_t i = 0; is_pushed && i < formula->count; i++) {
        mp_int *quotient = &store->scratch;
        is_pushed =
            succeeded(store, mp_add_d(formula->addends[i].coefficient, divisor - 1, quotient)) &&
            push(store,
                 (struct addend){formula->addends[i].monomial,
                                 keep_scratch(store, mp_div_d(quotient, divisor, quotient, NULL))});
    }
    return finish(store, is_pushed);
}

/* ---- Products */

/* Whether it only adds up products of names. */
static bool is_plain(struct polynomial polynomial)
{
    for (uint32_t i = 0; i < polynomial.count; i++)
        if (polynomial.terms[i].coefficient < 0)
            return false;
    return polynomial.constant >= 0 && polynomial.depth <= 1;
}

/* A size that flattens a picture is the height times the width, multiplied out. */
static inf_size known_divisor(const struct formulas *store, inf_size size)
{
    uint32_t count = store->factors.count;
    for (uint32_t i = count; i > 0 && count - i < DIVISORS_TRIED; i--) {
        inf_size divisor = store->factors.items[i - 1]->size;
        if (size_is_symbolic(size_divide_exactly(store->context, size, divisor)))
            return divisor;
    }
    return size;
}

const struct formula *formula_scale(struct formulas *store, const struct formula *formula,
                                    inf_size size)
{
    inf_context *ctx = store->context;
    if (!formula || size == 1)
        return formula;
    if (size_is_constant(size))
        return finish(store, push_multiple(store, formula, size));

    struct polynomial polynomial = polynomial_of(ctx, size);
    uint64_t term_count = polynomial.count + (polynomial.constant != 0);
    if (is_plain(polynomial) && (term_count == 1 || term_count * formula->count <= MOST_EXPANDED)) {
        bool is_pushed = push_multiple(store, formula, polynomial.constant);
        for (uint32_t i = 0; is_pushed && i < polynomial.count; i++)
            is_pushed = push_product(store, formula, polynomial.terms[i], 1);
        return finish(store, is_pushed);
    }

    struct term common = size_common_factor(ctx, size, size);
    inf_size rest = size_divide_exactly(ctx, size, size_of_term(ctx, common));
    if (rest != 1 && !size_is_symbolic(rest)) {
        common = (struct term){.coefficient = 1};
        rest = size;
    }
    bool is_new = rest != 1 && !map_get(&store->factor_of, (uint64_t)rest).constant;
    inf_size divisor = is_new ? known_divisor(store, rest) : rest;
    formula = finish(store, push_product(store, formula, common, divisor));
    inf_size quotient = divisor == rest ? 1 : size_divide_exactly(ctx, rest, divisor);
    return quotient == INF_DYNAMIC ? NULL : formula_scale(store, formula, quotient);
}

/* ---- Order */

/* Whether `a` is `b` times factors that are positive. */
static bool is_multiple(const struct monomial *a, const struct monomial *b)
{
    uint32_t found = 0;
    for (uint32_t i = 0; i < a->degree; i++) {
        if (found < b->degree && a->factors[i] == b->factors[found])
            found++;
        else if (!a->factors[i]->is_positive)
            return false;
    }
    return found == b->degree;
}

/* What `a` has over `b` in each of its own addends must pay for what it lacks in the others. */
bool formula_covers(const struct formula *a, const struct formula *b)
{
    uint64_t spare[MOST_COMPARED], lacking[MOST_COMPARED];
    if (a->count > MOST_COMPARED || b->count > MOST_COMPARED)
        return a == b;
    for (uint32_t i = 0; i < a->count; i++)
        spare[i] = saturated(a->addends[i].coefficient);
    for (uint32_t i = 0, j = 0; j < b->count; j++) {
        struct addend wanted = b->addends[j];
        lacking[j] = saturated(wanted.coefficient);
        while (i < a->count && a->addends[i].monomial->number < wanted.monomial->number)
            i++;
        bool is_shared = i < a->count && a->addends[i].monomial == wanted.monomial;
        if (lacking[j] == UINT64_MAX &&
            (!is_shared || mp_cmp(a->addends[i].coefficient, wanted.coefficient) == MP_LT))
            return false;
        uint64_t paid = !is_shared ? 0 : spare[i] < lacking[j] ? spare[i] : lacking[j];
        lacking[j] -= paid;
        if (is_shared)
            spare[i] -= paid;
    }
    for (uint32_t j = 0; j < b->count; j++) {
        for (uint32_t i = 0; lacking[j] && i < a->count; i++) {
            if (!spare[i] || !is_multiple(a->addends[i].monomial, b->addends[j].monomial))
                continue;
            uint64_t paid = spare[i] < lacking[j] ? spare[i] : lacking[j];
            spare[i] -= paid;
            lacking[j] -= paid;
        }
        if (lacking[j])
            return false;
    }
    return true;
}

uint64_t formula_bound(const struct formula *formula, factor_bound *low, void *user)
{
    uint64_t total = 0;
    for (uint32_t i = 0; i < formula->count; i++) {
        const struct monomial *monomial = formula->addends[i].monomial;
        uint64_t product = saturated(formula->addends[i].coefficient);
        for (uint32_t j = 0; j < monomial->degree; j++)
            if (__builtin_mul_overflow(product, low(user, monomial->factors[j]), &product))
                product = UINT64_MAX;
        if (__builtin_add_overflow(total, product, &total))
            return UINT64_MAX;
    }
    return total;
}

/* ---- Text */

struct spelling {
    uint32_t rank; /* the highest comes first, and then the alphabet decides */
    const char *text;
    const mp_int *coefficient;
};

static int compare_spellings(const void *a, const void *b)
{
    const struct spelling *x = a, *y = b;
    return x->rank != y->rank ? (x->rank < y->rank) - (x->rank > y->rank)
                              : strcmp(x->text, y->text);
}

struct speller {
    struct formulas *store;
    struct arena arena;
    factor_namer *name;
    void *user;
};

static const char *keep_text(struct arena *arena, struct writer *text)
{
    const char *kept = text->failed ? NULL : arena_string(arena, writer_string(text), text->length);
    writer_release(text);
    return kept;
}

static const char *spell_monomial(struct speller *speller, const struct monomial *monomial)
{
    struct spelling *parts = ARENA_ARRAY(&speller->arena, struct spelling, monomial->degree);
    if (!parts)
        return NULL;
    for (uint32_t i = 0; i < monomial->degree; i++) {
        const struct factor *factor = monomial->factors[i];
        parts[i].rank = factor->is_name;
        if (!(parts[i].text = speller->name ? speller->name(speller->user, factor) : factor->text))
            return NULL;
    }
    qsort(parts, monomial->degree, sizeof *parts, compare_spellings);
    struct writer text = {.heap = speller->arena.heap};
    for (uint32_t i = 0; i < monomial->degree; i++) {
        write_string(&text, i ? "*" : "");
        write_string(&text, parts[i].text);
    }
    return keep_text(&speller->arena, &text);
}

static void write_addend(struct speller *speller, struct writer *out, struct spelling addend)
{
    size_t room = (size_t)mp_count_bits(addend.coefficient) / 3 + 3;
    char *digits = arena_allocate(&speller->arena, room);
    if (!digits ||
        !succeeded(speller->store, mp_to_radix(addend.coefficient, digits, room, NULL, 10))) {
        out->failed = true;
    } else if (!addend.rank || strcmp(digits, "1") != 0) {
        write_string(out, digits);
        write_string(out, addend.rank ? "*" : "");
    }
    write_string(out, addend.text);
}

const char *formula_spell(struct formulas *store, const struct formula *formula, factor_namer *name,
                          void *user)
{
    if (!formula || !formula->count)
        return formula ? "0" : NULL;
    struct speller speller = {store, {.heap = heap_of(store)}, name, user};
    struct spelling *parts = ARENA_ARRAY(&speller.arena, struct spelling, formula->count);
    struct writer text = {.heap = heap_of(store), .failed = !parts};
    for (uint32_t i = 0; parts && !text.failed && i < formula->count; i++) {
        struct addend addend = formula->addends[i];
        parts[i] = (struct spelling){addend.monomial->degree,
                                     spell_monomial(&speller, addend.monomial), addend.coefficient};
        text.failed = !parts[i].text;
    }
    if (parts && !text.failed)
        qsort(parts, formula->count, sizeof *parts, compare_spellings);
    for (uint32_t i = 0; parts && !text.failed && i < formula->count; i++) {
        write_string(&text, i ? " + " : "");
        write_addend(&speller, &text, parts[i]);
    }
    arena_release(&speller.arena);
    return keep_text(&store->arena, &text);
}

const char *formula_text(struct formulas *store, const struct formula *formula)
{
    if (formula && !formula->text)
        ((struct formula *)formula)->text = formula_spell(store, formula, NULL, NULL);
    return formula ? formula->text : NULL;
}
