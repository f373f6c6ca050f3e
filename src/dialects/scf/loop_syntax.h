/* loop_syntax.h - the whole syntax of scf's counted loops. */
#ifndef DIALECTS_SCF_LOOP_SYNTAX_H
#define DIALECTS_SCF_LOOP_SYNTAX_H

#include "op_syntax/directive.h"

extern const struct directive scf_for_directive, scf_parallel_directive, scf_forall_directive;

#endif
