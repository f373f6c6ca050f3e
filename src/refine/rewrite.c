/* rewrite.c - giving each op of a function the finest types that it verifies with. */
#include "interpreter/dialect_types.h"
#include "refine/refiner.h"
#include "types/lattice.h"
#include "verifier/op_rule.h"

enum { MOST_OPERANDS_TRIED = 8 };

/* What an attempt makes of an op's operands. From OPERAND_AT_BASE on, just that one is cast back.
 */
enum choice {
    INPUTS_AS_INFERRED,
    AS_THEY_ARE,
    AS_INFERRED,
    AS_THE_RESULT,
    ALL_AT_BASE,
    OPERAND_AT_BASE
};

struct rewriter {
    struct refiner *refiner;
    struct instance *instance;
};

static const inf_type *chosen_type(const struct refiner *refiner, const inf_op *op,
                                   uint32_t operand, uint32_t choice)
{
    inf_value value = op->operands[operand];
    const struct value_plan *plan = value_plan(refiner, value);
    if (choice == AS_INFERRED || (choice == INPUTS_AS_INFERRED && plan->is_input))
        return plan->inferred;
    if (choice == AS_THE_RESULT)
        return value_type(refiner->module, op->first_result);
    return choice == ALL_AT_BASE || choice == OPERAND_AT_BASE + operand
               ? plan->base
               : value_type(refiner->module, value);
}

static void set_result_types(struct refiner *refiner, const inf_op *op, bool as_inferred)
{
    for (inf_value value = op->first_result; value < op->first_result + op->result_count; value++) {
        const struct value_plan *plan = value_plan(refiner, value);
        if (!plan->is_edge_target)
            set_value_type(refiner, value,
                           as_inferred && !plan->is_pinned ? plan->inferred : plan->base);
    }
}

/* The rule of the terminator round a sealed op says which values that op may use. */
static bool has_its_own_operands(const struct refiner *refiner, const inf_op *op,
                                 const inf_value *operands)
{
    const inf_block *body = is_sealed_in(op) ? op_parent(op)->parent : NULL;
    for (uint32_t i = 0; body && i < op->operand_count; i++)
        if (op->operands[i] != operands[i] && value_plan(refiner, operands[i])->is_edge_target &&
            value_block(refiner->module, operands[i]) == body &&
            !value_op(refiner->module, operands[i]))
            return false;
    return true;
}

/* Tries the operands with other types, by way of values that exist only for that. */
static bool accepts_choice(struct refiner *refiner, inf_op *op, uint32_t choice)
{
    inf_module *module = refiner->module;
    if (choice == AS_THEY_ARE)
        return rule_accepts_op(module, op);
    uint32_t count = module->values.count;
    inf_value *operands = heap_resize(refiner->heap, NULL, op->operand_count, sizeof *operands);
    if (!operands || !VECTOR_RESERVE(refiner->heap, &module->values, op->operand_count)) {
        heap_free(refiner->heap, operands);
        return false;
    }
    for (uint32_t i = 0; i < op->operand_count; i++) {
        struct value stand_in = module->values.items[operands[i] = op->operands[i]];
        stand_in.type = chosen_type(refiner, op, i, choice);
        if (stand_in.type != value_type(module, operands[i]))
            module->values.items[op->operands[i] = module->values.count++] = stand_in;
    }
    bool is_accepted = module->values.count > count &&
                       has_its_own_operands(refiner, op, operands) && rule_accepts_op(module, op);
    for (uint32_t i = 0; i < op->operand_count; i++)
        op->operands[i] = operands[i];
    module->values.count = count;
    heap_free(refiner->heap, operands);
    return is_accepted;
}

static bool apply_choice(struct refiner *refiner, struct site *site, uint32_t choice)
{
    const struct op_plan *plan = find_op_plan(refiner, site->user);
    for (uint32_t i = 0; choice != AS_THEY_ARE && i < site->user->operand_count; i++) {
        bool is_on_edge = plan && plan->destinations && plan->destinations[i];
        if (!is_on_edge &&
            !cast_operand(refiner, site, i, chosen_type(refiner, site->user, i, choice)))
            return false;
    }
    return true;
}

