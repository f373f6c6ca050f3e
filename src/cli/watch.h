/* watch.h - noticing that an input file changes while the library has it mapped. */
#ifndef CLI_WATCH_H
#define CLI_WATCH_H

#include "cli/report.h"

#include <sys/stat.h>

struct watch {
    const char *path;
    int descriptor; /* -1 unless it is a regular file */
    struct stat first;
    char *last_words; /* the error, ready for a signal handler */
    size_t length;
};

/* From now on, a fault in a thread whose file has changed ends the command with that error. */
void watch_install(void);

/* A thread watches one file at a time. `-` is standard input. */
void watch_start(struct watch *watch, const char *path, const struct reporter *reporter);

/* False, with an error, if the file has changed. One that a new file has replaced has not. */
bool watch_finish(struct watch *watch, struct reporter *reporter);

#endif
