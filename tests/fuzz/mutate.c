/* mutate.c - changes to whole words, lists and lines, which get past the parser far more often than
 * changed bytes. A program may also turn to generic form, where it can say what its syntax cannot.
 */
#include "trial.h"

#include "base/memory.h"

#include <ctype.h>
#include <stdlib.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t most, unsigned seed);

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
                                    "memref<*xf32>",
                                    "() -> ()",
                                    "tensor<2x!infimum.unknown>",
                                    "tensor<{n}xf32>",
                                    "tensor<?xf32, #stablehlo.bounds<4>>",
                                    "memref<?xf32, strided<[?], offset: 2>, 1>",
                                    "!quant.uniform<u8:f32, 0.5:3>"};

static const char *const attributes[] = {"unit",
                                         "true",
                                         "0",
                                         "-1 : i32",
                                         "1.0",
                                         "\"\"",
                                         "\"a\" : i8",
                                         "@a::@b",
                                         "i8",
                                         "[]",
                                         "[0, unit]",
                                         "{}",
                                         "#a.b",
                                         "#a.b : !infimum.unknown",
                                         "#a.b<@main, #z, distinct[1]<>, dense_resource<a>>",
                                         "array<i64>",
                                         "array<i32: 0, 1>",
                                         "array<i64: -9223372036854775808>",
                                         "dense<1> : vector<2xi64>",
                                         "dense<> : tensor<0xindex>",
                                         "dense_resource<a> : tensor<2xi64>",
                                         "affine_map<() -> ()>",
                                         "affine_map<(a)[b] -> (b, a * 2)>",
                                         "affine_set<(a) : (a >= 0)>",
                                         "strided<[?]>",
                                         "distinct[0]<>",
                                         "distinct[1]<i8>",
                                         "loc(unknown)",
                                         "sparse<0, 1> : tensor<2xi64>",
                                         "dense<\"a\"> : tensor<!a.b>"};

enum category {
    CATEGORY_NUMBER,
    CATEGORY_TYPE,
    CATEGORY_VALUE,
    CATEGORY_WORD,
    CATEGORY_SETTING, /* what follows the `=` of an attribute */
    CATEGORY_ITEM,    /* of a list, with its comma */
    CATEGORY_LIST,    /* what stands between brackets */
    CATEGORY_LINE,
};

/* Each as often as it is to be picked. */
static const enum category categories[] = {
    CATEGORY_NUMBER, CATEGORY_NUMBER, CATEGORY_NUMBER, CATEGORY_TYPE,    CATEGORY_TYPE,
    CATEGORY_TYPE,   CATEGORY_VALUE,  CATEGORY_WORD,   CATEGORY_SETTING, CATEGORY_SETTING,
    CATEGORY_ITEM,   CATEGORY_LIST,   CATEGORY_LINE};

/* A new text, cut short where it has no more room. */
struct output {
    uint8_t *bytes;
    size_t length, most;
};

static void append(struct output *out, struct span piece)
{
    size_t room = out->most - out->length, length = piece.length < room ? piece.length : room;
    memcpy(out->bytes + out->length, piece.start, length);
    out->length += length;
}

/* The finders below look one byte back and stop at a NUL. To be freed from the byte before it. */
static struct span padded_copy(const uint8_t *data, size_t size)
{
    char *copy = calloc(size + 2, 1);
    copy[0] = '\n';
    memcpy(copy + 1, data, size);
    return (struct span){copy + 1, size};
}

static void free_copy(struct span copy)
{
    free((char *)copy.start - 1);
}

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

static size_t token_length(const char *text, enum category category)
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

static bool opens(char character)
{
    return character && strchr("([{<", character);
}

/* Up to the first bracket that it does not open, or to one of `stops` outside its brackets. */
static size_t balanced_length(const char *text, const char *stops)
{
    const char *at = text;
    for (size_t depth = 0; *at && (depth || !strchr(stops, *at)); at++) {
        bool closes = strchr(")]}>", *at) && at[-1] != '-';
        if (closes && !depth)
            break;
        depth = depth + opens(*at) - closes;
    }
    return (size_t)(at - text);
}

static bool is_at_setting(const char *text)
{
    return text[-1] == ' ' && text[-2] == '=' && *text != '%';
}