/* A root's argument keeps its type, so what is proved of it reaches a user through a cast. An op
 * that reads its sizes gets none, as the cast would turn an assumption into a value. */
static bool wants_finer_input(const struct refiner *refiner, const inf_op *op)
{
    const inf_module *module = refiner->module;
    bool has_finer = false;
    for (uint32_t i = 0; i < op->operand_count; i++) {
        const struct value_plan *plan = value_plan(refiner, op->operands[i]);
        has_finer |= plan->is_input && plan->inferred != value_type(module, op->operands[i]);
    }
    for (uint32_t i = 0; has_finer && i < op->result_count; i++)
        has_finer = !value_plan(refiner, op->first_result + i)->is_size;
    return has_finer && !(op_has(op, OP_CAST) && op->result_count == 1 &&
                          type_element_or_self(value_type(module, op->operands[0])) ==
                              type_element_or_self(value_type(module, op->first_result)));
}

/* Precise results come first, and then few casts. The types that were written always verify. */
static bool choose_types(struct refiner *refiner, struct site *site)
{
    inf_op *op = site->user;
    for (int as_inferred = 1; as_inferred >= 0; as_inferred--) {
        set_result_types(refiner, op, as_inferred);
        uint32_t last = op->operand_count <= MOST_OPERANDS_TRIED
                            ? OPERAND_AT_BASE + op->operand_count
                            : OPERAND_AT_BASE;
        uint32_t first = wants_finer_input(refiner, op) ? INPUTS_AS_INFERRED : AS_THEY_ARE;
        for (uint32_t choice = first; choice < last; choice++) {
            bool is_sound =
                choice != AS_THE_RESULT || (op_has(op, OP_SAME_TYPES) && op->result_count);
            if (choice != ALL_AT_BASE && is_sound && accepts_choice(refiner, op, choice))
                return apply_choice(refiner, site, choice);
        }
        if (as_inferred && accepts_choice(refiner, op, ALL_AT_BASE))
            break;
    }
    return apply_choice(refiner, site, ALL_AT_BASE);
}

/* Sets `*replaced` if the op's static form verifies, and has taken its place. */
static bool try_static_form(struct refiner *refiner, struct site *site,
                            const struct replacement *replacement, bool *replaced)
{
    inf_value adapted = refiner->module->values.count;
    inf_op *op = site->user, *form = make_static_form(refiner, op, replacement);
    if (!form)
        return !refiner->heap->exhausted;
    set_result_types(refiner, op, true);
    exchange_regions(op, form);
    uint32_t choice = wants_finer_input(refiner, form) && has_its_members(refiner->module, form) &&
                              accepts_choice(refiner, form, INPUTS_AS_INFERRED)
                          ? INPUTS_AS_INFERRED
                      : is_acceptable(refiner->module, form) ? AS_THEY_ARE
                                                             : AS_INFERRED;
    if (!(*replaced = choice != AS_INFERRED || (has_its_members(refiner->module, form) &&
                                                accepts_choice(refiner, form, choice)))) {
        exchange_regions(op, form);
        return true;
    }
    give_results(refiner->module, form, op->first_result, op->result_count);
    for (uint32_t i = 0; i < replacement->adapter_count; i++)
        insert_before_user(site, value_op(refiner->module, adapted + i));
    insert_before_user(site, form);
    op->erased = true;
    site->user = form;
    return apply_choice(refiner, site, choice);
}

static bool has_compatible_edges(const inf_op *op)
{
    return op && op_has(op, OP_REGISTERED) && op_definition(op)->compatible_edges;
}

/* The type in which an operand is passed on. If its destination was written with another, a cast
 * to that may be a check, and the operand stays as written unless every edge would make it. */
