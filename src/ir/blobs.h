/* blobs.h - the data that `dense_resource` attributes name.
 *
 * An attribute has only a key. The bytes belong to the module, and stay a span of its source.
 */
#ifndef IR_BLOBS_H
#define IR_BLOBS_H

#include "ir/ir.h"

/* It takes the place of an earlier blob with its key. */
bool module_add_blob(inf_module *module, struct resource blob);

/* NULL if the file leaves it out. */
const struct resource *module_find_blob(const inf_module *module, const struct name *key);

size_t blob_length(const struct resource *blob);

/* A power of two. */
uint32_t blob_alignment(const struct resource *blob);

/* Streams its bytes, and gives back the pages of the source that it has read. */
void write_blob(const inf_module *module, const struct resource *blob, struct writer *out);

/* The `dense` attribute that an ATTR_RESOURCE stands for. NULL unless its blob is there, and holds
 * just the integers that its type has room for, at most `most` of them. */
const inf_attr *resource_integers(const inf_module *module, const inf_attr *resource, size_t most);

#endif
