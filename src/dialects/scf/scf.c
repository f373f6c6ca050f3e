/* scf.c - the lists of regions of `index_switch` and `reduce`. */
#include "dialects/builtins.h"
#include "dialects/prelude/loops.h"
#include "dialects/scf/loop_syntax.h"

enum { LABELS, BRANCHES };

/* cases ::= (`case` integer region)* */
static bool parse_cases(struct op_parser *op_parser, struct op_draft *draft,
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

/* reductions ::= (region (`,` region)*)? */
static bool parse_reductions(struct op_parser *parser, struct op_draft *draft,
                             const struct directive_call *call)
{
    for (bool more = at_char(&parser->parser, '{'); more; more = accept_char(&parser->parser, ','))
        if (!parse_region(parser, draft, call_part(draft, call, 0), NULL))
            return false;
    return true;
}

static void print_reductions(struct op_printer *printer, const inf_op *op,
                             const struct directive_call *call)
{
    (void)call;
    for (uint32_t i = 0; i < op->region_count; i++) {
        write_string(printer->printer.out, i ? ", " : "");
        print_region(printer, &op_regions(op)[i], true);
    }
}

/* With no regions, a dictionary would be taken for one. */
static bool reductions_fit(struct op_printer *printer, const inf_op *op,
                           const struct directive_call *call)
{
    (void)call;
    (void)printer;
    return op->region_count || !op->attributes;
}

static const struct directive reductions = {
    .takes = "region",
    .parse = parse_reductions,
    .print = print_reductions,
    .fits = reductions_fit,
};

const struct builtin scf_builtins[] = {
    {"Cases", .directive = &cases},
    {"Reductions", .directive = &reductions},
    {"For", .directive = &scf_for_directive},
    {"While", .directive = &while_directive},
    {"Parallel", .directive = &scf_parallel_directive},
    {"Forall", .directive = &scf_forall_directive},
    {0},
};
