/* directives.h - syntax that many dialects share. */
#ifndef DIALECTS_PRELUDE_DIRECTIVES_H
#define DIALECTS_PRELUDE_DIRECTIVES_H

#include "assembly/directive.h"

/* A list in the scratch arena, empty when zeroed. */
struct integer_list {
    int64_t *items;
    uint32_t count, capacity;
};

/* `custom<Function>()`: the whole syntax of an op with the attributes `sym_name` and
 * `function_type`, one region, and any of `sym_visibility`, `arg_attrs` and `res_attrs`. */
extern const struct directive function_directive;

/* `custom<DynamicIndexList>($values, $integers)`: `[%a, 4, %b]`, where `integers` has INF_DYNAMIC
 * for each of `values`. An `array<i1>` may follow, for the entries that are written `[4]`; and then
 * the delimiters, as in `"()"`. */
extern const struct directive dynamic_index_list_directive;

/* One entry of such a list. Printing moves `values` past the one that it uses. */
bool parse_index(struct op_parser *parser, struct use_list *uses, struct integer_list *integers);
void print_index(struct op_printer *printer, int64_t integer, const inf_value **values);

/* Makes the part's attribute a dense array of signless integers. */
bool set_integers(struct parser *parser, struct part *part, uint32_t width,
                  const struct integer_list *list);

/* `custom<ResultTypes>(type($results))`: what follows a `->`. */
extern const struct directive result_types_directive;

/* `(%a = %b, ...)`, perhaps empty. Appends untyped `arguments`, and as many `uses`. */
bool parse_assignments(struct op_parser *parser, struct argument_list *arguments,
                       struct use_list *uses);
void print_assignments(struct op_printer *printer, const inf_value *arguments,
                       const inf_value *values, size_t count);

/* `-> type`, `-> (type, ...)` or nothing. The part has exactly those types afterwards. */
bool parse_optional_arrow_types(struct op_parser *parser, struct part *part);

/* The types of all the op's results, after a space; nothing if it has none. */
void print_optional_arrow_types(struct op_printer *printer, const inf_op *op);

#endif
