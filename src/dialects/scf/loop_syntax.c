/* loop_syntax.c - reading and writing scf's counted loops. */
#include "dialects/scf/loop_syntax.h"

#include "dialects/prelude/loops.h"

/* What the loops share */

/* carried ::= (KEYWORD assignments (`->` result-types)?)? */
static bool parse_carried(struct op_parser *parser, struct op_draft *draft, const char *keyword,
                          struct draft_part *inits, struct argument_list *arguments)
{
    struct draft_part *outputs = draft_part(draft, "outputs");
    outputs->has_types = true;
    return !accept_literal(&parser->parser, keyword) ||
           (parse_assignments(parser, arguments, &inits->uses) &&
            parse_optional_arrow_types(parser, outputs) &&
            type_assignments(&parser->parser, draft->start, inits, outputs->types, arguments));
}

static const inf_block *entry_of(const inf_op *op)
{
    return op_regions(op)->first;
}

/* The carried values are the last of the operands, and of the block's arguments. */
static void print_carried(struct op_printer *printer, const inf_op *op, const char *keyword)
{
    struct writer *out = printer->printer.out;
    const inf_block *entry = entry_of(op);
    uint32_t count = op->result_count;
    if (!count)
        return;
    write_format(out, " %s", keyword);
    print_assignments(printer, entry->arguments + entry->argument_count - count,
                      op->operands + op->operand_count - count, count);
    write_string(out, " -> (");
    print_result_slice_types(printer, op, (struct slice){0, count});
    write_char(out, ')');
}

static void print_body(struct op_printer *printer, const inf_op *op, uint64_t elided)
{
    write_char(printer->printer.out, ' ');
    print_region(printer, op_regions(op), false);
    print_attribute_dictionary(printer, op, elided, false);
}

static void print_tuple(struct op_printer *printer, const char *before, const inf_value *values,
                        size_t count)
{
    write_format(printer->printer.out, "%s(", before);
    print_values(printer, values, count);
    write_char(printer->printer.out, ')');
}

/* for ::= `unsigned`? argument `=` use `to` use `step` use carried (`:` type)? body */
static bool parse_for(struct op_parser *op_parser, struct op_draft *draft,
                      const struct directive_call *call)
{
    (void)call;
    struct parser *parser = &op_parser->parser;
    struct argument_list arguments = {0};
    if (accept_literal(parser, "unsigned") &&
        !(draft_part(draft, "unsignedCmp")->attribute = attr_unit(parser->context)))
        return false;
    if (!parse_induction_variable(op_parser, &arguments) || !expect_char(parser, '=') ||
        !parse_use_into(op_parser, draft_part(draft, "lower")) || !expect_literal(parser, "to") ||
        !parse_use_into(op_parser, draft_part(draft, "upper")) || !expect_literal(parser, "step") ||
        !parse_use_into(op_parser, draft_part(draft, "step")) ||
        !parse_carried(op_parser, draft, "iter_args", draft_part(draft, "inits"), &arguments) ||
        (accept_char(parser, ':') && !(arguments.items[0].type = parse_type(parser))))
        return false;
    const inf_type *type = arguments.items[0].type;
    return SCRATCH_PUSH(parser, &draft_part(draft, "lower")->types, type) &&
           SCRATCH_PUSH(parser, &draft_part(draft, "upper")->types, type) &&
           SCRATCH_PUSH(parser, &draft_part(draft, "step")->types, type) &&
           parse_loop_body(op_parser, draft, &arguments);
}

static void print_for(struct op_printer *printer, const inf_op *op,
                      const struct directive_call *call)
{
    (void)call;
    static const char *const before_bound[] = {" = ", " to ", " step "};
    struct writer *out = printer->printer.out;
    write_string(out, op_attribute(op, "unsignedCmp") ? " unsigned " : " ");
    print_value(printer, entry_of(op)->arguments[0]);
    for (size_t i = 0; i < COUNT_OF(before_bound); i++) {
        write_string(out, before_bound[i]);
        print_value(printer, op->operands[i]);
    }
    print_carried(printer, op, "iter_args");
    if (value_type(printer->module, op->operands[0])->kind != TYPE_INDEX) {
        write_string(out, " : ");
        print_value_types(printer, op->operands, 1);
    }
    print_body(printer, op, op_attribute_bit(op, "unsignedCmp"));
}

