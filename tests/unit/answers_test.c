/* answers_test.c - the public API's answers as data: sizes, types, attributes and contents. */
#include "api_fixture.h"

static int64_t floordiv(int64_t a, int64_t b)
{
    return b ? a / b - (a % b && (a < 0) != (b < 0)) : 0;
}

/* Evaluates a tree as an embedder would, with b = 3 and t = 10. */
static int64_t fold(inf_context *ctx, inf_size size)
{
    inf_size_kind kind = inf_size_kind_of(ctx, size);
    if (kind == INF_SIZE_INTEGER)
        return size;
    if (kind == INF_SIZE_NAME)
        return *inf_size_name(ctx, size) == 'b' ? 3 : 10;
    int64_t a = fold(ctx, inf_size_operand(ctx, size, 0));
    for (size_t i = 1; i < inf_size_operand_count(ctx, size); i++) {
        int64_t b = fold(ctx, inf_size_operand(ctx, size, i));
        a = kind == INF_SIZE_SUM                ? a + b
            : kind == INF_SIZE_PRODUCT          ? a * b
            : kind == INF_SIZE_FLOORDIV         ? floordiv(a, b)
            : kind == INF_SIZE_MOD              ? a - b * floordiv(a, b)
            : (kind == INF_SIZE_MIN) == (a < b) ? a
                                                : b;
    }
    return kind == INF_SIZE_IS_ZERO ? !a : kind == INF_SIZE_IS_NONNEGATIVE ? a >= 0 : a;
}

static void a_size_has_its_value_either_way(void **state)
{
    static const struct {
        const char *text;
        int64_t value;
        bool is_condition;
    } rows[] = {
        {"7", 7, false},
        {"t", 10, false},
        {"2*t + 1", 21, false},
        {"b*t*t - b", 297, false},
        {"mod(t, 4)", 2, false},
        {"mod(t, b)", 1, false},
        {"ceildiv(t, b)", 4, false},
        {"max(b, 5) + min(b, t)", 8, false},
        {"t <= 2048", 1, true},
        {"mod(t, 4) == 0", 0, true},
        {"b == 1 or t >= 4", 1, true},
    };
    inf_context *ctx = *state;
    const char *const names[] = {"t", "b"};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        bool is_condition = rows[i].is_condition;
        inf_size size = (is_condition ? inf_condition_parse : inf_size_parse)(ctx, rows[i].text);
        int64_t value = -1;
        assert_string_equal((is_condition ? inf_condition_text : inf_size_text)(ctx, size),
                            rows[i].text);
        if (!inf_size_evaluate(ctx, size, names, (int64_t[]){10, 3}, 2, &value) ||
            value != rows[i].value || fold(ctx, size) != value)
            fail_msg("%s has the wrong value", rows[i].text);
        assert_true(inf_size_operand(ctx, size, inf_size_operand_count(ctx, size)) == INF_DYNAMIC);
    }
}

static void a_size_without_a_value_says_why(void **state)
{
    inf_context *ctx = *state;
    const char *const names[] = {"t", "b"};
    inf_size size = inf_size_parse(ctx, "floordiv(t, b)"), twice = inf_size_parse(ctx, "2*b");
    int64_t value;
    assert_true(inf_size_substitute(ctx, size, names, &twice, 1) == 2);
    assert_false(inf_size_evaluate(ctx, size, names, (int64_t[]){1}, 1, &value));
    expect_error(ctx, "'b' is given no value");
    assert_false(inf_size_evaluate(ctx, size, names, (int64_t[]){1, 0}, 2, &value));
    expect_error(ctx, "divided by zero");
    assert_false(inf_size_evaluate(ctx, INF_DYNAMIC + 12345, NULL, NULL, 0, &value));
    expect_error(ctx, "not known");
    assert_int_equal(inf_size_kind_of(ctx, INF_DYNAMIC + 12345), INF_SIZE_DYNAMIC);
    assert_true(inf_size_parse(ctx, "t +") == INF_DYNAMIC);
    expect_error(ctx, "expected a size");
}

static void a_tensor_is_made_of_expressions(void **state)
{
    inf_context *ctx = *state;
    const inf_type *element = inf_type_integer(ctx, 8);
    inf_size sizes[] = {inf_size_parse(ctx, "2*b"), INF_DYNAMIC, INF_DYNAMIC + 12345};
    assert_ptr_equal(inf_type_tensor(ctx, sizes, 2, element),
                     inf_type_parse(ctx, "tensor<{2*b}x?xi8>"));
    assert_null(inf_type_tensor(ctx, sizes, 3, element));
    expect_error(ctx, "dimension 2 has a negative size");
}

