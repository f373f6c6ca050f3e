/* state.h - what the parts of the solver share. docs/solver.md describes the method. */
#ifndef SIZE_SOLVER_STATE_H
#define SIZE_SOLVER_STATE_H

#include "size_solver/solver.h"
#include "types/polynomial.h"

enum {
    BUDGET_FUEL = 6000,  /* steps of simplifying and bounding, for one call of the solver */
    BUDGET_SEARCH = 64,  /* of those, for one bound */
    BUDGET_PENDING = 96, /* consequences drawn from one fact */
    BUDGET_FACTS = 24,   /* looked at for one variable, newest first */
    RESOLVED_SLOTS = 1024,
    SIMPLIFIED_SLOTS = 64,
    BOUNDED_SLOTS = 256,
};

/* Inside the solver a bound is within BOUND_LIMIT or is infinite, so that any can be negated. */
#define INFINITE_BOUND INT64_MAX
#define BOUND_LIMIT (INT64_C(1) << 61)

/* Fields named `_change` are positions in the trail, counted from 1; zero is none. */
struct variable {
    inf_size size;
    inf_size binding; /* INF_DYNAMIC while it is free */
    struct range declared, range;
    const struct name *name;
    uint32_t binding_change, low_change, high_change, fact_change;

    /* The binding with later ones applied. It holds while the last of those is on the trail. */
    inf_size shortcut;
    uint64_t shortcut_time;
    uint32_t shortcut_change;
};

/* The fact that the caller stated, as it was written. */
struct cause {
    inf_size left, right;
    reason_id reason;
};

enum relation { IS_NONNEGATIVE, IS_ZERO, IS_NONZERO, IS_BROADCAST };

struct broadcast {
    inf_size a, b, result;
    uint32_t width; /* how many sizes have gone into the result, up to a limit */
};

/* A condition that is neither a binding nor a bound; `size` and `relation` say the same again. */
struct stored_fact {
    inf_size condition, size;
    struct cause cause;
    struct broadcast broadcast; /* for IS_BROADCAST, which has no condition and no size */
    enum relation relation;
    uint32_t subject; /* the one variable that it says something of, or zero for all of them */
    bool is_clause;
    bool retired; /* other facts have taken its place */
    bool queued;
};

enum change_kind { CHANGE_BINDING, CHANGE_LOW, CHANGE_HIGH, CHANGE_FACT, CHANGE_RETIRE };

/* What stored facts can do for a variable. */
enum bearing {
    BEARS_RELATION = 1 << 0, /* it is more than an interval */
    BEARS_EQUATION = 1 << 1,
    BEARS_FROM_ABOVE = 1 << 2,
    BEARS_FROM_BELOW = 1 << 3,
    BEARS_ON_EXTREMUM = 1 << 4, /* it bounds a min or max that has the variable by constants */
    BEARS_HOLE = 1 << 5,        /* something that has the variable is not zero */
    BEARS_CLAUSE = 1 << 6,
};

/* A new fact makes one change for each of its variables, which links it into that one's list. */
struct change {
    enum change_kind kind;
    uint32_t variable;
    uint32_t previous_change; /* of this kind, to this variable */
    uint32_t variable_count;  /* that there were at the time */
    unsigned bearing;         /* of this fact and the variable's earlier ones */
    union {
        uint32_t fact;
        int64_t old_bound;
    };
    struct cause cause;
    uint64_t time;
};

/* A condition to assume, or else a stored fact to look at again. */
struct pending {
    inf_size condition;
    struct cause cause;
    uint32_t fact; /* counted from 1 */
};

/* Holds until a variable up to `newest` changes. A constant holds for as long as the change that
 * was then the latest stays on the trail. */
struct resolved {
    inf_size size, result;
    uint64_t time, change_time;
    uint32_t newest, change;
};

/* An atom's simplification. It holds for one epoch. */
struct simplified {
    inf_size size, result;
    uint64_t epoch;
};

/* An atom's interval, and the fuel that it took. It holds until one of its variables changes. */
struct bounded {
    const struct atom *atom;
    struct range range;
    uint64_t time;
    uint32_t fuel;
};

