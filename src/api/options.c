/* options.c - what is given to an analysis beside the program. */
#include "api/options.h"

struct inf_options {
    inf_context *context;
    const char *entry;
    VECTOR(struct given_argument) arguments;
    struct map slots; /* by position plus one: the index in `arguments` plus one */
    bool all_arguments;
    VECTOR(inf_size) assumptions;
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
    map_release(heap, &options->slots);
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

static bool read_condition(struct parser *parser, void *result)
{
    return parse_condition(parser, result);
}

bool inf_options_assume(inf_options *options, const char *condition)
{
    inf_context *ctx = options->context;
    inf_size fact = INF_DYNAMIC;
    return api_parse_fragment(ctx, "condition", condition, read_condition, &fact) &&
           VECTOR_PUSH(&ctx->heap, &options->assumptions, fact);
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
        .assumptions = options->assumptions.items,
        .assumption_count = options->assumptions.count,
    };
}
