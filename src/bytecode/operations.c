/* operations.c - reading ops, regions and blocks.
 *
 * An operand is an index among the values of the regions around it, from the innermost isolated one
 * inward. Each region says beforehand how many values it defines, so they form a stack.
 */
#include "base/limits.h"
#include "bytecode/decoder.h"
#include "op_syntax/properties.h"

struct value_slot {
    inf_value value;   /* zero until it is defined */
    uint32_t last_use; /* among the early uses, counting from 1; or zero */
};

struct early_use {
    inf_value *operand;
    uint32_t earlier; /* another use of the same slot, counting from 1; or zero */
};

/* The region that is being read. */
struct region_frame {
    inf_block **blocks;
    uint32_t block_count;
    uint32_t first_visible; /* the slot of operand index zero */
    uint32_t next, end;     /* the slots that it has yet to define */
    uint32_t depth;         /* zero at the top level, whose values nothing can use */
};

/* What decides an op's attributes. */
struct recipe {
    const struct stored_op_name *name;
    const struct span *properties;
    const inf_attr *attributes;
};

enum { RECENT_OP_COUNT = 1024 };

struct recent_op {
    struct recipe recipe;
    const inf_op *op;
};

struct ir_reader {
    struct decoder *decoder;
    inf_module *module;
    struct heap *heap;
    VECTOR(struct value_slot) slots;
    VECTOR(struct early_use) early_uses;
    VECTOR(uint32_t) indices; /* of the current op's result types, operands and successors */
    size_t unclaimed;         /* bytes of the section; each block and value takes one at least */
    struct recent_op recent[RECENT_OP_COUNT];
};

/* Values */

static bool define_values(struct ir_reader *reader, struct cursor *cursor,
                          struct region_frame *frame, inf_value first, uint32_t count)
{
    if (!frame->depth)
        return true;
    if (!insist(cursor, count <= frame->end - frame->next, "more values than a region declares"))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        struct value_slot *slot = &reader->slots.items[frame->next++];
        slot->value = first + i;
        for (uint32_t use = slot->last_use; use; use = reader->early_uses.items[use - 1].earlier)
            *reader->early_uses.items[use - 1].operand = slot->value;
    }
    return true;
}

static bool use_value(struct ir_reader *reader, struct cursor *cursor,
                      const struct region_frame *frame, uint32_t index, inf_value *operand)
{
    if (!insist(cursor, index < frame->end - frame->first_visible, "a reference to no value"))
        return false;
    struct value_slot *slot = &reader->slots.items[frame->first_visible + index];
    if ((*operand = slot->value))
        return true;
    if (!VECTOR_PUSH(reader->heap, &reader->early_uses,
                     (struct early_use){operand, slot->last_use}))
        return false;
    slot->last_use = reader->early_uses.count;
    return true;
}

/* use-orders ::= count? (value:varint? (count, in-pairs):varint varint*)*
 * The order of a value's uses means nothing here. The optional parts come with several values. */
static void skip_use_orders(struct cursor *cursor, uint32_t value_count)
{
    for (uint32_t left = value_count > 1 ? read_count(cursor) : 1; left; left--) {
        if (value_count > 1)
            read_varint(cursor);
        for (uint32_t uses = checked_count(cursor, read_varint(cursor) >> 1); uses; uses--)
            read_varint(cursor);
    }
}

/* Ops */

/* Appends a list to the reader's indices, and gives its length. */
static uint32_t read_indices(struct ir_reader *reader, struct cursor *cursor)
{
    uint32_t count = read_count(cursor);
    if (!note_outcome(cursor, VECTOR_RESERVE(reader->heap, &reader->indices, count)))
        return 0;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t index = read_varint(cursor);
        reader->indices.items[reader->indices.count++] =
            index < UINT32_MAX ? (uint32_t)index : UINT32_MAX;
    }
    return count;
}

/* Gives the op what the reader's indices refer to. */
static bool link_op(struct ir_reader *reader, struct cursor *cursor, struct region_frame *frame,
                    inf_op *op)
{
    const uint32_t *index = reader->indices.items;
    for (uint32_t i = 0; i < op->result_count; i++)
        if (!(reader->module->values.items[op->first_result + i].type = type_at(cursor, *index++)))
            return false;
    for (uint32_t i = 0; i < op->operand_count; i++)
        if (!use_value(reader, cursor, frame, *index++, &op->operands[i]))
            return false;
    for (uint32_t i = 0; i < op->successor_count; i++) {
        if (!insist(cursor, *index < frame->block_count, "a reference to no block"))
            return false;
        op_successors(op)[i] = frame->blocks[*index++];
    }
    return define_values(reader, cursor, frame, op->first_result, op->result_count);
}

