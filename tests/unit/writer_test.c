/* writer_test.c - numbers as text. */
#include "base/writer.h"
#include "unit.h"

#include <inttypes.h>
#include <stdio.h>

static void check_neighbours(uint64_t middle)
{
    for (uint64_t number = middle - 1; number != middle + 2; number++) {
        char want[48];
        snprintf(want, sizeof want, "%" PRIu64 "%" PRId64, number, (int64_t)number);
        struct writer out = {.heap = &(struct heap){0}};
        write_unsigned(&out, number);
        write_integer(&out, (int64_t)number);
        assert_string_equal(writer_string(&out), want);
        writer_release(&out);
    }
}

static void numbers_of_every_length_are_as_printf_has_them(void **state)
{
    (void)state;
    for (uint64_t power = 1, exponent = 0; exponent < 20; exponent++, power *= 10)
        check_neighbours(power);
    for (int exponent = 0; exponent < 64; exponent++)
        check_neighbours(UINT64_C(1) << exponent);
    for (uint64_t number = 0; number < 10000; number++)
        check_neighbours(number * 10001);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_of_every_length_are_as_printf_has_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
