/* memory.c - following which tensors are live. */
#include "summary/memory.h"

#include "interpreter/interface.h"

/* Past either, a peak is not counted. */
enum { MOST_CANDIDATES = 256, MOST_LIVE_ADDENDS = 256 };

/* ---- Bytes */

static inf_size measured_bits(inf_context *ctx, const inf_type *type)
{
    inf_rule rule;
    int64_t bits;
    if (!definition_has_interface(type->definition, "Measured") || !rule_begin(&rule, ctx, NULL))
        return INF_DYNAMIC;
    bool is_known =
        inf_term_integer(call_getter(&rule, inf_rule_type(&rule, type), "bit_count"), &bits);
    rule_end(&rule);
    return is_known ? bits : INF_DYNAMIC;
}

/* A boolean takes a byte. Any other width is rounded up to a power of two, and packed. */
static inf_size element_bits(inf_context *ctx, const inf_type *element)
{
    if (element->kind == TYPE_COMPLEX)
        return size_multiply(ctx, 2, element_bits(ctx, element->element));
    int64_t lanes;
    if (element->kind == TYPE_VECTOR && !element->scalable && type_element_count(element, &lanes))
        return size_multiply(ctx, lanes, element_bits(ctx, element->element));
    if (!(element->interfaces & (TYPE_INTEGER_LIKE | TYPE_FLOAT_LIKE)))
        return element->kind == TYPE_DIALECT ? measured_bits(ctx, element) : INF_DYNAMIC;
    inf_size bits = element->width == 1 ? 8 : 1;
    while (bits < element->width)
        bits *= 2;
    return bits;
}

struct amount type_elements(inf_summary *summary, const inf_type *type)
{
    if (!type_is_ranked(type) || type->scalable)
        return (struct amount){summary->formulas.zero,
                               type_is_shaped(type) || type->kind == TYPE_UNKNOWN};
    return amount_scale(summary, amount_of(summary->formulas.one), type->sizes, (size_t)type->rank);
}

/* For a tensor whose last byte need not be full, as one size. INF_DYNAMIC if it cannot be one. */
static inf_size packed_bytes(inf_context *ctx, const inf_type *type, inf_size bits)
{
    for (int32_t i = 0; i < type->rank; i++)
        bits = size_multiply(ctx, bits, type->sizes[i]);
    return size_ceildiv(ctx, bits, 8);
}

static struct amount count_bytes(inf_summary *summary, const inf_type *type)
{
    struct amount bytes = type_elements(summary, type);
    for (uint32_t i = 0; type->kind == TYPE_TUPLE && i < type->count; i++)
        bytes = amount_add(summary, bytes, type_bytes(summary, type->members[i]));
    if (!type_is_shaped(type))
        return bytes;
    inf_size bits = element_bits(summary->context, type->element);
    struct formulas *store = &summary->formulas;
    struct amount all_bits = amount_scale(summary, bytes, &bits, 1);
    bytes = (struct amount){formula_divide(store, all_bits.counted, 8), all_bits.is_partial};
    if (formula_scale(store, bytes.counted, 8) == all_bits.counted)
        return bytes;
    inf_size packed = packed_bytes(summary->context, type, bits);
    return packed == INF_DYNAMIC ? bytes : amount_of(formula_scale(store, store->one, packed));
}

struct amount type_bytes(inf_summary *summary, const inf_type *type)
{
    const struct amount *known = type ? map_get(&summary->bytes, pointer_key(type)).constant : NULL;
    if (known || !type)
        return known ? *known : amount_of(NULL);
    struct amount bytes = count_bytes(summary, type);
    known = arena_copy(&summary->arena, &bytes, 1, sizeof bytes);
    return known && map_put(summary->heap, &summary->bytes, pointer_key(type), known)
               ? bytes
               : amount_of(NULL);
}

const inf_type *settled_type(const inf_summary *summary, const struct call_context *call_context,
                             inf_value value)
{
    const struct fact *fact = settled_fact(summary->analysis, call_context, value);
    return fact ? fact->type
                : type_erase_symbols(summary->context, value_type(summary->module, value));
}

/* ---- Lifetimes */

/* A region that is being gone through, and how far. */
struct region_cursor {
    const inf_region *region;
    uint32_t op_number;
    const struct region_cursor *outer;
};

/* NULL for a value of another function. */
static uint32_t *last_use_of(const struct lifetimes *lifetimes, inf_value value)
{
    const struct function *function = lifetimes->call_context->function;
    uint32_t index = value - function->first_value;
    return index < function->value_count ? &lifetimes->last_uses[index] : NULL;
}

