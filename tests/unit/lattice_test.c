/* lattice_test.c - meets and joins: by example, and by their laws on random types. */
#include "literal_fixture.h"

#include "types/lattice.h"

static void meets_and_joins_follow_the_table(void **state)
{
    static const struct {
        const char *a, *b, *meet, *join; /* "a" and "b" stand for the inputs */
    } rows[] = {
        {"i8", "i8", "a", "a"},
        {"i8", "i32", NULL, NULL},
        {"i8", "ui8", NULL, NULL},
        {"f16", "bf16", NULL, NULL},
        {"memref<2x0xi8>", "memref<2x0xi8, strided<[7, 1]>>", NULL,
         "memref<2x0xi8, strided<[?, 1]>>"},
        {"memref<4x?xi8>", "memref<4x?xi8, strided<[0, 1]>>", "memref<4x0xi8>",
         "memref<4x?xi8, strided<[?, 1]>>"},
        {"memref<4x0xi8>", "memref<4x?xi8, strided<[0, 1]>>", "a", "b"},
        {"memref<4x?x0xi8>", "memref<4x?x?xi8, strided<[0, 0, 1]>>", "a", "b"},
        {"tensor<1xf32>", "tensor<?xf32>", "a", "b"},
        {"tensor<1x2x?xf32>", "tensor<1x?x3xf32>", "tensor<1x2x3xf32>", "tensor<1x?x?xf32>"},
        {"tensor<4x5xf32>", "tensor<6xf32>", NULL, "tensor<*xf32>"},
        {"tensor<1xi32>", "tensor<i32>", NULL, "tensor<*xi32>"},
        {"tensor<1xi32>", "i32", NULL, NULL},
        {"!infimum.unknown", "tensor<2xi8>", "b", "a"},
        {"tensor<2x!infimum.unknown>", "tensor<?xi8>", "tensor<2xi8>",
         "tensor<?x!infimum.unknown>"},
        {"tensor<2xi8>", "tensor<2xi16>", NULL, NULL},
        {"complex<!infimum.unknown>", "complex<f32>", "b", "a"},
        {"tensor<{n}x{m}x?xi8>", "tensor<{n}x{k}x2xi8>", "tensor<{n}x?x2xi8>",
         "tensor<{n}x?x?xi8>"},
        {"tensor<{n}xi8>", "tensor<4xi8>", "b", "tensor<?xi8>"},
        {"tensor<2xi8, 1>", "tensor<?xi8, 1>", "a", "b"},
        {"tensor<2xi8, 1>", "tensor<2xi8, 2>", NULL, NULL},
        {"tensor<2xi8, 1>", "tensor<2xi8>", NULL, NULL},
        {"tensor<2xi8, 1>", "tensor<2x2xi8, 1>", NULL, NULL},
        {"tensor<2xi8, 1>", "tensor<*xi8>", "a", "b"},
        {"vector<[4]xi8>", "vector<4xi8>", NULL, NULL},
        {"vector<2xi8>", "vector<4xi8>", NULL, NULL},
        {"vector<[4]xi8>", "vector<[4]x!infimum.unknown>", "a", "b"},
        {"memref<2xi8, 1>", "memref<2xi8>", NULL, NULL},
        {"memref<2xi8, 1>", "memref<2x2xi8, 1>", NULL, "memref<*xi8, 1>"},
        {"memref<2x?xi8>", "memref<?x4xi8>", "memref<2x4xi8>", "memref<?x?xi8>"},
        {"memref<2xi8, strided<[?], offset: 3>>", "memref<2xi8, strided<[5], offset: ?>>",
         "memref<2xi8, strided<[5], offset: 3>>", "memref<2xi8, strided<[?], offset: ?>>"},
        {"memref<2x4xi8>", "memref<2x4xi8, strided<[4, 1]>>", "a", "b"},
        {"memref<2x4xi8>", "memref<2x4xi8, strided<[8, 1]>>", NULL,
         "memref<2x4xi8, strided<[?, 1]>>"},
        {"memref<2xi8>", "memref<2xi8, strided<[1], offset: 1>>", NULL,
         "memref<2xi8, strided<[1], offset: ?>>"},
        {"memref<?x?xi8>", "memref<?x?xi8, strided<[4, ?]>>", "memref<?x4xi8>",
         "memref<?x?xi8, strided<[?, ?]>>"},
        {"memref<2xi8>", "memref<2xi8, affine_map<(i) -> (i mod 2)>>", NULL, NULL},
        {"tuple<i8, tensor<?xi8>>", "tuple<i8, tensor<2xi8>>", "b", "a"},
        {"tuple<i8>", "tuple<i8, i8>", NULL, NULL},
        {"(tensor<?xi8>) -> tensor<2xi8>", "(tensor<2xi8>) -> tensor<?xi8>",
         "(tensor<2xi8>) -> tensor<2xi8>", "(tensor<?xi8>) -> tensor<?xi8>"},
        {"(i8) -> ()", "() -> i8", NULL, NULL},
        {"!my.a", "!my.b", NULL, NULL},
    };
    inf_context *ctx = *state;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const inf_type *inputs[] = {type_from(ctx, rows[i].a), type_from(ctx, rows[i].b)};
        for (int meet = 0; meet < 2; meet++) {
            const char *text = meet ? rows[i].meet : rows[i].join;
            const inf_type *want = !text     ? NULL
                                   : text[1] ? type_from(ctx, text)
                                             : inputs[*text - 'a'];
            for (int first = 0; first < 2; first++)
                if ((meet ? type_meet : type_join)(ctx, inputs[first], inputs[!first]) != want)
                    fail_msg("%s of %s and %s", meet ? "meet" : "join", rows[i].a, rows[i].b);
        }
    }
}

