/* targets.c - checking inferred types against a backend's constraints, and for gaps. */
#include "analysis/trace.h"
#include "definitions/registry.h"
#include "ir/verbatim.h"
#include "type_syntax/printer.h"
#include "verifier/op_rule.h"

/* A property of types that is reported where it is first broken, and not wherever that spreads. */
struct audit {
    inf_analysis *analysis;
    const struct target *target; /* NULL to look for `!infimum.unknown` */
    const struct target *named;  /* the one that was asked for, which may include `target` */
    struct map given;            /* every target that is asked for or included, by name */
    struct map applied;          /* those of them that have been checked */
    const inf_type **types;      /* as inferred, by value */
    struct map verdicts;         /* by type: 1 if it passes, 2 if not */
};

static bool passes_type(struct audit *audit, const inf_type *type)
{
    if (!audit->target)
        return !(type->contents & CONTAINS_UNKNOWN);
    union map_value *verdict =
        map_entry(audit->analysis->heap, &audit->verdicts, pointer_key(type));
    if (verdict && !verdict->number)
        verdict->number =
            rule_type_may_meet(audit->analysis->context, type, audit->target->values) ? 1 : 2;
    return !verdict || verdict->number == 1;
}

static bool passes(struct audit *audit, inf_value value)
{
    return passes_type(audit, audit->types[value]);
}

static inf_size as_one(void *user, inf_size size)
{
    (void)user;
    (void)size;
    return 1;
}

/* Whether every `?` of the value has been traced to the size of another. */
static bool inherits_sizes(struct audit *audit, inf_value value)
{
    inf_analysis *analysis = audit->analysis;
    const inf_type *type = audit->types[value];
    struct trace trace = {
        .analysis = analysis, .arena.heap = analysis->heap, .stops_at_sizes = true};
    bool inherits = type_is_ranked(type) && type->contents & CONTAINS_DYNAMIC;
    for (struct call_context *call_context = function_around(analysis, value)->call_contexts;
         inherits && call_context; call_context = call_context->next)
        for (int32_t i = 0; i < type->rank; i++)
            if (type->sizes[i] == INF_DYNAMIC)
                trace_from(&trace, (struct trace_step){.call_context = call_context,
                                                       .value = value,
                                                       .index = (uint16_t)i});

    trace_run(&trace, UINT32_MAX);
    for (uint32_t i = 0; inherits && i < trace.sources.count; i++) {
        const struct trace_step *source = trace.sources.items[i];
        inherits = size_is_constant(
                       solver_resolve(analysis->dataflow.solver, step_size(analysis, source))) ||
                   (source->value != value && !source->is_element);
    }
    trace_release(&trace);
    return inherits;
}

static bool follows_from_another(struct audit *audit, inf_value value)
{
    const inf_module *module = audit->analysis->module;
    const struct function *function = function_around(audit->analysis, value);
    const inf_op *op = value_op(module, value);
    if (audit->target && type_is_ranked(audit->types[value]) &&
        audit->types[value]->contents & CONTAINS_DYNAMIC &&
        passes_type(audit, type_map_sizes(module->context, audit->types[value], as_one, NULL)))
        return inherits_sizes(audit, value);
    if (!op && value_block(module, value) == function_entry(function) && function->signature)
        return !function->root;
    const struct call_site *call =
        op && function->call_contexts ? context_call(function->call_contexts, op) : NULL;
    op = op ? op : value_block(module, value)->parent->parent;
    for (uint32_t i = 0; i < op->operand_count; i++)
        if (!passes(audit, op->operands[i]))
            return true;
    const struct link *link =
        function->call_contexts ? map_get(&function->call_contexts->links, value).constant : NULL;
    return (link && link->source && !passes(audit, link->source)) ||
           (call && function_entry(call->callee) && call->call_context->exit &&
            !passes(audit, call->call_context->exit->operands[value - op->first_result]));
}

