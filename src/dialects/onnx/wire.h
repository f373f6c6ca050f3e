/* wire.h - the fields of a protobuf message, read in place.
 *
 * A nested message, a string or a tensor's data is a span of the file, so passing over one costs
 * nothing and touches none of its pages.
 */
#ifndef DIALECTS_ONNX_WIRE_H
#define DIALECTS_ONNX_WIRE_H

#include "base/span.h"
#include "base/writer.h"

/* A tag is a field's number and then its wire type. */
enum { WIRE_VARINT = 0, WIRE_FIXED64 = 1, WIRE_BYTES = 2, WIRE_FIXED32 = 5, WIRE_MASK = 7 };

#define VARINT(number) ((number) << 3 | WIRE_VARINT)
#define FIXED64(number) ((number) << 3 | WIRE_FIXED64)
#define BYTES(number) ((number) << 3 | WIRE_BYTES)
#define FIXED32(number) ((number) << 3 | WIRE_FIXED32)

struct field {
    const char *start; /* of its tag; NULL for a field that is absent */
    uint32_t tag;
    uint64_t integer;  /* the bits of a number */
    struct span bytes; /* of any other; for a number, empty and at its end */
};

/* Where the first field that could not be read starts. Such a field ends its message. */
struct wire {
    const char *damage;
};

bool decode_field(struct wire *wire, const char *end, struct field *field);

static inline const char *field_end(struct field field)
{
    return field.bytes.start + field.bytes.length;
}

/* The whole field, with its tag. */
static inline struct span field_span(struct field field)
{
    return span_between(field.start, field_end(field));
}

/* Moves `field` on to the next, in a message that ends at `end`. Most are short strings. */
static inline bool next_field(struct wire *wire, const char *end, struct field *field)
{
    const char *at = field->start = field_end(*field);
    const unsigned char *head = (const unsigned char *)at;
    if (end - at < 2 || (head[0] | head[1]) & 0x80 || (head[0] & WIRE_MASK) != WIRE_BYTES ||
        head[0] < BYTES(1) || head[1] > end - at - 2)
        return at != end && decode_field(wire, end, field);
    field->tag = head[0];
    field->bytes = (struct span){at + 2, head[1]};
    return true;
}

/* A message that is absent has a NULL start, and no fields. */
#define FOR_EACH_FIELD(each, wire, message)                     \
    for (struct field(each) = {.bytes.start = (message).start}; \
         (message).length && next_field(wire, (message).start + (message).length, &(each));)

/* The last with that tag, which is the one that counts. */
struct field find_field(struct wire *wire, struct span message, uint32_t tag);

/* Visits the numbers of a repeated field, packed or not, until `visit` returns false. `tag` is that
 * of one number by itself. */
typedef bool number_visitor(void *user, uint64_t bits);
bool each_number(struct wire *wire, struct span message, uint32_t tag, number_visitor *visit,
                 void *user);

void write_number_field(struct writer *out, uint32_t tag, uint64_t number);
void write_bytes_field(struct writer *out, uint32_t tag, struct span bytes);

/* What comes before the bytes of a field. */
static inline void write_field_head(struct writer *out, uint32_t tag, uint64_t length)
{
    write_number_field(out, tag, length);
}

/* Makes a field of all that a writer without a sink has collected since it had `start` bytes. */
void enclose_field(struct writer *out, uint32_t tag, size_t start);

#endif
