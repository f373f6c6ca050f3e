/* type_text_test.c - making, reading and printing types. */
#include "text_rows.h"

static void builtin_types_print_in_normal_form(void **state)
{
    static const struct text_row rows[] = {
        {"[i1, si8, ui64, i0, i16777215, index, none]", NULL},
        {"i032", "i32"},
        {"[f16, bf16, tf32, f32, f64, f80, f128, f4E2M1FN, f8E4M3B11FNUZ, f8E8M0FNU]", NULL},
        {"complex<i8>", NULL},
        {"tensor<f32>", NULL},
        {"tensor<*xcomplex<f64>>", NULL},
        {"tensor<0x0xf32>", NULL},
        {"tensor<0xf32>", NULL},
        {"tensor<9223372036854775807x?xvector<2xi1>>", NULL},
        {"tensor <\t3 x ? // rows\r\n x i8 >", "tensor<3x?xi8>"},
        {"tensor<3xi8, 7>", "tensor<3xi8, 7 : i64>"},
        {"tensor<3xi8, >", "tensor<3xi8>"},
        {"#e = array<i64: 1>; tensor<3xi8, #e>", "tensor<3xi8, array<i64: 1>>"},
        {"tensor<3xi8, array<i64: 1>>", NULL},
        {"tensor<3xi8, strided<[1]>>", NULL},
        {"tensor<3xi8, distinct[0]<>>", NULL},
        {"tensor<3xi8, \"a>b\">", NULL},
        {"tensor<{b}x{1+t+t}x{2*3}xf32>", "tensor<{b}x{2*t + 1}x6xf32>"},
        {"tensor<2x!infimum.unknown>", NULL},
        {"vector<index>", NULL},
        {"vector<2x[4]x[8]xbf16>", NULL},
        {"memref<*xf32, 3 : i64>", "memref<*xf32, 3>"},
        {"memref<2xmemref<?xi8>, 3 : i8>", NULL},
        {"memref<2xf32, 0>", "memref<2xf32>"},
        {"memref<2xf32, affine_map<(i) -> (i)>, \"fast\">", "memref<2xf32, \"fast\">"},
        {"memref<{n}x2xf32, strided<[{n}, -1], offset: ?>>", NULL},
        {"memref<2xf32, strided<[1], offset: 0>>", "memref<2xf32, strided<[1]>>"},
        {"memref<2x!other.cell, #other.layout, #other.space>", NULL},
        {"tuple<tuple<>, none>", NULL},
        {"(i1, i2) -> (i3)", "(i1, i2) -> i3"},
        {"(i1) -> i32", NULL},
        {"(i1) -> i320", NULL},
        {"() -> (() -> ())", NULL},
        {"(tensor<i8>) -> (tensor<1xi8>, i1)", NULL},
        {"!other<list<i8>>", "!other.list<i8>"},
        {"!other<(i8) -> [\"}\"]>", NULL},
        {"!other.a-b", "!other<a-b>"},
        {"!other.list<1,\r\n2>", "!other.list<1,\n2>"},
        {"!t = i8; tensor<2x!t>", "tensor<2xi8>"},
        {"!t = i9; tensor<2x!t>", "tensor<2xi9>"},
    };
    CHECK_ROWS(state, rows);
}

static void faulty_types_name_place_and_cause(void **state)
{
    static const struct text_row rows[] = {
        {"i16777216", "1:1 invalid-type: an integer type has at most 16777215 bits"},
        {"i99999999999999999999", "1:1 invalid-type"},
        {"tensor<2xf31>", "1:10 syntax: expected a type, found 'f31'"},
        {"tensor<2x\n\nf31>", "1:10 syntax"},
        {"tensor<2xf32\n", "1:13 syntax: expected '>', found the end of the input"},
        {"tensor<2f32>", "1:9 syntax: expected 'x'"},
        {"tensor<2x\x1B[0m>", "1:10 syntax: expected a type, found the byte 0x1B"},
        {"tensor<-1xf32>", "1:8 syntax"},
        {"tensor<{1 - 2}xf32>", "1:8 invalid-type: a size cannot be negative"},
        {"tensor<9223372036854775808xf32>", "1:8 range"},
        {"tensor<2x\ntensor<i1>>", "2:1 invalid-type: tensor<i1> cannot be the element type"},
        {"tensor<*xf32, 1>", "1:15 invalid-type"},
        {"complex<index>", "1:9 invalid-type"},
        {"vector<0xf32>", "1:8 invalid-type"},
        {"vector<?xf32>", "1:8 invalid-type"},
        {"vector<{n}xf32>", "1:8 invalid-type"},
        {"vector<[2xf32>", "1:10 syntax: expected ']'"},
        {"vector<2xcomplex<f32>>", "1:10 invalid-type"},
        {"memref<2xf32, strided<[1, 1]>>", "1:15 invalid-type: the memref has rank 1"},
        {"memref<2xf32,\nstrided<[1, 1]>>", "1:8 invalid-type"},
        {"memref<*xf32, strided<[]>>", "1:15 invalid-type"},
        {"memref<2xf32, 1, strided<[1]>>", "1:18 invalid-type"},
        {"memref<2xf32, 0, 1>", "1:18 invalid-type"},
        {"memref<2xf32, [1]>", "1:15 invalid-type"},
        {"(i1) i2", "1:6 syntax: expected '->'"},
        {"tuple<i1 i2>", "1:10 syntax: expected ',' or '>', found 'i2'"},
        {"tensor<2x!t>", "1:10 undefined: the alias '!t' is not defined"},
        {"!t = i1 !t = i2; !t", "1:9 redefined"},
        {"!a.b = i1; i1", "1:1 syntax"},
        {"!other.list<(i8>", "1:12 syntax"},
        {"!other.list<i8", "1:12 syntax"},
        {"!infimum.known", "1:1 undefined"},
        {"!builtin.int", "1:1 undefined"},
    };
    CHECK_ROWS(state, rows);
}

