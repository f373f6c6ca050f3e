/* roots.c - the functions that are solved for no call: the entry with its given arguments, and any
 * other that can be reached from outside, from its own signature. */
#include "infer/walk.h"
#include "ir/symbols.h"
#include "text/printer.h"
#include "types/lattice.h"

/* One root, while its sizes are given their names. */
struct naming {
    inf_analysis *analysis;
    struct procedure *procedure;
    struct map *variables; /* where the variables of names are being kept */
    struct map taken;      /* the variable that answers mean by each name */
    struct map names;      /* the name of each variable, by its size */
    const struct name *missing;
};

static const char *function_name(const struct procedure *procedure)
{
    const struct name *name = symbol_name(procedure->op);
    return name ? name->text : "";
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
        if (span_is(suggestion.word, function_name(procedure)) && is_nearer)
            analysis->entry = procedure;
        suggestion_consider(&suggestion, span_of(function_name(procedure)));
        only_public = procedure->is_public ? procedure : only_public;
        public_count += procedure->is_public;
    }
    if (!analysis->entry && !options->entry && public_count == 1)
        analysis->entry = only_public;
    if (analysis->entry || (!options->entry && !options->argument_count &&
                            !options->all_arguments && !options->assumption_count))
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

/* A given type need not repeat the encoding, nor the sizes that are written. NULL if it conflicts.
 */
static const inf_type *given_in_place_of(inf_context *ctx, const inf_type *given,
                                         const inf_type *written)
{
    if (type_is_ranked(given) && !given->encoding && given->kind == TYPE_TENSOR &&
        written->kind == TYPE_TENSOR)
        given = type_with_encoding(ctx, given, written->encoding);
    const inf_type *meet = given ? type_meet(ctx, given, written) : NULL;
    return meet && given->contents & CONTAINS_SYMBOLIC     ? given
           : meet && written->contents & CONTAINS_SYMBOLIC ? type_erase_symbols(ctx, meet)
                                                           : meet;
}

/* The types given for the entry's arguments, with NULL for the others. */
static const inf_type **given_types(inf_analysis *analysis)
{
    const struct analysis_options *options = &analysis->options;
    const struct procedure *entry = analysis->entry;
    inf_context *ctx = analysis->context;
    struct place place = op_place(analysis->module, entry->op);
    uint32_t count = entry->signature->input_count;
    if (options->all_arguments && options->argument_count != count) {
        report_error(&ctx->diagnostics, place, E_ARGUMENT,
                     "@%s takes %u argument%s, but %u %s given", function_name(entry), count,
                     count == 1 ? "" : "s", options->argument_count,
                     options->argument_count == 1 ? "is" : "are");
        return NULL;
    }
    const inf_type **types = ARENA_ARRAY(&analysis->arena, const inf_type *, count);
    for (uint32_t i = 0; types && i < options->argument_count; i++) {
        struct given_argument given = options->arguments[i];
        if (given.position >= count) {
            report_error(&ctx->diagnostics, place, E_ARGUMENT,
                         "@%s has no argument %u; it takes %u", function_name(entry),
                         given.position, count);
            return NULL;
        }
        const inf_type *written = entry->signature->members[given.position];
        if (!(types[given.position] = given_in_place_of(ctx, given.type, written))) {
            report_error(&ctx->diagnostics, place, E_ARGUMENT,
                         "argument %u of @%s is %s, which the given %s does not fit",
                         given.position, function_name(entry), type_text(ctx, written),
                         type_text(ctx, given.type));
            return NULL;
        }
    }
    return types;
}

static bool give_name(struct naming *naming, inf_size variable, const struct name *name)
{
    inf_analysis *analysis = naming->analysis;
    return map_put_number(analysis->heap, &naming->taken, pointer_key(name), (uint64_t)variable) &&
           map_put(analysis->heap, &naming->names, (uint64_t)variable, name) &&
           solver_name(analysis->solving.solver, variable, name);
}

static bool is_taken(const struct naming *naming, const struct name *name)
{
    return map_get(&naming->taken, pointer_key(name)).number;
}

static void declare_name(void *user, const struct name *name)
{
    struct naming *naming = user;
    union map_value *entry =
        map_entry(naming->analysis->heap, naming->variables, pointer_key(name));
    if (!entry || entry->number)
        return;
    inf_size variable = solver_variable(naming->analysis->solving.solver, ANY_SIZE);
    entry->number = (uint64_t)variable;
    if (!is_taken(naming, name) && variable != INF_DYNAMIC)
        give_name(naming, variable, name);
}

