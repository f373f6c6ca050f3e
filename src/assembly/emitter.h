/* emitter.h - the state of printing one module, shared by the files of the op printer. */
#ifndef ASSEMBLY_EMITTER_H
#define ASSEMBLY_EMITTER_H

#include "assembly/assembly.h"
#include "assembly/numbering.h"
#include "assembly/op_printer.h"
#include "assembly/resources.h"

struct emitter {
    union {
        struct op_printer public;
        struct printer printer;
    };
    inf_module *module;
    struct heap *heap;
    struct writer *out;
    struct print_options options;
    struct arena arena;
    struct value_name *names;
    uint32_t indentation;
    const struct name *default_dialect; /* may be NULL */
    VECTOR(struct named_attr) entries;
    struct resource_uses resources;
};

/* Which attributes of an op gather_entries takes. */
struct selection {
    bool discardable;
    bool implicit;   /* segment sizes, and properties that have their default values */
    uint64_t elided; /* properties that are left out, a bit for each position */
};

/* Fills `entries`, sorted by name. The properties of an op that has no definition are left out. */
void gather_entries(struct emitter *emitter, const inf_op *op, struct selection selection);

/* The location that was written, or else the position in the source. NULL without memory. */
const inf_attr *printed_op_location(struct emitter *emitter, const inf_op *op);
const inf_attr *printed_argument_location(struct emitter *emitter, inf_value argument);

/* The op and its line end, after the indentation. */
void print_op(struct emitter *emitter, const inf_op *op);

#endif
