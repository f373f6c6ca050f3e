/* result_types.c - inferring and refining the results of one op, outside any program. */
#include "verifier/result_types.h"

#include "dataflow/successors.h"
#include "interpreter/members.h"
#include "ir/symbols.h"
#include "type_syntax/printer.h"
#include "types/lattice.h"
#include "verifier/op_rule.h"

/* Edges that disagree about the count are left for the verifier to report. */
static bool add_successor(inf_module *module, struct arena *arena, const inf_op *op,
                          const struct region_successor *successor, const inf_op *terminator,
                          struct passed *passed)
{
    struct forwarding forwarding;
    if (!successor_forwarding(module, NULL, arena, op, successor, terminator, &forwarding))
        return false;
    bool is_first = !passed->exists;
    if (is_first)
        *passed = (struct passed){true, forwarding.count,
                                  ARENA_ARRAY(arena, const inf_type *, forwarding.count)};
    for (uint32_t i = 0; passed->types && i < forwarding.count && i < passed->count; i++) {
        const inf_type *type = value_type(module, forwarding.operands[i].value);
        passed->types[i] = is_first ? type : type_join(module->context, passed->types[i], type);
    }
    return passed->types;
}

bool passed_by_edges(inf_module *module, struct arena *arena, const inf_op *op,
                     struct passed *passed)
{
    struct region_successors successors = {0};
    *passed = (struct passed){0};
    if (op_definition(op)->edges && !op_region_successors(module, arena, op, &successors))
        return false;
    for (uint32_t i = 0; i < successors.count; i++) {
        const struct region_successor *successor = &successors.items[i];
        if (successor->is_block || successor->to != successors.exit)
            continue;
        if (!successor->from && !add_successor(module, arena, op, successor, NULL, passed))
            return false;
        const inf_block *block = successor->from ? op_regions(op)[successor->from - 1].first : NULL;
        for (; block; block = block->next)
            if (region_exit(block) &&
                !add_successor(module, arena, op, successor, region_exit(block), passed))
                return false;
    }
    return true;
}

bool passed_results(inf_module *module, struct arena *arena, const inf_op *op,
                    struct passed *passed)
{
    if (!op_definition(op)->callee)
        return passed_by_edges(module, arena, op, passed);
    const inf_attr *reference;
    struct forwarding forwarding;
    *passed = (struct passed){0};
    if (!call_forwarding(module, arena, op, &reference, &forwarding))
        return false;
    const inf_op *callee = symbol_resolve(module, op, reference);
    const inf_type *signature = callee ? function_type(callee) : NULL;
    if (!signature)
        return true;
    uint32_t count = signature->count - signature->input_count;
    *passed = (struct passed){true, count, ARENA_ARRAY(arena, const inf_type *, count)};
    for (uint32_t i = 0; passed->types && i < count; i++)
        passed->types[i] =
            type_erase_symbols(module->context, signature->members[signature->input_count + i]);
    return passed->types;
}

bool is_inferred(const inf_module *module, const inf_op *op, const inf_type *type)
{
    bool may_stay = !(type->contents & CONTAINS_UNKNOWN);
    for (uint32_t i = 0; !may_stay && i < op->operand_count; i++)
        may_stay = value_type(module, op->operands[i])->contents & CONTAINS_UNKNOWN;
    return may_stay;
}

bool check_inferred(inf_module *module, const inf_op *op, uint32_t result, const inf_type *type)
{
    return is_inferred(module, op, type) ||
           report_error(&module->context->diagnostics, op_place(module, op), E_UNINFERRED,
                        "the type of result %u of '%s' is not written, and its rule does not "
                        "determine it",
                        result, op->kind->name->text);
}

static bool begin(inf_rule *rule, inf_module *module, const inf_op *op)
{
    const struct definition *definition = registry_variant(module->context, op);
    return definition && rule_begin_op(rule, module, NULL, op, definition);
}

bool admits_result_count(inf_module *module, const inf_op *op)
{
    inf_rule rule;
    if (!begin(&rule, module, op))
        return false;
    rule.mode = MODE_PREDICT;
    bool admitted = rule_run(&rule);
    rule_end(&rule);
    return admitted;
}

