/* type.h - uniqued types.
 *
 * One record serves every kind, with the fields that a kind does not use left zero. A type is made
 * by describing it in such a record and asking for the uniqued copy. Constructors do not validate;
 * whoever reads a type from the user does. They return NULL if memory runs out or a required part
 * is NULL, so calls may be nested and tested once.
 */
#ifndef TYPES_TYPE_H
#define TYPES_TYPE_H

#include "types/size.h"

enum type_kind {
    TYPE_UNKNOWN, /* !infimum.unknown; with `is_any`, !infimum.any */
    TYPE_INTEGER,
    TYPE_INDEX,
    TYPE_FLOAT,
    TYPE_NONE,
    TYPE_COMPLEX,
    TYPE_TENSOR,
    TYPE_MEMREF,
    TYPE_VECTOR,
    TYPE_TUPLE,
    TYPE_FUNCTION,
    TYPE_DIALECT, /* of a loaded dialect */
    TYPE_OPAQUE,  /* of any other dialect, kept as text; `parameters` has its mentions, if any */
};

enum signedness { SIGNLESS, SIGNED, UNSIGNED };

enum float_format {
    FLOAT_F4E2M1FN,
    FLOAT_F6E2M3FN,
    FLOAT_F6E3M2FN,
    FLOAT_F8E5M2,
    FLOAT_F8E4M3,
    FLOAT_F8E4M3FN,
    FLOAT_F8E5M2FNUZ,
    FLOAT_F8E4M3FNUZ,
    FLOAT_F8E4M3B11FNUZ,
    FLOAT_F8E3M4,
    FLOAT_F8E8M0FNU,
    FLOAT_BF16,
    FLOAT_F16,
    FLOAT_TF32,
    FLOAT_F32,
    FLOAT_F64,
    FLOAT_F80,
    FLOAT_F128,
    FLOAT_FORMAT_COUNT,
};

/* The interfaces that the library itself relies on. Builtin types get theirs from their kind. */
enum type_interface {
    TYPE_SHAPED = 1 << 0,       /* has `rank`, `sizes` and `element` */
    TYPE_INTEGER_LIKE = 1 << 1, /* has `width` and `signedness`; index is 64 bits wide */
    TYPE_FLOAT_LIKE = 1 << 2,   /* has `width` and `format` */
};

/* What a type or attribute contains at any depth, so that most walks end at once. */
enum content {
    CONTAINS_DYNAMIC = 1 << 0,  /* a `?` size, or no rank */
    CONTAINS_SYMBOLIC = 1 << 1, /* a size that is an expression */
    CONTAINS_UNKNOWN = 1 << 2,  /* !infimum.unknown */
    CONTAINS_ALIASED = 1 << 3,  /* something that is printed as an alias, or numbered as printed */
    CONTAINS_SYMBOL = 1 << 4,   /* a symbol reference */
    CONTAINS_RESOURCE = 1 << 5, /* a dense_resource, or a distinct number in opaque text */
    CONTAINS_MUTABLE = 1 << 6,  /* a type whose values an op may change in place */
};

enum { UNRANKED = -1, NO_PARAMETER = -1 };

/* What the lower layers know of a dialect's type or attribute definition. */
struct type_definition {
    const struct name *dialect, *mnemonic;
    const struct name *alias; /* the stem of the alias that it is printed as, or NULL */
    bool refinable;
    bool covariant;        /* it is finer where the types among its parameters are */
    bool is_union;         /* its values are those of other types */
    bool is_mutable;       /* an op may change its values in place */
    bool is_absent;        /* its one value is `none` */
    bool has_any_element;  /* a Shaped type whose element may be !infimum.any */
    bool bounding;         /* an encoding that gives upper bounds for sizes */
    bool ignorable;        /* an encoding that takes no part in compatibility unless asked */
    bool typed;            /* an attribute that has a type */
    int shape_parameter;   /* of a Shaped type: kept in `sizes`, and NULL among its parameters */
    int element_parameter; /* likewise kept in `element` */
};

