/* server.h - the state of the language server, and the methods that act on it. */
#ifndef LSP_SERVER_H
#define LSP_SERVER_H

#include "lsp/channel.h"
#include "lsp/document.h"

struct server {
    struct channel channel;
    enum { SERVER_STARTING, SERVER_RUNNING, SERVER_SHUT_DOWN } phase;
    enum position_encoding encoding;
    bool resolves_edits; /* the client asks for an action's edit when the action is chosen */
    inf_unchecked unchecked;
    struct dialect_files dialects;
    struct document *documents;
    size_t document_count;
};

/* Returns the result, which for a notification is a JSON null; or NULL if the parameters are
 * wrong. */
typedef json_t *method_function(struct server *server, const json_t *params);

/* Takes over `params`. */
void server_notify(struct server *server, const char *method, json_t *params);

/* In workspace.c. */
method_function open_document, change_document, save_document, close_document;

/* The open document that `params.textDocument` names; or NULL. */
struct document *find_document(const struct server *server, const json_t *params);

/* False sets errno. */
bool add_dialect_file(struct server *server, const char *path);

/* Studies each document that has changed, and publishes its diagnostics. */
void study_documents(struct server *server);
void release_workspace(struct server *server);

/* In requests.c. */
method_function answer_hover, answer_definition, answer_symbols, answer_hints, answer_actions,
    resolve_action;

#define REFINE_ACTION_KIND "refactor.rewrite"

#endif
