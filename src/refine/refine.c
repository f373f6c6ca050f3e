/* refine.c - the rounds of solving and rewriting.
 *
 * Solving assumes that sizes do not wrap and that no op meets undefined behaviour. That may decide
 * a type, but not a value. So where an assumption has had a say and some value is known, rounds of
 * two kinds take turns: an exact one waives the assumptions and may fold, and the other only writes
 * types. Every constant in the output thus follows exactly from the output's own types.
 *
 * A new signature or cast can state what one round knew only inside a loop or a callee, so rounds
 * go on until nothing changes. The last solving is of the output, and reports what `check` would.
 * It is left out only where it would repeat the one before: with no loop, call or unreachable code,
 * when no op has gone, and each new type is the one that the first run of its op gave.
 */
#include "refine/refine.h"

#include "definitions/registry.h"
#include "refine/refiner.h"
#include "verifier/module.h"

enum { MOST_ROUNDS = 10 };

enum round_kind {
    ROUND_WHOLE, /* no assumption has decided a value */
    ROUND_EXACT,
    ROUND_TYPES,
};

struct rounds {
    inf_module *module;
    struct diagnostics *diagnostics;
    struct analysis_options given;
    struct refine_options options;
    struct arena arena;
    const inf_type *const *named_arguments;
    uint64_t digest;
    bool leaves_open_types, has_changed_knowledge, has_spent_budget;
    bool must_verify, had_unknown_types, has_corrected_ranks;
};

static void destroy(inf_analysis *analysis)
{
    if (analysis)
        analysis_destroy(analysis);
}

/* Solves with every assumption. NULL after an error, which `check` would report too. */
static inf_analysis *solve(const struct rounds *rounds)
{
    struct diagnostics_mark mark = diagnostics_mark(rounds->diagnostics);
    inf_analysis *analysis = analysis_run(rounds->module, &rounds->given);
    bool is_complete = analysis;
    if (analysis && analysis->dataflow.has_ignored_facts) {
        struct analysis_options checking = rounds->given;
        checking.for_refining = false;
        diagnostics_rewind(rounds->diagnostics, &mark);
        inf_analysis *check = analysis_run(rounds->module, &checking);
        is_complete = check;
        destroy(check);
    }
    if (is_complete && rounds->diagnostics->error_count == mark.error_count)
        return analysis;
    destroy(analysis);
    return NULL;
}

/* With less to go by, it may find errors in code that no run reaches. Those are dropped. */
static inf_analysis *solve_waiving(const struct rounds *rounds, unsigned waived)
{
    struct diagnostics_mark mark = diagnostics_mark(rounds->diagnostics);
    struct analysis_options options = rounds->given;
    options.waived = waived;
    inf_analysis *analysis = analysis_run(rounds->module, &options);
    if (analysis)
        diagnostics_rewind(rounds->diagnostics, &mark);
    return analysis;
}

/* For a program that has been solved before, so that its warnings have been given. */
static inf_analysis *solve_again(const struct rounds *rounds)
{
    struct diagnostics_mark mark = diagnostics_mark(rounds->diagnostics);
    inf_analysis *analysis = solve(rounds);
    if (analysis)
        diagnostics_rewind(rounds->diagnostics, &mark);
    else if (rounds->diagnostics->error_count > mark.error_count)
        report_note(rounds->diagnostics, (struct place){0},
                    "this is with the types that the refined program would have");
    return analysis;
}

/* Leaves in `given` only what the output's signature will enforce. */
static inf_analysis *solve_first(struct rounds *rounds)
{
    struct diagnostics_mark mark = diagnostics_mark(rounds->diagnostics);
    inf_analysis *analysis = solve(rounds);
    if (!analysis)
        return NULL;

    /* What is given holds for the entry's callers outside. A use inside may pass anything. */
    if (entry_runs_otherwise(analysis, &rounds->given)) {
        diagnostics_rewind(rounds->diagnostics, &mark);
        report_warning(
            rounds->diagnostics, op_place(rounds->module, analysis->entry->op), E_ARGUMENT,
            "the given arguments and assumptions are not applied, because the program also %s",
            analysis->entry->escapes ? "uses this function in a way that needs its written type"
                                     : "calls this function past the solver's budget");
        analysis_destroy(analysis);
        rounds->given =
            (struct analysis_options){.entry = rounds->given.entry, .for_refining = true};
        rounds->options.expects_static = false;
        return solve(rounds);
    }
    struct entry_types entry;
    bool is_enforced = enforce_given(analysis, &rounds->arena, &rounds->given, &entry);
    rounds->named_arguments = entry.named;
    if (is_enforced && !entry.has_changed)
        return analysis;
    analysis_destroy(analysis);
    return is_enforced ? solve_again(rounds) : NULL;
}