static bool for_fits(struct op_printer *printer, const inf_op *op,
                     const struct directive_call *call)
{
    (void)call;
    const inf_module *module = printer->module;
    const inf_value *arguments = entry_of(op)->arguments;
    return have_type(module, op->operands, op_named_slice(op, "inits").first,
                     value_type(module, arguments[0])) &&
           carries_same_types(module, op, arguments + 1);
}

const struct directive scf_for_directive = {
    .parse = parse_for, .print = print_for, .fits = for_fits};

/* Loops of several dimensions */

enum { LOWER, UPPER, STEP };

static const struct bound {
    const char *keyword, *spaced_keyword;
    const char *values, *integers; /* its members */
    int64_t usual;                 /* what `in` implies */
} bounds[] = {
    [LOWER] = {"=", " = ", "lowers", "staticLowerBound", 0},
    [UPPER] = {"to", " to ", "uppers", "staticUpperBound", 0},
    [STEP] = {"step", " step ", "steps", "staticStep", 1},
};

/* tuple ::= `(` uses `)` */
static bool parse_tuple(struct op_parser *parser, struct draft_part *part)
{
    return expect_char(&parser->parser, '(') && parse_uses(parser, &part->uses) &&
           expect_char(&parser->parser, ')');
}

/* parallel ::= variables `=` tuple `to` tuple `step` tuple (`init` tuple)? (`->` result-types)?
 *              body */
static bool parse_parallel(struct op_parser *op_parser, struct op_draft *draft,
                           const struct directive_call *call)
{
    (void)call;
    struct parser *parser = &op_parser->parser;
    struct draft_part *inits = draft_part(draft, "inits"), *outputs = draft_part(draft, "outputs");
    struct argument_list arguments = {0};
    if (!parse_induction_variables(op_parser, &arguments))
        return false;
    for (size_t i = 0; i < COUNT_OF(bounds); i++) {
        struct draft_part *part = draft_part(draft, bounds[i].values);
        if (!expect_literal(parser, bounds[i].keyword) || !parse_tuple(op_parser, part))
            return false;
        if (part->uses.count != arguments.count)
            return parse_error(parser, parser->previous_end - 1, E_STRUCTURE,
                               "expected %u operands, one for each induction variable",
                               arguments.count);
    }
    return (!accept_literal(parser, "init") || parse_tuple(op_parser, inits)) &&
           parse_optional_arrow_types(op_parser, outputs) &&
           type_assignments(parser, draft->start, inits, outputs->types, NULL) &&
           parse_loop_body(op_parser, draft, &arguments);
}

static void print_parallel(struct op_printer *printer, const inf_op *op,
                           const struct directive_call *call)
{
    (void)call;
    size_t rank = entry_of(op)->argument_count;
    print_tuple(printer, " ", entry_of(op)->arguments, rank);
    for (size_t i = 0; i < COUNT_OF(bounds); i++)
        print_tuple(printer, bounds[i].spaced_keyword, op->operands + i * rank, rank);
    if (op->result_count)
        print_tuple(printer, " init ", op->operands + COUNT_OF(bounds) * rank, op->result_count);
    print_optional_arrow_types(printer, op);
    print_body(printer, op, 0);
}

/* Only the generic form can have more or fewer bounds than steps. */
static bool parallel_fits(struct op_printer *printer, const inf_op *op,
                          const struct directive_call *call)
{
    (void)call;
    uint32_t rank = entry_of(op)->argument_count;
    return op_named_slice(op, "lowers").count == rank &&
           op_named_slice(op, "uppers").count == rank &&
           are_indices(printer->module, entry_of(op)->arguments, rank) &&
           results_have_types_of(printer->module, op,
                                 op->operands + op_named_slice(op, "inits").first);
}

const struct directive scf_parallel_directive = {
    .parse = parse_parallel,
    .print = print_parallel,
    .fits = parallel_fits,
};

