/* lattice.c - meets and joins, part by part over a whole list of types. */
#include "types/lattice.h"

#include "types/affine.h"

/* One meet or join in progress. */
struct combiner {
    inf_context *context;
    bool meet;
    struct arena scratch;
    struct mismatch mismatch;
};

/* The types that are combined, or the corresponding parts of such. */
struct inputs {
    const inf_type *const *types;
    size_t count;
};

static const inf_type *combine(struct combiner *combiner, struct inputs inputs);

static bool disagree(struct combiner *combiner, const inf_type *first, const inf_type *second,
                     const char *part)
{
    combiner->mismatch = (struct mismatch){first, second, part, 0};
    return false;
}

static const inf_type **new_column(struct combiner *combiner, size_t count)
{
    return ARENA_ARRAY(&combiner->scratch, const inf_type *, count);
}

typedef bool type_test(const inf_type *type);

/* Those that pass the test. `types` is NULL if memory runs out. */
static struct inputs select_inputs(struct combiner *combiner, struct inputs inputs, type_test *test)
{
    const inf_type **selected = new_column(combiner, inputs.count);
    size_t count = 0;
    for (size_t i = 0; selected && i < inputs.count; i++)
        if (test(inputs.types[i]))
            selected[count++] = inputs.types[i];
    return (struct inputs){selected, count};
}

/* What is known so far of one size, stride or offset. Start it zeroed. */
struct combined_size {
    inf_size shared;         /* what all the inputs say, or INF_DYNAMIC */
    inf_size constant;       /* what any of them says, if there is a witness */
    const inf_type *witness; /* the first input with a constant */
    bool started;
};

/* False if a meet is given two constants. */
static bool extent_add(struct combiner *combiner, struct combined_size *extent,
                       const inf_type *input, inf_size size, const char *part)
{
    extent->shared = !extent->started || extent->shared == size ? size : INF_DYNAMIC;
    extent->started = true;
    if (!combiner->meet || !size_is_constant(size))
        return true;
    if (!extent->witness) {
        extent->witness = input;
        extent->constant = size;
    }
    return extent->constant == size || disagree(combiner, extent->witness, input, part);
}

static inf_size extent_size(const struct combined_size *extent)
{
    return extent->witness ? extent->constant : extent->shared;
}

/* Of inputs with one rank. An input without a rank, if there was one, shares no name. */
static inf_size *combine_sizes(struct combiner *combiner, struct inputs ranked, bool had_unranked)
{
    int32_t rank = ranked.types[0]->rank;
    inf_size *sizes = ARENA_ARRAY(&combiner->scratch, inf_size, (size_t)rank);
    for (int32_t dimension = 0; sizes && dimension < rank; dimension++) {
        struct combined_size extent = {.shared = INF_DYNAMIC, .started = had_unranked};
        for (size_t i = 0; i < ranked.count; i++) {
            const inf_type *input = ranked.types[i];
            if (!extent_add(combiner, &extent, input, input->sizes[dimension], "sizes")) {
                combiner->mismatch.dimension = dimension;
                return NULL;
            }
        }
        sizes[dimension] = extent_size(&extent);
    }
    return sizes;
}

/* Adds `input` to the combination so far, or leaves that alone and gives false. */
typedef bool fold_step(struct combiner *combiner, inf_type *result, const inf_type *input);

/* Two inputs may have no join until a third is above both, so a failure gets a second try. */
static bool fold(struct combiner *combiner, struct inputs inputs, inf_type *result, fold_step *step,
                 const char *part)
{
    size_t first_failure = inputs.count;
    for (size_t i = 1; i < inputs.count; i++)
        if (!step(combiner, result, inputs.types[i]) && i < first_failure)
            first_failure = i;
    for (size_t i = first_failure; i < inputs.count; i++)
        if (!step(combiner, result, inputs.types[i]))
            return disagree(combiner, inputs.types[0], inputs.types[i], part);
    return true;
}

static bool is_refinable(const inf_context *ctx, const struct type_definition *definition)
{
    return definition && definition->refinable && ctx->hooks;
}

static bool add_encoding(struct combiner *combiner, inf_type *result, const inf_type *input)
{
    inf_context *ctx = combiner->context;
    const inf_attr *a = result->encoding, *b = input->encoding;
    if (a == b)
        return true;
    if (!is_refinable(ctx, (a ? a : b)->definition) || (a && b && a->definition != b->definition))
        return false;
    const inf_attr *combined = ctx->hooks->combine_attrs(ctx, combiner->meet, a, b);
    if (combined)
        result->encoding = combined->kind == ATTR_UNIT ? NULL : combined;
    return combined;
}

