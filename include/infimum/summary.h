/* summary.h - a model at a glance: what goes in and out, its layers, and what it costs.
 *
 * A formula is text in the syntax of sizes, in the entry's names, and has no limit on its length or
 * on its integers. With no size left open it is one decimal number. It is NULL where a part cannot
 * be counted. The summary owns all that these functions return.
 */
#ifndef INFIMUM_SUMMARY_H
#define INFIMUM_SUMMARY_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct inf_summary inf_summary;

/* An op, or ops that follow each other in one scope of the model or on one line of its source. */
typedef struct inf_layer inf_layer;

/* Only the library makes one, and a later version may add fields at its end. */
typedef struct inf_named_value {
    const char *name;
    const inf_type *type; /* as inferred for this call of its function */
    inf_value value;      /* zero if there is no single one */
} inf_named_value;

/* Sums up the entry. The caller owns the summary, and destroys it before the analysis.
 *
 * It keeps the diagnostics that the context has by now, for its JSON and its page. So the analysis
 * may have found errors, or be NULL after them: the summary then has only those. */
INF_API inf_summary *inf_summary_create(inf_module *module, inf_analysis *analysis);
INF_API void inf_summary_destroy(inf_summary *summary);

typedef enum inf_summary_form {
    INF_SUMMARY_TEXT, /* for a terminal */
    INF_SUMMARY_JSON,
    INF_SUMMARY_HTML /* one page, which needs no network */
} inf_summary_form;

/* Writes `depth` levels of layers. With zero, text has as many as fit on two screens and the others
 * have all. If the sink stops it, this is false with no diagnostic. */
INF_API bool inf_summary_write(inf_summary *summary, inf_summary_form form, size_t depth,
                               inf_sink *sink, void *user);

/* Finds the largest value of the one open size that meets the requirements, and at which the peak
 * is at most `bytes`. What is written afterwards says so too. It is an error if there is none. */
INF_API bool inf_summary_fit(inf_summary *summary, uint64_t bytes, const char **size,
                             int64_t *value);

/* The entry's arguments, but for those that are weights. */
INF_API size_t inf_summary_input_count(const inf_summary *summary);
INF_API const inf_named_value *inf_summary_input(const inf_summary *summary, size_t index);

/* The arguments and constants that are weights. Their bytes are a formula. */
INF_API size_t inf_summary_weight_count(const inf_summary *summary);
INF_API const char *inf_summary_weight_bytes(const inf_summary *summary);

/* What the model needs of its sizes, and then what was assumed of them. */
INF_API size_t inf_summary_requirement_count(const inf_summary *summary);
INF_API const char *inf_summary_requirement(const inf_summary *summary, size_t index);

/* A formula for the weights, the inputs, and the most that is live at once when ops run in the
 * order of the program and none is fused. */
INF_API const char *inf_summary_peak_bytes(const inf_summary *summary);

/* Why formulas are NULL: a phrase for each cause. */
INF_API size_t inf_summary_uncounted_count(const inf_summary *summary);
INF_API const char *inf_summary_uncounted(const inf_summary *summary, size_t index);

/* The entry as one layer, with the model's outputs and all its cost. NULL without an analysis. */
INF_API const inf_layer *inf_summary_model(const inf_summary *summary);

/* The first layer whose path of names ends in `name`, such as "layers.0/mlp"; or the one that a
 * source line such as "model.py:81" ends with. NULL if there is none. */
INF_API const inf_layer *inf_summary_find_layer(const inf_summary *summary, const char *name);

INF_API const char *inf_layer_name(const inf_layer *layer);
/* The op that gives its outputs. The module owns it. */
INF_API const inf_op *inf_layer_op(const inf_layer *layer);
/* A formula, which includes all the runs of its children. */
INF_API const char *inf_layer_multiply_adds(const inf_layer *layer);
/* A formula for how often its children run when it runs once, such as the trips of a loop. */
INF_API const char *inf_layer_runs(const inf_layer *layer);
INF_API size_t inf_layer_output_count(const inf_layer *layer);
INF_API const inf_named_value *inf_layer_output(const inf_layer *layer, size_t index);
/* Calls that are alike share their children, so a tree of them may be far larger than its file. */
INF_API size_t inf_layer_child_count(const inf_layer *layer);
INF_API const inf_layer *inf_layer_child(const inf_layer *layer, size_t index);

#ifdef __cplusplus
}
#endif

#endif
