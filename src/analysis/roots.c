/* roots.c - the functions that are solved for no call: the entry with its given arguments, and any
 * other that can be reached from outside, from its own signature. */
#include "analysis/arguments.h"
#include "analysis/walk.h"

bool says_of_arguments(const struct analysis_options *options)
{
    return options->argument_count || options->named_argument_count || options->size_count ||
           options->assumption_count;
}

static bool choose_entry(struct walker *walker)
{
    const struct analysis_options *options = &walker->options;
    struct suggestion suggestion = {.word = span_of(options->entry ? options->entry : "main")};
    struct function *only_public = NULL;
    uint32_t public_count = 0;
    if (suggestion.word.length && *suggestion.word.start == '@')
        suggestion.word = (struct span){suggestion.word.start + 1, suggestion.word.length - 1};
    for (uint32_t i = 1; i < walker->analysis->functions.count; i++) {
        struct function *function = walker->analysis->functions.items[i];
        bool is_nearer = !walker->analysis->entry ||
                         (op_parent(function->op) == walker->module->root &&
                          op_parent(walker->analysis->entry->op) != walker->module->root);
        if (span_is(suggestion.word, function_name(function)) && is_nearer)
            walker->analysis->entry = function;
        suggestion_consider(&suggestion, span_of(function_name(function)));
        only_public = function->is_public ? function : only_public;
        public_count += function->is_public;
    }
    if (!walker->analysis->entry && !options->entry && public_count == 1)
        walker->analysis->entry = only_public;
    if (walker->analysis->entry ||
        (!options->entry && !options->all_arguments && !says_of_arguments(options)))
        return true;
    struct diagnostics *diagnostics = &walker->context->diagnostics;
    struct place place = op_place(walker->module, walker->module->root);
    if (!options->entry)
        return report_error(
            diagnostics, place, E_ARGUMENT,
            "there is no @main and there are %u public functions; name the entry with --entry",
            public_count);
    report_error(diagnostics, place, E_ARGUMENT, "there is no function @%.*s",
                 SPAN_ARGUMENTS(suggestion.word));
    report_suggestion(diagnostics, &suggestion);
    return false;
}

static inf_size to_variable(void *naming, struct size_leaf leaf)
{
    return size_called(naming, leaf.name);
}

static bool assume_given(struct root_naming *naming)
{
    struct walker *walker = naming->walker;
    inf_context *ctx = walker->context;
    struct place place = op_place(walker->module, walker->analysis->entry->op);
    for (uint32_t i = 0; i < walker->options.assumption_count; i++) {
        inf_size written = walker->options.assumptions[i];
        inf_size condition = size_is_symbolic(written)
                                 ? size_substitute(ctx, written, to_variable, naming)
                                 : written;
        if (!solver_assume(walker->dataflow->solver, condition, 0))
            return report_error(
                &ctx->diagnostics, place, E_ARGUMENT,
                "assumption %u cannot hold, given the arguments and those before it", i + 1);
        dataflow_changed(walker->dataflow);
        if (!VECTOR_PUSH(walker->heap, &walker->analysis->entry_assumptions, condition))
            return false;
    }
    return true;
}

static bool keep_entry_sizes(struct root_naming *naming)
{
    inf_analysis *analysis = naming->walker->analysis;
    for (uint32_t i = 0; i < naming->order.count; i++) {
        const struct name *name = naming->order.items[i];
        if (!VECTOR_PUSH(analysis->heap, &analysis->entry_sizes,
                         (struct named_variable){name, size_called(naming, name)}))
            return false;
    }
    return true;
}

struct requirement_list {
    struct heap *heap;
    struct function *function;
    struct map given; /* conditions that only repeat a given size, such as `t == 4` */
};

static void add_requirement(void *user, inf_size condition)
{
    struct requirement_list *list = user;
    if (!size_is_symbolic(condition) || !map_get(&list->given, (uint64_t)condition).number)
        (void)VECTOR_PUSH(list->heap, &list->function->requirements, condition);
}

