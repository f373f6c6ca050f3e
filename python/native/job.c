/* job.c - applying a job's settings, and running its command. */
#include "job.h"

#include "reply.h"

#include <stdlib.h>
#include <string.h>

static bool has_key(const struct setting *setting, const char *key)
{
    return strcmp(setting->key, key) == 0;
}

const struct setting *job_setting(const struct job *job, const char *key)
{
    for (size_t i = 0; i < job->setting_count; i++)
        if (has_key(&job->settings[i], key))
            return &job->settings[i];
    return NULL;
}

/* A setting that is not about the context or the options is its command's. */
static bool apply(inf_context *ctx, inf_options *options, const struct setting *setting)
{
    const char *name = setting->name, *text = setting->text;
    if (has_key(setting, "dialect"))
        return inf_context_load(ctx, name, text, setting->length);
    if (has_key(setting, "all_arguments"))
        return inf_options_set_arguments(options, NULL, 0);
    if (has_key(setting, "argument"))
        return inf_options_set_argument(options, strtoull(name, NULL, 10),
                                        inf_type_parse(ctx, text));
    if (has_key(setting, "named_argument"))
        return inf_options_set_named_argument(options, name, inf_type_parse(ctx, text));
    if (has_key(setting, "size"))
        return inf_options_set_size(options, name, strtoll(text, NULL, 10));
    if (has_key(setting, "assume"))
        return inf_options_assume(options, text);
    if (has_key(setting, "entry"))
        return inf_options_set_entry(options, text);
    if (has_key(setting, "strict"))
        return inf_options_set_unchecked(options, INF_UNCHECKED_ERROR);
    if (has_key(setting, "adapt"))
        inf_options_adapt_arguments(options, true);
    return true;
}

/* ---- Commands without a program */

static void read_size(struct job *job, bool is_condition)
{
    const struct setting *operand = job_setting(job, "operand");
    inf_size size = (is_condition ? inf_condition_parse
                                  : inf_size_parse)(job->context, operand ? operand->text : "");
    fprintf(job->reply, "\"%s\":", job->command);
    (is_condition ? reply_condition : reply_size)(job->reply, job->context, size);
    putc(',', job->reply);
}

static void combine_types(struct job *job, bool meets)
{
    const inf_type **types =
        (const inf_type **)calloc(job->setting_count + 1, sizeof(const inf_type *));
    if ((job->lacks_memory = !types))
        return;
    size_t count = 0;
    for (size_t i = 0; i < job->setting_count; i++)
        if (has_key(&job->settings[i], "operand"))
            types[count++] = inf_type_parse(job->context, job->settings[i].text);
    if (!inf_context_error_count(job->context)) {
        const char *reason = NULL;
        fputs("\"type\":", job->reply);
        reply_type(job->reply, job->context,
                   (meets ? inf_type_meet : inf_type_join)(job->context, types, count, &reason));
        reply_member(job->reply, "reason", reason);
        putc(',', job->reply);
    }
    free((void *)types);
}

/* ---- check */

static void check_targets(struct job *job, inf_analysis *analysis)
{
    const inf_target **targets =
        (const inf_target **)calloc(job->setting_count, sizeof(const inf_target *));
    if ((job->lacks_memory = !targets))
        return;
    size_t count = 0;
    for (size_t i = 0; i < job->setting_count; i++)
        if (has_key(&job->settings[i], "target"))
            targets[count++] = inf_context_find_target(job->context, job->settings[i].text);
    if (!inf_context_error_count(job->context))
        inf_analysis_check_targets(analysis, targets, count);
    free((void *)targets);
}

static void check(struct job *job, inf_module *module, const inf_options *options)
{
    inf_analysis *analysis = inf_analysis_create(module, options);
    if (analysis && !inf_context_error_count(job->context) && inf_analysis_report_unknown(analysis))
        check_targets(job, analysis);
    inf_analysis_destroy(analysis);
}

/* ---- refine */

static bool is_static(const inf_type *type)
{
    size_t rank = 0;
    bool is_known = !inf_type_element(type) || inf_type_rank(type, &rank);
    for (size_t i = 0; i < rank; i++)
        is_known &= inf_type_size(type, i) != INF_DYNAMIC;
    for (size_t i = 0; i < inf_type_member_count(type); i++)
        is_known &= is_static(inf_type_member(type, i));
    return is_known;
}

static bool has_static_types(const inf_module *module)
{
    for (inf_value value = 1; value < inf_module_value_limit(module); value++)
        if (inf_value_type(module, value) && !is_static(inf_value_type(module, value)))
            return false;
    return true;
}

