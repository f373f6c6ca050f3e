/* bytecode.h - whole programs in MLIR's binary format. docs/bytecode.md says what is supported. */
#ifndef BYTECODE_BYTECODE_H
#define BYTECODE_BYTECODE_H

#include "ir/ir.h"

/* Whether the source begins with the format's magic number. */
bool is_bytecode(const struct source *source);

/* The name of the tool that wrote it; empty if it is not bytecode. */
struct span bytecode_producer(const struct source *source);

/* As parse_module. Places in the source then resolve to the locations that it stores. */
inf_module *read_bytecode(inf_context *ctx, struct source *source);

#endif
