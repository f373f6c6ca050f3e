/* entry.c - from what the user has given to the argument types that the output will have.
 *
 * Names and assumptions help to find those types. The output cannot enforce them, so nothing else
 * may rest on them.
 */
#include "refine/refiner.h"

bool changes_convention(const inf_type *written, const inf_type *type)
{
    return written->kind == TYPE_MEMREF && written->rank == UNRANKED && type->rank != UNRANKED;
}

bool enforce_given(const inf_analysis *analysis, struct arena *arena,
                   struct analysis_options *options, struct entry_types *types)
{
    inf_context *ctx = analysis->context;
    const struct function *entry = analysis->entry;
    *types = (struct entry_types){.has_changed = options->assumption_count};
    if (!entry || !says_of_arguments(options))
        return true;
    uint32_t count = entry->signature->input_count, kept = 0;
    struct given_argument *arguments = ARENA_ARRAY(arena, struct given_argument, count);
    const inf_type **named = ARENA_ARRAY(arena, const inf_type *, count);
    if (!arguments || !named)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const inf_type *given = entry->given[i];
        const inf_type *stated =
            type_erase_symbols(ctx, given ? given : entry->signature->members[i]);
        const inf_type *type = finer_type(ctx, stated, type_erase_symbols(ctx, entry->inputs[i]));
        if (!type)
            return false;
        if (changes_convention(stated, type) || type->contents & CONTAINS_UNKNOWN)
            type = stated;
        if (given && given->contents & CONTAINS_SYMBOLIC) {
            named[i] = given;
            types->named = named;
        }
        if (given || type != stated) {
            arguments[kept++] = (struct given_argument){i, type};
            types->has_changed |= type != given;
            types->is_finer |= type != type_erase_symbols(ctx, entry->signature->members[i]);
        }
    }
    options->arguments = arguments;
    options->argument_count = kept;
    options->all_arguments = false;
    options->assumption_count = 0;
    return true;
}
