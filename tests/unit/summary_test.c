/* summary_test.c - summaries through the public API. */
#include "unit.h"

#include <infimum/infimum.h>
#include <string.h>

static const char program[] =
    "func.func @main(%x: tensor<{b}x4xf32>, %w: tensor<4x4xf32>) -> tensor<?x4xf32> {\n"
    "  %0 = stablehlo.dot %x, %w : (tensor<?x4xf32>, tensor<4x4xf32>) -> tensor<?x4xf32>\n"
    "       loc(\"dense/dot\")\n"
    "  %1 = stablehlo.tanh %0 : tensor<?x4xf32> loc(\"dense/tanh\")\n"
    "  %2 = \"acme.kernel\"(%1) : (tensor<?x4xf32>) -> tensor<1x4xf32>\n"
    "  return %1 : tensor<?x4xf32>\n"
    "}\n";

struct fixture {
    inf_context *context;
    inf_module *module;
    inf_analysis *analysis;
    inf_summary *summary;
};

static int set_up(void **state)
{
    static struct fixture fixture;
    fixture.context = inf_context_create();
    fixture.module =
        inf_module_parse(fixture.context, "model.mlir", 1, program, strlen(program), 0);
    inf_options *options = inf_options_create(fixture.context);
    inf_options_assume(options, "b <= 100");
    fixture.analysis = inf_analysis_create(fixture.module, options);
    inf_options_destroy(options);
    fixture.summary = inf_summary_create(fixture.module, fixture.analysis);
    *state = &fixture;
    return !fixture.summary;
}

static int tear_down(void **state)
{
    struct fixture *fixture = *state;
    inf_summary_destroy(fixture->summary);
    inf_analysis_destroy(fixture->analysis);
    inf_module_destroy(fixture->module);
    inf_context_destroy(fixture->context);
    return 0;
}

static void the_interface_is_data(void **state)
{
    const struct fixture *fixture = *state;
    const inf_summary *summary = fixture->summary;
    assert_int_equal(inf_summary_input_count(summary), 1);
    assert_string_equal(inf_summary_input(summary, 0)->name, "x");
    assert_ptr_equal(inf_summary_input(summary, 0)->type,
                     inf_type_parse(fixture->context, "tensor<{b}x4xf32>"));
    assert_null(inf_summary_input(summary, 1));
    assert_int_equal(inf_summary_weight_count(summary), 1);
    assert_string_equal(inf_summary_weight_bytes(summary), "64");
    assert_int_equal(inf_summary_requirement_count(summary), 1);
    assert_string_equal(inf_summary_requirement(summary, 0), "b <= 100");
    assert_string_equal(inf_summary_peak_bytes(summary), "48*b + 64");
}

static void layers_are_a_tree(void **state)
{
    const inf_summary *summary = ((const struct fixture *)*state)->summary;
    const inf_layer *model = inf_summary_model(summary), *dense = inf_layer_child(model, 0);
    assert_int_equal(inf_layer_child_count(model), 2);
    assert_null(inf_layer_child(model, 2));
    assert_string_equal(inf_layer_name(dense), "dense");
    assert_string_equal(inf_layer_multiply_adds(dense), "16*b");
    assert_string_equal(inf_layer_runs(dense), "1");
    assert_string_equal(inf_op_name(inf_layer_op(dense)), "stablehlo.tanh");
    assert_int_equal(inf_layer_output_count(dense), 1);
    assert_int_equal(inf_layer_output(dense, 0)->value, inf_layer_output(model, 0)->value);
    assert_ptr_equal(inf_summary_find_layer(summary, "dense/dot"), inf_layer_child(dense, 0));
    assert_null(inf_summary_find_layer(summary, "sparse"));

    assert_null(inf_layer_multiply_adds(model));
    assert_int_equal(inf_summary_uncounted_count(summary), 1);
    assert_string_equal(inf_summary_uncounted(summary, 0), "'acme.kernel' has no rule");
}

/* Fitting leaves nothing behind in the analysis. */
static void a_size_can_be_fitted_again(void **state)
{
    inf_summary *summary = ((const struct fixture *)*state)->summary;
    const char *size;
    int64_t value;
    assert_true(inf_summary_fit(summary, 64 + 48 * 10, &size, &value));
    assert_string_equal(size, "b");
    assert_int_equal(value, 10);
    assert_true(inf_summary_fit(summary, UINT64_MAX, &size, &value));
    assert_int_equal(value, 100);
    assert_false(inf_summary_fit(summary, 64, &size, &value));
}

static bool refuse(void *user, const char *bytes, size_t length)
{
    (void)user, (void)bytes, (void)length;
    return false;
}

static bool append(void *text, const char *bytes, size_t length)
{
    strncat(text, bytes, length);
    return true;
}

static void without_an_analysis_there_are_only_diagnostics(void **state)
{
    const struct fixture *fixture = *state;
    inf_summary *summary = inf_summary_create(fixture->module, NULL);
    char text[1024] = "";
    const char *size;
    assert_null(inf_summary_model(summary));
    assert_null(inf_summary_peak_bytes(summary));
    assert_null(inf_summary_find_layer(summary, "dense"));
    assert_true(inf_summary_write(summary, INF_SUMMARY_JSON, 0, append, text));
    assert_non_null(strstr(text, "\"code\": \"unchecked\""));
    assert_null(strstr(text, "layers"));
    assert_false(inf_summary_write(summary, INF_SUMMARY_HTML, 0, refuse, NULL));
    assert_false(inf_summary_fit(summary, 1024, &size, &(int64_t){0}));
    inf_summary_destroy(summary);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(the_interface_is_data, set_up, tear_down),
        cmocka_unit_test_setup_teardown(layers_are_a_tree, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_size_can_be_fitted_again, set_up, tear_down),
        cmocka_unit_test_setup_teardown(without_an_analysis_there_are_only_diagnostics, set_up,
                                        tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
