/* module.c - reading, verifying and writing modules. */
#include "op_syntax/module.h"
#include "api/api.h"
#include "formats/format.h"
#include "op_syntax/dumps.h"
#include "op_syntax/verbatim.h"
#include "refine/refine.h"
#include "verifier/module.h"

/* How far into a file a dump's first header is looked for, unless the file cannot be read whole. */
enum { USUAL_LOG_LENGTH = 1 << 16 };

/* Takes over the reference to `source`. It and `path` may be NULL. */
static inf_module *read_module(inf_context *ctx, struct source *source, const char *path,
                               unsigned flags)
{
    if (!source)
        return NULL;
    const inf_format *format = source->is_dump ? &text_format : api_recognize(source);
    struct read_options options = {.text.recover = flags & INF_PARSE_RECOVER,
                                   .text.refuses_unknown = flags & INF_PARSE_REFUSE_UNKNOWN,
                                   .path = path};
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

static struct source *source_in_memory(inf_context *ctx, const char *name, uint32_t first_line,
                                       struct span text, unsigned flags)
{
    struct source *source =
        (flags & INF_PARSE_BORROW ? api_borrow_source : api_copy_source)(ctx, name, text);
    if (source && first_line)
        source->first_line = first_line;
    return source;
}

inf_module *inf_module_parse(inf_context *ctx, const char *name, uint32_t first_line,
                             const char *text, size_t length, unsigned flags)
{
    return read_module(ctx,
                       source_in_memory(ctx, name, first_line, (struct span){text, length}, flags),
                       flags & INF_PARSE_NAME_IS_PATH ? name : NULL, flags);
}

/* What is above the first header is no part if it is only a log. */
static void visit_dump(inf_context *ctx, struct source *file, unsigned flags,
                       inf_part_visitor *visit, void *user)
{
    struct dump_cursor cursor = {.file = file};
    for (struct source *part; !ctx->heap.exhausted && (part = next_dump_part(&cursor));) {
        bool has_header = part->dump_header.length;
        inf_module *module = read_module(ctx, part, NULL, flags);
        if (module && !has_header && module_is_excerpt(module) &&
            !op_regions(module->root)->first->first)
            inf_module_destroy(module);
        else if (!visit(user, module))
            return;
    }
}

/* Gives false, with nothing reported, for a dump whose first header follows a long log. */
static bool visit_whole(inf_context *ctx, struct source *source, const char *path, unsigned flags,
                        inf_part_visitor *visit, void *user)
{
    bool is_text = api_recognize(source) == &text_format;
    if (is_text && has_dump_header(source, USUAL_LOG_LENGTH))
        return false;
    struct diagnostics_mark mark = diagnostics_mark(&ctx->diagnostics);
    inf_module *module = read_module(ctx, source_retain(source), path, flags);
    if (is_text && ctx->diagnostics.error_count > mark.error_count &&
        has_dump_header(source, source->length)) {
        inf_module_destroy(module);
        diagnostics_rewind(&ctx->diagnostics, &mark);
        return false;
    }
    visit(user, module);
    return true;
}

/* Takes over the reference to `source`, which may be NULL. */
static bool visit_dump_parts(inf_context *ctx, struct source *source, const char *path,
                             unsigned flags, inf_part_visitor *visit, void *user)
{
    if (!source)
        return false;
    if (!visit_whole(ctx, source, path, flags, visit, user))
        visit_dump(ctx, source, flags, visit, user);
    source_release(source);
    return api_succeeded(ctx, true);
}

bool inf_module_parse_file_parts(inf_context *ctx, const char *path, unsigned flags,
                                 inf_part_visitor *visit, void *user)
{
    return visit_dump_parts(ctx, api_open_source(ctx, path), strcmp(path, "-") ? path : NULL, flags,
                            visit, user);
}

bool inf_module_parse_parts(inf_context *ctx, const char *name, uint32_t first_line,
                            const char *text, size_t length, unsigned flags,
                            inf_part_visitor *visit, void *user)
{
    return visit_dump_parts(
        ctx, source_in_memory(ctx, name, first_line, (struct span){text, length}, flags),
        flags & INF_PARSE_NAME_IS_PATH ? name : NULL, flags, visit, user);
}

const char *inf_module_dump_header(const inf_module *module)
{
    const struct source *source = module->source;
    const struct name *header = source && source->dump_header.length
                                    ? name_get(module->context, source->dump_header)
                                    : NULL;
    return header ? header->text : NULL;
}

uint32_t inf_module_first_line(const inf_module *module)
{
    return module->source ? module->source->first_line : 0;
}

inf_module *inf_module_copy(const inf_module *module)
{
    inf_module *copy = module_copy(module);
    const inf_format *format = module->format;
    if (copy)
        copy->format = format;
    if (api_succeeded(module->context,
                      copy && (!format || !format->copy || format->copy(module, copy))))
        return copy;
    inf_module_destroy(copy);
    return NULL;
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
    module->last_inserted = NULL;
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
    const char *form = format != &text_format      ? format->name
                       : flags & INF_PRINT_GENERIC ? "generic text"
                                                   : NULL;
    if (!inf_module_verify(module) || !verbatim_ops_allow_writing(module, form))
        return false;
    struct print_options options = {
        .generic = flags & INF_PRINT_GENERIC,
        .keeps_generic = flags & INF_PRINT_KEEP_GENERIC && module->has_generic_downstream,
        .locations = printed_locations(flags),
        .keeps_names = flags & INF_PRINT_KEEP_NAMES,
        .verbatim_weights = flags & INF_PRINT_VERBATIM_WEIGHTS,
    };
    struct writer out = {.heap = &module->context->heap, .sink = sink, .user = user};
    bool written = format->write(module, options, &out) && writer_flush(&out);
    writer_release(&out);
    return api_succeeded(module->context, written);
}
