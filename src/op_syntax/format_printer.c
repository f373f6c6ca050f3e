/* format_printer.c - writing an op by the steps of its format, if that loses nothing. */
#include "op_syntax/notation.h"
#include "verifier/op_rule.h"

/* What a step stands for */

/* The op's counts have been verified. */
static inline struct slice member_slice(const inf_op *op, const struct member *member)
{
    return member->arity == ARITY_ONE && !member->variadics_before
               ? (struct slice){member->position, 1}
               : op_member_slice(op, member);
}

static inline struct slice step_slice(const inf_op *op, const struct step *step)
{
    if (step->kind != STEP_ALL && step->kind != STEP_ALL_TYPES)
        return member_slice(op, step->member);
    const uint32_t totals[ROLE_COUNT] = {
        [ROLE_OPERAND] = op->operand_count,
        [ROLE_RESULT] = op->result_count,
        [ROLE_REGION] = op->region_count,
        [ROLE_SUCCESSOR] = op->successor_count,
    };
    return (struct slice){0, totals[step->role]};
}

static bool member_is_present(const inf_op *op, const struct member *member)
{
    if (member->role == ROLE_ATTRIBUTE)
        return attribute_is_present(member, op_property(op, member));
    if (member->lengths)
        return op_property(op, member->lengths)->integer;
    struct slice slice = member_slice(op, member);
    if (member->role == ROLE_REGION && member->arity == ARITY_ONE)
        return op_regions(op)[slice.first].first;
    return slice.count;
}

static bool step_is_present(const inf_op *op, const struct step *step)
{
    if (step->kind >= STEP_OPERAND && step->kind <= STEP_SUCCESSORS)
        return member_is_present(op, step->member);
    if (step->kind == STEP_ALL || step->kind == STEP_ALL_TYPES)
        return step_slice(op, step).count;
    for (uint32_t i = 0; step->kind == STEP_CUSTOM && i < step->call->count; i++) {
        const struct call_argument *argument = &step->call->arguments[i];
        if (argument->member && !argument->is_reference && member_is_present(op, argument->member))
            return true;
    }
    return false;
}

static bool any_present(const inf_op *op, const struct step *steps, uint32_t first, uint32_t end)
{
    while (first < end && !step_is_present(op, &steps[first]))
        first++;
    return first < end;
}

/* Whether the steps that a group, second branch or clause holds are passed over. */
static bool is_skipped(const inf_op *op, const struct step *steps, const struct step *holder)
{
    return holder->kind == STEP_ELSE ||
           any_present(op, steps, holder->anchor, holder->anchor_end) == holder->is_inverted;
}

static bool is_branch(const struct step *step)
{
    return step->kind == STEP_GROUP || step->kind == STEP_ELSE || step->kind == STEP_CLAUSE;
}

/* Whether the format fits */

/* One list for all of a role is read back by sharing it equally among the variadic members. */
static bool shares_equally(const inf_op *op, enum role role)
{
    const struct definition *definition = op_definition(op);
    uint32_t share = UINT32_MAX;
    for (uint32_t i = 0; i < definition->member_count; i++) {
        const struct member *member = &definition->members[i];
        if (member->role != role || member->arity == ARITY_ONE)
            continue;
        uint32_t count = op_member_slice(op, member).count;
        if (share != UINT32_MAX && share != count)
            return false;
        share = count;
    }
    return true;
}

static bool step_fits(struct op_printer *printer, const inf_op *op, const struct step *step)
{
    switch (step->kind) {
    case STEP_CUSTOM: {
        const struct directive *directive = step->call->directive;
        return directive->print && (!directive->fits || directive->fits(printer, op, step->call));
    }
    case STEP_EXACT_TYPE: {
        struct slice slice = member_slice(op, &op_definition(op)->members[step->index]);
        return value_type(printer->module, op->first_result + slice.first) == step->type;
    }
    case STEP_TYPES:
        return !step->needs_items || member_slice(op, step->member).count;
    case STEP_ATTRIBUTE:
        return notation_keeps(step_notation(step, false), op_property(op, step->member));
    case STEP_ALL:
    case STEP_ALL_TYPES:
        return !role_has_segments(op_definition(op), step->role) ||
               (step->kind == STEP_ALL_TYPES && step->role == ROLE_OPERAND) ||
               shares_equally(op, step->role);
    default:
        return true;
    }
}

