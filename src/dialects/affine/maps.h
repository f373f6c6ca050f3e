/* maps.h - the two ways to write an affine map with its operands.
 *
 * Applied, the map comes first: `#map(%i)[%n]`. Inline, values stand in its expressions, and their
 * first appearances give the order of the operands: `%i + symbol(%n)`.
 */
#ifndef DIALECTS_AFFINE_MAPS_H
#define DIALECTS_AFFINE_MAPS_H

#include "dialects/prelude/directives.h"
#include "types/affine.h"

/* map-operands ::= `(` uses `)` (`[` uses `]`)?
 * Appends them. If `map` is a map or set, they must be as many as its dimensions and symbols. */
bool parse_map_operands(struct op_parser *parser, struct op_draft *draft, const inf_attr *map,
                        struct use_list *uses);
void print_applied_map(struct op_printer *printer, const inf_attr *map, const inf_value *operands);

static inline uint32_t affine_input_count(const inf_attr *map)
{
    return affine_dimension_count(map) + affine_symbol_count(map);
}

/* An inline map while it is being read. Initialise as `{.parser = parser}`. */
struct inline_map {
    struct op_parser *parser;
    struct use_list dimensions, symbols;
    VECTOR(const inf_attr *) results;
};

/* These add one result; and those that stand, perhaps none, between the two `delimiters`. */
bool parse_inline_result(struct inline_map *map);
bool parse_inline_results(struct inline_map *map, const char *delimiters);

/* Appends the operands to `uses`. */
const inf_attr *finish_inline_map(struct inline_map *map, struct use_list *uses);

/* Some of the map's results, with commas between. */
void print_inline_results(struct op_printer *printer, const inf_attr *map,
                          const inf_value *operands, struct slice results);

/* Whether reading them all would give this map and these operands. */
bool inline_map_fits(const inf_module *module, const inf_attr *map, const inf_value *operands);

/* For a directive's `spells_out`. */
bool is_map_entry(struct op_printer *printer, const inf_op *op, const struct directive_call *call,
                  struct named_attr entry);

#endif
