/* stablehlo.c - the functions on strings that StableHLO's rules need, and the table of its C. */
#include "bytecode/encoding.h"
#include "dialects/builtins.h"
#include "dialects/stablehlo/syntax.h"
#include "interpreter/attributes.h"
#include "type_syntax/scanner.h"

/* qualified ::= letter (letter | digit | `_`)* (`.` (letter | digit | `_` | `$`)+)+ */
static const inf_term *is_qualified(inf_rule *rule, const inf_term *const *arguments)
{
    if (!term_expect(rule, arguments[0], TERM_STRING))
        return NULL;
    struct span name = name_span(arguments[0]->name);
    bool holds = name.length && char_is_letter(*name.start), has_dot = false;
    for (size_t i = 1; holds && i < name.length; i++) {
        char character = name.start[i];
        holds = character == '.'   ? name.start[i - 1] != '.' && i + 1 < name.length
                : character == '$' ? has_dot
                                   : char_continues_identifier(character);
        has_dot |= character == '.';
    }
    return term_bool(holds && has_dot);
}

/* equation ::= letter* (`,` letter*)* `->` letter* */
static const inf_term *subscripts(inf_rule *rule, const inf_term *const *arguments)
{
    if (!term_expect(rule, arguments[0], TERM_STRING))
        return NULL;
    struct span text = name_span(arguments[0]->name);
    const inf_term **letters = term_items(rule, text.length);
    const inf_term **terms = term_items(rule, text.length + 1);
    size_t count = 0;
    bool is_result = false;
    for (size_t i = 0, first = 0; letters && terms; i++) {
        if (i < text.length && char_is_letter(text.start[i])) {
            letters[i] = inf_rule_integer(rule, text.start[i]);
            continue;
        }
        terms[count++] = term_list(rule, letters + first, i - first);
        if (is_result || i == text.length)
            return is_result && i == text.length ? term_list(rule, terms, count) : &none_term;
        is_result = text.start[i] == '-' && i + 1 < text.length && text.start[i + 1] == '>';
        if (!is_result && text.start[i] != ',')
            return &none_term;
        i += is_result;
        first = i + 1;
    }
    return NULL;
}

/* The item that a `{number}` at the start of `text` names, or NULL. Sets the length of that. */
static const inf_term *placeholder(const char *text, const inf_term *items, size_t *length)
{
    enum { MOST_DIGITS = 4 };
    size_t index = 0, i = 1;
    if (*text != '{')
        return NULL;
    for (; i <= MOST_DIGITS && char_is_digit(text[i]); i++)
        index = 10 * index + (size_t)(text[i] - '0');
    *length = i + 1;
    return i > 1 && text[i] == '}' ? inf_term_item(items, index) : NULL;
}

static const inf_term *filled_in(inf_rule *rule, const inf_term *const *arguments)
{
    if (arguments[0]->kind != TERM_STRING)
        return inf_rule_string(rule, "its condition is false");
    struct writer out = {.heap = &rule->context->heap};
    for (const char *next = arguments[0]->name->text; *next;) {
        size_t length;
        const inf_term *item = placeholder(next, arguments[1], &length);
        if (item)
            write_string(&out, term_text(rule, item));
        else
            write_char(&out, *next);
        next += item ? length : 1;
    }
    return inf_rule_string(rule, rule_keep_text(rule, &out));
}

static const inf_term *with_entry(inf_rule *rule, const inf_term *const *arguments)
{
    const inf_attr *dictionary = inf_term_attr(arguments[0]);
    const inf_attr *item = term_to_attr(rule, arguments[2], NULL);
    if (!term_expect(rule, arguments[1], TERM_STRING))
        return NULL;
    if (!dictionary || dictionary->kind != ATTR_DICTIONARY || !item)
        return inf_rule_unknown(rule);
    return inf_rule_attr(rule,
                         dictionary_with(rule->context, dictionary, arguments[1]->name, item));
}

