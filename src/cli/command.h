/* command.h - the commands, and what each takes. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "cli/call.h"

/* Writes its answer to `out`, and leaves the exit status in the reporter. */
typedef void command_function(const struct call *call, struct output *out,
                              struct reporter *reporter);

struct command {
    const char *name;
    command_function *run;
    const char *operands; /* as help shows them */
    size_t least_operands, most_operands;
    flag_set flags; /* beside COMMON_FLAGS */
    const char *summary, *description, *examples;
};

/* Ends with a NULL name. */
extern const struct command commands[];

command_function run_check, run_shapes, run_summary, run_refine, run_explain, run_print, run_type,
    run_lsp, run_import;

/* For one command, or with NULL for all. */
void write_help(const struct command *command, struct output *out);

#endif
