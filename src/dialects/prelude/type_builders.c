/* type_builders.c - the prelude's functions that build types and relate them. */
#include "base/limits.h"
#include "dialects/prelude/functions.h"
#include "interpreter/compatibility.h"
#include "interpreter/relation.h"
#include "types/affine.h"
#include "types/lattice.h"

/* A type of the kind of `container` that shares the sizes, so that it can learn and teach them. */
static struct partial_type *build_shaped(inf_rule *rule, inf_type container, const inf_term *sizes,
                                         const inf_term *element)
{
    const inf_type *element_type = term_written_type(rule, element);
    if (!element_type && !term_expect(rule, element, TERM_TYPE))
        return NULL;
    bool is_ranked = !term_is_unknown(sizes) && sizes->kind != TERM_NONE;
    if (is_ranked && !(sizes = size_list(rule, sizes)))
        return NULL;
    if (is_ranked && sizes->count > LIMIT_RANK) {
        rule_fail(rule, E_LIMIT, "a rank of %u is more than %d", sizes->count, LIMIT_RANK);
        return NULL;
    }
    size_t rank = is_ranked ? sizes->count : 0;
    struct partial_type *partial = RULE_NEW(rule, struct partial_type, 1);
    inf_size *blank = RULE_NEW(rule, inf_size, rank);
    if (!partial || !blank || !element_type)
        return NULL;
    for (size_t i = 0; i < rank; i++)
        blank[i] = container.kind == TYPE_VECTOR ? 1 : INF_DYNAMIC;
    container.interfaces |= TYPE_SHAPED;
    container.rank = is_ranked ? (int32_t)rank : UNRANKED;
    container.sizes = rank ? blank : NULL;
    container.element = element_type;
    container.encoding = is_ranked ? container.encoding : NULL;
    rule->findings.waiting |= term_is_unknown(sizes);
    *partial =
        (struct partial_type){.position = NO_CELL,
                              .is_open = true,
                              .base = type_get(rule->context, &container),
                              .rank = container.rank,
                              .sizes = is_ranked ? (const inf_term **)sizes->items : NULL,
                              .origins = RULE_NEW(rule, cell_set, rank),
                              .element = element_type->kind == TYPE_UNKNOWN ? NULL : element_type};
    return partial->base && partial->origins ? partial : NULL;
}

const inf_term *builtin_tensor(inf_rule *rule, const inf_term *const *arguments)
{
    return term_partial(
        rule, TERM_TYPE,
        build_shaped(rule, (inf_type){.kind = TYPE_TENSOR}, arguments[0], arguments[1]));
}

const inf_term *builtin_vector(inf_rule *rule, const inf_term *const *arguments)
{
    inf_type container = {.kind = TYPE_VECTOR};
    const inf_term *scalable = arguments[2];
    for (uint32_t i = 0; scalable->kind == TERM_LIST && i < scalable->count && i < 64; i++)
        container.scalable |= (uint64_t)(rule_truth(rule, scalable->items[i]) == true) << i;
    return term_partial(rule, TERM_TYPE, build_shaped(rule, container, arguments[0], arguments[1]));
}

static struct partial_type *give_strides(inf_rule *rule, struct partial_type *partial,
                                         const inf_term *layout)
{
    inf_size *blank = partial ? RULE_NEW(rule, inf_size, layout->count) : NULL;
    if (!blank || !(layout = size_list(rule, layout)))
        return NULL;
    if ((int64_t)layout->count != (int64_t)partial->rank + 1 || partial->rank == UNRANKED) {
        rule_fail(rule, E_RANK_CONFLICT, "%s are not strides and an offset for rank %d",
                  term_text(rule, layout), partial->rank);
        return NULL;
    }
    for (uint32_t i = 0; i < layout->count; i++)
        blank[i] = INF_DYNAMIC;
    partial->layout = (const inf_term **)layout->items;
    partial->base =
        type_with_encoding(rule->context, partial->base,
                           attr_strided(rule->context, blank, layout->count - 1, INF_DYNAMIC));
    return partial->base ? partial : NULL;
}