static void list_requirements(struct walker *walker, struct function *function,
                              struct solver_mark mark)
{
    struct requirement_list list = {walker->heap, function, {0}};
    for (uint32_t i = 0; function->given && i < function->signature->input_count; i++) {
        const inf_type *written = function->signature->members[i], *given = function->given[i];
        bool are_ranked = given && type_is_ranked(given) && type_is_ranked(written);
        for (int32_t d = 0; are_ranked && d < written->rank && d < given->rank; d++) {
            inf_size condition = size_equal(walker->context, written->sizes[d], given->sizes[d]);
            if (size_is_constant(given->sizes[d]) && size_is_symbolic(condition))
                map_put_number(walker->heap, &list.given, (uint64_t)condition, 1);
        }
    }
    solver_requirements(walker->dataflow->solver, mark, add_requirement, &list);
    map_release(walker->heap, &list.given);
}

/* What a rank or a type that was open has turned out to be counts too. */
static bool record_inputs(struct root_naming *naming, struct call_context *call_context)
{
    const struct fact **declared = naming->arguments;
    struct walker *walker = naming->walker;
    struct function *function = call_context->function;
    const inf_block *entry = function_entry(function);
    const inf_type **inputs =
        ARENA_ARRAY(&walker->analysis->arena, const inf_type *, function->signature->input_count);
    for (uint32_t i = 0; inputs && i < function->signature->input_count; i++) {
        const struct fact *fact =
            entry && fact_is_open(declared[i])
                ? settled_fact(walker->analysis, call_context, entry->arguments[i])
                : NULL;
        inputs[i] = in_own_names(naming, (fact ? fact : declared[i])->type);
    }
    return (function->inputs = inputs) && !walker->heap->exhausted;
}

static bool solve_named_root(struct root_naming *naming, struct call_context *call_context,
                             const inf_type *const *types)
{
    struct walker *walker = naming->walker;
    struct function *function = call_context->function;
    uint32_t count = function->signature->input_count;
    bool is_entry = function == walker->analysis->entry;
    declare_size_names(naming, call_context, types);
    if ((is_entry && !find_size_labels(&naming->labels)) ||
        !declare_arguments(naming, call_context, types) ||
        (is_entry && !(keep_entry_sizes(naming) && assume_given(naming))))
        return false;
    const struct fact **arguments =
        arena_copy(&walker->analysis->arena, naming->arguments, count, sizeof(const struct fact *));
    struct solver_mark mark = solver_mark(walker->dataflow->solver);
    if (!arguments || !solve_call_context(walker, call_context, arguments) || !settle_scope(walker))
        return false;
    if (naming->taken.count && !walker->options.for_refining)
        list_requirements(walker, function, mark);
    check_recorded_results(naming, call_context);
    check_generality(naming, call_context);
    return record_inputs(naming, call_context);
}

static bool has_outside_callers(const struct walker *walker, const struct function *function)
{
    return function == walker->analysis->entry || function->is_public || function->escapes ||
           !function->is_called;
}

static void warn_of_budget(struct walker *walker)
{
    struct loss loss = walker->first_loss;
    if (!loss.op)
        return;
    walker->analysis->warned_of_budget = true;
    report_warning(&walker->context->diagnostics, op_place(walker->module, loss.op), E_BUDGET,
                   "%s, so some types are vaguer than they could be", loss.what);
}

/* Nothing is explained after `refine` has solved a root, so the next can have the same variables,
 * and with them the same facts. */
static void forget_root(struct walker *walker, struct solver_mark start)
{
    solver_rewind(walker->dataflow->solver, start);
    dataflow_changed(walker->dataflow);
    walker->closed.count = 0;
    walker->runs.count = walker->waiting.count = 0;
}

