/* module_printer.c - writing a whole file: aliases, ops, aliases of locations, and resources.
 *
 * A survey of the ops comes first, in the order in which mlir-opt meets what it gives aliases to.
 */
#include "ir/origin.h"
#include "op_syntax/emitter.h"

static const inf_attr *source_location(struct emitter *emitter, struct place place)
{
    const inf_attr *attr = place_location(emitter->module, place);
    emitter->out->failed |= !attr;
    return attr;
}

/* A binary source cannot leave a location out, and stores an unknown one instead. */
static const inf_attr *kept_location(const inf_module *module, const inf_attr *written)
{
    bool is_unknown =
        written && written->kind == ATTR_LOCATION && written->variant == LOCATION_UNKNOWN;
    return is_unknown && module->source && module->source->is_binary ? NULL : written;
}

const inf_attr *printed_op_location(struct emitter *emitter, const inf_op *op)
{
    const inf_attr *written = op_location(emitter->module, op);
    if (emitter->options.locations == LOCATIONS_KEPT)
        return kept_location(emitter->module, written);
    return written ? written : source_location(emitter, op_place(emitter->module, op));
}

const inf_attr *printed_argument_location(struct emitter *emitter, inf_value argument)
{
    const inf_attr *written = argument_location(emitter->module, argument);
    if (emitter->options.locations == LOCATIONS_KEPT)
        return kept_location(emitter->module, written);
    return written ? written : source_location(emitter, value_place(emitter->module, argument));
}

static void survey_contents(struct emitter *emitter, const inf_type *type)
{
    if (type->contents & CONTAINS_ALIASED)
        aliases_note_type(&emitter->printer, type);
    if (type->contents & CONTAINS_RESOURCE)
        emitter->out->failed |= !note_resources_in_type(emitter->heap, &emitter->resources, type);
}

static inline void survey_type(struct emitter *emitter, inf_value value)
{
    const inf_type *type = value_type(emitter->module, value);
    if (type->contents & (CONTAINS_ALIASED | CONTAINS_RESOURCE))
        survey_contents(emitter, type);
}

static bool contains(const inf_attr *attr, enum content content)
{
    return attr && attr->contents & content;
}

static void survey_resources(struct emitter *emitter, const inf_attr *attr)
{
    emitter->out->failed |= !note_resources_in_attr(emitter->heap, &emitter->resources, attr);
}

static void survey_location(struct emitter *emitter, const inf_attr *location, bool deferred)
{
    if (!location)
        return;
    aliases_note_attribute(&emitter->printer, location, deferred);
    survey_resources(emitter, location);
}

static void survey_property_resources(struct emitter *emitter, const inf_op *op)
{
    gather_entries(emitter, op, (struct selection){.implicit = true});
    for (uint32_t i = 0; i < emitter->entries.count; i++)
        survey_resources(emitter, emitter->entries.items[i].value);
    survey_resources(emitter, op->properties);
}

static void survey_attribute_aliases(struct emitter *emitter, const inf_op *op)
{
    gather_entries(emitter, op,
                   (struct selection){.discardable = true, .implicit = emitter->options.generic});
    for (uint32_t i = 0; i < emitter->entries.count; i++) {
        struct named_attr entry = emitter->entries.items[i];
        if (contains(entry.value, CONTAINS_ALIASED) &&
            (emitter->options.generic || !format_spells_out(&emitter->public, op, entry)))
            aliases_note_attribute(&emitter->printer, entry.value, false);
    }
}

static void survey_op(struct emitter *emitter, const inf_op *op);

static void survey_block(struct emitter *emitter, const inf_block *block)
{
    for (uint32_t i = 0; i < block->argument_count; i++) {
        survey_type(emitter, block->arguments[i]);
        if (emitter->options.locations)
            survey_location(emitter, printed_argument_location(emitter, block->arguments[i]),
                            false);
    }
    FOR_EACH_OP (op, block)
        survey_op(emitter, op);
}

