/* compatibility.c - stating that types are compatible, or identical. */
#include "interpreter/compatibility.h"
#include "interpreter/interface.h"
#include "interpreter/relation.h"
#include "type_syntax/printer.h"
#include "types/lattice.h"

/* Whether the others in a list have already made its element or encoding finer than is written. */
static bool is_narrowed(const struct partial_type *partial)
{
    const inf_type *written = partial->written;
    return partial_is_given(partial) && partial->changed && partial->base &&
           (partial->element != type_element_or_self(written) ||
            partial->base->parameters != written->parameters ||
            (written->kind == TYPE_TENSOR && partial->base->encoding != written->encoding));
}

static const char *describe(inf_rule *rule, struct partial_type *partial)
{
    const inf_type *narrowed =
        partial->value && is_narrowed(partial) ? partial_found_type(rule, partial) : NULL;
    if (narrowed)
        return rule_text(rule, "%s can only be %s", partial_name(rule, partial),
                         type_text(rule->context, narrowed));
    const char *type = term_text(rule, term_partial(rule, TERM_TYPE, partial));
    return partial->value ? rule_text(rule, "%s is %s", partial_name(rule, partial), type)
                          : rule_text(rule, "%s is expected", type);
}

static bool differ(inf_rule *rule, enum code code, struct partial_type *a, struct partial_type *b)
{
    if (!a->value && !b->value)
        return rule_fail(rule, code, "%s is not %s",
                         term_text(rule, term_partial(rule, TERM_TYPE, a)),
                         term_text(rule, term_partial(rule, TERM_TYPE, b)));
    return rule_fail(rule, code, "%s, but %s", describe(rule, a), describe(rule, b));
}

static bool set_element(struct partial_type *partial, const inf_type *element)
{
    if (!element)
        return false;
    if (partial->element == element)
        return true;
    partial->changed = true;
    partial->element = element;
    if (partial->base && !type_is_shaped(partial->base))
        partial->base = element;
    return true;
}

static const inf_type *expressed_type(inf_rule *rule, const inf_type *type)
{
    if (type->kind != TYPE_DIALECT || !definition_has_interface(type->definition, "Quantized"))
        return type;
    const inf_type *expressed =
        term_written_type(rule, call_getter(rule, inf_rule_type(rule, type), "expressed"));
    if (!expressed)
        rule_forgive(rule);
    return expressed ? expressed : type;
}

struct graft {
    inf_rule *rule;
    bool conflicts;
};

static inf_size fill_symbolic(void *user, inf_size own, inf_size other, bool is_extent)
{
    (void)user;
    (void)is_extent;
    return size_is_symbolic(own) && size_is_constant(other) ? other : own;
}

static inf_size graft_size(void *user, inf_size own, inf_size other, bool is_extent)
{
    struct graft *graft = user;
    inf_rule *rule = graft->rule;
    (void)is_extent;
    if (own == INF_DYNAMIC || other == INF_DYNAMIC || graft->conflicts)
        return own == INF_DYNAMIC ? other : own;
    graft->conflicts = !rule_equate(rule, term_size(rule, own, CELLS_FROM_SIZE),
                                    term_size(rule, other, CELLS_FROM_SIZE));
    return own;
}

/* The lattice knows nothing of the solver. So it is shown the types without the solver's sizes,
 * which are then put into its answer, and equated where two meet. */
static const inf_type *meet_with_sizes(inf_rule *rule, const inf_type *a, const inf_type *b)
{
    inf_context *ctx = rule->context;
    if (!((a->contents | b->contents) & CONTAINS_SYMBOLIC) || a->kind != TYPE_DIALECT)
        return type_meet(ctx, a, b);
    const inf_type *meet =
        type_meet(ctx, type_erase_symbols(ctx, type_zip_sizes(ctx, a, b, fill_symbolic, NULL)),
                  type_erase_symbols(ctx, type_zip_sizes(ctx, b, a, fill_symbolic, NULL)));
    struct graft graft = {rule, false};
    meet = type_zip_sizes(ctx, meet, a, graft_size, &graft);
    meet = type_zip_sizes(ctx, meet, b, graft_size, &graft);
    return graft.conflicts ? NULL : meet;
}