/* But for `refine`, its facts stay in the solver, where explanations find their reasons. */
static bool solve_root(struct walker *walker, struct function *function)
{
    const inf_type **types = NULL;
    if (function == walker->analysis->entry &&
        !resolve_given(walker, &walker->analysis->arena, &types))
        return false;
    struct root_naming naming = naming_start(walker, function);
    struct solver_mark start = solver_mark(walker->dataflow->solver);
    set_unreachable(walker, false);
    walker->reach = REACH_MAYBE;
    walker->scopes.count = 0;
    walker->changes.count = 0;
    table_release(walker->heap, &walker->contexts);

    /* A root that only stands for calls that were not followed knows less than each of them. */
    bool is_stand_in = function->has_unfollowed_call && !has_outside_callers(walker, function);
    walker->dataflow->is_past_budget = is_stand_in;
    walker->dataflow->assertions_may_fail = is_stand_in && !function->always_has_unfollowed_call;
    struct call_context *call_context = function->root =
        call_context_create(walker, function, NULL, false);
    bool solved = call_context && open_scope(walker, false);
    if (solved && function->signature) {
        solved = solve_named_root(&naming, call_context, types);
    } else if (solved) {
        declare_size_names(&naming, call_context, NULL);
        switch_call_context(walker, call_context);
        for (uint32_t i = 0; solved && i < function->op->region_count; i++)
            solved = walk_free_region(walker, function->op, &op_regions(function->op)[i]);
    }
    set_unreachable(walker, false);
    if (solver_lacked_variables(walker->dataflow->solver))
        spend_budget(walker, function->op, "there are too many open sizes to follow");
    naming_release(&naming);
    solved = solved && conclude_root(walker->analysis, call_context);
    if (walker->options.for_refining)
        forget_root(walker, start);
    return solved;
}

/* Solving one function may leave its callees to their own signatures, and so on down a chain. */
static bool solve_unfollowed(struct walker *walker)
{
    while (walker->unfollowed.count) {
        struct function *function = walker->unfollowed.items[--walker->unfollowed.count];
        if (!function->root && !solve_root(walker, function))
            return false;
    }
    return true;
}

bool entry_runs_otherwise(const inf_analysis *analysis, const struct analysis_options *options)
{
    const struct function *entry = analysis->entry;
    return entry && (entry->escapes || entry->has_unfollowed_call) && says_of_arguments(options);
}

bool resolve_options(struct walker *walker, struct arena *arena)
{
    const inf_type **types;
    return choose_entry(walker) &&
           (!walker->analysis->entry || resolve_given(walker, arena, &types));
}

bool solve_roots(struct walker *walker)
{
    if (!choose_entry(walker) ||
        (walker->analysis->entry && !solve_root(walker, walker->analysis->entry)))
        return false;

    for (uint32_t i = 0; i < walker->analysis->functions.count; i++) {
        struct function *function = walker->analysis->functions.items[i];
        bool is_root = has_outside_callers(walker, function);
        if ((is_root && !function->root && !solve_root(walker, function)) ||
            !solve_unfollowed(walker))
            return false;
    }

    /* What is left are cycles that nothing else calls, and their callees. */
    for (uint32_t i = walker->analysis->callees_first.count; i--;) {
        struct function *function = walker->analysis->callees_first.items[i];
        if (!function->call_contexts &&
            (!solve_root(walker, function) || !solve_unfollowed(walker)))
            return false;
    }

    warn_of_budget(walker);

    /* `refine` cannot leave it at a warning, and solves again without them. */
    if (!walker->options.for_refining && entry_runs_otherwise(walker->analysis, &walker->options))
        report_warning(&walker->context->diagnostics,
                       op_place(walker->module, walker->analysis->entry->op), E_ARGUMENT,
                       "the answers hold only for calls with the given arguments and assumptions, "
                       "but the program also %s",
                       walker->analysis->entry->escapes
                           ? "uses this function other than by a call"
                           : "calls this function past the solver's budget");
    return true;
}
