/* ir.c - making, linking and describing ops, values, blocks and regions. */
#include "ir/ir.h"

#include "ir/origin.h"
#include "ir/symbols.h"

inf_module *module_create(inf_context *ctx, struct source *source)
{
    inf_module *module = heap_zeroed(&ctx->heap, 1, sizeof *module);
    if (!module)
        return NULL;
    module->context = ctx;
    module->arena.heap = &ctx->heap;
    module->source = source ? source_retain(source) : NULL;
    if (!VECTOR_PUSH(&ctx->heap, &module->values, (struct value){.offset = NO_OFFSET})) {
        module_destroy(module);
        return NULL;
    }
    return module;
}

void module_destroy(inf_module *module)
{
    if (!module)
        return;
    struct heap *heap = &module->context->heap;
    symbols_forget(module);
    VECTOR_RELEASE(heap, &module->locations);
    map_release(heap, &module->argument_locations);
    VECTOR_RELEASE(heap, &module->resources);
    map_release(heap, &module->blob_numbers);
    VECTOR_RELEASE(heap, &module->values);
    arena_release(&module->arena);
    if (module->source)
        source_release(module->source);
    heap_free(heap, module);
}

static bool claim_values(void *user, inf_op *op)
{
    struct value *values = user;
    for (uint32_t i = 0; i < op->result_count; i++)
        values[op->first_result + i].owner = op;
    for (uint32_t i = 0; i < op->region_count; i++) {
        FOR_EACH_BLOCK (block, &op_regions(op)[i]) {
            for (uint32_t j = 0; j < block->argument_count; j++)
                values[block->arguments[j]].owner = block;
        }
    }
    return true;
}

void module_sweep_values(inf_module *module)
{
    for (inf_value value = 1; value < module->unswept_count; value++)
        module->values.items[value].owner = NULL;
    module->unswept_count = 0;
    op_walk(module->root, claim_values, module->values.items);
}

/* The first of `count` new values, or zero when memory runs out. */
static inf_value create_values(inf_module *module, void *owner, uint32_t count, bool are_arguments)
{
    if (!VECTOR_RESERVE(&module->context->heap, &module->values, count))
        return 0;
    inf_value first = module->values.count;
    for (uint32_t i = 0; i < count; i++)
        module->values.items[first + i] = (struct value){.owner = owner,
                                                         .offset = NO_OFFSET,
                                                         .position = i & INT32_MAX,
                                                         .is_argument = are_arguments};
    module->values.count += count;
    return first;
}

inf_op *op_create(inf_module *module, const struct op_kind *kind, struct op_counts counts)
{
    uint64_t head = offsetof(inf_op, operands) + (uint64_t)counts.operands * sizeof(inf_value);
    uint64_t size = ((head + 7) & ~(uint64_t)7) + (uint64_t)counts.regions * sizeof(inf_region) +
                    (uint64_t)counts.successors * sizeof(inf_block *);
    if (counts.regions > MOST_REGIONS || size > SIZE_MAX / 2) {
        module->context->heap.exhausted = true;
        return NULL;
    }
    inf_op *op = arena_allocate(&module->arena, (size_t)size);
    if (!op)
        return NULL;
    memset(op, 0, (size_t)size);
    op->kind = kind;
    op->offset = NO_OFFSET;
    op->result_count = counts.results;
    op->operand_count = counts.operands;
    op->successor_count = counts.successors;
    op->region_count = (uint16_t)counts.regions;
    for (uint32_t i = 0; i < counts.regions; i++)
        op_regions(op)[i].parent = op;
    op->first_result = create_values(module, op, counts.results, false);
    module->op_count++;
    return op->first_result ? op : NULL;
}

inf_block *block_create(inf_module *module)
{
    inf_block *block = ARENA_NEW(&module->arena, inf_block);
    if (!block)
        return NULL;
    block->offset = NO_OFFSET;
    block->arguments = (inf_value *)(block + 1);
    return block;
}

bool block_create_arguments(inf_module *module, inf_block *block, uint32_t count)
{
    inf_value *arguments = ARENA_ARRAY(&module->arena, inf_value, count);
    inf_value first = arguments ? create_values(module, block, count, true) : 0;
    if (!first)
        return false;
    for (uint32_t i = 0; i < count; i++)
        arguments[i] = first + i;
    block->arguments = arguments;
    block->argument_count = count;
    return true;
}

void block_append(inf_block *block, inf_op *op)
{
    block_insert_after(block, block->last, op);
}

void block_insert_after(inf_block *block, inf_op *previous, inf_op *op)
{
    inf_op **link = previous ? &previous->next : &block->first;
    op->parent = block;
    op->next = *link;
    *link = op;
    if (!op->next)
        block->last = op;
}

void block_remove_after(inf_block *block, inf_op *previous)
{
    inf_op **link = previous ? &previous->next : &block->first;
    inf_op *op = *link;
    *link = op->next;
    if (block->last == op)
        block->last = previous;
    op->next = NULL;
    op->parent = NULL;
}

void region_append(inf_region *region, inf_block *block)
{
    block->parent = region;
    block->next = NULL;
    block->index = region->last ? region->last->index + 1 : 0;
    *(region->last ? &region->last->next : &region->first) = block;
    region->last = block;
}

void region_take(inf_region *to, inf_region *from)
{
    to->first = from->first;
    to->last = from->last;
    from->first = from->last = NULL;
    FOR_EACH_BLOCK (block, to)
        block->parent = to;
}

/* The count of properties if there is none of that name. */
static uint32_t property_position(const struct op_kind *kind, struct span name)
{
    uint32_t position = 0;
    while (position < kind->property_count &&
           !span_equals(name_span(kind->property_names[position]), name))
        position++;
    return position;
}

