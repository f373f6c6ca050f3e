/* mutate_size.c - changes that leave a size and its assumptions well formed. */
#include "type_syntax/scanner.h"

#include <stdlib.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

/* In a pattern, `@` stands for the operand that it replaces, and `#` for any leaf. */
static const char *const operands[] = {
    "#",
    "#",
    "(@ + #)",
    "(@ - #)",
    "#*@",
    "-@",
    "(#*@ + #)",
    "mod(@, #)",
    "floordiv(@, #)",
    "floordiv(#, @)",
    "ceildiv(@, #)",
    "mod(#, @)",
    "min(@, #)",
    "max(@, #)",
    "(@ + #*#)",
    "@*@",
};

static const char *const assumptions[] = {
    "\n# == #", "\n# >= #", "\n# < #", "\n# != #", "\n#*# == #", " or # == #", " and # > #",
};

static const char *const leaves[] = {
    "a",
    "b",
    "c",
    "a",
    "b",
    "c",
    "a",
    "b",
    "c",
    "d",
    "0",
    "1",
    "1",
    "2",
    "2",
    "3",
    "4",
    "6",
    "4294967296",
    "4611686018427387904",
    "9223372036854775807",
};

#define PICK(seed, choices) (choices)[(size_t)rand_r(seed) % COUNT_OF(choices)]

/* The name, number or call that starts at `at`, or an empty span. A byte precedes `at`. */
static struct span operand_at(const char *at)
{
    const char *end = char_continues_identifier(at[-1]) ? at : identifier_end(at);
    struct span word = span_between(at, end);
    if (!word.length || span_is(word, "and") || span_is(word, "or"))
        return (struct span){at, 0};
    for (int depth = 0; *end == '(' || (depth && *end); end++)
        depth += (*end == '(') - (*end == ')');
    return span_between(at, end);
}

static struct span pick_operand(const char *text, unsigned *seed)
{
    struct span picked = {text, 0};
    for (int seen = 0; *text; text++)
        if (operand_at(text).length && rand_r(seed) % ++seen == 0)
            picked = operand_at(text);
    return picked;
}

/* Now and then a leaf is an operand from elsewhere in the text, so that parts come to cancel. */
static void write_pattern(struct writer *out, const char *pattern, const char *text,
                          struct span old, unsigned *seed)
{
    for (; *pattern; pattern++) {
        if (*pattern == '@')
            write_span(out, old);
        else if (*pattern != '#')
            write_char(out, *pattern);
        else if (rand_r(seed) % 4)
            write_string(out, PICK(seed, leaves));
        else
            write_span(out, pick_operand(text, seed));
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    if (!size || rand_r(&seed) % 10 == 0)
        return LLVMFuzzerMutate(data, size, most);
    char *copy = calloc(size + 2, 1), *text = memcpy(copy + 1, data, size);
    bool appends = rand_r(&seed) % 8 == 0;
    struct span old = appends ? span_of(text + strlen(text)) : pick_operand(text, &seed);
    struct writer out = {.heap = &(struct heap){0}};
    write_span(&out, span_between(text, old.start));
    write_pattern(&out, appends ? PICK(&seed, assumptions) : PICK(&seed, operands), text, old,
                  &seed);
    write_string(&out, old.start + old.length);
    size = out.length < most ? out.length : most;
    memcpy(data, writer_string(&out), size);
    writer_release(&out);
    free(copy);
    return size;
}
