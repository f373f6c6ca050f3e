/* recorded.c - the signature that `refine` has recorded beside a function's body.
 *
 * The body may have changed since. So the record gives sizes their names and lets `--size` reach
 * them, and what it says of the results is checked. It proves nothing.
 */
#include "analysis/arguments.h"
#include "type_syntax/printer.h"

static inf_size note_name(void *user, struct size_leaf leaf)
{
    struct size_leaf *found = user;
    *found = leaf;
    return leaf.size;
}

const struct name *recorded_name(const struct root_naming *naming, uint32_t argument,
                                 int32_t dimension)
{
    const inf_type *recorded = naming->function->recorded;
    const inf_type *type = recorded ? recorded->members[argument] : NULL;
    struct size_leaf leaf = {0};
    if (!type || !type_is_ranked(type) || dimension >= type->rank ||
        !size_is_symbolic(type->sizes[dimension]))
        return NULL;
    size_substitute(naming->walker->context, type->sizes[dimension], note_name, &leaf);
    return leaf.size == type->sizes[dimension] && !is_taken(naming, leaf.name) ? leaf.name : NULL;
}

static inf_size if_given(void *user, struct size_leaf leaf)
{
    const struct walker *walker = user;
    for (uint32_t i = 0; i < walker->options.size_count; i++)
        if (walker->options.sizes[i].name == leaf.name)
            return leaf.size;
    return INF_DYNAMIC;
}

static inf_size keep_given(void *user, inf_size size)
{
    const struct walker *walker = user;
    return size_is_symbolic(size) ? size_substitute(walker->context, size, if_given, user) : size;
}

bool give_recorded_sizes(struct walker *walker)
{
    struct function *entry = walker->analysis->entry;
    if (!entry->recorded || walker->options.is_resolved)
        return true;
    for (uint32_t i = 0; i < entry->signature->input_count; i++) {
        const inf_type *type =
            type_map_sizes(walker->context, entry->recorded->members[i], keep_given, walker);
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
    const struct root_naming *naming = user;
    struct vocabulary vocabulary = {leaf.name, false};
    type_each_name(naming->walker->context, naming->function->recorded, compare_name, &vocabulary);
    return vocabulary.has_it ? leaf.size : INF_DYNAMIC;
}

/* Whether the body gives, in the record's own names, another size than the record has. */
static bool contradicts(struct root_naming *naming, inf_size recorded, inf_size found)
{
    inf_context *ctx = naming->walker->context;
    struct solver *solver = naming->walker->dataflow->solver;
    if (!size_is_symbolic(recorded))
        return false;
    inf_size claimed = solver_resolve(solver, size_substitute(ctx, recorded, to_variable, naming));
    inf_size shown = solver_present(solver, found);
    if (size_is_symbolic(shown))
        shown = size_substitute(ctx, shown, if_recorded, naming);
    return claimed != INF_DYNAMIC && shown != INF_DYNAMIC &&
           claimed != solver_resolve(solver, found);
}

void check_recorded_results(struct root_naming *naming, const struct call_context *call_context)
{
    struct walker *walker = naming->walker;
    struct function *function = naming->function;
    const inf_type *recorded = function->recorded;
    for (uint32_t i = 0; recorded && recorded->input_count + i < recorded->count; i++) {
        const inf_type *claim = recorded->members[recorded->input_count + i];
        const inf_type *found = call_context->results[i]->type;
        for (int32_t d = 0; type_is_ranked(claim) && d < claim->rank; d++) {
            if (!contradicts(naming, claim->sizes[d], found->sizes[d]))
                continue;
            function->has_stale_record = true;
            found =
                type_map_sizes(walker->context, found, solver_presenter, walker->dataflow->solver);
            if (found)
                report_warning(&walker->context->diagnostics,
                               op_place(walker->module, function->op), E_TYPE_CONFLICT,
                               "'" SIGNATURE_ATTRIBUTE "' says that result %u of @%s is %s, but "
                               "the body gives %s",
                               i, function_name(function), type_text(walker->context, claim),
                               type_text(walker->context, found));
            return;
        }
    }
}
