/* interface.h - the interfaces of types and attributes, and their methods.
 *
 * An interface is named as in a definition file: "Shaped", or "toy.Sized". Arguments and results
 * are attributes, which the context owns. An integer is an i64 (INF_DYNAMIC if it is not known), a
 * condition 0 or 1, a list an array, a type a type attribute, and `none` a unit attribute.
 */
#ifndef INFIMUM_INTERFACE_H
#define INFIMUM_INTERFACE_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* It is an error if there is no such interface. A type or attribute of a dialect that is not loaded
 * implements none. */
INF_API bool inf_type_implements(inf_context *ctx, const inf_type *type, const char *interface);
INF_API bool inf_attr_implements(inf_context *ctx, const inf_attr *attr, const char *interface);

/* Calls a method of any interface that the receiver implements. A NULL receiver or argument is
 * passed on as a failure. From a rule, use inf_rule_apply instead. */
INF_API const inf_attr *inf_type_call(inf_context *ctx, const inf_type *type, const char *method,
                                      const inf_attr *const *arguments, size_t count);
INF_API const inf_attr *inf_attr_call(inf_context *ctx, const inf_attr *attr, const char *method,
                                      const inf_attr *const *arguments, size_t count);

#ifdef __cplusplus
}
#endif
#endif
