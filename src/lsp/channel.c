/* channel.c - reading and writing framed messages. */
#include "lsp/channel.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { LEAST_READ = 1 << 16 };

/* The buffer grows with what arrives, not with what a header promises. */
static bool read_more(struct channel *channel)
{
    if (channel->start) {
        channel->end -= channel->start;
        memmove(channel->bytes, channel->bytes + channel->start, channel->end);
        channel->start = 0;
    }
    if (channel->capacity - channel->end < LEAST_READ) {
        channel->capacity = 2 * channel->capacity + LEAST_READ;
        channel->bytes = must_have(realloc(channel->bytes, channel->capacity));
    }
    ssize_t count;
    do
        count = read(channel->input, channel->bytes + channel->end, LEAST_READ);
    while (count < 0 && errno == EINTR);
    channel->end += count > 0 ? (size_t)count : 0;
    return count > 0;
}

static bool wait_for(struct channel *channel, size_t count)
{
    while (channel->end - channel->start < count)
        if (!read_more(channel))
            return false;
    return true;
}

/* The next line without its end, which lasts until more is read; or NULL. */
static const char *take_line(struct channel *channel)
{
    for (size_t length = 0; wait_for(channel, length + 1); length++) {
        char *line = channel->bytes + channel->start;
        if (line[length] == '\n') {
            channel->start += length + 1;
            line[length && line[length - 1] == '\r' ? length - 1 : length] = '\0';
            return line;
        }
    }
    return NULL;
}

/* The field may stand anywhere in the line: it follows the rest of a body whose length was wrong.
 */
static bool find_length(const char *line, uint32_t *length)
{
    static const char field[] = "Content-Length:";
    for (; *line; line++) {
        if (strncasecmp(line, field, sizeof field - 1) != 0)
            continue;
        const char *value = line + sizeof field - 1;
        const char *end = scan_number(value + strspn(value, " \t"), length);
        if (end && !end[strspn(end, " \t")])
            return true;
    }
    return false;
}

bool channel_receive(struct channel *channel, json_t **message)
{
    uint32_t length = 0;
    bool has_length = false;
    const char *line;
    while ((line = take_line(channel)) && (*line || !has_length))
        has_length |= find_length(line, &length);
    if (!line || !wait_for(channel, length))
        return false;
    *message =
        json_loadb(channel->bytes + channel->start, length, JSON_ALLOW_NUL | JSON_DECODE_ANY, NULL);
    channel->start += length;
    return true;
}

bool channel_is_busy(const struct channel *channel)
{
    struct pollfd input = {.fd = channel->input, .events = POLLIN};
    return channel->start < channel->end || poll(&input, 1, 0) > 0;
}

void channel_send(struct channel *channel, json_t *message)
{
    char *body = must_have(json_dumps(must_have(message), JSON_COMPACT));
    output_format(channel->output, "Content-Length: %zu\r\n\r\n", strlen(body));
    output_string(channel->output, body);
    fflush(channel->output->stream);
    free(body);
    json_decref(message);
}

void channel_release(struct channel *channel)
{
    free(channel->bytes);
}
