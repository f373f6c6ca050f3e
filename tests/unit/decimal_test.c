/* decimal_test.c - libtommath allocates for itself, and its failures must be passed up too. */
#define _GNU_SOURCE /* NOLINT: for RTLD_NEXT */
#include "literal_fixture.h"

#include <dlfcn.h>
#include <tommath.h>

static size_t until_failure;

/* These three make all of the library's allocations, and stand in front of its own. */
#define FAIL_OR_CALL(function, ...)                               \
    do {                                                          \
        __typeof__(function) *real;                               \
        *(void **)&real = dlsym(RTLD_NEXT, #function);            \
        return until_failure-- == 0 ? MP_MEM : real(__VA_ARGS__); \
    } while (0)

#pragma GCC visibility push(default)

mp_err mp_init(mp_int *a)
{
    FAIL_OR_CALL(mp_init, a);
}

mp_err mp_init_size(mp_int *a, int size)
{
    FAIL_OR_CALL(mp_init_size, a, size);
}

mp_err mp_grow(mp_int *a, int size)
{
    FAIL_OR_CALL(mp_grow, a, size);
}

#pragma GCC visibility pop

static void a_failure_of_libtommath_exhausts_the_context(void **state)
{
    (void)state;
    static const struct {
        const char *text, *want;
    } rows[] = {
        {"-123456789012345678901234567890 : i200", "-123456789012345678901234567890"},
        {"1.0e300 : f64", "1.000000e+300"},
        {"1.2345678e-300 : f64", "1.2345677999999999E-300"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        size_t n = 0;
        for (bool failed = true; failed; n++) {
            inf_context *ctx = context_create(NULL, NULL);
            until_failure = n;
            const inf_attr *attr = attr_from(ctx, rows[i].text, NULL);
            const char *text = attr ? literal_text(ctx, attr, false) : NULL;
            failed = until_failure > n;
            if (ctx->heap.exhausted != failed ||
                (failed ? text != NULL : !text || strcmp(text, rows[i].want)))
                fail_msg("%s gives %s with allocation %zu failing", rows[i].text, text, n);
            context_destroy(ctx);
        }
        assert_true(n > 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failure_of_libtommath_exhausts_the_context),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
