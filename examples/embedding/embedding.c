/* embedding.c - registers a dialect with a C rule, builds ops with inferred types, walks them.
 *
 * RUN: %{build}/tests/embedding_example | FileCheck %s
 */
#include <infimum/infimum.h>

#include <stdio.h>
#include <string.h>

static const char definitions[] =
    "dialect signal\n"
    "extern def frame_count(length, window)\n"
    "op signal.frames(samples: tensor<{N}x$T>) -> (out: tensor<{F}x{W}x$T>)\n"
    "  attributes window: i64\n"
    "  syntax \"$samples `by` $window attr-dict\"\n"
    "  verify W == window\n"
    "  verify F == frame_count(N, window)\n";

/* The length may be a constant, a symbol or not known at all, so the rule does the arithmetic. */
static const inf_term *frame_count(inf_rule *rule, const inf_term *const *arguments)
{
    int64_t window;
    if (!inf_term_integer(arguments[1], &window) || window < 1)
        return inf_rule_fail(rule, "needs a window of at least one sample");
    return inf_rule_apply(rule, "ceildiv", arguments, 2);
}

static bool write_to(void *file, const char *bytes, size_t length)
{
    return fwrite(bytes, 1, length, file) == length;
}

static void show_diagnostics(inf_context *ctx, FILE *file)
{
    for (size_t i = 0; i < inf_context_diagnostic_count(ctx); i++)
        inf_diagnostic_render(ctx, inf_context_diagnostic(ctx, i), 0, write_to, file);
    inf_context_clear_diagnostics(ctx);
}

/* A failure is passed from call to call, so only the last of them needs a test. */
static inf_draft *draft_frames(inf_module *module, inf_block *block, inf_value samples)
{
    inf_context *ctx = inf_module_context(module);
    inf_draft *draft = inf_draft_create(module, block, "signal.frames");
    inf_draft_add_operand(draft, samples);
    inf_draft_set_attribute(draft, "window", inf_attr_integer(ctx, inf_type_integer(ctx, 64), 16));
    return draft;
}

static void refine(inf_context *ctx, inf_draft *draft, const char *text)
{
    const inf_type *given = inf_type_parse(ctx, text);
    size_t count = 1;
    const inf_type *const *refined = given ? inf_draft_refine(draft, &given, &count) : NULL;
    if (refined)
        printf("refined: %s\n", inf_type_text(ctx, refined[0]));
    show_diagnostics(ctx, stdout);
}

static inf_block *build_function(inf_module *module, const inf_type *input)
{
    inf_context *ctx = inf_module_context(module);
    inf_block *top = inf_region_first_block(inf_op_region(inf_module_root(module), 0));
    inf_draft *draft = inf_draft_create(module, top, "func.func");
    inf_draft_set_attribute(draft, "sym_name", inf_attr_string(ctx, "main", 4));
    inf_draft_set_attribute(draft, "function_type",
                            inf_attr_type(ctx, inf_type_function(ctx, &input, 1, NULL, 0)));
    inf_block *body = inf_region_add_block(module, inf_draft_add_region(draft), &input, 1);
    return inf_draft_finish(draft, NULL, 0) ? body : NULL;
}

static bool build(inf_module *module)
{
    inf_context *ctx = inf_module_context(module);
    inf_block *body = build_function(module, inf_type_parse(ctx, "tensor<100xf32>"));
    if (!body)
        return false;
    inf_draft *draft = draft_frames(module, body, inf_block_argument(body, 0));
    // CHECK: refined: tensor<7x16xf32>
    refine(ctx, draft, "tensor<?x16x!infimum.unknown>");
    // CHECK: is given the result types (tensor<6x16xf32>), but infers (tensor<7x16xf32>)
    refine(ctx, draft, "tensor<6x16xf32>");
    inf_op *frames = inf_draft_finish(draft, NULL, 0);
    if (!frames)
        return false;
    draft = inf_draft_create(module, body, "math.absf");
    inf_draft_add_operand(draft, inf_op_result(frames, 0));
    return inf_draft_finish(draft, NULL, 0) &&
           inf_draft_finish(inf_draft_create(module, body, "func.return"), NULL, 0);
}

/* CHECK:      builtin.module
 * CHECK-NEXT:   func.func
 * CHECK-NEXT:     signal.frames tensor<7x16xf32>
 * CHECK-NEXT:     math.absf tensor<7x16xf32>
 * CHECK-NEXT:     func.return
 */
static void walk(const inf_module *module, const inf_op *op, int depth)
{
    printf("%*s%s", 2 * depth, "", inf_op_name(op));
    for (size_t i = 0; i < inf_op_result_count(op); i++)
        printf(" %s", inf_type_text(inf_module_context(module),
                                    inf_value_type(module, inf_op_result(op, i))));
    putchar('\n');
    for (size_t i = 0; i < inf_op_region_count(op); i++)
        for (inf_block *block = inf_region_first_block(inf_op_region(op, i)); block;
             block = inf_block_next(block))
            for (inf_op *inner = inf_block_first_op(block); inner; inner = inf_op_next(inner))
                walk(module, inner, depth + 1);
}

int main(void)
{
    inf_context *ctx = inf_context_create();
    if (!ctx)
        return 1;
    bool loaded = inf_context_add_function(ctx, "frame_count", frame_count, NULL) &&
                  inf_context_load(ctx, "signal.inf", definitions, strlen(definitions));
    inf_module *module = loaded ? inf_module_create(ctx) : NULL;
    bool valid = module && build(module) && inf_module_verify(module);
    if (valid)
        walk(module, inf_module_root(module), 0);

    // CHECK: %0 = signal.frames %arg0 by 16
    bool printed = valid && inf_module_print(module, 0, write_to, stdout);
    show_diagnostics(ctx, stderr);
    inf_module_destroy(module);
    inf_context_destroy(ctx);
    return printed ? 0 : 1;
}
