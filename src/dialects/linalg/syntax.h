/* syntax.h - the whole syntax of structured ops, which have `ins`, `outs`, `results` and `body`. */
#ifndef DIALECTS_LINALG_SYNTAX_H
#define DIALECTS_LINALG_SYNTAX_H

#include "dialects/prelude/directives.h"

#define STRUCTURED_MEMBERS "operands:ins operands:outs result:results region:body"

/* `custom<Generic>()`: maps, iterators and body are all written. */
extern const struct directive generic_directive;

/* `custom<Named>(signature, computation)`: the body is implied. So are the maps, unless the op has
 * `indexing_maps`; with an empty signature those default to the identity. */
extern const struct directive named_directive;

/* `custom<Applying>(list)`: the body is written, or is one op that is named in braces. The results
 * are implied. `list`, if it is given, names an `array<i64>` and marks a reduction. */
extern const struct directive applying_directive;

/* `custom<Moving>(list)`: likewise, but the body yields its input. */
extern const struct directive moving_directive;

/* operands ::= (`<` dictionary `>`)? dictionary? (`ins` typed-uses)? (`outs` typed-uses)? */
bool parse_structured_operands(struct op_parser *parser, struct op_draft *draft);
void print_structured_operands(struct op_printer *printer, const inf_op *op);

/* The types of the body's arguments, for the operands that have been read. */
bool list_item_types(struct op_parser *parser, struct op_draft *draft, struct type_list *types);

/* Whether the op's body has just those types, as one that is implied would. */
bool body_takes_items(const inf_module *module, const inf_op *op);

#endif
