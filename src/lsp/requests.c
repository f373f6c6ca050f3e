/* requests.c - the parameters of each question about a document. */
#include "lsp/server.h"
#include "lsp/words.h"

typedef json_t *word_function(const struct document *document, struct extent word);

static json_t *ask_about_word(const struct server *server, const json_t *params,
                              word_function *in_program, word_function *in_definition)
{
    const struct document *document = find_document(server, params);
    size_t offset;
    if (!document ||
        !buffer_read_position(&document->buffer, json_object_get(params, "position"), &offset))
        return NULL;
    struct extent word = word_under(&document->buffer, offset);
    word_function *ask = document->is_definition ? in_definition : in_program;
    struct document part = document_at(document, offset);
    json_t *answer = word.start < word.end ? ask(&part, word) : NULL;
    return answer ? answer : json_null();
}

json_t *answer_hover(struct server *server, const json_t *params)
{
    return ask_about_word(server, params, program_hover, declaration_hover);
}

json_t *answer_definition(struct server *server, const json_t *params)
{
    return ask_about_word(server, params, program_definition, declaration_definition);
}

json_t *answer_symbols(struct server *server, const json_t *params)
{
    const struct document *document = find_document(server, params);
    if (!document)
        return NULL;
    return document->is_definition ? declaration_symbols(document) : program_symbols(document);
}

json_t *answer_hints(struct server *server, const json_t *params)
{
    const struct document *document = find_document(server, params);
    struct extent range;
    if (!document ||
        !buffer_read_range(&document->buffer, json_object_get(params, "range"), &range))
        return NULL;
    return program_hints(document, range);
}

/* A kind also stands for those that continue it after a dot. */
static bool wants_refinement(const json_t *params)
{
    const json_t *kinds = json_object_get(json_object_get(params, "context"), "only");
    for (size_t i = 0; i < json_array_size(kinds); i++) {
        const char *kind = json_string_value(json_array_get(kinds, i));
        const char *rest = kind ? after_prefix(REFINE_ACTION_KIND, kind) : NULL;
        if (rest && (!*rest || *rest == '.'))
            return true;
    }
    return !json_is_array(kinds);
}

/* Editors ask for actions whenever the cursor moves, so the edit waits if the client lets it. */
json_t *answer_actions(struct server *server, const json_t *params)
{
    const struct document *document = find_document(server, params);
    if (!document)
        return NULL;
    json_t *actions = json_array();
    if (document->is_dump || !document->part_count || !document->parts->analysis ||
        !document->is_faultless || !wants_refinement(params))
        return actions;
    json_t *action = json_pack("{ss ss s{s{ss}}}", "title", "Refine types", "kind",
                               REFINE_ACTION_KIND, "data", "textDocument", "uri", document->uri);
    if (server->resolves_edits ||
        json_object_set_new(action, "edit", document_refinement(document)) == 0)
        json_array_append(actions, action);
    json_decref(action);
    return actions;
}

json_t *resolve_action(struct server *server, const json_t *params)
{
    const struct document *document = find_document(server, json_object_get(params, "data"));
    json_t *edit = document ? document_refinement(document) : NULL;
    if (!edit)
        return NULL;
    json_t *action = must_have(json_deep_copy(params));
    json_object_set_new(action, "edit", edit);
    return action;
}