/* Of the word of that category at `text`, or zero. */
static size_t word_length(const char *text, enum category category)
{
    switch (category) {
    case CATEGORY_SETTING:
        return is_at_setting(text) ? balanced_length(text, ",\n") : 0;
    case CATEGORY_ITEM:
        return *text == ',' ? 1 + balanced_length(text + 1, ",\n") : 0;
    case CATEGORY_LIST:
        return opens(text[-1]) ? balanced_length(text, "") : 0;
    case CATEGORY_LINE:
        return text[-1] == '\n' ? strcspn(text, "\n") : 0;
    default:
        return token_length(text, category);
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

static enum category pick_category(unsigned *seed)
{
    return categories[pick(seed, COUNT_OF(categories))];
}

static struct span pick_replacement(struct span text, enum category category, unsigned *seed)
{
    if (category == CATEGORY_NUMBER && pick(seed, 4))
        return span_of(numbers[pick(seed, COUNT_OF(numbers))]);
    if (category == CATEGORY_TYPE && pick(seed, 2))
        return span_of(types[pick(seed, COUNT_OF(types))]);
    if (category == CATEGORY_SETTING && pick(seed, 4))
        return span_of(attributes[pick(seed, COUNT_OF(attributes))]);
    if (category >= CATEGORY_ITEM && pick(seed, 2))
        return span_of("");
    return pick_word(text, category, seed);
}

/* A size or type is mostly written several times, so it may also change in most places, or all. */
static void replace_word(struct output *out, struct span text, struct span donor, unsigned *seed)
{
    enum category category = pick_category(seed);
    struct span old = pick_word(text, category, seed),
                new = pick_replacement(donor, category, seed);
    enum { ONCE, MOSTLY, EVERYWHERE };
    size_t reach = category <= CATEGORY_TYPE ? pick(seed, 3) : ONCE;
    for (const char *at = text.start; at < text.start + text.length;) {
        bool is_old = old.length && (at == old.start ||
                                     (reach != ONCE && word_length(at, category) == old.length &&
                                      memcmp(at, old.start, old.length) == 0 &&
                                      (reach == EVERYWHERE || pick(seed, 3))));
        append(out, is_old ? new : (struct span){at, 1});
        at += is_old ? old.length : 1;
    }
}

/* Writes `text` with `new` in the place of `old`, which is a part of it. */
static void append_replacing(struct output *out, struct span text, struct span old, struct span new)
{
    size_t before = (size_t)(old.start - text.start);
    append(out, (struct span){text.start, before});
    append(out, new);
    append(out, (struct span){old.start + old.length, text.length - before - old.length});
}

/* An alias can bring in what its place would not take written out: as a type, as a setting, or as
 * one more item of a list, such as a tensor's encoding. */
static void use_alias(struct output *out, struct span text, unsigned *seed)
{
    static const struct {
        enum category place, meaning;
        const char *definition, *use;
    } ways[] = {{CATEGORY_TYPE, CATEGORY_TYPE, "!z = ", "!z"},
                {CATEGORY_SETTING, CATEGORY_SETTING, "#z = ", "#z"},
                {CATEGORY_NUMBER, CATEGORY_SETTING, "#z = ", "#z"},
                {CATEGORY_LIST, CATEGORY_SETTING, "#z = ", ", #z"}};
    size_t way = pick(seed, COUNT_OF(ways));
    struct span old = pick_word(text, ways[way].place, seed);
    if (ways[way].place == CATEGORY_LIST)
        old = (struct span){old.start + old.length, 0};
    append(out, span_of(ways[way].definition));
    append(out, pick_replacement(text, ways[way].meaning, seed));
    append(out, span_of("\n"));
    append_replacing(out, text, old, span_of(ways[way].use));
}

/* Of the list that starts at `text`; zero for the parameters of a type or attribute. */
static size_t item_count(const char *text)
{
    if (!opens(text[-1]) || text[-1] == '{' || text[-1] == '<' || !balanced_length(text, ""))
        return 0;
    size_t count = 1;
    for (; *(text += balanced_length(text, ",")) == ','; text++)
        count++;
    return count;
}

/* Drops or repeats the first item in every list that is as long as one, in its line or everywhere,
 * so that operands, their types and a block's arguments still agree. */
static void resize_lists(struct output *out, struct span text, unsigned *seed)
{
    struct span scope = pick(seed, 3) ? pick_word(text, CATEGORY_LINE, seed) : text;
    size_t count = item_count(pick_word(scope, CATEGORY_LIST, seed).start);
    bool drops = pick(seed, 2);
    for (const char *at = text.start; at < text.start + text.length; at++) {
        if (count && at >= scope.start && at < scope.start + scope.length &&
            item_count(at) == count) {
            struct span first = {at, balanced_length(at, ",")};
            if (drops) {
                at += first.length + (count > 1);
            } else {
                append(out, first);
                append(out, span_of(", "));
            }
        }
        append(out, (struct span){at, at < text.start + text.length});
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    enum { BYTES = 3, LISTS = BYTES + 3, FORM = LISTS + 2, ALIAS = FORM + 2, CHOICES = 26 };
    size_t choice = pick(&seed, CHOICES);
    if (!size || choice < BYTES)
        return LLVMFuzzerMutate(data, size, most);
    if (choice >= LISTS && choice < FORM) {
        size_t length = respell((char *)data, size, most, pick(&seed, 8) ? INF_PRINT_GENERIC : 0);
        size = length ? length : size;
    }
    struct span text = padded_copy(data, size);
    struct output out = {data, 0, most};
    if (choice < LISTS)
        resize_lists(&out, text, &seed);
    else if (choice >= FORM && choice < ALIAS)
        use_alias(&out, text, &seed);
    else
        replace_word(&out, text, text, &seed);
    free_copy(text);
    return out.length;
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t most, unsigned seed)
{
    struct span text = padded_copy(data, size), donor = padded_copy(other, other_size);
    struct output crossed = {out, 0, most};
    replace_word(&crossed, text, donor, &seed);
    free_copy(text);
    free_copy(donor);
    return crossed.length;
}
