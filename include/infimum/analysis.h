/* analysis.h - solving a whole program, and writing the answers back into it.
 *
 * An inferred fact holds on every run that completes, and an error is a proof that an op fails
 * whenever it runs.
 */
#ifndef INFIMUM_ANALYSIS_H
#define INFIMUM_ANALYSIS_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What is given beside the program. Empty options solve each public function from its signature. */
typedef struct inf_options inf_options;

/* What was inferred of one function. */
typedef struct inf_signature inf_signature;

/* A backend's constraints, which a definition file declares. */
typedef struct inf_target inf_target;

/* The caller owns the options, and may use them for any module of the context. */
INF_API inf_options *inf_options_create(inf_context *ctx);
INF_API void inf_options_destroy(inf_options *options);

/* The function that the arguments are for; its name may have one leading `@`. By default that is
 * `@main`, or the only public function. */
INF_API bool inf_options_set_entry(inf_options *options, const char *name);

/* Give the types of all the entry's arguments, or of one. Either replaces what it overlaps. A NULL
 * type is passed on as a failure. */
INF_API bool inf_options_set_arguments(inf_options *options, const inf_type *const *types,
                                       size_t count);
INF_API bool inf_options_set_argument(inf_options *options, size_t index, const inf_type *type);

/* Likewise for the argument that the file calls so, by its value or its location: "x", "%x",
 * "params['w']". It replaces a type that is given by position. */
INF_API bool inf_options_set_named_argument(inf_options *options, const char *name,
                                            const inf_type *type);

/* Lets a given tensor type stand for an array of any kind: it gives just its shape to a memref or
 * to a dialect's shaped type, and at rank 0 fits a scalar. A signless element fits a signed one. */
INF_API void inf_options_adapt_arguments(inf_options *options, bool enabled);

/* Fixes a size that the file or a given type names, or a dimension such as "arg0_dim1". It replaces
 * an earlier value for that name. */
INF_API bool inf_options_set_size(inf_options *options, const char *name, int64_t value);

/* Adds a fact about named sizes, such as "t <= 2048". */
INF_API bool inf_options_assume(inf_options *options, const char *condition);

/* What to do about ops that no rule covers: those of a dialect that is not loaded, say. */
typedef enum inf_unchecked {
    INF_UNCHECKED_WARN, /* one warning counts them; the default */
    INF_UNCHECKED_ALLOW,
    INF_UNCHECKED_ERROR
} inf_unchecked;

INF_API bool inf_options_set_unchecked(inf_options *options, inf_unchecked policy);

/* Verifies and solves the module. `options` may be NULL. Each contradiction is reported as an error
 * and the analysis is still returned, so look at inf_context_error_count; it is NULL if the module
 * is not valid or the options do not fit it. The caller owns the analysis, and destroys it before
 * the module is changed or destroyed. */
INF_API inf_analysis *inf_analysis_create(inf_module *module, const inf_options *options);
INF_API void inf_analysis_destroy(inf_analysis *analysis);

/* The value's type, joined over all calls of its function, with sizes in the entry's names. The
 * context owns it. NULL if there is no such value. */
INF_API const inf_type *inf_analysis_value_type(inf_analysis *analysis, inf_value value);

/* The integers that a scalar, a small tensor, a shape or a list holds at all calls of its function,
 * with INF_DYNAMIC for each that is not known. As for types, arithmetic on sizes is taken not to
 * wrap. The analysis owns the array. NULL, with a `count` of zero, if nothing is known. */
INF_API const inf_size *inf_analysis_value_contents(inf_analysis *analysis, inf_value value,
                                                    size_t *count);

/* Adds a diagnostic of severity INF_NOTE that gives the value's type, with a note for each step
 * that led to it, or to where knowledge ran out. */
INF_API bool inf_analysis_explain(inf_analysis *analysis, inf_value value);

/* Warns of each place where `!infimum.unknown` first stays unknown. */
INF_API bool inf_analysis_report_unknown(inf_analysis *analysis);

/* The context owns the target. It is an error if there is none of that name. */
INF_API const inf_target *inf_context_find_target(inf_context *ctx, const char *name);

/* Reports where the inferred types break the targets' constraints, and is true if they do not.
 * They are given together because one may be an extension that allows more on another. */
INF_API bool inf_analysis_check_targets(inf_analysis *analysis, const inf_target *const *targets,
                                        size_t count);

/* Functions are numbered in the order of the text, those of nested modules included. The caller
 * owns the signature, and destroys it before the analysis. */
INF_API size_t inf_analysis_function_count(const inf_analysis *analysis);
INF_API inf_signature *inf_analysis_signature(inf_analysis *analysis, size_t index);
INF_API void inf_signature_destroy(inf_signature *signature);

/* The function that the options are for, or would be; NULL if none stands out. */
INF_API inf_op *inf_analysis_entry(const inf_analysis *analysis);

/* The module owns the op. */
INF_API const inf_op *inf_signature_function(const inf_signature *signature);

/* A function type, which the context owns. */
INF_API const inf_type *inf_signature_type(const inf_signature *signature);

/* The best name that the file has for an argument, or else "arg0". The context owns the text. NULL
 * if there is no such argument. */
INF_API const char *inf_signature_argument_name(const inf_signature *signature, size_t index);

/* What the function needs of its named sizes, in the syntax of inf_options_assume. The context owns
 * the text. */
INF_API size_t inf_signature_requirement_count(const inf_signature *signature);
INF_API const char *inf_signature_requirement(const inf_signature *signature, size_t index);

/* The same as a condition; INF_DYNAMIC past the last. */
INF_API inf_size inf_signature_condition(const inf_signature *signature, size_t index);

enum {
    INF_REFINE_KEEP_SIGNATURES = 1 << 0, /* public functions keep their result types */
    INF_REFINE_NO_CLONE = 1 << 1,        /* one copy of each function, with casts at its calls */
    /* The module will be written only in the format that it was read in. An ONNX model's ops are
     * then left as they are, which is much quicker. */
    INF_REFINE_FOR_OWN_FORMAT = 1 << 2
};

/* Verifies and solves the module, and rewrites it with the most precise types. `options` may be
 * NULL. After an error that inf_analysis_create would report, it is unchanged. The output is
 * checked too: after an error there, or if memory runs out, it can only be destroyed. Ops and
 * values that were taken from it before may not be used afterwards. */
INF_API bool inf_module_refine(inf_module *module, const inf_options *options, unsigned flags);

#ifdef __cplusplus
}
#endif
#endif
