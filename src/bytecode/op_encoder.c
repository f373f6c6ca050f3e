/* op_encoder.c - writing ops, regions and blocks, in the grammar that operations.c reads. */
#include "bytecode/encoder_parts.h"

#include "bytecode/foreign_properties.h"
#include "definitions/registry.h"
#include "ir/origin.h"

/* Forms */

/* The attributes and properties of an op that has a definition, in one dictionary. */
static const inf_attr *all_attributes(inf_context *ctx, const inf_op *op)
{
    uint32_t count = 0;
    struct named_attr *entries =
        heap_resize(&ctx->heap, NULL, op->kind->property_count, sizeof *entries);
    if (!entries)
        return NULL;
    for (uint32_t i = 0; i < op->kind->property_count; i++) {
        entries[count] = (struct named_attr){op->kind->property_names[i], op->properties->items[i]};
        count += entries[count].value != NULL;
    }
    const inf_attr *properties = attr_dictionary(ctx, entries, count);
    heap_free(&ctx->heap, entries);
    return properties ? dictionary_merge(ctx, properties, op->attributes) : NULL;
}

/* The ops of a surveyed dialect are stored for a tool that has them. Nothing is known of any other,
 * so its properties are one attribute, which is how MLIR stores those of an unregistered op. */
static void describe_undefined(struct encoder *encoder, const inf_op *op, struct op_form *form)
{
    const struct foreign_layout *layout = find_foreign_layout(form->name);
    if (layout) {
        put_foreign_properties(encoder, layout, op->properties);
    } else if (op->properties->kind == ATTR_DICTIONARY &&
               is_surveyed_dialect(dialect_prefix(name_span(form->name)))) {
        form->attributes = dictionary_merge(encoder->context, op->properties, op->attributes);
    } else {
        put_attribute(encoder, op->properties);
        if (!encoder->has_warned)
            report_warning(&encoder->context->diagnostics, op_place(encoder->module, op),
                           E_BYTECODE,
                           "'%s' has no definition, so only a tool that lacks it too can read its "
                           "properties",
                           form->name->text);
        encoder->has_warned = true;
    }
}

/* A reader moves the entries of an op's dictionary into its properties by name. Stored properties
 * have no names, and would be misread by any version of the dialect that has one more or less. */
void describe_plainly(struct encoder *encoder, const inf_op *op, struct op_form *form)
{
    *form = (struct op_form){op->kind->name, op->attributes, encoder->plain, encoder->plain};
    if (!op->properties)
        return;
    if (!op_has(op, OP_REGISTERED))
        describe_undefined(encoder, op, form);
    else if (!put_native_properties(encoder, op))
        form->attributes = all_attributes(encoder->context, op);
}

struct form_key {
    const struct op_kind *kind;
    const inf_attr *properties, *attributes;
    uint32_t operand_count;
    uint16_t region_count, is_marked;
};

struct known_form {
    struct form_key key;
    const struct codec *type_codec;
    uint32_t name, attributes, properties; /* indices, if `parts` says that it has them */
    uint8_t parts;
};

struct ir_writer {
    struct encoder *encoder;
    struct table forms;
    struct writer properties; /* of the op that is being described */
    uint32_t *indices;        /* of values */
    const inf_attr *nowhere;
};

static bool form_matches(const void *item, const void *key)
{
    return memcmp(item, key, sizeof(struct form_key)) == 0;
}

static void describe(struct ir_writer *writer, const inf_op *op, struct known_form *known)
{
    struct encoder *encoder = writer->encoder;
    struct op_form form = {0};
    writer->properties.length = 0;
    encoder->bytes = &writer->properties;
    encoder->codec = encoder->plain;
    encoder->profile->describe(encoder, op, &form);
    encoder->failed |= !form.name;
    known->type_codec = form.type_codec;
    known->name = name_number(encoder, &encoder->op_names, form.name);
    if (form.name && !op_has(op, OP_REGISTERED) && !find_foreign_layout(form.name))
        map_put(&encoder->context->heap, &encoder->undefined_ops, pointer_key(form.name), op);
    if (dictionary_count(form.attributes)) {
        known->parts |= HAS_ATTRIBUTES;
        known->attributes = attribute_number(encoder, form.attributes, form.attribute_codec);
    }
    if (writer->properties.length) {
        known->parts |= HAS_PROPERTIES;
        known->properties = encoder->property_count++;
        encoder->bytes = &encoder->properties;
        put_blob(encoder, (struct span){writer->properties.bytes, writer->properties.length});
    }
    encoder->bytes = &encoder->ir;
}

