/* server.c - `infimum lsp`: the life cycle of the server, and the dispatch of messages. */
#include "lsp/server.h"

#include "cli/command.h"
#include "cli/session.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum error_code {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    METHOD_NOT_FOUND = -32601,
    INVALID_PARAMS = -32602,
    NOT_INITIALIZED = -32002,
};

static const char *const encoding_names[] = {
    [ENCODING_UTF8] = "utf-8", [ENCODING_UTF16] = "utf-16", [ENCODING_UTF32] = "utf-32"};

void server_notify(struct server *server, const char *method, json_t *params)
{
    channel_send(&server->channel,
                 json_pack("{ss ss so}", "jsonrpc", "2.0", "method", method, "params", params));
}

static void refuse(struct server *server, json_t *id, enum error_code code, const char *message)
{
    channel_send(&server->channel, json_pack("{ss sO? s{si ss}}", "jsonrpc", "2.0", "id", id,
                                             "error", "code", code, "message", message));
}

static bool is_string(const json_t *value, const char *text)
{
    return json_is_string(value) && strcmp(json_string_value(value), text) == 0;
}

/* The client's first choice among those that exist. Every client has UTF-16. */
static enum position_encoding choose_encoding(json_t *capabilities)
{
    json_t *offers = NULL;
    json_unpack(capabilities, "{s{so}}", "general", "positionEncodings", &offers);
    for (size_t i = 0; i < json_array_size(offers); i++)
        for (enum position_encoding each = 0; each < COUNT_OF(encoding_names); each++)
            if (is_string(json_array_get(offers, i), encoding_names[each]))
                return each;
    return ENCODING_UTF16;
}

static bool resolves_edits(json_t *capabilities)
{
    json_t *properties = NULL;
    json_unpack(capabilities, "{s{s{s{so}}}}", "textDocument", "codeAction", "resolveSupport",
                "properties", &properties);
    for (size_t i = 0; i < json_array_size(properties); i++)
        if (is_string(json_array_get(properties, i), "edit"))
            return true;
    return false;
}

static void add_dialect_files(struct server *server, const json_t *paths)
{
    for (size_t i = 0; i < json_array_size(paths); i++) {
        const char *path = json_string_value(json_array_get(paths, i));
        if (path && !add_dialect_file(server, path))
            server_notify(server, "window/showMessage",
                          json_pack("{si ss+++}", "type", 1, "message", "cannot read '", path,
                                    "': ", strerror(errno)));
    }
}

static void choose_unchecked_policy(struct server *server, const json_t *choice)
{
    static const char *const names[] = {[INF_UNCHECKED_WARN] = "warn",
                                        [INF_UNCHECKED_ALLOW] = "allow",
                                        [INF_UNCHECKED_ERROR] = "error"};
    size_t policy = 0;
    while (policy < COUNT_OF(names) && !is_string(choice, names[policy]))
        policy++;
    if (policy < COUNT_OF(names))
        server->unchecked = (inf_unchecked)policy;
    else if (choice)
        server_notify(server, "window/showMessage",
                      json_pack("{si ss}", "type", 1, "message",
                                "the option 'unchecked' takes 'warn', 'allow' or 'error'"));
}

static json_t *initialize(struct server *server, const json_t *params)
{
    json_t *capabilities = json_object_get(params, "capabilities");
    server->phase = SERVER_RUNNING;
    server->encoding = choose_encoding(capabilities);
    server->resolves_edits = resolves_edits(capabilities);
    for (size_t i = 0; i < server->dialects.count; i++)
        buffer_set_encoding(&server->dialects.items[i].buffer, server->encoding);
    const json_t *options = json_object_get(params, "initializationOptions");
    add_dialect_files(server, json_object_get(options, "dialects"));
    choose_unchecked_policy(server, json_object_get(options, "unchecked"));

    enum { INCREMENTAL = 2 };
    json_t *sync = json_pack("{sb si sb}", "openClose", true, "change", INCREMENTAL, "save", true);
    json_t *actions =
        json_pack("{s[s] sb}", "codeActionKinds", REFINE_ACTION_KIND, "resolveProvider", true);
    return json_pack("{s{ss so so sb sb sb sb} s{ss ss}}", "capabilities", "positionEncoding",
                     encoding_names[server->encoding], "textDocumentSync", sync,
                     "codeActionProvider", actions, "hoverProvider", true, "definitionProvider",
                     true, "documentSymbolProvider", true, "inlayHintProvider", true, "serverInfo",
                     "name", "infimum", "version", inf_version());
}

