/* directives.c - integers, index lists, arguments and result types, as many dialects write them. */
#include "dialects/prelude/directives.h"

/* Integers */

const inf_attr *integer_list_attribute(inf_context *ctx, uint32_t width,
                                       const struct integer_list *list)
{
    const inf_type *element = type_integer(ctx, width, SIGNLESS);
    return element ? attr_dense_array(ctx, element, list->items, list->count) : NULL;
}

bool set_integers(struct parser *parser, struct draft_part *part, uint32_t width,
                  const struct integer_list *list)
{
    return (part->attribute = integer_list_attribute(parser->context, width, list));
}

bool parse_integer_into(struct parser *parser, struct integer_list *list)
{
    int64_t integer;
    return parse_integer(parser, &integer) && SCRATCH_PUSH(parser, list, integer);
}

/* integers ::= `[` (integer (`,` integer)*)? `]` */
bool parse_integers(struct parser *parser, struct integer_list *list)
{
    if (!expect_char(parser, '['))
        return false;
    for (bool more = !at_char(parser, ']'); more; more = accept_char(parser, ','))
        if (!parse_integer_into(parser, list))
            return false;
    return expect_char(parser, ']');
}

/* Index lists */

enum { VALUES, INTEGERS, SCALABLES };

static bool has_scalables(const struct directive_call *call)
{
    return call->count > SCALABLES && call->arguments[SCALABLES].kind == CALL_MEMBER;
}

/* The opening and the closing character. */
static const char *delimiters(const struct directive_call *call)
{
    static const char *const pairs[] = {"()", "{}", "<>"};
    const struct call_argument *last = &call->arguments[call->count - 1];
    for (size_t i = 0; last->kind == CALL_STRING && i < COUNT_OF(pairs); i++)
        if (span_is(last->text, pairs[i]))
            return pairs[i];
    return "[]";
}

static bool set_array(struct op_parser *parser, struct op_draft *draft,
                      const struct directive_call *call, uint32_t argument,
                      const struct integer_list *list)
{
    const inf_type *element =
        constraint_storage(call->arguments[argument].member->constraint)->type;
    struct draft_part *part = call_part(draft, call, argument);
    part->attribute = attr_dense_array(parser->parser.context, element, list->items, list->count);
    return part->attribute;
}

/* index ::= use | integer */
bool parse_index(struct op_parser *op_parser, struct use_list *uses, struct integer_list *integers)
{
    struct parser *parser = &op_parser->parser;
    struct use use;
    int64_t integer = INF_DYNAMIC;
    bool parsed;
    if (at_char(parser, '%'))
        parsed = parse_use(op_parser, &use) && SCRATCH_PUSH(parser, uses, use);
    else if (at_integer(parser))
        parsed = parse_integer(parser, &integer);
    else
        parsed = parse_expected(parser, "a value or an integer");
    return parsed && SCRATCH_PUSH(parser, integers, integer);
}

void print_index(struct op_printer *printer, int64_t integer, const inf_value **values)
{
    if (integer == INF_DYNAMIC)
        print_value(printer, *(*values)++);
    else
        write_integer(printer->printer.out, integer);
}

bool indices_fit(const inf_attr *integers, uint32_t value_count)
{
    uint32_t dynamic = 0;
    for (uint32_t i = 0; i < integers->integer; i++)
        dynamic += dense_array_at(integers, i) == INF_DYNAMIC;
    return dynamic == value_count;
}

/* index-list ::= `[` (entry (`,` entry)*)? `]`
 * entry      ::= index | `[` index `]` */
static bool parse_index_list(struct op_parser *op_parser, struct op_draft *draft,
                             const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    struct integer_list integers = {0}, scalables = {0};
    const char *marks = delimiters(call);
    if (!expect_char(parser, marks[0]))
        return false;
    for (bool more = !at_char(parser, marks[1]); more; more = accept_char(parser, ',')) {
        bool is_scalable = has_scalables(call) && accept_char(parser, '[');
        if (!parse_index(op_parser, &call_part(draft, call, VALUES)->uses, &integers) ||
            (is_scalable && !expect_char(parser, ']')) ||
            !SCRATCH_PUSH(parser, &scalables, is_scalable))
            return false;
    }
    return expect_char(parser, marks[1]) &&
           set_array(op_parser, draft, call, INTEGERS, &integers) &&
           (!has_scalables(call) || set_array(op_parser, draft, call, SCALABLES, &scalables));
}