static bool read_components(inf_rule *rule, struct arena *arena, const struct partial_type *partial,
                            inf_components *components)
{
    size_t rank = partial->rank == UNRANKED ? 0 : (size_t)partial->rank;
    int64_t *sizes = ARENA_ARRAY(arena, int64_t, rank);
    for (size_t i = 0; sizes && i < rank; i++)
        sizes[i] = size_of_integer(solver_resolve(rule->solver, partial->sizes[i]->size));
    *components = (inf_components){.has_shape = partial->rank != UNRANKED,
                                   .rank = rank,
                                   .sizes = sizes,
                                   .element = partial->element,
                                   .encoding = partial->base ? partial->base->encoding : NULL,
                                   .dimensions = sizes};
    return sizes;
}

static bool read_results(inf_rule *rule, struct arena *arena, struct inferred *inferred)
{
    const inf_op *op = rule->op;
    inferred->types = ARENA_ARRAY(arena, const inf_type *, op->result_count);
    inferred->components = ARENA_ARRAY(arena, inf_components, op->result_count);
    if (!inferred->types || !inferred->components)
        return false;
    for (uint32_t i = 0; i < op->result_count; i++) {
        struct partial_type *partial = rule_partial(rule, op->operand_count + i);
        const inf_type *found = partial_found_type(rule, partial);
        if (!found || !read_components(rule, arena, partial, &inferred->components[i]))
            return false;
        if (type_is_ranked(found) && found->rank)
            inferred->components[i].dimensions = found->sizes;
        const inf_type *written = partial->written,
                       *meet = type_meet(rule->context, written, found);
        bool is_given = value_type(rule->module, partial->value);
        inferred->types[i] = !written ? found : is_given && meet ? meet : written;
    }
    return true;
}

/* Runs the rule as if the result members in `omitted` had no types. Reports nothing. */
static bool try_rule(inf_module *module, struct arena *arena, const inf_op *op, bool predicts,
                     uint64_t omitted, struct inferred *inferred)
{
    inf_rule rule;
    if (!begin(&rule, module, op))
        return false;
    rule.mode = predicts ? MODE_PREDICT : MODE_VERIFY;
    rule.omitted = omitted;
    bool succeeded = rule_run(&rule) && read_results(&rule, arena, inferred);
    rule_end(&rule);
    return succeeded;
}

static const char *describe_lists(inf_rule *rule, const inf_type *const *inferred)
{
    const inf_op *op = rule->op;
    struct writer text = {.heap = &rule->context->heap};
    for (int is_inferred = 0; is_inferred < 2; is_inferred++) {
        write_string(&text, is_inferred ? "), but infers (" : "is given the result types (");
        for (uint32_t i = 0; i < op->result_count; i++) {
            const inf_type *type =
                is_inferred ? inferred[i] : value_type(rule->module, op->first_result + i);
            write_format(&text, "%s%s", i ? ", " : "", type ? type_text(rule->context, type) : "_");
        }
    }
    write_char(&text, ')');
    return rule_keep_text(rule, &text);
}

/* If the op would do without its given types, it is they that are at fault. */
static bool report_failure(inf_module *module, struct arena *arena, const inf_op *op)
{
    struct inferred alone;
    bool blames_results = try_rule(module, arena, op, true, UINT64_MAX, &alone);
    inf_rule rule;
    if (!begin(&rule, module, op))
        return false;
    rule.mode = MODE_PREDICT;
    if (!rule_run(&rule)) {
        const char *lists = blames_results ? describe_lists(&rule, alone.types) : NULL;
        if (lists && !rule.failure.is_own_message)
            rule.failure.message = lists;
        rule_report_op(&rule);
        if (lists && rule.failure.is_own_message)
            report_note(&rule.context->diagnostics, (struct place){0}, "it %s", lists);
    }
    rule_end(&rule);
    return false;
}

