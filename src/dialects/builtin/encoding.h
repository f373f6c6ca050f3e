/* encoding.h - the builtin types and attributes in bytecode, by their codes. */
#ifndef DIALECTS_BUILTIN_ENCODING_H
#define DIALECTS_BUILTIN_ENCODING_H

#include "bytecode/encoding.h"

enum { BUILTIN_TYPE_CODES = 21, BUILTIN_ATTRIBUTE_CODES = 23 };

extern const struct code_reader builtin_type_readers[BUILTIN_TYPE_CODES];
extern const struct code_reader builtin_attribute_readers[BUILTIN_ATTRIBUTE_CODES];

#endif
