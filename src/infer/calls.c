/* calls.c - solving a function in its caller's context. */
#include "infer/junction.h"
#include "ir/symbols.h"

/* Later contexts of a function keep only those contents of arguments that are sizes, unless the
 * analysis `keeps_data`. */
enum { CONTEXTS_WITH_DATA = 64 };

/* A recursive function that is being solved. Its calls to itself are edges back to its arguments,
 * and have the results that its last walk gave. */
struct activation {
    struct frame *frame;
    struct loop *arguments, *results;
    const struct fact **assumed; /* NULL until some path returns */
    uint32_t variables;          /* those above this are of one level alone */
    bool changed;
};

/* A frame that a later call with the same arguments may share. */
struct context {
    struct procedure *procedure;
    const struct fact **arguments;
    struct frame *frame;
    uint32_t scope, epoch;
    bool is_clean;    /* it found no error and assumed nothing */
    bool is_constant; /* no variable of the caller's is in it */
};

static uint32_t result_count(const struct procedure *procedure)
{
    return procedure->signature ? procedure->signature->count - procedure->signature->input_count
                                : 0;
}

static bool declare_names(inf_analysis *analysis, struct scene *scene,
                          const struct procedure *procedure)
{
    for (uint32_t i = 0; i < procedure->names.count; i++)
        if (!map_put_number(analysis->heap, &scene->names, pointer_key(procedure->names.items[i]),
                            (uint64_t)solver_variable(analysis->solving.solver, ANY_SIZE)))
            return false;
    return true;
}

struct frame *frame_create(inf_analysis *analysis, struct procedure *procedure,
                           const struct call *call, bool is_opaque)
{
    struct arena *arena = &analysis->arena;
    uint32_t count = is_opaque ? 0 : procedure->value_count;
    struct frame *frame = ARENA_NEW(arena, struct frame);
    if (!frame)
        return NULL;
    frame->next_made = analysis->made;
    analysis->made = frame;
    frame->procedure = procedure;
    frame->call = call;
    frame->is_silent = analysis->is_silent;
    frame->scene.first = procedure->first_value;
    frame->scene.count = count;
    frame->is_opaque = is_opaque;
    frame->scene.values = ARENA_ARRAY(arena, struct knowledge, count);
    frame->settled = ARENA_ARRAY(arena, uint32_t, count);
    frame->results = ARENA_ARRAY(arena, const struct fact *, result_count(procedure));
    return frame->scene.values && frame->settled && frame->results ? frame : NULL;
}

static bool send_results(inf_analysis *analysis, const inf_op *op, const struct transfer *transfer)
{
    struct junction *exit = analysis->exit;
    if (!analysis->frame->exit || analysis->reach != REACH_NEVER)
        analysis->frame->exit = transfer ? op : NULL;
    return junction_add(analysis, exit,
                        arrival_create(analysis, exit->arena, op, transfer, exit->count));
}

/* A function that ends in an op of an unknown dialect may return anything. */
static bool send_unknown_results(void *analysis, const inf_op *terminator)
{
    return op_has(terminator, OP_REGISTERED) || send_results(analysis, terminator, NULL);
}

bool walk_return(inf_analysis *analysis, const inf_op *op)
{
    const struct procedure *procedure = analysis->frame->procedure;
    if (!analysis->exit || op_parent(op) != procedure->op ||
        op->operand_count != analysis->exit->count)
        return true;
    struct feed *feeds = ARENA_ARRAY(analysis->exit->arena, struct feed, op->operand_count);
    for (uint32_t i = 0; feeds && i < op->operand_count; i++) {
        feeds[i] = (struct feed){op->operands[i], i, op};
        const inf_type *written =
            procedure->signature->members[procedure->signature->input_count + i];
        if (written == value_type(analysis->module, op->operands[i]))
            continue;
        const struct fact *fact =
            fit_written(analysis, op, i, current_fact(analysis, op->operands[i]), written);
        if (!narrow_value(analysis, analysis->frame, op->operands[i], fact))
            return false;
    }
    return feeds &&
           send_results(
               analysis, op,
               &(struct transfer){.feeds = feeds, .count = op->operand_count, .condition = true});
}

/* Fits the arguments to the signature, whose names are the current scene's. */
static bool fit_arguments(inf_analysis *analysis, const struct frame *frame,
                          const struct fact **arguments)
{
    const inf_type *signature = frame->procedure->signature;
    const inf_op *op = frame->call ? frame->call->op : frame->procedure->op;
    for (uint32_t i = 0; i < signature->input_count; i++) {
        arguments[i] = arguments[i]
                           ? fit_written(analysis, op, NO_CELL, arguments[i], signature->members[i])
                           : solving_declare(&analysis->solving, signature->members[i]);
        if (!arguments[i])
            return false;
    }
    return true;
}

