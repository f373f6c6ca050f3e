/* walk.h - solving a program by walking it.
 *
 * Ops are visited in an order in which definitions come before uses, and each one's rule adds to
 * the solver. What holds only on some runs is learned inside a scope, and forgotten when that
 * closes. Every function here returns false or NULL only when memory runs out or a rule meets a
 * limit: any other error in the program is reported, and the walk goes on.
 */
#ifndef ANALYSIS_WALK_H
#define ANALYSIS_WALK_H

#include "analysis/call_contexts.h"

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

struct fact_scope {
    struct solver_mark mark;
    uint32_t epoch, serial;
    uint32_t first_change, first_run, first_waiting;
    enum reach reach;
    bool is_unreachable, is_conditional;
    bool has_check; /* see pass_check */
};

/* A scope's serial leads to this, even after it has closed. */
struct scope_record {
    bool is_open;
    uint32_t last_epoch;
};

/* Consecutive values that the open scopes have defined. */
struct value_run {
    struct call_context *call_context;
    inf_value first;
    uint32_t count;
};

struct binding_change {
    struct binding *binding;
    uint32_t old_fact;
};

/* An op whose rule may have more to say, or else two values that are one across a call. */
struct waiting {
    const inf_op *op;
    struct call_context *call_context, *other_context;
    inf_value value, other_value;
    uint64_t state;        /* of its inputs, when it last ran */
    bool read_other_facts; /* so anything that the solver learns may be an input */
};

struct variable_run {
    uint32_t first, last;
};

/* Where a budget was spent, and what that cost. */
struct loss {
    const inf_op *op;
    const char *what;
};

/* All that only solving needs. What it finds is left in the analysis. */
struct walker {
    inf_analysis *analysis;
    inf_module *module; /* these four are the analysis's */
    inf_context *context;
    struct heap *heap;
    struct dataflow_state *dataflow;
    struct analysis_options options;

    /* Where the walk is. */
    struct call_context *call_context;
    struct join_point *exit; /* of the function that is being walked */
    enum reach reach;
    bool is_unreachable; /* so errors are dropped */
    uint32_t depth;      /* of calls and regions */

    /* The open scopes, and what closing them must settle or undo. */
    VECTOR(struct fact_scope) scopes;
    VECTOR(struct scope_record) scope_records;
    VECTOR(struct value_run) runs;
    VECTOR(struct binding_change) changes;
    VECTOR(struct waiting) waiting;
    VECTOR(struct variable_run) closed; /* the variables of scopes that have closed, in order */
    uint32_t carried_items;             /* how often a loop has kept a fact for its later trips */
    uint32_t checks;                    /* that have been passed; see pass_check */

    /* Calls; see calls.c. */
    struct table contexts;
    VECTOR(struct function *) unfollowed; /* still to be solved from their own signatures */
    uint32_t errors_and_guesses;          /* a guess is a use of a recursion's assumed result */
    bool keeps_data, has_dropped_data;    /* the contents of arguments that are not sizes */
    bool needs_data;                      /* an error since then may be in code that never runs */

    uint64_t work, budget;
    struct loss first_loss;
    struct map op_graphs; /* by op kind; see flow.c */

    /* Errors; see causes.c. */
    uint32_t first_error; /* how many the context had before */
    VECTOR(uint64_t) causes;
    struct map cause_places; /* where each was last put among them, plus one */
    uint64_t traced;         /* the steps that finding causes has taken */
};

/* The dataflow state's `explain`. `user` is the walker. */
void explain_conflict(void *user, const struct conflict *conflict);

/* ---- scope.c */

bool open_scope(struct walker *walker, bool is_conditional);

/* Lets waiting ops finish, settles the scope's values, and forgets what it has learned. */
bool close_scope(struct walker *walker);

/* The first half of that: later facts no longer reach the values that exist by now. */
bool settle_scope(struct walker *walker);

/* A run may stop here, as at an assertion. `refine` keeps that, so what is learned from now on must
 * not reach any earlier value, in this scope or in those around it. */
bool pass_check(struct walker *walker);

/* Likewise for an effect of which nothing is known. A program that has unknown types cannot run as
 * it stands, and needs what follows to decide them. */
bool pass_opaque_effect(struct walker *walker);

/* Whether the variable was made in a scope that has closed. */
bool variable_is_closed(const struct walker *walker, uint32_t variable);