/* An input's encoding, if all that there are give bounds and are of one kind; otherwise NULL. */
static const inf_attr *common_bounds(struct inputs ranked)
{
    const inf_attr *model = NULL;
    for (size_t i = 0; i < ranked.count; i++) {
        const inf_attr *encoding = ranked.types[i]->encoding;
        if (encoding &&
            (!attr_gives_bounds(encoding) || (model && model->definition != encoding->definition)))
            return NULL;
        model = encoding ? encoding : model;
    }
    return model;
}

/* The most that each size of a tensor can be, or INT64_MAX. */
static bool read_capacity(inf_context *ctx, const inf_type *tensor, int64_t *most)
{
    if (tensor->encoding &&
        !ctx->hooks->read_bounds(ctx, tensor->encoding, most, (size_t)tensor->rank))
        return false;
    for (int32_t i = 0; i < tensor->rank; i++)
        most[i] = size_is_constant(tensor->sizes[i])              ? tensor->sizes[i]
                  : tensor->encoding && size_is_constant(most[i]) ? most[i]
                                                                  : INT64_MAX;
    return true;
}

static const inf_type *input_with_size(struct inputs ranked, size_t dimension, inf_size size)
{
    size_t i = 0;
    while (i + 1 < ranked.count && ranked.types[i]->sizes[dimension] != size)
        i++;
    return ranked.types[i];
}

/* A static size counts as its own bound, and needs none in the result, whose sizes are set. */
static bool combine_bounds(struct combiner *combiner, struct inputs ranked, inf_type *result,
                           const inf_attr *model)
{
    size_t rank = (size_t)result->rank;
    int64_t *bounds = ARENA_ARRAY(&combiner->scratch, int64_t, rank);
    int64_t *most = ARENA_ARRAY(&combiner->scratch, int64_t, rank);
    for (size_t i = 0; i < ranked.count; i++) {
        if (!bounds || !most || !read_capacity(combiner->context, ranked.types[i], most))
            return false;
        for (size_t d = 0; d < rank; d++) {
            inf_size size = result->sizes[d];
            if (size_is_constant(size) && size > most[d])
                return disagree(combiner, input_with_size(ranked, d, size), ranked.types[i],
                                "bounds");
            if (!i || (most[d] < bounds[d]) == combiner->meet)
                bounds[d] = most[d];
        }
    }
    bool is_bounded = false;
    for (size_t d = 0; d < rank; d++) {
        if (size_is_constant(result->sizes[d]) || bounds[d] == INT64_MAX)
            bounds[d] = INF_DYNAMIC;
        is_bounded |= bounds[d] != INF_DYNAMIC;
    }
    inf_context *ctx = combiner->context;
    result->encoding = is_bounded ? ctx->hooks->with_bounds(ctx, model, bounds, rank) : NULL;
    return !is_bounded || result->encoding;
}

/* MLIR leaves the identity's strides outside an empty dimension open. The lattice takes them as the
 * products that they are, so that a join agrees with `make_contiguous`. */
static void zero_empty_strides(const inf_type *identity, inf_size *strides)
{
    for (int32_t i = identity->rank - 1; i > 0; i--)
        if (!identity->sizes[i] || !strides[i])
            strides[i - 1] = 0;
}

/* A memref's strides and then its offset, each combined over the inputs that say something: in a
 * meet the identity says more than its strides do, and is left to `make_contiguous`. */
static struct combined_size *combine_strides(struct combiner *combiner, struct inputs ranked)
{
    size_t count = (size_t)ranked.types[0]->rank + 1;
    struct combined_size *extents = ARENA_ARRAY(&combiner->scratch, struct combined_size, count);
    inf_size *strides = ARENA_ARRAY(&combiner->scratch, inf_size, count);
    if (!extents || !strides)
        return NULL;
    for (size_t i = 0; i < ranked.count; i++) {
        const inf_type *input = ranked.types[i];
        if (combiner->meet && !input->encoding)
            continue;
        if (!memref_strides(combiner->context, input, strides))
            return NULL;
        if (!input->encoding)
            zero_empty_strides(input, strides);
        for (size_t j = 0; j < count; j++)
            if (!extent_add(combiner, &extents[j], input, strides[j],
                            j + 1 < count ? "strides" : "offsets"))
                return NULL;
    }
    return extents;
}

