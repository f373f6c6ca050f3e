/* count.c - going through the entry and all that it calls, for its layers, its cost and its peak.
 */
#include "analysis/labels.h"
#include "analysis/walk.h"
#include "base/limits.h"
#include "summary/layers.h"
#include "summary/memory.h"
#include "summary/op_cost.h"
#include "verifier/unchecked.h"

/* One run of a region, or of a function. */
struct census {
    inf_layer layer; /* only its cost and its children */
    struct peak peak;
};

struct counter {
    inf_summary *summary;
    struct map censuses; /* by call context; `in_progress` while it is being gone through */
    struct map forms;    /* see settled_environment */
    bool *is_free;       /* by function: nothing in it has a cost, whatever its arguments */
    uint32_t depth;      /* of calls and regions */
};

static const struct census in_progress;

/* One call context. */
struct frame {
    struct counter *counter;
    struct lifetimes lifetimes;
    struct environment environment;
    bool *is_constant; /* by value: it is computed from constants alone */
};

static bool count_region(struct frame *frame, const inf_region *region, const struct path *outer,
                         struct census *census);

/* ---- Calls */

static bool has_no_cost(void *user, inf_op *op)
{
    inf_context *ctx = user;
    const struct definition *definition =
        op_has(op, OP_REGISTERED) && !op_is_unchecked(ctx, op) ? registry_variant(ctx, op) : NULL;
    return definition && !(definition->op.traits & OP_HAS_COST);
}

/* Found only once some call turns out not to have been followed. */
static bool is_free(struct counter *counter, const struct function *callee)
{
    const inf_analysis *analysis = counter->summary->analysis;
    if (counter->is_free)
        return counter->is_free[callee->number];
    counter->is_free = heap_zeroed(analysis->heap, analysis->functions.count, sizeof(bool));
    for (uint32_t i = 0; counter->is_free && i < analysis->callees_first.count; i++) {
        const struct function *function = analysis->callees_first.items[i];
        bool *own = &counter->is_free[function->number];
        *own = function_entry(function) && op_walk(function->op, has_no_cost, analysis->context);
        for (uint32_t j = 0; j < function->callees.count; j++)
            *own &= counter->is_free[function->callees.items[j]->number];
    }
    return counter->is_free && counter->is_free[callee->number];
}

static const struct census *count_context(struct counter *counter,
                                          const struct call_context *call_context)
{
    inf_summary *summary = counter->summary;
    const struct function *function = call_context->function;
    struct census *census = ARENA_NEW(&summary->arena, struct census);
    struct frame frame = {
        .counter = counter,
        .lifetimes = {summary, call_context, NULL},
        .is_constant = heap_zeroed(summary->heap, function->value_count, sizeof(bool)),
    };
    bool is_counted =
        census && frame.is_constant &&
        map_put(summary->heap, &counter->censuses, pointer_key(call_context), &in_progress) &&
        settled_environment(summary, call_context, &counter->forms, &frame.environment) &&
        find_lifetimes(&frame.lifetimes) &&
        count_region(&frame, op_regions(function->op), NULL, census) &&
        map_put(summary->heap, &counter->censuses, pointer_key(call_context), census);
    heap_free(summary->heap, frame.is_constant);
    heap_free(summary->heap, frame.environment.values);
    heap_free(summary->heap, frame.lifetimes.last_uses);
    return is_counted ? census : NULL;
}

/* Why the callee cannot be gone through, or NULL. */
static const char *obstacle_to(const struct counter *counter, const struct call_site *call)
{
    if (!call || !call->call_context || !function_entry(call->callee))
        return "%s calls a function without a body";
    const void *known = map_get(&counter->censuses, pointer_key(call->call_context)).constant;
    if (known == &in_progress)
        return "%s is recursive";
    bool is_too_deep = !known && counter->depth > LIMIT_CALL_DEPTH + LIMIT_REGION_NESTING;
    return call->call_context->is_opaque || is_too_deep ? "%s is past the solver's budget" : NULL;
}

