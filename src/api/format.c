/* format.c - the list of file formats. */
#include "formats/format.h"
#include "api/api.h"
#include "dialects/onnx/model.h"
#include "dialects/vhlo/format.h"

/* A source is read in the first that recognises it, and text recognises any. */
static const inf_format *const formats[] = {&vhlo_format, &bytecode_format, &onnx_format,
                                            &text_format};

const inf_format *api_recognize(const struct source *source)
{
    const inf_format *const *format = formats;
    while (!(*format)->recognizes(source))
        format++;
    return *format;
}

const inf_format *inf_format_find(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (strcmp(formats[i]->name, name) == 0)
            return formats[i];
    return NULL;
}

const inf_format *inf_format_for_path(const char *path)
{
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(formats); i++)
        if (formats[i]->extension && strcmp(formats[i]->extension, extension) == 0)
            return formats[i];
    return &text_format;
}

const char *inf_format_name(const inf_format *format)
{
    return format->name;
}

bool inf_module_check_destination(inf_module *module, const inf_format *format, const char *path)
{
    if (format->check_destination)
        format->check_destination(module, path);
    return api_succeeded(module->context, true);
}

const inf_format *inf_module_format(const inf_module *module)
{
    return module->format ? module->format : &text_format;
}
