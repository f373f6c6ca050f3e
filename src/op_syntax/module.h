/* module.h - whole programs as text. */
#ifndef OP_SYNTAX_MODULE_H
#define OP_SYNTAX_MODULE_H

#include "ir/ir.h"

/* For `ctx->hooks`: the syntax and lattice of the types and attributes that definitions declare. */
extern const struct dialect_hooks definition_hooks;

struct parse_options {
    bool recover; /* after a syntax error, go on at the next op, and return what could be read */
    bool refuses_unknown; /* custom syntax that no definition gives, which is otherwise kept */
};

/* Parses and does not verify. Top-level ops are wrapped in a module as mlir-opt wraps them. NULL
 * after an error. */
inf_module *parse_module(inf_context *ctx, struct source *source, struct parse_options options);

enum printed_locations {
    LOCATIONS_NONE,
    LOCATIONS_KEPT, /* those that the input had */
    LOCATIONS_ALL,  /* those, and otherwise the position in the source */
};

struct print_options {
    bool generic;
    bool keeps_generic; /* for the ops of downstream dialects */
    enum printed_locations locations;
    bool keeps_names;      /* of values and blocks, if the source is text */
    bool verbatim_weights; /* large constants stay as they were written */
};

/* The module has been verified. */
void print_module(inf_module *module, struct print_options options, struct writer *out);

/* Gives the module the aliases and distinct numbers that opaque text has named to the parser. */
bool keep_quotations(inf_module *module, struct parser *parser);

#endif
