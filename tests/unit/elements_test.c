/* elements_test.c - reading the contents of dense attributes, and literals too large to decode. */
#include "budget.h"
#include "literal_fixture.h"

#include "types/elements.h"

#include <stdio.h>
#include <stdlib.h>

enum { MANY = 40000 };

/* `before`, then `item` MANY times, then `after`. */
static const char *repeat(inf_context *ctx, const char *before, const char *item, const char *after)
{
    struct writer out = {.heap = &ctx->heap};
    write_string(&out, before);
    for (int i = 0; i < MANY; i++)
        write_string(&out, item);
    write_string(&out, after);
    const char *text = arena_string(&ctx->arena, out.bytes, out.length);
    writer_release(&out);
    return text;
}

static void integers_are_extended_by_their_type(void **state)
{
    static const struct {
        const char *text;
        bool readable;
        int64_t want[2];
    } rows[] = {
        {"dense<[255, 1]> : tensor<2xi8>", true, {-1, 1}},
        {"dense<[255, 1]> : tensor<2xui8>", true, {255, 1}},
        {"dense<[true, false]> : tensor<2xi1>", true, {1, 0}},
        {"dense<\"0xF70F\"> : tensor<2xi4>", true, {7, -1}},
        {"dense<-3> : tensor<4000000000x4000000000xindex>", true, {-3, -3}},
        {"dense<[-5, 9]> : tensor<2xi100>", true, {-5, 9}},
        {"dense<0x8000000000000000> : tensor<2xui64>", false, {0}},
        {"dense<0x8000000000000000> : tensor<2xi65>", false, {0}},
        {"dense<1> : tensor<1xi8>", false, {0}},
        {"dense<1.0> : tensor<2xf32>", false, {0}},
        {"dense<(1,2)> : tensor<2xcomplex<i8>>", false, {0}},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        int64_t values[2];
        bool read = dense_read_integers(attr_from(*state, rows[i].text, NULL), values, 2);
        if (read != rows[i].readable || (read && memcmp(values, rows[i].want, sizeof values)))
            fail_msg("%s", rows[i].text);
    }
}

static void an_element_is_an_attribute(void **state)
{
    static const struct {
        const char *text, *second;
    } rows[] = {
        {"dense<[1, -2]> : tensor<2xi100>", "-2 : i100"},
        {"dense<[1.0, -2.5]> : tensor<2xf32>", "-2.5 : f32"},
        {"dense<0.5> : tensor<2xf80>", "0.5 : f80"},
        {"dense<[\"a\", \"b\"]> : tensor<2x!my.string>", "\"b\""},
        {"dense<1> : tensor<1xi8>", NULL},
    };
    inf_context *ctx = *state;
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (dense_element(ctx, attr_from(ctx, rows[i].text, NULL), 1) !=
            (rows[i].second ? attr_from(ctx, rows[i].second, NULL) : NULL))
            fail_msg("%s", rows[i].text);
}

static void equal_contents_are_one_attribute(void **state)
{
    inf_context *ctx = *state;
    const inf_type *type = type_from(ctx, "tensor<2xi12>");
    const inf_attr *splat = attr_dense_integers(ctx, type, (int64_t[]){-1, 4095}, 2);
    assert_true(dense_is_splat(splat));
    assert_ptr_equal(attr_from(ctx, "dense<-1>", type), splat);
    assert_ptr_equal(attr_from(ctx, "dense<\"0xFF0FFF0F\">", type), splat);
}

static void large_hexadecimal_is_borrowed(void **state)
{
    inf_context *ctx = *state;
    const char *text = repeat(ctx, "dense<\"0x", "0aFf", "\">");
    const inf_attr *dense = attr_from(ctx, text, type_from(ctx, "tensor<80000xi8>"));
    assert_true(dense->borrowed && !dense_is_splat(dense));
    assert_string_equal(literal_text(ctx, dense, true), text);
    assert_string_equal(literal_text(ctx, dense, false), repeat(ctx, "dense<\"0x", "0AFF", "\">"));
    assert_int_equal(dense_element(ctx, dense, 79999)->integer, -1);

    int64_t bits[4];
    dense = attr_from(ctx, text, type_from(ctx, "tensor<640000xi1>"));
    assert_true(dense_read_integers(dense, bits, 4));
    assert_memory_equal(bits, ((int64_t[]){0, 1, 0, 1}), sizeof bits);
}

static void large_lists_are_converted_as_they_are_printed(void **state)
{
    inf_context *ctx = *state;
    const inf_attr *dense = attr_from(ctx, repeat(ctx, "dense<[", "1.0,\r\n", "-2.0]>"),
                                      type_from(ctx, "tensor<40001xf16>"));
    assert_true(dense->borrowed);
    assert_string_equal(literal_text(ctx, dense, true), repeat(ctx, "dense<[", "1.0,\n", "-2.0]>"));
    assert_string_equal(literal_text(ctx, dense, false),
                        repeat(ctx, "dense<\"0x", "003C", "00C0\">"));

    dense = attr_from(ctx, repeat(ctx, "dense<[", "1,0,0,0,0,0,1,1,", "true]>"),
                      type_from(ctx, "tensor<320001xi1>"));
    assert_string_equal(literal_text(ctx, dense, false), repeat(ctx, "dense<\"0x", "C1", "01\">"));
}

