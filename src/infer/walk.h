/* walk.h - solving a program by walking it.
 *
 * Ops are visited in an order in which definitions come before uses, and each one's rule adds to
 * the solver. What holds only on some runs is learned inside a scope, and forgotten when that
 * closes. Every function here returns false or NULL only when memory runs out or a rule meets a
 * limit: any other error in the program is reported, and the walk goes on.
 */
#ifndef INFER_WALK_H
#define INFER_WALK_H

#include "infer/frames.h"

enum {
    LIMIT_CALL_DEPTH = 128, /* of calls and regions together */
    LIMIT_CONTEXTS = 1024,  /* of one function */
    LIMIT_TRIPS = 16,       /* round a loop or a recursion, before all that it carries is let go */
    LIMIT_SWEEPS = 16,      /* over the ops that are waiting */
    WORK_PER_OP = 32,       /* visits of ops, for each that the program has */
    WORK_AT_LEAST = 1 << 15,
    DEPTH_PER_WORK = 12, /* so many levels down, where more is known, a visit counts for one more */
    VALUES_PER_WORK = 4, /* as it does for so many operands and results */
    VARIABLES_AT_LEAST = 1 << 15,
    VARIABLES_PER_OP = 16,
    BYTES_PER_VARIABLE = 2, /* of the source, which is what `?x` takes */
};

/* What one visit of the op counts for, outside any call or region. */
static inline uint32_t op_work(const inf_op *op)
{
    return 1 + (op->operand_count + op->result_count) / VALUES_PER_WORK;
}

/* ---- scope.c */

bool open_scope(inf_analysis *analysis, bool is_conditional);

/* Lets waiting ops finish, settles the scope's values, and forgets what it has learned. */
bool close_scope(inf_analysis *analysis);

/* The first half of that: later facts no longer reach the values that exist by now. */
bool settle_scope(inf_analysis *analysis);

/* A run may stop here, as at an assertion. `refine` keeps that, so what is learned from now on must
 * not reach any earlier value, in this scope or in those around it. */
bool pass_check(inf_analysis *analysis);

/* Likewise for an effect of which nothing is known. A program that has unknown types cannot run as
 * it stands, and needs what follows to decide them. */
bool pass_opaque_effect(inf_analysis *analysis);

/* Whether the variable was made in a scope that has closed. */
bool variable_is_closed(const inf_analysis *analysis, uint32_t variable);

/* The current path is taken by no run, or by none that has passed an error. */
void lower_reach(inf_analysis *analysis, enum reach reach);
void set_silent(inf_analysis *analysis, bool is_silent);

/* In the current frame. The fact of a value that has none there is its declared type's. */
bool define_value(inf_analysis *analysis, inf_value value, const struct fact *fact,
                  uint32_t outcome);
bool declare_value(inf_analysis *analysis, inf_value value);
const struct fact *current_fact(inf_analysis *analysis, inf_value value);
bool narrow_value(inf_analysis *analysis, struct frame *frame, inf_value value,
                  const struct fact *fact);
bool apply_narrowings(inf_analysis *analysis, const inf_op *op, const struct outcome *outcome);

void switch_frame(inf_analysis *analysis, struct frame *frame);

/* The fact that has both `given`, which `op` hands on, and the type that is `written` there. */
const struct fact *fit_written(inf_analysis *analysis, const inf_op *op, uint32_t position,
                               const struct fact *given, const inf_type *written);

/* What to come back to, if a trip round a loop turns out to have assumed too much. */
struct attempt {
    struct diagnostics_mark diagnostics;
    uint32_t cause_count;
};

struct attempt attempt_begin(const inf_analysis *analysis);
void attempt_discard(inf_analysis *analysis, const struct attempt *attempt);
/* Knowledge is given up at the op. No discarded attempt takes that back, since the next one starts
 * from what it has left. */
void spend_budget(inf_analysis *analysis, const inf_op *op, const char *what);

/* ---- waiting.c */

bool wait_for_op(inf_analysis *analysis, const inf_op *op);
bool wait_for_twins(inf_analysis *analysis, const inf_op *call, inf_value value,
                    struct frame *other_frame, inf_value other_value);

/* Runs again those from `first` on whose inputs have changed, until none has. */
bool wake_waiting(inf_analysis *analysis, uint32_t first);

/* ---- walk.c */

/* Keeps the outcome's static form for the op, in place of one from an earlier trip or run. */
bool note_replacement(inf_analysis *analysis, const inf_op *op, const struct outcome *outcome,
                      bool results_have_it);

/* Up to `end`, which is a later op of the same block or NULL. */
bool walk_ops(inf_analysis *analysis, const inf_op *first, const inf_op *end);

static inline bool walk_block(inf_analysis *analysis, const inf_block *block)
{
    return walk_ops(analysis, block->first, NULL);
}

/* A region that no edge enters may run any number of times, with any arguments. */
bool walk_free_region(inf_analysis *analysis, const inf_op *op, const inf_region *region);

/* Runs the op's `within` item for the region, whose arguments have their facts. */
bool enter_region(inf_analysis *analysis, const inf_op *op, const inf_region *region);

/* ---- flow.c */

/* Called in the scope of a block whose terminator goes back to the op around it. */
typedef bool exit_handler(void *user, const inf_op *terminator);

/* The arguments of the region's first block have their facts. `on_exit` may be NULL. */
bool walk_region(inf_analysis *analysis, const inf_region *region, exit_handler *on_exit,
                 void *user);

/* Walks an op's regions along its edges, and defines its results if any edge leads to them. */
bool walk_routes(inf_analysis *analysis, const inf_op *op, bool *has_results);

/* ---- calls.c */

struct frame *frame_create(inf_analysis *analysis, struct procedure *procedure,
                           const struct call *call, bool is_opaque);

/* Walks a function in the current scope, or to a fixpoint if it is recursive. The arguments become
 * what the signature makes of them. */
bool solve_frame(inf_analysis *analysis, struct frame *frame, const struct fact **arguments);

/* Defines the call's results. */
bool walk_call(inf_analysis *analysis, const inf_op *op);
bool walk_return(inf_analysis *analysis, const inf_op *op);

/* ---- roots.c */

/* False after an error in the options, too. */
bool solve_roots(inf_analysis *analysis);

/* The first step of that: chooses the entry, and restates `analysis->options` in `arena`. */
bool resolve_options(inf_analysis *analysis, struct arena *arena);

#endif