/* NULL after any failure. */
static const struct known_form *form_of(struct ir_writer *writer, const inf_op *op)
{
    struct encoder *encoder = writer->encoder;
    struct form_key key = {op->kind,          op->properties,   op->attributes,
                           op->operand_count, op->region_count, op->marked};
    uint64_t hash = hash_pointer(hash_pointer(0, op->kind), op->properties);
    hash = hash_word(hash_pointer(hash, op->attributes),
                     (uint64_t)op->operand_count << 16 | op->region_count);
    struct known_form *known = table_find(&writer->forms, hash, form_matches, &key);
    if (!known && (known = ARENA_NEW(&encoder->arena, struct known_form))) {
        known->key = key;
        describe(writer, op, known);
        table_insert(&encoder->context->heap, &writer->forms, hash, known);
    }
    return encoder_has_failed(encoder) ? NULL : known;
}

/* Ops */

static const inf_attr *stored_location(const struct ir_writer *writer, const inf_op *op,
                                       inf_value argument)
{
    const inf_module *module = writer->encoder->module;
    if (writer->encoder->locations == LOCATIONS_NONE)
        return writer->nowhere;
    const inf_attr *written = op ? op_location(module, op) : argument_location(module, argument);
    if (written || writer->encoder->locations == LOCATIONS_KEPT)
        return written ? written : writer->nowhere;
    return place_location(module, op ? op_place(module, op) : value_place(module, argument));
}

static void put_location(struct encoder *encoder, const inf_attr *location)
{
    put_varint(encoder, attribute_number(encoder, location, encoder->plain));
}

static void put_op_head(struct ir_writer *writer, const inf_op *op, const struct known_form *form)
{
    struct encoder *encoder = writer->encoder;
    put_varint(encoder, form->name);
    put_byte(encoder, form->parts | (op->result_count ? HAS_RESULTS : 0) |
                          (op->operand_count ? HAS_OPERANDS : 0) |
                          (op->successor_count ? HAS_SUCCESSORS : 0) |
                          (op->region_count ? HAS_REGIONS : 0));
    put_location(encoder, stored_location(writer, op, 0));
    if (form->parts & HAS_ATTRIBUTES)
        put_varint(encoder, form->attributes);
    if (form->parts & HAS_PROPERTIES)
        put_varint(encoder, form->properties);
    if (op->result_count)
        put_varint(encoder, op->result_count);
    encoder->codec = form->type_codec;
    for (uint32_t i = 0; i < op->result_count; i++)
        put_type(encoder, value_type(encoder->module, op->first_result + i));
    if (op->operand_count)
        put_varint(encoder, op->operand_count);
    for (uint32_t i = 0; i < op->operand_count; i++)
        put_varint(encoder, writer->indices[op->operands[i]]);
    if (op->successor_count)
        put_varint(encoder, op->successor_count);
    for (uint32_t i = 0; i < op->successor_count; i++)
        put_varint(encoder, op_successors(op)[i]->index);
    if (op->region_count)
        put_flagged(encoder, op->region_count, op_has(op, OP_ISOLATED));
}

/* A section's length is filled in when it ends, so it takes this many bytes whatever it is. */
enum { LENGTH_BYTES = 5 };

static size_t open_section(struct encoder *encoder)
{
    put_byte(encoder, SECTION_IR);
    write_bytes(&encoder->ir, (const char[LENGTH_BYTES]){0}, LENGTH_BYTES);
    return encoder->ir.length;
}

