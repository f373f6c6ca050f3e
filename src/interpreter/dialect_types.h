/* dialect_types.h - building, verifying and combining the types and attributes of dialects. */
#ifndef INTERPRETER_DIALECT_TYPES_H
#define INTERPRETER_DIALECT_TYPES_H

#include "interpreter/run.h"

const inf_term *build_instance(inf_rule *rule, const struct definition *definition,
                               const inf_term *const *parameters);

/* Builds a dialect's type or attribute and verifies it. There is a parameter for each member, NULL
 * where it is absent; defaults are filled in. A shape is as CONSTRAINT_SHAPE says. */
const inf_type *rule_build_type(inf_context *ctx, const struct definition *definition,
                                const inf_attr *const *parameters, struct place place);
const inf_attr *rule_build_attr(inf_context *ctx, const struct definition *definition,
                                const inf_attr *const *parameters, struct place place);

/* Lets a tensor's encoding verify the tensor, if it implements the interface `Encoding`. */
bool rule_verify_encoding(inf_context *ctx, const inf_type *tensor, struct place place);

/* The `Refinable` interface, as struct dialect_hooks asks for it. */
const inf_type *rule_combine_types(inf_context *ctx, bool meet, const inf_type *a,
                                   const inf_type *b);
const inf_attr *rule_combine_attrs(inf_context *ctx, bool meet, const inf_attr *a,
                                   const inf_attr *b);

/* The `Union` interface, likewise. */
const inf_attr *rule_alternatives(inf_context *ctx, const inf_type *type);

/* The `Bounds` interface, likewise. */
bool rule_read_bounds(inf_context *ctx, const inf_attr *encoding, int64_t *bounds, size_t count);
const inf_attr *rule_with_bounds(inf_context *ctx, const inf_attr *encoding, const int64_t *bounds,
                                 size_t count);

/* The op that a Refinable type, encoding or element names as its cast, or NULL. */
const struct name *rule_cast_op(inf_context *ctx, const inf_type *type);

#endif
