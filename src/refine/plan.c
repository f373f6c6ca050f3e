/* plan.c - carrying what call contexts know over to the functions that will be rewritten. */
#include "facts/environment.h"
#include "refine/refiner.h"
#include "types/lattice.h"

struct planner {
    struct refiner *refiner;
    struct instance *instance;
};

const inf_type *finer_type(inf_context *ctx, const inf_type *written, const inf_type *inferred)
{
    if (!written || !inferred || written == inferred)
        return written ? inferred : NULL;
    if (written->kind == TYPE_TENSOR && inferred->kind == TYPE_TENSOR && !written->encoding &&
        !inferred->encoding && written->element == inferred->element &&
        written->rank == inferred->rank) {
        int32_t i = 0;
        while (i < written->rank &&
               (written->sizes[i] == INF_DYNAMIC || written->sizes[i] == inferred->sizes[i]))
            i++;
        if (i == written->rank)
            return inferred;
    }

    /* Bounds that have been inferred replace those that were written. */
    if (type_is_ranked(written) &&
        attr_gives_bounds(written->encoding ? written->encoding : inferred->encoding))
        written = type_with_encoding(ctx, written, inferred->encoding);
    const inf_type *meet = written ? type_meet(ctx, written, inferred) : NULL;
    return meet ? meet : written;
}

static const struct fact *if_known_size(const struct fact *fact)
{
    return fact && fact->from_size && fact_is_constant(fact) ? fact : NULL;
}

const struct fact *known_size(const inf_analysis *analysis, const struct call_context *call_context,
                              inf_value value)
{
    return if_known_size(settled_fact(analysis, call_context, value));
}

const struct replacement *context_replacement(const inf_analysis *analysis,
                                              const struct call_context *call_context,
                                              const inf_op *op)
{
    const struct binding *binding =
        op->result_count ? environment_binding(&call_context->environment, op->first_result) : NULL;
    const struct replacement *latest =
        map_get(&call_context->replacements, pointer_key(op)).constant;
    return latest || !binding || !binding->outcome
               ? latest
               : analysis->dataflow.outcomes.items[binding->outcome]->replacement;
}

struct op_plan *op_plan(struct refiner *refiner, const inf_op *op)
{
    ((inf_op *)op)->marked = true;
    union map_value *entry = map_entry(refiner->heap, &refiner->ops, pointer_key(op));
    if (entry && !entry->pointer)
        entry->pointer = ARENA_NEW(&refiner->arena, struct op_plan);
    return entry ? entry->pointer : NULL;
}

bool cover_values(struct refiner *refiner)
{
    const inf_module *module = refiner->module;
    if (!VECTOR_RESERVE(refiner->heap, &refiner->values,
                        module->values.count - refiner->values.count))
        return false;
    for (inf_value value = refiner->values.count; value < module->values.count; value++) {
        const inf_type *type = value_type(module, value);
        refiner->values.items[value] =
            (struct value_plan){.base = type, .inferred = type, .is_visited = true};
    }
    refiner->values.count = module->values.count;
    return true;
}

static const struct call_context *next_context(const struct planner *planner,
                                               const struct call_context *call_context)
{
    return planner->refiner->options.no_clone ? call_context->next : NULL;
}

/* Whether the first run of the value's op gave it this type. */
static bool was_defined_as(const struct refiner *refiner, const struct call_context *call_context,
                           inf_value value, const inf_type *type)
{
    const struct binding *binding = environment_binding(&call_context->environment, value);
    if (!binding || !binding->outcome)
        return false;
    const struct outcome *outcome = refiner->analysis->dataflow.outcomes.items[binding->outcome];
    const inf_type *defined =
        outcome->results[value - value_op(refiner->module, value)->first_result]->type;
    return defined == type || type_erase_symbols(refiner->context, defined) == type;
}

/* `value` is the function's own, and `copy` the instance's. */
static bool plan_value(const struct planner *planner, inf_value value, inf_value copy)
{
    struct refiner *refiner = planner->refiner;
    inf_context *ctx = refiner->context;
    const struct call_context *first = planner->instance->call_context;
    const struct fact *fact = settled_fact(refiner->analysis, first, value);
    const struct fact *constant = refiner->may_decide_values ? if_known_size(fact) : NULL;
    bool is_size = fact && fact->from_size;
    const inf_type *written = value_type(refiner->module, value);
    if (written->contents & CONTAINS_SYMBOLIC)
        written = type_erase_symbols(ctx, written);
    const inf_type *type = fact ? fact->type : written;
    for (const struct call_context *call_context = next_context(planner, first); call_context;
         call_context = call_context->next) {
        fact = settled_fact(refiner->analysis, call_context, value);
        type = fact ? type_join(ctx, type, fact->type) : NULL;
        type = type ? type : written;
        constant = if_known_size(fact) == constant ? constant : NULL;
    }
    /* Only a rule that has doubted a written rank gives another. */
    if (type_is_ranked(written) && type_is_shaped(type) && written->rank != type->rank) {
        refiner->corrects_ranks = true;
        written = type;
    }
    if (!(type = finer_type(ctx, written, type)))
        return false;
    if (!refiner->changes_knowledge && type != value_type(refiner->module, value))
        refiner->changes_knowledge = !was_defined_as(refiner, first, value, type);
    *value_plan(refiner, copy) =
        (struct value_plan){.base = written->contents & CONTAINS_UNKNOWN ? type : written,
                            .inferred = type,
                            .constant = constant ? constant->number : 0,
                            .is_size = is_size};
    return true;
}

