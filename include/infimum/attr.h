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

/* `value` wrapped to the width of `type`, which must be integer-like. A NULL `type` is passed on as
 * a failure. */
INF_API const inf_attr *inf_attr_integer(inf_context *ctx, const inf_type *type, int64_t value);
INF_API const inf_attr *inf_attr_string(inf_context *ctx, const char *bytes, size_t length);

/* A type as an attribute. A NULL `type` is passed on as a failure. */
INF_API const inf_attr *inf_attr_type(inf_context *ctx, const inf_type *type);

/* False unless the attribute is an integer of at most 64 bits. Those of i1 and of unsigned types
 * are extended with zeros. */
INF_API bool inf_attr_as_integer(const inf_attr *attr, int64_t *value);

/* NULL unless the attribute is a string. It may hold NULs; `length` may be NULL. */
INF_API const char *inf_attr_as_string(const inf_attr *attr, size_t *length);

/* NULL unless the attribute is a type. */
INF_API const inf_type *inf_attr_as_type(const inf_attr *attr);

/* The items of `[a, b]`. Any other attribute has none. */
INF_API size_t inf_attr_item_count(const inf_attr *attr);
INF_API const inf_attr *inf_attr_item(const inf_attr *attr, size_t index);

#ifdef __cplusplus
}
#endif
#endif
