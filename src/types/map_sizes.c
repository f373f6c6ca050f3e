/* map_sizes.c - rebuilding a type with other sizes. */
#include "types/attr.h"

struct mapping {
    inf_context *context;
    struct arena scratch;
    size_mapper *map;
    void *user;
    uint8_t wanted; /* enum content: what lacks all of these is kept as it is */
    bool failed;
};

static const inf_type *map_type(struct mapping *mapping, const inf_type *type);

static void *copy_items(struct mapping *mapping, const void *items, size_t count, size_t item_size)
{
    void *copy = arena_copy(&mapping->scratch, items, count, item_size);
    mapping->failed |= !copy;
    return copy;
}

static const inf_size *map_sizes(struct mapping *mapping, const inf_size *sizes, size_t count)
{
    inf_size *mapped = copy_items(mapping, sizes, count, sizeof *mapped);
    for (size_t i = 0; mapped && i < count; i++)
        if (!size_is_constant(sizes[i]))
            mapped[i] = mapping->map(mapping->user, sizes[i]);
    return mapped;
}

static const inf_attr *map_attr(struct mapping *mapping, const inf_attr *attr)
{
    if (!attr || !(attr->contents & mapping->wanted) || mapping->failed)
        return attr;
    inf_attr description = *attr;
    if (attr->kind == ATTR_STRIDED)
        description.data.start =
            (const char *)map_sizes(mapping, strided_sizes(attr), (size_t)attr->integer + 1);
    const inf_attr **items = copy_items(mapping, attr->items, attr->count, sizeof *items);
    for (uint32_t i = 0; items && i < attr->count; i++)
        items[i] = map_attr(mapping, items[i]);
    description.items = items;
    description.type = map_type(mapping, attr->type);
    const inf_attr *mapped = mapping->failed ? NULL : attr_get(mapping->context, &description);
    mapping->failed = !mapped;
    return mapped;
}

static const inf_type *map_type(struct mapping *mapping, const inf_type *type)
{
    if (!type || !(type->contents & mapping->wanted) || mapping->failed)
        return type;
    inf_type description = *type;
    if (type->rank > 0)
        description.sizes = map_sizes(mapping, type->sizes, (size_t)type->rank);
    description.element = map_type(mapping, type->element);
    description.encoding = map_attr(mapping, type->encoding);
    description.memory_space = map_attr(mapping, type->memory_space);
    description.parameters = map_attr(mapping, type->parameters);
    const inf_type **members = copy_items(mapping, type->members, type->count, sizeof *members);
    for (uint32_t i = 0; members && i < type->count; i++)
        members[i] = map_type(mapping, members[i]);
    description.members = members;
    const inf_type *mapped = mapping->failed ? NULL : type_get(mapping->context, &description);
    mapping->failed = !mapped;
    return mapped;
}

/* Room enough for most types, so that their mapping never reaches the heap. */
enum { SCRATCH_ROOM = 256 };

static struct arena scratch_on_stack(inf_context *ctx, char room[SCRATCH_ROOM])
{
    return (struct arena){.heap = &ctx->heap, .next = room, .end = room + SCRATCH_ROOM};
}

static const inf_type *run_mapping(struct mapping mapping, const inf_type *type)
{
    if (!type || !(type->contents & mapping.wanted))
        return type;
    _Alignas(8) char room[SCRATCH_ROOM];
    mapping.scratch = scratch_on_stack(mapping.context, room);
    type = map_type(&mapping, type);
    arena_release(&mapping.scratch);
    return type;
}

const inf_type *type_map_sizes(inf_context *ctx, const inf_type *type, size_mapper *map, void *user)
{
    uint8_t wanted = CONTAINS_DYNAMIC | CONTAINS_SYMBOLIC;
    return run_mapping((struct mapping){.context = ctx, .map = map, .user = user, .wanted = wanted},
                       type);
}

static inf_size forget_size(void *user, inf_size size)
{
    (void)user;
    (void)size;
    return INF_DYNAMIC;
}

