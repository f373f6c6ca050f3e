/* kept_names.h - printing values and blocks under the names that the source text gave them.
 *
 * A pass may have copied or moved a definition, so a name is kept only where it still reads back as
 * the same value or block. The others, and those that never had a name, get fresh numbers.
 */
#ifndef OP_SYNTAX_KEPT_NAMES_H
#define OP_SYNTAX_KEPT_NAMES_H

#include "ir/ir.h"

struct kept_names;

/* The module's source is text. NULL when memory runs out. */
struct kept_names *keep_names(const inf_module *module);
void kept_names_destroy(struct kept_names *names);

/* A name for each value. */
struct value_name *kept_value_names(struct kept_names *names);

/* The text of a name whose form is NAMED_BY_WORD. */
struct span kept_word(const struct kept_names *names, struct value_name name);

/* Without its `^`. Empty for a block that is called `bb` and its index. */
struct span kept_block_name(const struct kept_names *names, const inf_block *block);

/* For a block's argument, a name that no value in the module has. */
struct value_name fresh_argument_name(struct kept_names *names);

#endif
