/* writer.c - buffering text, and formatting numbers. */
#include "base/writer.h"

#include <stdio.h>

enum { STREAM_BUFFER = 1 << 16, FIRST_BUFFER = 128 };

bool writer_flush(struct writer *out)
{
    if (out->sink && out->length) {
        out->failed = out->failed || !out->sink(out->user, out->bytes, out->length);
        out->length = 0;
    }
    return !out->failed;
}

/* Leaves room for `length` bytes and a NUL. */
static bool make_room(struct writer *out, size_t length)
{
    if (length < out->capacity - out->length)
        return !out->failed;
    if (!writer_flush(out))
        return false;
    if (length < out->capacity - out->length)
        return true;
    size_t capacity = 2 * (out->length + length) + (out->sink ? STREAM_BUFFER : FIRST_BUFFER);
    char *bytes = heap_resize(out->heap, out->bytes, capacity, 1);
    out->failed = !bytes;
    if (bytes) {
        out->bytes = bytes;
        out->capacity = capacity;
    }
    return bytes;
}

void write_overflowing(struct writer *out, const char *bytes, size_t length)
{
    if (out->sink && length >= STREAM_BUFFER) {
        out->failed = !writer_flush(out) || !out->sink(out->user, bytes, length);
    } else if (length && make_room(out, length)) {
        memcpy(out->bytes + out->length, bytes, length);
        out->length += length;
    }
}

static size_t digit_count(uint64_t number)
{
    static const uint64_t least_longer[] = {0,
                                            10u,
                                            100u,
                                            1000u,
                                            10000u,
                                            100000u,
                                            1000000u,
                                            10000000u,
                                            100000000u,
                                            1000000000u,
                                            10000000000u,
                                            100000000000u,
                                            1000000000000u,
                                            10000000000000u,
                                            100000000000000u,
                                            1000000000000000u,
                                            10000000000000000u,
                                            100000000000000000u,
                                            1000000000000000000u,
                                            10000000000000000000u};
    /* 1233/4096 is log10(2), nearly, so the estimate is right or one too few. */
    size_t estimate = (size_t)(64 - __builtin_clzll(number | 1)) * 1233 >> 12;
    return estimate + (number >= least_longer[estimate]);
}

void write_unsigned(struct writer *out, uint64_t number)
{
    static const char pairs[] = "00010203040506070809101112131415161718192021222324"
                                "25262728293031323334353637383940414243444546474849"
                                "50515253545556575859606162636465666768697071727374"
                                "75767778798081828384858687888990919293949596979899";
    size_t length = digit_count(number);
    if (length >= out->capacity - out->length && !make_room(out, length))
        return;
    char *first = out->bytes + out->length;
    out->length += length;
    for (; length >= 2; length -= 2, number /= 100)
        memcpy(first + length - 2, pairs + number % 100 * 2, 2);
    if (length)
        *first = (char)('0' + number);
}

void write_integer(struct writer *out, int64_t number)
{
    if (number < 0)
        write_char(out, '-');
    write_unsigned(out, number < 0 ? 0 - (uint64_t)number : (uint64_t)number);
}

void write_format_list(struct writer *out, const char *format, va_list arguments)
{
    va_list measured;
    va_copy(measured, arguments);
    int length = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    if (length > 0 && make_room(out, (size_t)length))
        out->length +=
            (size_t)vsnprintf(out->bytes + out->length, (size_t)length + 1, format, arguments);
}

void write_format(struct writer *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_format_list(out, format, arguments);
    va_end(arguments);
}

const char *writer_string(struct writer *out)
{
    if (out->failed || !out->bytes)
        return "";
    out->bytes[out->length] = '\0';
    return out->bytes;
}

void writer_release(struct writer *out)
{
    heap_free(out->heap, out->bytes);
    *out = (struct writer){.heap = out->heap};
}
