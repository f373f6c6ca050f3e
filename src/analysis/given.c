/* given.c - from the options as the user has spelt them to the types of the entry's arguments.
 *
 * A labelled size is a value that the program computes from its arguments' sizes, as `b` from a
 * dimension of `2*b + 1`. So a probe walks the entry as far as the last label, and then solves the
 * other way, for each dimension in terms of the labels. Given sizes are put into those terms, and
 * the probe is forgotten. The real walk starts from static types, and it is the program's own
 * assertions that judge them.
 */
#include "analysis/arguments.h"
#include "analysis/walk.h"
#include "base/limits.h"
#include "type_syntax/printer.h"
#include "types/lattice.h"

struct probe {
    struct walker *walker;
    struct arena *arena;
    struct root_naming naming;
    struct call_context *call_context;
    uint32_t chosen_count; /* of the first names that are taken: the rest are made up */
    struct map labelled;   /* by name: the labels that are computed, as struct computed_label */

    /* The given sizes have a solver of their own, which knows nothing that the program asserts. */
    struct solver *fixing;
    struct map stand_ins; /* its variables, by name */

    struct map applied; /* the names whose given values the arguments' types have taken in */
    bool has_given_names, has_foreign_name;
    const struct name *missing;
};

struct computed_label {
    inf_size variable;
    inf_size definition; /* in the arguments' names, or INF_DYNAMIC if they do not determine it */
};

static struct place entry_place(const struct walker *walker)
{
    return op_place(walker->module, walker->analysis->entry->op);
}

static bool has_open_sizes(const inf_type *type)
{
    return type->contents & (CONTAINS_DYNAMIC | CONTAINS_SYMBOLIC);
}

/* ---- Types that are given as such */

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

static bool is_element_for(const inf_type *given, const inf_type *written)
{
    bool are_integers = given->kind == TYPE_INTEGER && written->interfaces & TYPE_INTEGER_LIKE;
    return given == written || (are_integers && given->signedness == SIGNLESS &&
                                written->signedness != UNSIGNED && given->width == written->width);
}

/* The given tensor as a type of the written one's kind, if it could be one. */
static const inf_type *adapted(inf_context *ctx, const inf_type *given, const inf_type *written)
{
    if (given->kind != TYPE_TENSOR || !type_is_ranked(given) || given->encoding)
        return given;
    const inf_type *element = type_element_or_self(written);
    bool fits = is_element_for(given->element, element);
    if (!type_is_shaped(written))
        return fits && !given->rank ? written : given;
    if ((type_is_ranked(written) && written->rank != given->rank) ||
        (written->kind == TYPE_TENSOR && given->element == element))
        return given;
    const inf_type *shaped = type_with_shape(ctx, written, given->rank, given->sizes);
    return fits || !shaped ? shaped : type_with_element(ctx, shaped, given->element);
}

static bool give_type(struct walker *walker, uint32_t position, const inf_type *type)
{
    inf_context *ctx = walker->context;
    struct function *entry = walker->analysis->entry;
    const inf_type *written = entry->signature->members[position];
    if (walker->options.adapts_arguments && !(type = adapted(ctx, type, written)))
        return false;
    return (entry->given[position] = given_in_place_of(ctx, type, written)) ||
           report_error(&ctx->diagnostics, entry_place(walker), E_ARGUMENT,
                        "argument %u of @%s is %s, which the given %s does not fit", position,
                        function_name(entry), type_text(ctx, written), type_text(ctx, type));
}

static bool report_unknown_argument(struct labels *labels, const struct name *name)
{
    struct known_names known = {.text.heap = labels->analysis->heap,
                                .suggestion.word = name_span(name)};
    const inf_type *signature = labels->function->signature;

    /* Those that are open come first, as a model's weights may be more than are listed. */
    for (int wants_open = 1; wants_open >= 0; wants_open--)
        for (uint32_t i = 0; i < signature->input_count; i++)
            if (has_open_sizes(signature->members[i]) == wants_open)
                known_names_add(&known, argument_label(labels, i));
    return report_unknown_name(labels, "argument", &known);
}

