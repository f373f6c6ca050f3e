/* api_test.c - the public API, as an embedder sees it, and what it does when memory runs out. */
#include "unit.h"

#include <infimum/infimum.h>

#include <stdlib.h>
#include <string.h>

static const char program[] = "module {\n"
                              "  module @inner attributes {a.sizes = [3, \"x\", i8]} {\n"
                              "    %pair:2 = \"a.make\"() : () -> (i8, tensor<?x4xf32>)\n"
                              "    \"a.use\"(%pair#1) ({\n"
                              "    ^entry(%item: f32):\n"
                              "      \"a.loop\"(%item)[^next] : (f32) -> ()\n"
                              "    ^next:\n"
                              "      \"a.end\"() : () -> ()\n"
                              "    }) : (tensor<?x4xf32>) -> ()\n"
                              "  }\n"
                              "}\n";

struct buffer {
    char bytes[4096];
    size_t length;
};

static bool collect(void *user, const char *bytes, size_t length)
{
    struct buffer *buffer = user;
    assert_true(length < sizeof buffer->bytes - buffer->length);
    memcpy(buffer->bytes + buffer->length, bytes, length);
    buffer->length += length;
    return true;
}

static bool refuse(void *user, const char *bytes, size_t length)
{
    (void)user, (void)bytes, (void)length;
    return false;
}

static int create_context(void **state)
{
    *state = inf_context_create();
    return !*state;
}

static int destroy_context(void **state)
{
    inf_context_destroy(*state);
    return 0;
}

static inf_module *parse(inf_context *ctx, const char *text)
{
    return inf_module_parse(ctx, "test.mlir", 10, text, strlen(text), 0);
}

static inf_op *first_op(const inf_op *op)
{
    return inf_block_first_op(inf_region_first_block(inf_op_region(op, 0)));
}

static void made_types_are_the_parsed_ones(void **state)
{
    inf_context *ctx = *state;
    const inf_type *byte = inf_type_integer(ctx, 8);
    const inf_type *tensor = inf_type_tensor(ctx, (const int64_t[]){INF_DYNAMIC, 4}, 2, byte);
    assert_ptr_equal(tensor, inf_type_parse(ctx, " tensor<?x4xi8> "));
    assert_string_equal(inf_type_text(ctx, tensor), "tensor<?x4xi8>");
    assert_int_equal(inf_context_error_count(ctx), 0);

    assert_null(inf_type_tensor(ctx, (const int64_t[]){-2}, 1, byte));
    assert_null(inf_type_tensor(ctx, NULL, 0, tensor));
    assert_null(inf_type_tensor(ctx, NULL, 0, inf_type_integer(ctx, UINT32_MAX)));
    assert_int_equal(inf_context_error_count(ctx), 3);
}

static void types_show_their_parts(void **state)
{
    inf_context *ctx = *state;
    const inf_type *function = inf_type_parse(ctx, "(tensor<{n}x4xf16>, i8) -> tensor<*xf16>");
    assert_int_equal(inf_type_input_count(function), 2);
    assert_int_equal(inf_type_result_count(function), 1);
    assert_null(inf_type_input(function, 2));

    const inf_type *tensor = inf_type_input(function, 0);
    size_t rank = 0;
    assert_true(inf_type_rank(tensor, &rank));
    assert_int_equal(rank, 2);
    assert_int_equal(inf_type_size(tensor, 0), INF_DYNAMIC);
    assert_int_equal(inf_type_size(tensor, 1), 4);
    assert_int_equal(inf_type_size(tensor, 2), INF_DYNAMIC);
    assert_false(inf_type_rank(inf_type_result(function, 0), &rank));
    assert_true(inf_type_refines(ctx, tensor, inf_type_result(function, 0)));
    assert_false(inf_type_refines(ctx, inf_type_result(function, 0), tensor));
}

static void no_meet_is_a_reason_and_not_an_error(void **state)
{
    inf_context *ctx = *state;
    const inf_type *types[] = {inf_type_parse(ctx, "tensor<2xi8>"),
                               inf_type_parse(ctx, "tensor<3xi8>")};
    const char *reason = NULL;
    assert_null(inf_type_meet(ctx, types, 2, &reason));
    assert_string_equal(reason,
                        "tensor<2xi8> and tensor<3xi8> have different sizes in dimension 0");
    assert_null(inf_type_join(ctx, types, 0, NULL));
    assert_ptr_equal(inf_type_join(ctx, types, 2, NULL), inf_type_parse(ctx, "tensor<?xi8>"));
    assert_int_equal(inf_context_diagnostic_count(ctx), 0);
}