static bool steps_fit(struct op_printer *printer, const inf_op *op, const struct format *format)
{
    const struct step *steps = format->steps;
    for (uint32_t next = 0; next < format->count;) {
        const struct step *step = &steps[next++];
        if (!is_branch(step)) {
            if (!step_fits(printer, op, step))
                return false;
        } else if (is_skipped(op, steps, step)) {
            if (any_present(op, steps, next, step->end))
                return false;
            next = step->end;
        }
    }
    return true;
}

/* An unknown type or a named size may stand where an op needs identical types. */
static bool has_one_type(const inf_module *module, const inf_op *op)
{
    const inf_type *type = NULL;
    for (uint32_t i = 0; i < op->operand_count + op->result_count; i++) {
        const inf_type *own =
            value_type(module, i < op->operand_count ? op->operands[i]
                                                     : op->first_result + i - op->operand_count);
        if (type && own != type)
            return false;
        type = own;
    }
    return true;
}

bool format_fits(struct op_printer *printer, const inf_op *op)
{
    if (op_has(op, OP_SAME_TYPES) && !has_one_type(printer->module, op))
        return false;
    const struct format *format = op_definition(op)->format;
    return format && (!format->is_conditional || steps_fit(printer, op, format)) &&
           (!format->omitted || rule_implies_results(printer->module, op, format->omitted));
}

bool format_spells_out(struct op_printer *printer, const inf_op *op, struct named_attr entry)
{
    const struct format *format = op_has(op, OP_REGISTERED) ? op_definition(op)->format : NULL;
    for (uint32_t i = 0; format && i < format->count; i++) {
        const struct step *step = &format->steps[i];
        if (step->kind == STEP_CUSTOM && step->call->directive->spells_out &&
            step->call->directive->spells_out(printer, op, step->call, entry))
            return true;
    }
    return false;
}

/* Writing */

static void print_slice(struct op_printer *printer, const inf_op *op, const struct step *step,
                        struct slice slice)
{
    bool types =
        step->kind == STEP_TYPE || step->kind == STEP_TYPES || step->kind == STEP_ALL_TYPES;
    if (step->role == ROLE_OPERAND) {
        (types ? print_value_types : print_values)(printer, op->operands + slice.first,
                                                   slice.count);
        return;
    }
    if (step->role == ROLE_RESULT) {
        print_result_slice_types(printer, op, slice);
        return;
    }
    for (uint32_t i = slice.first; i < slice.first + slice.count; i++) {
        if (i > slice.first)
            write_string(printer->printer.out, ", ");
        if (step->role == ROLE_REGION)
            print_region(printer, &op_regions(op)[i], true);
        else
            print_successor(printer, op_successors(op)[i]);
    }
}

static void print_parenthesized(struct op_printer *printer, const inf_op *op,
                                const struct step *step, struct slice slice)
{
    write_char(printer->printer.out, '(');
    print_slice(printer, op, step, slice);
    write_char(printer->printer.out, ')');
}

static void print_variadic(struct op_printer *printer, const inf_op *op, const struct step *step)
{
    struct slice rest = step_slice(op, step);
    if (!step->member->lengths) {
        print_slice(printer, op, step, rest);
        return;
    }
    const inf_attr *lengths = op_property(op, step->member->lengths);
    for (uint32_t i = 0; i < lengths->integer; i++) {
        uint32_t length = (uint32_t)dense_array_at(lengths, i);
        if (i)
            write_string(printer->printer.out, ", ");
        print_parenthesized(printer, op, step, (struct slice){rest.first, length});
        rest.first += length;
    }
}

static const inf_type *first_type(const struct op_printer *printer, const inf_op *op,
                                  const struct step *step, struct slice slice)
{
    return value_type(printer->module, step->role == ROLE_OPERAND ? op->operands[slice.first]
                                                                  : op->first_result + slice.first);
}

