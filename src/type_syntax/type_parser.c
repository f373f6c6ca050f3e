/* type_parser.c - reading and validating the builtin types. */
#include "base/limits.h"
#include "type_syntax/builtin_parser.h"
#include "type_syntax/printer.h"
#include "type_syntax/spelling.h"
#include "types/affine.h"

bool parse_unknown_size(struct parser *parser, inf_size *size)
{
    *size = INF_DYNAMIC;
    return accept_char(parser, '?') ||
           (expect_char(parser, '{') && parse_size(parser, size) && expect_char(parser, '}'));
}

/* A fault of a whole type is shown at its part, but never past the line where the type begins. */
static const char *on_first_line(const char *begin, const char *part)
{
    return memchr(begin, '\n', (size_t)(part - begin)) ? begin : part;
}

static bool at_dimension(const struct parser *parser)
{
    return char_is_digit(*parser->cursor) || at_unknown_size(parser);
}

/* dimension ::= decimal-literal | unknown-size */
bool parse_extent(struct parser *parser, inf_size *size)
{
    const char *start = parser->cursor;
    if (!at_unknown_size(parser)) {
        uint64_t number = 0;
        bool parsed = parse_decimal(parser, INT64_MAX, &number);
        *size = (inf_size)number;
        return parsed;
    }
    if (!parse_unknown_size(parser, size))
        return false;
    return !size_is_constant(*size) || *size >= 0 ||
           parse_error(parser, start, E_INVALID_TYPE, "a size cannot be negative, but this is %lld",
                       (long long)*size);
}

static bool check_rank(struct parser *parser, int32_t rank, int32_t most)
{
    return rank < most || parse_error(parser, parser->cursor, E_LIMIT,
                                      "the shape has more than %d dimensions", most);
}

bool parse_dimensions(struct parser *parser, bool trailing_x, int32_t *rank, inf_size *sizes)
{
    *rank = 0;
    if (accept_char(parser, '*')) {
        *rank = UNRANKED;
        return !trailing_x || expect_char(parser, 'x');
    }
    for (bool more = at_dimension(parser); more;) {
        if (!check_rank(parser, *rank, LIMIT_RANK) || !parse_extent(parser, &sizes[(*rank)++]))
            return false;
        if (trailing_x && !expect_char(parser, 'x'))
            return false;
        more = trailing_x ? at_dimension(parser) : accept_char(parser, 'x');
    }
    return true;
}

/* vector-dimensions ::= ((decimal-literal | `[` decimal-literal `]`) `x`)* */
static bool parse_vector_dimensions(struct parser *parser, inf_type *vector, inf_size *sizes)
{
    const char *begin = parser->previous_end;
    while (at_dimension(parser) || at_char(parser, '[')) {
        const char *start = parser->cursor;
        bool scalable = accept_char(parser, '[');
        int32_t most = scalable || vector->scalable ? LIMIT_SCALABLE_RANK : LIMIT_RANK;
        inf_size *size = &sizes[vector->rank];
        if (!check_rank(parser, vector->rank, most) || !parse_extent(parser, size))
            return false;
        if (*size <= 0)
            return parse_error(parser, on_first_line(begin, start), E_INVALID_TYPE,
                               "a vector's sizes must be positive constants");
        if ((scalable && !expect_char(parser, ']')) || !expect_char(parser, 'x'))
            return false;
        if (scalable)
            vector->scalable |= UINT64_C(1) << vector->rank;
        vector->rank++;
    }
    return true;
}

/* Not inlined, to keep its array out of the frames that recurse. */
__attribute__((noinline)) static bool parse_shape(struct parser *parser, inf_type *shaped)
{
    inf_size sizes[LIMIT_RANK];
    if (!(shaped->kind == TYPE_VECTOR ? parse_vector_dimensions(parser, shaped, sizes)
                                      : parse_dimensions(parser, true, &shaped->rank, sizes)))
        return false;
    size_t count = shaped->rank > 0 ? (size_t)shaped->rank : 0;
    shaped->sizes = arena_copy(&parser->scratch, sizes, count, sizeof *sizes);
    return shaped->sizes;
}

