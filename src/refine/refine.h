/* refine.h - writing what was inferred back into the program. */
#ifndef REFINE_REFINE_H
#define REFINE_REFINE_H

#include "analysis/analysis.h"

struct refine_options {
    bool keep_signatures; /* public functions keep their result types */
    bool no_clone;        /* one copy of each function, with casts at its calls */
    bool expects_static;  /* warns of the first size that stays open */
};

/* Solves a verified module and rewrites it. After a contradiction the module is unchanged, unless
 * only its finer types have brought that to light. */
bool refine_module(inf_module *module, const struct analysis_options *analysis,
                   struct refine_options options);

/* Inferred types may meet a target's `values` where `refine` cannot write them: in a signature that
 * must stay, or before an assertion. Reports the first such place. */
bool refined_meets_targets(const inf_analysis *analysis, const struct target *const *targets,
                           size_t count);

/* Repairs a parsed module whose edges are compatible where they must be equal. */
bool insert_edge_casts(inf_module *module);

#endif
