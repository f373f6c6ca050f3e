/* edges.c - verifying the types that edges, calls and returns hand on. */
#include "verifier/edges.h"

#include "caches/op_key.h"
#include "dataflow/successors.h"
#include "interpreter/compatibility.h"
#include "interpreter/members.h"
#include "ir/symbols.h"
#include "type_syntax/printer.h"
#include "types/lattice.h"

static bool is_open(const inf_type *type)
{
    return type->contents & (CONTAINS_SYMBOLIC | CONTAINS_UNKNOWN);
}

/* Names are no part of a written type, and an unknown one may yet become any other. */
static bool are_same(inf_context *ctx, const inf_type *a, const inf_type *b)
{
    if (a == b)
        return true;
    if ((a->contents | b->contents) & CONTAINS_UNKNOWN)
        return type_meet(ctx, a, b);
    return type_erase_symbols(ctx, a) == type_erase_symbols(ctx, b);
}

static bool are_compatible(inf_context *ctx, const inf_type *a, const inf_type *b)
{
    inf_rule rule;
    if (a == b || !rule_begin(&rule, ctx, NULL))
        return a == b;
    struct partial_type *partials[] = {partial_of_type(&rule, a), partial_of_type(&rule, b)};
    bool fit = partials[0] && partials[1] && partials_unify(&rule, partials, 2, ASPECT_SPARSITY);
    rule_end(&rule);
    return fit;
}

static void write_end(struct writer *out, const struct member *member, const char *outside)
{
    if (member)
        write_format(out, "'%s'", member->name->text);
    else
        write_string(out, outside);
}

static bool report_edge(inf_module *module, const inf_op *op,
                        const struct region_successor *successor, const inf_op *terminator,
                        const char *format, ...) INF_PRINTF_LIKE(5);

static bool report_edge(inf_module *module, const inf_op *op,
                        const struct region_successor *successor, const inf_op *terminator,
                        const char *format, ...)
{
    struct diagnostics *diagnostics = &module->context->diagnostics;
    struct writer text = {.heap = &module->context->heap};
    write_format(&text, "'%s' passes, from ", op->kind->name->text);
    write_end(&text, successor->edge->from, "its operands");
    write_string(&text, " to ");
    write_end(&text,
              successor->to > op->region_count && !successor->is_block ? NULL : successor->edge->to,
              "its results");
    write_string(&text, ", ");
    va_list arguments;
    va_start(arguments, format);
    write_format_list(&text, format, arguments);
    va_end(arguments);
    report_error(diagnostics, op_place(module, op), E_TYPE_CONFLICT, "%s", writer_string(&text));
    writer_release(&text);
    if (terminator)
        report_note(diagnostics, op_place(module, terminator), "the values are passed here");
    return false;
}

/* Clears `is_repeatable` if the verdict may not follow from the op's key. */
static bool verify_successor(inf_module *module, struct arena *arena, const inf_op *op,
                             const struct region_successor *successor, const inf_op *terminator,
                             bool *is_repeatable)
{
    inf_context *ctx = module->context;
    struct destination destination = successor_inputs(op, successor);
    struct forwarding forwarding;
    if (!successor_forwarding(module, NULL, arena, op, successor, terminator, &forwarding))
        return false;
    *is_repeatable &= forwarding.is_cached;
    if (forwarding.count != destination.count)
        return report_edge(module, op, successor, terminator, "%u values where %u are expected",
                           forwarding.count, destination.count);
    for (uint32_t i = 0; i < forwarding.count; i++) {
        if (!forwarding.operands[i].value)
            continue;
        const inf_type *given = value_type(module, forwarding.operands[i].value);
        const inf_type *wanted = value_type(module, destination_value(destination, i));
        if (op_definition(op)->compatible_edges ? are_compatible(ctx, given, wanted)
                                                : are_same(ctx, given, wanted))
            continue;
        report_edge(module, op, successor, terminator, "%s where %s is expected",
                    type_text(ctx, given), type_text(ctx, wanted));
        if (type_refines(ctx, given, wanted))
            report_note(&ctx->diagnostics, (struct place){0},
                        "the types must be equal; `refine --insert-casts` adds the cast");
        return false;
    }
    return true;
}

