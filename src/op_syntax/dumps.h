/* dumps.h - the parts of a pass dump.
 *
 * `--mlir-print-ir-after-all` and its like write a header line and then an op, once for each pass,
 * to the stream that also takes the log. Each part becomes a source of its own.
 */
#ifndef OP_SYNTAX_DUMPS_H
#define OP_SYNTAX_DUMPS_H

#include "base/source.h"

/* Whether a header starts within the first `reach` bytes. */
bool has_dump_header(const struct source *source, uint32_t reach);

/* Initialise as `{.file = source}`. */
struct dump_cursor {
    struct source *file;
    uint32_t offset, line_count; /* of what has been taken */
};

/* The text up to the next header but one, or at first up to the first header. NULL at the end, and
 * when memory runs out. */
struct source *next_dump_part(struct dump_cursor *cursor);

#endif
