/* attributes.c - an AttributeProto's value, in the form that onnx-mlir gives it. */
#include "dialects/onnx/reader.h"
#include "types/elements.h"
#include "types/floats.h"

/* A longer list of numbers, as a forest of trees has, is a dense array. */
enum { MOST_LISTED = 256 };

static const uint32_t value_tags[] = {
    [KIND_FLOAT] = ATTRIBUTE_FLOAT,     [KIND_INT] = ATTRIBUTE_INT,
    [KIND_STRING] = ATTRIBUTE_STRING,   [KIND_TENSOR] = ATTRIBUTE_TENSOR,
    [KIND_FLOATS] = ATTRIBUTE_FLOATS,   [KIND_INTS] = ATTRIBUTE_INTS,
    [KIND_STRINGS] = ATTRIBUTE_STRINGS, [KIND_TENSORS] = ATTRIBUTE_TENSORS,
    [KIND_SPARSE] = ATTRIBUTE_SPARSE,   [KIND_SPARSES] = ATTRIBUTE_SPARSES,
    [KIND_TYPE] = ATTRIBUTE_TYPE,       [KIND_TYPES] = ATTRIBUTE_TYPES,
};

/* The tag of the field that has its value, or zero. The first files did not say which. */
static uint32_t value_tag(struct wire *wire, struct span attribute)
{
    uint64_t kind = find_field(wire, attribute, ATTRIBUTE_KIND).integer;
    if (kind)
        return kind < COUNT_OF(value_tags) ? value_tags[kind] : 0;
    FOR_EACH_FIELD(field, wire, attribute)
    for (size_t i = 0; i < COUNT_OF(value_tags); i++)
        if (field.tag >> 3 == value_tags[i] >> 3)
            return value_tags[i];
    return 0;
}

static const inf_attr *float_of(inf_context *ctx, uint64_t bits)
{
    const inf_type *f32 = type_float(ctx, FLOAT_F32);
    return f32 ? attr_float(ctx, f32, float_to_double(FLOAT_F32, bits)) : NULL;
}

/* Of a value by itself or in a list. A field that is absent reads as zero or as empty. */
static const inf_attr *read_item(struct model *model, uint32_t tag, struct field field)
{
    inf_context *ctx = model->module->context;
    switch (tag) {
    case ATTRIBUTE_FLOAT:
        return float_of(ctx, field.integer);
    case ATTRIBUTE_INT:
        return attr_integer(ctx, type_integer(ctx, 64, SIGNED), (int64_t)field.integer);
    case ATTRIBUTE_STRING:
    case ATTRIBUTE_STRINGS:
        return attr_string(ctx, field.bytes);
    case ATTRIBUTE_TENSOR:
    case ATTRIBUTE_TENSORS:
        return read_tensor(model, field);
    case ATTRIBUTE_SPARSE:
    case ATTRIBUTE_SPARSES:
        return read_sparse_tensor(model, field);
    default:
        return attr_type(ctx, type_erase_symbols(ctx, read_type_proto(model, field.bytes)));
    }
}

struct numbers {
    struct heap *heap;
    VECTOR(int64_t) list;
};

static bool add_number(void *user, uint64_t bits)
{
    struct numbers *numbers = user;
    return VECTOR_PUSH(numbers->heap, &numbers->list, (int64_t)bits);
}

static const inf_attr *array_of_numbers(inf_context *ctx, const int64_t *bits, uint32_t count,
                                        bool are_floats)
{
    const inf_type *integer = type_integer(ctx, are_floats ? 32 : 64, SIGNLESS);
    const inf_attr *items[MOST_LISTED];
    if (!integer)
        return NULL;
    if (count > MOST_LISTED) {
        const inf_attr *array = attr_dense_array(ctx, integer, bits, count);
        const inf_type *element = are_floats ? type_float(ctx, FLOAT_F32) : integer;
        return array && element ? attr_get(ctx, &(inf_attr){.kind = ATTR_DENSE_ARRAY,
                                                            .type = element,
                                                            .integer = count,
                                                            .data = array->data})
                                : NULL;
    }
    for (uint32_t i = 0; i < count; i++)
        if (!(items[i] = are_floats ? float_of(ctx, (uint64_t)bits[i])
                                    : attr_integer(ctx, integer, bits[i])))
            return NULL;
    return attr_array(ctx, items, count);
}

static const inf_attr *read_numbers(struct model *model, struct span attribute, uint32_t tag)
{
    inf_context *ctx = model->module->context;
    struct numbers numbers = {.heap = &ctx->heap};
    bool is_read = each_number(&model->wire, attribute, tag, add_number, &numbers);
    const inf_attr *array =
        model_is_intact(model) && is_read
            ? array_of_numbers(ctx, numbers.list.items, numbers.list.count, tag == ATTRIBUTE_FLOATS)
            : NULL;
    VECTOR_RELEASE(&ctx->heap, &numbers.list);
    return array;
}

static const inf_attr *read_items(struct model *model, struct span attribute, uint32_t tag)
{
    inf_context *ctx = model->module->context;
    VECTOR(const inf_attr *) items = {0};
    bool is_read = true;
    FOR_EACH_FIELD(field, &model->wire, attribute)
    {
        if (field.tag != tag)
            continue;
        const inf_attr *item = read_item(model, tag, field);
        if (!(is_read = item && VECTOR_PUSH(&ctx->heap, &items, item)))
            break;
    }
    const inf_attr *array = is_read ? attr_array(ctx, items.items, items.count) : NULL;
    VECTOR_RELEASE(&ctx->heap, &items);
    return array;
}

const inf_attr *read_attribute_value(struct model *model, struct field attribute)
{
    uint32_t tag = value_tag(&model->wire, attribute.bytes);
    if (!tag) {
        struct span name = find_field(&model->wire, attribute.bytes, ATTRIBUTE_NAME).bytes;
        model_error(model, attribute.start, E_ONNX,
                    "the attribute '%.*s' has no value that can be read", SPAN_ARGUMENTS(name));
        return NULL;
    }
    if (tag == ATTRIBUTE_FLOATS || tag == ATTRIBUTE_INTS)
        return read_numbers(model, attribute.bytes, tag);
    if (tag == ATTRIBUTE_STRINGS || tag == ATTRIBUTE_TENSORS || tag == ATTRIBUTE_SPARSES ||
        tag == ATTRIBUTE_TYPES)
        return read_items(model, attribute.bytes, tag);
    struct field value = find_field(&model->wire, attribute.bytes, tag);
    value.start = value.start ? value.start : attribute.start;
    return read_item(model, tag, value);
}
