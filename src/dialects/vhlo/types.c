/* types.c - VHLO's types. Most are stored as the builtin or quantized type is, under another code.
 */
#include "dialects/vhlo/vhlo.h"

#include "definitions/registry.h"
#include "dialects/builtin/encoding.h"
#include "dialects/quant/quant.h"
#include "interpreter/dialect_types.h"
#include "type_syntax/builtin_parser.h"

#include <stdio.h>

enum {
    COMPLEX = 1,
    FUNCTION = 8,
    TENSOR = 20,
    ENCODED_TENSOR = 21,
    TUPLE = 23,
    PER_TENSOR = 24,
    UNRANKED_TENSOR = 25,
    PER_AXIS = 30,
    BUFFER = 41,
    FUTURE = 42,
};

/* The types that are only a code. */
static const struct {
    const char *spelling;
    unsigned since;
} leaves[] = {
    [0] = {"i1"},
    [2] = {"bf16"},
    [3] = {"f16"},
    [4] = {"f32"},
    [5] = {"f64"},
    [6] = {"f8E4M3FN"},
    [7] = {"f8E5M2"},
    [9] = {"index"},
    [10] = {"i4"},
    [11] = {"i8"},
    [12] = {"i16"},
    [13] = {"i32"},
    [14] = {"i64"},
    [15] = {"ui4"},
    [16] = {"ui8"},
    [17] = {"ui16"},
    [18] = {"ui32"},
    [19] = {"ui64"},
    [22] = {"!stablehlo.token"},
    [26] = {"!shape.witness"},
    [27] = {"f8E4M3FNUZ"},
    [28] = {"f8E5M2FNUZ"},
    [29] = {"f8E4M3B11FNUZ"},
    [31] = {"i2", VERSION(1, 2)},
    [32] = {"ui2", VERSION(1, 2)},
    [33] = {"none", VERSION(1, 6)},
    [34] = {"tf32", VERSION(1, 6)},
    [35] = {"f8E4M3", VERSION(1, 7)},
    [36] = {"f8E3M4", VERSION(1, 7)},
    [37] = {"f4E2M1FN", VERSION(1, 8)},
    [38] = {"f6E2M3FN", VERSION(1, 8)},
    [39] = {"f6E3M2FN", VERSION(1, 8)},
    [40] = {"f8E8M0FNU", VERSION(1, 8)},
};

static const struct code_reader *const borrowed[] = {
    [COMPLEX] = &builtin_type_readers[COMPLEX_TYPE],
    [FUNCTION] = &builtin_type_readers[FUNCTION_TYPE],
    [TENSOR] = &builtin_type_readers[TENSOR_TYPE],
    [ENCODED_TENSOR] = &builtin_type_readers[ENCODED_TENSOR_TYPE],
    [TUPLE] = &builtin_type_readers[TUPLE_TYPE],
    [PER_TENSOR] = &quant_type_readers[PER_TENSOR_TYPE],
    [UNRANKED_TENSOR] = &builtin_type_readers[UNRANKED_TENSOR_TYPE],
    [PER_AXIS] = &quant_type_readers[PER_AXIS_TYPE],
};

/* Reading */

/* buffer ::= tensor */
static const inf_type *read_buffer(struct cursor *cursor)
{
    const inf_type *tensor = read_vhlo_type(cursor, TENSOR);
    if (!tensor || !insist(cursor, is_valid_element(TYPE_MEMREF, tensor->element),
                           "an element type that its container cannot hold"))
        return NULL;
    return type_get(cursor_context(cursor), &(inf_type){.kind = TYPE_MEMREF,
                                                        .rank = tensor->rank,
                                                        .sizes = tensor->sizes,
                                                        .element = tensor->element});
}

/* future ::= count type* */
static const inf_type *read_future(struct cursor *cursor)
{
    inf_context *ctx = cursor_context(cursor);
    struct place place = parser_place(cursor->decoding->parser, cursor->at);
    uint32_t count = read_count(cursor);
    const inf_attr **items = CURSOR_ARRAY(cursor, const inf_attr *, count);
    for (uint32_t i = 0; items && i < count; i++)
        note_outcome(cursor, (items[i] = attr_type(ctx, read_type(cursor))) != NULL);
    const inf_attr *types = has_failed(cursor) ? NULL : attr_array(ctx, items, count);
    const struct definition *future =
        registry_type_definition(ctx, SUBJECT_TYPE, span_of("stablehlo"), span_of("future"));
    return types && future ? rule_build_type(ctx, future, &types, place) : NULL;
}

const inf_type *read_vhlo_type(struct cursor *cursor, int code)
{
    if ((size_t)code < COUNT_OF(borrowed) && borrowed[code])
        return borrowed[code]->read_type(cursor, borrowed[code]->variant);
    if ((size_t)code < COUNT_OF(leaves) && leaves[code].spelling) {
        const inf_attr *leaf = spelt_attribute(cursor_context(cursor), leaves[code].spelling);
        return leaf ? leaf->type : NULL;
    }
    if (code == BUFFER || code == FUTURE)
        return code == BUFFER ? read_buffer(cursor) : read_future(cursor);
    char what[64];
    snprintf(what, sizeof what, "the type with code %d", code);
    report_newer(cursor, what);
    return NULL;
}

