/* channel.h - the protocol's framing: a Content-Length header, a blank line, and JSON. */
#ifndef LSP_CHANNEL_H
#define LSP_CHANNEL_H

#include "cli/output.h"

#include <jansson.h>

struct channel {
    int input; /* a file descriptor */
    struct output *output;
    char *bytes; /* those from `start` to `end` are read but not yet taken */
    size_t start, end, capacity;
};

/* False at the end of the input. Otherwise the caller owns the message, which is NULL if it is not
 * JSON. Whatever stands before a Content-Length is skipped. */
bool channel_receive(struct channel *channel, json_t **message);

/* Whether more input has already arrived. */
bool channel_is_busy(const struct channel *channel);

/* Takes over the message. */
void channel_send(struct channel *channel, json_t *message);

void channel_release(struct channel *channel);

#endif
