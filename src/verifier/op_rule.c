/* op_rule.c - one op on its own: checking it, and inferring the types that its syntax leaves out.
 */
#include "verifier/op_rule.h"
#include "caches/op_key.h"
#include "caches/specialization.h"
#include "interpreter/constraint.h"
#include "interpreter/execute.h"
#include "interpreter/members.h"
#include "interpreter/relation.h"
#include "verifier/counts.h"
#include "verifier/edges.h"
#include "verifier/result_types.h"

/* A key's purpose is the set of result members whose types count as not given. */
enum { PURPOSE_AS_WRITTEN = 0 };

/* What a successful run is remembered as when it infers nothing. */
static const inf_type *const no_types[1];

static const struct cache_entry *find_entry(inf_module *module, const inf_op *op, uint64_t omitted,
                                            bool with_constants)
{
    struct engine *engine = module->context->engine;
    struct backoff *backoff = engine ? backoff_for(&engine->backoffs, op->kind) : NULL;
    struct cache_key key;
    if (!engine || backoff_is_resting(backoff) ||
        !key_of_op(module, NULL, op, omitted, with_constants, &key))
        return NULL;
    const struct cache_entry *entry = cache_find(&engine->cache, &key);
    if (entry && !entry->needs_constants)
        backoff_count_hit(backoff);
    return entry;
}

static const inf_type *const *cached_types(inf_module *module, const inf_op *op, uint64_t omitted)
{
    const struct cache_entry *entry = find_entry(module, op, omitted, false);
    if (entry && entry->needs_constants)
        entry = find_entry(module, op, omitted, true);
    return entry ? entry->value : NULL;
}

static void cache_types(const inf_rule *rule, const inf_type *const *types)
{
    struct engine *engine = rule->context->engine;
    struct cache_entry *entry = NULL;
    struct cache_key key;
    if (!backoff_admits_entry(backoff_for(&engine->backoffs, rule->op->kind)))
        return;
    for (int with_constants = 0; with_constants <= rule->findings.read_constants;
         with_constants++) {
        if (!key_of_op(rule->module, NULL, rule->op, rule->omitted, with_constants, &key) ||
            !(entry = cache_add(&engine->arena, &engine->cache, &key)))
            return;
        entry->needs_constants = rule->findings.read_constants && !with_constants;
    }
    entry->value = types;
}

static const inf_type *const *inferred_types(inf_rule *rule)
{
    const inf_op *op = rule->op;
    const inf_type **types =
        ARENA_ARRAY(&rule->context->engine->arena, const inf_type *, op->result_count);
    for (uint32_t i = 0; types && i < op->result_count; i++) {
        struct partial_type *partial = rule_partial(rule, op->operand_count + i);
        if (!(types[i] = term_written_type(rule, term_partial(rule, TERM_TYPE, partial))))
            return NULL;
    }
    return types;
}

static bool run_whole_rule(inf_rule *rule, const void *user)
{
    (void)user;
    return rule_run(rule);
}

/* For an op that has all its types. */
static bool run_as_written(inf_rule *rule)
{
    return run_specialized(rule, &(struct rule_part){.run = run_whole_rule});
}

/* The result types that the rule gives, with `!infimum.unknown` for what it leaves open; NULL if it
 * fails. */
static const inf_type *const *run(inf_module *module, const inf_op *op, uint64_t omitted,
                                  bool report)
{
    const inf_type *const *types = cached_types(module, op, omitted);
    if (types)
        return types;
    const struct definition *definition = registry_variant(module->context, op);
    inf_rule rule;
    if (!definition || !rule_begin_op(&rule, module, NULL, op, definition))
        return NULL;
    rule.omitted = omitted;
    if (omitted || op_has_untyped_result(module, op))
        types = rule_run(&rule) ? inferred_types(&rule) : NULL;
    else
        types = run_as_written(&rule) ? no_types : NULL;
    if (!types && report)
        rule_report_op(&rule);
    if (types && !rule.unrepeatable && !module->context->heap.exhausted)
        cache_types(&rule, types);
    rule_end(&rule);
    return types;
}

bool rule_verify_clauses(inf_module *module, const inf_op *op)
{
    return run(module, op, PURPOSE_AS_WRITTEN, true);
}

enum cached_verdict rule_cached_verdict(inf_module *module, const inf_op *op)
{
    const struct cache_entry *entry = find_entry(module, op, PURPOSE_AS_WRITTEN, false);
    if (!entry || !entry->needs_constants)
        return entry && entry->value ? VERDICT_CACHED_BY_TYPES : VERDICT_NOT_CACHED;
    return find_entry(module, op, PURPOSE_AS_WRITTEN, true) ? VERDICT_CACHED_BY_CONSTANTS
                                                            : VERDICT_NOT_CACHED;
}

bool rule_verify_edges(inf_module *module, const inf_op *op)
{
    const struct definition *definition = op_definition(op);
    return !(definition->edges || definition->callee || op_has(op, OP_RETURN)) ||
           verify_forwarded_types(module, op, definition);
}

