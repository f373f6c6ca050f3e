/* arguments.h - the facts of a root's arguments, and the names of the sizes in them. */
#ifndef ANALYSIS_ARGUMENTS_H
#define ANALYSIS_ARGUMENTS_H

#include "analysis/labels.h"
#include "analysis/walk.h"

/* One root, while its sizes are given their names. */
struct root_naming {
    struct walker *walker;
    struct function *function;
    struct labels labels;
    const struct fact **arguments;
    struct environment outside;        /* has the variables of the given types' names */
    struct map *variables;             /* where the variables of names are being kept */
    struct map taken;                  /* the variable that answers mean by each name */
    struct map names;                  /* the name of each variable, by its size */
    VECTOR(const struct name *) order; /* what has been taken */
};

struct root_naming naming_start(struct walker *walker, struct function *function);
void naming_release(struct root_naming *naming);

bool give_name(struct root_naming *naming, inf_size variable, const struct name *name);

static inline bool is_taken(const struct root_naming *naming, const struct name *name)
{
    return map_get(&naming->taken, pointer_key(name)).number;
}

/* `types` has one for each argument that does not keep its own, and may be NULL. They have names
 * of their own, which come before the function's. */
void declare_size_names(struct root_naming *naming, struct call_context *call_context,
                        const inf_type *const *types);

/* Sets `naming->arguments`, and names their open sizes. */
bool declare_arguments(struct root_naming *naming, struct call_context *call_context,
                       const inf_type *const *types);

/* What a name means, or INF_DYNAMIC. `x_dim1` is that dimension, by any name of the argument. */
inf_size size_called(struct root_naming *naming, const struct name *name);

/* Lists the sizes that have names. Returns false. */
bool report_unknown_size(struct root_naming *naming, const struct name *name);

/* The type in the names that it was declared with, but for what has turned out to be constant. */
const inf_type *in_own_names(struct root_naming *naming, const inf_type *type);

/* ---- recorded.c */

/* The name that the function's record has for an argument's size, if it is still free; or NULL. */
const struct name *recorded_name(const struct root_naming *naming, uint32_t argument,
                                 int32_t dimension);

/* Counts as given each recorded size of the entry's arguments whose names all have given values. */
bool give_recorded_sizes(struct walker *walker);

/* Warns if the root's body contradicts its record. */
void check_recorded_results(struct root_naming *naming, const struct call_context *call_context);

/* ---- generality.c */

/* Warns if the root's body holds for fewer values of its named sizes than their names suggest. */
void check_generality(struct root_naming *naming, const struct call_context *call_context);

/* ---- given.c */

/* Sets the entry's `given`, and leaves options in which `is_resolved` holds; what they point to is
 * put in `arena`. `*types` is what to declare the arguments with: the given types, but with the
 * file's names for their open sizes. False after an error in the options, too. */
bool resolve_given(struct walker *walker, struct arena *arena, const inf_type ***types);

#endif
