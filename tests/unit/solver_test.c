/* solver_test.c - what the solver must be able to prove, explain and take back. */
#include "size_solver/solver.h"
#include "size_text.h"

#include <stdio.h>
#include <stdlib.h>

/* A solver with a variable for each letter. Those from `x` on are any integer and the others are
 * sizes; `u` and `v` have no name. */
struct scene {
    inf_context *context;
    struct solver *solver;
    struct solver_mark start;
    inf_size letters[26];
    bool consistent;
};

static inf_size letter_variable(void *user, struct size_leaf leaf)
{
    return ((struct scene *)user)->letters[leaf.name->text[0] - 'a'];
}

static inf_size size_in(struct scene *scene, const char *text)
{
    return size_substitute(scene->context, read_size(scene->context, text), letter_variable, scene);
}

/* The facts are separated by `;`, and their reasons count from 1. */
static struct scene scene_with(inf_context *ctx, const char *facts)
{
    struct scene scene = {
        .context = ctx, .solver = solver_create(ctx, UINT32_MAX), .consistent = true};
    if (!scene.solver)
        return scene;
    for (char letter = 'a'; letter <= 'z'; letter++) {
        inf_size variable = solver_variable(scene.solver, letter < 'x' ? ANY_SIZE : ANY_INTEGER);
        scene.letters[letter - 'a'] = variable;
        if (letter != 'u' && letter != 'v')
            solver_name(scene.solver, variable, name_get(ctx, (struct span){&letter, 1}));
    }
    scene.start = solver_mark(scene.solver);
    for (reason_id reason = 1; *facts; reason++) {
        char fact[100];
        size_t length = strcspn(facts, ";");
        snprintf(fact, sizeof(fact), "%.*s", (int)length, facts);
        scene.consistent &= solver_assume(scene.solver, size_in(&scene, fact), reason);
        facts += length + (facts[length] == ';');
    }
    return scene;
}

static const char *shown(struct scene *scene, inf_size size, bool as_condition)
{
    return show_size(scene->context, solver_present(scene->solver, size), as_condition);
}

