/* loops.c - reading and writing affine.for and affine.parallel. */
#include "dialects/affine/loops.h"

#include "dialects/affine/maps.h"
#include "dialects/prelude/loops.h"
#include "types/elements.h"

static const uint64_t all_properties = UINT64_MAX;

static void print_body(struct op_printer *printer, const inf_op *op)
{
    if (op->result_count) {
        write_string(printer->printer.out, " -> (");
        print_result_slice_types(printer, op, (struct slice){0, op->result_count});
        write_char(printer->printer.out, ')');
    }
    write_char(printer->printer.out, ' ');
    print_region(printer, op_regions(op), false);
    print_attribute_dictionary(printer, op, all_properties, false);
}

/* One loop */

static const inf_attr *leaf_map(inf_context *ctx, enum affine_kind kind, int64_t value)
{
    const inf_attr *leaf = affine_leaf(ctx, kind, value);
    return leaf ? affine_map(ctx, 0, kind == AFFINE_SYMBOL, &leaf, 1) : NULL;
}

/* bound ::= extreme? (use | integer | map map-operands) */
static const inf_attr *parse_bound(struct op_parser *op_parser, struct op_draft *draft,
                                   const char *extreme, struct use_list *uses)
{
    struct parser *parser = &op_parser->parser;
    bool has_extreme = accept_literal(parser, extreme);
    const char *start = parser->cursor;
    struct use use;
    if (at_char(parser, '%'))
        return parse_use(op_parser, &use) && SCRATCH_PUSH(parser, uses, use)
                   ? leaf_map(parser->context, AFFINE_SYMBOL, 0)
                   : NULL;
    const inf_type *index = type_index(parser->context);
    const inf_attr *bound = index ? parse_attribute_of_type(parser, index) : NULL;
    if (!bound)
        return NULL;
    if (bound->kind == ATTR_INTEGER && bound->integer != INT64_MIN)
        return leaf_map(parser->context, AFFINE_CONSTANT, bound->integer);
    if (bound->kind == ATTR_INTEGER)
        parse_error(parser, start, E_RANGE, "no affine map can have this bound");
    else if (bound->kind != ATTR_AFFINE_MAP)
        parse_error(parser, start, E_SYNTAX, "a bound is a value, an integer or an affine map");
    else if (bound->count > 1 && !has_extreme)
        parse_error(parser, start, E_SYNTAX, "a bound with several results needs '%s' before it",
                    extreme);
    else if (parse_map_operands(op_parser, draft, bound, uses))
        return bound;
    return NULL;
}

/* step ::= (`step` integer)? */
static const inf_attr *parse_step(struct parser *parser)
{
    int64_t step = 1;
    bool is_written = accept_literal(parser, "step");
    const char *start = parser->cursor;
    if (is_written && !parse_integer(parser, &step))
        return NULL;
    if (step >= 0)
        return attr_integer(parser->context, type_index(parser->context), step);
    parse_error(parser, start, E_INVALID_OP, "the step of an affine loop cannot be negative");
    return NULL;
}

/* carried ::= (`iter_args` assignments `->` types)? */
static bool parse_carried(struct op_parser *op_parser, struct op_draft *draft,
                          struct argument_list *arguments)
{
    struct parser *parser = &op_parser->parser;
    struct draft_part *inits = draft_part(draft, "inits"), *outputs = draft_part(draft, "outputs");
    outputs->has_types = true;
    if (!accept_literal(parser, "iter_args"))
        return true;
    return parse_assignments(op_parser, arguments, &inits->uses) && expect_literal(parser, "->") &&
           parse_result_types(parser, &outputs->types) &&
           type_assignments(parser, draft->start, inits, outputs->types, arguments);
}

/* loop ::= argument `=` bound `to` bound step carried body */
static bool parse_loop(struct op_parser *op_parser, struct op_draft *draft,
                       const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    struct argument_list arguments = {0};
    (void)call;
    return parse_induction_variable(op_parser, &arguments) && expect_char(parser, '=') &&
           (draft_part(draft, "lowerBoundMap")->attribute =
                parse_bound(op_parser, draft, "max", &draft_part(draft, "lowers")->uses)) &&
           expect_literal(parser, "to") &&
           (draft_part(draft, "upperBoundMap")->attribute =
                parse_bound(op_parser, draft, "min", &draft_part(draft, "uppers")->uses)) &&
           (draft_part(draft, "step")->attribute = parse_step(parser)) &&
           parse_carried(op_parser, draft, &arguments) &&
           parse_loop_body(op_parser, draft, &arguments);
}

