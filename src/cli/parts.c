/* parts.c - passing a file through a session, whole or in parts. */
#include "cli/parts.h"

#include "cli/command.h"
#include "cli/session.h"
#include "cli/watch.h"

#include <stdlib.h>
#include <string.h>

#define MARKER "// -----"

const char *next_line(const char *line, const char *end)
{
    const char *newline = memchr(line, '\n', (size_t)(end - line));
    return newline ? newline + 1 : end;
}

static void act_on(struct session *session, inf_module *module, module_action *act)
{
    if (module)
        act(session, module);
    inf_module_destroy(module);
}

static void read_part(struct session *session, struct part part, module_action *act)
{
    inf_context *ctx = session->context;
    size_t length = (size_t)(part.end - part.start);
    act_on(session, inf_module_parse(ctx, part.file, part.first_line, part.start, length, 0), act);
    const char *which = call_value(session->call, FLAG_VERIFY);
    if (which && !inf_context_is_exhausted(ctx))
        verify_diagnostics(session->reporter, ctx, part, strcmp(which, "only-expected") == 0);
    else
        report_all(session->reporter, ctx);
}

static void read_parts(struct session *session, const struct text *text, module_action *act)
{
    const struct call *call = session->call;
    bool marks_output = call->command->flags & FLAG(OUTPUT) && !(call->flags & FLAG(JSON));
    const char *end = text->bytes + text->length, *line = after_byte_order_mark(text->bytes);
    struct part part = {text->name, line, end, 1};
    for (uint32_t number = 1; call->flags & FLAG(SPLIT) && line < end; number++) {
        const char *next = next_line(line, end);
        if (after_prefix(line + strspn(line, " \t"), MARKER)) {
            part.end = line;
            read_part(session, part, act);
            if (inf_context_is_exhausted(session->context))
                return;
            if (marks_output)
                output_string(session->out, MARKER "\n");
            part = (struct part){text->name, next, end, number + 1};
        }
        line = next;
    }
    read_part(session, part, act);
}

/* What is found in a file that changes under the reader says nothing about any version of it. */
static void read_whole(struct session *session, const char *path, module_action *act)
{
    struct watch watch;
    watch_start(&watch, path, session->reporter);
    act_on(session, inf_module_parse_file(session->context, path, 0), act);
    if (watch_finish(&watch, session->reporter))
        report_all(session->reporter, session->context);
}

void session_read(struct session *session, const char *path, module_action *act)
{
    struct text text;
    if (!(session->call->flags & (FLAG(SPLIT) | FLAG(VERIFY)))) {
        read_whole(session, path, act);
    } else if (read_text(path, &text)) {
        read_parts(session, &text, act);
        free(text.bytes);
    } else {
        complain_unreadable(session->reporter, path);
    }
}
