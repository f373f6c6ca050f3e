/* report.h - showing diagnostics, the library's and the command's own, and keeping the status. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include "cli/output.h"

#include <infimum/infimum.h>

struct reporter {
    struct output *output;
    bool json, color;
    enum status status;
};

void raise_status(struct reporter *reporter, enum status status);

/* An error of the command's own. `file` may be NULL. */
struct complaint {
    enum status status;
    const char *code;
    const char *file;
    uint32_t line, column;
};

#define WRONG_CALL ((struct complaint){.status = STATUS_CANNOT_RUN, .code = "usage"})
#define FILE_FAILURE ((struct complaint){.status = STATUS_CANNOT_RUN, .code = "file"})

/* These return false. The second takes its reason from errno. */
bool complain(struct reporter *reporter, struct complaint complaint, const char *format, ...)
    INF_PRINTF_LIKE(3);
bool complain_unreadable(struct reporter *reporter, const char *path);

/* A note that has no place. */
void remark(struct reporter *reporter, const char *format, ...) INF_PRINTF_LIKE(2);

void report_diagnostic(struct reporter *reporter, inf_context *ctx,
                       const inf_diagnostic *diagnostic);

/* Shows the context's diagnostics, and clears them. */
void report_all(struct reporter *reporter, inf_context *ctx);

const char *severity_name(inf_severity severity);

#endif
