/* elements.h - the contents of `dense<...>` attributes, and numbers as attributes.
 *
 * A small literal is decoded when it is read, so equal contents give the same attribute. A large
 * one is validated and stays a span of its source: weights never reach the heap.
 */
#ifndef TYPES_ELEMENTS_H
#define TYPES_ELEMENTS_H

#include "types/scalar.h"

/* The `variant` of an ATTR_DENSE. */
enum dense_storage {
    DENSE_BYTES,   /* data: each element in whole bytes, little-endian; one element for a splat */
    DENSE_STRINGS, /* items; one for a splat */
    DENSE_RAW,     /* data, borrowed: the raw form; never a splat */
    DENSE_HEX,     /* data, borrowed: the digits of the raw form; never a splat */
    DENSE_TEXT,    /* data, borrowed: nested lists of literals; never a splat */
};

/* More numbers than this, unless they are a splat, are printed in hexadecimal. */
enum { DENSE_MOST_LISTED = 100 };

/* How the elements of a shaped type are stored. */
struct element_layout {
    const inf_type *scalar; /* NULL if they are strings */
    size_t scalars;         /* in one element: two for a complex number */
    size_t size;            /* of one element, in bytes */
    bool packed;            /* the raw form has eight elements in a byte, the first lowest */
};

struct element_layout element_layout(const inf_type *type);

/* The elements of a static shaped type, or UINT64_MAX if they are more than can be counted. */
uint64_t dense_count(const inf_type *type);

/* The constructors take a static shaped type, and all of its elements in row-major order or one
 * for a splat. They keep only one of elements that are all equal. */
const inf_attr *attr_dense_bytes(inf_context *ctx, const inf_type *type, const unsigned char *bytes,
                                 size_t length);
const inf_attr *attr_dense_strings(inf_context *ctx, const inf_type *type,
                                   const inf_attr *const *strings, uint32_t count);

/* The raw form is that of MLIR's hexadecimal strings and bytecode: as DENSE_BYTES, unless packed.
 * It must fit its type, which the first byte, if there is one, helps to decide. */
bool dense_raw_fits(const inf_type *type, size_t length, unsigned char first_byte);
const inf_attr *attr_dense_raw(inf_context *ctx, const inf_type *type, const unsigned char *raw,
                               size_t length);

/* For integer-like elements; each value wraps to their width. */
const inf_attr *attr_dense_integers(inf_context *ctx, const inf_type *type, const int64_t *values,
                                    size_t count);

bool dense_is_splat(const inf_attr *dense);

/* As `dense<4> : tensor<0xi32>` does. Syntax that lists the elements would lose that value. */
static inline bool dense_hides_value(const inf_attr *dense)
{
    return dense->kind == ATTR_DENSE && !dense_count(dense->type) && dense_is_splat(dense);
}

/* Reads the first `count` elements, extended as an integer attribute's value is. False unless they
 * exist, are integer-like, fit and are not DENSE_TEXT. */
bool dense_read_integers(const inf_attr *dense, int64_t *values, size_t count);

/* One element as an integer, float or string attribute; NULL where it cannot be had. */
const inf_attr *dense_element(inf_context *ctx, const inf_attr *dense, size_t index);

/* The nearest value of the float-like `type`, and back. */
const inf_attr *attr_float(inf_context *ctx, const inf_type *type, double value);
double attr_float_value(const inf_attr *attr);

#endif
