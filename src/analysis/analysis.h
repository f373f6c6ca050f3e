/* analysis.h - what can be known about a whole program. */
#ifndef ANALYSIS_ANALYSIS_H
#define ANALYSIS_ANALYSIS_H

#include "definitions/definition.h"

struct given_argument {
    uint32_t position;
    const inf_type *type;
};

struct named_argument {
    const struct name *name;
    const inf_type *type;
};

struct given_size {
    const struct name *name;
    inf_size value; /* a constant that is not negative */
};

struct analysis_options {
    const char *entry; /* NULL: `@main`, or the only public function */
    const struct given_argument *arguments;
    uint32_t argument_count;
    bool all_arguments;    /* they were given in order, so none may be missing */
    bool adapts_arguments; /* see inf_options_adapt_arguments */
    const struct named_argument *named_arguments; /* these replace those given by position */
    uint32_t named_argument_count;
    const struct given_size *sizes;
    uint32_t size_count;
    const inf_size *assumptions; /* conditions on named sizes */
    uint32_t assumption_count;
    bool for_refining; /* keeps only the facts that a rewritten program may rely on */

    /* Arguments are given by position alone, with the sizes in their types. Assumptions speak only
     * of the arguments, and `sizes` has only those that are themselves an argument's value. */
    bool is_resolved;
    unsigned waived; /* enum assumption: those that solving may not make */
};

/* Whether they give any type, size or assumption. */
bool says_of_arguments(const struct analysis_options *options);

/* Solves a verified module and reports each contradiction. The result is NULL if the options do
 * not fit the module, a rule meets a limit or memory runs out; otherwise it stands even after
 * errors. It borrows the module, and lasts until that changes. */
inf_analysis *analysis_run(inf_module *module, const struct analysis_options *options);
void analysis_destroy(inf_analysis *analysis);
inf_module *analysis_module(const inf_analysis *analysis);

/* Restates the options so that `is_resolved` holds, with their parts in `arena`. They then mean the
 * same after the module has been rewritten. False if they do not fit the module. */
bool analysis_resolve_options(inf_module *module, struct analysis_options *options,
                              struct arena *arena);

/* The value's type, joined over all calls of its function, with sizes in the entry's names. */
const inf_type *analysis_value_type(inf_analysis *analysis, inf_value value);

/* The integers that it holds at all those calls, in the analysis's arena; or NULL. */
const inf_size *analysis_value_contents(inf_analysis *analysis, inf_value value, uint32_t *count);

/* NULL if there is none. */
inf_op *analysis_entry(const inf_analysis *analysis);

/* What is known of one of the entry's values when it is called from outside, or NULL. */
const struct fact *analysis_entry_fact(const inf_analysis *analysis, inf_value value);

struct signature {
    const inf_op *function_op;
    const inf_type *type; /* a function type */
    uint32_t requirement_count;
    const inf_size *requirements; /* conditions on named sizes */
};

/* Every function of the module and of those nested in it, in the order of the text. */
uint32_t analysis_function_count(const inf_analysis *analysis);
bool analysis_signature(inf_analysis *analysis, uint32_t index, struct signature *signature);

/* The best name that the file has for each of that function's arguments, or NULL when memory runs
 * out. The analysis owns the array. */
const struct name *const *analysis_argument_names(inf_analysis *analysis, uint32_t index);

/* Adds a diagnostic of severity INF_NOTE that gives the value's type, with a note for each step
 * that led to it, or to where knowledge ran out. */
bool analysis_explain(inf_analysis *analysis, inf_value value);

/* Reports where the inferred types break the targets' constraints. */
bool analysis_check_targets(inf_analysis *analysis, const struct target *const *targets,
                            size_t count);

/* Warns of each place where `!infimum.unknown` first stays unknown. */
void analysis_report_unknown(inf_analysis *analysis);

#endif
