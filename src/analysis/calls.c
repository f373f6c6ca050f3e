/* calls.c - solving a function in its caller's context. */
#include "analysis/join_points.h"
#include "dataflow/transfer.h"
#include "ir/symbols.h"

/* Later contexts of a function keep only those contents of arguments that are sizes, unless the
 * analysis `keeps_data`. */
enum { CONTEXTS_WITH_DATA = 64 };

/* A recursive function that is being solved. Its calls to itself are edges back to its arguments,
 * and have the results that its last walk gave. */
struct recursion {
    struct call_context *call_context;
    struct loop *arguments, *results;
    const struct fact **assumed; /* NULL until some path returns */
    uint32_t variables;          /* those above this are of one level alone */
    bool changed;
};

/* A call context that a later call with the same arguments may share. */
struct shared_context {
    struct function *function;
    const struct fact **arguments;
    struct call_context *call_context;
    uint32_t scope, epoch;
    bool is_clean;    /* it found no error and assumed nothing */
    bool is_constant; /* no variable of the caller's is in it */
};

static uint32_t result_count(const struct function *function)
{
    return function->signature ? function->signature->count - function->signature->input_count : 0;
}

static bool declare_names(struct walker *walker, struct environment *environment,
                          const struct function *function)
{
    for (uint32_t i = 0; i < function->names.count; i++)
        if (!map_put_number(walker->heap, &environment->names,
                            pointer_key(function->names.items[i]),
                            (uint64_t)solver_variable(walker->dataflow->solver, ANY_SIZE)))
            return false;
    return true;
}

struct call_context *call_context_create(struct walker *walker, struct function *function,
                                         const struct call_site *call, bool is_opaque)
{
    struct arena *arena = &walker->analysis->arena;
    uint32_t count = is_opaque ? 0 : function->value_count;
    struct call_context *call_context = ARENA_NEW(arena, struct call_context);
    if (!call_context)
        return NULL;
    call_context->number = walker->analysis->made ? walker->analysis->made->number + 1 : 0;
    call_context->next_made = walker->analysis->made;
    walker->analysis->made = call_context;
    call_context->function = function;
    call_context->call = call;
    call_context->is_unreachable = walker->is_unreachable;
    call_context->environment.first = function->first_value;
    call_context->environment.count = count;
    call_context->is_opaque = is_opaque;
    call_context->environment.values = ARENA_ARRAY(arena, struct binding, count);
    call_context->settled = ARENA_ARRAY(arena, uint32_t, count);
    call_context->results = ARENA_ARRAY(arena, const struct fact *, result_count(function));
    return call_context->environment.values && call_context->settled && call_context->results
               ? call_context
               : NULL;
}

static bool send_results(struct walker *walker, const inf_op *op,
                         const struct forwarding *forwarding)
{
    struct join_point *exit = walker->exit;
    if (!walker->call_context->exit || walker->reach != REACH_NEVER)
        walker->call_context->exit = forwarding ? op : NULL;
    return join_point_add(walker, exit,
                          incoming_edge_create(walker, exit->arena, op, forwarding, exit->count));
}

/* A function that ends in an op of an unknown dialect may return anything. */
static bool send_unknown_results(void *walker, const inf_op *terminator)
{
    return op_has(terminator, OP_REGISTERED) || send_results(walker, terminator, NULL);
}

bool walk_return(struct walker *walker, const inf_op *op)
{
    const struct function *function = walker->call_context->function;
    if (!walker->exit || op_parent(op) != function->op || op->operand_count != walker->exit->count)
        return true;
    struct forwarded_operand *operands =
        ARENA_ARRAY(walker->exit->arena, struct forwarded_operand, op->operand_count);
    for (uint32_t i = 0; operands && i < op->operand_count; i++) {
        operands[i] = (struct forwarded_operand){op->operands[i], i, op};
        const inf_type *written =
            function->signature->members[function->signature->input_count + i];
        if (written == value_type(walker->module, op->operands[i]))
            continue;
        const struct fact *fact =
            fit_written(walker, op, i, current_fact(walker, op->operands[i]), written);
        if (!narrow_value(walker, walker->call_context, op->operands[i], fact))
            return false;
    }
    return operands &&
           send_results(walker, op,
                        &(struct forwarding){
                            .operands = operands, .count = op->operand_count, .condition = true});
}

/* Fits the arguments to the signature, whose names are the current environment's. */
static bool fit_arguments(struct walker *walker, const struct call_context *call_context,
                          const struct fact **arguments)
{
    const inf_type *signature = call_context->function->signature;
    const inf_op *op = call_context->call ? call_context->call->op : call_context->function->op;
    for (uint32_t i = 0; i < signature->input_count; i++) {
        arguments[i] = arguments[i]
                           ? fit_written(walker, op, NO_CELL, arguments[i], signature->members[i])
                           : dataflow_declare(walker->dataflow, signature->members[i]);
        if (!arguments[i])
            return false;
    }
    return true;
}

