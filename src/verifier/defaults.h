/* defaults.h - checking a definition's defaults against their constraints. */
#ifndef VERIFIER_DEFAULTS_H
#define VERIFIER_DEFAULTS_H

#include "definitions/definition.h"

bool rule_verify_defaults(inf_context *ctx, const struct definition *definition);

#endif