static const inf_type *passed_type(struct refiner *refiner, const inf_op *user, uint32_t operand,
                                   inf_value destination)
{
    struct forwarded_operand forwarded = {user->operands[operand], operand, user};
    const struct value_plan *plan = value_plan(refiner, forwarded.value);
    const inf_type *type = value_type(refiner->module, destination);
    if (plan->base == value_plan(refiner, destination)->base)
        return type;
    const inf_op *op = user->region_count || user->successor_count || !op_has(user, OP_TERMINATOR)
                           ? user
                           : op_parent(user);
    bool is_safe =
        (!has_compatible_edges(op) && type_refines(refiner->context, plan->inferred, type)) ||
        is_always_passed_as(refiner->module, op, forwarded, type);
    return is_safe ? type : plan->base;
}

static bool cast_edges(struct refiner *refiner, struct site *site)
{
    const struct op_plan *plan = find_op_plan(refiner, site->user);
    for (uint32_t i = 0; plan && plan->destinations && i < site->user->operand_count; i++)
        if (plan->destinations[i] &&
            !cast_operand(refiner, site, i,
                          passed_type(refiner, site->user, i, plan->destinations[i])))
            return false;
    return true;
}

/* Edges that need only be compatible go without casts, unless their op then objects. */
static bool cast_exits(struct rewriter *rewriter, inf_op *op)
{
    if (!has_compatible_edges(op) || rule_accepts_op(rewriter->refiner->module, op))
        return true;
    for (uint32_t i = 0; i < op->region_count; i++) {
        FOR_EACH_BLOCK (block, &op_regions(op)[i])
            if (region_exit(block) &&
                !cast_edges(rewriter->refiner,
                            &(struct site){rewriter->instance, block->last, NULL}))
                return false;
    }
    return true;
}

static void set_call_results(struct refiner *refiner, const inf_op *op, const inf_type *signature)
{
    for (uint32_t i = 0; i < op->result_count; i++) {
        const inf_type *type = signature->members[signature->input_count + i];
        set_value_type(refiner, op->first_result + i,
                       type->contents & CONTAINS_UNKNOWN
                           ? value_plan(refiner, op->first_result + i)->inferred
                           : type);
    }
}

static bool rewrite_call(struct refiner *refiner, struct site *site, const struct op_plan *plan)
{
    inf_op *op = site->user;
    const inf_type *signature = plan->callee->type;
    const bool *drops = plan->callee->drops;
    if (!op_has(op, OP_ALLOWS_REFINEMENT) &&
        !(cast_edges(refiner, site) && apply_choice(refiner, site, ALL_AT_BASE)))
        return false;
    if (!op_has(op, OP_ALLOWS_REFINEMENT) && has_compatible_edges(op)) {
        set_result_types(refiner, op, false);
        return true;
    }
    for (uint32_t i = 0; i < plan->passed->count; i++) {
        struct forwarded_operand forwarded = plan->passed->operands[i];
        if (forwarded.user && drops && drops[i])
            op->operands[forwarded.operand] = 0;
        else if (forwarded.user &&
                 !cast_operand(refiner, site, forwarded.operand, signature->members[i]))
            return false;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < op->operand_count; i++)
        if (op->operands[i])
            op->operands[kept++] = op->operands[i];
    op->operand_count = kept;
    set_call_results(refiner, op, signature);
    return true;
}

static bool rewrite_return(struct refiner *refiner, struct site *site)
{
    const inf_type *signature = site->instance->type;
    for (uint32_t i = 0; i < site->user->operand_count; i++)
        if (!cast_operand(refiner, site, i, signature->members[signature->input_count + i]))
            return false;
    return true;
}

