/* transfer.c - the syntax and the masks of vector.transfer_read and vector.transfer_write. */
#include "dialects/vector/transfer.h"

#include "base/limits.h"
#include "types/affine.h"

/* The result of `map` that is the lowest dimension above `floor`; its count if there is none. */
static uint32_t next_dimension(const inf_attr *map, int64_t floor)
{
    uint32_t next = map->count;
    for (uint32_t i = 0; i < map->count; i++) {
        const inf_attr *result = map->items[i];
        if (result->variant == AFFINE_DIMENSION && result->integer > floor &&
            (next == map->count || result->integer < map->items[next]->integer))
            next = i;
    }
    return next;
}

const inf_type *transfer_mask_type(inf_context *ctx, const inf_type *data, const inf_attr *map)
{
    if (data->kind != TYPE_VECTOR || map->kind != ATTR_AFFINE_MAP ||
        map->count != (uint32_t)data->rank)
        return NULL;
    inf_size sizes[LIMIT_RANK] = {1};
    inf_type mask = {TYPE_VECTOR, .sizes = sizes, .element = type_integer(ctx, 1, SIGNLESS)};
    for (uint32_t i = next_dimension(map, -1); i < map->count;
         i = next_dimension(map, map->items[i]->integer)) {
        if (data->scalable) /* then its rank is at most LIMIT_SCALABLE_RANK */
            mask.scalable |= (data->scalable >> i & 1) << mask.rank;
        sizes[mask.rank++] = data->sizes[i];
    }
    mask.rank += !mask.rank;
    return mask.element ? type_get(ctx, &mask) : NULL;
}

/* Parsing */

/* The map from `rank` dimensions to the last `count` of them. */
static const inf_attr *minor_identity(inf_context *ctx, int32_t rank, int32_t count)
{
    const inf_attr *results[LIMIT_RANK];
    for (int32_t i = 0; i < count; i++)
        if (!(results[i] = affine_leaf(ctx, AFFINE_DIMENSION, rank - count + i)))
            return NULL;
    return affine_map(ctx, (uint32_t)rank, 0, results, (uint32_t)count);
}

/* What the syntax has said, once its types are read. */
struct transfer_members {
    const inf_type *base, *data;
    const char *types_start;
};

/* How many of the vector's dimensions are not those of the base's elements. */
static int32_t transferred_rank(const struct transfer_members *transfer)
{
    const inf_type *element = transfer->base->element;
    return transfer->data->rank - (element->kind == TYPE_VECTOR ? element->rank : 0);
}

static const inf_attr *default_map(struct parser *parser, const struct transfer_members *transfer)
{
    int32_t count = transferred_rank(transfer);
    if (count >= 0 && count <= transfer->base->rank)
        return minor_identity(parser->context, transfer->base->rank, count);
    parse_error(parser, transfer->types_start, E_INVALID_OP,
                "a transfer between these two ranks needs a permutation_map");
    return NULL;
}

static const inf_attr *default_in_bounds(struct parser *parser, uint32_t count)
{
    const inf_attr **flags = ARENA_ARRAY(&parser->scratch, const inf_attr *, count);
    for (uint32_t i = 0; flags && i < count; i++)
        if (!(flags[i] = attr_bool(parser->context, false)))
            return NULL;
    return flags ? attr_array(parser->context, flags, count) : NULL;
}

static bool set_type(struct parser *parser, struct op_draft *draft, const char *member,
                     const inf_type *type)
{
    return SCRATCH_PUSH(parser, &draft_part(draft, member)->types, type);
}

