/* op_writer.c - a StableHLO op in the VHLO form that the artifact's version has. */
#include "dialects/vhlo/vhlo.h"

#include "definitions/registry.h"
#include "dialects/vhlo/opset.h"
#include "op_syntax/properties.h"

#include <stdio.h>

bool has_vhlo_form(const inf_op *op)
{
    static const char *const others[] = {"func.func", "func.call", "func.return", "chlo.top_k"};
    struct span name = name_span(op->kind->name);
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (span_is(name, others[i]))
            return true;
    return op_has(op, OP_REGISTERED) && span_is(dialect_prefix(name), "stablehlo");
}

/* An op, with its properties and its other attributes in one dictionary. */
struct flat_op {
    const struct definition *definition;
    const inf_attr *attributes;
};

static const inf_attr *with_entry(inf_context *ctx, const inf_attr *dictionary, const char *name,
                                  const inf_attr *value)
{
    return dictionary_with(ctx, dictionary, name_get(ctx, span_of(name)), value);
}

/* `refine` makes a `chlo.top_k` of the dynamic one. This is the call that JAX stores for it. */
static struct flat_op top_k_call(inf_context *ctx, const inf_op *op)
{
    const struct op_kind *call = registry_op(ctx, span_of("stablehlo.custom_call"));
    const inf_attr *settings =
        with_entry(ctx, spelt_attribute(ctx, "{largest = true}"), "k", op_attribute(op, "k"));
    const inf_attr *attributes = with_entry(ctx, op->attributes, "mhlo.attributes", settings);
    attributes = with_entry(ctx, attributes, "mhlo.version", spelt_attribute(ctx, "1"));
    attributes =
        with_entry(ctx, attributes, "call_target_name", spelt_attribute(ctx, "\"mhlo.topk\""));
    return (struct flat_op){call ? op_kind_definition(call) : NULL, attributes};
}

/* NULL if the op lacks it. */
static const inf_attr *field_of(struct flat_op op, const struct stored_field *field)
{
    const inf_attr *whole = dictionary_find(
        op.attributes, field->attribute ? name_span(field->attribute->name) : field->name);
    return whole && field->parameter ? whole->items[field->parameter->position] : whole;
}

static int64_t window_rank(struct flat_op op, const struct stored_field *fields, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const inf_attr *sizes = field_of(op, &fields[i]);
        if (sizes && (span_is(fields[i].name, "input_spatial_dimensions") ||
                      span_is(fields[i].name, "window_dimensions")))
            return sizes->integer;
    }
    return 0;
}

/* Whether v1 would lose nothing. */
static bool fits_first_form(inf_context *ctx, const inf_op *op, struct versioned_op row,
                            struct flat_op flat, const struct stored_field *fields, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const inf_attr *value = fields[i].only_in == 2 ? field_of(flat, &fields[i]) : NULL;
        if (value && !is_blank(ctx, &fields[i], value) &&
            !(fields[i].parameter && value == fields[i].parameter->fallback))
            return false;
    }
    return !(row.was_single && op->operand_count != 1) && !(row.was_regionless && op->region_count);
}

static void put_field(struct encoder *encoder, struct flat_op op, const struct stored_field *field,
                      int64_t rank)
{
    inf_context *ctx = encoder->context;
    const inf_attr *value = field_of(op, field);
    if (value && value->kind == ATTR_UNIT && is_flag(field))
        value = attr_bool(ctx, true);
    if (!value && span_is(field->name, "backend_config") &&
        dictionary_find(op.attributes, span_of("api_version")) == spelt_attribute(ctx, "4 : i32"))
        value = attr_dictionary(ctx, NULL, 0);
    encoder->codec = span_is(field->name, "api_version") ? &api_version_codec : &vhlo_codec;
    put_attribute(encoder, value ? value : blank_of(ctx, field, rank));
}

static const inf_attr *without_fields(inf_context *ctx, const inf_attr *attributes,
                                      const struct stored_field *fields, uint32_t count)
{
    uint32_t total = dictionary_count(attributes), kept = 0;
    struct named_attr *entries = heap_resize(&ctx->heap, NULL, total, sizeof *entries);
    for (uint32_t i = 0; entries && i < total; i++) {
        entries[kept] = dictionary_entry(attributes, i);
        kept += !has_field_for(fields, count, entries[kept].name);
    }
    const inf_attr *rest = entries ? attr_dictionary(ctx, entries, kept) : NULL;
    heap_free(&ctx->heap, entries);
    return rest;
}

static void describe_versioned(struct encoder *encoder, const inf_op *op, struct flat_op flat,
                               struct op_form *form)
{
    inf_context *ctx = encoder->context;
    struct span name = name_span(flat.definition->op.name);
    const char *stem = name.start + dialect_prefix(name).length + 1;
    struct versioned_op row = versioned_op_named(span_of(stem));
    struct stored_field fields[MOST_FIELDS];
    uint32_t count = list_fields(row, flat.definition, fields);

    require_version(
        encoder, fits_first_form(ctx, op, row, flat, fields, count) ? row.first : row.second, name);
    unsigned number = row.second && artifact_of(encoder)->version >= row.second ? 2 : 1;
    int64_t rank = window_rank(flat, fields, count);
    for (uint32_t i = 0; i < count; i++)
        if (!fields[i].only_in || fields[i].only_in == number)
            put_field(encoder, flat, &fields[i], rank);

    char text[128];
    snprintf(text, sizeof text, VHLO ".%s_v%u", stem, number);
    *form = (struct op_form){name_get(ctx, span_of(text)),
                             without_fields(ctx, flat.attributes, fields, count),
                             &discardable_codec, &vhlo_codec};
}

void describe_in_vhlo(struct encoder *encoder, const inf_op *op, struct op_form *form)
{
    describe_plainly(encoder, op, form);
    struct span name = name_span(op->kind->name);
    if (!has_vhlo_form(op)) {
        if (!span_is(name, MODULE_OP))
            require_version(encoder, MIXING_SINCE, name);
        form->attribute_codec = &foreign_codec;
        form->type_codec = is_cast_to_vhlo(op) ? &vhlo_codec : &foreign_codec;
        return;
    }
    struct flat_op flat = span_is(name, "chlo.top_k")
                              ? top_k_call(encoder->context, op)
                              : (struct flat_op){op_definition(op), form->attributes};
    if (flat.definition && !encoder_has_failed(encoder))
        describe_versioned(encoder, op, flat, form);
}
