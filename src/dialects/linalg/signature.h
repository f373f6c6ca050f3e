/* signature.h - the indexing maps of a named op, from a string such as "mnk: mk, kn -> mn". */
#ifndef DIALECTS_LINALG_SIGNATURE_H
#define DIALECTS_LINALG_SIGNATURE_H

#include "types/attr.h"

enum { MOST_NAMED_OPERANDS = 8 };

/* An array of maps, as linalg.inf describes them; NULL if the text is no signature. `strides` and
 * `dilations` count as ones unless they are dense integers. The text lives as long as the context.
 */
const inf_attr *signature_maps(inf_context *ctx, const char *signature, const inf_attr *strides,
                               const inf_attr *dilations);

#endif
