/* elements.c - reading the elements of dense attributes, however they are stored. */
#include "types/elements.h"
#include "api/api.h"
#include "ir/blobs.h"
#include "type_syntax/literal.h"
#include "types/scalar.h"

size_t inf_attr_element_count(const inf_attr *attr)
{
    uint64_t count = attr->kind == ATTR_DENSE         ? dense_count(attr->type)
                     : attr->kind == ATTR_DENSE_ARRAY ? (uint64_t)attr->integer
                                                      : 0;
    return count < SIZE_MAX ? (size_t)count : SIZE_MAX;
}

bool inf_attr_is_splat(const inf_attr *attr)
{
    return attr->kind == ATTR_DENSE && dense_is_splat(attr);
}

/* The numbers of an attribute, in the raw form. They repeat after `period`. */
struct numbers {
    struct element_layout layout;
    struct span raw;
    size_t period;
    struct writer decoded;
};

/* `wanted` is the interface of the numbers, which messages call `noun`. */
static bool open_numbers(inf_context *ctx, const inf_attr *attr, size_t count, unsigned wanted,
                         const char *noun, struct numbers *numbers)
{
    *numbers = (struct numbers){.raw = attr->data, .period = SIZE_MAX, .decoded.heap = &ctx->heap};
    struct element_layout *layout = &numbers->layout;
    if (attr->kind == ATTR_DENSE)
        *layout = element_layout(attr->type);
    else if (attr->kind == ATTR_DENSE_ARRAY)
        *layout = (struct element_layout){attr->type, 1, scalar_size(attr->type), false};
    if (!layout->scalar || !(layout->scalar->interfaces & wanted))
        return API_ERROR(ctx, E_INVALID_ATTRIBUTE, "the attribute does not hold dense %s", noun);
    if (count && (count - 1) / layout->scalars >= inf_attr_element_count(attr))
        return API_ERROR(ctx, E_ARGUMENT, "the attribute holds fewer than %zu %s", count, noun);
    if (inf_attr_is_splat(attr))
        numbers->period = layout->scalars;
    layout->packed &= attr->variant != DENSE_BYTES;
    if (attr->kind == ATTR_DENSE && (attr->variant == DENSE_HEX || attr->variant == DENSE_TEXT)) {
        write_raw_elements(ctx, attr, &numbers->decoded);
        numbers->raw = (struct span){numbers->decoded.bytes, numbers->decoded.length};
    }
    return api_succeeded(ctx, true);
}

static const unsigned char *number_at(const struct numbers *numbers, size_t index)
{
    static const unsigned char bits[] = {0, 1};
    const unsigned char *raw = (const void *)numbers->raw.start;
    size_t size = scalar_size(numbers->layout.scalar);
    if (numbers->layout.packed)
        return &bits[raw[index / 8] >> index % 8 & 1];
    return size ? raw + index % numbers->period * size : bits;
}

bool inf_attr_read_integers(inf_context *ctx, const inf_attr *attr, int64_t *values, size_t count)
{
    struct numbers numbers;
    bool is_read = open_numbers(ctx, attr, count, TYPE_INTEGER_LIKE, "integers", &numbers);
    for (size_t i = 0; is_read && i < count; i++)
        is_read = scalar_to_integer(numbers.layout.scalar, number_at(&numbers, i), &values[i]) ||
                  API_ERROR(ctx, E_RANGE, "element %zu does not fit in 64 bits", i);
    writer_release(&numbers.decoded);
    return is_read;
}

bool inf_attr_read_floats(inf_context *ctx, const inf_attr *attr, double *values, size_t count)
{
    struct numbers numbers;
    bool is_read = open_numbers(ctx, attr, count, TYPE_FLOAT_LIKE, "floats", &numbers);
    const inf_type *type = numbers.layout.scalar;
    for (size_t i = 0; is_read && i < count; i++)
        values[i] = float_to_double(type->format, scalar_load(type, number_at(&numbers, i)));
    writer_release(&numbers.decoded);
    return is_read;
}

const inf_attr *inf_attr_string_element(const inf_attr *attr, size_t index)
{
    if (attr->kind != ATTR_DENSE || attr->variant != DENSE_STRINGS ||
        index >= inf_attr_element_count(attr))
        return NULL;
    return attr->items[dense_is_splat(attr) ? 0 : index];
}

/* MLIR does not say how a blob holds numbers that end inside a byte, but for booleans. */
static bool holds_just(const struct resource *blob, const inf_type *type)
{
    struct element_layout layout = element_layout(type);
    uint64_t length;
    return layout.scalar && (layout.scalar->width % 8 == 0 || layout.packed) &&
           !__builtin_mul_overflow(dense_count(type), layout.size, &length) &&
           length == blob_length(blob);
}

const inf_attr *inf_module_resource(const inf_module *module, const inf_attr *attr)
{
    const struct resource *blob =
        attr->kind == ATTR_RESOURCE ? module_find_blob(module, attr->name) : NULL;
    if (!blob || !holds_just(blob, attr->type))
        return NULL;
    inf_context *ctx = module->context;
    struct writer data = {.heap = &ctx->heap};
    write_blob(module, blob, &data);
    bool are_booleans = element_layout(attr->type).packed;
    for (size_t i = 0; are_booleans && i < data.length; i++)
        data.bytes[i] = (char)(data.bytes[i] != 0);
    const inf_attr *dense =
        data.failed ? NULL : attr_dense_bytes(ctx, attr->type, (void *)data.bytes, data.length);
    writer_release(&data);
    return API_RESULT(ctx, dense);
}
