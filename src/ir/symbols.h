/* symbols.h - finding an op by its symbol.
 *
 * A table is built when it is first searched, and kept by the module until it is forgotten.
 */
#ifndef IR_SYMBOLS_H
#define IR_SYMBOLS_H

#include "ir/ir.h"

/* The op's `sym_name`, or NULL. */
const struct name *symbol_name(const inf_op *op);
bool symbol_is_public(const inf_op *op);

/* The first op of that name directly inside `table`; or else a verbatim op that may have that name;
 * or NULL. */
inf_op *symbol_find(inf_module *module, const inf_op *table, const struct name *name);

/* What an ATTR_SYMBOL means where `user` stands, or NULL. */
inf_op *symbol_resolve(inf_module *module, const inf_op *user, const inf_attr *reference);

/* A symbol table's own attributes may also mean what lies beside it, as to MLIR's symbol-dce. */
inf_op *symbol_resolve_outside(inf_module *module, const inf_op *table, const inf_attr *reference);

/* Whether an op of a dialect that is not loaded lies between `user` and its symbol table, or on
 * the reference's path, and so may define what symbol_resolve did not find; or whether that table
 * is only an excerpt. */
bool symbol_may_exist(inf_module *module, const inf_op *user, const inf_attr *reference);

/* To be called after symbols are added, removed or renamed. */
void symbols_forget(inf_module *module);

#endif