static void audit_value(struct audit *audit, inf_value value)
{
    inf_analysis *analysis = audit->analysis;
    inf_context *ctx = analysis->context;
    if (passes(audit, value) || value_is_untold(analysis->module, value) ||
        follows_from_another(audit, value))
        return;
    struct writer name = {.heap = analysis->heap};
    value_write_name(analysis->module, value, &name);
    struct place place = value_place(analysis->module, value);
    const char *type = type_text(ctx, audit->types[value]);
    const struct constraint *values = audit->target ? audit->target->values : NULL;
    if (!values)
        report_warning(&ctx->diagnostics, place, E_UNINFERRED,
                       "nothing determines the type of %s, which stays %s", writer_string(&name),
                       type);
    else if (values->description)
        report_error(&ctx->diagnostics, place, E_TARGET, "%s is %s, but target '%s' takes only %s",
                     writer_string(&name), type, audit->named->name->text, values->description);
    else
        report_error(&ctx->diagnostics, place, E_TARGET,
                     "%s is %s, but target '%s' takes only `%.*s`", writer_string(&name), type,
                     audit->named->name->text, SPAN_ARGUMENTS(values->text));
    writer_release(&name);
}

static bool audit_op(void *user, inf_op *op)
{
    struct audit *audit = user;
    for (uint32_t i = 0; i < op->result_count; i++)
        audit_value(audit, op->first_result + i);
    for (uint32_t i = 0; i < op->region_count; i++) {
        FOR_EACH_BLOCK (block, &op_regions(op)[i]) {
            for (uint32_t j = 0; j < block->argument_count; j++)
                audit_value(audit, block->arguments[j]);
        }
    }
    return !audit->analysis->heap->exhausted;
}

static bool check_op(void *user, inf_op *op)
{
    struct audit *audit = user;
    inf_module *module = audit->analysis->module;
    const struct definition *rule =
        op_has(op, OP_REGISTERED)
            ? registry_target_rule(module->context, audit->target, op_definition(op))
            : NULL;
    if (rule)
        rule_check_target(module, op, rule, audit->named, &audit->given);
    return !module->context->heap.exhausted;
}

/* A target's statements read an op as it is written, so for them it is written as inferred. */
static void exchange_types(struct audit *audit)
{
    inf_module *module = audit->analysis->module;
    for (inf_value value = 1; value < module->values.count; value++) {
        const inf_type *written = module->values.items[value].type;
        module->values.items[value].type = audit->types[value];
        audit->types[value] = written;
    }
}

/* False if it was there already, or memory runs out. */
static bool add_target(struct audit *audit, struct map *set, const struct target *target)
{
    union map_value *entry = map_entry(audit->analysis->heap, set, pointer_key(target->name));
    return entry && !entry->constant && (entry->constant = target);
}

static void give_targets(struct audit *audit, const struct target *const *targets, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (add_target(audit, &audit->given, targets[i]))
            give_targets(audit, targets[i]->includes, targets[i]->include_count);
}

static void apply_target(struct audit *audit, const struct target *target)
{
    inf_op *root = audit->analysis->module->root;
    if (!add_target(audit, &audit->applied, target))
        return;
    for (uint32_t i = 0; i < target->include_count; i++)
        apply_target(audit, target->includes[i]);
    audit->target = target;
    map_release(audit->analysis->heap, &audit->verdicts);
    if (target->values)
        op_walk(root, audit_op, audit);
    exchange_types(audit);
    op_walk(root, check_op, audit);
    exchange_types(audit);
}

static bool run_audit(inf_analysis *analysis, const struct target *const *targets, size_t count)
{
    inf_module *module = analysis->module;
    struct audit audit = {
        .analysis = analysis,
        .types = heap_zeroed(analysis->heap, module->values.count, sizeof(const inf_type *))};
    uint32_t errors = analysis->context->diagnostics.error_count;
    for (inf_value value = 1; audit.types && value < module->values.count; value++) {
        const inf_type *type =
            value_type(module, value) ? analysis_value_type(analysis, value) : NULL;
        audit.types[value] = type ? type_erase_symbols(analysis->context, type) : NULL;
    }
    give_targets(&audit, targets, count);
    for (size_t i = 0; i < count && !analysis->heap->exhausted; i++)
        apply_target(&audit, audit.named = targets[i]);
    if (!count && !analysis->heap->exhausted)
        op_walk(module->root, audit_op, &audit);
    heap_free(analysis->heap, audit.types);
    map_release(analysis->heap, &audit.verdicts);
    map_release(analysis->heap, &audit.given);
    map_release(analysis->heap, &audit.applied);
    return analysis->context->diagnostics.error_count == errors;
}

bool analysis_check_targets(inf_analysis *analysis, const struct target *const *targets,
                            size_t count)
{
    return !count || run_audit(analysis, targets, count);
}

void analysis_report_unknown(inf_analysis *analysis)
{
    if (analysis->has_unknown_types)
        run_audit(analysis, NULL, 0);
}