const inf_term *builtin_memref(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_attr *layout = arguments[2]->attr;
    bool is_identity = layout && layout->kind == ATTR_AFFINE_MAP && affine_map_is_identity(layout);
    inf_type container = {.kind = TYPE_MEMREF,
                          .encoding = is_identity ? NULL : layout,
                          .memory_space = arguments[3]->attr};
    struct partial_type *partial = build_shaped(rule, container, arguments[0], arguments[1]);
    if (arguments[2]->kind == TERM_LIST && !layout) {
        const inf_term *strides = term_flatten(rule, arguments[2]);
        if (!strides || term_is_unknown(strides))
            return strides;
        partial = give_strides(rule, partial, strides);
    }
    return term_partial(rule, TERM_TYPE, partial);
}

const inf_term *builtin_tuple(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_term *list = arguments[0];
    if (!term_expect(rule, list, TERM_LIST))
        return NULL;
    const inf_type **types = RULE_NEW(rule, const inf_type *, list->count);
    struct partial_type **members = RULE_NEW(rule, struct partial_type *, list->count);
    if (!types || !members)
        return NULL;
    for (uint32_t i = 0; i < list->count; i++)
        if (!(members[i] = partial_of(rule, list->items[i])) ||
            !(types[i] = term_written_type(rule, list->items[i])))
            return NULL;
    struct partial_type *partial =
        partial_of(rule, inf_rule_type(rule, type_tuple(rule->context, types, list->count)));
    if (partial)
        partial->members = members;
    return term_partial(rule, TERM_TYPE, partial);
}

const inf_term *builtin_complex(inf_rule *rule, const inf_term *const *arguments)
{
    if (!term_expect(rule, arguments[0], TERM_TYPE))
        return NULL;
    return inf_rule_type(rule, type_complex(rule->context, term_written_type(rule, arguments[0])));
}

const inf_term *builtin_integer(inf_rule *rule, const inf_term *const *arguments)
{
    int64_t width;
    if (!term_expect(rule, arguments[0], TERM_SIZE) ||
        !term_expect(rule, arguments[1], TERM_STRING))
        return NULL;
    if (!size_is_constant(width = rule_read_size(rule, arguments[0])))
        return term_wait(rule);
    if (width < 0 || width > LIMIT_INTEGER_WIDTH)
        return inf_rule_fail(rule, "would need an integer of %lld bits", (long long)width);
    struct span sign = name_span(arguments[1]->name);
    return inf_rule_type(rule, type_integer(rule->context, (uint32_t)width,
                                            span_is(sign, "signed")     ? SIGNED
                                            : span_is(sign, "unsigned") ? UNSIGNED
                                                                        : SIGNLESS));
}

/* A type like `model` with the same sizes and strides. It is also written as `written`. */
static const inf_term *rebuild(inf_rule *rule, struct partial_type *model, const inf_attr *encoding,
                               const inf_term *element, const inf_type *written)
{
    inf_type container = *model->base;
    container.encoding = encoding;
    const inf_term *sizes =
        model->rank == UNRANKED ? &none_term : term_list(rule, model->sizes, (size_t)model->rank);
    struct partial_type *partial =
        sizes && element ? build_shaped(rule, container, sizes, element) : NULL;
    if (partial) {
        partial->layout = encoding == model->base->encoding ? model->layout : NULL;
        partial->written = written;
    }
    return term_partial(rule, TERM_TYPE, partial);
}

const inf_term *builtin_with_element(inf_rule *rule, const inf_term *const *arguments)
{
    struct partial_type *partial = partial_of(rule, arguments[0]);
    if (!partial || !term_expect(rule, arguments[1], TERM_TYPE))
        return NULL;
    if (!partial->base || !type_is_shaped(partial->base))
        return partial->base ? arguments[1] : term_wait(rule);
    const inf_type *written = term_written_type(rule, arguments[0]);
    if (!written)
        return NULL;
    return rebuild(
        rule, partial, partial->base->encoding, arguments[1],
        type_with_element(rule->context, written, term_written_type(rule, arguments[1])));
}

const inf_term *builtin_with_encoding(inf_rule *rule, const inf_term *const *arguments)
{
    struct partial_type *partial = partial_of(rule, arguments[0]);
    if (!partial || !partial->base)
        return partial ? term_wait(rule) : NULL;
    const inf_type *written = term_written_type(rule, arguments[0]);
    if (!written || !type_is_ranked(written))
        return written ? term_partial(rule, TERM_TYPE, partial) : NULL;
    const inf_attr *encoding = arguments[1]->attr;
    return rebuild(rule, partial, encoding,
                   term_settle(rule, term_partial(rule, TERM_ELEMENT, partial)),
                   type_with_encoding(rule->context, written, encoding));
}

