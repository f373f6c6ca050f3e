/* waiting.c - running a rule again when more has become known.
 *
 * Sizes need none of this: binding a variable reaches every fact that has it. What waits is a rule
 * that lacked a rank or a type, or could not decide a condition.
 */
#include "analysis/walk.h"
#include "dataflow/transfer.h"

struct digest {
    struct solver *solver;
    uint64_t state;
};

static inf_size add_size(void *user, inf_size size)
{
    struct digest *digest = user;
    if (size_is_symbolic(size))
        digest->state = hash_word(digest->state, solver_version(digest->solver, size));
    return size;
}

static void add_fact(struct digest *digest, inf_context *ctx, const struct fact *fact)
{
    if (!fact->newest_variable)
        return;
    const inf_type *type = fact->type;
    if (type->kind == TYPE_TENSOR && !type->encoding &&
        !(type->element->contents & CONTAINS_SYMBOLIC))
        for (int32_t i = 0; i < type->rank; i++)
            add_size(digest, type->sizes[i]);
    else if (type->contents & CONTAINS_SYMBOLIC)
        type_map_sizes(ctx, type, add_size, digest);
    for (uint32_t i = 0; i < fact->count; i++)
        add_size(digest, fact->contents[i]);
    add_size(digest, fact->holding.length);
    for (uint32_t i = 0; i < fact->holding.count; i++)
        add_fact(digest, ctx, fact->holding.items[i]);
}

static uint64_t add_value(const struct walker *walker, uint64_t state,
                          const struct call_context *call_context, inf_value value)
{
    const struct binding *binding = environment_binding(&call_context->environment, value);
    struct digest digest = {walker->dataflow->solver,
                            hash_word(state, binding ? binding->fact : 0)};
    if (binding && binding->fact)
        add_fact(&digest, walker->context, fact_numbered(&walker->dataflow->facts, binding->fact));
    return digest.state;
}

/* Changes whenever an input does, but for a collision, which only costs precision. */
static uint64_t state_of(const struct walker *walker, const struct waiting *waiting)
{
    if (waiting->other_context)
        return add_value(walker, add_value(walker, 1, waiting->call_context, waiting->value),
                         waiting->other_context, waiting->other_value);
    const inf_op *op = waiting->op;
    uint64_t state = hash_word(1, waiting->read_other_facts ? walker->dataflow->epoch : 0);
    for (uint32_t i = 0; i < op->operand_count; i++)
        state = add_value(walker, state, waiting->call_context, op->operands[i]);
    for (uint32_t i = 0; i < op->result_count; i++)
        state = add_value(walker, state, waiting->call_context, op->first_result + i);
    return state;
}

bool wait_for_op(struct walker *walker, const inf_op *op, const struct outcome *outcome)
{
    struct waiting waiting = {.op = op,
                              .call_context = walker->call_context,
                              .read_other_facts = outcome->read_other_facts};
    waiting.state = state_of(walker, &waiting);
    return walker->is_unreachable || VECTOR_PUSH(walker->heap, &walker->waiting, waiting);
}

bool wait_for_twins(struct walker *walker, const inf_op *call, inf_value value,
                    struct call_context *other_context, inf_value other_value)
{
    return walker->is_unreachable ||
           VECTOR_PUSH(walker->heap, &walker->waiting,
                       (struct waiting){call, walker->call_context, other_context, value,
                                        other_value, 0, false});
}

/* Each of these clears `waiting->op` when there is nothing left to wait for. */
static bool wake_twins(struct walker *walker, struct waiting *waiting)
{
    switch_call_context(walker, waiting->other_context);
    const struct fact *other = current_fact(walker, waiting->other_value);
    switch_call_context(walker, waiting->call_context);
    const struct fact *own = current_fact(walker, waiting->value);
    const struct outcome *outcome =
        own && other ? rule_pass(walker->dataflow, waiting->op, NO_CELL, own, other) : NULL;
    if (!apply_narrowings(walker, waiting->op, outcome))
        return false;
    const struct fact *both = outcome->results[0];
    if (outcome->failed || !fact_is_open(both))
        waiting->op = NULL;
    return outcome->failed ||
           (narrow_value(walker, waiting->call_context, waiting->value, both) &&
            narrow_value(walker, waiting->other_context, waiting->other_value, both));
}

static bool wake_op(struct walker *walker, struct waiting *waiting)
{
    const inf_op *op = waiting->op;
    switch_call_context(walker, waiting->call_context);
    const struct outcome *outcome = rule_solve(walker->dataflow, op, true);
    if (!apply_narrowings(walker, op, outcome))
        return false;
    for (uint32_t i = 0; i < op->result_count && !outcome->failed; i++) {
        struct binding *binding =
            environment_binding(&waiting->call_context->environment, op->first_result + i);
        const struct fact *before = fact_numbered(&walker->dataflow->facts, binding->fact);
        if (binding->outcome && fact_is_open(before) && !walker->options.for_refining)
            binding->outcome = outcome->number;
        if (!narrow_value(walker, waiting->call_context, op->first_result + i, outcome->results[i]))
            return false;
    }
    waiting->read_other_facts = outcome->read_other_facts;
    if (!outcome->waiting)
        waiting->op = NULL;
    return !outcome->replacement || note_replacement(walker, op, outcome, false);
}

/* Sweeps go backward and forward in turn, so that one of them carries a fact along a whole chain.
 */
bool wake_waiting(struct walker *walker, uint32_t first)
{
    struct call_context *call_context = walker->call_context;
    uint32_t count = walker->waiting.count - first;
    bool succeeded = true, any_woke = count;
    for (uint32_t sweep = 0; succeeded && any_woke && sweep < LIMIT_SWEEPS; sweep++) {
        any_woke = false;
        for (uint32_t i = 0; succeeded && i < count; i++) {
            struct waiting *waiting =
                &walker->waiting.items[first + (sweep % 2 ? i : count - 1 - i)];
            if (!waiting->op || waiting->state == state_of(walker, waiting))
                continue;
            any_woke = true;
            walker->work++;
            succeeded =
                waiting->other_context ? wake_twins(walker, waiting) : wake_op(walker, waiting);
            if (waiting->op)
                waiting->state = state_of(walker, waiting);
        }
    }
    switch_call_context(walker, call_context);
    return succeeded;
}
