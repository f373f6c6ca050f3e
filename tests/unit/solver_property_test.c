/* solver_property_test.c - what the solver claims of random expressions, tried at every small
 * point. An argument sets the number of trials. */
#include "size_text.h"
#include "size_tree.h"

#include <stdlib.h>

enum { FACTS = 4, LOWEST = -3, SIDE = 9, MOST_REQUIREMENTS = 64 };

struct trial {
    uint64_t number;
    inf_context *context;
    struct unknowns unknowns;
    const struct tree *facts[FACTS];
    int fact_count;
    bool last_is_refused;
    const struct tree *query;
    inf_size presented, reread;
    struct range range;
    inf_size requirements[MOST_REQUIREMENTS];
    int requirement_count;
};

static bool satisfies_facts(const struct trial *trial, struct point *point)
{
    for (int i = 0; i < UNKNOWNS; i++)
        if (point->values[i] < trial->unknowns.ranges[i].low ||
            point->values[i] > trial->unknowns.ranges[i].high)
            return false;
    for (int i = 0; i < trial->fact_count; i++)
        if (!tree_at(point, trial->facts[i]))
            return false;
    return !point->undefined;
}

static void check_value(const struct trial *trial, struct point point, inf_size size, int64_t want)
{
    if (size != INF_DYNAMIC && size_at(trial->context, &point, size) != want)
        fail_msg("trial %llu: %s is not %lld at (%d, %d, %d)", (unsigned long long)trial->number,
                 show_size(trial->context, size, false), (long long)want, (int)point.values[0],
                 (int)point.values[1], (int)point.values[2]);
}

static void check_point(const struct trial *trial, struct point point)
{
    if (!satisfies_facts(trial, &point))
        return;
    check_value(trial, point, trial->last_is_refused, false);
    for (int i = 0; i < trial->requirement_count; i++)
        check_value(trial, point, trial->requirements[i], true);
    int64_t value = tree_at(&point, trial->query);
    if (point.undefined)
        return;
    check_value(trial, point, trial->presented, value);
    check_value(trial, point, trial->reread, value);
    check_value(trial, point, value >= trial->range.low && value <= trial->range.high, true);
}

static void keep_requirement(void *user, inf_size condition)
{
    struct trial *trial = user;
    if (trial->requirement_count < MOST_REQUIREMENTS)
        trial->requirements[trial->requirement_count++] = condition;
}

static bool add_fact(const struct unknowns *unknowns, const struct tree *fact)
{
    if (fact->kind != TREE_EQUAL)
        return solver_assume(unknowns->solver, tree_size(unknowns, fact), 0);
    inf_size left = tree_size(unknowns, fact->operands[0]);
    return solver_equate(unknowns->solver, left, tree_size(unknowns, fact->operands[1]), 0);
}

/* Whatever is learned of the query in a branch must be gone after it. */
static void visit_branch(struct trial *trial, struct arena *arena, uint64_t *seed)
{
    struct solver *solver = trial->unknowns.solver;
    struct solver_mark mark = solver_mark(solver);
    add_fact(&trial->unknowns, random_condition(arena, seed, 1));
    solver_resolve(solver, tree_size(&trial->unknowns, trial->query));
    (random_below(seed, 2) ? solver_leave : solver_rewind)(solver, mark);
}