static bool count_call(struct frame *frame, const inf_op *op, inf_layer *layer, struct peak *peak)
{
    struct counter *counter = frame->counter;
    const struct call_site *call = context_call(frame->lifetimes.call_context, op);
    const char *obstacle = obstacle_to(counter, call);
    if (obstacle) {
        peak->is_partial = call && function_entry(call->callee);
        if (peak->is_partial && !summary_omit(counter->summary, PEAK_BYTES, op, obstacle))
            return false;
        if (call && is_free(counter, call->callee))
            return true;
        layer->cost.is_partial = true;
        return summary_omit(counter->summary, MULTIPLY_ADDS, op, obstacle);
    }
    const struct census *census =
        map_get(&counter->censuses, pointer_key(call->call_context)).constant;
    if (!census && !(census = count_context(counter, call->call_context)))
        return false;
    const inf_layer *inner = &census->layer;
    if (inner->child_count == 1 && inner->children[0]->is_scope)
        inner = inner->children[0];
    layer->cost = amount_add(counter->summary, layer->cost, inner->cost);
    layer->children = inner->children;
    layer->child_count = inner->child_count;
    *peak = census->peak;
    return true;
}

/* ---- Regions */

static const char *region_name(const inf_summary *summary, const inf_op *op, uint32_t index)
{
    struct writer text = {.heap = summary->heap};
    const struct definition *definition = op_has(op, OP_REGISTERED) ? op_definition(op) : NULL;
    for (uint32_t i = 0; definition && i < definition->member_count; i++) {
        const struct member *member = &definition->members[i];
        if (member->role == ROLE_REGION && member->arity == ARITY_ONE &&
            op_member_slice(op, member).first == index)
            write_span(&text, name_span(member->name));
    }
    if (!text.length)
        write_format(&text, "region %u", index);
    const struct name *name = summary_keep_text(summary, &text);
    return name ? name->text : NULL;
}

/* What the regions of one op come to. */
struct region_sum {
    struct amount cost;
    const struct formula *least; /* that one run of any of them costs, or NULL if none may run */
    bool differs;                /* from what some one of them costs */
    bool lacks_runs;             /* of one that has a cost */
    uint32_t count;
    const inf_layer **layers; /* of those that have any */
};

/* Zero if it depends on the sizes. */
static const struct formula *lesser(const struct formulas *store, const struct formula *a,
                                    const struct formula *b)
{
    return formula_covers(a, b) ? b : formula_covers(b, a) ? a : store->zero;
}

static bool add_region(struct frame *frame, const inf_op *op, uint32_t index,
                       const struct path *path, struct region_runs runs, struct region_sum *sum,
                       struct peak *peak)
{
    inf_summary *summary = frame->counter->summary;
    struct formulas *store = &summary->formulas;
    struct amount times = amount_scale(summary, amount_of(store->one), runs.factors, runs.count);
    struct census census = {0};
    if (amount_is(times, store->zero))
        return true;
    if (!count_region(frame, &op_regions(op)[index], path, &census))
        return false;
    inf_layer *layer = &census.layer;
    *peak = census.peak;
    sum->differs |= layer->cost.is_partial || (sum->least && sum->least != layer->cost.counted);
    sum->least = sum->least ? lesser(store, sum->least, layer->cost.counted) : layer->cost.counted;
    sum->lacks_runs |= times.is_partial && layer->cost.counted != store->zero;
    layer->cost = amount_scale(summary, layer->cost, runs.factors, runs.count);
    sum->cost = amount_add(summary, sum->cost, layer->cost);
    if (!layer->child_count)
        return true;

    const inf_layer *last = layer->children[layer->child_count - 1];
    layer->name = region_name(summary, op, index);
    layer->op = last->op;
    layer->is_scope = layer->is_region = true;
    layer->runs = times;
    layer->outputs = last->outputs;
    layer->output_count = last->output_count;
    return (sum->layers[sum->count++] = layer_keep(summary, layer));
}

