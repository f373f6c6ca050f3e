/* trace.c - the breadth-first walk from a size back to its sources. */
#include "analysis/trace.h"

static const struct fact *stated_fact(const inf_analysis *analysis,
                                      const struct call_context *call_context, inf_value value)
{
    const struct binding *binding = environment_binding(&call_context->environment, value);
    return binding ? fact_numbered(&analysis->dataflow.facts, binding->fact) : NULL;
}

static inf_size size_in(const struct fact *fact, const struct trace_step *step)
{
    if (step->is_element)
        return fact_cell(fact, step->index, NULL);
    return type_is_ranked(fact->type) && step->index < fact->type->rank
               ? fact->type->sizes[step->index]
               : INF_DYNAMIC;
}

inf_size step_size(const inf_analysis *analysis, const struct trace_step *step)
{
    const struct fact *fact = stated_fact(analysis, step->call_context, step->value);
    struct fact written = {
        .type = type_erase_symbols(analysis->context, value_type(analysis->module, step->value))};
    return fact || written.type ? size_in(fact ? fact : &written, step) : INF_DYNAMIC;
}

bool trace_from(struct trace *trace, struct trace_step step)
{
    struct heap *heap = trace->analysis->heap;
    uint64_t key =
        hash_word(hash_pointer(0, step.call_context),
                  (uint64_t)step.value << 17 | (uint64_t)step.index << 1 | step.is_element);
    union map_value *seen = map_entry(heap, &trace->seen, key | 1);
    if (!seen || seen->number || !step.value)
        return seen;
    seen->number = 1;
    const struct trace_step *kept = arena_copy(&trace->arena, &step, 1, sizeof step);
    return kept && VECTOR_PUSH(heap, &trace->queue, kept);
}

/* `model` has all but the value and index of the new steps. */
static bool add_cells(struct trace *trace, struct trace_step model, const inf_op *op,
                      const struct cell *cells, cell_set set)
{
    for (set &= ~CELLS_FROM_SIZE; set && cells; set &= set - 1) {
        struct cell cell = cells[__builtin_ctzll(set)];
        model.value = cell.position < op->operand_count
                          ? op->operands[cell.position]
                          : op->first_result + cell.position - op->operand_count;
        model.index = cell.index;
        model.is_element = cell.is_element;
        if (!trace_from(trace, model))
            return false;
    }
    return true;
}

bool trace_from_cells(struct trace *trace, struct call_context *call_context, const inf_op *op,
                      const struct cell *cells, cell_set set)
{
    return add_cells(trace, (struct trace_step){.call_context = call_context}, op, cells, set);
}

/* The cells of operands that the op's rule made this size from. */
static cell_set origins_of(const inf_analysis *analysis, const struct trace_step *step,
                           const struct cell **cells)
{
    const struct binding *binding =
        environment_binding(&step->call_context->environment, step->value);
    const struct outcome *outcome =
        binding ? analysis->dataflow.outcomes.items[binding->outcome] : NULL;
    if (!outcome)
        return 0;
    const inf_op *op = value_op(analysis->module, step->value);
    uint32_t result = step->value - op->first_result;
    const struct fact *fact = outcome->results[result];
    uint32_t rank = type_is_ranked(fact->type) ? (uint32_t)fact->type->rank : 0;
    if (step->index >= (step->is_element ? fact_cell_count(fact) : rank))
        return 0;
    cell_set set = outcome->origins[result][step->is_element ? rank + step->index : step->index] &
                   ~CELLS_FROM_SIZE;
    for (cell_set rest = set; rest; rest &= rest - 1)
        if (outcome->cells[__builtin_ctzll(rest)].position >= op->operand_count)
            set &= ~(rest & -rest);
    *cells = outcome->cells;
    return set;
}

/* The same cell of the value that this one is across an edge or a call; no value if there is none.
 */