static void survey_op(struct emitter *emitter, const inf_op *op)
{
    if (emitter->options.locations)
        survey_location(emitter, printed_op_location(emitter, op), true);
    if (contains(op->properties, CONTAINS_RESOURCE))
        survey_property_resources(emitter, op);
    for (uint32_t i = 0; i < op->region_count; i++)
        FOR_EACH_BLOCK (block, &op_regions(op)[i])
            survey_block(emitter, block);
    if (contains(op->attributes, CONTAINS_RESOURCE))
        survey_resources(emitter, op->attributes);
    for (uint32_t i = 0; emitter->has_surveyed_types && i < op->operand_count; i++)
        survey_type(emitter, op->operands[i]);
    for (uint32_t i = 0; emitter->has_surveyed_types && i < op->result_count; i++)
        survey_type(emitter, op->first_result + i);
    if (contains(op->properties, CONTAINS_ALIASED) || contains(op->attributes, CONTAINS_ALIASED))
        survey_attribute_aliases(emitter, op);
}

/* The generic form has mlir-opt's bytes, and mlir-opt drops these. */
static bool prints_alias(const struct emitter *emitter, const struct quoted_alias *alias)
{
    return !emitter->options.generic && (emitter->options.locations || !alias->is_for_locations);
}

static void survey_module(struct emitter *emitter)
{
    const inf_module *module = emitter->module;
    for (uint32_t i = 0; i < module->quoted_alias_count; i++) {
        const struct quoted_alias *alias = &module->quoted_aliases[i];
        if (!prints_alias(emitter, alias))
            continue;
        survey_resources(emitter, alias->attr);
        emitter->out->failed |=
            !note_resources_in_type(emitter->heap, &emitter->resources, alias->type);
    }
    survey_op(emitter, module->root);
    for (uint32_t i = 0; i < module->quoted_distinct_count; i++)
        if (resource_uses_include(&emitter->resources, module->quoted_distincts[i].mention))
            reserve_distinct_number(&emitter->printer, module->quoted_distincts[i]);
}

static bool has_surveyed_types(const inf_module *module)
{
    for (inf_value value = 1; value < module->values.count; value++) {
        const inf_type *type = value_type(module, value);
        if (type && type->contents & (CONTAINS_ALIASED | CONTAINS_RESOURCE))
            return true;
    }
    return false;
}

/* The text of a verbatim op may depend on names in ways that cannot be told, so they stay. */
static bool choose_names(struct emitter *emitter)
{
    const inf_module *module = emitter->module;
    bool keeps_names = emitter->options.keeps_names || module->has_verbatim_ops;
    if (!keeps_names || !module->source || module->source->is_binary)
        emitter->names = number_values(&emitter->arena, module, emitter->options.generic);
    else if ((emitter->kept = keep_names(module)))
        emitter->names = kept_value_names(emitter->kept);
    return emitter->names;
}

/* A module around an excerpt would claim to hold all that the excerpt refers to. */
static void print_root(struct emitter *emitter)
{
    const inf_op *root = emitter->module->root;
    if (!module_is_excerpt(emitter->module))
        print_op(emitter, root);
    else
        FOR_EACH_OP (op, op_regions(root)->first)
            print_op(emitter, op);
}

void print_module(inf_module *module, struct print_options options, struct writer *out)
{
    struct heap *heap = &module->context->heap;
    bool has_locations = module->locations.count || (module->source && module->source->locator);
    if (options.locations == LOCATIONS_KEPT && !has_locations)
        options.locations = LOCATIONS_NONE;
    struct emitter emitter = {
        .public = {{.context = module->context,
                    .out = out,
                    .verbatim_weights = options.verbatim_weights,
                    .mimics_losses = options.generic},
                   module},
        .module = module,
        .heap = heap,
        .out = out,
        .options = options,
        .arena.heap = heap,
        .has_surveyed_types = has_surveyed_types(module),
        .default_dialect = op_definition(module->root)->dialect->name,
    };
    out->failed |= !choose_names(&emitter);
    if (!out->failed) {
        survey_module(&emitter);
        for (uint32_t i = 0; i < module->quoted_alias_count; i++)
            if (prints_alias(&emitter, &module->quoted_aliases[i]))
                print_quoted_alias(&emitter.printer, &module->quoted_aliases[i]);
        print_alias_definitions(&emitter.printer, false);
        print_root(&emitter);
        print_alias_definitions(&emitter.printer, true);
        print_resources(module, &emitter.resources, out);
        write_char(out, '\n');
    }
    resource_uses_release(heap, &emitter.resources);
    out->failed |= heap->exhausted;
    kept_names_destroy(emitter.kept);
    VECTOR_RELEASE(heap, &emitter.entries);
    arena_release(&emitter.arena);
    printer_release(&emitter.printer);
}