static void sizes_resolve_by_what_is_known(void **state)
{
    static const struct {
        const char *facts, *text, *want;
    } rows[] = {
        {"", "max(n, 0)", "n"},
        {"", "max(x, 0)", "max(x, 0)"},
        {"", "min(t, 9223372036854775807)", "t"},
        {"", "mod(x, 4) <= 3 and mod(x, 4) >= 0", "1"},
        {"", "mod(x, 4) <= 2", "mod(x, 4) <= 2"},
        {"", "t >= floordiv(t, 2)", "1"},
        {"", "b*t >= 4*b*floordiv(t, 4)", "1"},
        {"", "min(a, b) <= max(a, c)", "1"},
        {"", "min(a, b) + max(a, b) == a + b", "1"},
        {"", "max(t - 1, 0) + 1 == max(t, 1)", "1"},
        {"", "floordiv(t, 2) + floordiv(t + 1, 2) == t", "1"},
        {"", "floordiv(2*floordiv(x + 1, 2) + x + 1, 8)", "floordiv(x + 1, 4)"},
        {"", "floordiv(x, 3) + floordiv(x + 1, 3) + floordiv(x + 2, 3) == x", "1"},
        {"", "mod(3*x, 6) + mod(x, 2) == 2", "0"},
        {"", "mod(x, 6) >= mod(x, 3) + 3*mod(floordiv(x, 3), 2)", "1"},
        {"", "mod(mod(x, 4096) + 1, 64) == mod(x + 1, 64)", "1"},
        {"t >= 4", "floordiv(t, 2) > floordiv(t, 3)", "1"},
        {"mod(t, 4) != 3", "floordiv(t + 1, 4) == floordiv(t, 4)", "1"},
        {"mod(t, 6) == 1", "mod(t, 4) == 2", "0"},
        {"mod(t, 3) != 0", "t != 6", "1"},
        {"", "x*x >= 0", "1"},
        {"", "mod(x, b) < b", "1"},
        {"", "b*floordiv(x, b) + mod(x, b) == x", "1"},
        {"", "b*t >= b", "b*t >= b"},
        {"t >= 1", "b*t >= b", "1"},
        {"t >= 1", "t*t >= t", "1"},
        {"t <= 3", "floordiv(t, 4)", "0"},
        {"t < b", "mod(t, b)", "t"},
        {"k <= n", "min(k, n)", "k"},
        {"a <= b; b < c", "a < c", "1"},
        {"a <= b; b <= a", "b", "a"},
        {"a != b", "a == b", "0"},
        {"a != b; a <= b", "a < b", "1"},
        {"t != 0", "t >= 1", "1"},
        {"t >= 3; t <= 3", "t", "3"},
        {"u == t - 2", "t >= 2", "1"},
        {"a == b + 1; b == 2*c; c == 5", "a", "11"},
        {"b >= 1; b*m == b*n", "n", "m"},
        {"b*m == b*n", "n", "n"},
        {"n >= 1; n*96 == n*12*u", "u", "8"},
        {"(t + 1)*u == 4*t + 4", "u", "4"},
        {"a*b == 1", "a + b", "2"},
        {"a*b >= 1", "min(a, b) >= 1", "1"},
        {"a*b == 12; a == 3", "b", "4"},
        {"a*b == c*d", "2*a*b == 2*c*d", "1"},
        {"mod(t, 4) == 0", "4*floordiv(t, 4)", "t"},
        {"mod(t, 4) == 0", "mod(t, 2)", "0"},
        {"mod(t, 2) != 0", "mod(t + 1, 2)", "0"},
        {"mod(a + b, 4) == 0", "4*floordiv(a + b, 4) == a + b", "1"},
        {"mod(t, b) == 0", "b*floordiv(t, b) == t", "1"},
        {"mod(d - 32, 32) == 0", "b*(floordiv(d - 32, 32) + 1)*32 == b*d", "1"},
        {"mod(d - 32, 32) == 0; floordiv(d - 32, 32) >= 1", "d >= 64", "1"},
        {"2*a == 3*b", "mod(a, 3) + mod(b, 2)", "0"},
        {"floordiv(t, 4) == 2", "t >= 8 and t <= 11", "1"},
        {"floordiv(t, b) >= 1", "t >= b", "1"},
        {"min(t, 5) == 3", "t", "3"},
        {"max(a, b) <= 4", "b <= 4", "1"},
        {"a == 1 or a == b; a >= 2", "b", "a"},
        {"a == 1 or a == b", "a == 1 or a == b", "1"},
        {"a == 1 or b == 1 or a == b; a >= 2; b >= 2", "b", "a"},
        {"a == 1 or b == 1 or a == b; b == 1 or c == 1 or b == c", "a == b or a == 1 or b == 1",
         "1"},
        {"a <= b; a == 1 or a == c; b <= 4", "a <= 4", "1"},
        {"a == 1 or a == c; a + b <= d", "a <= d", "1"},
        {"a >= 3; a <= 4", "a == 3 or a == 4", "1"},
        {"a == 2 and b == 3", "a*b", "6"},
        {"t == 4*u", "8*u", "2*t"},
        {"t == 4*u", "u", "floordiv(t, 4)"},
        {"7*u == b*t", "u", "floordiv(b*t, 7)"},
        {"7*u == b*t", "14*n*u", "2*b*n*t"},
        {"n >= 1; n*u == b*t", "n*u", "b*t"},
        {"7*u == b*t; b == 14", "u", "2*t"},
        {"t == u*v", "2*u*v", "2*t"},
        {"t == u*v", "u", "?"},
        {"", "u", "?"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct scene scene = scene_with(*state, rows[i].facts);
        const char *got =
            shown(&scene, size_in(&scene, rows[i].text), is_condition_text(rows[i].text));
        solver_destroy(scene.solver);
        if (!scene.consistent || strcmp(got, rows[i].want) != 0)
            fail_msg("given '%s', %s is %s", rows[i].facts, rows[i].text, got);
    }
}

static void contradictions_are_found_and_change_nothing(void **state)
{
    static const struct {
        const char *facts, *last;
    } rows[] = {
        {"", "t == t + 1"},
        {"", "t == 2*t + 2"},
        {"", "h*w == h*w + 1"},
        {"", "a + b == -1"},
        {"b >= 1", "2*b == b"},
        {"b >= 1", "812*b == 784*b"},
        {"b >= 1; t >= 1", "25*b*t == 24*b*t"},
        {"b >= 1; t >= 1", "b*t == b*t + b"},
        {"b >= 1; t >= 1", "b*t*t == b*t*(t + 1)"},
        {"t >= 1", "floordiv(t, 2) == t"},
        {"mod(t, 4) == 0", "t == 6"},
        {"mod(t, 4) == 0", "mod(t, 2) == 1"},
        {"a < b; b < c", "c < a"},
        {"a != b; b == c", "a == c"},
        {"a*b == 7; a >= 2", "b >= 4"},
        {"a == 1 or a == b; b == 3", "a == 2"},
        {"7*u == b*t; b == 2", "t == 3"},
        {"k <= n; n <= 5", "k == 6"},
        {"mod(t, 6) >= 4", "mod(t, 3) < 1"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct scene scene = scene_with(*state, rows[i].facts);
        struct solver_mark mark = solver_mark(scene.solver);
        bool accepted = solver_assume(scene.solver, size_in(&scene, rows[i].last), 0);
        bool learned = solver_learned_since(scene.solver, mark);
        solver_destroy(scene.solver);
        if (!scene.consistent || accepted || learned)
            fail_msg("given '%s', %s", rows[i].facts, rows[i].last);
    }
}

static void append_requirement(void *user, inf_size condition)
{
    struct writer *out = user;
    write_string(out, out->length ? "; " : "");
    print_condition(out->user, out, condition);
}

static void requirements_are_few_and_readable(void **state)
{
    static const struct {
        const char *facts, *want;
    } rows[] = {
        {"n >= 0; u >= 3", ""},
        {"m == k", "k == m"},
        {"t == 4", "t == 4"},
        {"t >= 2; t >= 3; t <= 2048", "t >= 3; t <= 2048"},
        {"u == t - 2", "t >= 2"},
        {"mod(t, 4) == 0", "mod(t, 4) == 0"},
        {"t == 4*u; u >= 1", "mod(t, 4) == 0; t >= 4"},
        {"mod(t, 4) == 0; mod(t, 8) == 0", "mod(t, 8) == 0"},
        {"2*a == 3*b", "2*a == 3*b"},
        {"7*u == b*t", "mod(b*t, 7) == 0"},
        {"k <= n; k >= 1", "k <= n; k >= 1"},
        {"m == k; m >= 1", "k == m; k >= 1"},
        {"a != b", "a != b"},
        {"a == 1 or a == b", "a == 1 or a == b"},
        {"a*b == c*d", "a*b == c*d"},
        {"floordiv(t, 2) + floordiv(t, 3) >= 5", "t >= 6"},
        {"floordiv(t, 4) == 2", "t >= 8; t <= 11"},
    };
    inf_context *ctx = *state;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct scene scene = scene_with(ctx, rows[i].facts);
        struct writer out = {.heap = &ctx->heap, .user = ctx};
        solver_requirements(scene.solver, scene.start, append_requirement, &out);
        solver_destroy(scene.solver);
        if (strcmp(writer_string(&out), rows[i].want) != 0)
            fail_msg("'%s' requires '%s'", rows[i].facts, writer_string(&out));
        writer_release(&out);
    }
}

static inf_size differs(struct scene *scene, inf_size a, inf_size b)
{
    return solver_resolve(scene->solver,
                          size_not(scene->context, size_equal(scene->context, a, b)));
}

static inf_size is_negative(struct scene *scene, inf_size a)
{
    return solver_resolve(scene->solver, size_at_least(scene->context, -1, a));
}

static inf_size sign_of(struct scene *scene, inf_size a)
{
    inf_context *ctx = scene->context;
    return solver_resolve(scene->solver,
                          size_subtract(ctx, size_at_least(ctx, a, 1), is_negative(scene, a)));
}

static inf_size both(struct scene *scene, inf_size a, inf_size b)
{
    return solver_resolve(scene->solver, size_and(scene->context, a, b));
}

/* These two follow the ops that JAX emits, which has only division toward zero. */
static inf_size spelled_floordiv(struct scene *scene, inf_size a, inf_size b)
{
    inf_size quotient = solver_quotient(scene->solver, a, b);
    inf_size adjust = both(scene, differs(scene, sign_of(scene, a), sign_of(scene, b)),
                           differs(scene, solver_remainder(scene->solver, a, b), 0));
    return solver_select(scene->solver, adjust, size_subtract(scene->context, quotient, 1),
                         quotient);
}

static inf_size spelled_mod(struct scene *scene, inf_size a, inf_size b)
{
    b = solver_select(scene->solver, size_equal(scene->context, b, 0), 1, b);
    inf_size rest = solver_remainder(scene->solver, a, b);
    inf_size adjust = both(scene, differs(scene, is_negative(scene, rest), is_negative(scene, b)),
                           differs(scene, rest, 0));
    return solver_select(scene->solver, adjust, size_add(scene->context, rest, b), rest);
}

static void floordiv_and_mod_are_recovered(void **state)
{
    static const char *const dividends[] = {
        "t",
        "x",
        "t - 3",
        "-t",
        "t - 32",
        "2*t + 1",
        "h*w",
        "h*w - 5",
        "x - y",
        "7",
        "-7",
        "floordiv(t - 1, 2) - 2",
        "32*t + 32",
        "min(t, 9) - 4",
        "mod(t, 5) - 2",
    };
    static const char *const divisors[] = {"1", "2", "32", "-1", "-4", "b", "2*b", "b + 1", "-b"};
    for (size_t i = 0; i < COUNT_OF(dividends) * COUNT_OF(divisors); i++) {
        const char *dividend = dividends[i / COUNT_OF(divisors)];
        const char *divisor = divisors[i % COUNT_OF(divisors)];
        struct scene scene = scene_with(*state, "b >= 1");
        inf_size a = size_in(&scene, dividend), b = size_in(&scene, divisor);
        inf_size quotient = spelled_floordiv(&scene, a, b), rest = spelled_mod(&scene, a, b);
        if (quotient != solver_resolve(scene.solver, size_floordiv(scene.context, a, b)))
            fail_msg("floordiv(%s, %s) is %s", dividend, divisor, shown(&scene, quotient, false));
        if (rest != solver_resolve(scene.solver, size_mod(scene.context, a, b)))
            fail_msg("mod(%s, %s) is %s", dividend, divisor, shown(&scene, rest, false));
        solver_destroy(scene.solver);
    }
}

static void selects_lose_their_conditions(void **state)
{
    static const struct {
        const char *condition, *yes, *no, *want;
    } rows[] = {
        {"a >= b", "a", "b", "max(a, b)"},     {"a > b", "a", "b", "max(a, b)"},
        {"a < b", "a", "b", "min(a, b)"},      {"x < 0", "0", "x", "max(x, 0)"},
        {"x < 0", "-x", "x", "max(-x, x)"},    {"t < 0", "t + n", "t", "t"},
        {"-t - 1 < 0", "n - t", "t", "n - t"}, {"a == b", "a", "b", "b"},
        {"t == 0", "1", "t", "max(t, 1)"},     {"t > 8", "8", "t", "min(t, 8)"},
    };
    struct scene scene = scene_with(*state, "");
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        inf_size size = solver_select(scene.solver, size_in(&scene, rows[i].condition),
                                      size_in(&scene, rows[i].yes), size_in(&scene, rows[i].no));
        if (strcmp(shown(&scene, size, false), rows[i].want) != 0)
            fail_msg("select on %s is %s", rows[i].condition, shown(&scene, size, false));
    }
    solver_destroy(scene.solver);
}

