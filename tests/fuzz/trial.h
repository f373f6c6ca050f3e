/* trial.h - what the fuzz targets share: taking a program through every layer. */
#ifndef FUZZ_TRIAL_H
#define FUZZ_TRIAL_H

#include "base/span.h"

#include <infimum/infimum.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Shows the context's diagnostics and aborts, unless the claim holds or memory has run out. */
void insist(inf_context *ctx, bool holds, const char *claim);

/* A context with no diagnostics that lasts for many inputs, since reading the bundled definitions
 * takes longer than a small input does. The next call may destroy it. */
inf_context *shared_context(void);

/* Loads the definitions, and then reads, prints, solves, explains and refines the program. Some
 * inputs are taken through again with one allocation failing. */
void try_program(struct span definitions, struct span program);

/* Replaces a program with what it is printed as, and returns the new length; or zero, if it is not
 * valid or that is longer than `most`. */
size_t respell(char *text, size_t length, size_t most, unsigned flags);

#endif
