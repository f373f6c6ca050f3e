/* elements.h - the contents of `dense<...>` attributes, and numbers as attributes.
 *
 * A small literal is decoded when it is read, so equal contents give the same attribute. A large
 * one is validated and stays a span of its source: weights never reach the heap.
 */
#ifndef TYPES_ELEMENTS_H
#define TYPES_ELEMENTS_H

#include "types/attr.h"

/* The `variant` of an ATTR_DENSE. */
enum dense_storage {
    DENSE_BYTES,   /* data: each element in whole bytes, little-endian; one element for a splat */
    DENSE_STRINGS, /* items; one for a splat */
    DENSE_HEX,     /* data, borrowed: the digits of a hexadecimal string */
    DENSE_TEXT,    /* data, borrowed: nested lists of literals */
};

/* Row-major `values` for a static shaped type of integer-like elements. */
const inf_attr *attr_dense_integers(inf_context *ctx, const inf_type *type, const int64_t *values,
                                    size_t count);

bool dense_is_splat(const inf_attr *dense);

/* Reads the first `count` elements, extended as an integer attribute's value is. False unless they
 * exist, are integer-like, fit and are stored as bytes or as hexadecimal. */
bool dense_read_integers(const inf_attr *dense, int64_t *values, size_t count);

/* One element as an integer, float or string attribute; NULL where it cannot be had. */
const inf_attr *dense_element(inf_context *ctx, const inf_attr *dense, size_t index);

/* The nearest value of the float-like `type`, and back. */
const inf_attr *attr_float(inf_context *ctx, const inf_type *type, double value);
double attr_float_value(const inf_attr *attr);

#endif
