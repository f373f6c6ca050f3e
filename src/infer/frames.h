/* frames.h - what solving leaves behind: each function, once for each way in which it is called. */
#ifndef INFER_FRAMES_H
#define INFER_FRAMES_H

#include "infer/analysis.h"
#include "rule/routes.h"

/* A function, or the code that stands outside every function. */
struct procedure {
    inf_op *op;
    const inf_type *signature; /* with its names; NULL for the code outside */
    const inf_type *recorded;  /* beside a body, by `refine`: it gives names, and proves nothing */
    inf_value first_value;
    uint32_t value_count;
    VECTOR(const struct name *) names; /* of the sizes in its types */
    VECTOR(const inf_op *) calls;
    VECTOR(struct procedure *) callees;
    uint8_t search; /* its state in the search for cycles */
    bool is_public, is_called, has_many_callers;
    bool escapes;          /* it is referred to other than by a call */
    bool has_stale_record; /* its body contradicts the results in `recorded` */
    bool is_recursive;     /* each cycle of calls has one such */
    bool is_forsaken;      /* a budget kept some call from being followed */
    bool is_certain;       /* and every run makes such a call */

    struct activation *active; /* the innermost, if it is recursive */
    uint32_t context_count;

    struct frame *root;   /* solved from its own signature, or from the entry's arguments */
    struct frame *frames; /* all that count, once solving is over */
    bool has_live_frame;
    const inf_type **given;        /* for the entry: each argument's type, or NULL */
    const inf_type *const *inputs; /* of the root, in their own names */
    VECTOR(inf_size) requirements;

    /* For `refine`. */
    struct instance *instances;
    uint32_t copy_count;
    bool keeps_arguments, is_name_taken;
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

struct call {
    struct frame *frame; /* NULL if the callee was not solved for this call */
    struct procedure *callee;
    struct frame *caller;
    const inf_op *op;
    struct transfer passed;
};

struct frame {
    struct scene scene; /* first, so that a reason leads to its frame */
    struct procedure *procedure;
    const struct call *call; /* the first that it stands for; NULL for a root */
    uint32_t *settled;       /* each value's fact as its scope ended, by number */
    const struct fact **results;
    const struct late_input *late_inputs; /* of a root, for `refine`; the latest first */
    const inf_op *exit;                   /* a return that is reached, if there is one */
    uint8_t reach;                        /* enum reach: how its callers go on */
    bool is_silent;                       /* it was solved in unreachable code */
    bool is_opaque;          /* it was solved from the signature alone, for want of budget */
    bool has_check;          /* see pass_check */
    bool counts;             /* a root leads to it */
    bool owes_trip;          /* an inner loop has stopped short of its fixpoint */
    uint32_t open_loops;     /* round the op at hand */
    struct map calls;        /* struct call, by op */
    struct map assertions;   /* enum assertion, by op */
    struct map replacements; /* by op; overrides that of the results' outcome */
    struct map links;        /* struct link, by value */
    struct map loops;        /* see junction.h */
    struct map input_types;  /* the latest of `late_inputs`, by argument */
    struct frame *next, *next_made;
    struct instance *instance; /* for `refine` */
};

static inline const struct call *frame_call(const struct frame *frame, const inf_op *op)
{
    return map_get(&frame->calls, pointer_key(op)).constant;
}

enum reach {
    REACH_NEVER,
    REACH_AFTER_ERROR, /* only by way of an op that has been reported */
    REACH_MAYBE,
};

struct scope {
    struct solver_mark mark;
    uint32_t epoch, serial;
    uint32_t first_change, first_run, first_waiting;
    enum reach reach;
    bool is_silent, is_conditional;
    bool has_check; /* see pass_check */
};

/* A scope's serial leads to this, even after it has closed. */
struct scope_record {
    bool is_open;
    uint32_t last_epoch;
};

/* Consecutive values that the open scopes have defined. */
struct value_run {
    struct frame *frame;
    inf_value first;
    uint32_t count;
};

struct change {
    struct knowledge *knowledge;
    uint32_t old_fact;
};

/* An op whose rule may have more to say, or else two values that are one across a call. */
struct waiting {
    const inf_op *op;
    struct frame *frame, *other_frame;
    inf_value value, other_value;
    uint64_t state; /* of its inputs, when it last ran */
};

struct variable_run {
    uint32_t first, last;
};

/* Where a budget was spent, and what that cost. */
struct loss {
    const inf_op *op;
    const char *what;
};

struct inf_analysis {
    inf_module *module;
    inf_context *context;
    struct heap *heap;
    struct arena arena;
    struct analysis_options options; /* only while solving */
    struct solving solving;

