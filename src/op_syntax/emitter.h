/* emitter.h - the state of printing one module, shared by the files of the op printer. */
#ifndef OP_SYNTAX_EMITTER_H
#define OP_SYNTAX_EMITTER_H

#include "op_syntax/kept_names.h"
#include "op_syntax/module.h"
#include "op_syntax/numbering.h"
#include "op_syntax/op_printer.h"
#include "op_syntax/resources.h"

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
    struct kept_names *kept; /* NULL if values and blocks are numbered */
    uint32_t indentation;
    const struct name *default_dialect; /* may be NULL */
    VECTOR(struct named_attr) entries;
    struct resource_uses resources;
    bool has_surveyed_types; /* some value's type has an alias or a resource in it */
    bool is_round_trip;      /* see round_trip.c */
};

/* Which attributes of an op gather_entries takes. */
struct selection {
    bool discardable;
    bool implicit;   /* segment sizes, and properties that have their default values */
    uint64_t elided; /* properties that are left out, a bit for each position */
};

/* Fills `entries`, sorted by name. The properties of an op that has no definition are left out. */
void gather_entries(struct emitter *emitter, const inf_op *op, struct selection selection);

/* What the options ask for, which must be some locations; or NULL. */
const inf_attr *printed_op_location(struct emitter *emitter, const inf_op *op);
const inf_attr *printed_argument_location(struct emitter *emitter, inf_value argument);

/* Whether the parser would make this op of what its format writes. A bundled format is trusted. */
bool format_reads_back(struct emitter *emitter, const inf_op *op);

/* In braces. `omitted` is an op that is not printed, or NULL. */
void print_blocks(struct emitter *emitter, const inf_region *region, bool with_entry_label,
                  const inf_op *omitted);

/* In verbatim_printer.c: from its name up to its location. */
void print_verbatim_op(struct emitter *emitter, const inf_op *op);

/* The op and its line end, after the indentation. */
void print_op(struct emitter *emitter, const inf_op *op);

static inline void print_value_name(struct emitter *emitter, inf_value value)
{
    struct value_name name = emitter->names[value];
    if (name.form == NAMED_AS_PARAMETER)
        write_string(emitter->out, "%arg");
    else
        write_char(emitter->out, '%');
    if (name.form == NAMED_BY_WORD)
        write_span(emitter->out, kept_word(emitter->kept, name));
    else
        write_unsigned(emitter->out, name.number);
}

/* With its `#1`, if it is one of several results. */
static inline void print_use(struct emitter *emitter, inf_value value)
{
    print_value_name(emitter, value);
    if (emitter->names[value].member) {
        write_char(emitter->out, '#');
        write_unsigned(emitter->out, emitter->names[value].member - 1U);
    }
}

/* The op's name in custom form, which leaves out the default dialect. */
struct span custom_name(const struct emitter *emitter, const inf_op *op);

#endif
