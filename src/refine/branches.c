/* branches.c - putting the region that known sizes choose in the place of its op.
 *
 * This comes before the types are chosen, so that a region which no run takes has no say in them.
 */
#include "refine/refiner.h"

/* Whether the op does nothing but run one of its regions once, on a condition. */
static bool only_chooses(const inf_op *op)
{
    const struct definition *definition = op_definition(op);
    bool is_choice = op_has(op, OP_PURE) && !op_has(op, OP_TERMINATOR) &&
                     !definition->region_rules && !definition->overwritten_edges;
    for (const struct edge *edge = definition->edges; is_choice && edge; edge = edge->next)
        is_choice = edge->from ? !edge->to && !edge->condition : edge->condition != NULL;
    return is_choice;
}

/* Whether a known size is among the operands, and nothing else could decide but a constant. A
 * branch on constants alone is the user's, and stays. */
static bool is_decided_by_sizes(const struct refiner *refiner,
                                const struct call_context *call_context, const inf_op *op,
                                const inf_op *copy)
{
    bool has_size = false;
    for (uint32_t i = 0; i < op->operand_count; i++) {
        const struct binding *binding =
            environment_binding(&call_context->environment, op->operands[i]);
        const struct fact *fact =
            binding ? fact_numbered(&refiner->analysis->dataflow.facts, binding->fact) : NULL;
        const inf_op *definer = value_op(refiner->module, op->operands[i]);
        bool is_size = value_plan(refiner, copy->operands[i])->constant;
        if (!fact || fact->newest_variable ||
            (fact->contents && !is_size && !(definer && op_has(definer, OP_CONSTANT))))
            return false;
        has_size |= is_size;
    }
    return has_size;
}

/* The one edge from the op's entry that the call context can take, or NULL. */
static const struct region_successor *successor_taken(struct refiner *refiner,
                                                      const struct call_context *call_context,
                                                      const inf_op *op,
                                                      const struct region_successors *successors)
{
    struct dataflow_state *dataflow = &refiner->analysis->dataflow;
    const struct region_successor *taken = NULL;
    dataflow->environment = (struct environment *)&call_context->environment;
    for (const struct region_successor *successor = successors->items;
         successor < successors->items + successors->first[1]; successor++) {
        struct forwarding forwarding;
        if (!successor_forwarding(refiner->module, dataflow, &refiner->arena, op, successor, NULL,
                                  &forwarding) ||
            !size_is_constant(forwarding.condition) || (forwarding.condition && taken)) {
            taken = NULL;
            break;
        }
        taken = forwarding.condition ? successor : taken;
    }
    dataflow->environment = NULL;
    return taken;
}

/* What arrives along the edge, if there is a value for each place. */
static const struct forwarded_operand *forwarded_by(struct refiner *refiner, const inf_op *op,
                                                    const struct region_successor *successor,
                                                    const inf_op *terminator)
{
    struct forwarding forwarding;
    if (!successor_forwarding(refiner->module, NULL, &refiner->arena, op, successor, terminator,
                              &forwarding) ||
        forwarding.count != successor_inputs(op, successor).count)
        return NULL;
    for (uint32_t i = 0; i < forwarding.count; i++)
        if (!forwarding.operands[i].value)
            return NULL;
    return forwarding.operands;
}

/* Each value of the destination gives way to what feeds it, or else is defined by a cast of that.
 */
struct handover {
    struct destination destination;
    const struct forwarded_operand *operands;
    inf_op **casts;
};

struct inlining {
    inf_block *block; /* NULL if no region runs */
    struct handover arguments, results;
};

static bool plan_handover(struct refiner *refiner, const struct site *site,
                          const struct region_successor *successor, const inf_op *terminator,
                          struct handover *handover)
{
    handover->destination = successor_inputs(site->user, successor);
    handover->operands = forwarded_by(refiner, site->user, successor, terminator);
    handover->casts = ARENA_ARRAY(&refiner->arena, inf_op *, handover->destination.count);
    if (!handover->operands || !handover->casts)
        return false;
    for (uint32_t i = 0; i < handover->destination.count; i++) {
        inf_value from = handover->operands[i].value;
        const inf_type *type =
            value_plan(refiner, destination_value(handover->destination, i))->base;
        if (value_plan(refiner, from)->base != type &&
            !(handover->casts[i] = new_cast(refiner, site, from, type)))
            return false;
    }
    return true;
}