/* `exit` has what the function's returns have sent, if it has a body. */
static bool take_results(struct walker *walker, struct call_context *call_context,
                         const struct join_point *exit)
{
    const inf_type *signature = call_context->function->signature;
    const struct incoming_edge *incoming = exit ? join_point_merge(walker, exit) : NULL;
    if (exit && !incoming)
        return false;
    call_context->reach = (uint8_t)(incoming ? incoming->reach : REACH_MAYBE);
    for (uint32_t i = 0; i < result_count(call_context->function); i++) {
        call_context->results[i] =
            incoming && incoming->facts[i]
                ? incoming->facts[i]
                : dataflow_declare(walker->dataflow,
                                   signature->members[signature->input_count + i]);
        if (!call_context->results[i])
            return false;
    }
    return true;
}

static bool walk_body(struct walker *walker, struct call_context *call_context,
                      const struct fact **arguments)
{
    const inf_block *entry = function_entry(call_context->function);
    if (!fit_arguments(walker, call_context, arguments))
        return false;
    for (uint32_t i = 0; i < entry->argument_count; i++)
        if (!define_value(walker, entry->arguments[i], arguments[i], 0))
            return false;
    return walk_region(walker, entry->parent, send_unknown_results, walker);
}

/* One walk of a recursive function, in a scope of its own, since it stands for every level. */
static bool walk_level(struct walker *walker, struct recursion *recursion,
                       const struct fact **first)
{
    struct call_context *call_context = recursion->call_context;
    struct join_point *exit = walker->exit;
    const struct fact **arguments =
        arena_copy(exit->arena, first, recursion->arguments->count, sizeof(const struct fact *));
    exit->latest = NULL;
    recursion->changed = false;
    if (!arguments || !open_scope(walker, false) ||
        !loop_enter(walker, recursion->arguments, arguments) ||
        !declare_names(walker, &call_context->environment, call_context->function) ||
        !walk_body(walker, call_context, arguments) || !close_scope(walker))
        return false;
    struct incoming_edge *returned = join_point_merge(walker, exit);
    if (!returned || returned->reach == REACH_NEVER)
        return returned;
    if (!recursion->assumed) {
        recursion->changed = true;
        recursion->assumed = returned->facts;
        return loop_seed(walker, recursion->results, returned->facts, recursion->variables);
    }
    const struct fact **header =
        arena_copy(exit->arena, recursion->assumed, exit->count, sizeof(const struct fact *));
    return header && loop_enter(walker, recursion->results, header) &&
           loop_return(walker, recursion->results, returned, &recursion->changed);
}

static bool walk_recursion(struct walker *walker, struct call_context *call_context,
                           const struct fact **arguments)
{
    struct function *function = call_context->function;
    struct recursion recursion = {
        .call_context = call_context,
        .arguments = loop_of(walker, function, function->signature->input_count),
        .results = loop_of(walker, call_context, result_count(function)),
        .variables = solver_mark(walker->dataflow->solver).variables,
    };
    struct attempt attempt = attempt_begin(walker);
    bool walked = recursion.arguments && recursion.results;
    function->active = &recursion;
    for (uint32_t trip = 0; walked; trip++) {
        if (trip == LIMIT_TRIPS || walker->work > walker->budget) {
            spend_budget(walker, function->op, "this recursion was not followed to its fixpoint");
            loop_abandon(recursion.arguments);
            loop_abandon(recursion.results);
        }
        if (!(walked = walk_level(walker, &recursion, arguments)) || !recursion.changed)
            break;
        attempt_discard(walker, &attempt);
    }
    function->active = NULL;
    return walked;
}

bool solve_call_context(struct walker *walker, struct call_context *call_context,
                        const struct fact **arguments)
{
    struct function *function = call_context->function;
    struct call_context *caller = walker->call_context;
    struct join_point *outer_exit = walker->exit;
    enum reach reach = walker->reach;
    struct arena arena = {.heap = walker->heap};
    struct join_point exit = {&arena, result_count(function), NULL};

    switch_call_context(walker, call_context);
    walker->exit = &exit;
    walker->reach = REACH_MAYBE;
    bool has_body = function_entry(function) && !call_context->is_opaque;
    bool solved =
        !call_context->call || declare_names(walker, &call_context->environment, function);
    if (solved && !has_body)
        solved = fit_arguments(walker, call_context, arguments);
    else if (solved)
        solved = function->is_recursive ? walk_recursion(walker, call_context, arguments)
                                        : walk_body(walker, call_context, arguments);
    solved = solved && take_results(walker, call_context, has_body ? &exit : NULL);
    switch_call_context(walker, caller);
    walker->exit = outer_exit;
    walker->reach = reach;
    arena_release(&arena);
    return solved && VECTOR_PUSH(walker->heap, &walker->analysis->finished, call_context);
}

