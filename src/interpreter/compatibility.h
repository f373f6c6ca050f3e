/* compatibility.h - stating that types are compatible, or identical. */
#ifndef INTERPRETER_COMPATIBILITY_H
#define INTERPRETER_COMPATIBILITY_H

#include "interpreter/run.h"

enum aspect {
    ASPECT_SPARSITY = 1 << 0,
    ASPECT_ENCODING = 1 << 1,
    ASPECT_QUANTIZATION = 1 << 2,
    ASPECT_ELEMENT = 1 << 3,
    ASPECT_SIZES = 1 << 4,
};

/* States that one type fits all the partial types, but for the aspects in `ignored`. */
bool partials_unify(inf_rule *rule, struct partial_type *const *partials, size_t count,
                    unsigned ignored);

/* States that two terms, each a type or an element type, are identical. */
bool types_equate(inf_rule *rule, const inf_term *a, const inf_term *b);

#endif
