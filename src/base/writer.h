/* writer.h - text on its way out.
 *
 * Without a sink a writer collects all of its text; with one it streams. After a failure further
 * writes do nothing, so callers test once, at the end. Initialise as `{.heap = heap}`.
 */
#ifndef BASE_WRITER_H
#define BASE_WRITER_H

#include "base/memory.h"
#include "base/span.h"

#include <stdarg.h>

struct writer {
    struct heap *heap;
    inf_sink *sink;
    void *user;
    char *bytes;
    size_t length, capacity;
    bool failed;
};

RARE void write_overflowing(struct writer *out, const char *bytes, size_t length);

static inline void write_bytes(struct writer *out, const char *bytes, size_t length)
{
    if (length >= out->capacity - out->length) {
        write_overflowing(out, bytes, length);
        return;
    }
    memcpy(out->bytes + out->length, bytes, length);
    out->length += length;
}

static inline void write_char(struct writer *out, char character)
{
    write_bytes(out, &character, 1);
}

static inline void write_string(struct writer *out, const char *string)
{
    write_bytes(out, string, strlen(string));
}

static inline void write_span(struct writer *out, struct span span)
{
    if (span.length)
        write_bytes(out, span.start, span.length);
}

void write_unsigned(struct writer *out, uint64_t number);
void write_integer(struct writer *out, int64_t number);
void write_format(struct writer *out, const char *format, ...) INF_PRINTF_LIKE(2);
void write_format_list(struct writer *out, const char *format, va_list arguments);

/* What a writer without a sink has collected, NUL-terminated; empty after a failure. */
const char *writer_string(struct writer *out);

/* Hands what is buffered to the sink. False if any write has failed. */
bool writer_flush(struct writer *out);
void writer_release(struct writer *out);

#endif