/* The properties of an op that has no definition, if they have names. */
static const inf_attr *opaque_properties(const inf_op *op)
{
    return op->properties && op->properties->kind == ATTR_DICTIONARY ? op->properties : NULL;
}

const inf_attr *op_attribute(const inf_op *op, const char *name)
{
    struct span text = span_of(name);
    uint32_t position = property_position(op->kind, text);
    if (position < op->kind->property_count)
        return op->properties ? op->properties->items[position] : NULL;
    const inf_attr *property = dictionary_find(opaque_properties(op), text);
    return property ? property : dictionary_find(op->attributes, text);
}

static bool set_property(inf_context *ctx, inf_op *op, uint32_t position, const inf_attr *value)
{
    uint32_t count = op->kind->property_count;
    const inf_attr **items = heap_zeroed(&ctx->heap, count, sizeof(const inf_attr *));
    if (!items)
        return false;
    for (uint32_t i = 0; op->properties && i < count; i++)
        items[i] = op->properties->items[i];
    items[position] = value;
    const inf_attr *properties = attr_array(ctx, items, count);
    heap_free(&ctx->heap, (void *)items);
    if (properties)
        op->properties = properties;
    return properties;
}

bool op_set_attribute(inf_context *ctx, inf_op *op, const struct name *name, const inf_attr *value)
{
    uint32_t position = property_position(op->kind, name_span(name));
    if (position < op->kind->property_count)
        return set_property(ctx, op, position, value);
    const inf_attr **home =
        dictionary_find(opaque_properties(op), name_span(name)) ? &op->properties : &op->attributes;
    const inf_attr *dictionary = dictionary_with(ctx, *home, name, value);
    if (dictionary)
        *home = dictionary->count ? dictionary : NULL;
    return dictionary;
}

static const inf_attr *find_location(const inf_module *module, uint64_t number, uint32_t offset)
{
    const inf_attr *written = number ? module->locations.items[number - 1] : NULL;
    struct locator *locator = module->source ? module->source->locator : NULL;
    return written || !locator ? written : locator->location(locator, offset);
}

const inf_attr *op_location(const inf_module *module, const inf_op *op)
{
    return find_location(module, op->location, op->offset);
}

const inf_attr *argument_location(const inf_module *module, inf_value argument)
{
    return find_location(module, map_get(&module->argument_locations, argument).number,
                         module->values.items[argument].offset);
}

uint32_t add_location(inf_module *module, const inf_attr *location)
{
    return VECTOR_PUSH(&module->context->heap, &module->locations, location)
               ? module->locations.count
               : 0;
}

bool copy_argument_location(struct heap *heap, const struct map *locations, inf_value from,
                            struct map *copies, inf_value to)
{
    uint64_t number = map_get(locations, from).number;
    return !number || map_put_number(heap, copies, to, number);
}

inf_block *value_block(const inf_module *module, inf_value value)
{
    const inf_op *op = value_op(module, value);
    return op ? op->parent : module->values.items[value].owner;
}

struct place value_place(const inf_module *module, inf_value value)
{
    const struct value *record = &module->values.items[value];
    const inf_op *op = value_op(module, value);
    if (record->offset != NO_OFFSET)
        return (struct place){module->source, record->offset, module, op};
    if (!op) {
        const inf_block *block = record->owner;
        op = block && block->parent ? block->parent->parent : NULL;
    }
    return op ? op_place(module, op) : (struct place){0};
}

/* The first of the op's results that has the name of `value`. Their offsets never decrease. */
static inf_value group_start(const inf_module *module, const inf_op *op, inf_value value)
{
    const struct value *values = module->values.items;
    inf_value low = op->first_result, high = value;
    while (low < high) {
        inf_value middle = low + (high - low) / 2;
        if (values[middle].offset == values[value].offset)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static void write_given_name(const inf_module *module, inf_value value, struct writer *out)
{
    struct value_name name = module->value_names[value];
    write_string(out, name.form == NAMED_AS_PARAMETER ? "%arg" : "%");
    write_unsigned(out, name.number);
    if (name.member) {
        write_char(out, '#');
        write_unsigned(out, name.member - 1U);
    }
}

void value_write_name(const inf_module *module, inf_value value, struct writer *out)
{
    if (value < module->named_value_count) {
        write_given_name(module, value, out);
        return;
    }
    struct span stored = value_stored_name(module, value);
    if (stored.length) {
        write_char(out, '%');
        write_span(out, stored);
        return;
    }
    uint32_t offset = module->values.items[value].offset;
    if (offset == NO_OFFSET || !module->source || module->source->is_binary ||
        module->source->text[offset] != '%') {
        write_string(out, "%_");
        write_unsigned(out, value);
        return;
    }
    const char *name = module->source->text + offset;
    write_bytes(out, name,
                1 + strspn(name + 1, "0123456789abcdefghijklmnopqrstuvwxyz"
                                     "ABCDEFGHIJKLMNOPQRSTUVWXYZ$._-"));
    const inf_op *op = value_op(module, value);
    if (!op)
        return;
    inf_value first = group_start(module, op, value);
    bool is_last = value + 1 == op->first_result + op->result_count;
    if (first < value || (!is_last && module->values.items[value + 1].offset == offset)) {
        write_char(out, '#');
        write_unsigned(out, value - first);
    }
}

bool op_walk(inf_op *op, op_visitor *visit, void *user)
{
    if (!visit(user, op))
        return false;
    for (uint32_t i = 0; i < op->region_count; i++)
        FOR_EACH_BLOCK (block, &op_regions(op)[i])
            FOR_EACH_OP (inner, block)
                if (!op_walk(inner, visit, user))
                    return false;
    return true;
}
