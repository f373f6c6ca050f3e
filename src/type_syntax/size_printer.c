/* size_printer.c - writing sizes and conditions as a person would.
 *
 * The normal form orders atoms by age. Here each part is rendered first and then sorted by its
 * text, so that the order of the parts does not depend on how a size came about.
 *
 * Age also chooses between `floordiv(a - b, 2)` and its equal `-floordiv(b - a + 1, 2)`. Here the
 * one that is added is preferred. Where such divisions are multiplied or nested, age may still
 * show.
 */
#include "type_syntax/printer.h"
#include "types/polynomial.h"

/* A condition with more atoms than this is written as arithmetic. Its truth table is one word. */
enum { FORMULA_ATOMS = 6 };

struct size_printer {
    inf_context *context;
    struct arena arena; /* the text of the parts */
    bool failed;
};

struct summand {
    int64_t coefficient;
    const char *text;
    uint32_t degree;
};

/* A polynomial with its terms rendered and sorted. */
struct summands {
    int64_t constant;
    uint32_t count;
    struct summand items[SIZE_TERMS];
};

static const char *size_text(struct size_printer *printer, inf_size size);

static struct writer start_text(struct size_printer *printer)
{
    return (struct writer){.heap = &printer->context->heap};
}

static const char *finish_text(struct size_printer *printer, struct writer *out)
{
    const char *text = writer_string(out);
    text = out->failed ? NULL : arena_string(&printer->arena, text, strlen(text));
    writer_release(out);
    printer->failed |= !text;
    return text ? text : "";
}

static const char *call_text(struct size_printer *printer, const char *function, const char *left,
                             const char *right)
{
    struct writer out = start_text(printer);
    write_format(&out, "%s(%s, %s)", function, left, right);
    return finish_text(printer, &out);
}

static const char *extremum_text(struct size_printer *printer, const struct atom *atom)
{
    const char *left = size_text(printer, atom->left), *right = size_text(printer, atom->right);
    bool swapped = !size_is_constant(atom->right) && strcmp(left, right) > 0;
    return call_text(printer, atom->kind == ATOM_MIN ? "min" : "max", swapped ? right : left,
                     swapped ? left : right);
}

/* Sizes have no syntax for comparisons, so these are spelled with min and max. */
static const char *indicator_text(struct size_printer *printer, const struct atom *atom)
{
    struct writer out = start_text(printer);
    if (atom->kind == ATOM_NONNEGATIVE) {
        inf_size above = size_add(printer->context, atom->left, 1);
        write_format(&out, "min(max(%s, 0), 1)", size_text(printer, above));
    } else {
        const char *text = size_text(printer, atom->left);
        write_format(&out, "max(1 - max(%s, -(%s)), 0)", text, text);
    }
    return finish_text(printer, &out);
}

/* A name with a `%` is a diagnostic's own, such as `dim(%x, 0)`. */
static bool needs_quotes(const struct name *name)
{
    if (memchr(name->text, '%', name->length))
        return false;
    for (uint32_t i = 0; i < name->length; i++) {
        char letter = (char)(name->text[i] | ('a' - 'A')), digit = name->text[i];
        if ((letter < 'a' || letter > 'z') && digit != '_' && (!i || digit < '0' || digit > '9'))
            return true;
    }
    return false;
}

static const char *name_text(struct size_printer *printer, const struct name *name)
{
    if (!needs_quotes(name))
        return name->text;
    struct writer out = {.heap = &printer->context->heap};
    print_string(&out, name_span(name));
    return finish_text(printer, &out);
}

static const char *atom_text(struct size_printer *printer, const struct atom *atom)
{
    if (atom->kind == ATOM_NAME)
        return name_text(printer, atom->name);
    if (atom->kind == ATOM_VARIABLE)
        return "?";
    if (atom_is_condition(atom))
        return indicator_text(printer, atom);
    if (atom_is_extremum(atom))
        return extremum_text(printer, atom);
    return call_text(printer, atom->kind == ATOM_MOD ? "mod" : "floordiv",
                     size_text(printer, atom->left), size_text(printer, atom->right));
}