static bool are_alike(const struct replacement *a, const struct replacement *b)
{
    if (!a || !b || a->kind != b->kind || a->operand_count != b->operand_count ||
        a->attribute_count != b->attribute_count || a->adapter_count != b->adapter_count)
        return false;
    return memcmp(a->operands, b->operands, a->operand_count * sizeof *a->operands) == 0 &&
           memcmp(a->adapters, b->adapters, a->adapter_count * sizeof *a->adapters) == 0 &&
           memcmp(a->attributes, b->attributes, a->attribute_count * sizeof *a->attributes) == 0;
}

/* Whether the op is its own static form already, and can take finer types as it is. */
static bool changes_nothing(const struct replacement *replacement, const inf_op *op)
{
    if (replacement->kind != op->kind || replacement->operand_count != op->operand_count ||
        replacement->adapter_count || replacement->body || !op_has(op, OP_ALLOWS_REFINEMENT))
        return false;
    for (uint32_t i = 0; i < op->operand_count; i++)
        if (replacement->operands[i] != i)
            return false;
    for (uint32_t i = 0; i < replacement->attribute_count; i++) {
        struct named_attr entry = replacement->attributes[i];
        uint32_t position = 0;
        while (position < op->kind->property_count &&
               op->kind->property_names[position] != entry.name)
            position++;
        if (position == op->kind->property_count || op->properties->items[position] != entry.value)
            return false;
    }
    return true;
}

/* A static form has values in its attributes. Where those are assumed, only a type justifies it. */
static bool gets_finer_results(const struct refiner *refiner, const inf_op *op)
{
    for (inf_value value = op->first_result; value < op->first_result + op->result_count; value++)
        if (value_plan(refiner, value)->inferred != value_plan(refiner, value)->base)
            return true;
    return false;
}

/* Past a budget, copies for just the first calls would only make the program larger. */
static struct instance *callee_instance(const struct refiner *refiner, const struct call_site *call)
{
    bool needs_root = call->callee->has_unfollowed_call || !op_has(call->op, OP_ALLOWS_REFINEMENT);
    return needs_root ? refiner->instance_of[call->callee->root->number]
                      : refiner->instance_of[call->call_context->number];
}

static bool plan_action(const struct planner *planner, const inf_op *op, const inf_op *copy)
{
    struct refiner *refiner = planner->refiner;
    const struct call_context *first = planner->instance->call_context;
    const struct replacement *replacement = context_replacement(refiner->analysis, first, op);
    const struct call_site *call = op_definition(op)->callee ? context_call(first, op) : NULL;
    if (!replacement && !call && !first->assertions.count)
        return true;
    bool is_proved = refiner->may_decide_values;
    for (const struct call_context *call_context = first; call_context;
         call_context = next_context(planner, call_context)) {
        is_proved &= map_get(&call_context->assertions, pointer_key(op)).number == ASSERTION_PROVED;
        if (call_context != first &&
            !are_alike(replacement, context_replacement(refiner->analysis, call_context, op)))
            replacement = NULL;
    }
    if (replacement && (changes_nothing(replacement, op) ||
                        !(refiner->may_decide_values || gets_finer_results(refiner, copy))))
        replacement = NULL;
    if (!replacement && !call && !is_proved)
        return true;
    refiner->changes_knowledge |= call || is_proved;
    struct op_plan *plan = op_plan(refiner, copy);
    if (plan)
        *plan = (struct op_plan){.replacement = replacement,
                                 .callee = call ? callee_instance(refiner, call) : NULL,
                                 .passed = call ? &call->passed : NULL,
                                 .is_proved = is_proved};
    return plan;
}

static bool plan_op(const struct planner *planner, const inf_op *op, const inf_op *copy);

static bool plan_block(const struct planner *planner, const inf_block *block, const inf_block *copy)
{
    for (uint32_t i = 0; i < block->argument_count; i++)
        if (!plan_value(planner, block->arguments[i], copy->arguments[i]))
            return false;
    for (const inf_op *op = block->first, *twin = copy->first; op;
         op = op_next(op), twin = twin->next)
        if (!function_of(planner->refiner->analysis, op) && !plan_op(planner, op, twin))
            return false;
    return true;
}

static bool plan_op(const struct planner *planner, const inf_op *op, const inf_op *copy)
{
    struct instance *instance = planner->instance;
    for (uint32_t i = 0; i < op->result_count; i++)
        if (!plan_value(planner, op->first_result + i, copy->first_result + i))
            return false;
    for (uint32_t i = 0; i < op->region_count; i++)
        for (const inf_block *block = op_regions(op)[i].first, *twin = op_regions(copy)[i].first;
             block; block = block->next, twin = twin->next)
            if (!plan_block(planner, block, twin))
                return false;
    if (!op_has(op, OP_REGISTERED))
        return true;
    const struct dialect *dialect = op_definition(op)->dialect;
    if (!instance->home && dialect->constant_ops.count)
        instance->home = dialect;
    return plan_action(planner, op, copy) && (!op->region_count || !op_definition(op)->edges ||
                                              plan_branch(planner->refiner, instance, op, copy));
}