static bool rewrite_all(struct refiner *refiner)
{
    if (!find_instances(refiner) || !make_plans(refiner))
        return false;
    for (uint32_t i = 0; i < refiner->instances.count; i++)
        if (!rewrite_instance(refiner, refiner->instances.items[i]))
            return false;
    return link_instances(refiner);
}

/* Whether each op has been solved once, and on nothing but the bundled rules and written types. */
static bool may_repeat(const inf_analysis *analysis)
{
    return !(analysis->has_loops || analysis->has_unreachable_code || analysis->warned_of_budget ||
             analysis->has_unknown_types || analysis->has_named_sizes ||
             analysis->dataflow.has_ignored_facts || says_of_arguments(&analysis->options) ||
             registry_has_user_files(analysis->context));
}

/* Takes over the analysis, which may be NULL. */
static bool rewrite(struct rounds *rounds, inf_analysis *analysis, bool may_decide_values)
{
    if (!analysis)
        return false;
    inf_context *ctx = rounds->module->context;
    struct refiner refiner = {.module = rounds->module,
                              .context = ctx,
                              .heap = &ctx->heap,
                              .analysis = analysis,
                              .options = rounds->options,
                              .may_decide_values = may_decide_values,
                              .changes_knowledge = !may_repeat(analysis),
                              .named_arguments = rounds->named_arguments,
                              .arena.heap = &ctx->heap};
    bool rewritten = rewrite_all(&refiner);
    rounds->leaves_open_types = refiner.leaves_open_types;
    rounds->has_changed_knowledge = refiner.changes_knowledge;
    rounds->has_spent_budget |= analysis->warned_of_budget;
    rounds->had_unknown_types = analysis->has_unknown_types;
    rounds->has_corrected_ranks = refiner.corrects_ranks;
    rounds->must_verify = analysis->has_unknown_types || refiner.corrects_ranks ||
                          (rewritten && has_left_casts(&refiner)) || registry_has_user_files(ctx);
    VECTOR_RELEASE(refiner.heap, &refiner.instances);
    VECTOR_RELEASE(refiner.heap, &refiner.values);
    map_release(refiner.heap, &refiner.ops);
    map_release(refiner.heap, &refiner.casts);
    map_release(refiner.heap, &refiner.local_casts);
    map_release(refiner.heap, &refiner.anchors);
    VECTOR_RELEASE(refiner.heap, &refiner.new_casts);
    arena_release(&refiner.arena);
    analysis_destroy(analysis);
    return rewritten;
}

/* Each op has been verified with its new types. But the verifier gives an unknown type the benefit
 * of the doubt, and a cast or a user's static form may not be able to stand where it is put. */
static bool verify_output(const struct rounds *rounds)
{
    if (!rounds->must_verify || (rounds->module->verified = verify_module(rounds->module)))
        return true;
    report_note(rounds->diagnostics, (struct place){0}, "this is %s",
                rounds->had_unknown_types ? "with the types that were inferred for !infimum.unknown"
                : rounds->has_corrected_ranks
                    ? "with the ranks that were inferred in place of the written ones"
                    : "in the refined program, with the ops that a definition file asks for");
    return false;
}

/* `*kind` is that of the last round, and becomes this one's. Takes over the analysis. */
static bool run_round(struct rounds *rounds, inf_analysis *analysis, enum round_kind *kind)
{
    enum decisions decided = assumed_decisions(analysis);
    if (decided == DECIDES_NOTHING) {
        *kind = ROUND_WHOLE;
        return rewrite(rounds, analysis, true);
    }

    /* Named sizes leave the types, so nothing can be exact before they have. */
    *kind = *kind == ROUND_EXACT || analysis->has_named_sizes ? ROUND_TYPES : ROUND_EXACT;

    /* A program that tests what an op takes for granted has had that op hoisted past the test. */
    bool is_guarded =
        decided == DECIDES_CONDITIONS && analysis->dataflow.relied_on & ASSUMES_DEFINED;
    if (*kind == ROUND_EXACT || is_guarded) {
        analysis_destroy(analysis);
        analysis = solve_waiving(rounds, *kind == ROUND_EXACT ? ASSUMES_ALL : ASSUMES_DEFINED);
    }
    return rewrite(rounds, analysis, *kind == ROUND_EXACT);
}

