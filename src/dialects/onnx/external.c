/* external.c - tensors whose data is in another file.
 *
 * A model can name any path, so only a regular file inside the model's folder is ever opened.
 */
#include "base/diagnostic.h"
#include "dialects/onnx/model.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static struct span external_entry(struct model *model, struct field tensor, const char *key)
{
    struct span value = span_of("");
    FOR_EACH_FIELD(field, &model->wire, tensor.bytes)
    if (field.tag == TENSOR_EXTERNAL &&
        span_is(find_field(&model->wire, field.bytes, ENTRY_KEY).bytes, key))
        value = find_field(&model->wire, field.bytes, ENTRY_VALUE).bytes;
    return value;
}

/* Negative unless it is a decimal number, or empty. */
static int64_t parse_offset(struct span digits)
{
    int64_t offset = 0;
    for (size_t i = 0; i < digits.length; i++) {
        int digit = digits.start[i] - '0';
        if (digit < 0 || digit > 9 || offset > (INT64_MAX - digit) / 10)
            return -1;
        offset = 10 * offset + digit;
    }
    return offset;
}

static bool join_path(char path[PATH_MAX], struct span folder, const struct name *location)
{
    int length =
        snprintf(path, PATH_MAX, "%.*s%s", (int)folder.length, folder.start, location->text);
    errno = ENAMETOOLONG;
    return length >= 0 && length < PATH_MAX;
}

/* Follows links, and gives the reason why the file may not be read, or NULL. */
static const char *resolve_inside(const char *folder, const struct name *location,
                                  char resolved[PATH_MAX])
{
    char path[PATH_MAX];
    if (!folder)
        return "the model was not read from a file";
    if (*location->text == '/')
        return "it is outside the model's folder";
    if (!join_path(path, span_of(folder), location) || !realpath(path, resolved) ||
        !realpath(folder, path))
        return strerror(errno);
    size_t length = strcmp(path, "/") == 0 ? 0 : strlen(path);
    return strncmp(resolved, path, length) == 0 && resolved[length] == '/'
               ? NULL
               : "it is outside the model's folder";
}

/* Gives the reason for a failure, or NULL. */
static const char *read_range(const char *path, int64_t offset, void *bytes, size_t length)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return "it is not a regular file";
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW);
    if (descriptor < 0)
        return strerror(errno);
    bool is_whole = offset >= 0 && pread(descriptor, bytes, length, offset) == (ssize_t)length;
    close(descriptor);
    return is_whole ? NULL : "it does not have those bytes";
}

bool read_external_data(struct model *model, struct field tensor, void *bytes, size_t length,
                        bool is_needed)
{
    inf_context *ctx = model->module->context;
    const struct name *location = name_get(ctx, external_entry(model, tensor, "location"));
    union map_value *seen =
        location ? map_entry(&ctx->heap, &model->is_data_file, pointer_key(location)) : NULL;
    if (!seen || (!seen->number++ && !VECTOR_PUSH(&ctx->heap, &model->data_files, location)) ||
        !bytes)
        return false;
    char path[PATH_MAX];
    const char *reason = resolve_inside(model->folder, location, path);
    if (!reason)
        reason =
            read_range(path, parse_offset(external_entry(model, tensor, "offset")), bytes, length);
    if (reason && is_needed && !model->has_warned_of_data) {
        model->has_warned_of_data = true;
        report_warning(&ctx->diagnostics, model_place(model, tensor.start), E_FILE,
                       "cannot read the external data in '%.*s', so some types may be vaguer than "
                       "they could be: %s",
                       SPAN_ARGUMENTS(name_span(location)), reason);
    }
    return !reason;
}

/* A file of the same length counts as a copy. */
static bool is_found_from(const struct model *model, struct span folder,
                          const struct name *location)
{
    char path[PATH_MAX];
    struct stat there, here;
    return join_path(path, folder, location) && stat(path, &there) == 0 &&
           (!model->folder || !join_path(path, span_of(model->folder), location) ||
            stat(path, &here) != 0 || here.st_size == there.st_size);
}

void check_external_data(inf_module *module, const char *path)
{
    const struct model *model = format_data(module, &onnx_format);
    const char *slash = path ? strrchr(path, '/') : NULL;
    struct span folder = slash ? span_between(path, slash + 1) : span_of("");
    const struct name *first = NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; model && i < model->data_files.count; i++)
        if ((!path || !is_found_from(model, folder, model->data_files.items[i])) && !count++)
            first = model->data_files.items[i];
    if (!first)
        return;
    struct diagnostics *diagnostics = &module->context->diagnostics;
    report_warning(diagnostics, (struct place){0}, E_FILE,
                   "the output keeps its weights in '%.*s', which ONNX looks for only in the "
                   "output's own folder; copy that file there",
                   SPAN_ARGUMENTS(name_span(first)));
    if (count > 1)
        report_note(diagnostics, (struct place){0}, "so it is for %u more of the model's files",
                    count - 1);
}