/* `exit` has what the function's returns have sent, if it has a body. */
static bool take_results(inf_analysis *analysis, struct frame *frame, const struct junction *exit)
{
    const inf_type *signature = frame->procedure->signature;
    const struct arrival *arrival = exit ? junction_join(analysis, exit) : NULL;
    if (exit && !arrival)
        return false;
    frame->reach = (uint8_t)(arrival ? arrival->reach : REACH_MAYBE);
    for (uint32_t i = 0; i < result_count(frame->procedure); i++) {
        frame->results[i] = arrival && arrival->facts[i]
                                ? arrival->facts[i]
                                : solving_declare(&analysis->solving,
                                                  signature->members[signature->input_count + i]);
        if (!frame->results[i])
            return false;
    }
    return true;
}

static bool walk_body(inf_analysis *analysis, struct frame *frame, const struct fact **arguments)
{
    const inf_block *entry = procedure_entry(frame->procedure);
    if (!fit_arguments(analysis, frame, arguments))
        return false;
    for (uint32_t i = 0; i < entry->argument_count; i++)
        if (!define_value(analysis, entry->arguments[i], arguments[i], 0))
            return false;
    return walk_region(analysis, entry->parent, send_unknown_results, analysis);
}

/* One walk of a recursive function, in a scope of its own, since it stands for every level. */
static bool walk_level(inf_analysis *analysis, struct activation *activation,
                       const struct fact **first)
{
    struct frame *frame = activation->frame;
    struct junction *exit = analysis->exit;
    const struct fact **arguments =
        arena_copy(exit->arena, first, activation->arguments->count, sizeof(const struct fact *));
    exit->latest = NULL;
    activation->changed = false;
    if (!arguments || !open_scope(analysis, false) ||
        !loop_enter(analysis, activation->arguments, arguments) ||
        !declare_names(analysis, &frame->scene, frame->procedure) ||
        !walk_body(analysis, frame, arguments) || !close_scope(analysis))
        return false;
    struct arrival *returned = junction_join(analysis, exit);
    if (!returned || returned->reach == REACH_NEVER)
        return returned;
    if (!activation->assumed) {
        activation->changed = true;
        activation->assumed = returned->facts;
        return loop_seed(analysis, activation->results, returned->facts, activation->variables);
    }
    const struct fact **header =
        arena_copy(exit->arena, activation->assumed, exit->count, sizeof(const struct fact *));
    return header && loop_enter(analysis, activation->results, header) &&
           loop_return(analysis, activation->results, returned, &activation->changed);
}

static bool walk_recursion(inf_analysis *analysis, struct frame *frame,
                           const struct fact **arguments)
{
    struct procedure *procedure = frame->procedure;
    struct activation activation = {
        .frame = frame,
        .arguments = loop_of(analysis, procedure, procedure->signature->input_count),
        .results = loop_of(analysis, frame, result_count(procedure)),
        .variables = solver_mark(analysis->solving.solver).variables,
    };
    struct attempt attempt = attempt_begin(analysis);
    bool walked = activation.arguments && activation.results;
    procedure->active = &activation;
    for (uint32_t trip = 0; walked; trip++) {
        if (trip == LIMIT_TRIPS || analysis->work > analysis->budget) {
            spend_budget(analysis, procedure->op,
                         "this recursion was not followed to its fixpoint");
            loop_abandon(activation.arguments);
            loop_abandon(activation.results);
        }
        if (!(walked = walk_level(analysis, &activation, arguments)) || !activation.changed)
            break;
        attempt_discard(analysis, &attempt);
    }
    procedure->active = NULL;
    return walked;
}

bool solve_frame(inf_analysis *analysis, struct frame *frame, const struct fact **arguments)
{
    struct procedure *procedure = frame->procedure;
    struct frame *caller = analysis->frame;
    struct junction *outer_exit = analysis->exit;
    enum reach reach = analysis->reach;
    struct arena arena = {.heap = analysis->heap};
    struct junction exit = {&arena, result_count(procedure), NULL};

    switch_frame(analysis, frame);
    analysis->exit = &exit;
    analysis->reach = REACH_MAYBE;
    bool has_body = procedure_entry(procedure) && !frame->is_opaque;
    bool solved = !frame->call || declare_names(analysis, &frame->scene, procedure);
    if (solved && !has_body)
        solved = fit_arguments(analysis, frame, arguments);
    else if (solved)
        solved = procedure->is_recursive ? walk_recursion(analysis, frame, arguments)
                                         : walk_body(analysis, frame, arguments);
    solved = solved && take_results(analysis, frame, has_body ? &exit : NULL);
    switch_frame(analysis, caller);
    analysis->exit = outer_exit;
    analysis->reach = reach;
    arena_release(&arena);
    return solved && VECTOR_PUSH(analysis->heap, &analysis->finished, frame);
}