/* Under the identity layout each stride is the product of the sizes after it. So a constant stride
 * may fix a size or contradict them; then its witness is returned, and otherwise NULL. A product
 * of several unknown sizes is a fact that no type can hold, and is only checked. */
static const inf_type *make_contiguous(const struct combined_size *strides, int32_t rank,
                                       inf_size *sizes)
{
    inf_size known = 1, *unknown = NULL;
    int32_t unknown_count = 0;
    for (int32_t i = rank - 1; i >= 0; i--) {
        if (strides[i].witness) {
            inf_size stride = strides[i].constant;
            if (!known) /* a product with a factor of 0 says nothing of the others */
                unknown_count = 0;
            if (unknown_count ? stride < 0 || stride % known : stride != known)
                return strides[i].witness;
            if (unknown_count == 1)
                *unknown = stride / known;
            known = stride;
            unknown_count = 0;
        }
        if (!size_is_constant(sizes[i])) {
            unknown = &sizes[i];
            unknown_count++;
        } else if (__builtin_mul_overflow(known, sizes[i], &known)) {
            break;
        }
    }
    return strides[rank].constant ? strides[rank].witness : NULL;
}

/* The identity lies below any strided layout that describes it. */
static bool combine_layouts(struct combiner *combiner, struct inputs ranked, inf_type *result,
                            inf_size *sizes)
{
    const inf_type *identity = NULL, *strided = NULL;
    for (size_t i = 0; i < ranked.count; i++) {
        const inf_attr *layout = ranked.types[i]->encoding;
        if (layout && layout->kind != ATTR_STRIDED)
            return fold(combiner, ranked, result, add_encoding, "layouts");
        *(layout ? &strided : &identity) = ranked.types[i];
    }
    if (!strided)
        return true;
    struct combined_size *extents = combine_strides(combiner, ranked);
    size_t rank = (size_t)result->rank;
    inf_size *strides = ARENA_ARRAY(&combiner->scratch, inf_size, rank);
    if (!extents || !strides)
        return false;
    if (combiner->meet && identity) {
        const inf_type *conflict = make_contiguous(extents, result->rank, sizes);
        result->encoding = NULL;
        return !conflict || disagree(combiner, identity, conflict, "layouts");
    }
    for (size_t i = 0; i < rank; i++)
        strides[i] = extent_size(&extents[i]);
    result->encoding =
        attr_strided(combiner->context, strides, (uint32_t)rank, extent_size(&extents[rank]));
    return result->encoding;
}

static bool forget_shape(inf_type *result)
{
    result->rank = UNRANKED;
    result->sizes = NULL;
    result->encoding = NULL;
    return true;
}

/* Joins two ranks, unless that would drop an encoding that has not agreed to it. */
static bool join_ranks(struct combiner *combiner, struct inputs ranked, const inf_type *other,
                       inf_type *result)
{
    for (size_t i = 0; result->kind == TYPE_TENSOR && i < ranked.count; i++) {
        const inf_attr *encoding = ranked.types[i]->encoding;
        if (encoding && !attr_gives_bounds(encoding) &&
            !is_refinable(combiner->context, encoding->definition))
            return disagree(combiner, ranked.types[0], other, "ranks");
    }
    return forget_shape(result);
}

/* Sets the rank, the sizes and the encoding or layout. */
static bool combine_shapes(struct combiner *combiner, struct inputs inputs, inf_type *result)
{
    struct inputs ranked = select_inputs(combiner, inputs, type_is_ranked);
    if (!ranked.types)
        return false;
    bool had_unranked = ranked.count < inputs.count;
    if (!ranked.count || (had_unranked && !combiner->meet))
        return forget_shape(result);
    const inf_type *first = ranked.types[0];
    for (size_t i = 1; i < ranked.count; i++)
        if (ranked.types[i]->rank != first->rank)
            return combiner->meet ? disagree(combiner, first, ranked.types[i], "ranks")
                                  : join_ranks(combiner, ranked, ranked.types[i], result);
    inf_size *sizes = combine_sizes(combiner, ranked, had_unranked);
    if (!sizes)
        return false;
    result->rank = first->rank;
    result->sizes = sizes;
    result->encoding = first->encoding;
    if (result->kind == TYPE_MEMREF)
        return combine_layouts(combiner, ranked, result, sizes);
    const inf_attr *bounds = common_bounds(ranked);
    return bounds ? combine_bounds(combiner, ranked, result, bounds)
                  : fold(combiner, ranked, result, add_encoding, "encodings");
}

