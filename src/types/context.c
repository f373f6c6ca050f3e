/* context.c - contexts, and the names and answers that they keep. */
#include "types/context.h"

#include "types/size.h"

inf_context *context_create(inf_allocator *allocator, void *user)
{
    struct heap heap = {.allocator = allocator, .user = user};
    inf_context *ctx = heap_zeroed(&heap, 1, sizeof *ctx);
    if (!ctx)
        return NULL;
    ctx->heap = heap;
    ctx->arena.heap = &ctx->heap;
    ctx->diagnostics.arena.heap = &ctx->heap;
    return ctx;
}

void context_destroy(inf_context *ctx)
{
    if (!ctx)
        return;
    for (uint32_t i = 0; i < ctx->sources.count; i++)
        source_release(ctx->sources.items[i]);
    VECTOR_RELEASE(&ctx->heap, &ctx->sources);
    size_store_release(ctx);
    table_release(&ctx->heap, &ctx->names);
    table_release(&ctx->heap, &ctx->types);
    table_release(&ctx->heap, &ctx->attrs);
    table_release(&ctx->heap, &ctx->spellings);
    table_release(&ctx->heap, &ctx->answers);
    diagnostics_release(&ctx->diagnostics);
    arena_release(&ctx->arena);
    struct heap heap = ctx->heap;
    heap_free(&heap, ctx);
}

struct answer {
    struct question question;
    const inf_attr *attr;
};

static uint64_t hash_question(const struct question *question)
{
    return hash_pointer(0, question->topic) ^
           hash_word(0, hash_step(pointer_key(question->first), pointer_key(question->second)));
}

static bool is_answer_to(const void *item, const void *key)
{
    const struct question *a = item, *b = key;
    return a->topic == b->topic && a->first == b->first && a->second == b->second;
}

const inf_attr *context_cached_answer(const inf_context *ctx, const struct question *question)
{
    const struct answer *answer =
        table_find(&ctx->answers, hash_question(question), is_answer_to, question);
    return answer ? answer->attr : NULL;
}

const inf_attr *context_cache_answer(inf_context *ctx, const struct question *question,
                                     const inf_attr *answer)
{
    struct answer *kept = answer ? ARENA_NEW(&ctx->arena, struct answer) : NULL;
    if (!kept)
        return NULL;
    *kept = (struct answer){*question, answer};
    return table_insert(&ctx->heap, &ctx->answers, hash_question(question), kept) ? answer : NULL;
}

bool context_keep_source(inf_context *ctx, struct source *source)
{
    if (ctx->sources.count && ctx->sources.items[ctx->sources.count - 1] == source)
        return true;
    return VECTOR_PUSH(&ctx->heap, &ctx->sources, source) && source_retain(source);
}

static bool name_matches(const void *item, const void *key)
{
    return span_equals(name_span(item), *(const struct span *)key);
}

const struct name *name_find(const inf_context *ctx, struct span text)
{
    return table_find(&ctx->names, hash_bytes(text.start, text.length), name_matches, &text);
}

const struct name *name_get(inf_context *ctx, struct span text)
{
    uint64_t hash = hash_bytes(text.start, text.length);
    const struct name *known = table_find(&ctx->names, hash, name_matches, &text);
    if (known)
        return known;

    struct name *name = arena_allocate(&ctx->arena, sizeof *name + text.length + 1);
    if (!name)
        return NULL;
    name->length = (uint32_t)text.length;
    if (text.length)
        memcpy(name->text, text.start, text.length);
    name->text[text.length] = '\0';
    return table_insert(&ctx->heap, &ctx->names, hash, name) ? name : NULL;
}
