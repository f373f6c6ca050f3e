/* text.c - text on its way into the API and out of it. */
#include "api/api.h"

#include <errno.h>
#include <stdio.h>

static void report_unreadable(inf_context *ctx, const char *name, int error)
{
    char reason[128] = "";
    (void)strerror_r(error, reason, sizeof reason);
    API_ERROR(ctx, E_FILE, "cannot read '%s': %s", name, reason);
}

struct source *api_open_source(inf_context *ctx, const char *path)
{
    if (ctx->heap.exhausted)
        return NULL;
    struct source *source = source_open(&ctx->heap, path);
    if (!source)
        report_unreadable(ctx, strcmp(path, "-") == 0 ? "<stdin>" : path, errno);
    return source;
}

struct source *api_copy_source(inf_context *ctx, const char *name, struct span text)
{
    if (ctx->heap.exhausted)
        return NULL;
    struct source *source = source_copy(&ctx->heap, name, text);
    if (!source)
        report_unreadable(ctx, name, errno);
    return source;
}

struct source *api_borrow_source(inf_context *ctx, const char *name, struct span text)
{
    static const char padding[INF_PADDING];
    _Static_assert((int)INF_PADDING >= (int)SOURCE_PADDING, "a borrowed text is padded enough");
    if (memcmp(text.start + text.length, padding, sizeof padding) != 0) {
        API_ERROR(ctx, E_ARGUMENT, "a borrowed text must be followed by %d zero bytes",
                  INF_PADDING);
        return NULL;
    }
    struct source *source = ctx->heap.exhausted ? NULL : source_borrow(&ctx->heap, name, text);
    if (!source)
        report_unreadable(ctx, name, errno);
    return source;
}

bool api_parse_fragment(inf_context *ctx, const char *what, const char *text,
                        fragment_parser *parse, void *result)
{
    char name[32], end[48];
    snprintf(name, sizeof name, "<%s>", what);
    snprintf(end, sizeof end, "the end of the %s", what);
    struct source *source = api_copy_source(ctx, name, span_of(text));
    if (!source)
        return false;
    struct parser parser;
    parser_start(&parser, ctx, source, 0, source->length);
    bool parsed = parse(&parser, result) && (at_end(&parser) || parse_expected(&parser, end));
    parser_release(&parser);
    source_release(source);
    return api_succeeded(ctx, parsed);
}

const char *api_keep_text(inf_context *ctx, struct writer *text)
{
    const struct name *kept =
        text->failed ? NULL : name_get(ctx, (struct span){text->bytes, text->length});
    writer_release(text);
    return api_succeeded(ctx, kept) ? kept->text : NULL;
}
