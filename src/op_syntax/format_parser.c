/* format_parser.c - reading an op by the steps of its format. */
#include "op_syntax/notation.h"
#include "type_syntax/spelling.h"

static bool parse_steps(struct op_parser *parser, struct op_draft *draft, uint32_t next,
                        uint32_t end);

/* Lists that stand for several members */

static const char *plural(uint32_t count)
{
    return count == 1 ? "" : "s";
}

/* How many of a list of `total` go to each member of a role that is not one value. */
static bool variadic_share(struct parser *parser, const struct definition *definition,
                           enum role role, uint32_t total, const char *at, const char *noun,
                           uint32_t *share)
{
    uint32_t variadic = definition->variadic_counts[role];
    uint32_t fixed = definition->role_counts[role] - variadic;
    *share = 0;
    if (total == fixed)
        return true;
    if (total < fixed || !variadic)
        return parse_error(parser, at, E_STRUCTURE, "expected %s%u %s%s, found %u",
                           variadic ? "at least " : "", fixed, noun, plural(fixed), total);
    if (definition->op.traits & OP_TRAILING_OPTIONALS)
        return trailing_count_fits(definition, role, total) ||
               parse_error(parser, at, E_STRUCTURE, "expected at most %u %s%s, found %u",
                           fixed + variadic, noun, plural(fixed + variadic), total);
    *share = (total - fixed) / variadic;
    return *share * variadic == total - fixed ||
           parse_error(parser, at, E_STRUCTURE, "%u lists cannot share %u %s%s equally", variadic,
                       total - fixed, noun, plural(total - fixed));
}

static uint32_t member_share(const struct definition *definition, const struct member *member,
                             uint32_t total, uint32_t share)
{
    if (definition->op.traits & OP_TRAILING_OPTIONALS)
        return trailing_slice(definition, member, total).count;
    return member->arity == ARITY_ONE ? 1 : share;
}

/* Moves the first `length` items of the list `from` to the empty list `to`. */
#define TAKE_ITEMS(to, from, length)                                   \
    ((to).items = (from).items, (to).count = (to).capacity = (length), \
     (from).items = (length) ? (from).items + (length) : (from).items)

/* With segments, each operand has as many types as it has values. */
static bool spread_segmented_types(struct parser *parser, struct op_draft *draft,
                                   struct type_list types, const char *at)
{
    uint32_t count = draft->definition->member_count, total = 0;
    for (uint32_t i = 0; i < count; i++)
        total += draft->parts[i].uses.count;
    if (total != types.count)
        return parse_error(parser, at, E_STRUCTURE, "expected %u operand type%s, found %u", total,
                           plural(total), types.count);
    for (uint32_t i = 0; i < count; i++)
        if (draft->definition->members[i].role == ROLE_OPERAND)
            TAKE_ITEMS(draft->parts[i].types, types, draft->parts[i].uses.count);
    return true;
}

static bool spread_types(struct parser *parser, struct op_draft *draft, enum role role,
                         struct type_list types, const char *at)
{
    const struct definition *definition = draft->definition;
    if (role == ROLE_OPERAND && definition->operand_segments)
        return spread_segmented_types(parser, draft, types, at);
    uint32_t share;
    if (!variadic_share(parser, definition, role, types.count, at,
                        role == ROLE_OPERAND ? "operand type" : "result type", &share))
        return false;
    for (uint32_t i = 0; i < definition->member_count; i++) {
        const struct member *member = &definition->members[i];
        if (member->role == role) {
            uint32_t length = member_share(definition, member, types.count, share);
            TAKE_ITEMS(draft->parts[i].types, types, length);
            draft->parts[i].has_types = true;
        }
    }
    return true;
}

/* Shares out the operands, regions or successors that were read into `all`. */
static bool spread_values(struct parser *parser, struct op_draft *draft, enum role role,
                          struct draft_part all, const char *at)
{
    const struct definition *definition = draft->definition;
    const char *noun = role == ROLE_OPERAND  ? "operand"
                       : role == ROLE_REGION ? "region"
                                             : "successor";
    uint32_t share, total = all.uses.count + all.regions.count + all.successors.count;
    if (!variadic_share(parser, definition, role, total, at, noun, &share))
        return false;
    for (uint32_t i = 0; i < definition->member_count; i++) {
        const struct member *member = &definition->members[i];
        if (member->role != role)
            continue;
        uint32_t length = member_share(definition, member, total, share);
        if (role == ROLE_OPERAND)
            TAKE_ITEMS(draft->parts[i].uses, all.uses, length);
        else if (role == ROLE_REGION)
            TAKE_ITEMS(draft->parts[i].regions, all.regions, length);
        else
            TAKE_ITEMS(draft->parts[i].successors, all.successors, length);
    }
    return true;
}

