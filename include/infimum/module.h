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
    INF_PARSE_RECOVER = 1 << 0,
    /* An op in a custom syntax that no definition gives is an error. Otherwise it keeps its text,
     * and counts as unchecked. */
    INF_PARSE_REFUSE_UNKNOWN = 1 << 1,
    /* Text in memory is not copied. INF_PADDING zero bytes, which its length does not count, must
     * follow it, and none of it may change or be freed while the context lives. */
    INF_PARSE_BORROW = 1 << 2,
    /* Text in memory was read from the file that it is named after, so that the files which it
     * refers to can be found. */
    INF_PARSE_NAME_IS_PATH = 1 << 3
};

enum { INF_PADDING = 64 };

/* Reads a file in any format (`-` is standard input) and does not verify it. A regular file
 * is mapped, and large constants stay in it, so it must not be written in place while the context
 * lives. */
INF_API inf_module *inf_module_parse_file(inf_context *ctx, const char *path, unsigned flags);

/* Likewise for a copy of `text`, which may be in any format too, that diagnostics call `name`, and
 * whose first line they call `first_line`. */
INF_API inf_module *inf_module_parse(inf_context *ctx, const char *name, uint32_t first_line,
                                     const char *text, size_t length, unsigned flags);

/* Takes over a module, which is NULL if it could not be read. Returns false to stop. */
typedef bool inf_part_visitor(void *user, inf_module *module);

/* As the two above, but a pass dump, which has `// -----// IR Dump` headers, gives a module for
 * each of its parts. Any other input is one part. The visitor may clear the diagnostics. False if
 * the file cannot be opened or memory runs out. */
INF_API bool inf_module_parse_file_parts(inf_context *ctx, const char *path, unsigned flags,
                                         inf_part_visitor *visit, void *user);
INF_API bool inf_module_parse_parts(inf_context *ctx, const char *name, uint32_t first_line,
                                    const char *text, size_t length, unsigned flags,
                                    inf_part_visitor *visit, void *user);

/* The header line of a part of a pass dump, which the context owns; or NULL. */
INF_API const char *inf_module_dump_header(const inf_module *module);

/* The line of its file on which the module's text begins; zero if it has none. */
INF_API uint32_t inf_module_first_line(const inf_module *module);

/* A module of the same context that can be changed on its own. The caller owns it, and it may
 * outlive the original. Values keep their numbers, and large constants are shared. */
INF_API inf_module *inf_module_copy(const inf_module *module);

INF_API void inf_module_destroy(inf_module *module);

/* The dense attribute that a `dense_resource` stands for, with a copy of its data. NULL unless the
 * module has that data, and it fits the type. */
INF_API const inf_attr *inf_module_resource(const inf_module *module, const inf_attr *attr);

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
    INF_PRINT_KEEP_NAMES = 1 << 4, /* values and blocks keep the names that the text gave them */

    /* Bundled dialects that MLIR's and StableHLO's tools lack, such as `torch`, stay in generic
     * form if the text had them in no other. Those tools can then still read it. */
    INF_PRINT_KEEP_GENERIC = 1 << 5
};

/* Verifies the module and streams it as text. If the sink stops it, this is false with no
 * diagnostic. */
INF_API bool inf_module_print(inf_module *module, unsigned flags, inf_sink *sink, void *user);

#ifdef __cplusplus
}
#endif
#endif