/* indices ::= `(` (index (`,` index)*)? `)` */
static bool parse_indices(struct op_parser *op_parser, struct op_draft *draft,
                          const struct bound *bound)
{
    struct parser *parser = &op_parser->parser;
    struct integer_list integers = {0};
    if (!expect_char(parser, '('))
        return false;
    for (bool more = !at_char(parser, ')'); more; more = accept_char(parser, ','))
        if (!parse_index(op_parser, &draft_part(draft, bound->values)->uses, &integers))
            return false;
    return expect_char(parser, ')') &&
           set_integers(parser, draft_part(draft, bound->integers), 64, &integers);
}

static bool imply_indices(struct parser *parser, struct op_draft *draft, const struct bound *bound,
                          uint32_t rank)
{
    struct integer_list integers = {0};
    while (integers.count < rank)
        if (!SCRATCH_PUSH(parser, &integers, bound->usual))
            return false;
    return set_integers(parser, draft_part(draft, bound->integers), 64, &integers);
}

/* space ::= `in` indices | `=` indices `to` indices `step` indices */
static bool parse_space(struct op_parser *op_parser, struct op_draft *draft, uint32_t rank)
{
    struct parser *parser = &op_parser->parser;
    if (accept_literal(parser, "in"))
        return parse_indices(op_parser, draft, &bounds[UPPER]) &&
               imply_indices(parser, draft, &bounds[LOWER], rank) &&
               imply_indices(parser, draft, &bounds[STEP], rank);
    for (size_t i = 0; i < COUNT_OF(bounds); i++)
        if (!expect_literal(parser, bounds[i].keyword) ||
            !parse_indices(op_parser, draft, &bounds[i]))
            return false;
    return true;
}

/* forall ::= variables space carried body */
static bool parse_forall(struct op_parser *parser, struct op_draft *draft,
                         const struct directive_call *call)
{
    (void)call;
    struct argument_list arguments = {0};
    return parse_induction_variables(parser, &arguments) &&
           parse_space(parser, draft, arguments.count) &&
           parse_carried(parser, draft, "shared_outs", draft_part(draft, "shared"), &arguments) &&
           parse_loop_body(parser, draft, &arguments);
}

static bool is_usual(const inf_op *op, const struct bound *bound)
{
    const inf_attr *integers = op_attribute(op, bound->integers);
    for (uint32_t i = 0; i < integers->integer; i++)
        if (dense_array_at(integers, i) != bound->usual)
            return false;
    return true;
}

static void print_indices(struct op_printer *printer, const inf_op *op, const char *before,
                          const struct bound *bound)
{
    struct writer *out = printer->printer.out;
    const inf_attr *integers = op_attribute(op, bound->integers);
    const inf_value *value = op->operands + op_named_slice(op, bound->values).first;
    write_format(out, "%s(", before);
    for (uint32_t i = 0; i < integers->integer; i++) {
        write_string(out, i ? ", " : "");
        print_index(printer, dense_array_at(integers, i), &value);
    }
    write_char(out, ')');
}

static void print_forall(struct op_printer *printer, const inf_op *op,
                         const struct directive_call *call)
{
    (void)call;
    const inf_block *entry = entry_of(op);
    bool is_normal = is_usual(op, &bounds[LOWER]) && is_usual(op, &bounds[STEP]);
    uint64_t elided = 0;
    print_tuple(printer, " ", entry->arguments, entry->argument_count - op->result_count);
    for (size_t i = 0; i < COUNT_OF(bounds); i++) {
        elided |= op_attribute_bit(op, bounds[i].integers);
        if (!is_normal || i == UPPER)
            print_indices(printer, op, is_normal ? " in " : bounds[i].spaced_keyword, &bounds[i]);
    }
    print_carried(printer, op, "shared_outs");
    print_body(printer, op, elided);
}

static bool forall_fits(struct op_printer *printer, const inf_op *op,
                        const struct directive_call *call)
{
    (void)call;
    const inf_block *entry = entry_of(op);
    uint32_t rank = entry->argument_count - op->result_count;
    for (size_t i = 0; i < COUNT_OF(bounds); i++)
        if (!indices_fit(op_attribute(op, bounds[i].integers),
                         op_named_slice(op, bounds[i].values).count))
            return false;
    return are_indices(printer->module, entry->arguments, rank) &&
           carries_same_types(printer->module, op, entry->arguments + rank);
}

const struct directive scf_forall_directive = {
    .parse = parse_forall, .print = print_forall, .fits = forall_fits};
