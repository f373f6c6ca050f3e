/* size_test.c - the normal form of sizes, and their text. */
#include "size_text.h"

static void sizes_are_written_in_normal_form(void **state)
{
    static const struct {
        const char *text, *want;
    } rows[] = {
        {"1 + t + t", "2*t + 1"},
        {"t*b", "b*t"},
        {"t-1", "t - 1"},
        {"t - -1", "t + 1"},
        {"-t + 5", "5 - t"},
        {"-k + n", "n - k"},
        {"-(t + 1)", "-t - 1"},
        {"(t + 1)*(t - 1)", "t*t - 1"},
        {"b + t*b", "b*t + b"},
        {"t - t", "0"},
        {"min + _n2", "_n2 + min"},
        {"floordiv(-7, 2)", "-4"},
        {"ceildiv(-7, 2)", "-3"},
        {"mod(-7, 2)", "1"},
        {"mod(7, -2)", "-1"},
        {"ceildiv(t, 4)", "floordiv(t + 3, 4)"},
        {"ceildiv(t, b)", "ceildiv(t, b)"},
        {"n - floordiv(t, b)", "n - floordiv(t, b)"},
        {"floordiv(b - t, 2)", "floordiv(b - t, 2)"},
        {"floordiv(t - b, 2)", "floordiv(t - b, 2)"},
        {"mod(b - t, 4)", "mod(b - t, 4)"},
        {"n*mod(t - b, 4)", "n*mod(t - b, 4)"},
        {"mod(t - b, 4)", "mod(t - b, 4)"},
        {"floordiv(t - 1, 4)", "floordiv(t + 3, 4) - 1"},
        {"floordiv(8*b + t, 4)", "2*b + floordiv(t, 4)"},
        {"floordiv(2*t + 1, 4)", "floordiv(t, 2)"},
        {"floordiv(t, -2)", "-floordiv(t + 1, 2)"},
        {"floordiv(floordiv(t, 2) + 1, 3)", "floordiv(t + 2, 6)"},
        {"floordiv(96*n, 12*n)", "8"},
        {"floordiv(b*t + b, b)", "t + 1"},
        {"floordiv(b*t + b, t + 1)", "b"},
        {"floordiv(b*t, 2*b)", "floordiv(t, 2)"},
        {"floordiv(b*t + n, b)", "floordiv(n, b) + t"},
        {"mod(t + 4, 4)", "mod(t, 4)"},
        {"b*mod(t, 4) + 1", "b*mod(t, 4) + 1"},
        {"mod(mod(t, 8), 4)", "mod(t, 4)"},
        {"4*floordiv(t, 4) + mod(t, 4)", "t"},
        {"mod(b*t, b)", "0"},
        {"mod(2*t, 2*b)", "2*mod(t, b)"},
        {"min(t, t + 1)", "t"},
        {"max(3, t)", "max(t, 3)"},
        {"min(t, b)", "min(b, t)"},
        {"min(min(t, 5), 3)", "min(t, 3)"},
        {"max(min(b, t), t)", "t"},
        {"m == k", "k == m"},
        {"b != a", "a != b"},
        {"0 == mod(t, 4)", "mod(t, 4) == 0"},
        {"2*t > 4", "t >= 3"},
        {"2049 > t", "t <= 2048"},
        {"v >= k", "k <= v"},
        {"2*t == 2*b + 1", "0"},
        {"floordiv(t, 4) >= 1", "t >= 4"},
        {"t >= 1 or t <= 0", "1"},
        {"a == b or a == 1", "a == 1 or a == b"},
        {"(a + 1)*2 >= 6 and (b == 1 or b == a)", "a == b and a >= 2 or a >= 2 and b == 1"},
    };
    inf_context *ctx = *state;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        inf_size size = read_size(ctx, rows[i].text);
        const char *got = show_size(ctx, size, is_condition_text(rows[i].text));
        if (strcmp(got, rows[i].want) != 0 || read_size(ctx, got) != size)
            fail_msg("%s is written as %s", rows[i].text, got);
    }
}

