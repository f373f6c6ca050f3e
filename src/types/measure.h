/* measure.h - summing up the parts of a type or attribute as it is made. */
#ifndef TYPES_MEASURE_H
#define TYPES_MEASURE_H

#include "types/attr.h"

/* Start from `{.depth = 1, .weight = 1}`. The depth and the weight saturate. */
struct measure {
    uint8_t contents;
    uint16_t depth;
    uint32_t weight;
};

static inline void measure_weight(struct measure *measure, size_t weight)
{
    if (__builtin_add_overflow(measure->weight, weight, &measure->weight))
        measure->weight = UINT32_MAX;
}

/* Long text weighs as much as the nodes that could be written in its place. */
static inline void measure_text(struct measure *measure, size_t length)
{
    measure_weight(measure, length / 64);
}

static inline void measure_part(struct measure *measure, struct measure part)
{
    measure->contents |= part.contents;
    if (part.depth >= measure->depth)
        measure->depth = (uint16_t)(part.depth + (part.depth < UINT16_MAX));
    measure_weight(measure, part.weight);
}

/* These two pass over NULL. */
static inline void measure_type(struct measure *measure, const inf_type *type)
{
    if (type)
        measure_part(measure, (struct measure){type->contents, type->depth, type->weight});
}

static inline void measure_attr(struct measure *measure, const inf_attr *attr)
{
    if (attr)
        measure_part(measure, (struct measure){attr->contents, attr->depth, attr->weight});
}

/* A mention is a symbol, resource or distinct number that opaque text names, or an alias in it that
 * has a symbol. Only the text is printed or refined, so the rest of a mention does not count. */
static inline void measure_mentions(struct measure *measure, const inf_attr *const *mentions,
                                    uint32_t count)
{
    uint8_t counted = measure->contents | CONTAINS_SYMBOL | CONTAINS_RESOURCE;
    for (uint32_t i = 0; i < count; i++)
        measure_attr(measure, mentions[i]);
    measure->contents &= counted;
}

static inline void measure_sizes(struct measure *measure, const inf_size *sizes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!size_is_constant(sizes[i]))
            measure->contents |= sizes[i] == INF_DYNAMIC ? CONTAINS_DYNAMIC : CONTAINS_SYMBOLIC;
}

#endif
