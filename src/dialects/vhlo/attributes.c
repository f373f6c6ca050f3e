/* attributes.c - VHLO's attributes. */
#include "dialects/vhlo/vhlo.h"

#include "definitions/registry.h"
#include "dialects/builtin/encoding.h"
#include "interpreter/dialect_types.h"
#include "ir/blobs.h"
#include "op_syntax/properties.h"
#include "types/elements.h"
#include "types/scalar.h"

#include <stdio.h>

enum {
    ARRAY = 1,
    BOOLEAN = 2,
    API_VERSION = 5,
    DICTIONARY = 6,
    FLOAT = 8,
    INTEGER = 9,
    STRING = 14,
    TENSOR = 15,
    TYPE = 17,
};

static const struct code_reader *const borrowed[] = {
    [ARRAY] = &builtin_attribute_readers[ARRAY_ATTRIBUTE],
    [DICTIONARY] = &builtin_attribute_readers[DICTIONARY_ATTRIBUTE],
    [FLOAT] = &builtin_attribute_readers[FLOAT_ATTRIBUTE],
    [INTEGER] = &builtin_attribute_readers[INTEGER_ATTRIBUTE],
    [STRING] = &builtin_attribute_readers[STRING_ATTRIBUTE],
    [TENSOR] = &builtin_attribute_readers[DENSE_ATTRIBUTE],
    [TYPE] = &builtin_attribute_readers[TYPE_ATTRIBUTE],
};

/* How one parameter of a StableHLO attribute is stored. */
enum storage {
    AS_CASE = 1, /* of an enum, in a varint */
    AS_NUMBER,   /* of the parameter's type */
    AS_INTEGERS,
    AS_REFERENCE,
    AS_SYMBOL,    /* a reference, in which a string stands for a symbol */
    AS_OPTIONAL,  /* (attribute, is-present):varint */
    AS_ANNOUNCED, /* is-present:varint attribute? */
};

enum { MOST_PARAMETERS = 4 };

static const struct stablehlo_attribute {
    const char *mnemonic;
    enum storage parameters[MOST_PARAMETERS];
    unsigned since;
} defined[] = {
    [3] = {"comparison_direction", {AS_CASE}},
    [4] = {"comparison_type", {AS_CASE}},
    [7] = {"fft_type", {AS_CASE}},
    [10] = {"output_operand_alias", {AS_INTEGERS, AS_NUMBER, AS_INTEGERS}},
    [11] = {"precision", {AS_CASE}},
    [12] = {"rng_algorithm", {AS_CASE}},
    [13] = {"rng_distribution", {AS_CASE}},
    [16] = {"transpose", {AS_CASE}},
    [18] = {"bounds", {AS_INTEGERS}},
    [19] = {"result_accuracy_mode", {AS_CASE}, VERSION(1, 9)},
    [20] = {"result_accuracy", {AS_NUMBER, AS_NUMBER, AS_NUMBER, AS_REFERENCE}, VERSION(1, 9)},
    [21] = {"sub_axis_info", {AS_NUMBER, AS_NUMBER}, VERSION(1, 16)},
    [22] = {"axis_ref", {AS_REFERENCE, AS_ANNOUNCED}, VERSION(1, 16)},
    [23] = {"replica_group_mesh_axes", {AS_SYMBOL, AS_REFERENCE}, VERSION(1, 16)},
    [24] = {"mesh_axis", {AS_REFERENCE, AS_NUMBER}, VERSION(1, 16)},
    [25] = {"mesh", {AS_REFERENCE, AS_OPTIONAL}, VERSION(1, 16)},
};

bool is_stablehlo_attribute(const inf_attr *attr, const char *mnemonic)
{
    return attr->kind == ATTR_DIALECT &&
           span_is(name_span(attr->definition->dialect), "stablehlo") &&
           span_is(name_span(attr->definition->mnemonic), mnemonic);
}

/* Reading */

