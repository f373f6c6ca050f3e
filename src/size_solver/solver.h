/* solver.h - what is known about sizes.
 *
 * The solver knows sizes, not ops. It holds bindings of variables to expressions, an interval for
 * each variable, and the facts that fit neither. Every change is stored with its reason and can be
 * undone, which is how a fact stays in its branch.
 *
 * It is sound and incomplete: a contradiction or a decision is a proof, and past any budget the
 * answer is "cannot tell". INF_DYNAMIC is accepted anywhere, and says nothing.
 */
#ifndef SIZE_SOLVER_SOLVER_H
#define SIZE_SOLVER_SOLVER_H

#include "types/size.h"

struct solver;

/* Inclusive. INT64_MIN and INT64_MAX stand for no bound. */
struct range {
    int64_t low, high;
};

#define ANY_INTEGER ((struct range){INT64_MIN, INT64_MAX})
#define ANY_SIZE ((struct range){0, INT64_MAX})

/* The caller's own number for why a fact holds. Zero is no reason. */
typedef uint32_t reason_id;

struct solver *solver_create(inf_context *ctx, uint64_t most_variables);
void solver_destroy(struct solver *solver);

/* A new variable, numbered above all others. Its range is part of it, and is never undone. A
 * variable whose range is 0 to 1 may be used as a condition. Past `most_variables` it is
 * INF_DYNAMIC, and the second function says so from then on. */
inf_size solver_variable(struct solver *solver, struct range range);
bool solver_lacked_variables(const struct solver *solver);

/* `size` with bindings applied, simplified by what is known: a condition that is decided becomes 0
 * or 1, `max(n, 0)` becomes `n`. Constant time when nothing has changed since the last call. */
inf_size solver_resolve(struct solver *solver, inf_size size);

/* Likewise, and tries harder to prove an `or`, by refuting its negation. */
inf_size solver_decide(struct solver *solver, inf_size condition);

/* Whether nothing has been learned of any of its variables since it was made. */
bool solver_is_untouched(const struct solver *solver, inf_size size);

/* Whether none of its variables has a name, or was made as a size that cannot be negative. */
bool solver_is_data(const struct solver *solver, inf_size size);

/* A number that changes when something is learned of a variable in the size. */
uint64_t solver_version(struct solver *solver, inf_size size);

struct range solver_range(struct solver *solver, inf_size size);

/* The same for a size that has been resolved, by interval arithmetic alone. */
struct range solver_interval(struct solver *solver, inf_size size);

/* Cheaper than a range, since the search ends at the bound. */
bool solver_proves_at_least(struct solver *solver, inf_size size, int64_t bound);

/* Add a fact. False if it contradicts what is known, and then nothing has changed. An equation
 * binds its newest variable where it can. */
bool solver_equate(struct solver *solver, inf_size a, inf_size b, reason_id reason);
bool solver_assume(struct solver *solver, inf_size condition, reason_id reason);

/* Division that rounds toward zero, and its remainder. */
inf_size solver_quotient(struct solver *solver, inf_size a, inf_size b);
inf_size solver_remainder(struct solver *solver, inf_size a, inf_size b);

/* `condition ? a : b`, simplified by cases. This recovers floordiv, mod, min and max from the
 * comparisons that programs spell them with. */
inf_size solver_select(struct solver *solver, inf_size condition, inf_size a, inf_size b);

/* A new variable from `low` to `high`, which the caller has assumed to be in order. So its two
 * facts say nothing new of older variables, and searches about those pass over them. */
inf_size solver_between(struct solver *solver, inf_size low, inf_size high, reason_id reason);

/* Two sizes broadcast if they are equal or one is 1, and give the other. */
enum broadcast_case {
    BROADCAST_IS_FIRST, /* for these two, they are known to broadcast */
    BROADCAST_IS_SECOND,
    BROADCAST_NEEDS_EQUAL,
    BROADCAST_TO_FIRST, /* which is not 1 */
    BROADCAST_TO_SECOND,
    BROADCAST_OPEN,
};

enum broadcast_case solver_broadcast_case(struct solver *solver, inf_size a, inf_size b);

/* Adds the fact that they broadcast, as solver_assume does. For BROADCAST_OPEN, `result` may be
 * given; it is the same size for the same pair as long as the fact holds. */
bool solver_broadcast(struct solver *solver, inf_size a, inf_size b, reason_id reason,
                      inf_size *result);

struct solver_mark {
    uint32_t trail;
    uint32_t variables; /* the highest number in use */
};

struct solver_mark solver_mark(const struct solver *solver);

/* Undoes the facts added since the mark. Variables made since then stay valid, and unbound. */
void solver_leave(struct solver *solver, struct solver_mark mark);

/* Undoes those facts and takes the variables back too; no size that has one may be used again. */
void solver_rewind(struct solver *solver, struct solver_mark mark);

/* Whether anything has been learned since the mark about a variable that is older than it. Binding
 * a newer variable to an expression in older ones does not count. */
bool solver_learned_since(const struct solver *solver, struct solver_mark mark);

/* Visits the reasons for what is known of the variables in `size`, as it was written and not as it
 * resolves: their bindings, to any depth, and with `bounds` their intervals and other facts. */
typedef void reason_visitor(void *user, reason_id reason);
void solver_explain(struct solver *solver, inf_size size, bool bounds, reason_visitor *visit,
                    void *user);

/* Gives a variable from solver_variable the name that answers use for it, or with NULL none. */
bool solver_name(struct solver *solver, inf_size variable, const struct name *name);

/* `size` resolved and put in terms of those names, or INF_DYNAMIC if they do not determine it.
 * Where `t` was bound to `4*k` for an unnamed `k`, `8*k` is `2*t` and `k` is `floordiv(t, 4)`. */
inf_size solver_present(struct solver *solver, inf_size size);

/* The same, as a size_mapper. */
inf_size solver_presenter(void *solver, inf_size size);

/* Visits the conditions on named variables that have been learned since the mark, in terms of
 * their names, simplified, each once and in a stable order: `k == m`, `mod(t, 4) == 0`, `t >= 3`.
 */
typedef void condition_visitor(void *user, inf_size condition);
void solver_requirements(struct solver *solver, struct solver_mark mark, condition_visitor *visit,
                         void *user);

#endif
