/* encoder_parts.h - what the files of the bytecode writer share. */
#ifndef BYTECODE_ENCODER_PARTS_H
#define BYTECODE_ENCODER_PARTS_H

#include "bytecode/container.h"
#include "bytecode/encoder.h"
#include "bytecode/encoding.h"

/* encoder.c */
size_t varint_length(uint64_t number);
void write_varint(struct writer *out, uint64_t number);
uint32_t name_number(struct encoder *encoder, struct name_table *numbering,
                     const struct name *name);

/* Encodes what has been referred to, and all that it refers to. */
void encode_entries(struct encoder *encoder);

/* quotations.c: puts the text of the type, or else the attribute, with no alias in it. */
void put_unquoted(struct encoder *encoder, const inf_type *type, const inf_attr *attr);

/* The first precedes all encoding. The second refuses a `distinct` attribute that an entry other
 * than the current one holds too. */
void note_quoted_distincts(struct encoder *encoder);
bool claim_distinct(struct encoder *encoder, const inf_attr *distinct);

/* op_encoder.c: fills the encoder's `ir`. */
void encode_root(struct encoder *encoder);

/* properties.c: puts them, and says so, if an op's dictionary cannot stand for them. */
bool put_native_properties(struct encoder *encoder, const inf_op *op);

#endif
