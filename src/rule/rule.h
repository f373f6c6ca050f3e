/* rule.h - one run of a rule: its terms, the types it relates, and how it fails.
 *
 * A function that returns NULL or false has recorded a failure in the rule, or memory has run out.
 * Those that take terms pass a NULL on.
 */
#ifndef RULE_RULE_H
#define RULE_RULE_H

#include "define/registry.h"
#include "rule/memo.h"

enum term_kind {
    TERM_UNKNOWN,
    TERM_NONE,
    TERM_SIZE,
    TERM_STRING,
    TERM_LIST,
    TERM_ATTRIBUTE, /* one that reads as nothing else */
    TERM_VALUE,     /* slot */
    TERM_TYPE,      /* slot */
    TERM_ELEMENT,   /* slot: its element type, which is a TERM_TYPE once it is known */
    TERM_RANK,      /* slot: its rank, likewise a TERM_SIZE */
    TERM_SHAPE,     /* slot: its shape, likewise a TERM_LIST */
    TERM_REGION,
    TERM_BLOCK,
    TERM_OP,
};

struct inf_term {
    enum term_kind kind;
    uint32_t count;         /* of a list; for a size that is just one of `owner`'s, its index */
    uint32_t depth, weight; /* of a list: how many lists deep it is, and its items at all depths */
    const inf_attr *attr;   /* that it was read from, or NULL */
    cell_set sources;
    struct slot *owner;
    union {
        inf_size size;
        const struct name *name;
        const inf_term *const *items;
        struct slot *slot;
        const inf_region *region;
        const inf_block *block;
        const inf_op *op;
    };
};

/* A type taken apart, so that a rule can learn each part separately. It belongs to a value, or
 * stands alone. The parts are filled in by slot_open, from `fact`, `base` or `written`: the first
 * that is set. */
struct slot {
    inf_value value;
    const inf_op *user; /* whose operand it was read as, or NULL */
    uint32_t operand;
    uint32_t position;       /* as in a cell, or NO_CELL */
    const inf_type *written; /* NULL for a result that is being inferred, and for a built type */
    const struct fact *fact; /* what was known before this run, or NULL */
    const struct constraint *constraint;
    bool is_open, changed;
    bool may_wrap; /* of `contents`; see wrapping.h */

    const inf_type *base; /* a type of the right kind, with the parts that are not listed here */
    int32_t rank;
    const inf_term **sizes;
    cell_set *origins;
    const inf_type *element; /* NULL while it is unknown */
    const inf_term **layout; /* strides and then the offset, of a strided layout */
    struct slot **members;   /* of a tuple */
    const inf_attr *bounds;
    const inf_term *contents;    /* a list, or NULL */
    const inf_term **parameters; /* stated one by one, while it has no `base`; or NULL */
    struct slot *next_live;
};

struct failure {
    bool occurred;
    bool in_assertion;
    bool is_own_message; /* a definition's, and not one that the engine wrote */
    enum code code;
    const char *message; /* the clause's own */
    const char *summary; /* stands in for one, where a function knows better than the clause */
    const char *detail;
    const char *preface; /* goes before all of it, or is NULL */
    struct span clause;
    const inf_op *place;
    inf_size sizes[2];
    cell_set sources[2];
};

enum { LIMIT_CELLS = 63, LIMIT_STEPS = 1 << 24, LIMIT_DEPTH = 400 };

struct inf_rule {
    void *user; /* of the C function that is running */
    inf_context *context;
    struct arena *arena;
    struct solver *solver;
    struct solving *solving; /* NULL while verifying */
    inf_module *module;      /* these three are NULL for a type or attribute */
    const inf_op *op;
    const struct definition *definition;

    const inf_term **locals;    /* of the innermost activation; NULL if there is none */
    const inf_term **op_locals; /* of the op's own */
    const inf_term **members;   /* of the op, as they are first read */
    struct slot **slots;        /* of its operands and results, likewise */
    struct slot *live;          /* other values whose facts came from the scene */
    struct named_size *names;
    const inf_term *const *fold_operands; /* one element of each, during `folds` */

