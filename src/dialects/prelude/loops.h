/* loops.h - what the loops of several dialects write alike.
 *
 * A loop *carries* values from trip to trip. Each is an operand, an argument of the body and a
 * result, and the syntax writes one type for all three.
 */
#ifndef DIALECTS_PRELUDE_LOOPS_H
#define DIALECTS_PRELUDE_LOOPS_H

#include "dialects/prelude/directives.h"

/* `%i`, and `(%i, %j)`. Both append arguments of type index. */
bool parse_induction_variable(struct op_parser *parser, struct argument_list *arguments);
bool parse_induction_variables(struct op_parser *parser, struct argument_list *arguments);

/* `(%a = %b, ...)`, perhaps empty. Appends untyped `arguments`, and as many `uses`. */
bool parse_assignments(struct op_parser *parser, struct argument_list *arguments,
                       struct use_list *uses);
void print_assignments(struct op_printer *printer, const inf_value *arguments,
                       const inf_value *values, size_t count);

/* Gives `types` to the assigned values, and to the last of `arguments` unless that is NULL. Reports
 * at `at` if there are more or fewer types than values. */
bool type_assignments(struct parser *parser, const char *at, struct draft_part *values,
                      struct type_list types, struct argument_list *arguments);

/* The region `body`, and then the op's attribute dictionary. */
bool parse_loop_body(struct op_parser *parser, struct op_draft *draft,
                     const struct argument_list *arguments);

/* Whether the op's last operands, `arguments` and the op's results have the same types. */
bool carries_same_types(const inf_module *module, const inf_op *op, const inf_value *arguments);

/* `(%a = %b) : (i32) -> i32 {...} do {...}`: the whole syntax of an op with one list of operands,
 * one of results, and two regions, the first of which has an argument for each operand. */
extern const struct directive while_directive;

#endif