/* Whether the map is just a constant, or its one symbol. */
static bool is_leaf_map(const inf_attr *map)
{
    return map->count == 1 && !affine_dimension_count(map) && affine_symbol_count(map) <= 1 &&
           map->items[0]->variant == (affine_symbol_count(map) ? AFFINE_SYMBOL : AFFINE_CONSTANT);
}

static void print_bound(struct op_printer *printer, const char *extreme, const inf_attr *map,
                        const inf_value *operands)
{
    if (is_leaf_map(map) && affine_symbol_count(map)) {
        print_value(printer, operands[0]);
    } else if (is_leaf_map(map)) {
        write_integer(printer->printer.out, map->items[0]->integer);
    } else {
        write_string(printer->printer.out, map->count > 1 ? extreme : "");
        print_applied_map(printer, map, operands);
    }
}

static void print_loop(struct op_printer *printer, const inf_op *op,
                       const struct directive_call *call)
{
    struct writer *out = printer->printer.out;
    const inf_value *arguments = op_regions(op)->first->arguments;
    int64_t step = op_attribute(op, "step")->integer;
    (void)call;
    write_char(out, ' ');
    print_argument(printer, arguments[0], false, NULL);
    write_string(out, " = ");
    print_bound(printer, "max ", op_attribute(op, "lowerBoundMap"), op->operands);
    write_string(out, " to ");
    print_bound(printer, "min ", op_attribute(op, "upperBoundMap"),
                op->operands + op_named_slice(op, "uppers").first);
    if (step != 1) {
        write_string(out, " step ");
        write_integer(out, step);
    }
    if (op->result_count) {
        write_string(out, " iter_args");
        print_assignments(printer, arguments + 1, op->operands + op_named_slice(op, "inits").first,
                          op->result_count);
    }
    print_body(printer, op);
}

static bool loop_fits(struct op_printer *printer, const inf_op *op,
                      const struct directive_call *call)
{
    (void)call;
    const inf_value *arguments = op_regions(op)->first->arguments;
    return op_attribute(op, "step")->integer >= 0 && are_indices(printer->module, arguments, 1) &&
           carries_same_types(printer->module, op, arguments + 1);
}

static bool is_leaf_bound(struct op_printer *printer, const inf_op *op,
                          const struct directive_call *call, struct named_attr entry)
{
    return is_map_entry(printer, op, call, entry) && is_leaf_map(entry.value);
}

const struct directive affine_loop_directive = {
    .takes = "operands:lowers operands:uppers operands:inits result:outputs region:body "
             "attribute:lowerBoundMap attribute:upperBoundMap attribute:step",
    .parse = parse_loop,
    .print = print_loop,
    .fits = loop_fits,
    .spells_out = is_leaf_bound,
};

/* Parallel loops */

struct bound_side {
    const char *extreme, *map, *groups;
};

static const struct bound_side lower = {"max", "lowerBoundsMap", "lowerBoundsGroups"};
static const struct bound_side upper = {"min", "upperBoundsMap", "upperBoundsGroups"};

static const inf_type *groups_type(inf_context *ctx, inf_size count)
{
    return type_tensor(ctx, 1, &count, type_integer(ctx, 32, SIGNLESS));
}

/* bounds ::= `(` (group (`,` group)*)? `)`
 * group  ::= expression | extreme `(` expression (`,` expression)* `)` */
