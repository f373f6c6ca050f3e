/* solving.h - running rules on what is known of a whole program.
 *
 * The caller walks the program and keeps each value's fact in a scene. A rule reads its operands
 * there, adds to the solver, and gives an outcome. While the solver has learned nothing new, ops
 * with the same facts and attributes share one outcome, and the rule is not run again.
 */
#ifndef RULE_SOLVING_H
#define RULE_SOLVING_H

#include "define/definition.h"
#include "rule/fact.h"

/* By their numbers; both are zero for a value that has not been reached. */
struct knowledge {
    uint32_t fact, outcome;
};

/* The values of one function, in one call of it. */
struct scene {
    struct knowledge *values;
    inf_value first;
    uint32_t count;
    struct map names; /* the variable of each size that the function's types name */
};

static inline struct knowledge *scene_knowledge(const struct scene *scene, inf_value value)
{
    return value - scene->first < scene->count ? &scene->values[value - scene->first] : NULL;
}

/* One size or one element of an op's operand or result. Results are counted after the operands. */
struct cell {
    uint32_t position;
    uint16_t index;
    bool is_element;
};

/* A set of an outcome's cells, a bit for each. The top bit says that a size was read. */
typedef uint64_t cell_set;

#define CELLS_FROM_SIZE (UINT64_C(1) << 63)

/* More that a rule has learned of a value other than its results: a rank, say. */
struct narrowing {
    uint32_t operand; /* its position, unless `value` is set */
    inf_value value;
    const struct fact *fact;
};

/* An op of one operand and one result, which a value passes through on its way to a static form. */
struct adapter {
    const struct op_kind *kind;
    const inf_type *type;
    const inf_attr *properties; /* as an op's, but without defaults */
    size_t operand;             /* as in a replacement; never this or a later adapter */
};

/* The op that a `static` statement asks for. */
struct replacement {
    const struct op_kind *kind;
    uint32_t operand_count, attribute_count;
    const uint32_t *operands; /* positions among the old op's, and after those among `adapters` */
    uint32_t adapter_count;
    const struct adapter *adapters;
    const struct named_attr *attributes; /* a NULL value removes one */
    const inf_attr *body;                /* a symbol, or NULL */
    const struct name *terminator;
};

enum assertion { ASSERTS_NOTHING, ASSERTION_PROVED, ASSERTION_OPEN, ASSERTION_FAILS };

struct outcome {
    uint32_t number;
    bool failed;  /* the results then have their declared types */
    bool waiting; /* more knowledge could let the rule say more */
    uint8_t assertion;
    uint32_t narrowing_count;
    const struct fact *const *results;
    const struct narrowing *narrowings;
    const struct replacement *replacement;

    /* For each result, the cells that each of its sizes came from, and then each of its elements.
     */
    const struct cell *cells;
    const cell_set *const *origins;
};

/* Why the solver was told something. */
struct reason {
    struct scene *scene;
    const inf_op *op;
    const struct cell *cells;
    cell_set sources;
};

/* Two sizes that cannot be equal, or a condition that cannot hold and INF_DYNAMIC. */
struct conflict {
    const inf_op *op;
    const struct cell *cells;
    inf_size sizes[2];
    cell_set sources[2];
    struct diagnostics_mark mark; /* from just before its error */
};

/* What solving takes for granted. Each helps to find types, and neither may decide a value. */
enum assumption {
    ASSUMES_NO_WRAP = 1 << 0, /* arithmetic on sizes does not wrap, or divide by zero */
    ASSUMES_DEFINED = 1 << 1, /* operands are as their op needs them, though it may be speculated */
    ASSUMES_ALL = ASSUMES_NO_WRAP | ASSUMES_DEFINED,
};

/* Set `module`, `solver`, `explain` and `user`, and call solving_start. */
struct solving {
    inf_module *module;
    struct solver *solver;
    struct scene *scene;

    /* Called just after an error is reported, to add its notes. */
    void (*explain)(void *user, const struct conflict *conflict);
    void *user;
    bool assertions_may_fail; /* where not every run comes, a failing one is no error */
    bool is_past_budget;      /* code that never runs may seem to */
    bool for_refining;        /* works out static forms; an open assertion waits for rule_assume */

    unsigned waived;        /* the assumptions that may not be made */
    unsigned relied_on;     /* those that may have decided something */
    bool has_ignored_facts; /* for `refine`: some are true, but other tools do not know them */

    /* Names the solver's state: equal epochs mean equal knowledge. Whoever adds to the solver calls
     * solving_changed, and whoever undoes that restores the epoch. */
    uint32_t epoch, last_epoch;

    struct facts facts;
    struct arena arena;
    struct table memo;
    VECTOR(const struct outcome *) outcomes; /* by number */
    VECTOR(struct reason) reasons;           /* by reason_id */
};

bool solving_start(struct solving *solving);
void solving_release(struct solving *solving);

static inline void solving_changed(struct solving *solving)
{
    solving->epoch = ++solving->last_epoch;
}

/* Whether a failure is no error, and only rules out the path that leads to it. */
static inline bool solving_excuses(const struct solving *solving, bool in_assertion)
{
    return solving->assertions_may_fail &&
           (in_assertion || solving->is_past_budget || solver_lacked_variables(solving->solver));
}

/* These give NULL when memory runs out. */

/* A value of a written type, with a new variable for each `?` and the scene's for each name. */
const struct fact *solving_declare(struct solving *solving, const inf_type *written);

/* Runs the op's rule. With `again`, it starts from what the scene already knows of the results. */
const struct outcome *rule_solve(struct solving *solving, const inf_op *op, bool again);

/* Runs it again, and assumes what it asserts. */
const struct outcome *rule_assume(struct solving *solving, const inf_op *op);

/* Runs the op's `within` item for a region whose arguments are in the scene. */
const struct outcome *rule_enter_region(struct solving *solving, const inf_op *op,
                                        const struct region_rule *region_rule,
                                        const inf_block *entry);

#define NO_CELL INT32_MAX

/* States that what `user` hands on fits `expected`. `position` is as in a cell, or NO_CELL. The
 * outcome's one result is the fact that has both. */
const struct outcome *rule_pass(struct solving *solving, const inf_op *user, uint32_t position,
                                const struct fact *given, const struct fact *expected);

/* A size of `holder` for a message: in the user's names, or else in terms of the values that its
 * variables came from, as `%i + 4` or `dim(%x, 0)`. */
inf_size solving_name_size(const struct solving *solving, const struct scene *scene,
                           inf_value holder, inf_size size);

/* The fact's type with the bounds that the solver has for it, if it is to carry any. */
const inf_type *solving_bounded_type(struct solving *solving, const struct fact *fact);

#endif
