/* editing_test.c - changing, copying and borrowing modules, and cancelling work on them. */
#include "api_fixture.h"
#include "budget.h"

static bool append(void *stream, const char *bytes, size_t length)
{
    return fwrite(bytes, 1, length, stream) == length;
}

struct written {
    char *bytes;
    size_t length;
};

static struct written write_out(inf_module *module, const char *format)
{
    struct written written;
    FILE *stream = open_memstream(&written.bytes, &written.length);
    assert_true(inf_module_write(module, inf_format_find(format),
                                 INF_PRINT_KEEP_LOCATIONS | INF_PRINT_KEEP_NAMES, append, stream));
    fclose(stream);
    return written;
}

static void expect_text(inf_module *module, const char *part)
{
    struct written text = write_out(module, "text");
    if (!strstr(text.bytes, part))
        fail_msg("%s lacks %s", text.bytes, part);
    free(text.bytes);
}

static inf_op *last_op(const inf_op *function)
{
    inf_op *op = first_op(function);
    while (inf_op_next(op))
        op = inf_op_next(op);
    return op;
}

static inf_value argument(const inf_op *function, size_t index)
{
    return inf_block_argument(inf_region_first_block(inf_op_region(function, 0)), index);
}

static inf_op *insert_unary(inf_module *module, inf_op *next, const char *name, inf_value operand)
{
    inf_draft *draft = inf_draft_create_before(module, next, name);
    inf_draft_add_operand(draft, operand);
    return inf_draft_finish(draft, NULL, 0);
}

static void ops_go_before_others(void **state)
{
    inf_context *ctx = *state;
    inf_module *module = parse(ctx, "func.func @main(%x: f32) -> f32 { return %x : f32 }\n"
                                    "func.func @other(%y: f32) -> f32 { return %y : f32 }");
    inf_op *main = first_op(inf_module_root(module)), *end = last_op(main);
    inf_value x = argument(main, 0);
    inf_op *second = insert_unary(module, end, "math.sin", x);
    inf_op *third = insert_unary(module, end, "math.cos", inf_op_result(second, 0));
    inf_op *first = insert_unary(module, second, "math.exp", x);
    assert_true(first_op(main) == first && inf_op_next(first) == second &&
                inf_op_next(second) == third && inf_op_next(third) == end);
    assert_true(inf_op_set_operand(module, end, 0, inf_op_result(third, 0)));
    assert_true(inf_module_refine(module, NULL, 0));
    expect_text(module, "%2 = math.cos %1 : f32\n    return %2");

    assert_null(inf_draft_create_before(module, inf_module_root(module), "math.sin"));
    expect_error(ctx, "outermost");
    end = last_op(first_op(inf_module_root(module)));
    assert_false(inf_op_set_operand(module, end, 1, 1));
    expect_error(ctx, "no operand 1");
    assert_false(inf_op_set_operand(module, end, 0, 0));
    expect_error(ctx, "no value 0");
    inf_module_destroy(module);
}

static void a_location_is_kept_and_reported(void **state)
{
    inf_context *ctx = *state;
    inf_module *module = parse(ctx, "func.func @main(%x: f32, %i: i8) { return }");
    inf_op *main = first_op(inf_module_root(module)), *end = last_op(main);
    const inf_attr *location = inf_attr_parse(ctx, "loc(\"model.py\":3:5)");
    for (size_t i = 2; i--;) {
        inf_draft *draft = inf_draft_create_before(module, end, "math.sin");
        inf_draft_add_operand(draft, argument(main, i));
        inf_draft_set_location(draft, location);
        inf_op *op = inf_draft_finish(draft, NULL, 0);
        if (op) {
            assert_ptr_equal(inf_op_location(module, op), location);
            continue;
        }
        const inf_diagnostic *note = inf_diagnostic_first_note(inf_context_diagnostic(ctx, 0));
        assert_non_null(strstr(inf_diagnostic_message(note), "model.py:3:5"));
        expect_error(ctx, "math.sin");
        assert_null(
            inf_op_location(module, insert_unary(module, end, "math.cos", argument(main, 0))));
    }
    expect_text(module, "loc(\"model.py\":3:5)");
    inf_draft *draft = inf_draft_create_before(module, end, "math.sin");
    assert_false(inf_draft_set_location(draft, inf_attr_parse(ctx, "3")));
    expect_error(ctx, "loc(...)");
    inf_draft_destroy(draft);
    inf_module_destroy(module);
}

