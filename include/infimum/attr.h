/* attr.h - attributes: the constants that ops and types carry.
 *
 * Attributes are uniqued, so compare them with ==. They and their text live as long as their
 * context.
 */
#ifndef INFIMUM_ATTR_H
#define INFIMUM_ATTR_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

INF_API const inf_attr *inf_attr_parse(inf_context *ctx, const char *text);
INF_API const char *inf_attr_text(inf_context *ctx, const inf_attr *attr);

typedef enum inf_attr_kind {
    INF_ATTR_UNIT,
    INF_ATTR_INTEGER, /* `true` and `false` too */
    INF_ATTR_FLOAT,
    INF_ATTR_STRING,
    INF_ATTR_TYPE,
    INF_ATTR_ARRAY,
    INF_ATTR_DICTIONARY,
    INF_ATTR_SYMBOL,
    INF_ATTR_DENSE_ARRAY, /* `array<i64: 1, 2>` */
    INF_ATTR_DENSE,
    INF_ATTR_SPARSE,
    INF_ATTR_RESOURCE, /* see inf_module_resource */
    INF_ATTR_STRIDED,
    INF_ATTR_AFFINE_MAP,
    INF_ATTR_INTEGER_SET,
    INF_ATTR_DISTINCT,
    INF_ATTR_LOCATION,
    INF_ATTR_DIALECT,
    INF_ATTR_OPAQUE /* has only its text, as one of a dialect that is not loaded */
} inf_attr_kind;

INF_API inf_attr_kind inf_attr_kind_of(const inf_attr *attr);

/* The type that follows its `:`, or that of a dense array's elements; or NULL. */
INF_API const inf_type *inf_attr_value_type(const inf_attr *attr);

/* `value` wrapped to the width of `type`, which must be integer-like. A NULL `type` is passed on as
 * a failure. */
INF_API const inf_attr *inf_attr_integer(inf_context *ctx, const inf_type *type, int64_t value);
INF_API const inf_attr *inf_attr_string(inf_context *ctx, const char *bytes, size_t length);

/* A type as an attribute. A NULL `type` is passed on as a failure. */
INF_API const inf_attr *inf_attr_type(inf_context *ctx, const inf_type *type);

/* False unless the attribute is an integer of at most 64 bits. Those of i1 and of unsigned types
 * are extended with zeros. */
INF_API bool inf_attr_as_integer(const inf_attr *attr, int64_t *value);

/* False unless the attribute is a float. A wider one is rounded. */
INF_API bool inf_attr_as_float(const inf_attr *attr, double *value);

/* A name of `@outer::@inner`, without its `@`; the outermost has depth zero. NULL past the last,
 * and for any other attribute. */
INF_API const char *inf_attr_as_symbol(const inf_attr *attr, size_t depth);

/* NULL unless the attribute is a string. It may hold NULs; `length` may be NULL. */
INF_API const char *inf_attr_as_string(const inf_attr *attr, size_t *length);

/* NULL unless the attribute is a type. */
INF_API const inf_type *inf_attr_as_type(const inf_attr *attr);

/* The items of `[a, b]`. Any other attribute has none. */
INF_API size_t inf_attr_item_count(const inf_attr *attr);
INF_API const inf_attr *inf_attr_item(const inf_attr *attr, size_t index);

/* The entries of `{a = 1, b}`, in the order of their names. Any other attribute has none. */
INF_API size_t inf_attr_entry_count(const inf_attr *attr);
INF_API const char *inf_attr_entry_name(const inf_attr *attr, size_t index);
INF_API const inf_attr *inf_attr_entry(const inf_attr *attr, size_t index);
INF_API const inf_attr *inf_attr_find(const inf_attr *attr, const char *name);

/* For INF_ATTR_DIALECT, a name such as "stablehlo.dot", and a dictionary of the parameters that are
 * present. NULL for any other kind. */
INF_API const char *inf_attr_name(inf_context *ctx, const inf_attr *attr);
INF_API const inf_attr *inf_attr_parameters(inf_context *ctx, const inf_attr *attr);

/* The elements of `dense<...>` or `array<...>`, in row-major order. Any other attribute has none.
 * A splat stores one element for all. */
INF_API size_t inf_attr_element_count(const inf_attr *attr);
INF_API bool inf_attr_is_splat(const inf_attr *attr);

/* Read the first `count` numbers, as inf_attr_as_integer and inf_attr_as_float would. A complex
 * element is two numbers. It is an error if there are fewer, they are of the other kind, or an
 * integer does not fit in int64_t. */
INF_API bool inf_attr_read_integers(inf_context *ctx, const inf_attr *attr, int64_t *values,
                                    size_t count);
INF_API bool inf_attr_read_floats(inf_context *ctx, const inf_attr *attr, double *values,
                                  size_t count);

/* NULL unless the elements are strings. */
INF_API const inf_attr *inf_attr_string_element(const inf_attr *attr, size_t index);

#ifdef __cplusplus
}
#endif
#endif