/* sharding ::= `{replicated}` | `{manual}` | `{devices=[` count (`,` count)* `]` ... */
static const inf_term *tile_counts(inf_rule *rule, const inf_term *const *arguments)
{
    static const char tiled[] = "{devices=[";
    int64_t rank;
    if (arguments[0]->kind != TERM_STRING || !inf_term_integer(arguments[1], &rank) || rank < 0)
        return &none_term;
    const char *next = arguments[0]->name->text;
    bool is_whole = strcmp(next, "{replicated}") == 0 || strcmp(next, "{manual}") == 0;
    if (!is_whole && strncmp(next, tiled, sizeof tiled - 1) != 0)
        return &none_term;
    next += is_whole ? 0 : sizeof tiled - 1;
    const inf_term **counts = term_items(rule, (size_t)rank);
    for (int64_t i = 0; counts && i < rank; i++) {
        int64_t count = is_whole;
        for (; char_is_digit(*next) && count <= INT32_MAX; next++)
            count = 10 * count + (*next - '0');
        if (!is_whole && (!count || (*next != ',' && *next != ']')))
            return &none_term;
        next += *next == ',';
        if (!(counts[i] = inf_rule_integer(rule, count)))
            return NULL;
    }
    return counts ? term_list(rule, counts, (size_t)rank) : NULL;
}

static const inf_term *spelt(inf_rule *rule, const inf_term *const *arguments)
{
    inf_context *ctx = rule->context;
    if (arguments[0]->kind != TERM_STRING)
        return &none_term;
    const inf_attr *attr = attribute_spelt(ctx, name_span(arguments[0]->name));
    return attr ? inf_rule_attr(rule, attr) : ctx->heap.exhausted ? NULL : &none_term;
}

/* Bytecode */

static const struct code_reader type_codes[] = {
    [0] = {.mnemonic = "token"},
};

static const struct code_reader attribute_codes[] = {
    [1] = {.mnemonic = "channel_handle"},
    [2] = {.mnemonic = "comparison_direction"},
    [3] = {.mnemonic = "comparison_type"},
    [4] = {.mnemonic = "conv"},
    [5] = {.mnemonic = "dot"},
    [6] = {.mnemonic = "fft_type"},
    [7] = {.mnemonic = "gather"},
    [8] = {.mnemonic = "precision"},
    [9] = {.mnemonic = "rng_algorithm"},
    [10] = {.mnemonic = "rng_distribution"},
    [11] = {.mnemonic = "scatter"},
    [12] = {.mnemonic = "transpose"},
    [13] = {.mnemonic = "bounds"},
    [14] = {.mnemonic = "output_operand_alias"},
    [15] = {.mnemonic = "dot_algorithm"},
    [16] = {.mnemonic = "result_accuracy_mode"},
    [17] = {.mnemonic = "result_accuracy"},
};

static const struct encoding encoding = {
    .types = {type_codes, COUNT_OF(type_codes)},
    .attributes = {attribute_codes, COUNT_OF(attribute_codes)},
    .major_version = 1,
};

const struct builtin stablehlo_builtins[] = {
    {"stablehlo", .encoding = &encoding},
    {"Accuracy", .directive = &stablehlo_accuracy},
    {"Bounds", .directive = &stablehlo_bounds},
    {"ComplexType", .directive = &stablehlo_complex_type},
    {"Constant", .directive = &stablehlo_constant},
    {"Contraction", .directive = &stablehlo_contraction},
    {"Fields", .directive = &stablehlo_fields},
    {"FloatFormat", .directive = &stablehlo_float_format},
    {"Layouts", .directive = &stablehlo_layouts},
    {"OneType", .directive = &stablehlo_one_type},
    {"Pairwise", .directive = &stablehlo_pairwise},
    {"Ranges", .directive = &stablehlo_ranges},
    {"Reduce", .directive = &stablehlo_reduce},
    {"SelectTypes", .directive = &stablehlo_select_types},
    {"TupleType", .directive = &stablehlo_tuple_type},
    {"While", .directive = &stablehlo_while},
    {"Window", .directive = &stablehlo_window},
    {"filled_in", .function = filled_in},
    {"is_qualified", .function = is_qualified},
    {"spelt", .function = spelt},
    {"subscripts", .function = subscripts},
    {"tile_counts", .function = tile_counts},
    {"with_entry", .function = with_entry},
    {0},
};
