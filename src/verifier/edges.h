/* edges.h - verifying the types that edges, calls and returns hand on. */
#ifndef VERIFIER_EDGES_H
#define VERIFIER_EDGES_H

#include "definitions/definition.h"

bool verify_forwarded_types(inf_module *module, const inf_op *op,
                            const struct definition *definition);

#endif
