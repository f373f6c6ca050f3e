/* instances.c - deciding which call contexts can share one function, and what its signature is. */
#include "refine/refiner.h"
#include "types/lattice.h"

struct sorter {
    struct refiner *refiner;
    const struct call_context *call_context;
    struct writer key; /* all that rewriting the call context would depend on */
    struct table classes;
};

static void write_word(struct sorter *sorter, uint64_t word)
{
    write_bytes(&sorter->key, (const char *)&word, sizeof word);
}

static void describe_value(struct sorter *sorter, inf_value value)
{
    const inf_analysis *analysis = sorter->refiner->analysis;
    const struct fact *fact = settled_fact(analysis, sorter->call_context, value);
    write_word(sorter, pointer_key(fact ? fact->type : NULL));
    if (sorter->refiner->may_decide_values)
        write_word(sorter, pointer_key(known_size(analysis, sorter->call_context, value)));
}

static void describe_replacement(struct sorter *sorter, const struct replacement *replacement)
{
    write_word(sorter, pointer_key(replacement ? replacement->kind : NULL));
    if (!replacement)
        return;
    write_word(sorter, (uint64_t)replacement->operand_count << 32 | replacement->attribute_count);
    for (uint32_t i = 0; i < replacement->operand_count; i++)
        write_word(sorter, replacement->operands[i]);
    for (uint32_t i = 0; i < replacement->attribute_count; i++)
        write_word(sorter, pointer_key(replacement->attributes[i].value));
    for (uint32_t i = 0; i < replacement->adapter_count; i++) {
        const struct adapter *adapter = &replacement->adapters[i];
        write_word(sorter, pointer_key(adapter->kind));
        write_word(sorter, pointer_key(adapter->type));
        write_word(sorter, pointer_key(adapter->properties));
        write_word(sorter, adapter->operand);
    }
}

static bool describe_op(void *user, inf_op *op)
{
    struct sorter *sorter = user;
    const struct refiner *refiner = sorter->refiner;
    const struct call_context *call_context = sorter->call_context;
    const struct call_site *call = context_call(call_context, op);
    describe_replacement(sorter, context_replacement(sorter->refiner->analysis, call_context, op));
    write_word(sorter, map_get(&call_context->assertions, pointer_key(op)).number);
    if (call && call->call_context != call_context && !call->call_context->is_opaque)
        write_word(sorter,
                   pointer_key(refiner->instance_of[call->call_context->number]
                                   ? (const void *)refiner->instance_of[call->call_context->number]
                                   : call->call_context));
    else
        write_word(sorter, call && call->call_context == call_context);
    return true;
}

static bool class_matches(const void *item, const void *key)
{
    return span_equals(((const struct instance *)item)->key, *(const struct span *)key);
}

static struct instance *add_instance(struct refiner *refiner,
                                     const struct call_context *call_context)
{
    struct function *function = call_context->function;
    struct instance *instance = ARENA_NEW(&refiner->arena, struct instance);
    if (!instance || !VECTOR_PUSH(refiner->heap, &refiner->instances, instance))
        return NULL;
    instance->function = function;
    instance->call_context = call_context;
    instance->next = function_plan(refiner, function)->instances;
    return function_plan(refiner, function)->instances = instance;
}

/* The instance of an earlier call context that is alike, or else a new one. */
static struct instance *classify(struct sorter *sorter, const struct call_context *call_context)
{
    struct refiner *refiner = sorter->refiner;
    const struct function *function = call_context->function;
    sorter->call_context = call_context;
    sorter->key.length = 0;
    write_word(sorter, pointer_key(function));
    for (uint32_t i = 0; i < function->value_count; i++)
        describe_value(sorter, function->first_value + i);
    op_walk(function->op, describe_op, sorter);
    struct span key = {sorter->key.bytes, sorter->key.length};
    uint64_t hash = hash_bytes(key.start, key.length);
    struct instance *instance =
        sorter->key.failed ? NULL : table_find(&sorter->classes, hash, class_matches, &key);
    if (instance || sorter->key.failed || !(instance = add_instance(refiner, call_context)))
        return instance;
    instance->key =
        (struct span){arena_copy(&refiner->arena, key.start, key.length, 1), key.length};
    return instance->key.start && table_insert(refiner->heap, &sorter->classes, hash, instance)
               ? instance
               : NULL;
}