static bool give_types(struct walker *walker, struct labels *labels)
{
    const struct analysis_options *options = &walker->options;
    struct function *entry = walker->analysis->entry;
    struct diagnostics *diagnostics = &walker->context->diagnostics;
    uint32_t count = entry->signature->input_count;
    if (options->all_arguments && options->argument_count != count)
        return report_error(diagnostics, entry_place(walker), E_ARGUMENT,
                            "@%s takes %u argument%s, but %u %s given", function_name(entry), count,
                            count == 1 ? "" : "s", options->argument_count,
                            options->argument_count == 1 ? "is" : "are");
    if (!(entry->given = ARENA_ARRAY(&walker->analysis->arena, const inf_type *, count)))
        return false;
    for (uint32_t i = 0; i < options->argument_count; i++) {
        struct given_argument given = options->arguments[i];
        if (given.position >= count)
            return report_error(diagnostics, entry_place(walker), E_ARGUMENT,
                                "@%s has no argument %u; it takes %u", function_name(entry),
                                given.position, count);
        if (!give_type(walker, given.position, given.type))
            return false;
    }
    for (uint32_t i = 0; i < options->named_argument_count; i++) {
        struct named_argument given = options->named_arguments[i];
        uint32_t position;
        if (!find_argument(labels, name_span(given.name), &position))
            return report_unknown_argument(labels, given.name);
        if (!give_type(walker, position, given.type))
            return false;
    }
    return true;
}

/* ---- The probe */

static struct computed_label *computed_label(const struct probe *probe, const struct name *name)
{
    return map_get(&probe->labelled, pointer_key(name)).pointer;
}

/* An equation binds its newest variable. So these come after the names that the user has chosen,
 * which take a label's place, and before the arguments' open sizes. */
static bool declare_labels(struct probe *probe)
{
    struct walker *walker = probe->walker;
    for (uint32_t i = 0; i < probe->naming.labels.sizes.count; i++) {
        const struct size_label *label = &probe->naming.labels.sizes.items[i];
        if (!label->site || is_taken(&probe->naming, label->name))
            continue;
        struct computed_label *computed =
            ARENA_NEW(&walker->analysis->arena, struct computed_label);
        if (!computed ||
            !map_put(walker->heap, &probe->labelled, pointer_key(label->name), computed))
            return false;
        *computed = (struct computed_label){solver_variable(walker->dataflow->solver, ANY_INTEGER),
                                            INF_DYNAMIC};
    }
    return true;
}

static bool walk_to_labels(struct probe *probe)
{
    struct walker *walker = probe->walker;
    const struct function *function = walker->analysis->entry;
    const inf_block *entry = function_entry(function);
    const struct labels *labels = &probe->naming.labels;
    switch_call_context(walker, probe->call_context);
    for (uint32_t i = 0; i < function->signature->input_count; i++) {
        const struct fact *fact =
            fit_written(walker, function->op, NO_CELL, probe->naming.arguments[i],
                        function->signature->members[i]);
        if (!fact || (entry && !define_value(walker, entry->arguments[i], fact, 0)))
            return false;
    }
    return !probe->labelled.count ||
           walk_ops(walker, entry->first, labels->sizes.items[labels->sizes.count - 1].site);
}

static inf_size held_size(struct walker *walker, inf_value value)
{
    const struct fact *fact = current_fact(walker, value);
    return fact && fact->contents && fact->count == 1 && !fact->may_wrap ? fact->contents[0]
                                                                         : INF_DYNAMIC;
}

/* The names that were made up for open sizes are for the definitions, and after that only for what
 * the labels leave open. */
