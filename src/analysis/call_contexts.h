/* call_contexts.h - what solving leaves behind: each function, once for each way in which it is
 * called. */
#ifndef ANALYSIS_CALL_CONTEXTS_H
#define ANALYSIS_CALL_CONTEXTS_H

#include "analysis/analysis.h"
#include "analysis/changes.h"
#include "dataflow/successors.h"

/* A function, or the code that stands outside every function. */
struct function {
    inf_op *op;
    uint32_t number;           /* among the analysis's */
    const inf_type *signature; /* with its names; NULL for the code outside */
    const inf_type *recorded;  /* beside a body, by `refine`: it gives names, and proves nothing */
    inf_value first_value;
    uint32_t value_count;
    VECTOR(const struct name *) names; /* of the sizes in its types */
    uint32_t naming_op_count;          /* see size_named_by */
    VECTOR(const inf_op *) calls;
    VECTOR(struct function *) callees;
    uint8_t search; /* its state in the search for cycles */
    bool is_public, is_called, has_many_callers;
    bool escapes;                    /* it is referred to other than by a call */
    bool has_stale_record;           /* its body contradicts the results in `recorded` */
    bool is_recursive;               /* each cycle of calls has one such */
    bool has_unfollowed_call;        /* a budget kept some call from being followed */
    bool always_has_unfollowed_call; /* and every run makes such a call */

    struct recursion *active; /* the innermost, if it is recursive */
    uint32_t context_count;

    struct call_context *root; /* solved from its own signature, or from the entry's arguments */
    struct call_context *call_contexts; /* all that count, once solving is over */
    bool has_live_context;
    const inf_type **given;        /* for the entry: each argument's type, or NULL */
    const inf_type *const *inputs; /* of the root, in their own names */
    VECTOR(inf_size) requirements;
};

/* Where a value that no rule made has come from. */
enum link_kind { LINK_EDGE, LINK_JOIN, LINK_LOOP };

struct link {
    enum link_kind kind;
    inf_value source; /* on the first edge that is taken */
    const inf_op *op;
};

/* A finer type that an argument is known to have only once some check has been passed. */
struct late_input {
    inf_value argument;
    inf_value witness; /* the first value of the function that is defined after that check */
    const inf_type *type;
    const struct late_input *earlier;
};

struct call_site {
    struct call_context *call_context; /* NULL if the callee was not solved for this call */
    struct function *callee;
    struct call_context *caller;
    const inf_op *op;
    struct forwarding passed;
};

struct call_context {
    struct environment environment; /* first, so that a reason leads to its call context */
    struct function *function;
    uint32_t number;              /* in the order of making, from 0 */
    const struct call_site *call; /* the first that it stands for; NULL for a root */
    uint32_t *settled;            /* each value's fact as its scope ended, by number */
    const struct fact **results;
    const struct late_input *late_inputs; /* of a root, for `refine`; the latest first */
    const inf_op *exit;                   /* a return that is reached, if there is one */
    uint8_t reach;                        /* enum reach: how its callers go on */
    bool is_unreachable;                  /* it was solved in unreachable code */
    bool is_opaque;                /* it was solved from the signature alone, for want of budget */
    bool has_check;                /* see pass_check */
    bool is_reached;               /* a root leads to it */
    bool inner_loop_is_unfinished; /* an inner loop has stopped short of its fixpoint */
    uint32_t open_loops;           /* round the op at hand */
    bool *outer_needs_trip;        /* of the innermost, if that is on its first trip ever */
    struct map calls;              /* struct call_site, by op */
    struct map assertions;         /* enum assertion, by op */
    struct map replacements;       /* by op; overrides that of the results' outcome */
    struct map links;              /* struct link, by value */
    struct map loops;              /* see join_points.h */
    struct map input_types;        /* the latest of `late_inputs`, by argument */
    struct call_context *next, *next_made;
};

static inline const struct call_site *context_call(const struct call_context *call_context,
                                                   const inf_op *op)
{
    return map_get(&call_context->calls, pointer_key(op)).constant;
}

enum reach {
    REACH_NEVER,
    REACH_AFTER_ERROR, /* only by way of an op that has been reported */
    REACH_MAYBE,
};

/* A size that answers call by a name. */
struct named_variable {
    const struct name *name;
    inf_size variable;
};

struct inf_analysis {
    inf_module *module;
    inf_context *context;
    struct heap *heap;
    struct arena arena;
    struct analysis_options options; /* as solving has resolved them */
    struct dataflow_state dataflow;

    VECTOR(struct function *) functions;     /* the code outside comes first */
    VECTOR(struct function *) callees_first; /* the same, as far as cycles allow */
    struct map function_of;                  /* by op */
    struct function *entry;
    VECTOR(struct named_variable) entry_sizes;
    VECTOR(inf_size) entry_assumptions; /* in their variables */
    struct changed_values changed;
    uint64_t program_work; /* of visiting each op once; see op_work */
    bool warned_of_budget;
    bool has_unknown_types;
    bool has_loops, has_unreachable_code;
    bool leaves_open_types;
    bool has_mutable_types;
    bool has_changing_ops;        /* some op that is no call may change a value in place */
    bool has_named_sizes;         /* in the types of some function that has a body */
    bool has_references_in_types; /* the type of some value names a symbol */
    struct call_context *made;    /* every call context, the latest first */
    VECTOR(struct call_context *) finished; /* callees before their callers, but for recursion */
};

/* ---- functions.c */

bool find_functions(inf_analysis *analysis);

/* NULL unless the op is a function. */
struct function *function_of(const inf_analysis *analysis, const inf_op *op);

/* The function that holds the value, or the code outside. */
struct function *function_around(const inf_analysis *analysis, inf_value value);

static inline const inf_block *function_entry(const struct function *function)
{
    return function->op->region_count ? op_regions(function->op)->first : NULL;
}

static inline bool op_may_have_references(const inf_analysis *analysis, const inf_op *op)
{
    return (op->properties && op->properties->contents & CONTAINS_SYMBOL) ||
           (op->attributes && op->attributes->contents & CONTAINS_SYMBOL) ||
           analysis->has_references_in_types;
}

/* Visits each symbol reference in the op's attributes and in the types of the values that it
 * defines, with the function that the reference means or NULL. Those of a symbol table are visited
 * twice: for what they mean inside it, and beside it. */
typedef bool reference_visitor(void *user, const inf_op *op, const inf_attr *reference,
                               struct function *target);
bool op_each_reference(const inf_analysis *analysis, const inf_op *op, reference_visitor *visit,
                       void *user);

/* Visits each name in the type's sizes, as often as it occurs. */
typedef void size_name_visitor(void *user, const struct name *name);
void type_each_name(inf_context *ctx, const inf_type *type, size_name_visitor *visit, void *user);

/* The discardable attribute in which `refine` keeps a signature's names, as a string. */
#define SIGNATURE_ATTRIBUTE "infimum.signature"

/* ---- roots.c */

/* Whether arguments or assumptions were given for an entry that the program may also run with
 * others, by a use that solving did not follow. */
bool entry_runs_otherwise(const inf_analysis *analysis, const struct analysis_options *options);

/* ---- answers.c */

/* What was finally known of a value in one call context, or NULL if it was never reached. */
const struct fact *settled_fact(const inf_analysis *analysis,
                                const struct call_context *call_context, inf_value value);

/* Marks the call contexts that a root leads to, and puts their facts in the root's names. */
bool conclude_root(inf_analysis *analysis, struct call_context *root);

/* Whether a rank or a type is still to be learned. */
bool fact_is_open(const struct fact *fact);

#endif
