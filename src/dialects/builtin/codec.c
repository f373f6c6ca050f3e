/* codec.c - writing the builtin types and attributes in bytecode.
 *
 * The grammar is beside their readers. What has no code, or would gain nothing by one, is text.
 */
#include "dialects/builtin/encoding.h"

#include "op_syntax/properties.h"
#include "types/elements.h"

static void begin(struct encoder *encoder, unsigned code)
{
    put_code(encoder, MODULE_DIALECT, code);
}

/* Types */

void put_shape(struct encoder *encoder, const inf_type *shaped)
{
    if (shaped->rank != UNRANKED)
        put_varint(encoder, (uint64_t)shaped->rank);
    for (int32_t i = 0; i < shaped->rank; i++)
        put_signed(encoder, shaped->sizes[i]);
    put_type(encoder, shaped->element);
}

void put_members(struct encoder *encoder, const inf_type *type)
{
    if (type->kind == TYPE_FUNCTION)
        put_types(encoder, type->members, type->input_count);
    put_types(encoder, type->members + type->input_count, type->count - type->input_count);
}

static void put_builtin_type(struct encoder *encoder, const inf_type *type)
{
    if (type->kind == TYPE_INTEGER) {
        begin(encoder, INTEGER_TYPE);
        put_varint(encoder, (uint64_t)type->width << 2 | type->signedness);
    } else if (type->kind == TYPE_FUNCTION || type->kind == TYPE_TUPLE) {
        begin(encoder, type->kind == TYPE_FUNCTION ? FUNCTION_TYPE : TUPLE_TYPE);
        put_members(encoder, type);
    } else if (type->kind == TYPE_TENSOR && !(type->contents & CONTAINS_SYMBOLIC)) {
        begin(encoder, type->rank == UNRANKED ? UNRANKED_TENSOR_TYPE
                       : type->encoding       ? ENCODED_TENSOR_TYPE
                                              : TENSOR_TYPE);
        if (type->encoding)
            put_attribute(encoder, type->encoding);
        put_shape(encoder, type);
    } else {
        put_as_text(encoder, type, NULL);
    }
}

/* Attributes */

static void put_name(struct encoder *encoder, const struct name *name)
{
    put_attribute(encoder, attr_get(encoder->context, &(inf_attr){ATTR_STRING, .name = name}));
}

void put_entries(struct encoder *encoder, const inf_attr *dictionary, const struct codec *values)
{
    put_varint(encoder, dictionary_count(dictionary));
    for (uint32_t i = 0; i < dictionary->count; i++)
        put_varint(encoder, attribute_number(encoder, dictionary->items[i],
                                             i % 2 ? values : encoder->codec));
}

static void put_file_location(struct encoder *encoder, const inf_attr *location)
{
    enum { LINE, COLUMN, END_LINE, END_COLUMN, PART_COUNT };
    const uint32_t *range = (const void *)location->data.start;
    bool is_range = range[END_LINE] != range[LINE] || range[END_COLUMN] != range[COLUMN];
    begin(encoder, is_range ? RANGE_LOCATION : FILE_LOCATION);
    put_name(encoder, location->name);
    if (is_range)
        put_varint(encoder, PART_COUNT);
    for (size_t i = 0; i < (is_range ? PART_COUNT : END_LINE); i++)
        put_varint(encoder, range[i]);
}

static void put_location(struct encoder *encoder, const inf_attr *location)
{
    static const inf_attr unknown = {ATTR_LOCATION, .variant = LOCATION_UNKNOWN};
    switch (location->variant) {
    case LOCATION_FILE:
        put_file_location(encoder, location);
        break;
    case LOCATION_NAME:
        begin(encoder, NAME_LOCATION);
        put_name(encoder, location->name);
        put_attribute(encoder,
                      location->count ? location->items[0] : attr_get(encoder->context, &unknown));
        break;
    case LOCATION_CALL_SITE:
        begin(encoder, CALL_SITE_LOCATION);
        put_attribute(encoder, location->items[0]);
        put_attribute(encoder, location->items[1]);
        break;
    case LOCATION_FUSED:
        begin(encoder, location->items[0] ? ANNOTATED_LOCATION : FUSED_LOCATION);
        put_attributes(encoder, location->items + 1, location->count - 1);
        if (location->items[0])
            put_attribute(encoder, location->items[0]);
        break;
    default:
        begin(encoder, UNKNOWN_LOCATION);
    }
}