/* Most ops repeat the attributes of an earlier one. */
static bool give_attributes(struct ir_reader *reader, struct cursor *cursor, inf_op *op,
                            struct recipe recipe)
{
    uint64_t hash = hash_pointer(hash_pointer(0, recipe.name), recipe.properties);
    struct recent_op *recent =
        &reader->recent[hash_pointer(hash, recipe.attributes) % RECENT_OP_COUNT];
    if (memcmp(&recent->recipe, &recipe, sizeof recipe) == 0) {
        op->properties = recent->op->properties;
        op->attributes = recent->op->attributes;
        return true;
    }
    struct arena *scratch = &reader->decoder->text.parser.scratch, mark = *scratch;
    bool decoded = decode_attributes(cursor, op, recipe.name, recipe.properties, recipe.attributes);
    arena_rewind(scratch, &mark);
    *recent = (struct recent_op){recipe, op};
    return decoded;
}

/* The location is left where it is, and its offset becomes the place of its owner. */
static uint32_t skip_location(struct cursor *cursor)
{
    uint32_t offset = cursor_offset(cursor);
    insist(cursor, read_varint(cursor) < decoder_of(cursor)->attribute_count,
           "a reference to no location");
    return offset;
}

static const struct span *read_properties_reference(struct cursor *cursor)
{
    struct decoder *decoder = decoder_of(cursor);
    uint64_t index = read_varint(cursor);
    return insist(cursor, index < decoder->property_count, "a reference to no properties")
               ? &decoder->properties[index]
               : NULL;
}

/* head ::= name:varint parts:byte location:varint attributes:varint? properties:varint?
 *          types? operands? successors? use-orders? (regions, are-isolated):varint? */
static inf_op *read_op_head(struct ir_reader *reader, struct cursor *cursor,
                            struct region_frame *frame, bool *is_isolated)
{
    uint64_t name = read_varint(cursor);
    if (!insist(cursor, name < reader->decoder->op_name_count, "a reference to no op name"))
        return NULL;
    struct recipe recipe = {.name = &reader->decoder->op_names[name]};
    unsigned parts = read_byte(cursor);
    uint32_t offset = skip_location(cursor);
    if (parts & HAS_ATTRIBUTES)
        recipe.attributes = read_attribute_of_kind(cursor, ATTR_DICTIONARY);
    if (parts & HAS_PROPERTIES)
        recipe.properties = read_properties_reference(cursor);
    struct op_counts counts;
    reader->indices.count = 0;
    counts.results = parts & HAS_RESULTS ? read_indices(reader, cursor) : 0;
    counts.operands = parts & HAS_OPERANDS ? read_indices(reader, cursor) : 0;
    counts.successors = parts & HAS_SUCCESSORS ? read_indices(reader, cursor) : 0;
    if (parts & HAS_USE_ORDERS)
        skip_use_orders(cursor, counts.results);
    counts.regions =
        parts & HAS_REGIONS ? checked_count(cursor, read_flagged(cursor, is_isolated)) : 0;
    if (!insist(cursor, counts.regions <= MOST_REGIONS, "an op with too many regions"))
        return NULL;
    inf_op *op = op_create(reader->module, recipe.name->kind, counts);
    if (!op)
        return NULL;
    op->offset = offset;
    return link_op(reader, cursor, frame, op) && give_attributes(reader, cursor, op, recipe) ? op
                                                                                             : NULL;
}

static bool read_region(struct ir_reader *reader, struct cursor *cursor, struct region_frame frame,
                        inf_region *region);

/* regions ::= region* | section, which holds them if they are isolated */
static bool read_regions(struct ir_reader *reader, struct cursor *cursor,
                         const struct region_frame *outer, const inf_op *op, bool is_isolated)
{
    if (outer->depth >= LIMIT_REGION_NESTING)
        return parse_error(cursor->decoding->parser, cursor->at, E_LIMIT,
                           "regions are nested more than %d deep", LIMIT_REGION_NESTING);
    struct cursor section;
    if (is_isolated && reader->decoder->version >= VERSION_REGION_SECTIONS) {
        section = read_section(cursor, SECTION_IR);
        cursor = &section;
    }
    struct region_frame inner = {.first_visible = is_isolated ? outer->end : outer->first_visible,
                                 .next = outer->end,
                                 .depth = outer->depth + 1};
    for (uint32_t i = 0; i < op->region_count; i++)
        if (!read_region(reader, cursor, inner, &op_regions(op)[i]))
            return false;
    return true;
}

/* Blocks and regions */

