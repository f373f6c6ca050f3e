/* recovery_test.c - reading on after errors, as an editor asks. */
#include "definitions/registry.h"
#include "interpreter/run.h"
#include "op_syntax/module.h"
#include "unit.h"

#include <infimum/infimum.h>

static bool count_kept(void *user, inf_op *op)
{
    *(uint32_t *)user += span_is(name_span(op->kind->name), "a.kept");
    for (uint32_t i = 0; i < op->operand_count; i++)
        assert_int_not_equal(op->operands[i], 0);
    return true;
}

static void each_fault_is_reported_once(void **state)
{
    (void)state;
#define KEPT "\"a.kept\"() : () -> ()\n"
    static const struct {
        const char *text;
        uint32_t errors, kept;
    } rows[] = {
        {"%x = \"a.b\"( : () -> i8\n\"a.kept\"(%x) : (i8) -> ()\n", 1, 1},
        {"nonsense {\n  \"}\" // }\n}\n" KEPT "more nonsense\n  goes on\n" KEPT, 2, 2},
        {"module {\n  @@@\n  " KEPT "}\n" KEPT, 1, 2},
        {"module { @@@ }\n" KEPT, 1, 1},
        {"module {\n  " KEPT, 1, 1},
        {"}\n" KEPT, 1, 1},
        {"#a = @\n" KEPT, 1, 1},
        {"\"a.kept\"(%none, %none) : (i8, i8) -> () loc(#none)\n", 2, 1},
        {"\"a.kept\"() ({\n  \"a.kept\"()[^none] : () -> ()\n}) : () -> ()\n", 1, 2},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        inf_context *ctx = context_create(NULL, NULL);
        assert_true(registry_create(ctx, bundled_dialects));
        ctx->hooks = &definition_hooks;
        struct source *source = source_copy(&ctx->heap, "row", span_of(rows[i].text));
        inf_module *module = parse_module(ctx, source, (struct parse_options){.recover = true});
        assert_non_null(module);
        uint32_t kept = 0;
        op_walk(module->root, count_kept, &kept);
        if (ctx->diagnostics.error_count != rows[i].errors || kept != rows[i].kept)
            fail_msg("row %zu: %u errors, %u ops kept", i, ctx->diagnostics.error_count, kept);
        module_destroy(module);
        source_release(source);
        engine_destroy(ctx);
        registry_destroy(ctx);
        context_destroy(ctx);
    }
}

static void an_undefined_value_is_one_error(void **state)
{
    (void)state;
    static const char text[] = "func.func @f() {\n  %0 = arith.addi %z, %z : i32\n  return\n}\n";
    inf_context *ctx = inf_context_create();
    inf_module *module = inf_module_parse(ctx, "text", 1, text, strlen(text), INF_PARSE_RECOVER);
    assert_non_null(module);
    inf_module_verify(module);
    assert_int_equal(inf_context_error_count(ctx), 1);
    inf_module_destroy(module);
    inf_context_destroy(ctx);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_fault_is_reported_once),
                                       cmocka_unit_test(an_undefined_value_is_one_error)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