static bool plan_late_inputs(struct refiner *refiner, const struct instance *instance)
{
    const struct function *function = instance->function;
    if (!instance->is_root || !function->root || function->call_contexts->next)
        return true;
    for (const struct late_input *late = function->root->late_inputs; late; late = late->earlier) {
        const inf_op *op = value_op(refiner->module, late->witness);
        if (!op || op->parent != function_entry(function))
            continue;

        /* The check may have been inside the witness's own op. */
        bool is_plain = op_has(op, OP_PURE) && !op->region_count && !op_definition(op)->callee;
        struct op_plan *plan =
            is_plain || op->next ? op_plan(refiner, is_plain ? op : op->next) : NULL;
        struct late_input *own = plan ? arena_copy(&refiner->arena, late, 1, sizeof *late) : NULL;
        if (own) {
            own->earlier = plan->late_inputs;
            plan->late_inputs = own;
            refiner->changes_knowledge = true;
        }
    }
    return !refiner->heap->exhausted;
}

/* The original is rewritten in place for a root or an only instance, and every other is a copy. */
static bool give_function(struct refiner *refiner, struct instance *instance)
{
    inf_op *original = instance->function->op;
    if (instance->is_root || !function_plan(refiner, instance->function)->instances->next)
        return (instance->function_op = original);
    struct map values = {0};
    instance->function_op = op_clone(refiner->module, original, &values);
    map_release(refiner->heap, &values);
    if (instance->function_op)
        instance->function_op->parent = original->parent;
    return instance->function_op;
}

/* Whether the arguments are the op's one variadic list, whose length nothing else speaks of. */
static bool passes_free_list(const struct definition *definition)
{
    const struct expression *passed = definition->call_arguments;
    if (definition->variadic_counts[ROLE_OPERAND] != 1 || definition->operand_segments ||
        definition->rule || definition->variant_key || definition->edges)
        return false;
    for (uint32_t i = 0; i < definition->member_count; i++)
        if (definition->members[i].role == ROLE_OPERAND &&
            definition->members[i].arity == ARITY_VARIADIC)
            return passed->kind == EXPRESSION_MEMBER
                       ? passed->index == i
                       : passed->kind == EXPRESSION_OPERANDS &&
                             definition->role_counts[ROLE_OPERAND] == 1;
    return false;
}

/* A call can drop an argument if it follows the convention for their attributes, and uses none.
 * Regions and successors are found from the number of operands, which must then stay. */
static bool can_drop_arguments(const inf_op *call)
{
    const struct definition *definition = op_definition(call);
    const struct member *attributes = definition_member(definition, span_of("arg_attrs"));
    return attributes && attributes->role == ROLE_ATTRIBUTE && !op_property(call, attributes) &&
           !call->region_count && !call->successor_count && passes_free_list(definition);
}

static bool choose_drops(struct refiner *refiner, struct instance *instance)
{
    const inf_block *entry = op_regions(instance->function_op)->first;
    if (instance->is_root || !entry ||
        function_plan(refiner, instance->function)->keeps_arguments ||
        instance->function->is_recursive)
        return true;
    if (!(instance->drops = ARENA_ARRAY(&refiner->arena, bool, entry->argument_count)))
        return false;
    for (uint32_t i = 0; i < entry->argument_count; i++)
        instance->drops[i] = constant_op_for(refiner, instance, NULL, entry->arguments[i]);
    return true;
}

bool make_plans(struct refiner *refiner)
{
    const inf_analysis *analysis = refiner->analysis;
    for (uint32_t i = 0; i < refiner->instances.count; i++)
        if (!give_function(refiner, refiner->instances.items[i]))
            return false;
    if (!cover_values(refiner))
        return false;
    for (uint32_t i = 0; i < analysis->functions.count; i++) {
        const struct function *caller = analysis->functions.items[i];
        for (uint32_t j = 0; j < caller->calls.count; j++)
            function_plan(refiner, caller->callees.items[j])->keeps_arguments |=
                !can_drop_arguments(caller->calls.items[j]);
    }
    for (uint32_t i = 0; i < refiner->instances.count; i++) {
        struct instance *instance = refiner->instances.items[i];
        if (!plan_op(&(struct planner){refiner, instance}, instance->function->op,
                     instance->function_op) ||
            !plan_late_inputs(refiner, instance))
            return false;
    }

    /* A helper may have no op that says which dialect its constants should be of. */
    const struct dialect *home = NULL;
    for (uint32_t i = refiner->instances.count; i--;) {
        struct instance *instance = refiner->instances.items[i];
        home = instance->home = instance->home ? instance->home : home;
        if (!choose_drops(refiner, instance))
            return false;
    }
    return true;
}