    const struct map *targets; /* by name, while a target's statements run */

    bool predicts;       /* run-time clauses and all constants count, though it is not solving */
    bool skips_run_time; /* they do not, though it is */
    uint32_t wrapping_reads; /* values whose contents may wrap, and have been read */
    bool has_read_data;      /* an integer that is neither a constant nor computed from sizes */
    bool is_whole;           /* it runs the op's rule, and not just an edge or a `within` item */
    bool sees_regions;       /* values other than operands and results have facts too */
    bool keeps_results;      /* results start from their facts */
    bool assumes;            /* an open assertion is taken as a fact */
    bool has_static_form;    /* a `static` statement was reached */
    bool needs_constants;    /* no attribute may be made of a `?` */
    uint64_t omitted;        /* result members whose types count as not given */

    /* What the run has found out about itself. */
    bool waiting;
    bool unrepeatable; /* it looked at more than its cache key has */
    bool left_traces;  /* in the solver, so its outcome cannot simply be shared */
    bool read_constants;
    bool pinned; /* the caller holds on to one of its new variables */
    enum assertion assertion;
    const struct replacement *replacement;
    struct failure failure;

    inf_rule *outer;       /* the run that this one is nested in, or NULL */
    uint32_t steps, depth; /* these count the outer runs too */
    uint32_t cell_count;
    struct cell cells[LIMIT_CELLS];
    struct arena arena_mark;
    struct solver_mark solver_mark;
    uint32_t first_reason;
};

/* ---- run.c */

struct engine {
    struct arena scratch, arena;
    struct solver *solver; /* for verifying; empty between runs */
    struct table memo, routes, verdicts;
    VECTOR(uint64_t) key;
    inf_rule *innermost; /* of the runs that have not ended */
    uint32_t nesting;
    bool is_reading_back; /* see writable.c */
};

struct engine *engine_get(inf_context *ctx);

/* `solving` is NULL to verify. A run that has begun is ended, even after a failure; runs nest. */
bool rule_begin(inf_rule *rule, inf_context *ctx, struct solving *solving);
bool rule_begin_op(inf_rule *rule, inf_module *module, struct solving *solving, const inf_op *op,
                   const struct definition *definition);
void rule_end(inf_rule *rule);

/* Zeroed, and gone when the run ends. */
#define RULE_NEW(rule, type, count) ARENA_ARRAY((rule)->arena, type, count)

/* The op's constraints and then its statements. */
bool rule_run(inf_rule *rule);

/* Counts work against LIMIT_STEPS. Whatever takes time in proportion to a list or text pays here,
 * unless it has paid by calling term_items. */
bool rule_spend(inf_rule *rule, size_t steps);

/* Reports the limit that rule_descend has met. */
RARE bool rule_fail_to_descend(inf_rule *rule);

/* Bounds a recursion, and counts a step. After a success, the caller takes one from `depth`. */
static inline bool rule_descend(inf_rule *rule)
{
    if (rule->steps >= LIMIT_STEPS || rule->depth >= LIMIT_DEPTH)
        return rule_fail_to_descend(rule);
    rule->steps++;
    rule->depth++;
    return true;
}

static inline bool rule_has_met_limit(const inf_rule *rule)
{
    return rule->failure.occurred && rule->failure.code == E_LIMIT;
}

/* Drops a failure that says nothing about the op. False if the run cannot go on all the same: it
 * has met a limit, or memory has run out. */
bool rule_forgive(inf_rule *rule);

/* Records a failure whose detail is the formatted text. Returns false. */
RARE bool rule_fail(inf_rule *rule, enum code code, const char *format, ...) INF_PRINTF_LIKE(3);
const char *rule_text(inf_rule *rule, const char *format, ...) INF_PRINTF_LIKE(2);
const char *rule_keep_text(inf_rule *rule, struct writer *text);

