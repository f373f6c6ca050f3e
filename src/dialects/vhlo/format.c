/* format.c - telling a portable artifact, and choosing the version that one is written for. */
#include "dialects/vhlo/format.h"

#include "bytecode/bytecode.h"
#include "bytecode/container.h"
#include "definitions/definition.h"
#include "dialects/vhlo/vhlo.h"
#include "ir/blobs.h"

#include <stdio.h>
#include <stdlib.h>

#define PRODUCER "StableHLO_v"

enum {
    OLDEST_WRITTEN = VERSION(1, 0),
    OLDEST_CHOSEN = VERSION(1, 9), /* the first whose readers know a location with a range */
};

/* Reading */

static bool is_artifact(const struct source *source)
{
    struct span producer = bytecode_producer(source);
    return strncmp(producer.start, PRODUCER, strlen(PRODUCER)) == 0;
}

/* The little-endian number at `offset`, or zero past the end. */
static uint32_t load(const struct source *source, uint64_t offset, size_t size)
{
    uint32_t number = 0;
    for (size_t i = size; offset < source->length && i-- > 0;)
        number = number << 8 | (unsigned char)source->text[offset + i];
    return number;
}

/* `Exported.serialize()` gives a FlatBuffers table, and one of its fields is a vector of bytes that
 * holds the artifact. */
static bool is_serialized_export(const struct source *source)
{
    enum { ARTIFACT_FIELD = 13, FIELD_ENTRY = 4 + 2 * ARTIFACT_FIELD };
    uint64_t table = load(source, 0, 4);
    uint64_t fields = table - (uint64_t)(int32_t)load(source, table, 4);
    if (table >= source->length || load(source, fields, 2) <= FIELD_ENTRY)
        return false;
    uint64_t field = table + load(source, fields + FIELD_ENTRY, 2);
    uint64_t bytes = field + load(source, field, 4) + 4;
    return bytes < source->length && memcmp(source->text + bytes, MAGIC, MAGIC_LENGTH) == 0;
}

static bool recognizes(const struct source *source)
{
    return is_artifact(source) || is_serialized_export(source);
}

static inf_module *read_artifact(inf_context *ctx, struct source *source,
                                 struct read_options options)
{
    (void)options;
    if (is_artifact(source))
        return read_bytecode(ctx, source);
    source->is_binary = true;
    struct place start = {.source = source};
    report_error(&ctx->diagnostics, start, E_BYTECODE,
                 "the file is what JAX's 'Exported.serialize()' gives, and not a program alone");
    report_note(&ctx->diagnostics, start,
                "save 'jax.export.deserialize(data).mlir_module_serialized' instead");
    return NULL;
}

/* Writing */

/* The version of the artifact that the module was read from, or zero. */
static unsigned input_version(const inf_module *module)
{
    if (module->format != &vhlo_format)
        return 0;
    char *end;
    unsigned long major =
        strtoul(bytecode_producer(module->source).start + strlen(PRODUCER), &end, 10);
    unsigned long minor = *end == '.' ? strtoul(end + 1, &end, 10) : MINORS;
    return major < MINORS && minor < MINORS ? (unsigned)VERSION(major, minor) : 0;
}

struct survey {
    const inf_module *module;
    struct artifact *artifact;
    bool is_mixed;
};

static bool is_future(const inf_type *type)
{
    return type->definition && span_is(name_span(type->definition->mnemonic), "future");
}

static bool survey_op(void *user, inf_op *op)
{
    struct survey *survey = user;
    struct artifact *artifact = survey->artifact;
    struct span name = name_span(op->kind->name);
    if (span_is(name, "stablehlo.custom_call") && artifact->version < VERSION(1, 17) &&
        !artifact->follows_input)
        for (uint32_t i = 0; i < op->operand_count; i++)
            if (is_future(value_type(survey->module, op->operands[i])))
                artifact->version = VERSION(1, 17);
    if (has_vhlo_form(op) || span_is(name, "builtin.module"))
        return true;
    survey->is_mixed = true;
    return (!op->successor_count &&
            (artifact->follows_input || span_is(dialect_prefix(name), "sdy"))) ||
           report_error(&survey->module->context->diagnostics, op_place(survey->module, op),
                        E_BYTECODE,
                        "a portable artifact cannot hold '%s', which is not an op of StableHLO or "
                        "Shardy",
                        op->kind->name->text);
}

/* Unless the version is settled, a first pass raises it to what the program needs. */
static bool write_at_version(const inf_module *module, struct artifact artifact,
                             enum printed_locations locations, struct writer *out)
{
    if (!artifact.follows_input && !write_bytecode(module, LOCATIONS_NONE, &artifact.profile, NULL))
        return false;
    char producer[64];
    snprintf(producer, sizeof producer, PRODUCER "%u.%u.0", artifact.version / MINORS,
             artifact.version % MINORS);
    if (!artifact.profile.producer)
        artifact.profile.producer = producer;
    return write_bytecode(module, locations, &artifact.profile, out);
}

static bool write_artifact(inf_module *module, struct print_options options, struct writer *out)
{
    unsigned version = input_version(module);
    struct artifact artifact = {.profile.describe = describe_in_vhlo,
                                .version = version ? OLDEST_WRITTEN : OLDEST_CHOSEN};
    if (version >= OLDEST_WRITTEN) {
        artifact.profile.producer = bytecode_producer(module->source).start;
        artifact.version = version;
        artifact.follows_input = true;
    }
    struct survey survey = {module, &artifact, false};
    if (!op_walk(module->root, survey_op, &survey))
        return false;
    if (!survey.is_mixed)
        return write_at_version(module, artifact, options.locations, out);
    inf_module *copy = module_copy(module);
    bool written = copy && add_boundary_casts(copy) &&
                   write_at_version(copy, artifact, options.locations, out);
    module_destroy(copy);
    return written;
}

const inf_format vhlo_format = {
    .name = VHLO,
    .recognizes = recognizes,
    .read = read_artifact,
    .write = write_artifact,
};
