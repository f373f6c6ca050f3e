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
