/* cursor.h - reading the numbers, strings and references that bytecode is made of.
 *
 * No read passes the cursor's end. The first fault is reported and remembered, and reads go on to
 * give zero, nothing or NULL, so a run of them needs only one test, of `has_failed`. A count is
 * never more than the bytes that are left, so it is safe to allocate and loop by it.
 */
#ifndef BYTECODE_CURSOR_H
#define BYTECODE_CURSOR_H

#include "type_syntax/parser.h"

/* The first field of a larger record that is private to the bytecode reader. */
struct decoding {
    struct parser *parser; /* for the context and scratch memory, and for what is stored as text */
    bool failed;
    uint64_t allowance; /* see `afford` */
};

struct cursor {
    struct decoding *decoding;
    const char *at, *end;
};

static inline inf_context *cursor_context(const struct cursor *cursor)
{
    return cursor->decoding->parser->context;
}

static inline bool has_failed(const struct cursor *cursor)
{
    return cursor->decoding->failed;
}

static inline size_t bytes_left(const struct cursor *cursor)
{
    return (size_t)(cursor->end - cursor->at);
}

/* Passes on `succeeded`, and remembers a failure that someone else has reported. */
static inline bool note_outcome(struct cursor *cursor, bool succeeded)
{
    cursor->decoding->failed |= !succeeded;
    return !has_failed(cursor);
}

/* Passes on `holds`; otherwise reports that the file is damaged, since it has `what`. */
bool report_damage(struct cursor *cursor, const char *what);

static inline bool insist(struct cursor *cursor, bool holds, const char *what)
{
    return holds ? !has_failed(cursor) : report_damage(cursor, what);
}

/* Both report something that may be valid and cannot be read, and return false. The first adds how
 * to convert the file. */
bool report_unsupported(struct cursor *cursor, const char *format, ...) INF_PRINTF_LIKE(2);
bool report_unreadable(struct cursor *cursor, const char *format, ...) INF_PRINTF_LIKE(2);

/* A few bytes can ask for much work, by referring to something large. Such work is paid for from an
 * allowance in proportion to the file; this reports that it has run out. */
bool afford(struct cursor *cursor, uint64_t work);

/* Zeroed, and kept until the type, attribute or op is made. NULL after any failure. */
void *cursor_scratch(struct cursor *cursor, size_t count, size_t item_size);
#define CURSOR_ARRAY(cursor, type, count) ((type *)cursor_scratch(cursor, count, sizeof(type)))

uint8_t read_byte(struct cursor *cursor);
uint64_t read_long_varint(struct cursor *cursor);

/* The trailing zeros of the first byte count the bytes that follow it. */
static inline uint64_t read_varint(struct cursor *cursor)
{
    if (cursor->at < cursor->end && *cursor->at & 1)
        return (uint64_t)(unsigned char)*cursor->at++ >> 1;
    return read_long_varint(cursor);
}

int64_t read_signed(struct cursor *cursor);

/* A varint whose lowest bit is a flag. */
static inline uint64_t read_flagged(struct cursor *cursor, bool *flag)
{
    uint64_t bits = read_varint(cursor);
    *flag = bits & 1;
    return bits >> 1;
}

/* Of items that take at least a byte each. */
static inline uint32_t checked_count(struct cursor *cursor, uint64_t count)
{
    return insist(cursor, count <= bytes_left(cursor), "a list that is longer than its room")
               ? (uint32_t)count
               : 0;
}

static inline uint32_t read_count(struct cursor *cursor)
{
    return checked_count(cursor, read_varint(cursor));
}

/* The next `length` bytes; or as many as a varint says. */
struct cursor read_bytes(struct cursor *cursor, uint64_t length);
struct span read_blob(struct cursor *cursor);

/* Passes the padding up to an offset in the file that is a multiple of `alignment`. */
void skip_padding(struct cursor *cursor, uint64_t alignment);

/* A list of signed varints, as an `array<i64>`. */
const inf_attr *read_integers(struct cursor *cursor);

/* An integer or float attribute of the type, which may be NULL. */
const inf_attr *read_number(struct cursor *cursor, const inf_type *type);

/* References to the file's tables. In entries.c. */
const struct name *read_string(struct cursor *cursor);
const inf_type *read_type(struct cursor *cursor);
const inf_attr *read_attribute(struct cursor *cursor);
const inf_attr *read_optional_attribute(struct cursor *cursor);
const inf_attr *read_attribute_of_kind(struct cursor *cursor, enum attr_kind kind);
const struct name *read_resource_key(struct cursor *cursor);

#endif
