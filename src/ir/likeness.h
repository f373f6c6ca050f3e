/* likeness.h - ops that differ in nothing but which values they use and define.
 *
 * These serve a pass that does not change the module, as the keys of a table of ops. Regions and
 * successors are not looked at, so keep ops that have them out.
 */
#ifndef IR_LIKENESS_H
#define IR_LIKENESS_H

#include "ir/ir.h"

static inline bool op_is_flat(const inf_op *op)
{
    return !op->region_count && !op->successor_count;
}

static inline uint64_t likeness_hash(const inf_module *module, const inf_op *op)
{
    uint64_t hash =
        hash_step(pointer_key(op->kind) + pointer_key(op->attributes), pointer_key(op->properties));
    for (uint32_t i = 0; i < op->operand_count; i++)
        hash = hash_step(hash, pointer_key(value_type(module, op->operands[i])));
    for (uint32_t i = 0; i < op->result_count; i++)
        hash = hash_step(hash, pointer_key(value_type(module, op->first_result + i)));
    return hash_word(0, hash);
}

static inline bool ops_are_alike(const inf_module *module, const inf_op *a, const inf_op *b)
{
    if (a->kind != b->kind || a->properties != b->properties || a->attributes != b->attributes ||
        a->operand_count != b->operand_count || a->result_count != b->result_count)
        return false;
    for (uint32_t i = 0; i < a->operand_count; i++)
        if (value_type(module, a->operands[i]) != value_type(module, b->operands[i]))
            return false;
    for (uint32_t i = 0; i < a->result_count; i++)
        if (value_type(module, a->first_result + i) != value_type(module, b->first_result + i))
            return false;
    return true;
}

#endif