static bool solve_for_labels(struct probe *probe)
{
    struct walker *walker = probe->walker;
    struct solver *solver = walker->dataflow->solver;
    const struct labels *labels = &probe->naming.labels;
    for (uint32_t i = 0; i < labels->sizes.count; i++) {
        struct computed_label *computed = computed_label(probe, labels->sizes.items[i].name);
        if (computed)
            computed->definition =
                solver_present(solver, held_size(walker, labels->sizes.items[i].value));
    }
    const struct root_naming *naming = &probe->naming;
    uint32_t name_count = naming->order.count;
    for (uint32_t i = probe->chosen_count; i < name_count; i++)
        solver_name(solver, size_called(&probe->naming, naming->order.items[i]), NULL);
    for (uint32_t i = 0; i < labels->sizes.count; i++) {
        const struct size_label *label = &labels->sizes.items[i];
        struct computed_label *computed = computed_label(probe, label->name);
        if (!computed || computed->definition == INF_DYNAMIC || computed->variable == INF_DYNAMIC)
            continue;
        if (!give_name(&probe->naming, computed->variable, label->name))
            return false;
        solver_equate(solver, computed->variable, held_size(walker, label->value), 0);
    }
    for (uint32_t i = probe->chosen_count; i < name_count; i++) {
        inf_size variable = size_called(&probe->naming, naming->order.items[i]);
        if (solver_present(solver, variable) == INF_DYNAMIC)
            solver_name(solver, variable, naming->order.items[i]);
    }
    dataflow_changed(walker->dataflow);
    return !walker->heap->exhausted;
}

/* ---- Given sizes */

static inf_size stand_in(void *user, struct size_leaf leaf)
{
    struct probe *probe = user;
    union map_value *entry =
        map_entry(probe->walker->heap, &probe->stand_ins, pointer_key(leaf.name));
    if (entry && !entry->number) {
        entry->number = (uint64_t)solver_variable(probe->fixing, ANY_INTEGER);
        solver_name(probe->fixing, (inf_size)entry->number, leaf.name);
    }
    return entry ? (inf_size)entry->number : INF_DYNAMIC;
}

static inf_size for_fixing(struct probe *probe, inf_size size)
{
    size = solver_present(probe->walker->dataflow->solver, size);
    return size_is_symbolic(size) ? size_substitute(probe->walker->context, size, stand_in, probe)
                                  : size;
}

/* One of the probe's sizes in terms of names, once the given sizes have been put in. */
static inf_size fixed(struct probe *probe, inf_size size)
{
    return solver_present(probe->fixing, for_fixing(probe, size));
}

static bool refuse_name(struct probe *probe, const struct name *name)
{
    struct walker *walker = probe->walker;
    if (!computed_label(probe, name))
        return report_unknown_size(&probe->naming, name);
    return report_error(&walker->context->diagnostics, entry_place(walker), E_ARGUMENT,
                        "the size '%s' does not follow from the sizes of the arguments of @%s, so "
                        "nothing can be given for it",
                        name->text, function_name(walker->analysis->entry));
}

static bool fix_size(struct probe *probe, struct given_size given)
{
    struct walker *walker = probe->walker;
    inf_size size = size_called(&probe->naming, given.name);
    if (size == INF_DYNAMIC)
        return refuse_name(probe, given.name);
    if (solver_equate(probe->fixing, for_fixing(probe, size), given.value, 0))
        return true;
    struct writer text = {.heap = walker->heap};
    print_size(walker->context, &text, fixed(probe, size));
    report_error(&walker->context->diagnostics, entry_place(walker), E_ARGUMENT,
                 "the size '%s' cannot be %lld, as the arguments and the other sizes make it %s",
                 given.name->text, (long long)given.value, writer_string(&text));
    writer_release(&text);
    return false;
}

/* The name's value, if it has one by now. */
static inf_size to_fixed(void *user, struct size_leaf leaf)
{
    struct probe *probe = user;
    inf_size size = size_called(&probe->naming, leaf.name);
    if (size == INF_DYNAMIC)
        probe->missing = leaf.name;
    size = probe->walker->options.size_count ? fixed(probe, size) : INF_DYNAMIC;
    return size_is_constant(size) ? size : leaf.size;
}

static inf_size with_fixed_names(void *user, inf_size size)
{
    struct probe *probe = user;
    return size_is_symbolic(size) ? size_substitute(probe->walker->context, size, to_fixed, probe)
                                  : size;
}