static struct instance *instance_for(struct sorter *sorter, const struct call_context *call_context)
{
    struct refiner *refiner = sorter->refiner;
    struct function *function = call_context->function;
    bool is_single =
        refiner->options.no_clone || !function_entry(function) || !function->call_contexts->next;
    if (!is_single)
        return classify(sorter, call_context);
    return function_plan(refiner, function)->instances
               ? function_plan(refiner, function)->instances
               : add_instance(refiner, function->call_contexts);
}

static const inf_type *erased(inf_context *ctx, const inf_type *type)
{
    return type ? type_erase_symbols(ctx, type) : NULL;
}

/* What the instance's call contexts know of a member of its signature. */
static const inf_type *inferred_member(struct refiner *refiner, const struct instance *instance,
                                       uint32_t index)
{
    const struct function *function = instance->function;
    const inf_type *written = erased(refiner->context, function->signature->members[index]),
                   *type = NULL;
    uint32_t inputs = function->signature->input_count;
    for (const struct call_context *call_context = instance->call_context; call_context;
         call_context = refiner->options.no_clone ? call_context->next : NULL) {
        const struct fact *fact = index < inputs
                                      ? settled_fact(refiner->analysis, call_context,
                                                     function_entry(function)->arguments[index])
                                      : call_context->results[index - inputs];
        type = fact && type ? type_join(refiner->context, type, fact->type)
               : fact       ? fact->type
                            : NULL;
        if (!type)
            return written;
    }
    return finer_type(refiner->context, written, type);
}

/* What can be reached from outside changes only as far as was asked, but for unknown types. */
static const inf_type *signature_member(struct refiner *refiner, const struct instance *instance,
                                        uint32_t index)
{
    inf_context *ctx = refiner->context;
    const struct function *function = instance->function;
    const inf_type *written = erased(ctx, function->signature->members[index]);
    if (!written || !function_entry(function))
        return written;
    if (!instance->is_root || written->contents & CONTAINS_UNKNOWN)
        return inferred_member(refiner, instance, index);
    if (index >= function->signature->input_count) {
        bool may_change = (function->is_public || function->given) && !function->escapes &&
                          !refiner->options.keep_signatures;
        const inf_type *inferred = may_change ? inferred_member(refiner, instance, index) : written;
        return inferred && changes_convention(written, inferred) ? written : inferred;
    }
    const inf_type *given = function->given ? erased(ctx, function->given[index]) : NULL;
    if (given && (function->is_recursive || (refiner->options.no_clone && function->is_called)))
        given = type_join(ctx, given, inferred_member(refiner, instance, index));
    return given ? finer_type(ctx, written, given) : written;
}

static bool choose_signature(struct refiner *refiner, struct instance *instance)
{
    const inf_type *signature = instance->function->signature;
    const inf_type **members = ARENA_ARRAY(&refiner->arena, const inf_type *, signature->count);
    for (uint32_t i = 0; members && i < signature->count; i++)
        if (!(members[i] = signature_member(refiner, instance, i)))
            return false;
    uint32_t inputs = signature->input_count;
    return members && (instance->type = type_function(refiner->context, members, inputs,
                                                      members + inputs, signature->count - inputs));
}

bool find_instances(struct refiner *refiner)
{
    inf_analysis *analysis = refiner->analysis;
    struct sorter sorter = {.refiner = refiner, .key.heap = refiner->heap};
    refiner->instance_of =
        ARENA_ARRAY(&refiner->arena, struct instance *, analysis->made->number + 1);
    refiner->functions =
        ARENA_ARRAY(&refiner->arena, struct function_plan, analysis->functions.count);
    bool found = refiner->instance_of && refiner->functions;
    for (uint32_t i = 0; found && i < analysis->finished.count; i++) {
        struct call_context *call_context = analysis->finished.items[i];
        if (call_context->is_reached && (found = (refiner->instance_of[call_context->number] =
                                                      instance_for(&sorter, call_context))))
            refiner->instance_of[call_context->number]->is_root |=
                call_context == call_context->function->root;
    }
    writer_release(&sorter.key);
    table_release(refiner->heap, &sorter.classes);
    for (uint32_t i = 0; found && i < refiner->instances.count; i++)
        found = choose_signature(refiner, refiner->instances.items[i]);
    struct call_context *outside = analysis->functions.items[0]->root;
    if (!found || !(refiner->instance_of[outside->number] = add_instance(refiner, outside)))
        return false;
    return refiner->instance_of[outside->number]->is_root = true;
}
