/* words.h - the little that the server reads from text itself, in programs and definitions alike.
 */
#ifndef LSP_WORDS_H
#define LSP_WORDS_H

#include "lsp/buffer.h"

/* The name that starts at the offset, with its sigil: `%3#1`, `@"a b"`, `!toy.int`. It is empty if
 * none does. */
struct extent word_from(const struct buffer *buffer, size_t start);

/* The name under or just before the cursor. It is empty in a string or a comment. */
struct extent word_under(const struct buffer *buffer, size_t offset);

/* The first name with that sigil in the extent; or an empty one at the extent's start. */
struct extent word_with_sigil(const struct buffer *buffer, struct extent extent, char sigil);

/* An op or declaration lasts while a bracket is open or the next line is indented deeper, but
 * not past `limit`, which is where the next one starts or the text ends. */
struct extent construct_from(const struct buffer *buffer, size_t start, size_t limit);

#endif
