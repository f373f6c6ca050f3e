/* format.h - a file format: how to tell it, read it and write it.
 *
 * Every format is read into the same ops, and written from them. A format that has to know ops by
 * name is defined beside its dialect. api/format.c lists them all.
 */
#ifndef FORMATS_FORMAT_H
#define FORMATS_FORMAT_H

#include "op_syntax/module.h"

#include <infimum/format.h>

struct analysis_options;

struct read_options {
    struct parse_options text;
    const char *path; /* of the file, during the call; NULL for standard input and for memory */
};

struct inf_format {
    const char *name;
    const char *extension; /* of the files that are written in it by default, or NULL */

    /* Decides by the contents, and reports nothing. */
    bool (*recognizes)(const struct source *source);

    /* Does not verify. NULL after an error. What the writer will need, the reader leaves in the
     * module's `format_data`. */
    inf_module *(*read)(inf_context *ctx, struct source *source, struct read_options options);

    /* The module has been verified, and may have been read in any format. False after an error;
     * a failure of `out` stays in `out`. */
    bool (*write)(inf_module *module, struct print_options options, struct writer *out);

    /* Frees what `format_data` has outside the module's arena. May be NULL. */
    void (*release)(inf_module *module);

    /* Gives a copy of the module `format_data` of its own. May be NULL if the reader leaves none.
     */
    bool (*copy)(const inf_module *module, inf_module *copy);

    /* The rest may be NULL too. The first two get an analysis, without errors, of a module that
     * was read in this format. */

    /* Warns of types that the file stores, and that the program does not have. */
    void (*check_claims)(inf_analysis *analysis, bool has_given_sizes);

    /* For a format that is written from its source and not from the ops: takes what refining adds
     * to that source. Unless `keeps_ops`, the ops are rewritten afterwards. */
    bool (*annotate)(inf_analysis *analysis, const struct analysis_options *given, bool keeps_ops);

    /* See inf_module_check_destination. */
    void (*check_destination)(inf_module *module, const char *path);
};

extern const inf_format text_format, bytecode_format;

/* What the reader of `format` has left with the module; NULL if another has made the module. */
static inline void *format_data(const inf_module *module, const inf_format *format)
{
    return module->format == format ? module->format_data : NULL;
}

#endif
