/* type.c - uniquing types, and making one type from another. */
#include "base/limits.h"
#include "types/measure.h"

enum { LONGEST_INLINE_TUPLE = 16, INLINE_MEMBERS = 16 };

static const struct {
    const char *name;
    uint32_t width;
} float_formats[FLOAT_FORMAT_COUNT] = {
    [FLOAT_F4E2M1FN] = {"f4E2M1FN", 4},
    [FLOAT_F6E2M3FN] = {"f6E2M3FN", 6},
    [FLOAT_F6E3M2FN] = {"f6E3M2FN", 6},
    [FLOAT_F8E5M2] = {"f8E5M2", 8},
    [FLOAT_F8E4M3] = {"f8E4M3", 8},
    [FLOAT_F8E4M3FN] = {"f8E4M3FN", 8},
    [FLOAT_F8E5M2FNUZ] = {"f8E5M2FNUZ", 8},
    [FLOAT_F8E4M3FNUZ] = {"f8E4M3FNUZ", 8},
    [FLOAT_F8E4M3B11FNUZ] = {"f8E4M3B11FNUZ", 8},
    [FLOAT_F8E3M4] = {"f8E3M4", 8},
    [FLOAT_F8E8M0FNU] = {"f8E8M0FNU", 8},
    [FLOAT_BF16] = {"bf16", 16},
    [FLOAT_F16] = {"f16", 16},
    [FLOAT_TF32] = {"tf32", 19},
    [FLOAT_F32] = {"f32", 32},
    [FLOAT_F64] = {"f64", 64},
    [FLOAT_F80] = {"f80", 80},
    [FLOAT_F128] = {"f128", 128},
};

const char *float_format_name(enum float_format format)
{
    return float_formats[format].name;
}

static size_t size_count(const inf_type *type)
{
    return type->rank > 0 ? (size_t)type->rank : 0;
}

static uint8_t interfaces_of(const inf_type *description)
{
    switch (description->kind) {
    case TYPE_INTEGER:
    case TYPE_INDEX:
        return TYPE_INTEGER_LIKE;
    case TYPE_FLOAT:
        return TYPE_FLOAT_LIKE;
    case TYPE_TENSOR:
    case TYPE_MEMREF:
    case TYPE_VECTOR:
        return TYPE_SHAPED;
    case TYPE_DIALECT:
        return description->interfaces;
    default:
        return 0;
    }
}

/* The width of an index or a builtin float follows from the rest. */
static uint32_t width_of(const inf_type *description)
{
    if (description->kind == TYPE_FLOAT)
        return float_formats[description->format].width;
    return description->kind == TYPE_INDEX ? 64 : description->width;
}

static uint64_t hash_type(const inf_type *type)
{
    uint64_t hash = hash_word(type->kind | (uint64_t)type->signedness << 8 |
                                  (uint64_t)type->format << 16 | (uint64_t)width_of(type) << 32,
                              (uintptr_t)type->element << 1);
    hash = hash_word(hash, (uint32_t)type->rank | (uint64_t)type->input_count << 32);
    for (size_t i = 0; i < size_count(type); i++)
        hash = hash_word(hash, (uint64_t)type->sizes[i]);
    for (uint32_t i = 0; i < type->count; i++)
        hash = hash_pointer(hash, type->members[i]);

    /* The parts that share a word seldom occur together. */
    hash = hash_word(hash, (uintptr_t)type->encoding ^ (uintptr_t)type->parameters ^
                               (uintptr_t)type->body ^ type->scalable);
    return hash_word(hash, (uintptr_t)type->memory_space ^ (uintptr_t)type->definition ^
                               (uintptr_t)type->dialect);
}