static void a_mismatch_names_the_innermost_types(void **state)
{
    inf_context *ctx = *state;
    const inf_type *types[] = {type_from(ctx, "tuple<tensor<2x?xi8>>"),
                               type_from(ctx, "tuple<tensor<2x6xi8>>"),
                               type_from(ctx, "tuple<tensor<?x9xi8>>")};
    struct mismatch mismatch;
    assert_null(type_meet_all(ctx, types, 3, &mismatch));
    assert_ptr_equal(mismatch.first, types[1]->members[0]);
    assert_ptr_equal(mismatch.second, types[2]->members[0]);
    assert_string_equal(mismatch.part, "sizes");
    assert_int_equal(mismatch.dimension, 1);

    types[1] = type_from(ctx, "tuple<tensor<2x?xf32>>");
    assert_null(type_join_all(ctx, types, 2, &mismatch));
    assert_ptr_equal(mismatch.second, types[1]->members[0]);
    assert_string_equal(mismatch.part, "element types");
}

/* A dialect whose one attribute is an upper bound, and whose one type has such a parameter. */
static const struct type_definition bounded = {.refinable = true};

static const inf_attr *bound(inf_context *ctx, int64_t limit)
{
    return attr_get(ctx,
                    &(inf_attr){.kind = ATTR_DIALECT, .definition = &bounded, .integer = limit});
}

static const inf_attr *combine_bounds(inf_context *ctx, bool meet, const inf_attr *a,
                                      const inf_attr *b)
{
    if (!a || !b)
        return !meet ? attr_unit(ctx) : a ? a : b;
    return (a->integer < b->integer) == meet ? a : b;
}

static const inf_type *combine_bounded(inf_context *ctx, bool meet, const inf_type *a,
                                       const inf_type *b)
{
    const inf_attr *first = a->parameters->items[0];
    return combine_bounds(ctx, meet, first, b->parameters->items[0]) == first ? a : b;
}

static const struct dialect_hooks hooks = {.combine_types = combine_bounded,
                                           .combine_attrs = combine_bounds};

static const inf_type *grid(inf_context *ctx, const struct type_definition *kind, inf_size size,
                            int64_t limit)
{
    const inf_attr *parameter = bound(ctx, limit);
    return type_get(ctx, &(inf_type){.kind = TYPE_DIALECT,
                                     .definition = kind,
                                     .interfaces = TYPE_SHAPED,
                                     .rank = 1,
                                     .sizes = &size,
                                     .element = type_index(ctx),
                                     .parameters = attr_array(ctx, &parameter, 1)});
}

static void dialects_take_part(void **state)
{
    static const struct type_definition rigid = {.refinable = false};
    inf_context *ctx = *state;
    const inf_type *plain = type_from(ctx, "tensor<?xi8>");
    const inf_type *four = type_with_encoding(ctx, plain, bound(ctx, 4));
    const inf_type *nine = type_with_encoding(ctx, plain, bound(ctx, 9));
    ctx->hooks = &hooks;
    assert_ptr_equal(type_meet_all(ctx, (const inf_type *[]){plain, nine, four}, 3, NULL), four);
    assert_ptr_equal(type_join(ctx, four, nine), nine);
    assert_ptr_equal(type_join(ctx, four, plain), plain);

    const inf_type *any = grid(ctx, &rigid, INF_DYNAMIC, 4);
    assert_ptr_equal(type_join(ctx, grid(ctx, &rigid, 2, 4), grid(ctx, &rigid, 3, 4)), any);
    assert_null(type_meet(ctx, any, grid(ctx, &rigid, 2, 9)));
    assert_ptr_equal(type_meet(ctx, grid(ctx, &bounded, INF_DYNAMIC, 4), grid(ctx, &bounded, 2, 9)),
                     grid(ctx, &bounded, 2, 4));
}