bool rule_verify_op(inf_module *module, const inf_op *op)
{
    return rule_verify_clauses(module, op) && rule_verify_edges(module, op);
}

static bool verify_annotation(inf_module *module, const inf_op *op, const struct name *name,
                              const struct rule_function *check)
{
    inf_rule rule;
    if (!rule_begin_op(&rule, module, NULL, op, NULL))
        return false;
    const inf_term *arguments[] = {rule.locals[LOCAL_SELF], term_string(&rule, name_span(name))};
    bool valid =
        rule_require(&rule, call_function(&rule, check, arguments, true)) || rule_report_op(&rule);
    rule_end(&rule);
    return valid;
}

bool rule_verify_annotations(inf_module *module, const inf_op *op)
{
    for (uint32_t i = 0; i < dictionary_count(op->attributes); i++) {
        const struct name *name = dictionary_entry(op->attributes, i).name;
        struct span prefix = dialect_prefix(name_span(name));
        const struct dialect *dialect =
            prefix.length < name->length ? registry_dialect(module->context, prefix) : NULL;
        if (dialect && dialect->annotation_check &&
            !verify_annotation(module, op, name, dialect->annotation_check))
            return false;
    }
    return true;
}

bool rule_accepts_op(inf_module *module, const inf_op *op)
{
    if (!op_has(op, OP_LIMITS_REFINEMENT))
        return run(module, op, PURPOSE_AS_WRITTEN, false);
    const struct definition *definition = registry_variant(module->context, op);
    inf_rule rule;
    if (!definition || !rule_begin_op(&rule, module, NULL, op, definition))
        return false;
    rule.is_refining = true;
    bool accepts = run_as_written(&rule);
    rule_end(&rule);
    return accepts;
}

/* What the rule leaves open comes from the op's edges. The array may live in `arena`. */
static const inf_type *const *with_edges(inf_module *module, struct arena *arena, const inf_op *op,
                                         const inf_type *const *types)
{
    if (!types || !op_definition(op)->edges)
        return types;
    struct passed passed;
    const inf_type **merged = arena_copy(arena, types, op->result_count, sizeof *types);
    if (!merged || !passed_by_edges(module, arena, op, &passed))
        return NULL;
    for (uint32_t i = 0; i < passed.count && i < op->result_count; i++)
        if (merged[i]->contents & CONTAINS_UNKNOWN && passed.types[i])
            merged[i] = passed.types[i];
    return merged;
}

bool rule_infer_results(inf_module *module, inf_op *op, bool *is_repeatable)
{
    struct arena arena = {.heap = &module->context->heap};
    const inf_type *const *types =
        with_edges(module, &arena, op, run(module, op, PURPOSE_AS_WRITTEN, true));
    bool inferred = types;
    *is_repeatable =
        rule_cached_verdict(module, op) == VERDICT_CACHED_BY_TYPES && !op_definition(op)->edges;
    for (uint32_t i = 0; inferred && i < op->result_count; i++) {
        struct value *result = &module->values.items[op->first_result + i];
        if (!result->type && (inferred = check_inferred(module, op, i, types[i])))
            result->type = types[i];
    }
    arena_release(&arena);
    return inferred;
}

bool rule_infer_operands(inf_module *module, const inf_op *op, const inf_type **types)
{
    const struct definition *definition = registry_variant(module->context, op);
    inf_rule rule;
    if (!definition || !rule_begin_op(&rule, module, NULL, op, definition))
        return false;
    bool inferred = rule_run(&rule);
    for (uint32_t i = 0; inferred && i < op->operand_count; i++)
        inferred = (types[i] = term_written_type(
                        &rule, term_partial(&rule, TERM_TYPE, rule_partial(&rule, i))));
    rule_end(&rule);
    return inferred;
}

bool rule_implies_results(inf_module *module, const inf_op *op, uint64_t omitted)
{
    if (!omitted)
        return true;
    struct arena arena = {.heap = &module->context->heap};
    const inf_type *const *types = with_edges(module, &arena, op, run(module, op, omitted, false));
    bool implied = types;
    for (uint32_t i = 0; implied && i < op->result_count; i++)
        implied = types[i] == value_type(module, op->first_result + i) &&
                  is_inferred(module, op, types[i]);
    arena_release(&arena);
    return implied;
}

bool rule_check_target(inf_module *module, const inf_op *op, const struct definition *rule,
                       const struct target *target, const struct map *given)
{
    inf_rule run;
    if (!rule_begin_op(&run, module, NULL, op, rule))
        return false;
    run.targets = given;
    bool holds = rule_run(&run);
    if (!holds) {
        run.failure.code = E_TARGET;
        run.failure.preface = rule_text(&run, "on target '%s', ", target->name->text);
        rule_report_op(&run);
    }
    rule_end(&run);
    return holds;
}

bool rule_type_may_meet(inf_context *ctx, const inf_type *type, const struct constraint *constraint)
{
    inf_rule rule;
    if (!rule_begin(&rule, ctx, NULL))
        return true;
    bool may_meet = constraint_test(&rule, constraint, inf_rule_type(&rule, type)) != VERDICT_NO;
    rule_end(&rule);
    return may_meet;
}