/* NULL if the region cannot stand in the op's block. */
static struct inlining *plan_inlining(struct refiner *refiner, const struct site *site,
                                      const struct region_successors *successors,
                                      const struct region_successor *successor)
{
    struct inlining *inlining = ARENA_NEW(&refiner->arena, struct inlining);
    if (!inlining || successor->is_block)
        return NULL;
    if (successor->to == successors->exit)
        return plan_handover(refiner, site, successor, NULL, &inlining->results) ? inlining : NULL;
    inlining->block = op_regions(site->user)[successor->to - 1].first;
    const inf_op *terminator = region_exit(inlining->block);
    uint32_t leaving = successors->first[successor->to];
    bool fits =
        !inlining->block->next && terminator && op_has(terminator, OP_PURE) &&
        !terminator->region_count && !terminator->result_count &&
        successors->first[successor->to + 1] == leaving + 1 &&
        plan_handover(refiner, site, successor, NULL, &inlining->arguments) &&
        plan_handover(refiner, site, &successors->items[leaving], terminator, &inlining->results);
    return fits ? inlining : NULL;
}

/* A constant that a known size has chosen is a known size too. One that a caller passes will not
 * do, as it may differ among the instance's call contexts. */
static void note_chosen_constants(struct refiner *refiner, const struct call_context *call_context,
                                  const inf_op *op, const struct handover *results)
{
    for (uint32_t i = 0; i < op->result_count; i++) {
        const struct fact *fact =
            settled_fact(refiner->analysis, call_context, op->first_result + i);
        inf_value chosen = results->operands[i].value;
        const inf_op *definer = value_op(refiner->module, chosen);
        if (fact && fact_is_constant(fact) &&
            (value_plan(refiner, chosen)->constant || (definer && op_has(definer, OP_CONSTANT))))
            value_plan(refiner, destination_value(results->destination, i))->constant =
                fact->number;
    }
}

/* In a call context that no run leaves, the branch is what keeps a failing assertion from being an
 * error.
 */
bool plan_branch(struct refiner *refiner, struct instance *instance, const inf_op *op,
                 const inf_op *copy)
{
    const struct call_context *call_context = instance->call_context;
    struct region_successors successors;
    if (!only_chooses(op) || !is_decided_by_sizes(refiner, call_context, op, copy))
        return true;
    if (!op_region_successors(refiner->module, &refiner->arena, op, &successors))
        return false;
    const struct region_successor *taken = successor_taken(refiner, call_context, op, &successors);
    for (; taken && call_context;
         call_context = refiner->options.no_clone ? call_context->next : NULL)
        if (call_context->reach != REACH_MAYBE ||
            !is_decided_by_sizes(refiner, call_context, op, copy) ||
            (call_context != instance->call_context &&
             successor_taken(refiner, call_context, op, &successors) != taken))
            taken = NULL;
    struct site site = {.instance = instance, .user = (inf_op *)copy};
    const struct inlining *inlining =
        taken ? plan_inlining(refiner, &site, &successors, taken) : NULL;
    struct op_plan *plan = inlining ? op_plan(refiner, copy) : NULL;
    if (plan) {
        plan->inlining = inlining;
        instance->has_inlinings = refiner->changes_knowledge = true;
        note_chosen_constants(refiner, instance->call_context, op, &inlining->results);
    }
    return cover_values(refiner) && !refiner->heap->exhausted;
}

/* ---- Rewriting */

struct inliner {
    struct refiner *refiner;
    struct map stand_ins; /* by the value that is gone */
};