static void run_trial(uint64_t number)
{
    uint64_t seed = number;
    inf_context *ctx = context_create(NULL, NULL);
    struct trial trial = {
        .number = number, .context = ctx, .unknowns = random_unknowns(ctx, &seed)};
    struct solver *solver = trial.unknowns.solver;
    struct solver_mark start = solver_mark(solver);
    bool is_condition = random_below(&seed, 2);
    trial.query =
        is_condition ? random_condition(&ctx->arena, &seed, 2) : random_tree(&ctx->arena, &seed, 3);
    for (int64_t n = random_between(&seed, 0, FACTS); n > 0 && !trial.last_is_refused; n--) {
        const struct tree *fact = random_condition(&ctx->arena, &seed, 1 + (int)(n % 2));
        trial.facts[trial.fact_count++] = fact;
        trial.last_is_refused = !add_fact(&trial.unknowns, fact);
    }
    visit_branch(&trial, &ctx->arena, &seed);
    inf_size size = tree_size(&trial.unknowns, trial.query);
    trial.presented = solver_present(solver, size);
    trial.reread = read_size(ctx, show_size(ctx, trial.presented, is_condition));
    trial.range = solver_range(solver, size);
    solver_requirements(solver, start, keep_requirement, &trial);
    for (int i = 0; i < SIDE * SIDE * SIDE; i++)
        check_point(&trial, (struct point){.values = {LOWEST + i % SIDE, LOWEST + i / SIDE % SIDE,
                                                      LOWEST + i / SIDE / SIDE}});
    solver_destroy(solver);
    context_destroy(ctx);
}

static void claims_hold_at_every_point(void **state)
{
    for (uint64_t number = 0; number < *(uint64_t *)*state; number++)
        run_trial(number);
}

/* The values that the query takes at the points that the facts admit, up to `reach` from zero. */
static struct range observe(const struct trial *trial, int64_t reach)
{
    struct range seen = {INT64_MAX, INT64_MIN};
    for (int64_t x = -reach; x <= reach; x++) {
        struct point point = {.values = {x, 1, 1}};
        if (!satisfies_facts(trial, &point))
            continue;
        check_point(trial, point);
        int64_t value = tree_at(&point, trial->query);
        seen.low = value < seen.low ? value : seen.low;
        seen.high = value > seen.high ? value : seen.high;
    }
    return seen;
}

/* Here the solver must be complete too. The reach is some periods past every constant. */
static void run_periodic_trial(uint64_t number)
{
    enum { REACH = 2000 };
    uint64_t seed = number;
    inf_context *ctx = context_create(NULL, NULL);
    struct trial trial = {
        .number = number, .context = ctx, .unknowns = random_unknowns(ctx, &seed)};
    struct solver *solver = trial.unknowns.solver;
    struct solver_mark start = solver_mark(solver);
    trial.query = random_periodic_condition(&ctx->arena, &seed, 4);
    if (random_below(&seed, 2)) {
        trial.facts[trial.fact_count++] = random_periodic_condition(&ctx->arena, &seed, 2);
        trial.last_is_refused = !add_fact(&trial.unknowns, trial.facts[0]);
    }
    inf_size size = tree_size(&trial.unknowns, trial.query);
    trial.presented = trial.reread = solver_present(solver, size);
    trial.range = solver_range(solver, size);
    solver_requirements(solver, start, keep_requirement, &trial);
    struct range seen = observe(&trial, REACH);
    if (seen.low > seen.high ? !trial.last_is_refused
                             : seen.low == seen.high && trial.presented != seen.low)
        fail_msg("trial %llu: %s is left open", (unsigned long long)number,
                 show_size(ctx, trial.presented, true));
    solver_destroy(solver);
    context_destroy(ctx);
}

static void conditions_on_one_variable_are_decided(void **state)
{
    for (uint64_t number = 0; number < *(uint64_t *)*state; number++)
        run_periodic_trial(number);
}

/* A history is a random series of what a walk does: it makes sizes, broadcasts and counters, states
 * facts and clauses, and leaves scopes. Every size has its value at each point beside it. */
enum { STEPS = 14, HISTORY_SIDE = 6, POINTS = HISTORY_SIDE * HISTORY_SIDE * HISTORY_SIDE };

struct sample {
    inf_size size;
    int64_t at[POINTS];
};

struct scope {
    struct solver_mark mark;
    int sample_count;
    bool is_admitted[POINTS];
};

struct history {
    uint64_t number, seed;
    struct unknowns unknowns;
    struct sample samples[UNKNOWNS + STEPS];
    struct scope now, outer[STEPS];
    int depth;
};

