/* attr.c - uniquing attributes, and the simple kinds of them. */
#include "types/measure.h"
#include "types/scalar.h"

#include <stdlib.h>

/* Room for an array that is only needed until it has been uniqued. */
struct byte_buffer {
    void *start;
    uint64_t few[32];
};

static void *buffer_open(inf_context *ctx, struct byte_buffer *buffer, size_t count,
                         size_t item_size)
{
    bool fits = count <= sizeof buffer->few / item_size;
    return buffer->start = fits ? buffer->few : heap_resize(&ctx->heap, NULL, count, item_size);
}

/* Uniques `description`, which points into the buffer, and frees the buffer. */
static const inf_attr *buffer_close(inf_context *ctx, struct byte_buffer *buffer,
                                    const inf_attr *description)
{
    const inf_attr *attr = attr_get(ctx, description);
    if (buffer->start != buffer->few)
        heap_free(&ctx->heap, buffer->start);
    return attr;
}

static uint64_t hash_attr(const inf_attr *attr)
{
    uint64_t hash =
        attr->kind | (uint64_t)attr->variant << 8 | (uint64_t)(uintptr_t)attr->type << 16;
    hash = hash_step(hash, (uint64_t)attr->integer);
    hash = hash_step(hash, (uintptr_t)attr->name ^ (uintptr_t)attr->definition);
    for (uint32_t i = 0; i < attr->count; i++)
        hash = hash_step(hash, (uintptr_t)attr->items[i]);
    if (!attr->data.length)
        return hash_word(hash, 0);
    if (attr->borrowed)
        return hash_word(hash_pointer(hash, attr->data.start), attr->data.length);
    return hash_word(hash, hash_bytes(attr->data.start, attr->data.length));
}

static bool attr_matches(const void *item, const void *key)
{
    const inf_attr *a = item, *b = key;
    if (a->kind != b->kind || a->variant != b->variant || a->borrowed != b->borrowed ||
        a->count != b->count || a->type != b->type || a->integer != b->integer ||
        a->name != b->name || a->definition != b->definition || a->data.length != b->data.length)
        return false;
    for (uint32_t i = 0; i < a->count; i++)
        if (a->items[i] != b->items[i])
            return false;
    return a->borrowed ? a->data.start == b->data.start : span_equals(a->data, b->data);
}

static bool has_items_from(const inf_attr *description, uint32_t first)
{
    for (uint32_t i = first; i < description->count; i++)
        if (!description->items[i])
            return false;
    return true;
}

static bool has_required_parts(const inf_attr *description)
{
    switch (description->kind) {
    case ATTR_ARRAY:
    case ATTR_DIALECT:
        return true;
    case ATTR_INTEGER:
    case ATTR_FLOAT:
    case ATTR_TYPE:
    case ATTR_DENSE_ARRAY:
    case ATTR_DENSE:
    case ATTR_SPARSE:
        return description->type && has_items_from(description, 0);
    case ATTR_STRING:
    case ATTR_SYMBOL:
    case ATTR_OPAQUE:
        return description->name && has_items_from(description, 0);
    case ATTR_RESOURCE:
        return description->type && description->name;
    case ATTR_LOCATION:
        if (description->variant == LOCATION_FILE || description->variant == LOCATION_NAME)
            return description->name && has_items_from(description, 0);
        return has_items_from(description, description->variant == LOCATION_FUSED);
    default:
        return has_items_from(description, 0);
    }
}

static uint8_t own_contents(const inf_attr *attr)
{
    switch (attr->kind) {
    case ATTR_AFFINE_MAP:
    case ATTR_INTEGER_SET:
    case ATTR_LOCATION:
        return CONTAINS_ALIASED;
    case ATTR_DISTINCT:
        return attr->count ? CONTAINS_ALIASED : CONTAINS_RESOURCE;
    case ATTR_DIALECT:
        return attr->definition->alias ? CONTAINS_ALIASED : 0;
    case ATTR_SYMBOL:
        return CONTAINS_SYMBOL;
    case ATTR_RESOURCE:
        return CONTAINS_RESOURCE;
    default:
        return 0;
    }
}

