/* leftovers.c - saying where a refined program is vaguer than it was expected to be. */
#include "definitions/registry.h"
#include "ir/symbols.h"
#include "refine/refine.h"
#include "refine/refiner.h"
#include "type_syntax/printer.h"
#include "verifier/op_rule.h"

struct leftover_search {
    const inf_module *module;
    const struct constraint *wanted; /* NULL for static sizes */
    const inf_type *passed;          /* the latest type that did */
    inf_value found;
};

static bool has_open_size(const inf_type *type)
{
    if (!(type->contents & CONTAINS_DYNAMIC))
        return false;
    for (uint32_t i = 0; type->kind == TYPE_TUPLE && i < type->count; i++)
        if (has_open_size(type->members[i]))
            return true;
    return type_is_shaped(type) && !type_has_static_shape(type);
}

static bool passes(struct leftover_search *search, inf_value value)
{
    const inf_type *type = value_type(search->module, value);
    if (type == search->passed ||
        (search->wanted ? rule_type_may_meet(search->module->context, type, search->wanted)
                        : !has_open_size(type)))
        return (search->passed = type);
    search->found = value;
    return false;
}

static bool search_op(void *user, inf_op *op)
{
    for (uint32_t i = 0; i < op->result_count; i++)
        if (!passes(user, op->first_result + i))
            return false;
    for (uint32_t i = 0; i < op->region_count; i++)
        FOR_EACH_BLOCK (block, &op_regions(op)[i])
            for (uint32_t j = 0; j < block->argument_count; j++)
                if (!passes(user, block->arguments[j]))
                    return false;
    return true;
}

/* The first value whose type does not meet the constraint, or zero. */
static inf_value first_leftover(const inf_module *module, const struct constraint *wanted)
{
    struct leftover_search search = {module, wanted, NULL, 0};
    op_walk(module->root, search_op, &search);
    return search.found;
}

/* A cast that `refine` has made has no name, and stands where the op that needs it does. */
static struct place describe(const inf_module *module, inf_value value, struct writer *out)
{
    const inf_op *op = value_op(module, value);
    if (op && module->values.items[value].offset == NO_OFFSET && op_has(op, OP_CAST)) {
        write_string(out, "an operand here");
        return op_place(module, op);
    }
    value_write_name(module, value, out);
    return value_place(module, value);
}

void warn_of_open_size(const inf_module *module)
{
    inf_context *ctx = module->context;
    inf_value value = first_leftover(module, NULL);
    if (!value)
        return;
    struct writer name = {.heap = &ctx->heap};
    struct place place = describe(module, value, &name);
    report_warning(&ctx->diagnostics, place, E_UNINFERRED,
                   "%s stays %s, so the refined program is not static", writer_string(&name),
                   type_text(ctx, value_type(module, value)));
    writer_release(&name);
}

struct target_trial {
    const inf_analysis *analysis;
    inf_module *refined; /* a copy, made on first use */
    struct map seen;     /* targets */
};

static bool make_refined(struct target_trial *trial)
{
    const inf_analysis *analysis = trial->analysis;
    struct diagnostics *diagnostics = &analysis->context->diagnostics;
    struct diagnostics_mark mark = diagnostics_mark(diagnostics);
    struct analysis_options options = analysis->options;
    options.entry = analysis->entry ? symbol_name(analysis->entry->op)->text : NULL;
    options.for_refining = true;
    if (!(trial->refined = module_copy(analysis->module)) ||
        !refine_module(trial->refined, &options, (struct refine_options){0}))
        return false;
    diagnostics_rewind(diagnostics, &mark);
    return true;
}

/* The op that defines the value, or the first to use a cast's, if it keeps its types. */
static const inf_op *find_keeper(const inf_module *module, inf_value value)
{
    for (const inf_op *op = value_op(module, value); op; op = op->next) {
        bool has_value = op == value_op(module, value) && !op_has(op, OP_CAST);
        for (uint32_t i = 0; i < op->operand_count; i++)
            has_value |= op->operands[i] == value;
        if (has_value)
            return op_has(op, OP_ALLOWS_REFINEMENT) ? NULL : op;
    }
    return NULL;
}

static void report_leftover(const inf_module *module, inf_value value, const struct target *named)
{
    inf_context *ctx = module->context;
    const inf_op *holder =
        value_op(module, value) ? NULL : value_block(module, value)->parent->parent;
    struct writer name = {.heap = &ctx->heap};
    struct place place = describe(module, value, &name);
    report_error(&ctx->diagnostics, place, E_TARGET,
                 "%s would stay %s in the refined program, which target '%s' does not take",
                 writer_string(&name), type_text(ctx, value_type(module, value)),
                 named->name->text);
    if (holder && op_has(holder, OP_FUNCTION))
        report_note(&ctx->diagnostics, (struct place){0},
                    "an argument keeps its type unless it, or a size, is given");
    const inf_op *keeper = find_keeper(module, value);
    if (keeper)
        report_note(&ctx->diagnostics, (struct place){0},
                    "'%s' keeps its types, since it lacks the trait AllowsTypeRefinement",
                    keeper->kind->name->text);
    writer_release(&name);
}

static bool check_refined(struct target_trial *trial, const struct target *target,
                          const struct target *named)
{
    union map_value *seen = map_entry(trial->analysis->heap, &trial->seen, pointer_key(target));
    if (!seen || seen->number++)
        return seen;
    for (uint32_t i = 0; i < target->include_count; i++)
        if (!check_refined(trial, target->includes[i], named))
            return false;
    if (!target->values || !first_leftover(trial->analysis->module, target->values))
        return true;
    if (!trial->refined && !make_refined(trial))
        return false;
    inf_value value = first_leftover(trial->refined, target->values);
    if (value)
        report_leftover(trial->refined, value, named);
    return !value;
}

/* A bundled target stands for stock tools, which see only written types. A user's may be for a
 * consumer that asks for the inferred ones. */
bool refined_meets_targets(const inf_analysis *analysis, const struct target *const *targets,
                           size_t count)
{
    struct target_trial trial = {.analysis = analysis};
    bool meets = true;
    for (size_t i = 0; meets && i < count; i++)
        meets = !targets[i]->is_bundled || check_refined(&trial, targets[i], targets[i]);
    module_destroy(trial.refined);
    map_release(analysis->heap, &trial.seen);
    return meets;
}