/* arguments ::= count ((type, has-location):varint location:varint?)* (byte use-orders?)? */
static bool read_arguments(struct ir_reader *reader, struct cursor *cursor,
                           struct region_frame *frame, inf_block *block)
{
    uint64_t version = reader->decoder->version;
    uint32_t count = read_count(cursor);
    if (!block_create_arguments(reader->module, block, count))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        struct value *argument = &reader->module->values.items[block->arguments[i]];
        bool has_location = true;
        argument->type = version < VERSION_OPTIONAL_ARGUMENT_LOCATIONS
                             ? read_type(cursor)
                             : type_at(cursor, read_flagged(cursor, &has_location));
        if (has_location)
            argument->offset = skip_location(cursor);
    }
    if (version >= VERSION_USE_ORDERS && read_byte(cursor))
        skip_use_orders(cursor, count);
    return !count || define_values(reader, cursor, frame, block->arguments[0], count);
}

/* block ::= (count, has-arguments):varint arguments? (head regions?)* */
static bool read_block(struct ir_reader *reader, struct cursor *cursor, struct region_frame *frame,
                       inf_block *block)
{
    bool has_arguments;
    uint32_t count = checked_count(cursor, read_flagged(cursor, &has_arguments));
    if (has_arguments && !read_arguments(reader, cursor, frame, block))
        return false;
    for (; count; count--) {
        bool is_isolated = false;
        inf_op *op = read_op_head(reader, cursor, frame, &is_isolated);
        if (!op)
            return false;
        block_append(block, op);
        if (op->region_count && !read_regions(reader, cursor, frame, op, is_isolated))
            return false;
    }
    return !has_failed(cursor);
}

/* A count of blocks or values. Nested regions cannot each lay claim to the same bytes. */
static uint32_t read_claim(struct ir_reader *reader, struct cursor *cursor)
{
    uint32_t count = read_count(cursor);
    if (!insist(cursor, count <= reader->unclaimed, "more blocks and values than it has room for"))
        return 0;
    reader->unclaimed -= count;
    return count;
}

static bool open_frame(struct ir_reader *reader, struct cursor *cursor, struct region_frame *frame,
                       inf_region *region)
{
    uint32_t value_count = read_claim(reader, cursor);
    reader->slots.count = frame->next;
    frame->end = frame->next + value_count;
    frame->blocks = CURSOR_ARRAY(cursor, inf_block *, frame->block_count);
    if (!frame->blocks || !VECTOR_RESERVE(reader->heap, &reader->slots, value_count))
        return false;
    while (reader->slots.count < frame->end)
        reader->slots.items[reader->slots.count++] = (struct value_slot){0};
    for (uint32_t i = 0; i < frame->block_count; i++) {
        if (!(frame->blocks[i] = block_create(reader->module)))
            return false;
        frame->blocks[i]->offset = region->parent->offset;
        region_append(region, frame->blocks[i]);
    }
    return true;
}

/* region ::= blocks:varint (values:varint block+)? */
static bool read_region(struct ir_reader *reader, struct cursor *cursor, struct region_frame frame,
                        inf_region *region)
{
    if (!(frame.block_count = read_claim(reader, cursor)))
        return !has_failed(cursor);
    struct arena *scratch = &reader->decoder->text.parser.scratch, mark = *scratch;
    bool read = open_frame(reader, cursor, &frame, region);
    for (uint32_t i = 0; read && i < frame.block_count; i++)
        read = read_block(reader, cursor, &frame, frame.blocks[i]);
    arena_rewind(scratch, &mark);
    return read && insist(cursor, frame.next == frame.end, "fewer values than a region declares");
}

static inf_op *read_top_level(struct ir_reader *reader, struct cursor *cursor)
{
    inf_region *region = ARENA_NEW(&reader->module->arena, inf_region);
    inf_block *block = block_create(reader->module);
    if (!region || !block)
        return NULL;
    region_append(region, block);
    return read_block(reader, cursor, &(struct region_frame){0}, block) &&
                   insist(cursor, !block->argument_count, "arguments outside any op")
               ? make_root(&reader->decoder->text, region)
               : NULL;
}

inf_op *read_root(struct cursor *section)
{
    struct heap *heap = &cursor_context(section)->heap;
    struct ir_reader *reader = heap_zeroed(heap, 1, sizeof *reader);
    if (!reader)
        return NULL;
    reader->decoder = decoder_of(section);
    reader->module = reader->decoder->text.module;
    reader->heap = heap;
    reader->unclaimed = bytes_left(section);
    inf_op *root = read_top_level(reader, section);
    VECTOR_RELEASE(heap, &reader->slots);
    VECTOR_RELEASE(heap, &reader->early_uses);
    VECTOR_RELEASE(heap, &reader->indices);
    heap_free(heap, reader);
    return root;
}