static void a_guarded_divisor_may_be_zero(void **state)
{
    struct scene scene = scene_with(*state, "");
    inf_size divisor =
        solver_select(scene.solver, size_in(&scene, "x == 0"), 1, size_in(&scene, "x"));
    inf_size rest = solver_remainder(scene.solver, size_in(&scene, "t"), divisor);
    assert_true(solver_assume(scene.solver, size_in(&scene, "x == 0"), 0));
    assert_int_equal(solver_resolve(scene.solver, rest), 0);
    solver_destroy(scene.solver);
}

static void a_boolean_variable_is_a_condition(void **state)
{
    struct scene scene = scene_with(*state, "");
    inf_size flag = solver_variable(scene.solver, (struct range){0, 1});
    inf_size size = solver_select(scene.solver, flag, 3, 8);
    struct range range = solver_range(scene.solver, size);
    assert_true(range.low == 3 && range.high == 8);
    assert_true(both(&scene, flag, size_not(scene.context, flag)) == 0);
    assert_true(solver_assume(scene.solver, both(&scene, flag, size_in(&scene, "t == 2")), 0));
    assert_int_equal(
        solver_resolve(scene.solver, size_add(scene.context, size, size_in(&scene, "t"))), 5);
    solver_destroy(scene.solver);
}

