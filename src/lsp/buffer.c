/* buffer.c - editing text, and converting places. */
#include "lsp/buffer.h"

#include "cli/support.h"

#include <stdlib.h>
#include <string.h>

enum { MILESTONE_SPACING = 256 };

static bool is_continuation(char byte)
{
    return (byte & 0xC0) == 0x80;
}

/* In UTF-16 and UTF-32, a character's first byte counts for all of it. */
static unsigned units_of(const struct buffer *buffer, size_t offset)
{
    char byte = buffer->text[offset];
    if (buffer->encoding == ENCODING_UTF8)
        return 1;
    if (is_continuation(byte))
        return 0;
    return buffer->encoding == ENCODING_UTF16 && (unsigned char)byte >= 0xF0 ? 2 : 1;
}

/* Counts from the start of the line if that is near, and otherwise from the last milestone. */
static size_t units_before(const struct buffer *buffer, size_t line, size_t offset)
{
    size_t at = buffer->lines[line], units = 0;
    if (offset - at > MILESTONE_SPACING) {
        size_t milestone = (offset - 1) / MILESTONE_SPACING;
        at = milestone * MILESTONE_SPACING;
        units = buffer->milestones[milestone];
    }
    for (; at < offset; at++)
        units += units_of(buffer, at);
    return units;
}

/* Goes on from the last line that is known, until the end of `last` is known too. */
static void index_lines(struct buffer *buffer, uint64_t last)
{
    if (!buffer->line_count)
        APPEND(buffer->lines, buffer->line_count, 0);
    const char *text = buffer->text, *end = text + buffer->length;
    const char *at = text + buffer->lines[buffer->line_count - 1];
    while (buffer->line_count - 1 <= last && (at = memchr(at, '\n', (size_t)(end - at))))
        APPEND(buffer->lines, buffer->line_count, (size_t)(++at - text));
}

/* Only long lines need them, so an edit to an ordinary file does not pay for a count. */
static void place_milestones(struct buffer *buffer)
{
    free(buffer->milestones);
    buffer->milestones = allocate(buffer->length / MILESTONE_SPACING + 1, sizeof(size_t));
    for (size_t line = 0; line < buffer->line_count; line++) {
        size_t start = buffer->lines[line];
        size_t end = line + 1 < buffer->line_count ? buffer->lines[line + 1] : buffer->length;
        if (end - start > MILESTONE_SPACING)
            for (size_t i = start / MILESTONE_SPACING + 1; i * MILESTONE_SPACING < end; i++)
                buffer->milestones[i] = units_before(buffer, line, i * MILESTONE_SPACING);
    }
}

/* Forgets the lines that start after the change. */
static void splice(struct buffer *buffer, struct extent extent, const char *text, size_t length)
{
    size_t rest = buffer->length - extent.end, total = extent.start + length + rest;
    if (total >= buffer->length)
        buffer->text = must_have(realloc(buffer->text, total + 1));
    char *place = buffer->text + extent.start;
    if (total != buffer->length)
        memmove(place + length, buffer->text + extent.end, rest);
    memcpy(place, text, length);
    buffer->text[total] = '\0';
    buffer->length = total;
    for (size_t i = 0; i < length; i++)
        if (place[i] == '\r' && place[i + 1] != '\n')
            place[i] = '\n';
    if (buffer->line_count)
        buffer->line_count = buffer_line(buffer, extent.start) + 1;
}

static void index_text(struct buffer *buffer)
{
    index_lines(buffer, UINT64_MAX);
    place_milestones(buffer);
}

void buffer_replace(struct buffer *buffer, struct extent extent, const char *text, size_t length)
{
    splice(buffer, extent, text, length);
    index_text(buffer);
}

static void index_to_position(struct buffer *buffer, const json_t *position)
{
    index_lines(buffer, (uint64_t)json_integer_value(json_object_get(position, "line")));
}

/* Indexes only as far as the change reaches, since the next one would undo the rest. */
static bool apply_change(struct buffer *buffer, const json_t *change)
{
    const json_t *range = json_object_get(change, "range"), *text = json_object_get(change, "text");
    index_to_position(buffer, json_object_get(range, "start"));
    index_to_position(buffer, json_object_get(range, "end"));
    struct extent extent = {0, buffer->length};
    if (!json_is_string(text) ||
        (range && !json_is_null(range) && !buffer_read_range(buffer, range, &extent)))
        return false;
    splice(buffer, extent, json_string_value(text), json_string_length(text));
    return true;
}

bool buffer_apply_changes(struct buffer *buffer, const json_t *changes)
{
    bool applied = true;
    for (size_t i = 0; applied && i < json_array_size(changes); i++)
        applied = apply_change(buffer, json_array_get(changes, i));
    index_text(buffer);
    return applied;
}

void buffer_set_encoding(struct buffer *buffer, enum position_encoding encoding)
{
    buffer->encoding = encoding;
    place_milestones(buffer);
}

void buffer_release(struct buffer *buffer)
{
    free(buffer->text);
    free(buffer->milestones);
    free(buffer->lines);
}

/* Without its line end. */
static struct extent line_extent(const struct buffer *buffer, uint64_t line)
{
    if (line >= buffer->line_count)
        return (struct extent){buffer->length, buffer->length};
    size_t start = buffer->lines[line];
    size_t end = line + 1 < buffer->line_count ? buffer->lines[line + 1] - 1 : buffer->length;
    return (struct extent){start, end - (end > start && buffer->text[end - 1] == '\r')};
}

size_t buffer_offset(const struct buffer *buffer, uint32_t line, uint32_t column)
{
    if (!line || !column)
        return 0;
    struct extent extent = line_extent(buffer, line - 1);
    if (line == 1)
        extent.start = (size_t)(after_byte_order_mark(buffer->text) - buffer->text);
    size_t offset = extent.start + column - 1;
    return offset < extent.end ? offset : extent.end;
}

size_t buffer_line(const struct buffer *buffer, size_t offset)
{
    size_t low = 0, high = buffer->line_count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        *(buffer->lines[middle] <= offset ? &low : &high) = middle;
    }
    return low;
}

bool buffer_read_position(const struct buffer *buffer, const json_t *position, size_t *offset)
{
    json_int_t line, units;
    if (json_unpack((json_t *)position, "{sI sI}", "line", &line, "character", &units) != 0 ||
        line < 0 || units < 0)
        return false;
    struct extent extent = line_extent(buffer, (uint64_t)line);
    size_t at = extent.start;
    for (; at < extent.end && (units > 0 || is_continuation(buffer->text[at])); at++)
        units -= units_of(buffer, at);
    *offset = at;
    return true;
}

bool buffer_read_range(const struct buffer *buffer, const json_t *range, struct extent *extent)
{
    return buffer_read_position(buffer, json_object_get(range, "start"), &extent->start) &&
           buffer_read_position(buffer, json_object_get(range, "end"), &extent->end) &&
           extent->start <= extent->end;
}

json_t *buffer_position(const struct buffer *buffer, size_t offset)
{
    size_t line = buffer_line(buffer, offset);
    size_t units = units_before(buffer, line, offset < buffer->length ? offset : buffer->length);
    return json_pack("{sI sI}", "line", (json_int_t)line, "character", (json_int_t)units);
}

json_t *buffer_range(const struct buffer *buffer, struct extent extent)
{
    return json_pack("{so so}", "start", buffer_position(buffer, extent.start), "end",
                     buffer_position(buffer, extent.end));
}

char *buffer_text(const struct buffer *buffer, struct extent extent)
{
    return must_have(strndup(buffer->text + extent.start, extent.end - extent.start));
}
