/* maps.c - reading and writing affine maps with their operands. */
#include "dialects/affine/maps.h"

enum { MOST_INLINE_OPERANDS = 256 };

/* Applied */

bool parse_map_operands(struct op_parser *op_parser, struct op_draft *draft, const inf_attr *map,
                        struct use_list *uses)
{
    struct parser *parser = &op_parser->parser;
    uint32_t first = uses->count;
    if (!expect_char(parser, '(') || !parse_uses(op_parser, uses) || !expect_char(parser, ')'))
        return false;
    uint32_t dimensions = uses->count - first;
    if (accept_char(parser, '[') && !(parse_uses(op_parser, uses) && expect_char(parser, ']')))
        return false;
    uint32_t symbols = uses->count - first - dimensions;
    if (!map || (map->kind != ATTR_AFFINE_MAP && map->kind != ATTR_INTEGER_SET) ||
        (dimensions == affine_dimension_count(map) && symbols == affine_symbol_count(map)))
        return true;
    return parse_error(
        parser, draft->start, E_INVALID_OP, "'%s' passes %u dimensions and %u symbols to %s",
        draft->definition->op.name->text, dimensions, symbols, attr_text(parser->context, map));
}

void print_applied_map(struct op_printer *printer, const inf_attr *map, const inf_value *operands)
{
    struct writer *out = printer->printer.out;
    print_attribute(&printer->printer, map);
    write_char(out, '(');
    print_values(printer, operands, affine_dimension_count(map));
    write_char(out, ')');
    if (!affine_symbol_count(map))
        return;
    write_char(out, '[');
    print_values(printer, operands + affine_dimension_count(map), affine_symbol_count(map));
    write_char(out, ']');
}

/* Inline */

/* The count of `uses` if it is not among them. */
static uint32_t find_use(const struct use_list *uses, struct use use)
{
    uint32_t i = 0;
    while (i < uses->count &&
           !(uses->items[i].number == use.number && span_equals(uses->items[i].name, use.name)))
        i++;
    return i;
}

/* leaf ::= use | `symbol` `(` use `)`. A value keeps the role that it first had. */
static const inf_attr *parse_leaf(struct parser *parser, void *user)
{
    struct inline_map *map = user;
    struct use use;
    bool is_marked = accept_literal(parser, "symbol");
    if ((is_marked && !expect_char(parser, '(')) || !parse_use(map->parser, &use) ||
        (is_marked && !expect_char(parser, ')')))
        return NULL;
    bool is_symbol = find_use(&map->symbols, use) < map->symbols.count ||
                     (is_marked && find_use(&map->dimensions, use) == map->dimensions.count);
    struct use_list *uses = is_symbol ? &map->symbols : &map->dimensions;
    uint32_t position = find_use(uses, use);
    if (position == MOST_INLINE_OPERANDS) {
        parse_error(parser, use.name.start, E_LIMIT, "the subscripts use more than %d values",
                    MOST_INLINE_OPERANDS);
        return NULL;
    }
    if (position == uses->count && !SCRATCH_PUSH(parser, uses, use))
        return NULL;
    return affine_leaf(parser->context, is_symbol ? AFFINE_SYMBOL : AFFINE_DIMENSION, position);
}

bool parse_inline_result(struct inline_map *map)
{
    struct parser *parser = &map->parser->parser;
    const inf_attr *result = parse_affine_expression(parser, parse_leaf, map);
    return result && SCRATCH_PUSH(parser, &map->results, result);
}

bool parse_inline_results(struct inline_map *map, const char *delimiters)
{
    struct parser *parser = &map->parser->parser;
    if (!expect_char(parser, delimiters[0]))
        return false;
    for (bool more = !at_char(parser, delimiters[1]); more; more = accept_char(parser, ','))
        if (!parse_inline_result(map))
            return false;
    return expect_char(parser, delimiters[1]);
}

static bool append_uses(struct parser *parser, struct use_list *to, const struct use_list *from)
{
    for (uint32_t i = 0; i < from->count; i++)
        if (!SCRATCH_PUSH(parser, to, from->items[i]))
            return false;
    return true;
}

const inf_attr *finish_inline_map(struct inline_map *map, struct use_list *uses)
{
    struct parser *parser = &map->parser->parser;
    if (!append_uses(parser, uses, &map->dimensions) || !append_uses(parser, uses, &map->symbols))
        return NULL;
    return affine_map(parser->context, map->dimensions.count, map->symbols.count,
                      map->results.items, map->results.count);
}

struct leaf_values {
    struct op_printer *printer;
    const inf_value *dimensions, *symbols;
};

static void print_leaf(struct printer *printer, const inf_attr *leaf, void *user)
{
    const struct leaf_values *values = user;
    bool is_symbol = leaf->variant == AFFINE_SYMBOL;
    write_string(printer->out, is_symbol ? "symbol(" : "");
    print_value(values->printer, (is_symbol ? values->symbols : values->dimensions)[leaf->integer]);
    write_string(printer->out, is_symbol ? ")" : "");
}

void print_inline_results(struct op_printer *printer, const inf_attr *map,
                          const inf_value *operands, struct slice results)
{
    struct leaf_values values = {printer, operands, operands + affine_dimension_count(map)};
    for (uint32_t i = 0; i < results.count; i++) {
        write_string(printer->printer.out, i ? ", " : "");
        print_affine_expression(&printer->printer, map->items[results.first + i], print_leaf,
                                &values);
    }
}

/* `seen` counts the dimensions and the symbols that have appeared. */
static bool appear_in_order(const inf_attr *expression, int64_t seen[2])
{
    if (expression->variant < AFFINE_CONSTANT)
        return appear_in_order(expression->items[0], seen) &&
               appear_in_order(expression->items[1], seen);
    if (expression->variant == AFFINE_CONSTANT)
        return true;
    int64_t *count = &seen[expression->variant == AFFINE_SYMBOL];
    *count += expression->integer == *count;
    return expression->integer < *count;
}

/* mlir-opt tells the values of an inline map apart by their names alone, without a `#1`. */
static bool share_name(const inf_module *module, inf_value a, inf_value b)
{
    return a == b || (value_op(module, a) && value_op(module, a) == value_op(module, b));
}

bool inline_map_fits(const inf_module *module, const inf_attr *map, const inf_value *operands)
{
    int64_t seen[2] = {0};
    uint32_t count = affine_input_count(map);
    for (uint32_t i = 0; i < map->count; i++)
        if (!appear_in_order(map->items[i], seen))
            return false;
    if (seen[0] + seen[1] != count || count > MOST_INLINE_OPERANDS)
        return false;
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t j = 0; j < i; j++)
            if (share_name(module, operands[i], operands[j]))
                return false;
    return true;
}

bool is_map_entry(struct op_printer *printer, const inf_op *op, const struct directive_call *call,
                  struct named_attr entry)
{
    (void)printer, (void)op, (void)call;
    return entry.value->kind == ATTR_AFFINE_MAP;
}