static bool count_regions(struct frame *frame, const inf_op *op, const struct path *path,
                          const struct op_cost *cost, inf_layer *layer, struct peak *peaks)
{
    inf_summary *summary = frame->counter->summary;
    struct region_sum sum = {.cost = amount_of(summary->formulas.zero),
                             .layers =
                                 ARENA_ARRAY(&summary->arena, const inf_layer *, op->region_count)};
    for (uint32_t i = 0; i < op->region_count; i++)
        if (!sum.layers || !add_region(frame, op, i, path, cost->regions[i], &sum, &peaks[i]))
            return false;

    /* Whichever branch is taken, it costs as much as the cheapest. */
    bool is_alike = cost->runs_one_region && sum.least && !sum.differs;
    if (is_alike || (cost->runs_one_region && sum.lacks_runs))
        sum.cost = (struct amount){sum.least, sum.differs};
    layer->cost = amount_add(summary, layer->cost, sum.cost);
    if (sum.count == 1 && !layer->child_count) {
        layer->runs = sum.layers[0]->runs;
        layer->children = sum.layers[0]->children;
        layer->child_count = sum.layers[0]->child_count;
    } else if (!layer->child_count) {
        layer->children = sum.layers;
        layer->child_count = sum.count;
    }
    return is_alike || !sum.lacks_runs ||
           summary_omit(summary, MULTIPLY_ADDS, op,
                        cost->runs_one_region ? "it is not known which branch %s takes"
                                              : "it is not known how often %s runs its body");
}

/* ---- Ops */

/* Scalars, and integers that solving follows, are there to compute sizes with. */
static bool is_data(const struct frame *frame, inf_value value)
{
    const inf_summary *summary = frame->counter->summary;
    const struct fact *fact = settled_fact(summary->analysis, frame->lifetimes.call_context, value);
    const inf_type *type = fact ? fact->type : value_type(summary->module, value);
    return type_is_shaped(type) && type->rank != 0 && !(fact && fact->contents && type->rank == 1);
}

/* A loop also gives back all that it has only read. */
static bool is_output(const struct frame *frame, const inf_op *op, inf_value result)
{
    uint32_t index = result - frame->environment.first;
    return is_data(frame, result) && (!op->region_count || index >= frame->environment.count ||
                                      frame->lifetimes.last_uses[index]);
}

static bool *constancy_of(const struct frame *frame, inf_value value)
{
    uint32_t index = value - frame->environment.first;
    return index < frame->environment.count ? &frame->is_constant[index] : NULL;
}

static bool follow_constants(struct frame *frame, const inf_op *op)
{
    bool is_constant = op_has(op, OP_CONSTANT) || (op->operand_count && !op->region_count);
    for (uint32_t i = 0; is_constant && i < op->operand_count; i++) {
        const bool *own = constancy_of(frame, op->operands[i]);
        is_constant = own && *own;
    }
    for (uint32_t i = 0; i < op->result_count; i++) {
        bool *own = constancy_of(frame, op->first_result + i);
        if (own)
            *own = is_constant;
    }
    return is_constant;
}

/* Its results that are data, or all of them if none is. */
static bool list_outputs(const struct frame *frame, const inf_op *op, uint32_t data_count,
                         inf_layer *layer)
{
    inf_summary *summary = frame->counter->summary;
    inf_named_value *outputs = ARENA_ARRAY(&summary->arena, inf_named_value, op->result_count);
    for (uint32_t i = 0; outputs && i < op->result_count; i++) {
        inf_value result = op->first_result + i;
        if (data_count && !is_output(frame, op, result))
            continue;
        struct writer text = {.heap = summary->heap};
        value_write_name(summary->module, result, &text);
        const struct name *name = summary_keep_text(summary, &text);
        const inf_type *type = settled_type(summary, frame->lifetimes.call_context, result);
        if (!name || !type)
            return false;
        outputs[layer->output_count++] = (inf_named_value){name->text, type, result};
    }
    return (layer->outputs = outputs);
}

