/* encoder.c - the primitives of bytecode on its way out, and the tables that they fill. */
#include "bytecode/encoder_parts.h"

#include "definitions/registry.h"
#include "ir/blobs.h"
#include "op_syntax/properties.h"
#include "types/elements.h"
#include "types/scalar.h"

void encoder_refuse(struct encoder *encoder, enum code code, const char *format, ...)
{
    if (encoder_has_failed(encoder))
        return;
    encoder->failed = true;
    va_list arguments;
    va_start(arguments, format);
    report_list(&encoder->context->diagnostics, INF_ERROR, op_place(encoder->module, encoder->op),
                code, format, arguments);
    va_end(arguments);
}

/* Numbers */

size_t varint_length(uint64_t number)
{
    size_t length = 1;
    while (length <= sizeof number && number >> 7 * length)
        length++;
    return length;
}

void write_varint(struct writer *out, uint64_t number)
{
    size_t length = varint_length(number);
    if (length > sizeof number) {
        write_char(out, 0);
        length = sizeof number;
    } else {
        number = (number << 1 | 1) << (length - 1);
    }
    for (; length; length--, number >>= 8)
        write_char(out, (char)number);
}

void put_byte(struct encoder *encoder, uint8_t byte)
{
    write_char(encoder->bytes, (char)byte);
}

void put_varint(struct encoder *encoder, uint64_t number)
{
    write_varint(encoder->bytes, number);
}

void put_signed(struct encoder *encoder, int64_t number)
{
    put_varint(encoder, (uint64_t)number << 1 ^ (number < 0 ? UINT64_MAX : 0));
}

void put_blob(struct encoder *encoder, struct span bytes)
{
    put_varint(encoder, bytes.length);
    write_span(encoder->bytes, bytes);
}

void put_integers(struct encoder *encoder, const inf_attr *array)
{
    put_varint(encoder, (uint64_t)array->integer);
    for (uint32_t i = 0; i < array->integer; i++)
        put_signed(encoder, dense_array_at(array, i));
}

void put_number(struct encoder *encoder, const inf_attr *number)
{
    unsigned char room[8] = {0};
    const unsigned char *bytes = attr_scalar_bytes(number, room);
    size_t size = scalar_size(number->type);
    if (size <= 1) {
        put_byte(encoder, *bytes);
        return;
    }
    if (size > sizeof(uint64_t))
        put_varint(encoder, (size + 7) / 8);
    for (size_t first = 0; first < size; first += 8) {
        uint64_t word = 0;
        for (size_t i = first; i < size && i < first + 8; i++)
            word |= (uint64_t)bytes[i] << 8 * (i - first);
        put_signed(encoder, (int64_t)word);
    }
}

/* References */

uint32_t name_number(struct encoder *encoder, struct name_table *numbering, const struct name *name)
{
    struct heap *heap = &encoder->context->heap;
    union map_value *number = name ? map_entry(heap, &numbering->numbers, pointer_key(name)) : NULL;
    if (number && !number->number && VECTOR_PUSH(heap, &numbering->names, name))
        number->number = numbering->names.count;
    return number ? (uint32_t)number->number - 1 : 0;
}

void put_string(struct encoder *encoder, const struct name *string)
{
    put_varint(encoder, name_number(encoder, &encoder->strings, string));
}

void put_resource_key(struct encoder *encoder, const struct name *key)
{
    put_varint(encoder, name_number(encoder, &encoder->resource_keys, key));
}

static bool entry_matches(const void *item, const void *key)
{
    const struct encoded_entry *a = item, *b = key;
    return a->item == b->item && a->codec == b->codec;
}

static uint32_t entry_number(struct encoder *encoder, struct entry_table *table, const void *item,
                             const struct codec *codec)
{
    struct heap *heap = &encoder->context->heap;
    struct encoded_entry wanted = {item, codec, .index = table->entries.count};
    uint64_t hash = hash_pointer(hash_pointer(0, item), codec);
    struct encoded_entry *entry = table_find(&table->known, hash, entry_matches, &wanted);
    if (entry)
        return entry->index;
    entry = item ? arena_copy(&encoder->arena, &wanted, 1, sizeof wanted) : NULL;
    encoder->failed |= !entry || !VECTOR_PUSH(heap, &table->entries, entry) ||
                       !table_insert(heap, &table->known, hash, entry);
    return wanted.index;
}

uint32_t type_number(struct encoder *encoder, const inf_type *type, const struct codec *codec)
{
    return entry_number(encoder, &encoder->types, type, codec);
}

uint32_t attribute_number(struct encoder *encoder, const inf_attr *attr, const struct codec *codec)
{
    return entry_number(encoder, &encoder->attributes, attr, codec);
}

void put_type(struct encoder *encoder, const inf_type *type)
{
    put_varint(encoder, type_number(encoder, type, encoder->codec));
}

void put_attribute(struct encoder *encoder, const inf_attr *attr)
{
    put_varint(encoder, attribute_number(encoder, attr, encoder->codec));
}

void put_optional_attribute(struct encoder *encoder, const inf_attr *attr)
{
    put_flagged(encoder, attr ? attribute_number(encoder, attr, encoder->codec) : 0, attr);
}