static bool unify_elements(inf_rule *rule, struct partial_type *a, struct partial_type *b,
                           unsigned ignored)
{
    if (ignored & ASPECT_ELEMENT)
        return true;
    if (!a->element && !b->element)
        return term_wait(rule);
    if (!a->element || !b->element)
        return a->element ? set_element(b, a->element) : set_element(a, b->element);
    if (a->element == b->element)
        return true;
    if (ignored & ASPECT_QUANTIZATION &&
        expressed_type(rule, a->element) == expressed_type(rule, b->element))
        return true;
    const inf_type *meet = meet_with_sizes(rule, a->element, b->element);
    if (!meet)
        return differ(rule, E_TYPE_CONFLICT, a, b);
    return set_element(a, meet) && set_element(b, meet);
}

/* The encoding as far as compatibility is concerned. Bounds are facts about the sizes. */
static const inf_attr *binding_encoding(const inf_type *type, unsigned ignored)
{
    const inf_attr *encoding = type->encoding;
    if (!encoding || ignored & ASPECT_ENCODING)
        return NULL;
    if (encoding->kind != ATTR_DIALECT)
        return encoding;
    bool is_ignored = (ignored & ASPECT_SPARSITY && encoding->definition->ignorable) ||
                      attr_gives_bounds(encoding);
    return is_ignored ? NULL : encoding;
}

/* The container alone: its sizes, element and whatever is ignored are made the same in all. */
static const inf_type *outline(inf_rule *rule, const struct partial_type *partial, unsigned ignored)
{
    const inf_type *container = partial->base;
    inf_type type = *container;
    if (type.rank == 0) /* as is that of a base which a pattern has given */
        type.rank = partial->rank;
    size_t rank = type.rank == UNRANKED ? 0 : (size_t)type.rank;
    inf_size *sizes = RULE_NEW(rule, inf_size, rank);
    for (size_t i = 0; sizes && i < rank; i++)
        sizes[i] = type.kind == TYPE_VECTOR ? 1 : INF_DYNAMIC;
    type.sizes = rank ? sizes : NULL;
    type.element = type_unknown(rule->context);
    type.encoding = binding_encoding(container, ignored);
    if (!sizes || !type.element)
        return NULL;
    const inf_type *outlined = type_get(rule->context, &type);
    return outlined ? type_erase_symbols(rule->context, outlined) : NULL;
}

static bool same_kind(const inf_type *a, const inf_type *b)
{
    return a->kind == b->kind && a->definition == b->definition;
}

static bool is_plain(const inf_type *container)
{
    return container->kind == TYPE_TENSOR && !container->encoding;
}

/* Takes from the meet of two outlines the parameters or the encoding, unless its own is ignored. */
static bool take_outline(inf_rule *rule, struct partial_type *partial, const inf_type *meet,
                         unsigned ignored)
{
    const inf_type *base = partial->base;
    bool is_finer =
        base->kind == TYPE_TENSOR
            ? base->encoding != meet->encoding && base->encoding == binding_encoding(base, ignored)
            : base->parameters != meet->parameters;
    if (!is_finer)
        return true;
    partial->changed = true;
    return (partial->base = type_with_element(rule->context, meet, base->element));
}

static bool unify_containers(inf_rule *rule, struct partial_type *a, struct partial_type *b,
                             unsigned ignored)
{
    if (!same_kind(a->base, b->base))
        return differ(rule, E_TYPE_CONFLICT, a, b);
    if (a->rank != UNRANKED && b->rank != UNRANKED && a->rank != b->rank)
        return differ(rule, E_RANK_CONFLICT, a, b);
    if (is_plain(a->base) && is_plain(b->base))
        return true;
    const inf_type *meet =
        type_meet(rule->context, outline(rule, a, ignored), outline(rule, b, ignored));
    if (!meet)
        return differ(rule, E_TYPE_CONFLICT, a, b);
    return take_outline(rule, a, meet, ignored) && take_outline(rule, b, meet, ignored);
}