static void derive_measures(inf_attr *attr)
{
    struct measure measure = {.contents = own_contents(attr), .depth = 1, .weight = 1};
    measure_type(&measure, attr->type);
    if (attr->kind == ATTR_OPAQUE)
        measure_mentions(&measure, attr->items, attr->count);
    else
        for (uint32_t i = 0; i < attr->count; i++)
            measure_attr(&measure, attr->items[i]);
    measure_text(&measure, attr->data.length + (attr->name ? attr->name->length : 0));
    if (attr->kind == ATTR_STRIDED)
        measure_sizes(&measure, strided_sizes(attr), attr->data.length / sizeof(inf_size));
    attr->contents = measure.contents;
    attr->depth = measure.depth;
    attr->weight = measure.weight;
}

const inf_attr *attr_get(inf_context *ctx, const inf_attr *description)
{
    uint64_t hash = hash_attr(description);
    const inf_attr *known = table_find(&ctx->attrs, hash, attr_matches, description);
    if (known || !has_required_parts(description))
        return known;

    inf_attr *attr = arena_copy(&ctx->arena, description, 1, sizeof *attr);
    if (!attr)
        return NULL;
    attr->items = arena_copy(&ctx->arena, attr->items, attr->count, sizeof *attr->items);
    if (!attr->borrowed)
        attr->data.start = arena_copy(&ctx->arena, attr->data.start, attr->data.length, 1);
    if (!attr->items || !attr->data.start)
        return NULL;
    attr->spelling = (struct span){0};
    derive_measures(attr);
    return table_insert(&ctx->heap, &ctx->attrs, hash, attr) ? attr : NULL;
}

const inf_attr *attr_unit(inf_context *ctx)
{
    static const inf_attr description = {.kind = ATTR_UNIT};
    return attr_get(ctx, &description);
}

const inf_attr *attr_bool(inf_context *ctx, bool value)
{
    return attr_integer(ctx, type_integer(ctx, 1, SIGNLESS), value);
}

static bool is_zero_extended(const inf_type *type)
{
    return type->signedness == UNSIGNED || (type->width == 1 && type->signedness == SIGNLESS);
}

static int64_t wrap_integer(const inf_type *type, uint64_t bits)
{
    if (type->width >= 64)
        return (int64_t)bits;
    uint64_t mask = (UINT64_C(1) << type->width) - 1, sign = mask - (mask >> 1);
    bits &= mask;
    return (int64_t)(is_zero_extended(type) ? bits : (bits ^ sign) - sign);
}

static void store_32_bits(unsigned char *bytes, uint64_t bits)
{
    bytes[0] = (unsigned char)bits;
    bytes[1] = (unsigned char)(bits >> 8);
    bytes[2] = (unsigned char)(bits >> 16);
    bytes[3] = (unsigned char)(bits >> 24);
}

