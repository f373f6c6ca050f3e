/* blobs.c - keeping blobs by key, and reading small ones. */
#include "ir/blobs.h"

#include "base/hex.h"
#include "types/elements.h"

bool module_add_blob(inf_module *module, struct resource blob)
{
    struct heap *heap = &module->context->heap;
    return VECTOR_PUSH(heap, &module->resources, blob) &&
           map_put_number(heap, &module->blob_numbers, pointer_key(blob.key),
                          module->resources.count);
}

const struct resource *module_find_blob(const inf_module *module, const struct name *key)
{
    uint64_t number = map_get(&module->blob_numbers, pointer_key(key)).number;
    return number ? &module->resources.items[number - 1] : NULL;
}

/* In text the data lies between these. */
enum { BLOB_HEAD = sizeof "\"0x00000000" - 1, BLOB_TAIL = sizeof "\"" - 1 };

size_t blob_length(const struct resource *blob)
{
    return blob->is_raw ? blob->value.length : (blob->value.length - BLOB_HEAD - BLOB_TAIL) / 2;
}

uint32_t blob_alignment(const struct resource *blob)
{
    uint32_t alignment = blob->alignment;
    if (!blob->is_raw) {
        unsigned char bytes[4];
        hex_decode(bytes, blob->value.start + BLOB_HEAD - 2 * sizeof bytes, sizeof bytes);
        alignment = 0;
        for (size_t i = sizeof bytes; i-- > 0;)
            alignment = alignment << 8 | bytes[i];
    }
    return alignment ? alignment : 1;
}

void write_blob(const inf_module *module, const struct resource *blob, struct writer *out)
{
    struct source *source = module->source;
    const char *at = blob->value.start + (blob->is_raw ? 0 : BLOB_HEAD);
    const char *end = at + (blob->is_raw ? 1 : 2) * blob_length(blob);
    while (at < end && !out->failed) {
        const char *next = end - at > EVICTION_STEP ? at + EVICTION_STEP : end;
        (blob->is_raw ? write_span : write_hex_decoded)(out, span_between(at, next));
        uintptr_t offset = source ? (uintptr_t)next - (uintptr_t)source->text : 0;
        if (source && offset <= source->length)
            source_evict(source, (uint32_t)offset);
        at = next;
    }
}

const inf_attr *resource_integers(const inf_module *module, const inf_attr *resource, size_t most)
{
    const inf_type *type = resource->type;
    const struct resource *blob = module_find_blob(module, resource->name);
    if (!blob || !type_has_static_shape(type) || dense_count(type) > most)
        return NULL;

    /* MLIR does not say how a blob holds integers that end inside a byte. */
    const inf_type *element = type->element;
    size_t length = blob_length(blob);
    if (!(element->interfaces & TYPE_INTEGER_LIKE) || element->width % 8 || element->width > 64 ||
        length != dense_count(type) * element_layout(type).size)
        return NULL;
    if (blob->is_raw)
        return attr_dense_bytes(module->context, type, (const void *)blob->value.start, length);
    struct heap *heap = &module->context->heap;
    unsigned char *bytes = heap_zeroed(heap, length + 1, 1);
    if (!bytes)
        return NULL;
    hex_decode(bytes, blob->value.start + BLOB_HEAD, length);
    const inf_attr *dense = attr_dense_bytes(module->context, type, bytes, length);
    heap_free(heap, bytes);
    return dense;
}