/* Reports the failure as one of `subject`, such as an op's name. Returns false. */
bool rule_report(inf_rule *rule, struct place place, const char *subject);
bool rule_report_op(inf_rule *rule);

/* ---- term.c */

extern const inf_term unknown_term, none_term, true_term, false_term;

/* Notes that more knowledge could help, and gives the unknown term. */
const inf_term *term_wait(inf_rule *rule);
const inf_term *term_new(inf_rule *rule, inf_term term);
const inf_term *term_size(inf_rule *rule, inf_size size, cell_set sources);
const inf_term *term_string(inf_rule *rule, struct span text);
const inf_term *term_slot(inf_rule *rule, enum term_kind kind, struct slot *slot);
const inf_term *term_op(inf_rule *rule, const inf_op *op);

static inline const inf_term *term_bool(bool truth)
{
    return truth ? &true_term : &false_term;
}

/* Takes over `items`, which live in the rule's arena. NULL if any of them is. It limits the depth
 * and the weight of a list, so whatever walks one needs no limits of its own. */
const inf_term *term_list(inf_rule *rule, const inf_term **items, size_t count);
const inf_term **term_items(inf_rule *rule, size_t count);

/* An element, rank or shape that has become known is read again. */
const inf_term *term_settle_part(inf_rule *rule, const inf_term *term);

/* Likewise for any term: most are no such part, and stay as they are. */
static inline const inf_term *term_settle(inf_rule *rule, const inf_term *term)
{
    return term && term->kind >= TERM_ELEMENT && term->kind <= TERM_SHAPE
               ? term_settle_part(rule, term)
               : term;
}

bool term_is_unknown(const inf_term *term);

/* A type, or an element type that is not known yet. */
static inline bool term_is_type(const inf_term *term)
{
    return term->kind == TERM_TYPE || term->kind == TERM_ELEMENT;
}

/* Settles the term, and gives an SSA value's type in place of the value. */
const inf_term *term_as_type(inf_rule *rule, const inf_term *term);

/* Fails unless the term is of that kind. */
bool term_expect(inf_rule *rule, const inf_term *term, enum term_kind kind);

/* The items of nested lists, without `none`; the unknown term if any list is unknown. */
const inf_term *term_flatten(inf_rule *rule, const inf_term *term);

const char *term_text(inf_rule *rule, const inf_term *term);
const char *size_text(inf_rule *rule, inf_size size);

/* ---- naming.c */

/* As solving_name_size, for a size of the rule's op. INF_DYNAMIC for an open one while verifying.
 */
inf_size rule_name_size(const inf_rule *rule, inf_size size);

/* A size that cannot be `other`. One without a name is described by what is known of it, and a bare
 * name that ends its clause is followed by the bound that is in the way. */
const char *conflicting_size_text(inf_rule *rule, inf_size size, inf_size other, bool ends_clause);

/* ---- attributes.c */

/* `constraint` may be NULL; it tells an enum from an integer. A NULL attribute reads as `none`. */
const inf_term *term_of_attr(inf_rule *rule, const inf_attr *attr,
                             const struct constraint *constraint);

/* NULL, and no failure, if the term is not a constant that can be stored so. */
const inf_attr *term_to_attr(inf_rule *rule, const inf_term *term,
                             const struct constraint *constraint);

/* ---- members.c */

/* A member of an op, type or attribute. */
const inf_term *term_member(inf_rule *rule, const inf_term *owner, const struct member *member);
const inf_term *term_field(inf_rule *rule, const inf_term *owner, const struct name *name);
const inf_term *term_values(inf_rule *rule, const inf_op *op, enum role role, struct slice slice);
const inf_term *term_arguments(inf_rule *rule, const inf_block *block);
const struct definition *term_definition(inf_rule *rule, const inf_term *term);

