/* foreign_properties.h - the properties of ops that have no definition here, but have one in the
 * tool that reads the file.
 *
 * Such a tool takes a property from an op's dictionary only if it is an attribute. An op that has
 * any other sort must be stored by its layout, which neither its text nor the file gives.
 */
#ifndef BYTECODE_FOREIGN_PROPERTIES_H
#define BYTECODE_FOREIGN_PROPERTIES_H

#include "types/attr.h"

struct cursor;
struct encoder;

/* How a property is stored, and what stands for it in generic form. */
enum property_storage {
    STORED_ATTRIBUTE,
    STORED_OPTIONAL_ATTRIBUTE,
    STORED_CASE,             /* a varint; `2 : i32`, and zero if absent */
    STORED_FLAG,             /* a byte; unit or `false` */
    STORED_OPTIONAL_INTEGER, /* a byte, and a varint if that is set; `[8]` or `[]` */
};

struct stored_property {
    const char *name;
    enum property_storage storage;
    uint32_t width; /* of a case's integer */
};

enum { MOST_STORED_PROPERTIES = 7 };

struct foreign_layout {
    const char *op;

    /* In the order of the file, up to a NULL name. None if the op cannot be stored. */
    struct stored_property properties[MOST_STORED_PROPERTIES + 1];
};

/* In dialects/prelude/foreign_layouts.c, and ending with NULL. Every property of an op of these
 * dialects is an attribute, unless the op has a layout. */
extern const char *const surveyed_dialects[];
extern const struct foreign_layout foreign_layouts[];

/* Likewise there: how the names begin of the tools that write those layouts. */
extern const char *const foreign_layout_producers[];

bool is_surveyed_dialect(struct span dialect);

/* NULL if the op has none. */
const struct foreign_layout *find_foreign_layout(const struct name *op);

/* Refuses properties that do not fit the layout. */
void put_foreign_properties(struct encoder *encoder, const struct foreign_layout *layout,
                            const inf_attr *properties);

/* Whether the file at the cursor is known to store the op by this layout, which may be NULL. */
bool follows_foreign_layout(const struct cursor *cursor, const struct foreign_layout *layout);

/* A dictionary, or NULL on failure. */
const inf_attr *read_foreign_properties(struct cursor *cursor, const struct foreign_layout *layout);

#endif
