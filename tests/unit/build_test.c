/* build_test.c - drafts, their results, and interfaces, through the public API. */
#include "budget.h"
#include "build_fixture.h"

#include <stdio.h>
#include <stdlib.h>

static const char definitions[] =
    "dialect t\n"
    "op t.pair(x: tensor<{N}x$T>) -> (twice: tensor<{2 * N}x$T>, same: tensor<{N}x$T>)\n"
    "op t.each(xs: Any...) -> (ys: Any...)\n"
    "  for x, y in zip(xs, ys) { verify compatible(x, y) }\n"
    "op t.many() -> (ys: i8...)\n"
    "op t.convert(x: Tensor) -> (y: Tensor)\n  traits SameShape\n"
    "op t.count(x: Any) -> (n: Any)\n"
    "  verify defaults(n, index)\n  verify n is (index or i64) else \"counts in 64 bits\"\n"
    "op t.grow(x: tensor<{N}x$T>) -> (y: tensor<?x$T>)\n"
    "  attributes by: i64 = 3\n  require size(y, 0) == N + by\n"
    "op t.scope() -> (ys: Any...)\n  regions body\n  edge entry -> body\n  edge body -> exit\n"
    "op t.split() -> (heads: i8..., tails: i16...)\n"
    "op t.yield(xs: Any...)\n  traits Terminator\n"
    "type !t.byte\n  implements IntegerLike { def width() = 8 }\n"
    "attribute #t.step(by: i64)\n  implements Scaled { def scaled(n) = [n * by, none] }\n"
    "interface Scaled\n  def scaled(n)\n"
    "implement Scaled for Float { def scaled(n) = tensor([n], self) }\n";

static bool load(inf_context *ctx, const char *text)
{
    return inf_context_load(ctx, "test.inf", text, strlen(text));
}

static int create_context(void **state)
{
    *state = inf_context_create();
    return !*state || !load(*state, definitions);
}

static int destroy_context(void **state)
{
    inf_context_destroy(*state);
    return 0;
}

static void expect_error(inf_context *ctx, const char *part)
{
    const inf_diagnostic *first = inf_context_diagnostic(ctx, 0);
    if (!first || !strstr(inf_diagnostic_message(first), part))
        fail_msg("wanted '%s', got '%s'", part, first ? inf_diagnostic_message(first) : "nothing");
    inf_context_clear_diagnostics(ctx);
}

enum { MOST_TYPES = 4 };

/* The inputs or results of a function type, with NULL for each `none`. */
static size_t unpack(const inf_type *function, bool results, const inf_type **types,
                     const inf_type *blank)
{
    size_t count = results ? inf_type_result_count(function) : inf_type_input_count(function);
    for (size_t i = 0; i < count; i++) {
        const inf_type *type = (results ? inf_type_result : inf_type_input)(function, i);
        types[i] = type == blank ? NULL : type;
    }
    return count;
}

static void results_are_inferred_and_refined(void **state)
{
    static const struct {
        const char *op, *signature; /* with no results, they are elided */
        const char *results, *error;
    } rows[] = {
        {"t.pair", "(tensor<3xi8>) -> ()", "() -> (tensor<6xi8>, tensor<3xi8>)", NULL},
        {"t.pair", "(tensor<?xi8>) -> (none, tensor<3xi8>)", "() -> (tensor<6xi8>, tensor<3xi8>)",
         NULL},
        {"t.pair", "(tensor<3xi8>) -> (tensor<5xi8>, none)", NULL,
         "given the result types (tensor<5xi8>, _), but infers (tensor<6xi8>, tensor<3xi8>)"},
        {"t.pair", "(tensor<3xi8>) -> i8", NULL, "needs 2 results, but has 1"},
        {"t.pair", "(i8) -> ()", NULL, "needs 'x' to be"},
        {"t.each", "(i8, tensor<2xf32>) -> ()", "() -> (i8, tensor<2xf32>)", NULL},
        {"t.many", "() -> ()", NULL, "does not determine how many results"},
        {"t.many", "() -> (none, none)", "() -> (i8, i8)", NULL},
        {"t.convert", "(tensor<2xi8>) -> ()", NULL, "its rule does not determine it"},
        {"t.convert", "(tensor<2xi8>) -> tensor<*xf32>", "() -> tensor<2xf32>", NULL},
        {"t.count", "(i8) -> ()", "() -> index", NULL},
        {"t.count", "(i8) -> i64", "() -> i64", NULL},
        {"t.count", "(i8) -> i32", NULL, "counts in 64 bits"},
        {"t.grow", "(tensor<2xi8>) -> ()", "() -> tensor<5xi8>", NULL},
        {"arith.negf", "(tensor<{n}xf32>) -> ()", "() -> tensor<{n}xf32>", NULL},
        {"t.piar", "() -> ()", NULL, "has no op 't.piar'"},
        {"other.op", "() -> ()", NULL, "has no definition"},
    };
    inf_context *ctx = *state;
    const inf_type *blank = inf_type_parse(ctx, "none");
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const inf_type *signature = inf_type_parse(ctx, rows[i].signature);
        const inf_type *inputs[MOST_TYPES], *given[MOST_TYPES];
        struct site site = site_create(ctx, inputs, unpack(signature, false, inputs, blank));
        inf_draft *draft = site_draft(site, rows[i].op, NULL, NULL);
        size_t count = unpack(signature, true, given, blank);
        const inf_type *const *types = inf_draft_refine(draft, count ? given : NULL, &count);
        const inf_type *found = types ? inf_type_function(ctx, NULL, 0, types, count) : NULL;
        if (found != (rows[i].results ? inf_type_parse(ctx, rows[i].results) : NULL))
            fail_msg("row %zu gives %s", i, found ? inf_type_text(ctx, found) : "an error");
        if (rows[i].error)
            expect_error(ctx, rows[i].error);
        if (types)
            assert_true(inf_draft_finish(draft, types, count) && site_verify(site));
        else
            inf_draft_destroy(draft);
        inf_module_destroy(site.module);
    }
}