static void limits_are_exact(void **state)
{
    static const struct repetition rows[] = {
        {"tensor<", "1x", "", "", "i1>", 256, NULL},
        {"tensor<", "1x", "", "", "i1>", 257, "limit"},
        {"vector<", "1x", "[1]x", "", "i1>", 63, NULL},
        {"vector<", "1x", "[1]x", "", "i1>", 64, "limit"},
        {"vector<[1]x", "1x", "", "", "i1>", 64, "limit"},
        {"", "tuple<", "i1", ">", "", 126, NULL},
        {"", "tuple<", "i1", ">", "", 127, "limit"},
        {"", "(", "", "", "", 100000, "limit"},
        {"!other", "<", "", ">", "", 100000, NULL},
    };
    check_repetitions(*state, rows, COUNT_OF(rows));
}

static void aliases_that_double_are_refused(void **state)
{
    inf_context *ctx = *state;
    struct writer text = {.heap = &ctx->heap};
    write_string(&text, "!t0 = i1\n");
    for (int i = 0; i < 60; i++)
        write_format(&text, "!t%d = tuple<!t%d, !t%d>\n", i + 1, i, i);
    write_string(&text, "; !t60");
    const struct text_row rows[] = {{writer_string(&text), "13:8 limit: with its aliases"}};
    CHECK_ROWS(state, rows);
    writer_release(&text);
}

static void other_encodings_get_a_hint(void **state)
{
    inf_context *ctx = *state;
    assert_null(read_attribute(ctx, "\xFF\xFEi"));
    assert_non_null(strstr(ctx->diagnostics.list.items[0]->first_note->message, "UTF-16"));
}

static void constructors_agree_with_the_parser(void **state)
{
    inf_context *ctx = *state;
    const inf_type *f32 = type_float(ctx, FLOAT_F32), *index = type_index(ctx);
    const inf_type *tensor = type_tensor(ctx, 2, (inf_size[]){2, INF_DYNAMIC}, f32);
    assert_ptr_equal(tensor, read_type(ctx, "tensor<2x?xf32>"));
    assert_ptr_equal(type_function(ctx, &tensor, 1, &index, 1),
                     read_type(ctx, "(tensor<2x?xf32>) -> index"));
    assert_ptr_equal(type_with_element(ctx, tensor, index), read_type(ctx, "tensor<2x?xindex>"));
    assert_ptr_equal(type_with_shape(ctx, read_type(ctx, "tensor<2xf32, 1>"), UNRANKED, NULL),
                     read_type(ctx, "tensor<*xf32>"));
    assert_null(type_complex(ctx, NULL));
    assert_int_equal(index->width, 64);
    assert_int_equal(read_type(ctx, "tuple<tensor<{n}x!infimum.unknown>>")->contents,
                     CONTAINS_SYMBOLIC | CONTAINS_UNKNOWN);
}

static void element_counts_never_wrap(void **state)
{
    static const struct {
        const char *type;
        int64_t want; /* negative if there is none */
    } rows[] = {
        {"tensor<i1>", 1},
        {"vector<2x3xi1>", 6},
        {"tensor<4294967296x4294967296x0xi1>", 0},
        {"tensor<4294967296x4294967296xi1>", -1},
        {"tensor<0x?xi1>", -1},
        {"tensor<*xi1>", -1},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        int64_t count;
        if ((type_element_count(read_type(*state, rows[i].type), &count) ? count : -1) !=
            rows[i].want)
            fail_msg("%s", rows[i].type);
    }
}

static inf_size count_up(void *user, inf_size size)
{
    (void)size;
    return ++*(inf_size *)user;
}

static void sizes_are_mapped_in_printing_order(void **state)
{
    inf_context *ctx = *state;
    const inf_type *type =
        read_type(ctx, "(memref<?x9xi1, strided<[{n}, 9], offset: ?>>) -> tensor<{n}xi1>");
    assert_string_equal(type_text(ctx, type_map_sizes(ctx, type, count_up, &(inf_size){0})),
                        "(memref<1x9xi1, strided<[2, 9], offset: 3>>) -> tensor<4xi1>");
    assert_string_equal(type_text(ctx, type_erase_symbols(ctx, type)),
                        "(memref<?x9xi1, strided<[?, 9], offset: ?>>) -> tensor<?xi1>");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(builtin_types_print_in_normal_form),
        CONTEXT_TEST(faulty_types_name_place_and_cause),
        CONTEXT_TEST(limits_are_exact),
        CONTEXT_TEST(aliases_that_double_are_refused),
        CONTEXT_TEST(other_encodings_get_a_hint),
        CONTEXT_TEST(constructors_agree_with_the_parser),
        CONTEXT_TEST(element_counts_never_wrap),
        CONTEXT_TEST(sizes_are_mapped_in_printing_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
