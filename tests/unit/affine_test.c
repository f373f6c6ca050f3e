/* affine_test.c - affine expressions, maps and sets, and the strides of memrefs. */
#include "text_rows.h"
#include "types/affine.h"

#define MAP(results) "affine_map<(d0, d1)[s0] -> (" results ")>"

static void expressions_are_simplified(void **state)
{
    static const struct text_row rows[] = {
        {"affine_map<(i, mod)[n] -> (mod mod n, i)>", MAP("d1 mod s0, d0")},
        {"affine_map<()[] -> ()>", "affine_map<() -> ()>"},
        {MAP("-7 floordiv 2, -7 ceildiv 2, -7 mod 2, 7 floordiv -2"), MAP("-4, -3, 1, -4")},
        {MAP("1 floordiv 0, 1 mod -2"), NULL},
        {MAP("2 + d1 + s0 + 3"), MAP("d1 + s0 + 5")},
        {MAP("d1 + d0, d0 + d0 * 2, d0 - d0"), MAP("d0 + d1, d0 * 3, 0")},
        {MAP("2 * d0 * s0 * 3"), MAP("(d0 * s0) * 6")},
        {MAP("-d0, d0 - (d1 + s0), d0 - d1 * 2, d0 - 1, -(d0 mod 2)"), NULL},
        {MAP("d0 * 6 ceildiv 3, (d0 * 4 + d1) floordiv 2"), MAP("d0 * 2, d0 * 2 + d1 floordiv 2")},
        {MAP("(d0 * 4 + d1) mod 2, d0 mod 8 mod 4, d0 * 6 mod 3"), MAP("d1 mod 2, d0 mod 4, 0")},
        {MAP("d0 - d0 floordiv 4 * 4, d0 - d0 floordiv s0 * s0"), MAP("d0 mod 4, d0 mod s0")},
        {MAP("-9223372036854775807 - 1, 4611686018427387904 * -2"), NULL},
        {MAP("d0 + 9223372036854775807 + 1, 9223372036854775807 * 2"), NULL},
        {"affine_set<(i)[n] : (i <= n, i >= 2, 3 == i)>",
         "affine_set<(d0)[s0] : (-d0 + s0 >= 0, d0 - 2 >= 0, -d0 + 3 == 0)>"},
    };
    CHECK_ROWS(state, rows);
}

static void faulty_maps_name_place_and_cause(void **state)
{
    static const struct text_row rows[] = {
        {MAP("d0 * d1"), "1:32 invalid-attribute: the expression is not affine"},
        {MAP("s0 mod d1"), "1:32 invalid-attribute: the expression is not affine"},
        {MAP("d2"), "1:29 undefined"},
        {MAP("d0 +"), "1:33 syntax: expected an affine expression, found ')'"},
        {MAP("9223372036854775808"), "1:29 range"},
        {"affine_map<(i)[i] -> ()>", "1:16 redefined"},
        {"affine_map<(i) : (i >= 0)>", "1:16 syntax: expected '->'"},
        {"affine_set<(i) : (i)>", "1:20 syntax: expected '>=', '<=' or '=='"},
        {"affine_set<(i) : (i > 0)>", "1:23 syntax: expected '='"},
    };
    CHECK_ROWS(state, rows);
    static const struct repetition long_rows[] = {
        {"affine_map<(i) -> (", "(", "i", ")", ")>", 100000, "limit"},
        {"affine_map<(i) -> (", "-", "i", "", ")>", 100000, "limit"},
        {"affine_map<(i) -> (i", " floordiv 2", "", "", ")>", 100000, "limit"},
        {"affine_map<(i) -> (i", " + 1", "", "", ")>", 1000, NULL},
    };
    check_repetitions(*state, long_rows, COUNT_OF(long_rows));
}

static const inf_size dimensions[] = {13, -6}, symbols[] = {5};

/* A random expression, and the value that it has before it is simplified. */
static const inf_attr *random_expression(inf_context *ctx, uint64_t *seed, int depth,
                                         inf_size *value)
{
    enum affine_kind kind =
        (enum affine_kind)(depth ? random_below(seed, 5) : AFFINE_CONSTANT + random_below(seed, 3));
    if (!depth) {
        int64_t number = kind == AFFINE_CONSTANT    ? (int64_t)random_below(seed, 13) - 4
                         : kind == AFFINE_DIMENSION ? (int64_t)random_below(seed, 2)
                                                    : 0;
        *value = kind == AFFINE_CONSTANT ? number
                                         : (kind == AFFINE_SYMBOL ? symbols : dimensions)[number];
        return affine_leaf(ctx, kind, number);
    }
    inf_size a, b = 1 + (inf_size)random_below(seed, 6);
    const inf_attr *left = random_expression(ctx, seed, depth - 1, &a);
    const inf_attr *right = kind == AFFINE_ADD ? random_expression(ctx, seed, depth - 1, &b)
                                               : affine_leaf(ctx, AFFINE_CONSTANT, b);
    if (kind == AFFINE_ADD || kind == AFFINE_MULTIPLY) {
        *value = kind == AFFINE_ADD ? a + b : a * b;
    } else {
        inf_size rest = (a % b + b) % b;
        *value = kind == AFFINE_MOD ? rest : (a - rest) / b + (kind == AFFINE_CEILDIV && rest);
    }
    return affine_binary(ctx, kind, left, right);
}

static void simplifying_keeps_the_value(void **state)
{
    inf_context *ctx = *state;
    uint64_t seed = 1;
    for (int i = 0; i < 5000; i++) {
        inf_size value;
        const inf_attr *expression = random_expression(ctx, &seed, 1 + i % 5, &value);
        if (affine_evaluate(ctx, expression, dimensions, symbols) != value)
            fail_msg("case %d: %s", i, attr_text(ctx, expression));
    }
}

static void layouts_give_strides(void **state)
{
    static const struct text_row rows[] = {
        {"memref<2x3xi1>", "strided<[3, 1]>"},
        {"memref<2x?x4xi1>", "strided<[?, 4, 1]>"},
        {"memref<2x{n}x4xi1>", "strided<[{4*n}, 4, 1]>"},
        {"memref<2xi1, strided<[-1], offset: 1>>", "strided<[-1], offset: 1>"},
        {"memref<2x3xi1, " MAP("(d0 + 1) * 8 + d1 * s0") ">", "strided<[8, ?], offset: 8>"},
        {"memref<2x3xi1, " MAP("d0 + s0 floordiv 2") ">", "strided<[1, 0], offset: ?>"},
        {"memref<2x3xi1, " MAP("d0 mod 2") ">", "none"},
        {"memref<2x3xi1, " MAP("d1, d0") ">", "none"},
    };
    inf_context *ctx = *state;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const inf_type *memref = read_type(ctx, rows[i].text);
        inf_size strides[4];
        uint32_t rank = (uint32_t)memref->rank;
        const char *got = memref_strides(ctx, memref, strides)
                              ? attr_text(ctx, attr_strided(ctx, strides, rank, strides[rank]))
                              : "none";
        if (strcmp(got, rows[i].want) != 0)
            fail_msg("%s gives %s", rows[i].text, got);
    }
    assert_true(affine_map_is_identity(affine_identity_map(ctx, 3)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(expressions_are_simplified),
        CONTEXT_TEST(faulty_maps_name_place_and_cause),
        CONTEXT_TEST(simplifying_keeps_the_value),
        CONTEXT_TEST(layouts_give_strides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