static void temporaries_leave_no_trace(void **state)
{
    static const struct {
        const char *value;
        bool learned;
    } rows[] = {
        {"4", false},     {"t", false},    {"b*t + 1", false}, {"t - floordiv(t, 2)", false},
        {"n - k", false}, {"t - 2", true}, {"x", true},        {"k - b", true},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct scene scene = scene_with(*state, "k <= n");
        for (int round = 0; round < 2; round++) {
            struct solver_mark mark = solver_mark(scene.solver);
            inf_size temporary = solver_variable(scene.solver, ANY_SIZE);
            assert_true(solver_equate(scene.solver, size_in(&scene, rows[i].value), temporary, 0));
            if (solver_learned_since(scene.solver, mark) != (rows[i].learned && round == 0))
                fail_msg("%s in round %d", rows[i].value, round);
        }
        solver_destroy(scene.solver);
    }
}

static void leaving_forgets_what_was_resolved(void **state)
{
    struct scene scene = scene_with(*state, "a <= w; c == d");
    inf_size size = size_in(&scene, "min(a, 9) + d");
    struct solver_mark mark = solver_mark(scene.solver);
    assert_true(solver_assume(scene.solver, size_in(&scene, "w <= 5 and c == 2"), 0));
    assert_string_equal(shown(&scene, size, false), "a + 2");
    solver_leave(scene.solver, mark);
    assert_string_equal(shown(&scene, size, false), "c + min(a, 9)");
    solver_destroy(scene.solver);
}