bool is_valid_element(enum type_kind container, const inf_type *element)
{
    switch (element->kind) {
    case TYPE_INDEX:
        return container != TYPE_COMPLEX;
    case TYPE_COMPLEX:
    case TYPE_VECTOR:
        return container == TYPE_TENSOR || container == TYPE_MEMREF;
    case TYPE_MEMREF:
        return container == TYPE_MEMREF;
    case TYPE_NONE:
    case TYPE_TENSOR:
    case TYPE_TUPLE:
    case TYPE_FUNCTION:
        return false;
    default:
        return true;
    }
}

static bool parse_element(struct parser *parser, const char *at, const char *keyword,
                          inf_type *container)
{
    container->element = parse_type(parser);
    if (!container->element)
        return false;
    return is_valid_element(container->kind, container->element) ||
           parse_error(parser, at, E_INVALID_TYPE, "%s cannot be the element type of a %s type",
                       type_text(parser->context, container->element), keyword);
}

/* complex-type ::= `complex` `<` type `>` */
static bool parse_complex(struct parser *parser, inf_type *complex)
{
    return parse_element(parser, parser->cursor, "complex", complex) && expect_char(parser, '>');
}

/* vector-type ::= `vector` `<` vector-dimensions type `>` */
static bool parse_vector(struct parser *parser, inf_type *vector)
{
    const char *begin = parser->previous_end;
    return parse_shape(parser, vector) &&
           parse_element(parser, on_first_line(begin, parser->cursor), "vector", vector) &&
           expect_char(parser, '>');
}

/* tensor-type ::= `tensor` `<` dimensions type (`,` attribute?)? `>` */
static bool parse_tensor(struct parser *parser, inf_type *tensor)
{
    if (!parse_shape(parser, tensor) || !parse_element(parser, parser->cursor, "tensor", tensor))
        return false;
    if (accept_char(parser, ',') && !at_char(parser, '>')) {
        const char *start = parser->cursor;
        if (!(tensor->encoding = parse_attribute(parser)))
            return false;
        if (tensor->rank == UNRANKED)
            return parse_error(parser, start, E_INVALID_TYPE,
                               "a tensor with no rank cannot have an encoding");
    }
    return expect_char(parser, '>');
}

static bool is_of_dialect(const inf_attr *attr)
{
    return attr->kind == ATTR_DIALECT || attr->kind == ATTR_OPAQUE;
}

static bool is_zero(const inf_attr *attr)
{
    for (size_t i = 0; i < attr->data.length; i++)
        if (attr->data.start[i])
            return false;
    return attr->kind == ATTR_INTEGER && attr->integer == 0;
}

bool set_memref_layout(struct parser *parser, const char *at, inf_type *memref,
                       const inf_attr *layout)
{
    if (memref->rank == UNRANKED)
        return parse_error(parser, at, E_INVALID_TYPE,
                           "a memref with no rank cannot have a layout");
    if (layout->kind != ATTR_STRIDED && layout->kind != ATTR_AFFINE_MAP && !is_of_dialect(layout))
        return parse_error(parser, at, E_INVALID_TYPE, "%s is not a memref's layout",
                           attr_text(parser->context, layout));
    if (memref->memory_space)
        return parse_error(parser, at, E_INVALID_TYPE,
                           "a memref's layout must come before its memory space");
    int64_t rank = layout->kind == ATTR_STRIDED ? layout->integer : affine_dimension_count(layout);
    if (!is_of_dialect(layout) && rank != memref->rank)
        return parse_error(parser, at, E_INVALID_TYPE,
                           "the memref has rank %d, but its layout has rank %lld", memref->rank,
                           (long long)rank);
    memref->encoding = affine_map_is_identity(layout) ? NULL : layout;
    return true;
}

bool set_memref_space(struct parser *parser, const char *at, inf_type *memref,
                      const inf_attr *space)
{
    if (memref->memory_space)
        return parse_error(parser, at, E_INVALID_TYPE, "a memref cannot have two memory spaces");
    memref->memory_space = space;
    return space->kind == ATTR_INTEGER || space->kind == ATTR_STRING ||
           space->kind == ATTR_DICTIONARY || is_of_dialect(space) ||
           parse_error(parser, at, E_INVALID_TYPE,
                       "a memory space is an integer, a string, a dictionary or a dialect's "
                       "attribute, not %s",
                       attr_text(parser->context, space));
}

