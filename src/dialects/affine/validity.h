/* validity.h - which values may be the dimensions and symbols of an affine map. */
#ifndef DIALECTS_AFFINE_VALIDITY_H
#define DIALECTS_AFFINE_VALIDITY_H

#include "ir/ir.h"

/* As operands of `user`. Both hold where an op is of an unknown dialect or not yet in its place,
 * or the value's derivation is too long to follow. */
bool is_affine_symbol(const inf_module *module, const inf_op *user, inf_value value);
bool is_affine_dimension(const inf_module *module, const inf_op *user, inf_value value);

#endif