/* Of one of the op's own operands or results. */
struct slot *rule_slot(inf_rule *rule, uint32_t position);

/* Any SSA value, with the fact that it has by now. The run learns nothing of its structure. */
const inf_term *term_solved_value(inf_rule *rule, const inf_term *value);

/* ---- slot.c */

/* Whether all of its type is written, so that none of it is to be inferred. */
static inline bool slot_is_given(const struct slot *slot)
{
    return slot->written && !(slot->written->contents & CONTAINS_UNKNOWN);
}

struct slot *slot_of_type(inf_rule *rule, const inf_type *type);
struct slot *slot_of_fact(inf_rule *rule, const struct fact *fact);

/* The open slot of a value, a type or a typed attribute. */
struct slot *slot_of(inf_rule *rule, const inf_term *term);
bool slot_open(inf_rule *rule, struct slot *slot);

/* Gives an unranked slot a rank and new sizes, and a memref new strides. */
bool slot_set_rank(inf_rule *rule, struct slot *slot, int64_t rank);

/* The strides and then the offset of a memref whose layout is strided or the identity; otherwise
 * `none`. */
const inf_term *slot_layout(inf_rule *rule, const struct slot *slot);

/* The type that its parts add up to, with the solver's sizes. Parts that are not known are
 * `!infimum.unknown`. */
const inf_type *slot_type(inf_rule *rule, struct slot *slot);

/* Likewise, with the names that sizes were written with, or else `?`, for the solver's. */
const inf_type *slot_found_type(inf_rule *rule, struct slot *slot);
const struct fact *slot_fact(inf_rule *rule, struct slot *slot);

/* The type that a term is or is written with, or else has been found to have, without symbolic
 * sizes of the solver's. NULL if it has none; `!infimum.unknown` while it is not known. */
const inf_type *term_written_type(inf_rule *rule, const inf_term *term);

/* The bit for a cell of the slot, or no bit if there is no room or it is no operand or result. */
cell_set slot_cell(inf_rule *rule, const struct slot *slot, uint32_t index, bool is_element);
const char *slot_name(inf_rule *rule, const struct slot *slot);

/* A size as it is written, in the solver's terms. */
inf_size rule_declare_size(inf_rule *rule, inf_size written, struct range range);

/* ---- relation.c */

/* An operator of the language, from EXPRESSION_EQUAL on. */
const inf_term *rule_operate(inf_rule *rule, enum expression_kind kind, const inf_term *a,
                             const inf_term *b);

/* What arithmetic on `a` and `b` that gave `size` comes to. */
const inf_term *rule_result(inf_rule *rule, inf_size size, const inf_term *a, const inf_term *b);

/* Any term as a condition, resolved; INF_DYNAMIC if it is unknown. */
inf_size rule_truth(inf_rule *rule, const inf_term *term);

bool rule_equate(inf_rule *rule, const inf_term *a, const inf_term *b);
bool rule_require(inf_rule *rule, const inf_term *condition);

/* ---- compatibility.c */

enum aspect {
    ASPECT_SPARSITY = 1 << 0,
    ASPECT_ENCODING = 1 << 1,
    ASPECT_QUANTIZATION = 1 << 2,
    ASPECT_ELEMENT = 1 << 3,
    ASPECT_SIZES = 1 << 4,
};

/* States that one type fits all the slots, but for the aspects in `ignored`. */
bool slots_unify(inf_rule *rule, struct slot *const *slots, size_t count, unsigned ignored);

/* States that two terms, each a type or an element type, are identical. */
bool types_equate(inf_rule *rule, const inf_term *a, const inf_term *b);

/* ---- contents.c */

const inf_term *slot_contents(inf_rule *rule, struct slot *slot);