/* Fills in the map, the bounds and the type of the mask. */
static bool complete_transfer(struct parser *parser, struct op_draft *draft,
                              const struct transfer_members *transfer)
{
    const inf_attr *map = dictionary_find(draft->attributes, span_of("permutation_map"));
    if (!map &&
        !(map = draft_part(draft, "permutation_map")->attribute = default_map(parser, transfer)))
        return false;
    if (!dictionary_find(draft->attributes, span_of("in_bounds")) &&
        !(draft_part(draft, "in_bounds")->attribute = default_in_bounds(parser, map->count)))
        return false;
    if (!draft_part(draft, "mask")->uses.count)
        return true;
    if (transfer->base->element->kind == TYPE_VECTOR)
        return parse_error(parser, draft->start, E_INVALID_OP,
                           "cannot mask a transfer of elements that are vectors");
    const inf_type *mask = transfer_mask_type(parser->context, transfer->data, map);
    return mask ? set_type(parser, draft, "mask", mask)
                : parse_error(parser, transfer->types_start, E_INVALID_OP,
                              "expected a permutation_map with a result for each dimension of %s",
                              type_text(parser->context, transfer->data));
}

/* address ::= use `[` uses `]` */
static bool parse_address(struct op_parser *parser, struct op_draft *draft)
{
    return parse_use_into(parser, draft_part(draft, "base")) && expect_char(&parser->parser, '[') &&
           parse_uses(parser, &draft_part(draft, "indices")->uses) &&
           expect_char(&parser->parser, ']');
}

/* tail ::= (`,` use)? dictionary? `:` type `,` type */
static bool parse_tail(struct op_parser *op_parser, struct op_draft *draft, bool is_base_first,
                       struct transfer_members *transfer)
{
    struct parser *parser = &op_parser->parser;
    struct type_list types = {0};
    if ((accept_char(parser, ',') && !parse_use_into(op_parser, draft_part(draft, "mask"))) ||
        !parse_attribute_dictionary(op_parser, draft, false))
        return false;
    const char *start = parser->cursor;
    if (!expect_char(parser, ':') || !parse_type_list(parser, &types))
        return false;
    if (types.count != 2)
        return parse_error(parser, start, E_INVALID_OP, "expected two types, found %u",
                           types.count);
    *transfer =
        (struct transfer_members){types.items[!is_base_first], types.items[is_base_first], start};
    if (!type_is_ranked(transfer->base) || transfer->base->kind == TYPE_VECTOR)
        return parse_error(parser, start, E_INVALID_TYPE,
                           "expected a ranked tensor or memref, found %s",
                           type_text(parser->context, transfer->base));
    if (transfer->data->kind != TYPE_VECTOR)
        return parse_error(parser, start, E_INVALID_TYPE, "expected a vector, found %s",
                           type_text(parser->context, transfer->data));
    return set_type(parser, draft, "base", transfer->base) &&
           complete_transfer(parser, draft, transfer);
}

/* read ::= address `,` use tail */
static bool parse_read(struct op_parser *op_parser, struct op_draft *draft,
                       const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    struct transfer_members transfer;
    (void)call;
    return parse_address(op_parser, draft) && expect_char(parser, ',') &&
           parse_use_into(op_parser, draft_part(draft, "padding")) &&
           parse_tail(op_parser, draft, true, &transfer) &&
           set_type(parser, draft, "padding", transfer.base->element) &&
           set_type(parser, draft, "result", transfer.data);
}

/* write ::= use `,` address tail */
static bool parse_write(struct op_parser *op_parser, struct op_draft *draft,
                        const struct directive_call *call)
{
    struct parser *parser = &op_parser->parser;
    struct transfer_members transfer;
    (void)call;
    draft_part(draft, "result")->has_types = true;
    return parse_use_into(op_parser, draft_part(draft, "item")) && expect_char(parser, ',') &&
           parse_address(op_parser, draft) && parse_tail(op_parser, draft, false, &transfer) &&
           set_type(parser, draft, "item", transfer.data) &&
           (transfer.base->kind != TYPE_TENSOR || set_type(parser, draft, "result", transfer.base));
}

/* Printing */