static struct trace_step step_across(struct trace *trace, const struct trace_step *step)
{
    const inf_analysis *analysis = trace->analysis;
    const struct value *value = &analysis->module->values.items[step->value];
    const struct link *link = map_get(&step->call_context->links, step->value).constant;
    const struct call_site *call =
        value->is_argument ? NULL : context_call(step->call_context, value->owner);
    struct trace_step next = {.call_context = step->call_context,
                              .calls = step->calls,
                              .index = step->index,
                              .is_element = step->is_element,
                              .toward = step};
    if (link) {
        next.value = link->source;
    } else if (call && call->call_context && call->call_context->exit) {
        next.calls = arena_copy(&trace->arena, &(struct call_path){call, step->calls}, 1,
                                sizeof *next.calls);
        next.call_context = call->call_context;
        next.value = call->call_context->exit->operands[value->position];
    } else if (value->is_argument && step->call_context->function->signature &&
               value->owner == function_entry(step->call_context->function)) {
        bool is_on_path = step->calls && step->calls->call->call_context == step->call_context;
        call = is_on_path ? step->calls->call : step->call_context->call;
        next.calls = is_on_path ? step->calls->outer : NULL;
        next.call_context = call ? call->caller : NULL;
        next.value = call ? call->passed.operands[value->position].value : 0;
    }

    /* Where edges bring different sizes, the trail ends. */
    struct solver *solver = analysis->dataflow.solver;
    if (link && link->kind != LINK_EDGE && next.value &&
        solver_resolve(solver, step_size(analysis, &next)) !=
            solver_resolve(solver, step_size(analysis, step)))
        next.value = 0;
    return next;
}

struct binding_search {
    struct trace *trace;
    const struct trace_step *step;
};

static void follow_reason(void *user, reason_id id)
{
    const struct binding_search *search = user;
    const struct reason *reason = &search->trace->analysis->dataflow.reasons.items[id];
    if (reason->op)
        add_cells(search->trace,
                  (struct trace_step){.call_context = (struct call_context *)reason->environment,
                                      .binder = reason->op,
                                      .toward = search->step},
                  reason->op, reason->cells, reason->sources);
}

static bool expand(struct trace *trace, const struct trace_step *step)
{
    inf_analysis *analysis = trace->analysis;
    if (trace->stops_at_sizes && step->toward && !step->is_element)
        return VECTOR_PUSH(analysis->heap, &trace->sources, step);
    const struct cell *cells = NULL;
    cell_set origins = origins_of(analysis, step, &cells);
    if (origins)
        return add_cells(
            trace,
            (struct trace_step){.call_context = step->call_context,
                                .calls = step->calls,
                                .is_ingredient = step->is_element && origins & (origins - 1),
                                .toward = step},
            value_op(analysis->module, step->value), cells, origins);
    struct trace_step across = step_across(trace, step);
    if (across.value)
        return trace_from(trace, across);

    /* The size began here as a variable. If that has been bound, the trail goes on from there. */
    inf_size size = step_size(analysis, step);
    uint32_t count = trace->queue.count;
    if (size_is_symbolic(size) && solver_resolve(analysis->dataflow.solver, size) != size)
        solver_explain(analysis->dataflow.solver, size, false, follow_reason,
                       &(struct binding_search){trace, step});
    return trace->queue.count > count || VECTOR_PUSH(analysis->heap, &trace->sources, step);
}

bool trace_run(struct trace *trace, uint32_t most)
{
    for (uint32_t i = 0; i < trace->queue.count && trace->sources.count < most; i++)
        if (!expand(trace, trace->queue.items[i]))
            return false;
    return !trace->analysis->heap->exhausted;
}

void trace_release(struct trace *trace)
{
    struct heap *heap = trace->analysis->heap;
    arena_release(&trace->arena);
    map_release(heap, &trace->seen);
    VECTOR_RELEASE(heap, &trace->queue);
    VECTOR_RELEASE(heap, &trace->sources);
}
