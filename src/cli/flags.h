/* flags.h - every flag of the command, in the order that help lists them. */
#ifndef CLI_FLAGS_H
#define CLI_FLAGS_H

#include <stdbool.h>
#include <stdint.h>

enum flag {
    FLAG_LOCAL,
    FLAG_TARGET,
    FLAG_JOBS,
    FLAG_VALUES,
    FLAG_JSON,
    FLAG_DOT,
    FLAG_HTML,
    FLAG_DEPTH,
    FLAG_FIT,
    FLAG_KEEP_SIGNATURES,
    FLAG_NO_CLONE,
    FLAG_INSERT_CASTS,
    FLAG_STRIP,
    FLAG_ARG,
    FLAG_ARGS_FILE,
    FLAG_SIZE,
    FLAG_ENTRY,
    FLAG_ASSUME,
    FLAG_STRICT,
    FLAG_EMIT,
    FLAG_GENERIC,
    FLAG_MLIR_GENERIC,
    FLAG_DEBUGINFO,
    FLAG_OUTPUT,
    FLAG_DIALECT,
    FLAG_SPLIT,
    FLAG_VERIFY,
    FLAG_UNREGISTERED,
    FLAG_NO_CACHE,
    FLAG_STDIO,
    FLAG_DIAGNOSTICS,
    FLAG_COLOR,
    FLAG_HELP,
    FLAG_VERSION,
    FLAG_COUNT,
};

typedef uint64_t flag_set;

#define FLAG(name) ((flag_set)1 << FLAG_##name)

/* Those that say how to solve a program. */
#define SOLVING_FLAGS \
    (FLAG(ARG) | FLAG(ARGS_FILE) | FLAG(SIZE) | FLAG(ENTRY) | FLAG(ASSUME) | FLAG(STRICT))

/* Those that every command takes. */
#define COMMON_FLAGS (FLAG(DIAGNOSTICS) | FLAG(COLOR) | FLAG(HELP) | FLAG(VERSION))

struct flag_description {
    const char *name;
    const char *value; /* NULL if it takes none; in brackets if it is optional */
    const char *help;
    char letter;
};

extern const struct flag_description flag_descriptions[FLAG_COUNT];

bool flag_value_is_optional(const struct flag_description *flag);

#endif