/* An operand counts by where it was written, which numbering the values anew does not change. */
static bool digest_op(void *user, inf_op *op)
{
    struct rounds *rounds = user;
    uint64_t hash = hash_pointer(hash_pointer(rounds->digest, op->kind), op->properties);
    for (uint32_t i = 0; i < op->operand_count; i++) {
        const struct value *operand = &rounds->module->values.items[op->operands[i]];
        hash = hash_word(hash_pointer(hash, operand->type),
                         (uint64_t)operand->offset << 32 | operand->position);
    }
    for (uint32_t i = 0; i < op->result_count; i++)
        hash = hash_pointer(hash, value_type(rounds->module, op->first_result + i));
    rounds->digest = hash;
    return true;
}

/* Since it was last asked. */
static bool has_changed(struct rounds *rounds)
{
    uint64_t previous = rounds->digest;
    rounds->digest = 1;
    op_walk(rounds->module->root, digest_op, rounds);
    return rounds->digest != previous;
}

/* Takes over the analysis. */
static bool run_rounds(struct rounds *rounds, inf_analysis *analysis)
{
    enum round_kind kind = ROUND_WHOLE;
    uint32_t idle = 0; /* the latest rounds that have changed nothing */

    /* Otherwise the first round is sure to change the program, or likely to be the last. */
    if (analysis->leaves_open_types && !says_of_arguments(&rounds->given))
        has_changed(rounds);
    for (uint32_t left = analysis->warned_of_budget ? 1 : MOST_ROUNDS; left; left--) {
        /* After a round of types that changed nothing, the program has been solved as it is. */
        bool is_solved = kind == ROUND_TYPES && idle;
        if (is_solved)
            kind = ROUND_EXACT;
        if (!(is_solved ? rewrite(rounds, solve_waiving(rounds, ASSUMES_ALL), true)
                        : run_round(rounds, analysis, &kind)) ||
            !verify_output(rounds))
            return false;
        if ((!rounds->leaves_open_types && kind != ROUND_TYPES) ||
            (!rounds->has_changed_knowledge && kind == ROUND_WHOLE))
            return true;
        if (!renumber_values(rounds->module))
            return false;
        idle = has_changed(rounds) ? 0 : idle + 1;
        if (idle > (kind != ROUND_WHOLE))
            return true;
        analysis = NULL;
        if (!(kind == ROUND_TYPES && idle) && !(analysis = solve_again(rounds)))
            return false;
    }
    destroy(analysis);
    return true;
}

/* Once a branch or a check has gone, more may follow for the arguments from the given types. */
static bool follow_given(struct rounds *rounds, struct analysis_options given)
{
    given.assumption_count = 0;
    if (!says_of_arguments(&given))
        return true;
    const inf_type *previous = NULL;
    while (rounds->leaves_open_types && !rounds->has_spent_budget &&
           says_of_arguments(&rounds->given)) {
        rounds->given = given;
        inf_analysis *analysis = solve_again(rounds);
        if (!analysis)
            return false;
        const inf_type *signature = analysis->entry->signature;
        struct entry_types entry = {0};
        bool is_enforced = entry_runs_otherwise(analysis, &given) ||
                           enforce_given(analysis, &rounds->arena, &rounds->given, &entry);
        analysis_destroy(analysis);
        if (!is_enforced || !entry.is_finer || signature == previous)
            return is_enforced;
        previous = signature;
        if (!(analysis = solve_again(rounds)) || !run_rounds(rounds, analysis))
            return false;
    }
    return true;
}

bool refine_module(inf_module *module, const struct analysis_options *given,
                   struct refine_options options)
{
    inf_context *ctx = module->context;
    struct rounds rounds = {module, &ctx->diagnostics, *given, options, .arena.heap = &ctx->heap};
    inf_analysis *analysis = solve_first(&rounds);
    if (analysis)
        analysis_report_unknown(analysis);
    bool refined = analysis && run_rounds(&rounds, analysis) && follow_given(&rounds, *given);
    if (refined && options.expects_static && rounds.leaves_open_types)
        warn_of_open_size(module);
    arena_release(&rounds.arena);
    return refined && !ctx->heap.exhausted;
}
