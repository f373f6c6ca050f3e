/* interface.h - finding and calling the methods of types and attributes. */
#ifndef INTERPRETER_INTERFACE_H
#define INTERPRETER_INTERFACE_H

#include "interpreter/run.h"

/* NULL if the type or attribute does not implement it. */
const struct implementation *implementation_of(inf_rule *rule, const inf_term *subject,
                                               const struct interface *interface);

/* Whether a dialect's type or attribute implements an interface of the prelude. */
bool definition_has_interface(const struct type_definition *kind, const char *interface);

/* `arguments` start with the receiver. */
const inf_term *call_method(inf_rule *rule, struct span name, const inf_term *const *arguments,
                            uint32_t count);

/* Calls a method that has no parameters on a type or attribute. */
const inf_term *call_getter(inf_rule *rule, const inf_term *subject, const char *method);

/* For the public API: see infimum/interface.h. A type is passed as an ATTR_TYPE. */
bool rule_implements(inf_context *ctx, const inf_attr *subject, const struct interface *interface);
const inf_attr *rule_call_method(inf_context *ctx, const inf_attr *subject, const char *method,
                                 const inf_attr *const *arguments, size_t count);

#endif
