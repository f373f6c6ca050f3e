/* context_fixture.h - a context with no dialects for each test. */
#ifndef TESTS_CONTEXT_FIXTURE_H
#define TESTS_CONTEXT_FIXTURE_H

#include "types/context.h"
#include "unit.h"

static inline int open_context(void **state)
{
    return (*state = context_create(NULL, NULL)) ? 0 : -1;
}

static inline int close_context(void **state)
{
    context_destroy(*state);
    return 0;
}

#define CONTEXT_TEST(test) cmocka_unit_test_setup_teardown(test, open_context, close_context)

#endif
