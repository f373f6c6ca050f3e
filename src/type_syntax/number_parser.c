/* number_parser.c - reading integers and floats, alone and in dense arrays. */
#include "base/hex.h"
#include "base/limits.h"
#include "type_syntax/builtin_parser.h"
#include "type_syntax/decimal.h"
#include "type_syntax/literal.h"
#include "type_syntax/number.h"

enum { SHOWN_DIGITS = 48 };

void scan_hex_number(struct number *number)
{
    const char *digits = number->start + 2, *at = digits;
    for (; char_is_hex_digit(*at); at++)
        number->magnitude = number->magnitude << 4 | hex_value(*at);
    number->form = NUMBER_HEX;
    number->end = at;
    number->is_long = at - digits > 16;
}

static struct number boolean_at(const char *start)
{
    bool value = *start == 't';
    return (struct number){start, start + (value ? 4 : 5), value, NUMBER_BOOL, false, false};
}

/* Where an element is not a number. `number` has the sign that came before. */
bool parse_word_element(struct parser *parser, struct number *number)
{
    const char *start = parser->cursor;
    if (number->negative)
        return parse_error(parser, start, E_SYNTAX, "expected a number after '-'");
    if (at_literal(parser, "true") || at_literal(parser, "false"))
        *number = boolean_at(start);
    else if (*start == '"')
        *number = (struct number){start, scan_string(parser, start), .form = NUMBER_STRING};
    else
        return parse_error(parser, start, E_SYNTAX,
                           "expected an element: a number, 'true', 'false' or a string");
    if (number->end)
        parser_advance(parser, number->end);
    return number->end;
}

void next_element(const char **cursor, struct number *number)
{
    const char *at = *cursor;
    bool negative = false;
    for (; !char_is_digit(*at) && *at != 't' && *at != 'f' && *at != '"'; at++) {
        negative |= *at == '-';
        if (*at == '/')
            while (at[1] != '\n' && at[1] != '\r')
                at++;
    }
    if (char_is_digit(*at))
        scan_number(number, at, negative);
    else
        *number = *at == '"' ? (struct number){at, at + 1, .form = NUMBER_STRING} : boolean_at(at);
    *cursor = number->end;
}

static bool is_signed_only(const inf_type *type)
{
    return type->signedness == SIGNED || type->kind == TYPE_INDEX;
}

bool integer_fits(const inf_type *type, bool negative, uint64_t magnitude)
{
    if (!magnitude)
        return !negative;
    if (negative && type->signedness == UNSIGNED)
        return false;
    uint32_t length = (uint32_t)bit_length(magnitude - negative);
    return length + (negative || is_signed_only(type)) <= type->width;
}

static bool hex_to_bytes(struct span digits, unsigned char *bytes, size_t size)
{
    if (digits.length > 2 * size)
        return false;
    memset(bytes, 0, size);
    for (size_t i = 0; i < digits.length; i++)
        bytes[i / 2] |=
            (unsigned char)(hex_value(digits.start[digits.length - 1 - i]) << i % 2 * 4);
    return true;
}

/* Stores an integer of any length, leaving out its sign. */
static enum number_fault encode_magnitude(struct heap *heap, const struct number *number,
                                          const inf_type *type, unsigned char *bytes)
{
    const char *first = number->start + (number->form == NUMBER_HEX ? 2 : 0);
    while (first < number->end && *first == '0')
        first++;
    struct span digits = span_between(first, number->end);
    size_t size = scalar_size(type);
    if (number->form == NUMBER_HEX || !digits.length) {
        if (!hex_to_bytes(digits, bytes, size))
            return NUMBER_OUT_OF_RANGE;
    } else if (digits.length > 3 * size) {
        return NUMBER_OUT_OF_RANGE;
    } else if (digits.length > LIMIT_DECIMAL_DIGITS) {
        return NUMBER_TOO_LONG;
    } else if (!decimal_to_bytes(heap, digits, bytes, size)) {
        return heap->exhausted ? NUMBER_NO_MEMORY : NUMBER_OUT_OF_RANGE;
    }
    return size && bytes[size - 1] > scalar_top_mask(type) ? NUMBER_OUT_OF_RANGE : NUMBER_FITS;
}

