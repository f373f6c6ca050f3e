/* check.c - `infimum check`, on one file or on many at once. */
#include "cli/command.h"
#include "cli/session.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

/* What checking one file had to say, kept until the files before it have said theirs. */
struct file_outcome {
    char *text;
    size_t length;
    enum status status;
    bool done;
};

struct batch {
    const struct call *call;
    struct reporter style; /* never written */
    pthread_mutex_t lock;  /* guards the rest */
    struct reporter *reporter;
    struct file_outcome *outcomes;
    size_t taken, shown;
};

static void check_module(struct session *session, inf_module *module)
{
    if (session->call->flags & FLAG(LOCAL)) {
        inf_module_verify(module);
        return;
    }
    inf_analysis *analysis = inf_analysis_create(module, session->options);
    if (analysis && !inf_context_error_count(session->context)) {
        inf_analysis_report_unknown(analysis);
        inf_analysis_check_targets(analysis, session->targets,
                                   session->call->values[FLAG_TARGET].count);
    }
    inf_analysis_destroy(analysis);
}

/* Each file has a context of its own, so its verdict cannot depend on the others. */
static struct file_outcome check_file(const struct batch *batch, size_t index)
{
    struct file_outcome outcome = {.done = true};
    struct output output = {.stream = must_have(open_memstream(&outcome.text, &outcome.length))};
    struct reporter reporter = batch->style;
    reporter.output = &output;
    run_on_file(batch->call, NULL, &reporter, batch->call->operands.items[index], check_module);
    fclose(output.stream);
    must_have(output.error ? NULL : outcome.text);
    outcome.status = reporter.status;
    return outcome;
}

static void show_finished(struct batch *batch)
{
    for (; batch->shown < batch->taken && batch->outcomes[batch->shown].done; batch->shown++) {
        struct file_outcome *outcome = &batch->outcomes[batch->shown];
        output_sink(batch->reporter->output, outcome->text, outcome->length);
        raise_status(batch->reporter, outcome->status);
        free(outcome->text);
    }
}

static void *work(void *user)
{
    struct batch *batch = user;
    pthread_mutex_lock(&batch->lock);
    while (batch->taken < batch->call->operands.count) {
        size_t index = batch->taken++;
        pthread_mutex_unlock(&batch->lock);
        struct file_outcome outcome = check_file(batch, index);
        pthread_mutex_lock(&batch->lock);
        batch->outcomes[index] = outcome;
        show_finished(batch);
    }
    pthread_mutex_unlock(&batch->lock);
    return NULL;
}

static size_t count_jobs(const struct call *call)
{
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    uint32_t jobs = cores > 1 ? (uint32_t)cores : 1;
    if (call_value(call, FLAG_JOBS))
        scan_number(call_value(call, FLAG_JOBS), &jobs);
    return jobs < call->operands.count ? jobs : call->operands.count;
}

/* This thread works too, so the files are checked even if no other can be started. */
static void check_files(const struct call *call, struct reporter *reporter)
{
    struct batch batch = {
        .call = call,
        .style = *reporter,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .reporter = reporter,
        .outcomes = allocate(call->operands.count, sizeof(struct file_outcome)),
    };
    size_t wanted = count_jobs(call) - 1, started = 0;
    pthread_t *threads = allocate(wanted, sizeof *threads);
    while (started < wanted && pthread_create(&threads[started], NULL, work, &batch) == 0)
        started++;
    work(&batch);
    for (size_t i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    free(threads);
    free(batch.outcomes);
}

/* With many files, the first session serves to report a fault in the call only once. */
void run_check(const struct call *call, struct output *out, struct reporter *reporter)
{
    struct session session;
    if (session_open(&session, call, out, reporter)) {
        if (call->operands.count == 1)
            session_read(&session, call->operands.items[0], check_module);
        else
            check_files(call, reporter);
    }
    session_close(&session);
}
