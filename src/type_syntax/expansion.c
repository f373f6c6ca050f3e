/* expansion.c - bounding what a short text may stand for.
 *
 * Aliases and wide integer types let a few bytes mean megabytes. Each type and attribute is limited
 * on its own, and the heavy ones of a source also share one allowance. What is written out in the
 * text is never too large, however large the text is.
 */
#include "base/limits.h"
#include "type_syntax/builtin_parser.h"
#include "types/scalar.h"

enum {
    FREE_PARTS = 256, /* anything lighter is paid for by its own text */
    BYTES_PER_PART = 4,
};

static bool check_limits(struct parser *parser, const char *at, uint16_t depth, uint32_t weight,
                         uint32_t heaviest)
{
    if (depth > LIMIT_NESTING)
        return parse_error(parser, at, E_LIMIT, "this is nested more than %d deep", LIMIT_NESTING);
    if (weight > heaviest && weight > parser->source->length)
        return parse_error(parser, at, E_LIMIT,
                           "with its aliases written out, this has more than %u parts", heaviest);
    return true;
}

const inf_type *limit_type(struct parser *parser, const char *at, const inf_type *type)
{
    return type && check_limits(parser, at, type->depth, type->weight, type_weight_limit(type))
               ? type
               : NULL;
}

const inf_attr *limit_attribute(struct parser *parser, const char *at, const inf_attr *attr)
{
    return attr && check_limits(parser, at, attr->depth, attr->weight, LIMIT_EXPANSION) ? attr
                                                                                        : NULL;
}

/* Text that is charged must not be found by its spelling, or it would be charged only once. */
static bool charge(struct parser *parser, uint64_t parts)
{
    if (parts <= FREE_PARTS)
        return true;
    parser->unrepeatable_uses++;
    parser->expansion += parts;
    return parser->expansion <=
           LIMIT_TOTAL_EXPANSION + (uint64_t)LIMIT_EXPANSION_PER_BYTE * parser->source->length;
}

/* What is printed as an alias again costs nothing to repeat. */
bool limit_alias_use(struct parser *parser, const char *at, const inf_type *type,
                     const inf_attr *attr)
{
    if (type ? type_has_alias(type) : attr->kind == ATTR_LOCATION)
        return true;
    return charge(parser, type ? type->weight : attr->weight) ||
           parse_error(parser, at, E_LIMIT,
                       "with its aliases written out, the input has more than %d parts",
                       LIMIT_TOTAL_EXPANSION);
}

bool limit_numbers(struct parser *parser, const char *at, const inf_type *scalar, size_t count)
{
    size_t size = scalar_size(scalar);
    return size <= sizeof(uint128) || charge(parser, (uint64_t)count * size / BYTES_PER_PART) ||
           parse_error(parser, at, E_LIMIT,
                       "at %zu bytes each, the input's wide integers take more than %d bytes", size,
                       LIMIT_TOTAL_EXPANSION * BYTES_PER_PART);
}
