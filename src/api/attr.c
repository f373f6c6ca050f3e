/* attr.c - making and reading attributes. */
#include "api/api.h"
#include "definitions/definition.h"
#include "type_syntax/printer.h"
#include "types/elements.h"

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

inf_attr_kind inf_attr_kind_of(const inf_attr *attr)
{
    static const inf_attr_kind kinds[] = {
        [ATTR_UNIT] = INF_ATTR_UNIT,
        [ATTR_INTEGER] = INF_ATTR_INTEGER,
        [ATTR_FLOAT] = INF_ATTR_FLOAT,
        [ATTR_STRING] = INF_ATTR_STRING,
        [ATTR_TYPE] = INF_ATTR_TYPE,
        [ATTR_ARRAY] = INF_ATTR_ARRAY,
        [ATTR_DICTIONARY] = INF_ATTR_DICTIONARY,
        [ATTR_SYMBOL] = INF_ATTR_SYMBOL,
        [ATTR_DENSE_ARRAY] = INF_ATTR_DENSE_ARRAY,
        [ATTR_DENSE] = INF_ATTR_DENSE,
        [ATTR_SPARSE] = INF_ATTR_SPARSE,
        [ATTR_RESOURCE] = INF_ATTR_RESOURCE,
        [ATTR_STRIDED] = INF_ATTR_STRIDED,
        [ATTR_AFFINE_EXPRESSION] = INF_ATTR_OPAQUE,
        [ATTR_AFFINE_MAP] = INF_ATTR_AFFINE_MAP,
        [ATTR_INTEGER_SET] = INF_ATTR_INTEGER_SET,
        [ATTR_DISTINCT] = INF_ATTR_DISTINCT,
        [ATTR_LOCATION] = INF_ATTR_LOCATION,
        [ATTR_DIALECT] = INF_ATTR_DIALECT,
        [ATTR_OPAQUE] = INF_ATTR_OPAQUE,
    };
    return kinds[attr->kind];
}

const inf_type *inf_attr_value_type(const inf_attr *attr)
{
    return attr->kind == ATTR_TYPE ? NULL : attr->type;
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

bool inf_attr_as_float(const inf_attr *attr, double *value)
{
    if (attr->kind != ATTR_FLOAT)
        return false;
    *value = attr_float_value(attr);
    return true;
}

const char *inf_attr_as_symbol(const inf_attr *attr, size_t depth)
{
    if (attr->kind != ATTR_SYMBOL || depth > attr->count)
        return NULL;
    return (depth ? attr->items[depth - 1] : attr)->name->text;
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

size_t inf_attr_entry_count(const inf_attr *attr)
{
    return attr->kind == ATTR_DICTIONARY ? dictionary_count(attr) : 0;
}

const char *inf_attr_entry_name(const inf_attr *attr, size_t index)
{
    return index < inf_attr_entry_count(attr) ? dictionary_entry(attr, index).name->text : NULL;
}

const inf_attr *inf_attr_entry(const inf_attr *attr, size_t index)
{
    return index < inf_attr_entry_count(attr) ? dictionary_entry(attr, index).value : NULL;
}

const inf_attr *inf_attr_find(const inf_attr *attr, const char *name)
{
    return attr->kind == ATTR_DICTIONARY ? dictionary_find(attr, span_of(name)) : NULL;
}

const char *api_definition_name(inf_context *ctx, const struct type_definition *definition)
{
    if (!definition)
        return NULL;
    struct writer out = {.heap = &ctx->heap};
    write_format(&out, "%s.%s", definition->dialect->text, definition->mnemonic->text);
    return api_keep_text(ctx, &out);
}

const inf_attr *api_add_entry(inf_context *ctx, const inf_attr *dictionary, const struct name *name,
                              const inf_attr *value)
{
    return dictionary && value ? dictionary_with(ctx, dictionary, name, value) : dictionary;
}

const char *inf_attr_name(inf_context *ctx, const inf_attr *attr)
{
    return api_definition_name(ctx, attr->definition);
}

const inf_attr *inf_attr_parameters(inf_context *ctx, const inf_attr *attr)
{
    if (!attr->definition)
        return NULL;
    const struct definition *definition = full_definition(attr->definition);
    const inf_attr *all = attr_dictionary(ctx, NULL, 0);
    for (uint32_t i = 0; i < definition->member_count && i < attr->count; i++)
        all = api_add_entry(ctx, all, definition->members[i].name, attr->items[i]);
    return API_RESULT(ctx, all);
}
