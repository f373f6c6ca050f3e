/* roots.c - the functions that are solved for no call: the entry with its given arguments, and any
 * other that can be reached from outside, from its own signature. */
#include "infer/arguments.h"
#include "infer/walk.h"

bool says_of_arguments(const struct analysis_options *options)
{
    return options->argument_count || options->named_argument_count || options->size_count ||
           options->assumption_count;
}

static bool choose_entry(inf_analysis *analysis)
{
    const struct analysis_options *options = &analysis->options;
    struct suggestion suggestion = {.word = span_of(options->entry ? options->entry : "main")};
    struct procedure *only_public = NULL;
    uint32_t public_count = 0;
    if (suggestion.word.length && *suggestion.word.start == '@')
        suggestion.word = (struct span){suggestion.word.start + 1, suggestion.word.length - 1};
    for (uint32_t i = 1; i < analysis->procedures.count; i++) {
        struct procedure *procedure = analysis->procedures.items[i];
        bool is_nearer =
            !analysis->entry || (op_parent(procedure->op) == analysis->module->root &&
                                 op_parent(analysis->entry->op) != analysis->module->root);
        if (span_is(suggestion.word, procedure_name(procedure)) && is_nearer)
            analysis->entry = procedure;
        suggestion_consider(&suggestion, span_of(procedure_name(procedure)));
        only_public = procedure->is_public ? procedure : only_public;
        public_count += procedure->is_public;
    }
    if (!analysis->entry && !options->entry && public_count == 1)
        analysis->entry = only_public;
    if (analysis->entry ||
        (!options->entry && !options->all_arguments && !says_of_arguments(options)))
        return true;
    struct diagnostics *diagnostics = &analysis->context->diagnostics;
    struct place place = op_place(analysis->module, analysis->module->root);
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

static bool assume_given(struct naming *naming)
{
    inf_analysis *analysis = naming->analysis;
    inf_context *ctx = analysis->context;
    struct place place = op_place(analysis->module, analysis->entry->op);
    for (uint32_t i = 0; i < analysis->options.assumption_count; i++) {
        inf_size written = analysis->options.assumptions[i];
        inf_size condition = size_is_symbolic(written)
                                 ? size_substitute(ctx, written, to_variable, naming)
                                 : written;
        if (!solver_assume(analysis->solving.solver, condition, 0))
            return report_error(
                &ctx->diagnostics, place, E_ARGUMENT,
                "assumption %u cannot hold, given the arguments and those before it", i + 1);
        solving_changed(&analysis->solving);
    }
    return true;
}

static void add_requirement(void *user, inf_size condition)
{
    struct naming *naming = user;
    (void)VECTOR_PUSH(naming->analysis->heap, &naming->procedure->requirements, condition);
}

/* What a rank or a type that was open has turned out to be counts too. */
static bool record_inputs(struct naming *naming, struct frame *frame)
{
    const struct fact **declared = naming->arguments;
    inf_analysis *analysis = naming->analysis;
    struct procedure *procedure = frame->procedure;
    const inf_block *entry = procedure_entry(procedure);
    const inf_type **inputs =
        ARENA_ARRAY(&analysis->arena, const inf_type *, procedure->signature->input_count);
    for (uint32_t i = 0; inputs && i < procedure->signature->input_count; i++) {
        const struct fact *fact = entry && fact_is_open(declared[i])
                                      ? frame_fact(analysis, frame, entry->arguments[i])
                                      : NULL;
        inputs[i] = in_own_names(naming, (fact ? fact : declared[i])->type);
    }
    return (procedure->inputs = inputs) && !analysis->heap->exhausted;
}

static bool solve_named_root(struct naming *naming, struct frame *frame,
                             const inf_type *const *types)
{
    inf_analysis *analysis = naming->analysis;
    struct procedure *procedure = frame->procedure;
    uint32_t count = procedure->signature->input_count;
    bool is_entry = procedure == analysis->entry;
    declare_size_names(naming, frame, types);
    if ((is_entry && !find_size_labels(&naming->labels)) ||
        !declare_arguments(naming, frame, types) || (is_entry && !assume_given(naming)))
        return false;
    const struct fact **arguments =
        arena_copy(&analysis->arena, naming->arguments, count, sizeof(const struct fact *));
    struct solver_mark mark = solver_mark(analysis->solving.solver);
    if (!arguments || !solve_frame(analysis, frame, arguments) || !settle_scope(analysis))
        return false;
    if (naming->taken.count && !analysis->options.for_refining)
        solver_requirements(analysis->solving.solver, mark, add_requirement, naming);
    check_recorded_results(naming, frame);
    return record_inputs(naming, frame);
}

static bool has_outside_callers(const inf_analysis *analysis, const struct procedure *procedure)
{
    return procedure == analysis->entry || procedure->is_public || procedure->escapes ||
           !procedure->is_called;
}

static void warn_of_budget(inf_analysis *analysis)
{
    struct loss loss = analysis->first_loss;
    if (!loss.op)
        return;
    analysis->warned_of_budget = true;
    report_warning(&analysis->context->diagnostics, op_place(analysis->module, loss.op), E_BUDGET,
                   "%s, so some types are vaguer than they could be", loss.what);
}

/* Its facts stay in the solver, where explanations find their reasons. No two roots share a size.
 */
static bool solve_root(inf_analysis *analysis, struct procedure *procedure)
{
    const inf_type **types = NULL;
    if (procedure == analysis->entry && !resolve_given(analysis, &analysis->arena, &types))
        return false;
    struct naming naming = naming_start(analysis, procedure);
    set_silent(analysis, false);
    analysis->reach = REACH_MAYBE;
    analysis->scopes.count = 0;
    analysis->changes.count = 0;
    table_release(analysis->heap, &analysis->contexts);

    /* A root that only stands for calls that were not followed knows less than each of them. */
    bool is_stand_in = procedure->is_forsaken && !has_outside_callers(analysis, procedure);
    analysis->solving.is_past_budget = is_stand_in;
    analysis->solving.assertions_may_fail = is_stand_in && !procedure->is_certain;
    struct frame *frame = procedure->root = frame_create(analysis, procedure, NULL, false);
    bool solved = frame && open_scope(analysis, false);
    if (solved && procedure->signature) {
        solved = solve_named_root(&naming, frame, types);
    } else if (solved) {
        declare_size_names(&naming, frame, NULL);
        switch_frame(analysis, frame);
        for (uint32_t i = 0; solved && i < procedure->op->region_count; i++)
            solved = walk_free_region(analysis, procedure->op, &op_regions(procedure->op)[i]);
    }
    set_silent(analysis, false);
    if (solver_lacked_variables(analysis->solving.solver))
        spend_budget(analysis, procedure->op, "there are too many open sizes to follow");
    naming_release(&naming);
    return solved && conclude_root(analysis, frame);
}

/* Solving one function may leave its callees to their own signatures, and so on down a chain. */
static bool solve_forsaken(inf_analysis *analysis)
{
    while (analysis->forsaken.count) {
        struct procedure *procedure = analysis->forsaken.items[--analysis->forsaken.count];
        if (!procedure->root && !solve_root(analysis, procedure))
            return false;
    }
    return true;
}

bool entry_runs_otherwise(const inf_analysis *analysis, const struct analysis_options *options)
{
    const struct procedure *entry = analysis->entry;
    return entry && (entry->escapes || entry->is_forsaken) && says_of_arguments(options);
}

bool resolve_options(inf_analysis *analysis, struct arena *arena)
{
    const inf_type **types;
    return choose_entry(analysis) && (!analysis->entry || resolve_given(analysis, arena, &types));
}

bool solve_roots(inf_analysis *analysis)
{
    if (!choose_entry(analysis) || (analysis->entry && !solve_root(analysis, analysis->entry)))
        return false;

    for (uint32_t i = 0; i < analysis->procedures.count; i++) {
        struct procedure *procedure = analysis->procedures.items[i];
        bool is_root = has_outside_callers(analysis, procedure);
        if ((is_root && !procedure->root && !solve_root(analysis, procedure)) ||
            !solve_forsaken(analysis))
            return false;
    }

    /* What is left are cycles that nothing else calls, and their callees. */
    for (uint32_t i = analysis->callees_first.count; i--;) {
        struct procedure *procedure = analysis->callees_first.items[i];
        if (!procedure->frames && (!solve_root(analysis, procedure) || !solve_forsaken(analysis)))
            return false;
    }

    warn_of_budget(analysis);

    /* `refine` cannot leave it at a warning, and solves again without them. */
    if (!analysis->options.for_refining && entry_runs_otherwise(analysis, &analysis->options))
        report_warning(&analysis->context->diagnostics,
                       op_place(analysis->module, analysis->entry->op), E_ARGUMENT,
                       "the answers hold only for calls with the given arguments and assumptions, "
                       "but the program also %s",
                       analysis->entry->escapes ? "uses this function other than by a call"
                                                : "calls this function past the solver's budget");
    return true;
}