/* What a terminator hands to an op that has no edge for it stays as it was written. */
static bool rewrite_terminator(struct refiner *refiner, struct site *site)
{
    inf_op *op = site->user;
    set_result_types(refiner, op, false);
    if (op_has(op, OP_RETURN) && op_parent(op) == site->instance->function_op &&
        site->instance->type)
        return rewrite_return(refiner, site);
    bool is_lenient = !op->successor_count && has_compatible_edges(op_parent(op)) &&
                      op_has(op_parent(op), OP_ALLOWS_REFINEMENT);
    const struct op_plan *plan = find_op_plan(refiner, op);
    for (uint32_t i = 0; is_lenient && plan && plan->destinations && i < op->operand_count; i++)
        is_lenient = !plan->destinations[i] ||
                     type_refines(refiner->context, value_type(refiner->module, op->operands[i]),
                                  value_type(refiner->module, plan->destinations[i]));
    return (is_lenient || cast_edges(refiner, site)) &&
           apply_choice(refiner, site, plan && plan->takes_inferred ? AS_INFERRED : ALL_AT_BASE);
}

static bool is_unchanged(const struct refiner *refiner, const inf_op *op)
{
    for (uint32_t i = 0; i < op->operand_count; i++)
        if (value_type(refiner->module, op->operands[i]) !=
            value_plan(refiner, op->operands[i])->base)
            return false;
    for (inf_value value = op->first_result; value < op->first_result + op->result_count; value++)
        if (value_type(refiner->module, value) != value_plan(refiner, value)->inferred)
            return false;
    for (uint32_t i = 0; i < op->region_count; i++) {
        const inf_block *entry = op_regions(op)[i].first;
        for (uint32_t j = 0; entry && j < entry->argument_count; j++)
            if (value_type(refiner->module, entry->arguments[j]) !=
                value_plan(refiner, entry->arguments[j])->base)
                return false;
    }
    return !op->region_count || (!op->result_count && !has_compatible_edges(op));
}

/* A cast that no longer changes anything gives way to its operand, and a repeated one to the first.
 * Until the sweep its users keep its result, whose plan has the type that they were written for. */
static bool drop_needless_cast(struct refiner *refiner, inf_op *op, const inf_type *from)
{
    if (!op_has(op, OP_CAST) || op->operand_count != 1 || op->result_count != 1)
        return true;
    struct value_plan *result = value_plan(refiner, op->first_result);
    const inf_type *type = value_type(refiner->module, op->first_result);
    if (from == result->base || result->is_pinned)
        return true;
    result->forward = value_type(refiner->module, op->operands[0]) == type
                          ? op->operands[0]
                          : find_local_cast(refiner, op, op->operands[0], type);
    op->erased = result->forward;
    return op->erased || note_local_cast(refiner, op);
}

/* The value's present type, but with the bounds that it was written with in place of sizes. */
static const inf_type *with_written_bounds(struct refiner *refiner, inf_value value)
{
    const inf_type *base = value_plan(refiner, value)->base;
    inf_type type = *value_type(refiner->module, value);
    inf_size *sizes = ARENA_ARRAY(&refiner->arena, inf_size, (size_t)base->rank);
    if (!sizes || !rule_read_bounds(refiner->context, base->encoding, sizes, (size_t)base->rank))
        return base;
    for (int32_t i = 0; i < base->rank; i++)
        sizes[i] = sizes[i] == INF_DYNAMIC ? type.sizes[i] : base->sizes[i];
    type.sizes = sizes;
    type.encoding = base->encoding;
    return type_get(refiner->context, &type);
}

/* A static result needs no such care: the op's rule rejects one that its operands cannot hold. */
static bool restore_bounds(struct refiner *refiner, struct site *site)
{
    const inf_op *op = site->user;
    bool is_static = op->result_count;
    for (uint32_t i = 0; i < op->result_count; i++)
        is_static &= type_has_static_shape(value_plan(refiner, op->first_result + i)->inferred);
    for (uint32_t i = 0; !is_static && i < op->operand_count; i++) {
        if (!attr_gives_bounds(value_plan(refiner, op->operands[i])->base->encoding))
            continue;
        const inf_type *type = with_written_bounds(refiner, op->operands[i]);
        if (!type || !cast_operand(refiner, site, i, type))
            return false;
    }
    return true;
}

