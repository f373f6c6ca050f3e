/* naming.c - naming the solver's variables in messages, after the values that hold them. */
#include "interpreter/naming.h"
#include "types/polynomial.h"

/* How many names, or values before an op's operands, are searched: many errors take linear time. */
enum { BUDGET_SEARCHED = 1024 };

struct size_naming {
    const struct dataflow_state *dataflow;
    const struct environment *environment;
    const inf_rule *rule; /* whose results have no facts yet, or NULL */
    inf_value last;
};

/* `dim(%x, 0)`, `%shape[1]`, or `%i` for a value that holds one integer. */
static inf_size cell_name(const inf_module *module, inf_value value, uint32_t index,
                          bool is_element, bool is_single)
{
    inf_context *ctx = module->context;
    struct writer text = {.heap = &ctx->heap};
    write_string(&text, is_element ? "" : "dim(");
    value_write_name(module, value, &text);
    if (!is_single)
        write_format(&text, is_element ? "[%u]" : ", %u)", index);
    const struct name *name = name_get(ctx, span_of(writer_string(&text)));
    writer_release(&text);
    return name ? size_named(ctx, name) : INF_DYNAMIC;
}

static inf_size name_in_value(const struct size_naming *naming, inf_value value, inf_size variable)
{
    const inf_module *module = naming->dataflow->module;
    const struct binding *binding = environment_binding(naming->environment, value);
    const struct fact *fact =
        binding ? fact_numbered(&naming->dataflow->facts, binding->fact) : NULL;
    if (!fact || !fact->newest_variable)
        return INF_DYNAMIC;
    for (int32_t i = 0; type_is_ranked(fact->type) && i < fact->type->rank; i++)
        if (fact->type->sizes[i] == variable)
            return cell_name(module, value, (uint32_t)i, false, false);
    for (uint32_t i = 0; i < fact->count; i++)
        if (fact->contents[i] == variable)
            return cell_name(module, value, i, true, fact->count == 1);
    return INF_DYNAMIC;
}

static inf_size name_in_results(const inf_rule *rule, inf_size variable)
{
    for (uint32_t i = 0; i < rule->op->result_count; i++) {
        const struct partial_type *partial = rule->partials[rule->op->operand_count + i];
        for (int32_t d = 0; partial && partial->value && partial->sizes && d < partial->rank; d++)
            if (partial->sizes[d] && partial->sizes[d]->size == variable)
                return cell_name(rule->module, partial->value, (uint32_t)d, false, false);
    }
    return INF_DYNAMIC;
}

/* What the function's own types call it. Of several names, the first that they have. */
static inf_size name_in_environment(const struct size_naming *naming, inf_size variable)
{
    inf_context *ctx = naming->dataflow->module->context;
    const struct map *names = &naming->environment->names;
    const struct name *name = NULL;
    uint32_t oldest = UINT32_MAX;
    if (!names->count || names->count > BUDGET_SEARCHED)
        return INF_DYNAMIC;
    for (uint32_t i = 0; i <= names->mask; i++) {
        inf_size size = (inf_size)names->slots[i].value.number;
        if (names->slots[i].key && solver_resolve(naming->dataflow->solver, size) == variable &&
            size_newest_variable(ctx, size) < oldest) {
            oldest = size_newest_variable(ctx, size);
            /* NOLINTNEXTLINE(performance-no-int-to-ptr): the key was made of this pointer */
            name = (const struct name *)(uintptr_t)names->slots[i].key;
        }
    }
    return name ? size_named(ctx, name) : INF_DYNAMIC;
}

/* The earliest value that holds a variable is taken to be where it came from. */
static inf_size name_leaf(void *user, struct size_leaf leaf)
{
    const struct size_naming *naming = user;
    inf_size name = leaf.name ? leaf.size : solver_present(naming->dataflow->solver, leaf.size);
    if (name == INF_DYNAMIC && naming->environment)
        name = name_in_environment(naming, leaf.size);
    inf_value value = naming->last > BUDGET_SEARCHED ? naming->last - BUDGET_SEARCHED : 0;
    for (; name == INF_DYNAMIC && naming->environment && value <= naming->last; value++)
        name = name_in_value(naming, value, leaf.size);
    if (name == INF_DYNAMIC && naming->rule)
        name = name_in_results(naming->rule, leaf.size);
    return name == INF_DYNAMIC ? leaf.size : name;
}

static inf_size name_size(struct size_naming naming, inf_size size)
{
    struct solver *solver = naming.dataflow->solver;
    inf_size shown = size_is_symbolic(size) ? solver_present(solver, size) : size;
    if (shown != INF_DYNAMIC || size == INF_DYNAMIC)
        return shown;
    return size_substitute(naming.dataflow->module->context, solver_resolve(solver, size),
                           name_leaf, &naming);
}

inf_size dataflow_name_size(const struct dataflow_state *dataflow,
                            const struct environment *environment, inf_value holder, inf_size size)
{
    return name_size((struct size_naming){dataflow, environment, .last = holder}, size);
}

inf_size rule_name_size(const inf_rule *rule, inf_size size)
{
    if (!rule->dataflow)
        return size_is_symbolic(size) ? solver_present(rule->solver, size) : size;
    struct size_naming naming = {rule->dataflow, rule->dataflow->environment,
                                 rule->op ? rule : NULL, 0};
    for (uint32_t i = 0; rule->op && i < rule->op->operand_count; i++)
        naming.last = rule->op->operands[i] > naming.last ? rule->op->operands[i] : naming.last;
    return name_size(naming, size);
}

/* "at most 4" or "at least 7", if that is why the size is not `other`; otherwise NULL. */
static const char *bound_text(inf_rule *rule, inf_size size, inf_size other)
{
    struct range own = solver_range(rule->solver, size), theirs = solver_range(rule->solver, other);
    if (own.high < theirs.low)
        return rule_text(rule, "at most %lld", (long long)own.high);
    return own.low > theirs.high ? rule_text(rule, "at least %lld", (long long)own.low) : NULL;
}

/* "a multiple of 2" or "1 more than a multiple of 4"; otherwise NULL. */
static const char *congruence_text(inf_rule *rule, inf_size size)
{
    struct polynomial polynomial = polynomial_of(rule->context, solver_resolve(rule->solver, size));
    long long modulus = polynomial_content(polynomial);
    if (modulus < 2)
        return NULL;
    long long rest = polynomial.constant % modulus;
    return rest ? rule_text(rule, "%lld more than a multiple of %lld",
                            rest < 0 ? rest + modulus : rest, modulus)
                : rule_text(rule, "a multiple of %lld", modulus);
}

const char *conflicting_size_text(inf_rule *rule, inf_size size, inf_size other, bool ends_clause)
{
    inf_size shown = rule_name_size(rule, size);
    const char *text = size_text(rule, size);
    if (size_is_constant(shown) || size == INF_DYNAMIC)
        return text;
    const char *bound = bound_text(rule, size, other);
    if (shown == INF_DYNAMIC || size_newest_variable(rule->context, shown)) {
        const char *known = bound ? bound : congruence_text(rule, size);
        return known ? known : text;
    }
    const struct atom *atom = size_as_atom(rule->context, shown);
    return bound && ends_clause && atom && atom->name
               ? rule_text(rule, "%s, which is %s", text, bound)
               : text;
}