/* The current path is taken by no run, or by none that has passed an error. */
void lower_reach(struct walker *walker, enum reach reach);
void set_unreachable(struct walker *walker, bool is_unreachable);

/* In the current call context. The fact of a value that has none there is its declared type's. */
bool define_value(struct walker *walker, inf_value value, const struct fact *fact,
                  uint32_t outcome);
bool declare_value(struct walker *walker, inf_value value);
const struct fact *current_fact(struct walker *walker, inf_value value);
bool narrow_value(struct walker *walker, struct call_context *call_context, inf_value value,
                  const struct fact *fact);
bool apply_narrowings(struct walker *walker, const inf_op *op, const struct outcome *outcome);

void switch_call_context(struct walker *walker, struct call_context *call_context);

/* The fact that has both `given`, which `op` hands on, and the type that is `written` there. */
const struct fact *fit_written(struct walker *walker, const inf_op *op, uint32_t position,
                               const struct fact *given, const inf_type *written);

/* What to come back to, if a trip round a loop turns out to have assumed too much. */
struct attempt {
    struct diagnostics_mark diagnostics;
    uint32_t cause_count;
};

struct attempt attempt_begin(const struct walker *walker);
void attempt_discard(struct walker *walker, const struct attempt *attempt);
/* A first trip round a loop is nearly always discarded. If it has left nothing that outlasts it,
 * the next one gets the same variables, and so shares its sizes and facts. */
struct trial {
    struct solver_mark mark;
    struct provisional outer;
    const struct call_context *made;
    uint32_t checks, carried_items;
};

struct trial trial_begin(struct walker *walker);

/* The trial's scopes have closed if it `is_discarded`. */
void trial_end(struct walker *walker, const struct trial *trial, bool is_discarded);

/* Knowledge is given up at the op. No discarded attempt takes that back, since the next one starts
 * from what it has left. */
void spend_budget(struct walker *walker, const inf_op *op, const char *what);

/* ---- waiting.c */

bool wait_for_op(struct walker *walker, const inf_op *op, const struct outcome *outcome);
bool wait_for_twins(struct walker *walker, const inf_op *call, inf_value value,
                    struct call_context *other_context, inf_value other_value);

/* Runs again those from `first` on whose inputs have changed, until none has. */
bool wake_waiting(struct walker *walker, uint32_t first);

/* ---- walk.c */

/* Keeps the outcome's static form for the op, in place of one from an earlier trip or run. */
bool note_replacement(struct walker *walker, const inf_op *op, const struct outcome *outcome,
                      bool results_have_it);

/* Up to `end`, which is a later op of the same block or NULL. */
bool walk_ops(struct walker *walker, const inf_op *first, const inf_op *end);

static inline bool walk_block(struct walker *walker, const inf_block *block)
{
    return walk_ops(walker, block->first, NULL);
}

/* A region that no edge enters may run any number of times, with any arguments. */
bool walk_free_region(struct walker *walker, const inf_op *op, const inf_region *region);

/* Runs the op's `within` item for the region, whose arguments have their facts. */
bool enter_region(struct walker *walker, const inf_op *op, const inf_region *region);

/* ---- flow.c */

/* Called in the scope of a block whose terminator goes back to the op around it. */
typedef bool exit_handler(void *user, const inf_op *terminator);

/* The arguments of the region's first block have their facts. `on_exit` may be NULL. */
bool walk_region(struct walker *walker, const inf_region *region, exit_handler *on_exit,
                 void *user);

/* Walks an op's regions along its edges, and defines its results if any edge leads to them. */
bool walk_op_edges(struct walker *walker, const inf_op *op, bool *has_results);

/* ---- calls.c */

struct call_context *call_context_create(struct walker *walker, struct function *function,
                                         const struct call_site *call, bool is_opaque);

/* Walks a function in the current scope, or to a fixpoint if it is recursive. The arguments become
 * what the signature makes of them. */
bool solve_call_context(struct walker *walker, struct call_context *call_context,
                        const struct fact **arguments);

/* Defines the call's results. */
bool walk_call(struct walker *walker, const inf_op *op);
bool walk_return(struct walker *walker, const inf_op *op);

/* ---- roots.c */

/* False after an error in the options, too. */
bool solve_roots(struct walker *walker);

/* The first step of that: chooses the entry, and restates `analysis->options` in `arena`. */
bool resolve_options(struct walker *walker, struct arena *arena);

#endif
