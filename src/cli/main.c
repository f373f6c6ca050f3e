/* main.c - the `infimum` command. */
#include "cli/command.h"
#include "cli/heap.h"
#include "cli/watch.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

static void run(struct call *call, struct output *out, struct reporter *reporter)
{
    if (call->flags & FLAG(HELP))
        write_help(call->command, out);
    else if (call->flags & FLAG(VERSION))
        output_format(out, "infimum %s\n", inf_version());
    else if (call_read_files(call, reporter))
        call->command->run(call, out, reporter);
}

static void run_to_output(struct call *call, struct reporter *reporter)
{
    const char *path = call_value(call, FLAG_OUTPUT);
    bool to_file = path && strcmp(path, "-") != 0 && !(call->flags & (FLAG(HELP) | FLAG(VERSION)));
    struct output out = to_file ? (struct output){.path = path} : (struct output){.stream = stdout};
    run(call, &out, reporter);
    int error = output_finish(&out, reporter->status <=
                                        (out.shows_errors ? STATUS_INPUT_ERRORS : STATUS_OK));
    if (error && error != EPIPE)
        complain(reporter, FILE_FAILURE, "cannot write '%s': %s", to_file ? path : "<stdout>",
                 strerror(error));
}

int main(int argc, char **argv)
{
    /* A closed pipe and a limit on file size become failed writes. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    watch_install();
    prepare_heap();
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);

    struct output errors = {.stream = stderr};
    struct reporter reporter = {.output = &errors};
    struct call call;
    if (call_parse(&call, argc, argv, &reporter))
        run_to_output(&call, &reporter);
    call_release(&call);
    return (int)reporter.status;
}
