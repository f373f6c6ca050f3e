/* static_form.h - working out the op that a `static` statement asks for. */
#ifndef INTERPRETER_STATIC_FORM_H
#define INTERPRETER_STATIC_FORM_H

#include "interpreter/run.h"

bool execute_static(inf_rule *rule, const struct static_form *form);

#endif