/* The identity's strides follow from its sizes, so this comes after those. */
static bool unify_layouts(inf_rule *rule, const struct partial_type *a,
                          const struct partial_type *b, unsigned ignored)
{
    if ((!a->layout && !b->layout) || ignored & (ASPECT_ENCODING | ASPECT_SIZES))
        return true;
    const inf_term *first = partial_layout(rule, a), *second = partial_layout(rule, b);
    return first == &none_term || second == &none_term || rule_equate(rule, first, second);
}

static bool unify(inf_rule *rule, struct partial_type *a, struct partial_type *b, unsigned ignored);

/* Whether a tuple has the partial type at any depth. True also after a failure. */
static bool has_member(inf_rule *rule, const struct partial_type *tuple,
                       const struct partial_type *partial)
{
    bool found = false;
    for (uint32_t i = 0; !found && tuple->members && i < tuple->base->count; i++) {
        if (tuple->members[i] == partial || !rule_descend(rule))
            return true;
        found = has_member(rule, tuple->members[i], partial);
        rule->depth--;
    }
    return found;
}

/* Gives a partial type whose kind is unknown that of `model`. */
static bool adopt_kind(inf_rule *rule, struct partial_type *partial, struct partial_type *model,
                       unsigned ignored)
{
    if (partial->rank != UNRANKED && model->rank != UNRANKED && partial->rank != model->rank)
        return differ(rule, E_RANK_CONFLICT, partial, model);
    if (has_member(rule, model, partial))
        return rule_fail(rule, E_TYPE_CONFLICT, "%s would contain itself",
                         partial_name(rule, partial));
    partial->changed = true;
    if (type_is_shaped(model->base)) {
        inf_type container = *model->base;
        container.encoding = binding_encoding(model->base, ignored);
        partial->layout = container.encoding ? model->layout : NULL;
        return (partial->base = type_get(rule->context, &container));
    }
    if (partial->rank > 0)
        return differ(rule, E_RANK_CONFLICT, partial, model);
    if (partial->rank == UNRANKED && !partial_set_rank(rule, partial, 0))
        return false;
    partial->base = model->base;
    partial->members = model->members;
    return true;
}

static bool unify_members(inf_rule *rule, struct partial_type *a, struct partial_type *b,
                          unsigned ignored)
{
    if (!a->members || !b->members || a->base->count != b->base->count)
        return differ(rule, E_TYPE_CONFLICT, a, b);
    if (!rule_spend(rule, a->base->count) || !rule_descend(rule))
        return false;
    bool fit = true;
    for (uint32_t i = 0; fit && i < a->base->count; i++)
        fit = unify(rule, a->members[i], b->members[i], ignored);
    rule->depth--;
    return fit;
}

/* A value of a union's type that is also of another type has the alternative that fits that. False
 * if there is none; `a` stays a union if there are several. */
static bool choose_alternative(inf_rule *rule, struct partial_type *a, struct partial_type *b)
{
    const inf_type *other = type_erase_symbols(rule->context, partial_to_type(rule, b));
    const inf_type *chosen = other ? type_alternative_for(rule->context, a->base, other) : NULL;
    if (!chosen)
        return differ(rule, E_TYPE_CONFLICT, a, b);
    return type_is_union(chosen) || partial_reopen(rule, a, chosen);
}