static void print_index_list(struct op_printer *printer, const inf_op *op,
                             const struct directive_call *call)
{
    struct writer *out = printer->printer.out;
    const inf_attr *integers = call_attribute(op, call, INTEGERS);
    const inf_attr *scalables = has_scalables(call) ? call_attribute(op, call, SCALABLES) : NULL;
    const inf_value *value = op->operands + call_slice(op, call, VALUES).first;
    write_char(out, delimiters(call)[0]);
    for (uint32_t i = 0; i < integers->integer; i++) {
        bool is_scalable = scalables && dense_array_at(scalables, i);
        if (i)
            write_string(out, ", ");
        if (is_scalable)
            write_char(out, '[');
        print_index(printer, dense_array_at(integers, i), &value);
        if (is_scalable)
            write_char(out, ']');
    }
    write_char(out, delimiters(call)[1]);
}

static bool are_flags(const inf_attr *array, int64_t count)
{
    return array && array->type->width == 1 && array->integer == count;
}

static bool index_list_fits(struct op_printer *printer, const inf_op *op,
                            const struct directive_call *call)
{
    (void)printer;
    const inf_attr *integers = call_attribute(op, call, INTEGERS);
    if (!integers ||
        (has_scalables(call) && !are_flags(call_attribute(op, call, SCALABLES), integers->integer)))
        return false;
    return indices_fit(integers, call_slice(op, call, VALUES).count);
}

const struct directive dynamic_index_list_directive = {
    .takes = "operands array array? string?",
    .parse = parse_index_list,
    .print = print_index_list,
    .fits = index_list_fits,
};

/* Block arguments */

/* block-arguments ::= `(` (argument (`,` argument)*)? `)` */
bool parse_block_arguments(struct op_parser *op_parser, struct argument_list *arguments)
{
    struct parser *parser = &op_parser->parser;
    if (!expect_char(parser, '('))
        return false;
    for (bool more = !at_char(parser, ')'); more; more = accept_char(parser, ',')) {
        struct argument argument = {0};
        if (!parse_argument(op_parser, true, true, &argument) ||
            !SCRATCH_PUSH(parser, arguments, argument))
            return false;
    }
    return expect_char(parser, ')');
}

void print_block_arguments(struct op_printer *printer, const inf_block *block)
{
    write_char(printer->printer.out, '(');
    for (uint32_t i = 0; i < block->argument_count; i++) {
        write_string(printer->printer.out, i ? ", " : "");
        print_argument(printer, block->arguments[i], true, NULL);
    }
    write_char(printer->printer.out, ')');
}

/* Result types */

bool parse_optional_arrow_types(struct op_parser *parser, struct draft_part *part)
{
    part->has_types = true;
    return !accept_literal(&parser->parser, "->") ||
           parse_result_types(&parser->parser, &part->types);
}

void print_optional_arrow_types(struct op_printer *printer, const inf_op *op)
{
    if (!op->result_count)
        return;
    bool is_bare = op->result_count == 1 &&
                   value_type(printer->module, op->first_result)->kind != TYPE_FUNCTION;
    write_string(printer->printer.out, is_bare ? " -> " : " -> (");
    print_result_slice_types(printer, op, (struct slice){0, op->result_count});
    write_string(printer->printer.out, is_bare ? "" : ")");
}

/* result-types ::= type | `(` types? `)` */
static bool parse_results(struct op_parser *parser, struct op_draft *draft,
                          const struct directive_call *call)
{
    struct draft_part *results = call_part(draft, call, 0);
    results->has_types = true;
    return parse_result_types(&parser->parser, &results->types);
}

/* A second argument asks for parentheses round one type too. */
static void print_results(struct op_printer *printer, const inf_op *op,
                          const struct directive_call *call)
{
    const struct member *member = call->arguments[0].member;
    struct slice slice = call_slice(op, call, 0);
    bool is_bare = call->count == 1 && slice.count == 1 &&
                   op_member_type(printer->module, op, member, slice.first)->kind != TYPE_FUNCTION;
    write_string(printer->printer.out, is_bare ? "" : "(");
    if (member->role == ROLE_OPERAND)
        print_value_types(printer, op->operands + slice.first, slice.count);
    else
        print_result_slice_types(printer, op, slice);
    write_string(printer->printer.out, is_bare ? "" : ")");
}

const struct directive result_types_directive = {
    .takes = "types string?",
    .parse = parse_results,
    .print = print_results,
};

/* Types that are left out */

bool have_same_types(const inf_module *module, const inf_value *these, const inf_value *those,
                     size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (value_type(module, these[i]) != value_type(module, those[i]))
            return false;
    return true;
}

bool results_have_types_of(const inf_module *module, const inf_op *op, const inf_value *values)
{
    for (uint32_t i = 0; i < op->result_count; i++)
        if (value_type(module, op->first_result + i) != value_type(module, values[i]))
            return false;
    return true;
}

bool have_type(const inf_module *module, const inf_value *values, size_t count,
               const inf_type *type)
{
    for (size_t i = 0; i < count; i++)
        if (value_type(module, values[i]) != type)
            return false;
    return true;
}

bool are_indices(const inf_module *module, const inf_value *values, size_t count)
{
    return have_type(module, values, count, type_index(module->context));
}