static bool type_matches(const void *item, const void *key)
{
    const inf_type *a = item, *b = key;
    if (a->kind != b->kind || a->element != b->element || a->rank != b->rank ||
        a->is_any != b->is_any || a->width != width_of(b) || a->signedness != b->signedness ||
        a->format != b->format || a->count != b->count || a->input_count != b->input_count ||
        a->encoding != b->encoding || a->memory_space != b->memory_space ||
        a->scalable != b->scalable || a->definition != b->definition ||
        a->parameters != b->parameters || a->dialect != b->dialect || a->body != b->body)
        return false;
    for (size_t i = 0; i < size_count(a); i++)
        if (a->sizes[i] != b->sizes[i])
            return false;
    for (uint32_t i = 0; i < a->count; i++)
        if (a->members[i] != b->members[i])
            return false;
    return true;
}

static bool has_required_parts(const inf_type *description)
{
    for (uint32_t i = 0; i < description->count; i++)
        if (!description->members[i])
            return false;
    if (description->kind == TYPE_OPAQUE)
        return description->dialect && description->body;
    if (description->kind == TYPE_COMPLEX || interfaces_of(description) & TYPE_SHAPED)
        return description->element;
    return true;
}

bool type_has_alias(const inf_type *type)
{
    if (type->kind == TYPE_TUPLE)
        return type->count > LONGEST_INLINE_TUPLE;
    return type->definition && type->definition->alias;
}

static void derive_measures(inf_type *type)
{
    struct measure measure = {.depth = 1, .weight = 1};
    measure_sizes(&measure, type->sizes, size_count(type));
    measure_type(&measure, type->element);
    for (uint32_t i = 0; i < type->count; i++)
        measure_type(&measure, type->members[i]);
    measure_attr(&measure, type->encoding);
    measure_attr(&measure, type->memory_space);
    if (type->kind == TYPE_OPAQUE && type->parameters)
        measure_mentions(&measure, type->parameters->items, type->parameters->count);
    else
        for (uint32_t i = 0; type->parameters && i < type->parameters->count; i++)
            measure_attr(&measure, type->parameters->items[i]);
    if (type->body)
        measure_text(&measure, type->body->length);
    if (type->rank == UNRANKED)
        measure.contents |= CONTAINS_DYNAMIC;
    if (type->kind == TYPE_UNKNOWN)
        measure.contents |= type->is_any ? CONTAINS_DYNAMIC : CONTAINS_UNKNOWN;
    if (type->definition && type->definition->is_mutable)
        measure.contents |= CONTAINS_MUTABLE;
    if (type_has_alias(type))
        measure.contents |= CONTAINS_ALIASED;
    type->contents = measure.contents;
    type->depth = measure.depth;
    type->weight = measure.weight;
}

const inf_type *type_get(inf_context *ctx, const inf_type *description)
{
    uint64_t hash = hash_type(description);
    const inf_type *known = table_find(&ctx->types, hash, type_matches, description);
    if (known || !has_required_parts(description))
        return known;

    inf_type *type = arena_copy(&ctx->arena, description, 1, sizeof *type);
    if (!type)
        return NULL;
    type->sizes = arena_copy(&ctx->arena, type->sizes, size_count(type), sizeof *type->sizes);
    type->members = arena_copy(&ctx->arena, type->members, type->count, sizeof *type->members);
    if (!type->sizes || !type->members)
        return NULL;
    type->interfaces = interfaces_of(description);
    type->width = width_of(description);
    type->spelling = (struct span){0};
    derive_measures(type);
    return table_insert(&ctx->heap, &ctx->types, hash, type) ? type : NULL;
}

const inf_type *type_unknown(inf_context *ctx)
{
    static const inf_type description = {.kind = TYPE_UNKNOWN};
    return type_get(ctx, &description);
}

const inf_type *type_any(inf_context *ctx)
{
    static const inf_type description = {.kind = TYPE_UNKNOWN, .is_any = true};
    return type_get(ctx, &description);
}

const inf_type *type_index(inf_context *ctx)
{
    static const inf_type description = {.kind = TYPE_INDEX};
    if (!ctx->index_type)
        ctx->index_type = type_get(ctx, &description);
    return ctx->index_type;
}

const inf_type *type_none(inf_context *ctx)
{
    static const inf_type description = {.kind = TYPE_NONE};
    return type_get(ctx, &description);
}