static bool take_components(struct arena *arena, const inf_type *type, inf_components *components)
{
    int64_t *sizes = ARENA_ARRAY(arena, int64_t, type_is_ranked(type) ? (size_t)type->rank : 0);
    const inf_type *element = type_element_or_self(type);
    *components = (inf_components){.has_shape = !type_is_shaped(type) || type_is_ranked(type),
                                   .rank = type_is_ranked(type) ? (size_t)type->rank : 0,
                                   .sizes = sizes,
                                   .element = element->kind == TYPE_UNKNOWN ? NULL : element,
                                   .encoding = type->encoding,
                                   .dimensions = type->sizes ? type->sizes : sizes};
    for (size_t i = 0; sizes && i < components->rank; i++)
        sizes[i] = size_of_integer(type->sizes[i]);
    return sizes;
}

static bool add_passed(inf_module *module, struct arena *arena, const inf_op *op,
                       struct inferred *inferred)
{
    struct passed passed;
    if (!passed_results(module, arena, op, &passed))
        return false;
    for (uint32_t i = 0; i < passed.count && i < op->result_count; i++) {
        const inf_type *type = type_meet(module->context, inferred->types[i], passed.types[i]);
        if (!type || type == inferred->types[i])
            continue;
        inferred->types[i] = type;
        if (!take_components(arena, type, &inferred->components[i]))
            return false;
    }
    return true;
}

/* Gives the op's results the types in the array, and the array those that they had. */
static void swap_types(inf_module *module, const inf_op *op, const inf_type **types)
{
    for (uint32_t i = 0; i < op->result_count; i++) {
        struct value *result = &module->values.items[op->first_result + i];
        const inf_type *had = result->type;
        result->type = types[i];
        types[i] = had;
    }
}

typedef bool op_check(inf_module *module, const inf_op *op);

static bool holds_with(inf_module *module, const inf_op *op, const inf_type **types,
                       op_check *check)
{
    swap_types(module, op, types);
    bool holds = check(module, op);
    swap_types(module, op, types);
    return holds;
}

/* Where types must be identical, what is true at run time may be more than can be written. */
static bool keep_writable(inf_module *module, struct arena *arena, const inf_op *op,
                          struct inferred *inferred)
{
    struct inferred local;
    if (holds_with(module, op, inferred->types, rule_accepts_op))
        return true;
    if (!try_rule(module, arena, op, false, 0, &local))
        return report_failure(module, arena, op);
    for (uint32_t i = 0; i < op->result_count; i++) {
        const inf_type *given = value_type(module, op->first_result + i);
        inferred->types[i] =
            given && !(given->contents & CONTAINS_UNKNOWN) ? given : local.types[i];
    }
    return holds_with(module, op, inferred->types, rule_verify_clauses);
}

/* A given type must fit the edges as it stands, so only the others are taken from them. */
static bool check_edges(inf_module *module, struct arena *arena, const inf_op *op,
                        const struct inferred *inferred)
{
    const inf_type **types = ARENA_ARRAY(arena, const inf_type *, op->result_count);
    for (uint32_t i = 0; types && i < op->result_count; i++) {
        const inf_type *given = value_type(module, op->first_result + i);
        types[i] = given ? given : inferred->types[i];
    }
    return types && holds_with(module, op, types, rule_verify_edges);
}

bool infer_results(inf_module *module, struct arena *arena, const inf_op *op,
                   struct inferred *inferred)
{
    if (!try_rule(module, arena, op, true, 0, inferred))
        return report_failure(module, arena, op);
    return add_passed(module, arena, op, inferred) && keep_writable(module, arena, op, inferred) &&
           check_edges(module, arena, op, inferred);
}

bool adopt_results(inf_module *module, struct arena *arena, const inf_op *op,
                   const inf_type **types, struct inferred *inferred)
{
    for (uint32_t i = 0; i < op->result_count; i++)
        if (types[i] != inferred->types[i] &&
            !take_components(arena, types[i], &inferred->components[i]))
            return false;
    if (holds_with(module, op, types, rule_accepts_op))
        inferred->types = types;
    return true;
}
