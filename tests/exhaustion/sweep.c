/* sweep.c - fails an allocation at each place in the code that some programs reach: sweep FILE...
 *
 * unit/exhaustion_test.c fails every allocation of a few programs, but an arena takes memory in
 * chunks, so most of its callers never see a failure there. Here each request is an allocation.
 * Those are too many to try one by one, so one is failed only if its last few callers are new; and
 * that is done in a child process, while the parent goes on.
 *
 * A FILE is binary, or programs with `// -----` between them. NAME.inf is loaded for NAME.mlir.
 */
#include "base/source.h"
#include "base/table.h"

#include <execinfo.h>
#include <infimum/infimum.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { FRAMES = 10, MOST_EXPLAINED = 16 };

struct sweep {
    struct heap heap; /* the sweep's own */
    struct map tried; /* by the hash of the callers */
    const char *path;
    size_t live, faults;
    bool is_child;
};

/* True in a child that is to see the allocation fail. The parent waits for its verdict. */
static bool fork_if_new(struct sweep *sweep)
{
    void *frames[FRAMES] = {0};
    int count = backtrace(frames, FRAMES);
    if (map_entry(&sweep->heap, &sweep->tried, hash_bytes(frames, sizeof frames) | 1)->number++)
        return false;
    pid_t child = fork();
    if (child == 0)
        return sweep->is_child = true;
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0 || status != 0) {
        fprintf(stderr, "%s: that came of failing the allocation at\n", sweep->path);
        backtrace_symbols_fd(frames, count, STDERR_FILENO);
        sweep->faults++;
    }
    return false;
}

static void *allocate(void *user, void *block, size_t size)
{
    struct sweep *sweep = user;
    if (!size) {
        sweep->live--;
        free(block);
        return NULL;
    }
    if (!sweep->is_child && fork_if_new(sweep))
        return NULL;
    sweep->live += !block;
    return realloc(block, size);
}

static bool discard(void *user, const char *bytes, size_t length)
{
    (void)user, (void)bytes, (void)length;
    return true;
}

static void question(inf_module *module)
{
    inf_analysis *analysis = inf_analysis_create(module, NULL);
    if (!analysis)
        return;
    for (size_t i = 0; i < inf_analysis_function_count(analysis); i++)
        inf_signature_destroy(inf_analysis_signature(analysis, i));
    size_t limit = inf_module_value_limit(module);
    for (size_t value = 1; value < limit; value += limit / MOST_EXPLAINED + 1)
        inf_analysis_explain(analysis, (inf_value)value);
    inf_summary *summary = inf_summary_create(module, analysis);
    if (summary) {
        const char *size;
        inf_summary_fit(summary, 1 << 20, &size, &(int64_t){0});
        inf_summary_find_layer(summary, "none");
        inf_summary_write(summary, INF_SUMMARY_TEXT, 0, discard, NULL);
        inf_summary_write(summary, INF_SUMMARY_HTML, 0, discard, NULL);
    }
    inf_summary_destroy(summary);
    inf_analysis_destroy(analysis);
}

static bool process(inf_context *ctx, struct span program)
{
    inf_context_clear_diagnostics(ctx);
    inf_module *module = inf_module_parse(ctx, "program", 1, program.start, program.length, 0);
    bool done = module && inf_module_verify(module) &&
                inf_module_print(module, INF_PRINT_LOCATIONS, discard, NULL);
    if (done)
        question(module);
    done = done && inf_module_refine(module, NULL, 0) &&
           inf_module_print(module, INF_PRINT_GENERIC, discard, NULL);
    if (done && inf_module_format(module) != inf_format_find("text"))
        done =
            inf_module_write(module, inf_module_format(module), INF_PRINT_LOCATIONS, discard, NULL);
    inf_module_destroy(module);
    return done;
}

static void load_definitions(struct sweep *sweep, inf_context *ctx)
{
    char path[4096];
    snprintf(path, sizeof path, "%.*s.inf", (int)(strrchr(sweep->path, '.') - sweep->path),
             sweep->path);
    if (access(path, R_OK) == 0)
        inf_context_load_file(ctx, path);
}

/* Returns what is wrong, or NULL. */
static const char *try_file(struct sweep *sweep, const struct source *file)
{
    inf_context *ctx = inf_context_create_with_allocator(allocate, sweep);
    bool done = false;
    if (ctx)
        load_definitions(sweep, ctx);
    for (const char *at = file->text, *end = at + file->length; at < end && !sweep->is_child;) {
        const char *next = strstr(at + 1, "// -----");
        done = process(ctx, span_between(at, next ? next : end));
        at = next ? next : end;
    }
    bool is_hidden = sweep->is_child && ctx && (done || !inf_context_is_exhausted(ctx));
    inf_context_destroy(ctx);
    return is_hidden ? "a failure is not reported" : sweep->live ? "memory is leaked" : NULL;
}

int main(int count, char **arguments)
{
    struct sweep sweep = {0};
    for (int i = 1; i < count; i++) {
        struct source *file = source_open(&sweep.heap, sweep.path = arguments[i]);
        const char *fault = file ? try_file(&sweep, file) : "it cannot be read";
        if (fault)
            fprintf(stderr, "%s: %s\n", sweep.path, fault);
        if (fault || sweep.is_child)
            _exit(fault != NULL);
        source_release(file);
    }
    printf("%zu faults in %u failed allocations\n", sweep.faults, sweep.tried.count);
    map_release(&sweep.heap, &sweep.tried);
    return sweep.faults != 0;
}
