/* literal_test.c - numbers, arrays and small elements literals, read and written as MLIR does. */
#include "literal_fixture.h"

#include "base/limits.h"
#include "types/elements.h"

#include <math.h>

/* A NULL `want` is the text itself, up to its type. */
struct row {
    const char *text, *want;
};

static void check_rows(inf_context *ctx, const struct row *rows, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *text = rows[i].text, *type = strstr(text, " : ");
        const inf_attr *attr = attr_from(ctx, text, NULL);
        const char *got = attr ? literal_text(ctx, attr, false) : "an error";
        struct span want = span_of(rows[i].want ? rows[i].want : text);
        if (!span_is(type && !rows[i].want ? span_between(text, type) : want, got))
            fail_msg("%s gave %s", text, got);
    }
}

static void integers_wrap_only_within_their_width(void **state)
{
    static const struct row rows[] = {
        {"- 007", "-7"},
        {"255 : i8", "-1"},
        {"0xFF : ui8", "255"},
        {"-128 : si8", NULL},
        {"-1 : i1", "true"},
        {"-1 : si1", NULL},
        {"1 : ui1", NULL},
        {"0 : i0", NULL},
        {"-9223372036854775808 : index", NULL},
        {"18446744073709551615 : ui64", NULL},
        {"18446744073709551615 : i65", NULL},
        {"-18446744073709551616 : i65", NULL},
        {"0x100000000000000000000000000000000 : i200", "340282366920938463463374607431768211456"},
        {"0000000000000000000000000000001 : i2", "1"},
        {"-1 : i100000", NULL},
    };
    check_rows(*state, rows, COUNT_OF(rows));
}

static void floats_are_rounded_and_spelt(void **state)
{
    static const struct row rows[] = {
        {"1.", "1.000000e+00"},
        {"-0.0", "-0.000000e+00"},
        {"0.1 : f32", "1.000000e-01"},
        {"0.7 : f32", "0.699999988"},
        {"1.0e-5 : f32", "9.99999974E-6"},
        {"0.00123456789 : f32", "0.00123456784"},
        {"16777217. : f32", "0x4B800000"},
        {"3.40282347E+38 : f32", NULL},
        {"3.5e38 : f32", "0x7F800000"},
        {"0x7fc00001 : f32", "0x7FC00001"},
        {"0x1 : f32", "1.401300e-45"},
        {"3.141592653589793", "3.1415926535897931"},
        {"4.9e-324", "4.940660e-324"},
        {"1.0e99999999999999999999", "0x7FF0000000000000"},
        {"1.7976931348623157E+308", NULL},
        {"1.00390625 : bf16", "1.000000e+00"},
        {"1.01171875 : bf16", "1.015630e+00"},
        {"65520.0 : f16", "0x7C00"},
        {"0.1 : tf32", "9.997550e-02"},
        {"0.1 : f80", "0.100000000000000005551"},
        {"0.1 : f128", "0.100000000000000005551115123125782702"},
        {"0x3FFB999999999999999999999999999A : f128", "0x3FFB999999999999999999999999999A"},
        {"0x7F800000 : f80", "0x7F800000"},
        {"0x3FFFC000000000000000 : f80", "1.500000e+00"},
        {"0x3FFF0000000000000001 : f80", "0x7FFF0000000000000001"},
        {"100.0 : f4E2M1FN", "6.000000e+00"},
        {"464.0 : f8E4M3FN", "4.480000e+02"},
        {"-465.0 : f8E4M3FN", "0xFF"},
        {"-0.0 : f8E5M2FNUZ", "0.000000e+00"},
        {"1.0e9 : f8E4M3B11FNUZ", "0x80"},
        {"3.0 : f8E8M0FNU", "4.000000e+00"},
        {"0.0 : f8E8M0FNU", "5.877470e-39"},
    };
    check_rows(*state, rows, COUNT_OF(rows));
}