static void attributes_show_their_values(void **state)
{
    inf_context *ctx = *state;
    const inf_attr *list = inf_attr_parse(ctx, "[-1 : i8, \"a\\00b\", i8]");
    const inf_type *byte = inf_type_integer(ctx, 8);
    int64_t integer = 0;
    size_t length = 0;
    assert_int_equal(inf_attr_item_count(list), 3);
    assert_ptr_equal(inf_attr_item(list, 0), inf_attr_integer(ctx, byte, 255));
    assert_true(inf_attr_as_integer(inf_attr_item(list, 0), &integer));
    assert_int_equal(integer, -1);
    assert_ptr_equal(inf_attr_item(list, 1), inf_attr_string(ctx, "a\0b", 3));
    assert_memory_equal(inf_attr_as_string(inf_attr_item(list, 1), &length), "a\0b", 4);
    assert_int_equal(length, 3);
    assert_ptr_equal(inf_attr_as_type(inf_attr_item(list, 2)), byte);
    assert_false(inf_attr_as_integer(list, &integer));
    assert_string_equal(inf_attr_text(ctx, list), "[-1 : i8, \"a\\00b\", i8]");
    assert_null(inf_attr_integer(ctx, inf_type_parse(ctx, "f32"), 1));
}

static void a_module_can_be_walked(void **state)
{
    inf_module *module = parse(*state, program);
    assert_true(inf_module_verify(module));
    inf_op *root = inf_module_root(module), *inner = inf_module_find_symbol(module, root, "inner");
    assert_ptr_equal(inner, first_op(root));
    assert_ptr_equal(inf_op_parent(inner), root);
    assert_string_equal(inf_op_symbol(inner), "inner");
    assert_int_equal(inf_attr_item_count(inf_op_attribute(inner, "a.sizes")), 3);
    assert_null(inf_module_find_symbol(module, root, "outer"));

    inf_op *make = first_op(inner), *use = inf_op_next(make);
    inf_value second = inf_op_operand(use, 0);
    assert_string_equal(inf_op_name(make), "a.make");
    assert_int_equal(inf_op_line(module, make), 12);
    assert_int_equal(inf_op_column(module, make), 15);
    assert_int_equal(second, inf_op_result(make, 1));
    assert_int_equal(inf_op_result(make, 2), 0);
    assert_ptr_equal(inf_value_op(module, second), make);
    assert_int_equal(inf_value_index(module, second), 1);
    assert_string_equal(inf_value_name(module, second), "%pair#1");
    assert_ptr_equal(inf_value_type(module, second), inf_type_parse(*state, "tensor<?x4xf32>"));

    inf_block *entry = inf_region_first_block(inf_op_region(use, 0));
    inf_value item = inf_block_argument(entry, 0);
    assert_null(inf_value_op(module, item));
    assert_int_equal(inf_value_line(module, item), 14);
    assert_int_equal(inf_value_column(module, item), 12);
    assert_ptr_equal(inf_op_successor(inf_block_first_op(entry), 0), inf_block_next(entry));
    assert_null(inf_value_type(module, (inf_value)inf_module_value_limit(module)));

    assert_false(inf_module_print(module, 0, refuse, NULL));
    assert_int_equal(inf_context_diagnostic_count(*state), 0);
    inf_module_destroy(module);
}