static uint32_t load_32_bits(const unsigned char *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* Writes `value` in the whole bytes of `type`, with the bits past its width clear. */
static void store_integer(unsigned char *bytes, const inf_type *type, int64_t value)
{
    if (type->width == 32) {
        store_32_bits(bytes, (uint64_t)value);
        return;
    }
    if (type->width == 64) {
        store_32_bits(bytes, (uint64_t)value);
        store_32_bits(bytes + 4, (uint64_t)value >> 32);
        return;
    }
    size_t length = scalar_size(type);
    for (size_t i = 0; i < length; i++)
        bytes[i] = (unsigned char)(i < 8 ? (uint64_t)value >> 8 * i : value < 0 ? 0xFF : 0);
    if (length)
        bytes[length - 1] &= scalar_top_mask(type);
}

/* Uniques `description` with `values`, each of its type, as the data. */
static const inf_attr *with_integers(inf_context *ctx, inf_attr description, const int64_t *values,
                                     size_t count)
{
    struct byte_buffer buffer;
    size_t width = scalar_size(description.type);
    unsigned char *bytes = buffer_open(ctx, &buffer, count * width, 1);
    if (!bytes)
        return NULL;
    for (size_t i = 0; i < count; i++)
        store_integer(bytes + i * width, description.type, values[i]);
    description.data = (struct span){(const char *)bytes, count * width};
    return buffer_close(ctx, &buffer, &description);
}

const inf_attr *attr_integer(inf_context *ctx, const inf_type *type, int64_t value)
{
    if (!type)
        return NULL;
    inf_attr description = {
        .kind = ATTR_INTEGER, .type = type, .integer = wrap_integer(type, (uint64_t)value)};
    return type->width > 64 ? with_integers(ctx, description, &value, 1)
                            : attr_get(ctx, &description);
}

const inf_attr *attr_string(inf_context *ctx, struct span text)
{
    return attr_get(ctx, &(inf_attr){.kind = ATTR_STRING, .name = name_get(ctx, text)});
}

const inf_attr *attr_type(inf_context *ctx, const inf_type *type)
{
    return attr_get(ctx, &(inf_attr){.kind = ATTR_TYPE, .type = type});
}

const inf_attr *attr_symbol(inf_context *ctx, const struct name *name)
{
    return attr_get(ctx, &(inf_attr){.kind = ATTR_SYMBOL, .name = name});
}

const inf_attr *attr_array(inf_context *ctx, const inf_attr *const *items, uint32_t count)
{
    return attr_get(ctx, &(inf_attr){.kind = ATTR_ARRAY, .items = items, .count = count});
}

const inf_attr *attr_dense_array(inf_context *ctx, const inf_type *element, const int64_t *values,
                                 uint32_t count)
{
    inf_attr description = {.kind = ATTR_DENSE_ARRAY, .type = element, .integer = count};
    return element ? with_integers(ctx, description, values, count) : NULL;
}

int64_t dense_array_at(const inf_attr *array, uint32_t index)
{
    size_t width = scalar_size(array->type);
    const unsigned char *bytes = (const unsigned char *)array->data.start + index * width;
    if (array->type->width == 64)
        return (int64_t)(load_32_bits(bytes) | (uint64_t)load_32_bits(bytes + 4) << 32);
    if (array->type->width == 32 && array->type->signedness != UNSIGNED)
        return (int32_t)load_32_bits(bytes);
    uint64_t bits = 0;
    for (size_t i = width < 8 ? width : 8; i-- > 0;)
        bits = bits << 8 | bytes[i];
    return wrap_integer(array->type, bits);
}

const inf_attr *attr_strided(inf_context *ctx, const inf_size *strides, uint32_t rank,
                             inf_size offset)
{
    struct byte_buffer buffer;
    size_t count = (size_t)rank + 1;
    inf_size *sizes = buffer_open(ctx, &buffer, count, sizeof *sizes);
    if (!sizes)
        return NULL;
    for (size_t i = 0; i < count; i++)
        sizes[i] = i < rank ? strides[i] : offset;
    struct span data = {(const char *)sizes, count * sizeof *sizes};
    return buffer_close(ctx, &buffer,
                        &(inf_attr){.kind = ATTR_STRIDED, .integer = rank, .data = data});
}

static int compare_spans(struct span a, struct span b)
{
    size_t shared = a.length < b.length ? a.length : b.length;
    int order = shared ? memcmp(a.start, b.start, shared) : 0;
    return order ? order : (a.length > b.length) - (a.length < b.length);
}

static int compare_entries(const void *a, const void *b)
{
    const struct named_attr *left = a, *right = b;
    return compare_spans(name_span(left->name), name_span(right->name));
}

const inf_attr *attr_dictionary(inf_context *ctx, struct named_attr *entries, uint32_t count)
{
    bool sorted = true;
    for (uint32_t i = 0; i < count; i++) {
        if (!entries[i].name)
            return NULL;
        sorted = sorted && (i == 0 || compare_entries(&entries[i - 1], &entries[i]) < 0);
    }
    if (!sorted)
        qsort(entries, count, sizeof *entries, compare_entries);

    struct byte_buffer buffer;
    const inf_attr **items = buffer_open(ctx, &buffer, count, 2 * sizeof *items);
    if (!items)
        return NULL;
    for (size_t i = 0; i < count; i++) {
        items[2 * i] = attr_get(ctx, &(inf_attr){.kind = ATTR_STRING, .name = entries[i].name});
        items[2 * i + 1] = entries[i].value;
    }
    return buffer_close(ctx, &buffer,
                        &(inf_attr){.kind = ATTR_DICTIONARY, .items = items, .count = 2 * count});
}

const inf_attr *dictionary_find(const inf_attr *dictionary, struct span name)
{
    for (uint32_t low = 0, high = dictionary_count(dictionary); low < high;) {
        uint32_t middle = low + (high - low) / 2;
        struct named_attr entry = dictionary_entry(dictionary, middle);
        int order = compare_spans(name_span(entry.name), name);
        if (order == 0)
            return entry.value;
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

const inf_attr *dictionary_with(inf_context *ctx, const inf_attr *dictionary,
                                const struct name *name, const inf_attr *value)
{
    uint32_t old_count = dictionary_count(dictionary), count = 0;
    struct named_attr *entries =
        name ? heap_resize(&ctx->heap, NULL, (size_t)old_count + 1, sizeof *entries) : NULL;
    if (!entries)
        return NULL;
    for (uint32_t i = 0; i < old_count; i++)
        if (dictionary_entry(dictionary, i).name != name)
            entries[count++] = dictionary_entry(dictionary, i);
    if (value)
        entries[count++] = (struct named_attr){name, value};
    dictionary = attr_dictionary(ctx, entries, count);
    heap_free(&ctx->heap, entries);
    return dictionary;
}

const inf_attr *dictionary_merge(inf_context *ctx, const inf_attr *preferred, const inf_attr *other)
{
    uint32_t count = dictionary_count(preferred);
    struct named_attr *entries =
        heap_resize(&ctx->heap, NULL, (size_t)count + dictionary_count(other), sizeof *entries);
    if (!entries)
        return NULL;
    for (uint32_t i = 0; i < count; i++)
        entries[i] = dictionary_entry(preferred, i);
    for (uint32_t i = 0; i < dictionary_count(other); i++) {
        entries[count] = dictionary_entry(other, i);
        count += !dictionary_find(preferred, name_span(entries[count].name));
    }
    const inf_attr *merged = attr_dictionary(ctx, entries, count);
    heap_free(&ctx->heap, entries);
    return merged;
}

static bool visit_items(const inf_attr *holder, part_visitor *visit, void *user)
{
    for (uint32_t i = 0; holder && holder->items && i < holder->count; i++)
        if (holder->items[i] && !visit(user, NULL, holder->items[i]))
            return false;
    return true;
}

bool visit_parts(const inf_type *type, const inf_attr *attr, part_visitor *visit, void *user)
{
    if (!type)
        return visit_items(attr, visit, user) && (!attr->type || visit(user, attr->type, NULL));
    for (uint32_t i = 0; i < type->count; i++)
        if (!visit(user, type->members[i], NULL))
            return false;
    return (!type->element || visit(user, type->element, NULL)) &&
           (!type->encoding || visit(user, NULL, type->encoding)) &&
           (!type->memory_space || visit(user, NULL, type->memory_space)) &&
           visit_items(type->parameters, visit, user);
}

const inf_attr *type_parameter(inf_context *ctx, const inf_type *type, uint32_t index)
{
    if (type_is_shaped(type) && (int)index == type->definition->element_parameter)
        return attr_type(ctx, type->element);
    if (type_is_shaped(type) && (int)index == type->definition->shape_parameter) {
        if (type->rank == UNRANKED)
            return attr_unit(ctx);
        return attr_dense_array(ctx, type_integer(ctx, 64, SIGNLESS), type->sizes,
                                (uint32_t)type->rank);
    }
    const inf_attr *parameters = type->parameters;
    return parameters && index < parameters->count ? parameters->items[index] : NULL;
}
