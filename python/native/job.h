/* job.h - one call of the package, from its settings to its reply.
 *
 * A job has a context of its own and touches no Python object, so it runs without the GIL. Its
 * reply is plain bytes: nothing that Python can keep points into the library.
 */
#ifndef NATIVE_JOB_H
#define NATIVE_JOB_H

#include <infimum/infimum.h>

#include <stdio.h>

/* Such as {"size", "b", "8"}. All three end in a NUL, and `text` may hold others. */
struct setting {
    const char *key, *name, *text;
    size_t length;
};

struct job {
    inf_context *context;
    const char *command;
    struct setting *settings;
    size_t setting_count;

    FILE *reply; /* a JSON object */
    FILE *body;  /* what may be large: a program, or the values as JSON */
    bool lacks_memory;
};

void job_run(struct job *job);

/* The first setting with that key, or NULL. */
const struct setting *job_setting(const struct job *job, const char *key);

/* An inf_sink, whose `user` is a stream. */
bool append_to_stream(void *out, const char *bytes, size_t length);

/* ---- questions.c: each writes members of the reply, with a comma after each */

void answer_shapes(struct job *job, inf_module *module, const inf_options *options);
void answer_summary(struct job *job, inf_module *module, const inf_options *options);
void answer_explain(struct job *job, inf_module *module, const inf_options *options);

#endif