static void declare_own_names(struct naming *naming, struct frame *frame)
{
    naming->variables = &frame->scene.names;
    for (uint32_t i = 0; i < frame->procedure->names.count; i++)
        declare_name(naming, frame->procedure->names.items[i]);
}

static bool is_word(const char *text)
{
    size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789");
    return length && !text[length] && !strchr("_0123456789", *text);
}

/* Dimension 1 of `%x` is `x_dim1`. An argument with a long or odd name goes by its position. */
static const struct name *invent_name(struct naming *naming, const inf_block *entry,
                                      uint32_t argument, int32_t dimension)
{
    enum { LONGEST_STEM = 64 };
    inf_analysis *analysis = naming->analysis;
    struct writer value = {.heap = analysis->heap}, text = {.heap = analysis->heap};
    if (entry)
        value_write_name(analysis->module, entry->arguments[argument], &value);
    if (value.length && value.length <= LONGEST_STEM && is_word(writer_string(&value) + 1))
        write_format(&text, "%s_dim%d", writer_string(&value) + 1, dimension);
    else
        write_format(&text, "arg%u_dim%d", argument, dimension);
    const struct name *name;
    while ((name = name_get(analysis->context, span_of(writer_string(&text)))) &&
           is_taken(naming, name) && !text.failed)
        write_char(&text, '_');
    writer_release(&value);
    writer_release(&text);
    return name;
}

static bool name_open_sizes(struct naming *naming, const struct procedure *procedure,
                            uint32_t argument, const inf_type *written, const struct fact *fact)
{
    for (int32_t i = 0; type_is_ranked(written) && i < written->rank; i++) {
        if (written->sizes[i] != INF_DYNAMIC || !size_is_symbolic(fact->type->sizes[i]))
            continue;
        const struct name *name = invent_name(naming, procedure_entry(procedure), argument, i);
        if (!name || !give_name(naming, fact->type->sizes[i], name))
            return false;
    }
    return true;
}

static inf_size to_name(void *user, struct size_leaf leaf)
{
    struct naming *naming = user;
    const struct name *name = map_get(&naming->names, (uint64_t)leaf.size).constant;
    return name ? size_named(naming->analysis->context, name) : INF_DYNAMIC;
}

/* An argument keeps its own names, unless a size has turned out to be a constant. */
static inf_size in_own_names(void *user, inf_size size)
{
    struct naming *naming = user;
    inf_size resolved = solver_resolve(naming->analysis->solving.solver, size);
    if (size_is_constant(resolved) || size == INF_DYNAMIC)
        return resolved;
    inf_size own = size_substitute(naming->analysis->context, size, to_name, naming);
    return own != INF_DYNAMIC ? own : solver_present(naming->analysis->solving.solver, size);
}

static inf_size to_variable(void *user, struct size_leaf leaf)
{
    struct naming *naming = user;
    if (is_taken(naming, leaf.name))
        return (inf_size)map_get(&naming->taken, pointer_key(leaf.name)).number;
    naming->missing = leaf.name;
    return INF_DYNAMIC;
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
        if (naming->missing)
            return report_error(&ctx->diagnostics, place, E_ARGUMENT,
                                "an assumption names the size '%s', which no argument of @%s has",
                                naming->missing->text, function_name(analysis->entry));
        if (!solver_assume(analysis->solving.solver, condition, 0))
            return report_error(
                &ctx->diagnostics, place, E_ARGUMENT,
                "assumption %u cannot hold, given the arguments and those before it", i + 1);
        solving_changed(&analysis->solving);
    }
    return true;
}

/* The given types have names of their own, which come before the function's. */
static bool declare_arguments(struct naming *naming, struct frame *frame, const inf_type **given,
                              const struct fact **facts)
{
    inf_analysis *analysis = naming->analysis;
    const struct procedure *procedure = frame->procedure;
    const inf_type *signature = procedure->signature;
    struct scene outside = {0};
    naming->variables = &outside.names;
    for (uint32_t i = 0; given && i < signature->input_count; i++)
        if (given[i])
            type_each_name(analysis->context, given[i], declare_name, naming);
    declare_own_names(naming, frame);

    bool declared = true;
    for (uint32_t i = 0; declared && i < signature->input_count; i++) {
        bool is_given = given && given[i];
        const inf_type *written = is_given ? given[i] : signature->members[i];
        analysis->solving.scene = is_given ? &outside : &frame->scene;
        declared = (facts[i] = solving_declare(&analysis->solving, written)) &&
                   (!(procedure->is_public || is_given) ||
                    name_open_sizes(naming, procedure, i, written, facts[i]));
    }
    analysis->solving.scene = NULL;
    map_release(analysis->heap, &outside.names);
    return declared && !analysis->heap->exhausted;
}

