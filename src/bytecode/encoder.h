/* encoder.h - writing the numbers, strings and references that bytecode is made of.
 *
 * A string, type or attribute gets the next index when it is first referred to, and is encoded
 * later, so nothing here recurses. All but the weights is collected before any of the file is
 * written. The first fault is remembered, and writing may go on regardless.
 */
#ifndef BYTECODE_ENCODER_H
#define BYTECODE_ENCODER_H

#include "op_syntax/module.h"
#include "op_syntax/resources.h"
#include "type_syntax/printer.h"

struct encoder;

/* One way to store types and attributes. Each function begins with put_code, or is put_as_text. */
struct codec {
    void (*put_type)(struct encoder *encoder, const inf_type *type);
    void (*put_attribute)(struct encoder *encoder, const inf_attr *attr);
};

/* How an op is stored. */
struct op_form {
    const struct name *name;
    const inf_attr *attributes; /* a dictionary, or NULL */
    const struct codec *attribute_codec;
    const struct codec *type_codec; /* for its results, and the arguments of its blocks */
};

/* What tells one kind of file from another. It may be the first field of a larger record. */
struct profile {
    const char *producer;

    /* Fills in the form, and puts the op's stored properties if it has any. The answer serves every
     * op with the same kind, attributes and mark, and as many operands and regions. */
    void (*describe)(struct encoder *encoder, const inf_op *op, struct op_form *form);
};

/* Names, in the order of their first use. */
struct name_table {
    VECTOR(const struct name *) names;
    struct map numbers; /* from 1 */
};

struct encoded_entry {
    const void *item;
    const struct codec *codec;
    const inf_attr *weights; /* whose elements follow its bytes, or NULL */
    uint64_t weights_length;
    size_t start, length; /* among the bytes of its table */
    uint32_t index, dialect;
    bool is_text;
};

/* The types, or the attributes. */
struct entry_table {
    VECTOR(struct encoded_entry *) entries;
    struct table known; /* by item and codec */
    uint32_t encoded_count;
    struct writer bytes;
};

struct encoder {
    inf_context *context;
    const inf_module *module;
    struct profile *profile;
    const struct codec *plain; /* MLIR's codes for what is builtin, and text for the rest */
    const struct codec *codec; /* of what is referred to: at first, that of what refers to it */

    /* The rest is private to src/bytecode. */
    struct writer *bytes;        /* where puts go */
    struct encoded_entry *entry; /* that is being encoded, or NULL */
    const inf_op *op;            /* likewise */
    enum printed_locations locations;
    bool failed, has_warned;
    struct arena arena;
    struct name_table strings, dialects, op_names, resource_keys;
    struct map undefined_ops; /* by name */
    struct entry_table attributes, types;
    struct writer ir, properties;
    uint32_t property_count;
    struct printer printer;
    struct resource_uses quoted_resources;
    struct map alias_numbers, quoted_distincts, distinct_holders; /* see quotations.c */
    uint64_t expansion;
};

/* The module has been verified. With no `out`, this only finds whether it could be written. False
 * after an error. */
bool write_bytecode(const inf_module *module, enum printed_locations locations,
                    struct profile *profile, struct writer *out);

/* The form that any MLIR tool reads, whichever version of the op's dialect it has. */
void describe_plainly(struct encoder *encoder, const inf_op *op, struct op_form *form);

static inline bool encoder_has_failed(const struct encoder *encoder)
{
    return encoder->failed || encoder->context->heap.exhausted;
}

/* Reports, at the op that is being written, why it cannot be. */
void encoder_refuse(struct encoder *encoder, enum code code, const char *format, ...)
    INF_PRINTF_LIKE(3);

void put_byte(struct encoder *encoder, uint8_t byte);
void put_varint(struct encoder *encoder, uint64_t number);
void put_signed(struct encoder *encoder, int64_t number);

static inline void put_flagged(struct encoder *encoder, uint64_t number, bool flag)
{
    put_varint(encoder, number << 1 | flag);
}

/* These are the counterparts of read_blob, read_integers and read_number. */
void put_blob(struct encoder *encoder, struct span bytes);
void put_integers(struct encoder *encoder, const inf_attr *array);
void put_number(struct encoder *encoder, const inf_attr *number);

/* References. NULL stands for a failure that has been reported. */
void put_string(struct encoder *encoder, const struct name *string);
void put_resource_key(struct encoder *encoder, const struct name *key);
uint32_t type_number(struct encoder *encoder, const inf_type *type, const struct codec *codec);
uint32_t attribute_number(struct encoder *encoder, const inf_attr *attr, const struct codec *codec);
void put_type(struct encoder *encoder, const inf_type *type);
void put_attribute(struct encoder *encoder, const inf_attr *attr);

/* Here NULL is an attribute that is absent. */
void put_optional_attribute(struct encoder *encoder, const inf_attr *attr);

/* A count, and then that many references. */
void put_types(struct encoder *encoder, const inf_type *const *types, uint32_t count);
void put_attributes(struct encoder *encoder, const inf_attr *const *attrs, uint32_t count);

/* The rest is for codecs. This begins an entry in the encoding of that dialect. */
void put_code(struct encoder *encoder, const char *dialect, unsigned code);

/* The whole entry for the type, or else the attribute. */
void put_as_text(struct encoder *encoder, const inf_type *type, const inf_attr *attr);

/* The whole entry, if the attribute's dialect has a code for its mnemonic. */
bool put_by_definition(struct encoder *encoder, const inf_attr *attr);

/* Ends an entry with the raw form of dense numbers, or with the blob that a resource names. They
 * are not copied until the file is written. */
void put_weights(struct encoder *encoder, const inf_attr *weights);

#endif
