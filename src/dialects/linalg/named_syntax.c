/* named_syntax.c - the syntax of structured ops whose name implies their maps and their body. */
#include "dialects/linalg/body.h"
#include "dialects/linalg/syntax.h"
#include "types/affine.h"

enum { SIGNATURE, COMPUTATION };

static const char memoized_maps[] = "linalg.memoized_indexing_maps";

static const char *string_argument(const struct directive_call *call, uint32_t argument)
{
    return call->arguments[argument].text.start;
}

static const struct member *member_named(const struct directive_call *call, const char *name)
{
    return definition_member(call->definition, span_of(name));
}

/* The case of an attribute that wraps an enum; empty for any other attribute, or none. */
static struct span case_name(const inf_attr *attr)
{
    const struct definition *definition =
        attr && attr->kind == ATTR_DIALECT ? full_definition(attr->definition) : NULL;
    const struct enumeration *enumeration =
        definition && definition->member_count == 1 && attr->items[0]
            ? constraint_storage(definition->members[0].constraint)->enumeration
            : NULL;
    const struct enum_case *found =
        enumeration ? enum_case_valued(enumeration, attr->items[0]->integer) : NULL;
    return span_of(found ? found->name->text : "");
}

/* The plan has its arguments. `kind` and `cast` are the op's attributes, or NULL. */
static bool plan_named_body(struct body_plan *plan, const struct directive_call *call,
                            const inf_attr *kind, const inf_attr *cast)
{
    const char *mnemonic =
        call->definition->op.name->text + call->definition->dialect->name->length;
    plan->own_function = member_named(call, "kind") ? case_name(kind) : span_of(mnemonic + 1);
    plan->casts_unsigned = member_named(call, "cast") && span_is(case_name(cast), "cast_unsigned");
    return plan_body(plan, string_argument(call, COMPUTATION));
}

/* What `indexing_maps` is where it is not written. */
static const inf_attr *usual_maps(inf_context *ctx, const struct directive_call *call,
                                  uint32_t operand_count, const inf_type *destination)
{
    if (*string_argument(call, SIGNATURE))
        return signature_maps(ctx, string_argument(call, SIGNATURE), NULL, NULL);
    const inf_attr *maps[MOST_NAMED_OPERANDS];
    uint32_t rank = type_is_ranked(destination) ? (uint32_t)destination->rank : 0;
    for (uint32_t i = 0; i < operand_count; i++)
        if (!(maps[i] = affine_identity_map(ctx, rank)))
            return NULL;
    return attr_array(ctx, maps, operand_count);
}

/* Parsing */

static const inf_attr *written_attribute(const struct op_draft *draft, const char *name)
{
    return dictionary_find(draft->attributes, span_of(name));
}

/* (name `=` attribute)?, if the op has such an attribute. */
static bool parse_leading(struct parser *parser, struct op_draft *draft,
                          const struct directive_call *call, const char *name)
{
    const struct member *member = member_named(call, name);
    if (!member || (member->arity == ARITY_OPTIONAL && !at_literal(parser, name)))
        return true;
    if (!accept_literal(parser, name))
        return parse_error(parser, parser->cursor, E_SYNTAX, "expected '%s ='", name);
    const inf_attr *value = expect_char(parser, '=') ? parse_attribute(parser) : NULL;
    return value && (draft->attributes =
                         dictionary_with(parser->context, draft->attributes, member->name, value));
}

static bool imply_maps(struct parser *parser, struct op_draft *draft,
                       const struct directive_call *call, uint32_t operand_count)
{
    inf_context *ctx = parser->context;
    const struct type_list *outs = &draft_part(draft, "outs")->types;
    const inf_attr *maps;
    if (member_named(call, "indexing_maps")) {
        maps = usual_maps(ctx, call, operand_count, outs->items[0]);
        draft_part(draft, "indexing_maps")->attribute = maps;
        return !ctx->heap.exhausted;
    }
    if (written_attribute(draft, memoized_maps))
        return true;
    maps =
        signature_maps(ctx, string_argument(call, SIGNATURE), written_attribute(draft, "strides"),
                       written_attribute(draft, "dilations"));
    const struct name *name = maps ? name_get(ctx, span_of(memoized_maps)) : NULL;
    if (name)
        draft->attributes = dictionary_with(ctx, draft->attributes, name, maps);
    return !ctx->heap.exhausted;
}

static bool imply_named_body(struct op_parser *op_parser, struct op_draft *draft,
                             const struct directive_call *call, const struct type_list *types)
{
    struct parser *parser = &op_parser->parser;
    const char *name = draft->definition->op.name->text;
    struct body_plan plan = {.context = parser->context, .argument_count = types->count};
    for (uint32_t i = 0; i < types->count; i++)
        plan.values[i].type = types->items[i];
    if (!plan_named_body(&plan, call, written_attribute(draft, "kind"),
                         written_attribute(draft, "cast")))
        return plan.problem &&
               parse_error(parser, draft->start, E_INVALID_OP, "'%s' %s", name, plan.problem);
    if (!*string_argument(call, SIGNATURE) && plan.input_count + 1 < types->count)
        return parse_error(parser, parser->cursor, E_INVALID_OP,
                           "the '%s' before this has too many operands", name);
    return build_body(&plan, op_parser, draft);
}

