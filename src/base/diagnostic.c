/* diagnostic.c - recording errors, warnings and their notes. */
#include "base/diagnostic.h"

#include "base/excerpt.h"
#include "base/limits.h"

const char *code_spelling(enum code code)
{
    static const char *const spellings[] = {
#define CODE(name, spelling) spelling,
        DIAGNOSTIC_CODES(CODE)
#undef CODE
            "explanation",
        "cancelled",
    };
    return spellings[code];
}

/* Moves what a writer has collected into the arena. */
static const char *keep_text(struct arena *arena, struct writer *text)
{
    const char *kept = text->failed ? NULL : arena_string(arena, text->bytes, text->length);
    writer_release(text);
    return kept;
}

static const char *format_message(struct arena *arena, const char *format, va_list arguments)
{
    struct writer raw = {.heap = arena->heap}, printable = {.heap = arena->heap};
    write_format_list(&raw, format, arguments);
    write_printable(&printable, (struct span){raw.bytes, raw.length});
    printable.failed |= raw.failed;
    writer_release(&raw);
    return keep_text(arena, &printable);
}

static bool describe_place(struct arena *arena, inf_diagnostic *diagnostic, struct place place)
{
    struct source *source = place.source;
    place.offset = place.offset < source->length ? place.offset : source->length;
    const char *file = source_file(source, place.offset);
    diagnostic->file = arena_string(arena, file, strlen(file));
    diagnostic->position = source_position(source, place.offset);
    diagnostic->width = source->is_binary ? 0 : token_width(place);
    if (diagnostic->severity == INF_NOTE || source->is_binary)
        return diagnostic->file;

    struct writer excerpt = {.heap = arena->heap};
    struct highlight highlight = write_excerpt(&excerpt, place, diagnostic->width);
    diagnostic->excerpt = keep_text(arena, &excerpt);
    diagnostic->caret = highlight.start;
    diagnostic->underline = highlight.width;
    return diagnostic->file && diagnostic->excerpt;
}

static inf_diagnostic *create(struct arena *arena, inf_severity severity, struct place place,
                              enum code code, const char *format, va_list arguments)
{
    inf_diagnostic *diagnostic = ARENA_NEW(arena, inf_diagnostic);
    if (!diagnostic)
        return NULL;
    diagnostic->severity = severity;
    diagnostic->code = code;
    diagnostic->message = format_message(arena, format, arguments);
    if (!diagnostic->message || (place.source && !describe_place(arena, diagnostic, place)))
        return NULL;
    return diagnostic;
}

/* The diagnostic that notes belong to, or NULL if it was not kept. */
static inf_diagnostic *latest(const struct diagnostics *diagnostics)
{
    if (diagnostics->dropped_last || !diagnostics->list.count)
        return NULL;
    return diagnostics->list.items[diagnostics->list.count - 1];
}

static void add_note(struct diagnostics *diagnostics, struct place place, const char *format,
                     va_list arguments)
{
    inf_diagnostic *parent = latest(diagnostics);
    if (!parent)
        return;
    inf_diagnostic *note =
        create(&diagnostics->arena, INF_NOTE, place, parent->code, format, arguments);
    if (!note)
        return;
    *(parent->last_note ? &parent->last_note->next_note : &parent->first_note) = note;
    parent->last_note = note;
}

static void note_origin(struct diagnostics *diagnostics, struct place place)
{
    struct writer origin = {.heap = diagnostics->arena.heap};
    diagnostics->write_origin(&origin, place);
    if (*writer_string(&origin))
        report_note(diagnostics, place, "this op comes from %s", writer_string(&origin));
    writer_release(&origin);
}

static void note_pass(struct diagnostics *diagnostics, struct source *source)
{
    struct place header = {source, .offset = (uint32_t)(source->dump_header.start - source->text)};
    report_note(diagnostics, header, "this is in the dump '%.*s'",
                SPAN_ARGUMENTS(source->dump_pass));
}

