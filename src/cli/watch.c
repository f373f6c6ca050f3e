/* watch.c - a mapped file's size and time, before and after it is read. */
#include "cli/watch.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static _Thread_local const struct watch *watched;

static bool has_changed(const struct watch *watch)
{
    struct stat now;
    return watch->descriptor >= 0 && fstat(watch->descriptor, &now) == 0 &&
           (now.st_size != watch->first.st_size ||
            now.st_mtim.tv_sec != watch->first.st_mtim.tv_sec ||
            now.st_mtim.tv_nsec != watch->first.st_mtim.tv_nsec);
}

static bool complain_of_change(struct reporter *reporter, const char *path)
{
    return complain(reporter, FILE_FAILURE, "'%s' changed while it was being read", path);
}

/* The handler runs once, so any other fault then takes its course. */
static void stop_if_changed(int number)
{
    const struct watch *watch = watched;
    output_abandon();
    if (watch && has_changed(watch)) {
        ssize_t written = write(STDERR_FILENO, watch->last_words, watch->length);
        (void)written;
        _exit(STATUS_CANNOT_RUN);
    }
    raise(number);
}

void watch_install(void)
{
    static const int numbers[] = {SIGBUS, SIGSEGV, SIGABRT};
    struct sigaction action = {.sa_handler = stop_if_changed, .sa_flags = (int)SA_RESETHAND};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        sigaction(numbers[i], &action, NULL);
}

/* Opening a FIFO would take its writer from the library. */
static int open_regular(const char *path, struct stat *status)
{
    if (strcmp(path, "-") == 0)
        return fstat(STDIN_FILENO, status) == 0 && S_ISREG(status->st_mode) ? dup(STDIN_FILENO)
                                                                            : -1;
    return stat(path, status) == 0 && S_ISREG(status->st_mode) ? open(path, O_RDONLY) : -1;
}

void watch_start(struct watch *watch, const char *path, const struct reporter *reporter)
{
    *watch = (struct watch){.path = strcmp(path, "-") == 0 ? "<stdin>" : path};
    watch->descriptor = open_regular(path, &watch->first);
    struct output words = {.stream = must_have(open_memstream(&watch->last_words, &watch->length))};
    struct reporter ahead = {&words, reporter->json, reporter->color, STATUS_OK};
    complain_of_change(&ahead, watch->path);
    fclose(words.stream);
    watched = watch;
}

bool watch_finish(struct watch *watch, struct reporter *reporter)
{
    bool is_same = !has_changed(watch) || complain_of_change(reporter, watch->path);
    watched = NULL;
    if (watch->descriptor >= 0)
        close(watch->descriptor);
    free(watch->last_words);
    return is_same;
}
