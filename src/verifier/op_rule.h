/* op_rule.h - one op on its own: checking it, and inferring the types that its syntax leaves out.
 *
 * These runs start from written types, and leave nothing in the solver. Verdicts are cached by the
 * context, so the second op with the same types and attributes costs a lookup.
 */
#ifndef VERIFIER_OP_RULE_H
#define VERIFIER_OP_RULE_H

#include "definitions/definition.h"

/* Checks a registered op's constraints and verified clauses, and the types on its edges and calls.
 * Its counts of operands, results, regions and successors, and its required attributes, have been
 * checked already, and it stands in its module. */
bool rule_verify_op(inf_module *module, const inf_op *op);

/* Its two halves, between which the verifier checks the op's regions. */
bool rule_verify_clauses(inf_module *module, const inf_op *op);
bool rule_verify_edges(inf_module *module, const inf_op *op);

/* Whether an op has had its counts and clauses accepted that has the same attributes and types as
 * this one, and, if its rule read them, the same constant operands. Any registered op may be asked
 * about. */
enum cached_verdict { VERDICT_NOT_CACHED, VERDICT_CACHED_BY_TYPES, VERDICT_CACHED_BY_CONSTANTS };

enum cached_verdict rule_cached_verdict(inf_module *module, const inf_op *op);

/* Lets each dialect check the discardable attributes of an op, registered or not, that it owns. */
bool rule_verify_annotations(inf_module *module, const inf_op *op);

/* As rule_verify_op for the constraints and clauses alone, and reports nothing. It is for
 * `refine`, so `writes` clauses count too. */
bool rule_accepts_op(inf_module *module, const inf_op *op);

/* Runs a target's statements, which `rule` has, on the op. `given` has the name of each target
 * that is being checked. */
bool rule_check_target(inf_module *module, const inf_op *op, const struct definition *rule,
                       const struct target *target, const struct map *given);

/* False only if the type cannot meet the constraint. */
bool rule_type_may_meet(inf_context *ctx, const inf_type *type,
                        const struct constraint *constraint);

/* Gives a type to each result that has none. Every operand has one; the op need not be in a block.
 * Reports an error if the rule fails or leaves one open. Sets `*is_repeatable` if any op with
 * the same attributes and types would get the same. */
bool rule_infer_results(inf_module *module, inf_op *op, bool *is_repeatable);

/* Sets the type of each operand, with what the rule finds for `!infimum.unknown`. False if the rule
 * fails. Reports nothing. */
bool rule_infer_operands(inf_module *module, const inf_op *op, const inf_type **types);

/* Whether rule_infer_results would give the op's results the types that they have, if it were not
 * told those in `omitted`, a bit for each result member. Reports nothing. */
bool rule_implies_results(inf_module *module, const inf_op *op, uint64_t omitted);

#endif