static void put_dense(struct encoder *encoder, const inf_attr *dense)
{
    begin(encoder, dense->variant == DENSE_STRINGS ? DENSE_STRINGS_ATTRIBUTE : DENSE_ATTRIBUTE);
    put_type(encoder, dense->type);
    if (dense->variant != DENSE_STRINGS) {
        put_weights(encoder, dense);
        return;
    }
    put_varint(encoder, dense_is_splat(dense));
    for (uint32_t i = 0; i < dense->count; i++)
        put_string(encoder, dense->items[i]->name);
}

/* These are their type, if they have one, and then their items. */
static void put_parts(struct encoder *encoder, unsigned code, const inf_attr *attr)
{
    begin(encoder, code);
    if (attr->type)
        put_type(encoder, attr->type);
    for (uint32_t i = 0; i < attr->count; i++)
        put_attribute(encoder, attr->items[i]);
}

static void put_builtin_attribute(struct encoder *encoder, const inf_attr *attr)
{
    switch (attr->kind) {
    case ATTR_UNIT:
        begin(encoder, UNIT_ATTRIBUTE);
        break;
    case ATTR_INTEGER:
    case ATTR_FLOAT:
        put_parts(encoder, attr->kind == ATTR_FLOAT ? FLOAT_ATTRIBUTE : INTEGER_ATTRIBUTE, attr);
        put_number(encoder, attr);
        break;
    case ATTR_STRING:
        begin(encoder, attr->type ? TYPED_STRING_ATTRIBUTE : STRING_ATTRIBUTE);
        put_string(encoder, attr->name);
        if (attr->type)
            put_type(encoder, attr->type);
        break;
    case ATTR_TYPE:
        put_parts(encoder, TYPE_ATTRIBUTE, attr);
        break;
    case ATTR_ARRAY:
        begin(encoder, ARRAY_ATTRIBUTE);
        put_attributes(encoder, attr->items, attr->count);
        break;
    case ATTR_DICTIONARY:
        begin(encoder, DICTIONARY_ATTRIBUTE);
        put_entries(encoder, attr, encoder->codec);
        break;
    case ATTR_SYMBOL:
        begin(encoder, attr->count ? SYMBOL_PATH_ATTRIBUTE : SYMBOL_ATTRIBUTE);
        put_name(encoder, attr->name);
        if (attr->count)
            put_attributes(encoder, attr->items, attr->count);
        break;
    case ATTR_DENSE_ARRAY:
        put_parts(encoder, DENSE_ARRAY_ATTRIBUTE, attr);
        put_varint(encoder, (uint64_t)attr->integer);
        put_blob(encoder, attr->data);
        break;
    case ATTR_DENSE:
        put_dense(encoder, attr);
        break;
    case ATTR_SPARSE:
        put_parts(encoder, SPARSE_ATTRIBUTE, attr);
        break;
    case ATTR_RESOURCE:
        put_parts(encoder, RESOURCE_ATTRIBUTE, attr);
        put_resource_key(encoder, attr->name);
        break;
    case ATTR_DISTINCT:
        put_parts(encoder, DISTINCT_ATTRIBUTE, attr);
        break;
    case ATTR_LOCATION:
        put_location(encoder, attr);
        break;
    default:
        put_as_text(encoder, NULL, attr);
    }
}

const struct codec builtin_codec = {put_builtin_type, put_builtin_attribute};
