/* op.h - walking a module's ops, regions, blocks and values.
 *
 * The module owns them all. They last until it is changed or destroyed; their names, types and
 * attributes last as long as the context. Lines and columns count from 1, columns in bytes, and are
 * zero for what no text has.
 */
#ifndef INFIMUM_OP_H
#define INFIMUM_OP_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The outermost op. Ops at the top of a file are wrapped in a `builtin.module`. */
INF_API inf_op *inf_module_root(const inf_module *module);

/* The op with that symbol, given without `@`, directly inside `table`; or NULL. */
INF_API inf_op *inf_module_find_symbol(inf_module *module, const inf_op *table, const char *name);

/* A number above every value of the module, to size arrays that values index. After
 * inf_module_refine some numbers below it are no value: the functions on values give NULL or zero
 * for those, as for any past it. */
INF_API size_t inf_module_value_limit(const inf_module *module);

/* With its dialect: "func.call". */
INF_API const char *inf_op_name(const inf_op *op);

/* The symbol that the op defines, without `@`; or NULL. */
INF_API const char *inf_op_symbol(const inf_op *op);

INF_API bool inf_op_is_function(const inf_op *op);

/* Whether the custom syntax of the op around it stands for this one, which is not written out. */
INF_API bool inf_op_is_implied(const inf_op *op);

/* Where the op's name is written. */
INF_API uint32_t inf_op_line(const inf_module *module, const inf_op *op);
INF_API uint32_t inf_op_column(const inf_module *module, const inf_op *op);

/* A property or else a discardable attribute; or NULL. */
INF_API const inf_attr *inf_op_attribute(const inf_op *op, const char *name);

/* All of those, as one dictionary. A property hides a discardable attribute of its name. */
INF_API const inf_attr *inf_op_attributes(const inf_module *module, const inf_op *op);

/* Its `loc(...)`, or NULL if it has none. */
INF_API const inf_attr *inf_op_location(const inf_module *module, const inf_op *op);

INF_API size_t inf_op_operand_count(const inf_op *op);
INF_API inf_value inf_op_operand(const inf_op *op, size_t index);
INF_API size_t inf_op_result_count(const inf_op *op);
INF_API inf_value inf_op_result(const inf_op *op, size_t index);
INF_API size_t inf_op_region_count(const inf_op *op);
INF_API inf_region *inf_op_region(const inf_op *op, size_t index);
INF_API size_t inf_op_successor_count(const inf_op *op);
INF_API inf_block *inf_op_successor(const inf_op *op, size_t index);

/* The op whose region holds this one, and the next in its block. Either may be NULL. */
INF_API inf_op *inf_op_parent(const inf_op *op);
INF_API inf_op *inf_op_next(const inf_op *op);

/* These give NULL at the end. */
INF_API inf_block *inf_region_first_block(const inf_region *region);
INF_API inf_block *inf_block_next(const inf_block *block);
INF_API inf_op *inf_block_first_op(const inf_block *block);

INF_API size_t inf_block_argument_count(const inf_block *block);
INF_API inf_value inf_block_argument(const inf_block *block, size_t index);

/* The type that the value is written with; NULL if there is no such value. For the inferred one,
 * see analysis.h. */
INF_API const inf_type *inf_value_type(const inf_module *module, inf_value value);

/* As the source spells it: "%x", or "%3#1" for one of a group. ONNX's names have no "%". */
INF_API const char *inf_value_name(const inf_module *module, inf_value value);

/* The op that it is a result of; NULL for a block argument. */
INF_API inf_op *inf_value_op(const inf_module *module, inf_value value);

/* Its index among its op's results or its block's arguments. */
INF_API size_t inf_value_index(const inf_module *module, inf_value value);

/* For bytecode, the model's own source file that the op's or the value's line is in. NULL for text,
 * and where no place is stored. */
INF_API const char *inf_op_file(const inf_module *module, const inf_op *op);
INF_API const char *inf_value_file(const inf_module *module, inf_value value);

/* Where the value is defined. */
INF_API uint32_t inf_value_line(const inf_module *module, inf_value value);
INF_API uint32_t inf_value_column(const inf_module *module, inf_value value);

#ifdef __cplusplus
}
#endif
#endif
