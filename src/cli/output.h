/* output.h - where the command writes.
 *
 * Initialise as `{.stream = stream}`, or as `{.path = path}` for a file that is opened on the first
 * write. A regular file is written beside its place and moved there when it is kept, so it may be
 * the input, and nobody sees half of it. After a failure further writes do nothing.
 */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "cli/support.h"

#include <stdio.h>

struct output {
    const char *path;
    FILE *stream;
    char *temporary, *destination;
    bool shows_errors; /* those of the input, so it is kept in spite of them */
    int error;         /* the errno of the first failure */
};

/* An inf_sink, whose `user` is an output. */
bool output_sink(void *user, const char *bytes, size_t length);
void output_string(struct output *output, const char *string);
void output_number(struct output *output, size_t number);
void output_format(struct output *output, const char *format, ...) INF_PRINTF_LIKE(2);

enum medium { FOR_TERMINAL, FOR_JSON, FOR_DOT };

/* Writes a user's text so that it stays text; in JSON and DOT, between quotes that the caller
 * writes. Control characters, bidirectional and invisible ones among them, are shown as `\xNN`, or
 * in JSON as `\uNNNN`. Bytes that are not UTF-8 are always `\xNN`. */
void output_escaped(struct output *output, const char *text, enum medium medium);

/* With its quotes; `null` for NULL. */
void output_json_string(struct output *output, const char *text);

/* Unless `keep`, a regular file stays as it was. Returns `error`. */
int output_finish(struct output *output, bool keep);

/* Removes the temporary file, if there is one. Safe in a signal handler. */
void output_abandon(void);

#endif
