/* instances.c - deciding which frames can share one function, and what its signature is. */
#include "refine/refiner.h"
#include "types/lattice.h"

struct sorter {
    struct refiner *refiner;
    const struct frame *frame;
    struct writer key; /* all that rewriting the frame would depend on */
    struct table classes;
};

static void write_word(struct sorter *sorter, uint64_t word)
{
    write_bytes(&sorter->key, (const char *)&word, sizeof word);
}

static void describe_value(struct sorter *sorter, inf_value value)
{
    const inf_analysis *analysis = sorter->refiner->analysis;
    const struct fact *fact = frame_fact(analysis, sorter->frame, value);
    write_word(sorter, pointer_key(fact ? fact->type : NULL));
    if (sorter->refiner->may_decide_values)
        write_word(sorter, pointer_key(known_size(analysis, sorter->frame, value)));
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
    const struct frame *frame = sorter->frame;
    const struct call *call = frame_call(frame, op);
    describe_replacement(sorter, frame_replacement(sorter->refiner->analysis, frame, op));
    write_word(sorter, map_get(&frame->assertions, pointer_key(op)).number);
    if (call && call->frame != frame && !call->frame->is_opaque)
        write_word(sorter, pointer_key(call->frame->instance ? (const void *)call->frame->instance
                                                             : call->frame));
    else
        write_word(sorter, call && call->frame == frame);
    return true;
}

static bool class_matches(const void *item, const void *key)
{
    return span_equals(((const struct instance *)item)->key, *(const struct span *)key);
}

static struct instance *add_instance(struct refiner *refiner, const struct frame *frame)
{
    struct procedure *procedure = frame->procedure;
    struct instance *instance = ARENA_NEW(&refiner->arena, struct instance);
    if (!instance || !VECTOR_PUSH(refiner->heap, &refiner->instances, instance))
        return NULL;
    instance->procedure = procedure;
    instance->frame = frame;
    instance->next = procedure->instances;
    return procedure->instances = instance;
}

/* The instance of an earlier frame that is alike, or else a new one. */
static struct instance *classify(struct sorter *sorter, const struct frame *frame)
{
    struct refiner *refiner = sorter->refiner;
    const struct procedure *procedure = frame->procedure;
    sorter->frame = frame;
    sorter->key.length = 0;
    write_word(sorter, pointer_key(procedure));
    for (uint32_t i = 0; i < procedure->value_count; i++)
        describe_value(sorter, procedure->first_value + i);
    op_walk(procedure->op, describe_op, sorter);
    struct span key = {sorter->key.bytes, sorter->key.length};
    uint64_t hash = hash_bytes(key.start, key.length);
    struct instance *instance =
        sorter->key.failed ? NULL : table_find(&sorter->classes, hash, class_matches, &key);
    if (instance || sorter->key.failed || !(instance = add_instance(refiner, frame)))
        return instance;
    instance->key =
        (struct span){arena_copy(&refiner->arena, key.start, key.length, 1), key.length};
    return instance->key.start && table_insert(refiner->heap, &sorter->classes, hash, instance)
               ? instance
               : NULL;
}

static struct instance *instance_for(struct sorter *sorter, const struct frame *frame)
{
    struct refiner *refiner = sorter->refiner;
    struct procedure *procedure = frame->procedure;
    bool is_single =
        refiner->options.no_clone || !procedure_entry(procedure) || !procedure->frames->next;
    if (!is_single)
        return classify(sorter, frame);
    return procedure->instances ? procedure->instances : add_instance(refiner, procedure->frames);
}

static const inf_type *erased(inf_context *ctx, const inf_type *type)
{
    return type ? type_erase_symbols(ctx, type) : NULL;
}

/* What the instance's frames know of a member of its signature. */
static const inf_type *inferred_member(struct refiner *refiner, const struct instance *instance,
                                       uint32_t index)
{
    const struct procedure *procedure = instance->procedure;
    const inf_type *written = erased(refiner->context, procedure->signature->members[index]),
                   *type = NULL;
    uint32_t inputs = procedure->signature->input_count;
    for (const struct frame *frame = instance->frame; frame;
         frame = refiner->options.no_clone ? frame->next : NULL) {
        const struct fact *fact =
            index < inputs
                ? frame_fact(refiner->analysis, frame, procedure_entry(procedure)->arguments[index])
                : frame->results[index - inputs];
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
    const struct procedure *procedure = instance->procedure;
    const inf_type *written = erased(ctx, procedure->signature->members[index]);
    if (!written || !procedure_entry(procedure))
        return written;
    if (!instance->is_root || written->contents & CONTAINS_UNKNOWN)
        return inferred_member(refiner, instance, index);
    if (index >= procedure->signature->input_count) {
        bool may_change = (procedure->is_public || procedure->given) && !procedure->escapes &&
                          !refiner->options.keep_signatures;
        const inf_type *inferred = may_change ? inferred_member(refiner, instance, index) : written;
        return inferred && changes_convention(written, inferred) ? written : inferred;
    }
    const inf_type *given = procedure->given ? erased(ctx, procedure->given[index]) : NULL;
    if (given && (procedure->is_recursive || (refiner->options.no_clone && procedure->is_called)))
        given = type_join(ctx, given, inferred_member(refiner, instance, index));
    return given ? finer_type(ctx, written, given) : written;
}

static bool choose_signature(struct refiner *refiner, struct instance *instance)
{
    const inf_type *signature = instance->procedure->signature;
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
    bool found = true;
    for (uint32_t i = 0; found && i < analysis->finished.count; i++) {
        struct frame *frame = analysis->finished.items[i];
        if (frame->counts && (found = (frame->instance = instance_for(&sorter, frame))))
            frame->instance->is_root |= frame == frame->procedure->root;
    }
    writer_release(&sorter.key);
    table_release(refiner->heap, &sorter.classes);
    for (uint32_t i = 0; found && i < refiner->instances.count; i++)
        found = choose_signature(refiner, refiner->instances.items[i]);
    struct frame *outside = analysis->procedures.items[0]->root;
    if (!found || !(outside->instance = add_instance(refiner, outside)))
        return false;
    return outside->instance->is_root = true;
}
