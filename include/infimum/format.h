/* format.h - the file formats that programs are read and written in.
 *
 * Formats belong to the library, and can be compared with ==.
 */
#ifndef INFIMUM_FORMAT_H
#define INFIMUM_FORMAT_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct inf_format inf_format;

/* By a name that `--emit` takes, such as "text" or "bytecode". NULL if there is none. */
INF_API const inf_format *inf_format_find(const char *name);

/* The format that the ending of a file's name stands for, or else text. */
INF_API const inf_format *inf_format_for_path(const char *path);

INF_API const char *inf_format_name(const inf_format *format);

/* The format that the module was read in; text for one that was built. */
INF_API const inf_format *inf_module_format(const inf_module *module);

/* As inf_module_print, in any format. A flag that means nothing in the format is ignored. */
INF_API bool inf_module_write(inf_module *module, const inf_format *format, unsigned flags,
                              inf_sink *sink, void *user);

/* Warns if the module refers to files, as an ONNX model to its external data, that a copy in
 * `format` would not find from `path`. That is NULL if it is not known. */
INF_API bool inf_module_check_destination(inf_module *module, const inf_format *format,
                                          const char *path);

#ifdef __cplusplus
}
#endif
#endif
