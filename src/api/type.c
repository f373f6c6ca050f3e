/* type.c - making, reading and combining types. */
#include "api/api.h"
#include "base/limits.h"
#include "definitions/definition.h"
#include "type_syntax/builtin_parser.h"
#include "type_syntax/printer.h"
#include "types/lattice.h"

static bool read_type(struct parser *parser, void *result)
{
    const inf_type **type = result;
    *type = parse_type(parser);
    return *type;
}

const inf_type *inf_type_parse(inf_context *ctx, const char *text)
{
    const inf_type *type = NULL;
    return api_parse_fragment(ctx, "type", text, read_type, &type) ? type : NULL;
}

const char *inf_type_text(inf_context *ctx, const inf_type *type)
{
    const char *text = whole_type_text(ctx, type);
    return API_RESULT(ctx, text);
}

inf_type_kind inf_type_kind_of(const inf_type *type)
{
    static const inf_type_kind kinds[] = {
        [TYPE_UNKNOWN] = INF_TYPE_UNKNOWN,   [TYPE_INTEGER] = INF_TYPE_INTEGER,
        [TYPE_INDEX] = INF_TYPE_INDEX,       [TYPE_FLOAT] = INF_TYPE_FLOAT,
        [TYPE_NONE] = INF_TYPE_NONE,         [TYPE_COMPLEX] = INF_TYPE_COMPLEX,
        [TYPE_TENSOR] = INF_TYPE_TENSOR,     [TYPE_MEMREF] = INF_TYPE_MEMREF,
        [TYPE_VECTOR] = INF_TYPE_VECTOR,     [TYPE_TUPLE] = INF_TYPE_TUPLE,
        [TYPE_FUNCTION] = INF_TYPE_FUNCTION, [TYPE_DIALECT] = INF_TYPE_DIALECT,
        [TYPE_OPAQUE] = INF_TYPE_OPAQUE,
    };
    return kinds[type->kind];
}

const inf_type *inf_type_integer(inf_context *ctx, uint32_t width)
{
    if (width > LIMIT_INTEGER_WIDTH) {
        API_ERROR(ctx, E_LIMIT, "an integer type has at most %d bits", LIMIT_INTEGER_WIDTH);
        return NULL;
    }
    const inf_type *type = type_integer(ctx, width, SIGNLESS);
    return API_RESULT(ctx, type);
}

static bool check_tensor(inf_context *ctx, const int64_t *sizes, size_t rank,
                         const inf_type *element)
{
    if (rank > LIMIT_RANK)
        return API_ERROR(ctx, E_LIMIT, "a tensor has at most %d dimensions", LIMIT_RANK);
    for (size_t i = 0; i < rank; i++)
        if (sizes[i] < 0 && sizes[i] != INF_DYNAMIC &&
            inf_size_kind_of(ctx, sizes[i]) <= INF_SIZE_INTEGER)
            return API_ERROR(ctx, E_INVALID_TYPE, "dimension %zu has a negative size", i);
    return is_valid_element(TYPE_TENSOR, element) ||
           API_ERROR(ctx, E_INVALID_TYPE, "a tensor cannot have elements of type %s",
                     type_text(ctx, element));
}

const inf_type *inf_type_tensor(inf_context *ctx, const int64_t *sizes, size_t rank,
                                const inf_type *element)
{
    if (!element || !check_tensor(ctx, sizes, rank, element))
        return NULL;
    const inf_type *type = type_tensor(ctx, (int32_t)rank, sizes, element);
    return API_RESULT(ctx, type);
}

const inf_type *inf_type_function(inf_context *ctx, const inf_type *const *inputs,
                                  size_t input_count, const inf_type *const *results,
                                  size_t result_count)
{
    bool is_short = input_count < LIMIT_EXPANSION && result_count < LIMIT_EXPANSION;
    const inf_type *type = is_short ? type_function(ctx, inputs, (uint32_t)input_count, results,
                                                    (uint32_t)result_count)
                                    : NULL;
    if (is_short && (!type || (type->depth <= LIMIT_NESTING && type->weight <= LIMIT_EXPANSION)))
        return API_RESULT(ctx, type);
    API_ERROR(ctx, E_LIMIT, "the function type is too large or nests too deeply");
    return NULL;
}

const inf_type *inf_type_element(const inf_type *type)
{
    return type_is_shaped(type) ? type->element : NULL;
}

bool inf_type_rank(const inf_type *type, size_t *rank)
{
    if (!type_is_ranked(type))
        return false;
    *rank = (size_t)type->rank;
    return true;
}