const inf_term *builtin_with_shape(inf_rule *rule, const inf_term *const *arguments)
{
    struct partial_type *partial = partial_of(rule, arguments[0]);
    if (!partial || !partial->base)
        return partial ? term_wait(rule) : NULL;
    if (!type_is_shaped(partial->base))
        return inf_rule_fail(rule, "needs %s to be shaped", term_text(rule, arguments[0]));
    inf_type container = *partial->base;
    if (container.kind == TYPE_MEMREF)
        container.encoding = NULL;
    const inf_term *element = term_settle(rule, term_partial(rule, TERM_ELEMENT, partial));
    return element
               ? term_partial(rule, TERM_TYPE, build_shaped(rule, container, arguments[1], element))
               : NULL;
}

static const inf_term *unify_items(inf_rule *rule, const inf_term *items, unsigned ignored)
{
    if (!term_expect(rule, items, TERM_LIST))
        return NULL;
    const inf_term *list = term_flatten(rule, items);
    if (!list || term_is_unknown(list))
        return list;
    struct partial_type **partials = RULE_NEW(rule, struct partial_type *, list->count);
    for (uint32_t i = 0; partials && i < list->count; i++)
        if (!(partials[i] = partial_of(rule, list->items[i])))
            return NULL;
    if (partials && partials_unify(rule, partials, list->count, ignored))
        return &true_term;
    rule->failure.summary = "needs compatible types";
    return NULL;
}

const inf_term *builtin_compatible(inf_rule *rule, const inf_term *const *arguments)
{
    return unify_items(rule, arguments[0], 0);
}

const inf_term *builtin_compatible_ignoring(inf_rule *rule, const inf_term *const *arguments)
{
    static const char *const aspects[] = {"sparsity", "encoding", "quantization", "element"};
    const inf_term *names = term_flatten(rule, arguments[0]);
    if (!term_expect(rule, names, TERM_LIST))
        return NULL;
    unsigned ignored = 0;
    for (uint32_t i = 0; i < names->count; i++) {
        size_t bit = 0;
        if (!term_expect(rule, names->items[i], TERM_STRING))
            return NULL;
        while (bit < COUNT_OF(aspects) && strcmp(aspects[bit], names->items[i]->name->text) != 0)
            bit++;
        if (bit == COUNT_OF(aspects))
            return inf_rule_fail(rule, "ignores '%s', which is no aspect of a type",
                                 names->items[i]->name->text);
        ignored |= 1U << bit;
    }
    return unify_items(rule, arguments[1], ignored);
}

typedef const inf_type *lattice_operation(inf_context *ctx, const inf_type *const *types,
                                          size_t count, struct mismatch *mismatch);

static const inf_term *combine(inf_rule *rule, lattice_operation *operation, const inf_term *items)
{
    const inf_term *list = term_flatten(rule, items);
    if (!list || term_is_unknown(list))
        return list;
    const inf_type **types = RULE_NEW(rule, const inf_type *, list->count);
    for (uint32_t i = 0; types && i < list->count; i++)
        if (!(types[i] = term_written_type(rule, list->items[i])))
            return &none_term;
    const inf_type *type =
        types && list->count ? operation(rule->context, types, list->count, NULL) : NULL;
    return type ? inf_rule_type(rule, type) : &none_term;
}

const inf_term *builtin_meet(inf_rule *rule, const inf_term *const *arguments)
{
    return combine(rule, type_meet_all, arguments[0]);
}

const inf_term *builtin_refines(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_type *fine = term_written_type(rule, arguments[0]);
    const inf_type *coarse = term_written_type(rule, arguments[1]);
    if (!fine || !coarse)
        return &false_term;
    return (fine->contents | coarse->contents) & CONTAINS_UNKNOWN
               ? term_wait(rule)
               : term_bool(type_refines(rule->context, fine, coarse));
}

const inf_term *builtin_join(inf_rule *rule, const inf_term *const *arguments)
{
    return combine(rule, type_join_all, arguments[0]);
}
