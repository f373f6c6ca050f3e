/* wrapping.h - fitting the solver's integers, which have no width, to a value's type.
 *
 * An index is assumed to fit, and so is a wide integer that comes from sizes alone. Data does wrap,
 * as in a hash. Wide data that is not proved to fit is kept as `may_wrap`: right but for a multiple
 * of two to its width. That survives sums, products and moves, so that the slice from `i` to `i +
 * 4` has four elements; anything else that is computed from it is unknown.
 *
 * Where ASSUMES_NO_WRAP is waived, arithmetic on sizes is treated as that on data is.
 */
#ifndef INTERPRETER_WRAPPING_H
#define INTERPRETER_WRAPPING_H

#include "interpreter/run.h"

/* The range of a value about which nothing is known. */
struct range open_range(const inf_type *type);

/* A constant becomes INF_DYNAMIC if no size can stand for the result. Any other size stays. */
struct tracked wrap_if_constant(inf_rule *rule, struct tracked size, const inf_type *type);

/* While solving: notes that the assumption is made, unless it is waived. */
bool assume_no_wrap(inf_rule *rule);

/* Whether the normal form of a division by this size is its value: `4*n / n` is 4 unless n is 0. */
bool may_divide_by(inf_rule *rule, const inf_term *divisor);

/* What a value with elements of `type` holds once the flat list is put in it. A NULL type holds any
 * integer. `fold` is the expression that gave each item from the operands' elements, or NULL. */
const inf_term *wrap_items(inf_rule *rule, const inf_term *list, const inf_type *type,
                           const struct expression *fold, bool *may_wrap);

#endif
