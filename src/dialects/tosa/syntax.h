/* syntax.h - the directives that TOSA's definitions call. */
#ifndef DIALECTS_TOSA_SYNTAX_H
#define DIALECTS_TOSA_SYNTAX_H

#include "op_syntax/directive.h"

extern const struct directive tosa_if_directive, tosa_yielded_directive;

#endif
