/* format.h - assembly formats, compiled once for both the parser and the printer. */
#ifndef DEFINE_FORMAT_H
#define DEFINE_FORMAT_H

#include "define/definition.h"

/* Compiles what stands between the quotes of a `syntax` item, once the rest of the definition is
 * complete. `text` is a span of `source`. Reports its errors there. */
const struct format *format_compile(inf_context *ctx, const struct definition *definition,
                                    struct source *source, struct span text);

#endif
