/* encoding.h - how a dialect's types and attributes are stored in bytecode.
 *
 * What a dialect does not encode is stored as text, so most dialects need none of this. One that
 * does lists it among its builtins under its own name, as `{"toy", .encoding = &toy_encoding}`.
 */
#ifndef BYTECODE_ENCODING_H
#define BYTECODE_ENCODING_H

#include "bytecode/cursor.h"
#include "bytecode/encoder.h"

/* An encoded type or attribute begins with its index in a table of these. The rest is read by the
 * function; or, if a mnemonic stands in its place, it is that definition's parameters in order. A
 * function gives NULL on failure. */
struct code_reader {
    const char *mnemonic;
    const inf_type *(*read_type)(struct cursor *cursor, int variant);
    const inf_attr *(*read_attribute)(struct cursor *cursor, int variant);
    int variant;       /* tells apart the codes that share a function */
    uint32_t unstored; /* how many of a mnemonic's last parameters this code leaves out */
};

struct code_table {
    const struct code_reader *readers;
    size_t count;
    struct code_reader others; /* may be zero; a code that has no row is its variant */
};

/* For a dialect whose ops are the stored forms of other ops. Each fails with NULL or false. */
struct op_encoding {
    const struct op_kind *(*find)(struct cursor *cursor, const struct name *mnemonic);

    /* Gives the op's properties and attributes in one dictionary. `properties` is empty, and
     * `attributes` NULL, if the file has none. */
    const inf_attr *(*read_attributes)(struct cursor *properties, const struct name *mnemonic,
                                       const struct op_kind *kind, const inf_attr *attributes);

    /* Settles what depends on more than one op, once all have been read. */
    bool (*finish)(inf_module *module);
};

struct encoding {
    struct code_table types, attributes;

    /* If a file gives the dialect a version, its first number may be at most this. Zero for a
     * dialect that has no versions. */
    uint64_t major_version;

    /* A unit attribute that ops store as one byte after their other attributes, or NULL. */
    const char *flag_property;

    const struct op_encoding *ops; /* may be NULL */
    const struct codec *codec;     /* only of the dialect that every reader has */
};

/* NULL if the dialect is not loaded, or has none. */
const struct encoding *find_encoding(inf_context *ctx, struct span dialect);

#endif
