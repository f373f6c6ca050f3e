/* refiner.h - the state that the parts of `refine` share.
 *
 * Call contexts that would be rewritten alike form an instance, and each instance becomes one
 * function. Every value then gets the finest type that its op still verifies with, and a user that
 * needs another type gets a cast. Functions here return false or NULL only when memory runs out.
 */
#ifndef REFINE_REFINER_H
#define REFINE_REFINER_H

#include "analysis/call_contexts.h"
#include "refine/refine.h"

enum instance_state { INSTANCE_PLANNED, INSTANCE_UNDER_WAY, INSTANCE_DONE };

struct instance {
    struct function *function;
    const struct call_context
        *call_context;    /* with `--no-clone`, the first of all the function's */
    inf_op *function_op;  /* the function's own op, or a copy that is in no block yet */
    const inf_type *type; /* its signature, before any argument is dropped */
    bool *drops;          /* the arguments that are constant sizes; may be NULL */
    bool is_root;
    enum instance_state state;
    bool is_pure, is_used;
    bool has_inlinings;         /* some op_plan of its ops has one */
    const struct dialect *home; /* the first of its ops' dialects that has a constant op */
    const struct name *name;
    struct instance *next; /* of the same function */
    struct span key;
};

/* What becomes of one of the program's functions. */
struct function_plan {
    struct instance *instances;
    uint32_t copy_count;
    bool keeps_arguments, is_name_taken;
};

enum { MANY_USES = (1 << 25) - 1 };

struct value_plan {
    const inf_type *base;     /* as written, but for names and unknown parts: what always fits */
    const inf_type *inferred; /* holds wherever the value is defined; at least as fine */
    uint32_t constant;  /* the number of a fact that has its contents, if it is a known size */
    inf_value forward;  /* what stands for it, once its op is gone */
    inf_value group;    /* towards the value whose type it must share */
    uint32_t uses : 25; /* stays at MANY_USES once it is there */
    bool is_visited : 1, is_pinned : 1, is_edge_target : 1, had_uses : 1;
    bool is_size : 1;  /* it holds integers that were computed from sizes */
    bool is_input : 1; /* a root's argument, of which more may be inferred than its type says */
    bool stays_computed : 1; /* some user would not verify with a constant in its place */
};

/* What is to be done with one op, if anything. */
struct op_plan {
    const struct replacement *replacement;
    struct instance *callee;
    const struct forwarding *passed;
    const struct inlining *inlining; /* the region that takes its place; see branches.c */
    inf_value *destinations; /* for each operand, a value that it feeds along an edge, or zero */
    const struct late_input *late_inputs; /* those that hold from this op on */
    bool is_proved;
    bool takes_inferred; /* a terminator whose op verifies with all the inferred types */
};

struct refiner {
    inf_module *module;
    inf_context *context;
    struct heap *heap;
    inf_analysis *analysis;
    struct refine_options options;
    bool may_decide_values;                 /* by folding, or by removing a check or a branch */
    const inf_type *const *named_arguments; /* the entry's given types that had names, or NULL */
    struct arena arena;
    VECTOR(struct instance *) instances; /* callees first */
    struct instance **instance_of;       /* by the number of a call context */
    struct function_plan *functions;     /* by number */
    VECTOR(struct value_plan) values;
    struct map ops; /* struct op_plan, by op */

    struct map casts, local_casts; /* by the value that is cast; see casts.c */
    struct map anchors;            /* by a root's argument: the op after which its casts stand */
    VECTOR(const inf_op *) new_casts;
    uint32_t depth;
    bool leaves_open_types;
    bool changes_knowledge; /* so that solving the output may not go as solving the input did */
    bool corrects_ranks;    /* that a rule has doubted, which the value's users may not accept */
};

static inline struct function_plan *function_plan(const struct refiner *refiner,
                                                  const struct function *function)
{
    return &refiner->functions[function->number];
}

