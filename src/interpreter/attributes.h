/* attributes.h - attributes as terms, and terms as attributes. */
#ifndef INTERPRETER_ATTRIBUTES_H
#define INTERPRETER_ATTRIBUTES_H

#include "interpreter/run.h"

/* `constraint` may be NULL; it tells an enum from an integer. A NULL attribute reads as `none`. */
const inf_term *term_of_attr(inf_rule *rule, const inf_attr *attr,
                             const struct constraint *constraint);

/* NULL, and no failure, if the term is not a constant that can be stored so. */
const inf_attr *term_to_attr(inf_rule *rule, const inf_term *term,
                             const struct constraint *constraint);

#endif
