/* counts.h - whether an op has the parts that its definition declares. */
#ifndef VERIFIER_COUNTS_H
#define VERIFIER_COUNTS_H

#include "definitions/definition.h"

/* A registered op's counts, segment sizes and required attributes: what a rule relies on. */
bool verify_op_members(inf_module *module, const inf_op *op);

/* Reports that the loaded dialect which `name` starts with has no such op. Returns false. */
bool report_unknown_op(inf_context *ctx, struct place place, struct span name);

/* For an op whose dialect is not loaded: one that has a similar name, and has the op too. Many
 * dialects have names that are near each other. */
struct suggestion suggest_dialect_of(inf_context *ctx, struct span name);

/* Whether an op that has no definition may stand: its dialect is open, or is not loaded. */
bool verify_unregistered_op(inf_context *ctx, struct place place, struct span name);

#endif
