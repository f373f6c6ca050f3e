/* solution.h - a solved module, as `shapes` and `explain` read it.
 *
 * A scope is a function, or the root for what stands outside every function. Text that cannot be
 * had because memory ran out is empty; the context reports why.
 */
#ifndef CLI_SOLUTION_H
#define CLI_SOLUTION_H

#include "cli/output.h"

#include <infimum/infimum.h>

struct solution {
    inf_context *context;
    inf_module *module;
    inf_analysis *analysis;
};

/* Either callback may be NULL. */
struct visitor {
    void (*op)(void *user, const inf_op *op);
    void (*value)(void *user, inf_value value);
    void *user;
};

/* Visits what is written inside the scope, in order, but not what is inside another function. */
void visit_scope(const struct solution *solution, const inf_op *scope, struct visitor visitor);

/* Visits the root, unless it is a function, and then each function as an op. */
void visit_scopes(const struct solution *solution, struct visitor visitor);

/* The symbol of a function; NULL for the root. */
const char *scope_name(const inf_op *scope);

const char *text_of_type(const struct solution *solution, const inf_type *type);
const char *inferred_text(const struct solution *solution, inf_value value);
const char *name_of_value(const struct solution *solution, inf_value value);

/* Where a result's op begins, or where an argument is written. */
uint32_t line_of_value(const struct solution *solution, inf_value value);

/* A step of an explanation. */
struct explanation_step {
    uint32_t line, column;
    char *message;
};

/* Draw for Graphviz all the dataflow, or only the ops that the steps point at. In dot.c. */
void draw_all(const struct solution *solution, struct output *out);
void draw_steps(const struct solution *solution, const struct explanation_step *steps, size_t count,
                struct output *out);

#endif
