/* uri.h - between paths and `file:` URIs. Both results are from malloc. */
#ifndef LSP_URI_H
#define LSP_URI_H

/* With links resolved. NULL unless the URI names a local file that exists. */
char *path_of_uri(const char *uri);

/* The path must be absolute. */
char *uri_of_path(const char *path);

#endif