static inline struct value_plan *value_plan(const struct refiner *refiner, inf_value value)
{
    return &refiner->values.items[value];
}

static inline const struct op_plan *find_op_plan(const struct refiner *refiner, const inf_op *op)
{
    return op->marked ? map_get(&refiner->ops, pointer_key(op)).constant : NULL;
}

static inline void set_value_type(struct refiner *refiner, inf_value value, const inf_type *type)
{
    refiner->module->values.items[value].type = type;
}

/* Whether the op is one of a list that a terminator holds, such as the updates of a parallel loop's
 * shared outputs. No other op can stand beside it. */
static inline bool is_sealed_in(const inf_op *op)
{
    const inf_op *parent = op_parent(op);
    return parent && op_has(parent, OP_TERMINATOR) && op_has(parent, OP_NO_TERMINATOR) &&
           op_has(op, OP_REGISTERED);
}

/* ---- entry.c */

struct entry_types {
    const inf_type *const *named; /* for each argument, NULL unless it was given with names */
    bool has_changed;             /* so that the analysis is no longer that of the options */
    bool is_finer;                /* than the entry's signature */
};

/* If anything was given, gives every argument the sizes that follow, and drops all else. */
bool enforce_given(const inf_analysis *analysis, struct arena *arena,
                   struct analysis_options *options, struct entry_types *types);

/* Whether callers would have to pass or receive the finer type in another way. */
bool changes_convention(const inf_type *written, const inf_type *type);

/* ---- decisions.c */

enum decisions { DECIDES_NOTHING, DECIDES_VALUES, DECIDES_CONDITIONS };

/* What the analysis knows of values, if an assumption or a named size may have had a part in it. */
enum decisions assumed_decisions(const inf_analysis *analysis);

/* ---- leftovers.c */

void warn_of_open_size(const inf_module *module);

/* ---- instances.c */

bool find_instances(struct refiner *refiner);

/* ---- plan.c */

/* Gives each instance its function, and each value and op of those its plan. */
bool make_plans(struct refiner *refiner);
struct op_plan *op_plan(struct refiner *refiner, const inf_op *op);

/* `written`, with all that `inferred` adds and that does not conflict with it. */
const inf_type *finer_type(inf_context *ctx, const inf_type *written, const inf_type *inferred);

/* Gives the values that have been made since a plan that leaves them as they are. */
bool cover_values(struct refiner *refiner);

/* The contents of a value that is a known size in the call context, as a fact; otherwise NULL. */
const struct fact *known_size(const inf_analysis *analysis, const struct call_context *call_context,
                              inf_value value);
const struct replacement *context_replacement(const inf_analysis *analysis,
                                              const struct call_context *call_context,
                                              const inf_op *op);

/* ---- branches.c */

/* For an op with edges and regions, whose values have their plans. `copy` is the instance's. */
bool plan_branch(struct refiner *refiner, struct instance *instance, const inf_op *op,
                 const inf_op *copy);

/* Carries out those plans, and puts in the values that were given for arguments. */
bool inline_branches(struct refiner *refiner, const struct instance *instance);

/* ---- edges.c */

/* Visits what each edge of the op carries, once for each block that it leaves. The forwarding is
 * NULL where an unknown op ends that block. */
typedef bool forwarding_visitor(void *user, const inf_op *op,
                                const struct region_successor *successor,
                                const struct forwarding *forwarding);
bool each_forwarding(inf_module *module, const inf_op *op, forwarding_visitor *visit, void *user);

/* Whether each of the op's edges from the operand's user passes that operand as that type, so that
 * a cast before the user checks nothing that the edge taken would not. */
bool is_always_passed_as(inf_module *module, const inf_op *op, struct forwarded_operand forwarded,
                         const inf_type *type);

/* Gives one type to the values of a function that edges tie together. */
bool plan_edges(struct refiner *refiner, inf_op *function_op);

/* ---- related_regions.c */

