/* parts.h - the parts of a test file, and the diagnostics that their comments expect. */
#ifndef CLI_PARTS_H
#define CLI_PARTS_H

#include "cli/report.h"

/* Whole lines of a NUL-terminated text. */
struct part {
    const char *file;
    const char *start, *end;
    uint32_t first_line;
};

/* Just past the line that starts at `line`. */
const char *next_line(const char *line, const char *end);

/* Reports each expectation that no diagnostic of the context meets and, unless `only_expected`,
 * each diagnostic that nothing expects. Clears the context's diagnostics. */
void verify_diagnostics(struct reporter *reporter, inf_context *ctx, struct part part,
                        bool only_expected);

#endif
