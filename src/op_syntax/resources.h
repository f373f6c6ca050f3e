/* resources.h - the `{-# ... #-}` section at the end of a file. */
#ifndef OP_SYNTAX_RESOURCES_H
#define OP_SYNTAX_RESOURCES_H

#include "ir/ir.h"
#include "type_syntax/parser.h"

/* At `{-#`. Only the dialect `owner` may have resources; its blobs stay spans of the source. */
bool parse_resources(struct parser *parser, inf_module *module, const struct name *owner);
void warn_of_external_resources(struct parser *parser, const char *at, const struct name *group);

/* The blobs that the printed text refers to, in order of first use. Empty when zeroed. */
struct resource_uses {
    VECTOR(const struct name *) keys;
    struct map seen; /* keys, and the types and attributes that have been searched */
};

/* Both pass over NULL. */
bool note_resources_in_attr(struct heap *heap, struct resource_uses *uses, const inf_attr *attr);
bool note_resources_in_type(struct heap *heap, struct resource_uses *uses, const inf_type *type);
void resource_uses_release(struct heap *heap, struct resource_uses *uses);

/* Whether a key, or a type or attribute with CONTAINS_RESOURCE, has been noted. */
bool resource_uses_include(const struct resource_uses *uses, const void *item);

/* Writes the section with the blobs that are used, or nothing if there are none. */
void print_resources(inf_module *module, const struct resource_uses *uses, struct writer *out);

#endif
