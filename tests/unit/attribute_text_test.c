/* attribute_text_test.c - making, reading and printing attributes, locations and aliases. */
#include "budget.h"
#include "ir/origin.h"
#include "text_rows.h"

static void attributes_print_in_normal_form(void **state)
{
    static const struct text_row rows[] = {
        {"7", "7 : i64"},
        {"[7 : i64, 7 : si64, 1 : i1, false, unit]", "[7, 7 : si64, true, false, unit]"},
        {"[0.5, 0x7FF0000000000000 : f64]", "[5.000000e-01, 0x7FF0000000000000 : f64]"},
        {"\"a\\n\\t\\\"\\\\\\00\\fe\"", "\"a\\0A\\09\\22\\\\\\00\\FE\""},
        {"[\"a\" : i8, \"b\" : none]", "[\"a\" : i8, \"b\"]"},
        {"{z, \"b\" = 1, \"a b\" = unit, b.c = {}}", "{\"a b\", b = 1 : i64, b.c = {}, z}"},
        {"@\"top\"::@\"in side\"::@f", "@top::@\"in side\"::@f"},
        {"[dense<1> : tensor<2xi8>, array<i8: 1, -2>]", NULL},
        {"strided<[0x10, ?], offset: -4>", "strided<[16, ?], offset: -4>"},
        {"[distinct[9]<1>, distinct[4]<unit>, distinct[9]<1>]",
         "[distinct[0]<1 : i64>, distinct[1]<>, distinct[0]<1 : i64>]"},
        {"[#other<flag>, #other<a b> : i8, #other.x<\">\"> : none]",
         "[#other.flag, #other<a b> : i8, #other.x<\">\">]"},
        {"#other<\"\\\"\033\r\302\233\303\251\"\r\033\r\n\t>",
         "#other<\"\\\"\\1B\\0D\\C2\\9B\303\251\"\n\\1B\n\t>"},
        {"#a = 1 : i8 #b = [#a, #a]; #b", "[1 : i8, 1 : i8]"},
        {"loc(\"f\":3)", "loc(\"f\":3:0)"},
        {"loc(\"f\":3:4 to 3:9)", "loc(\"f\":3:4 to :9)"},
        {"loc(\"f\":3:4 to 5:1)", NULL},
        {"loc(callsite(\"g\"(\"f\":1:2) at unknown))", NULL},
        {"loc(\"g\"(unknown))", "loc(\"g\")"},
        {"loc(fused[\"a\", unknown, fused[\"b\", \"a\"]])", "loc(fused[\"a\", \"b\"])"},
        {"loc(fused[\"a\", \"a\"])", "loc(\"a\")"},
        {"loc(fused[])", "loc(unknown)"},
        {"loc(fused<1 : i8>[])", "loc(fused<1 : i8>[unknown])"},
    };
    CHECK_ROWS(state, rows);
}

static void faulty_attributes_name_place_and_cause(void **state)
{
    static const struct text_row rows[] = {
        {"", "1:1 syntax: expected an attribute, found the end of the input"},
        {"[1,]", "1:4 syntax: expected an attribute, found ']'"},
        {"[1 %x]", "1:4 syntax: expected ',' or ']', found '%x'"},
        {"\"open\n\"", "1:1 syntax: the string has no closing"},
        {"\"a\\q\"", "1:3 syntax"},
        {"{b, a,\n b = 1}", "2:2 redefined: the dictionary has \"b\" twice"},
        {"{\"\" = 1}", "1:2 invalid-attribute"},
        {"{a, b, c, b}", "1:11 redefined: the dictionary has \"b\" twice"},
        {"strided<[-9223372036854775807]>",
         "1:10 range: the stride or offset is too far below zero"},
        {"loc(1)", "1:5 syntax: expected a location, found '1'"},
        {"loc(\"f\":1.5)", "1:9 syntax: expected an integer"},
        {"[->]", "1:2 syntax: expected an attribute, found '->'"},
        {"dense<[\n", "1:8 syntax: expected an element"},
        {"dense<[\r\n", "1:8 syntax: expected an element"},
        {"dense<[\"a\"]> : tensor<1xi8>", "1:8 invalid-attribute: a string is not a value of 'i8'"},
        {"sparse<[[0]], [[1]]> : tensor<2xi8>",
         "1:1 invalid-attribute: sparse values are one list"},
        {"sparse<\"0x00\", 1> : tensor<2xi8>", "1:8 syntax: expected indices"},
        {"@1", "1:1 syntax"},
        {"@a::b", "1:5 syntax"},
        {"true : !other.bool", "1:6 syntax: expected nothing more"},
        {"strided<[1], 2>", "1:14 syntax: expected 'offset'"},
        {"strided<[9223372036854775808]>", "1:10 range"},
        {"[distinct[0]<1>, distinct[0]<2>]", "1:18 invalid-attribute"},
        {"#a = #a; 1", "1:6 undefined"},
        {"#0<x>", "1:1 syntax"},
        {"#a = 1; loc(#a)", "1:13 invalid-attribute: expected a location"},
        {"loc(\"f\":4294967296:1)", "1:9 range"},
        {"loc(callsite(\"a\" \"b\"))", "1:18 syntax: expected 'at'"},
    };
    CHECK_ROWS(state, rows);
}