static void expect(const struct history *history, bool holds, const char *claim)
{
    if (!holds)
        fail_msg("history %llu: %s is wrong", (unsigned long long)history->number, claim);
}

static const struct sample *random_sample(struct history *history)
{
    return &history->samples[random_below(&history->seed, (uint64_t)history->now.sample_count)];
}

/* Of the tree with some samples for its unknowns. Points at which it is undefined are dropped. */
static struct sample evaluate(struct history *history, const struct tree *tree)
{
    struct unknowns unknowns = history->unknowns;
    const struct sample *chosen[UNKNOWNS];
    for (int i = 0; i < UNKNOWNS; i++)
        unknowns.sizes[i] = (chosen[i] = random_sample(history))->size;
    struct sample sample = {.size = tree_size(&unknowns, tree)};
    for (int p = 0; p < POINTS; p++) {
        struct point point = {.values = {chosen[0]->at[p], chosen[1]->at[p], chosen[2]->at[p]}};
        sample.at[p] = history->now.is_admitted[p] ? tree_at(&point, tree) : 0;
        history->now.is_admitted[p] &= !point.undefined;
    }
    return sample;
}

/* One that is large is left out, so that evaluation cannot overflow. */
static void add_sample(struct history *history, const struct sample *sample)
{
    bool is_small = sample->size != INF_DYNAMIC;
    for (int p = 0; p < POINTS; p++)
        is_small &= llabs(sample->at[p]) <= 100;
    if (is_small)
        history->samples[history->now.sample_count++] = *sample;
}

/* Keeps the points at which the fact holds. One that was refused must hold at none. */
static bool admit(struct history *history, const int64_t *holds, bool is_accepted)
{
    for (int p = 0; p < POINTS; p++) {
        expect(history, is_accepted || !history->now.is_admitted[p] || !holds[p], "a refusal");
        history->now.is_admitted[p] &= !is_accepted || holds[p];
    }
    return is_accepted;
}

static struct tree *random_clause(struct history *history, int64_t literals)
{
    struct arena *arena = &history->unknowns.context->arena;
    struct tree *literal =
        random_condition(arena, &history->seed, !random_below(&history->seed, 3));
    if (literals == 1)
        return literal;
    struct tree *clause = new_tree(arena, TREE_OR, 0);
    clause->operands[0] = literal;
    clause->operands[1] = random_clause(history, literals - 1);
    return clause;
}

static void state_clause(struct history *history, int64_t literals)
{
    struct sample fact = evaluate(history, random_clause(history, literals));
    admit(history, fact.at, solver_assume(history->unknowns.solver, fact.size, 0));
}

static void state_broadcast(struct history *history)
{
    struct solver *solver = history->unknowns.solver;
    const struct sample *a = random_sample(history), *b = random_sample(history);
    enum broadcast_case found = solver_broadcast_case(solver, a->size, b->size);
    bool is_second = found == BROADCAST_IS_SECOND || found == BROADCAST_TO_SECOND;
    struct sample result = {.size = is_second ? b->size : a->size};
    int64_t fits[POINTS];
    for (int p = 0; p < POINTS; p++) {
        fits[p] = a->at[p] == b->at[p] || a->at[p] == 1 || b->at[p] == 1;
        result.at[p] = a->at[p] == 1 ? b->at[p] : a->at[p];
        expect(history, found > BROADCAST_IS_SECOND || fits[p] || !history->now.is_admitted[p],
               "a known broadcast");
    }
    bool is_accepted = found <= BROADCAST_IS_SECOND ||
                       (found == BROADCAST_NEEDS_EQUAL
                            ? solver_equate(solver, a->size, b->size, 0)
                            : solver_broadcast(solver, a->size, b->size, 0,
                                               found == BROADCAST_OPEN ? &result.size : NULL));
    if (admit(history, fits, is_accepted))
        add_sample(history, &result);
}