/* memref-type ::= `memref` `<` dimensions type (`,` layout)? (`,` memory-space)? `>`
 * A dialect's attribute is taken for a layout if a memory space follows it. */
static bool parse_memref(struct parser *parser, inf_type *memref)
{
    const char *begin = parser->previous_end;
    bool more;
    if (!parse_shape(parser, memref) || !parse_element(parser, parser->cursor, "memref", memref) ||
        !parse_separator(parser, '>', &more))
        return false;
    for (bool first = true; more; first = false) {
        const char *start = parser->cursor;
        const inf_attr *attr = parse_attribute(parser);
        if (!attr || !parse_separator(parser, '>', &more))
            return false;
        bool is_layout = attr->kind == ATTR_STRIDED || attr->kind == ATTR_AFFINE_MAP ||
                         (is_of_dialect(attr) && first && more);
        if (!(is_layout ? set_memref_layout : set_memref_space)(parser, on_first_line(begin, start),
                                                                memref, attr))
            return false;
    }
    if (memref->memory_space && is_zero(memref->memory_space))
        memref->memory_space = NULL;
    return true;
}

bool parse_type_list(struct parser *parser, struct type_list *types)
{
    do {
        const inf_type *type = parse_type(parser);
        if (!type || !SCRATCH_PUSH(parser, types, type))
            return false;
    } while (accept_char(parser, ','));
    return true;
}

static bool parse_types_until(struct parser *parser, char close, struct type_list *types)
{
    bool more;
    return accept_char(parser, close) ||
           (parse_type_list(parser, types) && parse_separator(parser, close, &more));
}

/* tuple-type ::= `tuple` `<` type-list? `>` */
static bool parse_tuple(struct parser *parser, inf_type *tuple)
{
    struct type_list members = {0};
    if (!parse_types_until(parser, '>', &members))
        return false;
    tuple->members = members.items;
    tuple->count = members.count;
    return true;
}

/* result-types ::= `(` type-list? `)` | non-function-type */
bool parse_result_types(struct parser *parser, struct type_list *types)
{
    if (accept_char(parser, '('))
        return parse_types_until(parser, ')', types);
    const inf_type *type = parse_type(parser);
    return type && SCRATCH_PUSH(parser, types, type);
}

/* function-type ::= `(` type-list? `)` `->` result-types */
static bool parse_function(struct parser *parser, inf_type *function)
{
    struct type_list members = {0};
    if (!expect_char(parser, '(') || !parse_types_until(parser, ')', &members))
        return false;
    function->input_count = members.count;
    if (!expect_literal(parser, "->") || !parse_result_types(parser, &members))
        return false;
    function->members = members.items;
    function->count = members.count;
    return true;
}

static const struct keyword {
    const char *word;
    enum type_kind kind;
    bool (*parse_body)(struct parser *parser, inf_type *description); /* what follows the `<` */
} keywords[] = {
    {"tensor", TYPE_TENSOR, parse_tensor},
    {"memref", TYPE_MEMREF, parse_memref},
    {"index", TYPE_INDEX, NULL},
    {"vector", TYPE_VECTOR, parse_vector},
    {"complex", TYPE_COMPLEX, parse_complex},
    {"tuple", TYPE_TUPLE, parse_tuple},
    {"none", TYPE_NONE, NULL},
};

static const struct keyword *find_keyword(struct span word)
{
    for (size_t i = 0; word.length && i < COUNT_OF(keywords); i++)
        if (*word.start == *keywords[i].word && span_is(word, keywords[i].word))
            return &keywords[i];
    return NULL;
}

