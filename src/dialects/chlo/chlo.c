/* chlo.c - the C behind chlo.inf. */
#include "dialects/natives.h"
#include "dialects/stablehlo/syntax.h"

const struct native chlo_natives[] = {
    {"Fields", .directive = &stablehlo_fields},
    {0},
};
