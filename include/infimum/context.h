/* context.h - making a context, and teaching it dialects.
 *
 * A context knows the bundled dialects from the start, and reads each when it is first used.
 */
#ifndef INFIMUM_CONTEXT_H
#define INFIMUM_CONTEXT_H

#include "rule.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The library's version, such as "0.1.0". The text is static. */
INF_API const char *inf_version(void);

/* The caller owns the context. NULL if memory runs out. */
INF_API inf_context *inf_context_create(void);

/* Likewise, with all memory from `allocator`, which is passed `user`. Both must outlast the
 * context. */
INF_API inf_context *inf_context_create_with_allocator(inf_allocator *allocator, void *user);

/* Caching is on at first. Without it nothing that has been read, checked or solved is used again
 * and no rule is specialized. That is far slower and gives the same answers, which it is there to
 * show. Call this before the context reads anything. */
INF_API void inf_context_set_caching(inf_context *ctx, bool enabled);

/* Frees its types, attributes, definitions and diagnostics too. */
INF_API void inf_context_destroy(inf_context *ctx);

/* Whether an allocation has ever failed. The context is then spent: its diagnostics end with one
 * `out-of-memory` error, every function that can fail does, and everything can be destroyed. */
INF_API bool inf_context_is_exhausted(const inf_context *ctx);

/* Makes the call that is running in the context fail soon, and every later one. Once one has, the
 * context is spent as if memory had run out, but its last error is `cancelled`. Any thread may call
 * this at any time, and so may a signal handler. */
INF_API void inf_context_cancel(inf_context *ctx);

/* Add the definitions in a file (`-` is standard input), or in text that diagnostics call `name`.
 * Definitions with errors add nothing. The file must not change while the context lives.
 *
 * Load definitions before parsing or building the modules that use them: an op, type or attribute
 * that was made earlier stays without one. It is an error to load while a rule is running. */
INF_API bool inf_context_load_file(inf_context *ctx, const char *path);
INF_API bool inf_context_load(inf_context *ctx, const char *name, const char *text, size_t length);

/* Supplies the `extern def` of that name to definitions that are loaded afterwards. The function
 * gets `user` from inf_rule_user. */
INF_API bool inf_context_add_function(inf_context *ctx, const char *name, inf_function *function,
                                      void *user);

#ifdef __cplusplus
}
#endif
#endif