static const inf_attr *read_parameter(struct cursor *cursor, enum storage storage,
                                      const struct member *member)
{
    inf_context *ctx = cursor_context(cursor);
    const struct constraint *constraint = constraint_storage(member->constraint);
    const inf_attr *attr;
    switch (storage) {
    case AS_CASE:
        return attr_integer(ctx, constraint->enumeration->storage, (int64_t)read_varint(cursor));
    case AS_NUMBER:
        return read_number(cursor, constraint->type);
    case AS_INTEGERS:
        return read_integers(cursor);
    case AS_OPTIONAL:
        return read_optional_attribute(cursor);
    case AS_ANNOUNCED:
        return read_varint(cursor) ? read_attribute(cursor) : NULL;
    default:
        attr = read_attribute(cursor);
        return storage == AS_SYMBOL && attr && attr->kind == ATTR_STRING
                   ? attr_symbol(ctx, attr->name)
                   : attr;
    }
}

static const inf_attr *read_defined(struct cursor *cursor, const struct stablehlo_attribute *row)
{
    inf_context *ctx = cursor_context(cursor);
    struct place place = parser_place(cursor->decoding->parser, cursor->at);
    const struct definition *definition = registry_type_definition(
        ctx, SUBJECT_ATTRIBUTE, span_of("stablehlo"), span_of(row->mnemonic));
    const inf_attr *parameters[MOST_PARAMETERS];
    for (uint32_t i = 0; definition && i < definition->member_count; i++)
        parameters[i] = read_parameter(cursor, row->parameters[i], &definition->members[i]);
    return note_outcome(cursor, definition && !ctx->heap.exhausted)
               ? rule_build_attr(ctx, definition, parameters, place)
               : NULL;
}

const inf_attr *read_vhlo_attribute(struct cursor *cursor, int code)
{
    inf_context *ctx = cursor_context(cursor);
    if ((size_t)code < COUNT_OF(borrowed) && borrowed[code])
        return borrowed[code]->read_attribute(cursor, borrowed[code]->variant);
    if ((size_t)code < COUNT_OF(defined) && defined[code].mnemonic)
        return read_defined(cursor, &defined[code]);
    if (code == BOOLEAN)
        return attr_bool(ctx, read_varint(cursor));
    if (code == API_VERSION)
        return attr_integer(ctx, type_integer(ctx, 32, SIGNLESS), (int64_t)read_varint(cursor));
    char what[64];
    snprintf(what, sizeof what, "the attribute with code %d", code);
    report_newer(cursor, what);
    return NULL;
}

/* Writing */

static void put_parameter(struct encoder *encoder, enum storage storage, const inf_attr *value)
{
    switch (storage) {
    case AS_CASE:
        put_varint(encoder, (uint64_t)value->integer);
        break;
    case AS_NUMBER:
        put_number(encoder, value);
        break;
    case AS_INTEGERS:
        put_integers(encoder, value);
        break;
    case AS_OPTIONAL:
        put_optional_attribute(encoder, value);
        break;
    default:
        if (storage == AS_ANNOUNCED)
            put_varint(encoder, value != NULL);
        if (value)
            put_attribute(encoder, value);
    }
}

/* Each of the next three is false if VHLO has no such attribute. */
static bool put_defined(struct encoder *encoder, const inf_attr *attr)
{
    for (unsigned code = 0; code < COUNT_OF(defined); code++) {
        const struct stablehlo_attribute *row = &defined[code];
        if (!row->mnemonic || !is_stablehlo_attribute(attr, row->mnemonic))
            continue;
        require_version(encoder, row->since, span_of(row->mnemonic));
        put_code(encoder, VHLO, code);
        for (uint32_t i = 0; i < attr->count; i++)
            put_parameter(encoder, row->parameters[i], attr->items[i]);
        return true;
    }
    return false;
}

static bool put_scalar(struct encoder *encoder, const inf_attr *number)
{
    /* StableHLO has the integer types of two bits, and cannot read an attribute of one. */
    if (leaf_code(encoder->context, number->type) < 0 || number->type->width == 2)
        return false;
    if (scalar_is_bit(number->type)) {
        put_code(encoder, VHLO, BOOLEAN);
        put_varint(encoder, (uint64_t)number->integer);
    } else {
        put_code(encoder, VHLO, number->kind == ATTR_FLOAT ? FLOAT : INTEGER);
        put_type(encoder, number->type);
        put_number(encoder, number);
    }
    return true;
}