/* Operands, regions and successors */

static bool set_lengths(inf_context *ctx, struct op_draft *draft, const struct member *nested,
                        const int64_t *lengths, uint32_t count)
{
    struct draft_part *part = &draft->parts[nested->lengths - draft->definition->members];
    part->attribute = attr_dense_array(ctx, type_integer(ctx, 32, SIGNLESS), lengths, count);
    return part->attribute;
}

/* Takes a comma only if what follows it starts with `first`. */
static bool accept_comma_before(struct parser *parser, char first)
{
    if (!at_char(parser, ','))
        return false;
    struct parser ahead = *parser;
    accept_char(&ahead, ',');
    return at_char(&ahead, first) && accept_char(parser, ',');
}

/* nested-operands ::= (`(` uses `)` (`,` `(` uses `)`)*)? */
static bool parse_nested_operands(struct op_parser *op_parser, struct op_draft *draft,
                                  const struct step *step)
{
    struct parser *parser = &op_parser->parser;
    struct use_list *uses = &draft->parts[step->index].uses;
    struct {
        int64_t *items;
        uint32_t count, capacity;
    } lengths = {0};
    for (bool more = at_char(parser, '('); more; more = accept_comma_before(parser, '(')) {
        uint32_t before = uses->count;
        if (!expect_char(parser, '(') || !parse_uses(op_parser, uses) ||
            !expect_char(parser, ')') || !SCRATCH_PUSH(parser, &lengths, uses->count - before))
            return false;
    }
    return set_lengths(parser->context, draft, step->member, lengths.items, lengths.count);
}

static bool parse_operands(struct op_parser *parser, struct op_draft *draft,
                           const struct step *step)
{
    struct draft_part *part = &draft->parts[step->index];
    if (step->member->arity == ARITY_VARIADIC)
        return parse_uses(parser, &part->uses);
    if (step->member->arity == ARITY_NESTED)
        return parse_nested_operands(parser, draft, step);
    return !at_char(&parser->parser, '%') || parse_use_into(parser, part);
}

/* In a round-trip check, regions and successors are only counted. */
static bool count_target(struct parser *parser, struct draft_part *part, enum role role)
{
    struct span name;
    if (role == ROLE_REGION)
        return expect_char(parser, '{') && expect_literal(parser, "...") &&
               expect_char(parser, '}') && SCRATCH_PUSH(parser, &part->regions, NULL);
    return parse_sigil_name(parser, '^', &name) && SCRATCH_PUSH(parser, &part->successors, NULL);
}

/* Regions or successors. */
static bool parse_targets(struct op_parser *parser, struct op_draft *draft, struct draft_part *part,
                          enum role role, enum arity arity)
{
    char first = role == ROLE_REGION ? '{' : '^';
    if (arity != ARITY_ONE && !at_char(&parser->parser, first))
        return true;
    do {
        if (!(parser->is_round_trip ? count_target(&parser->parser, part, role)
              : role == ROLE_REGION ? parse_region(parser, draft, part, NULL)
                                    : parse_successor(parser, part)))
            return false;
    } while (arity == ARITY_VARIADIC && accept_comma_before(&parser->parser, first));
    return true;
}

static bool parse_all(struct op_parser *parser, struct op_draft *draft, enum role role)
{
    const char *at = parser->parser.cursor;
    struct draft_part all = {0};
    bool parsed = role == ROLE_OPERAND ? parse_uses(parser, &all.uses)
                                       : parse_targets(parser, draft, &all, role, ARITY_VARIADIC);
    return parsed && spread_values(&parser->parser, draft, role, all, at);
}

/* Types */

static inline bool add_type(struct parser *parser, struct draft_part *part, const inf_type *type)
{
    part->has_types = true;
    return type && SCRATCH_PUSH(parser, &part->types, type);
}

/* `(` (type (`,` type)*)? `)` */
static bool parse_parenthesized_types(struct parser *parser, struct type_list *types)
{
    return expect_char(parser, '(') &&
           (accept_char(parser, ')') ||
            (parse_type_list(parser, types) && expect_char(parser, ')')));
}

static bool parse_types(struct parser *parser, struct draft_part *part, enum arity arity)
{
    part->has_types = true;
    if (arity == ARITY_NESTED) {
        for (bool more = at_char(parser, '('); more; more = accept_comma_before(parser, '('))
            if (!parse_parenthesized_types(parser, &part->types))
                return false;
        return true;
    }
    if (!at_type(parser))
        return true;
    return arity == ARITY_OPTIONAL ? add_type(parser, part, parse_type(parser))
                                   : parse_type_list(parser, &part->types);
}