static const inf_type *owner_of_element(struct inputs inputs, const inf_type *element)
{
    for (size_t i = 0; i < inputs.count; i++)
        if (inputs.types[i]->element == element)
            return inputs.types[i];
    return NULL;
}

static bool combine_elements(struct combiner *combiner, struct inputs inputs, inf_type *result)
{
    const inf_type **elements = new_column(combiner, inputs.count);
    if (!elements)
        return false;
    for (size_t i = 0; i < inputs.count; i++)
        elements[i] = inputs.types[i]->element;
    result->element = combine(combiner, (struct inputs){elements, inputs.count});
    if (!result->element && !combiner->meet && result->definition &&
        result->definition->has_any_element)
        result->element = type_any(combiner->context);
    if (result->element)
        return true;
    const inf_type *first = owner_of_element(inputs, combiner->mismatch.first);
    const inf_type *second = owner_of_element(inputs, combiner->mismatch.second);
    if (first && second && !type_is_shaped(first->element))
        disagree(combiner, first, second, "element types");
    return false;
}

static bool combine_members(struct combiner *combiner, struct inputs inputs, inf_type *result)
{
    const inf_type **members = new_column(combiner, result->count);
    const inf_type **column = new_column(combiner, inputs.count);
    if (!members || !column)
        return false;
    for (uint32_t member = 0; member < result->count; member++) {
        for (size_t i = 0; i < inputs.count; i++)
            column[i] = inputs.types[i]->members[member];
        members[member] = combine(combiner, (struct inputs){column, inputs.count});
        if (!members[member])
            return false;
    }
    result->members = members;
    return true;
}

static bool is_open_to(const inf_type *a, const inf_type *b)
{
    return a->kind == TYPE_UNKNOWN || b->kind == TYPE_UNKNOWN ||
           (a->kind == TYPE_DIALECT && !type_is_shaped(a) && !a->definition->refinable);
}

/* Without a lattice of its own, a type's parameters may differ only in the types that they hold,
 * and unless it is covariant only where one of those is unknown. */
static const inf_attr *combine_parameter(struct combiner *combiner, bool is_covariant,
                                         const inf_attr *a, const inf_attr *b)
{
    inf_context *ctx = combiner->context;
    if (a->kind == ATTR_TYPE && b->kind == ATTR_TYPE) {
        const inf_type *pair[] = {a->type, b->type};
        const inf_type *type = is_covariant || is_open_to(a->type, b->type)
                                   ? combine(combiner, (struct inputs){pair, 2})
                                   : NULL;
        return type ? attr_type(ctx, type) : NULL;
    }
    if (a->kind != ATTR_ARRAY || b->kind != ATTR_ARRAY || a->count != b->count)
        return NULL;
    const inf_attr **items = arena_copy(&combiner->scratch, a->items, a->count, sizeof *items);
    for (uint32_t i = 0; items && i < a->count; i++)
        if (items[i] != b->items[i] &&
            !(items[i] && b->items[i] &&
              (items[i] = combine_parameter(combiner, is_covariant, items[i], b->items[i]))))
            return NULL;
    return items ? attr_array(ctx, items, a->count) : NULL;
}

/* The definition is shown two types that differ only in what it alone understands. */
static bool add_parameters(struct combiner *combiner, inf_type *result, const inf_type *input)
{
    inf_context *ctx = combiner->context;
    if (result->parameters == input->parameters)
        return true;
    if (!is_refinable(ctx, result->definition)) {
        const inf_attr *parameters =
            result->definition ? combine_parameter(combiner, result->definition->covariant,
                                                   result->parameters, input->parameters)
                               : NULL;
        result->parameters = parameters ? parameters : result->parameters;
        return parameters;
    }
    inf_type other = *input;
    other.rank = result->rank;
    other.sizes = result->sizes;
    other.element = result->element;
    const inf_type *a = type_get(ctx, result), *b = type_get(ctx, &other);
    const inf_type *combined = a && b ? ctx->hooks->combine_types(ctx, combiner->meet, a, b) : NULL;
    if (combined)
        *result = *combined;
    return combined;
}

