/* module.h - reading, verifying and writing whole programs.
 *
 * The caller owns a module, and destroys it before its context.
 */
#ifndef INFIMUM_MODULE_H
#define INFIMUM_MODULE_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    /* After a syntax error, go on at the next op and return what could be read. Bytecode ignores
     * this. */
    INF_PARSE_RECOVER = 1 << 0
};

/* Reads a file in any format (`-` is standard input) and does not verify it. A regular file
 * is mapped, and large constants stay in it, so it must not be written in place while the context
 * lives. */
INF_API inf_module *inf_module_parse_file(inf_context *ctx, const char *path, unsigned flags);

/* Likewise for a copy of `text`, which may be in any format too, that diagnostics call `name`, and
 * whose first line they call `first_line`. */
INF_API inf_module *inf_module_parse(inf_context *ctx, const char *name, uint32_t first_line,
                                     const char *text, size_t length, unsigned flags);

INF_API void inf_module_destroy(inf_module *module);

INF_API inf_context *inf_module_context(const inf_module *module);

/* Checks each op on its own, as MLIR's verifier does. Success is remembered, and functions that
 * need a valid module call this first. */
INF_API bool inf_module_verify(inf_module *module);

/* Casts each operand of a control-flow edge, call or return whose type is compatible with the one
 * that it must equal, if a dialect has such a cast. Types with named sizes or unknown parts are
 * left alone, as is an edge whose cast could fail and cannot be kept off the other edges. It may
 * add blocks. It does not verify, and is false only if memory runs out. */
INF_API bool inf_module_insert_casts(inf_module *module);

enum {
    INF_PRINT_GENERIC = 1 << 0,
    INF_PRINT_LOCATIONS = 1 << 1,        /* an op that has none gets its position in the source */
    INF_PRINT_VERBATIM_WEIGHTS = 1 << 2, /* large constants stay as they were written */
    INF_PRINT_KEEP_LOCATIONS = 1 << 3,   /* only the locations that the input had */
    INF_PRINT_KEEP_NAMES = 1 << 4 /* values and blocks keep the names that the text gave them */
};

/* Verifies the module and streams it as text. If the sink stops it, this is false with no
 * diagnostic. */
INF_API bool inf_module_print(inf_module *module, unsigned flags, inf_sink *sink, void *user);

#ifdef __cplusplus
}
#endif
#endif