const inf_type *type_integer(inf_context *ctx, uint32_t width, enum signedness signedness)
{
    bool is_common = signedness == SIGNLESS && width < COUNT_OF(ctx->signless_integers);
    if (is_common && ctx->signless_integers[width])
        return ctx->signless_integers[width];
    const inf_type *type = type_get(
        ctx, &(inf_type){.kind = TYPE_INTEGER, .width = width, .signedness = (uint8_t)signedness});
    if (is_common)
        ctx->signless_integers[width] = type;
    return type;
}

const inf_type *type_float(inf_context *ctx, enum float_format format)
{
    return type_get(ctx, &(inf_type){.kind = TYPE_FLOAT, .format = (uint8_t)format});
}

const inf_type *type_complex(inf_context *ctx, const inf_type *element)
{
    return type_get(ctx, &(inf_type){.kind = TYPE_COMPLEX, .element = element});
}

const inf_type *type_tensor(inf_context *ctx, int32_t rank, const inf_size *sizes,
                            const inf_type *element)
{
    return type_get(
        ctx, &(inf_type){.kind = TYPE_TENSOR, .rank = rank, .sizes = sizes, .element = element});
}

const inf_type *type_tuple(inf_context *ctx, const inf_type *const *members, uint32_t count)
{
    return type_get(ctx, &(inf_type){.kind = TYPE_TUPLE, .members = members, .count = count});
}

const inf_type *type_function(inf_context *ctx, const inf_type *const *inputs, uint32_t input_count,
                              const inf_type *const *results, uint32_t result_count)
{
    const inf_type *few[INLINE_MEMBERS], **members = few;
    uint32_t count = input_count + result_count;
    if (count > INLINE_MEMBERS &&
        !(members = heap_resize(&ctx->heap, NULL, count, sizeof *members)))
        return NULL;
    for (uint32_t i = 0; i < count; i++)
        members[i] = i < input_count ? inputs[i] : results[i - input_count];
    inf_type description = {
        .kind = TYPE_FUNCTION, .members = members, .count = count, .input_count = input_count};
    const inf_type *type = type_get(ctx, &description);
    if (members != few)
        heap_free(&ctx->heap, members);
    return type;
}

const inf_type *type_with_shape(inf_context *ctx, const inf_type *type, int32_t rank,
                                const inf_size *sizes)
{
    if (!type)
        return NULL;
    inf_type description = *type;
    description.rank = rank;
    description.sizes = sizes;
    if (rank == UNRANKED)
        description.encoding = NULL;
    if (rank < 64)
        description.scalable &= rank > 0 ? (UINT64_C(1) << rank) - 1 : 0;
    return type_get(ctx, &description);
}

const inf_type *type_with_element(inf_context *ctx, const inf_type *type, const inf_type *element)
{
    if (!type || type->element == element)
        return type;
    inf_type description = *type;
    description.element = element;
    return type_get(ctx, &description);
}

const inf_type *type_with_encoding(inf_context *ctx, const inf_type *type, const inf_attr *encoding)
{
    if (!type || type->encoding == encoding)
        return type;
    inf_type description = *type;
    description.encoding = encoding;
    return type_get(ctx, &description);
}

bool type_element_count(const inf_type *type, int64_t *count)
{
    if (!type_is_ranked(type))
        return false;
    bool empty = false, overflowed = false;
    int64_t product = 1;
    for (int32_t i = 0; i < type->rank; i++) {
        if (!size_is_constant(type->sizes[i]))
            return false;
        empty |= type->sizes[i] == 0;
        overflowed |= __builtin_mul_overflow(product, type->sizes[i], &product);
    }
    *count = product;
    return empty || !overflowed;
}

uint32_t type_weight_limit(const inf_type *type)
{
    bool is_tree = type->kind == TYPE_TUPLE;
    for (uint32_t i = 0; !is_tree && i < type->count; i++)
        is_tree = type->members[i]->kind == TYPE_FUNCTION;
    return is_tree ? LIMIT_TUPLE_EXPANSION : LIMIT_EXPANSION;
}
