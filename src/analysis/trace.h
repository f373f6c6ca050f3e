/* trace.h - following a size back to where it entered the program.
 *
 * Every outcome stores the cells that its results came from, and every binding its reason, so this
 * is a breadth-first walk over what is there: the first source that it finds is the nearest.
 */
#ifndef ANALYSIS_TRACE_H
#define ANALYSIS_TRACE_H

#include "analysis/call_contexts.h"

/* The calls that a trace has gone into by their results, and will leave by their arguments. */
struct call_path {
    const struct call_site *call;
    const struct call_path *outer;
};

/* One size or element of one value. */
struct trace_step {
    struct call_context *call_context;
    const struct call_path *calls;
    inf_value value;
    uint16_t index;
    bool is_element;
    bool is_ingredient;   /* one of several that the element `toward` was computed from */
    const inf_op *binder; /* the op whose requirement ties `toward` to this, if that is the way */
    const struct trace_step *toward; /* the step that was traced to this one; NULL for a start */
};

/* Initialise as `{.analysis = analysis, .arena.heap = heap}`. */
struct trace {
    inf_analysis *analysis;
    struct arena arena;
    bool stops_at_sizes; /* the first size of another value counts as a source */
    struct map seen;
    VECTOR(const struct trace_step *) queue;
    VECTOR(const struct trace_step *) sources; /* nearest first */
};

bool trace_from(struct trace *trace, struct trace_step step);
bool trace_from_cells(struct trace *trace, struct call_context *call_context, const inf_op *op,
                      const struct cell *cells, cell_set set);

/* Walks until it has found every source, or `most` of them. */
bool trace_run(struct trace *trace, uint32_t most);
void trace_release(struct trace *trace);

/* The step's size as it was first stated, or INF_DYNAMIC. */
inf_size step_size(const inf_analysis *analysis, const struct trace_step *step);

/* Whether the conflict, whose two sides have these traces, is more than an earlier one's echo. */
struct walker;
bool is_new_conflict(struct walker *walker, const struct conflict *conflict,
                     const struct trace *traces);

#endif
