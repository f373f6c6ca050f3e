/* refine.h - writing what was inferred back into the program. */
#ifndef REFINE_REFINE_H
#define REFINE_REFINE_H

#include "infer/analysis.h"

struct refine_options {
    bool keep_signatures; /* public functions keep their result types */
    bool no_clone;        /* one copy of each function, with casts at its calls */
};

/* Solves a verified module and rewrites it. After a contradiction the module is unchanged. */
bool refine_module(inf_module *module, const struct analysis_options *analysis,
                   struct refine_options options);

/* Repairs a parsed module whose edges are compatible where they must be equal. */
bool insert_edge_casts(inf_module *module);

#endif
