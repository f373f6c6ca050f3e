/* module.c - reading, verifying and writing modules. */
#include "op_syntax/module.h"
#include "api/api.h"
#include "formats/format.h"
#include "refine/refine.h"
#include "verifier/module.h"

/* Takes over the reference to `source`. It and `path` may be NULL. */
static inf_module *read_module(inf_context *ctx, struct source *source, const char *path,
                               unsigned flags)
{
    if (!source)
        return NULL;
    const inf_format *format = api_recognize(source);
    struct read_options options = {.text.recover = flags & INF_PARSE_RECOVER, .path = path};
    inf_module *module = format->read(ctx, source, options);
    if (module)
        module->format = format;
    source_release(source);
    if (api_succeeded(ctx, module))
        return module;
    inf_module_destroy(module);
    return NULL;
}

inf_module *inf_module_parse_file(inf_context *ctx, const char *path, unsigned flags)
{
    return read_module(ctx, api_open_source(ctx, path), strcmp(path, "-") ? path : NULL, flags);
}

inf_module *inf_module_parse(inf_context *ctx, const char *name, uint32_t first_line,
                             const char *text, size_t length, unsigned flags)
{
    struct source *source = api_copy_source(ctx, name, (struct span){text, length});
    if (source && first_line)
        source->first_line = first_line;
    return read_module(ctx, source, NULL, flags);
}

void inf_module_destroy(inf_module *module)
{
    if (module && module->format && module->format->release)
        module->format->release(module);
    module_destroy(module);
}

inf_context *inf_module_context(const inf_module *module)
{
    return module->context;
}

bool inf_module_verify(inf_module *module)
{
    if (!module->verified && !module->context->heap.exhausted)
        module->verified = verify_module(module);
    return api_succeeded(module->context, module->verified);
}

bool inf_module_insert_casts(inf_module *module)
{
    module->verified = false;
    return !module->context->heap.exhausted &&
           api_succeeded(module->context, insert_edge_casts(module));
}

static enum printed_locations printed_locations(unsigned flags)
{
    if (flags & INF_PRINT_LOCATIONS)
        return LOCATIONS_ALL;
    return flags & INF_PRINT_KEEP_LOCATIONS ? LOCATIONS_KEPT : LOCATIONS_NONE;
}

bool inf_module_print(inf_module *module, unsigned flags, inf_sink *sink, void *user)
{
    return inf_module_write(module, &text_format, flags, sink, user);
}

bool inf_module_write(inf_module *module, const inf_format *format, unsigned flags, inf_sink *sink,
                      void *user)
{
    if (!inf_module_verify(module))
        return false;
    struct print_options options = {
        .generic = flags & INF_PRINT_GENERIC,
        .locations = printed_locations(flags),
        .keeps_names = flags & INF_PRINT_KEEP_NAMES,
        .verbatim_weights = flags & INF_PRINT_VERBATIM_WEIGHTS,
    };
    struct writer out = {.heap = &module->context->heap, .sink = sink, .user = user};
    bool written = format->write(module, options, &out) && writer_flush(&out);
    writer_release(&out);
    return api_succeeded(module->context, written);
}