static bool same_vector_shape(const inf_type *a, const inf_type *b)
{
    return a->rank == b->rank && !memcmp(a->sizes, b->sizes, (size_t)a->rank * sizeof *a->sizes);
}

/* A part that must be equal and is not, or NULL. */
static const char *rigid_difference(const inf_type *a, const inf_type *b)
{
    if (a->kind != b->kind || a->definition != b->definition || (a->kind == TYPE_OPAQUE && a != b))
        return "kinds";
    if (a->kind == TYPE_DIALECT)
        return NULL;
    if (a->width != b->width)
        return "widths";
    if (a->signedness != b->signedness)
        return "signs";
    if (a->format != b->format)
        return "formats";
    if (a->count != b->count || a->input_count != b->input_count)
        return "lengths";
    if (a->memory_space != b->memory_space)
        return "memory spaces";
    if (a->kind == TYPE_VECTOR && !same_vector_shape(a, b))
        return "shapes";
    return a->scalable != b->scalable ? "scalable dimensions" : NULL;
}

/* NULL where every type is an alternative. A union that is its own alternative gets none. */
static const inf_attr *alternatives_of(inf_context *ctx, const inf_type *type)
{
    const inf_attr *list = ctx->hooks->alternatives(ctx, type);
    return list && list->kind == ATTR_ARRAY ? list : NULL;
}

enum { DEEPEST_UNION = 8 };

static const inf_type *find_alternative(inf_context *ctx, const inf_type *whole,
                                        const inf_type *type, int depth)
{
    if (!type_is_union(whole))
        return type_meet(ctx, type_erase_symbols(ctx, whole), type) ? whole : NULL;
    const inf_attr *list = alternatives_of(ctx, whole);
    if (!list || depth == DEEPEST_UNION)
        return list ? whole : type;
    const inf_type *found = NULL;
    for (uint32_t i = 0; i < list->count; i++) {
        const inf_type *own = find_alternative(ctx, list->items[i]->type, type, depth + 1);
        if (own && found)
            return whole;
        found = own ? own : found;
    }
    return found;
}

const inf_type *type_alternative_for(inf_context *ctx, const inf_type *union_type,
                                     const inf_type *type)
{
    return find_alternative(ctx, union_type, type, 0);
}

/* Whether every value of `part` is one of `whole`. */
static bool includes(inf_context *ctx, const inf_type *whole, const inf_type *part, int depth)
{
    if (whole == part || depth == DEEPEST_UNION)
        return whole == part;
    if (!type_is_union(whole) && !type_is_union(part))
        return type_refines(ctx, part, whole);
    const inf_attr *wholes = type_is_union(whole) ? alternatives_of(ctx, whole) : NULL;
    if (type_is_union(whole) && !wholes)
        return true;
    const inf_attr *parts = type_is_union(part) ? alternatives_of(ctx, part) : NULL;
    for (uint32_t i = 0; parts && i < parts->count; i++)
        if (!includes(ctx, whole, parts->items[i]->type, depth + 1))
            return false;
    for (uint32_t i = 0; !parts && wholes && i < wholes->count; i++)
        if (includes(ctx, wholes->items[i]->type, part, depth + 1))
            return true;
    return parts;
}

/* Of two types of which `a` is a union. Where they share several alternatives and neither includes
 * the other, no type has just those, and the meet is one of the two. */
static const inf_type *combine_with_union(inf_context *ctx, bool meet, const inf_type *a,
                                          const inf_type *b)
{
    if (includes(ctx, a, b, 0))
        return meet ? b : a;
    if (includes(ctx, b, a, 0))
        return meet ? a : b;
    const inf_type *shared = meet ? type_alternative_for(ctx, a, b) : NULL;
    return shared && !type_is_union(shared) ? type_meet(ctx, shared, b) : shared ? b : NULL;
}

/* Starts from a union, since two other types may have no join but by way of it. */
static const inf_type *combine_unions(struct combiner *combiner, struct inputs inputs,
                                      const inf_type *result)
{
    inf_context *ctx = combiner->context;
    for (size_t i = 0; i < inputs.count; i++) {
        const inf_type *pair[] = {result, inputs.types[i]};
        int side = !type_is_union(result);
        result = type_is_union(pair[side])
                     ? combine_with_union(ctx, combiner->meet, pair[side], pair[!side])
                     : combine(combiner, (struct inputs){pair, 2});
        if (!result) {
            disagree(combiner, pair[0], pair[1], "kinds");
            return NULL;
        }
    }
    return result;
}

