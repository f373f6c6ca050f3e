/* directives.h - syntax that many dialects share. */
#ifndef DIALECTS_PRELUDE_DIRECTIVES_H
#define DIALECTS_PRELUDE_DIRECTIVES_H

#include "op_syntax/directive.h"

/* Lists in the scratch arena, empty when zeroed. */
struct integer_list {
    int64_t *items;
    uint32_t count, capacity;
};

/* Both append: one integer, and those of `[1, 2]`. */
bool parse_integer_into(struct parser *parser, struct integer_list *list);
bool parse_integers(struct parser *parser, struct integer_list *list);

/* A dense array of signless integers. The second makes it the part's attribute. */
const inf_attr *integer_list_attribute(inf_context *ctx, uint32_t width,
                                       const struct integer_list *list);
bool set_integers(struct parser *parser, struct draft_part *part, uint32_t width,
                  const struct integer_list *list);

/* In the format of a type or attribute; docs/reference.md describes them. */
extern const struct directive shape_directive, or_any_directive, unprefixed_directive;

/* `custom<Function>()`: the whole syntax of an op with the attributes `sym_name` and
 * `function_type`, one region, and any of `sym_visibility`, `arg_attrs` and `res_attrs`. With the
 * argument `named`, the arguments of a declaration are written with names too. */
extern const struct directive function_directive;

/* `custom<DynamicIndexList>($values, $integers)`: `[%a, 4, %b]`, where `integers` has INF_DYNAMIC
 * for each of `values`. An `array<i1>` may follow, for the entries that are written `[4]`; and then
 * the delimiters: `()`, `{}` or `<>`. */
extern const struct directive dynamic_index_list_directive;

/* One entry of such a list. Printing moves `values` past the one that it uses. */
bool parse_index(struct op_parser *parser, struct use_list *uses, struct integer_list *integers);
void print_index(struct op_printer *printer, int64_t integer, const inf_value **values);

/* Whether there is a value for each INF_DYNAMIC. A rule's count may differ, since it also reads the
 * integers just above that one as `?`. */
bool indices_fit(const inf_attr *integers, uint32_t value_count);

/* `custom<ResultTypes>(type($results))`: what follows a `->`. */
extern const struct directive result_types_directive;

/* `(%a: i32, %b: f32)`, perhaps empty. Attributes of the arguments are read and dropped. */
bool parse_block_arguments(struct op_parser *parser, struct argument_list *arguments);
void print_block_arguments(struct op_printer *printer, const inf_block *block);

/* `-> type`, `-> (type, ...)` or nothing. The part has exactly those types afterwards. */
bool parse_optional_arrow_types(struct op_parser *parser, struct draft_part *part);

/* The types of all the op's results, after a space; nothing if it has none. */
void print_optional_arrow_types(struct op_printer *printer, const inf_op *op);

/* For a directive's `fits`. Where a rule needs identical types, the verifier still lets an unknown
 * type or a named size stand for another, so syntax that leaves a type out must compare it. */
bool have_same_types(const inf_module *module, const inf_value *these, const inf_value *those,
                     size_t count);
bool results_have_types_of(const inf_module *module, const inf_op *op, const inf_value *values);
bool have_type(const inf_module *module, const inf_value *values, size_t count,
               const inf_type *type);
bool are_indices(const inf_module *module, const inf_value *values, size_t count);

#endif
