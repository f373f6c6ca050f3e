/* interface.c - asking types and attributes about their interfaces. */
#include "interpreter/interface.h"
#include "api/api.h"
#include "definitions/registry.h"

bool inf_attr_implements(inf_context *ctx, const inf_attr *attr, const char *interface)
{
    const struct interface *found = registry_interface(ctx, span_of(interface));
    if (!found)
        return API_ERROR(ctx, E_UNDEFINED, "there is no interface '%s'", interface);
    return api_succeeded(ctx, attr && rule_implements(ctx, attr, found));
}

bool inf_type_implements(inf_context *ctx, const inf_type *type, const char *interface)
{
    return inf_attr_implements(ctx, inf_attr_type(ctx, type), interface);
}

const inf_attr *inf_attr_call(inf_context *ctx, const inf_attr *attr, const char *method,
                              const inf_attr *const *arguments, size_t count)
{
    const inf_attr *result = attr ? rule_call_method(ctx, attr, method, arguments, count) : NULL;
    return API_RESULT(ctx, result);
}

const inf_attr *inf_type_call(inf_context *ctx, const inf_type *type, const char *method,
                              const inf_attr *const *arguments, size_t count)
{
    return inf_attr_call(ctx, inf_attr_type(ctx, type), method, arguments, count);
}