static inf_size random_size(uint64_t *seed)
{
    return (inf_size[]){INF_DYNAMIC, INF_DYNAMIC, 1, 2}[random_below(seed, 4)];
}

/* Drawn from few enough parts that two of one `family` often have a meet. */
static const inf_type *random_type(inf_context *ctx, uint64_t *seed, enum type_kind family)
{
    if (random_below(seed, 12) == 0)
        return type_unknown(ctx);
    if (family == TYPE_INTEGER)
        return type_integer(ctx, random_below(seed, 10) ? 8 : 16, SIGNLESS);
    if (family == TYPE_DIALECT)
        return grid(ctx, &bounded, random_size(seed), (int64_t)random_below(seed, 3));
    if (family == TYPE_TUPLE) {
        const inf_type *members[] = {random_type(ctx, seed, TYPE_TENSOR), NULL};
        members[1] = random_type(ctx, seed, TYPE_MEMREF);
        return type_tuple(ctx, members, 2);
    }
    inf_size sizes[5];
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        sizes[i] = random_size(seed);
    inf_type type = {.kind = (uint8_t)family, .sizes = sizes};
    type.rank = (int32_t[]){UNRANKED, 1, 2, 2, 2, 2}[random_below(seed, 6)];
    type.element = random_type(ctx, seed, TYPE_INTEGER);
    uint64_t choice = type.rank == UNRANKED ? 0 : random_below(seed, 6);
    if (choice >= 3 && family == TYPE_MEMREF)
        type.encoding = attr_strided(ctx, sizes + 2, (uint32_t)type.rank,
                                     sizes[4] == INF_DYNAMIC ? INF_DYNAMIC : sizes[4] - 1);
    else if (choice >= 3)
        type.encoding = choice == 3 ? attr_bool(ctx, true) : bound(ctx, (int64_t)choice);
    return type_get(ctx, &type);
}

typedef const inf_type *combination(inf_context *, const inf_type *const *, size_t,
                                    struct mismatch *);

static const inf_type *of_two(inf_context *ctx, combination *combine, const inf_type *a,
                              const inf_type *b)
{
    return a && b ? combine(ctx, (const inf_type *[]){a, b}, 2, NULL) : NULL;
}

/* The first law that `combine` breaks, or NULL. `dual` is the other of meet and join. */
static const char *broken_law(inf_context *ctx, combination *combine, combination *dual,
                              const inf_type *const types[3])
{
    const inf_type *a = types[0], *b = types[1], *c = types[2];
    const inf_type *all = combine(ctx, types, 3, NULL), *ab = of_two(ctx, combine, a, b);
    const inf_type *left = of_two(ctx, combine, ab, c);
    const inf_type *right = of_two(ctx, combine, a, of_two(ctx, combine, b, c));
    bool meet = combine == type_meet_all;
    if (all != combine(ctx, (const inf_type *[]){b, a, c}, 3, NULL) ||
        all != combine(ctx, (const inf_type *[]){b, c, a}, 3, NULL))
        return "independence of order";
    if (ab != combine(ctx, (const inf_type *[]){a, b, a}, 3, NULL))
        return "idempotence";
    if (ab && of_two(ctx, dual, a, ab) != a)
        return "absorption";
    if ((ab == a) != (meet ? type_refines(ctx, a, b) : type_refines(ctx, b, a)))
        return "agreement with refinement";
    if (all && !(meet ? type_refines(ctx, all, c) : type_refines(ctx, c, all)))
        return "being a bound";
    return left && right && (left != right || left != all) ? "associativity" : NULL;
}

static void the_laws_hold(void **state)
{
    static const enum type_kind families[] = {TYPE_TENSOR, TYPE_MEMREF, TYPE_TUPLE, TYPE_DIALECT};
    inf_context *ctx = *state;
    ctx->hooks = &hooks;
    uint64_t seed = 7;
    size_t meets = 0;
    for (size_t round = 0; round < 20000; round++) {
        const inf_type *types[3];
        for (size_t i = 0; i < 3; i++)
            types[i] = random_type(ctx, &seed, families[round % COUNT_OF(families)]);
        const char *law = broken_law(ctx, type_meet_all, type_join_all, types);
        if (law || (law = broken_law(ctx, type_join_all, type_meet_all, types)))
            fail_msg("round %zu breaks %s", round, law);
        meets += type_meet_all(ctx, types, 3, NULL) != NULL;
    }
    assert_in_range(meets, 2000, 18000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(meets_and_joins_follow_the_table),
        CONTEXT_TEST(a_mismatch_names_the_innermost_types),
        CONTEXT_TEST(dialects_take_part),
        CONTEXT_TEST(the_laws_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