/* The attributes that parsing would fill in. */
static uint64_t default_attributes(inf_context *ctx, const inf_op *op)
{
    const inf_attr *map = op_attribute(op, "permutation_map");
    const inf_attr *in_bounds = op_attribute(op, "in_bounds");
    uint32_t rank = affine_dimension_count(map);
    uint64_t bits = op_attribute_bit(op, "in_bounds");
    for (uint32_t i = 0; i < in_bounds->count; i++)
        if (in_bounds->items[i]->integer)
            bits = 0;
    if (map->count <= rank && map == minor_identity(ctx, (int32_t)rank, (int32_t)map->count))
        bits |= op_attribute_bit(op, "permutation_map");
    return bits;
}

/* From the base on; `first` and `second` give the types. */
static void print_transfer(struct op_printer *printer, const inf_op *op, inf_value first,
                           inf_value second)
{
    struct writer *out = printer->printer.out;
    struct slice indices = op_named_slice(op, "indices");
    print_values(printer, op->operands, indices.first);
    write_char(out, '[');
    print_values(printer, op->operands + indices.first, indices.count);
    write_char(out, ']');
    for (uint32_t i = indices.first + indices.count; i < op->operand_count; i++) {
        write_string(out, ", ");
        print_value(printer, op->operands[i]);
    }
    print_attribute_dictionary(printer, op, default_attributes(printer->printer.context, op),
                               false);
    write_string(out, " : ");
    print_value_types(printer, (inf_value[]){first, second}, 2);
}

static void print_read(struct op_printer *printer, const inf_op *op,
                       const struct directive_call *call)
{
    (void)call;
    write_char(printer->printer.out, ' ');
    print_transfer(printer, op, op->operands[0], op->first_result);
}

static void print_write(struct op_printer *printer, const inf_op *op,
                        const struct directive_call *call)
{
    (void)call;
    write_char(printer->printer.out, ' ');
    print_transfer(printer, op, op->operands[0], op->operands[1]);
}

static const inf_type *operand_type(const inf_module *module, const inf_op *op, const char *name)
{
    struct slice slice = op_named_slice(op, name);
    return slice.count ? value_type(module, op->operands[slice.first]) : NULL;
}

/* Whether the two written types are of kinds that give the map's default and the mask's type. */
static bool transfer_fits(const inf_module *module, const inf_op *op,
                          const struct transfer_members *transfer)
{
    const inf_attr *map = op_attribute(op, "permutation_map");
    const inf_type *mask = operand_type(module, op, "mask");
    return type_is_ranked(transfer->base) && transfer->data->kind == TYPE_VECTOR &&
           transferred_rank(transfer) == (int64_t)map->count &&
           (!mask || mask == transfer_mask_type(module->context, transfer->data, map));
}

static bool read_fits(struct op_printer *printer, const inf_op *op,
                      const struct directive_call *call)
{
    (void)call;
    const inf_module *module = printer->module;
    struct transfer_members transfer = {.base = operand_type(module, op, "base"),
                                        .data = value_type(module, op->first_result)};
    return transfer_fits(module, op, &transfer) &&
           operand_type(module, op, "padding") == transfer.base->element;
}

static bool write_fits(struct op_printer *printer, const inf_op *op,
                       const struct directive_call *call)
{
    (void)call;
    const inf_module *module = printer->module;
    struct transfer_members transfer = {.base = operand_type(module, op, "base"),
                                        .data = operand_type(module, op, "item")};
    return transfer_fits(module, op, &transfer) &&
           (!op->result_count || value_type(module, op->first_result) == transfer.base);
}

#define TRANSFER_MEMBERS                                                     \
    "operand:base operands:indices operands:mask attribute:permutation_map " \
    "attribute:in_bounds"

const struct directive transfer_read_directive = {
    .takes = TRANSFER_MEMBERS " operand:padding",
    .parse = parse_read,
    .print = print_read,
    .fits = read_fits,
};

const struct directive transfer_write_directive = {
    .takes = TRANSFER_MEMBERS " operand:item",
    .parse = parse_write,
    .print = print_write,
    .fits = write_fits,
};