static void nesting_is_bounded(void **state)
{
    static const struct repetition rows[] = {
        {"", "[", "", "]", "", 128, NULL},
        {"", "[", "", "]", "", 129, "limit"},
        {"", "{a = ", "", "", "", 100000, "limit"},
        {"", "tensor<i1, ", "", "", "", 100000, "limit"},
        {"loc(", "\"a\"(", "", "", "", 100000, "limit"},
        {"loc(", "fused<loc(", "", "", "", 100000, "limit"},
    };
    check_repetitions(*state, rows, COUNT_OF(rows));
}

#define SIXTEEN "i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1"

static const struct text_row aliased_rows[] = {
    {"[affine_set<() : ()>, affine_map<() -> (2)>, affine_map<() -> (1)>, affine_map<() -> (2)>]",
     "#map = affine_map<() -> (2)>\n#map1 = affine_map<() -> (1)>\n"
     "#set = affine_set<() : (0 == 0)>\n[#set, #map, #map1, #map]"},
    {"{a = loc(fused[\"g\"(\"f\":1:2), \"h\"])}",
     "#loc = loc(\"f\":1:2)\n#loc1 = loc(\"h\")\n#loc2 = loc(\"g\"(#loc))\n"
     "#loc3 = loc(fused[#loc2, #loc1])\n{a = #loc3}"},
    {"[distinct[1]<>, distinct[0]<i1>]", "#distinct = distinct[0]<i1>\n[distinct[1]<>, #distinct]"},
    {"tuple<" SIXTEEN ">", NULL},
    {"tuple<" SIXTEEN ", memref<i1, affine_map<() -> (1)>>>",
     "#map = affine_map<() -> (1)>\n!tuple = tuple<" SIXTEEN ", memref<i1, #map>>\n!tuple"},
};

static void aliases_follow_what_they_use(void **state)
{
    check_rows(*state, aliased_rows, COUNT_OF(aliased_rows), true);
}

static void an_alias_is_deferred_only_if_every_use_is(void **state)
{
    inf_context *ctx = *state;
    const inf_attr *both = read_attribute(ctx, "loc(\"both\"(\"child\"))");
    const inf_attr *late = read_attribute(ctx, "loc(\"late\")");
    struct writer out = {.heap = &ctx->heap};
    struct printer printer = {.context = ctx, .out = &out};
    aliases_note_attribute(&printer, late, true);
    aliases_note_attribute(&printer, both, true);
    aliases_note_attribute(&printer, both, false);
    print_alias_definitions(&printer, false);
    print_location(&printer, late);
    print_location_inline(&printer, both);
    print_alias_definitions(&printer, true);
    assert_string_equal(writer_string(&out),
                        "#loc1 = loc(\"child\")\n#loc2 = loc(\"both\"(#loc1))\n"
                        "loc(#loc)loc(\"both\"(#loc1))#loc = loc(\"late\")\n");
    printer_release(&printer);
    writer_release(&out);
}

/* A dialect `toy` with the type `bool`, and two attributes that wrap another: `box<...>`, which
 * has an alias, and `tag ...`. */
static struct type_definition toy_bool, toy_box, toy_tag;

static bool toy_is_loaded(inf_context *ctx, bool is_type, struct span dialect, struct span mnemonic)
{
    (void)ctx, (void)is_type, (void)mnemonic;
    return span_is(dialect, "toy");
}

static const inf_type *toy_parse_type(struct parser *parser, struct span dialect,
                                      struct span mnemonic)
{
    assert_true(span_is(dialect, "toy") && span_is(mnemonic, "bool"));
    return type_get(parser->context, &(inf_type){.kind = TYPE_DIALECT,
                                                 .definition = &toy_bool,
                                                 .interfaces = TYPE_INTEGER_LIKE,
                                                 .width = 1});
}

static const inf_attr *toy_parse_attr(struct parser *parser, struct span dialect,
                                      struct span mnemonic)
{
    assert_true(span_is(dialect, "toy"));
    bool box = span_is(mnemonic, "box");
    const inf_attr *item = !box || expect_char(parser, '<') ? parse_attribute(parser) : NULL;
    if (!item || (box && !expect_char(parser, '>')))
        return NULL;
    return attr_get(parser->context, &(inf_attr){.kind = ATTR_DIALECT,
                                                 .definition = box ? &toy_box : &toy_tag,
                                                 .items = &item,
                                                 .count = 1});
}

static void toy_print_type(struct printer *printer, const inf_type *type)
{
    (void)printer;
    assert_ptr_equal(type->definition, &toy_bool);
}

static void toy_print_attr(struct printer *printer, const inf_attr *attr)
{
    write_string(printer->out, attr->definition == &toy_box ? "<" : " ");
    print_attribute(printer, attr->items[0]);
    write_string(printer->out, attr->definition == &toy_box ? ">" : "");
}