static void components_may_be_absent(void **state)
{
    inf_context *ctx = *state;
    const inf_type *input = inf_type_parse(ctx, "tensor<2x?xi8, 7>");
    struct site site = site_create(ctx, &input, 1);
    size_t count, values = inf_module_value_limit(site.module);
    inf_draft *draft = site_draft(site, "t.convert", NULL, NULL);
    const inf_components *parts = inf_draft_infer_components(draft, &count)[0];
    assert_true(count == 1 && parts->has_shape && parts->rank == 2);
    assert_true(parts->sizes[0] == 2 && parts->sizes[1] == INF_DYNAMIC);
    assert_true(!parts->element && !parts->encoding);
    inf_draft_destroy(draft);

    draft = site_draft(site, "t.each", NULL, NULL);
    parts = inf_draft_infer_components(draft, &count)[0];
    assert_ptr_equal(parts->element, inf_type_integer(ctx, 8));
    assert_ptr_equal(parts->encoding, inf_attr_parse(ctx, "7"));
    assert_int_equal(inf_module_value_limit(site.module), values);
    inf_draft_destroy(draft);
    inf_module_destroy(site.module);
}

/* A scope that yields the first argument twice. */
static inf_op *build_scope(struct site site)
{
    if (!site.body)
        return NULL;
    inf_draft *scope = inf_draft_create(site.module, site.body, "t.scope");
    inf_block *inner = inf_region_add_block(site.module, inf_draft_add_region(scope), NULL, 0);
    inf_draft *yield = inf_draft_create(site.module, inner, "t.yield");
    inf_draft_add_operand(yield, inf_block_argument(site.body, 0));
    inf_draft_add_operand(yield, inf_block_argument(site.body, 0));
    inf_draft_finish(yield, NULL, 0);
    return inf_draft_finish(scope, NULL, 0);
}

static void results_come_from_regions_and_callees(void **state)
{
    inf_context *ctx = *state;
    const inf_type *input = inf_type_parse(ctx, "tensor<2xi8>");
    struct site site = site_create(ctx, &input, 1);
    inf_op *scope = build_scope(site);
    assert_int_equal(inf_op_result_count(scope), 2);
    assert_ptr_equal(inf_value_type(site.module, inf_op_result(scope, 1)), input);

    inf_block *top = inf_region_first_block(inf_op_region(inf_module_root(site.module), 0));
    inf_draft *callee = inf_draft_create(site.module, top, "func.func");
    inf_draft_set_attribute(callee, "sym_name", inf_attr_parse(ctx, "\"f\""));
    inf_draft_set_attribute(callee, "sym_visibility", inf_attr_parse(ctx, "\"private\""));
    inf_draft_set_attribute(callee, "function_type", inf_attr_parse(ctx, "(tensor<2xi8>) -> f32"));
    inf_draft_add_region(callee);
    assert_non_null(inf_draft_finish(callee, NULL, 0));
    inf_op *call = inf_draft_finish(site_draft(site, "func.call", "callee", "@f"), NULL, 0);
    assert_ptr_equal(inf_value_type(site.module, inf_op_result(call, 0)),
                     inf_type_parse(ctx, "f32"));
    assert_true(site_verify(site));
    inf_module_destroy(site.module);
}