/* named ::= (`kind` `=` attribute)? (`indexing_maps` `=` array)? operands dictionary?
 *           (`->` types)? */
static bool parse_named(struct op_parser *op_parser, struct op_draft *draft,
                        const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    struct type_list types = {0};
    if (!parse_leading(parser, draft, call, "kind") ||
        !parse_leading(parser, draft, call, "indexing_maps") ||
        !parse_structured_operands(op_parser, draft) ||
        !parse_attribute_dictionary(op_parser, draft, false) ||
        !parse_optional_arrow_types(op_parser, draft_part(draft, "results")) ||
        !list_item_types(op_parser, draft, &types))
        return false;
    if (draft_part(draft, "outs")->types.count != 1 || types.count > MOST_NAMED_OPERANDS)
        return parse_error(parser, draft->start, E_INVALID_OP,
                           "'%s' needs one destination and at most %d inputs",
                           draft->definition->op.name->text, MOST_NAMED_OPERANDS - 1);
    return imply_named_body(op_parser, draft, call, &types) &&
           imply_maps(parser, draft, call, types.count);
}

/* Printing */

/* Parsing adds `indexing_maps` where the op has that attribute, and otherwise memoizes them. */
static bool has_implied_maps(inf_context *ctx, const inf_op *op, const struct directive_call *call)
{
    const struct member *member = member_named(call, "indexing_maps");
    const inf_attr *memoized = dictionary_find(op->attributes, span_of(memoized_maps));
    if (member)
        return !memoized && op_property(op, member);
    if (!*string_argument(call, SIGNATURE))
        return !memoized;
    return memoized == signature_maps(ctx, string_argument(call, SIGNATURE),
                                      op_attribute(op, "strides"), op_attribute(op, "dilations"));
}

static bool is_wholly_implied(const inf_block *body)
{
    const inf_op *op = body->first;
    while (op && op->implied)
        op = op->next;
    return !op;
}

static bool named_fits(struct op_printer *printer, const inf_op *op,
                       const struct directive_call *call)
{
    const inf_block *body = op_regions(op)->first;
    if (!has_implied_maps(printer->printer.context, op, call) ||
        !body_takes_items(printer->module, op))
        return false;
    if (is_wholly_implied(body))
        return true;
    if (body->argument_count > MOST_NAMED_OPERANDS)
        return false;
    struct body_plan plan = {.context = printer->printer.context,
                             .argument_count = body->argument_count};
    for (uint32_t i = 0; i < body->argument_count; i++)
        plan.values[i].type = value_type(printer->module, body->arguments[i]);
    return plan_named_body(&plan, call, op_attribute(op, "kind"), op_attribute(op, "cast")) &&
           (*string_argument(call, SIGNATURE) || plan.input_count + 1 == body->argument_count) &&
           body_follows_plan(&plan, printer->module, body);
}

/* The op's `indexing_maps` if they must be written; otherwise NULL. */
static const inf_attr *unusual_maps(const inf_module *module, const inf_op *op,
                                    const struct directive_call *call)
{
    const struct member *member = member_named(call, "indexing_maps");
    const inf_attr *maps = member ? op_property(op, member) : NULL;
    const inf_type *destination = value_type(module, op->operands[op->operand_count - 1]);
    bool is_usual = maps && member->arity == ARITY_OPTIONAL &&
                    maps == usual_maps(module->context, call, op->operand_count, destination);
    return is_usual ? NULL : maps;
}

/* All but the attributes that have a place of their own, or that parsing adds. */
static void print_other_attributes(struct op_printer *printer, const inf_op *op)
{
    inf_context *ctx = printer->printer.context;
    inf_op shown = {.kind = op->kind, .properties = op->properties, .attributes = op->attributes};
    if (dictionary_find(op->attributes, span_of(memoized_maps))) {
        shown.attributes =
            dictionary_with(ctx, op->attributes, name_find(ctx, span_of(memoized_maps)), NULL);
        printer->printer.out->failed |= ctx->heap.exhausted;
    }
    print_attribute_dictionary(printer, &shown,
                               op_attribute_bit(op, "kind") | op_attribute_bit(op, "indexing_maps"),
                               false);
}

static void print_named(struct op_printer *printer, const inf_op *op,
                        const struct directive_call *call)
{
    const inf_attr *maps = unusual_maps(printer->module, op, call);
    if (member_named(call, "kind")) {
        write_string(printer->printer.out, " kind=");
        print_attribute(&printer->printer, op_attribute(op, "kind"));
    }
    if (maps) {
        write_string(printer->printer.out, " indexing_maps = ");
        print_attribute(&printer->printer, maps);
    }
    print_other_attributes(printer, op);
    print_structured_operands(printer, op);
    print_optional_arrow_types(printer, op);
}

static bool is_implied(struct op_printer *printer, const inf_op *op,
                       const struct directive_call *call, struct named_attr entry)
{
    struct span name = name_span(entry.name);
    return span_is(name, memoized_maps) ||
           (span_is(name, "indexing_maps") && !unusual_maps(printer->module, op, call));
}

const struct directive named_directive = {
    .takes = STRUCTURED_MEMBERS " string string",
    .parse = parse_named,
    .print = print_named,
    .fits = named_fits,
    .spells_out = is_implied,
};