/* integer-type ::= (`i` | `si` | `ui`) digit+. A width past the limit is kept past it. */
static bool describe_integer(struct span word, inf_type *integer)
{
    size_t prefix = *word.start == 's' || *word.start == 'u' ? 2 : 1;
    if (word.length <= prefix || word.start[prefix - 1] != 'i')
        return false;
    uint32_t width = 0;
    for (size_t i = prefix; i < word.length; i++) {
        if (!char_is_digit(word.start[i]))
            return false;
        if (width <= LIMIT_INTEGER_WIDTH)
            width = 10 * width + (uint32_t)(word.start[i] - '0');
    }
    integer->kind = TYPE_INTEGER;
    integer->width = width;
    integer->signedness = prefix == 1 ? SIGNLESS : *word.start == 's' ? SIGNED : UNSIGNED;
    return true;
}

static bool describe_float(struct span word, inf_type *type)
{
    for (enum float_format format = 0; format < FLOAT_FORMAT_COUNT; format++) {
        const char *name = float_format_name(format);
        if (*word.start == *name && span_is(word, name)) {
            type->kind = TYPE_FLOAT;
            type->format = (uint8_t)format;
            return true;
        }
    }
    return false;
}

bool describe_scalar(struct span word, inf_type *scalar)
{
    return describe_integer(word, scalar) || describe_float(word, scalar);
}

bool at_type(const struct parser *parser)
{
    if (at_char(parser, '(') || at_char(parser, '!'))
        return true;
    struct span word = peek_identifier(parser);
    inf_type scalar;
    return find_keyword(word) || describe_scalar(word, &scalar);
}

static bool report_missing_type(struct parser *parser, struct span word)
{
    parse_expected(parser, "a type");
    struct suggestion suggestion = {.word = word};
    for (size_t i = 0; word.length && i < COUNT_OF(keywords); i++)
        suggestion_consider(&suggestion, span_of(keywords[i].word));
    report_suggestion(&parser->context->diagnostics, &suggestion);
    return false;
}

static bool parse_builtin_type(struct parser *parser, inf_type *description)
{
    if (at_char(parser, '(')) {
        description->kind = TYPE_FUNCTION;
        return parse_function(parser, description);
    }
    struct span word = peek_identifier(parser);
    const struct keyword *keyword = find_keyword(word);
    if (keyword)
        description->kind = (uint8_t)keyword->kind;
    else if (!describe_scalar(word, description))
        return report_missing_type(parser, word);
    if (description->width > LIMIT_INTEGER_WIDTH)
        return parse_error(parser, word.start, E_INVALID_TYPE,
                           "an integer type has at most %d bits", LIMIT_INTEGER_WIDTH);
    parser_advance(parser, word.start + word.length);
    return !keyword || !keyword->parse_body ||
           (expect_char(parser, '<') && keyword->parse_body(parser, description));
}

static const inf_type *parse_new_type(struct parser *parser)
{
    const char *start = parser->cursor;
    if (!parser_enter(parser))
        return NULL;
    const inf_type *type = NULL;
    inf_type description = {0};
    if (at_char(parser, '!'))
        type = parse_extended_type(parser);
    else if (parse_builtin_type(parser, &description))
        type = type_get(parser->context, &description);
    parser_leave(parser);
    if (type && type->kind == TYPE_TENSOR && type->encoding && type->encoding->definition &&
        !parser->context->hooks->verify_encoding(parser->context, type,
                                                 parser_place(parser, start)))
        return NULL;
    return limit_type(parser, start, type);
}

const inf_type *parse_type(struct parser *parser)
{
    struct spelling guess;
    const inf_type *type = accept_known_type(parser, &guess);
    if (type)
        return type;
    type = parse_new_type(parser);
    return remember_spelling(parser, &guess, type) ? type : NULL;
}

bool split_function_type(struct parser *parser, const char *at, const inf_type *type,
                         struct type_list *inputs, struct type_list *results)
{
    if (!type)
        return false;
    if (type->kind != TYPE_FUNCTION)
        return parse_error(parser, at, E_INVALID_TYPE, "expected a function type, found %s",
                           type_text(parser->context, type));
    const inf_type **members =
        arena_copy(&parser->scratch, type->members, type->count, sizeof *members);
    if (!members)
        return false;
    uint32_t result_count = type->count - type->input_count;
    *inputs = (struct type_list){members, type->input_count, type->input_count};
    *results = (struct type_list){members + type->input_count, result_count, result_count};
    return true;
}
