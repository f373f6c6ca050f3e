/* elements_parser.c - reading dense, sparse and resource attributes.
 *
 * The type follows the literal. So a first pass checks the syntax and sums up what it saw, storing
 * nothing; once the type is known, a small literal is read again and decoded. For a large one the
 * summary is nearly always proof enough that it is valid.
 */
#include "base/hex.h"
#include "base/limits.h"
#include "type_syntax/builtin_parser.h"
#include "type_syntax/literal.h"
#include "type_syntax/number.h"
#include "types/elements.h"

enum {
    LARGE_TEXT = 1 << 16, /* a literal past either is not decoded */
    LARGE_DECODED = 1 << 18,
    ELEMENTS_PER_EVICTION = 1 << 14,
    RUN_BYTES = 1 << 16, /* that are passed in bulk between evictions */
};

struct literal {
    const char *place; /* for errors about all of it */
    struct span text;
    bool is_hex;     /* one string of `0x` and pairs of digits */
    int32_t rank;    /* the depth of its lists; zero for one element or none */
    inf_size *sizes; /* NULL until the rank is known, and each INF_DYNAMIC until it is */
    size_t count;    /* of elements */
    size_t pairs;    /* elements that are complex */

    unsigned forms;             /* enum number_form */
    uint64_t largest[2];        /* magnitudes of integers, by whether they are negative */
    bool has_irregular_integer; /* one that `largest` does not account for */
};

static void evict_before(struct parser *parser, const char *at)
{
    source_evict(parser->source, parser_place(parser, at).offset);
}

static inline bool scan_scalar(struct parser *parser, struct literal *literal)
{
    struct number number;
    if (!parse_element(parser, &number))
        return false;
    literal->forms |= number.form;
    uint64_t *largest = &literal->largest[number.negative];
    *largest = number.magnitude > *largest ? number.magnitude : *largest;
    literal->has_irregular_integer |= number.is_long | (number.negative & !number.magnitude);
    return true;
}

/* item ::= element | `(` element `,` element `)` */
static inline bool scan_item(struct parser *parser, struct literal *literal)
{
    if (++literal->count % ELEMENTS_PER_EVICTION == 0)
        evict_before(parser, parser->cursor);
    if (!accept_char(parser, '('))
        return scan_scalar(parser, literal);
    literal->pairs++;
    return scan_scalar(parser, literal) && expect_char(parser, ',') &&
           scan_scalar(parser, literal) && expect_char(parser, ')');
}

/* In a long list of floats, passes items and their commas in bulk. Returns how many. */
static inf_size skip_floats(struct parser *parser, struct literal *literal)
{
    if (literal->forms != NUMBER_FLOAT || literal->count <= DENSE_MOST_LISTED)
        return 0;
    const char *at = parser->cursor;
    size_t count = skip_float_run(&at, parser->end - at > RUN_BYTES ? at + RUN_BYTES : parser->end);
    if (!count)
        return 0;
    parser_advance(parser, at);
    literal->count += count;
    if (literal->count > ELEMENTS_PER_EVICTION)
        evict_before(parser, at);
    return (inf_size)count;
}

/* Called at a list that holds no lists. The first of them fixes the rank. */
static bool reach_innermost(struct parser *parser, struct literal *literal, int32_t depth)
{
    if (literal->sizes)
        return depth == literal->rank ||
               parse_error(parser, parser->cursor, E_INVALID_ATTRIBUTE,
                           "lists are nested %d deep here, but %d deep before", depth,
                           literal->rank);
    literal->rank = depth;
    literal->sizes = ARENA_ARRAY(&parser->scratch, inf_size, (size_t)depth);
    for (int32_t i = 0; literal->sizes && i < depth; i++)
        literal->sizes[i] = INF_DYNAMIC;
    return literal->sizes;
}

static bool close_list(struct parser *parser, inf_size *size, inf_size length)
{
    if (!accept_char(parser, ']'))
        return parse_expected(parser, "',' or ']'");
    if (*size != INF_DYNAMIC && *size != length)
        return parse_error(parser, parser->cursor, E_INVALID_ATTRIBUTE,
                           "a list of length %lld ends here, but those before it have length %lld",
                           (long long)length, (long long)*size);
    *size = length;
    return true;
}