static void types_show_their_kinds_and_parts(void **state)
{
    inf_context *ctx = *state;
    const inf_type *tuple = inf_type_parse(
        ctx,
        "tuple<tensor<{2*b}x?xsi8, \"e\">, memref<4xui16, strided<[2]>, 3>, vector<2x[4]xf16>, "
        "complex<f64>, !torch.vtensor<[{b},8],f32>, !a.b>");
    static const inf_type_kind kinds[] = {INF_TYPE_TENSOR,  INF_TYPE_MEMREF,  INF_TYPE_VECTOR,
                                          INF_TYPE_COMPLEX, INF_TYPE_DIALECT, INF_TYPE_OPAQUE};
    const inf_type *each[COUNT_OF(kinds)];
    assert_int_equal(inf_type_member_count(tuple), COUNT_OF(kinds));
    assert_null(inf_type_member(tuple, COUNT_OF(kinds)));
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        assert_int_equal(inf_type_kind_of(each[i] = inf_type_member(tuple, i)), kinds[i]);

    assert_true(inf_type_dimension(each[0], 0) == inf_size_parse(ctx, "b + b"));
    assert_true(inf_type_size(each[0], 0) == INF_DYNAMIC);
    assert_true(inf_type_dimension(each[0], 1) == INF_DYNAMIC);
    assert_ptr_equal(inf_type_encoding(each[0]), inf_attr_parse(ctx, "\"e\""));
    assert_true(inf_type_is_signed(inf_type_element(each[0])));
    assert_int_equal(inf_attr_kind_of(inf_type_encoding(each[1])), INF_ATTR_STRIDED);
    assert_ptr_equal(inf_type_memory_space(each[1]), inf_attr_parse(ctx, "3"));
    assert_true(inf_type_is_unsigned(inf_type_element(each[1])));
    assert_true(inf_type_is_scalable(each[2], 1) && !inf_type_is_scalable(each[2], 0));
    assert_int_equal(inf_type_width(inf_type_member(each[3], 0)), 64);
    assert_int_equal(inf_type_width(each[3]), 0);
    assert_string_equal(inf_type_name(ctx, each[4]), "torch.vtensor");
    assert_null(inf_type_name(ctx, each[5]));
    assert_null(inf_type_parameters(ctx, each[0]));

    static const char toy[] = "dialect toy\ntype !toy.box(item: type, depth: i64)\n"
                              "  syntax \"`<` $item `,` $depth `>`\"\n";
    assert_true(inf_context_load(ctx, "toy", toy, strlen(toy)));
    assert_ptr_equal(inf_type_parameters(ctx, inf_type_parse(ctx, "!toy.box<f32, 2>")),
                     inf_attr_parse(ctx, "{depth = 2, item = f32}"));
}

static void an_op_lists_its_attributes(void **state)
{
    inf_context *ctx = *state;
    inf_module *module = parse(
        ctx, "func.func private @f() attributes {a.to = @m::@g, a.rate = 0.5 : f32}\n"
             "\"a.b\"() <{x = 1}> {y = #stablehlo.channel_handle<handle = 4, type = 1>} : () -> ()"
             " loc(\"m.py\":1:2)");
    const inf_op *function = first_op(inf_module_root(module)), *other = inf_op_next(function);
    const inf_attr *all = inf_op_attributes(module, function);
    double rate = 0;
    assert_int_equal(inf_attr_entry_count(all), 5);
    assert_string_equal(inf_attr_entry_name(all, 0), "a.rate");
    assert_true(inf_attr_as_float(inf_attr_entry(all, 0), &rate) && rate == 0.5);
    assert_ptr_equal(inf_attr_value_type(inf_attr_entry(all, 0)), inf_type_parse(ctx, "f32"));
    assert_false(inf_attr_as_float(all, &rate));
    assert_string_equal(inf_attr_as_symbol(inf_attr_find(all, "a.to"), 0), "m");
    assert_string_equal(inf_attr_as_symbol(inf_attr_find(all, "a.to"), 1), "g");
    assert_null(inf_attr_as_symbol(inf_attr_find(all, "a.to"), 2));
    assert_string_equal(inf_attr_as_string(inf_attr_find(all, "sym_name"), NULL), "f");
    assert_null(inf_op_location(module, function));

    all = inf_op_attributes(module, other);
    assert_ptr_equal(inf_attr_find(all, "x"), inf_attr_parse(ctx, "1"));
    assert_string_equal(inf_attr_name(ctx, inf_attr_find(all, "y")), "stablehlo.channel_handle");
    assert_ptr_equal(inf_attr_parameters(ctx, inf_attr_find(all, "y")),
                     inf_attr_parse(ctx, "{handle = 4, type = 1}"));
    assert_int_equal(inf_attr_kind_of(inf_op_location(module, other)), INF_ATTR_LOCATION);
    assert_int_equal(inf_attr_entry_count(inf_op_attributes(module, inf_module_root(module))), 0);
    inf_module_destroy(module);
}

