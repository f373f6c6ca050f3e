/* workspace.c - keeping the open documents and the dialect files up to date. */
#include "lsp/server.h"
#include "lsp/uri.h"

#include <stdlib.h>
#include <string.h>

static bool read_dialect_file(struct dialect_file *file)
{
    struct text text;
    if (!read_text(file->path, &text))
        return false;
    buffer_replace(&file->buffer, (struct extent){0, file->buffer.length}, text.bytes, text.length);
    free(text.bytes);
    return true;
}

bool add_dialect_file(struct server *server, const char *path)
{
    struct dialect_file file = {.path = realpath(path, NULL), .buffer.encoding = server->encoding};
    if (!file.path || !read_dialect_file(&file)) {
        free(file.path);
        return false;
    }
    file.uri = uri_of_path(file.path);
    APPEND(server->dialects.items, server->dialects.count, file);
    return true;
}

static const json_t *document_field(const json_t *params, const char *name)
{
    return json_object_get(json_object_get(params, "textDocument"), name);
}

struct document *find_document(const struct server *server, const json_t *params)
{
    const char *uri = json_string_value(document_field(params, "uri"));
    for (size_t i = 0; uri && i < server->document_count; i++)
        if (strcmp(server->documents[i].uri, uri) == 0)
            return &server->documents[i];
    return NULL;
}

static void release_document(struct document *document)
{
    document_forget(document);
    buffer_release(&document->buffer);
    free(document->uri);
    free(document->path);
}

static void publish(struct server *server, const struct document *document, json_t *diagnostics)
{
    server_notify(server, "textDocument/publishDiagnostics",
                  json_pack("{ss sI so}", "uri", document->uri, "version", document->version,
                            "diagnostics", diagnostics));
}

void study_documents(struct server *server)
{
    for (size_t i = 0; i < server->document_count; i++)
        if (!server->documents[i].study.context)
            publish(server, &server->documents[i], document_study(&server->documents[i]));
}

static bool is_definition(const char *uri, const char *language)
{
    const char *extension = strrchr(uri, '.');
    return (extension && !strcmp(extension, ".inf")) || (language && !strcmp(language, "infimum"));
}

json_t *open_document(struct server *server, const json_t *params)
{
    const char *uri = json_string_value(document_field(params, "uri"));
    const json_t *text = document_field(params, "text");
    if (!uri || !json_is_string(text))
        return NULL;
    struct document opened = {
        .uri = must_have(strdup(uri)),
        .path = path_of_uri(uri),
        .version = json_integer_value(document_field(params, "version")),
        .is_definition =
            is_definition(uri, json_string_value(document_field(params, "languageId"))),
        .buffer.encoding = server->encoding,
        .dialects = &server->dialects,
        .unchecked = server->unchecked,
    };
    buffer_replace(&opened.buffer, (struct extent){0, 0}, json_string_value(text),
                   json_string_length(text));
    struct document *earlier = find_document(server, params);
    if (earlier) {
        release_document(earlier);
        *earlier = opened;
    } else {
        APPEND(server->documents, server->document_count, opened);
    }
    return json_null();
}

json_t *change_document(struct server *server, const json_t *params)
{
    struct document *document = find_document(server, params);
    const json_t *changes = json_object_get(params, "contentChanges");
    if (!document || !json_is_array(changes))
        return NULL;
    document_forget(document);
    document->version = json_integer_value(document_field(params, "version"));
    return buffer_apply_changes(&document->buffer, changes) ? json_null() : NULL;
}

/* Saving a dialect file changes the meaning of every document. */
json_t *save_document(struct server *server, const json_t *params)
{
    const struct document *saved = find_document(server, params);
    for (size_t i = 0; saved && saved->path && i < server->dialects.count; i++) {
        struct dialect_file *file = &server->dialects.items[i];
        if (strcmp(file->path, saved->path) == 0 && read_dialect_file(file))
            for (size_t j = 0; j < server->document_count; j++)
                document_forget(&server->documents[j]);
    }
    return saved ? json_null() : NULL;
}

json_t *close_document(struct server *server, const json_t *params)
{
    struct document *document = find_document(server, params);
    if (!document)
        return NULL;
    publish(server, document, json_array());
    release_document(document);
    *document = server->documents[--server->document_count];
    return json_null();
}

void release_workspace(struct server *server)
{
    for (size_t i = 0; i < server->document_count; i++)
        release_document(&server->documents[i]);
    free(server->documents);
    for (size_t i = 0; i < server->dialects.count; i++) {
        free(server->dialects.items[i].path);
        free(server->dialects.items[i].uri);
        buffer_release(&server->dialects.items[i].buffer);
    }
    free(server->dialects.items);
}