/* Sets `*is_refined` if the op is OP_RELATES_REGIONS, and verifies with the inferred types of its
 * operands, its results, and its regions' arguments and yields. Its terminators then take those. */
bool plan_related_regions(struct refiner *refiner, const inf_op *op, bool *is_refined);

/* ---- casts.c and new_ops.c */

/* Where new ops go, and whose dialects are asked for them. */
struct site {
    const struct instance *instance; /* may be NULL */
    inf_op *user;
    inf_op *previous; /* some op before `user` in its block, or NULL */
};

/* Makes the user's operand have that type. */
bool cast_operand(struct refiner *refiner, struct site *site, uint32_t operand,
                  const inf_type *type);

/* The result of the new cast next to the value's definition that has that type, or zero. */
inf_value find_shared_cast(const struct refiner *refiner, inf_value value, const inf_type *type);

/* Likewise for the latest cast of the value so far, if it is in the user's block. */
inf_value find_local_cast(const struct refiner *refiner, const inf_op *user, inf_value value,
                          const inf_type *type);
bool note_local_cast(struct refiner *refiner, const inf_op *cast);

/* A new op, in no block, that casts the value. NULL also if no dialect has one. */
inf_op *make_cast(inf_module *module, const struct site *site, inf_value value,
                  const inf_type *type);

/* The same, and notes it for has_left_casts. */
inf_op *new_cast(struct refiner *refiner, const struct site *site, inf_value value,
                 const inf_type *type);

/* After sweeping: whether a new cast, or a constant in its place, is still in the program. */
bool has_left_casts(const struct refiner *refiner);

void insert_before_user(struct site *site, inf_op *op);

/* A constant op, in no block, that could define the value; NULL also if it is no known size. */
inf_op *constant_op_for(struct refiner *refiner, const struct instance *instance,
                        const inf_op *model, inf_value value);

/* Gives a new cast, which does just what an erased one did, that one's name, place and location. */
bool succeed_cast(inf_module *module, inf_op *cast, const inf_op *erased);

/* An op with the place and location of `model`, which may be NULL, and in no block. */
inf_op *make_op(inf_module *module, const struct op_kind *kind, const inf_op *model,
                struct op_counts counts);

/* The op's properties, with the defaults filled in for those that are NULL. */
bool set_properties(inf_context *ctx, inf_op *op, const inf_attr **properties);

/* A NULL value removes the attribute, unless memory has run out. */
bool set_attribute(inf_context *ctx, inf_op *op, const char *name, const inf_attr *value);

/* Makes the op the definition of those values, which keep their types and names. */
void give_results(inf_module *module, inf_op *op, inf_value first, uint32_t count);

/* Whether an op that has been put together would verify. */
bool has_its_members(inf_module *module, const inf_op *op);
bool is_acceptable(inf_module *module, const inf_op *op);

/* ---- static_forms.c */

/* The op that a replacement describes, sharing the old one's results and in no block. NULL also if
 * it cannot be had. Its adapters, in no block either, define the first values that this adds. */
inf_op *make_static_form(struct refiner *refiner, inf_op *op,
                         const struct replacement *replacement);

/* Moves the regions of whichever op has them to the other. */
void exchange_regions(inf_op *a, inf_op *b);

/* ---- renumber.c */

/* Numbers the values in the order of the text, so that those of each function are consecutive. */
bool renumber_values(inf_module *module);

/* ---- rewrite.c, sweep.c, linking.c and signatures.c */

bool rewrite_instance(struct refiner *refiner, struct instance *instance);

/* Turns known sizes into constants, and removes the ops that this leaves unused. */
bool sweep_instance(struct refiner *refiner, struct instance *instance);

/* Takes the erased ops out of a block, and out of what its ops other than functions hold. */
void remove_erased(inf_block *block);

/* Names the instances that are still used, puts them in place, and removes the others. */
bool link_instances(struct refiner *refiner);
bool write_signature(struct refiner *refiner, const struct instance *instance);

#endif