static bool parse_bounds(struct op_parser *op_parser, struct op_draft *draft,
                         const struct bound_side *side)
{
    struct parser *parser = &op_parser->parser;
    inf_context *ctx = parser->context;
    struct inline_map map = {.parser = op_parser};
    struct integer_list groups = {0};
    if (!expect_char(parser, '('))
        return false;
    for (bool more = !at_char(parser, ')'); more; more = accept_char(parser, ',')) {
        uint32_t before = map.results.count;
        bool parsed = accept_literal(parser, side->extreme) ? parse_inline_results(&map, "()")
                                                            : parse_inline_result(&map);
        if (!parsed || !SCRATCH_PUSH(parser, &groups, map.results.count - before))
            return false;
    }
    const inf_type *type = groups_type(ctx, groups.count);
    return type && expect_char(parser, ')') &&
           (draft_part(draft, side->map)->attribute =
                finish_inline_map(&map, &draft_part(draft, "inputs")->uses)) &&
           (draft_part(draft, side->groups)->attribute =
                attr_dense_integers(ctx, type, groups.items, groups.count));
}

static bool set_integer_array(struct parser *parser, struct draft_part *part,
                              const struct integer_list *list)
{
    inf_context *ctx = parser->context;
    const inf_attr **items = ARENA_ARRAY(&parser->scratch, const inf_attr *, list->count);
    for (uint32_t i = 0; items && i < list->count; i++)
        if (!(items[i] = attr_integer(ctx, type_integer(ctx, 64, SIGNLESS), list->items[i])))
            return false;
    return items && (part->attribute = attr_array(ctx, items, list->count));
}

/* steps ::= (`step` `(` (expression (`,` expression)*)? `)`)? */
static bool parse_steps(struct op_parser *op_parser, struct op_draft *draft, uint32_t loop_count)
{
    struct parser *parser = &op_parser->parser;
    struct inline_map map = {.parser = op_parser};
    struct integer_list steps = {0};
    bool is_written = accept_literal(parser, "step");
    if (is_written && !parse_inline_results(&map, "()"))
        return false;
    for (uint32_t i = 0; i < (is_written ? map.results.count : loop_count); i++) {
        if (is_written && map.results.items[i]->variant != AFFINE_CONSTANT)
            return parse_error(parser, draft->start, E_INVALID_OP, "the steps must be constants");
        if (!SCRATCH_PUSH(parser, &steps, is_written ? map.results.items[i]->integer : 1))
            return false;
    }
    return set_integer_array(parser, draft_part(draft, "steps"), &steps);
}

static const struct enumeration *reduction_kinds(const struct definition *definition)
{
    const struct member *member = definition_member(definition, span_of("reductions"));
    return constraint_storage(constraint_storage(member->constraint)->first)->enumeration;
}

/* reductions ::= (`reduce` `(` string (`,` string)* `)`)? */
static bool parse_reductions(struct parser *parser, struct op_draft *draft)
{
    struct integer_list kinds = {0};
    bool is_written = accept_literal(parser, "reduce");
    if (is_written && !expect_char(parser, '('))
        return false;
    for (bool more = is_written; more; more = accept_char(parser, ',')) {
        const char *start = parser->cursor;
        struct span name;
        if (!parse_string(parser, &name))
            return false;
        const struct enum_case *kind = enum_case_named(reduction_kinds(draft->definition), name);
        if (!kind)
            return parse_error(parser, start, E_INVALID_OP, "there is no reduction \"%.*s\"",
                               SPAN_ARGUMENTS(name));
        if (!SCRATCH_PUSH(parser, &kinds, kind->value))
            return false;
    }
    return (!is_written || expect_char(parser, ')')) &&
           set_integer_array(parser, draft_part(draft, "reductions"), &kinds);
}

/* parallel ::= `(` arguments `)` `=` bounds `to` bounds steps reductions (`->` types)? body */
static bool parse_parallel(struct op_parser *op_parser, struct op_draft *draft,
                           const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    struct argument_list arguments = {0};
    (void)call;
    return parse_induction_variables(op_parser, &arguments) && expect_char(parser, '=') &&
           parse_bounds(op_parser, draft, &lower) && expect_literal(parser, "to") &&
           parse_bounds(op_parser, draft, &upper) &&
           parse_steps(op_parser, draft, arguments.count) && parse_reductions(parser, draft) &&
           parse_optional_arrow_types(op_parser, draft_part(draft, "outputs")) &&
           parse_loop_body(op_parser, draft, &arguments);
}

