/* elements_printer.c - writing dense, sparse and resource attributes, large ones as a stream. */
#include "base/hex.h"
#include "type_syntax/literal.h"
#include "type_syntax/number.h"
#include "types/elements.h"

enum { STREAM_STEP = 1 << 20, BATCH_BYTES = 1 << 14 };

/* Gives back the pages of a borrowed literal that lie before `at`. */
static void evict_before(const inf_context *ctx, const char *at)
{
    for (uint32_t i = ctx->sources.count; i-- > 0;) {
        struct source *source = ctx->sources.items[i];
        uintptr_t offset = (uintptr_t)at - (uintptr_t)source->text;
        if (offset <= source->length) {
            source_evict(source, (uint32_t)offset);
            return;
        }
    }
}

typedef void piece_writer(struct writer *out, struct span piece);

static void stream(struct printer *printer, struct span text, piece_writer *write_piece)
{
    const char *at = text.start, *end = at + text.length;
    while (at < end && !printer->out->failed) {
        const char *next = end - at > STREAM_STEP ? at + STREAM_STEP : end;
        write_piece(printer->out, span_between(at, next));
        evict_before(printer->context, at = next);
    }
}

/* Without branches, so that a loop over it is vectorised. */
static bool is_plain(char character)
{
    return ((unsigned char)(character - ' ') <= '~' - ' ') | (character == '\n') |
           (character == '\t');
}

/* A literal may hold any byte in a comment. Those that are not plain become spaces, and any line
 * ending a newline. `text` is part of a literal that goes on past it, or ends in a bracket. */
static void write_plainly(struct writer *out, struct span text)
{
    unsigned char all_plain = true;
    for (size_t i = 0; i < text.length; i++)
        all_plain &= is_plain(text.start[i]);
    if (all_plain) {
        write_span(out, text);
        return;
    }
    for (const char *at = text.start; at < text.start + text.length; at++)
        if (*at != '\r')
            write_char(out, is_plain(*at) ? *at : ' ');
        else if (at[1] != '\n')
            write_char(out, '\n');
}

static void write_as_hex(struct writer *out, struct span bytes)
{
    write_hex(out, (const unsigned char *)bytes.start, bytes.length);
}

/* The elements of an attribute that is neither packed nor hexadecimal, in order. */
struct element_reader {
    inf_context *context;
    const inf_attr *dense;
    struct element_layout layout;
    bool is_splat; /* then each read is of one element */
    const char *cursor;
    size_t batch;          /* elements that one read may ask for; a multiple of eight */
    unsigned char *buffer; /* for those of text */
};

/* The next `count` elements, or NULL if memory runs out. */
static const unsigned char *read_elements(struct element_reader *reader, size_t count)
{
    const struct element_layout *layout = &reader->layout;
    if (reader->is_splat)
        return (const unsigned char *)reader->cursor;
    if (reader->dense->variant != DENSE_TEXT) {
        reader->cursor += count * layout->size;
        return (const unsigned char *)reader->cursor - count * layout->size;
    }
    struct heap *heap = &reader->context->heap;
    if (!reader->buffer && !(reader->buffer = heap_resize(heap, NULL, reader->batch, layout->size)))
        return NULL;
    size_t size = scalar_size(layout->scalar);
    for (size_t i = 0; i < count * layout->scalars; i++) {
        struct number number;
        next_element(&reader->cursor, &number);
        if (number_encode(heap, &number, layout->scalar, reader->buffer + i * size))
            return NULL;
    }
    evict_before(reader->context, reader->cursor);
    return reader->buffer;
}

static struct element_reader start_reading(inf_context *ctx, const inf_attr *dense)
{
    struct element_layout layout = element_layout(dense->type);
    return (struct element_reader){.context = ctx,
                                   .dense = dense,
                                   .layout = layout,
                                   .is_splat = dense_is_splat(dense),
                                   .cursor = dense->data.start,
                                   .batch = 8 * (1 + BATCH_BYTES / (8 * layout.size + 1))};
}

static void write_packed(struct writer *out, const unsigned char *bits, size_t count,
                         piece_writer *write_piece)
{
    for (size_t first = 0; first < count; first += 8) {
        unsigned char byte = 0;
        for (size_t i = first; i < count && i < first + 8; i++)
            byte |= (unsigned char)(bits[i] << i % 8);
        write_piece(out, (struct span){(const char *)&byte, 1});
    }
}

static void write_raw(struct writer *out, struct element_reader *reader, uint64_t left,
                      piece_writer *write_piece)
{
    while (left && reader->layout.size && !out->failed) {
        size_t count = left < reader->batch ? left : reader->batch;
        const unsigned char *bytes = read_elements(reader, count);
        if (!bytes)
            out->failed = true;
        else if (reader->layout.packed)
            write_packed(out, bytes, count, write_piece);
        else
            write_piece(out, (struct span){(const char *)bytes, count * reader->layout.size});
        left -= count;
    }
}

