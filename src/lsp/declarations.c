/* declarations.c - the top-level names of definition files.
 *
 * A declaration starts in the first column, so they are found even in a file that does not load.
 */
#include "lsp/document.h"
#include "lsp/words.h"

#include <stdlib.h>
#include <string.h>

static const struct keyword {
    const char *text;
    enum symbol_kind kind;
} keywords[] = {
    {"dialect", SYMBOL_MODULE},      {"op", SYMBOL_OPERATOR},
    {"type", SYMBOL_CLASS},          {"attribute", SYMBOL_CLASS},
    {"enum", SYMBOL_ENUM},           {"flags", SYMBOL_ENUM},
    {"constraint", SYMBOL_VARIABLE}, {"def", SYMBOL_FUNCTION},
    {"extern def", SYMBOL_FUNCTION}, {"trait", SYMBOL_INTERFACE},
    {"interface", SYMBOL_INTERFACE}, {"target", SYMBOL_MODULE},
};

struct found_declaration {
    const struct keyword *keyword;
    size_t start;
    struct extent name;
};

struct declarations {
    struct found_declaration *items;
    size_t count;
};

/* declaration ::= keyword name (`,` name)* ... */
static void add_names(const struct buffer *buffer, size_t start, const struct keyword *keyword,
                      struct declarations *list)
{
    const char *text = buffer->text, *at = after_prefix(text + start, keyword->text);
    if (!at || (*at != ' ' && *at != '\t'))
        return;
    do {
        struct extent name = word_from(buffer, (size_t)(at - text) + strspn(at, ", \t\r\n"));
        if (name.start == name.end)
            return;
        APPEND(list->items, list->count, (struct found_declaration){keyword, start, name});
        at = text + name.end;
    } while (*at == ',');
}

static struct declarations list_declarations(const struct buffer *buffer)
{
    struct declarations list = {0};
    for (uint32_t line = 1; line <= buffer->line_count; line++)
        for (size_t i = 0; i < COUNT_OF(keywords); i++)
            add_names(buffer, buffer_offset(buffer, line, 1), &keywords[i], &list);
    return list;
}

struct match {
    const char *uri; /* NULL if there is none */
    const struct buffer *buffer;
    struct found_declaration declaration;
};

static struct match match_in(const char *uri, const struct buffer *buffer, const char *name)
{
    struct match match = {0};
    struct declarations list = list_declarations(buffer);
    for (size_t i = 0; !match.uri && i < list.count; i++) {
        struct extent declared = list.items[i].name;
        if (after_prefix(buffer->text + declared.start, name) == buffer->text + declared.end)
            match = (struct match){uri, buffer, list.items[i]};
    }
    free(list.items);
    return match;
}

static struct match match_anywhere(const struct document *document, const char *name)
{
    struct match match = {0};
    if (document->is_definition)
        match = match_in(document->uri, &document->buffer, name);
    for (size_t i = 0; !match.uri && i < document->dialects->count; i++) {
        const struct dialect_file *file = &document->dialects->items[i];
        match = match_in(file->uri, &file->buffer, name);
    }
    return match;
}

/* In a definition, `dialect.Name` stands for what that dialect declares as `Name`. */
static struct match find_declaration(const struct document *document, struct extent word)
{
    char *name = buffer_text(&document->buffer, word);
    const char *dot = strchr(name, '.');
    struct match match = {0};
    if (document->is_definition || dot)
        match = match_anywhere(document, name);
    if (!match.uri && document->is_definition && dot)
        match = match_anywhere(document, dot + 1);
    free(name);
    return match;
}

json_t *declaration_definition(const struct document *document, struct extent word)
{
    struct match match = find_declaration(document, word);
    return match.uri ? location_in(match.uri, match.buffer, match.declaration.name) : NULL;
}

json_t *declaration_hover(const struct document *document, struct extent word)
{
    struct match match = find_declaration(document, word);
    if (!match.uri)
        return NULL;
    const struct buffer *buffer = match.buffer;
    char *text =
        buffer_text(buffer, construct_from(buffer, match.declaration.start, buffer->length));
    char *markdown = format_text("```infimum\n%s\n```\n", text);
    json_t *hover = hover_over(document, word, markdown);
    free(markdown);
    free(text);
    return hover;
}

/* Of the declaration whose first name is at that index. */
static struct extent extent_of(const struct buffer *buffer, struct declarations list, size_t index)
{
    size_t start = list.items[index].start;
    while (index < list.count && list.items[index].start == start)
        index++;
    return construct_from(buffer, start,
                          index < list.count ? list.items[index].start : buffer->length);
}

json_t *declaration_symbols(const struct document *document)
{
    const struct buffer *buffer = &document->buffer;
    struct declarations list = list_declarations(buffer);
    json_t *symbols = json_array();
    struct extent extent = {0};
    for (size_t i = 0; i < list.count; i++) {
        const struct found_declaration *each = &list.items[i];
        struct extent name = each->name;
        if (!i || each->start != extent.start)
            extent = extent_of(buffer, list, i);
        extent.end = extent.end > name.end ? extent.end : name.end;
        json_array_append_new(
            symbols,
            json_pack("{ss% ss si so so}", "name", buffer->text + name.start, name.end - name.start,
                      "detail", each->keyword->text, "kind", each->keyword->kind, "range",
                      buffer_range(buffer, extent), "selectionRange", buffer_range(buffer, name)));
    }
    free(list.items);
    return symbols;
}
