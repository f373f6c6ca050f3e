/* size.h - sizes as expressions, and conditions on them.
 *
 * A size that is an integer stands for itself, and one about which nothing is known is INF_DYNAMIC.
 * Any other is an expression over names, which means something only to the context that made it.
 * Expressions are uniqued in a normal form, so compare them with ==.
 *
 * A condition is a size that is 1 where it holds and 0 elsewhere, so `a and b` is a product.
 */
#ifndef INFIMUM_SIZE_H
#define INFIMUM_SIZE_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum inf_size_kind {
    INF_SIZE_DYNAMIC,
    INF_SIZE_INTEGER,
    INF_SIZE_NAME,
    INF_SIZE_SUM,      /* of two operands or more; an integer comes last */
    INF_SIZE_PRODUCT,  /* likewise; an integer comes first */
    INF_SIZE_FLOORDIV, /* these four have two operands */
    INF_SIZE_MOD,      /* has the sign of its divisor */
    INF_SIZE_MIN,
    INF_SIZE_MAX,
    INF_SIZE_IS_NONNEGATIVE, /* these two are conditions on one operand */
    INF_SIZE_IS_ZERO
} inf_size_kind;

/* Read "2*t + 1" and "mod(t, 4) == 0 and t <= 2048". INF_DYNAMIC after a failure. */
INF_API inf_size inf_size_parse(inf_context *ctx, const char *text);
INF_API inf_size inf_condition_parse(inf_context *ctx, const char *text);

/* The context owns the text. */
INF_API const char *inf_size_text(inf_context *ctx, inf_size size);
INF_API const char *inf_condition_text(inf_context *ctx, inf_size condition);

/* The tree of the normal form, which need not be that of the text: `mod(t, 4)` is the sum of `t`
 * and `-4*floordiv(t, 4)`. There is no operand, and so INF_DYNAMIC, past the last. */
INF_API inf_size_kind inf_size_kind_of(const inf_context *ctx, inf_size size);
INF_API size_t inf_size_operand_count(const inf_context *ctx, inf_size size);
INF_API inf_size inf_size_operand(inf_context *ctx, inf_size size, size_t index);

/* NULL unless the size is a name alone. */
INF_API const char *inf_size_name(const inf_context *ctx, inf_size size);

/* With each of the `count` names replaced by its size, and the others left. INF_DYNAMIC, with no
 * diagnostic, if that overflows, divides by zero or is too large an expression. */
INF_API inf_size inf_size_substitute(inf_context *ctx, inf_size size, const char *const *names,
                                     const inf_size *sizes, size_t count);

/* The same for integers, but it is an error unless the result is one too. */
INF_API bool inf_size_evaluate(inf_context *ctx, inf_size size, const char *const *names,
                               const int64_t *values, size_t count, int64_t *result);

#ifdef __cplusplus
}
#endif
#endif
