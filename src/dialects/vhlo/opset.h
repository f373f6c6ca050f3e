/* opset.h - VHLO's ops in each version, and how their attributes differ from StableHLO's.
 *
 * The op `vhlo.NAME_v1` or `_v2` has *fields*: attributes that are always stored, in the order of
 * their names. A field is an attribute of the StableHLO op, or one parameter of such an attribute.
 * Where StableHLO may leave it out, a *blank* is stored.
 */
#ifndef DIALECTS_VHLO_OPSET_H
#define DIALECTS_VHLO_OPSET_H

#include "definitions/definition.h"
#include "types/attr.h"

struct versioned_op {
    const char *name;
    const char *fields;  /* with spaces between; after `+` only in v2, after `-` only in v1 */
    unsigned second;     /* the version that brought v2, or zero */
    unsigned first;      /* likewise v1, or zero if it was always there */
    bool was_single;     /* v1 has one operand */
    bool was_regionless; /* v1 has no regions */
};

/* The row for a name without its dialect or version. Most ops have only v1, and no fields. */
struct versioned_op versioned_op_named(struct span name);

struct stored_field {
    struct span name;
    unsigned only_in;               /* 1 or 2; zero if both forms have it */
    const struct member *attribute; /* NULL if it is kept as a discardable one */
    const struct member *parameter; /* of that attribute; NULL if the field is all of it */
};

enum { MOST_FIELDS = 17 };

/* Returns how many there are. */
uint32_t list_fields(struct versioned_op row, const struct definition *definition,
                     struct stored_field fields[MOST_FIELDS]);

/* Whether an attribute of that name is one of the fields, or is made of some. */
bool has_field_for(const struct stored_field *fields, uint32_t count, const struct name *name);

/* What is stored for a field that an op with a window of that rank leaves out; or NULL. */
const inf_attr *blank_of(inf_context *ctx, const struct stored_field *field, int64_t rank);

/* Whether the op means the same without the field. */
bool is_blank(inf_context *ctx, const struct stored_field *field, const inf_attr *stored);

/* Whether it is a unit attribute, which is stored as a boolean. */
bool is_flag(const struct stored_field *field);

#endif
