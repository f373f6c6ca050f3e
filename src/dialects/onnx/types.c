/* types.c - ONNX's types as MLIR's, spelt as onnx-mlir spells them. */
#include "base/limits.h"
#include "definitions/registry.h"
#include "dialects/onnx/model.h"

/* Each level is a type, the array of its parameters and an attribute. */
enum { LIMIT_TYPE_NESTING = LIMIT_NESTING / 4 };

/* By TensorProto.DataType. A complex number has the format of its parts. */
static const struct {
    enum type_kind kind;
    uint8_t width, detail; /* an integer's signedness, or a float's format */
} elements[] = {
    {TYPE_UNKNOWN, 0, 0},
    {TYPE_FLOAT, 0, FLOAT_F32},
    {TYPE_INTEGER, 8, UNSIGNED},
    {TYPE_INTEGER, 8, SIGNLESS},
    {TYPE_INTEGER, 16, UNSIGNED},
    {TYPE_INTEGER, 16, SIGNLESS},
    {TYPE_INTEGER, 32, SIGNLESS},
    {TYPE_INTEGER, 64, SIGNLESS},
    {TYPE_DIALECT, 0, 0},
    {TYPE_INTEGER, 1, SIGNLESS},
    {TYPE_FLOAT, 0, FLOAT_F16},
    {TYPE_FLOAT, 0, FLOAT_F64},
    {TYPE_INTEGER, 32, UNSIGNED},
    {TYPE_INTEGER, 64, UNSIGNED},
    {TYPE_COMPLEX, 0, FLOAT_F32},
    {TYPE_COMPLEX, 0, FLOAT_F64},
    {TYPE_FLOAT, 0, FLOAT_BF16},
    {TYPE_FLOAT, 0, FLOAT_F8E4M3FN},
    {TYPE_FLOAT, 0, FLOAT_F8E4M3FNUZ},
    {TYPE_FLOAT, 0, FLOAT_F8E5M2},
    {TYPE_FLOAT, 0, FLOAT_F8E5M2FNUZ},
    {TYPE_INTEGER, 4, UNSIGNED},
    {TYPE_INTEGER, 4, SIGNLESS},
    {TYPE_FLOAT, 0, FLOAT_F4E2M1FN},
    {TYPE_FLOAT, 0, FLOAT_F8E8M0FNU},
    {TYPE_INTEGER, 2, UNSIGNED},
    {TYPE_INTEGER, 2, SIGNLESS},
};

/* The dialect's type of that name. A user's dialect may have taken its place, and lack it. */
static const inf_type *own_type(inf_context *ctx, const char *mnemonic,
                                const inf_type *const *members, uint32_t count)
{
    const struct definition *definition =
        registry_type_definition(ctx, SUBJECT_TYPE, span_of("onnx"), span_of(mnemonic));
    const inf_attr *parameters[2] = {NULL, NULL};
    for (uint32_t i = 0; i < count; i++)
        if (!members[i] || !(parameters[i] = attr_type(ctx, type_erase_symbols(ctx, members[i]))))
            return NULL;
    if (!definition || !definition->dialect->is_bundled)
        return type_unknown(ctx);
    const inf_attr *array = attr_array(ctx, parameters, count);
    return array ? type_get(ctx, &(inf_type){.kind = TYPE_DIALECT,
                                             .definition = &definition->kind,
                                             .parameters = array})
                 : NULL;
}

const inf_type *element_numbered(struct model *model, uint64_t number, const char *at)
{
    inf_context *ctx = model->module->context;
    if (number >= COUNT_OF(elements)) {
        model_error(model, at, E_ONNX, "this release knows no element type %lld",
                    (long long)number);
        return NULL;
    }
    uint8_t detail = elements[number].detail;
    switch (elements[number].kind) {
    case TYPE_INTEGER:
        return type_integer(ctx, elements[number].width, detail);
    case TYPE_FLOAT:
        return type_float(ctx, detail);
    case TYPE_COMPLEX:
        return type_complex(ctx, type_float(ctx, detail));
    case TYPE_DIALECT:
        return own_type(ctx, "String", NULL, 0);
    default:
        return type_unknown(ctx);
    }
}

