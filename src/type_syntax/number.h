/* number.h - one scalar as text: what numbers, arrays and elements literals are made of. */
#ifndef TYPE_SYNTAX_NUMBER_H
#define TYPE_SYNTAX_NUMBER_H

#include "type_syntax/scanner.h"
#include "types/scalar.h"

/* Bits, so that the forms in a list can be summed up. */
enum number_form {
    NUMBER_DECIMAL = 1 << 0,
    NUMBER_HEX = 1 << 1,
    NUMBER_FLOAT = 1 << 2,
    NUMBER_BOOL = 1 << 3,
    NUMBER_STRING = 1 << 4, /* no number, but it may stand where one does */
};

struct number {
    const char *start, *end; /* without the sign */
    uint64_t magnitude;      /* of an integer that is not long, or a boolean */
    enum number_form form;
    bool negative;
    bool is_long; /* an integer with more digits than surely fit in 64 bits */
};

static inline const char *skip_digits(const char *at)
{
    while (char_is_digit(*at))
        at++;
    return at;
}

void scan_hex_number(struct number *number);

/* number ::= `0x` hex-digit+ | digit+ (`.` digit* ([eE] [-+]? digit+)?)?
 * `start` is at a digit. */
static inline void scan_number(struct number *number, const char *start, bool negative)
{
    const char *at = start;
    uint64_t magnitude = 0;
    for (; char_is_digit(*at); at++)
        magnitude = 10 * magnitude + (unsigned)(*at - '0');
    *number = (struct number){start, at, magnitude, NUMBER_DECIMAL, negative, at - start > 19};
    if (*at == '.') {
        at = skip_digits(at + 1);
        if ((*at | 0x20) == 'e') {
            const char *exponent = at + 1 + (at[1] == '-' || at[1] == '+');
            at = char_is_digit(*exponent) ? skip_digits(exponent) : at;
        }
        number->form = NUMBER_FLOAT;
        number->end = at;
    } else if (*at == 'x' && at == start + 1 && !magnitude && char_is_hex_digit(at[1])) {
        scan_hex_number(number);
    }
}

bool parse_word_element(struct parser *parser, struct number *number);

/* element ::= `-`? number | `true` | `false` | string */
static inline bool parse_element(struct parser *parser, struct number *number)
{
    number->negative = accept_char(parser, '-');
    if (!char_is_digit(*parser->cursor))
        return parse_word_element(parser, number);
    scan_number(number, parser->cursor, number->negative);
    parser_advance(parser, number->end);
    return true;
}

/* A shortcut over decimal floats that are each followed by a comma. Returns how many it has passed
 * before `end`, which may be fewer than there are. */
size_t skip_float_run(const char **cursor, const char *end);

/* The next element in lists that have been parsed, and moves `cursor` past it. Of a string it
 * finds only the start. There must be one. */
void next_element(const char **cursor, struct number *number);

/* Whether the integer-like `type` has the value. A signless type has those of both signednesses,
 * and none has -0. */
bool integer_fits(const inf_type *type, bool negative, uint64_t magnitude);

enum number_fault {
    NUMBER_FITS,
    NUMBER_WRONG_FORM,
    NUMBER_WRONG_SIGN,
    NUMBER_OUT_OF_RANGE,
    NUMBER_TOO_LONG,
    NUMBER_NO_MEMORY,
};

/* Stores the number as a scalar of `type`. */
enum number_fault number_encode(struct heap *heap, const struct number *number,
                                const inf_type *type, unsigned char *bytes);

/* The same, reporting any fault. */
bool number_store(struct parser *parser, const struct number *number, const inf_type *type,
                  unsigned char *bytes);

/* As an element is printed: any type of one bit gives `true` or `false`. */
void write_scalar(struct writer *out, const inf_type *type, const unsigned char *bytes);

#endif
