/* infimum.h - type inference and shape checking for MLIR: the whole API.
 *
 * These conventions hold in every header.
 *
 * A function that fails returns NULL or false, and adds a diagnostic to its context. A query that
 * has no answer, such as an index past the end, returns NULL or zero and adds none.
 *
 * The caller owns only what has a `_destroy` function, and destroys it before whatever it was made
 * from. Those functions accept NULL; no other does unless it says so. Text that is passed in is
 * copied, and text that is returned is NUL-terminated. What a sink is given is not, and lasts only
 * for the call.
 *
 * A later version may add functions, flags, kinds, severities and error codes. Bits of a `flags`
 * argument that have no name must be zero.
 *
 * A context, and all that was made from it, is for one thread at a time. Only inf_context_cancel
 * may be called from another.
 */
#ifndef INFIMUM_INFIMUM_H
#define INFIMUM_INFIMUM_H

#include "analysis.h"
#include "attr.h"
#include "build.h"
#include "context.h"
#include "core.h"
#include "diagnostic.h"
#include "format.h"
#include "interface.h"
#include "module.h"
#include "op.h"
#include "rule.h"
#include "size.h"
#include "summary.h"
#include "type.h"

#endif