static bool holds_tensors(const inf_type *type)
{
    const inf_attr *parameters = type->kind == TYPE_DIALECT ? type->parameters : NULL;
    for (uint32_t i = 0; parameters && !type_is_shaped(type) && i < parameters->count; i++)
        if (parameters->items[i] && parameters->items[i]->kind == ATTR_TYPE &&
            type_is_shaped(parameters->items[i]->type))
            return true;
    return false;
}

/* A list of tensors, or a view of a memref, takes no room but keeps its op's operands alive. An op
 * that allocates is not pure. */
static bool is_alias(const struct lifetimes *lifetimes, const inf_op *op, inf_value result)
{
    const inf_type *type = settled_type(lifetimes->summary, lifetimes->call_context, result);
    bool may_be_view =
        type && type->kind == TYPE_MEMREF && (op_has(op, OP_PURE) || op->region_count);
    for (uint32_t i = 0; may_be_view && i < op->operand_count; i++)
        if (value_type(lifetimes->summary->module, op->operands[i])->kind == TYPE_MEMREF)
            return true;
    return type && holds_tensors(type);
}

static void note_use(struct lifetimes *lifetimes, const struct region_cursor *cursor,
                     inf_value value, uint32_t until)
{
    uint32_t *last_use = last_use_of(lifetimes, value);
    const inf_region *home = value_block(lifetimes->summary->module, value)->parent;
    while (cursor && cursor->region != home && (cursor = cursor->outer))
        until = cursor->op_number;
    if (last_use && cursor && until > *last_use)
        *last_use = until;
}

static bool note_uses(struct lifetimes *lifetimes, const inf_region *region,
                      const struct region_cursor *outer)
{
    struct region_cursor cursor = {region, 0, outer};
    VECTOR(inf_value) aliases = {0};
    bool is_noted = true;
    FOR_EACH_BLOCK (block, region) {
        FOR_EACH_OP (op, block) {
            cursor.op_number++;
            for (uint32_t i = 0; i < op->operand_count; i++)
                note_use(lifetimes, &cursor, op->operands[i], cursor.op_number);
            for (uint32_t i = 0; i < op->region_count && !op_has(op, OP_FUNCTION); i++)
                is_noted &= note_uses(lifetimes, &op_regions(op)[i], &cursor);
            for (inf_value i = op->first_result; i < op->first_result + op->result_count; i++)
                if (is_alias(lifetimes, op, i))
                    is_noted &= VECTOR_PUSH(lifetimes->summary->heap, &aliases, i);
        }
    }
    while (aliases.count) {
        inf_value alias = aliases.items[--aliases.count];
        const inf_op *op = value_op(lifetimes->summary->module, alias);
        const uint32_t *until = last_use_of(lifetimes, alias);
        for (uint32_t i = 0; until && i < op->operand_count; i++)
            note_use(lifetimes, &cursor, op->operands[i], *until);
    }
    VECTOR_RELEASE(lifetimes->summary->heap, &aliases);
    return is_noted;
}

bool find_lifetimes(struct lifetimes *lifetimes)
{
    const struct function *function = lifetimes->call_context->function;
    lifetimes->last_uses =
        heap_zeroed(lifetimes->summary->heap, function->value_count, sizeof(uint32_t));
    return lifetimes->last_uses && note_uses(lifetimes, op_regions(function->op), NULL);
}

/* ---- Peaks */

static bool give_up(struct liveness *liveness, const inf_op *op)
{
    liveness->is_partial = liveness->has_given_up = true;
    return summary_omit(liveness->lifetimes->summary, PEAK_BYTES, op,
                        "at %s there are too many shapes to compare without their sizes");
}

static bool consider(struct liveness *liveness, const inf_op *op, const struct formula *bytes)
{
    struct heap *heap = liveness->lifetimes->summary->heap;
    union map_value *seen =
        bytes ? map_entry(heap, &liveness->considered, pointer_key(bytes)) : NULL;
    if (!seen || seen->number++ || liveness->has_given_up)
        return seen;
    const struct formula **candidates = liveness->candidates.items;
    for (uint32_t i = liveness->candidates.count; i--;)
        if (formula_covers(candidates[i], bytes))
            return true;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < liveness->candidates.count; i++)
        if (!formula_covers(bytes, candidates[i]))
            candidates[kept++] = candidates[i];
    liveness->candidates.count = kept;
    return kept == MOST_CANDIDATES || bytes->count > MOST_LIVE_ADDENDS
               ? give_up(liveness, op)
               : VECTOR_PUSH(heap, &liveness->candidates, bytes);
}

