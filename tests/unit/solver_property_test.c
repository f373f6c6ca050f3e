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

int main(int argc, char **argv)
{
    uint64_t trials = argc > 1 ? strtoull(argv[1], NULL, 10) : 3000;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(claims_hold_at_every_point, &trials),
        cmocka_unit_test_prestate(conditions_on_one_variable_are_decided, &trials)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
