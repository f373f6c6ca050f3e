/* limits.h - how much input may ask for. docs/limits.md says what happens past each. */
#ifndef BASE_LIMITS_H
#define BASE_LIMITS_H

enum {
    LIMIT_NESTING = 128,        /* of types, attributes, locations and expressions */
    LIMIT_REGION_NESTING = 128, /* of regions */
    LIMIT_RANK = 256,
    LIMIT_SCALABLE_RANK = 64,
    LIMIT_AFFINE_NODES = 4096, /* in one affine expression */
    LIMIT_INTEGER_WIDTH = (1 << 24) - 1,
    LIMIT_DECIMAL_DIGITS = 5000,     /* of an integer; a longer one is written in hexadecimal */
    LIMIT_EXPANSION = 1 << 22,       /* parts of a type or attribute, aliases written out */
    LIMIT_TUPLE_EXPANSION = 1 << 12, /* likewise, of a tuple or a higher-order function type */
    LIMIT_TOTAL_EXPANSION = 1 << 24, /* likewise, of all the heavy ones in a source, */
    LIMIT_EXPANSION_PER_BYTE = 64,   /* and this many more for each of its bytes */
    LIMIT_ERRORS = 100,              /* kept and shown */
};

#endif