/* Higher degrees come first, and then the alphabet decides. */
static void insert_sorted(struct summand *items, uint32_t *count, struct summand item)
{
    uint32_t at = (*count)++;
    for (; at > 0; at--) {
        struct summand before = items[at - 1];
        if (before.degree != item.degree ? before.degree > item.degree
                                         : strcmp(before.text, item.text) <= 0)
            break;
        items[at] = before;
    }
    items[at] = item;
}

static bool has_negative_term(const inf_context *ctx, inf_size size)
{
    struct polynomial polynomial = polynomial_of(ctx, size);
    for (uint32_t i = 0; i < polynomial.count; i++)
        if (polynomial.terms[i].coefficient < 0)
            return true;
    return false;
}

/* Where the atom is `floordiv(p, d)` and p subtracts something, gives the q that makes it
 * `-floordiv(q, d)` for a constant d, and `-ceildiv(q, d)` for any other. Otherwise INF_DYNAMIC. */
static inf_size opposite_numerator(inf_context *ctx, const struct atom *atom)
{
    if (atom->kind != ATOM_FLOORDIV || !has_negative_term(ctx, atom->left))
        return INF_DYNAMIC;
    return size_subtract(ctx, size_is_constant(atom->right) ? atom->right - 1 : 0, atom->left);
}

/* Moves the sign of a negative `*coefficient` into the factor, if that can take it. */
static const char *factor_text(struct size_printer *printer, const struct atom *atom,
                               int64_t *coefficient)
{
    inf_size opposite = *coefficient < 0 ? opposite_numerator(printer->context, atom) : INF_DYNAMIC;
    if (opposite == INF_DYNAMIC)
        return atom_text(printer, atom);
    *coefficient = -*coefficient;
    return call_text(printer, size_is_constant(atom->right) ? "floordiv" : "ceildiv",
                     size_text(printer, opposite), size_text(printer, atom->right));
}

/* Adds a term, times `extra` unless that is NULL. Names go before calls. */
static void add_summand(struct size_printer *printer, struct summands *summands,
                        const struct term *term, const char *extra)
{
    struct summand factors[SIZE_DEGREE];
    uint32_t count = 0;
    int64_t coefficient = term->coefficient;
    for (uint32_t i = term_degree(term); i-- > 0;) {
        const struct atom *atom = atom_numbered(printer->context, term->factors[i]);
        const char *text = factor_text(printer, atom, &coefficient);
        insert_sorted(factors, &count, (struct summand){1, text, atom_is_leaf(atom)});
    }
    if (extra)
        insert_sorted(factors, &count, (struct summand){1, extra, 0});
    struct writer out = start_text(printer);
    for (uint32_t i = 0; i < count; i++) {
        write_string(&out, i ? "*" : "");
        write_string(&out, factors[i].text);
    }
    insert_sorted(summands->items, &summands->count,
                  (struct summand){coefficient, finish_text(printer, &out), count});
}

/* Moves `multiple * mod(numerator, divisor)` from `*size` to the summands, if all its terms go. */
static bool move_mod(struct size_printer *printer, struct summands *summands, inf_size *size,
                     struct term multiple, inf_size numerator, inf_size divisor)
{
    inf_context *ctx = printer->context;
    inf_size mod = size_mod(ctx, numerator, divisor);
    inf_size rest = size_subtract(ctx, *size, size_multiply(ctx, size_of_term(ctx, multiple), mod));
    if (rest == INF_DYNAMIC || polynomial_of(ctx, rest).count + polynomial_of(ctx, mod).count >
                                   polynomial_of(ctx, *size).count)
        return false;
    add_summand(
        printer, summands, &multiple,
        call_text(printer, "mod", size_text(printer, numerator), size_text(printer, divisor)));
    *size = rest;
    return true;
}

/* Finds a multiple of `p - c*floordiv(p, c)` in `*size`, and moves it to the summands as a mod. */
static bool take_mod(struct size_printer *printer, struct summands *summands, inf_size *size)
{
    inf_context *ctx = printer->context;
    struct polynomial polynomial = polynomial_of(ctx, *size);
    for (uint32_t i = 0; i < polynomial.count; i++) {
        for (uint32_t j = term_degree(&polynomial.terms[i]); j-- > 0;) {
            struct term multiple = polynomial.terms[i];
            const struct atom *atom = atom_numbered(ctx, multiple.factors[j]);
            if (!atom_divides_by_constant(atom) ||
                !term_divide(&multiple, &(struct term){-atom->right, {multiple.factors[j]}}))
                continue;
            struct term negated = multiple;
            negated.coefficient = -multiple.coefficient;
            inf_size opposite =
                multiple.coefficient < 0 ? opposite_numerator(ctx, atom) : INF_DYNAMIC;
            if (move_mod(printer, summands, size, negated, opposite, atom->right) ||
                move_mod(printer, summands, size, multiple, atom->left, atom->right))
                return true;
        }
    }
    return false;
}