static bool context_matches(const void *item, const void *key)
{
    const struct context *a = item, *b = key;
    uint32_t count = a->procedure->signature->input_count;
    return a->procedure == b->procedure &&
           (!count || memcmp(a->arguments, b->arguments, count * sizeof(const struct fact *)) == 0);
}

/* A frame's facts include all that its scope went on to learn, so it serves a call elsewhere only
 * if that was nothing, or nothing that could touch it. */
static bool context_serves(const inf_analysis *analysis, const struct context *context)
{
    const struct scope_record *scope = &analysis->scope_records.items[context->scope];
    if (!context->frame || (context->frame->is_silent && !analysis->is_silent))
        return false;
    if (scope->is_open)
        return context->is_clean ||
               context->scope == analysis->scopes.items[analysis->scopes.count - 1].serial;
    return context->is_clean &&
           (context->is_constant ||
            (scope->last_epoch == context->epoch && context->epoch == analysis->solving.epoch));
}

static struct context *find_context(inf_analysis *analysis, struct procedure *procedure,
                                    const struct fact **arguments)
{
    struct context key = {.procedure = procedure, .arguments = arguments};
    uint32_t count = procedure->signature->input_count;
    uint64_t hash =
        hash_pointer(hash_bytes(arguments, count * sizeof(const struct fact *)), procedure);
    struct context *context = table_find(&analysis->contexts, hash, context_matches, &key);
    if (context)
        return context;
    key.arguments = arena_copy(&analysis->arena, arguments, count, sizeof(const struct fact *));
    context = key.arguments ? arena_copy(&analysis->arena, &key, 1, sizeof key) : NULL;
    return context && table_insert(analysis->heap, &analysis->contexts, hash, context) ? context
                                                                                       : NULL;
}

/* The newest variable in the facts, or the most there can be if any of them is open. */
static uint32_t newest_in(const struct fact *const *facts, uint32_t count)
{
    uint32_t newest = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t own = fact_is_open(facts[i]) ? UINT32_MAX : facts[i]->newest_variable;
        newest = own > newest ? own : newest;
    }
    return newest;
}

static struct frame *solve_context(inf_analysis *analysis, struct context *context,
                                   const struct call *call, const struct fact **arguments)
{
    struct procedure *procedure = context->procedure;
    uint32_t variables = solver_mark(analysis->solving.solver).variables, doubts = analysis->doubts;
    uint32_t newest_argument = newest_in(arguments, procedure->signature->input_count);
    uint32_t epoch = analysis->solving.epoch;
    bool is_opaque = procedure_entry(procedure) && (analysis->depth >= LIMIT_CALL_DEPTH ||
                                                    procedure->context_count >= LIMIT_CONTEXTS ||
                                                    analysis->work > analysis->budget);
    struct frame *frame = frame_create(analysis, procedure, call, is_opaque);
    if (!frame)
        return NULL;
    if (is_opaque) {
        spend_budget(analysis, call->op, "this call was not followed");
        if (!procedure->is_forsaken && !VECTOR_PUSH(analysis->heap, &analysis->forsaken, procedure))
            return NULL;
        procedure->is_forsaken = true;
        procedure->is_certain |= !analysis->is_silent && !analysis->solving.assertions_may_fail;
    }
    procedure->context_count++;
    uint32_t checks = analysis->checks;
    bool may_check = is_opaque || (!procedure_entry(procedure) && !result_count(procedure));
    if (!solve_frame(analysis, frame, arguments) || (may_check && !pass_opaque_effect(analysis)))
        return NULL;
    frame->has_check = analysis->checks != checks;

    /* A size that the callee itself brings in may differ from call to call. */
    uint32_t newest_result = newest_in(frame->results, result_count(procedure));
    bool can_share =
        newest_argument <= variables && newest_result <= variables && !frame->is_opaque;
    context->frame = can_share ? frame : NULL;
    context->scope = analysis->scopes.items[analysis->scopes.count - 1].serial;
    context->epoch = epoch;
    context->is_clean = analysis->doubts == doubts;
    context->is_constant = !newest_argument && !newest_result;
    return frame;
}

static const struct fact **read_arguments(inf_analysis *analysis, struct arena *arena,
                                          const struct call *call)
{
    struct arrival *arrival =
        arrival_create(analysis, arena, call->op, &call->passed, call->passed.count);
    for (uint32_t i = 0; arrival && i < call->passed.count; i++) {
        const struct fact *fact = arrival->facts[i];
        if (!fact) {
            fact = solving_declare(&analysis->solving, call->callee->signature->members[i]);
        } else if (fact->contents && !fact->from_size && !analysis->keeps_data &&
                   call->callee->context_count >= CONTEXTS_WITH_DATA) {
            fact = fact_get(&analysis->solving.facts,
                            &(struct fact){.type = fact->type, .bounds = fact->bounds});
            analysis->has_dropped_data = true;
        }
        if (!(arrival->facts[i] = fact))
            return NULL;
    }
    return arrival ? arrival->facts : NULL;
}