static void large_literals_are_judged_to_their_end(void **state)
{
    static const struct {
        const char *before, *item, *after;
        const char *want; /* a splat, the empty string for any other, or NULL for an error */
    } rows[] = {
        {"dense<[", "255, ", "-1]> : tensor<40001xi8>", "dense<-1>"},
        {"dense<[", "255, ", "-2]> : tensor<40001xi8>", ""},
        {"dense<[1, ", "255, ", "256]> : tensor<40002xi8>", NULL},
        {"dense<[1, ", "255, ", "-129]> : tensor<40002xi8>", NULL},
        {"dense<[1, ", "255, ", "-0]> : tensor<40002xi8>", NULL},
        {"dense<[1, ", "255, ", "18446744073709551617]> : tensor<40002xi8>", NULL},
        {"dense<[1., ", "2.0, ", "3]> : tensor<40002xf32>", NULL},
        {"dense<[1., ", "2.0, ", "0x7FC00000]> : tensor<40002xf32>", ""},
        {"dense<\"0x", "0a00", "0A00\"> : tensor<40001xi16>", "dense<10>"},
        {"dense<\"0x", "0a00", "0A01\"> : tensor<40001xi16>", ""},
        {"dense<\"0x", "0a00", "0G00\"> : tensor<40001xi16>", NULL},
        {"dense<\"0x", "FF", "07\"> : tensor<320003xi1>", "dense<true>"},
        {"dense<\"0x", "FF", "03\"> : tensor<320003xi1>", ""},
    };
    inf_context *ctx = *state;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *text = repeat(ctx, rows[i].before, rows[i].item, rows[i].after);
        const inf_attr *dense = attr_from(ctx, text, NULL);
        const char *got = !dense ? NULL : dense->borrowed ? "" : literal_text(ctx, dense, false);
        if (!got != !rows[i].want || (got && strcmp(got, rows[i].want)))
            fail_msg("...%s", rows[i].after);
    }
}

/* After a hundred floats a list is validated in bulk, which must agree with reading one alone. */
static void floats_in_bulk_have_the_same_grammar(void **state)
{
    inf_context *ctx = *state;
    const inf_type *one = type_from(ctx, "tensor<1xf32>"),
                   *many = type_from(ctx, "tensor<201xf32>");
    uint64_t seed = 3;
    int valid = 0;
    for (int round = 0; round < 2000; round++) {
        char item[] = "-12.50e-10", alone[32];
        for (uint64_t edits = 1 + random_below(&seed, 3); edits > 0; edits--) {
            uint64_t place = random_below(&seed, sizeof item - 1);
            item[place] = "07.-+eE x"[random_below(&seed, 9)];
        }
        struct writer list = {.heap = &ctx->heap};
        write_string(&list, "dense<[");
        for (int i = 0; i < 200; i++)
            write_format(&list, "%s, ", i == 120 + round % 32 ? item : "1.5");
        write_string(&list, "2.]>");
        snprintf(alone, sizeof alone, "dense<[%s]>", item);
        const inf_attr *want = attr_from(ctx, alone, one);
        const inf_attr *got = attr_from(ctx, writer_string(&list), many);
        if (!got != !want)
            fail_msg("'%s'", item);
        valid += want != NULL;
        writer_release(&list);
    }
    assert_in_range(valid, 100, 1900);
}

static void a_verbatim_literal_has_only_plain_bytes(void **state)
{
    inf_context *ctx = *state;
    const char *text = repeat(ctx, "dense<[", "1, ", "// \033[2J\r\n\t2]> : tensor<40001xi8>");
    assert_string_equal(literal_text(ctx, attr_from(ctx, text, NULL), true),
                        repeat(ctx, "dense<[", "1, ", "//  [2J\n\t2]>"));
}

static bool reprint_within(struct budget *budget, const void *text)
{
    inf_context *ctx = context_create(allocate_within, budget);
    const inf_attr *attr = ctx ? attr_from(ctx, text, NULL) : NULL;
    bool printed = attr && literal_text(ctx, attr, false);
    context_destroy(ctx);
    return printed;
}

static void any_allocation_may_fail(void **state)
{
    const char *texts[] = {
        "sparse<[[0], [1]], [1, 99999999999999999999999]> : tensor<2xi200>",
        "dense<\"0x05\"> : tensor<3xi1>",
        "dense<[\"a\", \"\\n\"]> : tensor<2x!my.string>",
        repeat(*state, "dense<[", "1, ", "2]> : tensor<40001xi8>"),
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        fail_each_allocation(reprint_within, texts[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(integers_are_extended_by_their_type),
        CONTEXT_TEST(an_element_is_an_attribute),
        CONTEXT_TEST(equal_contents_are_one_attribute),
        CONTEXT_TEST(large_hexadecimal_is_borrowed),
        CONTEXT_TEST(large_lists_are_converted_as_they_are_printed),
        CONTEXT_TEST(large_literals_are_judged_to_their_end),
        CONTEXT_TEST(floats_in_bulk_have_the_same_grammar),
        CONTEXT_TEST(a_verbatim_literal_has_only_plain_bytes),
        CONTEXT_TEST(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
