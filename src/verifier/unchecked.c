/* unchecked.c - counting the ops that no rule covers, by the reason for that. */
#include "verifier/unchecked.h"

#include "ir/verbatim.h"
#include "verifier/counts.h"

enum { MOST_REASONS = 12 }; /* that one warning lists */

/* The ops that share a reason. */
struct unchecked_group {
    const struct name *reason;
    const inf_op *first;
    uint32_t count;
};

struct census {
    inf_module *module;
    VECTOR(struct unchecked_group) groups; /* in the order of their first ops */
    struct map positions;                  /* among those, plus one, by reason */
    struct map reasons;                    /* by op kind, where they depend on nothing else */
    uint32_t total;
};

static bool lacks_dialect(inf_context *ctx, const inf_op *op)
{
    return !op_has(op, OP_REGISTERED) &&
           !registry_dialect(ctx, dialect_prefix(name_span(op->kind->name)));
}

static const struct name *state_reason(inf_context *ctx, const inf_op *op, const struct name *key)
{
    struct span name = name_span(op->kind->name), dialect = dialect_prefix(name);
    struct writer text = {.heap = &ctx->heap};
    if (lacks_dialect(ctx, op))
        write_format(&text, "the dialect '%.*s' is not loaded", SPAN_ARGUMENTS(dialect));
    else if (op_is_verbatim(op) && registry_defined_op(ctx, op->kind->name))
        write_format(&text, "'%.*s' is in a syntax that its definition lacks",
                     SPAN_ARGUMENTS(name));
    else
        write_format(&text, "'%.*s' has no rule", SPAN_ARGUMENTS(name));
    if (key)
        write_format(&text, " for '%s'", key->text);
    const struct name *reason = text.failed ? NULL : name_get(ctx, span_of(writer_string(&text)));
    writer_release(&text);
    return reason;
}

static const struct name *find_reason(struct census *census, const inf_op *op)
{
    inf_context *ctx = census->module->context;
    const struct name *key = op_has(op, OP_REGISTERED) ? op_variant_key(op) : NULL;
    if (key)
        return state_reason(ctx, op, key);
    union map_value *known = map_entry(&ctx->heap, &census->reasons, pointer_key(op->kind));
    if (known && !known->constant)
        known->constant = state_reason(ctx, op, NULL);
    return known ? known->constant : NULL;
}

static bool count_op(void *user, inf_op *op)
{
    struct census *census = user;
    inf_context *ctx = census->module->context;
    if (!op_is_unchecked(ctx, op))
        return true;
    const struct name *reason = find_reason(census, op);
    union map_value *position =
        reason ? map_entry(&ctx->heap, &census->positions, pointer_key(reason)) : NULL;
    if (!position)
        return false;
    if (!position->number) {
        if (!VECTOR_PUSH(&ctx->heap, &census->groups, (struct unchecked_group){reason, op, 0}))
            return false;
        position->number = census->groups.count;
    }
    census->groups.items[position->number - 1].count++;
    census->total++;
    return true;
}

static struct suggestion suggest_for(inf_context *ctx, const struct unchecked_group *group)
{
    return lacks_dialect(ctx, group->first)
               ? suggest_dialect_of(ctx, name_span(group->first->kind->name))
               : (struct suggestion){0};
}

static void report_total(const inf_module *module, inf_unchecked policy, const inf_op *first,
                         uint32_t count, const char *reasons)
{
    struct diagnostics *diagnostics = &module->context->diagnostics;
    struct place place = op_place(module, first);
    const char *ops = count == 1 ? "op was" : "ops were";
    if (policy == INF_UNCHECKED_ERROR)
        report_error(diagnostics, place, E_UNCHECKED, "%u %s not checked: %s", count, ops, reasons);
    else
        report_warning(diagnostics, place, E_UNCHECKED, "%u %s not checked: %s", count, ops,
                       reasons);
}

static void report_group(const inf_module *module, inf_unchecked policy,
                         const struct unchecked_group *group)
{
    struct suggestion suggestion = suggest_for(module->context, group);
    report_total(module, policy, group->first, group->count, group->reason->text);
    report_suggestion(&module->context->diagnostics, &suggestion);
}

static void write_group(inf_context *ctx, const struct unchecked_group *group, struct writer *out)
{
    struct suggestion suggestion = suggest_for(ctx, group);
    write_format(out, "%s (%u %s", group->reason->text, group->count,
                 group->count == 1 ? "op" : "ops");
    if (suggestion.best.length)
        write_format(out, "; did you mean '%.*s'?", SPAN_ARGUMENTS(suggestion.best));
    write_char(out, ')');
}

static void warn_of_groups(const struct census *census)
{
    inf_context *ctx = census->module->context;
    const struct unchecked_group *groups = census->groups.items;
    uint32_t listed = census->groups.count < MOST_REASONS ? census->groups.count : MOST_REASONS;
    uint32_t unlisted_ops = census->total;
    struct writer text = {.heap = &ctx->heap};
    for (uint32_t i = 0; i < listed; i++) {
        write_string(&text, i ? ", " : "");
        write_group(ctx, &groups[i], &text);
        unlisted_ops -= groups[i].count;
    }
    if (unlisted_ops)
        write_format(&text, ", and %u more", unlisted_ops);
    report_total(census->module, INF_UNCHECKED_WARN, groups->first, census->total,
                 writer_string(&text));
    writer_release(&text);
    for (uint32_t i = 1; i < listed; i++)
        report_note(&ctx->diagnostics, op_place(census->module, groups[i].first), "%s",
                    groups[i].reason->text);
}

bool report_unchecked(inf_module *module, inf_unchecked policy)
{
    struct heap *heap = &module->context->heap;
    struct census census = {.module = module};
    if (policy == INF_UNCHECKED_ALLOW || !module->has_unchecked_ops)
        return true;
    op_walk(module->root, count_op, &census);
    if (policy == INF_UNCHECKED_WARN && census.groups.count > 1)
        warn_of_groups(&census);
    else
        for (uint32_t i = 0; i < census.groups.count; i++)
            report_group(module, policy, &census.groups.items[i]);
    VECTOR_RELEASE(heap, &census.groups);
    map_release(heap, &census.positions);
    map_release(heap, &census.reasons);
    return !heap->exhausted && (policy != INF_UNCHECKED_ERROR || !census.total);
}
