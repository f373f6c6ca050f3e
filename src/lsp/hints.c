/* hints.c - inferred types as inlay hints, where the text does not already say as much. */
#include "lsp/document.h"
#include "lsp/words.h"

#include <string.h>

struct hinting {
    const struct document *document;
    struct extent range;
    json_t *hints;
    struct extent searched; /* up to a colon or a line end; many names may stand in it */
};

static bool colon_follows(struct hinting *hinting, size_t offset)
{
    const char *text = hinting->document->buffer.text;
    if (offset < hinting->searched.start || offset >= hinting->searched.end)
        hinting->searched = (struct extent){offset, offset + strcspn(text + offset, ":\n")};
    return text[hinting->searched.end] == ':';
}

/* Syntax that writes no type has no colon. */
static bool is_written(struct hinting *hinting, inf_value value, size_t name_end)
{
    const struct solution *study = &hinting->document->study;
    return inf_analysis_value_type(study->analysis, value) ==
               inf_value_type(study->module, value) &&
           colon_follows(hinting, name_end);
}

/* The hint for one of a group, `%3:2`, follows the count and starts with its number. */
static void add_hint(void *user, inf_value value)
{
    struct hinting *hinting = user;
    const struct document *document = hinting->document;
    const struct buffer *buffer = &document->buffer;
    size_t start = value_offset(document, value), end = word_from(buffer, start).end;
    if (buffer->text[start] != '%' || end < hinting->range.start || start > hinting->range.end)
        return;
    const char *number = strchr(name_of_value(&document->study, value), '#');
    if (number && buffer->text[end] == ':')
        end = word_from(buffer, end + 1).end;
    if (is_written(hinting, value, end))
        return;
    json_t *label =
        json_sprintf("%s: %s", number ? number : "", inferred_text(&document->study, value));
    json_array_append_new(hinting->hints,
                          json_pack("{so so si}", "position", buffer_position(buffer, end), "label",
                                    label, "kind", 1));
}

static void add_hints(void *user, const inf_op *scope)
{
    struct hinting *hinting = user;
    visit_scope(&hinting->document->study, scope,
                (struct visitor){.value = add_hint, .user = user});
}

json_t *program_hints(const struct document *document, struct extent range)
{
    json_t *hints = json_array();
    for (size_t i = 0; i < document->part_count && document->parts[i].start <= range.end; i++) {
        if (i + 1 < document->part_count && document->parts[i + 1].start < range.start)
            continue;
        struct document part = document_at(document, document->parts[i].start);
        struct hinting hinting = {.document = &part, .range = range, .hints = hints};
        if (part.study.analysis)
            visit_scopes(&part.study, (struct visitor){.op = add_hints, .user = &hinting});
    }
    return hints;
}
