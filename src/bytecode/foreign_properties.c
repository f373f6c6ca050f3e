/* foreign_properties.c - reading and writing an op's properties by a layout from the table. */
#include "bytecode/foreign_properties.h"

#include "bytecode/bytecode.h"
#include "bytecode/cursor.h"
#include "bytecode/encoder.h"

bool is_surveyed_dialect(struct span dialect)
{
    const char *const *name = surveyed_dialects;
    while (*name && !span_is(dialect, *name))
        name++;
    return *name;
}

const struct foreign_layout *find_foreign_layout(const struct name *op)
{
    for (const struct foreign_layout *layout = foreign_layouts; layout->op; layout++)
        if (span_is(name_span(op), layout->op))
            return layout;
    return NULL;
}

/* Writing */

static bool put_natural(struct encoder *encoder, const inf_attr *number)
{
    put_varint(encoder, (uint64_t)number->integer);
    return number->kind == ATTR_INTEGER && number->integer >= 0;
}

/* `value` is NULL if the op lacks it. False if it cannot be stored so. */
static bool put_property(struct encoder *encoder, enum property_storage storage,
                         const inf_attr *value)
{
    inf_context *ctx = encoder->context;
    switch (storage) {
    case STORED_ATTRIBUTE:
        if (value)
            put_attribute(encoder, value);
        return value;
    case STORED_OPTIONAL_ATTRIBUTE:
        put_optional_attribute(encoder, value);
        return true;
    case STORED_CASE:
        if (!value)
            put_varint(encoder, 0);
        return !value || put_natural(encoder, value);
    case STORED_FLAG: {
        bool is_set = value && value != attr_bool(ctx, false);
        put_byte(encoder, is_set);
        return !is_set || value->kind == ATTR_UNIT || value == attr_bool(ctx, true);
    }
    default:
        put_byte(encoder, value && value->count);
        return !value || (value->kind == ATTR_ARRAY && value->count <= 1 &&
                          (!value->count || put_natural(encoder, value->items[0])));
    }
}

void put_foreign_properties(struct encoder *encoder, const struct foreign_layout *layout,
                            const inf_attr *properties)
{
    bool fits = layout->properties->name && properties->kind == ATTR_DICTIONARY;
    uint32_t count = 0;
    for (const struct stored_property *own = layout->properties; fits && own->name; own++) {
        const inf_attr *value = dictionary_find(properties, span_of(own->name));
        fits = put_property(encoder, own->storage, value);
        count += value != NULL;
    }
    if (!fits || count != dictionary_count(properties))
        encoder_refuse(encoder, E_BYTECODE,
                       "cannot write the properties of '%s': they have their own encoding, which "
                       "is not known for %s",
                       layout->op, attr_text(encoder->context, properties));
}

/* Reading */

bool follows_foreign_layout(const struct cursor *cursor, const struct foreign_layout *layout)
{
    const char *producer = bytecode_producer(cursor->decoding->parser->source).start;
    const char *const *known = foreign_layout_producers;
    while (*known && strncmp(producer, *known, strlen(*known)) != 0)
        known++;
    return *known && layout && layout->properties->name;
}

static const inf_attr *read_natural(struct cursor *cursor, uint32_t width)
{
    inf_context *ctx = cursor_context(cursor);
    uint64_t number = read_varint(cursor);
    const inf_type *type = type_integer(ctx, width, SIGNLESS);
    return type && insist(cursor, !(number >> (width - 1)), "a property that is out of range")
               ? attr_integer(ctx, type, (int64_t)number)
               : NULL;
}

/* NULL if the op lacks it, or after a failure. */
static const inf_attr *read_property(struct cursor *cursor, const struct stored_property *property)
{
    inf_context *ctx = cursor_context(cursor);
    switch (property->storage) {
    case STORED_ATTRIBUTE:
        return read_attribute(cursor);
    case STORED_OPTIONAL_ATTRIBUTE:
        return read_optional_attribute(cursor);
    case STORED_CASE:
        return read_natural(cursor, property->width);
    case STORED_FLAG:
        return read_byte(cursor) ? attr_unit(ctx) : attr_bool(ctx, false);
    default: {
        if (!read_byte(cursor))
            return attr_array(ctx, NULL, 0);
        const inf_attr *number = read_natural(cursor, 64);
        return number ? attr_array(ctx, &number, 1) : NULL;
    }
    }
}

const inf_attr *read_foreign_properties(struct cursor *cursor, const struct foreign_layout *layout)
{
    inf_context *ctx = cursor_context(cursor);
    struct named_attr entries[MOST_STORED_PROPERTIES];
    uint32_t count = 0;
    for (const struct stored_property *own = layout->properties; own->name; own++) {
        const inf_attr *value = read_property(cursor, own);
        if (value)
            entries[count++] = (struct named_attr){name_get(ctx, span_of(own->name)), value};
    }
    return note_outcome(cursor, !ctx->heap.exhausted) &&
                   insist(cursor, !bytes_left(cursor), "an op with properties left over")
               ? attr_dictionary(ctx, entries, count)
               : NULL;
}
