/* fact.h - what is known about one value while a program is solved.
 *
 * A fact is a type whose sizes are the solver's expressions, and what the value holds: a few
 * integers, or else a holding, which makes facts a tree. Facts are uniqued, so all values of one
 * shape share one record, and a number names it.
 */
#ifndef FACTS_FACT_H
#define FACTS_FACT_H

#include "size_solver/solver.h"
#include "types/attr.h"

/* The most elements of one value that are followed. */
enum { LIMIT_CONTENTS = 64 };

/* The most facts in one tree, and the most levels. A longer list is followed as a sequence. */
enum { LIMIT_HELD_FACTS = 1024, LIMIT_HELD_DEPTH = 8 };

/* What a value holds, other than integers. */
struct holding {
    enum {
        HOLDS_ANYTHING,
        HOLDS_NONE,
        HOLDS_CONSTANT, /* constant */
        HOLDS_LIST,     /* count, items */
        HOLDS_SEQUENCE, /* length; one item that all fit, in which a `?` is each one's own */
    } kind;
    uint32_t count;
    const struct fact *const *items;
    const inf_attr *constant;
    inf_size length;
};

struct fact {
    const inf_type *type;
    const inf_attr *bounds;   /* an encoding that implements Bounds, if the value is to carry one */
    const inf_size *contents; /* NULL if they are not followed */
    uint32_t count;
    bool from_size; /* the contents were computed from sizes, and else only from constants */
    bool may_wrap;  /* see wrapping.h */

    struct holding holding;

    /* Derived. */
    uint16_t weight, depth; /* of the tree below it */
    uint32_t number;
    uint32_t newest_variable;
};

/* Initialise as `{.context = ctx, .arena.heap = heap}`. */
struct facts {
    inf_context *context;
    struct arena arena;
    struct table table;
    VECTOR(const struct fact *) list; /* by number; zero is no fact */
};

/* A holding that is past the limits is dropped. */
const struct fact *fact_get(struct facts *facts, const struct fact *description);
void facts_release(struct facts *facts);

static inline const struct fact *fact_numbered(const struct facts *facts, uint32_t number)
{
    return number ? facts->list.items[number] : NULL;
}

/* With each size that is not a constant replaced, in the type and then in what it holds. */
const struct fact *fact_map_sizes(struct facts *facts, const struct fact *fact, size_mapper *map,
                                  void *user);
const struct fact *fact_resolve(struct facts *facts, struct solver *solver,
                                const struct fact *fact);

/* A fact's *cells* are what explanations can point at beside its own sizes: its contents, or else
 * the sizes of its items, in order. `item`, unless NULL, is set to the one that has the cell. */
uint32_t fact_cell_count(const struct fact *fact);
inf_size fact_cell(const struct fact *fact, uint32_t cell, uint32_t *item);

/* Whether anything is known of what it holds. */
static inline bool fact_holds_something(const struct fact *fact)
{
    return fact->contents || fact->holding.kind;
}

/* Whether it has contents and all of them are constants. */
bool fact_is_constant(const struct fact *fact);

#endif
