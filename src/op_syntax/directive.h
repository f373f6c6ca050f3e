/* directive.h - syntax that is written in C, and that a format calls as `custom<Name>(...)`.
 *
 * For `syntax "$input custom<Times>($count) attr-dict"`, which writes `%0 x4`:
 *
 *     static bool parse_times(struct op_parser *parser, struct op_draft *draft,
 *                             const struct directive_call *call)
 *     {
 *         inf_context *ctx = parser->parser.context;
 *         int64_t count;
 *         if (!expect_char(&parser->parser, 'x') || !parse_integer(&parser->parser, &count))
 *             return false;
 *         struct draft_part *part = call_part(draft, call, 0);
 *         part->attribute = attr_integer(ctx, type_index(ctx), count);
 *         return part->attribute;
 *     }
 *
 *     static void print_times(struct op_printer *printer, const inf_op *op,
 *                             const struct directive_call *call)
 *     {
 *         write_char(printer->printer.out, 'x');
 *         write_integer(printer->printer.out, call_attribute(op, call, 0)->integer);
 *     }
 *
 *     static const struct directive times = {
 *         .takes = "attribute", .parse = parse_times, .print = print_times};
 *
 * Its dialect lists it among its builtins as `{"Times", .directive = &times}`.
 *
 * Spacing: the format writes the space before a directive, and an empty literal removes it.
 *
 * Whole syntax: a format that is one directive, with no arguments but strings, leaves everything
 * after the op's name to it. It reaches members by name (draft_part, op_named_slice, op_attribute),
 * writes its own first space and attribute dictionary, and has a `fits` if it leaves anything out.
 *
 * Optional groups: a directive that opens a group says that the group is absent by returning true
 * with nothing read. As an anchor it is present when any member that it binds is.
 */
#ifndef OP_SYNTAX_DIRECTIVE_H
#define OP_SYNTAX_DIRECTIVE_H

#include "definitions/format.h"
#include "op_syntax/op_parser.h"
#include "op_syntax/op_printer.h"

struct directive {
    /* What the format compiler checks, so that the functions below need not; NULL checks nothing.
     * It reads this field alone, which must stay the first. There is a word for each argument:
     *
     *     operand, type           `$x` or `type($x)` of a member that is one value
     *     operands, types         the same, for a member of any arity
     *     attribute               `$x` of an attribute
     *     array                   the same, if it is a dense array of integers
     *     parameter               `$x` in the format of a type or attribute
     *     region, successor, string, attr-dict
     *
     * A word may end in `?`, or in `...` for any number. `KIND:name`, as in `region:body`, is not
     * an argument: it asks that the definition have such a member. */
    const char *takes;

    /* In an op's format. The parser sets `has_types` of a `type($x)` that it reads as empty. */
    bool (*parse)(struct op_parser *parser, struct op_draft *draft,
                  const struct directive_call *call);
    void (*print)(struct op_printer *printer, const inf_op *op, const struct directive_call *call);

    /* Whether `parse` would read back all that `print` is given of a verified op. If not, the op is
     * printed in generic form. NULL if it always would. */
    bool (*fits)(struct op_printer *printer, const inf_op *op, const struct directive_call *call);

    /* Whether `print` writes one of the op's attributes in a notation of its own or not at all, so
     * that it needs no alias. NULL if it never does. */
    bool (*spells_out)(struct op_printer *printer, const inf_op *op,
                       const struct directive_call *call, struct named_attr entry);

    /* In the format of a type or attribute. There is a parameter for each member, NULL where it is
     * absent; that of argument `i` is `parameters[call->arguments[i].index]`. */
    bool (*parse_parameters)(struct parser *parser, const inf_attr **parameters,
                             const struct directive_call *call);
    void (*print_parameters)(struct printer *printer, const inf_attr *const *parameters,
                             const struct directive_call *call);
};

/* Where the parser puts an argument, and finds one that is in `ref(...)`. */
static inline struct draft_part *call_part(struct op_draft *draft,
                                           const struct directive_call *call, uint32_t argument)
{
    return &draft->parts[call->arguments[argument].index];
}

/* NULL if it is absent. */
static inline const inf_attr *call_attribute(const inf_op *op, const struct directive_call *call,
                                             uint32_t argument)
{
    return op_property(op, call->arguments[argument].member);
}

/* The operands, results, regions or successors that an argument stands for. */
static inline struct slice call_slice(const inf_op *op, const struct directive_call *call,
                                      uint32_t argument)
{
    return op_member_slice(op, call->arguments[argument].member);
}

/* The same for a member by name, which must exist. */
static inline struct slice op_named_slice(const inf_op *op, const char *member)
{
    return op_member_slice(op, definition_member(op_definition(op), span_of(member)));
}

/* The bit of an attribute for print_attribute_dictionary's `elided`; zero if the op has none. */
static inline uint64_t op_attribute_bit(const inf_op *op, const char *name)
{
    const struct member *member = definition_member(op_definition(op), span_of(name));
    return member && member->role == ROLE_ATTRIBUTE ? UINT64_C(1) << member->position : 0;
}

/* The type of one of the operands or results in a member's slice. */
static inline const inf_type *op_member_type(const inf_module *module, const inf_op *op,
                                             const struct member *member, uint32_t index)
{
    return value_type(module, member->role == ROLE_OPERAND ? op->operands[index]
                                                           : op->first_result + index);
}

/* An attribute as `$member` in a format reads and writes it: an enum as its keyword, a number
 * without its type, a dialect's attribute without its name. */
const inf_attr *parse_member_attribute(struct parser *parser, const struct member *member);
void print_member_attribute(struct printer *printer, const struct member *member,
                            const inf_attr *attr);

/* The same for a parameter of a type or attribute. */
const inf_attr *parse_parameter(struct parser *parser, const struct member *member);
void print_parameter(struct printer *printer, const struct member *member, const inf_attr *attr);

/* A type as `type($member)` reads and writes it: without its name, if the member's constraint
 * allows only one dialect type. */
const inf_type *parse_member_type(struct parser *parser, const struct member *member);
void print_member_type(struct printer *printer, const struct member *member, const inf_type *type);

#endif
