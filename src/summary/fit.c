/* fit.c - the largest value of a size at which a model fits in some memory.
 *
 * The search halves a range of values, the upper half first. It passes over a range that the solver
 * rules out, or in which the least that the peak can be is too much. So it needs no order among the
 * peaks, and finds a multiple of 128 as quickly as any other number.
 */
#include "summary/summary.h"

#define LARGEST_VALUE (INT64_C(1) << 46)
enum { MOST_RANGES = 1 << 16 };

struct fit_search {
    inf_summary *summary;
    struct solver *solver;
    const struct formula *base; /* the weights and the inputs */
    inf_size variable;
    uint64_t bytes;
    uint32_t ranges;
    uint64_t peak; /* at the value that was found */
};

static int64_t least_value(void *user, const struct factor *factor)
{
    const struct fit_search *search = user;
    inf_size size =
        solver_resolve(search->solver, summary_to_variables(search->summary, factor->size));
    if (size == INF_DYNAMIC)
        return INT64_MAX; /* it has overflowed */
    int64_t low = solver_range(search->solver, size).low;
    return low > 0 ? low : 0;
}

static uint64_t least_peak(struct fit_search *search)
{
    const struct peak *peak = &search->summary->peak;
    uint64_t most = 0;
    for (uint32_t i = 0; i < peak->count; i++) {
        uint64_t own = formula_bound(peak->candidates[i], least_value, search);
        most = own > most ? own : most;
    }
    uint64_t base = formula_bound(search->base, least_value, search);
    return __builtin_add_overflow(base, most, &most) ? UINT64_MAX : most;
}

static inf_size value_of(void *user, struct size_leaf leaf)
{
    const struct fit_search *search = user;
    return solver_resolve(search->solver, summary_to_variables(search->summary, leaf.size));
}

/* The solver takes each requirement for granted, so they are worked out afresh. */
static bool breaks_requirement(struct fit_search *search)
{
    const inf_summary *summary = search->summary;
    for (uint32_t i = 0; i < summary->requirements.count; i++)
        if (size_substitute(summary->context, summary->requirements.items[i], value_of, search) ==
            0)
            return true;
    return false;
}

static bool may_fit(struct fit_search *search, int64_t low, int64_t high)
{
    inf_context *ctx = search->summary->context;
    struct solver *solver = search->solver;
    struct solver_mark mark = solver_mark(solver);
    bool is_allowed =
        low == high ? solver_equate(solver, search->variable, low, 0) && !breaks_requirement(search)
                    : solver_assume(solver, size_at_least(ctx, search->variable, low), 0) &&
                          solver_assume(solver, size_at_least(ctx, high, search->variable), 0);
    search->peak = is_allowed ? least_peak(search) : UINT64_MAX;
    solver_leave(solver, mark);
    return search->peak < UINT64_MAX && search->peak <= search->bytes;
}

/* Zero if there is none, or the search has gone on too long. */
static int64_t largest_in(struct fit_search *search, int64_t low, int64_t high)
{
    if (search->ranges++ >= MOST_RANGES || !may_fit(search, low, high))
        return 0;
    if (low == high)
        return low;
    int64_t middle = low + (high - low) / 2, found = largest_in(search, middle + 1, high);
    return found ? found : largest_in(search, low, middle);
}

/* Whether the inputs or the peak have the size, and no other size determines it. */
struct mention {
    const struct name *name;
    bool is_found;
};

static void note_name(void *user, const struct name *name)
{
    struct mention *mention = user;
    mention->is_found |= name == mention->name;
}

static bool is_open(const inf_summary *summary, const struct name *name)
{
    inf_size size = size_named(summary->context, name);
    struct mention mention = {name, false};
    for (uint32_t i = 0; i < summary->inputs.count; i++)
        type_each_name(summary->context, summary->inputs.items[i].type, note_name, &mention);
    for (uint32_t i = 0; i < summary->formulas.factors.count; i++)
        mention.is_found |= summary->formulas.factors.items[i]->size == size;
    return mention.is_found &&
           solver_present(summary->analysis->dataflow.solver,
                          (inf_size)map_get(&summary->variables, pointer_key(name)).number) == size;
}

#define REFUSE(summary, ...)                                                              \
    report_error(&(summary)->context->diagnostics,                                        \
                 op_place((summary)->module, (summary)->analysis->entry->op), E_ARGUMENT, \
                 __VA_ARGS__)

static const struct name *only_open_size(inf_summary *summary)
{
    enum { MOST_LISTED = 8 };
    struct writer names = {.heap = summary->heap};
    const struct name *open = NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; i < summary->sizes.count && count <= MOST_LISTED; i++) {
        if (!is_open(summary, summary->sizes.items[i]))
            continue;
        open = summary->sizes.items[i];
        write_format(&names, "%s%s", count ? ", " : "", count < MOST_LISTED ? open->text : "...");
        count++;
    }
    if (!count)
        REFUSE(summary, "no size is left open to fit");
    else if (count > 1)
        REFUSE(summary,
               "only one size can be fitted, but these are open: %s; fix others with --size",
               writer_string(&names));
    writer_release(&names);
    return count == 1 ? open : NULL;
}

static bool refuse_partial_peak(inf_summary *summary)
{
    const struct omission *omission = summary->omissions.items;
    while (omission->quantity != PEAK_BYTES)
        omission++;
    return report_error(&summary->context->diagnostics, op_place(summary->module, omission->op),
                        E_ARGUMENT, "no size can be fitted, as the peak cannot be counted: %s",
                        omission->reason);
}

bool summary_fit(inf_summary *summary, uint64_t bytes)
{
    const struct name *name = only_open_size(summary);
    if (!name || summary->peak.is_partial)
        return name && refuse_partial_peak(summary);
    struct fit_search search = {
        .summary = summary,
        .solver = summary->analysis->dataflow.solver,
        .base = amount_add(summary, summary->weight_bytes, summary->input_bytes).counted,
        .variable = summary_to_variables(summary, size_named(summary->context, name)),
        .bytes = bytes,
    };
    if (!search.base)
        return false;
    int64_t value = largest_in(&search, 1, LARGEST_VALUE);
    if (search.ranges > MOST_RANGES)
        return REFUSE(summary, "the search for '%s' gave up after %d ranges of values", name->text,
                      MOST_RANGES);
    if (value > LARGEST_VALUE / 2)
        return REFUSE(summary, "%llu bytes put no limit on '%s'", (unsigned long long)bytes,
                      name->text);
    if (!value) {
        may_fit(&search, 1, LARGEST_VALUE);
        return REFUSE(summary, "no value of '%s' fits in %llu bytes; the peak is at least %llu",
                      name->text, (unsigned long long)bytes, (unsigned long long)search.peak);
    }
    summary->fit.size = name;
    summary->fit.value = value;
    summary->fit.bytes = bytes;
    summary->fit.peak = search.peak;
    return true;
}