static void add_requirement(void *user, inf_size condition)
{
    struct naming *naming = user;
    (void)VECTOR_PUSH(naming->analysis->heap, &naming->procedure->requirements, condition);
}

/* What a rank or a type that was open has turned out to be counts too. */
static bool record_inputs(struct naming *naming, struct frame *frame, const struct fact **declared)
{
    inf_analysis *analysis = naming->analysis;
    struct procedure *procedure = frame->procedure;
    const inf_block *entry = procedure_entry(procedure);
    const inf_type **inputs =
        ARENA_ARRAY(&analysis->arena, const inf_type *, procedure->signature->input_count);
    for (uint32_t i = 0; inputs && i < procedure->signature->input_count; i++) {
        const struct fact *fact = entry && fact_is_open(declared[i])
                                      ? frame_fact(analysis, frame, entry->arguments[i])
                                      : NULL;
        inputs[i] = type_map_sizes(analysis->context, (fact ? fact : declared[i])->type,
                                   in_own_names, naming);
    }
    return (procedure->inputs = inputs) && !analysis->heap->exhausted;
}

static bool solve_named_root(struct naming *naming, struct frame *frame)
{
    inf_analysis *analysis = naming->analysis;
    struct procedure *procedure = frame->procedure;
    uint32_t count = procedure->signature->input_count;
    bool is_entry = procedure == analysis->entry;
    if (is_entry && !(procedure->given = given_types(analysis)))
        return false;
    const struct fact **declared = ARENA_ARRAY(&analysis->arena, const struct fact *, count);
    if (!declared || !declare_arguments(naming, frame, procedure->given, declared) ||
        (is_entry && !assume_given(naming)))
        return false;
    const struct fact **arguments =
        arena_copy(&analysis->arena, declared, count, sizeof(const struct fact *));
    struct solver_mark mark = solver_mark(analysis->solving.solver);
    if (!arguments || !solve_frame(analysis, frame, arguments) || !settle_scope(analysis))
        return false;
    if (naming->taken.count && !analysis->options.for_refining)
        solver_requirements(analysis->solving.solver, mark, add_requirement, naming);
    return record_inputs(naming, frame, declared);
}

/* Its facts stay in the solver, where explanations find their reasons. No two roots share a size.
 */
static bool solve_root(inf_analysis *analysis, struct procedure *procedure)
{
    struct naming naming = {.analysis = analysis, .procedure = procedure};
    set_silent(analysis, false);
    analysis->reach = REACH_MAYBE;
    analysis->scopes.count = 0;
    analysis->changes.count = 0;
    table_release(analysis->heap, &analysis->contexts);
    struct frame *frame = procedure->root = frame_create(analysis, procedure, NULL, false);
    bool solved = frame && open_scope(analysis, false);
    if (solved && procedure->signature) {
        solved = solve_named_root(&naming, frame);
    } else if (solved) {
        declare_own_names(&naming, frame);
        switch_frame(analysis, frame);
        for (uint32_t i = 0; solved && i < procedure->op->region_count; i++)
            solved = walk_free_region(analysis, procedure->op, &op_regions(procedure->op)[i]);
    }
    set_silent(analysis, false);
    if (solver_lacked_variables(analysis->solving.solver))
        warn_of_budget(analysis, procedure->op, "there are too many open sizes to follow");
    map_release(analysis->heap, &naming.taken);
    map_release(analysis->heap, &naming.names);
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
    return entry && (entry->escapes || entry->is_forsaken) &&
           (options->argument_count || options->assumption_count);
}

bool solve_roots(inf_analysis *analysis)
{
    if (!choose_entry(analysis) || (analysis->entry && !solve_root(analysis, analysis->entry)))
        return false;

    for (uint32_t i = 0; i < analysis->procedures.count; i++) {
        struct procedure *procedure = analysis->procedures.items[i];
        bool is_root = procedure->is_public || procedure->escapes || !procedure->is_called;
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
