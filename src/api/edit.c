/* edit.c - changing ops that exist. */
#include "api/api.h"
#include "dataflow/successors.h"

bool inf_op_set_operand(inf_module *module, inf_op *op, size_t index, inf_value value)
{
    inf_context *ctx = module->context;
    if (index >= op->operand_count)
        return API_ERROR(ctx, E_ARGUMENT, "'%s' has no operand %zu", op->kind->name->text, index);
    if (!api_has_value(module, value))
        return API_ERROR(ctx, E_UNDEFINED, "the module has no value %u", value);
    op->operands[index] = value;
    api_note_edit(module);
    return api_succeeded(ctx, true);
}

struct use_search {
    inf_value value;
    const inf_op *user;
};

static bool lacks_use(void *user, inf_op *op)
{
    struct use_search *search = user;
    for (uint32_t i = 0; i < op->operand_count; i++)
        if (op->operands[i] == search->value)
            search->user = op;
    return !search->user;
}

/* A copy of an array of pointers, without one of them. */
static void *all_but(struct arena *arena, const void *items, uint32_t count, size_t index)
{
    void **copy = arena_copy(arena, items, count, sizeof(void *));
    if (copy)
        memmove((void *)(copy + index), (void *)(copy + index + 1),
                (count - index - 1) * sizeof(void *));
    return (void *)copy;
}

static bool set_named(inf_context *ctx, inf_op *op, const char *name, const inf_attr *value)
{
    const struct name *key = value ? name_get(ctx, span_of(name)) : NULL;
    return key && op_set_attribute(ctx, op, key, value);
}

static bool shorten_signature(inf_context *ctx, inf_op *function, size_t index)
{
    const inf_type *type = function_type(function);
    const inf_attr *attributes = op_attribute(function, "arg_attrs");
    struct arena arena = {.heap = &ctx->heap};
    uint32_t inputs = type->input_count - 1;
    const inf_type **types = all_but(&arena, (const void *)type->members, type->count, index);
    bool is_done =
        types && set_named(ctx, function, "function_type",
                           attr_type(ctx, type_function(ctx, types, inputs, types + inputs,
                                                        type->count - type->input_count)));
    if (is_done && attributes) {
        const inf_attr **items =
            all_but(&arena, (const void *)attributes->items, attributes->count, index);
        is_done = items && set_named(ctx, function, "arg_attrs", attr_array(ctx, items, inputs));
    }
    arena_release(&arena);
    return is_done;
}

static void remove_argument(inf_module *module, inf_block *block, uint32_t index)
{
    module->values.items[block->arguments[index]].owner = NULL;
    block->argument_count--;
    for (uint32_t i = index; i < block->argument_count; i++) {
        block->arguments[i] = block->arguments[i + 1];
        module->values.items[block->arguments[i]].position = i & INT32_MAX;
    }
}

bool inf_op_erase_argument(inf_module *module, inf_op *function, size_t index)
{
    inf_context *ctx = module->context;
    if (!inf_module_verify(module))
        return false;
    const inf_type *type = op_has(function, OP_FUNCTION) ? function_type(function) : NULL;
    const inf_attr *attributes = op_attribute(function, "arg_attrs");
    inf_block *entry = type && function->region_count ? op_regions(function)->first : NULL;
    if (!entry || index >= type->input_count || entry->argument_count != type->input_count ||
        (attributes && (attributes->kind != ATTR_ARRAY || attributes->count != type->input_count)))
        return API_ERROR(ctx, E_ARGUMENT, "'%s' is not a function with a body and an argument %zu",
                         function->kind->name->text, index);
    struct use_search search = {entry->arguments[index], NULL};
    if (!op_walk(function, lacks_use, &search))
        return report_error(&ctx->diagnostics, op_place(module, search.user), E_ARGUMENT,
                            "argument %zu cannot be erased, because this '%s' uses it", index,
                            search.user->kind->name->text);
    api_note_edit(module);
    remove_argument(module, entry, (uint32_t)index);
    return api_succeeded(ctx, shorten_signature(ctx, function, index));
}
