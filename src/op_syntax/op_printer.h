/* op_printer.h - what the printer of an op's custom syntax works with.
 *
 * The text of an op that has no regions or successors is reused for others with its attributes and
 * types, so it must depend on no more than those. Whether a format fits is asked of every op.
 */
#ifndef OP_SYNTAX_OP_PRINTER_H
#define OP_SYNTAX_OP_PRINTER_H

#include "definitions/definition.h"
#include "type_syntax/printer.h"

/* The first field of a larger record that is private to the op printer. */
struct op_printer {
    struct printer printer;
    inf_module *module;
};

void print_value(struct op_printer *printer, inf_value value);
void print_values(struct op_printer *printer, const inf_value *values, size_t count);
void print_value_types(struct op_printer *printer, const inf_value *values, size_t count);

/* Of the results in `slice`, with commas between. */
void print_result_slice_types(struct op_printer *printer, const inf_op *op, struct slice slice);

/* `(operand types) -> result types`, of the whole op. */
void print_op_type(struct op_printer *printer, const inf_op *op);

/* `%name`, then `: type` if `typed`, then `attributes` unless NULL, then its location if wanted. */
void print_argument(struct op_printer *printer, inf_value argument, bool typed,
                    const inf_attr *attributes);

/* An implicit terminator with no operands or attributes is left out. */
void print_region(struct op_printer *printer, const inf_region *region, bool with_arguments);

/* With its arguments and its terminator. */
void print_whole_region(struct op_printer *printer, const inf_region *region);
void print_successor(struct op_printer *printer, const inf_block *block);

/* A nested op from its name on, with no end of line. */
void print_op_without_results(struct op_printer *printer, const inf_op *op);

/* Starts a line at the op's own indentation. */
void print_newline(struct op_printer *printer);

/* Makes a block's arguments share the names of `values`, for syntax that names them once. */
void share_argument_names(struct op_printer *printer, const inf_block *block,
                          const inf_value *values);

/* ` {...}`, or ` attributes {...}`, or nothing if it would be empty: the discardable attributes,
 * and the properties other than those in `elided` (a bit for each position), segment sizes, and
 * those that parsing would fill in with the same value. */
void print_attribute_dictionary(struct op_printer *printer, const inf_op *op, uint64_t elided,
                                bool with_keyword);

/* The same entries in ` {...}`, each of them written by `print_entry`. */
typedef void entry_printer(struct op_printer *printer, const inf_op *op, struct named_attr entry);
void print_attribute_entries(struct op_printer *printer, const inf_op *op,
                             entry_printer *print_entry);

/* In format_printer.c: whether the format would read back as this op, and what follows its name. */
bool format_fits(struct op_printer *printer, const inf_op *op);
void print_by_format(struct op_printer *printer, const inf_op *op);

/* Whether any directive of the op's format, if it has one, `spells_out` the attribute. */
bool format_spells_out(struct op_printer *printer, const inf_op *op, struct named_attr entry);

#endif
