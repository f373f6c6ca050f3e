/* verbatim_types.c - the types of the values that verbatim ops define.
 *
 * Nearly every such value has got its type from a use that spells it. A use that does not is one
 * whose rule determines the type, as `memref.load` does for its indices.
 */
#include "ir/verbatim.h"
#include "op_syntax/reader.h"
#include "verifier/counts.h"
#include "verifier/op_rule.h"

struct telling {
    struct op_reader *reader;
    const inf_type *unknown;
    bool *is_untold; /* by value */
};

static void leave_untold(struct telling *telling, inf_value value)
{
    const inf_type **type = &telling->reader->module->values.items[value].type;
    telling->is_untold[value] = !*type;
    *type = *type ? *type : telling->unknown;
}

static void find_untold_values(struct telling *telling)
{
    const inf_module *module = telling->reader->module;
    for (inf_value value = 1; value < module->values.count; value++) {
        const inf_op *op = value_op(module, value);
        if (!op || op_is_verbatim(op))
            leave_untold(telling, value);
    }
}

static bool has_untold_operand(const struct telling *telling, const inf_op *op)
{
    for (uint32_t i = 0; op_has(op, OP_REGISTERED) && i < op->operand_count; i++)
        if (telling->is_untold[op->operands[i]])
            return true;
    return false;
}

static bool tell_operands(void *user, inf_op *op)
{
    struct telling *telling = user;
    inf_module *module = telling->reader->module;
    if (!has_untold_operand(telling, op) || !verify_op_members(module, op))
        return true;
    struct arena *scratch = &telling->reader->parser.scratch, mark = *scratch;
    const inf_type **types = ARENA_ARRAY(scratch, const inf_type *, op->operand_count);
    bool is_inferred = types && rule_infer_operands(module, op, types);
    for (uint32_t i = 0; is_inferred && i < op->operand_count; i++) {
        inf_value value = op->operands[i];
        if (telling->is_untold[value] && !(types[i]->contents & CONTAINS_UNKNOWN)) {
            module->values.items[value].type = types[i];
            telling->is_untold[value] = false;
        }
    }
    arena_rewind(scratch, &mark);
    return !module->context->heap.exhausted;
}

static bool find_untold_user(void *user, inf_op *op)
{
    const struct telling *telling = user;
    if (has_untold_operand(telling, op))
        telling->reader->module->untold_user = op;
    return !telling->reader->module->untold_user;
}

/* A rule may look at any value, so those that still wait for inference are unknown meanwhile. */
static bool ask_rules(struct telling *telling, const inf_block *block)
{
    inf_module *module = telling->reader->module;
    bool *is_waiting = ARENA_ARRAY(&telling->reader->parser.scratch, bool, module->values.count);
    if (!is_waiting)
        return false;
    for (inf_value value = 1; value < module->values.count; value++)
        if ((is_waiting[value] = !value_type(module, value)))
            module->values.items[value].type = telling->unknown;

    module->context->diagnostics.muted++;
    FOR_EACH_OP (op, block)
        op_walk(op, tell_operands, telling);
    module->context->diagnostics.muted--;

    for (inf_value value = 1; value < module->values.count; value++)
        if (is_waiting[value])
            module->values.items[value].type = NULL;
    return !module->context->heap.exhausted;
}

bool type_verbatim_values(struct op_reader *reader, const inf_block *block)
{
    struct telling telling = {
        reader, type_unknown(reader->context),
        ARENA_ARRAY(&reader->parser.scratch, bool, reader->module->values.count)};
    if (!telling.unknown || !telling.is_untold)
        return false;
    find_untold_values(&telling);
    if (!ask_rules(&telling, block))
        return false;
    for (inf_op *op = block->first; op && op_walk(op, find_untold_user, &telling);)
        op = op->next;
    return true;
}