/* When a variable last changed, kept only if no older one has changed since. */
struct touch {
    uint64_t time;
    uint32_t variable;
};

struct solver {
    inf_context *context;
    struct heap *heap;
    VECTOR(struct variable) variables;
    VECTOR(struct change) trail;
    VECTOR(struct stored_fact) facts;
    struct map fact_positions; /* by condition: where it was last stored, counted from 1 */
    struct map broadcasts;     /* likewise, by a broadcast's pair and by its result */
    VECTOR(struct touch) touches;
    VECTOR(uint32_t) bound_names; /* named variables that are bound to unnamed ones */
    VECTOR(uint32_t) stack;
    uint64_t most_variables;
    bool lacked_variables;
    uint64_t clock;
    uint64_t epoch;     /* ends with any change, and with each call of the solver */
    struct cause cause; /* of the changes being made */
    uint32_t subject;   /* of the fact that is stored next */
    uint32_t fuel;
    uint32_t nesting;          /* of simplification */
    uint32_t supposing;        /* how many cases are open */
    uint32_t newest_consulted; /* by the resolution under way */
    uint32_t pending_count;
    struct pending pending[BUDGET_PENDING];
    struct resolved resolved[RESOLVED_SLOTS];
    struct simplified simplified[SIMPLIFIED_SLOTS];
    struct bounded bounded[BOUNDED_SLOTS];
};

static inline struct variable *variable_numbered(const struct solver *solver, uint32_t number)
{
    return &solver->variables.items[number - 1];
}

static inline struct change *change_numbered(const struct solver *solver, uint32_t position)
{
    return &solver->trail.items[position - 1];
}

/* Whether it only waits for all but one of its cases to be ruled out. */
static inline bool fact_is_disjunctive(const struct stored_fact *fact)
{
    return fact->is_clause || fact->relation == IS_BROADCAST;
}

static inline bool variable_is_bound(const struct variable *variable)
{
    return variable->binding != INF_DYNAMIC;
}

static inline unsigned variable_bearing(const struct solver *solver, uint32_t number)
{
    uint32_t latest = variable_numbered(solver, number)->fact_change;
    return latest ? change_numbered(solver, latest)->bearing : 0;
}

/* A fact that has the atom is among those of its newest variable. */
static inline unsigned atom_bearing(const struct solver *solver, const struct atom *atom)
{
    uint32_t newest = polynomial_of(solver->context, atom->size).newest_variable;
    return newest ? variable_bearing(solver, newest) : 0;
}

static inline bool variable_is_related(const struct solver *solver, uint32_t number)
{
    return variable_bearing(solver, number) & BEARS_RELATION;
}

static inline void refuel(struct solver *solver)
{
    solver->fuel = BUDGET_FUEL;
    solver->epoch++;
}

static inline bool spend_fuel(struct solver *solver)
{
    return solver->fuel && solver->fuel--;
}

static inline void consult(struct solver *solver, uint32_t variable)
{
    if (variable > solver->newest_consulted)
        solver->newest_consulted = variable;
}

/* solver.c */

/* Adds a change with the current cause. NULL when memory runs out. */
struct change *record_change(struct solver *solver, enum change_kind kind, uint32_t variable);
void move_bound(struct solver *solver, uint32_t number, enum change_kind kind, int64_t value);
bool changed_since(const struct solver *solver, uint64_t time, uint32_t newest);
void note_bound_name(struct solver *solver, uint32_t number);

/* Walks the facts of a variable that are not retired, within the budget. */
struct fact_walk {
    uint32_t next_change, remaining;
};

struct fact_walk facts_of(const struct solver *solver, uint32_t variable);
struct stored_fact *next_fact(const struct solver *solver, struct fact_walk *walk);

/* range.c */

static inline struct range clamp_range(struct range range)
{
    int64_t low = range.low < BOUND_LIMIT ? range.low : BOUND_LIMIT;
    int64_t high = range.high > -BOUND_LIMIT ? range.high : -BOUND_LIMIT;
    return (struct range){low < -BOUND_LIMIT ? -INFINITE_BOUND : low,
                          high > BOUND_LIMIT ? INFINITE_BOUND : high};
}

