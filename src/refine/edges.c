/* edges.c - the types at the two ends of control-flow edges.
 *
 * Values that one operand feeds must have one type, so they form a group. A group's type is the
 * join of all that is inferred for its members and for what feeds them, which any of those can be
 * cast to.
 */
#include "refine/refiner.h"
#include "types/lattice.h"
#include "verifier/op_rule.h"

static bool visit_successor(inf_module *module, struct arena *arena, const inf_op *op,
                            const struct region_successor *successor, const inf_op *terminator,
                            forwarding_visitor *visit, void *user)
{
    struct forwarding forwarding;
    bool is_known =
        (!terminator || op_has(terminator, OP_REGISTERED)) &&
        successor_forwarding(module, NULL, arena, op, successor, terminator, &forwarding) &&
        forwarding.count == successor_inputs(op, successor).count;
    return !module->context->heap.exhausted &&
           visit(user, op, successor, is_known ? &forwarding : NULL);
}

bool each_forwarding(inf_module *module, const inf_op *op, forwarding_visitor *visit, void *user)
{
    struct arena arena = {.heap = &module->context->heap};
    struct region_successors successors;
    bool visited = op_region_successors(module, &arena, op, &successors);
    for (uint32_t i = 0; visited && i < successors.count; i++) {
        const struct region_successor *successor = &successors.items[i];
        if (!successor->from)
            visited = visit_successor(module, &arena, op, successor, NULL, visit, user);
        for (const inf_block *block = successor->from ? op_regions(op)[successor->from - 1].first
                                                      : NULL;
             visited && block; block = block->next)
            if (region_exit(block))
                visited =
                    visit_successor(module, &arena, op, successor, region_exit(block), visit, user);
    }
    arena_release(&arena);
    return visited;
}

static bool passes_as(const inf_module *module, const struct forwarding *forwarding,
                      struct destination destination, struct forwarded_operand forwarded,
                      const inf_type *type)
{
    for (uint32_t i = 0; i < forwarding->count && i < destination.count; i++)
        if (forwarding->operands[i].user == forwarded.user &&
            forwarding->operands[i].operand == forwarded.operand &&
            value_type(module, destination_value(destination, i)) == type)
            return true;
    return false;
}

bool is_always_passed_as(inf_module *module, const inf_op *op, struct forwarded_operand forwarded,
                         const inf_type *type)
{
    /* A successor need not have a declared edge. */
    if (op->successor_count > 1)
        return false;
    const inf_op *terminator = forwarded.user == op ? NULL : forwarded.user;
    uint32_t from = terminator ? (uint32_t)(terminator->parent->parent - op_regions(op)) + 1 : 0;
    struct arena arena = {.heap = &module->context->heap};
    struct region_successors successors;
    bool is_passed = op_region_successors(module, &arena, op, &successors);
    for (uint32_t i = 0; is_passed && i < successors.count; i++) {
        const struct region_successor *successor = &successors.items[i];
        struct forwarding forwarding;
        is_passed =
            successor->from != from ||
            (successor_forwarding(module, NULL, &arena, op, successor, terminator, &forwarding) &&
             passes_as(module, &forwarding, successor_inputs(op, successor), forwarded, type));
    }
    arena_release(&arena);
    return is_passed;
}

struct grouping {
    struct refiner *refiner;
    VECTOR(inf_value) members;
    struct map types;       /* by a group's first value: its type so far */
    bool frees_unforwarded; /* at the present op, a value that nothing feeds takes its inferred type
                             */
};

static inf_value group_of(struct refiner *refiner, inf_value value)
{
    for (inf_value next; (next = value_plan(refiner, value)->group); value = next)
        if (value_plan(refiner, next)->group)
            next = value_plan(refiner, value)->group = value_plan(refiner, next)->group;
    return value;
}

/* Widens a group's type so that `type` fits it. A group that has none keeps its written types. */
static bool widen(struct grouping *grouping, inf_value value, const inf_type *type)
{
    struct refiner *refiner = grouping->refiner;
    inf_value group = group_of(refiner, value);
    union map_value *entry = map_entry(refiner->heap, &grouping->types, group);
    if (!entry)
        return false;
    const inf_type *joined =
        entry->constant && type ? type_join(refiner->context, entry->constant, type) : type;
    value_plan(refiner, group)->is_pinned |= !joined;
    entry->constant = joined;
    return true;
}

static bool add_member(struct grouping *grouping, inf_value value)
{
    struct value_plan *plan = value_plan(grouping->refiner, value);
    if (plan->is_edge_target)
        return true;
    plan->is_edge_target = true;
    return VECTOR_PUSH(grouping->refiner->heap, &grouping->members, value) &&
           widen(grouping, value, plan->inferred);
}

static bool unite(struct grouping *grouping, inf_value a, inf_value b)
{
    struct refiner *refiner = grouping->refiner;
    a = group_of(refiner, a);
    b = group_of(refiner, b);
    if (a == b)
        return true;
    value_plan(refiner, b)->group = a;
    return widen(grouping, a,
                 value_plan(refiner, b)->is_pinned ? NULL : map_get(&grouping->types, b).constant);
}