static void erased_values_are_no_values(void **state)
{
    inf_module *module = parse(*state, "func.func private @f(%n: index, %x: tensor<?xi8>) {\n"
                                       "  return\n"
                                       "}\n"
                                       "func.func @main(%x: tensor<4xi8>) -> index {\n"
                                       "  %zero = arith.constant 0 : index\n"
                                       "  %y = tensor.cast %x : tensor<4xi8> to tensor<?xi8>\n"
                                       "  %n = tensor.dim %y, %zero : tensor<?xi8>\n"
                                       "  call @f(%n, %y) : (index, tensor<?xi8>) -> ()\n"
                                       "  return %n : index\n"
                                       "}");
    assert_true(inf_module_refine(module, NULL, 0));
    inf_analysis *analysis = inf_analysis_create(module, NULL);
    size_t arguments = 0, results = 0;
    for (inf_value value = 1; value < inf_module_value_limit(module); value++) {
        const inf_op *op = inf_value_op(module, value);
        assert_ptr_equal(inf_analysis_value_type(analysis, value), inf_value_type(module, value));
        assert_true(!op || inf_op_parent(op));
        results += op != NULL;
        arguments += !op && inf_value_type(module, value);
    }
    assert_int_equal(arguments, 2);
    assert_int_equal(results, 1);
    const inf_target *target = inf_context_find_target(*state, "static");
    assert_true(inf_analysis_check_targets(analysis, &target, 1));
    inf_analysis_destroy(analysis);
    inf_module_destroy(module);
}

static void a_huge_index_is_not_cut_short(void **state)
{
    inf_options *options = inf_options_create(*state);
    assert_int_equal(inf_options_set_argument(options, SIZE_MAX, inf_type_integer(*state, 8)),
                     SIZE_MAX == UINT32_MAX);
    inf_options_destroy(options);
}

static void unchecked_ops_follow_the_policy(void **state)
{
    static const struct {
        inf_unchecked policy;
        size_t diagnostics, errors;
    } rows[] = {
        {INF_UNCHECKED_WARN, 1, 0},
        {INF_UNCHECKED_ALLOW, 0, 0},
        {INF_UNCHECKED_ERROR, 1, 1},
    };
    inf_context *ctx = *state;
    inf_options *options = inf_options_create(ctx);
    assert_false(inf_options_set_unchecked(options, (inf_unchecked)3));
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        inf_module *module = inf_module_parse(ctx, "in", 1, program, strlen(program), 0);
        assert_true(inf_options_set_unchecked(options, rows[i].policy));
        inf_context_clear_diagnostics(ctx);
        inf_analysis *analysis = inf_analysis_create(module, options);
        assert_non_null(analysis);
        inf_analysis_destroy(analysis);
        assert_int_equal(inf_context_diagnostic_count(ctx), rows[i].diagnostics);
        assert_int_equal(inf_context_error_count(ctx), rows[i].errors);
        inf_context_clear_diagnostics(ctx);
        assert_int_equal(inf_module_refine(module, options, 0), !rows[i].errors);
        assert_int_equal(inf_context_diagnostic_count(ctx), rows[i].diagnostics);
        inf_module_destroy(module);
    }
    inf_options_destroy(options);
}

static void diagnostics_outlive_their_source(void **state)
{
    inf_context *ctx = *state;
    assert_null(parse(ctx, "%x = \"a.b\"() : () -> i8\n%x = \"a.b\"() : () -> i8"));
    assert_int_equal(inf_context_diagnostic_count(ctx), 1);
    const inf_diagnostic *error = inf_context_diagnostic(ctx, 0);
    assert_string_equal(inf_diagnostic_code(error), "redefined");
    assert_string_equal(inf_diagnostic_file(error), "test.mlir");
    assert_int_equal(inf_diagnostic_line(error), 11);
    assert_int_equal(inf_diagnostic_width(error), 2);
    assert_int_equal(inf_diagnostic_line(inf_diagnostic_first_note(error)), 10);
    struct buffer text = {0};
    assert_true(inf_diagnostic_render(ctx, error, 0, collect, &text));
    assert_ptr_equal(strstr(text.bytes, "test.mlir:11:1: error[redefined]: "), text.bytes);

    inf_context_clear_diagnostics(ctx);
    for (int i = 0; i < 130; i++)
        assert_null(inf_type_parse(ctx, "?"));
    assert_int_equal(inf_context_error_count(ctx), 130);
    assert_int_equal(inf_context_diagnostic_count(ctx) + inf_context_dropped_count(ctx), 130);
    assert_null(inf_context_diagnostic(ctx, inf_context_diagnostic_count(ctx)));
}

static const inf_term *twice(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_term *terms[] = {arguments[0], arguments[0]};
    return inf_rule_apply(rule, inf_rule_user(rule), terms, 2);
}

