/* scalar.h - one integer-like or float-like value in memory: whole bytes, little-endian. */
#ifndef TYPES_SCALAR_H
#define TYPES_SCALAR_H

#include "types/attr.h"
#include "types/floats.h"

static inline bool type_is_scalar(const inf_type *type)
{
    return type->interfaces & (TYPE_INTEGER_LIKE | TYPE_FLOAT_LIKE);
}

static inline bool scalar_is_float(const inf_type *type)
{
    return type->interfaces & TYPE_FLOAT_LIKE;
}

/* One bit wide, whatever its signedness. */
static inline bool scalar_is_bit(const inf_type *type)
{
    return type->interfaces & TYPE_INTEGER_LIKE && type->width == 1;
}

static inline size_t scalar_size(const inf_type *type)
{
    return ((size_t)type->width + 7) / 8;
}

/* The bits of the last byte that belong to the value. */
static inline unsigned char scalar_top_mask(const inf_type *type)
{
    return (unsigned char)(0xFF >> (8 - type->width % 8) % 8);
}

/* The low 128 bits, with those past the width clear. */
uint128 scalar_load(const inf_type *type, const unsigned char *bytes);

/* Bits past the first 128 are set if `fill`, and those past the width are cleared. */
void scalar_store(const inf_type *type, unsigned char *bytes, uint128 bits, bool fill);

/* Two's complement, in place. */
void scalar_negate(const inf_type *type, unsigned char *bytes);

/* False if the width is zero. */
bool scalar_top_bit(const inf_type *type, const unsigned char *bytes);

/* Extended as an integer attribute's value is. False if that does not fit. */
bool scalar_to_integer(const inf_type *type, const unsigned char *bytes, int64_t *value);

/* The integer or float attribute. */
const inf_attr *attr_scalar(inf_context *ctx, const inf_type *type, const unsigned char *bytes);

/* The bytes of an integer or float attribute, which may be put in `room`. */
const unsigned char *attr_scalar_bytes(const inf_attr *attr, unsigned char room[8]);

#endif