/* list ::= `[` (list (`,` list)* | item (`,` item)*)? `]` */
static bool scan_list(struct parser *parser, struct literal *literal, int32_t depth)
{
    if (depth > LIMIT_RANK)
        return parse_error(parser, parser->cursor, E_LIMIT, "lists are nested more than %d deep",
                           LIMIT_RANK);
    parser_advance(parser, parser->cursor + 1);
    bool has_lists = at_char(parser, '[');
    if (!has_lists && !reach_innermost(parser, literal, depth))
        return false;
    inf_size length = 0;
    for (bool more = !at_char(parser, ']'); more; more = accept_char(parser, ','), length++) {
        if (!has_lists)
            length += skip_floats(parser, literal);
        if (at_char(parser, '[') != has_lists)
            return parse_error(parser, parser->cursor, E_INVALID_ATTRIBUTE,
                               "expected %s, like the items before it",
                               has_lists ? "a list" : "an element");
        if (!(has_lists ? scan_list(parser, literal, depth + 1) : scan_item(parser, literal)))
            return false;
    }
    return close_list(parser, &literal->sizes[depth - 1], length);
}

static bool accept_hex_string(struct parser *parser, struct literal *literal)
{
    const char *quote = parser->cursor;
    if (memcmp(quote, "\"0x", 3) != 0)
        return false;
    const char *end = hex_skip(parser->source, quote + 3);
    if (*end != '"' || (end - quote) % 2 == 0)
        return false;
    parser_advance(parser, end + 1);
    literal->is_hex = true;
    literal->forms = NUMBER_STRING;
    literal->count = 1;
    return true;
}

/* literal ::= hex-string | list | item */
static bool scan_literal(struct parser *parser, struct literal *literal)
{
    const char *start = parser->cursor;
    if (!accept_hex_string(parser, literal) &&
        !(at_char(parser, '[') ? scan_list(parser, literal, 1) : scan_item(parser, literal)))
        return false;
    literal->text = span_between(start, parser->previous_end);
    return true;
}

static const inf_attr *borrow(struct parser *parser, const inf_type *type,
                              enum dense_storage storage, struct span text)
{
    if (!context_keep_source(parser->context, parser->source))
        return NULL;
    evict_before(parser, text.start + text.length);
    return attr_get(parser->context, &(inf_attr){.kind = ATTR_DENSE,
                                                 .variant = (uint8_t)storage,
                                                 .borrowed = true,
                                                 .type = type,
                                                 .data = text});
}

/* Whether every digit is the one that stands `period` before it, in either case. */
static bool digits_repeat(struct parser *parser, struct span digits, size_t period)
{
    const char *at = digits.start, *end = digits.start + digits.length - period;
    for (size_t step = 64; at < end; at += step, step += step < RUN_BYTES ? step : 0) {
        step = step < (size_t)(end - at) ? step : (size_t)(end - at);
        char difference = 0;
        for (size_t i = 0; i < step; i++)
            difference |= at[i] ^ at[i + period];
        if (difference & ~0x20)
            return false;
        evict_before(parser, at);
    }
    return true;
}

static bool hex_is_splat(struct parser *parser, const inf_type *type, struct span digits)
{
    struct element_layout layout = element_layout(type);
    if (!layout.packed)
        return digits_repeat(parser, digits, 2 * layout.size);
    unsigned char first, last;
    digits.length -= 2;
    hex_decode(&first, digits.start, 1);
    hex_decode(&last, digits.start + digits.length, 1);
    return (first == 0 || first == 0xFF) && last == first >> (8 - dense_count(type) % 8) % 8 &&
           digits_repeat(parser, digits, 2);
}

static const inf_attr *make_from_hex(struct parser *parser, const struct literal *literal,
                                     const inf_type *type)
{
    struct span digits = {literal->text.start + 3, literal->text.length - 4};
    size_t length = digits.length / 2;
    unsigned char first = 0;
    hex_decode(&first, digits.start, length ? 1 : 0);
    if (!dense_raw_fits(type, length, first)) {
        parse_error(parser, literal->place, E_INVALID_ATTRIBUTE,
                    "%zu bytes are neither one element nor all the elements of '%s'", length,
                    type_text(parser->context, type));
        return NULL;
    }
    if (digits.length > LARGE_TEXT && dense_count(type) > DENSE_MOST_LISTED) {
        if (!hex_is_splat(parser, type, digits))
            return borrow(parser, type, DENSE_HEX, digits);
        length = element_layout(type).size;
    }
    unsigned char *raw = arena_allocate(&parser->scratch, length);
    if (!raw)
        return NULL;
    hex_decode(raw, digits.start, length);
    return attr_dense_raw(parser->context, type, raw, length);
}