static void print_one_type(struct op_printer *printer, const inf_op *op, const struct step *step)
{
    const inf_type *type = first_type(printer, op, step, step_slice(op, step));
    if (step->style == STYLE_QUALIFIED)
        print_type(&printer->printer, type);
    else
        print_member_type(&printer->printer, step->member, type);
}

static void print_function_type(struct op_printer *printer, const inf_op *op,
                                const struct step *inputs, const struct step *results)
{
    struct slice slice = step_slice(op, results);
    print_parenthesized(printer, op, inputs, step_slice(op, inputs));
    write_string(printer->printer.out, " -> ");
    if (slice.count == 1 && first_type(printer, op, results, slice)->kind != TYPE_FUNCTION)
        print_slice(printer, op, results, slice);
    else
        print_parenthesized(printer, op, results, slice);
}

static void print_attribute_step(struct op_printer *printer, const inf_op *op,
                                 const struct step *step)
{
    const inf_attr *attr = op_property(op, step->member);
    if (attr || step->member->fallback)
        print_notation(&printer->printer, step_notation(step, false),
                       attr ? attr : step->member->fallback);
}

/* ` <{...}>`, or nothing if it would be empty. */
static void print_properties(struct op_printer *printer, const inf_op *op)
{
    const struct definition *definition = op_definition(op);
    const struct member *last = NULL;
    for (;;) {
        const struct member *least = NULL;
        for (uint32_t i = 0; i < definition->member_count; i++) {
            const struct member *member = &definition->members[i];
            if (member->role == ROLE_ATTRIBUTE && member_is_present(op, member) &&
                !(definition->format->bound >> member->position & 1) &&
                member != definition->operand_segments && member != definition->result_segments &&
                (!last || strcmp(member->name->text, last->name->text) > 0) &&
                (!least || strcmp(member->name->text, least->name->text) < 0))
                least = member;
        }
        if (!least)
            break;
        write_string(printer->printer.out, last ? ", " : " <{");
        print_named_attribute(&printer->printer,
                              (struct named_attr){least->name, op_property(op, least)});
        last = least;
    }
    if (last)
        write_string(printer->printer.out, "}>");
}

static void print_step(struct op_printer *printer, const inf_op *op, const struct step *step)
{
    struct writer *out = printer->printer.out;
    if (step->spaced || step->kind == STEP_SPACE)
        write_char(out, ' ');
    switch (step->kind) {
    case STEP_CHARACTER:
        write_char(out, step->character);
        break;
    case STEP_WORD:
        write_span(out, name_span(step->word));
        break;
    case STEP_NEWLINE:
        print_newline(printer);
        break;
    case STEP_OPERAND:
        print_value(printer, op->operands[step_slice(op, step).first]);
        break;
    case STEP_TYPE:
        print_one_type(printer, op, step);
        break;
    case STEP_OPERANDS:
    case STEP_TYPES:
        print_variadic(printer, op, step);
        break;
    case STEP_ATTRIBUTE:
        print_attribute_step(printer, op, step);
        break;
    case STEP_REGIONS:
    case STEP_SUCCESSORS:
    case STEP_ALL:
    case STEP_ALL_TYPES:
        print_slice(printer, op, step, step_slice(op, step));
        break;
    case STEP_DICTIONARY:
    case STEP_KEYWORD_DICTIONARY:
        print_attribute_dictionary(printer, op, op_definition(op)->format->elided,
                                   step->kind == STEP_KEYWORD_DICTIONARY);
        break;
    case STEP_PROPERTIES:
        print_properties(printer, op);
        break;
    case STEP_CUSTOM:
        step->call->directive->print(printer, op, step->call);
        break;
    case STEP_FUNCTION_TYPE:
        print_function_type(printer, op, step + 1, step + 2);
        break;
    default:
        break;
    }
}

void print_by_format(struct op_printer *printer, const inf_op *op)
{
    const struct format *format = op_definition(op)->format;
    for (uint32_t next = 0; next < format->count;) {
        const struct step *step = &format->steps[next++];
        if (is_branch(step))
            next = is_skipped(op, format->steps, step) ? step->end : next;
        else if (!step->is_optional || op_property(op, step->member))
            print_step(printer, op, step);
        if (step->kind == STEP_FUNCTION_TYPE)
            next = step->end;
    }
}