static void arrays_and_elements_are_normalised(void **state)
{
    static const struct row rows[] = {
        {"array<i64>", NULL},
        {"array<i1: true, false>", NULL},
        {"array<ui8: -1, 0x2>", "array<ui8: 255, 2>"},
        {"array<f32: 1.5, 0x7F800000>", "array<f32: 1.500000e+00, 0x7F800000>"},
        {"dense<[[1, 2], [3, -4]]> : tensor<2x2xi4>", NULL},
        {"dense<[1, // 7, true\n - 2]> : vector<2xi8>", "dense<[1, -2]>"},
        {"dense<[255, -1]> : tensor<2xi8>", "dense<-1>"},
        {"dense<[1, false]> : tensor<2xi1>", "dense<[true, false]>"},
        {"dense<[(1,2), (3,4)]> : tensor<2xcomplex<i8>>", NULL},
        {"dense<[[], []]> : tensor<2x0xf32>", "dense<>"},
        {"dense<7> : tensor<0xi8>", NULL},
        {"dense<7> : tensor<1000000000x1000000000xi8>", NULL},
        {"dense<\"0x0100fFfF\"> : tensor<2xi16>", "dense<[1, -1]>"},
        {"dense<\"0x0000803F\"> : tensor<9xf32>", "dense<1.000000e+00>"},
        {"dense<\"0x05\"> : tensor<3xi1>", "dense<[true, false, true]>"},
        {"dense<\"0xFF\"> : tensor<99xi1>", "dense<true>"},
        {"dense<[\"a\\22\", \"1\"]> : tensor<2x!my.string>", NULL},
        {"dense<[\"0x\", \"0x\"]> : tensor<2x!my.string>", "dense<\"0x\">"},
        {"sparse<[[0, 1], [1, 2]], [5, 6]> : tensor<2x3xi8>", NULL},
        {"sparse<[[1, 1]], [5]> : tensor<2x3xi8>", "sparse<1, 5>"},
        {"sparse<[[1, 1], [1, 1]], [5, 6]> : tensor<2x3xi8>", NULL},
        {"sparse<[[1, 1], [1, 1]], [5, 5]> : tensor<2x3xi8>", "sparse<1, 5>"},
        {"sparse<[], []> : tensor<2xi8>", "sparse<>"},
        {"sparse<> : tensor<2x2xi8>", NULL},
        {"dense_resource<\"a b\"> : tensor<?xf32>", NULL},
    };
    check_rows(*state, rows, COUNT_OF(rows));
}

static void faults_name_their_place_and_cause(void **state)
{
    static const struct {
        const char *text;
        uint32_t column;
        const char *message;
    } rows[] = {
        {"256 : i8", 1, "256 does not fit in 'i8'"},
        {"128 : si8", 1, "does not fit"},
        {"-129 : i8", 2, "-129 does not fit"},
        {"9223372036854775808 : index", 1, "does not fit"},
        {"18446744073709551616", 1, "does not fit"},
        {"-18446744073709551617 : i65", 2, "does not fit"},
        {"-1 : ui8", 2, "is negative"},
        {"-0", 2, "negative zero"},
        {"-x", 2, "expected a number"},
        {"1 : f32", 1, "needs a decimal point"},
        {"1.0 : i32", 1, "not a value of 'i32'"},
        {"1 : none", 1, "not a value of 'none'"},
        {"-0x1 : f32", 2, "has a sign"},
        {"0x10000 : f16", 1, "does not fit"},
        {"array<i7>", 7, "whole bytes"},
        {"array<i1: 1>", 11, "'true' and 'false'"},
        {"array<i8: 1,>", 13, "expected an element"},
        {"dense<[1, 2.0]> : tensor<2xi8>", 11, "not a value of 'i8'"},
        {"dense<[1, 2]> : tensor<3xi8>", 1, "dimension 0 of the literal is 2"},
        {"dense<[1]> : tensor<i8>", 1, "has rank 1"},
        {"dense<[[1], [2, 3]]> : tensor<2x1xi8>", 19, "length 2"},
        {"dense<[[1], 2]> : tensor<2x1xi8>", 13, "expected a list"},
        {"dense<[[[1]], [2]]> : tensor<2x1xi8>", 16, "nested 2 deep"},
        {"dense<> : tensor<i8>", 1, "is empty"},
        {"dense<1> : tensor<?xi8>", 1, "static shape"},
        {"dense<1> : i8", 1, "shaped type"},
        {"dense<1> : tensor<complex<i8>>", 1, "is written as a pair"},
        {"dense<1> : tensor<!my.string>", 1, "written as strings"},
        {"dense<\"0x123\"> : tensor<2xi8>", 7, "pairs of hexadecimal"},
        {"dense<\"0x010203\"> : tensor<2xi8>", 1, "3 bytes"},
        {"sparse<[[0, 3]], 1> : tensor<2x3xi8>", 1, "coordinate 3 in dimension 1"},
        {"sparse<2, 1> : tensor<3x2xi8>", 1, "coordinate 2 in dimension 1"},
        {"sparse<[[0]], 1> : tensor<2x3xi8>", 1, "2 coordinates"},
        {"sparse<[0], [1, 2]> : tensor<2xi8>", 1, "1 and 2"},
    };
    inf_context *ctx = *state;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (attr_from(ctx, rows[i].text, NULL) || ctx->diagnostics.list.count != 1)
            fail_msg("%s does not give one error", rows[i].text);
        const inf_diagnostic *error = ctx->diagnostics.list.items[0];
        if (error->position.column != rows[i].column || !strstr(error->message, rows[i].message))
            fail_msg("%s: column %u: %s", rows[i].text, error->position.column, error->message);
    }
}