void report_list(struct diagnostics *diagnostics, inf_severity severity, struct place place,
                 enum code code, const char *format, va_list arguments)
{
    if (diagnostics->muted)
        return;

    uint32_t *count =
        severity == INF_ERROR ? &diagnostics->error_count : &diagnostics->warning_count;
    *count += severity != INF_NOTE && *count < UINT32_MAX;
    inf_diagnostic *diagnostic = NULL;
    /* What is found after an allocation has failed may be an effect of that. */
    if ((severity == INF_NOTE || *count <= LIMIT_ERRORS) && !diagnostics->arena.heap->exhausted)
        diagnostic = create(&diagnostics->arena, severity, place, code, format, arguments);
    diagnostics->dropped_last =
        !diagnostic || !VECTOR_PUSH(diagnostics->arena.heap, &diagnostics->list, diagnostic);
    if (severity != INF_NOTE && place.source && place.source->dump_pass.length)
        note_pass(diagnostics, place.source);
    if (!diagnostics->dropped_last && place.op && diagnostics->write_origin)
        note_origin(diagnostics, place);
}

bool report_error(struct diagnostics *diagnostics, struct place place, enum code code,
                  const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_list(diagnostics, INF_ERROR, place, code, format, arguments);
    va_end(arguments);
    return false;
}

void report_warning(struct diagnostics *diagnostics, struct place place, enum code code,
                    const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_list(diagnostics, INF_WARNING, place, code, format, arguments);
    va_end(arguments);
}

void report_note(struct diagnostics *diagnostics, struct place place, const char *format, ...)
{
    if (diagnostics->muted)
        return;
    va_list arguments;
    va_start(arguments, format);
    add_note(diagnostics, place, format, arguments);
    va_end(arguments);
}

void report_suggestion(struct diagnostics *diagnostics, const struct suggestion *suggestion)
{
    inf_diagnostic *diagnostic = latest(diagnostics);
    if (diagnostics->muted || !diagnostic || !suggestion->best.length)
        return;
    struct writer text = {.heap = diagnostics->arena.heap};
    write_format(&text, "%s; did you mean '", diagnostic->message);
    write_printable(&text, suggestion->best);
    write_string(&text, "'?");
    const char *message = keep_text(&diagnostics->arena, &text);
    if (message)
        diagnostic->message = message;
}

struct diagnostics_mark diagnostics_mark(const struct diagnostics *diagnostics)
{
    const inf_diagnostic *open = latest(diagnostics);
    return (struct diagnostics_mark){
        .arena = diagnostics->arena,
        .count = diagnostics->list.count,
        .error_count = diagnostics->error_count,
        .warning_count = diagnostics->warning_count,
        .dropped_last = diagnostics->dropped_last,
        .message = open ? open->message : NULL,
        .last_note = open ? open->last_note : NULL,
    };
}

void diagnostics_rewind(struct diagnostics *diagnostics, const struct diagnostics_mark *mark)
{
    arena_rewind(&diagnostics->arena, &mark->arena);
    diagnostics->list.count = mark->count;
    diagnostics->error_count = mark->error_count;
    diagnostics->warning_count = mark->warning_count;
    diagnostics->dropped_last = mark->dropped_last;
    inf_diagnostic *open = latest(diagnostics);
    if (!open)
        return;
    open->message = mark->message;
    open->last_note = mark->last_note;
    *(open->last_note ? &open->last_note->next_note : &open->first_note) = NULL;
}

void diagnostics_release(struct diagnostics *diagnostics)
{
    struct heap *heap = diagnostics->arena.heap;
    VECTOR_RELEASE(heap, &diagnostics->list);
    arena_release(&diagnostics->arena);
    *diagnostics =
        (struct diagnostics){.arena.heap = heap, .write_origin = diagnostics->write_origin};
}

bool diagnostics_end_in_limit(const struct diagnostics *diagnostics, uint32_t errors)
{
    uint32_t count = diagnostics->list.count;
    return diagnostics->error_count > errors && count &&
           diagnostics->list.items[count - 1]->code == E_LIMIT;
}
