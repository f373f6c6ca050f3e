/* writer.c - buffering text, and formatting numbers. */
#include "base/writer.h"

#include <endian.h>
#include <stdio.h>

enum { STREAM_BUFFER = 1 << 16, FIRST_BUFFER = 128 };

bool writer_flush(struct writer *out)
{
    if (out->sink && out->length) {
        out->failed = out->failed || heap_is_cancelled(out->heap) ||
                      !out->sink(out->user, out->bytes, out->length);
        out->length = 0;
    }
    return !out->failed;
}

/* Leaves room for `length` bytes and a NUL. */
__attribute__((noinline)) static bool make_room(struct writer *out, size_t length)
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
        out->failed = !writer_flush(out) || heap_is_cancelled(out->heap) ||
                      !out->sink(out->user, bytes, length);
    } else if (length && make_room(out, length)) {
        memcpy(out->bytes + out->length, bytes, length);
        out->length += length;
    }
}

enum { WORD_DIGITS = 8, PAST_WORD_DIGITS = 100000000 };

/* The digits of a number below 10^8, one to a byte, from the lowest byte up. Each step halves every
 * group of digits at once, dividing by way of a product that is exact over the group's range. */
static uint64_t spread_digits(uint32_t number)
{
    uint64_t fours = number / 10000 | (uint64_t)(number % 10000) << 32;
    uint64_t hundreds = fours * 10486 >> 20 & UINT64_C(0x7F0000007F);
    uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    uint64_t tens = twos * 103 >> 10 & UINT64_C(0x000F000F000F000F);
    return tens | (twos - 10 * tens) << 8;
}

static inline void write_digits(struct writer *out, uint64_t digits, unsigned skipped)
{
    if (WORD_DIGITS >= out->capacity - out->length && !make_room(out, WORD_DIGITS))
        return;
    uint64_t text = htole64((digits | UINT64_C(0x3030303030303030)) >> 8 * skipped);
    size_t length = out->length;
    out->length = length + WORD_DIGITS - skipped;
    memcpy(out->bytes + length, &text, sizeof text);
}

RARE static void write_long_unsigned(struct writer *out, uint64_t number)
{
    write_unsigned(out, number / PAST_WORD_DIGITS);
    write_digits(out, spread_digits((uint32_t)(number % PAST_WORD_DIGITS)), 0);
}

void write_unsigned(struct writer *out, uint64_t number)
{
    if (number >= PAST_WORD_DIGITS) {
        write_long_unsigned(out, number);
        return;
    }
    uint64_t digits = spread_digits((uint32_t)number);
    write_digits(out, digits, (unsigned)__builtin_ctzll(digits | UINT64_C(1) << 56) / 8);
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
