/* module.c - `infimum._native`, whose one function runs a job.
 *
 * The job gets a thread of its own. So its stack does not depend on the caller's, and the caller is
 * free to run Python's signal handlers and to cancel the job if one raises.
 */
#define PY_SSIZE_T_CLEAN
#define Py_LIMITED_API 0x030A0000
#include <Python.h>

#include "job.h"

#include <pthread.h>
#include <time.h>

enum {
    STACK_SIZE = 16 << 20,
    NANOSECONDS = 1000 * 1000 * 1000,
    SIGNAL_INTERVAL = NANOSECONDS / 20,
};

struct stream {
    char *bytes;
    size_t length;
};

/* It is not on the stack, because a daemon thread may be ended while its job runs. */
struct task {
    struct job job;
    PyObject *arguments; /* a tuple of tuples of bytes, into which the job points */
    struct stream reply, body;
};

/* False if it could not take all that was written. */
static bool close_stream(FILE **stream)
{
    bool is_whole = *stream && !ferror(*stream);
    is_whole &= *stream && fclose(*stream) == 0;
    *stream = NULL;
    return is_whole;
}

static void task_destroy(struct task *task)
{
    close_stream(&task->job.reply);
    close_stream(&task->job.body);
    free(task->reply.bytes);
    free(task->body.bytes);
    inf_context_destroy(task->job.context);
    free(task->job.settings);
    Py_DECREF(task->arguments);
    free(task);
}

static bool read_setting(PyObject *triple, struct setting *setting)
{
    PyObject *key, *name, *text;
    if (!PyTuple_Check(triple)) {
        PyErr_SetString(PyExc_TypeError, "a setting is a tuple");
        return false;
    }
    if (!PyArg_ParseTuple(triple, "SSS", &key, &name, &text))
        return false;
    *setting = (struct setting){PyBytes_AsString(key), PyBytes_AsString(name),
                                PyBytes_AsString(text), (size_t)PyBytes_Size(text)};
    return true;
}

static bool task_prepare(struct task *task)
{
    struct job *job = &task->job;
    PyObject *command, *settings;
    if (!PyArg_ParseTuple(task->arguments, "SO!", &command, &PyTuple_Type, &settings))
        return false;
    job->command = PyBytes_AsString(command);
    job->setting_count = (size_t)PyTuple_Size(settings);
    job->settings = calloc(job->setting_count + 1, sizeof *job->settings);
    job->context = inf_context_create();
    job->reply = open_memstream(&task->reply.bytes, &task->reply.length);
    job->body = open_memstream(&task->body.bytes, &task->body.length);
    if (!job->settings || !job->context || !job->reply || !job->body) {
        PyErr_NoMemory();
        return false;
    }
    for (size_t i = 0; i < job->setting_count; i++)
        if (!read_setting(PyTuple_GetItem(settings, (Py_ssize_t)i), &job->settings[i]))
            return false;
    return true;
}

static void *work(void *job)
{
    job_run(job);
    return NULL;
}

static bool start(struct job *job, pthread_t *thread)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    errno = pthread_create(thread, &attributes, work, job);
    bool has_started = !errno || PyErr_SetFromErrno(PyExc_OSError);
    pthread_attr_destroy(&attributes);
    return has_started;
}

/* Lets other Python threads run for a while. True if the thread has ended, and has been joined. */
static bool wait_for(pthread_t thread)
{
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_nsec += SIGNAL_INTERVAL;
    deadline.tv_sec += deadline.tv_nsec / NANOSECONDS;
    deadline.tv_nsec %= NANOSECONDS;
    PyThreadState *state = PyEval_SaveThread();
    bool has_ended = pthread_timedjoin_np(thread, NULL, &deadline) == 0;
    PyEval_RestoreThread(state);
    return has_ended;
}

/* False, once the job has stopped, if a signal handler has raised an exception. */
static bool finish(struct job *job, pthread_t thread)
{
    bool is_wanted = true;
    while (!wait_for(thread)) {
        is_wanted = is_wanted && PyErr_CheckSignals() == 0;
        if (!is_wanted)
            inf_context_cancel(job->context);
    }
    return is_wanted;
}

static PyObject *task_result(struct task *task)
{
    if (task->job.lacks_memory || !close_stream(&task->job.reply) ||
        !close_stream(&task->job.body) || !task->reply.bytes || !task->body.bytes)
        return PyErr_NoMemory();
    return Py_BuildValue("y#y#", task->reply.bytes, (Py_ssize_t)task->reply.length,
                         task->body.bytes, (Py_ssize_t)task->body.length);
}

static PyObject *run(PyObject *module, PyObject *arguments)
{
    (void)module;
    struct task *task = calloc(1, sizeof *task);
    if (!task)
        return PyErr_NoMemory();
    task->arguments = Py_NewRef(arguments);
    pthread_t thread;
    bool has_run = task_prepare(task) && start(&task->job, &thread) && finish(&task->job, thread);
    PyObject *result = has_run ? task_result(task) : NULL;
    task_destroy(task);
    return result;
}

static PyMethodDef methods[] = {
    {"run", run, METH_VARARGS, "Runs a command with settings, and returns its reply and body."},
    {0},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "infimum._native", .m_methods = methods};

PyMODINIT_FUNC PyInit__native(void);

PyMODINIT_FUNC PyInit__native(void)
{
    PyObject *module = PyModule_Create(&definition);
    if (module && (PyModule_AddStringConstant(module, "VERSION", inf_version()) < 0 ||
                   PyModule_AddIntConstant(module, "PADDING", INF_PADDING) < 0))
        Py_CLEAR(module);
    return module;
}