static const inf_type *combine_known(struct combiner *combiner, struct inputs inputs)
{
    for (size_t i = 0; i < inputs.count; i++)
        if (type_is_union(inputs.types[i]) && combiner->context->hooks)
            return combine_unions(combiner, inputs, inputs.types[i]);
    const inf_type *first = inputs.types[0];
    for (size_t i = 1; i < inputs.count; i++) {
        const char *part = rigid_difference(first, inputs.types[i]);
        if (part) {
            disagree(combiner, first, inputs.types[i], part);
            return NULL;
        }
    }
    inf_type result = *first;
    if ((type_is_shaped(first) && !combine_shapes(combiner, inputs, &result)) ||
        (first->element && !combine_elements(combiner, inputs, &result)) ||
        (first->count && !combine_members(combiner, inputs, &result)) ||
        !fold(combiner, inputs, &result, add_parameters, "parameters"))
        return NULL;
    return type_get(combiner->context, &result);
}

static bool all_same(struct inputs inputs)
{
    for (size_t i = 1; i < inputs.count; i++)
        if (inputs.types[i] != inputs.types[0])
            return false;
    return true;
}

static bool is_known(const inf_type *type)
{
    return type->kind != TYPE_UNKNOWN;
}

/* !infimum.unknown lies above !infimum.any. */
static const inf_type *combine_open(inf_context *ctx, bool meet, struct inputs inputs)
{
    for (size_t i = 0; i < inputs.count; i++)
        if (!is_known(inputs.types[i]) && inputs.types[i]->is_any == meet)
            return inputs.types[i];
    return meet ? type_unknown(ctx) : type_any(ctx);
}

static const inf_type *combine(struct combiner *combiner, struct inputs inputs)
{
    if (all_same(inputs))
        return inputs.types[0];
    struct arena mark = combiner->scratch;
    struct inputs known = select_inputs(combiner, inputs, is_known);
    const inf_type *result = NULL;
    if (known.types && (combiner->meet ? !known.count : known.count < inputs.count))
        result = combine_open(combiner->context, combiner->meet, inputs);
    else if (known.types)
        result = all_same(known) ? known.types[0] : combine_known(combiner, known);
    arena_rewind(&combiner->scratch, &mark);
    return result;
}

static const inf_type *combine_all(inf_context *ctx, bool meet, struct inputs inputs,
                                   struct mismatch *mismatch)
{
    /* The scratch arena starts on the stack, which is room enough for a few types. */
    _Alignas(8) char room[512];
    struct combiner combiner = {
        .context = ctx,
        .meet = meet,
        .scratch = {.heap = &ctx->heap, .next = room, .end = room + sizeof room},
        .mismatch = {inputs.types[0], inputs.types[inputs.count - 1], "kinds", 0},
    };
    const inf_type *result = combine(&combiner, inputs);
    if (!result && mismatch)
        *mismatch = combiner.mismatch;
    return result;
}

const inf_type *type_meet_all(inf_context *ctx, const inf_type *const *types, size_t count,
                              struct mismatch *mismatch)
{
    return combine_all(ctx, true, (struct inputs){types, count}, mismatch);
}

const inf_type *type_join_all(inf_context *ctx, const inf_type *const *types, size_t count,
                              struct mismatch *mismatch)
{
    return combine_all(ctx, false, (struct inputs){types, count}, mismatch);
}

const inf_type *type_meet(inf_context *ctx, const inf_type *a, const inf_type *b)
{
    return a && b ? type_meet_all(ctx, (const inf_type *[]){a, b}, 2, NULL) : NULL;
}

const inf_type *type_join(inf_context *ctx, const inf_type *a, const inf_type *b)
{
    return a && b ? type_join_all(ctx, (const inf_type *[]){a, b}, 2, NULL) : NULL;
}

bool type_refines(inf_context *ctx, const inf_type *fine, const inf_type *coarse)
{
    const inf_type *join = type_join(ctx, fine, coarse);
    if (!join || join == coarse)
        return join;
    join = type_erase_symbols(ctx, join);
    return join && join == type_erase_symbols(ctx, coarse);
}
