/* origin.h - where in the user's model an op has come from, as its location tells. */
#ifndef IR_ORIGIN_H
#define IR_ORIGIN_H

#include "ir/ir.h"

/* The innermost file location that is not in an installed library, or else the innermost of all.
 * NULL if there is none, or `location` is NULL. */
const inf_attr *location_file(const inf_attr *location);

/* The position of a place in the module's text, as a location. With no place it is line 0, as for
 * the module that wraps a file's ops; with no text it is unknown. NULL when memory runs out. */
const inf_attr *place_location(const inf_module *module, struct place place);

/* Whether any of its file locations is that line of a file whose path ends in `file`. */
bool location_has_line(const inf_attr *location, struct span file, uint32_t line);

static inline uint32_t location_line(const inf_attr *file)
{
    uint32_t line;
    memcpy(&line, file->data.start, sizeof line);
    return line;
}

/* The name that a location gives its op, or NULL. It may be a path of scopes. */
const struct name *location_name(const inf_attr *location);
/* The scopes round an op whose own name has none: a name that ends in `/`, just inside its own. */
const struct name *location_scopes(const inf_attr *location);
/* Takes the first scope off a path. It is empty if it is only a mark of JAX's, such as `jit(f)`. */
struct span take_scope(struct span *path);

/* Writes the path of scopes that names the op, such as `block1/conv`, without the marks that JAX's
 * transformations add. Writes nothing if the location has no name. */
void write_location_name(struct writer *out, const inf_attr *location);

/* Writes " (node 'conv1')" for an op of a source that names its values, and so has no lines. */
void write_node_name(struct writer *out, struct place place);

/* The name that such a source has for a value; otherwise empty. */
struct span value_stored_name(const inf_module *module, inf_value value);

/* Writes "'block1/conv' at model.py:81:5", or as much of that as there is, for the op at `place`.
 */
void write_origin(struct writer *out, struct place place);

#endif
