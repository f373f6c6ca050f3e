/* clauses.c - conditions that are an `or` of comparisons.
 *
 * Broadcasts and guarded bounds state many, and nearly all stay open for good. So a clause bounds
 * nothing, and is split into cases only where its literals may interact. It waits until at most one
 * of them is left, for which it is enough to watch two.
 */
#include "size_solver/state.h"

enum { WATCHED_LITERALS = 2 };

bool visit_watched_variables(const inf_context *ctx, inf_size clause, variable_visitor *visit,
                             void *user)
{
    const struct term *literals = polynomial_of(ctx, clause).terms;
    for (uint32_t i = 0; i < WATCHED_LITERALS; i++)
        if (!size_visit_variables(ctx, atom_numbered(ctx, literals->factors[i])->size, visit, user))
            return false;
    return true;
}

/* They must be about one variable, or about two that meet inside a min, a max or a division. */
bool literals_may_interact(const inf_context *ctx, struct polynomial clause)
{
    uint32_t mentions = 0;
    for (uint32_t i = term_degree(clause.terms); i-- > 0;)
        mentions +=
            polynomial_of(ctx, atom_numbered(ctx, clause.terms->factors[i])->size).variable_count;
    return clause.variable_count == 1 ||
           (clause.variable_count == 2 && mentions > 2 && clause.depth > 2);
}

bool clause_is_at_rest(struct solver *solver, inf_size clause)
{
    const struct term *literals = polynomial_of(solver->context, clause).terms;
    for (uint32_t i = 0; i < WATCHED_LITERALS; i++) {
        const struct atom *atom = atom_numbered(solver->context, literals->factors[i]);
        if (!is_expanded(solver, atom->left) || !intervals_suffice(solver, atom->left))
            return false;
        struct range range = quick_range(solver, atom->left);
        bool is_open = atom->kind == ATOM_NONNEGATIVE
                           ? range.low < 0 && range.high >= 0
                           : range.low <= 0 && range.high >= 0 && range.low < range.high &&
                                 !find_fact(solver, size_not(solver->context, atom->size));
        if (!is_open)
            return false;
    }
    return true;
}

static inf_size resolve_literal(void *solver, const struct atom *atom)
{
    return solver_resolve(solver, atom->size);
}

inf_size resolve_literals(struct solver *solver, inf_size clause)
{
    return size_map_atoms(solver->context, clause, resolve_literal, solver);
}

inf_size solver_decide(struct solver *solver, inf_size condition)
{
    inf_context *ctx = solver->context;
    condition = solver_resolve(solver, condition);
    struct polynomial clause = polynomial_of(ctx, condition);
    if (!clause.is_clause)
        return condition;
    struct solver_mark mark = solver_mark(solver);
    bool may_fail = true;
    refuel(solver);
    solver->supposing++;
    for (uint32_t i = term_degree(clause.terms); may_fail && i-- > 0;) {
        inf_size atom = atom_numbered(ctx, clause.terms->factors[i])->size;
        may_fail = assume(solver, clause_negates(clause, i) ? atom : size_not(ctx, atom));
    }
    solver_leave(solver, mark);
    solver->supposing--;
    return may_fail ? condition : true;
}
