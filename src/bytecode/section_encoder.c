/* section_encoder.c - writing a whole file, in the grammar that sections.c reads. */
#include "bytecode/encoder_parts.h"

#include "definitions/definition.h"
#include "ir/blobs.h"
#include "op_syntax/properties.h"
#include "type_syntax/literal.h"

enum { MOST_ALIGNMENT = 1 << 16 };

/* The small sections, or the first parts of large ones. */
struct tables {
    struct writer header, dialects, entry_sizes, resource_sizes, property_count, string_lengths;
    uint64_t entries_length, resources_length, strings_length;
    uint32_t alignment; /* of the resources */
};

static uint64_t padding_after(uint64_t offset, uint32_t alignment)
{
    return -offset & (alignment - 1);
}

/* Dialects and op names */

/* A name with nothing after a dot is stored whole, as its dialect. */
static struct span stored_dialect(const struct name *name)
{
    struct span dialect = dialect_prefix(name_span(name));
    return dialect.length + 1 < name->length ? dialect : name_span(name);
}

static uint32_t op_dialect_number(struct encoder *encoder, const struct name *name)
{
    return name_number(encoder, &encoder->dialects,
                       name_get(encoder->context, stored_dialect(name)));
}

static void put_dialects(struct encoder *encoder)
{
    const struct name *const *names = encoder->op_names.names.items;
    uint32_t count = encoder->op_names.names.count;
    for (uint32_t i = 0; i < count; i++)
        op_dialect_number(encoder, names[i]);
    put_varint(encoder, encoder->dialects.names.count);
    for (uint32_t i = 0; i < encoder->dialects.names.count; i++)
        put_flagged(encoder,
                    name_number(encoder, &encoder->strings, encoder->dialects.names.items[i]),
                    false);
    put_varint(encoder, count);
    for (uint32_t i = 0; i < count; i++) {
        size_t start = stored_dialect(names[i]).length;
        start += start < names[i]->length;
        const struct name *mnemonic = name_get(
            encoder->context, (struct span){names[i]->text + start, names[i]->length - start});
        put_varint(encoder, op_dialect_number(encoder, names[i]));
        put_varint(encoder, 1); /* each is a group of its own */
        put_flagged(encoder, name_number(encoder, &encoder->strings, mnemonic),
                    !map_get(&encoder->undefined_ops, pointer_key(names[i])).constant);
    }
}

/* Types and attributes */

/* Returns the sum of the sizes. Each run of entries with one dialect is a group. */
static uint64_t put_entry_sizes(struct encoder *encoder, const struct entry_table *table)
{
    struct encoded_entry *const *entries = table->entries.items;
    uint64_t total = 0;
    for (uint32_t i = 0, end = 0; i < table->entries.count; i++) {
        if (i == end) {
            while (end < table->entries.count && entries[end]->dialect == entries[i]->dialect)
                end++;
            put_varint(encoder, entries[i]->dialect);
            put_varint(encoder, end - i);
        }
        uint64_t size = entries[i]->length + entries[i]->weights_length;
        put_flagged(encoder, size, !entries[i]->is_text);
        total += size;
    }
    return total;
}

static void write_entries(const inf_module *module, const struct entry_table *table,
                          struct writer *out)
{
    for (uint32_t i = 0; i < table->entries.count; i++) {
        const struct encoded_entry *entry = table->entries.items[i];
        write_bytes(out, table->bytes.bytes + entry->start, entry->length);
        if (entry->weights && entry->weights->kind == ATTR_RESOURCE)
            write_blob(module, module_find_blob(module, entry->weights->name), out);
        else if (entry->weights)
            write_raw_elements(module->context, entry->weights, out);
    }
}

/* Resources */

/* What comes before the bytes of a blob that is stored at `offset`. */
struct blob_head {
    uint32_t alignment;
    uint64_t padding, length;
};

static struct blob_head head_of(const struct resource *blob, uint64_t offset)
{
    struct blob_head head = {.alignment = blob_alignment(blob)};
    head.length = varint_length(head.alignment) + varint_length(blob_length(blob));
    head.padding = padding_after(offset + head.length, head.alignment);
    head.length += head.padding;
    return head;
}