/* The string attribute at `*cursor`, which is behind the parser's own. */
static const inf_attr *reread_string(struct parser *parser, const char **cursor)
{
    const char *resume = parser->cursor, *previous_end = parser->previous_end;
    struct span contents;
    parser->cursor = *cursor;
    bool read = parse_string(parser, &contents);
    *cursor = parser->previous_end;
    parser->cursor = resume;
    parser->previous_end = previous_end;
    return read ? attr_string(parser->context, contents) : NULL;
}

static const inf_attr *make_from_strings(struct parser *parser, const struct literal *literal,
                                         const inf_type *type)
{
    if (literal->forms & ~(unsigned)NUMBER_STRING) {
        parse_error(parser, literal->place, E_INVALID_ATTRIBUTE,
                    "'%s' is not a type of numbers, so its elements are written as strings",
                    type_text(parser->context, type->element));
        return NULL;
    }
    const inf_attr **strings = ARENA_ARRAY(&parser->scratch, const inf_attr *, literal->count);
    if (!strings)
        return NULL;
    const char *cursor = literal->text.start;
    for (size_t i = 0; i < literal->count; i++) {
        struct number string;
        next_element(&cursor, &string);
        cursor = string.start;
        if (!(strings[i] = reread_string(parser, &cursor)))
            return NULL;
    }
    return attr_dense_strings(parser->context, type, strings, (uint32_t)literal->count);
}

static bool store_element(struct parser *parser, const char **cursor,
                          const struct element_layout *layout, unsigned char *bytes)
{
    for (size_t i = 0; i < layout->scalars; i++, bytes += scalar_size(layout->scalar)) {
        struct number number;
        next_element(cursor, &number);
        if (!number_store(parser, &number, layout->scalar, bytes))
            return false;
    }
    return true;
}

static bool summary_proves_valid(const struct literal *literal, const inf_type *scalar)
{
    if (scalar_is_float(scalar))
        return literal->forms == NUMBER_FLOAT;
    if (literal->forms == NUMBER_BOOL)
        return scalar_is_bit(scalar);
    return !(literal->forms & ~(unsigned)(NUMBER_DECIMAL | NUMBER_HEX)) &&
           !literal->has_irregular_integer && integer_fits(scalar, false, literal->largest[0]) &&
           (!literal->largest[1] || integer_fits(scalar, true, literal->largest[1]));
}

/* Decodes only as far as it takes to know that the lists are valid and are not a splat. */
static const inf_attr *make_from_large_lists(struct parser *parser, const struct literal *literal,
                                             const inf_type *type)
{
    struct element_layout layout = element_layout(type);
    const char *cursor = literal->text.start;
    unsigned char *first = arena_allocate(&parser->scratch, 2 * layout.size);
    if (!first || !store_element(parser, &cursor, &layout, first))
        return NULL;
    unsigned char *other = first + layout.size;
    bool is_splat = true, is_valid = summary_proves_valid(literal, layout.scalar);
    for (size_t i = 1; i < literal->count && (is_splat || !is_valid); i++) {
        if (!store_element(parser, &cursor, &layout, other))
            return NULL;
        is_splat = is_splat && memcmp(first, other, layout.size) == 0;
        if (i % ELEMENTS_PER_EVICTION == 0)
            evict_before(parser, cursor);
    }
    return is_splat ? attr_dense_bytes(parser->context, type, first, layout.size)
                    : borrow(parser, type, DENSE_TEXT, literal->text);
}

static const inf_attr *make_from_numbers(struct parser *parser, const struct literal *literal,
                                         const inf_type *type)
{
    struct element_layout layout = element_layout(type);
    if (!limit_numbers(parser, literal->place, layout.scalar, literal->count * layout.scalars))
        return NULL;
    size_t length = literal->count * layout.size;
    if (literal->count > 1 && (literal->text.length > LARGE_TEXT || length > LARGE_DECODED))
        return make_from_large_lists(parser, literal, type);
    unsigned char *bytes = arena_allocate(&parser->scratch, length);
    if (!bytes)
        return NULL;
    const char *cursor = literal->text.start;
    for (size_t i = 0; i < literal->count; i++)
        if (!store_element(parser, &cursor, &layout, bytes + i * layout.size))
            return NULL;
    return attr_dense_bytes(parser->context, type, bytes, length);
}

