/* rule.h - the parts of a rule that are written in C.
 *
 * A definition file declares `extern def name(a, b)` and calls it like any other function. The C
 * function behind it states relations among terms; it is not told whether the op is being
 * verified, inferred or refined. Its outcome is reused for ops that have the same types and
 * attributes, so it must depend on its terms alone.
 *
 * Terms belong to the rule and last until the C function returns. NULL stands for a failure that
 * is already recorded: every function here passes it on, so only the end of a chain needs a test.
 */
#ifndef INFIMUM_RULE_H
#define INFIMUM_RULE_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct inf_rule inf_rule;

/* A value of the definition language: a size, a list, a type, an operand, and so on. */
typedef struct inf_term inf_term;

/* Gets as many arguments as its declaration has. Returns its result, or NULL if the op is wrong.
 * While an argument is unknown it is not called, and the result is unknown too. */
typedef const inf_term *inf_function(inf_rule *rule, const inf_term *const *arguments);

/* Beside this header, a rule may use type.h, attr.h and interface.h with the context. It must not
 * load definitions, clear diagnostics, destroy the context, or call a function that takes a module,
 * a draft or an analysis. */
INF_API inf_context *inf_rule_context(const inf_rule *rule);

/* What was given to inf_context_add_function with the function that is running. */
INF_API void *inf_rule_user(const inf_rule *rule);

INF_API const inf_term *inf_rule_integer(inf_rule *rule, int64_t integer);
INF_API const inf_term *inf_rule_string(inf_rule *rule, const char *string);
INF_API const inf_term *inf_rule_type(inf_rule *rule, const inf_type *type);
INF_API const inf_term *inf_rule_attr(inf_rule *rule, const inf_attr *attr);
INF_API const inf_term *inf_rule_list(inf_rule *rule, const inf_term *const *items, size_t count);
INF_API const inf_term *inf_rule_none(inf_rule *rule);

/* "Cannot tell yet": the rule is run again when more is known. */
INF_API const inf_term *inf_rule_unknown(inf_rule *rule);

/* Applies a function or a binary operator of the language by name: "shape", "floordiv", "+". A
 * name with a leading dot, such as ".width", calls that method of the first argument. */
INF_API const inf_term *inf_rule_apply(inf_rule *rule, const char *function,
                                       const inf_term *const *arguments, size_t count);

/* States `left == right`, or that a condition holds. False if the op then cannot run. The clause
 * that called the C function decides whether these are verified or run-time facts. */
INF_API bool inf_rule_equate(inf_rule *rule, const inf_term *left, const inf_term *right);
INF_API bool inf_rule_require(inf_rule *rule, const inf_term *condition);

/* Rejects the op with a message in printf's format. Returns NULL. */
INF_API const inf_term *inf_rule_fail(inf_rule *rule, const char *format, ...) INF_PRINTF_LIKE(2);

/* False unless the term is a known integer. */
INF_API bool inf_term_integer(const inf_term *term, int64_t *integer);

/* False unless the term is a list of known length. */
INF_API bool inf_term_length(const inf_term *term, size_t *length);

/* NULL unless the term is a list with more than `index` items. */
INF_API const inf_term *inf_term_item(const inf_term *term, size_t index);

/* The type that a term is or, for a value, is written with; otherwise NULL. */
INF_API const inf_type *inf_term_type(const inf_term *term);

/* The attribute that a term was read from; otherwise NULL. */
INF_API const inf_attr *inf_term_attr(const inf_term *term);

#ifdef __cplusplus
}
#endif
#endif