uint64_t element_number(struct model *model, const inf_type *element)
{
    for (uint64_t number = 1; element->kind != TYPE_UNKNOWN && number < COUNT_OF(elements);
         number++)
        if (elements[number].kind == element->kind &&
            element_numbered(model, number, NULL) == element)
            return number;
    return 0;
}

/* Converters write the first few for sizes that have no name, and do not mean that they are equal.
 * No size's name can have a NUL or a `%`. */
static bool is_placeholder(struct span name)
{
    return !name.length || span_is(name, "?") || span_is(name, "None") || span_is(name, "-1") ||
           memchr(name.start, 0, name.length) || memchr(name.start, '%', name.length);
}

static inf_size read_dimension(struct model *model, struct span dimension)
{
    inf_context *ctx = model->module->context;
    inf_size size = INF_DYNAMIC;
    FOR_EACH_FIELD(field, &model->wire, dimension)
    {
        if (field.tag == DIM_VALUE)
            size = field.integer <= INT64_MAX ? (inf_size)field.integer : INF_DYNAMIC;
        if (field.tag == DIM_PARAM)
            size = is_placeholder(field.bytes) ? INF_DYNAMIC
                                               : size_named(ctx, name_get(ctx, field.bytes));
    }
    return size;
}

static const inf_type *read_tensor_type(struct model *model, struct field tensor)
{
    struct field shape = find_field(&model->wire, tensor.bytes, PROTO_SHAPE);
    inf_size sizes[LIMIT_RANK];
    int32_t rank = shape.start ? 0 : UNRANKED;
    FOR_EACH_FIELD(field, &model->wire, shape.bytes)
    {
        if (field.tag == SHAPE_DIM && rank == LIMIT_RANK) {
            model_error(model, shape.start, E_LIMIT, "a rank is at most %d", LIMIT_RANK);
            return NULL;
        }
        if (field.tag == SHAPE_DIM)
            sizes[rank++] = read_dimension(model, field.bytes);
    }
    uint64_t element = find_field(&model->wire, tensor.bytes, PROTO_ELEMENT).integer;
    return type_tensor(model->module->context, rank, sizes,
                       element_numbered(model, element, tensor.start));
}

static const inf_type *read_nested_type(struct model *model, struct span proto, uint32_t depth)
{
    inf_context *ctx = model->module->context;
    struct field kind = {0};
    FOR_EACH_FIELD(field, &model->wire, proto)
    if (field.tag == PROTO_TENSOR || field.tag == PROTO_SPARSE || field.tag == PROTO_MAP ||
        field.tag == PROTO_SEQUENCE || field.tag == PROTO_OPTIONAL)
        kind = field;
    if (!kind.start)
        return type_unknown(ctx);
    if (kind.tag == PROTO_TENSOR || kind.tag == PROTO_SPARSE)
        return read_tensor_type(model, kind);
    if (depth == LIMIT_TYPE_NESTING) {
        model_error(model, kind.start, E_LIMIT, "types nest more than %d deep", LIMIT_TYPE_NESTING);
        return NULL;
    }
    bool is_map = kind.tag == PROTO_MAP;
    struct field inner = find_field(&model->wire, kind.bytes, is_map ? PROTO_SHAPE : PROTO_ITEM);
    const inf_type *item = read_nested_type(model, inner.bytes, depth + 1);
    if (!item || !is_map)
        return own_type(ctx, kind.tag == PROTO_SEQUENCE ? "Seq" : "Opt", &item, 1);
    uint64_t key = find_field(&model->wire, kind.bytes, PROTO_ELEMENT).integer;
    return own_type(ctx, "Map",
                    (const inf_type *[]){element_numbered(model, key, kind.start), item}, 2);
}

const inf_type *read_type_proto(struct model *model, struct span proto)
{
    return read_nested_type(model, proto, 0);
}