    VECTOR(struct procedure *) procedures;    /* the code outside comes first */
    VECTOR(struct procedure *) callees_first; /* the same, as far as cycles allow */
    struct map procedure_of;                  /* by op */
    struct procedure *entry;
    VECTOR(struct procedure *) forsaken; /* still to be solved from their own signatures */
    bool has_unknown_types;
    bool has_named_sizes;            /* in the types of some function that has a body */
    bool has_references_in_types;    /* the type of some value names a symbol */
    struct frame *made;              /* every frame, the latest first */
    VECTOR(struct frame *) finished; /* callees before their callers, but for recursion */

    /* The walk. */
    struct frame *frame;
    struct junction *exit; /* of the function that is being walked */
    enum reach reach;
    bool is_silent;
    uint32_t depth;
    uint64_t work, budget;
    uint32_t first_error; /* how many the context had before */
    uint32_t checks;      /* that have been passed */
    uint32_t doubts;      /* errors, and uses of a result that is only assumed so far */
    struct loss first_loss;
    bool warned_of_budget;
    bool keeps_data, has_dropped_data; /* of arguments; see calls.c */
    bool needs_data;                   /* an error since then may be in code that never runs */
    struct table contexts;
    struct map route_maps; /* by op kind; see flow.c */

    VECTOR(struct scope) scopes;
    VECTOR(struct scope_record) scope_records;
    VECTOR(struct value_run) runs;
    VECTOR(struct change) changes;
    VECTOR(struct waiting) waiting;
    VECTOR(struct variable_run) closed; /* the variables of scopes that have closed, in order */
    VECTOR(uint64_t) causes;            /* of the errors so far */
    struct map cause_places;            /* where each was last put among them, plus one */
    uint64_t traced;                    /* the steps that finding causes has taken */
};

/* ---- procedures.c */

bool find_procedures(inf_analysis *analysis);

/* NULL unless the op is a function. */
struct procedure *procedure_of(const inf_analysis *analysis, const inf_op *op);

/* The function that holds the value, or the code outside. */
struct procedure *procedure_around(const inf_analysis *analysis, inf_value value);

static inline const inf_block *procedure_entry(const struct procedure *procedure)
{
    return procedure->op->region_count ? op_regions(procedure->op)->first : NULL;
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
                               struct procedure *target);
bool op_each_reference(const inf_analysis *analysis, const inf_op *op, reference_visitor *visit,
                       void *user);

/* Visits each name in the type's sizes, as often as it occurs. */
typedef void size_name_visitor(void *user, const struct name *name);
void type_each_name(inf_context *ctx, const inf_type *type, size_name_visitor *visit, void *user);

/* The discardable attribute in which `refine` keeps a signature's names, as a string. */
#define SIGNATURE_ATTRIBUTE "infimum.signature"

/* ---- roots.c */

/* Whether any type, size or assumption is given. */
bool says_of_arguments(const struct analysis_options *options);

/* Whether arguments or assumptions were given for an entry that the program may also run with
 * others, by a use that solving did not follow. */
bool entry_runs_otherwise(const inf_analysis *analysis, const struct analysis_options *options);

/* ---- answers.c */

/* What was finally known of a value in one frame, or NULL if it was never reached. */
const struct fact *frame_fact(const inf_analysis *analysis, const struct frame *frame,
                              inf_value value);

/* Marks the frames that a root leads to, and puts their facts in the root's names. */
bool conclude_root(inf_analysis *analysis, struct frame *root);

/* Whether a rank or a type is still to be learned. */
bool fact_is_open(const struct fact *fact);

/* ---- explain.c */

/* `user` is the analysis. */
void explain_conflict(void *user, const struct conflict *conflict);

#endif
