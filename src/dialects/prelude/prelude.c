/* prelude.c - the C that every dialect may name. */
#include "dialects/builtins.h"
#include "dialects/prelude/directives.h"
#include "dialects/prelude/functions.h"

#define FUNCTION_ROW(function_name, unknown) \
    {.name = #function_name,                 \
     .function = builtin_##function_name,    \
     .sees_unknown = (unknown),              \
     .observes = true},

const struct builtin prelude_builtins[] = {
    {.name = "Function", .directive = &function_directive},
    {.name = "DynamicIndexList", .directive = &dynamic_index_list_directive},
    {.name = "ResultTypes", .directive = &result_types_directive},
    {.name = "Shape", .directive = &shape_directive},
    {.name = "OrAny", .directive = &or_any_directive},
    {.name = "Unprefixed", .directive = &unprefixed_directive},
    PRELUDE_FUNCTIONS(FUNCTION_ROW){.name = NULL},
};