static void note_applied(void *user, const struct name *name)
{
    struct probe *probe = user;
    map_put_number(probe->walker->heap, &probe->applied, pointer_key(name), 1);
}

static const inf_type *with_sizes(inf_context *ctx, const inf_type *type, const inf_size *sizes)
{
    if (type->kind == TYPE_TENSOR && attr_gives_bounds(type->encoding))
        type = type_with_encoding(ctx, type, NULL);
    return type ? type_with_shape(ctx, type, type->rank, sizes) : NULL;
}

/* Gives the argument the constants that the given sizes make of its own. */
static bool fix_argument(struct probe *probe, uint32_t position)
{
    struct walker *walker = probe->walker;
    inf_context *ctx = walker->context;
    const struct function *entry = walker->analysis->entry;
    const inf_type *declared = probe->naming.arguments[position]->type;
    const inf_type *old = entry->given[position], *type;
    if (!old)
        old = entry->signature->members[position];
    if (!has_open_sizes(old))
        return true;

    /* The function's own names are apart from the given ones, and cannot join them. */
    if (!entry->given[position] && probe->has_given_names && !(old = type_erase_symbols(ctx, old)))
        return false;
    type_each_name(ctx, old, note_applied, probe);
    if (!(type = type_map_sizes(ctx, old, with_fixed_names, probe)))
        return false;
    inf_size sizes[LIMIT_RANK];
    for (int32_t i = 0; type_is_ranked(type) && i < type->rank; i++) {
        inf_size size = fixed(probe, declared->sizes[i]);
        sizes[i] = size_is_constant(size) ? size : type->sizes[i];
        if (size_is_constant(size) && size < 0)
            return report_error(&ctx->diagnostics, entry_place(walker), E_ARGUMENT,
                                "the given sizes make dimension %d of argument %u of @%s %lld", i,
                                position, function_name(entry), (long long)size);
    }
    if (type_is_ranked(type) && memcmp(sizes, old->sizes, (size_t)old->rank * sizeof *sizes) != 0)
        type = with_sizes(ctx, type, sizes);
    return type && (type == old || give_type(walker, position, type));
}

/* ---- What the real walk starts from */

static inf_size to_definition(void *user, struct size_leaf leaf)
{
    struct probe *probe = user;
    const struct computed_label *computed = computed_label(probe, leaf.name);
    return computed && computed->definition != INF_DYNAMIC ? computed->definition : leaf.size;
}

/* Labels give way to their definitions, so that it holds of the arguments whatever becomes of the
 * program's first ops. */
static inf_size without_labels(struct probe *probe, inf_size size)
{
    return size_is_symbolic(size)
               ? size_substitute(probe->walker->context, size, to_definition, probe)
               : size;
}

static const struct size_label *argument_holding(const struct probe *probe, inf_size size)
{
    const struct labels *labels = &probe->naming.labels;
    for (uint32_t i = 0; i < labels->sizes.count && !labels->sizes.items[i].site; i++)
        if (held_size(probe->walker, labels->sizes.items[i].value) == size)
            return &labels->sizes.items[i];
    return NULL;
}

static bool check_width(const struct probe *probe, inf_value argument, struct given_size given)
{
    struct walker *walker = probe->walker;
    const inf_type *type = type_element_or_self(value_type(walker->module, argument));
    uint32_t bits = type->width - (type->signedness != UNSIGNED && type->width > 1);
    return type->kind == TYPE_INDEX || bits >= 63 || !(given.value >> bits) ||
           report_error(&walker->context->diagnostics, entry_place(walker), E_ARGUMENT,
                        "the size '%s' cannot be %lld, as it is passed as %s", given.name->text,
                        (long long)given.value, type_text(walker->context, type));
}

