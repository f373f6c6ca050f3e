/* tensors.c - a TensorProto as an attribute. */
#include "base/limits.h"
#include "dialects/onnx/model.h"
#include "facts/fact.h"
#include "ir/blobs.h"
#include "types/elements.h"
#include "types/scalar.h"

#include <stdio.h>

enum {
    WIDEST_ELEMENT = 16,
    MOST_SCALES = 8, /* a longer vector of floats decides no shape */
};

struct dimensions {
    inf_size sizes[LIMIT_RANK];
    int32_t rank;
};

static bool add_dimension(void *user, uint64_t size)
{
    struct dimensions *dimensions = user;
    if (dimensions->rank == LIMIT_RANK || size > INT64_MAX)
        return false;
    dimensions->sizes[dimensions->rank++] = (inf_size)size;
    return true;
}

/* The sizes are the fields of `shaped` with that tag. */
static const inf_type *read_static_type(struct model *model, struct field shaped, uint32_t tag,
                                        struct span tensor)
{
    struct dimensions dimensions;
    dimensions.rank = 0;
    uint64_t element = find_field(&model->wire, tensor, TENSOR_ELEMENT).integer;
    if (!each_number(&model->wire, shaped.bytes, tag, add_dimension, &dimensions))
        model_error(model, shaped.start, E_ONNX, "a tensor has a negative size, or a rank above %d",
                    LIMIT_RANK);
    else if (!element)
        model_error(model, shaped.start, E_ONNX, "a tensor has no element type");
    else
        return type_tensor(model->module->context, dimensions.rank, dimensions.sizes,
                           element_numbered(model, element, shaped.start));
    return NULL;
}

/* Without `bytes` it names data that the module lacks. */
static const inf_attr *resource_of(struct model *model, struct field tensor, const inf_type *type,
                                   struct span bytes)
{
    inf_context *ctx = model->module->context;
    char text[sizeof "tensor_4294967295"];
    snprintf(text, sizeof text, "tensor_%u", model_offset(model, tensor.start));
    struct resource blob = {name_get(ctx, span_of("builtin")), name_get(ctx, span_of(text)), bytes,
                            true, bytes.length ? (uint32_t)element_layout(type).size : 0};
    if (!blob.group || !blob.key || (bytes.length && !module_add_blob(model->module, blob)))
        return NULL;
    return attr_get(ctx, &(inf_attr){.kind = ATTR_RESOURCE, .type = type, .name = blob.key});
}

/* The field that has the numbers of a tensor without raw data. */
static uint32_t listing_tag(const inf_type *scalar)
{
    if (scalar_is_float(scalar) && scalar->width >= 32)
        return scalar->width == 32 ? TENSOR_FLOATS : TENSOR_DOUBLES;
    if (scalar->signedness == UNSIGNED && scalar->width >= 32)
        return TENSOR_UINT64S;
    return scalar->width == 64 ? TENSOR_INT64S : TENSOR_INT32S;
}

struct small_data {
    unsigned char bytes[LIMIT_CONTENTS * WIDEST_ELEMENT];
    size_t length, filled, step;
};

static bool add_number(void *user, uint64_t bits)
{
    struct small_data *data = user;
    if (data->filled == data->length)
        return false;
    for (size_t i = 0; i < data->step; i++)
        data->bytes[data->filled++] = (unsigned char)(bits >> 8 * i);
    return true;
}

static bool may_decide_shapes(const inf_type *type)
{
    const inf_type *element = type->element;
    if (element->kind == TYPE_INTEGER)
        return element->width >= 32 || element->width == 1;
    return element->kind == TYPE_FLOAT && element->width == 32 && type->rank <= 1 &&
           dense_count(type) <= MOST_SCALES;
}

static const inf_attr *read_small(struct model *model, struct field tensor, const inf_type *type,
                                  struct span raw, bool is_external)
{
    struct element_layout layout = element_layout(type);
    struct small_data data;
    data.length = (size_t)dense_count(type) * layout.size;
    data.filled = 0;
    data.step = scalar_size(layout.scalar);
    if (is_external) {
        if (read_external_data(model, tensor, may_decide_shapes(type) ? data.bytes : NULL,
                               data.length, type->element->kind == TYPE_INTEGER))
            data.filled = data.length;
    } else if (raw.length) {
        memcpy(data.bytes, raw.start, data.filled = raw.length);
    } else if (!each_number(&model->wire, tensor.bytes, listing_tag(layout.scalar), add_number,
                            &data) ||
               (data.filled && data.filled != data.length)) {
        model_error(model, tensor.start, E_ONNX, "a tensor does not list its %llu elements",
                    (unsigned long long)dense_count(type));
        return NULL;
    }
    if (data.filled != data.length)
        return resource_of(model, tensor, type, (struct span){0});
    for (size_t i = 0; layout.packed && i < data.length; i++)
        data.bytes[i] = data.bytes[i] != 0;
    return attr_dense_bytes(model->module->context, type, data.bytes, data.length);
}

static const inf_attr *read_strings(struct model *model, struct field tensor, const inf_type *type)
{
    inf_context *ctx = model->module->context;
    const inf_attr *strings[LIMIT_CONTENTS];
    uint32_t count = 0;
    FOR_EACH_FIELD(field, &model->wire, tensor.bytes)
    if (field.tag == TENSOR_STRINGS && count < LIMIT_CONTENTS &&
        !(strings[count++] = attr_string(ctx, field.bytes)))
        return NULL;
    return count && count == dense_count(type) ? attr_dense_strings(ctx, type, strings, count)
                                               : resource_of(model, tensor, type, (struct span){0});
}

/* A tensor with no data at all is taken to have had its weights stripped. */
const inf_attr *read_tensor(struct model *model, struct field tensor)
{
    struct wire *wire = &model->wire;
    const inf_type *type = read_static_type(model, tensor, TENSOR_DIMS, tensor.bytes);
    if (!type)
        return NULL;
    struct element_layout layout = element_layout(type);
    if (!layout.scalar)
        return read_strings(model, tensor, type);
    bool is_external = find_field(wire, tensor.bytes, TENSOR_IS_EXTERNAL).integer;
    bool has_whole_bytes = layout.packed || layout.scalar->width % 8 == 0;
    struct span raw = find_field(wire, tensor.bytes, TENSOR_RAW).bytes;
    uint64_t length;
    if (__builtin_mul_overflow(dense_count(type), layout.size, &length) ||
        (has_whole_bytes && raw.length && raw.length != length)) {
        model_error(model, tensor.start, E_ONNX, "a tensor of %llu elements has %zu bytes of data",
                    (unsigned long long)dense_count(type), raw.length);
        return NULL;
    }
    if (has_whole_bytes && dense_count(type) <= LIMIT_CONTENTS)
        return read_small(model, tensor, type, raw, is_external);
    if (is_external)
        read_external_data(model, tensor, NULL, 0, false);
    uint32_t tag = listing_tag(layout.scalar);
    if (!raw.length && (tag & WIRE_MASK) != WIRE_VARINT) /* packed floats are as good as raw */
        raw = find_field(wire, tensor.bytes, BYTES(tag >> 3)).bytes;
    return resource_of(model, tensor, type,
                       has_whole_bytes && raw.length == length ? raw : (struct span){0});
}

const inf_attr *read_sparse_tensor(struct model *model, struct field tensor)
{
    struct span values = find_field(&model->wire, tensor.bytes, SPARSE_VALUES).bytes;
    const inf_type *type = read_static_type(model, tensor, SPARSE_DIMS, values);
    return type ? resource_of(model, tensor, type, (struct span){0}) : NULL;
}
