/* generality.c - checking a function's body against the names in its own signature.
 *
 * Callers take a signature at its word: `MxN -> MxN` for every M and N. A body that needs M == N is
 * no error, since it runs where they agree, but its author most likely meant something else. So it
 * is with one that needs M == 2, as after an exporter has traced a size as a constant.
 */
#include "analysis/arguments.h"

#include "definitions/registry.h"
#include "type_syntax/printer.h"

struct ground {
    const struct dataflow_state *dataflow;
    const inf_op *op;
};

static void take_first_ground(void *user, reason_id id)
{
    struct ground *ground = user;
    ground->op = ground->op ? ground->op : ground->dataflow->reasons.items[id].op;
}

/* The op that has bound the variable, or else one that has bounded it; or NULL. */
static const inf_op *binder_of(const struct walker *walker, inf_size variable)
{
    struct ground ground = {walker->dataflow, NULL};
    solver_explain(walker->dataflow->solver, variable, false, take_first_ground, &ground);
    if (!ground.op)
        solver_explain(walker->dataflow->solver, variable, true, take_first_ground, &ground);
    return ground.op;
}

struct comparison_of_names {
    struct root_naming *naming;
    const struct map *variables;
    struct map first_names; /* by what their variables resolve to */
};

static void compare_name(void *user, const struct name *name)
{
    struct comparison_of_names *comparison = user;
    struct walker *walker = comparison->naming->walker;
    const struct function *function = comparison->naming->function;
    inf_size variable = (inf_size)map_get(comparison->variables, pointer_key(name)).number;
    inf_size size = variable ? solver_resolve(walker->dataflow->solver, variable) : INF_DYNAMIC;
    union map_value *first = size_is_symbolic(size)
                                 ? map_entry(walker->heap, &comparison->first_names, (uint64_t)size)
                                 : NULL;
    if (!first || first->constant == name || first->constant == function)
        return;
    const struct name *other = first->constant;
    first->constant = other ? (const void *)function : name; /* one warning for each class */
    if (!other)
        return;
    struct diagnostics *diagnostics = &walker->context->diagnostics;
    report_warning(diagnostics, op_place(walker->module, function->op), E_DIM_CONFLICT,
                   "@%s keeps to its signature only where %s == %s", function_name(function),
                   other->text, name->text);
    const inf_op *binder = binder_of(walker, variable);
    if (!binder)
        binder =
            binder_of(walker, (inf_size)map_get(comparison->variables, pointer_key(other)).number);
    if (binder)
        report_note(diagnostics, op_place(walker->module, binder), "this '%s' makes them equal",
                    op_title(binder));
}

struct search_for_pins {
    struct root_naming *naming;
    struct map seen;
};

static void check_if_pinned(void *user, const struct name *name)
{
    struct search_for_pins *search = user;
    struct walker *walker = search->naming->walker;
    union map_value *seen = map_entry(walker->heap, &search->seen, pointer_key(name));
    if (!seen || seen->number++ || !is_taken(search->naming, name))
        return;
    inf_size variable = size_called(search->naming, name);
    inf_size size = solver_resolve(walker->dataflow->solver, variable);
    const inf_op *binder = size_is_constant(size) ? binder_of(walker, variable) : NULL;
    if (!binder)
        return;
    report_warning(&walker->context->diagnostics, op_place(walker->module, binder), E_DIM_CONFLICT,
                   "the size '%s' is declared dynamic, but this '%s' lets it be only %lld",
                   name->text, op_title(binder), (long long)size);
}

/* A `?` promises no generality, but an op that runs only where there is nothing to compute is
 * hardly what was meant. */
static void check_if_empty(struct search_for_pins *search, const struct name *name)
{
    struct solver *solver = search->naming->walker->dataflow->solver;
    if (solver_resolve(solver, size_called(search->naming, name)) == 0)
        check_if_pinned(search, name);
}

static void check_pinned_names(struct root_naming *naming)
{
    const struct function *function = naming->function;
    inf_context *ctx = naming->walker->context;
    struct search_for_pins search = {naming, {0}};
    for (uint32_t i = 0; i < function->signature->input_count; i++) {
        type_each_name(ctx, function->signature->members[i], check_if_pinned, &search);
        if (function->recorded)
            type_each_name(ctx, function->recorded->members[i], check_if_pinned, &search);
    }
    for (uint32_t i = 0; i < naming->labels.sizes.count; i++)
        check_if_pinned(&search, naming->labels.sizes.items[i].name);
    for (uint32_t i = 0; i < naming->order.count; i++)
        check_if_empty(&search, naming->order.items[i]);
    map_release(&ctx->heap, &search.seen);
}

void check_generality(struct root_naming *naming, const struct call_context *call_context)
{
    struct walker *walker = naming->walker;
    const struct function *function = naming->function;
    bool is_given = function == walker->analysis->entry && says_of_arguments(&walker->options);
    if (is_given || !function_entry(function))
        return;
    if (walker->context->diagnostics.error_count == walker->first_error)
        check_pinned_names(naming);
    struct comparison_of_names comparison = {naming, &call_context->environment.names, {0}};
    type_each_name(walker->context, function->signature, compare_name, &comparison);
    map_release(walker->heap, &comparison.first_names);
}
