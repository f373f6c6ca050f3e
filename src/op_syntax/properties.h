/* properties.h - what every form of a program leaves implicit: which attributes are an op's
 * properties, their defaults, and the module around it all. Only the parser's scratch arena and
 * module are used, so the reader of bytecode shares this.
 */
#ifndef OP_SYNTAX_PROPERTIES_H
#define OP_SYNTAX_PROPERTIES_H

#include "op_syntax/op_parser.h"

/* What wraps the ops of a file. Its dialect is the default one, and the one that owns resources. */
#define MODULE_DIALECT "builtin"
#define MODULE_OP MODULE_DIALECT ".module"

/* `lengths` has one entry for each member of the role, or is NULL for a NULL result. */
const inf_attr *make_segment_sizes(struct op_parser *parser, const struct definition *definition,
                                   enum role role, const int64_t *lengths);

/* For an op that declares properties. `properties` has an item for each, NULL where it is absent,
 * and gains the entries of the dictionary `attributes` that name one, and the defaults. */
bool set_attributes(struct op_parser *parser, inf_op *op, const inf_attr **properties,
                    const inf_attr *attributes);

/* Sorts what the generic form gives into properties and attributes. Either may be NULL. */
bool set_generic_attributes(struct op_parser *parser, inf_op *op, const inf_attr *properties,
                            const inf_attr *attributes);

/* The module around the ops of the region's one block. If they are just one module, it is that. */
inf_op *make_root(struct op_parser *parser, inf_region *region);

#endif