static bool check_shape(struct parser *parser, const struct literal *literal, const inf_type *type)
{
    inf_context *ctx = parser->context;
    if (!literal->rank)
        return literal->count || !dense_count(type) ||
               parse_error(parser, literal->place, E_INVALID_ATTRIBUTE,
                           "the literal is empty, but '%s' has elements", type_text(ctx, type));
    if (literal->rank != type->rank)
        return parse_error(parser, literal->place, E_INVALID_ATTRIBUTE,
                           "the literal has rank %d, but '%s' has rank %d", literal->rank,
                           type_text(ctx, type), type->rank);
    for (int32_t i = 0; i < type->rank; i++)
        if (literal->sizes[i] != type->sizes[i])
            return parse_error(parser, literal->place, E_INVALID_ATTRIBUTE,
                               "dimension %d of the literal is %lld, but that of '%s' is %lld", i,
                               (long long)literal->sizes[i], type_text(ctx, type),
                               (long long)type->sizes[i]);
    return true;
}

static bool check_items(struct parser *parser, const struct literal *literal, const inf_type *type)
{
    struct element_layout layout = element_layout(type);
    if (layout.scalar && !literal->rank && literal->forms == NUMBER_STRING)
        return parse_error(parser, literal->text.start, E_INVALID_ATTRIBUTE,
                           "a string of numbers is '0x' and then pairs of hexadecimal digits");
    bool is_complex = layout.scalars == 2;
    return literal->pairs == (is_complex ? literal->count : 0) ||
           parse_error(parser, literal->place, E_INVALID_ATTRIBUTE,
                       "an element of type '%s' is %swritten as a pair '(real, imaginary)'",
                       type_text(parser->context, type->element), is_complex ? "" : "not ");
}

static const inf_attr *make_dense(struct parser *parser, const struct literal *literal,
                                  const inf_type *type)
{
    if (!type)
        return NULL;
    bool has_numbers = element_layout(type).scalar;
    struct arena mark = parser->scratch;
    const inf_attr *dense = NULL;
    if (has_numbers && literal->is_hex)
        dense = make_from_hex(parser, literal, type);
    else if (check_shape(parser, literal, type) && check_items(parser, literal, type))
        dense = has_numbers ? make_from_numbers(parser, literal, type)
                            : make_from_strings(parser, literal, type);
    arena_rewind(&parser->scratch, &mark);
    return dense;
}

/* Reads `: type` unless the type is given, and reports at `place` one that is not shaped. */
static const inf_type *parse_shaped_type(struct parser *parser, const char *place,
                                         const inf_type *type)
{
    if (!type && !(expect_char(parser, ':') && (type = parse_type(parser))))
        return NULL;
    if (type_is_shaped(type))
        return type;
    parse_error(parser, place, E_INVALID_ATTRIBUTE, "elements need a shaped type, and not '%s'",
                type_text(parser->context, type));
    return NULL;
}

static const inf_type *parse_static_type(struct parser *parser, const char *place,
                                         const inf_type *type)
{
    if (!(type = parse_shaped_type(parser, place, type)))
        return NULL;
    if (type_has_static_shape(type))
        return type;
    parse_error(parser, place, E_INVALID_ATTRIBUTE, "elements need a static shape, and not '%s'",
                type_text(parser->context, type));
    return NULL;
}

/* dense ::= `dense` `<` literal? `>` */
static const inf_attr *parse_dense(struct parser *parser, const char *start, const inf_type *type)
{
    struct literal literal = {.place = start};
    if (!expect_char(parser, '<') || !(at_char(parser, '>') || scan_literal(parser, &literal)) ||
        !expect_char(parser, '>'))
        return NULL;
    return make_dense(parser, &literal, parse_static_type(parser, start, type));
}

/* A literal without lists stands for one index, with the same coordinate throughout. */
static const inf_type *type_of_indices(inf_context *ctx, const struct literal *indices,
                                       const inf_type *type)
{
    const inf_type *i64 = type_integer(ctx, 64, SIGNLESS);
    if (indices->rank)
        return type_tensor(ctx, indices->rank, indices->sizes, i64);
    return type_tensor(ctx, 2, (inf_size[]){(inf_size)indices->count, type->rank}, i64);
}