/* Whether a resource's blob is there, and is what the raw form of its elements would be. */
static bool is_raw_blob(const inf_module *module, const inf_attr *resource)
{
    const struct resource *blob = module_find_blob(module, resource->name);
    struct element_layout layout = element_layout(resource->type);
    uint64_t length;
    return blob && !layout.packed &&
           !__builtin_mul_overflow(dense_count(resource->type), layout.size, &length) &&
           length == blob_length(blob);
}

/* Arrays of i64 and i1 become tensors, and so do resources. */
static bool put_tensor(struct encoder *encoder, const inf_attr *attr)
{
    inf_context *ctx = encoder->context;
    if (attr->kind == ATTR_DENSE_ARRAY) {
        if (attr->type != type_integer(ctx, 64, SIGNLESS) &&
            attr->type != type_integer(ctx, 1, SIGNLESS))
            return false;
        const inf_type *type = type_tensor(ctx, 1, &attr->integer, attr->type);
        if (!type || !(attr = attr_dense_bytes(ctx, type, (const void *)attr->data.start,
                                               attr->data.length)))
            return true;
    }
    if (attr->type->kind != TYPE_TENSOR || !element_layout(attr->type).scalar ||
        (attr->kind == ATTR_RESOURCE && !is_raw_blob(encoder->module, attr)))
        return false;
    put_code(encoder, VHLO, TENSOR);
    put_type(encoder, attr->type);
    put_weights(encoder, attr);
    return true;
}

static bool put_in_vhlo(struct encoder *encoder, const inf_attr *attr)
{
    switch (attr->kind) {
    case ATTR_INTEGER:
    case ATTR_FLOAT:
        return put_scalar(encoder, attr);
    case ATTR_STRING:
    case ATTR_SYMBOL:
        if (attr->type || attr->count)
            return false;
        put_code(encoder, VHLO, STRING);
        put_string(encoder, attr->name);
        return true;
    case ATTR_TYPE:
        put_code(encoder, VHLO, TYPE);
        put_type(encoder, attr->type);
        return true;
    case ATTR_ARRAY:
        put_code(encoder, VHLO, ARRAY);
        put_attributes(encoder, attr->items, attr->count);
        return true;
    case ATTR_DICTIONARY:
        put_code(encoder, VHLO, DICTIONARY);
        put_entries(encoder, attr, &vhlo_codec);
        return true;
    case ATTR_DENSE_ARRAY:
    case ATTR_DENSE:
    case ATTR_RESOURCE:
        return put_tensor(encoder, attr);
    default:
        return put_defined(encoder, attr);
    }
}

/* A dialect keeps its codes from one version to the next, and may not keep its text. */
static void put_foreign_attribute(struct encoder *encoder, const inf_attr *attr)
{
    if (!put_by_definition(encoder, attr))
        builtin_codec.put_attribute(encoder, attr);
}

static void put_foreign_type(struct encoder *encoder, const inf_type *type)
{
    builtin_codec.put_type(encoder, type);
}

static void put_vhlo_attribute(struct encoder *encoder, const inf_attr *attr)
{
    if (put_in_vhlo(encoder, attr))
        return;
    if (artifact_of(encoder)->version < MIXING_SINCE)
        require_version(encoder, MIXING_SINCE, span_of(attr_text(encoder->context, attr)));
    encoder->codec = &foreign_codec;
    put_foreign_attribute(encoder, attr);
}

static void put_api_version(struct encoder *encoder, const inf_attr *version)
{
    enum { TYPED_FFI = 4 };
    if (version->integer == TYPED_FFI)
        require_version(encoder, VERSION(1, 3), span_of("API_VERSION_TYPED_FFI"));
    put_code(encoder, VHLO, API_VERSION);
    put_varint(encoder, (uint64_t)version->integer);
}

static void put_discardable(struct encoder *encoder, const inf_attr *dictionary)
{
    encoder->codec = encoder->plain;
    put_code(encoder, MODULE_DIALECT, DICTIONARY_ATTRIBUTE);
    put_entries(encoder, dictionary, &vhlo_codec);
}

const struct codec vhlo_codec = {put_vhlo_type, put_vhlo_attribute};
const struct codec api_version_codec = {.put_attribute = put_api_version};
const struct codec discardable_codec = {.put_attribute = put_discardable};
const struct codec foreign_codec = {put_foreign_type, put_foreign_attribute};
