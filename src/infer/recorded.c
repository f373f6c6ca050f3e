/* recorded.c - the signature that `refine` has recorded beside a function's body.
 *
 * The body may have changed since. So the record gives sizes their names and lets `--size` reach
 * them, and what it says of the results is checked. It proves nothing.
 */
#include "infer/arguments.h"
#include "text/printer.h"

static inf_size note_name(void *user, struct size_leaf leaf)
{
    struct size_leaf *found = user;
    *found = leaf;
    return leaf.size;
}

const struct name *recorded_name(const struct naming *naming, uint32_t argument, int32_t dimension)
{
    const inf_type *recorded = naming->procedure->recorded;
    const inf_type *type = recorded ? recorded->members[argument] : NULL;
    struct size_leaf leaf = {0};
    if (!type || !type_is_ranked(type) || dimension >= type->rank ||
        !size_is_symbolic(type->sizes[dimension]))
        return NULL;
    size_substitute(naming->analysis->context, type->sizes[dimension], note_name, &leaf);
    return leaf.size == type->sizes[dimension] && !is_taken(naming, leaf.name) ? leaf.name : NULL;
}

static inf_size if_given(void *user, struct size_leaf leaf)
{
    const inf_analysis *analysis = user;
    for (uint32_t i = 0; i < analysis->options.size_count; i++)
        if (analysis->options.sizes[i].name == leaf.name)
            return leaf.size;
    return INF_DYNAMIC;
}

static inf_size keep_given(void *user, inf_size size)
{
    const inf_analysis *analysis = user;
    return size_is_symbolic(size) ? size_substitute(analysis->context, size, if_given, user) : size;
}

bool give_recorded_sizes(inf_analysis *analysis)
{
    struct procedure *entry = analysis->entry;
    if (!entry->recorded || analysis->options.is_resolved)
        return true;
    for (uint32_t i = 0; i < entry->signature->input_count; i++) {
        const inf_type *type =
            type_map_sizes(analysis->context, entry->recorded->members[i], keep_given, analysis);
        if (!type)
            return false;
        if (!entry->given[i] && type->contents & CONTAINS_SYMBOLIC)
            entry->given[i] = type;
    }
    return true;
}

static inf_size to_variable(void *naming, struct size_leaf leaf)
{
    return is_taken(naming, leaf.name) ? size_called(naming, leaf.name) : INF_DYNAMIC;
}

struct vocabulary {
    const struct name *name;
    bool has_it;
};

static void compare_name(void *user, const struct name *name)
{
    struct vocabulary *vocabulary = user;
    vocabulary->has_it |= name == vocabulary->name;
}

static inf_size if_recorded(void *user, struct size_leaf leaf)
{
    const struct naming *naming = user;
    struct vocabulary vocabulary = {leaf.name, false};
    type_each_name(naming->analysis->context, naming->procedure->recorded, compare_name,
                   &vocabulary);
    return vocabulary.has_it ? leaf.size : INF_DYNAMIC;
}

/* Whether the body gives, in the record's own names, another size than the record has. */
static bool contradicts(struct naming *naming, inf_size recorded, inf_size found)
{
    inf_context *ctx = naming->analysis->context;
    struct solver *solver = naming->analysis->solving.solver;
    if (!size_is_symbolic(recorded))
        return false;
    inf_size claimed = solver_resolve(solver, size_substitute(ctx, recorded, to_variable, naming));
    inf_size shown = solver_present(solver, found);
    if (size_is_symbolic(shown))
        shown = size_substitute(ctx, shown, if_recorded, naming);
    return claimed != INF_DYNAMIC && shown != INF_DYNAMIC &&
           claimed != solver_resolve(solver, found);
}

void check_recorded_results(struct naming *naming, const struct frame *frame)
{
    inf_analysis *analysis = naming->analysis;
    struct procedure *procedure = naming->procedure;
    const inf_type *recorded = procedure->recorded;
    for (uint32_t i = 0; recorded && recorded->input_count + i < recorded->count; i++) {
        const inf_type *claim = recorded->members[recorded->input_count + i];
        const inf_type *found = frame->results[i]->type;
        for (int32_t d = 0; type_is_ranked(claim) && d < claim->rank; d++) {
            if (!contradicts(naming, claim->sizes[d], found->sizes[d]))
                continue;
            procedure->has_stale_record = true;
            found = type_map_sizes(analysis->context, found, solver_presenter,
                                   analysis->solving.solver);
            if (found)
                report_warning(&analysis->context->diagnostics,
                               op_place(analysis->module, procedure->op), E_TYPE_CONFLICT,
                               "'" SIGNATURE_ATTRIBUTE "' says that result %u of @%s is %s, but "
                               "the body gives %s",
                               i, procedure_name(procedure), type_text(analysis->context, claim),
                               type_text(analysis->context, found));
            return;
        }
    }
}