static void put_resource_sizes(struct encoder *encoder, struct tables *tables)
{
    put_varint(encoder, 0); /* no external resources */
    put_varint(encoder, name_number(encoder, &encoder->dialects,
                                    name_get(encoder->context, span_of(MODULE_DIALECT))));
    put_varint(encoder, encoder->resource_keys.names.count);
    for (uint32_t i = 0; i < encoder->resource_keys.names.count; i++) {
        const struct name *key = encoder->resource_keys.names.items[i];
        const struct resource *blob = module_find_blob(encoder->module, key);
        uint64_t size = 0;
        if (blob) {
            struct blob_head head = head_of(blob, tables->resources_length);
            if (head.alignment > MOST_ALIGNMENT)
                encoder_refuse(encoder, E_LIMIT, "the blob '%s' is aligned to more than %d bytes",
                               key->text, MOST_ALIGNMENT);
            if (head.alignment > tables->alignment)
                tables->alignment = head.alignment;
            size = head.length + blob_length(blob);
        }
        tables->resources_length += size;
        put_string(encoder, key);
        put_varint(encoder, size);
        put_byte(encoder, RESOURCE_BLOB);
    }
}

static void write_padding(struct writer *out, uint64_t length)
{
    for (; length; length--)
        write_char(out, (char)PADDING_BYTE);
}

/* The section comes straight after the header, so its offset in the file is known. */
static void write_resources(const struct encoder *encoder, const struct tables *tables,
                            struct writer *out)
{
    write_char(out, (char)(SECTION_RESOURCES | SECTION_IS_ALIGNED));
    write_varint(out, tables->resources_length);
    write_varint(out, tables->alignment);
    uint64_t start = tables->header.length + 1 + varint_length(tables->resources_length) +
                     varint_length(tables->alignment);
    write_padding(out, padding_after(start, tables->alignment));
    uint64_t offset = 0;
    for (uint32_t i = 0; i < encoder->resource_keys.names.count; i++) {
        const struct resource *blob =
            module_find_blob(encoder->module, encoder->resource_keys.names.items[i]);
        if (!blob)
            continue;
        struct blob_head head = head_of(blob, offset);
        write_varint(out, head.alignment);
        write_varint(out, blob_length(blob));
        write_padding(out, head.padding);
        write_blob(encoder->module, blob, out);
        offset += head.length + blob_length(blob);
    }
}

/* The file */

/* Each table may add to those that are made after it. */
static void make_tables(struct encoder *encoder, struct tables *tables)
{
    encoder->op = encoder->module->root;
    write_string(&tables->header, MAGIC);
    write_varint(&tables->header, NEWEST_VERSION);
    write_string(&tables->header, encoder->profile->producer);
    write_char(&tables->header, '\0');

    encoder->bytes = &tables->entry_sizes;
    put_varint(encoder, encoder->attributes.entries.count);
    put_varint(encoder, encoder->types.entries.count);
    tables->entries_length = put_entry_sizes(encoder, &encoder->attributes);
    tables->entries_length += put_entry_sizes(encoder, &encoder->types);

    encoder->bytes = &tables->resource_sizes;
    put_resource_sizes(encoder, tables);
    encoder->bytes = &tables->dialects;
    put_dialects(encoder);
    write_varint(&tables->property_count, encoder->property_count);

    write_varint(&tables->string_lengths, encoder->strings.names.count);
    for (uint32_t i = encoder->strings.names.count; i-- > 0;) {
        uint64_t length = (uint64_t)encoder->strings.names.items[i]->length + 1;
        write_varint(&tables->string_lengths, length);
        tables->strings_length += length;
    }
}

/* Writes the first part, which may be NULL, of a section that has `rest` bytes more. */
static void begin_section(struct writer *out, enum section id, const struct writer *first,
                          uint64_t rest)
{
    write_char(out, (char)id);
    write_varint(out, (first ? first->length : 0) + rest);
    if (first)
        write_span(out, (struct span){first->bytes, first->length});
}