bool check_sparse_shapes(struct parser *parser, const char *start, const inf_type *type,
                         const inf_type *indices, const inf_type *values)
{
    if (values->rank != 1)
        return parse_error(parser, start, E_INVALID_ATTRIBUTE,
                           "sparse values are one list, but these have rank %d", values->rank);
    if (indices->rank > 2 || (indices->rank == 2 ? indices->sizes[1] : 1) != type->rank)
        return parse_error(parser, start, E_INVALID_ATTRIBUTE,
                           "each index into '%s' is a list of %d coordinates",
                           type_text(parser->context, type), type->rank);
    return indices->sizes[0] == values->sizes[0] ||
           parse_error(parser, start, E_INVALID_ATTRIBUTE,
                       "the counts of sparse indices and values differ: %lld and %lld",
                       (long long)indices->sizes[0], (long long)values->sizes[0]);
}

/* The literal holds valid i64s, in the right shape. */
static bool check_sparse_bounds(struct parser *parser, const char *start, const inf_type *type,
                                const struct literal *indices)
{
    size_t rank = (size_t)type->rank;
    size_t coordinates = indices->rank ? indices->count : indices->count * rank;
    const inf_type *i64 = type_integer(parser->context, 64, SIGNLESS);
    const char *cursor = indices->text.start;
    int64_t coordinate = 0;
    for (size_t i = 0; i64 && i < coordinates; i++) {
        if (i < indices->count) {
            struct number number;
            unsigned char bytes[sizeof coordinate];
            next_element(&cursor, &number);
            if (!number_store(parser, &number, i64, bytes))
                return false;
            scalar_to_integer(i64, bytes, &coordinate);
        }
        if (coordinate < 0 || coordinate >= type->sizes[i % rank])
            return parse_error(
                parser, start, E_INVALID_ATTRIBUTE,
                "sparse index %zu has coordinate %lld in dimension %zu, outside '%s'", i / rank,
                (long long)coordinate, i % rank, type_text(parser->context, type));
        if ((i + 1) % ELEMENTS_PER_EVICTION == 0)
            evict_before(parser, cursor);
    }
    return i64;
}

static bool scan_sparse_parts(struct parser *parser, struct literal *indices,
                              struct literal *values)
{
    indices->place = parser->cursor;
    if (at_char(parser, '"'))
        return parse_expected(parser, "indices");
    if (!scan_literal(parser, indices) || !expect_char(parser, ','))
        return false;
    values->place = parser->cursor;
    return scan_literal(parser, values);
}

/* sparse ::= `sparse` `<` (literal `,` literal)? `>` */
static const inf_attr *parse_sparse(struct parser *parser, const char *start, const inf_type *type)
{
    inf_context *ctx = parser->context;
    struct literal indices = {0}, values = {0};
    if (!expect_char(parser, '<') ||
        !(at_char(parser, '>') || scan_sparse_parts(parser, &indices, &values)) ||
        !expect_char(parser, '>') || !(type = parse_static_type(parser, start, type)))
        return NULL;
    const inf_attr *parts[2] = {make_dense(parser, &indices, type_of_indices(ctx, &indices, type))};
    if (!parts[0])
        return NULL;
    const inf_type *values_type = values.rank
                                      ? type_tensor(ctx, values.rank, values.sizes, type->element)
                                      : type_tensor(ctx, 1, parts[0]->type->sizes, type->element);
    parts[1] = make_dense(parser, &values, values_type);
    if (!parts[1] || !check_sparse_shapes(parser, start, type, parts[0]->type, values_type) ||
        !check_sparse_bounds(parser, start, type, &indices))
        return NULL;
    return attr_get(ctx,
                    &(inf_attr){.kind = ATTR_SPARSE, .type = type, .items = parts, .count = 2});
}

/* resource ::= `dense_resource` `<` (bare-id | string) `>` */
static const inf_attr *parse_resource(struct parser *parser, const inf_type *type)
{
    const struct name *name = expect_char(parser, '<') ? parse_identifier_or_string(parser) : NULL;
    if (!name || !expect_char(parser, '>'))
        return NULL;
    type = parse_shaped_type(parser, type ? parser->previous_end : parser->cursor, type);
    return attr_get(parser->context,
                    &(inf_attr){.kind = ATTR_RESOURCE, .type = type, .name = name});
}

/* elements-attribute ::= (dense | sparse | resource) `:` type */
const inf_attr *parse_elements_attribute(struct parser *parser, const inf_type *type)
{
    const char *start = parser->cursor;
    if (accept_literal(parser, "dense"))
        return parse_dense(parser, start, type);
    if (accept_literal(parser, "sparse"))
        return parse_sparse(parser, start, type);
    if (accept_literal(parser, "dense_resource"))
        return parse_resource(parser, type);
    parse_expected(parser, "'dense', 'sparse' or 'dense_resource'");
    return NULL;
}