/* The formats past f64 are left out: their decimal literals are read as doubles. */
static void printed_floats_read_back(void **state)
{
    inf_context *ctx = *state;
    uint64_t seed = 1;
    for (int i = 0; i < 5000; i++) {
        const inf_type *type = type_float(ctx, (enum float_format)(i % (FLOAT_F64 + 1)));
        unsigned char bytes[8];
        scalar_store(type, bytes, random_below(&seed, UINT64_MAX), false);
        const inf_attr *attr = attr_scalar(ctx, type, bytes);
        const char *text = literal_text(ctx, attr, false);
        double value = attr_float_value(attr);
        if (attr_from(ctx, text, type) != attr ||
            (!isnan(value) && attr_float(ctx, type, value) != attr))
            fail_msg("%s : %s", text, type_text(ctx, type));
    }
}

static void a_distant_digit_breaks_a_tie(void **state)
{
    char text[2000] = "9007199254740993.";
    memset(text + strlen(text), '0', 1900);
    assert_true(attr_float_value(attr_from(*state, text, NULL)) == 9007199254740992.0);
    text[1900] = '1';
    assert_true(attr_float_value(attr_from(*state, text, NULL)) == 9007199254740994.0);
}

static void very_long_integers_are_hexadecimal(void **state)
{
    inf_context *ctx = *state;
    const inf_type *type = type_integer(ctx, 100000, SIGNLESS);
    char text[LIMIT_DECIMAL_DIGITS + 2] = "";
    memset(text, '7', sizeof text - 1);
    assert_null(attr_from(ctx, text, type));
    assert_int_equal(ctx->diagnostics.list.items[0]->code, E_LIMIT);
    memcpy(text, "0x", 2);
    assert_string_equal(literal_text(ctx, attr_from(ctx, text, type), false), text);
}

static void a_dialects_type_takes_numbers(void **state)
{
    inf_context *ctx = *state;
    const struct name *name = name_get(ctx, span_of("my"));
    struct type_definition kind = {.dialect = name, .mnemonic = name};
    inf_type description = {.kind = TYPE_DIALECT,
                            .definition = &kind,
                            .interfaces = TYPE_INTEGER_LIKE,
                            .width = 12,
                            .signedness = UNSIGNED};
    const inf_type *size = type_get(ctx, &description);
    assert_ptr_equal(attr_from(ctx, "4095", size), attr_integer(ctx, size, 4095));
    const inf_type *pair = type_tensor(ctx, 1, (inf_size[]){2}, size);
    assert_ptr_equal(attr_from(ctx, "dense<[1, 4095]>", pair),
                     attr_dense_integers(ctx, pair, (int64_t[]){1, 4095}, 2));
    description = (inf_type){.kind = TYPE_DIALECT,
                             .definition = &kind,
                             .interfaces = TYPE_FLOAT_LIKE,
                             .width = 16,
                             .format = FLOAT_F16};
    assert_int_equal(attr_from(ctx, "1.0", type_get(ctx, &description))->integer, 0x3C00);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(integers_wrap_only_within_their_width),
        CONTEXT_TEST(floats_are_rounded_and_spelt),
        CONTEXT_TEST(arrays_and_elements_are_normalised),
        CONTEXT_TEST(faults_name_their_place_and_cause),
        CONTEXT_TEST(printed_floats_read_back),
        CONTEXT_TEST(a_distant_digit_breaks_a_tie),
        CONTEXT_TEST(very_long_integers_are_hexadecimal),
        CONTEXT_TEST(a_dialects_type_takes_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
