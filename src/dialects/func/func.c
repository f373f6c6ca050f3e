/* func.c - the C behind func.inf. */
#include "dialects/builtins.h"
#include "op_syntax/directive.h"

enum { CALLEE, INPUTS, OUTPUTS };

/* One function type gives the types of the callee, of its arguments and of the results. */
static bool parse_callee_type(struct op_parser *op_parser, struct op_draft *draft,
                              const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    const char *at = parser->cursor;
    const inf_type *type = parse_type(parser);
    struct draft_part *inputs = call_part(draft, call, INPUTS),
                      *outputs = call_part(draft, call, OUTPUTS);
    inputs->has_types = outputs->has_types = true;
    return split_function_type(parser, at, type, &inputs->types, &outputs->types) &&
           SCRATCH_PUSH(parser, &call_part(draft, call, CALLEE)->types, type);
}

static void print_callee_type(struct op_printer *printer, const inf_op *op,
                              const struct directive_call *call)
{
    print_type(&printer->printer,
               op_member_type(printer->module, op, call->arguments[CALLEE].member,
                              call_slice(op, call, CALLEE).first));
}

static bool callee_type_fits(struct op_printer *printer, const inf_op *op,
                             const struct directive_call *call)
{
    (void)call;
    const inf_type *type = value_type(printer->module, op->operands[CALLEE]);
    uint32_t inputs = op->operand_count - 1;
    bool fits = type->kind == TYPE_FUNCTION && type->input_count == inputs &&
                type->count == inputs + op->result_count;
    for (uint32_t i = 0; fits && i < type->count; i++)
        fits = type->members[i] ==
               value_type(printer->module,
                          i < inputs ? op->operands[1 + i] : op->first_result + i - inputs);
    return fits;
}

static const struct directive callee_type = {
    .takes = "type types types",
    .parse = parse_callee_type,
    .print = print_callee_type,
    .fits = callee_type_fits,
};

const struct builtin func_builtins[] = {
    {"CalleeType", .directive = &callee_type},
    {0},
};