static bool rewrite_plain_op(struct rewriter *rewriter, struct site *site,
                             const struct op_plan *plan)
{
    struct refiner *refiner = rewriter->refiner;
    inf_op *op = site->user;
    bool replaced = false;
    if (plan && plan->replacement && !plan->destinations &&
        !try_static_form(refiner, site, plan->replacement, &replaced))
        return false;
    if (replaced)
        return true;
    if (plan && !cast_edges(refiner, site))
        return false;
    set_result_types(refiner, op, false);
    if (!op_has(op, OP_ALLOWS_REFINEMENT))
        return apply_choice(refiner, site, ALL_AT_BASE);
    if (op_has(op, OP_READS_BOUNDS) && !restore_bounds(refiner, site))
        return false;
    return (is_unchanged(refiner, op) && !wants_finer_input(refiner, op)) ||
           (cast_exits(rewriter, op) && choose_types(refiner, site));
}

/* A value that is used before it is defined keeps the type that its user has seen. */
static void read_operands(struct refiner *refiner, inf_op *op)
{
    for (uint32_t i = 0; i < op->operand_count; i++) {
        struct value_plan *plan = value_plan(refiner, op->operands[i]);
        plan->had_uses = true;
        plan->is_pinned |= !plan->is_visited;
        if (plan->is_visited || plan->is_edge_target)
            continue;
        const inf_op *definer = value_op(refiner->module, op->operands[i]);
        const struct op_plan *call = definer ? find_op_plan(refiner, definer) : NULL;
        if (call && call->callee)
            set_call_results(refiner, definer, call->callee->type);
        else
            set_value_type(refiner, op->operands[i], plan->base);
    }
}

static bool reads_constants(const inf_op *op)
{
    const struct definition *definition = op_has(op, OP_REGISTERED) ? op_definition(op) : NULL;
    for (uint32_t i = 0; definition && i < definition->member_count; i++)
        if (definition->members[i].is_constant)
            return true;
    return false;
}

/* An op that fails in code that never runs verifies only while its operands are not constants. */
static bool guard_constants(struct rewriter *rewriter, inf_op *op)
{
    struct refiner *refiner = rewriter->refiner;
    inf_module *module = refiner->module;
    uint32_t known = 0;
    for (uint32_t i = 0; i < op->operand_count; i++)
        known |= value_plan(refiner, op->operands[i])->constant;
    if (op->erased || !known || !reads_constants(op))
        return true;
    struct value *saved = ARENA_ARRAY(&refiner->arena, struct value, op->operand_count);
    if (!saved)
        return false;
    for (uint32_t i = 0; i < op->operand_count; i++) {
        inf_op *constant = constant_op_for(refiner, rewriter->instance, op, op->operands[i]);
        saved[i] = module->values.items[op->operands[i]];
        if (constant)
            give_results(module, constant, op->operands[i], 1);
    }
    bool accepts = rule_accepts_op(module, op);
    for (uint32_t i = op->operand_count; i--;) {
        module->values.items[op->operands[i]] = saved[i];
        value_plan(refiner, op->operands[i])->stays_computed |= !accepts;
    }
    return !refiner->heap->exhausted;
}

static bool rewrite_regions(struct rewriter *rewriter, inf_op *op);

/* An op's finer result can tell the next round the values of the operands that give its shape. */
static bool may_get_static_form(const struct refiner *refiner, const inf_op *op)
{
    if (op->erased || op->result_count != 1 ||
        value_type(refiner->module, op->first_result) ==
            value_plan(refiner, op->first_result)->base ||
        !reads_constants(op))
        return false;
    const struct definition *definition = op_definition(op);
    for (uint32_t i = 0; i < definition->member_count; i++) {
        struct slice slice = definition->members[i].is_constant
                                 ? op_member_slice(op, &definition->members[i])
                                 : (struct slice){0};
        for (uint32_t j = slice.first; j < slice.first + slice.count; j++) {
            const inf_op *definer = value_op(refiner->module, op->operands[j]);
            if (!definer || !op_has(definer, OP_CONSTANT))
                return true;
        }
    }
    return false;
}