static const char *op_layer_name(const struct frame *frame, const struct path *path,
                                 const inf_layer *layer)
{
    const struct call_site *call = context_call(frame->lifetimes.call_context, layer->op);
    struct writer text = {.heap = frame->counter->summary->heap};
    write_span(&text, path->own.length      ? path->own
                      : call                ? span_of(function_name(call->callee))
                      : layer->output_count ? span_of(layer->outputs[0].name)
                                            : name_span(layer->op->kind->name));
    const struct name *name = summary_keep_text(frame->counter->summary, &text);
    return name ? name->text : NULL;
}

/* Sets the layer's cost and children, and lets the op's values come and go. */
static bool measure_op(struct frame *frame, const struct path *path, inf_layer *layer,
                       struct liveness *liveness)
{
    inf_summary *summary = frame->counter->summary;
    const inf_op *op = layer->op;
    bool calls = op_has(op, OP_REGISTERED) && op_definition(op)->callee;
    uint32_t inner_count = op->region_count + (uint32_t)calls;
    struct peak *peaks = ARENA_ARRAY(&summary->arena, struct peak, inner_count);
    struct op_cost cost = {.regions =
                               ARENA_ARRAY(&summary->arena, struct region_runs, op->region_count)};
    if (!peaks || !cost.regions || !find_op_cost(summary, &frame->environment, op, &cost))
        return false;
    layer->cost = cost.own;
    return (!calls || count_call(frame, op, layer, &peaks[op->region_count])) &&
           (!op->region_count || op_has(op, OP_FUNCTION) ||
            count_regions(frame, op, path, &cost, layer, peaks)) &&
           layer->cost.counted && liveness_step(liveness, op, peaks, inner_count);
}

static bool count_op(struct frame *frame, const inf_op *op, struct grouping *grouping,
                     struct liveness *liveness)
{
    inf_summary *summary = frame->counter->summary;
    struct formulas *store = &summary->formulas;
    inf_layer layer = {.op = op, .runs = amount_of(store->one)};
    struct path path;
    if (op->region_count)
        find_path(summary->module, op, &path);
    if (!measure_op(frame, &path, &layer, liveness))
        return false;
    if (op->parent != op->parent->parent->first && layer.cost.counted != store->zero) {
        layer.cost = (struct amount){store->zero, true};
        if (!summary_omit(summary, MULTIPLY_ADDS, op,
                          "it is not known how often the block of %s runs"))
            return false;
    }

    uint32_t data_count = 0;
    for (uint32_t i = 0; i < op->result_count; i++)
        data_count += is_output(frame, op, op->first_result + i);
    bool is_constant = follow_constants(frame, op);
    if (amount_is(layer.cost, store->zero) && (is_constant || (!data_count && !layer.child_count)))
        return true;
    if (!op->region_count)
        find_path(summary->module, op, &path);
    if (!list_outputs(frame, op, data_count, &layer))
        return false;
    layer.name = op_layer_name(frame, &path, &layer);
    return grouping_add(grouping, &path, layer_keep(summary, &layer));
}

static bool count_region(struct frame *frame, const inf_region *region, const struct path *outer,
                         struct census *census)
{
    inf_summary *summary = frame->counter->summary;
    struct grouping grouping = {.summary = summary, .outer = outer};
    struct liveness liveness = {.lifetimes = &frame->lifetimes, .live = summary->formulas.zero};
    bool is_counted = true;
    frame->counter->depth++;
    FOR_EACH_BLOCK (block, region)
        for (const inf_op *op = block->first; is_counted && op; op = op_next(op))
            is_counted = count_op(frame, op, &grouping, &liveness);
    frame->counter->depth--;
    is_counted &= grouping_finish(&grouping, &census->layer);
    return liveness_finish(&liveness, &census->peak) && is_counted;
}

bool count_model(inf_summary *summary, inf_layer *model)
{
    struct counter counter = {.summary = summary};
    const struct census *census = count_context(&counter, summary->analysis->entry->root);
    map_release(summary->heap, &counter.censuses);
    map_release(summary->heap, &counter.forms);
    heap_free(summary->heap, counter.is_free);
    if (!census)
        return false;
    model->cost = census->layer.cost;
    model->runs = census->layer.runs;
    model->children = census->layer.children;
    model->child_count = census->layer.child_count;
    summary->peak = census->peak;
    return true;
}
