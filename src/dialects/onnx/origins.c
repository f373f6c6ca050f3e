/* origins.c - the names and source lines that a model stores, found from an offset. */
#include "dialects/onnx/model.h"
#include "ir/origin.h"

#include <stdlib.h>

enum { MOST_FRAMES = 64 }; /* of one stack trace; these are the innermost */

struct byte_range {
    uint32_t start, end;
};

struct origins {
    struct locator locator; /* first, so that one is the other */
    inf_context *context;
    const struct source *source;
    VECTOR(struct byte_range) nodes;
    bool is_unsorted;
};

static struct field field_at(const struct origins *origins, uint32_t offset)
{
    const struct source *source = origins->source;
    struct field field = {.bytes.start = source->text + (offset < source->length ? offset : 0)};
    bool is_read = next_field(&(struct wire){0}, source->text + source->length, &field);
    return is_read && offset && offset < source->length ? field : (struct field){0};
}

static int compare_extents(const void *a, const void *b)
{
    uint32_t x = ((const struct byte_range *)a)->start, y = ((const struct byte_range *)b)->start;
    return (x > y) - (x < y);
}

/* The fields of the last node to start at or before the offset, if it reaches that far. */
static struct span node_around(struct origins *origins, uint32_t offset)
{
    const struct byte_range *nodes = origins->nodes.items;
    if (origins->is_unsorted)
        qsort(origins->nodes.items, origins->nodes.count, sizeof *nodes, compare_extents);
    origins->is_unsorted = false;
    uint32_t low = 0, high = origins->nodes.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (nodes[middle].start <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low && offset < nodes[low - 1].end ? field_at(origins, nodes[low - 1].start).bytes
                                              : (struct span){0};
}

/* ---- Stack traces */

static const char *find_text(struct span text, const char *part)
{
    size_t length = strlen(part);
    for (size_t i = 0; i + length <= text.length; i++)
        if (memcmp(text.start + i, part, length) == 0)
            return text.start + i;
    return NULL;
}

/* Python writes `File "model.py", line 12`, and TorchScript `model.py(12): forward`. */
static const inf_attr *read_frame(inf_context *ctx, struct span line, bool is_python)
{
    const char *end = line.start + line.length;
    const char *opener = is_python ? "File \"" : "", *closer = is_python ? "\", line " : ".py(";
    const char *file = find_text(line, opener);
    const char *stop = file ? find_text(span_between(file += strlen(opener), end), closer) : NULL;
    if (!stop)
        return NULL;
    uint32_t number = 0;
    for (const char *digit = stop + strlen(closer);
         digit < end && *digit >= '0' && *digit <= '9' && number < UINT32_MAX / 10; digit++)
        number = 10 * number + (uint32_t)(*digit - '0');
    const struct name *name =
        name_get(ctx, span_between(file, is_python ? stop : stop + strlen(".py")));
    uint32_t range[] = {number, 0, number, 0};
    return number && name ? attr_get(ctx, &(inf_attr){.kind = ATTR_LOCATION,
                                                      .variant = LOCATION_FILE,
                                                      .name = name,
                                                      .data = {(const char *)range, sizeof range}})
                          : NULL;
}

/* The frame that the user is most likely to have written. Python lists the innermost last. */
static const inf_attr *read_trace(inf_context *ctx, struct span trace)
{
    bool is_python = find_text(trace, "File \"");
    const inf_attr *frames[1 + MOST_FRAMES] = {NULL}; /* after the metadata of a fused location */
    uint32_t count = 1;
    while (trace.length && count <= MOST_FRAMES) {
        const char *edge = is_python ? trace.start + trace.length - 1 : trace.start;
        size_t length = 0;
        while (length < trace.length && (is_python ? *(edge - length) : edge[length]) != '\n')
            length++;
        struct span line = {is_python ? edge + 1 - length : edge, length};
        length += length < trace.length;
        trace =
            (struct span){is_python ? trace.start : trace.start + length, trace.length - length};
        if ((frames[count] = read_frame(ctx, line, is_python)))
            count++;
    }
    return location_file(&(inf_attr){
        .kind = ATTR_LOCATION, .variant = LOCATION_FUSED, .count = count, .items = frames});
}

static struct span metadata(struct span node, const char *key)
{
    struct wire wire = {0};
    FOR_EACH_FIELD(field, &wire, node)
    {
        if (field.tag == NODE_METADATA &&
            span_is(find_field(&wire, field.bytes, ENTRY_KEY).bytes, key))
            return find_field(&wire, field.bytes, ENTRY_VALUE).bytes;
    }
    return (struct span){0};
}

static const inf_attr *source_line(inf_context *ctx, struct span node)
{
    struct span trace = metadata(node, "pkg.torch.onnx.stack_trace");
    if (!trace.length)
        trace = find_field(&(struct wire){0}, node, NODE_DOC_STRING).bytes;
    return trace.length ? read_trace(ctx, trace) : NULL;
}

/* ---- Scopes */

static struct span take_quoted(struct span *text)
{
    if (!text->length)
        return (struct span){0};
    const char *end = text->start + text->length, *open = find_text(*text, "'");
    const char *close = open ? find_text(span_between(open + 1, end), "'") : NULL;
    *text = close ? span_between(close + 1, end) : (struct span){0};
    return close ? span_between(open + 1, close) : (struct span){0};
}

/* PyTorch lists each module round a node by its full name, and then the node:
 * `['', 'layers.0', 'layers.0.mlp', 'linear']`. That is the path `layers.0/mlp/`. */
static void write_scopes(struct writer *out, struct span list)
{
    struct span outer = {0}, scope = take_quoted(&list);
    for (struct span next; (next = take_quoted(&list)).start; outer = scope, scope = next) {
        bool extends = outer.length && scope.length > outer.length &&
                       span_equals(outer, (struct span){scope.start, outer.length});
        size_t skipped = extends ? outer.length + 1 : 0;
        write_span(out, (struct span){scope.start + skipped, scope.length - skipped});
        write_string(out, scope.length ? "/" : "");
    }
}

/* `inner`, which may be NULL, under a name; or by itself if the name is empty. */
static const inf_attr *named_location(inf_context *ctx, struct span name, const inf_attr *inner)
{
    const struct name *kept = name.length ? name_get(ctx, name) : NULL;
    return kept ? attr_get(ctx, &(inf_attr){.kind = ATTR_LOCATION,
                                            .variant = LOCATION_NAME,
                                            .name = kept,
                                            .count = inner != NULL,
                                            .items = inner ? &inner : NULL})
                : inner;
}

/* ---- The locator */

static struct span find_value_name(struct locator *locator, uint32_t offset)
{
    return field_at((const struct origins *)locator, offset).bytes;
}

/* A node without a name goes by that of its last output. */
static const inf_attr *find_location(struct locator *locator, uint32_t offset)
{
    struct origins *origins = (struct origins *)locator;
    struct span node = node_around(origins, offset), name = find_value_name(locator, offset);
    if (node.start && !(name = find_field(&(struct wire){0}, node, NODE_NAME).bytes).length)
        name = find_field(&(struct wire){0}, node, NODE_OUTPUT).bytes;
    inf_context *ctx = origins->context;
    struct writer scopes = {.heap = &ctx->heap};
    write_scopes(&scopes, metadata(node, "pkg.torch.onnx.name_scopes"));
    const inf_attr *inner =
        named_location(ctx, span_of(writer_string(&scopes)), source_line(ctx, node));
    writer_release(&scopes);
    return named_location(ctx, name, inner);
}

static const char *find_position(struct locator *locator, uint32_t offset,
                                 struct position *position)
{
    struct origins *origins = (struct origins *)locator;
    const inf_attr *line = source_line(origins->context, node_around(origins, offset));
    if (!line)
        return NULL;
    memcpy(position, line->data.start, sizeof *position);
    return line->name->text;
}

static void release_origins(struct locator *locator)
{
    struct origins *origins = (struct origins *)locator;
    VECTOR_RELEASE(origins->source->heap, &origins->nodes);
    heap_free(origins->source->heap, origins);
}

bool start_origins(inf_module *module)
{
    struct source *source = module->source;
    struct origins *origins = heap_zeroed(source->heap, 1, sizeof *origins);
    if (!origins)
        return false;
    if (source->locator)
        source->locator->release(source->locator);
    *origins = (struct origins){
        .locator = {find_location, find_position, release_origins, find_value_name},
        .context = module->context,
        .source = source};
    source->locator = &origins->locator;
    return true;
}

bool note_node(inf_module *module, struct field node)
{
    struct origins *origins = (struct origins *)module->source->locator;
    const char *text = module->source->text;
    struct byte_range extent = {(uint32_t)(node.start - text), (uint32_t)(field_end(node) - text)};
    origins->is_unsorted |=
        origins->nodes.count && origins->nodes.items[origins->nodes.count - 1].start > extent.start;
    return VECTOR_PUSH(&module->context->heap, &origins->nodes, extent);
}
