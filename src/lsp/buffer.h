/* buffer.h - the text of an open file, and the three ways to name a place in it.
 *
 * The server works in byte offsets. The library counts lines and bytes from 1. The protocol counts
 * from 0, in the code units of the encoding that was agreed on. A place past the end of a line, or
 * of the text, is taken to be that end.
 */
#ifndef LSP_BUFFER_H
#define LSP_BUFFER_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

enum position_encoding { ENCODING_UTF8, ENCODING_UTF16, ENCODING_UTF32 };

struct extent {
    size_t start, end;
};

/* Initialise with the encoding alone, and then replace the empty extent. */
struct buffer {
    enum position_encoding encoding;
    char *text; /* NUL-terminated */
    size_t length;
    size_t *lines; /* where each starts */
    size_t line_count;
    size_t *milestones; /* at regular offsets in long lines, the code units since the line began */
};

/* A lone carriage return becomes a line feed, so that the library sees the protocol's lines. */
void buffer_replace(struct buffer *buffer, struct extent extent, const char *text, size_t length);

/* Applies the protocol's changes in order. False at one that is malformed, which ends the list. */
bool buffer_apply_changes(struct buffer *buffer, const json_t *changes);
void buffer_set_encoding(struct buffer *buffer, enum position_encoding encoding);
void buffer_release(struct buffer *buffer);

size_t buffer_offset(const struct buffer *buffer, uint32_t line, uint32_t column);

/* The index of the line that holds the offset. */
size_t buffer_line(const struct buffer *buffer, size_t offset);

/* False if the JSON is not a position, or not a range. */
bool buffer_read_position(const struct buffer *buffer, const json_t *position, size_t *offset);
bool buffer_read_range(const struct buffer *buffer, const json_t *range, struct extent *extent);

json_t *buffer_position(const struct buffer *buffer, size_t offset);
json_t *buffer_range(const struct buffer *buffer, struct extent extent);

/* A copy, from malloc. */
char *buffer_text(const struct buffer *buffer, struct extent extent);

#endif