static bool shared_matches(const void *item, const void *key)
{
    const struct shared_context *a = item, *b = key;
    uint32_t count = a->function->signature->input_count;
    return a->function == b->function &&
           (!count || memcmp(a->arguments, b->arguments, count * sizeof(const struct fact *)) == 0);
}

/* A call context's facts include all that its scope went on to learn, so it serves a call elsewhere
 * only if that was nothing, or nothing that could touch it. */
static bool can_reuse(const struct walker *walker, const struct shared_context *shared)
{
    const struct scope_record *scope = &walker->scope_records.items[shared->scope];
    if (!shared->call_context || (shared->call_context->is_unreachable && !walker->is_unreachable))
        return false;
    if (scope->is_open)
        return shared->is_clean ||
               shared->scope == walker->scopes.items[walker->scopes.count - 1].serial;
    return shared->is_clean && (shared->is_constant || (scope->last_epoch == shared->epoch &&
                                                        shared->epoch == walker->dataflow->epoch));
}

static struct shared_context *find_shared(struct walker *walker, struct function *function,
                                          const struct fact **arguments)
{
    struct shared_context key = {.function = function, .arguments = arguments};
    uint32_t count = function->signature->input_count;
    uint64_t hash =
        hash_pointer(hash_bytes(arguments, count * sizeof(const struct fact *)), function);
    struct shared_context *shared = table_find(&walker->contexts, hash, shared_matches, &key);
    if (shared)
        return shared;
    key.arguments =
        arena_copy(&walker->analysis->arena, arguments, count, sizeof(const struct fact *));
    shared = key.arguments ? arena_copy(&walker->analysis->arena, &key, 1, sizeof key) : NULL;
    return shared && table_insert(walker->heap, &walker->contexts, hash, shared) ? shared : NULL;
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

static struct call_context *solve_shared(struct walker *walker, struct shared_context *shared,
                                         const struct call_site *call,
                                         const struct fact **arguments)
{
    struct function *function = shared->function;
    uint32_t variables = solver_mark(walker->dataflow->solver).variables,
             errors_and_guesses = walker->errors_and_guesses;
    uint32_t newest_argument = newest_in(arguments, function->signature->input_count);
    uint32_t epoch = walker->dataflow->epoch;
    bool is_opaque = function_entry(function) &&
                     (walker->depth >= LIMIT_CALL_DEPTH ||
                      function->context_count >= LIMIT_CONTEXTS || walker->work > walker->budget);
    struct call_context *call_context = call_context_create(walker, function, call, is_opaque);
    if (!call_context)
        return NULL;
    if (is_opaque) {
        spend_budget(walker, call->op, "this call was not followed");
        if (!function->has_unfollowed_call &&
            !VECTOR_PUSH(walker->heap, &walker->unfollowed, function))
            return NULL;
        function->has_unfollowed_call = true;
        function->always_has_unfollowed_call |=
            !walker->is_unreachable && !walker->dataflow->assertions_may_fail;
    }
    function->context_count++;
    uint32_t checks = walker->checks;
    bool may_check = is_opaque || (!function_entry(function) && !result_count(function));
    if (!solve_call_context(walker, call_context, arguments) ||
        (may_check && !pass_opaque_effect(walker)))
        return NULL;
    call_context->has_check = walker->checks != checks;

    /* A size that the callee itself brings in may differ from call to call. */
    uint32_t newest_result = newest_in(call_context->results, result_count(function));
    bool can_share =
        newest_argument <= variables && newest_result <= variables && !call_context->is_opaque;
    shared->call_context = can_share ? call_context : NULL;
    shared->scope = walker->scopes.items[walker->scopes.count - 1].serial;
    shared->epoch = epoch;
    shared->is_clean = walker->errors_and_guesses == errors_and_guesses;
    shared->is_constant = !newest_argument && !newest_result;
    return call_context;
}

static const struct fact **read_arguments(struct walker *walker, struct arena *arena,
                                          const struct call_site *call)
{
    struct incoming_edge *incoming =
        incoming_edge_create(walker, arena, call->op, &call->passed, call->passed.count);
    for (uint32_t i = 0; incoming && i < call->passed.count; i++) {
        const struct fact *fact = incoming->facts[i];
        if (!fact) {
            fact = dataflow_declare(walker->dataflow, call->callee->signature->members[i]);
        } else if (fact->contents && !fact->from_size && !walker->keeps_data &&
                   call->callee->context_count >= CONTEXTS_WITH_DATA) {
            fact = fact_get(&walker->dataflow->facts,
                            &(struct fact){.type = fact->type, .bounds = fact->bounds});
            walker->has_dropped_data = true;
        }
        if (!(incoming->facts[i] = fact))
            return NULL;
    }
    return incoming ? incoming->facts : NULL;
}

/* A NULL fact, or none at all, leaves a result its declared type. */
static bool define_results(struct walker *walker, const inf_op *op, const struct fact *const *facts)
{
    for (uint32_t i = 0; i < op->result_count; i++) {
        inf_value result = op->first_result + i;
        if (!facts || !facts[i] ? !declare_value(walker, result)
                                : !define_value(walker, result,
                                                fit_written(walker, op, NO_CELL, facts[i],
                                                            value_type(walker->module, result)),
                                                0))
            return false;
    }
    return true;
}

static bool call_again(struct walker *walker, struct arena *arena, struct call_site *call,
                       const struct fact **arguments)
{
    struct recursion *recursion = call->callee->active;
    struct incoming_edge incoming = {.facts = arguments,
                                     .reach = walker->is_unreachable ? REACH_NEVER : REACH_MAYBE};
    call->call_context = recursion->call_context;
    walker->errors_and_guesses++;
    if (!pass_check(walker) ||
        !loop_return(walker, recursion->arguments, &incoming, &recursion->changed))
        return false;
    if (!recursion->assumed) {
        lower_reach(walker, REACH_NEVER);
        return define_results(walker, call->op, NULL);
    }
    const struct fact **results =
        arena_copy(arena, recursion->assumed, call->op->result_count, sizeof(const struct fact *));
    return results && loop_enter(walker, recursion->results, results) &&
           define_results(walker, call->op, results);
}

/* A rank or a type that one side of the call has yet to learn may be learned on the other. */
static bool link_open_values(struct walker *walker, const struct call_site *call)
{
    struct call_context *call_context = call->call_context;
    const inf_block *entry = function_entry(call->callee);
    if (!entry || call_context->is_opaque || call->callee->is_recursive ||
        call_context->call != call)
        return true;
    for (uint32_t i = 0; i < call->passed.count; i++) {
        inf_value value = call->passed.operands[i].value;
        const struct fact *fact = value ? current_fact(walker, value) : NULL;
        if (fact && fact_is_open(fact) &&
            !wait_for_twins(walker, call->op, value, call_context, entry->arguments[i]))
            return false;
    }
    for (uint32_t i = 0;
         call_context->exit && entry == entry->parent->last && i < call->op->result_count; i++)
        if (fact_is_open(call_context->results[i]) &&
            !wait_for_twins(walker, call->op, call->op->first_result + i, call_context,
                            call_context->exit->operands[i]))
            return false;
    return true;
}

static bool follow_call(struct walker *walker, struct arena *arena, struct call_site *call)
{
    const struct fact **arguments = read_arguments(walker, arena, call);
    if (!arguments)
        return false;
    if (call->callee->active)
        return call_again(walker, arena, call, arguments);
    struct shared_context *shared = find_shared(walker, call->callee, arguments);
    if (!shared)
        return false;
    bool is_shared = can_reuse(walker, shared);
    walker->errors_and_guesses += is_shared && !shared->is_clean;
    call->call_context =
        is_shared ? shared->call_context : solve_shared(walker, shared, call, arguments);
    if (!call->call_context || (is_shared && call->call_context->has_check && !pass_check(walker)))
        return false;

    /* The signature itself may have told the arguments a rank or a type. */
    for (uint32_t i = 0; !is_shared && i < call->passed.count; i++) {
        inf_value value = call->passed.operands[i].value;
        if (value && fact_is_open(shared->arguments[i]) &&
            !narrow_value(walker, walker->call_context, value, arguments[i]))
            return false;
    }
    lower_reach(walker, call->call_context->reach);
    return define_results(walker, call->op, call->call_context->results) &&
           link_open_values(walker, call);
}

bool walk_call(struct walker *walker, const inf_op *op)
{
    const inf_attr *reference;
    struct call_site *call = ARENA_NEW(&walker->analysis->arena, struct call_site);
    if (!call ||
        !call_forwarding(walker->module, &walker->analysis->arena, op, &reference, &call->passed))
        return false;
    call->op = op;
    call->caller = walker->call_context;
    call->callee = function_of(walker->analysis, symbol_resolve(walker->module, op, reference));
    if (!call->callee)
        return define_results(walker, op, NULL);
    struct arena arena = {.heap = walker->heap};
    bool followed = map_put(walker->heap, &walker->call_context->calls, pointer_key(op), call) &&
                    follow_call(walker, &arena, call);
    arena_release(&arena);
    return followed;
}