static bool rewrite_op(struct rewriter *rewriter, struct site *site)
{
    struct refiner *refiner = rewriter->refiner;
    inf_op *op = site->user;
    const struct op_plan *plan = find_op_plan(refiner, op);
    read_operands(refiner, op);
    const inf_type *from = op->operand_count ? value_plan(refiner, op->operands[0])->base : NULL;
    if (op->region_count && !rewrite_regions(rewriter, op))
        return false;
    bool rewritten;
    if (plan && plan->is_proved && !op->result_count && !op->region_count &&
        !op_has(op, OP_TERMINATOR))
        rewritten = op->erased = true;
    else if (plan && plan->callee)
        rewritten = rewrite_call(refiner, site, plan);
    else if (op_has(op, OP_TERMINATOR))
        rewritten = rewrite_terminator(refiner, site);
    else
        rewritten = rewrite_plain_op(rewriter, site, plan) && guard_constants(rewriter, site->user);
    if (rewritten && may_get_static_form(refiner, site->user))
        refiner->leaves_open_types = refiner->changes_knowledge = true;
    if (rewritten && !op->erased)
        rewritten = drop_needless_cast(refiner, op, from);
    for (uint32_t i = 0; i < op->result_count; i++)
        value_plan(refiner, op->first_result + i)->is_visited = true;
    return rewritten;
}

/* From here on the casts of these arguments stand after the op before. */
static bool take_late_inputs(struct refiner *refiner, const struct site *site)
{
    const struct op_plan *plan = find_op_plan(refiner, site->user);
    for (const struct late_input *late = plan ? plan->late_inputs : NULL; late;
         late = late->earlier) {
        struct value_plan *input = value_plan(refiner, late->argument);
        input->inferred = finer_type(refiner->context, input->inferred, late->type);
        if (!input->inferred ||
            !map_put(refiner->heap, &refiner->anchors, late->argument, site->previous))
            return false;
    }
    return true;
}

static bool rewrite_block(struct rewriter *rewriter, inf_block *block)
{
    struct refiner *refiner = rewriter->refiner;
    bool is_entry =
        rewriter->instance->type && block == op_regions(rewriter->instance->function_op)->first;
    for (uint32_t i = 0; i < block->argument_count; i++) {
        struct value_plan *plan = value_plan(refiner, block->arguments[i]);
        plan->is_visited = true;
        plan->is_input = is_entry && rewriter->instance->is_root;
        if (!plan->is_edge_target)
            set_value_type(refiner, block->arguments[i],
                           is_entry ? rewriter->instance->type->members[i] : plan->base);
    }
    struct site site = {.instance = rewriter->instance};
    for (inf_op *op = block->first, *next; op; site.previous = op, op = next) {
        next = op_next(op);
        site.user = op;
        bool is_new_cast =
            op->result_count == 1 && value_plan(refiner, op->first_result)->is_visited;
        if (!take_late_inputs(refiner, &site) ||
            (!is_new_cast && !op_has(op, OP_FUNCTION) && !rewrite_op(rewriter, &site)))
            return false;
    }
    return true;
}

static bool rewrite_regions(struct rewriter *rewriter, inf_op *op)
{
    for (uint32_t i = 0; i < op->region_count; i++) {
        FOR_EACH_BLOCK (block, &op_regions(op)[i])
            if (!rewrite_block(rewriter, block))
                return false;
    }
    return true;
}

bool rewrite_instance(struct refiner *refiner, struct instance *instance)
{
    if (instance->state != INSTANCE_PLANNED)
        return true;
    instance->state = INSTANCE_UNDER_WAY;
    refiner->depth++;
    bool rewritten =
        inline_branches(refiner, instance) && plan_edges(refiner, instance->function_op) &&
        rewrite_regions(&(struct rewriter){refiner, instance}, instance->function_op) &&
        sweep_instance(refiner, instance) &&
        (!instance->type || write_signature(refiner, instance));
    refiner->depth--;
    instance->state = INSTANCE_DONE;
    return rewritten && !refiner->heap->exhausted;
}
