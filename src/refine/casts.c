/* casts.c - giving a user the type that it needs.
 *
 * A cast that holds wherever its value is defined stands next to the definition, and serves every
 * user. One that holds only at a user stands just before it.
 */
#include "refine/refiner.h"
#include "types/lattice.h"

/* The casts that stand next to one value's definition. */
struct shared_cast {
    inf_value result;
    const struct shared_cast *next;
};

inf_op *new_cast(struct refiner *refiner, const struct site *site, inf_value value,
                 const inf_type *type)
{
    inf_op *cast = make_cast(refiner->module, site, value, type);
    return cast && VECTOR_PUSH(refiner->heap, &refiner->new_casts, cast) ? cast : NULL;
}

bool has_left_casts(const struct refiner *refiner)
{
    for (uint32_t i = 0; i < refiner->new_casts.count; i++) {
        const inf_op *cast = refiner->new_casts.items[i];
        if (!cast->erased || value_plan(refiner, cast->first_result)->uses)
            return true;
    }
    return false;
}

inf_value find_shared_cast(const struct refiner *refiner, inf_value value, const inf_type *type)
{
    for (const struct shared_cast *known = map_get(&refiner->casts, value).constant; known;
         known = known->next)
        if (value_type(refiner->module, known->result) == type)
            return known->result;
    return 0;
}

static inf_value shared_cast(struct refiner *refiner, const struct site *site, inf_value value,
                             const inf_type *type)
{
    inf_module *module = refiner->module;
    const struct shared_cast *first = map_get(&refiner->casts, value).constant;
    inf_value known = find_shared_cast(refiner, value, type);
    if (known)
        return known;
    inf_op *cast = new_cast(refiner, site, value, type);
    if (!cast)
        return value;
    inf_op *anchor = map_get(&refiner->anchors, value).pointer;
    block_insert_after(value_block(module, value), anchor ? anchor : value_op(module, value), cast);
    const struct shared_cast *added = arena_copy(
        &refiner->arena, &(struct shared_cast){cast->first_result, first}, 1, sizeof *added);
    return added && map_put(refiner->heap, &refiner->casts, value, added) ? cast->first_result : 0;
}

bool note_local_cast(struct refiner *refiner, const inf_op *cast)
{
    return map_put(refiner->heap, &refiner->local_casts, cast->operands[0], cast);
}

inf_value find_local_cast(const struct refiner *refiner, const inf_op *user, inf_value value,
                          const inf_type *type)
{
    const inf_op *cast = map_get(&refiner->local_casts, value).constant;
    bool serves = cast && cast->parent == user->parent &&
                  value_type(refiner->module, cast->first_result) == type;
    return serves ? cast->first_result : 0;
}

static inf_value local_cast(struct refiner *refiner, struct site *site, inf_value value,
                            const inf_type *type)
{
    inf_value known = find_local_cast(refiner, site->user, value, type);
    if (known)
        return known;
    inf_op *cast = new_cast(refiner, site, value, type);
    if (!cast)
        return value;
    bool goes_outside =
        is_sealed_in(site->user) && value_block(refiner->module, value) != site->user->parent;
    insert_before_user(goes_outside ? &(struct site){.user = op_parent(site->user)} : site, cast);
    return note_local_cast(refiner, cast) ? cast->first_result : 0;
}

static bool cast_once(struct refiner *refiner, struct site *site, uint32_t operand,
                      const inf_type *type)
{
    inf_value value = site->user->operands[operand];
    const inf_type *current = value_type(refiner->module, value);
    if (current == type)
        return true;
    const inf_op *definer = value_op(refiner->module, value);
    bool holds_at_definition =
        (type_refines(refiner->context, current, type) ||
         type == value_plan(refiner, value)->base ||
         type_refines(refiner->context, value_plan(refiner, value)->inferred, type)) &&
        !(definer && (!definer->next || op_has(definer, OP_TERMINATOR)));
    value = holds_at_definition ? shared_cast(refiner, site, value, type)
                                : local_cast(refiner, site, value, type);
    site->user->operands[operand] = value;
    return value && cover_values(refiner) && !refiner->heap->exhausted;
}

/* The value that a chain of casts to coarser types starts from. */
static inf_value before_upcasts(const struct refiner *refiner, inf_value value)
{
    const inf_module *module = refiner->module;
    for (const inf_op *cast; (cast = value_op(module, value)); value = cast->operands[0]) {
        bool is_upcast = op_has(cast, OP_CAST) && cast->operand_count == 1 &&
                         cast->operands[0] < value &&
                         type_refines(refiner->context, value_type(module, cast->operands[0]),
                                      value_type(module, value));
        if (!is_upcast)
            break;
    }
    return value;
}

/* A written cast that was dropped as needless comes back for a user that needs its type. */
static bool keep_identity(struct refiner *refiner, inf_value written, inf_value used)
{
    inf_module *module = refiner->module;
    const inf_op *old = value_op(module, written);
    inf_op *cast = value_op(module, used);
    bool is_same = old && old->erased && op_has(old, OP_CAST) && cast && op_has(cast, OP_CAST) &&
                   value_plan(refiner, written)->base == value_type(module, used);
    return !is_same || succeed_cast(module, cast, old);
}

bool cast_operand(struct refiner *refiner, struct site *site, uint32_t operand,
                  const inf_type *type)
{
    inf_value value = site->user->operands[operand];
    const inf_type *current = value_type(refiner->module, value);
    if (current == type || type->contents & CONTAINS_UNKNOWN)
        return true;
    inf_value source = before_upcasts(refiner, value);
    if (type_refines(refiner->context, value_type(refiner->module, source), type)) {
        site->user->operands[operand] = source;
        return cast_once(refiner, site, operand, type) &&
               keep_identity(refiner, value, site->user->operands[operand]);
    }

    /* In code that never runs the two may conflict, and no one cast would verify. */
    const inf_type *between = type_meet(refiner->context, current, type)
                                  ? NULL
                                  : type_join(refiner->context, current, type);
    return (!between || cast_once(refiner, site, operand, between)) &&
           cast_once(refiner, site, operand, type);
}