/* A size that is not known is reported where it first arises. */
static bool note_unknown_size(struct liveness *liveness, const inf_op *op)
{
    const struct lifetimes *lifetimes = liveness->lifetimes;
    inf_summary *summary = lifetimes->summary;
    bool is_explained = summary->omits[PEAK_BYTES];
    liveness->is_partial = true;
    for (uint32_t i = 0; is_explained && i < op->operand_count; i++)
        if (type_bytes(summary, settled_type(summary, lifetimes->call_context, op->operands[i]))
                .is_partial)
            return true;
    return summary_omit(summary, PEAK_BYTES, op, "the size of a result of %s is not known");
}

/* Exporters compute sizes in scalars and short vectors, which would only clutter a formula. A
 * vector is judged as it is written, so that giving a size does not change what counts. */
static bool holds_sizes(const inf_type *settled, const inf_type *written)
{
    return (settled && type_is_shaped(settled) && settled->rank == 0) ||
           (type_is_shaped(written) && written->rank == 1 &&
            written->element->interfaces & TYPE_INTEGER_LIKE &&
            size_is_constant(written->sizes[0]) && written->sizes[0] <= LIMIT_CONTENTS);
}

static bool allocate(struct liveness *liveness, const inf_op *op, inf_value result, bool if_used)
{
    const struct lifetimes *lifetimes = liveness->lifetimes;
    inf_summary *summary = lifetimes->summary;
    struct formulas *store = &summary->formulas;
    const uint32_t *last_use = last_use_of(lifetimes, result);
    bool is_used = last_use && *last_use > liveness->op_number;
    const inf_type *type = settled_type(summary, lifetimes->call_context, result);
    if ((if_used && !is_used) || is_alias(lifetimes, op, result) ||
        holds_sizes(type, value_type(summary->module, result)))
        return true;
    struct amount bytes = type_bytes(summary, type);
    if (bytes.is_partial && !note_unknown_size(liveness, op))
        return false;
    if (bytes.counted == store->zero)
        return true;
    union map_value *dying =
        map_entry(summary->heap, &liveness->dying, is_used ? *last_use : liveness->op_number);
    return dying &&
           (dying->constant = formula_add(store, bytes.counted,
                                          dying->constant ? dying->constant : store->zero)) &&
           (liveness->live = formula_add(store, liveness->live, bytes.counted));
}

/* A loop may give back the weights that it was passed, so of an op that passes values on, only the
 * results that are used take room. */
bool liveness_step(struct liveness *liveness, const inf_op *op, const struct peak *inner,
                   size_t inner_count)
{
    inf_summary *summary = liveness->lifetimes->summary;
    struct formulas *store = &summary->formulas;
    liveness->op_number++;
    if (liveness->has_given_up || op_is_weight(summary, liveness->lifetimes->call_context, op))
        return true;
    for (const struct peak *peak = inner; peak < inner + inner_count; peak++) {
        liveness->is_partial |= peak->is_partial;
        for (uint32_t i = 0; i < peak->count; i++)
            if (!consider(liveness, op, formula_add(store, liveness->live, peak->candidates[i])))
                return false;
    }
    bool passes_on = op_has(op, OP_REGISTERED) && inner_count &&
                     (op_definition(op)->edges || op_definition(op)->callee);
    for (uint32_t i = 0; i < op->result_count; i++)
        if (!allocate(liveness, op, op->first_result + i, passes_on))
            return false;
    if (liveness->live->count > MOST_LIVE_ADDENDS)
        return give_up(liveness, op);

    const struct formula *dying = map_get(&liveness->dying, liveness->op_number).constant;
    if (dying && !consider(liveness, op, liveness->live))
        return false;
    return !dying || (liveness->live = formula_subtract(store, liveness->live, dying));
}

bool liveness_finish(struct liveness *liveness, struct peak *peak)
{
    inf_summary *summary = liveness->lifetimes->summary;
    *peak = (struct peak){liveness->candidates.count,
                          arena_copy(&summary->arena, liveness->candidates.items,
                                     liveness->candidates.count, sizeof(const struct formula *)),
                          liveness->is_partial};
    VECTOR_RELEASE(summary->heap, &liveness->candidates);
    map_release(summary->heap, &liveness->dying);
    map_release(summary->heap, &liveness->considered);
    return peak->candidates;
}