static void close_section(struct encoder *encoder, size_t start)
{
    uint64_t bits = ((uint64_t)(encoder->ir.length - start) << 1 | 1) << (LENGTH_BYTES - 1);
    for (size_t i = 0; !encoder->ir.failed && i < LENGTH_BYTES; i++, bits >>= 8)
        encoder->ir.bytes[start - LENGTH_BYTES + i] = (char)bits;
}

static void put_region(struct ir_writer *writer, const inf_region *region,
                       const struct codec *codec, uint32_t first_index);

/* `next_index` is the first that the regions around the op have left free. */
static void put_op(struct ir_writer *writer, const inf_op *op, uint32_t next_index)
{
    struct encoder *encoder = writer->encoder;
    encoder->op = op;
    const struct known_form *form = form_of(writer, op);
    if (!form)
        return;
    put_op_head(writer, op, form);
    encode_entries(encoder);
    bool has_section = op->region_count && op_has(op, OP_ISOLATED);
    size_t start = has_section ? open_section(encoder) : 0;
    for (uint32_t i = 0; i < op->region_count; i++)
        put_region(writer, &op_regions(op)[i], form->type_codec, has_section ? 0 : next_index);
    if (has_section)
        close_section(encoder, start);
}

/* Blocks and regions */

static void put_arguments(struct ir_writer *writer, const inf_block *block,
                          const struct codec *codec)
{
    struct encoder *encoder = writer->encoder;
    encoder->op = block->parent->parent;
    put_varint(encoder, block->argument_count);
    for (uint32_t i = 0; i < block->argument_count; i++) {
        inf_value argument = block->arguments[i];
        const inf_attr *location = stored_location(writer, NULL, argument);
        put_flagged(encoder, type_number(encoder, value_type(encoder->module, argument), codec),
                    location != writer->nowhere);
        if (location != writer->nowhere)
            put_location(encoder, location);
    }
    put_byte(encoder, 0); /* no use-list orders */
    encode_entries(encoder);
}

/* Returns the first index that is left free. */
static uint32_t index_values(struct ir_writer *writer, const inf_region *region, uint32_t next)
{
    FOR_EACH_BLOCK (block, region) {
        for (uint32_t i = 0; i < block->argument_count; i++)
            writer->indices[block->arguments[i]] = next++;
        FOR_EACH_OP (op, block)
            for (uint32_t i = 0; i < op->result_count; i++)
                writer->indices[op->first_result + i] = next++;
    }
    return next;
}

static void put_region(struct ir_writer *writer, const inf_region *region,
                       const struct codec *codec, uint32_t first_index)
{
    struct encoder *encoder = writer->encoder;
    put_varint(encoder, region->last ? region->last->index + 1 : 0);
    if (!region->last)
        return;
    uint32_t next_index = index_values(writer, region, first_index);
    put_varint(encoder, next_index - first_index);
    FOR_EACH_BLOCK (block, region) {
        uint32_t count = 0;
        FOR_EACH_OP (op, block)
            count++;
        put_flagged(encoder, count, block->argument_count);
        if (block->argument_count)
            put_arguments(writer, block, codec);
        FOR_EACH_OP (op, block)
            put_op(writer, op, next_index);
    }
}

void encode_root(struct encoder *encoder)
{
    inf_context *ctx = encoder->context;
    struct ir_writer writer = {
        .encoder = encoder,
        .properties.heap = &ctx->heap,
        .indices = heap_zeroed(&ctx->heap, encoder->module->values.count, sizeof(uint32_t)),
        .nowhere = attr_get(ctx, &(inf_attr){.kind = ATTR_LOCATION, .variant = LOCATION_UNKNOWN}),
    };
    encoder->bytes = &encoder->ir;
    put_flagged(encoder, 1, false);
    if (writer.indices && writer.nowhere)
        put_op(&writer, encoder->module->root, 0);
    heap_free(&ctx->heap, writer.indices);
    writer_release(&writer.properties);
    table_release(&ctx->heap, &writer.forms);
}
