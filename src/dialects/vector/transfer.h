/* transfer.h - the syntax and the masks of vector.transfer_read and vector.transfer_write. */
#ifndef DIALECTS_VECTOR_TRANSFER_H
#define DIALECTS_VECTOR_TRANSFER_H

#include "op_syntax/directive.h"

extern const struct directive transfer_read_directive, transfer_write_directive;

/* NULL unless `data` is a vector, and `map` an affine map with a result for each dimension. */
const inf_type *transfer_mask_type(inf_context *ctx, const inf_type *data, const inf_attr *map);

#endif
