/* scanner.h - MLIR's classes of characters, and where its longer tokens end. No locale applies. */
#ifndef TYPE_SYNTAX_SCANNER_H
#define TYPE_SYNTAX_SCANNER_H

#include "base/hex.h"
#include "type_syntax/parser.h"

static inline bool char_is_digit(char character)
{
    return (unsigned char)(character - '0') < 10;
}

static inline bool char_is_letter(char character)
{
    return (unsigned char)((character | 0x20) - 'a') < 26;
}

static inline bool char_starts_identifier(char character)
{
    return char_is_letter(character) || character == '_';
}

/* A letter, a digit, `_`, `$` or `.`. */
static inline bool char_continues_identifier(char character)
{
    static const char members[256] = "................................"
                                     "....X.........X.XXXXXXXXXX......"
                                     ".XXXXXXXXXXXXXXXXXXXXXXXXXX....X"
                                     ".XXXXXXXXXXXXXXXXXXXXXXXXXX.....";
    return members[(unsigned char)character] == 'X';
}

/* In a name after `%`, `^`, `#` or `!` that does not start with a digit. */
static inline bool char_continues_sigil_name(char character)
{
    return char_continues_identifier(character) || character == '-';
}

static inline const char *identifier_end(const char *at)
{
    while (char_continues_identifier(*at))
        at++;
    return at;
}

/* Of the name after a `#` or `!`, in text whose grammar is unknown. */
static inline const char *alias_name_end(const char *at)
{
    while (char_continues_identifier(*at) || (*at == '-' && at[1] != '>'))
        at++;
    return at;
}

/* Just past the string whose opening quote is at `quote`. Reports a faulty one and gives NULL. */
const char *scan_string(struct parser *parser, const char *quote);

/* After an item: takes a comma and sets `more`, or else expects `close`. */
bool parse_separator(struct parser *parser, char close, bool *more);

/* Reads the digits at the cursor as a decimal number of at most `most`. */
bool parse_decimal(struct parser *parser, uint64_t most, uint64_t *number);

/* As parse_integer, with no sign. */
bool parse_unsigned(struct parser *parser, uint64_t most, uint64_t *number);

#endif
