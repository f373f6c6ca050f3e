/* attr.c - making and reading attributes. */
#include "api/api.h"
#include "type_syntax/printer.h"

static bool read_attribute(struct parser *parser, void *result)
{
    const inf_attr **attr = result;
    *attr = parse_attribute(parser);
    return *attr;
}

const inf_attr *inf_attr_parse(inf_context *ctx, const char *text)
{
    const inf_attr *attr = NULL;
    return api_parse_fragment(ctx, "attribute", text, read_attribute, &attr) ? attr : NULL;
}

const char *inf_attr_text(inf_context *ctx, const inf_attr *attr)
{
    struct writer out = {.heap = &ctx->heap};
    struct printer printer = {.context = ctx, .out = &out};
    print_attribute(&printer, attr);
    printer_release(&printer);
    return api_keep_text(ctx, &out);
}

const inf_attr *inf_attr_integer(inf_context *ctx, const inf_type *type, int64_t value)
{
    if (!type)
        return NULL;
    if (!(type->interfaces & TYPE_INTEGER_LIKE)) {
        API_ERROR(ctx, E_INVALID_ATTRIBUTE, "an integer cannot have type %s", type_text(ctx, type));
        return NULL;
    }
    const inf_attr *attr = attr_integer(ctx, type, value);
    return API_RESULT(ctx, attr);
}

const inf_attr *inf_attr_string(inf_context *ctx, const char *bytes, size_t length)
{
    if (length >= UINT32_MAX) {
        API_ERROR(ctx, E_LIMIT, "a string must be shorter than 4 GB");
        return NULL;
    }
    const inf_attr *attr = attr_string(ctx, (struct span){bytes, length});
    return API_RESULT(ctx, attr);
}

const inf_attr *inf_attr_type(inf_context *ctx, const inf_type *type)
{
    const inf_attr *attr = type ? attr_type(ctx, type) : NULL;
    return API_RESULT(ctx, attr);
}

bool inf_attr_as_integer(const inf_attr *attr, int64_t *value)
{
    if (attr->kind != ATTR_INTEGER || attr->type->width > 64)
        return false;
    *value = attr->integer;
    return true;
}

const char *inf_attr_as_string(const inf_attr *attr, size_t *length)
{
    if (attr->kind != ATTR_STRING)
        return NULL;
    if (length)
        *length = attr->name->length;
    return attr->name->text;
}

const inf_type *inf_attr_as_type(const inf_attr *attr)
{
    return attr->kind == ATTR_TYPE ? attr->type : NULL;
}

size_t inf_attr_item_count(const inf_attr *attr)
{
    return attr->kind == ATTR_ARRAY ? attr->count : 0;
}

const inf_attr *inf_attr_item(const inf_attr *attr, size_t index)
{
    return index < inf_attr_item_count(attr) ? attr->items[index] : NULL;
}