void put_types(struct encoder *encoder, const inf_type *const *types, uint32_t count)
{
    put_varint(encoder, count);
    for (uint32_t i = 0; i < count; i++)
        put_type(encoder, types[i]);
}

void put_attributes(struct encoder *encoder, const inf_attr *const *attrs, uint32_t count)
{
    put_varint(encoder, count);
    for (uint32_t i = 0; i < count; i++)
        put_attribute(encoder, attrs[i]);
}

/* Entries */

static void set_dialect(struct encoder *encoder, const char *dialect)
{
    encoder->entry->dialect =
        name_number(encoder, &encoder->dialects, name_get(encoder->context, span_of(dialect)));
}

void put_code(struct encoder *encoder, const char *dialect, unsigned code)
{
    set_dialect(encoder, dialect);
    put_varint(encoder, code);
}

void put_as_text(struct encoder *encoder, const inf_type *type, const inf_attr *attr)
{
    encoder->entry->is_text = true;
    set_dialect(encoder, MODULE_DIALECT); /* text says for itself which dialect it has */
    put_unquoted(encoder, type, attr);
    put_byte(encoder, '\0');
}

static void put_parameter(struct encoder *encoder, const struct member *member,
                          const inf_attr *value)
{
    enum constraint_kind storage = constraint_storage(member->constraint)->kind;
    if (member->arity == ARITY_OPTIONAL && storage == CONSTRAINT_NUMBER)
        put_flagged(encoder, value ? (uint64_t)value->integer : 0, value);
    else if (member->arity == ARITY_OPTIONAL)
        put_optional_attribute(encoder, value);
    else if (storage == CONSTRAINT_NUMBER || storage == CONSTRAINT_BOOL)
        put_number(encoder, value);
    else if (storage == CONSTRAINT_ENUM)
        put_varint(encoder, (uint64_t)value->integer);
    else if (storage == CONSTRAINT_STRING)
        put_string(encoder, value->name);
    else if (storage == CONSTRAINT_ARRAY)
        put_attributes(encoder, value->items, value->count);
    else if (storage == CONSTRAINT_DENSE_ARRAY)
        put_integers(encoder, value);
    else if (storage == CONSTRAINT_TYPE)
        put_type(encoder, value->type);
    else
        put_attribute(encoder, value);
}

/* Whether the row is for this attribute, and leaves out only parameters at their defaults. */
static bool row_holds(struct code_reader row, const inf_attr *attr)
{
    const struct definition *definition = full_definition(attr->definition);
    if (!row.mnemonic || !span_is(name_span(definition->kind.mnemonic), row.mnemonic))
        return false;
    for (uint32_t i = attr->count - row.unstored; i < attr->count; i++)
        if (attr->items[i] != definition->members[i].fallback)
            return false;
    return true;
}

bool put_by_definition(struct encoder *encoder, const inf_attr *attr)
{
    if (attr->kind != ATTR_DIALECT)
        return false;
    const struct name *dialect = attr->definition->dialect;
    const struct encoding *encoding = find_encoding(encoder->context, name_span(dialect));
    for (unsigned code = 0; encoding && code < encoding->attributes.count; code++) {
        struct code_reader row = encoding->attributes.readers[code];
        if (!row_holds(row, attr))
            continue;
        put_code(encoder, dialect->text, code);
        for (uint32_t i = 0; i < attr->count - row.unstored; i++)
            put_parameter(encoder, &full_definition(attr->definition)->members[i], attr->items[i]);
        return true;
    }
    return false;
}

static uint64_t weights_length(const inf_module *module, const inf_attr *weights)
{
    if (weights->kind == ATTR_RESOURCE)
        return blob_length(module_find_blob(module, weights->name));
    struct element_layout layout = element_layout(weights->type);
    uint64_t count = dense_is_splat(weights) ? 1 : dense_count(weights->type);
    return layout.packed ? (count + 7) / 8 : count * layout.size;
}

void put_weights(struct encoder *encoder, const inf_attr *weights)
{
    encoder->entry->weights_length = weights_length(encoder->module, weights);
    put_varint(encoder, encoder->entry->weights_length);
    encoder->entry->weights = weights;
}

/* False if the table has nothing left to encode. */
static bool encode_next(struct encoder *encoder, struct entry_table *table)
{
    if (table->encoded_count == table->entries.count || encoder_has_failed(encoder))
        return false;
    struct encoded_entry *entry = encoder->entry = table->entries.items[table->encoded_count++];
    encoder->bytes = &table->bytes;
    encoder->codec = entry->codec;
    entry->start = table->bytes.length;
    const inf_attr *attr = table == &encoder->attributes ? entry->item : NULL;
    if (!attr)
        entry->codec->put_type(encoder, entry->item);
    else if (attr->kind != ATTR_DISTINCT || claim_distinct(encoder, attr))
        entry->codec->put_attribute(encoder, attr);
    entry->length = table->bytes.length - entry->start;
    return true;
}

void encode_entries(struct encoder *encoder)
{
    struct writer *bytes = encoder->bytes;
    while (encode_next(encoder, &encoder->attributes) || encode_next(encoder, &encoder->types))
        continue;
    encoder->bytes = bytes;
    encoder->entry = NULL;
}
