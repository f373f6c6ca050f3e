/* vhlo.h - portable artifacts: StableHLO in bytecode, under names and codes that never change.
 *
 * No VHLO op, type or attribute is ever made. Each is read as, and written from, the one of
 * StableHLO or of the builtin dialect that it stands for.
 */
#ifndef DIALECTS_VHLO_VHLO_H
#define DIALECTS_VHLO_VHLO_H

#include "bytecode/encoding.h"

#define VHLO "vhlo"

/* The ops change only with the first two numbers of a version. */
enum { MINORS = 1000 };
#define VERSION(major, minor) (MINORS * (major) + (minor))

enum {
    NEWEST_VHLO = VERSION(1, 20),
    MIXING_SINCE = VERSION(1, 11), /* of VHLO with other dialects */
};

/* What is being written. */
struct artifact {
    struct profile profile;
    unsigned version;
    /* The input was an artifact, so this one has its version, and whichever dialects it had.
     * Otherwise the version rises to what the program needs. */
    bool follows_input;
};

static inline struct artifact *artifact_of(const struct encoder *encoder)
{
    return (struct artifact *)(void *)encoder->profile;
}

/* vhlo.c */

/* Notes that `what`, which is quoted in a message, came with that version. */
void require_version(struct encoder *encoder, unsigned version, struct span what);

/* Reports that the file has "the op 'vhlo.x_v3'", or the like, which no known version has. */
void report_newer(struct cursor *cursor, const char *what);

/* The attribute, or the type as one, that a constant string spells. NULL when memory runs out. */
const inf_attr *spelt_attribute(inf_context *ctx, const char *text);

/* types.c and attributes.c */
const inf_type *read_vhlo_type(struct cursor *cursor, int code);
const inf_attr *read_vhlo_attribute(struct cursor *cursor, int code);
void put_vhlo_type(struct encoder *encoder, const inf_type *type);

/* The code of a type that has no parts, or -1. */
int leaf_code(inf_context *ctx, const inf_type *type);
bool is_stablehlo_attribute(const inf_attr *attr, const char *mnemonic);

extern const struct codec vhlo_codec;
extern const struct codec api_version_codec; /* for the integer that a custom call has */
extern const struct codec discardable_codec; /* for a builtin dictionary of VHLO attributes */
extern const struct codec foreign_codec;     /* for what is not VHLO */

/* op_reader.c and op_writer.c */
extern const struct op_encoding vhlo_ops;
bool has_vhlo_form(const inf_op *op);
void describe_in_vhlo(struct encoder *encoder, const inf_op *op, struct op_form *form);

/* mixing.c. To other tools a VHLO type is not a builtin one, so casts stand between VHLO ops and
 * others. */
bool add_boundary_casts(inf_module *module);
bool is_cast_to_vhlo(const inf_op *op);
bool remove_boundary_casts(inf_module *module);

#endif
