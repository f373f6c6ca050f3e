/* mlir.c - MLIR's own two formats. */
#include "bytecode/bytecode.h"
#include "bytecode/encoder.h"
#include "formats/format.h"

static bool is_anything(const struct source *source)
{
    (void)source;
    return true;
}

static inf_module *read_text(inf_context *ctx, struct source *source, struct read_options options)
{
    return parse_module(ctx, source, options.text);
}

static bool write_text(inf_module *module, struct print_options options, struct writer *out)
{
    print_module(module, options, out);
    return true;
}

const inf_format text_format = {
    .name = "text",
    .recognizes = is_anything,
    .read = read_text,
    .write = write_text,
};

static inf_module *read_binary(inf_context *ctx, struct source *source, struct read_options options)
{
    (void)options;
    return read_bytecode(ctx, source);
}

static bool write_binary(inf_module *module, struct print_options options, struct writer *out)
{
    struct profile profile = {"Infimum " INFIMUM_VERSION, describe_plainly};
    return write_bytecode(module, options.locations, &profile, out);
}

const inf_format bytecode_format = {
    .name = "bytecode",
    .extension = ".mlirbc",
    .recognizes = is_bytecode,
    .read = read_binary,
    .write = write_binary,
};
