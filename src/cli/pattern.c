/* pattern.c - measuring a regular expression before the C library sees it.
 *
 * regcomp and regexec have no limits of their own. They recurse on groups and back-references,
 * write out each repeat, and take exponential time over the ways to match no text.
 */
#include "cli/pattern.h"

#include "cli/support.h"

#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST = 1024, DEEPEST = 16, MOST_PARTS = 1024, MOST_ANCHORS = 4 };

#define MALFORMED "a malformed regular expression"
#define AMBIGUOUS "a regular expression with a part that can be empty in two ways"

struct pattern_reader {
    const char *at;
    const char *fault; /* the first */
};

/* Of an expression with its repeats written out. */
struct pattern_measure {
    uint64_t parts, anchors;
    bool may_be_empty;
};

static void refuse_if(struct pattern_reader *reader, bool condition, const char *fault)
{
    if (condition && !reader->fault)
        reader->fault = fault;
}

static bool accept(struct pattern_reader *reader, char character)
{
    bool found = *reader->at == character;
    reader->at += found;
    return found;
}

static void check_size(struct pattern_reader *reader, struct pattern_measure measure)
{
    refuse_if(reader, measure.parts > MOST_PARTS,
              "a regular expression of more than 1024 parts, with its repeats written out");
    refuse_if(reader, measure.anchors > MOST_ANCHORS,
              "a regular expression with more than 4 of '^' and '$'");
}

/* bracket ::= `[` `^`? `]`? (`[:` name `:]` | `[.` name `.]` | `[=` name `=]` | character)* `]` */
static void skip_bracket(struct pattern_reader *reader)
{
    accept(reader, '^');
    accept(reader, ']');
    while (*reader->at && *reader->at != ']') {
        const char *at = reader->at, *close = NULL;
        if (at[0] == '[' && at[1] && strchr(":.=", at[1]))
            close = strstr(at + 2, (char[]){at[1], ']', '\0'});
        reader->at = close ? close + 2 : at + 1;
    }
    refuse_if(reader, !accept(reader, ']'), MALFORMED);
}

static void skip_escape(struct pattern_reader *reader)
{
    char character = *reader->at;
    refuse_if(reader, !character, MALFORMED);
    refuse_if(reader, character >= '1' && character <= '9',
              "a back-reference, which extended regular expressions lack");
    refuse_if(reader, strchr("bB<>`'", character),
              "an anchor other than '^' and '$', which extended regular expressions lack");
    reader->at += character != '\0';
}

static struct pattern_measure read_choice(struct pattern_reader *reader, unsigned depth);

/* atom ::= `(` choice `)` | bracket | `\` character | character */
static struct pattern_measure read_atom(struct pattern_reader *reader, unsigned depth)
{
    char first = *reader->at++;
    if (first == '(') {
        struct pattern_measure group = read_choice(reader, depth + 1);
        refuse_if(reader, !accept(reader, ')'), MALFORMED);
        return group;
    }
    refuse_if(reader, strchr("*+?{", first), MALFORMED);
    if (first == '[')
        skip_bracket(reader);
    else if (first == '\\')
        skip_escape(reader);
    bool is_anchor = first == '^' || first == '$';
    return (struct pattern_measure){1, is_anchor, is_anchor};
}

struct pattern_repeat {
    uint32_t least, most;
    bool is_endless;
};

static bool accept_number(struct pattern_reader *reader, uint32_t *number)
{
    const char *end = scan_number(reader->at, number);
    reader->at = end ? end : reader->at;
    return end;
}

/* repeat ::= `*` | `+` | `?` | `{` number? (`,` number?)? `}` */
static struct pattern_repeat read_repeat(struct pattern_reader *reader)
{
    char first = *reader->at++;
    if (first != '{')
        return (struct pattern_repeat){.least = first == '+', .is_endless = first != '?'};
    struct pattern_repeat repeat = {0};
    accept_number(reader, &repeat.least);
    repeat.is_endless = accept(reader, ',') && !accept_number(reader, &repeat.most);
    refuse_if(reader, !accept(reader, '}'), MALFORMED);
    return repeat;
}

/* piece ::= atom repeat* */
static struct pattern_measure read_piece(struct pattern_reader *reader, unsigned depth)
{
    struct pattern_measure piece = read_atom(reader, depth);
    while (!reader->fault && *reader->at && strchr("*+?{", *reader->at)) {
        struct pattern_repeat repeat = read_repeat(reader);
        refuse_if(reader, piece.may_be_empty, AMBIGUOUS);
        uint64_t copies = (uint64_t)repeat.least + repeat.is_endless;
        copies = repeat.most > copies ? repeat.most : copies ? copies : 1;
        piece = (struct pattern_measure){piece.parts * copies + 1, piece.anchors * copies,
                                         piece.may_be_empty || !repeat.least};
        check_size(reader, piece);
    }
    return piece;
}

/* choice ::= piece* (`|` piece*)*
 *
 * Outside any group, `)` is an ordinary character. */
static struct pattern_measure read_choice(struct pattern_reader *reader, unsigned depth)
{
    refuse_if(reader, depth > DEEPEST, "a regular expression nested more than 16 deep");
    struct pattern_measure choice = {0};
    do {
        bool may_be_empty = true;
        while (!reader->fault && !strchr(depth ? "|)" : "|", *reader->at)) {
            struct pattern_measure piece = read_piece(reader, depth);
            choice.parts += piece.parts;
            choice.anchors += piece.anchors;
            may_be_empty &= piece.may_be_empty;
        }
        refuse_if(reader, choice.may_be_empty && may_be_empty, AMBIGUOUS);
        choice.parts++;
        choice.may_be_empty |= may_be_empty;
    } while (accept(reader, '|'));
    check_size(reader, choice);
    return choice;
}

/* The whole pattern as one regular expression, from malloc. */
static char *expression_of(const char *pattern)
{
    char *expression = allocate(2 * strlen(pattern) + 1, 1), *end = expression;
    while (*pattern) {
        const char *close = after_prefix(pattern, "{{") ? strstr(pattern, "}}") : NULL;
        if (close) {
            close += strspn(close, "}") - 2;
            end += sprintf(end, "(%.*s)", (int)(close - pattern - 2), pattern + 2);
            pattern = close + 2;
            continue;
        }
        if (strchr("\\^$.|?*+()[{", *pattern))
            *end++ = '\\';
        *end++ = *pattern++;
    }
    return expression;
}

/* Returns the fault; if there is none, the caller must regfree `compiled`. */
static const char *compile(const char *pattern, regex_t *compiled)
{
    if (strlen(pattern) > LONGEST)
        return "a regular expression of more than 1024 bytes";
    char *expression = expression_of(pattern);
    struct pattern_reader reader = {.at = expression};
    read_choice(&reader, 0);
    if (!reader.fault && regcomp(compiled, expression, REG_EXTENDED | REG_NOSUB) != 0)
        reader.fault = MALFORMED;
    free(expression);
    return reader.fault;
}

const char *pattern_fault(const char *pattern)
{
    regex_t compiled;
    const char *fault = compile(pattern, &compiled);
    if (!fault)
        regfree(&compiled);
    return fault;
}

/* A compiled pattern may take megabytes, and grows as it is used, so none is kept. */
bool pattern_occurs(const char *pattern, const char *text)
{
    regex_t compiled;
    if (compile(pattern, &compiled))
        return false;
    bool occurs = regexec(&compiled, text, 0, NULL, 0) == 0;
    regfree(&compiled);
    return occurs;
}
