/* bytecode.c - reading a whole file, and afterwards finding the locations in it. */
#include "bytecode/bytecode.h"

#include "bytecode/decoder.h"
#include "definitions/registry.h"
#include "ir/origin.h"
#include "op_syntax/module.h"
#include "op_syntax/numbering.h"

enum {
    WORK_PER_BYTE = 16,
    SPARE_WORK = 1 << 23, /* enough for a few integers of the greatest width */
};

bool is_bytecode(const struct source *source)
{
    return memcmp(source->text, MAGIC, MAGIC_LENGTH) == 0;
}

struct span bytecode_producer(const struct source *source)
{
    /* No version so far takes more than one byte, and the source is padded. */
    return span_of(is_bytecode(source) ? source->text + MAGIC_LENGTH + 1 : "");
}

const struct encoding *find_encoding(inf_context *ctx, struct span dialect)
{
    const struct dialect *loaded = registry_dialect(ctx, dialect);
    const struct builtin *builtin = loaded ? registry_builtin(ctx, loaded, dialect) : NULL;
    return builtin ? builtin->encoding : NULL;
}

static struct decoder *decoder_of_locator(struct locator *locator)
{
    return (struct decoder *)(void *)((char *)locator - offsetof(struct decoder, locator));
}

static struct cursor cursor_from(struct decoder *decoder, uint32_t offset)
{
    const struct source *source = decoder->text.parser.source;
    const char *end = source->text + source->length;
    return (struct cursor){&decoder->public, offset < source->length ? source->text + offset : end,
                           end};
}

/* A damaged location is as good as none: it would be a poor reason to withhold a diagnostic. */
static const inf_attr *find_location(struct locator *locator, uint32_t offset)
{
    struct cursor cursor = cursor_from(decoder_of_locator(locator), offset);
    struct diagnostics *diagnostics = &cursor_context(&cursor)->diagnostics;
    cursor.decoding->failed = false;
    diagnostics->muted++;
    const inf_attr *location = read_attribute(&cursor);
    diagnostics->muted--;
    return location && may_be_location(location) ? location : NULL;
}

static const char *find_position(struct locator *locator, uint32_t offset,
                                 struct position *position)
{
    const inf_attr *location = location_file(find_location(locator, offset));
    if (!location)
        return NULL;
    const uint32_t *range = (const void *)location->data.start;
    *position = (struct position){range[0], range[1]};
    return location->name->text;
}

static void release_decoder(struct locator *locator)
{
    struct decoder *decoder = decoder_of_locator(locator);
    struct heap *heap = decoder->arena.heap;
    parser_release(&decoder->text.parser);
    VECTOR_RELEASE(heap, &decoder->resource_keys);
    arena_release(&decoder->arena);
    heap_free(heap, decoder);
}

static struct decoder *create_decoder(inf_module *module)
{
    inf_context *ctx = module->context;
    struct decoder *decoder = heap_zeroed(&ctx->heap, 1, sizeof *decoder);
    if (!decoder)
        return NULL;
    parser_start(&decoder->text.parser, ctx, module->source, 0, 0);
    decoder->text.module = module;
    decoder->public.parser = &decoder->text.parser;
    decoder->public.allowance = SPARE_WORK + WORK_PER_BYTE * (uint64_t)module->source->length;
    decoder->locator = (struct locator){find_location, find_position, release_decoder, NULL};
    decoder->arena.heap = &ctx->heap;
    return decoder;
}

static bool decode_module(struct decoder *decoder, inf_module *module)
{
    /* The scratch arena's first chunk then outlasts every rewind. */
    if (!arena_allocate(&decoder->text.parser.scratch, 1))
        return false;
    struct cursor file = cursor_from(decoder, MAGIC_LENGTH);
    struct cursor ir = read_tables(&file);
    if (has_failed(&file) || !(module->root = read_root(&ir)) ||
        !keep_quotations(module, &decoder->text.parser))
        return false;
    for (uint32_t i = 0; i < decoder->dialect_count; i++) {
        const struct encoding *encoding = decoder->dialects[i].encoding;
        if (encoding && encoding->ops && !encoding->ops->finish(module))
            return false;
    }
    module->named_value_count = module->values.count;
    return (module->value_names = number_values(&module->arena, module, false));
}

inf_module *read_bytecode(inf_context *ctx, struct source *source)
{
    source->is_binary = true;
    inf_module *module = module_create(ctx, source);
    struct decoder *decoder = module ? create_decoder(module) : NULL;
    if (decoder && decode_module(decoder, module)) {
        decoder->text.module = NULL;
        source->locator = &decoder->locator;
        return module;
    }
    if (decoder)
        release_decoder(&decoder->locator);
    module_destroy(module);
    return NULL;
}