static enum number_fault encode_integer(struct heap *heap, const struct number *number,
                                        const inf_type *type, unsigned char *bytes)
{
    if (number->form == NUMBER_BOOL && type->width == 1) {
        bytes[0] = (unsigned char)number->magnitude;
        return NUMBER_FITS;
    }
    if (!(number->form & (NUMBER_DECIMAL | NUMBER_HEX)))
        return NUMBER_WRONG_FORM;
    if (number->negative && type->signedness == UNSIGNED)
        return NUMBER_WRONG_SIGN;
    if (!number->is_long) {
        uint128 bits = number->magnitude;
        scalar_store(type, bytes, number->negative ? -bits : bits, number->negative);
        return integer_fits(type, number->negative, number->magnitude) ? NUMBER_FITS
                                                                       : NUMBER_OUT_OF_RANGE;
    }
    enum number_fault fault = encode_magnitude(heap, number, type, bytes);
    if (fault || !(number->negative || is_signed_only(type)))
        return fault;
    if (number->negative)
        scalar_negate(type, bytes);
    return scalar_top_bit(type, bytes) == number->negative ? NUMBER_FITS : NUMBER_OUT_OF_RANGE;
}

/* As in MLIR, a decimal literal is rounded to a double first, whatever its type. */
static enum number_fault encode_float(struct heap *heap, const struct number *number,
                                      const inf_type *type, unsigned char *bytes)
{
    if (number->form == NUMBER_FLOAT) {
        double value = decimal_to_double(span_between(number->start, number->end));
        scalar_store(type, bytes,
                     float_from_double(type->format, number->negative ? -value : value), false);
        return NUMBER_FITS;
    }
    if (number->form != NUMBER_HEX)
        return NUMBER_WRONG_FORM;
    if (number->negative)
        return NUMBER_WRONG_SIGN;
    enum number_fault fault = encode_magnitude(heap, number, type, bytes);
    if (!fault)
        scalar_store(type, bytes, float_canonical(type->format, scalar_load(type, bytes)), false);
    return fault;
}

enum number_fault number_encode(struct heap *heap, const struct number *number,
                                const inf_type *type, unsigned char *bytes)
{
    return scalar_is_float(type) ? encode_float(heap, number, type, bytes)
                                 : encode_integer(heap, number, type, bytes);
}

/* What follows the literal in a message, and comes before the type. */
static const char *describe_fault(enum number_fault fault, const struct number *number,
                                  const inf_type *type)
{
    if (fault == NUMBER_WRONG_SIGN)
        return scalar_is_float(type) ? "has a sign, but a hexadecimal literal gives the bits of"
                                     : "is negative, and does not fit in";
    if (fault == NUMBER_OUT_OF_RANGE)
        return number->negative && !number->is_long && !number->magnitude
                   ? "is a negative zero, which is no value of"
                   : "does not fit in";
    if (number->form == NUMBER_DECIMAL && scalar_is_float(type))
        return "needs a decimal point to be a value of";
    return "is not a value of";
}

static bool report_fault(struct parser *parser, const char *at, enum number_fault fault,
                         const struct number *number, const inf_type *type)
{
    if (fault == NUMBER_NO_MEMORY)
        return false;
    if (fault == NUMBER_TOO_LONG)
        return parse_error(parser, at, E_LIMIT,
                           "an integer of more than %d digits must be written in hexadecimal",
                           LIMIT_DECIMAL_DIGITS);
    const char *type_name = type_text(parser->context, type);
    if (number->form == NUMBER_STRING)
        return parse_error(parser, at, E_INVALID_ATTRIBUTE, "a string is not a value of '%s'",
                           type_name);
    bool cut = number->end - number->start > SHOWN_DIGITS;
    bool is_range = fault != NUMBER_WRONG_FORM;
    return parse_error(parser, at, is_range ? E_RANGE : E_INVALID_ATTRIBUTE, "%s%.*s%s %s '%s'",
                       number->negative ? "-" : "",
                       cut ? SHOWN_DIGITS : (int)(number->end - number->start), number->start,
                       cut ? "..." : "", describe_fault(fault, number, type), type_name);
}

bool number_store(struct parser *parser, const struct number *number, const inf_type *type,
                  unsigned char *bytes)
{
    enum number_fault fault = number_encode(&parser->context->heap, number, type, bytes);
    return !fault || report_fault(parser, number->start, fault, number, type);
}

/* MLIR notices a float of the wrong type only at the next token, and so on that token's line. */
static void report_wrong_type(struct parser *parser, const struct number *number,
                              const inf_type *type)
{
    bool late = number->form == NUMBER_FLOAT &&
                memchr(number->end, '\n', (size_t)(parser->cursor - number->end));
    report_fault(parser, late ? parser->cursor : number->start, NUMBER_WRONG_FORM, number, type);
    if (late)
        report_note(&parser->context->diagnostics, parser_place(parser, number->start),
                    "the number is written here");
}

static const inf_type *parse_number_type(struct parser *parser, const struct number *number)
{
    if (accept_char(parser, ':'))
        return parse_type(parser);
    return number->form == NUMBER_FLOAT ? type_float(parser->context, FLOAT_F64)
                                        : type_integer(parser->context, 64, SIGNLESS);
}

