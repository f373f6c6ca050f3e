/* support.c - memory, input and small helpers for the command. */
#include "cli/support.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *must_have(void *block)
{
    if (block)
        return block;
    fputs("infimum: error[out-of-memory]: ran out of memory\n", stderr);
    _Exit(STATUS_CANNOT_RUN);
}

void *allocate(size_t count, size_t item_size)
{
    return must_have(calloc(count ? count : 1, item_size));
}

char *format_text_list(const char *format, va_list arguments)
{
    va_list measured;
    va_copy(measured, arguments);
    int length = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    size_t size = length > 0 ? (size_t)length + 1 : 1;
    char *text = allocate(size, 1);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *format_text(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = format_text_list(format, arguments);
    va_end(arguments);
    return text;
}

/* The capacity is the next power of two, so it need not be stored. */
void *grow(void *items, size_t count, size_t item_size)
{
    bool is_full = (count & (count - 1)) == 0;
    return is_full ? must_have(reallocarray(items, count ? 2 * count : 1, item_size)) : items;
}

static bool read_stream(FILE *stream, struct text *text)
{
    for (size_t capacity = 1 << 16;; capacity *= 2) {
        text->bytes = must_have(realloc(text->bytes, capacity + 1));
        text->length += fread(text->bytes + text->length, 1, capacity - text->length, stream);
        text->bytes[text->length] = '\0';
        if (text->length < capacity)
            return !ferror(stream);
        if (text->length > UINT32_MAX) {
            errno = EFBIG;
            return false;
        }
    }
}

bool read_text(const char *path, struct text *text)
{
    bool is_stdin = strcmp(path, "-") == 0;
    *text = (struct text){.name = is_stdin ? "<stdin>" : path};
    FILE *stream = is_stdin ? stdin : fopen(path, "rb");
    if (!stream)
        return false;
    bool read = read_stream(stream, text);
    int error = errno;
    if (!is_stdin)
        fclose(stream);
    if (!read) {
        free(text->bytes);
        text->bytes = NULL;
    }
    errno = error;
    return read;
}

const char *scan_number(const char *text, uint32_t *number)
{
    const char *end = text;
    uint64_t value = 0;
    for (; *end >= '0' && *end <= '9'; end++) {
        value = value * 10 + (uint64_t)(*end - '0');
        if (value > UINT32_MAX)
            return NULL;
    }
    *number = (uint32_t)value;
    return end > text ? end : NULL;
}

const char *after_prefix(const char *text, const char *prefix)
{
    size_t length = strlen(prefix);
    return strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

const char *after_byte_order_mark(const char *text)
{
    const char *rest = after_prefix(text, "\xEF\xBB\xBF");
    return rest ? rest : text;
}