/* A NULL fact, or none at all, leaves a result its declared type. */
static bool define_results(inf_analysis *analysis, const inf_op *op,
                           const struct fact *const *facts)
{
    for (uint32_t i = 0; i < op->result_count; i++) {
        inf_value result = op->first_result + i;
        if (!facts || !facts[i] ? !declare_value(analysis, result)
                                : !define_value(analysis, result,
                                                fit_written(analysis, op, NO_CELL, facts[i],
                                                            value_type(analysis->module, result)),
                                                0))
            return false;
    }
    return true;
}

static bool call_again(inf_analysis *analysis, struct arena *arena, struct call *call,
                       const struct fact **arguments)
{
    struct activation *activation = call->callee->active;
    struct arrival arrival = {.facts = arguments,
                              .reach = analysis->is_silent ? REACH_NEVER : REACH_MAYBE};
    call->frame = activation->frame;
    analysis->doubts++;
    if (!pass_check(analysis) ||
        !loop_return(analysis, activation->arguments, &arrival, &activation->changed))
        return false;
    if (!activation->assumed) {
        lower_reach(analysis, REACH_NEVER);
        return define_results(analysis, call->op, NULL);
    }
    const struct fact **results =
        arena_copy(arena, activation->assumed, call->op->result_count, sizeof(const struct fact *));
    return results && loop_enter(analysis, activation->results, results) &&
           define_results(analysis, call->op, results);
}

/* A rank or a type that one side of the call has yet to learn may be learned on the other. */
static bool link_open_values(inf_analysis *analysis, const struct call *call)
{
    struct frame *frame = call->frame;
    const inf_block *entry = procedure_entry(call->callee);
    if (!entry || frame->is_opaque || call->callee->is_recursive || frame->call != call)
        return true;
    for (uint32_t i = 0; i < call->passed.count; i++) {
        inf_value value = call->passed.feeds[i].value;
        const struct fact *fact = value ? current_fact(analysis, value) : NULL;
        if (fact && fact_is_open(fact) &&
            !wait_for_twins(analysis, call->op, value, frame, entry->arguments[i]))
            return false;
    }
    for (uint32_t i = 0; frame->exit && entry == entry->parent->last && i < call->op->result_count;
         i++)
        if (fact_is_open(frame->results[i]) &&
            !wait_for_twins(analysis, call->op, call->op->first_result + i, frame,
                            frame->exit->operands[i]))
            return false;
    return true;
}

static bool follow_call(inf_analysis *analysis, struct arena *arena, struct call *call)
{
    const struct fact **arguments = read_arguments(analysis, arena, call);
    if (!arguments)
        return false;
    if (call->callee->active)
        return call_again(analysis, arena, call, arguments);
    struct context *context = find_context(analysis, call->callee, arguments);
    if (!context)
        return false;
    bool is_shared = context_serves(analysis, context);
    analysis->doubts += is_shared && !context->is_clean;
    call->frame = is_shared ? context->frame : solve_context(analysis, context, call, arguments);
    if (!call->frame || (is_shared && call->frame->has_check && !pass_check(analysis)))
        return false;

    /* The signature itself may have told the arguments a rank or a type. */
    for (uint32_t i = 0; !is_shared && i < call->passed.count; i++) {
        inf_value value = call->passed.feeds[i].value;
        if (value && fact_is_open(context->arguments[i]) &&
            !narrow_value(analysis, analysis->frame, value, arguments[i]))
            return false;
    }
    lower_reach(analysis, call->frame->reach);
    return define_results(analysis, call->op, call->frame->results) &&
           link_open_values(analysis, call);
}

bool walk_call(inf_analysis *analysis, const inf_op *op)
{
    const inf_attr *reference;
    struct call *call = ARENA_NEW(&analysis->arena, struct call);
    if (!call || !call_follow(analysis->module, &analysis->arena, op, &reference, &call->passed))
        return false;
    call->op = op;
    call->caller = analysis->frame;
    call->callee = procedure_of(analysis, symbol_resolve(analysis->module, op, reference));
    if (!call->callee)
        return define_results(analysis, op, NULL);
    struct arena arena = {.heap = analysis->heap};
    bool followed = map_put(analysis->heap, &analysis->frame->calls, pointer_key(op), call) &&
                    follow_call(analysis, &arena, call);
    arena_release(&arena);
    return followed;
}