static const inf_value *side_operands(const inf_op *op, const struct bound_side *side)
{
    return op->operands + (side == &upper ? affine_input_count(op_attribute(op, lower.map)) : 0);
}

static void print_bounds(struct op_printer *printer, const inf_op *op,
                         const struct bound_side *side)
{
    struct writer *out = printer->printer.out;
    const inf_attr *map = op_attribute(op, side->map), *groups = op_attribute(op, side->groups);
    int64_t lengths[DENSE_MOST_LISTED];
    size_t count = op_regions(op)->first->argument_count;
    struct slice group = {0};
    dense_read_integers(groups, lengths, count);
    write_char(out, '(');
    for (size_t i = 0; i < count; i++, group.first += group.count) {
        group.count = (uint32_t)lengths[i];
        write_string(out, i ? ", " : "");
        if (group.count > 1)
            write_format(out, "%s(", side->extreme);
        print_inline_results(printer, map, side_operands(op, side), group);
        write_string(out, group.count > 1 ? ")" : "");
    }
    write_char(out, ')');
}

static void print_steps(struct writer *out, const inf_attr *steps)
{
    bool are_ones = true;
    for (uint32_t i = 0; i < steps->count; i++)
        are_ones &= steps->items[i]->integer == 1;
    for (uint32_t i = 0; !are_ones && i < steps->count; i++) {
        write_string(out, i ? ", " : " step (");
        write_integer(out, steps->items[i]->integer);
    }
    write_string(out, are_ones ? "" : ")");
}

static void print_parallel(struct op_printer *printer, const inf_op *op,
                           const struct directive_call *call)
{
    struct writer *out = printer->printer.out;
    const inf_block *body = op_regions(op)->first;
    const inf_attr *reductions = op_attribute(op, "reductions");
    write_string(out, " (");
    print_values(printer, body->arguments, body->argument_count);
    write_string(out, ") = ");
    print_bounds(printer, op, &lower);
    write_string(out, " to ");
    print_bounds(printer, op, &upper);
    print_steps(out, op_attribute(op, "steps"));
    for (uint32_t i = 0; i < reductions->count; i++) {
        const struct enum_case *kind =
            enum_case_valued(reduction_kinds(call->definition), reductions->items[i]->integer);
        write_format(out, "%s\"%s\"", i ? ", " : " reduce (", kind->name->text);
    }
    write_string(out, reductions->count ? ")" : "");
    print_body(printer, op);
}

/* The verifier cannot add up more groups than a value may hold integers, so this does. */
static bool bounds_fit(const inf_module *module, const inf_op *op, const struct bound_side *side)
{
    const inf_attr *map = op_attribute(op, side->map), *groups = op_attribute(op, side->groups);
    uint32_t count = op_regions(op)->first->argument_count;
    int64_t lengths[DENSE_MOST_LISTED], total = 0;
    if (count > DENSE_MOST_LISTED || groups->type != groups_type(module->context, count) ||
        dense_hides_value(groups) || !dense_read_integers(groups, lengths, count))
        return false;
    for (uint32_t i = 0; i < count; total += lengths[i++])
        if (lengths[i] < 1)
            return false;
    return total == map->count && inline_map_fits(module, map, side_operands(op, side));
}

static bool parallel_fits(struct op_printer *printer, const inf_op *op,
                          const struct directive_call *call)
{
    (void)call;
    const inf_block *body = op_regions(op)->first;
    const inf_attr *steps = op_attribute(op, "steps");
    for (uint32_t i = 0; i < steps->count; i++)
        if (steps->items[i]->integer == INT64_MIN) /* no affine expression is written so */
            return false;
    return are_indices(printer->module, body->arguments, body->argument_count) &&
           bounds_fit(printer->module, op, &lower) && bounds_fit(printer->module, op, &upper);
}

const struct directive affine_parallel_directive = {
    .takes = "operands:inputs result:outputs region:body attribute:reductions attribute:steps "
             "attribute:lowerBoundsMap attribute:lowerBoundsGroups attribute:upperBoundsMap "
             "attribute:upperBoundsGroups",
    .parse = parse_parallel,
    .print = print_parallel,
    .fits = parallel_fits,
    .spells_out = is_map_entry,
};