/* The draft goes before the function's `return`, and takes the operands of that. */
static const struct solved {
    const char *program, *op, *attribute, *value, *given, *want;
} solved[] = {
    {"func.func @main(%x: tensor<{n}x4xf32>) -> (tensor<{n}x4xf32>, tensor<{n}x4xf32>) {\n"
     "  return %x, %x : tensor<{n}x4xf32>, tensor<{n}x4xf32> }",
     "stablehlo.concatenate", "dimension", "0", NULL, "tensor<{2*n}x4xf32>"},
    {"func.func @main(%x: tensor<{n}xf32>) -> tensor<1xi32> {\n"
     "  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<{n}xf32>) -> tensor<i32>\n"
     "  %s = stablehlo.reshape %n : (tensor<i32>) -> tensor<1xi32>\n"
     "  return %s : tensor<1xi32> }",
     "stablehlo.dynamic_iota", "iota_dimension", "0", "tensor<?xf32>", "tensor<{n}xf32>"},
#define VIEW(between)                                                       \
    "!t = !torch.vtensor<[{n},6],f32>\n"                                    \
    "func.func @main(%x: !t) -> (!t, !torch.list<int>) {\n"                 \
    "  %a = torch.constant.int -1\n"                                        \
    "  %b = torch.constant.int 3\n"                                         \
    "  %s = torch.prim.ListConstruct %a, %b : (!torch.int, !torch.int) -> " \
    "!torch.list<int>\n" between "  return %x, %s : !t, !torch.list<int> }"
    {VIEW(""), "torch.aten.view", NULL, NULL, "!torch.vtensor", "!torch.vtensor<[{2*n},3],f32>"},
    {VIEW("  \"a.append\"(%s) : (!torch.list<int>) -> ()\n"), "torch.aten.view", NULL, NULL,
     "!torch.vtensor", "!torch.vtensor<*,f32>"},
};

static bool solve_draft(inf_context *ctx, const struct solved *row)
{
    inf_module *module = inf_module_parse(ctx, "row", 1, row->program, strlen(row->program), 0);
    inf_op *end = module ? last_op(first_op(inf_module_root(module))) : NULL;
    inf_draft *draft = inf_draft_create_before(module, end, row->op);
    for (size_t i = 0; draft && i < inf_op_operand_count(end); i++)
        inf_draft_add_operand(draft, inf_op_operand(end, i));
    if (row->attribute)
        inf_draft_set_attribute(draft, row->attribute, inf_attr_parse(ctx, row->value));
    inf_draft_use_solver(draft);
    const inf_type *want = inf_type_parse(ctx, row->want);
    const inf_type *given = row->given ? inf_type_parse(ctx, row->given) : NULL;
    size_t count = 1;
    const inf_components *const *parts = given ? NULL : inf_draft_infer_components(draft, &count);
    if (parts)
        assert_true(parts[0]->dimensions[0] == inf_type_dimension(want, 0));
    const inf_type *const *types = inf_draft_refine(draft, &given, &count);
    if (types && types[0] != want)
        fail_msg("%s is not %s", inf_type_text(ctx, types[0]), row->want);
    bool is_done = inf_draft_finish(draft, given ? types : NULL, 1) && inf_module_verify(module);
    inf_module_destroy(module);
    return types && is_done;
}

static void a_solved_draft_keeps_names_and_lists(void **state)
{
    for (size_t i = 0; i < COUNT_OF(solved); i++)
        if (!solve_draft(*state, &solved[i]))
            fail_msg("row %zu: %s", i, inf_diagnostic_message(inf_context_diagnostic(*state, 0)));
}

