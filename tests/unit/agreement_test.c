/* agreement_test.c - inferring, refining and verifying agree, for bundled ops on random types. */
#include "build_fixture.h"

#include <stdio.h>

enum { ROUNDS = 300, MOST_OPERANDS = 3 };

static const struct row {
    const char *op;
    size_t operand_count;
    const char *element; /* of the result; the operands hold f32 */
    const char *attribute, *value;
} rows[] = {
    {"arith.addf", 2, "f32", NULL, NULL},
    {"arith.cmpf", 2, "i1", "predicate", "1"},
    {"arith.extf", 1, "f64", NULL, NULL},
    {"math.fma", 3, "f32", NULL, NULL},
    {"tensor.cast", 1, "f32", NULL, NULL},
    {"tensor.concat", 2, "f32", "dim", "0"},
    {"tensor.collapse_shape", 1, "f32", "reassociation", "[[0, 1]]"},
    {"tosa.abs", 1, "f32", NULL, NULL},
    {"tosa.add", 2, "f32", NULL, NULL},
    {"tosa.greater", 2, "i1", NULL, NULL},
    {"tosa.concat", 3, "f32", "axis", "1 : i32"},
    {"tosa.argmax", 1, "i32", "axis", "0 : i32"},
    {"tosa.reduce_sum", 1, "f32", "axis", "1 : i32"},
    {"tosa.transpose", 1, "f32", "perms", "array<i32: 1, 0>"},
    {"stablehlo.add", 2, "f32", NULL, NULL},
    {"stablehlo.clamp", 3, "f32", NULL, NULL},
    {"stablehlo.concatenate", 2, "f32", "dimension", "0"},
    {"stablehlo.dot", 2, "f32", NULL, NULL},
    {"stablehlo.is_finite", 1, "i1", NULL, NULL},
    {"stablehlo.transpose", 1, "f32", "permutation", "array<i64: 1, 0>"},
};

struct trial {
    inf_context *context;
    const struct row *row;
    const inf_type *operands[MOST_OPERANDS];
    const inf_type *given;
};

static const inf_type *random_tensor(inf_context *ctx, uint64_t *seed, const char *element)
{
    static const char *const sizes[] = {"?x", "?x", "?x", "1x", "2x", "2x", "4x"};
    static const int ranks[] = {-1, 1, 1, 2, 2, 2, 2, 2};
    int rank = ranks[random_below(seed, COUNT_OF(ranks))];
    const char *first = rank < 0 ? "*x" : sizes[random_below(seed, COUNT_OF(sizes))];
    const char *second = rank < 2 ? "" : sizes[random_below(seed, COUNT_OF(sizes))];
    char text[32];
    snprintf(text, sizeof text, "tensor<%s%s%s>", first, second, element);
    return inf_type_parse(ctx, text);
}

static inf_draft *draft_at(const struct trial *trial, struct site *site)
{
    const struct row *row = trial->row;
    *site = site_create(trial->context, trial->operands, row->operand_count);
    return site_draft(*site, row->op, row->attribute, row->value);
}

enum verdict { INVALID, CANNOT_RUN, VALID };

static enum verdict judge(const struct trial *trial, const inf_type *result)
{
    struct site site;
    inf_context_clear_diagnostics(trial->context);
    assert_non_null(inf_draft_finish(draft_at(trial, &site), &result, 1));
    enum verdict verdict = INVALID;
    if (site_verify(site)) {
        inf_analysis_destroy(inf_analysis_create(site.module, NULL));
        verdict = inf_context_error_count(trial->context) ? CANNOT_RUN : VALID;
    }
    inf_module_destroy(site.module);
    return verdict;
}

/* Infers if `given` is NULL. */
static const inf_type *refine(const struct trial *trial, const inf_type *given)
{
    struct site site;
    size_t count = 1;
    inf_draft *draft = draft_at(trial, &site);
    const inf_type *const *types = inf_draft_refine(draft, given ? &given : NULL, &count);
    const inf_type *type = types ? types[0] : NULL;
    inf_draft_destroy(draft);
    inf_module_destroy(site.module);
    return type;
}

static bool fits_components(const struct trial *trial, const inf_type *type)
{
    struct site site;
    size_t count, rank;
    inf_draft *draft = draft_at(trial, &site);
    const inf_components *const *each = inf_draft_infer_components(draft, &count);
    const inf_components *parts = each ? each[0] : NULL;
    bool fits = parts && (!parts->element || parts->element == inf_type_element(type));
    if (fits && parts->has_shape && inf_type_rank(type, &rank)) {
        fits = rank == parts->rank;
        for (size_t i = 0; fits && i < rank; i++)
            fits = parts->sizes[i] == inf_type_size(type, i) || parts->sizes[i] == INF_DYNAMIC ||
                   inf_type_size(type, i) == INF_DYNAMIC;
    }
    inf_draft_destroy(draft);
    inf_module_destroy(site.module);
    return fits;
}

/* The first law that is broken, or NULL. */
static const char *broken_law(const struct trial *trial, size_t *accepted)
{
    const inf_type *inferred = refine(trial, NULL), *refined = refine(trial, trial->given);
    enum verdict verdict = judge(trial, trial->given);
    if (inferred && judge(trial, inferred) == INVALID)
        return "what is inferred verifies";
    if (inferred && refine(trial, inferred) != inferred)
        return "refining what is inferred changes nothing";
    if (refined ? verdict == INVALID : verdict == VALID)
        return "refining accepts what verifies and can run";
    if (!refined)
        return NULL;
    ++*accepted;
    if (!inf_type_refines(trial->context, refined, trial->given))
        return "refining keeps what is given";
    if (judge(trial, refined) != verdict)
        return "what is refined is as valid as what is given";
    if (inferred && !inf_type_refines(trial->context, refined, inferred) &&
        !inf_type_meet(trial->context, (const inf_type *[]){refined, inferred}, 2, NULL))
        return "what is refined fits what is inferred";
    return fits_components(trial, refined) ? NULL : "what is refined fits the components";
}

static void report(const struct trial *trial, const char *law)
{
    print_error("%s (", trial->row->op);
    for (size_t i = 0; i < trial->row->operand_count; i++)
        print_error("%s%s", i ? ", " : "", inf_type_text(trial->context, trial->operands[i]));
    print_error(") -> %s breaks: %s\n", inf_type_text(trial->context, trial->given), law);
}

static bool obeys_laws(inf_context *ctx, const struct row *row, uint64_t *seed)
{
    size_t accepted = 0;
    for (size_t round = 0; round < ROUNDS; round++) {
        struct trial trial = {ctx, row, {NULL}, random_tensor(ctx, seed, row->element)};
        for (size_t i = 0; i < row->operand_count; i++)
            trial.operands[i] =
                i && random_below(seed, 2) ? trial.operands[0] : random_tensor(ctx, seed, "f32");
        const char *law = broken_law(&trial, &accepted);
        if (law) {
            report(&trial, law);
            return false;
        }
    }
    if (!accepted)
        print_error("%s accepted no type\n", row->op);
    return accepted;
}

static void infer_refine_and_verify_agree(void **state)
{
    (void)state;
    inf_context *ctx = inf_context_create();
    uint64_t seed = 3;
    size_t failures = 0;
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        failures += !obeys_laws(ctx, &rows[i], &seed);
    inf_context_destroy(ctx);
    assert_int_equal(failures, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(infer_refine_and_verify_agree)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
