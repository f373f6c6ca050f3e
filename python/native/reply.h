/* reply.h - the library's data as JSON, which the modules of the package read.
 *
 * Text is written as the bytes that it has, whether or not they are UTF-8. What is NULL is `null`.
 * A stream remembers a failure, so these return nothing.
 */
#ifndef NATIVE_REPLY_H
#define NATIVE_REPLY_H

#include <infimum/infimum.h>

#include <stdio.h>

/* Starts the item at `index` of an array. */
void reply_item(FILE *out, size_t index);

void reply_string(FILE *out, const char *text);

/* `, "key": "text"`, for a member of an object other than its first. */
void reply_member(FILE *out, const char *key, const char *text);

/* An integer, `null`, or a pair of the text and the tree. A condition is always such a pair. */
void reply_size(FILE *out, inf_context *ctx, inf_size size);
void reply_condition(FILE *out, inf_context *ctx, inf_size condition);

void reply_type(FILE *out, inf_context *ctx, const inf_type *type);

/* An array of the context's diagnostics. */
void reply_diagnostics(FILE *out, inf_context *ctx);

#endif