static void an_unused_argument_can_be_erased(void **state)
{
    inf_context *ctx = *state;
    inf_module *module = parse(ctx, "func.func @main(%i: i8 {a.i}, %x: f32 {a.x}) -> f32 {\n"
                                    "  return %x : f32 }");
    inf_op *main = first_op(inf_module_root(module));
    inf_value erased = argument(main, 0);
    assert_false(inf_op_erase_argument(module, main, 1));
    expect_error(ctx, "uses it");
    assert_false(inf_op_erase_argument(module, main, 2));
    expect_error(ctx, "not a function with");
    assert_true(inf_op_erase_argument(module, main, 0));
    assert_null(inf_value_type(module, erased));
    assert_int_equal(inf_value_index(module, argument(main, 0)), 0);
    expect_text(module, "@main(%x: f32 {a.x}) -> f32");
    inf_module_destroy(module);
}

static const char rich[] = "#map = affine_map<(i) -> (i + 1)>\n"
                           "func.func @main(%x: tensor<?xi8> loc(\"x\")) -> tensor<?xi8> {\n"
                           "  \"a.jump\"()[^next] {a = #a.quote<#map>} : () -> ()\n"
                           "^next:\n"
                           "  %w = arith.constant dense_resource<w> : tensor<1xi8> loc(\"w\")\n"
                           "  return %x : tensor<?xi8>\n"
                           "}\n"
                           "{-# dialect_resources: {builtin: {w: \"0x0100000007\"}} #-}\n";

/* Destroys the module. */
static void expect_independent_copy(inf_module *module, const char *size)
{
    inf_context *ctx = inf_module_context(module);
    const char *format = inf_format_name(inf_module_format(module));
    inf_module *copy = inf_module_copy(module), *twin = inf_module_copy(copy);
    for (inf_value value = 1; value < inf_module_value_limit(module); value++)
        assert_ptr_equal(inf_value_name(module, value), inf_value_name(copy, value));
    struct written before = write_out(module, format);
    inf_options *options = inf_options_create(ctx);
    assert_true(inf_options_set_size(options, size, 2) && inf_module_refine(module, options, 0));
    struct written refined = write_out(module, format);
    inf_module *late = inf_module_copy(module);
    inf_module_destroy(module);
    assert_true(inf_module_refine(twin, options, 0));
    inf_module *const others[] = {copy, twin, late};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        struct written found = write_out(others[i], format), want = i ? refined : before;
        assert_int_equal(found.length, want.length);
        assert_memory_equal(found.bytes, want.bytes, want.length);
        free(found.bytes);
        inf_module_destroy(others[i]);
    }
    free(before.bytes);
    free(refined.bytes);
    inf_options_destroy(options);
}

static void a_copy_stands_alone_in_any_format(void **state)
{
    inf_context *ctx = *state;
    inf_module *module = parse(ctx, rich);
    struct written bytecode = write_out(module, "bytecode");
    expect_independent_copy(module, "arg0_dim0");
    expect_independent_copy(inf_module_parse(ctx, "b", 1, bytecode.bytes, bytecode.length, 0),
                            "arg0_dim0");
    free(bytecode.bytes);
    expect_independent_copy(inf_module_parse_file(ctx, "examples/onnx/position_table.onnx", 0),
                            "batch");
}

static void an_edited_model_is_not_written_from_its_source(void **state)
{
    inf_context *ctx = *state;
    inf_module *module = inf_module_parse_file(ctx, "examples/onnx/position_table.onnx", 0);
    inf_op *end = last_op(first_op(inf_module_root(module)));
    assert_non_null(insert_unary(module, end, "onnx.Relu", inf_op_operand(end, 0)));
    assert_true(inf_module_refine(module, NULL, 0));
    assert_false(inf_module_write(module, inf_format_find("onnx"), 0, append, NULL));
    expect_error(ctx, "edited");
    inf_module_destroy(module);
}

