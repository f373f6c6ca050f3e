/* wire.c - protobuf's wire format, by way of nanopb's streams. */
#include "dialects/onnx/wire.h"

#include <pb_decode.h>
#include <pb_encode.h>

enum { LONGEST_HEAD = 16 }; /* a tag and a varint */

static pb_istream_t stream_of(struct span bytes)
{
    return pb_istream_from_buffer((const pb_byte_t *)bytes.start, bytes.length);
}

/* For WIRE_BYTES, the number is the length. ONNX has no groups. */
static bool decode_number(pb_istream_t *stream, uint32_t wire_type, uint64_t *bits)
{
    if (wire_type == WIRE_FIXED64)
        return pb_decode_fixed64(stream, bits);
    if (wire_type != WIRE_FIXED32)
        return (wire_type == WIRE_VARINT || wire_type == WIRE_BYTES) &&
               pb_decode_varint(stream, bits);
    uint32_t narrow = 0;
    bool decoded = pb_decode_fixed32(stream, &narrow);
    *bits = narrow;
    return decoded;
}

static bool note_damage(struct wire *wire, const char *at)
{
    wire->damage = wire->damage ? wire->damage : at;
    return false;
}

bool decode_field(struct wire *wire, const char *end, struct field *field)
{
    pb_istream_t stream = stream_of(span_between(field->start, end));
    if (!pb_decode_varint32(&stream, &field->tag) || field->tag < VARINT(1) ||
        !decode_number(&stream, field->tag & WIRE_MASK, &field->integer))
        return note_damage(wire, field->start);
    uint64_t length = (field->tag & WIRE_MASK) == WIRE_BYTES ? field->integer : 0;
    if (length > stream.bytes_left)
        return note_damage(wire, field->start);
    field->bytes = (struct span){end - stream.bytes_left, (size_t)length};
    return true;
}

struct field find_field(struct wire *wire, struct span message, uint32_t tag)
{
    struct field found = {0};
    FOR_EACH_FIELD(field, wire, message)
    if (field.tag == tag)
        found = field;
    return found;
}

bool each_number(struct wire *wire, struct span message, uint32_t tag, number_visitor *visit,
                 void *user)
{
    FOR_EACH_FIELD(field, wire, message)
    {
        if (field.tag == tag && !visit(user, field.integer))
            return false;
        if (field.tag != ((tag & ~(uint32_t)WIRE_MASK) | WIRE_BYTES))
            continue;
        for (pb_istream_t packed = stream_of(field.bytes); packed.bytes_left;) {
            uint64_t bits;
            if (!decode_number(&packed, tag & WIRE_MASK, &bits))
                return note_damage(wire, field.start);
            if (!visit(user, bits))
                return false;
        }
    }
    return !wire->damage;
}

static size_t encode_head(char head[LONGEST_HEAD], uint32_t tag, uint64_t number)
{
    pb_ostream_t stream = pb_ostream_from_buffer((pb_byte_t *)head, LONGEST_HEAD);
    pb_encode_varint(&stream, tag);
    pb_encode_varint(&stream, number);
    return stream.bytes_written;
}

void write_number_field(struct writer *out, uint32_t tag, uint64_t number)
{
    char head[LONGEST_HEAD];
    write_bytes(out, head, encode_head(head, tag, number));
}

void write_bytes_field(struct writer *out, uint32_t tag, struct span bytes)
{
    write_field_head(out, tag, bytes.length);
    write_span(out, bytes);
}

void enclose_field(struct writer *out, uint32_t tag, size_t start)
{
    char head[LONGEST_HEAD];
    size_t length = out->length - start, head_length = encode_head(head, tag, length);
    write_bytes(out, head, head_length);
    if (out->failed)
        return;
    memmove(out->bytes + start + head_length, out->bytes + start, length);
    memcpy(out->bytes + start, head, head_length);
}