static bool tie(struct grouping *grouping, struct forwarded_operand forwarded,
                inf_value destination)
{
    struct refiner *refiner = grouping->refiner;
    if (!forwarded.user)
        return add_member(grouping, forwarded.value) &&
               unite(grouping, destination, forwarded.value);
    struct op_plan *plan = op_plan(refiner, forwarded.user);
    if (!plan ||
        (!plan->destinations && !(plan->destinations = ARENA_ARRAY(&refiner->arena, inf_value,
                                                                   forwarded.user->operand_count))))
        return false;
    inf_value *earlier = &plan->destinations[forwarded.operand];
    if (*earlier && !unite(grouping, *earlier, destination))
        return false;
    *earlier = destination;
    return widen(grouping, destination,
                 op_has(forwarded.user, OP_ALLOWS_REFINEMENT)
                     ? value_plan(refiner, forwarded.value)->inferred
                     : NULL);
}

static bool group_forwarding(struct grouping *grouping, const inf_op *op,
                             const struct forwarding *forwarding, struct destination destination)
{
    for (uint32_t i = 0; i < destination.count; i++) {
        inf_value value = destination_value(destination, i);
        bool is_edge_target = forwarding && forwarding->operands[i].value;
        bool may_change =
            (is_edge_target || grouping->frees_unforwarded) && op_has(op, OP_ALLOWS_REFINEMENT);
        if (!add_member(grouping, value) ||
            (is_edge_target && !tie(grouping, forwarding->operands[i], value)) ||
            (!may_change && !widen(grouping, value, NULL)))
            return false;
    }
    return true;
}

static bool forwards_nothing(const struct forwarding *forwarding)
{
    for (uint32_t i = 0; i < forwarding->count; i++)
        if (forwarding->operands[i].value)
            return false;
    return true;
}

/* An op that has nowhere else to go, and passes nothing on, has its results by its rule alone. */
static bool group_successor(void *grouping, const inf_op *op,
                            const struct region_successor *successor,
                            const struct forwarding *forwarding)
{
    return (!op->region_count && !op->successor_count && forwarding &&
            forwards_nothing(forwarding)) ||
           group_forwarding(grouping, op, forwarding, successor_inputs(op, successor));
}

static bool is_final(const inf_module *module, inf_value value)
{
    const inf_type *type = value_type(module, value);
    return !(type->contents & (CONTAINS_DYNAMIC | CONTAINS_SYMBOLIC | CONTAINS_UNKNOWN)) &&
           type->kind != TYPE_DIALECT && !type->encoding;
}

/* Whether the op's edges lead to any value whose type could change. */
static bool forwards_to_open_types(const inf_module *module, const inf_op *op)
{
    for (uint32_t i = 0; i < op->result_count; i++)
        if (!is_final(module, op->first_result + i))
            return true;
    for (uint32_t i = 0; i < op->region_count; i++) {
        const inf_block *entry = op_regions(op)[i].first;
        for (uint32_t j = 0; entry && j < entry->argument_count; j++)
            if (!is_final(module, entry->arguments[j]))
                return true;
    }
    return op->successor_count;
}

/* An op in a terminator's region may have to use a block's argument itself, with no cast between.
 * If it would not take the finer type, the argument keeps the one that it was written with. */
static bool pin_sealed_operands(struct grouping *grouping, const inf_op *op)
{
    struct refiner *refiner = grouping->refiner;
    for (uint32_t i = 0; i < op->operand_count; i++) {
        inf_value value = op->operands[i];
        const struct value_plan *plan = value_plan(refiner, value);
        const inf_type *written = value_type(refiner->module, value);
        if (!plan->is_edge_target || plan->inferred == written)
            continue;
        set_value_type(refiner, value, plan->inferred);
        bool is_accepted = rule_accepts_op(refiner->module, op);
        set_value_type(refiner, value, written);
        if (!is_accepted && !widen(grouping, value, NULL))
            return false;
    }
    return true;
}

static bool group_op(struct grouping *grouping, const inf_op *op)
{
    if (is_sealed_in(op) && !pin_sealed_operands(grouping, op))
        return false;
    bool has_edges = op_has(op, OP_REGISTERED) && op_definition(op)->edges;
    if (has_edges && forwards_to_open_types(grouping->refiner->module, op) &&
        !(plan_related_regions(grouping->refiner, op, &grouping->frees_unforwarded) &&
          each_forwarding(grouping->refiner->module, op, group_successor, grouping)))
        return false;
    grouping->frees_unforwarded = false;
    for (uint32_t i = 0; !has_edges && i < op->successor_count; i++) {
        const inf_block *block = op_successors(op)[i];
        if (!group_forwarding(grouping, op, NULL,
                              (struct destination){block->arguments, 0, block->argument_count}))
            return false;
    }
    for (uint32_t i = 0; i < op->region_count; i++) {
        FOR_EACH_BLOCK (block, &op_regions(op)[i]) {
            FOR_EACH_OP (inner, block)
                if (!op_has(inner, OP_FUNCTION) && !group_op(grouping, inner))
                    return false;
        }
    }
    return true;
}

bool plan_edges(struct refiner *refiner, inf_op *function_op)
{
    struct grouping grouping = {.refiner = refiner};
    bool planned = group_op(&grouping, function_op);
    for (uint32_t i = 0; planned && i < grouping.members.count; i++) {
        inf_value value = grouping.members.items[i], group = group_of(refiner, value);
        const inf_type *type = value_plan(refiner, value)->base;
        if (!value_plan(refiner, group)->is_pinned)
            type = finer_type(refiner->context, type, map_get(&grouping.types, group).constant);
        if ((planned = type))
            set_value_type(refiner, value, type);
    }
    VECTOR_RELEASE(refiner->heap, &grouping.members);
    map_release(refiner->heap, &grouping.types);
    return planned;
}