static void borrowed_text_is_padded_and_not_copied(void **state)
{
    (void)state;
    enum { LENGTH = 1 << 20 };
    char *text = calloc(LENGTH + INF_PADDING, 1);
    memset(text, ' ', LENGTH);
    memcpy(text, rich, sizeof rich - 1);
    struct budget budget = {.until_failure = SIZE_MAX};
    inf_context *ctx = inf_context_create_with_allocator(allocate_within, &budget);
    assert_null(inf_module_parse(ctx, "text", 1, text, LENGTH - 1, INF_PARSE_BORROW));
    expect_error(ctx, "zero bytes");
    inf_module *module = inf_module_parse(ctx, "text", 1, text, LENGTH, INF_PARSE_BORROW);
    expect_text(module, "dense_resource<w>");
    assert_in_range(budget.most_bytes, 0, LENGTH);
    inf_module_destroy(module);
    inf_context_destroy(ctx);
    free(text);
}

static bool edit_within(struct budget *budget, const void *input)
{
    inf_context *ctx = inf_context_create_with_allocator(allocate_within, budget);
    inf_module *module = ctx ? inf_module_parse(ctx, "rich", 1, rich, strlen(rich), 0) : NULL;
    inf_module *copy = module ? inf_module_copy(module) : NULL;
    bool is_done =
        copy && inf_op_attributes(copy, first_op(inf_module_root(copy))) && solve_draft(ctx, input);
    inf_module_destroy(copy);
    inf_module_destroy(module);
    inf_context_destroy(ctx);
    return is_done;
}

static void editing_survives_any_failed_allocation(void **state)
{
    (void)state;
    fail_each_allocation(edit_within, &solved[1]);
}

struct canceller {
    struct budget budget;
    inf_context *context;
    size_t until_cancelling;
};

static void *allocate_and_cancel(void *user, void *block, size_t size)
{
    struct canceller *canceller = user;
    if (size && canceller->context && canceller->until_cancelling-- == 0)
        inf_context_cancel(canceller->context);
    return allocate_within(&canceller->budget, block, size);
}

static bool discard(void *user, const char *bytes, size_t length)
{
    (void)user, (void)bytes, (void)length;
    return true;
}

static void work_can_be_cancelled_at_any_point(void **state)
{
    (void)state;
    const char *text = solved[1].program;
    for (size_t n = 0;; n++) {
        struct canceller canceller = {{.until_failure = SIZE_MAX}, NULL, n};
        inf_context *ctx = inf_context_create_with_allocator(allocate_and_cancel, &canceller);
        canceller.context = ctx;
        inf_module *module = inf_module_parse(ctx, "text", 1, text, strlen(text), 0);
        bool is_done = module && inf_module_refine(module, NULL, 0) &&
                       inf_module_print(module, 0, discard, NULL);
        assert_int_equal(is_done, canceller.until_cancelling <= n);
        if (!is_done) {
            const inf_diagnostic *last = inf_context_diagnostic(ctx, 0);
            assert_string_equal(inf_diagnostic_code(last), "cancelled");
            assert_true(inf_diagnostic_render(ctx, last, 0, discard, NULL));
            assert_null(inf_type_parse(ctx, "f32"));
        }
        inf_module_destroy(module);
        inf_context_destroy(ctx);
        assert_int_equal(canceller.budget.live, 0);
        if (is_done)
            return;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_CONTEXT(ops_go_before_others),
        WITH_CONTEXT(a_location_is_kept_and_reported),
        WITH_CONTEXT(a_solved_draft_keeps_names_and_lists),
        WITH_CONTEXT(an_unused_argument_can_be_erased),
        WITH_CONTEXT(a_copy_stands_alone_in_any_format),
        WITH_CONTEXT(an_edited_model_is_not_written_from_its_source),
        cmocka_unit_test(borrowed_text_is_padded_and_not_copied),
        cmocka_unit_test(editing_survives_any_failed_allocation),
        cmocka_unit_test(work_can_be_cancelled_at_any_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
