/* signature.c - reading a named op's signature. */
#include "dialects/linalg/signature.h"

#include "types/affine.h"
#include "types/elements.h"

enum { MOST_INDICES = 16 };

struct signature_reader {
    inf_context *context;
    struct span loops;
    const char *cursor;
    const inf_attr *strides, *dilations;
};

static bool take(struct signature_reader *reader, const char *token)
{
    reader->cursor += strspn(reader->cursor, " ");
    bool found = strncmp(reader->cursor, token, strlen(token)) == 0;
    reader->cursor += found ? strlen(token) : 0;
    return found;
}

/* NULL if no loop is next. */
static const inf_attr *read_loop(struct signature_reader *reader)
{
    reader->cursor += strspn(reader->cursor, " ");
    const char *letter = memchr(reader->loops.start, *reader->cursor, reader->loops.length);
    if (!letter)
        return NULL;
    reader->cursor++;
    return affine_leaf(reader->context, AFFINE_DIMENSION, letter - reader->loops.start);
}

static const inf_attr *scale(inf_context *ctx, const inf_attr *loop, const inf_attr *steps,
                             uint32_t window)
{
    int64_t factors[MOST_INDICES];
    if (!loop || !steps || steps->kind != ATTR_DENSE ||
        !dense_read_integers(steps, factors, window + 1))
        return loop;
    if (factors[window] == INT64_MIN) /* no affine expression is written so */
        return NULL;
    return affine_binary(ctx, AFFINE_MULTIPLY, loop,
                         affine_leaf(ctx, AFFINE_CONSTANT, factors[window]));
}

/* map ::= `_` | (loop (`+` loop)?)+ */
static const inf_attr *read_map(struct signature_reader *reader)
{
    inf_context *ctx = reader->context;
    const inf_attr *indices[MOST_INDICES], *index;
    uint32_t count = 0, window = 0;
    bool is_scalar = take(reader, "_");
    while (!is_scalar && count < MOST_INDICES && (index = read_loop(reader))) {
        if (take(reader, "+")) {
            index = affine_binary(ctx, AFFINE_ADD, scale(ctx, index, reader->strides, window),
                                  scale(ctx, read_loop(reader), reader->dilations, window));
            window++;
        }
        if (!(indices[count++] = index))
            return NULL;
    }
    return is_scalar || count ? affine_map(ctx, (uint32_t)reader->loops.length, 0, indices, count)
                              : NULL;
}

/* signature ::= loop* `:` map (`,` map)* `->` map */
static const inf_attr *read_signature(inf_context *ctx, const char *signature,
                                      const inf_attr *strides, const inf_attr *dilations)
{
    struct span loops = {signature, strcspn(signature, ":")};
    struct signature_reader reader = {ctx, loops, signature + loops.length, strides, dilations};
    const inf_attr *maps[MOST_NAMED_OPERANDS];
    uint32_t count = 0;
    if (!take(&reader, ":"))
        return NULL;
    do {
        if (count == MOST_NAMED_OPERANDS || !(maps[count++] = read_map(&reader)))
            return NULL;
    } while (take(&reader, ",") || take(&reader, "->"));
    return *reader.cursor ? NULL : attr_array(ctx, maps, count);
}

const inf_attr *signature_maps(inf_context *ctx, const char *signature, const inf_attr *strides,
                               const inf_attr *dilations)
{
    struct question question = {signature, strides, dilations};
    const inf_attr *maps = context_cached_answer(ctx, &question);
    return maps ? maps
                : context_cache_answer(ctx, &question,
                                       read_signature(ctx, signature, strides, dilations));
}
