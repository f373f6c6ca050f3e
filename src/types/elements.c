/* elements.c - making and reading dense attributes. */
#include "types/elements.h"

#include "base/hex.h"

enum { WIDEST_HEX_ELEMENT = 128 }; /* in bytes, of those that are read from borrowed digits */

struct element_layout element_layout(const inf_type *type)
{
    bool is_complex = type->element->kind == TYPE_COMPLEX;
    const inf_type *scalar = is_complex ? type->element->element : type->element;
    if (!type_is_scalar(scalar))
        return (struct element_layout){.scalars = 1};
    size_t scalars = is_complex ? 2 : 1;
    return (struct element_layout){scalar, scalars, scalars * scalar_size(scalar),
                                   !is_complex && scalar_is_bit(scalar)};
}

uint64_t dense_count(const inf_type *type)
{
    int64_t count;
    return type_element_count(type, &count) ? (uint64_t)count : UINT64_MAX;
}

const inf_attr *attr_dense_bytes(inf_context *ctx, const inf_type *type, const unsigned char *bytes,
                                 size_t length)
{
    size_t size = element_layout(type).size;
    if (length > size && memcmp(bytes, bytes + size, length - size) == 0)
        length = size;
    return attr_get(ctx, &(inf_attr){.kind = ATTR_DENSE,
                                     .variant = DENSE_BYTES,
                                     .type = type,
                                     .data = {(const char *)bytes, length}});
}

const inf_attr *attr_dense_strings(inf_context *ctx, const inf_type *type,
                                   const inf_attr *const *strings, uint32_t count)
{
    if (count > 1 && memcmp(strings, strings + 1, (count - 1) * sizeof *strings) == 0)
        count = 1;
    return attr_get(ctx, &(inf_attr){.kind = ATTR_DENSE,
                                     .variant = DENSE_STRINGS,
                                     .type = type,
                                     .items = strings,
                                     .count = count});
}

static bool is_packed_splat(size_t length, unsigned char first_byte)
{
    return length == 1 && (first_byte == 0 || first_byte == 0xFF);
}

bool dense_raw_fits(const inf_type *type, size_t length, unsigned char first_byte)
{
    struct element_layout layout = element_layout(type);
    uint64_t count = dense_count(type), whole;
    if (layout.packed)
        return is_packed_splat(length, first_byte) || length == count / 8 + (count % 8 != 0);
    return length == layout.size ||
           (!__builtin_mul_overflow(count, layout.size, &whole) && length == whole);
}

const inf_attr *attr_dense_raw(inf_context *ctx, const inf_type *type, const unsigned char *raw,
                               size_t length)
{
    if (!length || !element_layout(type).packed)
        return attr_dense_bytes(ctx, type, raw, length);
    size_t count = dense_count(type);
    if (count == 1 || is_packed_splat(length, raw[0]))
        return attr_dense_bytes(ctx, type, &(unsigned char){raw[0] != 0}, 1);
    unsigned char *bytes = heap_resize(&ctx->heap, NULL, count, 1);
    if (!bytes)
        return NULL;
    for (size_t i = 0; i < count; i++)
        bytes[i] = raw[i / 8] >> i % 8 & 1;
    const inf_attr *dense = attr_dense_bytes(ctx, type, bytes, count);
    heap_free(&ctx->heap, bytes);
    return dense;
}

const inf_attr *attr_dense_integers(inf_context *ctx, const inf_type *type, const int64_t *values,
                                    size_t count)
{
    if (!type)
        return NULL;
    size_t size = scalar_size(type->element);
    unsigned char *bytes = heap_resize(&ctx->heap, NULL, count, size);
    if (!bytes)
        return NULL;
    for (size_t i = 0; i < count; i++)
        scalar_store(type->element, bytes + i * size, (uint128)values[i], values[i] < 0);
    const inf_attr *dense = attr_dense_bytes(ctx, type, bytes, count * size);
    heap_free(&ctx->heap, bytes);
    return dense;
}

bool dense_is_splat(const inf_attr *dense)
{
    if (dense->variant == DENSE_STRINGS)
        return dense->count == 1;
    return dense->variant == DENSE_BYTES && dense->data.length &&
           dense->data.length == element_layout(dense->type).size;
}

/* The bytes of an element that exists, which may be put in `room`; NULL if they cannot be had. */
static const unsigned char *element_bytes(const inf_attr *dense, struct element_layout layout,
                                          size_t index, unsigned char room[WIDEST_HEX_ELEMENT])
{
    if (dense->variant == DENSE_BYTES) {
        size_t offset = dense->data.length == layout.size ? 0 : index * layout.size;
        return (const unsigned char *)dense->data.start + offset;
    }
    size_t offset = layout.packed ? index / 8 : index * layout.size;
    const unsigned char *raw = room;
    if (dense->variant == DENSE_RAW)
        raw = (const unsigned char *)dense->data.start + offset;
    else if (dense->variant == DENSE_HEX && layout.size <= WIDEST_HEX_ELEMENT)
        hex_decode(room, dense->data.start + 2 * offset, layout.size);
    else
        return NULL;
    if (!layout.packed)
        return raw;
    room[0] = raw[0] >> index % 8 & 1;
    return room;
}

bool dense_read_integers(const inf_attr *dense, int64_t *values, size_t count)
{
    if (dense->kind != ATTR_DENSE || !(dense->type->element->interfaces & TYPE_INTEGER_LIKE) ||
        count > dense_count(dense->type))
        return false;
    struct element_layout layout = element_layout(dense->type);
    unsigned char room[WIDEST_HEX_ELEMENT];
    for (size_t i = 0; i < count; i++) {
        const unsigned char *bytes = element_bytes(dense, layout, i, room);
        if (!bytes || !scalar_to_integer(layout.scalar, bytes, &values[i]))
            return false;
    }
    return true;
}

const inf_attr *dense_element(inf_context *ctx, const inf_attr *dense, size_t index)
{
    if (dense->kind != ATTR_DENSE || index >= dense_count(dense->type))
        return NULL;
    if (dense->variant == DENSE_STRINGS)
        return dense->items[dense->count == 1 ? 0 : index];
    struct element_layout layout = element_layout(dense->type);
    unsigned char room[WIDEST_HEX_ELEMENT];
    const unsigned char *bytes = element_bytes(dense, layout, index, room);
    return bytes && layout.scalars == 1 ? attr_scalar(ctx, layout.scalar, bytes) : NULL;
}

const inf_attr *attr_float(inf_context *ctx, const inf_type *type, double value)
{
    if (!type)
        return NULL;
    unsigned char bytes[sizeof(uint128)];
    scalar_store(type, bytes, float_from_double(type->format, value), false);
    return attr_scalar(ctx, type, bytes);
}

double attr_float_value(const inf_attr *attr)
{
    unsigned char room[8];
    return float_to_double(attr->type->format,
                           scalar_load(attr->type, attr_scalar_bytes(attr, room)));
}
