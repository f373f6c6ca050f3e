/* exhaustion_test.c - reading, verifying and printing when the n-th allocation fails. */
#include "budget.h"

#include <infimum/context.h>
#include <infimum/module.h>

static bool discard(void *user, const char *bytes, size_t length)
{
    (void)user, (void)bytes, (void)length;
    return true;
}

static const char program[] =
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

static bool process(struct budget *budget, const void *flags)
{
    unsigned parse_flags = *(const unsigned *)flags;
    inf_context *ctx = inf_context_create_with_allocator(allocate_within, budget);
    if (!ctx)
        return false;
    inf_module *module = inf_module_parse(ctx, "text", 1, program, sizeof program - 1, parse_flags);
    bool done = module && inf_module_verify(module) &&
                inf_module_print(module, INF_PRINT_LOCATIONS, discard, NULL) &&
                inf_module_print(module, INF_PRINT_GENERIC, discard, NULL);
    inf_module_destroy(module);
    inf_context_destroy(ctx);
    return done;
}

static void a_failure_never_crashes_or_leaks(void **state)
{
    (void)state;
    static const unsigned flags[] = {0, INF_PARSE_RECOVER};
    for (size_t row = 0; row < sizeof flags / sizeof *flags; row++)
        fail_each_allocation(process, &flags[row]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_failure_never_crashes_or_leaks)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
