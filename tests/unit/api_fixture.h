/* api_fixture.h - a public context for each test, and looking into its modules. */
#ifndef TESTS_API_FIXTURE_H
#define TESTS_API_FIXTURE_H

#include "unit.h"

#include <infimum/infimum.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

static inline int create_context(void **state)
{
    return !(*state = inf_context_create());
}

static inline int destroy_context(void **state)
{
    inf_context_destroy(*state);
    return 0;
}

static inline inf_module *parse(inf_context *ctx, const char *text)
{
    inf_module *module = inf_module_parse(ctx, "test.mlir", 1, text, strlen(text), 0);
    assert_non_null(module);
    return module;
}

static inline inf_op *first_op(const inf_op *op)
{
    return inf_block_first_op(inf_region_first_block(inf_op_region(op, 0)));
}

static inline void expect_error(inf_context *ctx, const char *part)
{
    assert_int_equal(inf_context_error_count(ctx), 1);
    const char *message = inf_diagnostic_message(inf_context_diagnostic(ctx, 0));
    if (!strstr(message, part))
        fail_msg("'%s' lacks '%s'", message, part);
    inf_context_clear_diagnostics(ctx);
}

#define WITH_CONTEXT(test) cmocka_unit_test_setup_teardown(test, create_context, destroy_context)

#endif