struct inf_type {
    uint8_t kind;       /* enum type_kind */
    uint8_t interfaces; /* enum type_interface; given only for TYPE_DIALECT */
    uint8_t signedness;
    uint8_t format; /* enum float_format */
    bool is_any;    /* of TYPE_UNKNOWN: only a run decides it, as it does a `?` */
    uint32_t width;
    int32_t rank;
    uint32_t count, input_count; /* of `members`; a function's inputs come first */
    const inf_size *sizes;
    const inf_type *element;
    const inf_type *const *members;
    const inf_attr *encoding; /* a tensor's encoding, a memref's layout unless it is the identity */
    const inf_attr *memory_space;
    uint64_t scalable; /* a bit for each scalable dimension of a vector */
    const struct type_definition *definition;
    const inf_attr *parameters;        /* an ATTR_ARRAY, with NULL for those that are absent */
    const struct name *dialect, *body; /* of an opaque type */

    /* Derived; not part of the identity. */
    uint8_t contents; /* enum content */
    uint16_t depth;
    uint32_t weight;      /* nodes when written out, saturating */
    struct span spelling; /* cached by the printer */
};

/* The uniqued copy of a description, which may live on the stack along with its arrays. */
const inf_type *type_get(inf_context *ctx, const inf_type *description);

const inf_type *type_unknown(inf_context *ctx);
const inf_type *type_any(inf_context *ctx);
const inf_type *type_index(inf_context *ctx);
const inf_type *type_none(inf_context *ctx);
const inf_type *type_integer(inf_context *ctx, uint32_t width, enum signedness signedness);
const inf_type *type_float(inf_context *ctx, enum float_format format);
const inf_type *type_complex(inf_context *ctx, const inf_type *element);
const inf_type *type_tensor(inf_context *ctx, int32_t rank, const inf_size *sizes,
                            const inf_type *element);
const inf_type *type_tuple(inf_context *ctx, const inf_type *const *members, uint32_t count);
const inf_type *type_function(inf_context *ctx, const inf_type *const *inputs, uint32_t input_count,
                              const inf_type *const *results, uint32_t result_count);

/* The keyword of a builtin float type, such as `bf16`. */
const char *float_format_name(enum float_format format);

/* Whether the type is itself printed as an alias, whatever it contains. */
bool type_has_alias(const inf_type *type);

/* The most parts that it may have, unless its file is longer. The solver takes a tuple or a
 * higher-order function apart at each use, so these get fewer. */
uint32_t type_weight_limit(const inf_type *type);

/* A shaped type with one part replaced. Losing the rank loses the encoding or layout. */
const inf_type *type_with_shape(inf_context *ctx, const inf_type *type, int32_t rank,
                                const inf_size *sizes);
const inf_type *type_with_element(inf_context *ctx, const inf_type *type, const inf_type *element);
const inf_type *type_with_encoding(inf_context *ctx, const inf_type *type,
                                   const inf_attr *encoding);

/* Rebuilds `type` with each size that is not a constant replaced, in the order of printing: those
 * of shapes, of strided layouts (strides, then offset), and of members and elements. */
typedef inf_size size_mapper(void *user, inf_size size);
const inf_type *type_map_sizes(inf_context *ctx, const inf_type *type, size_mapper *map,
                               void *user);

/* Rebuilds `type` with each of its sizes, constant or not, replaced by what `pair` makes of it and
 * of the size in the same place of `other`. A part that `other` has in another form is kept. Only
 * an extent cannot be negative. */
typedef inf_size size_pairing(void *user, inf_size own, inf_size other, bool is_extent);
const inf_type *type_zip_sizes(inf_context *ctx, const inf_type *type, const inf_type *other,
                               size_pairing *pair, void *user);

/* `type` with `?` for every symbolic size. */
const inf_type *type_erase_symbols(inf_context *ctx, const inf_type *type);

static inline bool type_is_shaped(const inf_type *type)
{
    return type->interfaces & TYPE_SHAPED;
}

static inline bool type_is_union(const inf_type *type)
{
    return type->definition && type->definition->is_union;
}

static inline bool type_is_ranked(const inf_type *type)
{
    return type_is_shaped(type) && type->rank != UNRANKED;
}

/* The element type of a shaped type; any other type itself. */
static inline const inf_type *type_element_or_self(const inf_type *type)
{
    return type_is_shaped(type) ? type->element : type;
}

/* Whether a shaped type has a rank, and every size is a constant. */
static inline bool type_has_static_shape(const inf_type *type)
{
    for (int32_t i = 0; i < type->rank; i++)
        if (!size_is_constant(type->sizes[i]))
            return false;
    return type->rank != UNRANKED;
}

/* False unless every size is a constant and their product fits. */
bool type_element_count(const inf_type *type, int64_t *count);

#endif
