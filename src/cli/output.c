/* output.c - opening, writing and replacing output files. */
#include "cli/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

/* The temporary file that a signal would leave behind. The command writes one at most. */
static const char *_Atomic unfinished;

void output_abandon(void)
{
    const char *path = unfinished;
    if (path)
        unlink(path);
}

static void remove_unfinished(int number)
{
    output_abandon();
    raise(number);
}

/* The handler runs once, so the signal then ends the process. One that is ignored stays so. */
static void remove_on_signal(const char *path)
{
    static const int numbers[] = {SIGHUP, SIGINT, SIGTERM};
    struct sigaction action = {.sa_handler = remove_unfinished, .sa_flags = (int)SA_RESETHAND}, old;
    unfinished = path;
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (sigaction(numbers[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(numbers[i], &action, NULL);
}

static bool check(struct output *output, bool succeeded)
{
    if (!succeeded && !output->error)
        output->error = errno ? errno : EIO;
    return !output->error;
}

/* The length of the path's directory, with its slash. */
static int directory_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

static bool same_directory(const char *one, const char *other)
{
    char resolved_one[PATH_MAX], resolved_other[PATH_MAX];
    return strcmp(one, other) == 0 ||
           (realpath(one, resolved_one) && realpath(other, resolved_other) &&
            strcmp(resolved_one, resolved_other) == 0);
}

/* The open descriptor that a path such as /dev/fd/1 stands for, however it is spelled; or -1. */
static int descriptor_named(const char *path)
{
    static const char *const listings[] = {"/dev/fd/.", "/proc/self/fd/.",
                                           "/proc/thread-self/fd/."};
    uint32_t number;
    const char *end = scan_number(path + directory_length(path), &number);
    if (!end || *end || number > INT_MAX)
        return -1;
    char *directory = format_text("%.*s.", directory_length(path), path);
    bool is_listed = false;
    for (size_t i = 0; !is_listed && i < COUNT_OF(listings); i++)
        is_listed = same_directory(directory, listings[i]);
    free(directory);
    return is_listed ? (int)number : -1;
}

/* Unlike realpath, this allows a last link to a file that does not exist yet. */
static char *follow_links(const char *start)
{
    char *path = must_have(strdup(start));
    for (int i = 0; i < MOST_LINKS && descriptor_named(path) < 0; i++) {
        char target[PATH_MAX];
        ssize_t length = readlink(path, target, sizeof target);
        if (length <= 0)
            break;
        int kept = target[0] == '/' ? 0 : directory_length(path);
        char *next = format_text("%.*s%.*s", kept, path, (int)length, target);
        free(path);
        path = next;
    }
    return path;
}

static mode_t mode_of_new_file(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static int open_temporary(struct output *output, const struct stat *existing)
{
    const char *path = output->destination;
    char *temporary = format_text("%.*s.infimum-XXXXXX", directory_length(path), path);
    int descriptor = mkstemp(temporary);
    if (!check(output, descriptor >= 0)) {
        free(temporary);
        return -1;
    }
    output->temporary = temporary;
    remove_on_signal(temporary);
    /* Only a privileged user may give a file away; for others it becomes their own. */
    bool same_owner = existing && fchown(descriptor, existing->st_uid, existing->st_gid) == 0;
    mode_t mode = existing ? existing->st_mode & (same_owner ? 07777 : 0777) : mode_of_new_file();
    check(output, fchmod(descriptor, mode) == 0);
    return descriptor;
}

static int open_destination(struct output *output)
{
    const char *path = output->destination = follow_links(output->path);
    int inherited = descriptor_named(path);
    if (inherited >= 0)
        return dup(inherited);
    /* A link to another process's pipe can be opened, but its text names no file. */
    struct stat status;
    if (stat(output->path, &status) != 0)
        return errno == ENOENT ? open_temporary(output, NULL) : -1;
    if (!S_ISREG(status.st_mode))
        return open(output->path, O_WRONLY);
    return access(path, W_OK) == 0 ? open_temporary(output, &status) : -1;
}

static bool is_ready(struct output *output)
{
    if (!output->stream && !output->error) {
        int descriptor = open_destination(output);
        output->stream = descriptor >= 0 ? fdopen(descriptor, "w") : NULL;
        check(output, output->stream);
    }
    return !output->error;
}

bool output_sink(void *user, const char *bytes, size_t length)
{
    struct output *output = user;
    return is_ready(output) &&
           check(output, fwrite_unlocked(bytes, 1, length, output->stream) == length);
}

void output_string(struct output *output, const char *string)
{
    output_sink(output, string, strlen(string));
}

void output_number(struct output *output, size_t number)
{
    char digits[20];
    size_t first = sizeof digits;
    do
        digits[--first] = (char)('0' + number % 10);
    while (number /= 10);
    output_sink(output, digits + first, sizeof digits - first);
}

void output_format(struct output *output, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (is_ready(output))
        check(output, vfprintf(output->stream, format, arguments) >= 0);
    va_end(arguments);
}

int output_finish(struct output *output, bool keep)
{
    if (keep)
        is_ready(output);
    if (output->stream)
        check(output, (output->path ? fclose : fflush)(output->stream) == 0);
    if (output->temporary) {
        bool moved = keep && !output->error &&
                     check(output, rename(output->temporary, output->destination) == 0);
        if (!moved)
            unlink(output->temporary);
        unfinished = NULL;
    }
    free(output->temporary);
    free(output->destination);
    return output->error;
}
