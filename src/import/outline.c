/* outline.c - writing a definition file, and trying it on the library. */
#include "import/outline.h"

#include <stdlib.h>
#include <string.h>

enum { LINE_WIDTH = 100 };

static char *keep(struct outline *outline, char *text)
{
    APPEND(outline->texts, outline->text_count, text);
    return text;
}

const char *outline_text(struct outline *outline, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = format_text_list(format, arguments);
    va_end(arguments);
    return keep(outline, text);
}

struct entry *outline_add(struct outline *outline, const char *keyword, const char *name)
{
    struct entry *entry = allocate(1, sizeof *entry);
    *entry = (struct entry){.name = outline_text(outline, "%s", name)};
    entry_add(entry, outline_text(outline, "%s %s", keyword, name), NULL);
    APPEND(outline->entries, outline->entry_count, entry);
    return entry;
}

struct entry *outline_find(const struct outline *outline, const char *name)
{
    for (size_t i = 0; i < outline->entry_count; i++)
        if (strcmp(outline->entries[i]->name, name) == 0)
            return outline->entries[i];
    return NULL;
}

static bool loads(const char *text)
{
    inf_context *ctx = must_have(inf_context_create());
    bool loaded = inf_context_load(ctx, "", text, strlen(text));
    inf_context_destroy(ctx);
    return loaded;
}

bool outline_knows(struct outline *outline, const char *name)
{
    const struct entry *entry = outline_find(outline, name);
    if (entry)
        return !entry->is_dropped;
    return loads(outline_text(outline, "dialect trial\nconstraint Trial = %s\n", name));
}

bool outline_add_dialect(struct outline *outline, const char *name)
{
    if (!loads(outline_text(outline, "dialect %s\n", name)))
        return false;
    entry_add(outline_add(outline, "dialect", name), "\n  open\n  opaque", NULL);
    return true;
}

void entry_add(struct entry *entry, const char *text, const char *fallback)
{
    const char *line_end = strrchr(text, '\n');
    entry->column = line_end ? strlen(line_end + 1) : entry->column + strlen(text);
    APPEND(entry->pieces, entry->piece_count, (struct piece){text, fallback, 0});
}

void entry_separate(struct entry *entry, size_t index, const char *item)
{
    if (index)
        entry_add(entry, entry->column + strlen(item) + 4 > LINE_WIDTH ? ",\n    " : ", ", NULL);
}

/* A comment is one line, so each run of spaces and control characters becomes one space. */
static void flatten(char *text)
{
    char *end = text;
    for (const char *at = text; *at; at++)
        if ((unsigned char)*at > ' ')
            *end++ = *at;
        else if (end > text && (unsigned char)at[1] > ' ')
            *end++ = ' ';
    *end = '\0';
}

void entry_note(struct outline *outline, struct entry *entry, const char *format, ...)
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

static size_t write_counted(struct output *out, const char *text)
{
    output_string(out, text);
    return strlen(text);
}

void outline_write(struct outline *outline, struct output *out)
{
    size_t offset = 0;
    for (size_t i = 0; i < outline->entry_count; i++) {
        struct entry *entry = outline->entries[i];
        offset += write_counted(out, i ? "\n" : "");
        for (size_t j = 0; j < entry->gap_count; j++) {
            char *line = format_text("%s %s", entry->name, entry->gaps[j]);
            flatten(line);
            offset += write_counted(out, "// Gap: ");
            offset += write_counted(out, line);
            offset += write_counted(out, "\n");
            free(line);
        }
        for (size_t j = 0; !entry->is_dropped && j < entry->piece_count; j++)
            entry->pieces[j].end = offset += write_counted(out, entry->pieces[j].text);
        offset += write_counted(out, entry->is_dropped ? "" : "\n");
    }
}

static size_t offset_of(const char *text, const inf_diagnostic *diagnostic)
{
    const char *line = text;
    for (uint32_t i = 1; i < inf_diagnostic_line(diagnostic) && strchr(line, '\n'); i++)
        line = strchr(line, '\n') + 1;
    return (size_t)(line - text) + inf_diagnostic_column(diagnostic) - 1;
}

/* A fault in a piece that has no fallback may come from one that has, so those go first. */
static void give_up(struct outline *outline, struct entry *entry, size_t offset, const char *reason)
{
    struct piece *chosen = NULL;
    for (struct piece *piece = entry->pieces; piece < entry->pieces + entry->piece_count; piece++) {
        bool holds_fault = offset < piece->end && offset + strlen(piece->text) >= piece->end;
        if (piece->fallback)
            chosen = piece;
        if (piece->fallback && holds_fault)
            break;
    }
    if (chosen) {
        entry_note(outline, entry, "goes without [%s]: %s",
                   chosen->text + strspn(chosen->text, "\n "), reason);
        *chosen = (struct piece){chosen->fallback, NULL, chosen->end};
    } else {
        entry_note(outline, entry, "is not declared: %s", reason);
        entry->is_dropped = true;
    }
}

/* Mends each entry that has an error, once. False if there is none. */
static bool mend(struct outline *outline, const char *text, const inf_context *ctx)
{
    bool *is_mended = allocate(outline->entry_count, sizeof *is_mended), any = false;
    for (size_t i = 0; i < inf_context_diagnostic_count(ctx); i++) {
        const inf_diagnostic *error = inf_context_diagnostic(ctx, i);
        const char *file = inf_diagnostic_file(error);
        if (inf_diagnostic_severity(error) != INF_ERROR || !file || strcmp(file, "outline") != 0)
            continue;
        size_t offset = offset_of(text, error), found = outline->entry_count;
        for (size_t j = 0; j < outline->entry_count; j++) {
            const struct entry *entry = outline->entries[j];
            if (!entry->is_dropped && entry->pieces->end - strlen(entry->pieces->text) <= offset)
                found = j;
        }
        if (found < outline->entry_count && !is_mended[found]) {
            give_up(outline, outline->entries[found], offset, inf_diagnostic_message(error));
            any = is_mended[found] = true;
        }
    }
    free(is_mended);
    return any;
}

bool outline_settle(struct outline *outline)
{
    bool loaded = false;
    for (bool goes_on = true; goes_on;) {
        char *text = NULL;
        size_t length = 0;
        struct output out = {.stream = must_have(open_memstream(&text, &length))};
        outline_write(outline, &out);
        inf_context *ctx = must_have(inf_context_create());
        loaded = fclose(out.stream) == 0 && inf_context_load(ctx, "outline", text, length);
        goes_on = !loaded && mend(outline, text, ctx);
        inf_context_destroy(ctx);
        free(text);
    }
    return loaded;
}

void outline_release(struct outline *outline)
{
    for (size_t i = 0; i < outline->entry_count; i++) {
        free(outline->entries[i]->pieces);
        free(outline->entries[i]->gaps);
        free(outline->entries[i]);
    }
    free(outline->entries);
    for (size_t i = 0; i < outline->text_count; i++)
        free(outline->texts[i]);
    free(outline->texts);
}
