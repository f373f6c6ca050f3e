/* session.h - a context that is set up as the call asks, and the programs that pass through it. */
#ifndef CLI_SESSION_H
#define CLI_SESSION_H

#include "cli/call.h"

struct session {
    const struct call *call;
    struct output *out;
    struct reporter *reporter;
    inf_context *context;
    inf_options *options;
    const inf_target **targets; /* one for each --target */
    size_t dump_part_count;     /* so far, with the one at hand; zero unless the file is a dump */
    bool has_answered;          /* for an action that looks for something in the parts of a dump */
};

inf_unchecked unchecked_policy(flag_set flags);

/* Loads the dialects and reads the arguments, assumptions and targets. The session is to be closed
 * even after a failure. */
bool session_open(struct session *session, const struct call *call, struct output *out,
                  struct reporter *reporter);
void session_close(struct session *session);

/* Reports what the context holds as faults of the call, not of the input. Returns false. */
bool session_refuse(struct session *session);

/* What a command does with a parsed module. It leaves its diagnostics in the context. */
typedef void module_action(struct session *session, inf_module *module);

/* Acts on the file, or on each of its parts, and reports or verifies the diagnostics. The parts of
 * a pass dump that lack the entry are solved with nothing given. */
void session_read(struct session *session, const char *path, module_action *act);

/* Writes the module's header line, if it is a part of a pass dump. */
void write_dump_header(struct session *session, const inf_module *module);

/* All of the above, for one file. */
void run_on_file(const struct call *call, struct output *out, struct reporter *reporter,
                 const char *path, module_action *act);

#endif
