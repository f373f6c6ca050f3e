/* affine_printer.c - writing affine expressions, maps and integer sets. */
#include "type_syntax/printer.h"
#include "types/affine.h"

struct expression_printer {
    struct printer *printer;
    affine_leaf_printer *print_leaf;
    void *user;
};

static void print_expression(const struct expression_printer *self, const inf_attr *expression);

/* As a factor: in parentheses unless it is a leaf. */
static void print_operand(const struct expression_printer *self, const inf_attr *expression)
{
    write_string(self->printer->out, expression->count ? "(" : "");
    print_expression(self, expression);
    write_string(self->printer->out, expression->count ? ")" : "");
}

/* The lowest constant is left out, because it cannot be negated. */
static bool is_negative(const inf_attr *expression)
{
    return expression->variant == AFFINE_CONSTANT && expression->integer < 0 &&
           expression->integer != INT64_MIN;
}

/* The second term of a sum with its sign, which is `-` where the term is negative. */
static void print_addend(const struct expression_printer *self, const inf_attr *term)
{
    struct writer *out = self->printer->out;
    bool negated = term->variant == AFFINE_MULTIPLY && is_negative(term->items[1]);
    write_string(out, negated || is_negative(term) ? " - " : " + ");
    if (is_negative(term)) {
        write_integer(out, -term->integer);
    } else if (!negated) {
        bool is_grouped = term->variant == AFFINE_ADD && spells_exactly(self->printer);
        (is_grouped ? print_operand : print_expression)(self, term);
    } else if (term->items[1]->integer == -1) {
        (term->items[0]->variant == AFFINE_ADD ? print_operand : print_expression)(self,
                                                                                   term->items[0]);
    } else {
        print_operand(self, term->items[0]);
        write_string(out, " * ");
        write_integer(out, -term->items[1]->integer);
    }
}

static void print_leaf_expression(const struct expression_printer *self, const inf_attr *leaf)
{
    if (leaf->variant != AFFINE_CONSTANT && self->print_leaf) {
        self->print_leaf(self->printer, leaf, self->user);
        return;
    }
    if (leaf->variant != AFFINE_CONSTANT)
        write_char(self->printer->out, leaf->variant == AFFINE_DIMENSION ? 'd' : 's');
    write_integer(self->printer->out, leaf->integer);
}

static void print_expression(const struct expression_printer *self, const inf_attr *expression)
{
    static const char *const operators[] = {
        [AFFINE_MULTIPLY] = " * ",
        [AFFINE_MOD] = " mod ",
        [AFFINE_FLOORDIV] = " floordiv ",
        [AFFINE_CEILDIV] = " ceildiv ",
    };
    if (!expression->count) {
        print_leaf_expression(self, expression);
        return;
    }
    const inf_attr *left = expression->items[0], *right = expression->items[1];
    if (expression->variant == AFFINE_ADD) {
        print_expression(self, left);
        print_addend(self, right);
    } else if (expression->variant == AFFINE_MULTIPLY && is_negative(right) &&
               right->integer == -1) {
        write_char(self->printer->out, '-');
        print_operand(self, left);
    } else {
        print_operand(self, left);
        write_string(self->printer->out, operators[expression->variant]);
        print_operand(self, right);
    }
}

void print_affine_expression(struct printer *printer, const inf_attr *expression,
                             affine_leaf_printer *print_leaf, void *user)
{
    print_expression(&(struct expression_printer){printer, print_leaf, user}, expression);
}

static void print_variables(struct writer *out, char open, char letter, uint32_t count, char close)
{
    write_char(out, open);
    for (uint32_t i = 0; i < count; i++) {
        if (i)
            write_string(out, ", ");
        write_char(out, letter);
        write_unsigned(out, i);
    }
    write_char(out, close);
}

void print_affine_body(struct printer *printer, const inf_attr *map_or_set)
{
    struct writer *out = printer->out;
    bool is_set = map_or_set->kind == ATTR_INTEGER_SET;
    print_variables(out, '(', 'd', affine_dimension_count(map_or_set), ')');
    if (affine_symbol_count(map_or_set))
        print_variables(out, '[', 's', affine_symbol_count(map_or_set), ']');
    write_string(out, is_set ? " : (" : " -> (");
    for (uint32_t i = 0; i < map_or_set->count; i++) {
        if (i)
            write_string(out, ", ");
        print_affine_expression(printer, map_or_set->items[i], NULL, NULL);
        if (is_set)
            write_string(out, map_or_set->data.start[i] ? " == 0" : " >= 0");
    }
    write_char(out, ')');
}