static void list_summands(struct size_printer *printer, inf_size size, struct summands *summands)
{
    summands->count = 0;
    while (take_mod(printer, summands, &size))
        continue;
    struct polynomial polynomial = polynomial_of(printer->context, size);
    summands->constant = polynomial.constant;
    for (uint32_t i = 0; i < polynomial.count; i++)
        add_summand(printer, summands, &polynomial.terms[i], NULL);
}

/* `text` is NULL for a constant. */
static void write_summand(struct writer *out, bool *first, int64_t coefficient, const char *text)
{
    if (coefficient < 0)
        write_string(out, *first ? "-" : " - ");
    else if (!*first)
        write_string(out, " + ");
    *first = false;
    int64_t magnitude = coefficient < 0 ? -coefficient : coefficient;
    if (!text || magnitude != 1) {
        write_integer(out, magnitude);
        write_string(out, text ? "*" : "");
    }
    write_string(out, text ? text : "");
}

/* Writes the summands whose coefficients have `sign`, times `scale`. */
static void write_side(struct writer *out, bool *first, const struct summands *summands, int sign,
                       int scale)
{
    for (const struct summand *item = summands->items; item < summands->items + summands->count;
         item++)
        if ((item->coefficient < 0) == (sign < 0))
            write_summand(out, first, item->coefficient * scale, item->text);
}

static void write_size(struct size_printer *printer, struct writer *out, inf_size size)
{
    if (size == INF_DYNAMIC) {
        write_char(out, '?');
        return;
    }
    struct summands summands;
    list_summands(printer, size, &summands);
    bool first = true;
    write_side(out, &first, &summands, 1, 1);
    bool constant_leads = first && summands.constant > 0;
    if (constant_leads)
        write_summand(out, &first, summands.constant, NULL);
    write_side(out, &first, &summands, -1, 1);
    if (!constant_leads && (summands.constant || first))
        write_summand(out, &first, summands.constant, NULL);
}

static const char *size_text(struct size_printer *printer, inf_size size)
{
    struct writer out = start_text(printer);
    write_size(printer, &out, size);
    return finish_text(printer, &out);
}

/* The side with the first summand goes on the left, and the constant on the right. */
static void write_comparison(struct size_printer *printer, struct writer *out,
                             const struct atom *atom, bool holds)
{
    struct summands summands;
    list_summands(printer, atom->left, &summands);
    int sign = summands.items[0].coefficient < 0 ? -1 : 1;
    bool first = true;
    write_side(out, &first, &summands, sign, sign);
    if (atom->kind == ATOM_ZERO) {
        write_string(out, holds ? " == " : " != ");
    } else {
        write_string(out, holds == (sign > 0) ? " >= " : " <= ");
        summands.constant += !holds;
    }
    first = true;
    write_side(out, &first, &summands, -sign, -sign);
    if (summands.constant || first)
        write_summand(out, &first, -sign * summands.constant, NULL);
}

static const char *comparison_text(struct size_printer *printer, const struct atom *atom,
                                   bool holds)
{
    struct writer out = start_text(printer);
    write_comparison(printer, &out, atom, holds);
    return finish_text(printer, &out);
}

/* A condition as a function of its atoms. Bit i of a row is the value of atom i. */
struct formula {
    uint32_t atoms[FORMULA_ATOMS];
    uint32_t count;
    uint64_t true_rows;
};

/* The atoms of a term as bits, added to the formula if they are new. Zero if they do not fit. */
static uint32_t atom_bits(const inf_context *ctx, struct formula *formula, const struct term *term)
{
    uint32_t bits = 0;
    for (uint32_t i = term_degree(term); i-- > 0;) {
        uint32_t at = 0;
        while (at < formula->count && formula->atoms[at] != term->factors[i])
            at++;
        if (at == FORMULA_ATOMS || !atom_is_condition(atom_numbered(ctx, term->factors[i])))
            return 0;
        formula->atoms[at] = term->factors[i];
        formula->count += at == formula->count;
        bits |= 1u << at;
    }
    return bits;
}