static void add_reason_bit(void *user, reason_id reason)
{
    *(unsigned *)user += 1u << (reason - 1);
}

static void explanations_follow_the_facts(void **state)
{
    static const struct {
        const char *facts, *size;
        bool bounds;
        unsigned want; /* a bit for each fact, the first lowest */
    } rows[] = {
        {"a == 3; b == 4; c == a + 1", "c", false, 0x5},
        {"c == a + 1; b == 4; a == 3", "c", false, 0x5},
        {"a >= 3; b == a", "b", false, 0x2},
        {"a >= 3; b == a", "b", true, 0x3},
        {"a >= 3; b == 1; a <= 3", "a", false, 0x5},
        {"a <= b; c == 1; b <= 9", "a", true, 0x5},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct scene scene = scene_with(*state, rows[i].facts);
        unsigned got = 0;
        solver_explain(scene.solver, size_in(&scene, rows[i].size), rows[i].bounds, add_reason_bit,
                       &got);
        solver_destroy(scene.solver);
        if (got != rows[i].want)
            fail_msg("given '%s', the reasons for %s are %#x", rows[i].facts, rows[i].size, got);
    }
}

/* The chain is bound from its far end, and that end is resolved in a scope for each link. */
static void long_chains_take_linear_time(void **state)
{
    enum { LENGTH = 100000 };
    inf_context *ctx = *state;
    struct solver *solver = solver_create(ctx, UINT32_MAX);
    inf_size last = 0;
    for (uint32_t i = 0; i < LENGTH; i++)
        last = solver_variable(solver, ANY_SIZE);
    for (uint32_t i = LENGTH; i > 1; i--)
        assert_true(solver_equate(solver, size_variable(ctx, i),
                                  size_add(ctx, size_variable(ctx, i - 1), 1), i));
    assert_true(solver_equate(solver, size_variable(ctx, 1), 1, 1));
    for (uint32_t i = 0; i < LENGTH; i++) {
        struct solver_mark mark = solver_mark(solver);
        assert_true(solver_equate(solver, solver_variable(solver, ANY_SIZE), last, 0));
        solver_rewind(solver, mark);
    }
    assert_int_equal(solver_resolve(solver, last), LENGTH);
    solver_destroy(solver);
}

