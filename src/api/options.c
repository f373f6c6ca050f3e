/* options.c - what is given to an analysis beside the program. */
#include "api/options.h"

struct inf_options {
    inf_context *context;
    const char *entry;
    VECTOR(struct given_argument) arguments;
    struct map slots; /* by position plus one: the index in `arguments` plus one */
    bool all_arguments, adapts_arguments;
    VECTOR(struct named_argument) named_arguments;
    VECTOR(struct given_size) sizes;
    struct map size_slots; /* by name: the index in `sizes` plus one */
    VECTOR(inf_size) assumptions;
    inf_unchecked unchecked;
};

inf_options *inf_options_create(inf_context *ctx)
{
    inf_options *options = ctx->heap.exhausted ? NULL : heap_zeroed(&ctx->heap, 1, sizeof *options);
    if (options)
        options->context = ctx;
    return options;
}

void inf_options_destroy(inf_options *options)
{
    if (!options)
        return;
    struct heap *heap = &options->context->heap;
    VECTOR_RELEASE(heap, &options->arguments);
    VECTOR_RELEASE(heap, &options->assumptions);
    VECTOR_RELEASE(heap, &options->named_arguments);
    VECTOR_RELEASE(heap, &options->sizes);
    map_release(heap, &options->slots);
    map_release(heap, &options->size_slots);
    heap_free(heap, options);
}

bool inf_options_set_entry(inf_options *options, const char *name)
{
    const struct name *kept = name_get(options->context, span_of(name));
    if (kept)
        options->entry = kept->text;
    return api_succeeded(options->context, kept);
}

bool inf_options_set_argument(inf_options *options, size_t index, const inf_type *type)
{
    uint32_t position = (uint32_t)index;
    if (position != index)
        return API_ERROR(options->context, E_ARGUMENT, "no function has an argument %zu", index);
    struct heap *heap = &options->context->heap;
    union map_value *slot = type ? map_entry(heap, &options->slots, (uint64_t)position + 1) : NULL;
    if (!slot)
        return false;
    if (!slot->number) {
        if (!VECTOR_PUSH(heap, &options->arguments, (struct given_argument){.position = position}))
            return false;
        slot->number = options->arguments.count;
    }
    options->arguments.items[slot->number - 1].type = type;
    return !heap->exhausted;
}

bool inf_options_set_arguments(inf_options *options, const inf_type *const *types, size_t count)
{
    options->all_arguments = true;
    for (size_t i = 0; i < count; i++)
        if (!inf_options_set_argument(options, i, types[i]))
            return false;
    return !options->context->heap.exhausted;
}

bool inf_options_set_named_argument(inf_options *options, const char *name, const inf_type *type)
{
    inf_context *ctx = options->context;
    struct named_argument given = {type ? name_get(ctx, span_of(name)) : NULL, type};
    return api_succeeded(ctx,
                         given.name && VECTOR_PUSH(&ctx->heap, &options->named_arguments, given));
}

void inf_options_adapt_arguments(inf_options *options, bool enabled)
{
    options->adapts_arguments = enabled;
}

bool inf_options_set_size(inf_options *options, const char *name, int64_t value)
{
    inf_context *ctx = options->context;
    if (value < 0)
        return API_ERROR(ctx, E_ARGUMENT, "the size '%s' cannot be negative", name);
    if (value > INT64_C(1) << 62)
        return API_ERROR(ctx, E_ARGUMENT, "the size '%s' cannot be more than 2^62", name);
    const struct name *kept = name_get(ctx, span_of(name));
    union map_value *slot =
        kept ? map_entry(&ctx->heap, &options->size_slots, pointer_key(kept)) : NULL;
    if (!slot)
        return false;
    if (!slot->number) {
        if (!VECTOR_PUSH(&ctx->heap, &options->sizes, (struct given_size){.name = kept}))
            return false;
        slot->number = options->sizes.count;
    }
    options->sizes.items[slot->number - 1].value = value;
    return !ctx->heap.exhausted;
}

bool inf_options_assume(inf_options *options, const char *condition)
{
    inf_context *ctx = options->context;
    inf_size fact = inf_condition_parse(ctx, condition);
    return fact != INF_DYNAMIC && VECTOR_PUSH(&ctx->heap, &options->assumptions, fact);
}

bool inf_options_set_unchecked(inf_options *options, inf_unchecked policy)
{
    if ((unsigned)policy > INF_UNCHECKED_ERROR)
        return API_ERROR(options->context, E_ARGUMENT, "there is no policy %d for unchecked ops",
                         (int)policy);
    options->unchecked = policy;
    return !options->context->heap.exhausted;
}

inf_unchecked options_unchecked(const inf_options *options)
{
    return options ? options->unchecked : INF_UNCHECKED_WARN;
}

struct analysis_options options_view(const inf_options *options)
{
    if (!options)
        return (struct analysis_options){0};
    return (struct analysis_options){
        .entry = options->entry,
        .arguments = options->arguments.items,
        .argument_count = options->arguments.count,
        .all_arguments = options->all_arguments,
        .adapts_arguments = options->adapts_arguments,
        .named_arguments = options->named_arguments.items,
        .named_argument_count = options->named_arguments.count,
        .sizes = options->sizes.items,
        .size_count = options->sizes.count,
        .assumptions = options->assumptions.items,
        .assumption_count = options->assumptions.count,
    };
}
