/* type_encoding.c - the builtin types in bytecode. They are validated as in text. */
#include "base/limits.h"
#include "dialects/builtin/encoding.h"
#include "interpreter/dialect_types.h"
#include "type_syntax/builtin_parser.h"

/* The parts that a shaped type is stored with. */
enum { SHAPE = 1 << 0, ANNOTATION = 1 << 1 }; /* an encoding, a memory space or scalable flags */

static const inf_type *finish(struct cursor *cursor, const inf_type *description)
{
    return has_failed(cursor) ? NULL : type_get(cursor_context(cursor), description);
}

static const inf_type *read_plain(struct cursor *cursor, int kind)
{
    return finish(cursor, &(inf_type){.kind = (uint8_t)kind});
}

static const inf_type *read_float(struct cursor *cursor, int format)
{
    return type_float(cursor_context(cursor), (enum float_format)format);
}

/* integer ::= (width, signedness:2):varint */
static const inf_type *read_integer(struct cursor *cursor, int kind)
{
    uint64_t bits = read_varint(cursor), width = bits >> 2;
    insist(cursor, width <= LIMIT_INTEGER_WIDTH && (bits & 3) <= UNSIGNED,
           "an invalid integer type");
    return finish(cursor, &(inf_type){(uint8_t)kind, .width = (uint32_t)width,
                                      .signedness = (uint8_t)(bits & 3)});
}

static void append_types(struct cursor *cursor, struct type_list *types)
{
    for (uint32_t left = read_count(cursor); left && !has_failed(cursor); left--) {
        const inf_type *type = read_type(cursor);
        note_outcome(cursor, SCRATCH_PUSH(cursor->decoding->parser, types, type));
    }
}

/* tuple ::= types
 * function ::= types types */
static const inf_type *read_members(struct cursor *cursor, int kind)
{
    struct type_list members = {0};
    if (kind == TYPE_FUNCTION)
        append_types(cursor, &members);
    uint32_t input_count = members.count;
    append_types(cursor, &members);
    return finish(cursor, &(inf_type){(uint8_t)kind, .members = members.items,
                                      .count = members.count, .input_count = input_count});
}

static void read_element(struct cursor *cursor, inf_type *container)
{
    if ((container->element = read_type(cursor)))
        insist(cursor, is_valid_element(container->kind, container->element),
               "an element type that its container cannot hold");
}

static const inf_type *read_complex(struct cursor *cursor, int kind)
{
    inf_type complex = {.kind = (uint8_t)kind};
    read_element(cursor, &complex);
    return finish(cursor, &complex);
}

/* shape ::= (count signed-varint*)? type */
static void read_shape(struct cursor *cursor, inf_type *shaped, int parts)
{
    uint32_t rank = parts & SHAPE ? read_count(cursor) : 0;
    insist(cursor, rank <= LIMIT_RANK, "a shape with too many dimensions");
    inf_size *sizes = CURSOR_ARRAY(cursor, inf_size, rank);
    for (uint32_t i = 0; sizes && i < rank; i++) {
        inf_size size = sizes[i] = read_signed(cursor);
        insist(cursor, shaped->kind == TYPE_VECTOR ? size > 0 : size >= 0 || size == INF_DYNAMIC,
               "an invalid size");
    }
    shaped->rank = parts & SHAPE ? (int32_t)rank : UNRANKED;
    shaped->sizes = sizes;
    read_element(cursor, shaped);
}

/* tensor ::= encoding:attribute? shape */
static const inf_type *read_tensor(struct cursor *cursor, int parts)
{
    struct place place = parser_place(cursor->decoding->parser, cursor->at);
    inf_type tensor = {TYPE_TENSOR, .encoding = parts & ANNOTATION ? read_attribute(cursor) : NULL};
    read_shape(cursor, &tensor, parts);
    const inf_type *type = finish(cursor, &tensor);
    return type && rule_verify_encoding(cursor_context(cursor), type, place) ? type : NULL;
}

/* memref ::= memory-space:attribute? shape layout:attribute? */
static const inf_type *read_memref(struct cursor *cursor, int parts)
{
    struct parser *parser = cursor->decoding->parser;
    inf_type memref = {.kind = TYPE_MEMREF};
    const inf_attr *space = parts & ANNOTATION ? read_attribute(cursor) : NULL;
    read_shape(cursor, &memref, parts);
    const inf_attr *layout = parts & SHAPE ? read_attribute(cursor) : NULL;
    if (has_failed(cursor) || (layout && !set_memref_layout(parser, cursor->at, &memref, layout)) ||
        (space && !set_memref_space(parser, cursor->at, &memref, space)))
        return NULL;
    return finish(cursor, &memref);
}

/* vector ::= (count is-scalable:byte*)? shape */
static const inf_type *read_vector(struct cursor *cursor, int parts)
{
    inf_type vector = {.kind = TYPE_VECTOR};
    uint32_t count = parts & ANNOTATION ? read_count(cursor) : 0;
    if (!insist(cursor, count <= LIMIT_SCALABLE_RANK, "a shape with too many dimensions"))
        return NULL;
    for (uint32_t i = 0; i < count; i++)
        vector.scalable |= (uint64_t)(read_byte(cursor) != 0) << i;
    read_shape(cursor, &vector, parts);
    insist(cursor, !count || count == (uint32_t)vector.rank, "scalable flags of the wrong rank");
    return finish(cursor, &vector);
}

const struct code_reader builtin_type_readers[BUILTIN_TYPE_CODES] = {
    [INTEGER_TYPE] = {.read_type = read_integer, .variant = TYPE_INTEGER},
    [INDEX_TYPE] = {.read_type = read_plain, .variant = TYPE_INDEX},
    [FUNCTION_TYPE] = {.read_type = read_members, .variant = TYPE_FUNCTION},
    [BF16_TYPE] = {.read_type = read_float, .variant = FLOAT_BF16},
    [F16_TYPE] = {.read_type = read_float, .variant = FLOAT_F16},
    [F32_TYPE] = {.read_type = read_float, .variant = FLOAT_F32},
    [F64_TYPE] = {.read_type = read_float, .variant = FLOAT_F64},
    [F80_TYPE] = {.read_type = read_float, .variant = FLOAT_F80},
    [F128_TYPE] = {.read_type = read_float, .variant = FLOAT_F128},
    [COMPLEX_TYPE] = {.read_type = read_complex, .variant = TYPE_COMPLEX},
    [MEMREF_TYPE] = {.read_type = read_memref, .variant = SHAPE},
    [PLACED_MEMREF_TYPE] = {.read_type = read_memref, .variant = SHAPE | ANNOTATION},
    [NONE_TYPE] = {.read_type = read_plain, .variant = TYPE_NONE},
    [TENSOR_TYPE] = {.read_type = read_tensor, .variant = SHAPE},
    [ENCODED_TENSOR_TYPE] = {.read_type = read_tensor, .variant = SHAPE | ANNOTATION},
    [TUPLE_TYPE] = {.read_type = read_members, .variant = TYPE_TUPLE},
    [UNRANKED_MEMREF_TYPE] = {.read_type = read_memref},
    [PLACED_UNRANKED_MEMREF_TYPE] = {.read_type = read_memref, .variant = ANNOTATION},
    [UNRANKED_TENSOR_TYPE] = {.read_type = read_tensor},
    [VECTOR_TYPE] = {.read_type = read_vector, .variant = SHAPE},
    [SCALABLE_VECTOR_TYPE] = {.read_type = read_vector, .variant = SHAPE | ANNOTATION},
};