static void ignore_condition(void *user, inf_size condition)
{
    (void)user;
    assert_true(size_is_symbolic(condition));
}

/* Fails one allocation: the one at which `*user` counts down to zero. */
static void *failing_allocator(void *user, void *block, size_t size)
{
    if (size)
        return --*(int *)user ? realloc(block, size) : NULL;
    free(block);
    return NULL;
}

static void running_out_of_memory_proves_nothing_false(void **state)
{
    (void)state;
    for (int failing = 1, remaining = 0; remaining <= 0; failing++) {
        remaining = failing;
        inf_context *ctx = context_create(failing_allocator, &remaining);
        if (!ctx)
            continue;
        struct scene scene = scene_with(ctx, "mod(t, 4) == 0; k <= t; a != b; a == 1 or a == k");
        if (scene.solver) {
            unsigned reasons = 0;
            inf_size size = spelled_floordiv(&scene, size_in(&scene, "t - k - 3"), 2);
            assert_true(scene.consistent && !size_is_constant(solver_present(scene.solver, size)));
            shown(&scene, size, false);
            solver_explain(scene.solver, size, true, add_reason_bit, &reasons);
            solver_requirements(scene.solver, scene.start, ignore_condition, NULL);
            solver_rewind(scene.solver, scene.start);
        }
        solver_destroy(scene.solver);
        context_destroy(ctx);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_resolve_by_what_is_known),
        cmocka_unit_test(contradictions_are_found_and_change_nothing),
        cmocka_unit_test(requirements_are_few_and_readable),
        cmocka_unit_test(floordiv_and_mod_are_recovered),
        cmocka_unit_test(selects_lose_their_conditions),
        cmocka_unit_test(a_guarded_divisor_may_be_zero),
        cmocka_unit_test(a_boolean_variable_is_a_condition),
        cmocka_unit_test(temporaries_leave_no_trace),
        cmocka_unit_test(leaving_forgets_what_was_resolved),
        cmocka_unit_test(explanations_follow_the_facts),
        cmocka_unit_test(long_chains_take_linear_time),
        cmocka_unit_test(running_out_of_memory_proves_nothing_false),
    };
    return cmocka_run_group_tests(tests, create_context, destroy_context);
}