static const inf_op *registered_exit(const inf_block *block)
{
    const inf_op *terminator = region_exit(block);
    return terminator && op_has(terminator, OP_REGISTERED) ? terminator : NULL;
}

static bool verify_successors(inf_module *module, struct arena *arena, const inf_op *op,
                              bool *is_repeatable)
{
    struct region_successors successors;
    if (!op_region_successors(module, arena, op, &successors))
        return false;
    for (uint32_t i = 0; i < successors.count; i++) {
        const struct region_successor *successor = &successors.items[i];
        if (!successor->from) {
            if (!verify_successor(module, arena, op, successor, NULL, is_repeatable))
                return false;
            continue;
        }
        FOR_EACH_BLOCK (block, &op_regions(op)[successor->from - 1]) {
            const inf_op *terminator = registered_exit(block);
            if (terminator &&
                !verify_successor(module, arena, op, successor, terminator, is_repeatable))
                return false;
        }
    }
    return true;
}

/* False where a key would not have all the types on the op's edges. Its purpose has a bit for each
 * region that exits, and so is below that of any one edge. */
static bool key_of_edges(const inf_module *module, const inf_op *op, struct cache_key *key)
{
    enum { MOST_KEYED_REGIONS = 8 };
    if (op->successor_count || op->region_count > MOST_KEYED_REGIONS)
        return false;
    uint64_t exits = 0;
    for (uint32_t i = 0; i < op->region_count; i++) {
        const inf_block *block = op_regions(op)[i].first;
        if (block && block->next)
            return false;
        exits = exits << 1 | (block && registered_exit(block));
    }
    return key_of_op(module, NULL, op, exits, false, key);
}

static bool verify_edges(inf_module *module, struct arena *arena, const inf_op *op)
{
    inf_context *ctx = module->context;
    struct cache_key key;
    bool is_repeatable = key_of_edges(module, op, &key);
    if (is_repeatable && cache_find(&ctx->engine->successors, &key))
        return true;
    if (!verify_successors(module, arena, op, &is_repeatable))
        return false;
    return !is_repeatable || (key_of_edges(module, op, &key) &&
                              cache_add(&ctx->engine->arena, &ctx->engine->successors, &key));
}

/* A call need only fit a template, whose names are its own and have one value for the call. */
static bool fit_template(inf_module *module, const inf_op *op, const inf_type *signature,
                         const struct forwarding *forwarding)
{
    inf_rule rule;
    if (!rule_begin_op(&rule, module, NULL, op, op_definition(op)))
        return false;
    struct partial_type **parameters = RULE_NEW(&rule, struct partial_type *, signature->count);
    bool fits = parameters;
    for (uint32_t i = 0; fits && i < signature->count; i++)
        fits = (parameters[i] = partial_of_type(&rule, signature->members[i])) &&
               partial_open(&rule, parameters[i]);
    rule.names = NULL;
    for (uint32_t i = 0; fits && i < signature->count; i++) {
        uint32_t position = i < signature->input_count
                                ? forwarding->operands[i].operand
                                : op->operand_count + i - signature->input_count;
        struct partial_type *pair[] = {rule_partial(&rule, position), parameters[i]};
        fits = pair[0] && partials_unify(&rule, pair, 2, 0);
    }
    if (!fits) {
        rule.failure.message =
            rule_text(&rule, "does not fit the signature %s", type_text(rule.context, signature));
        rule_report_op(&rule);
    }
    rule_end(&rule);
    return fits;
}

