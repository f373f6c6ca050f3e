/* signatures.c - writing a function's new type, and keeping the names of its sizes. */
#include "base/limits.h"
#include "refine/refiner.h"
#include "type_syntax/printer.h"

/* `type`, with the names that `named` has for its open sizes. */
static const inf_type *with_names(inf_context *ctx, const inf_type *type, const inf_type *named)
{
    if (!named || !(named->contents & CONTAINS_SYMBOLIC))
        return type;
    if (type_erase_symbols(ctx, named) == type)
        return named;
    if (!type_is_ranked(type) || !type_is_ranked(named) || type->rank != named->rank)
        return type;
    inf_size sizes[LIMIT_RANK];
    for (int32_t i = 0; i < type->rank; i++)
        sizes[i] = type->sizes[i] == INF_DYNAMIC && size_is_symbolic(named->sizes[i])
                       ? named->sizes[i]
                       : type->sizes[i];
    return type_with_shape(ctx, type, type->rank, sizes);
}

/* Given names and written names are apart, so a signature keeps one or the other. */
static bool has_given_names(const struct refiner *refiner, const struct instance *instance)
{
    const struct function *function = instance->function;
    return refiner->named_arguments && instance->is_root && function == refiner->analysis->entry &&
           !function->is_called && !function->escapes;
}

static const inf_type *kept_type(struct refiner *refiner, const struct instance *instance,
                                 bool with_their_names)
{
    const struct function *function = instance->function;
    const inf_type *type = instance->type;
    const inf_type **members = heap_zeroed(refiner->heap, type->count, sizeof(const inf_type *));
    bool is_given = with_their_names && has_given_names(refiner, instance);
    const inf_type *own = function->recorded ? function->recorded : function->signature;
    uint32_t count = 0, inputs = 0;
    for (uint32_t i = 0; members && i < type->count; i++) {
        bool is_input = i < type->input_count;
        if (is_input && instance->drops && instance->drops[i])
            continue;
        const inf_type *named = !is_input && function->has_stale_record ? NULL
                                : !is_given                             ? own->members[i]
                                : is_input ? refiner->named_arguments[i]
                                           : NULL;
        members[count++] =
            with_names(refiner->context, type->members[i], with_their_names ? named : NULL);
        inputs += is_input;
    }
    const inf_type *kept =
        members && !refiner->heap->exhausted
            ? type_function(refiner->context, members, inputs, members + inputs, count - inputs)
            : NULL;
    heap_free(refiner->heap, members);
    return kept;
}

static bool drop_argument_attributes(struct refiner *refiner, const struct instance *instance)
{
    const inf_attr *all = op_attribute(instance->function_op, "arg_attrs");
    if (!instance->drops || !all || all->count != instance->type->input_count)
        return true;
    const inf_attr **kept = ARENA_ARRAY(&refiner->arena, const inf_attr *, all->count);
    uint32_t count = 0;
    bool is_needed = false;
    for (uint32_t i = 0; kept && i < all->count; i++) {
        if (!instance->drops[i]) {
            kept[count++] = all->items[i];
            is_needed |= all->items[i]->count != 0;
        }
    }
    return kept && (count == all->count ||
                    set_attribute(refiner->context, instance->function_op, "arg_attrs",
                                  is_needed ? attr_array(refiner->context, kept, count) : NULL));
}

bool write_signature(struct refiner *refiner, const struct instance *instance)
{
    inf_context *ctx = refiner->context;
    const inf_type *type = kept_type(refiner, instance, false),
                   *named = kept_type(refiner, instance, true);
    if (!type || !named)
        return false;
    const inf_attr *names =
        named == type ? NULL : attr_string(ctx, span_of(whole_type_text(ctx, named)));
    return set_attribute(ctx, instance->function_op, "function_type", attr_type(ctx, type)) &&
           set_attribute(ctx, instance->function_op, SIGNATURE_ATTRIBUTE, names) &&
           drop_argument_attributes(refiner, instance);
}
