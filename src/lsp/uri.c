/* uri.c - percent-encoding of paths. */
#include "lsp/uri.h"

#include "cli/support.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char scheme[] = "file://";

char *path_of_uri(const char *uri)
{
    const char *at = after_prefix(uri, scheme);
    if (!at || *at != '/')
        return NULL;
    char *path = allocate(strlen(at) + 1, 1), *end = path;
    for (; *at; at++) {
        if (*at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            *end++ = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        } else {
            *end++ = *at;
        }
    }
    *end = '\0';
    char *resolved = realpath(path, NULL);
    free(path);
    return resolved;
}

char *uri_of_path(const char *path)
{
    char *uri = allocate(sizeof scheme + 3 * strlen(path), 1), *end = stpcpy(uri, scheme);
    for (const unsigned char *at = (const unsigned char *)path; *at; at++)
        end += snprintf(end, 4, isalnum(*at) || strchr("/-._~", *at) ? "%c" : "%%%02X", *at);
    return uri;
}