/* What a given size says beyond the arguments' types, such as that two open sizes differ by it. */
static inf_size remainder_of(struct probe *probe, struct given_size given)
{
    inf_context *ctx = probe->walker->context;
    inf_size size = size_named(ctx, given.name);
    if (computed_label(probe, given.name))
        return size_equal(ctx, with_fixed_names(probe, without_labels(probe, size)), given.value);
    bool is_in_body =
        map_get(&probe->call_context->environment.names, pointer_key(given.name)).number &&
        !map_get(&probe->applied, pointer_key(given.name)).number;
    return is_in_body ? size_equal(ctx, size, given.value) : 1;
}

static bool restate_sizes_and_assumptions(struct probe *probe, struct analysis_options *resolved)
{
    const struct analysis_options *options = &probe->walker->options;
    struct given_size *sizes = ARENA_ARRAY(probe->arena, struct given_size, options->size_count);
    inf_size *assumptions = ARENA_ARRAY(probe->arena, inf_size,
                                        (size_t)options->assumption_count + options->size_count);
    if (!(resolved->sizes = sizes) || !(resolved->assumptions = assumptions))
        return false;
    for (uint32_t i = 0; i < options->assumption_count; i++) {
        inf_size condition = with_fixed_names(probe, options->assumptions[i]);
        if (probe->missing)
            return refuse_name(probe, probe->missing);
        assumptions[resolved->assumption_count++] =
            with_fixed_names(probe, without_labels(probe, condition));
    }
    for (uint32_t i = 0; i < options->size_count; i++) {
        struct given_size given = options->sizes[i];
        const struct size_label *label =
            argument_holding(probe, size_called(&probe->naming, given.name));
        if (label && !check_width(probe, label->value, given))
            return false;
        inf_size remainder = label ? 1 : remainder_of(probe, given);
        if (label)
            sizes[resolved->size_count++] = given;
        else if (remainder != 1)
            assumptions[resolved->assumption_count++] = remainder;
    }
    return true;
}

/* A name in a type is never negative, and one that was invented for a `?` says nothing more. */
static inf_size check_shown_name(void *user, struct size_leaf leaf)
{
    struct probe *probe = user;
    const struct computed_label *computed = computed_label(probe, leaf.name);
    probe->has_foreign_name |=
        !computed || solver_range(probe->walker->dataflow->solver, computed->variable).low < 0;
    return leaf.size;
}

/* The argument's type with the labels in place of each `?` that they determine. */
static const inf_type *labelled_type(struct probe *probe, uint32_t position)
{
    inf_context *ctx = probe->walker->context;
    const struct function *entry = probe->walker->analysis->entry;
    const inf_type *given = entry->given[position];
    const inf_type *type = given ? given : entry->signature->members[position];
    if (!type_is_ranked(type) || !(type->contents & CONTAINS_DYNAMIC) ||
        (!given && type->contents & CONTAINS_SYMBOLIC))
        return given;
    inf_size sizes[LIMIT_RANK];
    for (int32_t i = 0; i < type->rank; i++) {
        sizes[i] = type->sizes[i];
        inf_size size = fixed(probe, probe->naming.arguments[position]->type->sizes[i]);
        if (sizes[i] != INF_DYNAMIC || !size_is_symbolic(size))
            continue;
        probe->has_foreign_name = false;
        size_substitute(ctx, size, check_shown_name, probe);
        sizes[i] = probe->has_foreign_name ? INF_DYNAMIC : size;
    }
    const inf_type *labelled = type_with_shape(ctx, type, type->rank, sizes);
    return labelled == type ? given : labelled;
}

static bool apply_sizes(struct probe *probe, struct analysis_options *resolved,
                        const inf_type **types)
{
    struct walker *walker = probe->walker;
    const struct analysis_options *options = &walker->options;
    uint32_t count = walker->analysis->entry->signature->input_count;
    for (uint32_t i = 0; i < options->size_count; i++)
        if (!fix_size(probe, options->sizes[i]))
            return false;
    for (uint32_t i = 0; options->size_count && i < count; i++)
        if (!fix_argument(probe, i))
            return false;
    for (uint32_t i = 0; i < count; i++)
        types[i] = probe->labelled.count && !options->for_refining
                       ? labelled_type(probe, i)
                       : walker->analysis->entry->given[i];
    return restate_sizes_and_assumptions(probe, resolved) && !walker->heap->exhausted;
}

