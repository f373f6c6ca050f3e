/* bundled_test.c - every declaration of every bundled dialect can be read. */
#include "unit.h"

#include "definitions/registry.h"

#include <infimum/infimum.h>
#include <stdio.h>

static void show_diagnostics(inf_context *ctx)
{
    struct writer out = {.heap = &ctx->heap};
    for (uint32_t i = 0; i < ctx->diagnostics.list.count; i++)
        diagnostic_render(ctx->diagnostics.list.items[i], false, &out);
    fputs(writer_string(&out), stderr);
    writer_release(&out);
}

/* Each has a context to itself, so that none can lean on another's having been read. */
static void bundled_dialects_have_no_faults(void **state)
{
    (void)state;
    unsigned faulty = 0;
    for (const struct bundled_dialect *dialect = bundled_dialects; dialect->name; dialect++) {
        inf_context *ctx = inf_context_create();
        if (!registry_read_all(ctx, span_of(dialect->name)) || ctx->diagnostics.error_count) {
            fprintf(stderr, "faults in %s:\n", dialect->name);
            show_diagnostics(ctx);
            faulty++;
        }
        inf_context_destroy(ctx);
    }
    assert_int_equal(faulty, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(bundled_dialects_have_no_faults)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
