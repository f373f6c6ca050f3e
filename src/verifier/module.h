/* module.h - each op on its own, as the reference tools check it. */
#ifndef VERIFIER_MODULE_H
#define VERIFIER_MODULE_H

#include "verifier/counts.h"

/* Structure, symbols and dominance, and each op's verified clauses. The first error is the one that
 * mlir-opt would report first. */
bool verify_module(inf_module *module);

#endif
