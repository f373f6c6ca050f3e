/* json.h - reading a file of JSON. */
#ifndef CLI_JSON_H
#define CLI_JSON_H

#include "cli/report.h"

#include <jansson.h>

/* The caller owns the value. If the text is not JSON, this complains with that status. */
json_t *parse_json(const struct text *text, enum status status, struct reporter *reporter);

#endif
