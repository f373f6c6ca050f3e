/* cursor.c - the primitives of bytecode, and reporting its faults. */
#include "bytecode/cursor.h"

#include "bytecode/container.h"
#include "types/scalar.h"

static struct place cursor_place(const struct cursor *cursor)
{
    return parser_place(cursor->decoding->parser, cursor->at);
}

bool report_damage(struct cursor *cursor, const char *what)
{
    if (!has_failed(cursor))
        report_error(&cursor_context(cursor)->diagnostics, cursor_place(cursor), E_BYTECODE,
                     "the bytecode is damaged: it has %s", what);
    return note_outcome(cursor, false);
}

bool report_unsupported(struct cursor *cursor, const char *format, ...)
{
    if (has_failed(cursor))
        return false;
    struct diagnostics *diagnostics = &cursor_context(cursor)->diagnostics;
    va_list arguments;
    va_start(arguments, format);
    report_list(diagnostics, INF_ERROR, cursor_place(cursor), E_BYTECODE, format, arguments);
    va_end(arguments);
    report_note(diagnostics, cursor_place(cursor),
                "convert the file to text with the tools that wrote it, as in 'mlir-opt "
                "--mlir-print-op-generic'");
    return note_outcome(cursor, false);
}

bool report_unreadable(struct cursor *cursor, const char *format, ...)
{
    if (has_failed(cursor))
        return false;
    va_list arguments;
    va_start(arguments, format);
    report_list(&cursor_context(cursor)->diagnostics, INF_ERROR, cursor_place(cursor), E_BYTECODE,
                format, arguments);
    va_end(arguments);
    return note_outcome(cursor, false);
}

bool afford(struct cursor *cursor, uint64_t work)
{
    if (has_failed(cursor))
        return false;
    if (work <= cursor->decoding->allowance) {
        cursor->decoding->allowance -= work;
        return true;
    }
    report_error(&cursor_context(cursor)->diagnostics, cursor_place(cursor), E_LIMIT,
                 "the bytecode expands to far more than its own size");
    return note_outcome(cursor, false);
}

void *cursor_scratch(struct cursor *cursor, size_t count, size_t item_size)
{
    if (has_failed(cursor))
        return NULL;
    void *items = arena_zeroed(&cursor->decoding->parser->scratch, count, item_size);
    return note_outcome(cursor, items) ? items : NULL;
}

struct cursor read_bytes(struct cursor *cursor, uint64_t length)
{
    if (length > bytes_left(cursor)) {
        report_damage(cursor, "been cut short");
        cursor->at = cursor->end;
        return *cursor;
    }
    struct cursor part = {cursor->decoding, cursor->at, cursor->at + length};
    cursor->at = part.end;
    return part;
}

struct span read_blob(struct cursor *cursor)
{
    struct cursor blob = read_bytes(cursor, read_varint(cursor));
    return span_between(blob.at, blob.end);
}

uint8_t read_byte(struct cursor *cursor)
{
    struct cursor byte = read_bytes(cursor, 1);
    return bytes_left(&byte) ? (uint8_t)*byte.at : 0;
}

uint64_t read_long_varint(struct cursor *cursor)
{
    unsigned first = read_byte(cursor), extra = (unsigned)__builtin_ctz(first | 0x100);
    struct cursor rest = read_bytes(cursor, extra);
    uint64_t high = 0;
    while (rest.end > rest.at)
        high = high << 8 | (unsigned char)*--rest.end;
    return first ? high << (7 - extra) | first >> (extra + 1) : high;
}

/* The lowest bit is the sign. */
int64_t read_signed(struct cursor *cursor)
{
    uint64_t bits = read_varint(cursor);
    return (int64_t)(bits >> 1 ^ -(bits & 1));
}

void skip_padding(struct cursor *cursor, uint64_t alignment)
{
    if (!insist(cursor, alignment <= UINT32_MAX && __builtin_popcountll(alignment) == 1,
                "an alignment that is not a power of two"))
        return;
    struct cursor padding =
        read_bytes(cursor, -(uint64_t)cursor_place(cursor).offset & (alignment - 1));
    while (bytes_left(&padding) && !has_failed(cursor))
        insist(&padding, read_byte(&padding) == PADDING_BYTE, "data where padding belongs");
}

const inf_attr *read_integers(struct cursor *cursor)
{
    inf_context *ctx = cursor_context(cursor);
    const inf_type *i64 = type_integer(ctx, 64, SIGNLESS);
    uint32_t count = read_count(cursor);
    int64_t *values = CURSOR_ARRAY(cursor, int64_t, count);
    for (uint32_t i = 0; values && i < count; i++)
        values[i] = read_signed(cursor);
    const inf_attr *array = values && i64 ? attr_dense_array(ctx, i64, values, count) : NULL;
    return note_outcome(cursor, array) ? array : NULL;
}

/* number ::= byte | signed-varint | count signed-varint*, for up to 8, up to 64, and more bits */
const inf_attr *read_number(struct cursor *cursor, const inf_type *type)
{
    size_t size = note_outcome(cursor, type) ? scalar_size(type) : 0;
    unsigned char *bytes = afford(cursor, size) ? CURSOR_ARRAY(cursor, unsigned char, size) : NULL;
    if (!bytes)
        return NULL;
    uint32_t words = size > sizeof(uint64_t) ? read_count(cursor) : 1;
    for (size_t word = 0; word < words; word++) {
        uint64_t bits = size > 1 ? (uint64_t)read_signed(cursor) : read_byte(cursor);
        for (size_t i = 8 * word; i < size && i < 8 * (word + 1); i++, bits >>= 8)
            bytes[i] = (unsigned char)bits;
    }
    const inf_attr *number = attr_scalar(cursor_context(cursor), type, bytes);
    return note_outcome(cursor, number) ? number : NULL;
}