static void state_counter(struct history *history)
{
    struct solver *solver = history->unknowns.solver;
    struct arena *arena = &history->unknowns.context->arena;
    struct sample low = evaluate(history, random_tree(arena, &history->seed, 1));
    struct sample high = evaluate(history, random_tree(arena, &history->seed, 1)), counter;
    int64_t is_ordered[POINTS];
    for (int p = 0; p < POINTS; p++) {
        is_ordered[p] = low.at[p] <= high.at[p];
        counter.at[p] = is_ordered[p] ? random_between(&history->seed, low.at[p], high.at[p]) : 0;
    }
    inf_size order = size_at_least(history->unknowns.context, high.size, low.size);
    if (!admit(history, is_ordered, solver_assume(solver, order, 0)))
        return;
    counter.size = solver_between(solver, low.size, high.size, 0);
    add_sample(history, &counter);
}

static void take_step(struct history *history)
{
    struct solver *solver = history->unknowns.solver;
    uint64_t choice = random_below(&history->seed, 12);
    if (choice < 3) {
        state_broadcast(history);
    } else if (choice < 7) {
        state_clause(history, choice < 5 ? 1 : random_between(&history->seed, 2, 4));
    } else if (choice < 8) {
        state_counter(history);
    } else if (choice < 9) {
        struct arena *arena = &history->unknowns.context->arena;
        struct sample sample = evaluate(history, random_tree(arena, &history->seed, 1));
        add_sample(history, &sample);
    } else if (choice < 11 && history->depth) {
        history->now = history->outer[--history->depth];
        (choice == 9 ? solver_leave : solver_rewind)(solver, history->now.mark);
    } else {
        history->now.mark = solver_mark(solver);
        history->outer[history->depth++] = history->now;
    }
}

/* A question leaves the points as they were, even if it divides by zero at some. */
static void ask_question(struct history *history, const struct tree *question)
{
    struct solver *solver = history->unknowns.solver;
    struct scope before = history->now;
    struct sample answer = evaluate(history, question);
    inf_size decided = solver_decide(solver, answer.size);
    struct range range = solver_range(solver, answer.size);
    for (int p = 0; p < POINTS; p++) {
        if (!history->now.is_admitted[p])
            continue;
        expect(history, !size_is_constant(decided) || decided == answer.at[p], "a decision");
        expect(history, range.low <= answer.at[p] && answer.at[p] <= range.high, "a range");
    }
    history->now = before;
}

static void run_history(uint64_t number)
{
    inf_context *ctx = context_create(NULL, NULL);
    struct history history = {.number = number, .seed = number, .now.sample_count = UNKNOWNS};
    history.unknowns = random_unknowns(ctx, &history.seed);
    for (int p = 0; p < POINTS; p++) {
        history.now.is_admitted[p] = true;
        for (int i = 0, rest = p; i < UNKNOWNS; i++, rest /= HISTORY_SIDE) {
            struct range range = history.unknowns.ranges[i];
            int64_t value = history.samples[i].at[p] = rest % HISTORY_SIDE - 1;
            history.samples[i].size = history.unknowns.sizes[i];
            history.now.is_admitted[p] &= value >= range.low && value <= range.high;
        }
    }
    for (int step = 0; step < STEPS; step++) {
        take_step(&history);
        ask_question(&history, random_tree(&ctx->arena, &history.seed, step % 2));
        ask_question(&history, random_clause(&history, 1 + step % 3));
    }
    solver_destroy(history.unknowns.solver);
    context_destroy(ctx);
}

static void claims_hold_after_any_history(void **state)
{
    for (uint64_t number = 0; number < *(uint64_t *)*state / 4; number++)
        run_history(number);
}

int main(int argc, char **argv)
{
    uint64_t trials = argc > 1 ? strtoull(argv[1], NULL, 10) : 3000;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(claims_hold_at_every_point, &trials),
        cmocka_unit_test_prestate(conditions_on_one_variable_are_decided, &trials),
        cmocka_unit_test_prestate(claims_hold_after_any_history, &trials)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