/* What a constant op holds, or NULL for any other op. */
const inf_attr *constant_value(const inf_op *op);
const inf_term *attr_contents(inf_rule *rule, const inf_attr *attr);
bool execute_compute(inf_rule *rule, const struct statement *statement);
bool execute_fold(inf_rule *rule, const struct statement *statement);
bool compute_constant(inf_rule *rule);

/* ---- evaluate.c and execute.c */

const inf_term *evaluate(inf_rule *rule, const struct expression *expression);

/* Makes the expression hold, where `evaluate` would only say whether it does. */
bool state(inf_rule *rule, const struct expression *expression);
bool execute(inf_rule *rule, const struct statement *statements);
const inf_term *collect(inf_rule *rule, const struct statement *comprehension, bool stating);

/* With `stating`, what the function returns is made to hold. */
const inf_term *call(inf_rule *rule, const struct function *function,
                     const inf_term *const *arguments, bool stating);

/* The same, for arguments that it may overwrite. */
const inf_term *call_in_place(inf_rule *rule, const struct function *function,
                              const inf_term **arguments, bool stating);

/* The function `all`, which `state` sees through. */
const inf_term *builtin_all(inf_rule *rule, const inf_term *const *arguments);

/* ---- constraint.c */

enum verdict { VERDICT_NO, VERDICT_MAYBE, VERDICT_YES };

/* Tests a constraint and changes nothing. A failure inside it counts as "no". */
enum verdict constraint_test(inf_rule *rule, const struct constraint *constraint,
                             const inf_term *subject);

/* For a constraint of another definition. A part that needs that one's names may hold. */
enum verdict constraint_test_foreign(inf_rule *rule, const struct constraint *constraint,
                                     const inf_term *subject);

/* The one type or attribute that meets a constraint, or the unknown term. */
const inf_term *constraint_sole_term(inf_rule *rule, const struct constraint *constraint);

/* Makes it hold, binding its variables. `name` is the member's, for the message. */
bool constraint_state(inf_rule *rule, const struct constraint *constraint, const inf_term *subject,
                      const char *name);

/* ---- parameters.c */

/* Takes note that the parameter `name` of `owner` is `value`, if that is a value or type which is
 * still to be inferred. With the last of its parameters, it gets its type. */
bool state_parameter(inf_rule *rule, const inf_term *owner, const struct name *name,
                     const inf_term *value);

/* ---- writable.c */

/* Fails if the term is a type or attribute that is deeper or larger than text may have. */
bool check_measure(inf_rule *rule, const inf_term *term);

/* Fails unless the text of a type or attribute would be read as the same one. */
bool check_writable(inf_rule *rule, const inf_attr *attr);

/* Likewise for the types that the run has found for its op's operands and results. */
bool check_found_types(inf_rule *rule);

/* ---- interface.c */

/* NULL if the type or attribute does not implement it. */
const struct implementation *implementation_of(inf_rule *rule, const inf_term *subject,
                                               const struct interface *interface);

/* Whether a dialect's type or attribute implements an interface of the prelude. */
bool kind_has_interface(const struct kind *kind, const char *interface);

/* `arguments` start with the receiver. */
const inf_term *call_method(inf_rule *rule, struct span name, const inf_term *const *arguments,
                            uint32_t count);

/* Calls a method that has no parameters on a type or attribute. */
const inf_term *ask(inf_rule *rule, const inf_term *subject, const char *method);

/* ---- kinds.c and static_form.c */

const inf_term *build_kind(inf_rule *rule, const struct definition *definition,
                           const inf_term *const *parameters);
bool execute_static(inf_rule *rule, const struct static_form *form);

/* ---- solving.c and transfers.c */

/* Ends a run that was solving. `succeeded` is false after a failure, which is reported here. */
const struct outcome *rule_conclude(inf_rule *rule, bool succeeded, struct slot *const *results,
                                    uint32_t count);

/* The types on an op's edges, calls and returns. */
bool verify_transfers(inf_module *module, const inf_op *op, const struct definition *definition);

#endif