/* Returns the last op that has been put after `previous`. */
static inf_op *hand_over(struct inliner *inliner, const struct handover *handover, inf_block *block,
                         inf_op *previous)
{
    struct refiner *refiner = inliner->refiner;
    for (uint32_t i = 0; i < handover->destination.count; i++) {
        inf_value value = destination_value(handover->destination, i);
        if (!handover->casts[i]) {
            map_put_number(refiner->heap, &inliner->stand_ins, value, handover->operands[i].value);
            continue;
        }
        give_results(refiner->module, handover->casts[i], value, 1);
        block_insert_after(block, previous, handover->casts[i]);
        previous = handover->casts[i];
    }
    return previous;
}

/* So that the sweep removes what only the op and its other regions have used. */
static bool note_lost_uses(void *refiner, inf_op *op)
{
    for (uint32_t i = 0; i < op->operand_count; i++)
        value_plan(refiner, op->operands[i])->had_uses = true;
    return true;
}

static void inline_branch(struct inliner *inliner, inf_op *op, const struct inlining *inlining,
                          inf_op *previous)
{
    inf_block *block = op->parent;
    block_remove_after(block, previous);
    previous = hand_over(inliner, &inlining->arguments, block, previous);
    while (inlining->block && inlining->block->first != inlining->block->last) {
        inf_op *inner = inlining->block->first;
        block_remove_after(inlining->block, NULL);
        block_insert_after(block, previous, inner);
        previous = inner;
    }
    hand_over(inliner, &inlining->results, block, previous);
    op_walk(op, note_lost_uses, inliner->refiner);
}

static void inline_within(struct inliner *inliner, const inf_op *holder)
{
    for (uint32_t i = 0; i < holder->region_count; i++) {
        FOR_EACH_BLOCK (block, &op_regions(holder)[i]) {
            for (inf_op *previous = NULL, *op; (op = previous ? previous->next : block->first);) {
                const struct op_plan *plan = find_op_plan(inliner->refiner, op);
                if (plan && plan->inlining) {
                    inline_branch(inliner, op, plan->inlining, previous);
                    continue;
                }
                if (!op_has(op, OP_FUNCTION))
                    inline_within(inliner, op);
                previous = op;
            }
        }
    }
}

static bool use_stand_ins(void *user, inf_op *op)
{
    const struct inliner *inliner = user;
    for (uint32_t i = 0; i < op->operand_count; i++) {
        /* In a graph region results can stand for each other. */
        uint32_t steps = inliner->stand_ins.count;
        for (inf_value other;
             steps-- && (other = (inf_value)map_get(&inliner->stand_ins, op->operands[i]).number);)
            op->operands[i] = other;
    }
    return true;
}

/* An argument of the entry whose value was given stays in the signature, and is no longer read. */
static bool replace_given_values(struct inliner *inliner, const struct instance *instance)
{
    struct refiner *refiner = inliner->refiner;
    inf_block *entry = op_regions(instance->function_op)->first;
    for (uint32_t i = 0; entry && i < entry->argument_count; i++) {
        inf_value argument = entry->arguments[i];
        const inf_op *model = constant_op_for(refiner, instance, NULL, argument);
        if (!model)
            continue;
        inf_op *constant = make_op(refiner->module, model->kind, instance->function_op,
                                   (struct op_counts){.results = 1});
        if (!constant)
            return false;
        constant->properties = model->properties;
        set_value_type(refiner, constant->first_result, value_plan(refiner, argument)->inferred);
        if (!cover_values(refiner) ||
            !map_put_number(refiner->heap, &inliner->stand_ins, argument, constant->first_result))
            return false;
        value_plan(refiner, constant->first_result)->had_uses = true;
        block_insert_after(entry, NULL, constant);
    }
    return true;
}

bool inline_branches(struct refiner *refiner, const struct instance *instance)
{
    struct inliner inliner = {.refiner = refiner};
    if (instance->has_inlinings)
        inline_within(&inliner, instance->function_op);
    bool taken = !instance->is_root || instance->function != refiner->analysis->entry ||
                 replace_given_values(&inliner, instance);
    if (inliner.stand_ins.count)
        op_walk(instance->function_op, use_stand_ins, &inliner);
    map_release(refiner->heap, &inliner.stand_ins);
    return taken && !refiner->heap->exhausted;
}
