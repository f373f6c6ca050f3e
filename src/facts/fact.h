/* fact.h - what is known about one value while a program is solved.
 *
 * A fact is a type whose sizes are the solver's expressions, and perhaps the integers that the
 * value holds. Facts are uniqued, so all values of one shape share one record, and a number names
 * it.
 */
#ifndef FACTS_FACT_H
#define FACTS_FACT_H

#include "size_solver/solver.h"
#include "types/attr.h"

/* The most elements of one value that are followed. */
enum { LIMIT_CONTENTS = 64 };

struct fact {
    const inf_type *type;
    const inf_attr *bounds;   /* an encoding that implements Bounds, if the value is to carry one */
    const inf_size *contents; /* NULL if they are not followed */
    uint32_t count;
    bool from_size; /* the contents were computed from sizes, and else only from constants */
    bool may_wrap;  /* see wrapping.h */

    /* Derived. */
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

const struct fact *fact_get(struct facts *facts, const struct fact *description);
void facts_release(struct facts *facts);

static inline const struct fact *fact_numbered(const struct facts *facts, uint32_t number)
{
    return number ? facts->list.items[number] : NULL;
}

/* With each size that is not a constant replaced, in the type and then in the contents. */
const struct fact *fact_map_sizes(struct facts *facts, const struct fact *fact, size_mapper *map,
                                  void *user);
const struct fact *fact_resolve(struct facts *facts, struct solver *solver,
                                const struct fact *fact);

/* Whether it has contents and all of them are constants. */
bool fact_is_constant(const struct fact *fact);

#endif