static json_t *shut_down(struct server *server, const json_t *params)
{
    (void)params;
    server->phase = SERVER_SHUT_DOWN;
    return json_null();
}

struct request_method {
    const char *name;
    method_function *run;
};

static const struct request_method requests[] = {
    {"initialize", initialize},
    {"shutdown", shut_down},
    {"textDocument/hover", answer_hover},
    {"textDocument/definition", answer_definition},
    {"textDocument/documentSymbol", answer_symbols},
    {"textDocument/inlayHint", answer_hints},
    {"textDocument/codeAction", answer_actions},
    {"codeAction/resolve", resolve_action},
    {0},
};

static const struct request_method notifications[] = {
    {"textDocument/didOpen", open_document},
    {"textDocument/didChange", change_document},
    {"textDocument/didSave", save_document},
    {"textDocument/didClose", close_document},
    {0},
};

static method_function *find_method(const struct request_method *table, const json_t *name)
{
    while (table->name && !is_string(name, table->name))
        table++;
    return table->run;
}

static void answer(struct server *server, json_t *id, method_function *run, const json_t *params)
{
    study_documents(server);
    json_t *result;
    if (server->phase == SERVER_STARTING && run != initialize)
        refuse(server, id, NOT_INITIALIZED, "the server is not initialized");
    else if (server->phase == SERVER_SHUT_DOWN)
        refuse(server, id, INVALID_REQUEST, "the server is shut down");
    else if (server->phase == SERVER_RUNNING && run == initialize)
        refuse(server, id, INVALID_REQUEST, "the server is already initialized");
    else if (!run)
        refuse(server, id, METHOD_NOT_FOUND, "there is no such method");
    else if (!(result = run(server, params)))
        refuse(server, id, INVALID_PARAMS, "the parameters do not fit an open document");
    else
        channel_send(&server->channel,
                     json_pack("{ss sO so}", "jsonrpc", "2.0", "id", id, "result", result));
}

static void take_notice(struct server *server, const json_t *name, const json_t *params)
{
    method_function *run = find_method(notifications, name);
    if (run && server->phase == SERVER_RUNNING && !run(server, params))
        server_notify(server, "window/logMessage",
                      json_pack("{si ss+}", "type", 1, "message", "wrong parameters for ",
                                json_string_value(name)));
}

/* False once the client has said `exit`. */
static bool dispatch(struct server *server, const json_t *message)
{
    json_t *id = json_object_get(message, "id");
    const json_t *name = json_object_get(message, "method");
    const json_t *params = json_object_get(message, "params");
    bool has_id = json_is_number(id) || json_is_string(id);
    if (!message)
        refuse(server, NULL, PARSE_ERROR, "the message is not JSON");
    else if (!json_is_string(name) || (id && !has_id))
        refuse(server, has_id ? id : NULL, INVALID_REQUEST, "the message is not a request");
    else if (has_id)
        answer(server, id, find_method(requests, name), params);
    else if (is_string(name, "exit"))
        return false;
    else
        take_notice(server, name, params);
    return true;
}

/* Edits that arrive together are studied once. */
static void serve(struct server *server)
{
    json_t *message;
    for (bool goes_on = true; goes_on && channel_receive(&server->channel, &message);) {
        goes_on = dispatch(server, message);
        json_decref(message);
        if (goes_on && !channel_is_busy(&server->channel))
            study_documents(server);
    }
}

void run_lsp(const struct call *call, struct output *out, struct reporter *reporter)
{
    struct server server = {.channel = {.input = STDIN_FILENO, .output = out},
                            .unchecked = unchecked_policy(call->flags)};
    const struct strings *paths = &call->values[FLAG_DIALECT];
    bool is_ready = true;
    for (size_t i = 0; is_ready && i < paths->count; i++)
        is_ready = add_dialect_file(&server, paths->items[i]) ||
                   complain_unreadable(reporter, paths->items[i]);
    if (is_ready)
        serve(&server);
    if (server.phase != SERVER_SHUT_DOWN)
        raise_status(reporter, STATUS_INPUT_ERRORS);
    release_workspace(&server);
    channel_release(&server.channel);
}