static void misuse_is_an_error(void **state)
{
    inf_context *ctx = *state;
    const inf_type *byte = inf_type_integer(ctx, 8);
    struct site site = site_create(ctx, &byte, 1);
    inf_draft *draft = inf_draft_create(site.module, site.body, "t.count");
    assert_false(inf_draft_add_operand(draft, 99));
    assert_null(inf_draft_finish(draft, &byte, 1));
    expect_error(ctx, "is not a value of its module");

    draft = inf_draft_create(site.module, site.body, "t.scope");
    inf_block *lost = inf_region_add_block(site.module, inf_draft_add_region(draft), &byte, 1);
    inf_draft_destroy(draft);
    draft = inf_draft_create(site.module, site.body, "t.count");
    inf_draft_add_operand(draft, inf_block_argument(lost, 0));
    assert_non_null(inf_draft_finish(draft, NULL, 0));
    assert_false(site_verify(site));
    inf_context_clear_diagnostics(ctx);

    inf_block *block = site.body;
    for (size_t depth = 0; block && depth < 1000; depth++) {
        draft = inf_draft_create(site.module, block, "other.nest");
        block = inf_region_add_block(site.module, inf_draft_add_region(draft), NULL, 0);
        block = inf_draft_finish(draft, NULL, 0) ? block : NULL;
    }
    expect_error(ctx, "regions nest at most");
    inf_module_destroy(site.module);
}

static void methods_are_called(void **state)
{
    static const struct {
        const char *receiver, *interface, *method, *arguments, *result;
    } rows[] = {
        {"f32", "Scaled", "scaled", "[3]", "tensor<3xf32>"},
        {"#t.step<4>", "t.Scaled", "scaled", "[3]", "[12, unit]"},
        {"i8", "Scaled", "scaled", "[3]", NULL},
        {"!t.byte", "IntegerLike", "width", "[]", "8"},
        {"!t.byte", "Numeric", "one", "[]", "1 : !t.byte"},
        {"5 : !t.byte", "Numeric", "zero", "[]", "0 : !t.byte"},
        {"f16", "Numeric", "compare", "[2.0 : f16, 1.0 : f16]", "1"},
        {"ui64", "Numeric", "compare", "[1 : ui64, 18446744073709551615 : ui64]", "-1"},
        {"i128", "Numeric", "compare", "[-1 : i128, 0x10000000000000000 : i128]", "-1"},
        {"memref<2x?xi8>", "Shaped", "shape", "[]", "[2, -9223372036854775808]"},
    };
    inf_context *ctx = *state;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const inf_attr *receiver = inf_attr_parse(ctx, rows[i].receiver);
        const inf_attr *list = inf_attr_parse(ctx, rows[i].arguments);
        const inf_attr *arguments[] = {inf_attr_item(list, 0), inf_attr_item(list, 1)};
        const inf_type *type = inf_attr_as_type(receiver);
        size_t count = inf_attr_item_count(list);
        bool implements = type ? inf_type_implements(ctx, type, rows[i].interface)
                               : inf_attr_implements(ctx, receiver, rows[i].interface);
        const inf_attr *result =
            type ? inf_type_call(ctx, type, rows[i].method, arguments, count)
                 : inf_attr_call(ctx, receiver, rows[i].method, arguments, count);
        if (implements != (rows[i].result != NULL) ||
            result != (rows[i].result ? inf_attr_parse(ctx, rows[i].result) : NULL))
            fail_msg("row %zu gives %s", i, result ? inf_attr_text(ctx, result) : "an error");
    }
    expect_error(ctx, "i8 has no method 'scaled'");
    assert_false(inf_type_implements(ctx, inf_type_integer(ctx, 8), "Scalde"));
    expect_error(ctx, "there is no interface 'Scalde'");
}

static void any_function_op_is_checked(void **state)
{
    static const char program[] = "\"u.f\"() <{sym_name = \"f\", function_type = (i8) -> ()}> ({\n"
                                  "  \"u.end\"() : () -> ()\n}) : () -> ()";
    inf_context *ctx = *state;
    assert_true(load(ctx, "dialect u\nop u.end()\n  traits Return\n"
                          "op u.f()\n  attributes sym_name: string, function_type: type\n"
                          "  regions code\n  traits Function\n"));
    inf_module *module = inf_module_parse(ctx, "test.mlir", 1, program, strlen(program), 0);
    assert_false(inf_module_verify(module));
    expect_error(ctx, "has 0 block arguments, but its type has 1 inputs");
    inf_module_destroy(module);
}

static void a_faulty_file_adds_nothing(void **state)
{
    inf_context *ctx = *state;
    assert_false(load(ctx, "implement Sparsity for string\n"));
    expect_error(ctx, "belongs in its definition");
    assert_false(load(ctx, "dialect u\nuse t\nimplement Scaled for i8 { def scaled(n) = n }\n"
                           "op u.a()\n  attributes n: i64 and AtLeast(1) = 0\n"));
    expect_error(ctx, "the default of 'n' is 0");
    assert_false(inf_type_implements(ctx, inf_type_integer(ctx, 8), "Scaled"));
    assert_true(load(ctx, "dialect u\nuse t\nimplement Scaled for i8 { def scaled(n) = n }\n"
                          "op u.a()\n  attributes item: type<Scaled> = i8\n"));
}

