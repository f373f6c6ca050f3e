/* attr.h - uniqued attributes.
 *
 * As with types, one record serves every kind and constructors do not validate. The comment on
 * each kind names the fields that it uses; the rest are zero.
 */
#ifndef TYPES_ATTR_H
#define TYPES_ATTR_H

#include "types/type.h"

enum attr_kind {
    ATTR_UNIT,
    ATTR_INTEGER,           /* type, integer; past 64 bits also data, little-endian */
    ATTR_FLOAT,             /* type, integer as the bits; past 64 bits also data */
    ATTR_STRING,            /* name; type or NULL */
    ATTR_TYPE,              /* type */
    ATTR_ARRAY,             /* items */
    ATTR_DICTIONARY,        /* items: a string and its value in turn, sorted by the strings */
    ATTR_SYMBOL,            /* name of the root; items: the nested references */
    ATTR_DENSE_ARRAY,       /* type of an element, integer as the length, data */
    ATTR_DENSE,             /* type, and what elements.h says */
    ATTR_SPARSE,            /* type; items: the indices and the values */
    ATTR_RESOURCE,          /* type, name of the blob */
    ATTR_STRIDED,           /* data: inf_size strides and then the offset; integer as the rank */
    ATTR_AFFINE_EXPRESSION, /* see affine.h for these three */
    ATTR_AFFINE_MAP,
    ATTR_INTEGER_SET,
    ATTR_DISTINCT, /* integer as the identity; items: what it wraps, or none in a mention */
    ATTR_LOCATION, /* variant as enum location_kind */
    ATTR_DIALECT,  /* definition; items: the parameters, NULL where absent; type or NULL */
    ATTR_OPAQUE,   /* name of the dialect, data as the text; type or NULL; items: its mentions */
};

enum location_kind {
    LOCATION_UNKNOWN,
    LOCATION_FILE,      /* name; data: uint32_t line, column, end line, end column */
    LOCATION_NAME,      /* name; items: the child, if any */
    LOCATION_CALL_SITE, /* items: the callee and the caller */
    LOCATION_FUSED,     /* items: the metadata or NULL, then the locations */
};

struct inf_attr {
    uint8_t kind; /* enum attr_kind */
    uint8_t variant;
    bool borrowed; /* `data` points into a source that the context keeps, and is not copied */
    uint32_t count;
    const inf_attr *const *items;
    const inf_type *type;
    int64_t integer; /* zero-extended for i1 and unsigned types, sign-extended for others */
    const struct name *name;
    struct span data; /* aligned to eight bytes unless borrowed */
    const struct type_definition *definition;

    /* Derived; not part of the identity. */
    uint8_t contents; /* enum content */
    uint16_t depth;
    uint32_t weight;
    struct span spelling;
};

const inf_attr *attr_get(inf_context *ctx, const inf_attr *description);

const inf_attr *attr_unit(inf_context *ctx);
const inf_attr *attr_bool(inf_context *ctx, bool value);

/* Wraps `value` to the width of `type`, which is integer-like. */
const inf_attr *attr_integer(inf_context *ctx, const inf_type *type, int64_t value);
const inf_attr *attr_string(inf_context *ctx, struct span text);
const inf_attr *attr_type(inf_context *ctx, const inf_type *type);
const inf_attr *attr_symbol(inf_context *ctx, const struct name *name);

/* Items may be NULL, for parameters and properties that are absent. */
const inf_attr *attr_array(inf_context *ctx, const inf_attr *const *items, uint32_t count);

/* `array<i64: ...>` and the like, for an integer `element` type. */
const inf_attr *attr_dense_array(inf_context *ctx, const inf_type *element, const int64_t *values,
                                 uint32_t count);
int64_t dense_array_at(const inf_attr *array, uint32_t index);

const inf_attr *attr_strided(inf_context *ctx, const inf_size *strides, uint32_t rank,
                             inf_size offset);

struct named_attr {
    const struct name *name;
    const inf_attr *value;
};

/* An alias that the text of an opaque type or attribute names. That text is printed as it was
 * read, so the alias must keep its name. */
struct quoted_alias {
    const struct name *name;
    const inf_type *type; /* one of these two is NULL */
    const inf_attr *attr;
    bool is_for_locations; /* and for nothing else */
};

/* Likewise the number in a `distinct[...]`, which no other attribute may be printed with. */
struct quoted_distinct {
    const inf_attr *mention; /* its integer is the number */
    const inf_attr *attr;    /* what has that number outside such text, or NULL */
};

/* Sorts `entries`, whose names must differ. */
const inf_attr *attr_dictionary(inf_context *ctx, struct named_attr *entries, uint32_t count);

/* Gets a type, or else an attribute. False ends the visit. */
typedef bool part_visitor(void *user, const inf_type *type, const inf_attr *attr);

/* Visits the types and attributes that stand directly in the type, or else in the attribute. Those
 * of opaque text are its mentions. False if the visitor has said so. */
bool visit_parts(const inf_type *type, const inf_attr *attr, part_visitor *visit, void *user);

/* In these five a NULL dictionary is an empty one. */
static inline uint32_t dictionary_count(const inf_attr *dictionary)
{
    return dictionary ? dictionary->count / 2 : 0;
}

static inline struct named_attr dictionary_entry(const inf_attr *dictionary, size_t index)
{
    return (struct named_attr){dictionary->items[2 * index]->name,
                               dictionary->items[2 * index + 1]};
}

const inf_attr *dictionary_find(const inf_attr *dictionary, struct span name);

/* The entries of both, and of `preferred` where they have the same name. */
const inf_attr *dictionary_merge(inf_context *ctx, const inf_attr *preferred,
                                 const inf_attr *other);

/* With the entry added, replaced or, for a NULL value, removed. */
const inf_attr *dictionary_with(inf_context *ctx, const inf_attr *dictionary,
                                const struct name *name, const inf_attr *value);

/* A parameter of a dialect's type, wherever it is kept. A shape is an `array<i64>`, or a unit
 * attribute if there is no rank. */
const inf_attr *type_parameter(inf_context *ctx, const inf_type *type, uint32_t index);

/* The strides of an ATTR_STRIDED, and after them its offset. */
static inline const inf_size *strided_sizes(const inf_attr *layout)
{
    return (const void *)layout->data.start;
}

/* Whether an encoding, which may be NULL, implements the interface `Bounds`. */
static inline bool attr_gives_bounds(const inf_attr *encoding)
{
    return encoding && encoding->kind == ATTR_DIALECT && encoding->definition->bounding;
}

/* A dialect that is not loaded may have locations of its own. */
static inline bool may_be_location(const inf_attr *attr)
{
    return attr->kind == ATTR_LOCATION || attr->kind == ATTR_OPAQUE;
}

#endif