/* Gives a list to the member or members that a step of types stands for. */
static bool assign_types(struct parser *parser, struct op_draft *draft, const struct step *step,
                         struct type_list types, const char *at)
{
    if (step->kind == STEP_ALL_TYPES)
        return spread_types(parser, draft, step->role, types, at);
    if (step->kind == STEP_TYPE && types.count != 1)
        return parse_error(parser, at, E_STRUCTURE, "expected 1 type for '%s', found %u",
                           step->member->name->text, types.count);
    draft->parts[step->index].types = types;
    draft->parts[step->index].has_types = true;
    return true;
}

static bool parse_all_types(struct parser *parser, struct op_draft *draft, const struct step *step)
{
    const struct definition *definition = draft->definition;
    const char *at = parser->cursor;
    struct type_list types = {0};
    bool needs_one = definition->role_counts[step->role] > definition->variadic_counts[step->role];
    return (!(needs_one || at_type(parser)) || parse_type_list(parser, &types)) &&
           assign_types(parser, draft, step, types, at);
}

/* A short one is found by its spelling. The two lists of a long one are read apart, so that no
 * function type is made for them. */
static bool parse_function_lists(struct parser *parser, struct type_list *inputs,
                                 struct type_list *results)
{
    const char *at = parser->cursor;
    struct spelling guess;
    const inf_type *known = accept_known_type(parser, &guess);
    if (known || guess.text.length || !at_char(parser, '('))
        return split_function_type(parser, at, known ? known : parse_type(parser), inputs, results);
    return parse_parenthesized_types(parser, inputs) && expect_literal(parser, "->") &&
           parse_result_types(parser, results);
}

static bool parse_function_type(struct parser *parser, struct op_draft *draft,
                                const struct step *step)
{
    const char *at = parser->cursor;
    struct type_list inputs = {0}, results = {0};
    return parse_function_lists(parser, &inputs, &results) &&
           assign_types(parser, draft, step + 1, inputs, at) &&
           assign_types(parser, draft, step + 2, results, at);
}

/* Attributes */

static bool parse_attribute_step(struct parser *parser, struct draft_part *part,
                                 const struct step *step)
{
    struct notation notation = step_notation(step, false);
    if (step->is_optional && !at_notation(parser, notation))
        return true;
    part->attribute = parse_notation(parser, notation);
    return part->attribute;
}

/* properties ::= (`<` dictionary `>`)? */
static bool parse_properties(struct parser *parser, struct op_draft *draft)
{
    const struct definition *definition = draft->definition;
    const char *at = parser->cursor;
    if (!accept_char(parser, '<'))
        return true;
    const inf_attr *dictionary = parse_dictionary(parser);
    if (!dictionary)
        return false;
    for (uint32_t i = 0; i < dictionary_count(dictionary); i++) {
        struct named_attr entry = dictionary_entry(dictionary, i);
        const struct member *member = definition_member(definition, name_span(entry.name));
        if (!member || member->role != ROLE_ATTRIBUTE ||
            definition->format->bound >> member->position & 1)
            return parse_error(parser, at, E_INVALID_ATTRIBUTE,
                               "'%s' is not a property that can be given here", entry.name->text);
        draft->parts[member - definition->members].attribute = entry.value;
    }
    return expect_char(parser, '>');
}

/* Groups */

static bool parse_custom(struct op_parser *parser, struct op_draft *draft, const struct step *step)
{
    const struct directive *directive = step->call->directive;
    return directive->parse ? directive->parse(parser, draft, step->call)
                            : reject_misplaced_directive(&parser->parser);
}

static inline bool at_step(const struct parser *parser, const struct step *step)
{
    switch (step->kind) {
    case STEP_CHARACTER:
    case STEP_WORD:
        return at_literal_step(parser, step);
    case STEP_ATTRIBUTE:
        return at_notation(parser, step_notation(step, false));
    case STEP_TYPE:
        return step->style == STYLE_QUALIFIED
                   ? at_type(parser)
                   : at_stripped(parser, constraint_sole_type(step->member->constraint));
    case STEP_TYPES:
    case STEP_ALL_TYPES:
    case STEP_FUNCTION_TYPE:
        return at_type(parser);
    case STEP_OPERANDS:
        return at_char(parser, step->member->arity == ARITY_NESTED ? '(' : '%');
    default:
        return at_char(parser, step->role == ROLE_OPERAND  ? '%'
                               : step->role == ROLE_REGION ? '{'
                                                           : '^');
    }
}

