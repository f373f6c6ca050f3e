/* body.h - the body that a named op implies, planned from a computation such as "add(out, a)".
 *
 * The parser builds the plan's ops, and the printer compares them with those that are there.
 */
#ifndef DIALECTS_LINALG_BODY_H
#define DIALECTS_LINALG_BODY_H

#include "dialects/linalg/signature.h"
#include "op_syntax/op_parser.h"

enum { MOST_PLANNED_VALUES = 48, MOST_PLANNED_OPERANDS = 3 };

/* An argument of the body, which has only a type, or an op and its result. */
struct planned_value {
    const inf_type *type;
    const char *op;
    uint32_t operand_count;
    const struct planned_value *operands[MOST_PLANNED_OPERANDS];
    const char *attribute_name; /* NULL if it has no attribute */
    const inf_attr *attribute;
};

struct body_plan {
    /* Given: the arguments are the first `values`, and the last of them is `out`. */
    inf_context *context;
    struct span own_function; /* what "self" applies */
    bool casts_unsigned;
    uint32_t argument_count;

    struct planned_value values[MOST_PLANNED_VALUES];
    uint32_t count;
    uint32_t input_count; /* that the computation needs, at least */
    const struct planned_value *yielded;
    const char *problem; /* why there is no plan; it follows the op's name */
};

bool plan_body(struct body_plan *plan, const char *computation);

/* Gives the draft its region `body`. */
bool build_body(const struct body_plan *plan, struct op_parser *parser, struct op_draft *draft);
bool body_follows_plan(const struct body_plan *plan, const inf_module *module,
                       const inf_block *body);

#endif
