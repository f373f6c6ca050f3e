/* rule_api_test.c - rules that are written in C against the public API. */
#include "build_fixture.h"

static const char definitions[] = "dialect t\n"
                                  "extern def transposes(input, output)\n"
                                  "extern def describes(value, setting)\n"
                                  "op t.transpose(x: Tensor) -> (y: Tensor)\n"
                                  "  traits SameElementType\n"
                                  "  verify transposes(x, y)\n"
                                  "op t.describe(x: Any)\n"
                                  "  attributes setting: i64\n"
                                  "  verify describes(x, setting) == [i8, \"t\", 3, none]\n"
                                  "    else \"is described otherwise\"\n";

/* The output has the input's two sizes the other way round, and at least one row. */
static const inf_term *transposes(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_term *shape = inf_rule_apply(rule, "shape", arguments, 1);
    size_t rank;
    if (!inf_term_length(shape, &rank))
        return shape ? inf_rule_unknown(rule) : NULL;
    if (rank != 2)
        return inf_rule_fail(rule, "needs a matrix, not rank %zu", rank);
    const inf_term *turned[] = {inf_term_item(shape, 1), inf_term_item(shape, 0)};
    const inf_term *bound[] = {turned[0], inf_rule_integer(rule, 1)};
    bool holds = inf_rule_require(rule, inf_rule_apply(rule, ">=", bound, 2)) &&
                 inf_rule_equate(rule, inf_rule_apply(rule, "shape", arguments + 1, 1),
                                 inf_rule_list(rule, turned, 2));
    return holds ? inf_rule_integer(rule, true) : NULL;
}

static const inf_term *describes(inf_rule *rule, const inf_term *const *arguments)
{
    assert_null(inf_term_type(arguments[1]));
    assert_ptr_equal(inf_term_attr(arguments[1]), inf_attr_parse(inf_rule_context(rule), "3"));
    const inf_term *items[] = {
        inf_rule_type(rule, inf_term_type(arguments[0])),
        inf_rule_string(rule, "t"),
        inf_rule_attr(rule, inf_term_attr(arguments[1])),
        inf_rule_none(rule),
    };
    return inf_rule_list(rule, items, COUNT_OF(items));
}

static void rules_infer_and_reject(void **state)
{
    static const struct {
        const char *op, *operand;
        const char *results, *error;
    } rows[] = {
        {"t.transpose", "tensor<2x3xi8>", "() -> tensor<3x2xi8>", NULL},
        {"t.transpose", "tensor<{n}x?xi8>", "() -> tensor<?x{n}xi8>", NULL},
        {"t.transpose", "tensor<*xi8>", "() -> tensor<*xi8>", NULL},
        {"t.transpose", "tensor<2xi8>", NULL, "needs a matrix, not rank 1"},
        {"t.transpose", "tensor<2x0xi8>", NULL, "'t.transpose'"},
        {"t.describe", "i8", "() -> ()", NULL},
        {"t.describe", "i16", NULL, "is described otherwise"},
    };
    (void)state;
    inf_context *ctx = inf_context_create();
    assert_true(inf_context_add_function(ctx, "transposes", transposes, NULL) &&
                inf_context_add_function(ctx, "describes", describes, NULL) &&
                inf_context_load(ctx, "test.inf", definitions, strlen(definitions)));
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const inf_type *operand = inf_type_parse(ctx, rows[i].operand);
        struct site site = site_create(ctx, &operand, 1);
        inf_draft *draft = site_draft(site, rows[i].op, "setting", "3");
        size_t count;
        const inf_type *const *types = inf_draft_infer(draft, &count);
        const char *found = types
                                ? inf_type_text(ctx, inf_type_function(ctx, NULL, 0, types, count))
                                : inf_diagnostic_message(inf_context_diagnostic(ctx, 0));
        if (!strstr(found, rows[i].error ? rows[i].error : rows[i].results))
            fail_msg("row %zu gives %s", i, found);
        inf_context_clear_diagnostics(ctx);
        inf_draft_destroy(draft);
        inf_module_destroy(site.module);
    }
    inf_context_destroy(ctx);
}

static void definitions_load_from_a_file(void **state)
{
    (void)state;
    inf_context *ctx = inf_context_create();
    assert_true(inf_context_load_file(ctx, "examples/tutorial/toy.inf"));
    assert_true(inf_type_implements(ctx, inf_type_parse(ctx, "!toy.tensor<2xf32>"), "Shaped"));
    assert_false(inf_context_load_file(ctx, "examples/absent.inf"));
    assert_string_equal(inf_diagnostic_code(inf_context_diagnostic(ctx, 0)), "file");
    inf_context_destroy(ctx);
}

static const inf_term *loads(inf_rule *rule, const inf_term *const *arguments)
{
    assert_false(inf_context_load(inf_rule_context(rule), "late.inf", "", 0));
    assert_false(inf_context_load_file(inf_rule_context(rule), "examples/tutorial/toy.inf"));
    return arguments[0];
}

static void a_rule_cannot_load_definitions(void **state)
{
    static const char text[] = "dialect t\nextern def loads(x)\nop t.a()\n  verify loads(true)\n";
    static const char program[] = "\"t.a\"() : () -> ()";
    (void)state;
    inf_context *ctx = inf_context_create();
    assert_true(inf_context_add_function(ctx, "loads", loads, NULL) &&
                inf_context_load(ctx, "test.inf", text, strlen(text)));
    inf_module *module = inf_module_parse(ctx, "test.mlir", 1, program, strlen(program), 0);
    assert_true(inf_module_verify(module));
    assert_string_equal(inf_diagnostic_message(inf_context_diagnostic(ctx, 0)),
                        "definitions cannot be loaded while a rule is running");
    assert_true(inf_context_load_file(ctx, "examples/tutorial/toy.inf"));
    inf_module_destroy(module);
    inf_context_destroy(ctx);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rules_infer_and_reject),
        cmocka_unit_test(definitions_load_from_a_file),
        cmocka_unit_test(a_rule_cannot_load_definitions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
