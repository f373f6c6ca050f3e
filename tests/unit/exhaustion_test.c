/* exhaustion_test.c - every layer when the n-th allocation fails, and a context's growth. */
#include "budget.h"

#include "base/memory.h"

#include <infimum/infimum.h>
#include <string.h>

static bool discard(void *user, const char *bytes, size_t length)
{
    (void)user, (void)bytes, (void)length;
    return true;
}

struct scenario {
    const char *name, *definitions, *program, *argument;
    unsigned parse_flags, refine_flags;
    bool has_conflict;
};

static const char syntax[] =
    "#map = affine_map<(i) -> (i + 1)>\n"
    "func.func @f(%x: i8 loc(#here)) -> i8 {\n"
    "  \"a.jump\"()[^second] {a = #a.quote<#map>, b = #map} : () -> ()\n"
    "^first:\n"
    "  return %y#1 : i8 loc(#here)\n"
    "^second:\n"
    "  %0 = call @f(%x) : (i8) -> i8\n"
    "  %y:2 = \"a.make\"() {w = dense_resource<w> : tensor<1xi8>} : () -> (i8, i8)\n"
    "  \"a.jump\"()[^first] : () -> ()\n"
    "}\n"
    "#here = loc(\"model.py\":1:2)\n"
    "{-# dialect_resources: {builtin: {w: \"0x0100000007\"}} #-}\n";

static const char control_flow[] =
    "!t = tensor<?xf32>\n"
    "func.func @main(%x: !t, %n: index, %c: i1) -> !t {\n"
    "  %zero = arith.constant 0 : index\n"
    "  %size = tensor.dim %x, %zero : !t\n"
    "  %empty = tensor.empty(%size) : !t\n"
    "  %long = scf.for %i = %zero to %n step %size iter_args(%a = %empty) -> !t {\n"
    "    %b = tensor.concat dim(0) %a, %x : (!t, !t) -> !t\n"
    "    scf.yield %b : !t\n"
    "  }\n"
    "  %0 = call @again(%x, %c) : (!t, i1) -> !t\n"
    "  %1 = call @again(%long, %c) : (!t, i1) -> !t\n"
    "  \"a.use\"(%0, %1) : (!t, !t) -> ()\n"
    "  return %0 : !t\n"
    "}\n"
    "func.func private @again(%x: !t, %c: i1) -> !t {\n"
    "  cf.cond_br %c, ^more, ^done(%x : !t)\n"
    "^more:\n"
    "  %0 = call @again(%x, %c) : (!t, i1) -> !t\n"
    "  cf.br ^done(%0 : !t)\n"
    "^done(%y: !t):\n"
    "  return %y : !t\n"
    "}\n";

static const char static_forms[] =
    "func.func @main(%x: tensor<?xf32>, %one: tensor<f32>) -> tensor<?xf32> {\n"
    "  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>\n"
    "  %shape = stablehlo.reshape %n : (tensor<i32>) -> tensor<1xi32>\n"
    "  %0 = stablehlo.dynamic_broadcast_in_dim %one, %shape, dims = []\n"
    "    : (tensor<f32>, tensor<1xi32>) -> tensor<?xf32>\n"
    "  return %0 : tensor<?xf32>\n"
    "}\n";

static const char toy_dialect[] =
    "dialect toy\n"
    "  traits Pure, AllowsTypeRefinement\n"
    "type !toy.tensor(sizes: shape, element: type<Numeric>)\n"
    "  syntax \"`<` $sizes $element `>`\"\n"
    "  implements Shaped { def shape() = sizes  def element() = element }\n"
    "op toy.halve(input: !toy.tensor<{N}x$T>) -> (half: !toy.tensor<{H}x$T>)\n"
    "  syntax \"$input attr-dict\"\n"
    "  verify H == floordiv(N, 2)\n"
    "  require mod(N, 2) == 0 else \"needs an even size\"\n";

static const char toy_program[] =
    "func.func @main(%x: !toy.tensor<?xf32>) -> !toy.tensor<?xf32> {\n"
    "  %0 = toy.halve %x\n"
    "  %1 = toy.halve %0\n"
    "  return %1 : !toy.tensor<?xf32>\n"
    "}\n";