static bool unify(inf_rule *rule, struct partial_type *a, struct partial_type *b, unsigned ignored)
{
    if (!partial_open(rule, a) || !partial_open(rule, b))
        return false;
    if (a->base && b->base && type_is_union(a->base) != type_is_union(b->base)) {
        struct partial_type *open = type_is_union(a->base) ? a : b;
        if (!choose_alternative(rule, open, open == a ? b : a))
            return false;
        if (type_is_union(open->base))
            return true;
    }
    if (!a->base && !b->base)
        rule->findings.waiting = true;
    else if (!a->base || !b->base) {
        if (!adopt_kind(rule, a->base ? b : a, a->base ? a : b, ignored))
            return false;
    } else if (type_is_shaped(a->base) || type_is_shaped(b->base)) {
        if (!unify_containers(rule, a, b, ignored))
            return false;
    }
    if (a->members || b->members)
        return unify_members(rule, a, b, ignored);
    if (!unify_elements(rule, a, b, ignored))
        return false;
    if (a->base && !type_is_shaped(a->base))
        return true;
    enum term_kind part = ignored & ASPECT_SIZES ? TERM_RANK : TERM_SHAPE;
    return rule_equate(rule, term_partial(rule, part, a), term_partial(rule, part, b)) &&
           unify_layouts(rule, a, b, ignored);
}

static int completeness(const struct partial_type *partial)
{
    return 4 * (partial->base != NULL) + 2 * (partial->rank != UNRANKED) +
           (partial->element != NULL);
}

bool partials_unify(inf_rule *rule, struct partial_type *const *partials, size_t count,
                    unsigned ignored)
{
    if (count < 2)
        return true;
    struct partial_type *model = partials[0];
    for (size_t i = 0; i < count; i++) {
        if (!partial_open(rule, partials[i]))
            return false;
        model = completeness(partials[i]) > completeness(model) ? partials[i] : model;
    }

    /* The model gathers what each knows; if it has learned a part, a second pass hands that out. */
    for (int pass = 0; pass < 2; pass++) {
        const inf_type *base = model->base, *element = model->element;
        int32_t rank = model->rank;
        for (size_t i = 0; i < count; i++)
            if (partials[i] != model && !unify(rule, model, partials[i], ignored))
                return false;
        if (model->base == base && model->element == element && model->rank == rank)
            break;
    }
    return true;
}

static bool equate_element(inf_rule *rule, const inf_term *open, const inf_term *other)
{
    const inf_type *type = term_written_type(rule, other);
    if (type && type->kind == TYPE_UNKNOWN)
        return term_wait(rule);
    return set_element(open->partial, type);
}

/* A type that is still to be inferred takes the other's written form, and none of its variables:
 * two values of one written type may still differ in size. */
static bool equate_open_type(inf_rule *rule, struct partial_type *open, const inf_type *other)
{
    struct partial_type *model = partial_of_type(rule, other);
    if (!model || !unify(rule, open, model, 0))
        return false;
    if ((!open->written || open->written->kind == TYPE_UNKNOWN) &&
        !(other->contents & CONTAINS_UNKNOWN))
        open->written = other;
    return true;
}

bool types_equate(inf_rule *rule, const inf_term *a, const inf_term *b)
{
    if (a->kind == TERM_ELEMENT)
        return equate_element(rule, a, b);
    if (b->kind == TERM_ELEMENT)
        return equate_element(rule, b, a);
    struct partial_type *x = a->partial, *y = b->partial;
    pin_for_comparison(rule, a, b);
    if (x->written == y->written && partial_is_given(x))
        return true;

    /* Written types have been verified, and what is built from sizes found since is not written. */
    if (rule->dataflow &&
        ((x->value && partial_is_given(x) && !y->value) ||
         (y->value && partial_is_given(y) && !x->value)) &&
        (!x->written || !y->written))
        return true;
    const inf_type *first = term_written_outline(rule, a), *second = term_written_outline(rule, b);
    if (!first || !second || first->is_any || second->is_any)
        return first && second;
    bool x_is_open = x->value && !partial_is_given(x), y_is_open = y->value && !partial_is_given(y);
    if (x_is_open || y_is_open) {
        rule->findings.waiting |= x_is_open && y_is_open;
        return (!x_is_open || equate_open_type(rule, x, second)) &&
               (!y_is_open || equate_open_type(rule, y, first));
    }
    if ((first->contents | second->contents) & CONTAINS_UNKNOWN)
        return unify(rule, x, y, ASPECT_SIZES);
    return type_erase_symbols(rule->context, first) == type_erase_symbols(rule->context, second) ||
           differ(rule, E_TYPE_CONFLICT, x, y);
}
