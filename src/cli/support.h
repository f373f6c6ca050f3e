/* support.h - memory, input and small helpers for the command. */
#ifndef CLI_SUPPORT_H
#define CLI_SUPPORT_H

#include <infimum/core.h>

#include <stdarg.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* The exit status. Of several, the highest stands. */
enum status { STATUS_OK, STATUS_INPUT_ERRORS, STATUS_CANNOT_RUN };

/* Unlike the library, the command ends when its own memory runs out, so none of these fails. */
void *must_have(void *block);
void *allocate(size_t count, size_t item_size);
char *format_text(const char *format, ...) INF_PRINTF_LIKE(1);
char *format_text_list(const char *format, va_list arguments);

/* Makes room for one more item in an array that has only ever been grown in this way. */
void *grow(void *items, size_t count, size_t item_size);

#define APPEND(items, count, ...) \
    ((items) = grow(items, count, sizeof *(items)), (items)[count] = (__VA_ARGS__), (count)++)

struct text {
    const char *name;
    char *bytes; /* from malloc, and NUL-terminated */
    size_t length;
};

/* Reads all of a file, or for `-` standard input. False sets errno. */
bool read_text(const char *path, struct text *text);

/* The text without its byte-order mark, if it has one. */
const char *after_byte_order_mark(const char *text);

/* Reads decimal digits. Returns what follows them, or NULL if there are none or too many. */
const char *scan_number(const char *text, uint32_t *number);

/* What follows `prefix` in `text`, or NULL if it does not start so. */
const char *after_prefix(const char *text, const char *prefix);

#endif
