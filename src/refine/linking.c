/* linking.c - keeping the instances that are still used, under names of their own. */
#include "ir/symbols.h"
#include "refine/refiner.h"

struct linker {
    struct refiner *refiner;
    VECTOR(struct instance *) used; /* in the order in which they were found */
    VECTOR(inf_op *) calls;
    const inf_attr *callee; /* of the op at hand, until its reference has been seen */
    struct map taken;       /* the names of copies */
};

static bool use(struct linker *linker, struct instance *instance)
{
    if (!instance || instance->is_used)
        return true;
    instance->is_used = true;
    return VECTOR_PUSH(linker->refiner->heap, &linker->used, instance);
}

static bool use_reference(void *user, const inf_op *op, const inf_attr *reference,
                          struct function *target)
{
    (void)op;
    struct linker *linker = user;
    if (reference == linker->callee) {
        linker->callee = NULL;
        return true;
    }
    const struct refiner *refiner = linker->refiner;
    return !target || use(linker, target->root ? refiner->instance_of[target->root->number]
                                               : function_plan(refiner, target)->instances);
}

static bool use_own_references(struct linker *linker, inf_op *op)
{
    struct refiner *refiner = linker->refiner;
    bool is_call = op_has(op, OP_REGISTERED) && op_definition(op)->callee;
    const struct op_plan *plan = is_call ? find_op_plan(refiner, op) : NULL;
    linker->callee = plan && plan->callee ? op_property(op, op_definition(op)->callee) : NULL;
    if (linker->callee &&
        (!use(linker, plan->callee) || !VECTOR_PUSH(refiner->heap, &linker->calls, op)))
        return false;
    return op_each_reference(refiner->analysis, op, use_reference, linker);
}

static bool use_references(struct linker *linker, inf_op *op)
{
    struct refiner *refiner = linker->refiner;
    if (op_may_have_references(refiner->analysis, op) && !use_own_references(linker, op))
        return false;
    for (uint32_t i = 0; i < op->region_count; i++) {
        FOR_EACH_BLOCK (block, &op_regions(op)[i]) {
            FOR_EACH_OP (inner, block)
                if (!function_of(refiner->analysis, inner) && !use_references(linker, inner))
                    return false;
        }
    }
    return true;
}

/* A private function goes only if it was in use before. */
static bool is_kept_anyway(const struct instance *instance)
{
    const struct function *function = instance->function;
    if (!function_entry(function))
        return true;
    return instance->is_root && (function->is_public || function->given ||
                                 (!function->escapes && !function->has_unfollowed_call));
}

static const struct name *fresh_name(struct linker *linker, struct function *function)
{
    struct refiner *refiner = linker->refiner;
    struct writer text = {.heap = refiner->heap};
    const struct name *name;
    do {
        text.length = 0;
        write_span(&text, name_span(symbol_name(function->op)));
        write_format(&text, "_%u", ++function_plan(refiner, function)->copy_count);
        name =
            text.failed ? NULL : name_get(refiner->context, (struct span){text.bytes, text.length});
    } while (name && (map_get(&linker->taken, pointer_key(name)).number ||
                      symbol_find(refiner->module, op_parent(function->op), name)));
    writer_release(&text);
    return name && map_put_number(refiner->heap, &linker->taken, pointer_key(name), 1) ? name
                                                                                       : NULL;
}

/* The function's own name goes to its root, or else to the first instance that is used. */
static bool choose_name(struct linker *linker, struct instance *instance)
{
    struct function *function = instance->function;
    const struct refiner *refiner = linker->refiner;
    bool root_stays = function->root && refiner->instance_of[function->root->number]->is_used;
    bool inherits =
        root_stays ? instance->is_root : !function_plan(refiner, function)->is_name_taken;
    function_plan(refiner, function)->is_name_taken = true;
    instance->name = inherits ? symbol_name(function->op) : fresh_name(linker, function);
    return instance->name || !function->signature;
}

static const inf_attr *renamed(struct refiner *refiner, const inf_attr *reference,
                               const struct name *name)
{
    const inf_attr *leaf = attr_symbol(refiner->context, name);
    if (!reference->count || !leaf)
        return leaf;
    const inf_attr **items =
        arena_copy(&refiner->arena, reference->items, reference->count, sizeof(const inf_attr *));
    if (!items)
        return NULL;
    items[reference->count - 1] = leaf;
    return attr_get(refiner->context, &(inf_attr){.kind = ATTR_SYMBOL,
                                                  .name = reference->name,
                                                  .count = reference->count,
                                                  .items = items});
}

static bool redirect(struct refiner *refiner, inf_op *call)
{
    const struct member *callee = op_definition(call)->callee;
    const inf_attr *reference =
        renamed(refiner, op_property(call, callee), find_op_plan(refiner, call)->callee->name);
    return reference && op_set_attribute(refiner->context, call, callee->name, reference);
}

/* Copies follow the original, in the order in which they were found. */
static bool place_copy(struct refiner *refiner, const struct instance *instance)
{
    inf_op *original = instance->function->op;
    if (instance->function_op != original)
        block_insert_after(original->parent, original, instance->function_op);
    if (!instance->function->signature || instance->name == symbol_name(instance->function_op))
        return true;
    inf_context *ctx = refiner->context;
    return set_attribute(ctx, instance->function_op, "sym_name",
                         attr_string(ctx, name_span(instance->name))) &&
           set_attribute(ctx, instance->function_op, "sym_visibility",
                         attr_string(ctx, span_of("private")));
}

static bool remove_unused(struct refiner *refiner)
{
    const inf_analysis *analysis = refiner->analysis;
    struct map swept = {0};
    for (uint32_t i = 1; i < analysis->functions.count; i++) {
        const struct function *function = analysis->functions.items[i];
        function->op->erased = true;
        for (const struct instance *instance = function_plan(refiner, function)->instances;
             instance; instance = instance->next)
            if (instance->is_used)
                instance->function_op->erased = false;
    }
    for (uint32_t i = 1; i < analysis->functions.count; i++) {
        inf_block *block = analysis->functions.items[i]->op->parent;
        union map_value *done = block ? map_entry(refiner->heap, &swept, pointer_key(block)) : NULL;
        if (done && !done->number++)
            remove_erased(block);
    }
    map_release(refiner->heap, &swept);
    return !refiner->heap->exhausted;
}

bool link_instances(struct refiner *refiner)
{
    struct linker linker = {.refiner = refiner};
    bool linked = true;
    for (uint32_t i = 0; linked && i < refiner->instances.count; i++)
        if (is_kept_anyway(refiner->instances.items[i]))
            linked = use(&linker, refiner->instances.items[i]);
    for (uint32_t i = 0; linked && i < linker.used.count; i++)
        linked = use_references(&linker, linker.used.items[i]->function_op);
    for (uint32_t i = 0; linked && i < linker.used.count; i++)
        linked = choose_name(&linker, linker.used.items[i]);
    for (uint32_t i = 0; linked && i < linker.calls.count; i++)
        linked = redirect(refiner, linker.calls.items[i]);
    for (uint32_t i = linker.used.count; linked && i--;)
        linked = place_copy(refiner, linker.used.items[i]);
    linked = linked && remove_unused(refiner);
    symbols_forget(refiner->module);
    VECTOR_RELEASE(refiner->heap, &linker.used);
    VECTOR_RELEASE(refiner->heap, &linker.calls);
    map_release(refiner->heap, &linker.taken);
    return linked;
}
