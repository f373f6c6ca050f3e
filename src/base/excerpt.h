/* excerpt.h - showing untrusted text on a terminal.
 *
 * Control characters, bidirectional overrides and bytes that are not UTF-8 are written as `\xNN`.
 * Columns are counted without asking the locale.
 */
#ifndef BASE_EXCERPT_H
#define BASE_EXCERPT_H

#include "base/source.h"
#include "base/writer.h"

void write_printable(struct writer *out, struct span text);

/* The bytes of the name, number, string or single character at `place`; at most 4096. */
uint32_t token_width(struct place place);

/* In columns. */
struct highlight {
    uint32_t start, width;
};

/* Writes the line at `place`, or of a long one the part around it, in constant time. Returns where
 * the `width` bytes at `place` are in what was written. */
struct highlight write_excerpt(struct writer *out, struct place place, uint32_t width);

#endif