static void small_elements_are_read(void **state)
{
    static const struct {
        const char *text;
        int64_t want[3];
    } rows[] = {
        {"array<i32: 1, -2, 3>", {1, -2, 3}},
        {"array<i1: true, false, true>", {1, 0, 1}},
        {"dense<[255, 0, 7]> : tensor<3xui8>", {255, 0, 7}},
        {"dense<[true, false, true]> : tensor<3xi1>", {1, 0, 1}},
        {"dense<-4> : tensor<3x1xindex>", {-4, -4, -4}},
    };
    inf_context *ctx = *state;
    int64_t integers[4];
    double floats[4];
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const inf_attr *attr = inf_attr_parse(ctx, rows[i].text);
        if (inf_attr_element_count(attr) != 3 || !inf_attr_read_integers(ctx, attr, integers, 3) ||
            memcmp(integers, rows[i].want, sizeof rows[i].want) != 0)
            fail_msg("%s is misread", rows[i].text);
        assert_false(inf_attr_read_integers(ctx, attr, integers, 4));
        expect_error(ctx, "fewer than 4");
        assert_false(inf_attr_read_floats(ctx, attr, floats, 1));
        expect_error(ctx, "does not hold dense floats");
    }
    const inf_attr *complex = inf_attr_parse(ctx, "dense<(1.5, -2.0)> : tensor<2xcomplex<bf16>>");
    assert_true(inf_attr_is_splat(complex) && inf_attr_read_floats(ctx, complex, floats, 4));
    assert_true(floats[2] == 1.5 && floats[3] == -2);
    assert_false(inf_attr_read_integers(
        ctx, inf_attr_parse(ctx, "dense<36893488147419103232> : tensor<1xi128>"), integers, 1));
    expect_error(ctx, "does not fit");
    const inf_attr *strings = inf_attr_parse(ctx, "dense<[\"a\", \"b\"]> : tensor<2x!a.s>");
    assert_string_equal(inf_attr_as_string(inf_attr_string_element(strings, 1), NULL), "b");
    assert_null(inf_attr_string_element(strings, 2));
}

/* These stay in their source, as text or as digits. */
static void large_elements_are_read(void **state)
{
    enum { COUNT = 40000 };
    inf_context *ctx = *state;
    int64_t *integers = calloc(COUNT, sizeof *integers);
    for (int form = 0; form < 3; form++) {
        char *text = NULL;
        size_t length;
        FILE *out = open_memstream(&text, &length);
        fputs(form ? "dense<[" : "dense<\"0x", out);
        for (int i = 0; i < COUNT; i++)
            if (form == 2)
                fprintf(out, "%s%s", i ? ", " : "", i % 101 ? "false" : "true");
            else
                fprintf(out, form ? "%s%d" : "%s%02X", form && i ? ", " : "", i % 101);
        fprintf(out, "%s> : tensor<%dx%s>", form ? "]" : "\"", COUNT, form == 2 ? "i1" : "i8");
        fclose(out);
        assert_true(inf_attr_read_integers(ctx, inf_attr_parse(ctx, text), integers, COUNT));
        for (int i = 0; i < COUNT; i++)
            assert_int_equal(integers[i], form == 2 ? !(i % 101) : i % 101);
        free(text);
    }
    free(integers);
}

static void a_resource_is_read_through_its_module(void **state)
{
    inf_context *ctx = *state;
    inf_module *module =
        parse(ctx, "{-# dialect_resources: {builtin: {w: \"0x010000000709\"}} #-}");
    assert_ptr_equal(
        inf_module_resource(module, inf_attr_parse(ctx, "dense_resource<w> : tensor<2xi8>")),
        inf_attr_parse(ctx, "dense<[7, 9]> : tensor<2xi8>"));
    assert_null(
        inf_module_resource(module, inf_attr_parse(ctx, "dense_resource<w> : tensor<3xi8>")));
    assert_null(
        inf_module_resource(module, inf_attr_parse(ctx, "dense_resource<v> : tensor<2xi8>")));
    inf_module_destroy(module);
}

