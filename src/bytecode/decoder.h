/* decoder.h - the tables of one bytecode file, shared by the files of its reader.
 *
 * Strings, types and attributes are decoded when they are first referred to. Locations are most of
 * a file's attributes, and wait until a diagnostic or the printer asks for one; so the decoder
 * lives as long as its source.
 */
#ifndef BYTECODE_DECODER_H
#define BYTECODE_DECODER_H

#include "bytecode/container.h"
#include "bytecode/encoding.h"
#include "op_syntax/op_parser.h"

struct stored_string {
    struct span text;
    const struct name *name; /* NULL until it is used */
};

struct stored_dialect {
    const struct name *name;
    const struct encoding *encoding; /* may be NULL */
};

struct stored_op_name {
    const struct stored_dialect *dialect;
    const struct name *mnemonic;
    const struct op_kind *kind;
    bool was_registered; /* in the tool that wrote the file, which then laid out its properties */
};

/* A type or an attribute. It ends where the next one starts. */
struct entry {
    const void *decoded;
    uint32_t offset;
    uint32_t dialect : 30;
    uint32_t is_encoded : 1; /* and not text */
    uint32_t is_started : 1;
};

struct decoder {
    struct decoding public;
    struct locator locator;
    struct op_parser text; /* its module is NULL once the file is read */
    struct arena arena;    /* of the tables */
    uint64_t version;

    struct stored_string *strings;
    struct stored_dialect *dialects;
    struct stored_op_name *op_names;
    struct entry *entries; /* the attributes, the types, and one that marks their end */
    struct span *properties;
    uint32_t string_count, dialect_count, op_name_count, attribute_count, type_count;
    uint32_t property_count;
    VECTOR(const struct name *) resource_keys;
};

static inline struct decoder *decoder_of(const struct cursor *cursor)
{
    return (struct decoder *)(void *)cursor->decoding;
}

static inline uint32_t cursor_offset(const struct cursor *cursor)
{
    return parser_place(cursor->decoding->parser, cursor->at).offset;
}

/* sections.c: the first reads all that follows the magic number but the IR, which it returns. */
struct cursor read_tables(struct cursor *file);
struct cursor read_section(struct cursor *cursor, enum section expected);

/* entries.c: these give NULL on failure. */
const struct name *string_at(struct cursor *cursor, uint64_t index);
const inf_attr *attribute_at(struct cursor *cursor, uint64_t index);
const inf_type *type_at(struct cursor *cursor, uint64_t index);

/* properties.c: gives an op what is stored for it. `stored` is an item of the decoder's
 * `properties`, and `attributes` a dictionary; either may be NULL. */
bool decode_attributes(struct cursor *cursor, inf_op *op, const struct stored_op_name *name,
                       const struct span *stored, const inf_attr *attributes);

/* operations.c: reads the IR section into the decoder's module. NULL on failure. */
inf_op *read_root(struct cursor *section);

#endif
