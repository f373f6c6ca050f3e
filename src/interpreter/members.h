/* members.h - the named parts of ops, types and attributes, as terms. */
#ifndef INTERPRETER_MEMBERS_H
#define INTERPRETER_MEMBERS_H

#include "interpreter/run.h"

/* An operand, or after those a result. */
static inline inf_value op_value(const inf_op *op, uint32_t position)
{
    return position < op->operand_count ? op->operands[position]
                                        : op->first_result + (position - op->operand_count);
}

/* The fact that the run starts from for that value, or NULL. */
static inline const struct fact *rule_fact(const inf_rule *rule, uint32_t position)
{
    bool has_one = position < rule->op->operand_count || rule->mode == MODE_SOLVE_AGAIN ||
                   rule->mode == MODE_ASSUME;
    return rule->dataflow && has_one ? dataflow_fact(rule->dataflow, op_value(rule->op, position))
                                     : NULL;
}

/* A member of an op, type or attribute. */
const inf_term *term_member(inf_rule *rule, const inf_term *owner, const struct member *member);
const inf_term *term_field(inf_rule *rule, const inf_term *owner, const struct name *name);
const inf_term *term_values(inf_rule *rule, const inf_op *op, enum role role, struct slice slice);

/* Likewise for any role but that of attributes. */
const inf_term *term_slice(inf_rule *rule, const inf_op *op, enum role role, struct slice slice);
const inf_term *term_arguments(inf_rule *rule, const inf_block *block);
const struct definition *term_definition(inf_rule *rule, const inf_term *term);

/* Of one of the op's own operands or results. */
struct partial_type *rule_partial(inf_rule *rule, uint32_t position);

/* Any SSA value, with the fact that it has by now. The run learns nothing of its structure. */
const inf_term *term_solved_value(inf_rule *rule, const inf_term *value);

#endif
