/* builtin.c - the table of the builtin dialect's C. */
#include "dialects/builtin/encoding.h"
#include "dialects/builtins.h"

static const struct encoding encoding = {
    .types = {builtin_type_readers, BUILTIN_TYPE_CODES},
    .attributes = {builtin_attribute_readers, BUILTIN_ATTRIBUTE_CODES},
    .codec = &builtin_codec,
};

const struct builtin builtin_builtins[] = {
    {"builtin", .encoding = &encoding},
    {0},
};
