/* printer.h - writing types and attributes as MLIR does, where that loses nothing.
 *
 * Failures are kept by the writer. Initialise a printer as `{.context = ctx, .out = out}`; it then
 * writes everything in full.
 */
#ifndef TYPE_SYNTAX_PRINTER_H
#define TYPE_SYNTAX_PRINTER_H

#include "types/attr.h"

struct printer {
    inf_context *context;
    struct writer *out;
    bool verbatim_weights; /* large literals are written as they were read */
    bool mimics_losses;    /* see spells_exactly */
    uint32_t exact_choices;
    struct aliases
        *aliases; /* made on first use: alias names, and numbers of distinct attributes */
};

void printer_release(struct printer *printer);

/* MLIR prints a few things as text that it reads as something else. Each asks this whether to write
 * what reads back instead; only the generic form does not. Text that has asked is not cached. */
static inline bool spells_exactly(struct printer *printer)
{
    printer->exact_choices++;
    return !printer->mimics_losses;
}

void print_type(struct printer *printer, const inf_type *type);

/* What follows a function type's `->`, in parentheses where they are needed. */
void print_result_types(struct printer *printer, const inf_type *const *types, size_t count);
void print_dimensions(struct printer *printer, bool trailing_x, int32_t rank,
                      const inf_size *sizes);

/* One size of a shape: `4`, `?` or `{2*n}`. */
void print_dimension(struct printer *printer, inf_size size);

void print_attribute(struct printer *printer, const inf_attr *attr);

/* As in an array: without the `: i64` or `: f64` that a number has by default. */
void print_attribute_briefly(struct printer *printer, const inf_attr *attr);

/* Without its `: type`, for parse_attribute_of_type. */
void print_attribute_without_type(struct printer *printer, const inf_attr *attr);

/* `name = value`, or the name alone for a unit attribute. */
void print_named_attribute(struct printer *printer, struct named_attr entry);

/* `loc(...)`. The second does not use the alias of the location itself, as for an argument. */
void print_location(struct printer *printer, const inf_attr *location);
void print_location_inline(struct printer *printer, const inf_attr *location);

/* A NULL `print_leaf` writes `d0` and `s0`. */
typedef void affine_leaf_printer(struct printer *printer, const inf_attr *leaf, void *user);
void print_affine_expression(struct printer *printer, const inf_attr *expression,
                             affine_leaf_printer *print_leaf, void *user);

/* What stands inside `affine_map<...>` or `affine_set<...>`. */
void print_affine_body(struct printer *printer, const inf_attr *map_or_set);

/* Quoted and escaped; the others only where they must be. */
void print_string(struct writer *out, struct span text);
void print_identifier_or_string(struct writer *out, struct span text);
void print_symbol_name(struct writer *out, const struct name *name);

/* In the syntax of parse_size and parse_condition. A variable is written `_7`. */
void print_size(inf_context *ctx, struct writer *out, inf_size size);
void print_condition(inf_context *ctx, struct writer *out, inf_size condition);

/* Keeps the number for the attribute that had it, if any. Precedes all printing. */
void reserve_distinct_number(struct printer *printer, struct quoted_distinct distinct);

/* Defines the alias in full, and keeps any other from taking its name. Precedes
 * print_alias_definitions, which names the others. */
void print_quoted_alias(struct printer *printer, const struct quoted_alias *alias);

/* To print with aliases: note each type and attribute in the order of printing, print the
 * definitions, and then the rest. Those only reached from an op's or argument's own location are
 * `deferred`, and their definitions follow the module. */
void aliases_note_type(struct printer *printer, const inf_type *type);
void aliases_note_attribute(struct printer *printer, const inf_attr *attr, bool deferred);
void print_alias_definitions(struct printer *printer, bool deferred);

/* Only an op's own location may use an alias that is defined later. Anywhere else, as in properties
 * that were not noted, its value is written out. */
void allow_deferred_aliases(struct printer *printer, bool allowed);

/* These write the alias if there is one, and say whether nothing remains to be written. */
bool print_type_alias(struct printer *printer, const inf_type *type);
bool print_attribute_alias(struct printer *printer, const inf_attr *attr);

/* Owned by the context, and never NULL. The last two are for messages, and cut long text short. */
const char *whole_type_text(inf_context *ctx, const inf_type *type);
const char *type_text(inf_context *ctx, const inf_type *type);
const char *attr_text(inf_context *ctx, const inf_attr *attr);

#endif