const inf_type *type_erase_symbols(inf_context *ctx, const inf_type *type)
{
    return run_mapping(
        (struct mapping){.context = ctx, .map = forget_size, .wanted = CONTAINS_SYMBOLIC}, type);
}

struct zipping {
    struct mapping mapping;
    size_pairing *pair;
};

static const inf_type *zip_type(struct zipping *zipping, const inf_type *type,
                                const inf_type *other);

static const inf_size *zip_sizes(struct zipping *zipping, const inf_size *own,
                                 const inf_size *other, size_t count, bool are_extents)
{
    inf_size *sizes = copy_items(&zipping->mapping, own, count, sizeof *sizes);
    for (size_t i = 0; sizes && i < count; i++)
        sizes[i] = zipping->pair(zipping->mapping.user, own[i], other[i], are_extents);
    return sizes;
}

static const inf_attr *zip_attr(struct zipping *zipping, const inf_attr *attr,
                                const inf_attr *other)
{
    struct mapping *mapping = &zipping->mapping;
    if (!attr || !other || attr->kind != other->kind || attr->count != other->count ||
        attr->integer != other->integer || mapping->failed)
        return attr;
    inf_attr description = *attr;
    if (attr->kind == ATTR_STRIDED) {
        description.data.start = (const char *)zip_sizes(
            zipping, strided_sizes(attr), strided_sizes(other), (size_t)attr->integer + 1, false);
    } else if (attr->kind == ATTR_TYPE) {
        description.type = zip_type(zipping, attr->type, other->type);
    } else if (attr->kind == ATTR_ARRAY) {
        const inf_attr **items = copy_items(mapping, attr->items, attr->count, sizeof *items);
        for (uint32_t i = 0; items && i < attr->count; i++)
            items[i] = zip_attr(zipping, items[i], other->items[i]);
        description.items = items;
    } else {
        return attr;
    }
    const inf_attr *zipped = mapping->failed ? NULL : attr_get(mapping->context, &description);
    mapping->failed = !zipped;
    return zipped;
}

/* A vector's sizes are part of its kind, and a function type's are its own affair. */
static const inf_type *zip_type(struct zipping *zipping, const inf_type *type,
                                const inf_type *other)
{
    struct mapping *mapping = &zipping->mapping;
    bool has_sizes = type && (type->kind == TYPE_TENSOR || type->kind == TYPE_MEMREF ||
                              type->kind == TYPE_TUPLE || type->kind == TYPE_DIALECT);
    if (!has_sizes || !other || type->kind != other->kind || type->count != other->count ||
        type->definition != other->definition || mapping->failed)
        return type;
    inf_type description = *type;
    if (type->kind == TYPE_MEMREF)
        description.encoding = zip_attr(zipping, type->encoding, other->encoding);
    if (type->rank > 0 && type->rank == other->rank)
        description.sizes = zip_sizes(zipping, type->sizes, other->sizes, (size_t)type->rank, true);
    description.element = zip_type(zipping, type->element, other->element);
    description.parameters = zip_attr(zipping, type->parameters, other->parameters);
    const inf_type **members = copy_items(mapping, type->members, type->count, sizeof *members);
    for (uint32_t i = 0; members && i < type->count; i++)
        members[i] = zip_type(zipping, members[i], other->members[i]);
    description.members = members;
    const inf_type *zipped = mapping->failed ? NULL : type_get(mapping->context, &description);
    mapping->failed = !zipped;
    return zipped;
}

const inf_type *type_zip_sizes(inf_context *ctx, const inf_type *type, const inf_type *other,
                               size_pairing *pair, void *user)
{
    _Alignas(8) char room[SCRATCH_ROOM];
    struct zipping zipping = {{.context = ctx, .user = user}, pair};
    zipping.mapping.scratch = scratch_on_stack(ctx, room);
    type = zip_type(&zipping, type, other);
    arena_release(&zipping.mapping.scratch);
    return type;
}
