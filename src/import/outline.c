/* outline.c - collecting the declarations of a definition file, and writing them. */
#include "import/outline.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_WIDTH = 100 };

static char *keep(struct dialect_outline *outline, char *text)
{
    APPEND(outline->texts, outline->text_count, text);
    return text;
}

const char *outline_text(struct dialect_outline *outline, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = format_text_list(format, arguments);
    va_end(arguments);
    return keep(outline, text);
}

void draft_add(struct outline_draft *draft, const char *format, ...)
{
    if (!draft->stream)
        draft->stream = must_have(open_memstream(&draft->text, &draft->length));
    va_list arguments;
    va_start(arguments, format);
    must_have(vfprintf(draft->stream, format, arguments) >= 0 ? draft : NULL);
    va_end(arguments);
}

const char *draft_keep(struct dialect_outline *outline, struct outline_draft *draft)
{
    if (!draft->stream)
        return "";
    return keep(outline, must_have(fclose(draft->stream) == 0 ? draft->text : NULL));
}

/* A JSON object serves as a hash table. Its keys need not be UTF-8. */
static void put(json_t **table, const char *key, json_t *value)
{
    if (!*table)
        *table = must_have(json_object());
    must_have(json_object_set_new_nocheck(*table, key, value) == 0 ? *table : NULL);
}

struct outline_entry *outline_add(struct dialect_outline *outline, const char *keyword,
                                  const char *name)
{
    struct outline_entry *entry = allocate(1, sizeof *entry);
    *entry = (struct outline_entry){.name = outline_text(outline, "%s", name),
                                    .is_op = strcmp(keyword, "op") == 0};
    if (!outline_find(outline, name))
        put(&outline->indices, name, json_integer((json_int_t)outline->entry_count));
    entry_add(entry, outline_text(outline, "%s %s", keyword, name), NULL);
    APPEND(outline->entries, outline->entry_count, entry);
    return entry;
}

struct outline_entry *outline_find(const struct dialect_outline *outline, const char *name)
{
    const json_t *index = json_object_get(outline->indices, name);
    return index ? outline->entries[json_integer_value(index)] : NULL;
}

void outline_refer_to_op(struct dialect_outline *outline, const char *name)
{
    put(&outline->named_ops, name, json_true());
}

static bool loads(const char *text)
{
    inf_context *ctx = must_have(inf_context_create());
    bool loaded = inf_context_load(ctx, "", text, strlen(text));
    inf_context_destroy(ctx);
    return loaded;
}

bool outline_knows(struct dialect_outline *outline, const char *name)
{
    const struct outline_entry *entry = outline_find(outline, name);
    if (entry)
        return !entry->is_dropped;
    return loads(outline_text(outline, "dialect trial\nconstraint Trial = %s\n", name));
}

static bool is_identifier(const char *name)
{
    const char *end = name;
    while (isalnum((unsigned char)*end) || *end == '_')
        end++;
    return end > name && !*end && !isdigit((unsigned char)*name);
}

bool outline_add_dialect(struct dialect_outline *outline, const char *name)
{
    if (!is_identifier(name)) {
        outline->misnamed = outline_text(outline, "%s", name);
        return false;
    }
    if (!loads(outline_text(outline, "dialect %s\n", name)))
        return false;
    entry_add(outline_add(outline, "dialect", name), "\n  open\n  opaque", NULL);
    return true;
}

void entry_add(struct outline_entry *entry, const char *text, const char *fallback)
{
    const char *line_end = strrchr(text, '\n');
    entry->column = line_end ? strlen(line_end + 1) : entry->column + strlen(text);
    APPEND(entry->pieces, entry->piece_count,
           (struct outline_piece){.text = text, .fallback = fallback});
}

void entry_separate(struct outline_entry *entry, size_t index, const char *item)
{
    if (index)
        entry_add(entry, entry->column + strlen(item) + 4 > LINE_WIDTH ? ",\n    " : ", ", NULL);
}

/* A comment is one line, so each run of white space becomes one space. */
static void flatten(char *text)
{
    char *end = text;
    for (const char *at = text; *at; at++)
        if (!isspace((unsigned char)*at))
            *end++ = *at;
        else if (end > text && at[1] && !isspace((unsigned char)at[1]))
            *end++ = ' ';
    *end = '\0';
}

void entry_note(struct dialect_outline *outline, struct outline_entry *entry, const char *format,
                ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = keep(outline, format_text_list(format, arguments));
    va_end(arguments);
    flatten(text);
    for (size_t i = 0; i < entry->gap_count; i++)
        if (strcmp(entry->gaps[i], text) == 0)
            return;
    APPEND(entry->gaps, entry->gap_count, text);
}

/* Only line feeds are written as they are. */
void piece_write(const struct outline_piece *piece, struct output *out)
{
    const char *text = piece->text;
    for (const char *end; (end = strchr(text, '\n')); text = end + 1) {
        char *line = must_have(strndup(text, (size_t)(end - text)));
        output_escaped(out, line, FOR_TERMINAL);
        output_string(out, "\n");
        free(line);
    }
    output_escaped(out, text, FOR_TERMINAL);
}

static void write_gap(const struct outline_entry *entry, const char *gap, struct output *out)
{
    char *line = format_text("// Gap: %s %s", entry->name, gap);
    flatten(line);
    output_escaped(out, line, FOR_TERMINAL);
    output_string(out, "\n");
    free(line);
}

void outline_write(const struct dialect_outline *outline, struct output *out)
{
    for (size_t i = 0; i < outline->entry_count; i++) {
        const struct outline_entry *entry = outline->entries[i];
        output_string(out, i ? "\n" : "");
        for (size_t j = 0; j < entry->gap_count; j++)
            write_gap(entry, entry->gaps[j], out);
        for (size_t j = 0; !entry->is_dropped && j < entry->piece_count; j++)
            piece_write(&entry->pieces[j], out);
        output_string(out, entry->is_dropped ? "" : "\n");
    }
}

void outline_release(struct dialect_outline *outline)
{
    for (size_t i = 0; i < outline->entry_count; i++) {
        free(outline->entries[i]->pieces);
        free(outline->entries[i]->gaps);
        free(outline->entries[i]);
    }
    free(outline->entries);
    json_decref(outline->indices);
    json_decref(outline->named_ops);
    for (size_t i = 0; i < outline->text_count; i++)
        free(outline->texts[i]);
    free(outline->texts);
}