/* Writing */

static const inf_attr *parameter(const inf_type *type, const char *name)
{
    return type->parameters
        ->items[definition_member(full_definition(type->definition), span_of(name))->position];
}

static bool is_of(const inf_type *type, const char *dialect, const char *mnemonic)
{
    return type->kind == TYPE_DIALECT && span_is(name_span(type->definition->dialect), dialect) &&
           span_is(name_span(type->definition->mnemonic), mnemonic);
}

/* The grammar is in quant/encoding.c. */
static void put_quantized(struct encoder *encoder, const inf_type *type)
{
    const inf_attr *axis = parameter(type, "axis"), *scales = parameter(type, "scales");
    const inf_attr *zero_points = parameter(type, "zero_points");
    put_code(encoder, VHLO, axis ? PER_AXIS : PER_TENSOR);
    put_varint(encoder, (uint64_t)parameter(type, "is_signed")->integer);
    put_type(encoder, parameter(type, "storage")->type);
    put_type(encoder, parameter(type, "expressed")->type);
    if (axis) {
        put_varint(encoder, (uint64_t)axis->integer);
    } else {
        put_number(encoder, scales->items[0]);
        put_signed(encoder, dense_array_at(zero_points, 0));
    }
    put_number(encoder, parameter(type, "storage_min"));
    put_number(encoder, parameter(type, "storage_max"));
    if (!axis)
        return;
    put_varint(encoder, scales->count);
    for (uint32_t i = 0; i < scales->count; i++)
        put_number(encoder, scales->items[i]);
    put_integers(encoder, zero_points);
}

static void put_future(struct encoder *encoder, const inf_type *type)
{
    const inf_attr *types = parameter(type, "types");
    require_version(encoder, VERSION(1, 15), span_of("!stablehlo.future"));
    put_code(encoder, VHLO, FUTURE);
    put_varint(encoder, types->count);
    for (uint32_t i = 0; i < types->count; i++)
        put_type(encoder, types->items[i]->type);
}

/* False if VHLO has no such type. */
static bool put_shaped(struct encoder *encoder, const inf_type *type)
{
    if (type->contents & CONTAINS_SYMBOLIC)
        return false;
    if (type->kind == TYPE_MEMREF) {
        if (type->rank == UNRANKED || type->encoding || type->memory_space)
            return false;
        require_version(encoder, VERSION(1, 13), span_of("memref"));
        put_code(encoder, VHLO, BUFFER);
    } else if (type->encoding) {
        if (!is_stablehlo_attribute(type->encoding, "bounds"))
            return false;
        put_code(encoder, VHLO, ENCODED_TENSOR);
        put_attribute(encoder, type->encoding);
    } else {
        put_code(encoder, VHLO, type->rank == UNRANKED ? UNRANKED_TENSOR : TENSOR);
    }
    put_shape(encoder, type);
    return true;
}

int leaf_code(inf_context *ctx, const inf_type *type)
{
    const char *spelling = type_text(ctx, type);
    for (size_t code = 0; code < COUNT_OF(leaves); code++)
        if (leaves[code].spelling && strcmp(leaves[code].spelling, spelling) == 0)
            return (int)code;
    return -1;
}

static bool put_leaf(struct encoder *encoder, const inf_type *type)
{
    int code = leaf_code(encoder->context, type);
    if (code < 0)
        return false;
    require_version(encoder, leaves[code].since, span_of(leaves[code].spelling));
    put_code(encoder, VHLO, (unsigned)code);
    return true;
}

void put_vhlo_type(struct encoder *encoder, const inf_type *type)
{
    if (type->kind == TYPE_COMPLEX) {
        put_code(encoder, VHLO, COMPLEX);
        put_type(encoder, type->element);
    } else if (type->kind == TYPE_FUNCTION || type->kind == TYPE_TUPLE) {
        put_code(encoder, VHLO, type->kind == TYPE_FUNCTION ? FUNCTION : TUPLE);
        put_members(encoder, type);
    } else if (is_of(type, "quant", "uniform") && !parameter(type, "grid")) {
        put_quantized(encoder, type);
    } else if (is_of(type, "stablehlo", "future")) {
        put_future(encoder, type);
    } else if (type->kind == TYPE_TENSOR || type->kind == TYPE_MEMREF ? put_shaped(encoder, type)
                                                                      : put_leaf(encoder, type)) {
        return;
    } else if (type->kind == TYPE_OPAQUE && artifact_of(encoder)->follows_input) {
        put_as_text(encoder, type, NULL);
    } else {
        encoder_refuse(encoder, E_BYTECODE, "a portable artifact cannot hold the type '%s'",
                       type_text(encoder->context, type));
    }
}