static const inf_format *output_format(const struct job *job, const inf_module *module)
{
    const struct setting *emit = job_setting(job, "emit");
    const inf_format *own = inf_module_format(module);
    const inf_format *chosen = emit ? inf_format_find(emit->text) : NULL;
    if (chosen)
        return chosen;
    bool is_mlir = own != inf_format_find("onnx");
    return is_mlir && job_setting(job, "mlir_as_text") ? inf_format_find("text") : own;
}

static bool erase_platform_index(const struct job *job, inf_module *module)
{
    inf_op *main = job_setting(job, "erase_platform_index")
                       ? inf_module_find_symbol(module, inf_module_root(module), "main")
                       : NULL;
    return !main || inf_op_erase_argument(module, main, 0);
}

static unsigned flag_if(const struct job *job, const char *key, unsigned flag)
{
    return job_setting(job, key) ? flag : 0;
}

bool append_to_stream(void *out, const char *bytes, size_t length)
{
    return fwrite(bytes, 1, length, out) == length;
}

static void refine(struct job *job, inf_module *module, const inf_options *options)
{
    const inf_format *format = output_format(job, module);
    unsigned choices = flag_if(job, "keep_signatures", INF_REFINE_KEEP_SIGNATURES) |
                       flag_if(job, "no_clone", INF_REFINE_NO_CLONE) |
                       (format == inf_module_format(module) ? INF_REFINE_FOR_OWN_FORMAT : 0U);
    unsigned kept = INF_PRINT_VERBATIM_WEIGHTS | INF_PRINT_KEEP_LOCATIONS | INF_PRINT_KEEP_NAMES |
                    INF_PRINT_KEEP_GENERIC | flag_if(job, "generic", INF_PRINT_GENERIC);
    if (!inf_module_refine(module, options, choices) || !erase_platform_index(job, module) ||
        !inf_module_write(module, format, kept, append_to_stream, job->body))
        return;
    inf_module_check_destination(module, format, NULL);
    fprintf(job->reply, "\"format\":\"%s\",\"is_static\":%s,", inf_format_name(format),
            has_static_types(module) ? "true" : "false");
}

/* ---- Passing a program to its command */

typedef void program_command(struct job *job, inf_module *module, const inf_options *options);

struct passage {
    struct job *job;
    program_command *command;
    const inf_options *options;
    size_t part_count;
};

/* Only `check` has an answer for a pass dump of several parts. */
static bool visit_part(void *user, inf_module *module)
{
    struct passage *passage = user;
    bool is_wanted = !passage->part_count++ || passage->command == check;
    if (!is_wanted)
        fputs("\"has_parts\":true,", passage->job->reply);
    else if (module)
        passage->command(passage->job, module, passage->options);
    inf_module_destroy(module);
    return is_wanted;
}

static void run_on_program(struct job *job, const inf_options *options)
{
    static const struct {
        const char *name;
        program_command *command;
    } commands[] = {
        {"check", check},   {"shapes", answer_shapes},   {"summary", answer_summary},
        {"refine", refine}, {"explain", answer_explain},
    };
    const struct setting *program = job_setting(job, "program");
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++)
        if (strcmp(commands[i].name, job->command) == 0 && program &&
            program->length >= INF_PADDING)
            inf_module_parse_parts(
                job->context, program->name, 1, program->text, program->length - INF_PADDING,
                INF_PARSE_BORROW | flag_if(job, "is_file", INF_PARSE_NAME_IS_PATH), visit_part,
                &(struct passage){job, commands[i].command, options, 0});
}

static void run_command(struct job *job, const inf_options *options)
{
    bool meets = strcmp(job->command, "meet") == 0;
    bool is_condition = strcmp(job->command, "condition") == 0;
    if (meets || strcmp(job->command, "join") == 0)
        combine_types(job, meets);
    else if (is_condition || strcmp(job->command, "size") == 0)
        read_size(job, is_condition);
    else
        run_on_program(job, options);
}

void job_run(struct job *job)
{
    inf_context *ctx = job->context;
    inf_options *options = inf_options_create(ctx);
    bool is_ready = options;
    for (size_t i = 0; is_ready && i < job->setting_count; i++)
        is_ready = apply(ctx, options, &job->settings[i]);
    putc('{', job->reply);
    if (is_ready)
        run_command(job, options);
    inf_options_destroy(options);
    fprintf(job->reply, "\"dropped\":%zu,\"diagnostics\":", inf_context_dropped_count(ctx));
    reply_diagnostics(job->reply, ctx);
    putc('}', job->reply);
    job->lacks_memory |= inf_context_is_exhausted(ctx);
}