/* By interval arithmetic alone, and with every method. */
struct range quick_range(struct solver *solver, inf_size size);
struct range best_range(struct solver *solver, inf_size size);

/* As quick_range, of all but the term of that index. */
struct range quick_range_without(struct solver *solver, struct polynomial polynomial,
                                 uint32_t index);
/* Whether no method could find a better range than quick_range. */
bool intervals_suffice(struct solver *solver, inf_size size);

/* The one value that the size can have, or else the size. */
inf_size sole_value(struct solver *solver, inf_size size);

/* 1 or 0 if `size >= 0` is proved or refuted, and otherwise INF_DYNAMIC. */
inf_size decide_sign(struct solver *solver, inf_size size);

bool proves_at_least(struct solver *solver, inf_size size, int64_t bound);
bool proves_at_most(struct solver *solver, inf_size size, int64_t bound);

/* periodic.c: for sizes in one variable that divide by constants. Others get no answer. */

/* Sets `*range` if it finds one, and says whether no other method could find a better. */
bool periodic_range(struct solver *solver, inf_size size, struct range *range);

/* Whether `sign * size + offset` can stand in the relation. */
enum possibility { IMPOSSIBLE, POSSIBLE, NOT_DECIDED };
enum possibility periodic_possibility(struct solver *solver, inf_size size, int sign,
                                      int64_t offset, enum relation relation);

bool is_periodic(const inf_context *ctx, inf_size size);

/* The variable or zero, and its least and greatest values at which the size stands in the relation.
 * If there are none, `low` is above `high`. */
uint32_t periodic_solutions(struct solver *solver, inf_size size, enum relation relation,
                            struct range *range);

/* The division with none inside it that always equals this one, or else this one. */
inf_size flatten_division(struct solver *solver, const struct atom *division);

/* resolve.c */

/* Whether none of its variables is bound. */
bool is_expanded(struct solver *solver, inf_size size);

/* Applies the bindings, and no other fact. */
inf_size expand(struct solver *solver, inf_size size);

/* Expands and simplifies, with the fuel that is left and without cases. */
inf_size reduce(struct solver *solver, inf_size size);

/* The latest change that the expansion of a bound variable rests on. */
uint32_t expansion_change(struct solver *solver, uint32_t number);

/* simplify.c */

/* Uses ranges and facts on a size that has been expanded. */
inf_size simplify(struct solver *solver, inf_size size);
bool is_boolean_variable(struct solver *solver, const struct atom *atom);

/* assume.c */

/* As solver_assume, with the current cause and the fuel that is left. */
bool assume(struct solver *solver, inf_size condition);

/* A variable_visitor: puts the latest fact in the variable's list. */
bool link_fact(void *solver, uint32_t number);

/* The fact that has this condition, as it was stated, and is not retired; or NULL. */
struct stored_fact *find_fact(const struct solver *solver, inf_size condition);

/* broadcast.c */

/* Whether the broadcast can go on without its condition. */
bool broadcast_is_at_rest(const struct solver *solver, const struct broadcast *broadcast);
inf_size broadcast_condition(inf_context *ctx, const struct broadcast *broadcast);

/* For a variable that has just been bound to the value. */
void hand_on_broadcast(struct solver *solver, inf_size variable, inf_size value);

/* clauses.c */

/* The variables whose change could leave the clause with fewer than two open literals. */
bool visit_watched_variables(const inf_context *ctx, inf_size clause, variable_visitor *visit,
                             void *user);

/* Whether one literal may imply or exclude another, so that cases could make the clause simpler. */
bool literals_may_interact(const inf_context *ctx, struct polynomial clause);

/* Whether both watched literals are sure to be open still. */
bool clause_is_at_rest(struct solver *solver, inf_size clause);

/* Each literal on its own, so that the clause does not prove itself. */
inf_size resolve_literals(struct solver *solver, inf_size clause);

/* slopes.c */

unsigned bearing_of(const inf_context *ctx, const struct stored_fact *fact, uint32_t variable);

/* True only if no search could find a lower bound. */
bool falls_without_end(struct solver *solver, struct polynomial polynomial);

/* cases.c */

inf_size simplify_by_cases(struct solver *solver, inf_size size);

#endif