static void faults_in_text_are_reported(void **state)
{
    static const struct {
        const char *text, *message;
    } rows[] = {
        {"t +", "expected a size"},           {"(t", "expected ')'"},
        {"min(t)", "expected ','"},           {"pow(t, 2)", "unknown function 'pow'"},
        {"mod(t, b - b)", "divided by zero"}, {"4611686018427387904*4", "too large"},
        {"t*t*t*t*t*t*t*t*t", "too large"},   {"t = 3", "expected a comparison"},
        {"t >= 3 and", "expected a size"},
    };
    inf_context *ctx = *state;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        uint32_t before = ctx->diagnostics.list.count;
        if (read_size(ctx, rows[i].text) != INF_DYNAMIC ||
            ctx->diagnostics.list.count != before + 1 ||
            !strstr(ctx->diagnostics.list.items[before]->message, rows[i].message))
            fail_msg("%s", rows[i].text);
    }
}

static void nesting_is_bounded(void **state)
{
    char text[10000] = {0};
    memset(text, '(', sizeof(text) - 1);
    assert_true(read_size(*state, text) == INF_DYNAMIC);
    text[sizeof(text) - 2] = '<';
    assert_true(read_size(*state, text) == INF_DYNAMIC);
}

static void what_does_not_fit_is_dynamic(void **state)
{
    inf_context *ctx = *state;
    inf_size t = read_size(ctx, "t"), sum = 0, nested = t;
    assert_true(size_add(ctx, INT64_MAX, 1) == INF_DYNAMIC);
    assert_true(size_subtract(ctx, 0, INT64_MAX) == INF_DYNAMIC);
    assert_true(size_multiply(ctx, size_multiply(ctx, t, INT64_C(1) << 62), 4) == INF_DYNAMIC);
    assert_true(size_floordiv(ctx, t, 0) == INF_DYNAMIC);
    assert_true(size_equal(ctx, INF_DYNAMIC, INF_DYNAMIC) == INF_DYNAMIC);
    assert_true(size_and(ctx, INF_DYNAMIC, 0) == 0 && size_or(ctx, INF_DYNAMIC, 1) == 1);
    for (uint32_t i = 1; i <= 100; i++) {
        sum = size_add(ctx, sum, size_variable(ctx, i));
        nested = size_max(ctx, size_multiply(ctx, nested, 2), size_variable(ctx, i));
    }
    assert_true(sum == INF_DYNAMIC && nested == INF_DYNAMIC);
}

static void conditions_compare_as_truth_values(void **state)
{
    inf_context *ctx = *state;
    inf_size p = read_size(ctx, "a >= 1"), q = read_size(ctx, "b == 2");
    assert_true(size_equal(ctx, p, 1) == p);
    assert_true(size_equal(ctx, p, 0) == read_size(ctx, "a < 1"));
    assert_true(size_equal(ctx, p, q) == read_size(ctx, "a >= 1 and b == 2 or a < 1 and b != 2"));
}

static inf_size double_variable(void *user, struct size_leaf leaf)
{
    return leaf.name ? leaf.size : size_multiply(user, 2, size_variable(user, leaf.variable + 1));
}

static void substitution_normalises_again(void **state)
{
    inf_context *ctx = *state;
    inf_size t = read_size(ctx, "t");
    inf_size size = size_add(ctx, t, size_floordiv(ctx, size_variable(ctx, 7), 2));
    size = size_substitute(ctx, size, double_variable, ctx);
    assert_string_equal(show_size(ctx, size, false), "? + t");
    assert_int_equal(size_newest_variable(ctx, size), 8);
    assert_int_equal(size_newest_variable(ctx, t), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_are_written_in_normal_form),
        cmocka_unit_test(faults_in_text_are_reported),
        cmocka_unit_test(nesting_is_bounded),
        cmocka_unit_test(what_does_not_fit_is_dynamic),
        cmocka_unit_test(conditions_compare_as_truth_values),
        cmocka_unit_test(substitution_normalises_again),
    };
    return cmocka_run_group_tests(tests, create_context, destroy_context);
}