/* The usual case, which need not pass through bytes. */
static bool is_plain_integer(const struct number *number, const inf_type *type)
{
    return number->form == NUMBER_DECIMAL && !number->is_long && !number->negative &&
           !scalar_is_float(type) && type->width <= 64 &&
           integer_fits(type, false, number->magnitude);
}

/* number-attribute ::= `-`? number (`:` type)? */
const inf_attr *parse_number_attribute(struct parser *parser, const inf_type *type)
{
    struct number number;
    if (!parse_element(parser, &number) || (!type && !(type = parse_number_type(parser, &number))))
        return NULL;
    if (!(number.form == NUMBER_FLOAT ? scalar_is_float(type) : type_is_scalar(type))) {
        report_wrong_type(parser, &number, type);
        return NULL;
    }
    if (is_plain_integer(&number, type))
        return attr_integer(parser->context, type, (int64_t)number.magnitude);
    if (!limit_numbers(parser, number.start, type, 1))
        return NULL;
    unsigned char room[sizeof(uint128)];
    struct arena mark = parser->scratch;
    size_t size = scalar_size(type);
    unsigned char *bytes = size <= sizeof room ? room : arena_allocate(&parser->scratch, size);
    const inf_attr *attr = bytes && number_store(parser, &number, type, bytes)
                               ? attr_scalar(parser->context, type, bytes)
                               : NULL;
    arena_rewind(&parser->scratch, &mark);
    return attr;
}

/* Unlike any other literal, an array writes bits only as booleans, and takes a negative number
 * for an unsigned type. */
static bool store_array_item(struct parser *parser, const struct number *number,
                             const inf_type *element, unsigned char *bytes)
{
    if (scalar_is_bit(element) && number->form != NUMBER_BOOL)
        return parse_error(parser, number->start, E_INVALID_ATTRIBUTE,
                           "an array of '%s' holds only 'true' and 'false'",
                           type_text(parser->context, element));
    if (number->negative && element->kind == TYPE_INTEGER && element->signedness == UNSIGNED)
        element = type_integer(parser->context, element->width, SIGNLESS);
    return element && number_store(parser, number, element, bytes);
}

static const inf_attr *make_array(struct parser *parser, const inf_type *element, const char *items,
                                  size_t count)
{
    size_t size = scalar_size(element);
    if (!limit_numbers(parser, items, element, count))
        return NULL;
    unsigned char *bytes = arena_allocate(&parser->scratch, count * size);
    if (!bytes)
        return NULL;
    for (size_t i = 0; i < count; i++) {
        struct number number;
        next_element(&items, &number);
        if (!store_array_item(parser, &number, element, bytes + i * size))
            return NULL;
    }
    return attr_get(parser->context, &(inf_attr){.kind = ATTR_DENSE_ARRAY,
                                                 .type = element,
                                                 .integer = (int64_t)count,
                                                 .data = {(const char *)bytes, count * size}});
}

/* array-items ::= element (`,` element)* */
static const inf_attr *parse_array_items(struct parser *parser, const inf_type *element)
{
    const char *items = parser->cursor;
    size_t count = 0;
    do {
        struct number number;
        if (!parse_element(parser, &number))
            return NULL;
        count++;
    } while (accept_char(parser, ','));
    return make_array(parser, element, items, count);
}

const inf_attr *parse_dense_array_items(struct parser *parser, const inf_type *element)
{
    if (!element)
        return NULL;
    if (at_char(parser, '-') || char_is_digit(*parser->cursor) || at_literal(parser, "true") ||
        at_literal(parser, "false"))
        return parse_array_items(parser, element);
    return make_array(parser, element, parser->cursor, 0);
}

bool is_array_element(const inf_type *type)
{
    return scalar_is_bit(type) || (type_is_scalar(type) && type->width % 8 == 0);
}

static const inf_type *parse_array_element_type(struct parser *parser)
{
    const char *start = parser->cursor;
    const inf_type *type = parse_type(parser);
    if (!type || is_array_element(type))
        return type;
    parse_error(parser, start, E_INVALID_ATTRIBUTE,
                "an array holds booleans, or integers or floats of whole bytes, and not '%s'",
                type_text(parser->context, type));
    return NULL;
}

/* dense-array ::= `array` `<` type (`:` array-items)? `>` */
const inf_attr *parse_dense_array(struct parser *parser)
{
    if (!expect_literal(parser, "array") || !expect_char(parser, '<'))
        return NULL;
    const inf_type *element = parse_array_element_type(parser);
    if (!element)
        return NULL;
    if (accept_char(parser, '>'))
        return make_array(parser, element, parser->cursor, 0);
    const inf_attr *array = expect_char(parser, ':') ? parse_array_items(parser, element) : NULL;
    return array && expect_char(parser, '>') ? array : NULL;
}
