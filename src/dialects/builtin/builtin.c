/* builtin.c - the table of the builtin dialect's C. */
#include "dialects/builtin/encoding.h"
#include "dialects/natives.h"

static const struct encoding encoding = {
    .types = {builtin_type_readers, BUILTIN_TYPE_CODES},
    .attributes = {builtin_attribute_readers, BUILTIN_ATTRIBUTE_CODES},
};

const struct native builtin_natives[] = {
    {"builtin", .encoding = &encoding},
    {0},
};
