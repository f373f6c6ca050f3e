/* pattern.h - text that is literal but for POSIX extended regular expressions in `{{` and `}}`. */
#ifndef CLI_PATTERN_H
#define CLI_PATTERN_H

#include <stdbool.h>

/* Why the pattern cannot be used, as a phrase to follow "has"; or NULL. */
const char *pattern_fault(const char *pattern);

/* Whether a pattern that has no fault occurs in the text. */
bool pattern_occurs(const char *pattern, const char *text);

#endif
