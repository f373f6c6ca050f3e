/* call.h - what the command line asks for. */
#ifndef CLI_CALL_H
#define CLI_CALL_H

#include "cli/flags.h"
#include "cli/report.h"

struct strings {
    const char **items;
    size_t count;
};

struct call {
    const struct command *command; /* NULL only with --help or --version */
    struct strings operands;
    flag_set flags;
    struct strings values[FLAG_COUNT]; /* each time that the flag was given; "" for no value */

    /* Files that flags name are read once, however many contexts use them. */
    struct text *dialects;
    size_t dialect_count;
    struct json_t *listed_arguments; /* an array of strings, or NULL */
};

/* Also sets the reporter's form. The call is to be released even after a failure. */
bool call_parse(struct call *call, int argc, char **argv, struct reporter *reporter);
bool call_read_files(struct call *call, struct reporter *reporter);
void call_release(struct call *call);

/* The flag's last value, or NULL if it was not given. */
const char *call_value(const struct call *call, enum flag flag);

/* What `print` and `refine` are to write. NULL only in a call that has been refused. */
const inf_format *call_format(const struct call *call);
bool call_wants_color(const struct call *call, int descriptor);

#endif
