/* mutate.c - changes to whole words, which get past the parser far more often than changed bytes.
 */
#include "trial.h"

#include "base/memory.h"

#include <ctype.h>
#include <stdlib.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

static const char *const numbers[] = {"0",
                                      "1",
                                      "2",
                                      "-1",
                                      "?",
                                      "?",
                                      "{n}",
                                      "65",
                                      "257",
                                      "2147483648",
                                      "4294967297",
                                      "4611686018427387904",
                                      "9223372036854775807",
                                      "-9223372036854775808"};

static const char *const types[] = {"i0",
                                    "i1",
                                    "i64",
                                    "i129",
                                    "ui8",
                                    "index",
                                    "f80",
                                    "none",
                                    "tuple<>",
                                    "!a.b",
                                    "complex<f32>",
                                    "!infimum.unknown",
                                    "tensor<i32>",
                                    "tensor<*xf32>",
                                    "tensor<0xi64>",
                                    "tensor<?x?xindex>",
                                    "vector<[2]xi1>",
                                    "memref<*xf32>"};

enum category { CATEGORY_NUMBER, CATEGORY_TYPE, CATEGORY_VALUE, CATEGORY_WORD, CATEGORY_COUNT };

static size_t pick(unsigned *seed, size_t count)
{
    return (size_t)rand_r(seed) % count;
}

static size_t name_length(const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_' || text[length] == '.')
        length++;
    return length;
}

static size_t type_length(const char *text)
{
    size_t length = name_length(text);
    if (text[length] == '<')
        return length + strcspn(text + length, ">") + (strchr(text, '>') != NULL);
    return length > 1 && strchr("if", text[0]) && isdigit((unsigned char)text[1]) ? length : 0;
}

/* Of the word of that category at `text`, or zero. There is a byte before `text`. */
static size_t word_length(const char *text, enum category category)
{
    bool follows_name = name_length(text - 1) || strchr("%^@#!", text[-1]);
    if (follows_name && text[-1] != 'x')
        return 0;
    switch (category) {
    case CATEGORY_NUMBER:
        return *text == '?' ? 1 : strspn(text, "0123456789");
    case CATEGORY_TYPE:
        return isalpha((unsigned char)*text) ? type_length(text) : 0;
    case CATEGORY_VALUE:
        return *text == '%' || *text == '^' || *text == '@' ? 1 + name_length(text + 1) : 0;
    default:
        return follows_name ? 0 : name_length(text);
    }
}

static struct span pick_word(struct span text, enum category category, unsigned *seed)
{
    struct span word = {text.start, 0};
    for (size_t i = 0, seen = 0; i < text.length; i++) {
        size_t length = word_length(text.start + i, category);
        if (length && pick(seed, ++seen) == 0)
            word = (struct span){text.start + i, length};
    }
    return word;
}

static struct span pick_replacement(struct span text, enum category category, unsigned *seed)
{
    if (category == CATEGORY_NUMBER)
        return span_of(numbers[pick(seed, COUNT_OF(numbers))]);
    if (category == CATEGORY_TYPE && pick(seed, 2))
        return span_of(types[pick(seed, COUNT_OF(types))]);
    return pick_word(text, category, seed);
}

/* Replaces one word, either in one place or everywhere. Returns the new size. */
static size_t replace_word(uint8_t *data, size_t most, struct span text, unsigned *seed)
{
    enum category category = (enum category)pick(seed, CATEGORY_COUNT + 2) % CATEGORY_COUNT;
    struct span old = pick_word(text, category, seed), new = pick_replacement(text, category, seed);
    bool everywhere = category <= CATEGORY_TYPE && pick(seed, 3);
    size_t size = 0;
    for (const char *at = text.start; at < text.start + text.length;) {
        bool is_old = old.length && (everywhere ? word_length(at, category) == old.length &&
                                                      memcmp(at, old.start, old.length) == 0
                                                : at == old.start);
        struct span piece = is_old ? new : (struct span){at, 1};
        if (size + piece.length > most)
            break;
        memcpy(data + size, piece.start, piece.length);
        size += piece.length;
        at += is_old ? old.length : 1;
    }
    return size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    if (!size || pick(&seed, 5) == 0)
        return LLVMFuzzerMutate(data, size, most);
    char *copy = calloc(size + 2, 1);
    copy[0] = ' ';
    memcpy(copy + 1, data, size);
    size = replace_word(data, most, (struct span){copy + 1, size}, &seed);
    free(copy);
    return size;
}