/* A reader needs the last section, so it notices a file that is cut short at any point. */
static void write_sections(const struct encoder *encoder, const struct tables *tables,
                           struct writer *out)
{
    write_bytes(out, tables->header.bytes, tables->header.length);
    if (encoder->resource_keys.names.count) {
        write_resources(encoder, tables, out);
        begin_section(out, SECTION_RESOURCE_SIZES, &tables->resource_sizes, 0);
    }
    begin_section(out, SECTION_DIALECTS, &tables->dialects, 0);
    begin_section(out, SECTION_ENTRY_SIZES, &tables->entry_sizes, 0);
    begin_section(out, SECTION_ENTRIES, NULL, tables->entries_length);
    write_entries(encoder->module, &encoder->attributes, out);
    write_entries(encoder->module, &encoder->types, out);
    begin_section(out, SECTION_IR, &encoder->ir, 0);
    begin_section(out, SECTION_PROPERTIES, &tables->property_count, encoder->properties.length);
    write_span(out, (struct span){encoder->properties.bytes, encoder->properties.length});
    begin_section(out, SECTION_STRINGS, &tables->string_lengths, tables->strings_length);
    for (uint32_t i = 0; i < encoder->strings.names.count; i++) {
        const struct name *string = encoder->strings.names.items[i];
        write_bytes(out, string->text, (size_t)string->length + 1);
    }
}

static void write_file(struct encoder *encoder, struct writer *out)
{
    struct tables tables = {.alignment = 1};
    struct writer *parts[] = {&tables.header,         &tables.dialects,
                              &tables.entry_sizes,    &tables.resource_sizes,
                              &tables.property_count, &tables.string_lengths};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        parts[i]->heap = &encoder->context->heap;
    make_tables(encoder, &tables);
    if (!encoder_has_failed(encoder))
        write_sections(encoder, &tables, out);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        writer_release(parts[i]);
}

static void release_encoder(struct encoder *encoder)
{
    struct heap *heap = &encoder->context->heap;
    struct name_table *numberings[] = {&encoder->strings, &encoder->dialects, &encoder->op_names,
                                       &encoder->resource_keys};
    for (size_t i = 0; i < COUNT_OF(numberings); i++) {
        VECTOR_RELEASE(heap, &numberings[i]->names);
        map_release(heap, &numberings[i]->numbers);
    }
    struct entry_table *tables[] = {&encoder->attributes, &encoder->types};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        VECTOR_RELEASE(heap, &tables[i]->entries);
        table_release(heap, &tables[i]->known);
        writer_release(&tables[i]->bytes);
    }
    map_release(heap, &encoder->undefined_ops);
    map_release(heap, &encoder->alias_numbers);
    map_release(heap, &encoder->quoted_distincts);
    map_release(heap, &encoder->distinct_holders);
    writer_release(&encoder->ir);
    writer_release(&encoder->properties);
    printer_release(&encoder->printer);
    resource_uses_release(heap, &encoder->quoted_resources);
    arena_release(&encoder->arena);
}

bool write_bytecode(const inf_module *module, enum printed_locations locations,
                    struct profile *profile, struct writer *out)
{
    inf_context *ctx = module->context;
    struct heap *heap = &ctx->heap;
    const struct encoding *builtin = find_encoding(ctx, span_of(MODULE_DIALECT));
    if (!builtin)
        return false;
    struct encoder encoder = {
        .context = ctx,
        .module = module,
        .profile = profile,
        .plain = builtin->codec,
        .locations = locations,
        .has_warned = !out,
        .arena.heap = heap,
        .attributes.bytes.heap = heap,
        .types.bytes.heap = heap,
        .ir.heap = heap,
        .properties.heap = heap,
        .printer.context = ctx,
    };
    note_quoted_distincts(&encoder);
    encode_root(&encoder);
    if (out && !encoder_has_failed(&encoder))
        write_file(&encoder, out);
    bool written = !encoder_has_failed(&encoder);
    release_encoder(&encoder);
    return written;
}