static bool build_within(struct budget *budget, const void *unused)
{
    (void)unused;
    inf_context *ctx = inf_context_create_with_allocator(allocate_within, budget);
    const inf_type *input =
        ctx && load(ctx, definitions) ? inf_type_parse(ctx, "tensor<2xi8>") : NULL;
    struct site site = input ? site_create(ctx, &input, 1) : (struct site){0};
    bool built = build_scope(site) &&
                 inf_draft_finish(site_draft(site, "t.each", "t.note", "1"), NULL, 0) &&
                 inf_type_call(ctx, input, "shape", NULL, 0) && site_verify(site);
    inf_module_destroy(site.module);
    inf_context_destroy(ctx);
    assert_true(built != budget->failed);
    return built;
}

static void running_out_of_memory_leaks_nothing(void **state)
{
    (void)state;
    fail_each_allocation(build_within, NULL);
}

static void a_thousand_definitions_fit_in_five_megabytes(void **state)
{
    (void)state;
    enum { OPS = 1000, ROOM = 256 };
    char *text = malloc((size_t)OPS * ROOM), *end = stpcpy(text, "dialect big\n");
    for (int i = 0; i < OPS; i++)
        end += snprintf(end, ROOM,
                        "op big.o%d(a: tensor<{M}x{K}x$T>, b: tensor<{K}x{N}x$T>)\n"
                        "  -> (c: tensor<{M}x{N}x$T>)\n  where $T: Numeric\n  traits Pure\n"
                        "  syntax \"$a `,` $b attr-dict `:` type($a) `,` type($b)\"\n",
                        i);
    struct budget budget = {.until_failure = SIZE_MAX};
    inf_context *ctx = inf_context_create_with_allocator(allocate_within, &budget);
    assert_true(load(ctx, text));
    assert_in_range(budget.most_bytes, 1, 5000000);
    inf_context_destroy(ctx);
    free(text);
}

static void segments_count_the_results(void **state)
{
    inf_context *ctx = *state;
    struct site site = site_create(ctx, NULL, 0);
    inf_draft *draft = site_draft(site, "t.split", "resultSegmentSizes", "array<i32: 1, 2>");
    size_t count;
    const inf_type *const *types = inf_draft_infer(draft, &count);
    assert_non_null(types);
    assert_ptr_equal(inf_type_function(ctx, NULL, 0, types, count),
                     inf_type_parse(ctx, "() -> (i8, i16, i16)"));

    const inf_type *partly[] = {NULL, inf_type_integer(ctx, 16), NULL};
    const inf_op *op = inf_draft_finish(draft, partly, COUNT_OF(partly));
    assert_ptr_equal(inf_value_type(site.module, inf_op_result(op, 0)), inf_type_integer(ctx, 8));
    assert_true(site_verify(site));
    inf_module_destroy(site.module);
}

static void a_branch_has_its_successor(void **state)
{
    inf_context *ctx = *state;
    const inf_type *input = inf_type_integer(ctx, 8);
    struct site site = site_create(ctx, &input, 1);
    const inf_op *function =
        inf_module_find_symbol(site.module, inf_module_root(site.module), "main");
    inf_block *next = inf_region_add_block(site.module, inf_op_region(function, 0), &input, 1);
    inf_draft *draft = site_draft(site, "cf.br", NULL, NULL);
    inf_draft_add_successor(draft, next);
    const inf_op *branch = inf_draft_finish(draft, NULL, 0);
    assert_int_equal(inf_op_successor_count(branch), 1);
    assert_ptr_equal(inf_op_successor(branch, 0), next);
    assert_true(site_verify((struct site){site.module, next}));
    inf_module_destroy(site.module);
}

#define CONTEXT_TEST(test) cmocka_unit_test_setup_teardown(test, create_context, destroy_context)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(results_are_inferred_and_refined),
        CONTEXT_TEST(components_may_be_absent),
        CONTEXT_TEST(results_come_from_regions_and_callees),
        CONTEXT_TEST(segments_count_the_results),
        CONTEXT_TEST(a_branch_has_its_successor),
        CONTEXT_TEST(misuse_is_an_error),
        CONTEXT_TEST(methods_are_called),
        CONTEXT_TEST(any_function_op_is_checked),
        CONTEXT_TEST(a_faulty_file_adds_nothing),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
        cmocka_unit_test(a_thousand_definitions_fit_in_five_megabytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