static bool load_toy_dialect(inf_context *ctx)
{
    static const char text[] = "dialect toy\n"
                               "extern def twice(size)\n"
                               "op toy.repeat(x: tensor<{n}xf32>) -> (y: tensor<{m}xf32>)\n"
                               "  verify m == twice(n)\n";
    return inf_context_add_function(ctx, "twice", twice, (void *)"+") &&
           inf_context_load(ctx, "toy.inf", text, sizeof text - 1);
}

static void a_rule_may_call_c(void **state)
{
    assert_true(load_toy_dialect(*state));
    inf_module *module = parse(*state, "%x = \"a.b\"() : () -> tensor<2xf32>\n"
                                       "\"toy.repeat\"(%x) : (tensor<2xf32>) -> tensor<4xf32>\n"
                                       "\"toy.repeat\"(%x) : (tensor<2xf32>) -> tensor<5xf32>\n");
    assert_false(inf_module_verify(module));
    assert_int_equal(inf_context_error_count(*state), 1);
    assert_int_equal(inf_diagnostic_line(inf_context_diagnostic(*state, 0)), 12);
    inf_module_destroy(module);
}

struct failing_heap {
    size_t requests, failure;
    long blocks;
};

static void *allocate_or_fail(void *user, void *block, size_t size)
{
    struct failing_heap *heap = user;
    if (!size) {
        heap->blocks -= block != NULL;
        free(block);
        return NULL;
    }
    if (++heap->requests == heap->failure)
        return NULL;
    heap->blocks += !block;
    return realloc(block, size);
}

typedef bool scenario(inf_context *ctx, struct buffer *answer);

static void expect_only_out_of_memory(inf_context *ctx)
{
    struct buffer text = {0};
    assert_true(inf_context_is_exhausted(ctx));
    assert_int_equal(inf_context_diagnostic_count(ctx), 1);
    assert_true(inf_diagnostic_render(ctx, inf_context_diagnostic(ctx, 0), 0, collect, &text));
    assert_non_null(strstr(text.bytes, "error[out-of-memory]"));
    assert_null(inf_type_parse(ctx, "i8"));
    assert_int_equal(inf_context_diagnostic_count(ctx), 1);
}

/* Fails each allocation in turn, until a run needs fewer than that. */
static void sweep(scenario *run, const char *wanted)
{
    for (size_t failure = 1;; failure++) {
        struct failing_heap heap = {.failure = failure};
        struct buffer answer = {0};
        inf_context *ctx = inf_context_create_with_allocator(allocate_or_fail, &heap);
        bool succeeded = ctx && run(ctx, &answer);
        if (succeeded != (heap.requests < failure))
            fail_msg("wrong verdict when allocation %zu fails", failure);
        if (ctx && !succeeded)
            expect_only_out_of_memory(ctx);
        inf_context_destroy(ctx);
        if (heap.blocks)
            fail_msg("%ld blocks leak when allocation %zu fails", heap.blocks, failure);
        if (succeeded) {
            assert_non_null(strstr(answer.bytes, wanted));
            return;
        }
    }
}

static bool parse_and_print(inf_context *ctx, struct buffer *answer)
{
    inf_module *module = parse(ctx, program);
    bool printed = module && inf_module_print(module, 0, collect, answer);
    inf_module_destroy(module);
    return printed;
}

static void printing_survives_any_failed_allocation(void **state)
{
    (void)state;
    sweep(parse_and_print, "%0:2 = \"a.make\"() : () -> (i8, tensor<?x4xf32>)");
}

#define WITH_CONTEXT(test) cmocka_unit_test_setup_teardown(test, create_context, destroy_context)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_CONTEXT(made_types_are_the_parsed_ones),
        WITH_CONTEXT(types_show_their_parts),
        WITH_CONTEXT(no_meet_is_a_reason_and_not_an_error),
        WITH_CONTEXT(attributes_show_their_values),
        WITH_CONTEXT(a_module_can_be_walked),
        WITH_CONTEXT(erased_values_are_no_values),
        WITH_CONTEXT(a_huge_index_is_not_cut_short),
        WITH_CONTEXT(unchecked_ops_follow_the_policy),
        WITH_CONTEXT(diagnostics_outlive_their_source),
        WITH_CONTEXT(a_rule_may_call_c),
        cmocka_unit_test(printing_survives_any_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
