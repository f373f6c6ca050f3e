/* scalar.c - one integer-like or float-like value in memory. */
#include "types/scalar.h"

#include <endian.h>

uint128 scalar_load(const inf_type *type, const unsigned char *bytes)
{
    size_t size = scalar_size(type);
    if (type->width == 64) {
        uint64_t word;
        memcpy(&word, bytes, sizeof word);
        return le64toh(word);
    }
    uint128 bits = 0;
    for (size_t i = size < sizeof bits ? size : sizeof bits; i-- > 0;)
        bits = bits << 8 | bytes[i];
    return type->width < 128 ? bits & (((uint128)1 << type->width) - 1) : bits;
}

void scalar_store(const inf_type *type, unsigned char *bytes, uint128 bits, bool fill)
{
    size_t size = scalar_size(type);
    uint128 incoming = fill ? (uint128)0xFF << 120 : 0;
    for (size_t i = 0; i < size; i++, bits = bits >> 8 | incoming)
        bytes[i] = (unsigned char)bits;
    if (size)
        bytes[size - 1] &= scalar_top_mask(type);
}

void scalar_negate(const inf_type *type, unsigned char *bytes)
{
    size_t size = scalar_size(type);
    unsigned carry = 1;
    for (size_t i = 0; i < size; i++, carry >>= 8) {
        carry += bytes[i] ^ 0xFFu;
        bytes[i] = (unsigned char)carry;
    }
    if (size)
        bytes[size - 1] &= scalar_top_mask(type);
}

bool scalar_top_bit(const inf_type *type, const unsigned char *bytes)
{
    return type->width && bytes[(type->width - 1) / 8] >> (type->width - 1) % 8 & 1;
}

bool scalar_to_integer(const inf_type *type, const unsigned char *bytes, int64_t *value)
{
    bool is_signed =
        type->signedness == SIGNED || (type->signedness == SIGNLESS && type->width > 1);
    bool negative = is_signed && scalar_top_bit(type, bytes);
    uint64_t bits = (uint64_t)scalar_load(type, bytes);
    *value = (int64_t)(negative && type->width < 64 ? bits | UINT64_MAX << type->width : bits);

    size_t size = scalar_size(type);
    for (size_t i = sizeof bits; i < size; i++)
        if ((bytes[i] ^ (negative ? 0xFF : 0)) & (i + 1 < size ? 0xFF : scalar_top_mask(type)))
            return false;
    return (*value < 0) == negative;
}

/* The attribute of a type past 64 bits, whose `bytes` may have stray bits past its width. */
static const inf_attr *with_data(inf_context *ctx, inf_attr description, const unsigned char *bytes)
{
    size_t size = scalar_size(description.type);
    unsigned char *clean = heap_resize(&ctx->heap, NULL, size, 1);
    if (!clean)
        return NULL;
    memcpy(clean, bytes, size);
    clean[size - 1] &= scalar_top_mask(description.type);
    description.data = (struct span){(const char *)clean, size};
    const inf_attr *attr = attr_get(ctx, &description);
    heap_free(&ctx->heap, clean);
    return attr;
}

const inf_attr *attr_scalar(inf_context *ctx, const inf_type *type, const unsigned char *bytes)
{
    int64_t low = (int64_t)(uint64_t)scalar_load(type, bytes);
    if (type->width <= 64 && !scalar_is_float(type))
        return attr_integer(ctx, type, low);
    inf_attr description = {
        .kind = scalar_is_float(type) ? ATTR_FLOAT : ATTR_INTEGER, .type = type, .integer = low};
    return type->width <= 64 ? attr_get(ctx, &description) : with_data(ctx, description, bytes);
}

const unsigned char *attr_scalar_bytes(const inf_attr *attr, unsigned char room[8])
{
    if (attr->type->width > 64)
        return (const unsigned char *)attr->data.start;
    scalar_store(attr->type, room, (uint64_t)attr->integer, false);
    return room;
}