/* Moves `next` into the branch that the text takes. */
static inline bool enter_group(struct op_parser *parser, struct op_draft *draft,
                               const struct step *group, uint32_t *next)
{
    const struct step *opener = &draft->definition->format->steps[group->opener];
    if (opener->kind != STEP_CUSTOM) {
        *next = at_step(&parser->parser, opener) ? *next : group->end;
        return true;
    }
    const char *at = parser->parser.cursor;
    if (!parse_custom(parser, draft, opener))
        return false;
    *next = parser->parser.cursor == at ? group->end : group->opener + 1U;
    return true;
}

/* The clauses from `first` up to `end`, each at most once and in any order. */
static bool parse_clauses(struct op_parser *op_parser, struct op_draft *draft, uint32_t first,
                          uint32_t end)
{
    struct parser *parser = &op_parser->parser;
    const struct step *steps = draft->definition->format->steps;
    uint64_t seen = 0, bit = 1;
    for (uint32_t clause = first; clause < end;) {
        if (!at_literal_step(parser, &steps[clause + 1])) {
            clause = steps[clause].end;
            bit <<= 1;
            continue;
        }
        if (seen & bit)
            return parse_error(parser, parser->cursor, E_SYNTAX, "this clause is given twice");
        if (!parse_steps(op_parser, draft, clause + 1, steps[clause].end))
            return false;
        seen |= bit;
        clause = first;
        bit = 1;
    }
    return true;
}

static bool settle(inf_context *ctx, struct op_draft *draft, const struct step *step)
{
    const struct member *member = step->member;
    if (!member->lengths) {
        draft->parts[step->index].has_types = true;
        return true;
    }
    return draft->parts[member->lengths - draft->definition->members].attribute ||
           set_lengths(ctx, draft, member, NULL, 0);
}

/* Reads a step, and moves `next` past those that it holds or skips. */
__attribute__((always_inline)) static inline bool parse_step(struct op_parser *op_parser,
                                                             struct op_draft *draft,
                                                             const struct step *step,
                                                             uint32_t *next)
{
    struct parser *parser = &op_parser->parser;
    struct draft_part *part = &draft->parts[step->index];
    uint32_t held = *next;
    switch (step->kind) {
    case STEP_CHARACTER:
        return expect_char(parser, step->character);
    case STEP_WORD:
        return expect_literal(parser, step->word->text);
    case STEP_OPERAND:
        return parse_use_into(op_parser, part);
    case STEP_OPERANDS:
        return parse_operands(op_parser, draft, step);
    case STEP_TYPE:
        return add_type(parser, part,
                        step->style == STYLE_QUALIFIED ? parse_type(parser)
                                                       : parse_member_type(parser, step->member));
    case STEP_TYPES:
        return parse_types(parser, part, step->member->arity);
    case STEP_ATTRIBUTE:
        return parse_attribute_step(parser, part, step);
    case STEP_FLAG:
        part->attribute = attr_unit(parser->context);
        return part->attribute;
    case STEP_REGIONS:
    case STEP_SUCCESSORS:
        return parse_targets(op_parser, draft, part, step->role, step->member->arity);
    case STEP_ALL:
        return parse_all(op_parser, draft, step->role);
    case STEP_ALL_TYPES:
        return parse_all_types(parser, draft, step);
    case STEP_DICTIONARY:
        return !at_char(parser, '{') || parse_attribute_dictionary(op_parser, draft, false);
    case STEP_KEYWORD_DICTIONARY:
        return parse_attribute_dictionary(op_parser, draft, true);
    case STEP_PROPERTIES:
        return parse_properties(parser, draft);
    case STEP_CUSTOM:
        return parse_custom(op_parser, draft, step);
    case STEP_FUNCTION_TYPE:
        *next = step->end;
        return parse_function_type(parser, draft, step);
    case STEP_GROUP:
        return enter_group(op_parser, draft, step, next);
    case STEP_ELSE:
        *next = step->end;
        return true;
    case STEP_OILIST:
        *next = step->end;
        return parse_clauses(op_parser, draft, held, step->end);
    case STEP_SETTLE:
        return settle(parser->context, draft, step);
    case STEP_EXACT_TYPE:
        return add_type(parser, part, step->type);
    default:
        return true;
    }
}

static bool parse_steps(struct op_parser *parser, struct op_draft *draft, uint32_t next,
                        uint32_t end)
{
    const struct step *steps = draft->definition->format->steps;
    while (next < end) {
        const struct step *step = &steps[next++];
        if (!parse_step(parser, draft, step, &next))
            return false;
    }
    return true;
}

bool parse_by_format(struct op_parser *parser, struct op_draft *draft)
{
    return parse_steps(parser, draft, 0, draft->definition->format->count);
}
