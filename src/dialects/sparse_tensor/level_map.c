/* level_map.c - the structure of a map from dimensions to levels. */
#include "dialects/sparse_tensor/syntax.h"
#include "types/affine.h"

/* `d floordiv c` or `d mod c`, for a positive `c`. */
static bool is_split(const inf_attr *level, enum affine_kind kind)
{
    return level->variant == kind && level->items[0]->variant == AFFINE_DIMENSION &&
           level->items[1]->variant == AFFINE_CONSTANT && level->items[1]->integer > 0;
}

const inf_attr *level_blocks(struct parser *parser, const inf_attr *map)
{
    int64_t *blocks = ARENA_ARRAY(&parser->scratch, int64_t, map->count);
    const inf_type *i64 = type_integer(parser->context, 64, SIGNLESS);
    if (!blocks || !i64)
        return NULL;
    for (uint32_t i = 0; i < map->count; i++)
        blocks[i] = is_split(map->items[i], AFFINE_MOD) ? map->items[i]->items[1]->integer : 0;
    return attr_dense_array(parser->context, i64, blocks, map->count);
}

/* The levels that one dimension has become, counted from 1. */
struct image {
    uint32_t outer, inner;
    const inf_attr *block; /* NULL if `outer` is the whole dimension */
};

static bool add_level(struct image *images, const inf_attr *level, uint32_t number)
{
    bool is_whole = level->variant == AFFINE_DIMENSION, is_inner = is_split(level, AFFINE_MOD);
    if (!is_whole && !is_inner && !is_split(level, AFFINE_FLOORDIV))
        return false;
    struct image *image = &images[(is_whole ? level : level->items[0])->integer];
    if (is_inner ? image->inner || image->block != level->items[1] : image->outer)
        return false;
    if (is_inner)
        image->inner = number;
    else
        *image = (struct image){.outer = number, .block = is_whole ? NULL : level->items[1]};
    return true;
}

static const inf_attr *dimension_from(inf_context *ctx, struct image image)
{
    const inf_attr *outer = affine_leaf(ctx, AFFINE_DIMENSION, image.outer - 1);
    if (!outer || !image.block)
        return outer;
    const inf_attr *inner = affine_leaf(ctx, AFFINE_DIMENSION, image.inner - 1);
    const inf_attr *start = affine_binary(ctx, AFFINE_MULTIPLY, outer, image.block);
    return inner && start ? affine_binary(ctx, AFFINE_ADD, start, inner) : NULL;
}

bool invert_levels(struct parser *parser, const inf_attr *map, const inf_attr **inverse)
{
    uint32_t rank = affine_dimension_count(map);
    struct image *images = ARENA_ARRAY(&parser->scratch, struct image, rank);
    const inf_attr **dimensions = ARENA_ARRAY(&parser->scratch, const inf_attr *, rank);
    *inverse = NULL;
    if (!images || !dimensions)
        return false;
    for (uint32_t i = 0; i < map->count; i++)
        if (!add_level(images, map->items[i], i + 1))
            return true;
    for (uint32_t i = 0; i < rank; i++) {
        if (!images[i].outer || (images[i].block && !images[i].inner))
            return true;
        if (!(dimensions[i] = dimension_from(parser->context, images[i])))
            return false;
    }
    return (*inverse = affine_map(parser->context, map->count, 0, dimensions, rank));
}