static bool tabulate(const inf_context *ctx, inf_size condition, struct formula *formula)
{
    struct polynomial polynomial = polynomial_of(ctx, condition);
    uint32_t bits[SIZE_TERMS];
    for (uint32_t i = 0; i < polynomial.count; i++)
        if (!(bits[i] = atom_bits(ctx, formula, &polynomial.terms[i])))
            return false;
    for (uint32_t row = 0; row < 1u << formula->count; row++) {
        uint64_t value = (uint64_t)polynomial.constant;
        for (uint32_t i = 0; i < polynomial.count; i++)
            value += (row & bits[i]) == bits[i] ? (uint64_t)polynomial.terms[i].coefficient : 0;
        formula->true_rows |= (uint64_t)(value == 1) << row;
    }
    return formula->count && formula->true_rows;
}

/* The rows that agree with `row` on the atoms in `mask`. */
static uint64_t rows_like(const struct formula *formula, uint32_t row, uint32_t mask)
{
    uint64_t rows = 0;
    for (uint32_t other = 0; other < 1u << formula->count; other++)
        rows |= (uint64_t)(((other ^ row) & mask) == 0) << other;
    return rows;
}

static const char *joined_text(struct size_printer *printer, const struct summand *items,
                               uint32_t count, const char *separator)
{
    struct writer out = start_text(printer);
    for (uint32_t i = 0; i < count; i++) {
        write_string(&out, i ? separator : "");
        write_string(&out, items[i].text);
    }
    return finish_text(printer, &out);
}

static const char *conjunction_text(struct size_printer *printer, const struct formula *formula,
                                    uint32_t row, uint32_t mask)
{
    struct summand literals[FORMULA_ATOMS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < formula->count; i++) {
        const struct atom *atom = atom_numbered(printer->context, formula->atoms[i]);
        if (mask >> i & 1)
            insert_sorted(literals, &count,
                          (struct summand){.text = comparison_text(printer, atom, row >> i & 1)});
    }
    return joined_text(printer, literals, count, " and ");
}

/* Covers the true rows with conjunctions, from each of which no atom can be left out. */
static const char *formula_text(struct size_printer *printer, const struct formula *formula)
{
    struct summand conjunctions[1 << FORMULA_ATOMS];
    uint32_t count = 0;
    uint64_t uncovered = formula->true_rows;
    for (uint32_t row = 0; row < 1u << formula->count; row++) {
        if (!(uncovered >> row & 1))
            continue;
        uint32_t mask = (1u << formula->count) - 1;
        for (uint32_t bit = 1; bit <= mask; bit <<= 1)
            if (mask != bit && !(rows_like(formula, row, mask & ~bit) & ~formula->true_rows))
                mask &= ~bit;
        uncovered &= ~rows_like(formula, row, mask);
        insert_sorted(conjunctions, &count,
                      (struct summand){.text = conjunction_text(printer, formula, row, mask)});
    }
    return joined_text(printer, conjunctions, count, " or ");
}

static void finish_printing(struct size_printer *printer, struct writer *out)
{
    out->failed |= printer->failed;
    arena_release(&printer->arena);
}

void print_size(inf_context *ctx, struct writer *out, inf_size size)
{
    struct size_printer printer = {.context = ctx, .arena.heap = &ctx->heap};
    const struct atom *atom = size_as_atom(ctx, size);
    if (atom && atom->name && !needs_quotes(atom->name))
        write_span(out, name_span(atom->name));
    else
        write_size(&printer, out, size);
    finish_printing(&printer, out);
}

void print_condition(inf_context *ctx, struct writer *out, inf_size condition)
{
    struct size_printer printer = {.context = ctx, .arena.heap = &ctx->heap};
    struct formula formula = {0};
    if (tabulate(ctx, condition, &formula)) {
        write_string(out, formula_text(&printer, &formula));
    } else {
        write_size(&printer, out, condition);
        write_string(out, " == 1");
    }
    finish_printing(&printer, out);
}