static void loaded_dialects_go_through_their_hooks(void **state)
{
    static const struct dialect_hooks hooks = {.is_loaded = toy_is_loaded,
                                               .parse_type = toy_parse_type,
                                               .parse_attr = toy_parse_attr,
                                               .print_type = toy_print_type,
                                               .print_attr = toy_print_attr};
    static const struct text_row rows[] = {
        {"tensor<2x!toy<bool>>", "tensor<2x!toy.bool>"},
        {"[true : !toy.bool, false : !toy.bool]", NULL},
        {"#toy<tag 1>", "#toy<tag 1 : i64>"},
        {"#a = 1 : i8; #toy<tag #a>", "#toy<tag 1 : i8>"},
        {"#a = 2 : i8; #toy<tag #a>", "#toy<tag 2 : i8>"},
        {"#toy<box<#toy<tag #toy.box<unit>>>>",
         "#b2 = #toy.box<unit>\n#b2_1 = #toy.box<#toy<tag #b2>>\n#b2_1"},
        {"#toy<tag 1 2>", "1:12 syntax: expected '>'"},
        {"#toy<>", "1:6 syntax: expected a mnemonic"},
    };
    inf_context *ctx = *state;
    assert_int_equal(read_type(ctx, "tensor<2x!toy<bool>>")->element->kind, TYPE_OPAQUE);
    const struct name *toy = name_get(ctx, span_of("toy"));
    toy_bool = (struct type_definition){.dialect = toy, .mnemonic = name_get(ctx, span_of("bool"))};
    toy_tag = (struct type_definition){.dialect = toy, .mnemonic = name_get(ctx, span_of("tag"))};
    toy_box = (struct type_definition){.dialect = toy,
                                       .mnemonic = name_get(ctx, span_of("box")),
                                       .alias = name_get(ctx, span_of("b2"))};
    ctx->hooks = &hooks;
    assert_int_equal(read_type(ctx, "tensor<2x!toy<bool>>")->element->kind, TYPE_DIALECT);
    check_rows(ctx, rows, COUNT_OF(rows), true);
}

static void constructors_agree_with_the_parser(void **state)
{
    inf_context *ctx = *state;
    const inf_type *i8 = type_integer(ctx, 8, SIGNLESS);
    assert_ptr_equal(attr_integer(ctx, i8, 255), read_attribute(ctx, "-1 : i8"));
    assert_ptr_equal(attr_integer(ctx, type_integer(ctx, 8, UNSIGNED), -1),
                     read_attribute(ctx, "255 : ui8"));
    assert_ptr_equal(attr_integer(ctx, type_integer(ctx, 100, SIGNLESS), -2),
                     read_attribute(ctx, "-2 : i100"));
    assert_ptr_equal(attr_bool(ctx, true), read_attribute(ctx, "1 : i1"));

    const inf_attr *array = attr_dense_array(ctx, i8, (int64_t[]){3, -4}, 2);
    assert_ptr_equal(array, read_attribute(ctx, "array<i8: 3, -4>"));
    assert_int_equal(dense_array_at(array, 1), -4);

    const struct name *b = name_get(ctx, span_of("b"));
    const inf_attr *without = read_attribute(ctx, "{a, c}");
    const inf_attr *with = dictionary_with(ctx, without, b, array);
    assert_string_equal(attr_text(ctx, with), "{a, b = array<i8: 3, -4>, c}");
    assert_ptr_equal(dictionary_find(with, span_of("b")), array);
    assert_null(dictionary_find(with, span_of("bb")));
    assert_ptr_equal(dictionary_with(ctx, with, b, NULL), without);

    assert_ptr_equal(
        location_file(read_attribute(ctx, "loc(callsite(\"g\"(\"f\":1:2) at \"f\":3:4))")),
        read_attribute(ctx, "loc(\"f\":1:2)"));
}

static void long_attributes_are_cut_short_in_messages(void **state)
{
    static const char zeros[100000];
    const char *text = attr_text(*state, attr_string(*state, (struct span){zeros, sizeof zeros}));
    assert_int_equal(strlen(text), 203);
    assert_string_equal(text + 200, "...");
}

static bool reprint_within(struct budget *budget, const void *input)
{
    const struct text_row *row = input;
    inf_context *ctx = context_create(allocate_within, budget);
    if (!ctx)
        return false;
    struct writer out = {.heap = &ctx->heap};
    bool printed = reprint(ctx, row->text, true, &out) && !out.failed;
    if (printed)
        assert_string_equal(writer_string(&out), row->want ? row->want : row->text);
    writer_release(&out);
    context_destroy(ctx);
    return printed;
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(aliased_rows); i++)
        fail_each_allocation(reprint_within, &aliased_rows[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(attributes_print_in_normal_form),
        CONTEXT_TEST(faulty_attributes_name_place_and_cause),
        CONTEXT_TEST(nesting_is_bounded),
        CONTEXT_TEST(aliases_follow_what_they_use),
        CONTEXT_TEST(an_alias_is_deferred_only_if_every_use_is),
        CONTEXT_TEST(loaded_dialects_go_through_their_hooks),
        CONTEXT_TEST(constructors_agree_with_the_parser),
        CONTEXT_TEST(long_attributes_are_cut_short_in_messages),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