void write_raw_elements(inf_context *ctx, const inf_attr *dense, struct writer *out)
{
    struct element_reader reader = start_reading(ctx, dense);
    if (dense->variant == DENSE_HEX || dense->variant == DENSE_RAW)
        stream(&(struct printer){.context = ctx, .out = out}, dense->data,
               dense->variant == DENSE_HEX ? write_hex_decoded : write_span);
    else if (reader.is_splat && reader.layout.packed)
        write_char(out, *dense->data.start ? '\xFF' : '\0');
    else
        write_raw(out, &reader, reader.is_splat ? 1 : dense_count(dense->type), write_span);
    heap_free(&ctx->heap, reader.buffer);
}

static void write_element(struct writer *out, struct element_reader *reader, size_t index)
{
    const inf_type *scalar = reader->layout.scalar;
    if (!scalar) {
        print_string(out, name_span(reader->dense->items[index]->name));
        return;
    }
    const unsigned char *bytes = read_elements(reader, 1);
    if (!bytes) {
        out->failed = true;
    } else if (reader->layout.scalars == 1) {
        write_scalar(out, scalar, bytes);
    } else {
        write_char(out, '(');
        write_scalar(out, scalar, bytes);
        write_char(out, ',');
        write_scalar(out, scalar, bytes + scalar_size(scalar));
        write_char(out, ')');
    }
}

/* Writes what spans `dimension` and those after it. Returns the index of the next element. */
static size_t write_lists(struct writer *out, struct element_reader *reader, int32_t dimension,
                          size_t index)
{
    const inf_type *type = reader->dense->type;
    if (dimension == type->rank) {
        write_element(out, reader, index);
        return index + 1;
    }
    write_char(out, '[');
    for (inf_size i = 0; i < type->sizes[dimension] && !out->failed; i++) {
        if (i)
            write_string(out, ", ");
        index = write_lists(out, reader, dimension + 1, index);
    }
    write_char(out, ']');
    return index;
}

/* The short forms that a literal may take in place of lists. */
enum { MAY_SPLAT = 1 << 0, MAY_HEX = 1 << 1 };

static void print_literal(struct printer *printer, const inf_attr *dense, unsigned forms)
{
    struct writer *out = printer->out;
    struct element_reader reader = start_reading(printer->context, dense);
    uint64_t count = dense_count(dense->type);
    if (reader.is_splat && forms & MAY_SPLAT) {
        write_element(out, &reader, 0);
    } else if (dense->variant == DENSE_TEXT && printer->verbatim_weights) {
        stream(printer, dense->data, write_plainly);
    } else if (forms & MAY_HEX && reader.layout.scalar && count > DENSE_MOST_LISTED) {
        write_string(out, "\"0x");
        if (dense->variant == DENSE_HEX)
            stream(printer, dense->data, printer->verbatim_weights ? write_span : write_hex_digits);
        else if (dense->variant == DENSE_RAW)
            stream(printer, dense->data, write_as_hex);
        else
            write_raw(out, &reader, count, write_as_hex);
        write_char(out, '"');
    } else if (count) {
        write_lists(out, &reader, 0, 0);
    }
    heap_free(&printer->context->heap, reader.buffer);
}

/* A splat of indices is read back as one index, so it cannot go with a list of values. */
static void print_sparse_parts(struct printer *printer, const inf_attr *indices,
                               const inf_attr *values)
{
    if (!dense_count(indices->type))
        return;
    bool has_bits = values->count || values->data.length; /* values of i0 have none to list */
    bool is_listed =
        !dense_is_splat(values) && (has_bits || dense_count(values->type) <= DENSE_MOST_LISTED);
    print_literal(printer, indices, is_listed ? 0 : MAY_SPLAT);
    write_string(printer->out, ", ");
    print_literal(printer, values, MAY_SPLAT | MAY_HEX);
}

void print_elements(struct printer *printer, const inf_attr *attr)
{
    struct writer *out = printer->out;
    if (attr->kind == ATTR_DENSE) {
        write_string(out, "dense<");
        print_literal(printer, attr, MAY_SPLAT | MAY_HEX);
    } else if (attr->kind == ATTR_RESOURCE) {
        write_string(out, "dense_resource<");
        print_identifier_or_string(out, name_span(attr->name));
    } else {
        write_string(out, "sparse<");
        print_sparse_parts(printer, attr->items[0], attr->items[1]);
    }
    write_char(out, '>');
}
