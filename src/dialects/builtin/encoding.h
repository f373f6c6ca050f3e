/* encoding.h - the builtin types and attributes in bytecode, by their codes. */
#ifndef DIALECTS_BUILTIN_ENCODING_H
#define DIALECTS_BUILTIN_ENCODING_H

#include "bytecode/encoding.h"

enum {
    INTEGER_TYPE,
    INDEX_TYPE,
    FUNCTION_TYPE,
    BF16_TYPE,
    F16_TYPE,
    F32_TYPE,
    F64_TYPE,
    F80_TYPE,
    F128_TYPE,
    COMPLEX_TYPE,
    MEMREF_TYPE,
    PLACED_MEMREF_TYPE, /* with a memory space */
    NONE_TYPE,
    TENSOR_TYPE,
    ENCODED_TENSOR_TYPE,
    TUPLE_TYPE,
    UNRANKED_MEMREF_TYPE,
    PLACED_UNRANKED_MEMREF_TYPE,
    UNRANKED_TENSOR_TYPE,
    VECTOR_TYPE,
    SCALABLE_VECTOR_TYPE,
    BUILTIN_TYPE_CODES,
};

enum {
    ARRAY_ATTRIBUTE,
    DICTIONARY_ATTRIBUTE,
    STRING_ATTRIBUTE,
    TYPED_STRING_ATTRIBUTE,
    SYMBOL_ATTRIBUTE,
    SYMBOL_PATH_ATTRIBUTE,
    TYPE_ATTRIBUTE,
    UNIT_ATTRIBUTE,
    INTEGER_ATTRIBUTE,
    FLOAT_ATTRIBUTE,
    CALL_SITE_LOCATION,
    FILE_LOCATION,
    FUSED_LOCATION,
    ANNOTATED_LOCATION, /* fused, with metadata */
    NAME_LOCATION,
    UNKNOWN_LOCATION,
    RESOURCE_ATTRIBUTE,
    DENSE_ARRAY_ATTRIBUTE,
    DENSE_ATTRIBUTE,
    DENSE_STRINGS_ATTRIBUTE,
    SPARSE_ATTRIBUTE,
    DISTINCT_ATTRIBUTE,
    RANGE_LOCATION,
    BUILTIN_ATTRIBUTE_CODES,
};

extern const struct code_reader builtin_type_readers[BUILTIN_TYPE_CODES];
extern const struct code_reader builtin_attribute_readers[BUILTIN_ATTRIBUTE_CODES];
extern const struct codec builtin_codec;

/* For encodings that store something as builtin does, under a code of their own. A shape is the
 * sizes, if it has a rank, and the element; members are those of a tuple or a function type. */
void put_shape(struct encoder *encoder, const inf_type *shaped);
void put_members(struct encoder *encoder, const inf_type *type);
void put_entries(struct encoder *encoder, const inf_attr *dictionary, const struct codec *values);

#endif