static const struct scenario scenarios[] = {
    {"syntax", .program = syntax},
    {"recovery", .program = syntax, .parse_flags = INF_PARSE_RECOVER},
    {"symbolic", .program = control_flow, .argument = "tensor<{2*n}xf32>"},
    {"clones", .program = control_flow, .argument = "tensor<3xf32>"},
    {"casts", .program = control_flow, .argument = "tensor<3xf32>",
     .refine_flags = INF_REFINE_NO_CLONE | INF_REFINE_KEEP_SIGNATURES},
    {"static forms", .program = static_forms, .argument = "tensor<3xf32>"},
    {"definitions", toy_dialect, toy_program, .argument = "!toy.tensor<{n}xf32>"},
    {"conflict", toy_dialect, toy_program, "!toy.tensor<6xf32>", .has_conflict = true},
};

static bool question(inf_module *module, const inf_options *options)
{
    inf_context *ctx = inf_module_context(module);
    inf_analysis *analysis = inf_analysis_create(module, options);
    if (!analysis)
        return false;
    inf_signature_destroy(inf_analysis_signature(analysis, 0));
    for (inf_value value = 1; value < inf_module_value_limit(module); value++)
        inf_analysis_explain(analysis, value);
    const inf_target *target = inf_context_find_target(ctx, "static");
    if (target)
        inf_analysis_check_targets(analysis, &target, 1);
    inf_analysis_destroy(analysis);
    for (size_t i = 0; i < inf_context_diagnostic_count(ctx); i++)
        inf_diagnostic_render(ctx, inf_context_diagnostic(ctx, i), 0, discard, NULL);
    inf_context_clear_diagnostics(ctx);
    return true;
}

static inf_module *parse(inf_context *ctx, const struct scenario *scenario)
{
    return inf_module_parse(ctx, "text", 1, scenario->program, strlen(scenario->program),
                            scenario->parse_flags);
}

static bool process(inf_context *ctx, const struct scenario *scenario)
{
    inf_module *module = parse(ctx, scenario);
    inf_options *options = inf_options_create(ctx);
    bool done = module && options &&
                (!scenario->argument ||
                 inf_options_set_argument(options, 0, inf_type_parse(ctx, scenario->argument))) &&
                inf_module_print(module, INF_PRINT_LOCATIONS, discard, NULL) &&
                question(module, options) &&
                inf_module_refine(module, options, scenario->refine_flags) &&
                inf_module_print(module, INF_PRINT_GENERIC, discard, NULL);
    inf_options_destroy(options);
    inf_module_destroy(module);
    return done;
}

static bool ends_with_exhaustion(const inf_context *ctx)
{
    size_t count = inf_context_diagnostic_count(ctx);
    return count && strcmp(inf_diagnostic_code(inf_context_diagnostic(ctx, count - 1)),
                           "out-of-memory") == 0;
}

static bool process_within(struct budget *budget, const void *input)
{
    const struct scenario *scenario = input;
    inf_context *ctx = inf_context_create_with_allocator(allocate_within, budget);
    const char *text = scenario->definitions;
    bool done = ctx && (!text || inf_context_load(ctx, "toy", text, strlen(text))) &&
                process(ctx, scenario);
    bool is_right = done == (!budget->failed && !scenario->has_conflict) &&
                    (!ctx || ends_with_exhaustion(ctx) == budget->failed);
    inf_context_destroy(ctx);
    if (!is_right)
        fail_msg("%s has the wrong verdict", scenario->name);
    return is_right;
}

static void a_failure_is_reported_and_leaks_nothing(void **state)
{
    (void)state;
    for (size_t row = 0; row < COUNT_OF(scenarios); row++)
        fail_each_allocation(process_within, &scenarios[row]);
}

static void modules_give_their_memory_back(void **state)
{
    (void)state;
    enum { MODULES = 10000, MODULES_PER_REFINEMENT = 100 };
    struct budget budget = {.until_failure = SIZE_MAX};
    inf_context *ctx = inf_context_create_with_allocator(allocate_within, &budget);
    size_t settled = 0;
    for (size_t i = 0; i < MODULES; i++) {
        const struct scenario *scenario = &scenarios[i / MODULES_PER_REFINEMENT % 5];
        inf_module *module = parse(ctx, scenario);
        assert_true(module && inf_module_verify(module));
        inf_module_destroy(module);
        assert_true(i % MODULES_PER_REFINEMENT || process(ctx, scenario));
        settled = i == MODULES / 10 ? budget.bytes : settled;
    }
    assert_in_range(budget.bytes, 0, settled + MODULES / 10); /* malloc rounds as it likes */
    inf_context_destroy(ctx);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failure_is_reported_and_leaks_nothing),
        cmocka_unit_test(modules_give_their_memory_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
