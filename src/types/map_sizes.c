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

static const inf_type *run_mapping(struct mapping mapping, const inf_type *type)
{
    mapping.scratch.heap = &mapping.context->heap;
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
