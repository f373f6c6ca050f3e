/* scf.c - the cases of scf's branching ops. */
#include "dialects/natives.h"
#include "dialects/prelude/loops.h"
#include "dialects/scf/loop_syntax.h"

enum { LABELS, BRANCHES };

/* cases ::= (`case` integer region)* */
static bool parse_cases(struct op_parser *op_parser, struct draft *draft,
                        const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    struct integer_list labels = {0};
    while (accept_literal(parser, "case")) {
        if (!parse_integer_into(parser, &labels) ||
            !parse_region(op_parser, draft, call_part(draft, call, BRANCHES), NULL))
            return false;
    }
    return set_integers(parser, call_part(draft, call, LABELS), 64, &labels);
}

/* mlir-opt does not add a terminator to a case. */
static void print_cases(struct op_printer *printer, const inf_op *op,
                        const struct directive_call *call)
{
    struct writer *out = printer->printer.out;
    struct slice branches = call_slice(op, call, BRANCHES);
    for (uint32_t i = 0; i < branches.count; i++) {
        print_newline(printer);
        write_string(out, "case ");
        write_integer(out, dense_array_at(call_attribute(op, call, LABELS), i));
        write_char(out, ' ');
        print_whole_region(printer, &op_regions(op)[branches.first + i]);
    }
}

static const struct directive cases = {
    .takes = "array region",
    .parse = parse_cases,
    .print = print_cases,
};

const struct native scf_natives[] = {
    {"Cases", .directive = &cases},
    {"For", .directive = &scf_for_directive},
    {"While", .directive = &while_directive},
    {"Parallel", .directive = &scf_parallel_directive},
    {"Forall", .directive = &scf_forall_directive},
    {0},
};
