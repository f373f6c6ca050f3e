/* engine.h - running the rules of definitions, on one op or type at a time.
 *
 * Outcomes are remembered by the context, so the second op with the same types and attributes
 * costs a lookup. Whole-program solving enters through rule/solving.h instead.
 */
#ifndef RULE_ENGINE_H
#define RULE_ENGINE_H

#include "define/definition.h"

/* Not while it is running: a rule's terms go with it. */
void engine_destroy(inf_context *ctx);
bool engine_is_running(const inf_context *ctx);

/* Checks a registered op's constraints and verified clauses, and the types on its edges and calls.
 * Its counts of operands, results, regions and successors, and its required attributes, have been
 * checked already, and it stands in its module. */
bool rule_verify_op(inf_module *module, const inf_op *op);

/* Its two halves, between which the verifier checks the op's regions. */
bool rule_verify_clauses(inf_module *module, const inf_op *op);
bool rule_verify_transfers(inf_module *module, const inf_op *op);

/* Whether an op has had its counts and clauses accepted that has the same attributes and types as
 * this one, and, if its rule read them, the same constant operands. Any registered op may be asked
 * about. */
enum precedent { PRECEDENT_NONE, PRECEDENT_IN_TYPES, PRECEDENT_IN_CONSTANTS };

enum precedent rule_precedent(inf_module *module, const inf_op *op);

/* Lets each dialect check the discardable attributes of an op, registered or not, that it owns. */
bool rule_verify_annotations(inf_module *module, const inf_op *op);

/* As rule_verify_op for the constraints and clauses alone, and reports nothing. */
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

/* Whether rule_infer_results would give the op's results the types that they have, if it were not
 * told those in `omitted`, a bit for each result member. Reports nothing. */
bool rule_implies_results(inf_module *module, const inf_op *op, uint64_t omitted);

/* Builds a dialect's type or attribute and verifies it. There is a parameter for each member, NULL
 * where it is absent; defaults are filled in. A shape is as CONSTRAINT_SHAPE says. */
const inf_type *rule_build_type(inf_context *ctx, const struct definition *definition,
                                const inf_attr *const *parameters, struct place place);
const inf_attr *rule_build_attr(inf_context *ctx, const struct definition *definition,
                                const inf_attr *const *parameters, struct place place);

/* Lets a tensor's encoding verify the tensor, if it implements the interface `Encoding`. */
bool rule_verify_encoding(inf_context *ctx, const inf_type *tensor, struct place place);

/* The `Refinable` interface, as struct dialect_hooks asks for it. */
const inf_type *rule_combine_types(inf_context *ctx, bool meet, const inf_type *a,
                                   const inf_type *b);
const inf_attr *rule_combine_attrs(inf_context *ctx, bool meet, const inf_attr *a,
                                   const inf_attr *b);

/* The `Bounds` interface, likewise. */
bool rule_read_bounds(inf_context *ctx, const inf_attr *encoding, int64_t *bounds, size_t count);
const inf_attr *rule_with_bounds(inf_context *ctx, const inf_attr *encoding, const int64_t *bounds,
                                 size_t count);

/* Checks the defaults of a definition's attributes or parameters against their constraints. */
bool rule_verify_defaults(inf_context *ctx, const struct definition *definition);

/* For the public API: see infimum/interface.h. A type is passed as an ATTR_TYPE. */
bool rule_implements(inf_context *ctx, const inf_attr *subject, const struct interface *interface);
const inf_attr *rule_call_method(inf_context *ctx, const inf_attr *subject, const char *method,
                                 const inf_attr *const *arguments, size_t count);

/* The op that a Refinable type, encoding or element names as its cast, or NULL. */
const struct name *rule_cast_op(inf_context *ctx, const inf_type *type);

#endif