static bool fit_signature(inf_module *module, const inf_op *op, const inf_type *signature,
                          const struct forwarding *forwarding)
{
    inf_context *ctx = module->context;
    uint32_t inputs = signature->input_count;
    if (forwarding->count != inputs || op->result_count != signature->count - inputs)
        return report_error(&ctx->diagnostics, op_place(module, op), E_TYPE_CONFLICT,
                            "'%s' has %u arguments and %u results, but its callee has %u and %u",
                            op->kind->name->text, forwarding->count, op->result_count, inputs,
                            signature->count - inputs);
    if (is_open(signature) || op_definition(op)->compatible_edges)
        return fit_template(module, op, signature, forwarding);
    for (uint32_t i = 0; i < signature->count; i++) {
        inf_value value =
            i < inputs ? forwarding->operands[i].value : op->first_result + i - inputs;
        if (!are_same(ctx, value_type(module, value), signature->members[i]))
            return report_error(&ctx->diagnostics, op_place(module, op), E_TYPE_CONFLICT,
                                "'%s' has %s as %s %u, but its callee has %s", op->kind->name->text,
                                type_text(ctx, value_type(module, value)),
                                i < inputs ? "argument" : "result", i < inputs ? i : i - inputs,
                                type_text(ctx, signature->members[i]));
    }
    return true;
}

static bool verify_call(inf_module *module, struct arena *arena, const inf_op *op)
{
    inf_context *ctx = module->context;
    const inf_attr *reference;
    struct forwarding forwarding;
    if (!call_forwarding(module, arena, op, &reference, &forwarding))
        return false;
    for (uint32_t i = 0; i < forwarding.count; i++)
        if (forwarding.operands[i].user != op)
            return report_error(&ctx->diagnostics, op_place(module, op), E_INVALID_OP,
                                "'%s' must pass one of its operands as argument %u",
                                op->kind->name->text, i);
    const inf_op *callee = symbol_resolve(module, op, reference);
    if (callee ? !op_has(callee, OP_REGISTERED) : symbol_may_exist(module, op, reference))
        return true;
    const inf_type *signature = callee ? function_type(callee) : NULL;
    if (!signature)
        return report_error(&ctx->diagnostics, op_place(module, op), E_UNDEFINED,
                            "'%s' calls %s, which is %s", op->kind->name->text,
                            attr_text(ctx, reference), callee ? "not a function" : "not defined");
    if (fit_signature(module, op, signature, &forwarding))
        return true;
    report_note(&ctx->diagnostics, op_place(module, callee), "%s is declared here",
                attr_text(ctx, reference));
    return false;
}

static bool verify_return(inf_module *module, const inf_op *op)
{
    inf_context *ctx = module->context;
    const inf_type *signature = op_parent(op) ? function_type(op_parent(op)) : NULL;
    if (!signature)
        return true;
    uint32_t count = signature->count - signature->input_count;
    if (op->operand_count != count)
        return report_error(&ctx->diagnostics, op_place(module, op), E_TYPE_CONFLICT,
                            "'%s' has %u operands, but its function returns %u",
                            op->kind->name->text, op->operand_count, count);
    for (uint32_t i = 0; i < count; i++) {
        const inf_type *given = value_type(module, op->operands[i]);
        const inf_type *wanted = signature->members[signature->input_count + i];
        if (!are_same(ctx, given, wanted))
            return report_error(&ctx->diagnostics, op_place(module, op), E_TYPE_CONFLICT,
                                "'%s' has %s as operand %u, but its function returns %s",
                                op->kind->name->text, type_text(ctx, given), i,
                                type_text(ctx, wanted));
    }
    return true;
}

bool verify_forwarded_types(inf_module *module, const inf_op *op,
                            const struct definition *definition)
{
    struct arena arena = {.heap = &module->context->heap};
    bool verified = (!definition->edges || verify_edges(module, &arena, op)) &&
                    (!definition->callee || verify_call(module, &arena, op)) &&
                    (!op_has(op, OP_RETURN) || verify_return(module, op));
    arena_release(&arena);
    return verified;
}