/* If the first ops have an error whatever the sizes are, the real walk is left to report it. */
static bool run_probe(struct probe *probe, struct analysis_options *resolved,
                      const inf_type **types)
{
    struct walker *walker = probe->walker;
    struct function *entry = walker->analysis->entry;
    struct attempt attempt = attempt_begin(walker);
    walker->reach = REACH_MAYBE;
    if (!(probe->fixing = solver_create(walker->context, UINT32_MAX)) ||
        !(probe->call_context = call_context_create(walker, entry, NULL, false)) ||
        !open_scope(walker, false))
        return false;
    declare_size_names(&probe->naming, probe->call_context, entry->given);
    probe->chosen_count = probe->naming.order.count;
    probe->has_given_names = probe->naming.outside.names.count;
    if (!declare_labels(probe) ||
        !declare_arguments(&probe->naming, probe->call_context, entry->given) ||
        !walk_to_labels(probe))
        return false;
    bool has_error = walker->context->diagnostics.error_count != attempt.diagnostics.error_count;
    attempt_discard(walker, &attempt);
    set_unreachable(walker, false);
    if (!has_error && !(solve_for_labels(probe) && apply_sizes(probe, resolved, types)))
        return false;
    attempt = attempt_begin(walker);
    walker->scopes.items[walker->scopes.count - 1].has_check = false; /* none is around it */
    bool closed = close_scope(walker);
    attempt_discard(walker, &attempt);
    switch_call_context(walker, NULL);
    return closed;
}

static bool needs_probe(const struct probe *probe)
{
    const struct analysis_options *options = &probe->walker->options;
    const struct function *entry = probe->walker->analysis->entry;
    const struct labels *labels = &probe->naming.labels;
    if (options->is_resolved || options->size_count || options->assumption_count)
        return !options->is_resolved;
    if (options->for_refining || !labels->sizes.count ||
        !labels->sizes.items[labels->sizes.count - 1].site)
        return false;
    for (uint32_t i = 0; i < entry->signature->input_count; i++)
        if ((entry->given[i] ? entry->given[i] : entry->signature->members[i])->contents &
            CONTAINS_DYNAMIC)
            return true;
    return false;
}

static bool restate_arguments(const struct probe *probe, struct analysis_options *resolved)
{
    const struct function *entry = probe->walker->analysis->entry;
    uint32_t count = entry->signature->input_count;
    struct given_argument *arguments = ARENA_ARRAY(probe->arena, struct given_argument, count);
    for (uint32_t i = 0; arguments && i < count; i++)
        if (entry->given[i])
            arguments[resolved->argument_count++] = (struct given_argument){i, entry->given[i]};
    return (resolved->arguments = arguments);
}

bool resolve_given(struct walker *walker, struct arena *arena, const inf_type ***types)
{
    struct function *entry = walker->analysis->entry;
    struct probe probe = {.walker = walker, .arena = arena, .naming = naming_start(walker, entry)};
    struct analysis_options resolved = walker->options;
    resolved.argument_count = resolved.named_argument_count = 0;
    resolved.all_arguments = false;
    if (!resolved.is_resolved)
        resolved.size_count = resolved.assumption_count = 0;
    resolved.is_resolved = true;
    bool succeeded =
        give_types(walker, &probe.naming.labels) && give_recorded_sizes(walker) &&
        find_size_labels(&probe.naming.labels) &&
        (*types = arena_copy(&walker->analysis->arena, entry->given, entry->signature->input_count,
                             sizeof(const inf_type *))) &&
        (!needs_probe(&probe) || run_probe(&probe, &resolved, *types)) &&
        restate_arguments(&probe, &resolved);
    walker->options = resolved;
    naming_release(&probe.naming);
    map_release(walker->heap, &probe.labelled);
    map_release(walker->heap, &probe.stand_ins);
    map_release(walker->heap, &probe.applied);
    solver_destroy(probe.fixing);
    return succeeded;
}
