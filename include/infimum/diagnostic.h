/* diagnostic.h - errors, warnings and explanations as data.
 *
 * A context collects them in the order in which they arise. It owns them and their text until it is
 * cleared; they outlive the module that they are about.
 */
#ifndef INFIMUM_DIAGNOSTIC_H
#define INFIMUM_DIAGNOSTIC_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

INF_API size_t inf_context_diagnostic_count(const inf_context *ctx);
INF_API const inf_diagnostic *inf_context_diagnostic(const inf_context *ctx, size_t index);

/* The errors since the context was last cleared, whether or not they were kept. */
INF_API size_t inf_context_error_count(const inf_context *ctx);

/* How many errors and warnings were past the limit on their number, and so were not kept. */
INF_API size_t inf_context_dropped_count(const inf_context *ctx);

/* Frees every diagnostic but `out-of-memory`, which stays. */
INF_API void inf_context_clear_diagnostics(inf_context *ctx);

INF_API inf_severity inf_diagnostic_severity(const inf_diagnostic *diagnostic);

/* A permanent name for the kind of fault, such as "dim-conflict". A note has its parent's. An
 * explanation has "explanation". */
INF_API const char *inf_diagnostic_code(const inf_diagnostic *diagnostic);

/* One line of UTF-8 with no control characters. */
INF_API const char *inf_diagnostic_message(const inf_diagnostic *diagnostic);

/* NULL, and zero for the numbers, if the diagnostic has no place. Lines and columns count from 1.
 * The column, and the width of the token there, are in bytes. Where bytecode stores no line, that
 * is zero and the column is an offset in the file. */
INF_API const char *inf_diagnostic_file(const inf_diagnostic *diagnostic);
INF_API uint32_t inf_diagnostic_line(const inf_diagnostic *diagnostic);
INF_API uint32_t inf_diagnostic_column(const inf_diagnostic *diagnostic);
INF_API uint32_t inf_diagnostic_width(const inf_diagnostic *diagnostic);

/* NULL when there are no more. A note has no notes of its own. */
INF_API const inf_diagnostic *inf_diagnostic_first_note(const inf_diagnostic *diagnostic);
INF_API const inf_diagnostic *inf_diagnostic_next_note(const inf_diagnostic *note);

enum { INF_RENDER_COLOR = 1 << 0 };

/* Writes the diagnostic, its source line and its notes as the command shows them. False if the sink
 * stops it or memory runs out; `out-of-memory` itself is written without allocating. */
INF_API bool inf_diagnostic_render(inf_context *ctx, const inf_diagnostic *diagnostic,
                                   unsigned flags, inf_sink *sink, void *user);

#ifdef __cplusplus
}
#endif
#endif