int64_t inf_type_size(const inf_type *type, size_t dimension)
{
    return size_of_integer(inf_type_dimension(type, dimension));
}

inf_size inf_type_dimension(const inf_type *type, size_t dimension)
{
    return type_is_ranked(type) && dimension < (size_t)type->rank ? type->sizes[dimension]
                                                                  : INF_DYNAMIC;
}

bool inf_type_is_scalable(const inf_type *type, size_t dimension)
{
    return dimension < LIMIT_SCALABLE_RANK && type->scalable >> dimension & 1;
}

const inf_attr *inf_type_encoding(const inf_type *type)
{
    return type->encoding;
}

const inf_attr *inf_type_memory_space(const inf_type *type)
{
    return type->memory_space;
}

uint32_t inf_type_width(const inf_type *type)
{
    return type->interfaces & (TYPE_INTEGER_LIKE | TYPE_FLOAT_LIKE) ? type->width : 0;
}

bool inf_type_is_signed(const inf_type *type)
{
    return type->signedness == SIGNED;
}

bool inf_type_is_unsigned(const inf_type *type)
{
    return type->signedness == UNSIGNED;
}

size_t inf_type_member_count(const inf_type *type)
{
    return type->kind == TYPE_TUPLE ? type->count : type->kind == TYPE_COMPLEX;
}

const inf_type *inf_type_member(const inf_type *type, size_t index)
{
    if (index >= inf_type_member_count(type))
        return NULL;
    return type->kind == TYPE_TUPLE ? type->members[index] : type->element;
}

const char *inf_type_name(inf_context *ctx, const inf_type *type)
{
    return api_definition_name(ctx, type->definition);
}

const inf_attr *inf_type_parameters(inf_context *ctx, const inf_type *type)
{
    if (!type->definition || !(type = type_erase_symbols(ctx, type)))
        return NULL;
    const struct definition *definition = full_definition(type->definition);
    const inf_attr *all = attr_dictionary(ctx, NULL, 0);
    for (uint32_t i = 0; i < definition->member_count; i++)
        all = api_add_entry(ctx, all, definition->members[i].name, type_parameter(ctx, type, i));
    return API_RESULT(ctx, all);
}

size_t inf_type_input_count(const inf_type *type)
{
    return type->kind == TYPE_FUNCTION ? type->input_count : 0;
}

const inf_type *inf_type_input(const inf_type *type, size_t index)
{
    return index < inf_type_input_count(type) ? type->members[index] : NULL;
}

size_t inf_type_result_count(const inf_type *type)
{
    return type->kind == TYPE_FUNCTION ? type->count - type->input_count : 0;
}

const inf_type *inf_type_result(const inf_type *type, size_t index)
{
    return index < inf_type_result_count(type) ? type->members[type->input_count + index] : NULL;
}

static const char *describe_mismatch(inf_context *ctx, const struct mismatch *mismatch)
{
    struct writer out = {.heap = &ctx->heap};
    write_format(&out, "%s and %s have different %s", type_text(ctx, mismatch->first),
                 type_text(ctx, mismatch->second), mismatch->part);
    if (strcmp(mismatch->part, "sizes") == 0)
        write_format(&out, " in dimension %d", mismatch->dimension);
    return api_keep_text(ctx, &out);
}

static const inf_type *combine(inf_context *ctx, bool meet, const inf_type *const *types,
                               size_t count, const char **reason)
{
    struct mismatch mismatch = {0};
    const inf_type *type =
        count ? (meet ? type_meet_all : type_join_all)(ctx, types, count, &mismatch) : NULL;
    if (api_succeeded(ctx, type))
        return type;
    if (reason) {
        bool described = api_succeeded(ctx, mismatch.part);
        *reason = described ? describe_mismatch(ctx, &mismatch) : "there are no types";
        if (ctx->heap.exhausted)
            *reason = "memory ran out";
    }
    return NULL;
}

const inf_type *inf_type_meet(inf_context *ctx, const inf_type *const *types, size_t count,
                              const char **reason)
{
    return combine(ctx, true, types, count, reason);
}

const inf_type *inf_type_join(inf_context *ctx, const inf_type *const *types, size_t count,
                              const char **reason)
{
    return combine(ctx, false, types, count, reason);
}

bool inf_type_refines(inf_context *ctx, const inf_type *fine, const inf_type *coarse)
{
    return api_succeeded(ctx, type_refines(ctx, fine, coarse));
}
