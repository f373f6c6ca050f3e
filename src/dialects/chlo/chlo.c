/* chlo.c - the C behind chlo.inf. */
#include "bytecode/encoding.h"
#include "dialects/builtins.h"
#include "dialects/stablehlo/syntax.h"

static const struct code_reader attribute_codes[] = {
    [0] = {.mnemonic = "comparison_direction"},
    [1] = {.mnemonic = "comparison_type"},
};

static const struct encoding encoding = {
    .attributes = {attribute_codes, COUNT_OF(attribute_codes)},
};

const struct builtin chlo_builtins[] = {
    {"chlo", .encoding = &encoding},
    {"Fields", .directive = &stablehlo_fields},
    {0},
};
