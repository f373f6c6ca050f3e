/* omitted_types.c - the result types that custom syntax leaves out.
 *
 * Most are inferred as soon as their op is read. An op that uses a value defined further down waits
 * until the end of the file, and is then woken by the values that it lacks.
 */
#include "op_syntax/reader.h"

#include "verifier/counts.h"
#include "verifier/op_rule.h"

static void fill_results(inf_module *module, const inf_op *op, const inf_type *type)
{
    for (uint32_t i = 0; i < op->result_count; i++)
        if (!value_type(module, op->first_result + i))
            module->values.items[op->first_result + i].type = type;
}

/* An op whose types are all the same needs only one of them. */
static bool copy_operand_type(inf_module *module, const inf_op *op)
{
    for (uint32_t i = 0; op_has(op, OP_SAME_TYPES) && i < op->operand_count; i++) {
        const inf_type *type = value_type(module, op->operands[i]);
        if (type) {
            fill_results(module, op, type);
            return true;
        }
    }
    return false;
}

static bool run_rule(struct op_reader *reader, inf_op *op)
{
    for (uint32_t i = 0; i < op->operand_count; i++)
        if (is_broken_value(reader, op->operands[i])) {
            fill_results(reader->module, op, value_type(reader->module, op->operands[i]));
            return true;
        }
    bool is_repeatable = false;
    bool inferred = verify_op_members(reader->module, op) &&
                    rule_infer_results(reader->module, op, &is_repeatable);
    reader->parser.unrepeatable_uses += !is_repeatable;
    return inferred;
}

bool infer_or_postpone(struct op_reader *reader, inf_op *op)
{
    if (!op_has_untyped_result(reader->module, op) || copy_operand_type(reader->module, op))
        return true;
    bool ready =
        !op->region_count || (!reader->names.unresolved_count && !reader->postponed.count &&
                              !reader->module->has_verbatim_ops);
    for (uint32_t i = 0; ready && i < op->operand_count; i++)
        ready = value_type(reader->module, op->operands[i]);
    return ready ? run_rule(reader, op) : VECTOR_PUSH(reader->heap, &reader->postponed, op);
}

/* A postponed op, and how many of the values in it and its regions have no type yet. */
struct waiter {
    inf_op *op;
    uint32_t missing;
    bool is_ready;
    struct waiter *next_ready;
};

struct wait {
    struct waiter *waiter;
    struct wait *next;
};

struct schedule {
    struct op_reader *reader;
    struct map waits; /* by value */
    struct waiter *current, *ready;
};

static bool wait_for(struct schedule *schedule, inf_value value)
{
    struct op_reader *reader = schedule->reader;
    if (value_type(reader->module, value))
        return true;
    struct wait *wait = ARENA_NEW(&reader->parser.scratch, struct wait);
    union map_value *first = wait ? map_entry(reader->heap, &schedule->waits, value) : NULL;
    if (!first)
        return false;
    *wait = (struct wait){schedule->current, first->pointer};
    first->pointer = wait;
    schedule->current->missing++;
    return true;
}

static bool wait_for_values(void *user, inf_op *op)
{
    struct schedule *schedule = user;
    for (uint32_t i = 0; i < op->operand_count; i++)
        if (!wait_for(schedule, op->operands[i]))
            return false;
    for (uint32_t i = 0; op != schedule->current->op && i < op->result_count; i++)
        if (!wait_for(schedule, op->first_result + i))
            return false;
    return true;
}

static void make_ready(struct schedule *schedule, struct waiter *waiter)
{
    if (waiter->is_ready)
        return;
    waiter->is_ready = true;
    waiter->next_ready = schedule->ready;
    schedule->ready = waiter;
}

static void wake_users(struct schedule *schedule, const inf_op *op)
{
    for (uint32_t i = 0; i < op->result_count; i++)
        for (struct wait *wait = map_get(&schedule->waits, op->first_result + i).pointer; wait;
             wait = wait->next) {
            const inf_op *user = wait->waiter->op;
            if (!--wait->waiter->missing || (op_has(user, OP_SAME_TYPES) && !user->region_count))
                make_ready(schedule, wait->waiter);
        }
}

static bool run_schedule(struct schedule *schedule, struct waiter *waiters)
{
    struct op_reader *reader = schedule->reader;
    inf_module *module = reader->module;
    for (uint32_t i = reader->postponed.count; i-- > 0;) {
        schedule->current = &waiters[i];
        waiters[i].op = reader->postponed.items[i];
        if (!op_walk(waiters[i].op, wait_for_values, schedule))
            return false;
    }
    for (uint32_t i = reader->postponed.count; i-- > 0;)
        if (!waiters[i].missing || copy_operand_type(module, waiters[i].op))
            make_ready(schedule, &waiters[i]);
    while (schedule->ready) {
        inf_op *op = schedule->ready->op;
        schedule->ready = schedule->ready->next_ready;
        if (op_has_untyped_result(module, op) && !copy_operand_type(module, op) &&
            !run_rule(reader, op))
            return false;
        wake_users(schedule, op);
    }
    for (uint32_t i = 0; i < reader->postponed.count; i++)
        if (op_has_untyped_result(module, waiters[i].op))
            return report_error(&reader->context->diagnostics, op_place(module, waiters[i].op),
                                E_UNINFERRED,
                                "cannot infer the result type of '%s': it depends on a cycle of "
                                "values, and no type is written for any of them",
                                waiters[i].op->kind->name->text);
    return true;
}

bool infer_postponed(struct op_reader *reader)
{
    struct schedule schedule = {.reader = reader};
    struct waiter *waiters =
        ARENA_ARRAY(&reader->parser.scratch, struct waiter, reader->postponed.count);
    bool inferred = waiters && run_schedule(&schedule, waiters);
    map_release(reader->heap, &schedule.waits);
    return inferred;
}
