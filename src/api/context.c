/* context.c - contexts, with every layer's part of one in place. */
#include "api/api.h"
#include "definitions/registry.h"
#include "interpreter/run.h"
#include "ir/origin.h"
#include "op_syntax/module.h"
#include "verifier/defaults.h"

const char *inf_version(void)
{
    return INFIMUM_VERSION;
}

inf_context *inf_context_create(void)
{
    return inf_context_create_with_allocator(NULL, NULL);
}

void inf_context_set_caching(inf_context *ctx, bool enabled)
{
    if (ctx)
        ctx->caches_nothing = !enabled;
}

inf_context *inf_context_create_with_allocator(inf_allocator *allocator, void *user)
{
    inf_context *ctx = context_create(allocator, user);
    if (!ctx)
        return NULL;
    ctx->hooks = &definition_hooks;
    ctx->diagnostics.write_origin = write_origin;
    if (api_succeeded(ctx, registry_create(ctx, bundled_dialects)))
        return ctx;
    inf_context_destroy(ctx);
    return NULL;
}

void inf_context_destroy(inf_context *ctx)
{
    if (!ctx)
        return;
    engine_destroy(ctx);
    if (ctx->registry)
        registry_destroy(ctx);
    context_destroy(ctx);
}

bool inf_context_is_exhausted(const inf_context *ctx)
{
    return ctx->heap.exhausted;
}

void inf_context_cancel(inf_context *ctx)
{
    ctx->heap.cancelled = true;
}

static bool may_load(inf_context *ctx)
{
    return !engine_is_running(ctx) ||
           API_ERROR(ctx, E_DEFINITION, "definitions cannot be loaded while a rule is running");
}

/* Takes over the reference to `source`, which may be NULL. */
static bool load(inf_context *ctx, struct source *source)
{
    bool loaded = source && registry_load(ctx, source, rule_verify_defaults);
    engine_destroy(ctx); /* new definitions may change the outcomes that it remembers */
    source_release(source);
    return api_succeeded(ctx, loaded);
}

bool inf_context_load_file(inf_context *ctx, const char *path)
{
    return may_load(ctx) && load(ctx, api_open_source(ctx, path));
}

bool inf_context_load(inf_context *ctx, const char *name, const char *text, size_t length)
{
    return may_load(ctx) && load(ctx, api_copy_source(ctx, name, (struct span){text, length}));
}

bool inf_context_add_function(inf_context *ctx, const char *name, inf_function *function,
                              void *user)
{
    const struct name *kept = name_get(ctx, span_of(name));
    return api_succeeded(ctx, kept && registry_add_function(ctx, kept->text, function, user));
}
