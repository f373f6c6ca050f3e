/* run.h - one run of a rule: its mode, its state, and how it fails.
 *
 * A rule is a relation among an op's types, attributes and known values. The interpreter walks its
 * statements once, making each hold as far as it can. A function of the interpreter that returns
 * NULL or false has recorded a failure in the run, or memory has run out. Those that take terms
 * pass a NULL on.
 */
#ifndef INTERPRETER_RUN_H
#define INTERPRETER_RUN_H

#include "definitions/registry.h"
#include "facts/state.h"
#include "interpreter/partial_type.h"

struct failure {
    bool occurred;
    bool in_assertion;
    bool is_own_message;  /* a definition's, and not one that the engine wrote */
    bool is_mistake;      /* of the rule, which has used a term as what it is not */
    struct place mistake; /* the innermost statement of a user's that has it */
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

/* What a run is for. Those from MODE_SOLVE on have a dataflow state, and start from facts. */
enum rule_mode {
    MODE_VERIFY,      /* from written types, without run-time clauses; also for a type's rule */
    MODE_PREDICT,     /* likewise, but run-time clauses and all constants count */
    MODE_SOLVE,       /* the op's whole rule; its results start as they are written */
    MODE_SOLVE_AGAIN, /* likewise, but its results start from their facts */
    MODE_ASSUME,      /* likewise, and an open assertion is taken as a fact even for `refine` */
    MODE_REGION,      /* an edge's condition, or a `within` item */
    MODE_RELATE,      /* no rule: a type is declared, or two facts are made one */
};

/* What a run has found, beside its partial types. */
struct findings {
    uint32_t wrapping_reads; /* values whose contents may wrap, and have been read */
    bool has_static_form;    /* a `static` statement was reached */
    bool waiting;            /* more knowledge could let it say more */
    bool read_constants;
    bool read_other_facts; /* than those of the op's operands and results */
    enum assertion assertion;
    const struct replacement *replacement;
    struct tracked answer; /* of a run that reads a condition */
};

struct inf_rule {
    enum rule_mode mode;
    void *user; /* of the C function that is running */
    inf_context *context;
    struct arena *arena;
    struct solver *solver;
    struct dataflow_state *dataflow; /* NULL while verifying */
    inf_module *module;              /* these two are NULL for a type or attribute */
    const inf_op *op;
    /* Whose rule is running. A `like` statement exchanges these. */
    const struct definition *definition; /* NULL for a type or attribute */
    const inf_term **locals;             /* of the innermost function; NULL if there is none */
    const inf_term **op_locals;          /* of the op's own rule */
    const inf_term **members;            /* as they are first read */
    const struct likeness *like;         /* NULL unless it is another op's rule */
    const inf_term **given;              /* to that rule, for each member */
    struct partial_type **partials;      /* of its operands and results, likewise */
    struct partial_type *live;           /* other values whose facts came from the environment */
    struct named_size *names;
    const inf_term *const *fold_operands; /* one element of each, during `folds` */

    struct tally *tally;       /* NULL unless the run is for the op's cost; see tally.h */
    const struct map *targets; /* by name, while a target's statements run */

    bool is_refining;    /* so `writes` clauses count */
    bool in_static_form; /* so no attribute may be made of a `?` */
    uint64_t omitted;    /* result members whose types count as not given */

    /* What the run has found out about itself. */
    struct findings findings;
    bool has_read_data; /* an integer that is neither a constant nor computed from sizes */
    bool unrepeatable;  /* it looked at more than its cache key has */
    bool left_traces;   /* in the solver, so its outcome cannot simply be shared */
    bool pinned;        /* the caller holds on to one of its new variables */
    struct failure failure;

    struct recorder *recorder;     /* NULL unless the run is being recorded */
    const struct cell *kept_cells; /* stand for `cells` and outlive the run, unless NULL */

    inf_rule *outer;       /* the run that this one is nested in, or NULL */
    uint32_t steps, depth; /* these count the outer runs too */
    uint32_t cell_count;
    struct cell cells[LIMIT_CELLS];
    struct arena arena_mark;
    struct solver_mark solver_mark;
    uint32_t first_reason;
};

/* Whether it solves the op's whole rule. */
static inline bool rule_solves_op(const inf_rule *rule)
{
    return rule->mode >= MODE_SOLVE && rule->mode <= MODE_ASSUME;
}

/* For `refine`, an open assertion first runs as no fact, so that earlier values can be settled. */
static inline bool rule_assumes_assertions(const inf_rule *rule)
{
    return rule->mode == MODE_ASSUME || (rule_solves_op(rule) && !rule->dataflow->for_refining);
}

/* A compiler of bounded sizes keeps the size that such an op sets open, however well it is known.
 */
static inline bool rule_keeps_sizes_open(const inf_rule *rule)
{
    return rule_solves_op(rule) && rule->dataflow->for_refining &&
           op_has(rule->op, OP_READS_BOUNDS) && rule->op->result_count &&
           attr_gives_bounds(value_type(rule->module, rule->op->first_result)->encoding);
}

/* What the runs of one context share. */
struct engine {
    struct arena scratch, arena;
    struct solver *solver; /* for verifying; empty between runs */
    struct table cache, specializations, successors, verdicts;
    struct backoffs backoffs;    /* of `cache` */
    struct workbench *workbench; /* see caches/specialization.c */
    VECTOR(uint64_t) key;
    inf_rule *innermost; /* of the runs that have not ended */
    uint32_t nesting;
    bool is_reading_back; /* see writable.c */
};

struct engine *engine_get(inf_context *ctx);

/* `dataflow` is NULL to verify. A run that has begun is ended, even after a failure; runs nest. */
bool rule_begin(inf_rule *rule, inf_context *ctx, struct dataflow_state *dataflow);
bool rule_begin_op(inf_rule *rule, inf_module *module, struct dataflow_state *dataflow,
                   const inf_op *op, const struct definition *definition);
void rule_end(inf_rule *rule);

/* Undoes all that the run has done to the solver. */
void rule_take_back(inf_rule *rule);

/* Zeroed, and gone when the run ends. */
#define RULE_NEW(rule, type, count) ARENA_ARRAY((rule)->arena, type, count)

/* The op's constraints and then its statements. */
bool rule_run(inf_rule *rule);

/* The same, for whichever definition is active. */
bool state_definition(inf_rule *rule);

/* Whether the run is of what holds when the op runs, and not only of what is written. */
static inline bool rule_is_run_time(const inf_rule *rule)
{
    return rule->mode != MODE_VERIFY && !rule_keeps_sizes_open(rule);
}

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
/* Likewise, for what is more likely a fault of the rule than of the op. */
RARE bool rule_mistake(inf_rule *rule, const char *format, ...) INF_PRINTF_LIKE(2);

const char *rule_text(inf_rule *rule, const char *format, ...) INF_PRINTF_LIKE(2);
const char *rule_keep_text(inf_rule *rule, struct writer *text);

/* Reports the failure as one of `subject`, such as an op's name. Returns false. */
bool rule_report(inf_rule *rule, struct place place, const char *subject);
bool rule_report_op(inf_rule *rule);

/* Not while it is running: a rule's terms go with it. */
void engine_destroy(inf_context *ctx);
bool engine_is_running(const inf_context *ctx);

#endif