static inf_value value_named(const inf_module *module, const char *name)
{
    inf_value value = 1;
    while (strcmp(inf_value_name(module, value), name) != 0)
        value++;
    return value;
}

static void an_analysis_gives_contents_and_conditions(void **state)
{
    inf_context *ctx = *state;
    inf_module *module = parse(ctx, "func.func private @take(%pair: tensor<2xindex>) { return }\n"
                                    "func.func @main(%x: tensor<{n}xf32>, %data: index) {\n"
                                    "  %zero = arith.constant 0 : index\n"
                                    "  %nine = arith.constant 9 : index\n"
                                    "  %n = tensor.dim %x, %zero : tensor<{n}xf32>\n"
                                    "  %ok = arith.cmpi sle, %n, %nine : index\n"
                                    "  cf.assert %ok, \"too long\"\n"
                                    "  %a = tensor.from_elements %n, %nine : tensor<2xindex>\n"
                                    "  %b = tensor.from_elements %n, %zero : tensor<2xindex>\n"
                                    "  call @take(%a) : (tensor<2xindex>) -> ()\n"
                                    "  call @take(%b) : (tensor<2xindex>) -> ()\n"
                                    "  return\n"
                                    "}\n");
    inf_analysis *analysis = inf_analysis_create(module, NULL);
    inf_size n = inf_size_parse(ctx, "n");
    size_t count;
    const inf_size *held = inf_analysis_value_contents(analysis, value_named(module, "%a"), &count);
    assert_true(count == 2 && held[0] == n && held[1] == 9);
    held = inf_analysis_value_contents(analysis, value_named(module, "%pair"), &count);
    assert_true(count == 2 && held[0] == n && held[1] == INF_DYNAMIC);
    assert_null(inf_analysis_value_contents(analysis, value_named(module, "%data"), &count));
    assert_null(inf_analysis_value_contents(analysis, 0, &count));

    inf_signature *signature = inf_analysis_signature(analysis, 1);
    assert_ptr_equal(inf_analysis_entry(analysis), inf_signature_function(signature));
    assert_true(inf_signature_condition(signature, 0) == inf_condition_parse(ctx, "n < 10"));
    assert_true(inf_signature_condition(signature, 1) == INF_DYNAMIC);
    inf_signature_destroy(signature);
    inf_analysis_destroy(analysis);
    inf_module_destroy(module);
}

static void a_tensor_stands_for_any_array_on_request(void **state)
{
    inf_context *ctx = *state;
    inf_module *module = parse(ctx, "func.func @main(%a: memref<?xf32>, %b: index,\n"
                                    "                %c: !torch.vtensor<[?],si64>) { return }");
    const inf_type *types[] = {inf_type_parse(ctx, "tensor<3xf32>"),
                               inf_type_parse(ctx, "tensor<i64>"),
                               inf_type_parse(ctx, "tensor<{n}xi64>")};
    inf_options *options = inf_options_create(ctx);
    assert_true(inf_options_set_arguments(options, types, 3));
    assert_null(inf_analysis_create(module, options));
    expect_error(ctx, "does not fit");
    inf_options_adapt_arguments(options, true);
    inf_analysis *analysis = inf_analysis_create(module, options);
    inf_signature *signature = inf_analysis_signature(analysis, 0);
    assert_string_equal(inf_type_text(ctx, inf_signature_type(signature)),
                        "(memref<3xf32>, index, !torch.vtensor<[{n}],si64>) -> ()");
    inf_signature_destroy(signature);
    inf_analysis_destroy(analysis);
    assert_true(inf_options_set_argument(options, 0, inf_type_parse(ctx, "tensor<3xf64>")));
    assert_null(inf_analysis_create(module, options));
    expect_error(ctx, "does not fit");
    inf_options_destroy(options);
    inf_module_destroy(module);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_CONTEXT(a_size_has_its_value_either_way),
        WITH_CONTEXT(a_size_without_a_value_says_why),
        WITH_CONTEXT(a_tensor_is_made_of_expressions),
        WITH_CONTEXT(types_show_their_kinds_and_parts),
        WITH_CONTEXT(an_op_lists_its_attributes),
        WITH_CONTEXT(small_elements_are_read),
        WITH_CONTEXT(large_elements_are_read),
        WITH_CONTEXT(a_resource_is_read_through_its_module),
        WITH_CONTEXT(an_analysis_gives_contents_and_conditions),
        WITH_CONTEXT(a_tensor_stands_for_any_array_on_request),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
